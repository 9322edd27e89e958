"""The forward walk: the exact chance of every position that play reaches, once all decisions are known."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from rollorstop.exact.arrays import batches, integers
from rollorstop.exact.match.scoreboards import final_shares
from rollorstop.exact.match.steps import Step

BATCH_PRODUCTS = 2**11  # stays in the processor's cache


class Prospects(NamedTuple):
    """Each player's share, and the mean of the rounds still to be played, in weights over `scale`."""

    shares: list[int]
    length: int
    scale: int


def walk_forward(steps: Iterable[Step]) -> Prospects:
    positions, chances = np.zeros(1, np.intp), integers([1])
    shares, length, scale, rounds = integers([0]), 0, 1, set()
    later = np.zeros(0, object)  # each step leaves it all 0 again
    for step in steps:
        later = later if len(later) >= step.size_after else np.zeros(step.size_after, object)
        reached = np.zeros(step.size_after, bool)
        rounds.add(step.round)
        for places, targets, weights in step.edges(positions):
            reached[targets] = True
            factors = integers(weights)
            for batch in batches(len(places), max(1, BATCH_PRODUCTS // len(weights))):
                products = chances.take(places[batch])
                if weights != [1]:
                    products = np.multiply.outer(factors, products).ravel()
                np.add.at(later, targets[:, batch].ravel(), products)
        going_on = step.size_after - step.winners.shape[1]
        (won, ties), finished = final_shares(step.winners), later[going_on : step.size_after]
        shares = shares * step.scale + won @ finished
        length = length * step.scale + len(rounds) * finished.sum()
        positions, scale = np.flatnonzero(reached[:going_on]), scale * step.scale
        chances, later[positions], finished[:] = later[positions], 0, 0
    return Prospects(shares.tolist(), length * ties, scale * ties)
