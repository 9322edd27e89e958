"""A labelled line is read here: whole, or not at all.

Each number has its label before it, as in "wins: 8951", or behind it, as in "20000 games". A percentage, or a figure
in brackets, may restate the one before. A seat holds for the rest of the line, but behind several seats only for what
the first has too.
"""

import re
from functools import lru_cache

from more_itertools import all_equal, last

from rollorstop.evidence.claims import LENGTH, MEAN, THROWS, TIES, WINS
from rollorstop.files.tables import Line
from rollorstop.reading.cells import NO_NUMBER
from rollorstop.reading.figure import Figure
from rollorstop.reading.labels import (
    ASIDE,
    GAMES,
    OPTIONS,
    RESULTS,
    ROUND_WINS,
    SEAT_NUMBER,
    SETTINGS,
    UNKNOWN,
    Label,
    Names,
    label_of,
    words_of,
)

# In Chinese, Japanese and Korean, a unit follows its number without a space.
NUMBER = (
    r"(?:(?<![\w.-])-?\.?|(?<!\w)(?<!\d\.))\d(?:[.,'’_\xa0\u202f]?\d)*+(?:[eE][-+]?\d+)?+(?![^\W\u3040-\ud7ff])(?: ?%)?"
)
MOST_IN_A_LINE = 200  # figures
LONGEST_LABEL = 8  # words
RESTATED = "restated"  # the unit of a figure that has the label of the one before
_SPACED_THOUSANDS = r"(?<![\w.,])\d{1,3}(?: \d{3})+(?![\d.,%])"
_FIGURE = rf"(?:{_SPACED_THOUSANDS}|{NUMBER})(?: ?/ ?(?:{_SPACED_THOUSANDS}|{NUMBER}))?|(?:stop|match|beat):\d+"
_TOPICS = {*RESULTS, *SETTINGS, *OPTIONS, ASIDE}
# The words that may follow a number, and add nothing to its label.
_TAILS = {MEAN: "points", THROWS: "throws|rolls", LENGTH: "rounds"}
_COUNTED = "(?:of (?:the |all )?)?(?:times?|games?|rounds?|matches)"
_APART = re.compile(r"(?:, |[(\[<]|(?<![-=])>)\s*$")  # a label from its number, as in "busts (14)" or "bust > 12"
_RANK = re.compile(r"^\s*\d\d?[.)] (?=\s*[^\W\d])")  # of a numbered list
_WORD_FOR_A_FIGURE = re.compile(r"(?<=[:=] )[a-z]+$")  # which is then refused, as it is no number
_SIMULATES_RULES = re.compile(r"^(Target \d+; \d+) players?;.*")  # how the last paragraph of `simulate` begins


@lru_cache(maxsize=16)
def _tokens(names: Names) -> re.Pattern[str]:
    """Return a pattern for the figures of a line. It matches seats too, so that their digits are passed over."""
    named = "|".join(map(re.escape, names)) or "(?!)"
    return re.compile(
        rf"(?i:(?<![^\W_])(?:{named})(?![^\W_])|{SEAT_NUMBER})|(?P<figure>{_FIGURE}|(?<!\w)(?:{NO_NUMBER}))"
    )


def numbers_of(text: str, names: Names) -> list[str]:
    """Return a line's figures, without the numbers of seats."""
    return [found["figure"] for found in _tokens(names).finditer(text) if found["figure"]]


def figures_in(line: Line, names: Names, heading: Label) -> list[Figure]:
    """Return the figures of a line with their labels, or none unless every word and number is understood.

    A number that has only a seat has the topic of the last result, or of the `heading` above.
    """
    text = _RANK.sub("", _SIMULATES_RULES.sub(r"\1 players", line.text))
    text = re.sub(r"(?i)(?<=\d) percent\b", "%", text)
    found = [each for each in _tokens(names).finditer(text) if each["figure"]]
    found = found[:MOST_IN_A_LINE] or list(_WORD_FOR_A_FIGURE.finditer(text))  # with more, the rest is not understood
    figures: list[Figure] = []
    start = 0
    seat = None
    for number, following in zip(found, [*(each.start() for each in found[1:]), None], strict=False):
        behind = text[number.end() : following] + "." * (following is None)
        result = last((each for each in figures if each.label.topic in RESULTS), None)
        words, (topic, named, unit), taken = _labelled(text[start : number.start()], number[0], behind, result, names)
        if named is not None and not topic:
            topic, _, unit = result.label if result else heading
        if topic not in ({*RESULTS} - {TIES} if number.re is _WORD_FOR_A_FIGURE else _TOPICS):
            return []
        seats = [each.label.seat for each in figures if each.label.seat is not None]
        is_of_all = not all_equal(seats) and not any(each.label[:2] == (topic, seats[0]) for each in figures)
        seat = seat if named is None and not is_of_all else named
        words = " ".join(re.sub(r"^[^\w±]+|[^\w%)±]+$", "", words).split())
        figures.append(Figure(line.place, words, Label(topic, seat, unit), number[0]))
        start = number.end() + taken
    return figures if label_of(text[start:], names) == Label() else []


def _labelled(before: str, number: str, behind: str, result: Figure | None, names: Names) -> tuple[str, Label, int]:
    """Return the words and the label of a number, and how much of the text behind it they take.

    The `result` is the last one in the line so far.
    """
    label = Label(GAMES) if result and words_of(before) in ("of", "out of") else label_of(before, names)
    if label.topic or label.unit:
        return _with_tail(before, label if label.topic and not _APART.search(before) else Label(UNKNOWN), behind)
    is_restated = not words_of(before) and ("(" in before or number.endswith("%"))
    words = re.split(r"[.:=,;|()\[\]{}]", behind)[0].split(" ")
    for length in range(min(len(words), LONGEST_LABEL), 0, -1):
        own = label_of(phrase := " ".join(words[:length]), names)
        if own.topic in _TOPICS and own.seat is None and phrase.split()[0] != "of":
            return f"{before} {phrase}", own._replace(seat=label.seat), len(phrase)
    if result and is_restated and result.label.topic not in _TAILS:
        return _with_tail(result.words, result.label._replace(seat=None, unit=RESTATED), behind)
    return before, label, 0


def _with_tail(words: str, label: Label, behind: str) -> tuple[str, Label, int]:
    """Return the words, the label, and the length of what says behind a number what it counts, as "times" does."""
    tail = re.match(rf"(?i) *(?:{_TAILS.get(label.topic, _COUNTED)})\b(?![\s:=]*$)", behind)
    if not (tail and label.topic in (*RESULTS, GAMES)):
        return words, label, 0
    is_of_rounds = label.topic == WINS and "round" in tail[0].lower()
    return words, label._replace(topic=ROUND_WINS) if is_of_rounds else label, tail.end()
