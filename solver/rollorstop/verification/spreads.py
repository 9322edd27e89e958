"""Whole distributions, in floats. The engine gives exact means, and a test of a mean needs the spread around it."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import lru_cache

import numpy as np

from rollorstop.exact.arrays import Array
from rollorstop.exact.match.agents import Lineup
from rollorstop.exact.match.layout import steps_of
from rollorstop.exact.policies import Lead
from rollorstop.game.standing import Standing
from rollorstop.game.strategy import Policy
from rollorstop.game.ties import TieRule
from rollorstop.game.turn import OUT, Stops, Turn

NEGLIGIBLE = 1e-24
Worth = Callable[[int, int], int]  # of a turn, from its final and its throws


@lru_cache(maxsize=256)
def _turn_ends(turn: Turn, stops: Stops) -> dict[int, Array]:
    """For each total on which a turn ends, also past the target, the chance of each number of throws."""
    ends: dict[int, Array] = defaultdict(lambda: np.zeros(turn.longest + 2))
    rolling, throws = {0: 1.0}, 0
    while rolling:
        reached: dict[int, float] = defaultdict(float)
        for total, chance in rolling.items():
            throw = turn.throw_at(total)
            for pips, ways in throw.ways.items():
                reached[total + pips] += chance * (ways / throw.outcomes)
            if unlisted := throw.outcomes - sum(throw.ways.values()):
                reached[total + throw.top] += chance * (unlisted / throw.outcomes)
        throws += 1
        stopping = turn.stops_after(stops, throws) if throws <= turn.longest else 0
        rolling = {total: p for total, p in reached.items() if total <= turn.target and not stopping >> total & 1}
        for total in reached.keys() - rolling.keys():
            ends[total][throws] = reached[total]
    return dict(ends)


def _lead_after(lead: Lead, final: int, counts_leaders: bool) -> Lead:
    best, leaders = lead
    if final > best:
        return final, 1
    return (best, leaders + 1) if counts_leaders and final == best != OUT else lead


def round_spread(turn: Turn, policies: Sequence[Policy], seat: int | None, worth: Worth) -> Array:
    """The chance of each worth of one seat's turn, or of each sum over all turns of a round."""
    counts_leaders = any(policy.counts_leaders for policy in policies)
    sums = {(OUT, 0): np.ones(1)}
    for mover, policy in enumerate(policies if seat is None else policies[: seat + 1]):
        parts: dict[Lead, list[tuple[int, Array]]] = defaultdict(list)
        for lead, so_far in sums.items():
            for total, by_throws in _turn_ends(turn, policy.stops(*lead)).items():
                final, adding = total if total <= turn.target else OUT, defaultdict[int, float](float)
                for throws in np.flatnonzero(by_throws).tolist():
                    adding[worth(final, throws) if seat in (None, mover) else 0] += by_throws[throws]
                parts[_lead_after(lead, final, counts_leaders)] += [(by, p * so_far) for by, p in adding.items()]
        sums = {lead: _overlaid(each) for lead, each in parts.items()}
    return _overlaid([(0, each) for each in sums.values()])


def _overlaid(parts: Sequence[tuple[int, Array]]) -> Array:
    """The sum of some arrays, each moved up by so many places."""
    chances = np.zeros(max(start + len(each) for start, each in parts))
    for start, each in parts:
        chances[start : start + len(each)] += each
    return chances


def point_if_over_counts(turn: Turn, policies: Sequence[Policy], ties: TieRule, seat: int) -> float:
    """A seat's chance of a point, if the highest total took the round even when it went over."""
    counts_leaders = any(policy.counts_leaders for policy in policies)
    reached = {((OUT, 0), Standing()): 1.0}
    for mover, policy in enumerate(policies):
        after: dict[tuple[Lead, Standing], float] = defaultdict(float)
        for (lead, standing), chance in reached.items():
            for total, by_throws in _turn_ends(turn, policy.stops(*lead)).items():
                best, leaders, takers = standing.after(mover, total, ties)
                seen = _lead_after(lead, total if total <= turn.target else OUT, counts_leaders)
                after[seen, Standing(best, leaders if ties.drawn else 1, takers & 1 << seat)] += (
                    chance * by_throws.sum()
                )
        reached = after
    return min(1.0, sum(chance / end.leaders for (_, end), chance in reached.items() if end.takers))


def length_spread(lineup: Lineup) -> tuple[Array, float]:
    """The chance of each number of rounds, and of more than these, once nothing is left to choose."""
    lengths = np.zeros(lineup.match.left(lineup.match.played) + 2)
    positions, chances = np.zeros(1, np.intp), np.ones(1)
    for step in steps_of(lineup):
        later = np.zeros(step.size_after)
        for places, targets, weights in step.edges(positions):
            np.add.at(later, targets, np.outer([weight / step.scale for weight in weights], chances[places]))
        going_on = step.size_after - step.winners.shape[1]
        lengths[step.round - lineup.match.played + 1] += later[going_on:].sum()
        positions = np.flatnonzero(later[:going_on])
        if (chances := later[positions]).sum() < NEGLIGIBLE:
            break
    return np.trim_zeros(lengths, "b"), float(chances.sum())
