"""A sentence such as `Player 1 wins: 21465/50000 (42.93%)` becomes a row of labelled figures here."""

import re
from collections import Counter
from collections.abc import Collection, Iterator
from typing import NamedTuple

from rollorstop.reading.figure import Figure
from rollorstop.reading.numerals import SPACED_LIST, restates
from rollorstop.reading.tables.table import Sentence
from rollorstop.reading.vocabulary import (
    GAMES,
    MEASURED,
    PLAYERS,
    RIVALS,
    ROUNDS,
    SEAT_MENTION,
    SETTINGS,
    THRESHOLD,
    UNKNOWN,
    Label,
    label_of,
    meaning,
)

PROGRESS = "progress"  # the words of every figure in a line of progress
FIRST_WORD = re.compile(r"\W*([^\W\d_]+)(?!\d)")

_DIGITS = r"(?:\d{1,3}(?:[,.'’_ ]\d{3})+(?![\d%.,]\d|[\d%])|\d*[.,]?\d+)(?:[.,]\d+)?(?:e[-+]?\d+)?"
_FIGURE = re.compile(rf"(?i)(?<![\w.])((?:(?<![-\d])-(?=\d))?{_DIGITS}(?: ?%| ?(?:/|(?:out )?of ) ?{_DIGITS})?)")
_REWRITES = {  # notations, each with the plain words for it
    r"\s+": " ",
    r"(?<=[a-z])\[(\d\d?)\]": r" #\1",  # wins[0]
    r" ?\.{4,} ?(?=\d)": ": ",
    r"\bPr?\(([^()]*)\)": r"chance of \1",
    r"(?i)\broll(?:ing)? (?:until|till) (\d+)(?: or more|\+)?": r"stop at \1",
}
_KEY = re.compile(  # a total that opens a line, as in a histogram
    r"(?i)\s*(?:((?:final )?(?:total|score|sum|final|ending|ended on)[ =:]*\d\d?\d?)\b(?=\W.*\d)(?![,.]\d)"
    r"|(-?\d+|none|x|>\d+|\d+\+)\s*(?:[:=|→]|->))"
)
_ASIDE = re.compile(  # errors, intervals, dates and times; and strategies, whose numbers are no figures
    r"(?:±|\+/?-) ?[\d.]+ ?%?|(?<=[\d%)]) ?\[[^\[\]]*\]|\b\d\d?[-/.]\d\d?[-/.]\d{4}\b|\d{4}-\d\d-\d\d|\d\d?:\d\d:\d\d"
    r"|\d+% (?:CI|conf\w*|interval)[ a-z]*[-–\d.,:=%\[\]() to]*|\b(?:stop|match|beat):\d+(?!\))"
)
_PROGRESS = re.compile(
    r"(?i)\b(?:done|completed?|finished|so far|progress|processed)\b|\d%\||^\W*(?:\w+ )?(?:game|round|iteration|"
    r"(?:simulation|run|trial)(?=.*(?:/|of))) #?[\d,]+(?: ?(?:/|of) ?[\d,]+)?\W*$|^\W*[\d,]+ ?/ ?[\d,]+(?: games)?\.*$"
)
_CONCLUSION = re.compile(r"(?i)\W*(?:the )?(?:best|optimal|optimum|highest|lowest|worst|recommended|closest|nearest)\b")
_SETTING = re.compile(
    r"(?i)(?:\b(?:when|with|for|at|if) )?\b(?:target|threshold|stop\w*|hold\w*|stand\w*|stick\w*|cutoff|limit|k)"
    r"(?:[ _](?:at|on|of|from|>=))*[ :=]*$"
)
_BESIDE_A_RIVAL = re.compile(rf"{SEAT_MENTION.pattern}|(?<![^\W_])(?:player|you|human)(?![^\W_])", re.IGNORECASE)
CLAUSE_END = re.compile(r"(?<!\d),|,(?!\d)|[;|\]]|(?=\()|\)|\.(?= [A-Z])| and | - |->|=>|→| vs\.? ")
_PREPOSITION = re.compile(r"(?i)\b(?:after|over|(?<!ed )(?<!won )(?<!lost )in|of|from|for|with|across)\s*$")
_BESIDE = "beside "  # starts the words of a figure that only goes with another, as its error does


