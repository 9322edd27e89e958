"""Each figure of a summary gets its unit here. Those that are written alike, such as a column's, get it together."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction

from more_itertools import map_reduce

from rollorstop.evidence.claims import AMOUNTS, FINAL, MEASURES, SHARE
from rollorstop.evidence.run import Study
from rollorstop.reading.figure import SUM_OF_SEATS, Figure
from rollorstop.text import listing, shown

COUNTS = "counts"
RATES = "rates"
PERCENTAGES = "percentages"
MEANS = "means"
_TENTH = Fraction(1, 10)
_UNIT_IDEAS = {"rate", "%", "mean", "share"}


def give_units(figures: Sequence[Figure], study: Study) -> None:
    """Give each figure its series and its unit, and say so in the study."""
    in_row = Counter[object]()
    for figure in figures:
        style = figure.measure, figure.label.ideas & _UNIT_IDEAS, figure.numeral.percent
        alike = figure.place, figure.about, style, *(each.text for each in figure.settings.values())
        in_row[alike] += 1
        figure.series = style, in_row[alike]
    in_hundreds = any("%" in figure.label.ideas and figure.numeral.large.value > 1 for figure in figures)
    for series in map_reduce(figures, lambda figure: figure.series).values():
        unit = _unit([figure for figure in series if figure.seat != SUM_OF_SEATS] or series, in_hundreds)
        for figure in series:
            figure.unit = unit
    _restore_zeros([figure for figure in figures if figure.unit == RATES])
    for measure, own in map_reduce(figures, lambda figure: figure.measure).items():
        columns = dict.fromkeys(shown(figure.column) for figure in own if figure.column)
        source = f", from {listing(columns)}" if 0 < len(columns) <= 3 else ""
        what = "final totals" if measure == FINAL else MEASURES[measure]
        if measure not in AMOUNTS:
            study.note(f"{what.capitalize()} as {listing(dict.fromkeys(figure.unit for figure in own))}{source}.")


def _restore_zeros(rates: Sequence[Figure]) -> None:
    """Give 0.0 or 0.5 the digits of the shortest other rate: Python, R and spreadsheets drop the zeros at the end."""
    step = max((each for figure in rates if (each := figure.numeral.small.step) < _TENTH), default=None)
    for figure in rates:
        if step and figure.numeral.small.step > step:
            figure.numeral = figure.numeral._replace(small=figure.numeral.small._replace(step=step))


def _unit(series: Sequence[Figure], in_hundreds: bool) -> str:
    """Return the unit that a series' label and size show. `in_hundreds` says that headings with % are over 1 here."""
    first = series[0]
    ideas = first.label.ideas & _UNIT_IDEAS
    numerals = [figure.numeral for figure in series]
    small = [numeral.small.value for numeral in numerals]
    large = [numeral.large.value for numeral in numerals]
    are_whole = all(numeral.large.is_whole for numeral in numerals)
    if first.measure in AMOUNTS:
        return MEANS
    if first.numeral.percent:
        return PERCENTAGES
    if any(numeral.games for numeral in numerals):
        return COUNTS
    if max(small) <= 1 and (ideas or not are_whole or (max(small) == 1 and not first.numeral.is_count)):
        return PERCENTAGES if "%" in ideas and in_hundreds else RATES  # a spreadsheet holds 42% as 0.42
    if ideas - {"mean"} and min(small) <= 100:
        return PERCENTAGES
    if first.measure == SHARE and not first.games and all(numeral.small != numeral.large for numeral in numerals):
        raise first.place.fault(f"{first.text} may or may not have decimals: give `games`")
    if max(small) > 100:
        return COUNTS
    if first.measure == SHARE and first.games:  # they add up to the whole
        off_games = min(abs(float(sum(values)) / first.games - 1) for values in (small, large))
        return COUNTS if off_games <= abs(float(sum(small)) / 100 - 1) else PERCENTAGES
    too_many = any(low < high > first.games > 0 for low, high in zip(small, large, strict=True))
    return COUNTS if are_whole and not too_many else PERCENTAGES
