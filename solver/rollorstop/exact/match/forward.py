"""The forward walk: the exact chance of every position that play reaches, once all decisions are known."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from rollorstop.exact.arrays import Array, batches, integers
from rollorstop.exact.match.scoreboards import final_shares
from rollorstop.exact.match.steps import Step

BATCH_PRODUCTS = 2**11  # stays in the processor's cache


class Prospects(NamedTuple):
    """Each player's share, and the mean of the rounds still to be played, in weights over `scale`."""

    shares: list[int]
    length: int
    scale: int


class _Reached(NamedTuple):
    """Some positions, rising, and the weight of each."""

    positions: Array
    chances: Array


def walk_forward(steps: Iterable[Step]) -> Prospects:
    reached, same_boards = _Reached(np.zeros(1, np.intp), integers([1])), list[Step]()
    shares, length, scale, rounds = integers([0]), 0, 1, set()
    for step in steps:
        shares, length, scale = shares * step.scale, length * step.scale, scale * step.scale
        rounds.add(step.round)
        if not step.moves:
            same_boards.append(step)
            continue
        positions, chances = _after(step, _after_turns(same_boards, reached))
        same_boards.clear()
        going_on = step.size_after - step.winners.shape[1]
        count, (won, ties) = np.searchsorted(positions, going_on), final_shares(step.winners)
        shares = shares + won[:, positions[count:] - going_on] @ chances[count:]
        length += len(rounds) * chances[count:].sum()
        reached = _Reached(positions[:count], chances[:count])
    return Prospects(shares.tolist(), length * ties, scale * ties)


def _after(step: Step, before: _Reached) -> _Reached:
    edges = [each._replace(targets=each.targets.astype(np.int32)) for each in step.edges(before.positions)]
    is_reached = np.zeros(step.size_after, bool)
    for each in edges:
        is_reached[each.targets] = True
    positions, place_of = np.flatnonzero(is_reached), np.empty(step.size_after, np.int32)
    place_of[positions], chances = np.arange(len(positions)), np.zeros(len(positions), object)
    for places, targets, weights in edges:
        factors = integers(weights)
        for batch in batches(len(places), max(1, BATCH_PRODUCTS // len(weights))):
            products = before.chances.take(places[batch])
            if weights != [1]:
                products = np.multiply.outer(factors, products).ravel()
            np.add.at(chances, place_of.take(targets[:, batch].ravel()), products)
    return _Reached(positions, chances)


def _after_turns(turns: Sequence[Step], before: _Reached) -> _Reached:
    """The turns of a round that change no board. Each board's long weight is multiplied in once, after them."""
    if not turns:
        return before
    reached = _Reached(before.positions, integers([1] * len(before.positions)))
    for step in turns:
        reached = _after(step, reached)
    boards = np.searchsorted(before.positions, reached.positions % turns[0].boards.shape[1])
    return _Reached(reached.positions, reached.chances * before.chances.take(boards))
