"""A step of a match is one random event, from all positions at once: a turn, or the end of a round.

A position is a standing and a scoreboard, numbered `standing * boards + board` within its step. After a step
come the positions of the next one, and then the matches that it has finished.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import compress, groupby
from math import gcd, prod
from typing import NamedTuple, TypeVar

import numpy as np

from rollorstop.exact.arrays import Array, batches, integers
from rollorstop.exact.match.agents import Decisions
from rollorstop.exact.match.scoreboards import Moves
from rollorstop.exact.turn import endings
from rollorstop.game.round import Standing
from rollorstop.game.turn import Stops, Turn
from rollorstop.meter import charge, charge_arrays

Outcome = TypeVar("Outcome")
Odds = dict[int, int]  # the weight of each outcome of a step
Alike = tuple[tuple[int, ...], ...]  # outcomes, in groups that lead to the same positions
ROUND_END = -1  # in place of a seat
BATCH_EDGES = 2**23  # bounds the memory of a step with many outcomes
BLOCK_POSITIONS = 2**14  # stays in the processor's cache


def in_lowest_terms(odds: Sequence[dict[Outcome, int]]) -> list[dict[Outcome, int]]:
    """Return weights over one scale without their common factor. Long integers are most of a match's cost."""
    common = gcd(*(weight for weights in odds for weight in weights.values()))
    return [{outcome: weight // common for outcome, weight in weights.items()} for weights in odds]


class Edges(NamedTuple):
    """Some positions with the same odds: from each, every row of `targets` is reached with that row's weight."""

    places: Array  # among the positions that were asked about
    targets: Array
    weights: Array


class Block(NamedTuple):
    """Some standings with the same best and leaders, or one at the end of a round, each on some boards."""

    standings: slice
    boards: slice


@dataclass
class Step:
    """One random event. The outcomes of a turn are its finals, and those of a round's end are its different gains."""

    round: int
    seat: int
    boards: Array
    standings: tuple[Standing, ...]
    next_standing: Array  # its number, by outcome and standing
    moves: Moves | None  # None where the boards stay as they are
    shape_after: tuple[int, int]  # of the positions at which play goes on
    winners: Array  # of the matches that it finishes

    # Set once the decisions are known.
    taken: Array = field(init=False)  # by position, an index in `odds` and in `stops`
    odds: list[Odds] = field(init=False)
    stops: list[Stops] = field(init=False)
    scale: int = field(init=False)

    @property
    def shape(self) -> tuple[int, int]:
        """The numbers of its standings and of its boards."""
        return len(self.standings), self.boards.shape[1]

    @property
    def size(self) -> int:
        """The number of its positions."""
        return prod(self.shape)

    @property
    def size_after(self) -> int:
        """The number of positions and finished matches that follow it."""
        return prod(self.shape_after) + int(self.winners.shape[1])

    def set_decisions(self, turn: Turn, decisions: Decisions) -> None:
        """Set the stops that are taken at each position of a turn, and with them its odds."""
        self.stops = decisions.stops
        self.set_odds([endings(turn, stops).finals for stops in decisions.stops], decisions.taken)

    def set_odds(self, odds: list[Odds], taken: Array) -> None:
        """Set the odds of each position, in the shortest weights."""
        charge(sum(map(len, odds)), self.size)
        self.odds = in_lowest_terms(odds)
        self.scale = sum(self.odds[0].values())
        self.taken = np.broadcast_to(taken.astype(np.min_scalar_type(len(odds))), self.shape).ravel()

    def successors(self, outcomes: Sequence[int], positions: Array) -> Array:
        """Return the position to which each outcome leads from each of these."""
        charge_arrays(3 * positions.nbytes * len(outcomes))
        standings = positions // self.boards.shape[1]
        boards = positions - standings * self.boards.shape[1]
        if self.moves:
            boards = self.moves.table.take(self.moves.slots.take(boards) + self.moves.offsets[outcomes, None])
        successors: Array = (self.next_standing[outcomes] * self.shape_after[1]).take(standings, axis=1)
        successors += boards
        return successors

    def edges(self, positions: Array) -> Iterator[Edges]:
        """Yield where these positions lead, in batches. Neighbouring outcomes that lead alike are merged."""
        charge_arrays(2 * positions.nbytes)
        taken = self.taken.take(positions)
        counts = np.bincount(taken)
        by_odds = np.split(np.argsort(taken, kind="stable"), counts.cumsum())
        for odds, with_these in compress(zip(self.odds, by_odds, strict=False), counts):
            weights = integers(odds.values())
            for batch in batches(len(with_these), max(1, BATCH_EDGES // len(odds))):
                places = with_these[batch]
                targets = self.successors(list(odds), positions.take(places))
                firsts = np.flatnonzero([True, *(targets[1:] != targets[:-1]).any(axis=1)])
                yield Edges(places, targets[firsts], np.add.reduceat(weights, firsts))

    def blocks(self) -> Iterator[Block]:
        """Yield all positions in blocks, from which floats are read in long runs."""
        boards = self.boards.shape[1]
        leads = [standing if self.seat == ROUND_END else standing[:2] for standing in self.standings]
        for _, run in groupby(range(len(leads)), leads.__getitem__):
            numbers = list(run)
            for some in batches(len(numbers), max(1, BLOCK_POSITIONS // boards)):
                standings = slice(numbers[0] + some.start, numbers[0] + some.stop)
                yield from (Block(standings, batch) for batch in batches(boards, BLOCK_POSITIONS))

    def alike(self, outcomes: Iterable[int], block: Block) -> Alike:
        """Return the outcomes in groups that lead to the same positions, from all over a block."""
        groups = defaultdict(list)
        for outcome in outcomes:
            offset = self.moves and self.moves.offsets[outcome]
            groups[self.next_standing[outcome, block.standings].tobytes(), offset].append(outcome)
        return tuple(map(tuple, groups.values()))

    def ahead(self, rows: Array, outcome: int, block: Block) -> Array:
        """Return some rows of values by later position, where an outcome leads from each standing and board."""
        numbers = self.next_standing[outcome, block.standings]
        if self.moves:
            boards = self.moves.table.take(self.moves.slots[block.boards] + self.moves.offsets[outcome])
            return np.asarray(rows.take(numbers[:, None] * self.shape_after[1] + boards, axis=1))
        by_standing = rows.reshape(-1, *self.shape_after)
        if (numbers == numbers[0]).all():  # which needs no copy
            return by_standing[:, numbers[0], None, block.boards]
        return by_standing[:, numbers, block.boards]
