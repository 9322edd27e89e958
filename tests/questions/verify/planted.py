"""Every suspect, planted in the student's simulator. The tests try each once, and `bench/diagnosis.py` many times."""

from io import StringIO
from typing import NamedTuple

from rollorstop import Rules, verify
from tests.questions.verify import student

GAMES = 4000


class Bug(NamedTuple):
    fault: str
    seat: int | None = None
    stop: int | None = None  # for all seats, in place of the cheat sheet
    dice: int = 1
    zeroed: bool = True

    def __str__(self):
        seat = f" in seat {self.seat}" if self.seat else ""
        return (
            self.fault
            + seat
            + (f", under stop:{self.stop}" if self.stop else "")
            + ", totals as they fell" * (not self.zeroed)
        )

    def verified(self, seed):
        """The verdict on a log, or on a sweep if that is where the bug sits."""
        if self.fault in ("counts-carried", "rates-truncated"):
            return verify(Rules(12), StringIO(student.sweep(GAMES, seed, self.fault)), seat=1)
        target = 12 * self.dice
        log = student.log(GAMES, seed, target=target, **self._asdict())
        return verify(Rules(target, dice=self.dice), StringIO(log), strategy=self.stop and f"stop:{self.stop}")

    def place(self, found):
        """The number of its cause among those that fit, or None if it is not listed."""
        return next((each.cause for each in found.suspects if (each.id, each.seat) == (self.fault, self.seat)), None)


OF_PLAY = ["bust-at-target", "stops-late", "stops-early", "ignores-best", "bust-can-win", "beat:9"]
BUGS = [
    *map(Bug, ["die-short", "die-long", "die-loaded", *OF_PLAY]),
    Bug("die-rounded", stop=9),
    Bug("bust-at-target", zeroed=False),
    Bug("dice-flat", stop=19, dice=2),
    *(Bug(fault, seat=2 + index % 2) for index, fault in enumerate(OF_PLAY)),
    Bug("stops-late", seat=1),
    *map(Bug, ["ties-first", "ties-last", "ties-none", "ties-playoff", "seats-reversed"]),
    *(Bug(fault, stop=10) for fault in ["out-scores", "out-to-last", "first-maximum", "last-maximum"]),
    *map(Bug, ["start-rotates", "games-repeated", "counts-carried", "rates-truncated"]),
]
