"""What each figure of a summary measures, and whose it is. Those that measure nothing known are listed."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from rollorstop.errors import BadFileError
from rollorstop.game.rules import scoring_of
from rollorstop.reading.cells import NO_VALUE, counts_up
from rollorstop.reading.counts import Read, numeral_of
from rollorstop.reading.figures import Figure
from rollorstop.reading.given import LAYOUT, Given, Parameter
from rollorstop.reading.numerals import read_numeral
from rollorstop.reading.vocabulary import (
    MATCH_WINS,
    MEASURED,
    NO_SEAT,
    SEAT,
    THRESHOLD,
    THROW,
    TOTAL,
    WINNER,
    Meaning,
    meaning,
)
from rollorstop.verification import claims
from rollorstop.verification.claims import FINAL, LENGTH, SHARE, WINS, Study

DOUBTFUL_NAMES = ("max", "min", "best", "worst", "low", "high", "lower", "upper", "highest", "lowest", "longest")
BESIDE_WINS = {
    claims.BUSTS,
    claims.TIES,
    claims.NOBODY,
    claims.ALL_OUT,
}  # these leave figures without a label to be wins


def measured(found: Sequence[Figure], given: Given, study: Study) -> list[Read]:
    figures = []
    for figure in found:
        if NO_VALUE.fullmatch(figure.text):
            study.unchecked.append(figure.unchecked("an error, or a formula with no saved value"))
        elif re.search(r"\d", figure.text) or (figure.label.topic in MEASURED and not figure.label.name):
            figures.append(figure)
    figures = list(_with_numbers_settled(_with_names_seated(figures), given))
    labels = {figure.label for figure in figures if not figure.label.name}
    topics, means = {label.topic for label in labels}, {label.topic for label in labels if "mean" in label.ideas}
    measures = [_measure(figure, given, topics, means) for figure in figures]
    may_be_wins, reads = set(measures) <= {None, *BESIDE_WINS}, []
    for figure, measure in zip(figures, measures, strict=True):
        if not measure and may_be_wins and _is_unlabelled(figure):
            measure = _as_wins(figure, given, study, is_sure=claims.TIES in topics)
        if measure == FINAL and figure.label.topic is None and _is_swept(figure):
            study.doubt = (
                f"{figure.place}: nothing says what {figure.text} is: give each figure a row, and a label. {LAYOUT}"
            )
        if why := _why_unchecked(measure, given):
            study.unchecked.append(figure.unchecked(why))
        elif measure:
            reads.append(Read(measure, figure, numeral_of(figure)))
    return reads


def _with_names_seated(figures: list[Figure]) -> list[Figure]:
    """Unknown words are players' names where no seat is numbered, and several of them have the same measure."""
    if any(isinstance(figure.label.seat, int) and figure.label.topic in MEASURED for figure in figures):
        return figures
    siblings: dict[str | None, set[str]] = defaultdict(set)
    for figure in figures:
        name = figure.label.seat or figure.label.name or figure.block
        if name and figure.label.topic in (None, SEAT, TOTAL, *MEASURED) and figure.label.number is None:
            siblings[figure.label.topic].add(str(name))
    groups = [each for topic, each in siblings.items() if topic in MEASURED] or list(siblings.values())
    groups = [each for each in groups if len(each) > 1 and any(name.lower() not in DOUBTFUL_NAMES for name in each)]
    names = set[str]().union(*groups)

    def seated(figure: Figure) -> Figure:
        name = figure.label.name or figure.block
        is_named = figure.label.seat is None and name in names
        return figure._replace(label=figure.label._replace(seat=name, name="")) if is_named else figure

    return list(map(seated, figures))


