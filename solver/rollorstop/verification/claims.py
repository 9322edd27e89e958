"""What a simulator claims, in a form that no longer depends on how it was written."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from rollorstop.game.match import Match
from rollorstop.game.rules import Rules
from rollorstop.game.strategy import Strategy

SHARE, LENGTH, WINS, ALONE, TIES, LOSSES, BEST = "share", "length", "wins", "alone", "ties", "losses", "best"
NOBODY, ALL_OUT, BUSTS, FINAL, MEAN, THROWS = "nobody", "all_out", "busts", "final", "mean", "throws"
MEASURES = {  # in the order of their checks
    SHARE: "match wins",
    LENGTH: "mean length",
    WINS: "wins",
    ALONE: "sole wins",
    TIES: "ties",
    LOSSES: "losses",
    BEST: "has the best",
    NOBODY: "rounds with no winner",
    ALL_OUT: "rounds with everyone out",
    BUSTS: "busts",
    FINAL: "ends on",
    MEAN: "mean total",
    THROWS: "mean throws",
}
AMOUNTS = (LENGTH, MEAN, THROWS)  # the others are chances
OF_THE_TABLE = (LENGTH, NOBODY, ALL_OUT)  # and of no seat
OF_A_TURN = (BUSTS, FINAL, MEAN, THROWS)  # without a seat, these are over all turns


class Claim(NamedTuple):
    """Over so many games, something adds up to between `low` and `high`: a rounded figure leaves a range."""

    measure: str
    seat: int | None  # from 0; None for the whole table
    low: float
    high: float
    games: int
    text: str  # as it was written
    number: float  # as it was read
    place: str = ""
    total: int | None = None
    is_count: bool = True  # as it was written
    split: bool = False  # ties were split, so the count is not binomial
    called_wins: bool = False  # beside ties or losses, which may make them sole wins

    @property
    def about(self) -> tuple[str, int | None, int | None, int]:
        """Claims that are about the same thing must agree."""
        return self.measure, self.seat, self.total, self.games


def subject_of(measure: str, seat: int | None, total: int | None) -> str:
    """What a figure is about, for a seat counted from 1.

    >>> subject_of(FINAL, 2, 9), subject_of(BUSTS, None, None), subject_of(TIES, None, None)
    ('seat 2 ends on 9', 'all seats, busts', 'ties')
    """
    what = f"{MEASURES[measure]} {total}" if total else MEASURES[measure]
    if seat is None:
        return f"all seats, {what}" if measure in OF_A_TURN else what
    return f"{'player' if measure == SHARE else 'seat'} {seat} {what}"


class SeenTurn(NamedTuple):
    seat: int
    best: int
    leaders: int
    final: int


class SeenThrow(NamedTuple):
    total: int  # before it
    pips: int


class SeenAward(NamedTuple):
    """The seats that held the best total, and those that the log says scored. All are sets of seats."""

    holders: int
    winners: int
    told: int = -1  # of whom it says whether they scored
    tie: bool = False  # it calls the round one
    highest: int = 0  # who may have had the highest total, if one that went over counted


Event = SeenTurn | SeenThrow | SeenAward


@dataclass
class Sightings:
    """How often each thing happened in a log, and the row in which it first did, by the round's seating."""

    times: Counter[tuple[int, Event]] = field(default_factory=Counter)
    first_row: dict[tuple[int, Event], int] = field(default_factory=dict)


class Setup(NamedTuple):
    """What was meant to be played."""

    rules: Rules
    strategies: tuple[Strategy, ...]
    match: Match | None


@dataclass
class Run:
    """The figures of one setup. A sweep has several runs, told apart by their `settings`."""

    setup: Setup
    games: int
    claims: list[Claim]
    settings: dict[str, int] = field(default_factory=dict)
    complete: dict[int | None, int] = field(default_factory=dict)  # the games of each seat whose finals are all listed
    sightings: tuple[Sightings, Sightings] | None = None  # in a log: as it stands, and with its seats reversed
    implied: list[Claim] = field(default_factory=list)  # by a log, and only to hold its summary to


@dataclass(frozen=True)
class Unchecked:
    """A figure that was not checked: its `label`, its `place`, its `text`, and `why` not."""

    label: str
    place: str
    text: str
    why: str


@dataclass(frozen=True)
class Contradiction:
    """Figures that cannot both be true, whatever the game."""

    place: str
    what: str


@dataclass
class Study:
    """All that an input says. A `doubt` is the refusal to give, unless the figures bear the reading out."""

    runs: list[Run] = field(default_factory=list)
    reading: list[str] = field(default_factory=list)  # how the figures were read, in sentences
    unchecked: list[Unchecked] = field(default_factory=list)
    contradictions: list[Contradiction] = field(default_factory=list)
    doubt: str = ""

    def note(self, sentence: str) -> None:
        """Say once how something was read."""
        if sentence not in self.reading:
            self.reading.append(sentence)
