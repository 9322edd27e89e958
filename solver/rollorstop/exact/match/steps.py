"""A step of a match is one random event, from all positions at once: a turn, or the end of a round.

A position is a standing and a scoreboard, numbered `standing * boards + board` within its step. After a step
come the positions of the next one, and then the matches that it has finished.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from math import gcd
from typing import NamedTuple

import numpy as np

from rollorstop.exact.arrays import Array, batches, distinct, groups
from rollorstop.exact.match.scoreboards import Moves
from rollorstop.exact.match.standings import StandingsAfter
from rollorstop.exact.turn import endings
from rollorstop.game.standing import Standing
from rollorstop.game.turn import Stops, Turn

Odds = dict[int, int]  # the weight of each outcome of a step
BLOCK_POSITIONS = 2**14  # stays in the processor's cache
MANY = 3000  # positions, from which it pays to sort them by their standing and by who is out of reach


class Edges(NamedTuple):
    """Some positions that behave alike: from each, every row of `targets` is reached with that row's weight."""

    places: Array  # among the positions that were asked about
    targets: Array
    weights: list[int]


class Block(NamedTuple):
    """Some standings, each on some boards."""

    standings: slice
    boards: slice


@dataclass
class Step:
    """The outcomes of a turn are its finals, and those of a round's end are its different gains."""

    round: int
    seat: int | None  # None for the end of a round
    boards: Array
    standings: tuple[Standing, ...]
    after: StandingsAfter
    gains: Array  # by player and outcome
    floors: Array | None  # of the boards
    moves: Moves | None  # None where the boards stay as they are
    boards_after: int
    size_after: int
    winners: Array  # of the matches that it finishes

    # Set once the decisions are known.
    taken: Array = field(init=False)  # by position, an index in `odds` and in `stops`
    odds: list[Odds] = field(init=False)
    stops: list[Stops] = field(init=False)
    scale: int = field(init=False)

    @property
    def size(self) -> int:
        return len(self.standings) * int(self.boards.shape[1])

    def decided(self, turn: Turn, stops: list[Stops], taken: Array) -> None:
        self.stops = stops
        self.weighed([endings(turn, each).finals for each in stops], taken)

    def weighed(self, odds: list[Odds], taken: Array) -> None:
        """The shortest weights will do: long integers are most of a match's cost."""
        common = gcd(*(weight for each in odds for weight in each.values()))
        self.odds = [{outcome: weight // common for outcome, weight in each.items()} for each in odds]
        self.scale = sum(self.odds[0].values())
        shape = len(self.standings), self.boards.shape[1]
        self.taken = np.broadcast_to(taken.astype(np.min_scalar_type(len(odds))), shape).ravel()

    def successors(self, outcomes: Sequence[int], standings: Array, boards: Array) -> Array:
        """For each outcome, where it leads from these standings and boards, which broadcast together."""
        after: Array = (self.after.number[outcomes] * self.boards_after).take(standings, axis=1)
        if not self.moves:
            after = after + boards
        else:
            offsets = self.moves.offsets[outcomes].reshape(-1, *(1,) * boards.ndim)
            after = after + self.moves.table.take(self.moves.slots.take(boards) + offsets)
        return after

    def blocks(self) -> list[Block]:
        """The positions in blocks, each with standings of one kind."""
        count, kinds = self.boards.shape[1], self.after.kinds
        starts = [0, *(np.flatnonzero(np.diff(kinds)) + 1).tolist(), len(kinds)]
        return [
            Block(slice(start + rows.start, start + rows.stop), boards)
            for start, stop in pairwise(starts)
            for rows in batches(stop - start, max(1, BLOCK_POSITIONS // count))
            for boards in batches(count, BLOCK_POSITIONS)
        ]

    def alike(self, outcomes: Array, block: Block) -> list[list[int]]:
        """The outcomes in groups that lead to the same positions, from all over a block."""
        found = defaultdict(list)
        for outcome in outcomes.tolist():
            offset = self.moves and self.moves.offsets[outcome]
            found[self.after.number[outcome, block.standings].tobytes(), offset].append(outcome)
        return list(found.values())

    def ahead(self, values: Array, outcome: int, block: Block) -> Array:
        """Rows of values by later position, at the positions to which an outcome leads from a block."""
        if self.moves:
            [later] = self.successors([outcome], np.r_[block.standings][:, None], np.r_[block.boards][None])
            return np.asarray(values.take(later, axis=1))
        numbers = self.after.number[outcome, block.standings]
        if (numbers == numbers[0]).all():
            return values.reshape(len(values), -1, self.boards_after)[:, numbers[0], None, block.boards]
        return values.reshape(len(values), -1, self.boards_after)[:, numbers, block.boards]

    def edges(self, positions: Array) -> Iterator[Edges]:
        """Where these positions lead. Outcomes that provably lead to the same position are merged."""
        if not len(positions):
            return
        standings, boards = np.divmod(positions, self.boards.shape[1])
        taken, moved = self.taken.take(positions), np.flatnonzero(self.gains.any(axis=1))
        by_kind, kind_of, in_reach = len(positions) >= MANY and len(self.odds[0]) > 1, taken, {}
        if by_kind:
            if self.floors is not None:
                in_reach = {player: self.boards[player].take(boards) > self.floors[player, 0] for player in moved}
            _, kind_of = distinct([taken, self.after.kinds.take(standings), *in_reach.values()])
        alike = defaultdict(list)
        for places in filter(len, groups(kind_of)):
            odds, among = self.odds[taken[places[0]]], standings.take(places[:1] if by_kind else places)
            counting = [player for player in moved if not in_reach or in_reach[player][places[0]]]
            numbers = self.after.number[list(odds)].take(among, axis=1)
            leads_to = zip(map(np.ndarray.tobytes, numbers), *self.gains[counting][:, list(odds)].tolist(), strict=True)
            merged: dict[int, int] = defaultdict(int)
            examples: dict[object, int] = {}
            for (outcome, weight), place in zip(odds.items(), leads_to, strict=True):
                merged[examples.setdefault(place, outcome)] += weight
            alike[tuple(merged), tuple(merged.values())].append(places)
        for (outcomes, weights), parts in alike.items():
            places = np.concatenate(parts)
            targets = self.successors(list(outcomes), standings.take(places), boards.take(places))
            yield Edges(places, targets, list(weights))
