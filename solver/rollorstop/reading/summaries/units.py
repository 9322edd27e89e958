"""Each figure of a summary gets its unit and its games here. Those that are written alike get their unit together."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from math import gcd, lcm

from more_itertools import map_reduce

from rollorstop.evidence.claims import AMOUNTS, SHARE, WINS
from rollorstop.reading.figure import Figure
from rollorstop.reading.labels import COUNT, GAMES, PERCENT, RATE
from rollorstop.reading.options import Options
from rollorstop.reading.refusals import asking_for_games

AMOUNT = "amount"  # the unit of a mean
TENTH = Fraction(1, 10)


def with_units(figures: Sequence[Figure], options: Options) -> list[Figure]:
    """Return the figures with their games where those are stated, their units, and their numbers in those units."""
    figures = [replace(each, games=options.stated(GAMES, each.settings) or 0) for each in figures]
    fractions = [each for each in figures if each.numeral.games and not each.games]
    common = lcm(*(each.numeral.games or 1 for each in fractions))
    for figure in (each for each in fractions if each.numeral.games != common and _may_be_reduced(each)):
        raise asking_for_games(figure.place, f"{figure.text} may be a reduced fraction", common)
    in_hundreds = any(each.label.unit == PERCENT and each.numeral.value > 1 for each in figures)
    read: dict[Figure, Figure] = {}
    for series in map_reduce(figures, _style).values():
        unit = _unit(series, in_hundreds)
        # Python, R and spreadsheets drop zeros at the end, so 0.5 beside 0.0445 has as many digits.
        step = max((each.numeral.step for each in series if each.numeral.step < TENTH), default=TENTH)
        read |= {figure: _in_unit(figure, unit, step) for figure in series}
    return list(map(read.__getitem__, figures))


def _style(figure: Figure) -> tuple[object, ...]:
    """Return what the figures of a series have in common, as those of a column do."""
    return figure.label.topic, figure.label.unit, figure.numeral.percent, bool(figure.numeral.games)


def _may_be_reduced(figure: Figure) -> bool:
    """Return whether a figure is a fraction in lowest terms."""
    return "/" in figure.text and gcd(figure.numeral.whole or 0, figure.numeral.games or 0) == 1


def _unit(series: Sequence[Figure], in_hundreds: bool) -> str:
    """Return the unit that a series' label and digits show. `in_hundreds` says that headings with % are over 1 here."""
    measure, _, said = series[0].label
    games = series[0].games
    numerals = [figure.numeral for figure in series]
    highest = max(numeral.value for numeral in numerals)
    is_a_part = said in (RATE, PERCENT)
    if measure in AMOUNTS:
        return AMOUNT
    if numerals[0].percent or numerals[0].games:
        return PERCENT if numerals[0].percent else COUNT
    if highest <= 1 and (is_a_part or any(each.step < 1 and not each.thousands for each in numerals)):
        return PERCENT if said == PERCENT and in_hundreds else RATE  # a spreadsheet holds 42% as 0.42
    is_split = measure in (WINS, SHARE) and abs(sum(float(each.value) for each in numerals) - games) < 1
    are_whole = all(each.whole is not None and not (each.thousands or 0) > games > 0 for each in numerals)
    return COUNT if not is_a_part and (highest > 100 or is_split or are_whole) else PERCENT


def _in_unit(figure: Figure, unit: str, rates_step: Fraction) -> Figure:
    """Return a figure with its number. 21.465 is a count of over twenty thousand, unless there are fewer games."""
    value, step, thousands, _, denominator = figure.numeral
    games = figure.games or denominator or 0
    is_of_one_seat = figure.label.seat is not None  # or it may be of every turn of those games
    if thousands and unit == COUNT and not (is_of_one_seat and thousands > games > 0):
        value, step = Fraction(thousands), Fraction(1)
    if denominator and unit == AMOUNT:
        value, step = value / denominator, step / denominator
    elif denominator and denominator != games and (is_of_one_seat or denominator % games):
        if games % denominator or not _may_be_reduced(figure):
            raise figure.place.fault(f"{figure.text} is of {denominator:,} games, but there are {games:,}")
        value *= games // denominator
    label = figure.label._replace(unit=unit)
    return replace(figure, label=label, games=games, number=value, step=min(step, rates_step) if unit == RATE else step)
