"""The rounds of a log are held here as arrays, a batch at a time."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from rollorstop.exact.arrays import Array
from rollorstop.game.match import Match
from rollorstop.game.round_arrays import sets_of

ANY_BUST = 2**30  # as a total, for an OUT that may have been any total over the target


class Awards(NamedTuple):
    """The fields of `SeenAward` that a log gives, each with an entry for every round."""

    winners: Array
    told: Array
    tie: Array


class LoggedRounds(NamedTuple):
    """A batch of a log's rounds, which never splits a match. Every array has a column for each round."""

    rows: Array  # in the file
    numbers: Array  # among those that the log has of the match, from 0
    finals: Array  # with a row for each seat
    rolled_on: Array  # likewise: the last total on which the log shows a choice to roll, or 0
    first_throws: Array  # likewise: the pips of each turn's first throw, or 0 where the log does not show them
    fallen: Array  # likewise: the totals as they fell, also past the target
    awards: Awards | None
    throws: dict[int, Array]  # how many, for the seats that the log tells it of

    def mapped(self, change: Callable[[Array], Array]) -> LoggedRounds:
        """Return the rounds with each of their arrays changed."""
        return LoggedRounds(
            change(self.rows),
            change(self.numbers),
            change(self.finals),
            change(self.rolled_on),
            change(self.first_throws),
            change(self.fallen),
            self.awards and Awards(*map(change, self.awards)),
            {seat: change(throws) for seat, throws in self.throws.items()},
        )

    def seated(self, columns: Array) -> LoggedRounds:
        """Return the rounds with each seat taken from the log's column that `columns` gives for it, round by round.

        Counts of throws are dropped, since a log may have them for only some columns.
        """

        def moved(seats: Array) -> Array:
            return sets_of(seats >> columns & 1)

        return self._replace(
            finals=np.take_along_axis(self.finals, columns, axis=0),
            rolled_on=np.take_along_axis(self.rolled_on, columns, axis=0),
            first_throws=np.take_along_axis(self.first_throws, columns, axis=0),
            fallen=np.take_along_axis(self.fallen, columns, axis=0),
            awards=self.awards and Awards(moved(self.awards.winners), moved(self.awards.told), self.awards.tie),
            throws={},
        )

    def rotated(self, start: int, step: int = 1) -> LoggedRounds:
        """Return the rounds by seat, if the column `start` began the first, and that moves on by `step` each round."""
        players, rounds = self.finals.shape
        return self.seated(np.add.outer(np.arange(players), start + step * np.arange(rounds)) % players)


def rotations(players: int) -> list[tuple[int, int]]:
    """Return each way for the start to go round, the usual one first: who starts first, and the step to the next.

    >>> rotations(2), len(rotations(3))
    ([(0, 1), (1, 1)], 6)
    """
    return [(first, step) for step in ((1, -1) if players > 2 else (1,)) for first in range(players)]


def seating_of(match: Match, numbers: Array) -> Array:
    """Return the player in each seat, for rounds with these numbers."""
    seatings: Array = np.array([match.seating(match.played + phase) for phase in range(match.phases)]).T
    return seatings[:, numbers % match.phases]
