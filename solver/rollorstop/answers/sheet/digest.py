"""Best play in the fewest words and numbers that are still exact.

Going out is worth nothing whatever the best is. So above the best a seat plays as if nobody stood, and below
it the seat rolls on for as long as it has a chance. That leaves one table, and the question of a tie.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, reduce
from typing import Literal

from rollorstop.answers.sheet.stop_rules import StopLine, StopRule, lines_of
from rollorstop.exact.policies import optimal_policy
from rollorstop.game.rules import Rules, scoring_of, ties_of, turn_of
from rollorstop.game.strategy import Policy
from rollorstop.game.ties import members
from rollorstop.game.turn import OUT, Turn

AboutTheBest = Literal["ignore", "match", "beat", "look up"]


@dataclass(frozen=True)
class SeatPolicy:
    """A seat, counted from 0, under best play, and the situations that it can meet."""

    rules: Rules
    index: int
    turn: Turn
    policy: Policy

    @cached_property
    def bests(self) -> list[int]:
        return members(self.turn.finals) if self.index else []

    @property
    def leaders(self) -> range:
        return range(1, 1 + (self.index if self.policy.counts_leaders else min(self.index, 1)))

    def rule(self, best: int, leaders: int, rolls: int) -> StopRule:
        turn = self.turn
        if rolls not in turn.choice_rolls or leaders > self.index:
            return StopRule()
        choice = rolls - turn.min_rolls
        return StopRule.among(turn.choices[choice], self.policy.stops(best, leaders)[choice])

    @property
    def stop_at(self) -> int | None:
        """The total from which it stops with nobody standing, if one number says it."""
        return reduce(StopRule.union, (self.rule(OUT, 0, n) for n in self.turn.choice_rolls), StopRule()).stop_at

    def when_level(self, leaders: int, rolls: int) -> StopRule:
        """What it does at each total when that total only matches the best."""
        stop = roll = 0
        for best in self.bests:
            rule = self.rule(best, leaders, rolls)
            stop |= rule.stop & 1 << best
            roll |= rule.roll & 1 << best
        return StopRule(stop, roll)

    def gives_up(self) -> bool:
        """Does it ever stop without a claim? It does so only with no chance left."""
        joins = ties_of(self.rules).joins
        return any(
            self.rule(best, leaders, rolls).stop & (1 << best + (not joins)) - 1
            for best in self.bests
            for leaders in self.leaders
            for rolls in self.turn.choice_rolls
        )


@dataclass(frozen=True)
class Digest:
    """Lines have a cell for each target, and are keyed by the number of players still to come."""

    lines: list[StopLine]  # with nobody standing, or above the best
    best: AboutTheBest  # what else a total must do before it stops
    tie_lines: list[StopLine]  # when level with the best, if that has to be looked up
    gives_up: bool
    totals_lines: list[StopLine]  # under the other scoring
    grid: list[StopLine]  # for a single game: keyed by the best, with a cell for each seat

    def number(self, column: int, followers: int) -> int | None:
        """A player's entry among the `lines`, if that is one number whatever the throws."""
        numbers = {line.cells[column].stop_at for line in self.lines if line.keys[0] <= followers <= line.keys[1]}
        return numbers.pop() if len(numbers) == 1 else None


def seats_of(rules: Rules) -> list[SeatPolicy]:
    return [SeatPolicy(rules, index, turn_of(rules), optimal_policy(rules, index)) for index in range(rules.players)]


def digest(tables: Sequence[list[SeatPolicy]], with_grid: bool) -> Digest:
    """The digest of one table of seats for each target, rising."""
    rules = tables[0][0].rules
    lines = _usual_lines(tables)
    if not scoring_of(rules).by_round:
        return Digest(lines, "ignore", [], False, [], [])
    best = _about_the_best(tables)
    return Digest(
        lines,
        best,
        tie_lines=_lines(tables, rules.players - 1, SeatPolicy.when_level) if best == "look up" else [],
        gives_up=any(seat.gives_up() for table in tables for seat in table),
        totals_lines=_usual_lines([seats_of(replace(t[0].rules, players=1, scoring="totals")) for t in tables]),
        grid=_grid(tables[0]) if with_grid and rules.players > 1 else [],
    )


def _lines(
    tables: Sequence[list[SeatPolicy]], keys: int, cell: Callable[[SeatPolicy, int, int], StopRule]
) -> list[StopLine]:
    return lines_of(
        range(keys),
        lambda followers: tables[0][-1 - followers].leaders or [0],
        tables[-1][0].turn.choice_rolls,
        lambda followers, leaders, rolls: tuple(cell(table[-1 - followers], leaders, rolls) for table in tables),
    )


def _usual_lines(tables: Sequence[list[SeatPolicy]]) -> list[StopLine]:
    return _lines(tables, len(tables[0]), lambda seat, _, rolls: seat.rule(OUT, 0, rolls))


def _about_the_best(tables: Sequence[list[SeatPolicy]]) -> AboutTheBest:
    rules = tables[0][0].rules
    if rules.players == 1:
        return "ignore"
    if not ties_of(rules).joins:
        return "beat"
    level_is_enough = all(
        seat.when_level(leaders, rolls).fits(seat.rule(OUT, 0, rolls))
        for table in tables
        for seat in table
        for leaders in seat.leaders
        for rolls in seat.turn.choice_rolls
    )
    return "match" if level_is_enough else "look up"


def _grid(table: list[SeatPolicy]) -> list[StopLine]:
    last = table[-1]
    return lines_of(
        [OUT, *last.bests],
        lambda best: last.leaders if best else [0],
        last.turn.choice_rolls,
        lambda best, leaders, rolls: tuple(seat.rule(best, leaders, rolls) for seat in table),
    )
