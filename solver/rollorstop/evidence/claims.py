"""A claim is one figure of a simulator, and an event is one thing that its log shows."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from more_itertools import all_equal, map_reduce

from rollorstop.game.checked_variant import CheckedVariant
from rollorstop.game.match import Match
from rollorstop.game.rules import Rules
from rollorstop.game.strategy import SHEET, Strategy, name_of

SHARE = "share"
LENGTH = "length"
WINS = "wins"
ALONE = "alone"
TIES = "ties"
LOSSES = "losses"
BEST = "best"
NOBODY = "nobody"
ALL_OUT = "all_out"
BUSTS = "busts"
FINAL = "final"
MEAN = "mean"
THROWS = "throws"
FIRST_THROW = "first_throw"
MEASURES = {  # each in words, in the order of their checks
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
    FIRST_THROW: "first throw is",
}
AMOUNTS = (LENGTH, MEAN, THROWS)  # the others are chances
OF_THE_TABLE = (LENGTH, NOBODY, ALL_OUT)  # and of no seat
OF_A_TURN = (BUSTS, FINAL, MEAN, THROWS, FIRST_THROW)  # without a seat, these are over all turns
NO_TURN = -1  # the final in a log of a seat that got no turn
FILE = "file"  # the setting that numbers the files, where there are several


class Subject(NamedTuple):
    """What a figure is about. The fields are those of a claim."""

    measure: str
    seat: int | None
    total: int | None = None

    @classmethod
    def of_final(cls, seat: int | None, final: int) -> "Subject":
        """Return the subject of how often a turn ends so."""
        return cls(FINAL, seat, final) if final else cls(BUSTS, seat)


class Claim(NamedTuple):
    """One figure: over so many `games`, the `measure` adds up to between `low` and `high`.

    It is a range because a rounded figure leaves one.
    """

    measure: str
    seat: int | None  # from 0; None for the whole table
    low: float
    high: float
    games: int
    text: str  # as it was written
    number: float  # as it was read
    place: str = ""  # where in the input it stands
    total: int | None = None  # the total that a claim of FINAL counts, or the pips of a FIRST_THROW
    is_count: bool = True  # it was written as a count, not as a rate or a mean
    split: bool = False  # ties were split, so the count is not binomial
    called_wins: bool = False  # it is labelled wins beside ties or losses, so it may count sole wins
    may_be_rate: bool = False  # it was read as a percentage, but has no sign

    @classmethod
    def never(cls, subject: Subject, games: int) -> "Claim":
        """Return the claim that something did not happen in so many games."""
        return cls(subject.measure, subject.seat, low=0, high=0, games=games, text="0", number=0, total=subject.total)

    @property
    def subject(self) -> Subject:
        """What the claim is about."""
        return Subject(self.measure, self.seat, self.total)

    @property
    def about(self) -> tuple[Subject, int]:
        """The subject and the games. Claims that have the same must agree."""
        return self.subject, self.games

    def turns(self, players: int) -> int:
        """Return how many values the sum is over: one for each game, or for each turn of all seats."""
        return self.games * (players if self.seat is None and self.measure in OF_A_TURN else 1)


def from_one(seat: int | None) -> int | None:
    """Return a seat as users count it, or None for the whole table."""
    return None if seat is None else seat + 1


def subject_of(measure: str, seat: int | None, total: int | None) -> str:
    """Return in words what a figure is about, for a seat counted from 1.

    >>> subject_of(FINAL, 2, 9), subject_of(BUSTS, None, None), subject_of(TIES, None, None)
    ('seat 2 ends on 9', 'all seats, busts', 'ties')
    """
    what = f"{MEASURES[measure]} {total}" if total else MEASURES[measure]
    if seat is None:
        return f"all seats, {what}" if measure in OF_A_TURN else what
    return f"{'player' if measure == SHARE else 'seat'} {seat} {what}"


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


class Setup(NamedTuple):
    """The game that the simulator was meant to play."""

    rules: Rules
    strategies: tuple[Strategy, ...]
    match: Match | None
    variant: CheckedVariant | None = None

    def __hash__(self) -> int:
        """Return a hash by names, since a user's own strategy or play may be an object that has none."""
        return hash((self.rules, *map(name_of, self.strategies)))

    @property
    def by_seat(self) -> tuple[Strategy, ...] | None:
        """The strategy of each seat, whoever sits there. None if the players differ, or watch the score."""
        plays = self.match.plays_by_player if self.match else (SHEET,)
        if not all_equal(plays) or (self.match and self.match.looks_at.lead):
            return None
        return self.strategies if plays[0] == SHEET else plays


def strategy_names(lineups: Iterable[Sequence[Strategy]]) -> tuple[str, ...]:
    """Return the name of each seat's strategy in several games, with K for a threshold that differs between them.

    >>> strategy_names([["stop:7", "beat:1", "sheet"], ["stop:8", "beat:1", "stop:9"]])
    ('stop:K', 'beat:1', 'sheet or stop:9')
    """

    def name(strategies: Iterable[Strategy]) -> str:
        by_kind = map_reduce(sorted(set(map(name_of, strategies))), lambda each: each.partition(":")[0])
        return " or ".join(f"{kind}:K" if names[1:] else names[0] for kind, names in by_kind.items())

    return tuple(map(name, zip(*lineups, strict=False)))
