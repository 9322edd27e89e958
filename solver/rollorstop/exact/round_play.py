"""A match in which nobody looks at the score: its rounds are independent, and simply add up."""

from collections import defaultdict
from collections.abc import Sequence
from math import lcm

import numpy as np

from rollorstop.exact.arrays import Array, batches, distinct, groups, integers
from rollorstop.exact.scoreboards import advance, final_shares
from rollorstop.exact.turn import endings
from rollorstop.game.match import Match
from rollorstop.game.standing import Standing
from rollorstop.game.strategy import Policy
from rollorstop.game.ties import TieRule
from rollorstop.game.turn import Turn
from rollorstop.progress import tracked

Gains = tuple[int, ...]  # what each seat scores in a round
BATCH_PRODUCTS = 2**11  # stays in the processor's cache


def round_play_shares(match: Match, turn: Turn, ties: TieRule, policies: Sequence[Policy]) -> tuple[list[int], int]:
    """Each player's share in weights, and their scale, when each seat follows its policy."""
    players = match.rules.players
    outcomes = _round_outcomes(turn, ties, policies, match.rules.scoring)
    by_seat, weights = np.array(list(outcomes)).T, integers(outcomes.values())
    top_gain = int(by_seat.max())
    boards, chances = np.zeros((players, 1), int), integers([1])
    for round in tracked(range(match.rounds), "rounds"):
        gains = np.empty_like(by_seat)
        gains[match.seating(round)] = by_seat
        reach = (match.rounds - round) * top_gain
        in_reach = boards <= reach
        boards, after = advance(boards, gains, [reach - top_gain] * players)
        later = np.zeros(boards.shape[1], object)
        for group in groups(distinct(in_reach)[1]):
            kept, merged = _merged(gains * in_reach[:, group[:1]], weights)
            for batch in batches(len(group), max(1, BATCH_PRODUCTS // len(kept))):
                products = np.multiply.outer(merged, chances[group[batch]])
                np.add.at(later, after[np.ix_(kept, group[batch])].ravel(), products.ravel())
        chances = later
    shares, scale = final_shares(boards)
    return (shares @ chances).tolist(), scale * chances.sum()


def _merged(gains: Array, weights: Array) -> tuple[Array, Array]:
    """Outcomes that differ only for players out of reach are one: an example of each, and its weight."""
    examples, kinds = distinct(gains)
    merged = np.zeros(len(examples), object)
    np.add.at(merged, kinds, weights)
    return examples, merged


def _round_outcomes(turn: Turn, ties: TieRule, policies: Sequence[Policy], scoring: str) -> dict[Gains, int]:
    """The weight of each way in which a round can change the scores."""
    reached: dict[tuple[Standing, Gains], int] = {(Standing(), ()): 1}
    for seat, policy in enumerate(policies):
        after: dict[tuple[Standing, Gains], int] = defaultdict(int)
        for (standing, totals), chance in reached.items():
            for final, weight in endings(turn, policy.stops(standing.best, standing.leaders)).finals.items():
                kept = (*totals, final) if scoring == "totals" else ()
                after[standing.after(seat, final, ties), kept] += chance * weight
        reached = after
    if scoring == "totals":
        return {totals: chance for (_, totals), chance in reached.items()}
    outcomes: dict[Gains, int] = defaultdict(int)
    draws = lcm(*range(1, len(policies) + 1)) if ties.drawn else 1
    for (standing, _), chance in reached.items():
        awards = ties.awards(standing.claims)
        for award in awards:
            outcomes[tuple(award >> seat & 1 for seat in range(len(policies)))] += chance * draws // len(awards)
    return outcomes
