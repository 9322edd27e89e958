"""Counts, rates and percentages, all as ranges of counts."""

from collections.abc import Sequence
from fractions import Fraction
from math import ceil, floor

from rollorstop.errors import BadFileError
from rollorstop.game.limits import within_limit
from rollorstop.reading.facts import ALL_SEATS, Fact
from rollorstop.reading.labels import GAMES, PERCENT, ROUNDS
from rollorstop.reading.numbers import Figure, Number, read_figure, read_whole
from rollorstop.reading.seats import Seat, Stated
from rollorstop.text import shown

COUNTS, RATES, PERCENTAGES = "counts", "rates", "percentages"


def figure_of(fact: Fact) -> Figure:
    if figure := read_figure(fact.text):
        return figure if fact.grouped else figure._replace(number=figure.decimal or figure.number, decimal=None)
    under = f" under {shown(fact.column)}" if fact.column else ""
    if not fact.text:
        raise BadFileError(f"{fact.where}: the cell{under} is empty: give a count, a rate or a percentage")
    raise BadFileError(f"{fact.where}: {shown(fact.text)}{under} is not a count, a rate or a percentage")


def games_by_seat(
    facts: Sequence[Fact], measured: Sequence[Fact], seats: Sequence[Seat], stated: Stated
) -> dict[Seat, int | None]:
    """Each seat's number of games: its own, or one for all. "Rounds" are games only where nothing else is."""
    told = [(fact, read_whole(fact.text)) for fact in facts if fact.label.topic == GAMES]
    told += [(fact, games) for fact in measured if (games := figure_of(fact).games) is not None]
    if not (told or stated.match):
        told = [(fact, read_whole(fact.text)) for fact in facts if fact.label.topic == ROUNDS]
    found: dict[Seat, int] = {}
    for fact, games in told:
        if fact.label.seat == ALL_SEATS:
            continue
        if not games:
            raise BadFileError(f"{fact.where}: the number of games must be whole and from 1 up, not {shown(fact.text)}")
        seat = fact.label.seat if fact.label.seat in seats else None
        if (earlier := stated.games or found.get(seat, games)) != games:
            source = "`games` says" if stated.games else "an earlier row has"
            raise BadFileError(f"{fact.where}: it has {games:,} games, but {source} {earlier:,}")
        found[seat] = within_limit("games", games)
    usual = stated.games or found.get(None) or next(iter(found.values()), None)
    return {seat: found.get(seat, usual) for seat in seats}


def kind_of(facts: Sequence[Fact], games: int | None, shares: bool, hundreds: bool) -> str:
    """What a series of like figures are, from their label and their size.

    `shares` add up to the whole. `hundreds` says that the file's headings with % hold figures above 1.
    """
    figures, unit = list(map(figure_of, facts)), facts[0].label.unit
    if figures[0].percent:
        return PERCENTAGES
    if any(figure.games for figure in figures):
        return COUNTS
    small = [(figure.decimal or figure.number).value for figure in figures]
    large = [figure.number for figure in figures]
    if max(small) <= 1 and (unit or not all(number.is_whole for number in large)):
        return PERCENTAGES if unit == PERCENT and hundreds else RATES  # a spreadsheet holds 42% as 0.42
    if unit and min(small) <= 100:
        return PERCENTAGES
    if shares and not games and all(figure.decimal for figure in figures):
        raise BadFileError(f"{facts[0].where}: {facts[0].text} may or may not have decimals: give `games`")
    if max(small) > 100:
        return COUNTS
    if shares and games:
        small_sum, large_sum = float(sum(small)), float(sum(number.value for number in large))
        off_games = min(abs(small_sum / games - 1), abs(large_sum / games - 1))
        return COUNTS if off_games <= abs(small_sum / 100 - 1) else PERCENTAGES
    too_many = games and any(figure.decimal and figure.number.value > games for figure in figures)
    return COUNTS if all(number.is_whole for number in large) and not too_many else PERCENTAGES


def number_of(figure: Figure, kind: str, games: int | None) -> Number:
    """21.465 is a count of over twenty thousand, unless there were not so many games."""
    fits = kind == COUNTS and (games is None or figure.number.value <= games)
    return figure.number if fits or not figure.decimal else figure.decimal


def count_range(fact: Fact, kind: str, games: int, may_split: bool) -> tuple[float, float, bool]:
    """The lowest and highest count that a figure can stand for, and whether it shows that ties were split."""
    figure = figure_of(fact)
    value, step = number_of(figure, kind, games)
    whole = {COUNTS: games, RATES: 1, PERCENTAGES: 100}[kind]
    if value > whole or (kind == COUNTS and value.denominator > 1 and not may_split):
        most = f"there are only {games:,} games" if kind == COUNTS else f"{kind} go up to {whole}"
        raise BadFileError(f"{fact.where}: {fact.text} cannot be, as {most if value > whole else 'counts are whole'}")
    if kind == COUNTS and value.denominator == 1:
        return float(value), float(value), False
    # Rounding puts a figure up to half a step above the truth, and truncation up to a step below it.
    low, high = (Fraction(games, whole) * end for end in (value - step / 2, value + step))
    if kind == COUNTS:
        return max(float(low), 0), min(float(high), games), True
    first, last = max(ceil(low), 0), min(ceil(high) - 1, games)
    if first > last:  # more digits than so few games can give: take the counts on either side
        first, last = max(floor(low), min(1, games - 1)), min(ceil(high), max(games - 1, 1))
    return first, last, False
