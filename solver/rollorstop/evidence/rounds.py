"""The rounds of a log are held here as arrays, a batch at a time."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from rollorstop.exact.arrays import Array
from rollorstop.game.match import Match
from rollorstop.game.round_arrays import sets_of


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
    highest: Array  # the seats that may have had the highest total, if one that went over counted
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
            change(self.highest),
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
            highest=moved(self.highest),
            awards=self.awards and Awards(moved(self.awards.winners), moved(self.awards.told), self.awards.tie),
            throws={},
        )


def seating_of(match: Match, numbers: Array) -> Array:
    """Return the player in each seat, for rounds with these numbers."""
    seatings: Array = np.array([match.seating(match.played + phase) for phase in range(match.phases)]).T
    return seatings[:, numbers % match.phases]
