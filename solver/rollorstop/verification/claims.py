"""What a simulator claims, in a form that no longer depends on how it was written."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

# What is counted: rounds taken, busts, turns that end on a total, rounds with the best total, and matches won.
WINS, BUSTS, FINAL, BEST, SHARE = "wins", "busts", "final", "best", "share"


class Claim(NamedTuple):
    """Something happened from `low` to `high` times in so many games: a rounded figure leaves a range."""

    measure: str
    seat: int  # from 0
    low: float
    high: float
    games: int
    text: str  # as it was written
    total: int | None = None
    is_count: bool = True  # as it was written
    split: bool = False  # ties were split, so the count is not binomial


class SeenTurn(NamedTuple):
    seat: int
    best: int
    leaders: int
    final: int


class SeenAward(NamedTuple):
    """The seats that held the best total, and those that the log says scored."""

    holders: int
    winners: int


@dataclass
class Seen:
    """How often each thing happened in a log, and the row in which it first did."""

    times: Counter[SeenTurn | SeenAward] = field(default_factory=Counter)
    first_row: dict[SeenTurn | SeenAward, int] = field(default_factory=dict)


@dataclass(frozen=True)
class Claims:
    players: int
    games: int
    claims: list[Claim]
    reading: list[str]  # how the figures were read, in sentences
    complete: dict[int, int] = field(default_factory=dict)  # the games of each seat whose finals are all listed
    seen: tuple[Seen, Seen] | None = None  # in a log: as it stands, and with its seats reversed
