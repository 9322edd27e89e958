"""The risk of going out: on the next throw, and over a whole turn."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from rollorstop.exact.results import Brief, Renderers, Result, Results, rational, rationals
from rollorstop.exact.size import fractions_size, turn_size, usual_endings
from rollorstop.exact.turn import endings
from rollorstop.game.checks import checked_int
from rollorstop.game.rules import Rules, checked_games, largest_first, turn_of
from rollorstop.game.turn import OUT, Turn
from rollorstop.meter import Size, metered, total_size
from rollorstop.progress import tracked

if TYPE_CHECKING:
    from sympy import Rational


@dataclass(frozen=True, repr=False)
class Threshold(Brief):
    """A turn that stops from `stop_at` up: its chance to `bust`, its `mean`, and its `finals` with out as 0."""

    stop_at: int
    bust: Rational
    mean: Rational
    finals: dict[int, Rational] = field(repr=False)


@dataclass(frozen=True, repr=False)
class BustTable(Result):
    """One game's chances of going out: by total on the `next_roll`, and over whole turns by `thresholds`."""

    rules: Rules
    next_roll: tuple[Rational, ...]
    thresholds: tuple[Threshold, ...]

    def _renderers(self) -> Renderers:
        from rollorstop.render.renderers import for_bust_tables

        return for_bust_tables()


def bust_tables(games: Rules | Iterable[Rules], stop_at: int | None = None) -> Results[BustTable]:
    """Return each game's chances of going out, for every threshold or for `stop_at` alone.

    >>> [table] = bust_tables(Rules(target=9), stop_at=5)
    >>> table.next_roll[8], table.thresholds[0].bust
    (5/6, 343/7776)
    """
    listed = checked_games(games)
    only = None if stop_at is None else checked_int("stop_at", stop_at)
    size = total_size(_size(turn_of(rules), 1 if only else rules.target) for rules in largest_first(listed))
    advice = "fewer or lower targets" if only else "fewer or lower targets, or `stop_at`"
    with metered("these tables", size, lambda: advice):
        return Results(_table(rules, only) for rules in tracked(listed, "games"))


def _size(turn: Turn, thresholds: int) -> Size:
    """Return the size of playing a turn to so many thresholds, and of reducing and keeping each ending's chance."""
    chances = fractions_size(thresholds * usual_endings(turn), turn.scale.bit_length())
    return turn_size(turn).times(thresholds) + chances


def _table(rules: Rules, only: int | None) -> BustTable:
    turn = turn_of(rules)
    numbers = [only] if only else range(1, rules.target + 1)
    thresholds = tuple(_threshold(turn, number) for number in tracked(numbers, "thresholds"))
    return BustTable(rules, tuple(rational(*turn.risk(total)) for total in range(rules.target + 1)), thresholds)


def _threshold(turn: Turn, stop_at: int) -> Threshold:
    ends = endings(turn, turn.always(turn.from_total(stop_at))).finals
    mean = rational(sum(final * weight for final, weight in ends.items()), turn.scale)
    return Threshold(stop_at, rational(ends.get(OUT, 0), turn.scale), mean, rationals(ends, turn.scale))
