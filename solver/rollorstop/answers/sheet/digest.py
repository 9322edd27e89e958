"""Best play in the fewest words and numbers that are still exact.

Going out is worth nothing whatever the best is. So above the best a seat plays as if nobody stood, and below
it the seat rolls on for as long as it has a chance. That leaves one table, and the question of a tie.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, reduce
from typing import Literal

from rollorstop.answers.sheet.stop_rules import Line, Numbers, lines_of
from rollorstop.exact.policies import optimal_policy
from rollorstop.game.rules import Rules, ties_of, turn_of
from rollorstop.game.strategy import Policy
from rollorstop.game.ties import members
from rollorstop.game.turn import OUT, Turn

AboutTheBest = Literal["ignore", "match", "beat", "look up"]


@dataclass(frozen=True)
class Seat:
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

    def numbers(self, best: int, leaders: int, rolls: int) -> Numbers:
        turn = self.turn
        if rolls not in turn.choice_rolls or leaders > self.index:
            return Numbers()
        choice = rolls - turn.min_rolls
        return Numbers.among(turn.choices[choice], self.policy.stops(best, leaders)[choice])

    @property
    def stop_at(self) -> int | None:
        """The total from which it stops with nobody standing, if one number says it."""
        return reduce(Numbers.union, (self.numbers(OUT, 0, n) for n in self.turn.choice_rolls), Numbers()).stop_at

    def when_level(self, leaders: int, rolls: int) -> Numbers:
        """What it does at each total when that total only matches the best."""
        stop = roll = 0
        for best in self.bests:
            numbers = self.numbers(best, leaders, rolls)
            stop |= numbers.stop & 1 << best
            roll |= numbers.roll & 1 << best
        return Numbers(stop, roll)

    def gives_up(self) -> bool:
        """Does it ever stop without a claim? It does so only with no chance left."""
        joins = ties_of(self.rules).joins
        return any(
            self.numbers(best, leaders, rolls).stop & (1 << best + (not joins)) - 1
            for best in self.bests
            for leaders in self.leaders
            for rolls in self.turn.choice_rolls
        )


@dataclass(frozen=True)
class Summary:
    """Lines have a cell for each target, and are keyed by the number of players still to come."""

    lines: list[Line]  # with nobody standing, or above the best
    best: AboutTheBest  # what else a total must do before it stops
    tie_lines: list[Line]  # when level with the best, if that has to be looked up
    gives_up: bool
    totals_lines: list[Line]  # under the other scoring
    grid: list[Line]  # for a single game: keyed by the best, with a cell for each seat


def seats_of(rules: Rules) -> list[Seat]:
    return [Seat(rules, index, turn_of(rules), optimal_policy(rules, index)) for index in range(rules.players)]


def summarise(tables: Sequence[list[Seat]], with_grid: bool) -> Summary:
    """The summary of one table of seats for each target, rising."""
    rules = tables[0][0].rules
    lines = _usual_lines(tables)
    if rules.scoring == "totals":
        return Summary(lines, "ignore", [], False, [], [])
    best = _about_the_best(tables)
    return Summary(
        lines,
        best,
        tie_lines=_lines(tables, rules.players - 1, Seat.when_level) if best == "look up" else [],
        gives_up=any(seat.gives_up() for table in tables for seat in table),
        totals_lines=_usual_lines([seats_of(replace(t[0].rules, players=1, scoring="totals")) for t in tables]),
        grid=_grid(tables[0]) if with_grid and rules.players > 1 else [],
    )


def _lines(tables: Sequence[list[Seat]], keys: int, cell: Callable[[Seat, int, int], Numbers]) -> list[Line]:
    return lines_of(
        range(keys),
        lambda followers: tables[0][-1 - followers].leaders or [0],
        tables[-1][0].turn.choice_rolls,
        lambda followers, leaders, rolls: tuple(cell(table[-1 - followers], leaders, rolls) for table in tables),
    )


def _usual_lines(tables: Sequence[list[Seat]]) -> list[Line]:
    return _lines(tables, len(tables[0]), lambda seat, _, rolls: seat.numbers(OUT, 0, rolls))


def _about_the_best(tables: Sequence[list[Seat]]) -> AboutTheBest:
    rules = tables[0][0].rules
    if rules.players == 1:
        return "ignore"
    if not ties_of(rules).joins:
        return "beat"
    level_is_enough = all(
        seat.when_level(leaders, rolls).fits(seat.numbers(OUT, 0, rolls))
        for table in tables
        for seat in table
        for leaders in seat.leaders
        for rolls in seat.turn.choice_rolls
    )
    return "match" if level_is_enough else "look up"


def _grid(table: list[Seat]) -> list[Line]:
    last = table[-1]
    return lines_of(
        [OUT, *last.bests],
        lambda best: last.leaders if best else [0],
        last.turn.choice_rolls,
        lambda best, leaders, rolls: tuple(seat.numbers(best, leaders, rolls) for seat in table),
    )