def figures_in(sentence: Sentence, names: Collection[str] = ()) -> tuple[list[Figure], str]:
    """Return every figure of a sentence, and the words that label none. The `names` are names, whatever they mean.

    >>> [(each.words, each.text) for each in figures_in(Sentence(None, "After 900 games, Player 2 won 450 (50%)"))[0]]
    [('games', '900'), ('Player_2 won', '450'), ('Player_2 won', '50%')]
    """
    place, text, is_aside = sentence
    text = _in_plain_words(text)
    is_progress = _PROGRESS.search(text) and not has_measure(text) and not is_aside
    if is_progress or is_aside or _CONCLUSION.match(text):
        words = PROGRESS if is_progress else _FIGURE.sub("…", text)[:40]
        return [Figure(place, words, meaning(UNKNOWN), number) for number in _FIGURE.findall(text)], ""
    asides = [Figure(place, f"{_BESIDE}a figure", meaning(UNKNOWN), aside.strip()) for aside in _ASIDE.findall(text)]
    strategies = [aside for aside in asides if aside.text[0].isalpha()]
    if len(strategies) == 1 and not SEAT_MENTION.search(text.partition(strategies[0].text)[0]):
        strategies[0].words = "strategy"
        strategies[0].label = meaning(THRESHOLD)
        text = re.sub(r"(?i)strategy", "", text)
    text = _ASIDE.sub(" ", re.sub(r"(\.\d\d?|%) ?/ ?(?=\d)", r"\1, ", text))  # 42.5 / 47.6 is a list
    clauses = _Clauses(SPACED_LIST.sub(lambda found: found[0].replace(" ", ", "), text), names)
    figures = []
    for subject, words, number in clauses.labelled():
        all_words = f"{subject} {words}".strip()
        label = label_of(words) | Label(name=subject) if subject in names else label_of(all_words)
        figures.append(Figure(place, all_words, meaning(UNKNOWN) if _BESIDE in words else label, number))
    return figures + asides, clauses.spare


def _in_plain_words(text: str) -> str:
    """Return a sentence without notations, and with the number of a seat or a name joined to it: it is no figure."""
    for pattern, words in _REWRITES.items():
        text = re.sub(pattern, words, text.strip())
    text = SEAT_MENTION.sub(lambda seat: re.sub(r"[ #=:.]+", "_", re.sub("^#", "p", seat[0])), text)
    name = re.match(r"[A-Z][a-z]+(?= \d(?::| wins?\b| won\b))", text)
    return text.replace(" ", "_", 1) if name and not label_of(name[0]).topic else text


def has_measure(words: str) -> bool:
    """Return whether one of these words is a measure."""
    return any(label_of(word).topic in MEASURED for word in re.findall(r"[^\W\d]+", words))


def _says_nothing(words: str) -> bool:
    """Return whether these words give neither a measure nor a name."""
    return label_of(words).is_vague and not label_of(words).name


class _Found(NamedTuple):
    """A figure of a sentence, with the seat, name or total that is its `subject`, and the other `words` for it."""

    subject: str
    words: str
    number: str


