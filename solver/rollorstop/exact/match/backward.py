"""The backward walk: the best stops at every position of every chooser's turn.

It carries the choosers' shares alone. In a large match it carries them as floats with a proven error, and works
out exact shares only below a call that is too close for those; the forward walk then prices the decisions.
"""

from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from math import log2
from typing import NamedTuple

import numpy as np

from rollorstop.errors import RollOrStopError
from rollorstop.exact.arrays import Array, batches, distinct
from rollorstop.exact.choices import UNSURE, Chooser
from rollorstop.exact.cost.match import floats_serve, plan_work
from rollorstop.exact.cost.work import afford
from rollorstop.exact.match.agents import Decisions, Lineup, Turns
from rollorstop.exact.match.forward import Prospects, walk_forward
from rollorstop.exact.match.guesses import proven_guesses
from rollorstop.exact.match.layout import steps_of
from rollorstop.exact.match.outlooks import ExactOutlook, RoundedOutlook, exact_outlooks, reachable
from rollorstop.exact.match.standings import Memory
from rollorstop.exact.policies import optimal_policy
from rollorstop.game.turn import Stops
from rollorstop.progress import tracked

BATCH_CELLS = 2**17


class OffPlanError(RollOrStopError):
    """Play has reached a position that the rules of the plan cannot lead to."""


class Position(NamedTuple):
    """Where a turn begins: the `scores` by player before this round, and how its earlier seats ended."""

    round: int
    scores: Sequence[int]
    before: Sequence[int]


class Shares(NamedTuple):
    """Weights over `scale`, with a row for each of some players."""

    weights: Array
    scale: int


