"""What the endings of many turns are worth, exactly or in floats, in the forms that `best_stops` compares.

A case is one turn: a column that gives, for each ending, the index of its worth. Each kind of worths gives a case's
floats in two ways, so that all have one sign: measured up from 0, and down from the top.
"""

from dataclasses import dataclass
from functools import cached_property
from itertools import count

import numpy as np

from rollorstop.exact.arrays import Array, unique_columns
from rollorstop.meter import charge_products

KEPT_BITS = 900  # fits a float's range, with room below for the error of dropping the rest


class ExactWorths:
    """Worths that are integers from 0 up."""

    relative_error = 2.0**-52  # of their floats
    absolute_error = 2.0 ** (8 - KEPT_BITS)

    def __init__(self, integers: Array) -> None:
        self.integers = integers

    def from_bottom(self, cases: Array) -> Array:
        """Return floats in proportion to each case's worths."""
        return self._floats.scaled(cases)

    def from_top(self, cases: Array) -> Array:
        """Return floats in proportion to each worth less the highest. Those that are all but certain differ only so."""
        index, inverse = unique_columns(cases.reshape(1, -1))
        worths = self.integers[cases.take(index)]
        return -_LongFloats.of(worths.max() - worths).scaled(inverse.reshape(cases.shape))

    def labels(self, cases: Array) -> Array:
        """Return values that are equal only where the worths are."""
        index, inverse = unique_columns(cases.reshape(1, -1))
        first: dict[int, int] = {}
        labels = np.fromiter(map(first.setdefault, self.integers[cases.take(index)], count()), np.int32)
        return labels.take(inverse).reshape(cases.shape)

    @cached_property
    def _floats(self) -> "_LongFloats":
        return _LongFloats.of(self.integers)


@dataclass(frozen=True)
class _LongFloats:
    """Integers as floats. Where their sizes differ by more than a float's range, each has its own shift."""

    floats: Array
    shifts: Array | None

    @classmethod
    def of(cls, integers: Array) -> "_LongFloats":
        charge_products(len(integers), KEPT_BITS, kept=True)
        lengths = np.fromiter(map(int.bit_length, integers), np.int32, len(integers))
        longest = int(lengths.max())
        shortest = lengths.min(where=lengths > 0, initial=longest)
        if longest - shortest < KEPT_BITS // 2:
            shift = max(0, longest - KEPT_BITS)
            kept = integers >> shift if shift else integers
            return cls(np.ldexp(kept.astype(float), shift - longest), None)
        shifts = np.maximum(0, lengths - 64)
        return cls(np.ldexp((integers >> shifts.astype(object)).astype(float), -64), shifts)

    def scaled(self, cases: Array) -> Array:
        """Return floats up to 1, with one scale for each case."""
        floats: Array = self.floats.take(cases)
        if self.shifts is not None:
            shifts = self.shifts.take(cases)
            np.ldexp(floats, shifts - shifts.max(axis=0), out=floats)
        return floats


class FloatWorths:
    """Worths that are one player's shares, known only as floats. `shares` has a row for them, and rows for the others.

    Nothing has underflowed, so a share is 0 only if it is exactly 0.
    """

    absolute_error = 0.0

    def __init__(self, shares: Array, row: int, relative_error: float) -> None:
        self.relative_error = relative_error
        self._others = list(shares)
        self._own: Array = self._others.pop(row)

    def from_bottom(self, cases: Array) -> Array:
        """Return the player's shares."""
        return self._own.take(cases)

    def from_top(self, cases: Array) -> Array:
        """Return what the others share, negated: a difference from 1 would lose its digits."""
        return -sum((other.take(cases) for other in self._others), np.zeros(cases.shape))

    def labels(self, cases: Array) -> Array:
        """Return values that are equal only where the worths are: floats prove nothing, so these are the positions."""
        return cases


Worths = ExactWorths | FloatWorths