def _with_numbers_settled(figures: list[Figure], given: Given) -> Iterator[Figure]:
    """A number alone is a seat if its like count up, else a threshold if `strategy` wants one, else a total."""
    numbers: dict[bool, set[int]] = {True: set(), False: set()}  # by whether their label leaves them to be totals
    for label in (figure.label for figure in figures):
        if label.seat is None and label.number is not None and label.number != NO_SEAT:
            numbers[label.topic in (None, TOTAL)].add(label.number)
    are_seats = {
        vague: counts_up(list(map(str, sorted(each))))
        and (len(each) <= (given.target or 6) or len(each) == given.players)
        for vague, each in numbers.items()
    }
    wants_threshold = given.has_k and not any(map(_is_swept, figures))
    for figure in figures:
        label, may_be_total = figure.label, figure.label.topic in (None, TOTAL)
        if label.number is None or label.name or label.topic not in (None, SEAT, WINNER, *MEASURED):
            yield figure
        elif label.seat is None and are_seats[may_be_total]:
            yield figure._replace(
                label=meaning("nobody") if label.number == NO_SEAT else Meaning(label.ideas, label.number)
            )
        elif wants_threshold:
            settings = figure.settings | {(THRESHOLD, None): Parameter(figure.place, THRESHOLD, str(label.number))}
            yield figure._replace(label=label._replace(number=None), settings=settings)
        elif may_be_total or label.seat is not None:
            yield figure
        else:
            raise BadFileError(
                f"{figure.place}: nothing says what {label.number} is: head it threshold or target. {LAYOUT}"
            )


def _measure(figure: Figure, given: Given, topics: set[str | None], means: set[str | None]) -> str | None:
    label, topic, scoring = figure.label, figure.label.topic, scoring_of(given.rules)
    if label.name or ("expected" in label.ideas and topic in means):  # beside a mean, what is expected is theory
        return None
    if label.number is not None:
        return FINAL if topic in (None, TOTAL) else None
    numeral = read_numeral(figure.text)
    value = (numeral.decimal or numeral.number).value if numeral and not numeral.percent else 0
    if "point" in label.ideas and topic == claims.MEAN:  # points are totals, unless they are too few for that
        return topic if value > 1 + scoring.bonus else None
    if label.ideas - {SEAT} in ({TOTAL}, {THROW}) and topics & set(MEASURED) and value % 1:  # so it is a mean
        is_a_turns = (label.seat is not None or _is_swept(figure)) and 1 < value <= (given.target or 0)
        mean = claims.MEAN if topic == TOTAL else claims.THROWS
        return mean if is_a_turns and mean not in topics else None
    if "point" in label.ideas and (given.in_match or not scoring.aim_is_chance):
        return None
    if topic == MATCH_WINS and not given.in_match:
        raise BadFileError(f"{figure.place}: these are match wins: give the match's `rounds` or `first_to`")
    if topic in (WINS, WINNER, SHARE, MATCH_WINS):  # of these, the kind that says so best is the wins that are meant
        meant, better = (SHARE, {MATCH_WINS, SHARE}) if given.in_match else (WINS, {WINS, WINNER})
        return meant if topic in better or not topics & better else None
    return topic if topic in MEASURED else None


def _is_swept(figure: Figure) -> bool:
    return any(topic == THRESHOLD for topic, _ in figure.settings)


def _is_unlabelled(figure: Figure) -> bool:
    label = figure.label
    is_somebodys = label.seat is not None or SEAT in label.ideas or _is_swept(figure)
    return label.is_vague and not label.name and is_somebodys and bool(read_numeral(figure.text))


def _as_wins(figure: Figure, given: Given, study: Study, is_sure: bool) -> str:
    numeral = numeral_of(figure)
    unclear = f"{figure.place}: nothing says what {figure.text} is: label it wins, busts or mean. {LAYOUT}"
    has_unit = numeral.percent or figure.label.ideas & {"rate", "%"}
    if numeral.number.value > 1 and not (numeral.number.is_whole or has_unit or given.in_match):  # it may be a mean
        raise BadFileError(unclear)
    study.note("The figures without a label are taken as wins.")
    study.doubt = study.doubt or ("" if is_sure else unclear)
    return SHARE if given.in_match else WINS


def _why_unchecked(measure: str | None, given: Given) -> str | None:
    if not measure:
        return "no measure that is known"
    if measure == LENGTH:
        return None if given.match.get("first_to") else "belongs to a match first to a score"
    return "not checked in a match" if given.in_match and measure != SHARE else None
