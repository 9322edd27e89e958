"""Whole distributions, in floats. The engine gives exact means, and a test of a mean needs the spread around it."""

from collections import defaultdict
from collections.abc import Callable, Sequence

import numpy as np

from rollorstop.exact.arrays import Array
from rollorstop.exact.match.agents import StrategyProfile
from rollorstop.exact.match.methods import finishes
from rollorstop.exact.survival import TRANSITION
from rollorstop.exact.turn import last_totals
from rollorstop.game.round import Standing
from rollorstop.game.strategy import Policy
from rollorstop.game.ties import TIES, TieRule
from rollorstop.game.turn import OUT, Turn
from rollorstop.meter import charge

NEGLIGIBLE = 1e-24  # a chance that a match is still going on
Worth = Callable[[int, int], int]  # of a turn, from its final and its throws


def round_spread(turn: Turn, policies: Sequence[Policy], seat: int | None, worth: Worth) -> Array:
    """Return the chance of each worth of one seat's turn, or without a `seat` of each sum over all turns of a round."""
    counts_leaders = any(policy.counts_leaders for policy in policies)
    sums = {Standing(): np.ones(1)}
    for mover, policy in enumerate(policies if seat is None else policies[: seat + 1]):
        parts: dict[Standing, list[tuple[int, Array]]] = defaultdict(list)
        for standing, so_far in sums.items():
            for total, by_throws in last_totals(turn, policy.stops(standing.best, standing.leaders)).items():
                final = total if total <= turn.target else OUT
                adding: dict[int, float] = defaultdict(float)
                for throws, chance in by_throws.items():
                    adding[worth(final, throws) if seat in (None, mover) else 0] += chance
                charge(TRANSITION * len(by_throws), len(adding) * so_far.nbytes)
                seen = _seen_after(standing, final, counts_leaders)
                parts[seen] += [(added, chance * so_far) for added, chance in adding.items()]
        sums = {standing: overlaid(shifted) for standing, shifted in parts.items()}
    return overlaid([(0, chances) for chances in sums.values()])


def _seen_after(standing: Standing, final: int, counts_leaders: bool) -> Standing:
    """Return the next standing as far as policies see it: the best, and the leaders if they count them."""
    best, leaders, _ = standing.after(0, final, TIES["all"])
    return Standing(best, leaders if counts_leaders else min(leaders, 1))


def overlaid(parts: Sequence[tuple[int, Array]]) -> Array:
    """Return the sum of some arrays, each moved up by so many places."""
    total = np.zeros(max(start + len(chances) for start, chances in parts))
    for start, chances in parts:
        total[start : start + len(chances)] += chances
    return total


def point_if_over_counts(turn: Turn, policies: Sequence[Policy], ties: TieRule, seat: int, whose: int | None) -> float:
    """Return a seat's chance of a point, if a total could take the round even when it went over.

    That holds for the seat `whose` total it is, or with None for all.
    The round then has two standings: the true one, which the players see, and the one that gives the point.
    """
    counts_leaders = any(policy.counts_leaders for policy in policies)
    reached = {(Standing(), Standing()): 1.0}
    for mover, policy in enumerate(policies):
        after: dict[tuple[Standing, Standing], float] = defaultdict(float)
        for (seen, scored), chance in reached.items():
            ends = last_totals(turn, policy.stops(seen.best, seen.leaders))
            charge(TRANSITION * len(ends))
            for total, by_throws in ends.items():
                final = total if total <= turn.target else OUT
                best, leaders, takers = scored.after(mover, total if whose in (None, mover) else final, ties)
                next_scored = Standing(best, leaders if ties.drawn else 1, takers & 1 << seat)
                next_seen = _seen_after(seen, final, counts_leaders)
                after[next_seen, next_scored] += chance * sum(by_throws.values())
        reached = after
    return min(1.0, sum(chance / scored.leaders for (_, scored), chance in reached.items() if scored.takers))


def length_spread(profile: StrategyProfile) -> tuple[Array, float]:
    """Return the chance of each number of rounds in a match first to a score, and of more than these."""
    lengths = [0.0]
    for finish in finishes(profile, exact=False):
        lengths.append(sum(finish.shares) / finish.scale)
        longer = float(finish.going_on / finish.scale)
        if longer < NEGLIGIBLE:
            break
    return np.trim_zeros(np.array(lengths), "b"), longer
