"""The risk of going out: on the next throw, and over a whole turn."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from rollorstop.exact.cost.jobs import bust_work
from rollorstop.exact.cost.work import afford
from rollorstop.exact.results import Brief, Result, Results, rational, rationals
from rollorstop.exact.turn import endings
from rollorstop.game.checks import checked_int
from rollorstop.game.rules import Rules, checked_games, largest_first, turn_of
from rollorstop.game.turn import OUT, Turn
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
    """`next_roll[total]` is the chance that the next throw goes out; `thresholds` are whole turns."""

    rules: Rules
    next_roll: tuple[Rational, ...]
    thresholds: tuple[Threshold, ...]


def bust_tables(games: Rules | Iterable[Rules], stop_at: int | None = None) -> Results[BustTable]:
    """Each game's chances of going out, for every threshold or for `stop_at` alone.

    >>> [table] = bust_tables(Rules(target=9), stop_at=5)
    >>> table.next_roll[8], table.thresholds[0].bust
    (5/6, 343/7776)
    """
    listed, only = checked_games(games), None if stop_at is None else checked_int("stop_at", stop_at)
    works = (bust_work(turn_of(rules), 1 if only else rules.target) for rules in largest_first(listed))
    afford(works, "these tables", "try a lower `target` or fewer targets, or `stop_at`")
    return Results(_table(rules, only) for rules in tracked(listed, "games"))


def _table(rules: Rules, only: int | None) -> BustTable:
    turn, numbers = turn_of(rules), [only] if only else range(1, rules.target + 1)
    thresholds = tuple(_threshold(turn, number) for number in tracked(numbers, "thresholds"))
    return BustTable(rules, tuple(rational(*turn.risk(total)) for total in range(rules.target + 1)), thresholds)


def _threshold(turn: Turn, stop_at: int) -> Threshold:
    ends = endings(turn, turn.always(turn.from_total(stop_at))).finals
    mean = rational(sum(final * weight for final, weight in ends.items()), turn.scale)
    return Threshold(stop_at, rational(ends.get(OUT, 0), turn.scale), mean, rationals(ends, turn.scale))
