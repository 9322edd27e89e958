"""What a job will cost, estimated before it starts.

An estimate counts operations and prices them in seconds of the machine in docs/performance.md. It never reads
a clock, so a job is taken or refused alike everywhere. `bench/calibrate.py` sets estimates beside measurements.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import log2

from rollorstop.errors import TooLargeError
from rollorstop.game.rules import Rules, ties_of, turn_of
from rollorstop.game.strategy import EXPLOIT, OPTIMAL, Strategy
from rollorstop.game.turn import Turn

SECONDS = 600
BYTES = 3.5e9  # of 4 GB, less the interpreter and its libraries
SMALLER = "try a lower `target`, or fewer `players` or games"


@dataclass(frozen=True)
class Work:
    """Time, the memory needed meanwhile, and the memory kept after. A sum is one job after the other."""

    seconds: float = 0.0
    bytes: float = 0.0
    kept: float = 0.0

    def __add__(self, other: "Work") -> "Work":
        return Work(self.seconds + other.seconds, max(self.bytes, other.bytes), self.kept + other.kept)

    def times(self, count: float) -> "Work":
        return Work(self.seconds * count, self.bytes, self.kept * count)

    @property
    def affordable(self) -> bool:
        return self.seconds <= SECONDS and self.bytes + self.kept <= BYTES


def total_work(parts: Iterable[Work]) -> Work:
    """The sum, or as much of it as shows it to be too large."""
    total = Work()
    for part in parts:
        total += part
        if not total.affordable:
            break
    return total


def afford(work: Work | Iterable[Work], job: str, advice: str = SMALLER) -> None:
    """Refuse a job that is too large."""
    total = work if isinstance(work, Work) else total_work(work)
    if not total.affordable:
        needs = "more than ten minutes" if total.seconds > SECONDS else "more than 4 GB of memory"
        raise TooLargeError(f"{job} would take {needs}: {advice}")


def sum_seconds(bits: float) -> float:
    return 45e-9 + bits * 0.09e-9


def product_seconds(bits: float, other_bits: float) -> float:
    short, long = sorted((bits / 30 + 1, other_bits / 30 + 1))
    karatsuba: float = min(1.0, (70 / short) ** 0.4)
    return 45e-9 + short * long * karatsuba * 1.8e-9


def fraction_work(count: float, bits: float) -> Work:
    """Reducing so many fractions, and holding them as text."""
    return Work(count * (12e-6 + bits**2 * 6e-12), kept=count * (700 + bits * 2.2))


def integer_bytes(bits: float) -> float:
    """Past 512 bytes an integer leaves Python's pools for the system's heap, which fragments."""
    size = 48 + bits / 7.5
    return size if size <= 512 else size * 1.3


def turn_bits(turn: Turn) -> float:
    return turn.longest * log2(turn.outcomes)


def usual_endings(turn: Turn) -> int:
    """How many endings a sensible policy has: one throw's width, unless the throws run out first."""
    finals = turn.finals.bit_count()
    return 1 + (finals if turn.max_rolls else min(finals, turn.top_throw))


def turn_cells(turn: Turn) -> int:
    """The positions of a turn that the rules tell apart."""
    return (turn.counted(turn.longest) + 1) * (turn.target + 1)


def endings_seconds(turn: Turn) -> float:
    """Playing one policy forwards."""
    bits, cells = turn_bits(turn), turn_cells(turn)
    rolling = cells * (0.3 if turn.counts_rolls else 0.5)
    step = product_seconds(bits, log2(turn.outcomes)) + sum_seconds(bits)
    return cells * 1.2e-7 + rolling * (len(turn.throws) * 0.35 + 1.5) * step


def choices_work(turn: Turn, cases: float) -> Work:
    """Deciding so many turns in floats."""
    cells = len(turn.choice_rolls) * (turn.target + 1)
    batch = min(cases, max(32, 2**17 // max(1, cells)))
    per_cell = (12 + 0.9 * len(turn.throws)) * 1e-9 + 7e-6 / batch
    return Work(3e-4 + cells * cases * per_cell, cells * batch * 36)


def options_work(rules: Rules, rounds: int = 1) -> Work:
    """The exact value of every position in one turn, with so many rounds to play."""
    turn = turn_of(rules)
    bits, cells = turn_bits(turn) * rules.players * rounds, turn_cells(turn)
    step = product_seconds(bits, log2(turn.outcomes)) + sum_seconds(bits)
    seconds = cells * (8e-6 + (max(turn.throws, default=0) * 0.7 + 3) * step)
    return Work(seconds, cells * integer_bytes(bits))


def round_work(rules: Rules, strategies: Sequence[Strategy] = ()) -> Work:
    """Finding the policies of a round, and playing it."""
    turn, players = turn_of(rules), rules.players
    strategies = strategies or [OPTIMAL] * players
    own = sum(map(callable, strategies))
    leaders = players / 2 if ties_of(rules).drawn or own else 1
    bits, ends = turn_bits(turn), usual_endings(turn)
    # Best play meets only the bests that it would stop on, and a plain strategy those that earlier seats add.
    solved = all(strategy in (OPTIMAL, EXPLOIT) for strategy in strategies)
    bests = ends if solved else rules.target if own else min(rules.target, ends * players)
    policies = 1 if solved and rules.scoring == "totals" else bests * (players if turn.max_rolls or own else 1)
    finding = choices_work(turn, (rules.target + 1) * leaders).times(players + strategies.count(EXPLOIT))
    asking = own * bests * leaders * turn_cells(turn) * 0.8e-6
    long = bits * players / 2
    each_lead = ends * (product_seconds(long, bits) + 4 * sum_seconds(long)) * 0.6 + 3 * product_seconds(long, long)
    playing = players * bests * leaders * each_lead + players * rules.target * leaders * 3e-6
    memory = players * bests * leaders * integer_bytes(long) * 3 + rules.target * leaders * (
        rules.target * 20 + players * 300
    )
    rest = Work(asking + policies * endings_seconds(turn) + playing, memory)
    return finding + rest + fraction_work(players * (ends + 6), long * 1.2)
