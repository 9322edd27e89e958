"""Each result of a summary gets its measure and its seat here. One that measures nothing known is listed."""

import re
from collections.abc import Sequence
from operator import itemgetter

from more_itertools import map_reduce

from rollorstop.errors import BadFileError
from rollorstop.evidence.claims import ALL_OUT, BUSTS, FINAL, LENGTH, MEAN, NOBODY, SHARE, THROWS, TIES, WINS
from rollorstop.evidence.run import Study
from rollorstop.game.rules import scoring_of
from rollorstop.game.turn import OUT
from rollorstop.reading.asking import asking
from rollorstop.reading.cells import NO_VALUE, counts_up
from rollorstop.reading.figure import Figure
from rollorstop.reading.given import Given
from rollorstop.reading.numerals import read_numeral
from rollorstop.reading.vocabulary import MATCH_WINS, MEASURED, NO_SEAT, SEAT, THRESHOLD, THROW, TOTAL, WINNER, meaning

# Words that are players' names only beside another name.
STATISTICS = {"max", "min", "best", "worst", "highest", "lowest", "high", "low", "upper", "lower", "longest"}
BESIDE_WINS = {"", BUSTS, TIES, NOBODY, ALL_OUT}  # these measures leave figures without a label to be wins


def measured(results: Sequence[Figure], given: Given, study: Study) -> list[Figure]:
    """Return the results that can be checked, each with its measure, seat and total."""
    figures = []
    for figure in results:
        if NO_VALUE.fullmatch(figure.text):
            study.unchecked.append(figure.unchecked("an error, or a formula with no saved value"))
        elif re.search(r"\d", figure.text) or (figure.label.topic in MEASURED and not figure.label.name):
            figures.append(figure)
    _seat_names(figures)
    _settle_numbers(figures, given)
    labels = {figure.label for figure in figures if not figure.label.name}
    topics = {label.topic for label in labels}
    means = {label.topic for label in labels if "mean" in label.ideas}
    for figure in figures:
        is_theory = "expected" in figure.label.ideas and figure.label.topic in means
        figure.measure = "" if figure.label.name or is_theory else _measure(figure, given, topics)
        figure.seat = figure.label.seat
        figure.total = figure.label.number
    may_be_wins = {figure.measure for figure in figures} <= BESIDE_WINS
    unlabelled = [figure for figure in figures if _is_unlabelled(figure) and (may_be_wins or figure.measure)]
    # Beside ties, they can only be wins. A histogram has the turns that went out, and none that end on 1.
    totals = {figure.total for figure in unlabelled if not figure.is_swept} - {None}
    is_histogram = 1 not in totals and (BUSTS in topics or totals & {OUT, NO_SEAT})
    _assume(unlabelled, given, study, is_sure=bool(is_histogram if totals else TIES in topics))
    checked = []
    for figure in figures:
        if figure.measure == FINAL and figure.place.page.is_behind and not study.doubt:
            study.doubt = asking(figure.place, "this histogram does not fit, and may only be a helper")
        if why := _why_unchecked(figure.measure, given):
            study.unchecked.append(figure.unchecked(why))
        else:
            checked.append(figure)
    return checked


def _assume(figures: list[Figure], given: Given, study: Study, is_sure: bool) -> None:
    """Take figures without a label as wins, or beside totals as a histogram, with a doubt unless that `is_sure`."""
    seen = set()
    for figure in figures:
        if figure.place.page.is_behind:
            figure.measure = ""
            continue
        # A row may give one thing as a count, a rate and a percentage, but not twice in one way.
        way = figure.numeral.percent, figure.numeral.is_count
        thing = figure.place, figure.about, figure.words, way, *figure.settings.values()
        is_unclear = thing in seen or (_may_be_a_mean(figure) and not (given.in_match or figure.measure))
        seen.add(thing)
        if is_unclear or not (study.doubt or is_sure):
            study.doubt = asking(figure.place, f"nothing says what {figure.text} is")
        if is_unclear:
            raise BadFileError(study.doubt)
        if not figure.measure:
            figure.measure = SHARE if given.in_match else WINS
            study.note("The figures without a label are taken as wins.")


def _seat_names(figures: list[Figure]) -> None:
    """Take unknown words as players' names, where no seat is numbered and several of them have the same measure."""
    if any(isinstance(figure.label.seat, int) and figure.label.topic in MEASURED for figure in figures):
        return
    owned = [
        (figure.label.topic, str(owner))
        for figure in figures
        if (owner := figure.label.seat or figure.label.name or figure.block) and figure.label.number is None
    ]
    owners = map_reduce(owned, itemgetter(0), itemgetter(1), set)
    groups = [owners[topic] for topic in MEASURED if topic in owners]
    groups = groups or [owners[topic] for topic in (None, SEAT, TOTAL) if topic in owners]
    names = {name for group in groups if len(group) > 1 and {*map(str.lower, group)} - STATISTICS for name in group}
    for figure in figures:
        if figure.label.seat is None and (name := figure.label.name or figure.block) in names:
            figure.label = figure.label._replace(seat=name, name="")


