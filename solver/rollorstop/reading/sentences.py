"""The facts in lines of text, such as `Player 1 wins: 21465/50000 (42.93%)`."""

import re
from collections.abc import Iterator

from rollorstop.reading.facts import Fact
from rollorstop.reading.labels import GAMES, INDEX, MEASURED, OTHER, ROUNDS, SEAT, SEAT_MENTION, TOTAL, Label, label_of
from rollorstop.reading.lines import Sentence, at

_DIGITS = r"(?:\d{1,3}(?:[,.'’_ ]\d{3})+(?![\d%.,]\d|[\d%])|\d*[.,]?\d+)(?:[.,]\d+)?(?:e[-+]?\d+)?"
_FIGURE = re.compile(
    rf"(?<![\w.])(?:(?<![-\d])-(?=\d))?{_DIGITS}(?: ?%| ?(?:/|(?:out )?of ) ?{_DIGITS})?", re.IGNORECASE
)
_KEY = re.compile(
    r"\s*(?:(?:final )?(?:total|score|sum|final|ending|ended on)[ =:]*(\d+)\b(?=\W.*\d)"
    r"|(-?\d+|none|x)\s*(?:[:=|→]|->))",
    re.IGNORECASE,
)
_NOISE = re.compile(
    r"(?:±|\+/?-) ?[\d.]+ ?%?|(?<=[\d%)]) ?\[[^\[\]]*\]|\b\d\d?[-/.]\d\d?[-/.]\d{4}\b|\d{4}-\d\d-\d\d|\d\d?:\d\d:\d\d"
)
_NAME = re.compile(r"\s*([^\W\d][\w'. -]{0,30}?)\s*(?::|\b(?=wins?\b|won\b))")
_CLAUSE_END = r"[,;|(]| and | - "
_OF_GAMES = r"\b(?:after|over|in|of|from|for)\s*"


def heading_of(sentence: Sentence, earlier: Label) -> Label:
    """What a line without figures of its own says about the lines that follow."""
    text = re.sub(rf"{_OF_GAMES}[\d,._]+ \w+", "", sentence.text)
    if _FIGURE.search(SEAT_MENTION.sub("", text)) and not text.rstrip().endswith(":"):
        return earlier
    label = label_of(text)._replace(number=None, name=None)
    if label.seat is not None:
        return label.as_heading().within(Label(TOTAL) if earlier.topic == TOTAL else Label())
    long_title = label.topic == OTHER and len(text.split()) > 4  # it only happens to hold such a word
    return Label() if long_title else label.as_heading()


def sentence_facts(sentence: Sentence, heading: Label) -> Iterator[Fact]:
    """Each mention of a seat starts a part of its own."""
    text = re.sub(r"(?<=[a-z])\[(\d\d?)\]", r" #\1", " ".join(sentence.text.split()))  # wins[0]
    text = _NOISE.sub(" ", re.sub(r"(\.\d\d?|%) ?/ ?(?=\d)", r"\1, ", text))  # 42.5 / 47.6 is a list
    mentions = list(SEAT_MENTION.finditer(text))
    ends = [mention.start() for mention in mentions] + [len(text)]
    opening = heading_of(sentence._replace(text=text[: ends[0]]), Label())
    parts = [(text[: ends[0]], Label())]
    parts += [(text[m.end() : end], label_of(m[0]).within(opening)) for m, end in zip(mentions, ends[1:], strict=True)]
    for part, about in parts:
        for label, figure in _part_facts(part, about, heading):
            yield Fact(at(sentence.page, sentence.number), label, figure)


def _part_facts(text: str, about: Label, heading: Label) -> Iterator[tuple[Label, str]]:
    if key := _KEY.match(text):
        about, text = label_of(f"total {key[1]}" if key[1] else key[2]).within(about), text[key.end() :]
    elif about.seat is None and (name := _NAME.match(text)) and label_of(name[1]).name:
        about, text = about._replace(seat=name[1]), text[name.end() :]
    figures, keyed = list(_labelled(text)), about.seat is not None or about.number is not None
    styles = [(label.topic, "%" in figure) for label, figure in figures]
    for index, (label, figure) in enumerate(figures):
        by_seat = not keyed and "(" not in text and styles.count(styles[index]) > 1  # such as "Wins: 7, 8, 9"
        place = styles[: index + 1].count(styles[index])
        if label.topic in (GAMES, ROUNDS) and (not keyed or isinstance(about.seat, str)):
            yield label, figure
        elif label.topic in (GAMES, ROUNDS) and len(figures) == 1:  # such as "9: 500 games"
            yield about.within(heading), figure
        elif keyed or label.topic in MEASURED:
            whole = label.within(about._replace(seat=place) if by_seat else about).within(heading)
            if whole.topic or not isinstance(about.seat, str) or "%" in figure:
                yield whole, figure


def _labelled(text: str) -> Iterator[tuple[Label, str]]:
    """Each figure, with the words before it ("wins: 7"), or else after it ("7 wins"), or else the last one's."""
    figures, gaps = _FIGURE.findall(text), _FIGURE.split(text)
    label, took_following = Label(), False
    for index, figure in enumerate(figures):
        *earlier, before = re.split(_CLAUSE_END, gaps[index]) if index else [gaps[0]]
        if took_following and not earlier and not re.search("[:=]", before):
            before = ""
        after, of_games = re.split(rf"{_CLAUSE_END}|[.)\]]", gaps[index + 1])[0], re.search(rf"{_OF_GAMES}$", before)
        if index < len(figures) - 1 and not of_games:
            after = re.sub(r"\b\w+ ?[:=].*", "", after)  # that word labels the next figure
        ahead, behind = label_of(before), label_of(after.replace("of the time", ""))
        noun = label_of("".join(after.split()[:1]))
        if noun.topic in (GAMES, ROUNDS) and "%" not in figure and (of_games or ahead.topic not in MEASURED):
            label, took_following = noun, True
        elif before.strip().lower() == "out of":
            label, took_following = Label(GAMES), False
        elif ahead.topic not in (None, SEAT, INDEX):
            label, took_following = ahead, False
        elif behind.topic:
            label, took_following = behind, True
        else:
            topic = None if label.topic in (GAMES, ROUNDS) else label.topic
            label, took_following = Label(topic, ahead.unit or behind.unit), False
        yield label._replace(number=None, name=None), figure
