"""The backward walk: the best stops at every position of every watcher's turn.

It carries the watchers' shares alone. In a large match it carries them as floats with a proven error, and works
out exact shares only below a call that is too close for those; the forward walk then prices the decisions.
"""

from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from math import log2
from typing import NamedTuple

import numpy as np

from rollorstop.errors import RollOrStopError
from rollorstop.exact.arrays import Array, batches, unique_columns
from rollorstop.exact.match.agents import Decisions, StrategyProfile, TurnStarts
from rollorstop.exact.match.best_stops import UNSURE, StopFinder
from rollorstop.exact.match.forward import MatchValue, summed, walk_forward
from rollorstop.exact.match.guesses import proven_guesses
from rollorstop.exact.match.layout import steps_of
from rollorstop.exact.match.standings import Standings
from rollorstop.exact.match.steps import ROUND_END, Step
from rollorstop.exact.match.values import ExactValues, FloatValues, exact_values, reachable
from rollorstop.exact.policies import sheet_policy
from rollorstop.game.rules import has_draws
from rollorstop.meter import MOST_BYTES, charge_arrays
from rollorstop.progress import tracked

FLOAT_POSITIONS = 50_000  # from here, floats and a forward walk beat exact shares
FLOAT_TURNS = 120  # and up to here, shares rarely leave the range of floats


class OffPlanError(RollOrStopError):
    """Play has reached a position that the rules of the plan cannot lead to."""


class Position(NamedTuple):
    """Where a turn begins: the `scores` by player before this round, and how its earlier seats ended."""

    round: int
    scores: Sequence[int]
    before: Sequence[int]


