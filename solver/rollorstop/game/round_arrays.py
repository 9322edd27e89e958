"""The round's transition for many rounds at once. A test holds it to `game.round`.

Finals and gains have a row for each seat and a column for each round.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from rollorstop.game.scoring import Scoring
from rollorstop.game.ties import TieRule
from rollorstop.game.turn import OUT

Array = NDArray[Any]


class StandingArrays(NamedTuple):
    """The `Standing` of many rounds, with an array for each of its fields."""

    best: Array
    leaders: Array
    takers: Array

    @classmethod
    def empty(cls, rounds: int) -> "StandingArrays":
        """Return the standings of so many rounds before their first turn."""
        return cls(*np.zeros((3, rounds), np.int32))

    def after(self, seat: int, finals: Array, ties: TieRule) -> "StandingArrays":
        """Return the standings once a seat, counted from 0, has ended on these totals."""
        beats = finals > self.best
        matches = (finals == self.best) & (finals != OUT)
        takers = np.where(matches, ties.takers_after_tie(self.takers, 1 << seat), self.takers)
        return StandingArrays(
            best=np.maximum(self.best, finals),
            leaders=np.where(beats, 1, self.leaders + matches),
            takers=np.where(beats, 1 << seat, takers),
        )

    def gains(self, finals: Array, scoring: Scoring) -> Array:
        """Return all that each seat scores in rounds that have ended so, once any draw has left one taker."""
        gains: Array = scoring.for_turn(finals) + seats_in(self.takers, len(finals)) * scoring.for_round(self.best)
        return gains


def seats_in(masks: Array, players: int) -> Array:
    """Return a row for each seat, with 1 under the sets of seats that hold it."""
    return masks >> np.arange(players, dtype=np.int32)[:, None] & 1


def sets_of(members: Array) -> Array:
    """Return the sets of seats that `seats_in` would turn into these rows."""
    masks: Array = (members << np.arange(len(members))[:, None]).sum(axis=0)
    return masks
