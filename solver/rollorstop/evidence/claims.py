"""A claim is one figure of a simulator: a measure, of a seat or of the whole table, over so many games."""

from typing import NamedTuple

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


def subject_of(measure: str, seat: int | None, total: int | None, by_player: bool = False) -> str:
    """Return in words what a figure is about, for a seat or a player counted from 1.

    >>> subject_of(FINAL, 2, 9), subject_of(BUSTS, None, None), subject_of(TIES, None, None)
    ('seat 2 ends on 9', 'all seats, busts', 'ties')
    """
    what = f"{MEASURES[measure]} {total}" if total else MEASURES[measure]
    if seat is None:
        return f"all seats, {what}" if measure in OF_A_TURN else what
    return f"{'player' if by_player or measure == SHARE else 'seat'} {seat} {what}"
