"""`Standing` for many rounds at once. Finals and scores have a row for each seat and a column for each round."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from rollorstop.game.ties import TieRule
from rollorstop.game.turn import OUT

Column = NDArray[Any]


class StandingArrays(NamedTuple):
    best: Column
    leaders: Column
    takers: Column

    @classmethod
    def empty(cls, rounds: int) -> "StandingArrays":
        return cls(*np.zeros((3, rounds), np.int32))

    def after(self, seat: int, finals: Column, ties: TieRule) -> "StandingArrays":
        beats, level = finals > self.best, (finals == self.best) & (finals != OUT)
        takers = np.where(level, ties.takers_after_tie(self.takers, 1 << seat), self.takers)
        return StandingArrays(
            np.maximum(self.best, finals), np.where(beats, 1, self.leaders + level), np.where(beats, 1 << seat, takers)
        )


def seats_in(masks: Column, players: int) -> Column:
    """For each seat and set of seats, 1 if the seat is in it."""
    return masks >> np.arange(players, dtype=np.int32)[:, None] & 1


def sets_of(members: Column) -> Column:
    """The reverse of `seats_in`."""
    masks: Column = (members << np.arange(len(members))[:, None]).sum(axis=0)
    return masks