def _settle_numbers(figures: list[Figure], given: Given) -> None:
    """Take a number alone as a seat if its like count up, else as a threshold if `strategy` wants one, else a total."""
    wants_threshold = given.has_k and not any(figure.is_swept for figure in figures)
    numbered = [figure for figure in figures if figure.label.number is not None and not figure.label.name]
    numbered = [figure for figure in numbered if figure.label.topic in (None, TOTAL, SEAT, WINNER, *MEASURED)]
    for may_be_totals, group in map_reduce(numbered, lambda figure: figure.label.topic in (None, TOTAL)).items():
        numbers = sorted({figure.label.number or 0 for figure in group if figure.label.seat is None} - {NO_SEAT})
        fits = len(numbers) in (1, given.players) if given.players else len(numbers) <= (given.target or 6)
        runs = {tuple(each.value for each in figure.settings.values()) for figure in group if figure.is_swept}
        is_index = len(runs) == len(numbers) > 1 and len({figure.place for figure in group}) == len(runs)  # of a sweep
        are_seats = counts_up(numbers) and fits and not (wants_threshold or is_index)
        for figure in group:
            ideas, seat, number, _ = label = figure.label
            if label.topic == TOTAL:
                continue
            if seat is None and are_seats:
                figure.label = meaning("nobody") if number == NO_SEAT else meaning(*ideas, seat=number)
            elif wants_threshold:
                figure.settings[THRESHOLD, None] = Figure(figure.place, THRESHOLD, meaning(THRESHOLD), str(number))
                figure.label = label._replace(number=None)
            elif not may_be_totals and seat is None:
                raise BadFileError(asking(figure.place, f"nothing says what {number} is"))


def _measure(figure: Figure, given: Given, topics: set[str | None]) -> str:
    """Return what a figure measures, beside figures with these topics, or "" if that is not known."""
    ideas, seat, number, _ = figure.label
    topic = figure.label.topic
    scoring = scoring_of(given.rules)
    if number is not None:
        return FINAL if topic in (None, TOTAL) else ""
    numeral = read_numeral(figure.text)
    value = numeral.small.value if numeral and not numeral.percent else 0
    if "point" in ideas and topic == MEAN:  # points are totals, unless they are too few for that
        return MEAN if value > 1 + scoring.bonus else ""
    if ideas - {SEAT} in ({TOTAL}, {THROW}) and topics & {*MEASURED} and value % 1:  # so it is a mean
        is_of_a_turn = (seat is not None or figure.is_swept) and 1 < value <= (given.target or 0)
        mean = MEAN if topic == TOTAL else THROWS
        return mean if is_of_a_turn and mean not in topics else ""
    if "point" in ideas and (given.in_match or not scoring.aim_is_chance):
        return ""
    if topic == MATCH_WINS and not given.in_match:
        raise figure.place.fault("these are match wins: give the match's `rounds` or `first_to`")
    if topic in (WINS, WINNER, SHARE, MATCH_WINS):  # of these, the kind that says so best is the wins that are meant
        meant, better = (SHARE, {MATCH_WINS, SHARE}) if given.in_match else (WINS, {WINS, WINNER})
        return meant if topic in better or not topics & better else ""
    return topic if topic in MEASURED else ""


def _is_unlabelled(figure: Figure) -> bool:
    """Return whether a figure is somebody's, and nothing says what it measures."""
    label = figure.label
    is_somebodys = label.seat is not None or SEAT in label.ideas or figure.is_swept or figure.measure == FINAL
    return label.is_vague and not label.name and is_somebodys and bool(read_numeral(figure.text))


def _may_be_a_mean(figure: Figure) -> bool:
    """Return whether a figure is neither a count nor a rate, and is not said to be a percentage."""
    number = figure.numeral.large
    return number.value > 1 and not (number.is_whole or figure.numeral.percent or figure.label.ideas & {"rate", "%"})


def _why_unchecked(measure: str, given: Given) -> str:
    """Return why a measure cannot be checked, or "" if it can."""
    if not measure:
        return "no measure that is known"
    if measure == LENGTH:
        return "" if given.match["first_to"] else "belongs to a match first to a score"
    return "not checked in a match" if given.in_match and measure != SHARE else ""
