"""What a job will cost, estimated before it starts.

An estimate counts operations and prices them in seconds of the machine in docs/performance.md. It never reads
a clock, so a job is taken or refused alike everywhere. `bench/calibrate.py` sets estimates beside measurements.
"""

from collections.abc import Iterable
from dataclasses import dataclass

from rollorstop.errors import TooLargeError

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
