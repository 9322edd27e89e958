"""Scoreboards, many at a time: a row for each player and a column for each board.

A board is canonical: it keeps only what can matter. Usually that is how far each player is behind, with all who
can no longer catch up put just out of reach, which leaves a decided match with one board per winner.
"""

from dataclasses import dataclass
from math import lcm
from typing import Any, NamedTuple

import numpy as np

from rollorstop.exact.arrays import Array, batches, distinct
from rollorstop.game.match import Match, Sight
from rollorstop.game.strategy import CARD

BATCH_BOARDS = 2**23
FEW_SUMS = 2**11  # of a board and a gain: up to here, looking at each is quicker than finding lines


class Moves(NamedTuple):
    """Where gains lead: from board `b`, gain `g` leads to the board numbered `table[slots[b] + offsets[g]]`."""

    table: Array
    slots: Array
    offsets: Array


@dataclass(frozen=True)
class Scoreboards:
    """The boards of one match, in which nobody gains more than `top_gain` in a round."""

    match: Match
    sight: Sight
    top_gain: int

    @property
    def relative(self) -> bool:
        """Do only the differences between scores matter?"""
        return not (self.match.first_to or self.sight.scores)

    @property
    def slack(self) -> int | None:
        """How far past hope a player must be before nobody cares how far; None if somebody always may.

        The card looks at the highest rival, with a credit: two turns' gain further back, that is never this
        player. But a player's own card looks at any distance, and so moves a best that others may heed.
        """
        with_card = CARD in self.match.plays_by_player
        if not self.relative or (with_card and self.sight.best):
            return None
        return 2 * max(self.top_gain, self.match.rules.target) * with_card

    def floors(self, round: int, seat: int) -> Array | None:
        """For each player, the score that stands for all out of reach, just before this seat's turn."""
        if self.slack is None:
            return None
        return np.array([[-left * self.top_gain - self.slack - 1] for left in self.match.chances_left(round, seat)])

    def canonical(self, scores: Array, round: int, seat: int) -> Array:
        if not self.relative:
            return scores
        boards: Array = scores - scores.max(axis=0)
        if (floors := self.floors(round, seat)) is not None:
            np.maximum(boards, np.maximum(floors, np.iinfo(boards.dtype).min).astype(boards.dtype), out=boards)
        return boards

    def after_turn(self, boards: Array, gains: Array, round: int, seat: int) -> tuple[Array, Moves]:
        """The boards once the player in this seat has added each of `gains`.

        Boards that differ only in that player's score lie on a line, along which their gains overlap. Each
        place on a line is looked at once, which spares most of the time and memory.
        """
        player, boards = self.match.player(round, seat), _with_room(boards, gains)
        rivals = np.delete(boards, player, axis=0)
        if len(rivals) and len(gains) * boards.shape[1] > FEW_SUMS:
            anchor = rivals.max(axis=0) * self.relative
            examples, line = distinct(rivals - anchor)
            own = boards[player] - anchor
            low, high = own[examples], own[examples]
            np.minimum.at(low, line, own)
            np.maximum.at(high, line, own)
            lengths = high.astype(np.int64) - low + gains.max() + 1
            if lengths.sum() < len(gains) * len(own):
                shifts = np.cumsum(lengths) - lengths - low
                slots, used = shifts[line] + own, np.zeros(lengths.sum(), bool)
                for gain in set(gains.tolist()):
                    used[gain:][slots] = True
                places = np.flatnonzero(used)
                on_line = np.repeat(np.arange(len(lengths), dtype=np.int32), lengths)[places]
                scores = (boards[:, examples] - anchor[examples]).take(on_line, axis=1)
                scores[player] = places - shifts[on_line]
                table = np.zeros(len(used), np.int32)
                after, table[places] = _numbered(self.canonical(scores, round, seat + 1))
                return after, Moves(table, slots.astype(np.int32), gains)
        by_player = np.zeros((len(boards), len(gains)), int)
        by_player[player] = gains
        return self._after(boards, by_player, round, seat + 1)

    def after_round(self, boards: Array, gains: Array, round: int) -> tuple[Array, Array, Moves]:
        """Add each column of `gains`, and end the round.

        Returns the boards on which play goes on, and for the finished ones, numbered after those, who has won.
        """
        after, moves = self._after(_with_room(boards, gains), gains, round + 1, 0)
        over = self.match.is_over(round + 1, after.max(axis=0))
        if not over.any():
            return after, np.empty((len(after), 0), bool), moves
        going_on, numbers = after[:, ~over], np.empty(len(over), np.int32)
        winners, kinds = _numbered(winners_on(after[:, over]))
        numbers[~over], numbers[over] = np.arange(going_on.shape[1]), going_on.shape[1] + kinds
        return going_on, winners, moves._replace(table=numbers[moves.table])

    def _after(self, boards: Array, gains: Array, round: int, seat: int) -> tuple[Array, Moves]:
        """Each gain on each board. Neighbours lead to much the same boards, so merging in batches saves memory."""
        count, gains = boards.shape[1], gains.astype(boards.dtype, order="C")
        table, found, numbered = np.empty((gains.shape[1], count), np.int32), [], 0
        for batch in batches(count, max(1, BATCH_BOARDS // gains.shape[1])):
            scores = (gains[:, :, None] + boards[:, None, batch]).reshape(len(boards), -1)
            after, kinds = _numbered(self.canonical(scores, round, seat))
            table[:, batch] = kinds.reshape(len(table), -1) + numbered
            found.append(after)
            numbered += after.shape[1]
        if len(found) > 1:
            after, kinds = _numbered(np.hstack(found))
            for row in table:
                row[:] = kinds[row]
        return after, Moves(table.ravel(), np.arange(count, dtype=np.int32), np.arange(len(table)) * count)


def _with_room(boards: Array, gains: Array) -> Array:
    """The boards in the narrowest integers that hold them with any gain added."""
    largest = max(int(boards.max()), -int(boards.min())) + int(gains.max())
    narrow: Any = np.min_scalar_type(-largest - 2)
    return boards.astype(narrow, copy=False)


def _numbered(columns: Array) -> tuple[Array, Array]:
    examples, kinds = distinct(columns)
    return columns.take(examples, axis=1), kinds


def winners_on(scores: Array) -> Array:
    winners: Array = scores == scores.max(axis=0)
    return winners


def final_shares(winners: Array) -> tuple[Array, int]:
    """Each player's share of each finished match, in weights over a scale."""
    scale = lcm(*range(1, len(winners) + 1))
    return (winners * (scale // winners.sum(axis=0))).astype(object), scale


def split_wins(scores: Array) -> Array:
    """How many of these finished matches each player won, with a k-way tie counted as 1/k."""
    winners = winners_on(scores)
    tied = winners.sum(axis=0)
    wins: Array = np.sum([winners[:, tied == ways].sum(axis=1) / ways for ways in np.unique(tied)], axis=0)
    return wins
