"""The risk of going out: for each seat on the cheat sheet, on the next throw, and by where a turn stops."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from rollorstop.exact.fractions import rational, rationals
from rollorstop.exact.size import fractions_size, round_size, smaller_games, turn_size, usual_endings
from rollorstop.exact.turn import endings
from rollorstop.game.checks import checked_int
from rollorstop.game.rules import Rules, checked_games, largest_first, turn_of
from rollorstop.game.turn import OUT, Turn
from rollorstop.meter import Size, metered, total_size
from rollorstop.progress import tracked
from rollorstop.questions.round import solve_round
from rollorstop.questions.sheet.digest import seats_of
from rollorstop.show.result import Brief, Result, Results

if TYPE_CHECKING:
    from sympy import Rational


@dataclass(frozen=True, repr=False)
class SeatRisk(Brief):
    """A seat's chances to `bust` and of a `point`, when all follow the cheat sheet.

    `stop_at` is the total from which it stops when nobody stands, or None if no one number says it.
    """

    seat: int
    stop_at: int | None
    bust: Rational
    point: Rational


@dataclass(frozen=True, repr=False)
class Threshold(Brief):
    """A turn that stops from `stop_at` up: its chance to `bust`, its `mean`, and its `finals` with out as 0."""

    stop_at: int
    bust: Rational
    mean: Rational
    finals: dict[int, Rational] = field(repr=False)


@dataclass(frozen=True, repr=False)
class BustTable(Result):
    """One game's chances of going out: of its `seats`, by total on the `next_roll`, and by `thresholds`."""

    rules: Rules
    seats: tuple[SeatRisk, ...]
    next_roll: tuple[Rational, ...]
    thresholds: tuple[Threshold, ...]


def bust_tables(games: Rules | Iterable[Rules], stop_at: int | None = None) -> Results[BustTable]:
    """Return each game's chances of going out: for each seat, and for every threshold or `stop_at` alone.

    >>> [table] = bust_tables(Rules(target=9), stop_at=5)
    >>> table.seats[0]
    SeatRisk(seat=1, stop_at=7, bust=~0.3271, point=~0.4109)
    >>> table.next_roll[8], table.thresholds[0].bust
    (5/6, 343/7776)
    """
    listed = checked_games(games)
    only = None if stop_at is None else checked_int("stop_at", stop_at)
    turns = dict.fromkeys(map(turn_of, largest_first(listed)))
    size = total_size(_size(turn, 1 if only else turn.target) for turn in turns)
    size += total_size(map(round_size, largest_first(listed)))
    with metered("these tables", size, lambda: smaller_games(listed) + ", or `stop_at`" * (not only)):
        thresholds = {turn: _thresholds(turn, only) for turn in tracked(turns, "targets")}
        return Results(_table(rules, thresholds[turn_of(rules)]) for rules in tracked(listed, "games"))


def _size(turn: Turn, thresholds: int) -> Size:
    """Return the size of playing a turn to so many thresholds, and of reducing and keeping each ending's chance."""
    chances = fractions_size(thresholds * usual_endings(turn), turn.scale.bit_length())
    return turn_size(turn).times(thresholds) + chances


def _table(rules: Rules, thresholds: tuple[Threshold, ...]) -> BustTable:
    turn = turn_of(rules)
    seats = tuple(
        SeatRisk(played.seat, best.stop_at, played.bust, played.point)
        for best, played in zip(seats_of(rules), solve_round(rules).seats, strict=True)
    )
    return BustTable(rules, seats, tuple(rational(*turn.risk(total)) for total in range(rules.target + 1)), thresholds)


def _thresholds(turn: Turn, only: int | None) -> tuple[Threshold, ...]:
    numbers = [only] if only else range(1, turn.target + 1)
    return tuple(_threshold(turn, number) for number in tracked(numbers, "thresholds"))


def _threshold(turn: Turn, stop_at: int) -> Threshold:
    ends = endings(turn, turn.always(turn.from_total(stop_at))).finals
    mean = rational(sum(final * weight for final, weight in ends.items()), turn.scale)
    return Threshold(stop_at, rational(ends.get(OUT, 0), turn.scale), mean, rationals(ends, turn.scale))
