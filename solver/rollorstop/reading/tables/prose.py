"""Lines of text as rows: `Player 1 wins: 21465/50000 (42.93%)`, or `Round 3: Mum 9, Dad out`."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from rollorstop.reading.numerals import SPACED_LIST, read_numeral
from rollorstop.reading.vocabulary import (
    GAMES,
    MEASURED,
    PARAMETERS,
    PLAYERS,
    PROGRESS,
    RIVALS,
    ROUNDS,
    SEAT_MENTION,
    UNKNOWN,
    label_of,
)

_DIGITS = r"(?:\d{1,3}(?:[,.'’_ ]\d{3})+(?![\d%.,]\d|[\d%])|\d*[.,]?\d+)(?:[.,]\d+)?(?:e[-+]?\d+)?"
_FIGURE = re.compile(
    rf"(?<![\w.])((?:(?<![-\d])-(?=\d))?{_DIGITS}(?: ?%| ?(?:/|(?:out )?of ) ?{_DIGITS})?)", re.IGNORECASE
)
_KEY = re.compile(
    r"\s*(?:((?:final )?(?:total|score|sum|final|ending|ended on)[ =:]*\d\d?\d?)\b(?=\W.*\d)(?![,.]\d)"
    r"|(-?\d+|none|x|>\d+|\d+\+)\s*(?:[:=|→]|->))",
    re.IGNORECASE,
)
_ASIDE = re.compile(
    r"(?:±|\+/?-) ?[\d.]+ ?%?|(?<=[\d%)]) ?\[[^\[\]]*\]|\b\d\d?[-/.]\d\d?[-/.]\d{4}\b|\d{4}-\d\d-\d\d|\d\d?:\d\d:\d\d"
    r"|\d+% (?:CI|conf\w*|interval)[ a-z]*[-–\d.,:=%\[\]() to]*|\b(?:stop|match|beat):\d+(?!\))"
)
_PROGRESS = re.compile(
    r"\b(?:done|completed?|finished|so far|progress|processed)\b|\d%\||^\W*(?:\w+ )?(?:game|round|iteration|"
    r"(?:simulation|run|trial)(?=.*(?:/|of))) #?[\d,]+(?: ?(?:/|of) ?[\d,]+)?\W*$|^\W*[\d,]+ ?/ ?[\d,]+(?: games)?\.*$",
    re.IGNORECASE,
)
_VERDICT = re.compile(r"\W*(?:the )?(?:best|optimal|optimum|highest|lowest|worst|recommended)\b", re.IGNORECASE)
_SETTING = re.compile(
    r"(?:\b(?:when|with|for|at|if) )?\b(?:target|threshold|stop\w*|hold\w*|stand\w*|stick\w*|cutoff|limit|k)"
    r"(?:[ _](?:at|on|of|from|>=))*[ :=]*$",
    re.IGNORECASE,
)
_BESIDE_A_RIVAL = re.compile(rf"{SEAT_MENTION.pattern}|(?<![^\W_])(?:player|you|human)(?![^\W_])", re.IGNORECASE)
_CLAUSE = re.compile(r"(?<!\d),|,(?!\d)|[;|\]]|(?=\()|\)|\.(?= [A-Z])| and | - |->|=>|→| vs\.? ")
_PREPOSITION = re.compile(r"\b(?:after|over|(?<!ed )(?<!won )(?<!lost )in|of|from|for|with|across)\s*$", re.IGNORECASE)

_NUMBERED = re.compile(r"\s*(round|game|trial|match|r) ?[#=]?(\d+)\b[\s:|.,)-]*", re.IGNORECASE)
_ENTRY = (
    r"(?:\d+(?: ?\+ ?\d+|-\d+)*(?:=\d+)?|out|bust(?:ed)?|x"
    r"|[-–](?![>\d]| (?:\w+ (?:and|&) )?\w+ w[io]n| (?:tie|draw|winner)\b))"
    r"(?![\w%]|\.\d)(?: ?\((?:out|bust)\))?[*!]?"
)
_ENTRIES = re.compile(rf"[\[(]?{_ENTRY}(?:[ ,]+{_ENTRY})*[\])]?", re.IGNORECASE)
_NAME = r"(?:(?:player|seat) \d+|[^\W\d][\w'.]*)(?:[ -][^\W\d][\w'.]*)??(?: \d(?=\s*[:=]))?"
_TURN = re.compile(
    rf"(?:[\s,;|./&]|and |- )*+(?!winner)({_NAME})(?:\s*[:=]\s*| (?:got |rolled |had |is |was |went |scored |- )?)"
    rf"({_ENTRIES.pattern})(?! w[io]ns?\b(?! ?[:=\d]))",
    re.IGNORECASE,
)
_PAIR = re.compile(r"\b(\w+(?: \d+|%)?) ?= ?(\[[^\[\]]*\]|(?:[Pp]layer |[Ss]eat )?[^\s,;=|]+(?:,\d+)*)")


def turns_in(text: str) -> tuple[str, list[tuple[str, str]], str]:
    """A line's number of a round, its names each with a cell, and the rest. Cells that come first have no name.

    >>> turns_in("Round 2: Dad 5+4, Kid out - Dad wins")
    ('2', [('Dad', '5+4'), ('Kid', 'out')], 'Dad wins')
    """
    numbered = _NUMBERED.match(text) or re.match(r"\s*()(\d+)[.:)]? +(?=[\[(]|[^\W\d])", text)
    end, turns = numbered.end() if numbered else 0, []
    if bare := _ENTRIES.match(text, end):
        end, turns = bare.end(), [("", bare[0])]
    while turn := _TURN.match(text, end):
        end = turn.end()
        turns.append((turn[1], turn[2]))
    return numbered[2] if numbered else "", turns, text[end:].strip(" ,;|.->=→()")


def entries_of(cell: str) -> list[str]:
    return re.findall(_ENTRY, cell, re.IGNORECASE)


def record_of(text: str) -> dict[str, Any] | None:
    """A line of a log, or one that has nothing but pairs such as `seat=1 wins=7`."""
    if (pairs := text.count("=")) > 1 and len(parts := _PAIR.split(text)) == 3 * pairs + 1:
        values = (re.findall(r"[^\s,'\[\]]+", value) if value[0] == "[" else value for value in parts[2::3])
        if not "".join(parts[::3]).strip(" \t,;|") and len(set(parts[1::3])) == pairs:
            return dict(zip(parts[1::3], values, strict=True))
    number, turns, rest = turns_in(text)
    numbered = _NUMBERED.match(text)
    listed = turns and turns[0][0].lower() in ("", "totals", "scores", "finals") and turns[0][1][0] in "[("
    if not turns or not (numbered or (listed and (number or turns[0][0]))) or re.search(r"\d{3}|\.\d|%", rest):
        return None
    record: dict[str, Any] = (
        {numbered[1].lower().replace("trial", "game") if numbered else "round": number} if number else {}
    )
    for name, cell in turns:
        by_seat = name.lower() in ("", "totals", "scores", "finals") or (
            cell[0] in "[(" and label_of(name).seat is None
        )
        record[name or "totals"] = entries_of(cell) if by_seat else cell
    if len(turns) == 1 and label_of(turns[0][0]).seat is not None:  # a line for each turn
        record |= {"player": turns[0][0], "total": record.pop(turns[0][0])}
    return record | {"result": rest} if len(record) >= len(turns) + bool(number) else None


def figures_in(text: str, aside: bool = False) -> tuple[list[tuple[str, str]], str]:
    """Every figure of a sentence, each with the words that label it, and the words that label none.

    >>> figures_in("After 900 games, Player 2 won 450 (50%)")[0]
    [('games', '900'), ('Player_2 won', '450'), ('Player_2 won', '50%')]
    """
    text = re.sub(r"(?<=[a-z])\[(\d\d?)\]", r" #\1", " ".join(text.split()))  # wins[0]
    text = re.sub(r"\bPr?\(([^()]*)\)", r"chance of \1", re.sub(r" ?\.{4,} ?(?=\d)", ": ", text))
    text = re.sub(r"(?i)\broll(?:ing)? (?:until|till) (\d+)(?: or more|\+)?", r"stop at \1", text)
    text = SEAT_MENTION.sub(
        lambda seat: re.sub(r"[ #=:.]+", "_", seat[0]) if seat[0][0] != "#" else f"p{seat[1]}", text
    )
    text = re.sub(
        r"^([A-Z][a-z]+) (\d)(?=:| wins?\b| won\b)", lambda m: m[0] if label_of(m[1]).topic else f"{m[1]}_{m[2]}", text
    )
    if (is_progress := _PROGRESS.search(text) and not _has_measure(text)) or aside or _VERDICT.match(text):
        label = PROGRESS if is_progress and not aside else f"{UNKNOWN} {_FIGURE.sub('…', text)[:40]}"
        return [(label, figure) for figure in _FIGURE.findall(text)], "" if is_progress or aside else text
    asides = [(f"{UNKNOWN} beside a figure", found.strip()) for found in _ASIDE.findall(text)]
    if len(habits := [found for _, found in asides if found[0].isalpha()]) == 1 and not SEAT_MENTION.search(
        text.partition(habits[0])[0]
    ):
        asides = [("strategy" if found in habits else words, found) for words, found in asides]
        text = re.sub(r"(?i)strategy", "", text)
    text = _ASIDE.sub(" ", re.sub(r"(\.\d\d?|%) ?/ ?(?=\d)", r"\1, ", text))  # 42.5 / 47.6 is a list
    key = _KEY.match(text := SPACED_LIST.sub(lambda found: found[0].replace(" ", ", "), text))
    seats = _BESIDE_A_RIVAL if set(re.findall(r"[A-Z][a-z]+", text.title())) & set(RIVALS) else SEAT_MENTION
    sentence = _Sentence((key[1] or key[2]) if key else "", seats)
    for clause in _clauses(text[key.end() if key else 0 :], seats):
        sentence.add(clause)
    return [*sentence.labelled(), *asides], sentence.spare


def _has_measure(words: str) -> bool:
    return any(label_of(word).topic in MEASURED for word in re.findall(r"[^\W\d]+", words))


def _clauses(text: str, seats: re.Pattern[str]) -> Iterator[str]:
    """A seat that is named after a figure starts a clause, unless the figure is "for" it."""
    for clause in _CLAUSE.split(text):
        start = 0
        for mention in seats.finditer(clause):
            before = clause[start : mention.start()]
            if _FIGURE.search(before) and not re.search(r"\b(?:for|by|to) (?:the )?$", before):
                yield before
                start = mention.start()
        yield clause[start:]


class _Sentence:
    """A subject, which is a seat, a name or a total, holds until the next. So does a measure that opens a list."""

    def __init__(self, subject: str, seats: re.Pattern[str]) -> None:
        self._subject, self._seats, self._opening, self.spare = subject, seats, "", ""
        self._found: list[tuple[str, str, str]] = []  # subject, words, figure

    def add(self, clause: str) -> None:
        parts = _FIGURE.split(clause)
        gaps, figures = parts[::2], parts[1::2]
        if mention := self._seats.search(" ".join(gaps)):
            self._subject, gaps = mention[0], [gap.replace(mention[0], " ") for gap in gaps]
        elif (
            (name := label_of(gaps[0]).name)
            and gaps[0].strip().startswith(name.split()[0])
            and (
                not name[0].islower()
                or (f"{name}: " in gaps[0] and label_of(gaps[0]).is_vague and _has_measure(clause))
            )
        ):
            self._subject, gaps[0] = name, re.sub(r"[ _]".join(map(re.escape, name.split())), " ", gaps[0], count=1)
        if not figures:
            self._keep(gaps[0])
        before = gaps[0]
        for index, figure in enumerate(figures):
            is_in_label = index < len(figures) - 1 and re.fullmatch(r"\)? ?(?:[:=]|is) ?", gaps[index + 1])
            if is_in_label and label_of(before).topic not in PARAMETERS and not _SETTING.search(before):
                before += figure + gaps[index + 1]  # as in "going over 12: 0.13"
                continue
            words, before = self._words(before, figure, gaps[index + 1], is_last=index == len(figures) - 1)
            if label_of(words).is_vague and not label_of(words).name:
                words = f"{self._lent(figure, in_brackets=clause.startswith('('))} {words}"
            self._found.append((self._subject, " ".join(words.strip(" (:=.").split()), figure))
        self._keep(before if figures else "")

    def _keep(self, words: str) -> None:
        """Words that label no figure may head those that follow, or qualify the one before."""
        self.spare += f" {words}"
        if label_of(words).topic == UNKNOWN and words.startswith("(") and self._found:
            subject, earlier, figure = self._found.pop()
            self._found.append((subject, f"{earlier} {words})", figure))
        elif _has_measure(words):
            self._opening = words

    def _words(self, before: str, figure: str, after: str, is_last: bool) -> tuple[str, str]:
        """The label of a figure, and what is left over for the next."""
        noun, _, rest = re.sub(r"^\s*(?:simulated |random |monte carlo )?", "", after, flags=re.IGNORECASE).partition(
            " "
        )
        topic, counts = (
            label_of(before).topic,
            label_of(noun).topic in (GAMES, ROUNDS, PLAYERS) and not re.search("[%/f]", figure),
        )
        if (setting := _SETTING.search(before)) and figure.isdecimal():
            opening = before[: setting.start()]
            if _has_measure(opening) or not label_of(opening).name:
                self._keep(opening)
                return setting[0], after
        is_labelled = topic in (*MEASURED, *PARAMETERS) or (is_last and _has_measure(rest))
        if counts and (_PREPOSITION.search(before) or not is_labelled) and not re.search(r"[:=]\s*$", before):
            self._keep(_PREPOSITION.sub("", before))
            return noun.strip(":.…"), rest
        if re.fullmatch(r"\W*out of\s*", before):
            return GAMES, after
        if topic in PARAMETERS and after.startswith(":"):  # as in "N = 1000: about"
            return before, after
        if is_last:
            return f"{before} {after}", ""
        if label_of(before).is_vague and not label_of(before).name and not re.search(r"^\s*\w+ ?[:=]", after):
            return f"{before} {noun}", rest
        return before, re.sub(r"^\s*(?:times|games|rounds|of the time)\b(?! ?[:=])(?=.*[a-z])", "", after)

    def _lent(self, figure: str, in_brackets: bool) -> str:
        """The measure of a figure that names none: that of the figure before it, or of the opening words."""
        subject, words, earlier = self._found[-1] if self._found else ("", "", "")
        if label_of(words).topic not in (*MEASURED, UNKNOWN) and not (label_of(words).name or in_brackets):
            return self._opening
        own, other = read_numeral(figure), read_numeral(earlier)
        if in_brackets and subject == self._subject and not (own and other and own.restates(other)):
            return f"{UNKNOWN} beside {words}"
        return "" if label_of(words).topic in PARAMETERS and own and own.percent else words

    def labelled(self) -> Iterator[tuple[str, str]]:
        """Figures that are labelled alike, with no subject, are a list by seat."""
        alike = Counter((words, "%" in figure) for subject, words, figure in self._found if not subject)
        subjects = list(dict.fromkeys(subject for subject, _, _ in self._found if subject))
        shared = {label_of(words).topic for subject, words, _ in self._found if subject in subjects[:-1]}
        places, last = Counter[tuple[str, bool]](), None
        for subject, words, figure in self._found:
            topic, style = label_of(words).topic, (words, "%" in figure)
            if not subject and alike[style] > 1 and topic not in (GAMES, ROUNDS):
                places[style] += 1
                subject = f"#{places[style]}"
            elif len(subjects) > 1 and subject == last == subjects[-1] and topic not in shared:
                subject = ""  # as in "P1 wins 5, P2 wins 6, ties 2"
            elif topic in (GAMES, ROUNDS) and len(self._found) == 1 and re.search(r"\d", subject) and "game" in words:
                words = "count"  # as in "9: 500 games"
            elif (
                topic in PARAMETERS
                and label_of(subject).seat is None
                and not words.strip().startswith(("stop", "hold"))
            ):
                subject = ""
            last = subject or last
            yield f"{subject} {words}".strip(), figure
