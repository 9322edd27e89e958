"""The forward walk: the exact chance of every position that play reaches, once all decisions are known."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from rollorstop.exact.arrays import Array, batches, integers, unique_columns
from rollorstop.exact.fractions import rational
from rollorstop.exact.match.scoreboards import final_shares, tie_scale
from rollorstop.exact.match.steps import ROUND_END, Step
from rollorstop.meter import charge_arrays, charge_products

if TYPE_CHECKING:
    from sympy import Rational

BATCH_PRODUCTS = 2**11  # stays in the processor's cache


class MatchValue(NamedTuple):
    """Each player's share, and the mean of the rounds still to be played, in weights over `scale`."""

    shares: list[int]
    length: int
    scale: int

    def as_rationals(self) -> tuple[tuple["Rational", ...], "Rational"]:
        """Return the shares and the length as fractions."""
        return tuple(rational(share, self.scale) for share in self.shares), rational(self.length, self.scale)


class Finish(NamedTuple):
    """The matches that end with one round, counted from 0: each player's share of them, in weights over `scale`."""

    round: int
    shares: list[int]
    going_on: int  # the weight of the matches that are not over yet
    scale: int  # a multiple of that of any earlier round


def summed(finishes: Iterable[Finish], played: int) -> MatchValue:
    """Return the value of a match from all the ways in which it can finish, if so many rounds were `played` already."""
    shares = integers([0])
    length = 0
    scale = 1
    for finish in finishes:
        factor = finish.scale // scale
        shares = shares * factor + integers(finish.shares)
        length = length * factor + (finish.round + 1 - played) * sum(finish.shares)
        scale = finish.scale
    return MatchValue(shares.tolist(), length, scale)


def walk_forward(steps: Iterable[Step], exact: bool = True) -> Iterator[Finish]:
    """Yield the matches that finish with each round, while any can go on. Unless `exact`, weights are floats."""
    positions = np.zeros(1, np.intp)
    chances = np.ones(1, object if exact else float)
    scale = 1
    turns: list[Step] = []  # that change no board, and are played together
    for step in steps:
        if step.moves:
            positions, chances = _after(step, *_after_turns(turns, positions, chances))
            turns = []
        else:
            turns.append(step)
        scale *= step.scale if exact else 1
        if step.seat == ROUND_END:
            _, boards = step.shape_after
            going_on = np.searchsorted(positions, boards)
            won = final_shares(step.winners[:, positions[going_on:] - boards])
            shares = won @ chances[going_on:]
            positions = positions[:going_on]
            chances = chances[:going_on]
            yield Finish(step.round, shares.tolist(), chances.sum() * tie_scale(len(won)), scale * tie_scale(len(won)))
            if not going_on:
                return


def _after_turns(turns: Sequence[Step], boards: Array, chances: Array) -> tuple[Array, Array]:
    """Return the positions that turns which change no board lead to, from the start of a round, and their weights.

    Boards on which all decide alike form a group, which is played once, in short weights. Each board's own long
    weight is multiplied in at the end.
    """
    if not turns:
        return boards, chances
    count = turns[0].boards.shape[1]
    group_of = np.zeros(count, np.intp)  # by board
    standings = np.zeros(1, np.intp)
    weights = np.ones((1, 1), chances.dtype)  # by standing and group
    for step in turns:
        _, decisions = unique_columns(step.taken.reshape(step.shape)[np.ix_(standings, boards)])
        index, inverse = unique_columns([group_of[boards], decisions])
        played = boards[index]
        weights = weights[:, group_of[played]]
        group_of[boards] = inverse
        positions, sums = _after(step, np.add.outer(standings * count, played).ravel(), weights.ravel())
        standings, rows = np.unique(positions // count, return_inverse=True)
        weights = np.zeros((len(standings), len(played)), chances.dtype)
        weights[rows, group_of[positions % count]] = sums
    by_standing = []
    for by_group in weights:
        charge_products(len(boards), _bits(chances), _bits(by_group), kept=True)
        by_standing.append(by_group[group_of[boards]] * chances)
    return np.add.outer(standings * count, boards).ravel(), np.concatenate(by_standing)


def _bits(weights: Array) -> int:
    """Return about how long some weights are, by a few of them."""
    return int(weights.flat[:: 1 + weights.size // 16].max()).bit_length()


def _after(step: Step, positions: Array, chances: Array) -> tuple[Array, Array]:
    """Return the positions that a step leads to from these, rising, and the weight of each."""
    charge_arrays(step.size_after)
    edges = [each._replace(targets=each.targets.astype(np.int32)) for each in step.edges(positions)]
    is_reached = np.zeros(step.size_after, bool)
    for _, targets, _ in edges:
        is_reached[targets] = True
    charge_arrays(4 * step.size_after + 2 * 8 * int(np.count_nonzero(is_reached)))
    reached = np.flatnonzero(is_reached)
    place_of = np.empty(step.size_after, np.int32)
    place_of[reached] = np.arange(len(reached))
    sums = np.zeros(len(reached), chances.dtype)
    exact = chances.dtype == object
    bits = _bits(chances)
    for places, targets, weights in edges:
        factors = weights if exact else (weights / step.scale).astype(float)
        for batch in batches(len(places), max(1, BATCH_PRODUCTS // len(weights))):
            terms = chances.take(places[batch])
            charge_products(len(terms) * len(factors) if exact else 1, bits, step.scale.bit_length())
            if step.scale > 1:
                terms = np.multiply.outer(factors, terms).ravel()
            np.add.at(sums, place_of.take(targets[:, batch].ravel()), terms)
    return reached, sums