class Plan:
    """The choosers' best play for the rest of a match, once the seats in `before` have ended so."""

    def __init__(self, lineup: Lineup, before: Sequence[int] = ()) -> None:
        self._lineup, self._match, self._before = lineup, lineup.match, before
        self._steps = list(steps_of(lineup, before))
        self._index = {(step.round, step.seat): index for index, step in enumerate(self._steps)}
        self._rechecked = 0  # positions, for close calls
        self._start = self._walk_backward()

    @property
    def lineup(self) -> Lineup:
        """The lineup in which the choosers follow this plan, as fixed agents. They may raise OffPlanError."""
        return replace(self._lineup, agents=tuple(agent or self._decisions for agent in self._lineup.agents))

    @property
    def size(self) -> int:
        return sum(step.size for step in self._steps)

    def prospects(self) -> Prospects:
        match, start = self._match, self._start
        if not start or match.first_to or len(start.players) < match.rules.players - 1:
            return walk_forward(tracked(self._steps, "chances"))
        shares = [int(start.of(player)[start.column[0]]) for player in range(match.rules.players)]
        return Prospects(shares, (match.left(match.played) + 1) * start.scale, start.scale)

    def shares_after(self, positions: Sequence[Position], players: Sequence[int]) -> list[Shares]:
        """For each position of a chooser, these players' exact shares after each final of that turn, from OUT up."""
        finals = list(range(self._lineup.turn.target + 1))
        cases = {}
        for round, scores, before in positions:
            now = np.array(self._match.scores_during(round, scores, before))[:, None]
            turns = Turns(round, len(before), now, [Memory.of(self._lineup).after(before)], np.zeros(1, np.intp))
            index, standing, board = self._find(turns)
            cases[index + 1] = self._steps[index].successors(finals, standing, board)[:, 0]
        found = {
            index: Shares(outlook.shares.take(outlook.cases(cases[index]), axis=1), outlook.scale)
            for index, outlook in exact_outlooks(self._steps, reachable(self._steps, cases), players)
            if index in cases
        }
        return [found[index] for index in cases]

    def _decisions(self, turns: Turns) -> Decisions:
        index, standings, boards = self._find(turns)
        step = self._steps[index]
        return step.stops, step.taken.take(standings * step.boards.shape[1] + boards)

    def _find(self, turns: Turns) -> tuple[int, Array, Array]:
        """The index of the turns' step, and the numbers of their standings and boards in it."""
        if (turns.round, turns.seat) not in self._index:
            raise OffPlanError
        step = self._steps[index := self._index[turns.round, turns.seat]]
        memory, numbers = Memory.of(self._lineup), {standing: place for place, standing in enumerate(step.standings)}
        seen = (each._replace(takers=self._lineup.ties.takers_among(each.takers)) for each in turns.standings)
        standings = np.array([numbers.get(memory.canonical(each), -1) for each in seen])
        boards = self._lineup.scoreboards.canonical(turns.scores.reshape(len(step.boards), -1), turns.round, turns.seat)
        count = step.boards.shape[1]
        examples, kinds = distinct(np.hstack([step.boards, boards]))
        if len(examples) > count or standings.min() < 0:
            raise OffPlanError
        board_of = np.argsort(kinds[:count])[kinds[count:]].reshape(turns.scores.shape[1:])
        return index, standings.take(turns.standing_of), board_of

    def _walk_backward(self) -> ExactOutlook | None:
        """Decide every chooser's turn. Returns the outlook at the start, if it is exact."""
        match, steps = self._match, self._steps
        outlook: ExactOutlook | RoundedOutlook = self._exact_from(len(steps))
        if floats_serve(match, len(self._before)):
            outlook = RoundedOutlook.at_the_end(match.choosers, steps)
        for index in tracked(range(len(steps) - 1, -1, -1), "turns"):
            step = steps[index]
            if isinstance(outlook, RoundedOutlook):
                bits = log2(self._lineup.turn.scale if step.seat is not None else step.scale)
                worthwhile = self._rechecked < self.size / 2
                outlook = (worthwhile and outlook.with_room(bits + 8)) or self._exact_from(index + 1)
            outlook = outlook.with_finished(step.winners)
            if step.seat is not None and not self._lineup.agents[match.player(step.round, step.seat)]:
                step.decided(self._lineup.turn, *self._choose(index, step.seat, outlook))
            outlook = outlook.before(step)
        return outlook if isinstance(outlook, ExactOutlook) else None

    def _exact_from(self, first: int) -> ExactOutlook:
        """The outlook at every position of a step, where floats will not do."""
        match = self._match
        players = match.choosers[: match.rules.players - 1]
        outlook = ExactOutlook.at_the_end(players, match.rules.players)
        if first < len(self._steps):
            work = plan_work(match, len(self._before), floats=False)
            afford(work, "this match has too many close calls, and", "try fewer `rounds`, or `play` round")
        for step in reversed(self._steps[first:]):
            outlook = outlook.with_finished(step.winners).before(step)
        return outlook

    def _choose(self, index: int, seat: int, after: ExactOutlook | RoundedOutlook) -> tuple[list[Stops], Array]:
        step, turn = self._steps[index], self._lineup.turn
        player, cheat_sheet = self._match.player(step.round, seat), optimal_policy(self._match.rules, seat)
        habits = [cheat_sheet.stops(each.best, each.leaders) for each in step.standings]
        chooser, finals = Chooser(turn, habits), list(range(turn.target + 1))
        if isinstance(after, RoundedOutlook):
            next_round = self._index.get((step.round + 1, seat))
            taken = proven_guesses(chooser, step, after, player, self._steps[next_round] if next_round else None)
        else:
            taken = np.full(step.size, UNSURE, np.int32)

        def decide(outlook: ExactOutlook | RoundedOutlook, positions: Array) -> None:
            worths = outlook.worths(player)
            for batch in batches(len(positions), max(32, BATCH_CELLS // len(finals))):
                standings, boards = np.divmod(positions[batch], step.boards.shape[1])
                cases = outlook.cases(step.successors(finals, standings, boards))
                taken[positions[batch]] = chooser.decide(worths, cases, standings)

        decide(after, np.flatnonzero(taken == UNSURE))
        if len(close := np.flatnonzero(taken == UNSURE)):
            later = step.successors(finals, *np.divmod(close, step.boards.shape[1]))
            positions = reachable(self._steps, {index + 1: later.ravel()})
            self._rechecked += sum(map(len, positions.values()))
            [(_, exact)] = deque(exact_outlooks(self._steps, positions, [player]), maxlen=1)
            decide(exact, close)
        return list(chooser.stops), taken.reshape(len(habits), -1)
