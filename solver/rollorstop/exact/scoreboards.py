"""Scoreboards, many at a time: a row for each player and a column for each board.

Only differences matter, so a board holds how far each player is behind. All who can no longer catch up are
put just out of reach, which makes such boards alike and leaves a decided match with one board per winner.
"""

from collections.abc import Sequence
from math import lcm
from typing import Any

import numpy as np

from rollorstop.exact.arrays import Array, batches, distinct

BATCH_BOARDS = 2**23


def boards_from(scores: Array, reach: Sequence[int]) -> Array:
    """Boards from scores, where `reach` is the most that each player can still gain."""
    behind: Array = scores.max(axis=0) - scores
    np.minimum(behind, np.array(reach, behind.dtype)[:, None] + 1, out=behind)
    return behind


def advance(boards: Array, gains: Array, reach: Sequence[int]) -> tuple[Array, Array]:
    """Add each column of `gains` to each board.

    Returns the boards that come of it, and the index among them for each gain and board.
    """
    size = max(1, BATCH_BOARDS // gains.shape[1])
    if boards.shape[1] <= size:
        return _advance(boards, gains, reach)
    # Neighbouring boards lead to much the same ones, so merging in two steps saves most of the memory.
    after, found, count = np.empty((gains.shape[1], boards.shape[1]), np.int32), [], 0
    for batch in batches(boards.shape[1], size):
        grown, kinds = _advance(boards[:, batch], gains, reach)
        after[:, batch] = kinds + count
        found.append(grown)
        count += grown.shape[1]
    grown, found = np.hstack(found), []
    examples, kinds = distinct(grown)
    for row in after:
        row[:] = kinds[row]
    return grown.take(examples, axis=1), after


def _advance(boards: Array, gains: Array, reach: Sequence[int]) -> tuple[Array, Array]:
    narrow: Any = np.int16 if max(int(boards.max()), *reach) + int(gains.max()) < 2**15 - 1 else np.int32
    scores = gains.astype(narrow, order="C")[:, :, None] - boards.astype(narrow)[:, None, :]
    grown = boards_from(scores.reshape(len(boards), -1), reach)
    examples, kinds = distinct(grown)
    return grown.take(examples, axis=1), kinds.astype(np.int32).reshape(gains.shape[1], -1)


def final_shares(boards: Array) -> tuple[Array, int]:
    """Each player's share on each board at the end of a match, in weights over a scale."""
    scale = lcm(*range(1, len(boards) + 1))
    winning = boards == 0
    return (winning * (scale // winning.sum(axis=0))).astype(object), scale


def split_wins(scores: Array) -> Array:
    """How many of these finished matches each player won, with a k-way tie counted as 1/k."""
    winning = scores == scores.max(axis=0)
    tied = winning.sum(axis=0)
    wins: Array = np.sum([winning[:, tied == ways].sum(axis=1) / ways for ways in np.unique(tied)], axis=0)
    return wins