class Plan:
    """The watchers' best play for the rest of a match. It begins as `steps_of` says."""

    def __init__(
        self, profile: StrategyProfile, before: Sequence[int] = (), starts: Sequence[Sequence[int]] = ()
    ) -> None:
        self._profile = profile
        self._match = profile.match
        self._steps = list(steps_of(profile, before, starts))
        self._index = {(step.round, step.seat): index for index, step in enumerate(self._steps)}
        self._size = sum(step.size for step in self._steps)
        self._solved_again = 0  # positions, for close calls
        self._first_values = self._walk_backward()

    @property
    def profile(self) -> StrategyProfile:
        """The profile in which the watchers follow this plan, as fixed agents. They may raise OffPlanError."""
        following = dict.fromkeys(self._match.watchers, self._decisions)
        return replace(self._profile, agents={**self._profile.agents, **following})

    def value(self) -> MatchValue:
        """Return the shares and the length. The forward walk finds them, unless the backward walk has already."""
        match = self._match
        values = self._first_values
        if isinstance(values, FloatValues) or match.first_to or len(values.players) < match.rules.players - 1:
            return summed(walk_forward(tracked(self._steps, "chances")), match.played)
        shares = [int(values.of(player)[values.column[0]]) for player in range(match.rules.players)]
        return MatchValue(shares, (match.left(match.played) + 1) * values.scale, values.scale)

    def values_at_starts(self, player: int) -> ExactValues:
        """Return a player's exact share, with a column for each of the plan's starts."""
        starts = np.arange(self._steps[0].size)
        return self._exact_values(0, starts, player).at(starts)

    def values_after(self, positions: Sequence[Position], players: Sequence[int]) -> list[ExactValues]:
        """Return these players' exact shares after each position's turn, with a column for each final from OUT up."""
        finals = list(range(self._profile.turn.target + 1))
        wanted = {}
        for round, scores, before in positions:
            board = np.array(self._match.scores_during(round, scores, before))[:, None]
            standing = self._profile.referee.standing_after(before)
            index, position = self._find(TurnStarts(round, len(before), board, [standing], np.zeros(1, np.intp)))
            wanted[index + 1] = self._steps[index].successors(finals, position)[:, 0]
        walk = exact_values(self._steps, reachable(self._steps, wanted), players)
        found = {index: values.at(wanted[index]) for index, values in walk if index in wanted}
        return [found[index] for index in wanted]

    def _decisions(self, turns: TurnStarts) -> Decisions:
        index, positions = self._find(turns)
        step = self._steps[index]
        return Decisions(step.stops, step.taken.take(positions))

    def _find(self, turns: TurnStarts) -> tuple[int, Array]:
        """Return the index of the turns' step, and their positions in it."""
        if (turns.round, turns.seat) not in self._index:
            raise OffPlanError
        index = self._index[turns.round, turns.seat]
        step = self._steps[index]
        canonical = Standings.of(self._profile).canonical
        takers_among = self._profile.referee.ties.takers_among
        met = (canonical(standing._replace(takers=takers_among(standing.takers))) for standing in turns.standings)
        numbers = {standing: number for number, standing in enumerate(step.standings)}
        standings = np.array([numbers.get(standing, -1) for standing in met])
        scores = turns.scores.reshape(len(step.boards), -1)
        charge_arrays(3 * 8 * (scores.size + step.boards.size))
        boards = self._profile.scoreboards.canonical(scores, turns.round, turns.seat)
        count = step.boards.shape[1]
        different, inverse = unique_columns(np.hstack([step.boards, boards]))
        if len(different) > count or standings.min() < 0:
            raise OffPlanError
        board_of = np.argsort(inverse[:count])[inverse[count:]].reshape(turns.scores.shape[1:])
        charge_arrays(8 * np.broadcast(turns.standing_of, board_of).size)
        return index, standings.take(turns.standing_of) * count + board_of

    def _walk_backward(self) -> ExactValues | FloatValues:
        """Decide every watcher's turn, and return the values of the first step."""
        match = self._match
        kind = FloatValues if self._floats_pay() else ExactValues
        values = kind.at_the_end(match.watchers, match.rules.players)
        for index in tracked(range(len(self._steps) - 1, -1, -1), "turns"):
            step = self._steps[index]
            if isinstance(values, FloatValues):
                values = self._floats_going_on(values, step) or self._all_exact_values(index + 1)
            values = values.with_finished(step.winners)
            if step.seat != ROUND_END and match.player(step.round, step.seat) in match.watchers:
                step.set_decisions(self._profile.turn, self._best_decisions(index, values))
            values = values.before(step)
        return values

    def _floats_pay(self) -> bool:
        """Return whether to carry floats. That is quicker in a large match, unless close calls are common.

        They are in a long or lopsided match, where shares run to extremes, and where draws make exact halves.
        """
        rules = self._match.rules
        is_large = rules.players > 2 and self._size > FLOAT_POSITIONS
        is_long = rules.players * (self._match.left(self._match.played) + 1) > FLOAT_TURNS
        is_lopsided = rules.min_rolls * rules.dice * sum(rules.faces) > rules.target * len(rules.faces)
        # Exact shares can take less memory, since positions with one future share theirs.
        floats = max(rules.players * (step.size + step.size_after) + step.next_standing.size for step in self._steps)
        fits = 8 * floats < MOST_BYTES / 2
        return is_large and fits and not (is_long or is_lopsided or has_draws(rules) or self._profile.is_fixed)

    def _floats_going_on(self, values: FloatValues, step: Step) -> FloatValues | None:
        """Return the floats for one more step, or None if they could underflow, or close calls have become common."""
        if self._solved_again > self._size / 2:
            return None
        scale = step.scale if step.seat == ROUND_END else self._profile.turn.scale
        return values.with_room(log2(scale) + 8)  # and 8 bits for the margin of a close call

    def _all_exact_values(self, first: int) -> ExactValues:
        """Return the watchers' exact shares at every position of a step, once all later turns are decided."""
        values = ExactValues.at_the_end(self._match.watchers, self._match.rules.players)
        for step in reversed(self._steps[first:]):
            values = values.with_finished(step.winners).before(step)
        return values

    def _exact_values(self, index: int, positions: Array, player: int) -> ExactValues:
        """Return a player's exact shares at some positions of a step, once it and all later ones are decided."""
        reached = reachable(self._steps, {index: positions})
        self._solved_again += sum(map(len, reached.values()))
        [(_, values)] = deque(exact_values(self._steps, reached, [player]), maxlen=1)
        return values

    def _best_decisions(self, index: int, after: ExactValues | FloatValues) -> Decisions:
        """Return a watcher's best stops at every position of a step. In an exact tie they follow the cheat sheet."""
        step = self._steps[index]
        player = self._match.player(step.round, step.seat)
        cheat_sheet = sheet_policy(self._match.rules, step.seat)
        habits = [cheat_sheet.stops(best, leaders) for best, leaders, _ in step.standings]
        finder = StopFinder(self._profile.turn, habits)
        finals = list(range(self._profile.turn.target + 1))
        charge_arrays((4 + 8) * step.size)  # for the decisions, and the positions still to decide
        if isinstance(after, FloatValues):
            next_round = self._index.get((step.round + 1, step.seat))
            taken = proven_guesses(finder, step, after, player, self._steps[next_round] if next_round else None).ravel()
        else:
            taken = np.full(step.size, UNSURE, np.int32)

        def decide(values: ExactValues | FloatValues, positions: Array) -> None:
            worths = values.worths(player)
            for batch in batches(len(positions), finder.batch_size):
                some = positions[batch]
                cases = values.cases(step.successors(finals, some))
                taken[some] = finder.decide(worths, cases, some // step.boards.shape[1])

        decide(after, np.flatnonzero(taken == UNSURE))
        close = np.flatnonzero(taken == UNSURE)
        if len(close):
            decide(self._exact_values(index + 1, step.successors(finals, close).ravel(), player), close)
        return Decisions(finder.found, taken.reshape(step.shape))
