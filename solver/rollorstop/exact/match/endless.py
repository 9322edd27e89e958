"""A match with no last round, as an absorbing Markov chain.

A state is the scores and the phase: who starts the round. Scores only rise, so the chain's only cycles are runs
of scoreless rounds, which go round the phases of one scoreboard. If m[p] arrives in phase p, and z[p] is the chance
of no score in it, the expected visits are v[p] = m[p] + z[p - 1] v[p - 1]: one small cyclic system for each board.
"""

from collections import defaultdict
from collections.abc import Sequence
from math import gcd, prod
from operator import add

import numpy as np

from rollorstop.exact.arrays import integers
from rollorstop.exact.match.agents import Lineup
from rollorstop.exact.match.forward import Prospects
from rollorstop.exact.match.scoreboards import final_shares
from rollorstop.exact.match.standings import Gains, round_gains
from rollorstop.game.match import Match
from rollorstop.progress import tracked

Scores = tuple[int, ...]
Phase = dict[Gains, int]  # the weight of each way in which a round adds to the scores, by player


def phases_of(lineup: Lineup) -> list[Phase]:
    """One for each round until the seating repeats, all over the same scale."""
    phases = [_by_player(lineup, round) for round in range(lineup.match.phases)]
    common = gcd(*(weight for phase in phases for weight in phase.values()))
    return [{gains: weight // common for gains, weight in phase.items()} for phase in phases]


def _by_player(lineup: Lineup, round: int, before: Sequence[int] = ()) -> Phase:
    seats = np.argsort(lineup.match.seating(round)).tolist()
    return {tuple(gains[seat] for seat in seats): p for gains, p in round_gains(lineup, round, before).items()}


def endless_prospects(lineup: Lineup, before: Sequence[int] = ()) -> Prospects:
    """Boards are left in the order of their sums. Somebody must be able to score."""
    match, phases = lineup.match, phases_of(lineup)
    assert match.first_to
    whole = sum(phases[0].values())
    idle = [phase.pop((0,) * match.rules.players, 0) for phase in phases]
    leaving = whole ** len(phases) - prod(idle)
    # The solution of the cyclic system: v[p] is the sum of stays[p][q] m[q], times `whole` over `leaving`.
    stays = [[_staying(idle, whole, start, end) for start in range(len(phases))] for end in range(len(phases))]

    chain, first = _Chain(match), _by_player(lineup, match.played, before)
    chain.spread(tuple(match.scores_during(match.played, match.start, before)), match.played, first, 1)
    length = scale = sum(first.values())
    least = min(sum(gains) for phase in phases for gains in phase)  # boards closer than this cannot follow each other
    for _ in tracked(range(sum(match.start), match.rules.players * match.first_to, least), "scores"):
        if not chain.waiting:
            break
        ready = chain.lowest(least)
        chain.rescale(leaving)
        length, scale = length * leaving, scale * leaving
        for scores, arrived in ready.items():
            for phase, factors in enumerate(stays):
                if visits := sum(factor * chance for factor, chance in zip(factors, arrived, strict=True)):
                    length += visits * whole
                    chain.spread(scores, phase, phases[phase], visits)
    won, ties = final_shares(np.array(list(chain.finished)).T)
    return Prospects((won @ integers(chain.finished.values())).tolist(), length * ties, scale * ties)


def _staying(idle: Sequence[int], whole: int, start: int, end: int) -> int:
    """The weight of no score from one phase until another."""
    rounds = (end - start) % len(idle)
    return int(prod(idle[(start + each) % len(idle)] for each in range(rounds)) * whole ** (len(idle) - 1 - rounds))


class _Chain:
    """The chances that wait on each board, by phase, and those of the finished matches, by who has won."""

    def __init__(self, match: Match) -> None:
        self._match = match
        self.waiting: dict[Scores, list[int]] = defaultdict(lambda: [0] * match.phases)
        self.finished: dict[tuple[bool, ...], int] = defaultdict(int)

    def spread(self, scores: Scores, round: int, phase: Phase, chance: int) -> None:
        ending: dict[tuple[bool, ...], int] = defaultdict(int)
        later = (round + 1) % self._match.phases
        for gains, weight in phase.items():
            top = max(after := tuple(map(add, scores, gains)))
            if self._match.is_over(round + 1, top):
                ending[tuple(score == top for score in after)] += weight
            else:
                self.waiting[after][later] += chance * weight
        for winners, weight in ending.items():
            self.finished[winners] += chance * weight

    def lowest(self, width: int) -> dict[Scores, list[int]]:
        """Take out the boards whose sum is less than `width` above the lowest."""
        limit = min(map(sum, self.waiting)) + width
        return {scores: self.waiting.pop(scores) for scores in list(self.waiting) if sum(scores) < limit}

    def rescale(self, factor: int) -> None:
        for chances in self.waiting.values():
            chances[:] = [chance * factor for chance in chances]
        for winners in self.finished:
            self.finished[winners] *= factor
