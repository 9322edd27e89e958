"""The digest puts best play in the fewest words and numbers that are still exact.

Going out is worth nothing whatever the best is. So above the best a seat plays as if nobody stood, and below
it the seat rolls on for as long as it has a chance. That leaves one table, and the question of a tie.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, reduce
from typing import Literal

from rollorstop.exact.policies import sheet_policy
from rollorstop.game.rules import Rules, scoring_of, ties_of, turn_of
from rollorstop.game.stop_rule import StopRule
from rollorstop.game.strategy import Policy
from rollorstop.game.ties import members
from rollorstop.game.turn import OUT, Turn
from rollorstop.meter import charge
from rollorstop.questions.sheet.stop_lines import StopLine, lines_of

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
        """The totals that can be the best as this seat's turn begins."""
        return members(self.turn.finals) if self.index else []

    @property
    def leaders(self) -> range:
        """The counts of leaders that the policy tells apart. The first seat meets none."""
        most = self.index if self.policy.counts_leaders else min(self.index, 1)
        return range(1, most + 1)

    def rule(self, best: int, leaders: int, rolls: int) -> StopRule:
        """Return where the seat stops and rolls after so many throws, or an empty rule if it has no such choice."""
        turn = self.turn
        if rolls not in turn.choice_rolls or leaders > self.index:
            return StopRule()
        charge(20)
        choice = rolls - turn.min_rolls
        return StopRule.among(turn.choices[choice], self.policy.stops(best, leaders)[choice])

    @property
    def stop_at(self) -> int | None:
        """The total from which the seat stops with nobody standing, if one number says it."""
        by_rolls = (self.rule(OUT, 0, rolls) for rolls in self.turn.choice_rolls)
        return reduce(StopRule.union, by_rolls, StopRule()).stop_at

    def when_level(self, leaders: int, rolls: int) -> StopRule:
        """Return what the seat does at each total when that total only matches the best."""
        stop = roll = 0
        for best in self.bests:
            rule = self.rule(best, leaders, rolls)
            stop |= rule.stop & 1 << best
            roll |= rule.roll & 1 << best
        return StopRule(stop, roll)

    def gives_up(self) -> bool:
        """Return whether the seat ever stops on a total too low to take the round. It does only with no chance left."""
        margin = 0 if ties_of(self.rules).joins else 1  # by which a total must pass the best
        return any(
            self.rule(best, leaders, rolls).stop & ((1 << (best + margin)) - 1)
            for best in self.bests
            for leaders in self.leaders
            for rolls in self.turn.choice_rolls
        )


@dataclass(frozen=True)
class Digest:
    """Best play as the tables of a printed sheet.

    A line has a cell for each target, and is keyed by the followers: the number of players still to come.
    """

    lines: list[StopLine]  # with nobody standing, or above the best
    best: AboutTheBest  # what else a total must do before it stops
    tie_lines: list[StopLine]  # when level with the best, if that has to be looked up
    gives_up: bool  # whether some seat ever stops on a total too low to take the round
    totals_lines: list[StopLine]  # under the other scoring
    grid: list[StopLine]  # for a single game: keyed by the best, with a cell for each seat

    def number(self, column: int, followers: int) -> int | None:
        """Return a player's entry in a column of the `lines`, if that is one number whatever the throws."""
        numbers = {line.cells[column].stop_at for line in self.lines if line.keys[0] <= followers <= line.keys[1]}
        return numbers.pop() if len(numbers) == 1 else None


def seats_of(rules: Rules) -> list[SeatPolicy]:
    """Return every seat of a game under best play."""
    return [SeatPolicy(rules, index, turn_of(rules), sheet_policy(rules, index)) for index in range(rules.players)]


def digest_of(tables: Sequence[list[SeatPolicy]], with_grid: bool) -> Digest:
    """Return the digest of some tables of seats, one for each target, rising."""
    rules = tables[0][0].rules
    lines = _usual_lines(tables)
    if not scoring_of(rules).by_round:
        return Digest(lines, best="ignore", tie_lines=[], gives_up=False, totals_lines=[], grid=[])
    best = _about_the_best(tables)
    return Digest(
        lines,
        best,
        tie_lines=_lines(tables, rules.players - 1, SeatPolicy.when_level) if best == "look up" else [],
        gives_up=any(seat.gives_up() for table in tables for seat in table),
        totals_lines=_usual_lines([seats_of(replace(table[0].rules, players=1, scoring="totals")) for table in tables]),
        grid=_grid(tables[0]) if with_grid and rules.players > 1 else [],
    )


def _lines(
    tables: Sequence[list[SeatPolicy]], seats: int, cell: Callable[[SeatPolicy, int, int], StopRule]
) -> list[StopLine]:
    """Return the lines for the last so many seats. `cell` gives a seat's rule for counts of leaders and of throws."""
    return lines_of(
        keys=range(seats),
        leaders=lambda followers: tables[0][-1 - followers].leaders or [0],
        rolls=tables[-1][0].turn.choice_rolls,
        cells=lambda followers, leaders, rolls: tuple(cell(table[-1 - followers], leaders, rolls) for table in tables),
    )


def _usual_lines(tables: Sequence[list[SeatPolicy]]) -> list[StopLine]:
    """Return the lines that say how each seat plays with nobody standing."""
    return _lines(tables, len(tables[0]), lambda seat, _, rolls: seat.rule(OUT, 0, rolls))


def _about_the_best(tables: Sequence[list[SeatPolicy]]) -> AboutTheBest:
    """Return what a total must do about the best before it stops, or "look up" if a tie needs a table of its own."""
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
    """Return the lines of a single game, keyed by the best and with a cell for each seat."""
    last_seat = table[-1]
    return lines_of(
        keys=[OUT, *last_seat.bests],
        leaders=lambda best: last_seat.leaders if best else [0],
        rolls=last_seat.turn.choice_rolls,
        cells=lambda best, leaders, rolls: tuple(seat.rule(best, leaders, rolls) for seat in table),
    )
