"""Scoreboards, many at a time: a row for each player and a column for each board.

A board is canonical: it keeps only what can matter. Usually that is how far each player is behind, with all who
can no longer catch up put just out of reach, which leaves a decided match with one board per winner.
"""

from dataclasses import dataclass
from functools import cached_property
from math import lcm
from typing import Any, NamedTuple

import numpy as np

from rollorstop.exact.arrays import Array, batches, unique_columns
from rollorstop.game.match import Match
from rollorstop.game.strategy import CARD
from rollorstop.meter import charge_arrays

BATCH_BOARDS = 2**23
NO_FLOOR = -(2**62)  # below any score


class Moves(NamedTuple):
    """Where gains lead: from board `b`, gain `g` leads to the board numbered `table[slots[b] + offsets[g]]`."""

    table: Array
    slots: Array
    offsets: Array


@dataclass(frozen=True)
class Scoreboards:
    """The boards of one match, in which nobody gains more than `top_gain` in a round."""

    match: Match
    top_gain: int

    @cached_property
    def are_relative(self) -> bool:
        """Whether only the differences between scores matter."""
        return not (self.match.first_to or self.match.looks_at.scores)

    @cached_property
    def slack(self) -> int | None:
        """How far past hope a player must be before nobody cares how far; None if somebody always may.

        The card looks at the highest rival, with a credit: two turns' gain further back, that is never this
        player. But a player's own card looks at any distance, and so moves a best that others may heed.
        """
        if not self.are_relative:
            return None
        if CARD not in self.match.plays_by_player:
            return 0
        return None if self.match.looks_at.best else 2 * max(self.top_gain, self.match.rules.target)

    def floors(self, round: int, seat: int) -> Array:
        """Return a column with the score that stands for all out of each player's reach, before this seat's turn."""
        if self.slack is None:
            return np.array([[NO_FLOOR]])
        return np.array([[-left * self.top_gain - self.slack - 1] for left in self.match.chances_left(round, seat)])

    def canonical(self, scores: Array, round: int, seat: int) -> Array:
        """Return the boards that these scores make, just before this seat's turn."""
        if not self.are_relative:
            return scores
        boards: Array = scores - scores.max(axis=0)
        floors = np.maximum(self.floors(round, seat), np.iinfo(boards.dtype).min).astype(boards.dtype)
        np.maximum(boards, floors, out=boards)
        return boards

    def after_turn(self, boards: Array, gains: Array, round: int, seat: int) -> tuple[Array, Moves]:
        """Return the boards once the player in this seat has added each of `gains`, and the moves to them.

        Boards that differ only in that player's score lie on a line, along which their gains overlap. Each
        place on a line is looked at once, unless the gains lie so far apart that the lines are mostly empty.
        """
        player = self.match.player(round, seat)
        boards = _with_room(boards, gains)
        charge_arrays(3 * boards.nbytes)
        rivals = boards.copy()  # with the player's own row at 0
        if self.are_relative and len(boards) > 1:
            rivals -= np.delete(boards, player, axis=0).max(axis=0)
        own = rivals[player].copy()
        rivals[player] = 0
        index, line = unique_columns(rivals)
        lowest = own[index]
        highest = own[index]
        np.minimum.at(lowest, line, own)
        np.maximum.at(highest, line, own)
        lengths = highest.astype(np.int64) - lowest + gains.max() + 1
        places = int(lengths.sum())
        if places > len(gains) * len(own):
            by_player = np.zeros((len(boards), len(gains)), int)
            by_player[player] = gains
            return self._after(boards, by_player, round, seat + 1)

        charge_arrays(2 * 8 * len(own) + 5 * places)
        shifts = np.cumsum(lengths) - lengths - lowest
        slots = (shifts[line] + own).astype(np.int32)
        is_reached = np.zeros(places, bool)
        for gain in set(gains.tolist()):
            is_reached[gain:][slots] = True
        charge_arrays(int(np.count_nonzero(is_reached)) * (3 * 8 + 2 * boards[:, 0].nbytes))
        reached = np.flatnonzero(is_reached)
        on_line = np.repeat(np.arange(len(lengths), dtype=np.int32), lengths)[reached]
        scores = rivals.take(index, axis=1).take(on_line, axis=1)
        scores[player] = reached - shifts[on_line]
        after, numbers = _numbered(self.canonical(scores, round, seat + 1))
        table = np.zeros(places, np.int32)
        table[reached] = numbers
        return after, Moves(table, slots, gains)

    def after_round(self, boards: Array, gains: Array, round: int) -> tuple[Array, Array, Moves]:
        """Return what follows once each column of `gains` is added and the round is over.

        That is the boards on which play goes on; who has won the finished matches, numbered after those; and the moves.
        """
        after, moves = self._after(_with_room(boards, gains), gains, round + 1, 0)
        is_over = self.match.is_over(round + 1, after.max(axis=0))
        if not is_over.any():
            return after, np.empty((len(after), 0), bool), moves
        going_on = after[:, ~is_over]
        winners, finished = _numbered(winners_on(after[:, is_over]))
        numbers = np.empty(len(is_over), np.int32)
        numbers[~is_over] = np.arange(going_on.shape[1])
        numbers[is_over] = going_on.shape[1] + finished
        charge_arrays(3 * moves.table.nbytes)
        return going_on, winners, moves._replace(table=numbers[moves.table])

    def _after(self, boards: Array, gains: Array, round: int, seat: int) -> tuple[Array, Moves]:
        """Return the boards that each gain makes of each board, and the moves to them.

        Neighbours lead to much the same boards, so merging them in batches saves memory.
        """
        count = boards.shape[1]
        gains = gains.astype(boards.dtype, order="C")
        charge_arrays(4 * count * gains.shape[1])
        table = np.empty((gains.shape[1], count), np.int32)
        found = []
        numbered = 0
        for batch in batches(count, max(1, BATCH_BOARDS // len(table))):
            charge_arrays(2 * gains.nbytes * (batch.stop - batch.start))
            scores = (gains[:, :, None] + boards[:, None, batch]).reshape(len(boards), -1)
            after, numbers = _numbered(self.canonical(scores, round, seat))
            table[:, batch] = numbers.reshape(len(table), -1) + numbered
            found.append(after)
            numbered += after.shape[1]
        if len(found) > 1:
            charge_arrays(numbered * boards[:, 0].nbytes)
            after, numbers = _numbered(np.hstack(found))
            for row in table:
                row[:] = numbers[row]
        return after, Moves(table.ravel(), np.arange(count, dtype=np.int32), np.arange(len(table)) * count)


def _with_room(boards: Array, gains: Array) -> Array:
    """Return the boards in the narrowest integers that hold them with any gain added."""
    largest = max(int(boards.max()), -int(boards.min())) + int(gains.max())
    narrow: Any = np.min_scalar_type(-largest - 2)
    return boards.astype(narrow, copy=False)


def _numbered(columns: Array) -> tuple[Array, Array]:
    """Return the different columns, and which of them each column is."""
    index, inverse = unique_columns(columns)
    return columns.take(index, axis=1), inverse


def winners_on(scores: Array) -> Array:
    """Return whether each player has the highest score on each board."""
    winners: Array = scores == scores.max(axis=0)
    return winners


def tie_scale(players: int) -> int:
    """Return the least weight that any number of winners can share evenly."""
    return lcm(*range(1, players + 1))


def final_shares(winners: Array) -> Array:
    """Return each player's share of each finished match, in weights over `tie_scale`."""
    charge_arrays(5 * 8 * winners.size)  # the shares become Python integers
    shares: Array = (winners * (tie_scale(len(winners)) // winners.sum(axis=0))).astype(object)
    return shares


def split_wins(scores: Array) -> Array:
    """Return how many of these finished matches each player won, with a k-way tie counted as 1/k."""
    winners = winners_on(scores)
    tied = winners.sum(axis=0)
    wins: Array = np.sum([winners[:, tied == ways].sum(axis=1) / ways for ways in np.unique(tied)], axis=0)
    return wins
