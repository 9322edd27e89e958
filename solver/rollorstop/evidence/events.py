"""An event is one thing that a log shows, and that the stated game either allows or does not."""

from dataclasses import dataclass
from typing import NamedTuple

NO_TURN = -1  # the final in a log of a seat that got no turn


class SeenTurn(NamedTuple):
    """A turn in a log: the `seat`, from 0, met this `best` with so many `leaders`, and ended on `final`."""

    seat: int
    best: int
    leaders: int
    final: int


@dataclass(frozen=True)  # as a tuple, it would be equal to a turn
class SeenRoll:
    """A choice in a log: the `seat`, from 0, met this `best` with so many `leaders`, and rolled on this `total`."""

    seat: int
    best: int
    leaders: int
    total: int


class SeenThrow(NamedTuple):
    """A throw in a log, which added so many `pips` to this `total`."""

    total: int
    pips: int


class SeenAward(NamedTuple):
    """The outcome of a round in a log. Every field but `tie` is a set of seats, as a bit mask."""

    holders: int  # those who held the best total
    winners: int  # those who scored, as the log has it
    told: int = -1  # those of whom the log says whether they scored; -1 is everybody
    tie: bool = False  # whether the log calls the round a tie
    highest: int = 0  # those who may have had the highest total, if one that went over counted
    outs: int = 0  # those who went out


@dataclass(frozen=True)
class SeenEnding:
    """A turn in a log of a variant: the seat after those `before` ended on `final`, which may be NO_TURN."""

    before: tuple[int, ...]
    final: int


@dataclass(frozen=True)
class SeenRound:
    """A round in a log of a variant, with its `finals`. The other fields are as in an award."""

    finals: tuple[int, ...]
    winners: int
    told: int
    tie: bool


Event = SeenTurn | SeenRoll | SeenThrow | SeenAward | SeenEnding | SeenRound


class Sighting(NamedTuple):
    """The `row` in which an event of a log first happened, and how many `times` it did in all."""

    row: int
    times: int