class _Clauses:
    """The clauses of a sentence. A subject holds until the next one, and so does a measure that opens a list."""

    def __init__(self, text: str, names: Collection[str]) -> None:
        self._names = names
        key = _KEY.match(text)
        has_rival = set(re.findall(r"[A-Z][a-z]+", text.title())) & set(RIVALS)
        self._seats = _BESIDE_A_RIVAL if has_rival else SEAT_MENTION
        self._subject = (key[1] or key[2]) if key else ""
        self._opening = ""
        self._found: list[_Found] = []
        self.spare = ""
        for clause in CLAUSE_END.split(text[key.end() if key else 0 :]):
            start = 0
            for mention in self._seats.finditer(clause):  # after a figure, a seat starts a clause unless it is "for" it
                before = clause[start : mention.start()]
                if _FIGURE.search(before) and not re.search(r"\b(?:for|by|to) (?:the )?$", before):
                    self._add(before)
                    start = mention.start()
            self._add(clause[start:])

    def _add(self, clause: str) -> None:
        """Add the figures of one clause."""
        before, *rest = _FIGURE.split(self._without_subject(clause))
        while rest:
            number, after, *rest = rest
            is_in_label = rest and re.fullmatch(r"\)? ?(?:[:=]|is) ?", after)  # as in "going over 12: 0.13"
            if is_in_label and label_of(before).topic not in SETTINGS and not _SETTING.search(before):
                before += number + after
                continue
            words, before = self._words(before, number, after, is_last=not rest)
            if _says_nothing(words):
                words = f"{self._lent(number, in_brackets=clause.startswith('('))} {words}"
            self._found.append(_Found(self._subject, " ".join(words.strip(" (:=.").split()), number))
        self._keep(before)

    def _without_subject(self, clause: str) -> str:
        """Return a clause without the seat or the name that it has, which becomes the subject."""
        if mention := self._seats.search(clause):
            self._subject = mention[0]
            return clause.replace(mention[0], " ")
        if (word := FIRST_WORD.match(clause)) and word[1] in self._names:
            self._subject = word[1]
            return clause[word.end() :]
        opening = _FIGURE.split(clause)[0]
        label = label_of(opening)
        if not (label.name and opening.strip().startswith(label.name.split()[0])):
            return clause
        if label.name[0].islower() and not (f"{label.name}: " in opening and label.is_vague and has_measure(clause)):
            return clause
        self._subject = label.name
        return re.sub(r"[\W_]".join(map(re.escape, label.name.split())), " ", clause, count=1)

    def _keep(self, words: str) -> None:
        """Keep words that label no figure. They may head the figures that follow, or qualify the one before."""
        self.spare += f" {words}"
        if label_of(words).topic == UNKNOWN and words.startswith("(") and self._found:
            subject, earlier, number = self._found.pop()
            self._found.append(_Found(subject, f"{earlier} {words})", number))
        elif has_measure(words):
            self._opening = words

    def _words(self, before: str, number: str, after: str, is_last: bool) -> tuple[str, str]:
        """Return the words that label a figure, and those that are left over for the next."""
        noun, _, rest = re.sub(r"(?i)^\s*(?:simulated |random |monte carlo )?", "", after).partition(" ")
        topic = label_of(before).topic
        if (setting := _SETTING.search(before)) and number.isdecimal():
            opening = before[: setting.start()]
            if has_measure(opening) or not label_of(opening).name:
                self._keep(opening)
                return setting[0], after
        counts_games = label_of(noun).topic in (GAMES, ROUNDS, PLAYERS) and not re.search("[%/f]", number)
        is_labelled = topic in (*MEASURED, *SETTINGS) or (is_last and has_measure(rest))
        if counts_games and (_PREPOSITION.search(before) or not is_labelled) and not re.search(r"[:=]\s*$", before):
            self._keep(_PREPOSITION.sub("", before))
            return noun.strip(":.…"), rest
        if re.fullmatch(r"\W*out of\s*", before):
            return GAMES, after
        if topic in SETTINGS and after.startswith(":"):  # as in "N = 1000: about"
            return before, after
        if is_last:
            return f"{before} {after}", ""
        if _says_nothing(before) and not re.search(r"^\s*\w+ ?[:=]", after):
            return f"{before} {noun}", rest
        return before, re.sub(r"^\s*(?:times|games|rounds|of the time)\b(?! ?[:=])(?=.*[a-z])", "", after)

    def _lent(self, number: str, in_brackets: bool) -> str:
        """Return the words for a figure that has none: those of the figure before it, or of the opening."""
        subject, words, earlier = self._found[-1] if self._found else ("", "", "")
        label = label_of(words)
        if label.topic not in (*MEASURED, UNKNOWN) and not (label.name or in_brackets):
            return self._opening
        if in_brackets and subject == self._subject and not restates(number, earlier):
            return _BESIDE + words
        return "" if label.topic in SETTINGS and "%" in number else words

    def labelled(self) -> Iterator[_Found]:
        """Yield each figure with its final subject. Those that have none and are labelled alike are a list by seat."""
        alike = Counter((words, "%" in number) for subject, words, number in self._found if not subject)
        *subjects, last = dict.fromkeys(["", *(each.subject for each in self._found)])
        shared = {label_of(words).topic for subject, words, _ in self._found if subject and subject in subjects}
        listed = Counter[object]()
        previous = None
        for subject, words, number in self._found:
            topic = label_of(words).topic
            style = words, "%" in number
            if not subject and alike[style] > 1 and topic not in (GAMES, ROUNDS):
                listed[style] += 1
                subject = f"#{listed[style]}"
            elif shared and subject == previous == last and topic not in shared:
                subject = ""  # as in "P1 wins 5, P2 wins 6, ties 2"
            elif topic in (GAMES, ROUNDS) and len(self._found) == 1 and re.search(r"\d", subject) and "game" in words:
                words = "count"  # as in "9: 500 games"
            elif topic in SETTINGS and label_of(subject).seat is None and not words.startswith(("stop", "hold")):
                subject = ""
            previous = subject or previous
            yield _Found(subject, words, number)
