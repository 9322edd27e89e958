"""The arguments `wins` and `busts` become a study here, as a file does."""

from collections.abc import Iterable
from numbers import Integral, Rational, Real

from more_itertools import take

from rollorstop.errors import BadValueError
from rollorstop.evidence.claims import BUSTS, WINS
from rollorstop.evidence.run import Study
from rollorstop.game.checks import checked_order
from rollorstop.reading.figure import Figure
from rollorstop.reading.given import Given
from rollorstop.reading.numerals import read_numeral
from rollorstop.reading.seating import check_players
from rollorstop.reading.summaries.runs import add_runs
from rollorstop.reading.summaries.summary import Summary
from rollorstop.reading.tables.table import Page, Place
from rollorstop.reading.vocabulary import Label, label_of
from rollorstop.text import shown


def listed_study(wins: Iterable[object] | None, busts: Iterable[object] | None, given: Given) -> Study:
    """Return what the arguments `wins` and `busts` say."""
    if given.in_match and busts is not None:
        raise BadValueError("`busts` cannot be checked in a match: leave it out, or leave out `rounds` and `first_to`")
    lists = [_figures(name, values) for name, values in ((WINS, wins), (BUSTS, busts)) if values is not None]
    if len(set(map(len, lists))) > 1 or not all(lists):
        raise BadValueError("`wins` and `busts` take one value for each seat")
    name = str(lists[0][0].place)
    check_players(name, len(lists[0]), given.players if len(lists[0]) > 1 else None)
    study = Study()
    summary = Summary(given)
    summary.results = [figure for each in lists for figure in each]
    add_runs(name, summary, given, study)
    return study


def _figures(name: str, values: object) -> list[Figure]:
    """Return the figures in an argument that has one for each seat. In them, a point is always a decimal point."""
    figures = []
    for seat, value in enumerate(take(99, checked_order(name, values)), 1):
        figure = Figure(Place(Page(f"`{name}`")), name, label_of(name) | Label(seat=seat), _text(value))
        if not (numeral := read_numeral(figure.text)):
            raise BadValueError(f"`{name}` takes counts, rates or percentages, one for each seat, not {shown(value)}")
        figure.numeral = numeral._replace(large=numeral.small)
        figures.append(figure)
    return figures


def _text(value: object) -> str:
    """Return a number as Python prints it, and a fraction in all the digits of a float."""
    if isinstance(value, str):
        return value
    if not isinstance(value, Real) or value < 0 or not value < 10**30:
        return ""
    return f"{float(value):.15f}" if isinstance(value, Rational) and not isinstance(value, Integral) else str(value)
