"""What a simulator claims is held here, in a form that no longer depends on how it was written."""

from collections import Counter
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from rollorstop.game.match import Match
from rollorstop.game.rules import Rules
from rollorstop.game.strategy import Strategy

if TYPE_CHECKING:
    from rollorstop.verification.tally import Tally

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
}
AMOUNTS = (LENGTH, MEAN, THROWS)  # the others are chances
OF_THE_TABLE = (LENGTH, NOBODY, ALL_OUT)  # and of no seat
OF_A_TURN = (BUSTS, FINAL, MEAN, THROWS)  # without a seat, these are over all turns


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
    total: int | None = None  # the total that a claim of FINAL counts
    is_count: bool = True  # it was written as a count, not as a rate or a mean
    split: bool = False  # ties were split, so the count is not binomial
    called_wins: bool = False  # it is labelled wins beside ties or losses, so it may count sole wins

    @property
    def about(self) -> tuple[str, int | None, int | None, int]:
        """What the claim is about. Claims that are about the same thing must agree."""
        return self.measure, self.seat, self.total, self.games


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


Event = SeenTurn | SeenThrow | SeenAward


@dataclass
class Sightings:
    """A count of the events in a log, with the row in which each first happened.

    A key is the round's phase, which gives its seating, and the event.
    """

    times: Counter[tuple[int, Event]] = field(default_factory=Counter)
    first_row: dict[tuple[int, Event], int] = field(default_factory=dict)


class Setup(NamedTuple):
    """The game that the simulator was meant to play."""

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
    log: "Tally | None" = None
    implied: list[Claim] = field(default_factory=list)  # what a log implies, used only to check its summary


@dataclass(frozen=True)
class Unchecked:
    """A figure that was not checked: its `label`, its `place`, its `text`, and `why` not."""

    label: str
    place: str
    text: str
    why: str


@dataclass(frozen=True)
class Contradiction:
    """A finding that some figures cannot all be true, whatever the game."""

    place: str
    what: str


@dataclass
class Study:
    """All that an input says.

    Where the reader had to assume something, a doubt is the message with which to refuse if the figures then disagree.
    A suspect that explains them settles a `doubt`. Nothing settles a `firm_doubt`, such as one about who played.
    """

    runs: list[Run] = field(default_factory=list)
    reading: list[str] = field(default_factory=list)  # how the figures were read, in sentences
    unchecked: list[Unchecked] = field(default_factory=list)
    contradictions: list[Contradiction] = field(default_factory=list)
    doubt: str = ""
    firm_doubt: str = ""

    def note(self, sentence: str) -> None:
        """Add a sentence on how something was read, unless it is there already."""
        if sentence not in self.reading:
            self.reading.append(sentence)
