"""A match with no last round, as an absorbing Markov chain.

A state is the scores and the phase: who starts the round. Scores only rise, so the chain's only cycles are runs
of scoreless rounds, which go round the phases of one scoreboard. If m[p] arrives in phase p, and z[p] is the chance
of no score in it, the expected visits are v[p] = m[p] + z[p - 1] v[p - 1]: one small cyclic system for each board.
"""

from collections import defaultdict
from collections.abc import Sequence
from math import prod
from operator import add

import numpy as np

from rollorstop.exact.arrays import integers
from rollorstop.exact.match.agents import StrategyProfile
from rollorstop.exact.match.forward import MatchValue
from rollorstop.exact.match.scoreboards import final_shares, tie_scale
from rollorstop.exact.match.standings import round_gains
from rollorstop.exact.match.steps import in_lowest_terms
from rollorstop.exact.survival import TRANSITION
from rollorstop.game.match import Match
from rollorstop.meter import charge, charge_products
from rollorstop.progress import tracked

Scores = tuple[int, ...]
Phase = dict[Scores, int]  # the weight of each way in which a round adds to the scores, by player


def phases_of(profile: StrategyProfile) -> list[Phase]:
    """Return a phase for each round until the seating repeats, all over the same scale."""
    return in_lowest_terms([_gains_by_player(profile, round) for round in range(profile.match.phases)])


def _gains_by_player(profile: StrategyProfile, round: int, before: Sequence[int] = ()) -> Phase:
    seats = np.argsort(profile.match.seating(round)).tolist()
    by_seat = round_gains(profile, round, before)
    charge(TRANSITION * len(by_seat))
    return {tuple(gains[seat] for seat in seats): weight for gains, weight in by_seat.items()}


def endless_value(profile: StrategyProfile, before: Sequence[int] = ()) -> MatchValue:
    """Return the value of a match in which somebody can score. Boards are left in the order of their sums."""
    match = profile.match
    assert match.first_to
    phases = phases_of(profile)
    whole = sum(phases[0].values())
    scoreless = [phase.pop((0,) * match.rules.players, 0) for phase in phases]
    leaving = whole ** len(phases) - prod(scoreless)
    # The solution of the cyclic system: v[p] is the sum of stays[p][q] m[q], times `whole` over `leaving`.
    stays = [[_staying(scoreless, whole, start, end) for start in range(len(phases))] for end in range(len(phases))]

    chain = _Chain(match)
    first_round = _gains_by_player(profile, match.played, before)
    chain.play(tuple(match.scores_during(match.played, match.start, before)), match.played, first_round, 1)
    length = scale = sum(first_round.values())
    least = min(sum(gains) for phase in phases for gains in phase)  # boards closer than this cannot follow each other
    for _ in tracked(range(sum(match.start), match.rules.players * match.first_to, least), "scores"):
        if not chain.waiting:
            break
        ready = chain.pop_lowest(least)
        multiplied = len(phases) * (len(chain.waiting) + len(phases) * len(ready))
        charge_products(multiplied / 2, scale.bit_length(), leaving.bit_length())  # about half are still 0
        chain.rescale(leaving)
        length *= leaving
        scale *= leaving
        for scores, arrived in ready.items():
            for phase, factors in enumerate(stays):
                if visits := sum(factor * chance for factor, chance in zip(factors, arrived, strict=True)):
                    length += visits * whole
                    chain.play(scores, phase, phases[phase], visits)
    shares = final_shares(np.array(list(chain.finished)).T) @ integers(chain.finished.values())
    ties = tie_scale(match.rules.players)
    return MatchValue(shares.tolist(), length * ties, scale * ties)


def _staying(scoreless: Sequence[int], whole: int, start: int, end: int) -> int:
    """Return the weight of no score from one phase until another."""
    phases = len(scoreless)
    rounds = (end - start) % phases
    return int(prod(scoreless[(start + round) % phases] for round in range(rounds)) * whole ** (phases - 1 - rounds))


class _Chain:
    """The chances that wait on each board, by phase, and those of the finished matches, by who has won."""

    def __init__(self, match: Match) -> None:
        self._match = match
        self.waiting: dict[Scores, list[int]] = defaultdict(lambda: [0] * match.phases)
        self.finished: dict[tuple[bool, ...], int] = defaultdict(int)

    def play(self, scores: Scores, round: int, phase: Phase, chance: int) -> None:
        """Pass a board's chance on to all that one round can make of it."""
        finishing: dict[tuple[bool, ...], int] = defaultdict(int)
        next_phase = (round + 1) % self._match.phases
        going_on = 0
        for gains, weight in phase.items():
            after = tuple(map(add, scores, gains))
            top = max(after)
            if self._match.is_over(round + 1, top):
                finishing[tuple(score == top for score in after)] += weight
            else:
                self.waiting[after][next_phase] += chance * weight
                going_on += 1
        for winners, weight in finishing.items():
            self.finished[winners] += chance * weight
        weight_bits = max(phase.values(), default=0).bit_length()
        charge(TRANSITION * len(phase))
        charge_products(going_on + len(finishing), chance.bit_length(), weight_bits)

    def pop_lowest(self, width: int) -> dict[Scores, list[int]]:
        """Take out and return the boards whose sum is less than `width` above the lowest."""
        limit = min(map(sum, self.waiting)) + width
        return {scores: self.waiting.pop(scores) for scores in list(self.waiting) if sum(scores) < limit}

    def rescale(self, factor: int) -> None:
        """Multiply every chance by the factor."""
        for chances in self.waiting.values():
            chances[:] = [chance * factor for chance in chances]
        for winners in self.finished:
            self.finished[winners] *= factor
