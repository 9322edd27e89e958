"""Laying a match out as steps, from its first position to every one that can follow."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from operator import mul

import numpy as np

from rollorstop.exact.arrays import Array, unique_columns
from rollorstop.exact.match.agents import StrategyProfile, TurnStarts
from rollorstop.exact.match.standings import Standings, awards, next_standings, round_gains
from rollorstop.exact.match.steps import ROUND_END, Step
from rollorstop.exact.survival import TRANSITION
from rollorstop.exact.turn import endings
from rollorstop.game.round import Gains, Standing
from rollorstop.game.ties import members
from rollorstop.game.turn import OUT
from rollorstop.meter import charge
from rollorstop.progress import tracked


def steps_of(
    profile: StrategyProfile, before: Sequence[int] = (), starts: Sequence[Sequence[int]] = ()
) -> Iterator[Step]:
    """Yield the steps to the end of the match, once the earlier seats of its first round have ended as in `before`.

    The first step has a position for each of the scores in `starts`; by default one, for those of the match.
    """
    match = profile.match
    builder = _StepBuilder(profile, before, starts or [match.start])
    by_round = profile.referee.scoring.by_round
    for round in tracked(match.rounds_to_play(), "rounds"):
        if by_round and not match.looks_at.lead:
            yield builder.whole_round(round, before)
        else:
            for seat in range(len(before), match.rules.players):
                yield builder.turn(round, seat)
            if by_round or match.first_to or not match.left(round):
                yield builder.award(round)
        if not builder.boards.size:
            break
        before = ()


class _StepBuilder:
    """A maker of steps, in order. A fixed agent decides at once, so that only its own endings lead anywhere."""

    def __init__(self, profile: StrategyProfile, before: Sequence[int], starts: Sequence[Sequence[int]]) -> None:
        match = profile.match
        scores = np.array([match.scores_during(match.played, start, before) for start in starts]).T
        self._profile = profile
        self._scoreboards = profile.scoreboards
        self._standings = Standings.of(profile)
        self._whole_rounds: dict[tuple[object, ...], dict[Gains, int]] = {}
        self.boards = self._scoreboards.canonical(scores, match.played, len(before))
        self.standings: tuple[Standing, ...] = (self._standings.after_finals(before),)

    def turn(self, round: int, seat: int) -> Step:
        """Return the step of the next turn. A watcher's is left undecided."""
        turn = self._profile.turn
        scoring = self._profile.referee.scoring
        boards = self.boards
        standings = self.standings
        finals = (OUT, *members(turn.finals))
        agent = self._profile.agents.get(self._profile.match.player(round, seat))
        if agent:
            decisions = agent(
                TurnStarts(round, seat, boards[:, None, :], standings, np.arange(len(standings))[:, None])
            )
            finals = tuple(sorted({final for stops in decisions.stops for final in endings(turn, stops).finals}))
        row = np.zeros(turn.target + 1, np.intp)  # an ending that cannot happen borrows the first one's
        row[list(finals)] = range(len(finals))
        self.standings, numbers = next_standings(self._standings, standings, seat, finals)
        moves = None
        if not scoring.by_round:
            self.boards, moves = self._scoreboards.after_turn(boards, scoring.for_turn(np.array(finals)), round, seat)
            moves = moves._replace(offsets=moves.offsets[row])
        no_winners = np.empty((len(boards), 0), bool)
        step = Step(round, seat, boards, standings, numbers[row], moves, self._shape, no_winners)
        if agent:
            step.set_decisions(turn, decisions)
        return step

    def award(self, round: int) -> Step:
        """Return the step that gives the round's points once all have had their turn, and ends the round."""
        by_standing = [awards(self._profile.referee, standing) for standing in self.standings]
        return self._round_end(round, by_standing, np.arange(len(by_standing))[:, None])

    def whole_round(self, round: int, before: Sequence[int]) -> Step:
        """Return one step for a whole round. Where nobody looks at the score, rounds are independent.

        Points of players who are out of reach are left out, which merges many of the outcomes.
        """
        seating = self._profile.match.seating(round)
        agents = (*(self._profile.agents[player] for player in seating), *before)
        if agents not in self._whole_rounds:
            self._whole_rounds[agents] = round_gains(self._profile, round, before)
        in_reach = (self.boards > self._scoreboards.floors(round, 0))[seating]
        index, inverse = unique_columns(in_reach)
        charge(TRANSITION * len(index) * len(self._whole_rounds[agents]))
        merged: list[dict[Gains, int]] = [defaultdict(int) for _ in index]
        for weights, counting in zip(merged, in_reach[:, index].T.tolist(), strict=True):
            for gains, weight in self._whole_rounds[agents].items():
                weights[tuple(map(mul, gains, counting))] += weight
        return self._round_end(round, merged, inverse)

    def _round_end(self, round: int, ways: list[dict[Gains, int]], taken: Array) -> Step:
        """Return the step that ends a round. Each position has `taken` one of the `ways` to weigh what is added."""
        outcomes: dict[Gains, int] = {}
        odds = [{outcomes.setdefault(gains, len(outcomes)): weight for gains, weight in way.items()} for way in ways]
        boards = self.boards
        standings = self.standings
        gains = np.empty((len(boards), len(outcomes)), int)
        gains[self._profile.match.seating(round)] = np.array(list(outcomes)).T
        self.boards, winners, moves = self._scoreboards.after_round(boards, gains, round)
        self.standings = (Standing(),)
        nobody_standing = np.broadcast_to(0, (len(outcomes), len(standings)))
        step = Step(round, ROUND_END, boards, standings, nobody_standing, moves, self._shape, winners)
        step.set_odds(odds, taken)
        return step

    @property
    def _shape(self) -> tuple[int, int]:
        return len(self.standings), self.boards.shape[1]
