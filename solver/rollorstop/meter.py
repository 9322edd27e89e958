"""The meter, which stops a job at the line: about ten minutes of work, or 4 GB of memory.

Every long loop calls `charge` with the work of each pass. Work is counted in operations, and no clock is
read. Memory is what the process really holds, as the system reports it, and what a loop says that it will add.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from math import inf, log2
from numbers import Rational
from traceback import clear_frames
from typing import TypeVar

from rollorstop.errors import TooLargeError

Answer = TypeVar("Answer")

SECOND = 10**7  # operations. One is the product of two short integers, added to a sum in a Python loop
MOST_OPERATIONS = 750 * SECOND  # ten minutes, and a margin for machines that are quicker than this count
MOST_BYTES = 3.7e9  # of 4 GB: the rest is for Python, its libraries, and what is added between two looks
LOOK_EVERY = SECOND // 10  # operations, between two looks at the memory
BYTES_FILLED = 200  # of an array, in the time of one operation
KARATSUBA_BITS = 2100  # from which Python multiplies by Karatsuba's method
FRACTION_CALLS = 50  # operations, for the Python code in the product and the sum of short fractions
FAR = 1.6  # times the line. A job that is estimated beyond this is not started


@dataclass(frozen=True)
class Size:
    """The estimate of a job: its operations, and the bytes that it holds."""

    operations: float = 0
    bytes: float = 0

    def __add__(self, other: "Size") -> "Size":
        return Size(self.operations + other.operations, self.bytes + other.bytes)

    def times(self, count: float) -> "Size":
        """Return the size of doing the job so often, without keeping what it held."""
        return Size(self.operations * count, self.bytes)

    @property
    def load(self) -> float:
        """The part of the line that the job is expected to reach: 1 is on the line."""
        return max(self.operations / MOST_OPERATIONS, self.bytes / MOST_BYTES)


def total_size(sizes: Iterable[Size]) -> Size:
    """Return the sum, or as much of it as shows it to be far too large."""
    total = Size()
    for size in sizes:
        total += size
        if total.load > FAR:
            break
    return total


def products(count: float, bits: float, factor_bits: float = 30) -> float:
    """Return the operations that it takes to multiply so many pairs of integers of these lengths, and add them up."""
    digit_pairs = (bits / 30 + 1) * (factor_bits / 30 + 1)  # Python's digits have 30 bits
    if bits > KARATSUBA_BITS and factor_bits > KARATSUBA_BITS:
        digit_pairs *= (KARATSUBA_BITS / min(bits, factor_bits)) ** (2 - log2(3))
    return count * (1 + digit_pairs / 60)  # an operation lasts as long as 60 products of two digits


def fraction_products(count: float, bits: float) -> float:
    """Return the operations that it takes to multiply so many pairs of `Fraction`s of this length, and add them up."""
    return count * FRACTION_CALLS + products(count, bits, bits)


def cells(count: float) -> float:
    """Return the operations that it takes to pass so many cells of an array through a few NumPy functions."""
    return count / 10


def integer_bytes(count: float, bits: float) -> float:
    """Return the bytes that so many integers of this length take, each with a reference to it."""
    return count * (48 + bits / 7.5)


class PastTheLineError(TooLargeError):
    """A job that the meter has stopped, or not let start. It `needs` "more than ten minutes", or more memory."""

    needs = ""


@dataclass
class Meter:
    """The work done and the memory taken since the meter was started, and the lines at which it stops."""

    most_bytes: float
    most_operations: float = inf
    operations: float = 0
    reserved_bytes: float = 0
    until_look: float = LOOK_EVERY
    bytes_at_start: int = 0

    def check_memory(self, more_bytes: float) -> None:
        """Raise PastTheLineError if the process has no room for so many more bytes."""
        import psutil  # a small job never gets here

        held = psutil.Process().memory_info().rss
        self.bytes_at_start = self.bytes_at_start or held
        self.until_look = LOOK_EVERY
        if held - self.bytes_at_start + self.reserved_bytes + more_bytes > self.most_bytes:
            raise _past_the_line(in_time=False)


_running: ContextVar[Meter | None] = ContextVar("meter", default=None)


def charge(operations: float, more_bytes: float = 0) -> None:
    """Count some work. If it, or the memory that it will take, would pass the line, raise PastTheLineError instead."""
    if meter := _running.get():
        if meter.operations + operations > meter.most_operations:
            raise _past_the_line(in_time=True)
        meter.until_look -= operations + more_bytes / BYTES_FILLED
        if meter.until_look < 0:
            meter.check_memory(more_bytes)
        meter.operations += operations


def charge_products(count: float, bits: float, factor_bits: float = 30, kept: bool = False) -> None:
    """Charge for so many products of integers of these lengths, and for their memory if they are `kept`."""
    charge(products(count, bits, factor_bits), integer_bytes(count, bits + factor_bits) if kept else 0)


def charge_fractions(count: float, like: Rational) -> None:
    """Charge for so many products of `Fraction`s that are as long as this one."""
    charge(fraction_products(count, int(like.denominator).bit_length()))


def charge_arrays(more_bytes: float) -> None:
    """Charge for filling new arrays of so many bytes, and for their memory."""
    charge(more_bytes / BYTES_FILLED, more_bytes)


def reserve(later_bytes: float) -> None:
    """Keep room for memory that a library will take later, where the meter cannot look."""
    if meter := _running.get():
        meter.reserved_bytes += later_bytes


@contextmanager
def running(most_operations: float = inf, most_bytes: float | None = None) -> Iterator[Meter]:
    """Run the meter, allowing at most so many more operations. If one is running already, its lines hold too."""
    meter = _running.get() or Meter(MOST_BYTES)
    outer_lines = meter.most_operations, meter.most_bytes
    meter.most_operations = min(meter.most_operations, meter.operations + most_operations)
    meter.most_bytes = min(meter.most_bytes, most_bytes or inf)
    token = _running.set(meter)
    try:
        yield meter
    except PastTheLineError as error:
        clear_frames(error.__traceback__)  # or the error keeps all that the job held
        raise
    finally:
        _running.reset(token)
        meter.most_operations, meter.most_bytes = outer_lines


def check_near(estimate: Size) -> None:
    """Raise PastTheLineError if a job is estimated to be far past the line."""
    if estimate.load > FAR:
        raise _past_the_line(in_time=estimate.operations > MOST_OPERATIONS)


def check_room(estimate: Size) -> None:
    """Raise PastTheLineError if a job is estimated to be far past the line, or past what `attempt` allows it."""
    check_near(estimate)
    if (meter := _running.get()) and estimate.operations > FAR * (meter.most_operations - meter.operations):
        raise _past_the_line(in_time=True)


@contextmanager
def metered(job: str, estimate: Size, advice: Callable[[], str]) -> Iterator[None]:
    """Run a job up to the line, unless its estimate is far past it. A refusal names the job and gives the advice."""
    try:
        check_near(estimate)
        with running(MOST_OPERATIONS):
            yield
    except PastTheLineError as error:
        error.args = (f"{job} would take {error.needs}: try {advice()}",)
        raise


def attempt(solve: Callable[[], Answer], most_operations: float, most_bytes: float | None = None) -> Answer | None:
    """Return a figure that an answer can do without, or None if it takes more than is allowed."""
    try:
        with running(most_operations, most_bytes):
            return solve()
    except PastTheLineError:
        return None


def _past_the_line(in_time: bool) -> PastTheLineError:
    """Return the error for a job that is past the line in time, or else in memory."""
    needs = "more than ten minutes" if in_time else "more than 4 GB of memory"
    error = PastTheLineError(f"this answer would take {needs}: try a smaller one")  # unless a job rewords it
    error.needs = needs
    return error
