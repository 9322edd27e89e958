"""Every suspect, planted in the student's simulator. The tests try each once, and `bench/diagnosis.py` many times."""

from io import StringIO
from typing import NamedTuple

from rollorstop import Rules, verify
from rollorstop.game.named_variants import VARIANTS
from tests.questions.verify import student

GAMES = 4000


class Bug(NamedTuple):
    fault: str
    seat: int | None = None
    stop: int | None = None  # for all seats, in place of the cheat sheet
    dice: int = 1
    zeroed: bool = True
    games: int = GAMES

    def __str__(self):
        seat = f" in seat {self.seat}" if self.seat else ""
        return (
            self.fault
            + seat
            + (f", under stop:{self.stop}" if self.stop else "")
            + ", totals as they fell" * (not self.zeroed)
        )

    def verified(self, seed):
        """The verdict on a log, or on a sweep or a summary if that is where the bug sits."""
        if self.fault in ("counts-carried", "rates-truncated"):
            return verify(Rules(12), StringIO(student.sweep(GAMES, seed, self.fault)), seat=1)
        if self.fault == "mean-without-busts":
            return verify(Rules(12), StringIO(student.summary(GAMES, seed, self.fault)))
        target = 12 * self.dice
        log = student.log(seed=seed, target=target, **self._asdict())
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
    *map(Bug, ["bust-ignored", "mean-without-busts"]),
    *(Bug(name) for name in VARIANTS if name not in ("choose-dice", "one-resets")),
    Bug("one-resets", games=20_000),
    Bug("choose-dice", stop=19, dice=2),
]

# Bugs that are no suspect, so that any cause which is named for one is wrong.
UNLISTED = ["total-kept", "if-for-while", "throw-reused", "two-throws", "face-0", "target-high"]
UNLISTED += ["bust-thrown-again", "bust-starts-over", "best-is-last", "stops-by-lot", "lowest-wins"]
FORMS = ["wins", "wins,busts", "busts,mean", "wins,busts,mean", "log"]


def unlisted(fault, form, games, players, stop, seed=1):
    """The verdict on a simulator with such a bug, from a log or from these columns of a summary."""
    game = {"players": players, "stop": stop}
    text = (
        student.log(games, seed, fault, **game) if form == "log" else student.summary(games, seed, fault, form, **game)
    )
    return verify(Rules(12, players), StringIO(text), strategy=stop and f"stop:{stop}")
