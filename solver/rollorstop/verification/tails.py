"""How surprising a sum over many games is. Each class bounds both tails, exactly where it can."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from math import ceil, exp, floor, sqrt

import numpy as np
from scipy.special import betainc, betaincc, rel_entr

from rollorstop.exact.arrays import Array

HALVINGS = 52
WIDEST_TABLE = 2**21
FAR = 35  # a table leaves out tails of less than exp(-FAR)


@dataclass(frozen=True)
class Tails(ABC):
    """For the sum of independent values, one for each game, with this `mean` and `variance`."""

    games: int
    mean: float
    variance: float

    @abstractmethod
    def at_most(self, value: float) -> float: ...

    @abstractmethod
    def at_least(self, value: float) -> float: ...

    @abstractmethod
    def misfit(self, low: float, high: float) -> float:
        """Twice the log-likelihood that the exact mean loses against that of a claim."""

    @abstractmethod
    def plausible(self, low: float, high: float, level: float) -> tuple[float, float]:
        """The lowest and the highest mean under which a claim would pass a test at this level."""

    @abstractmethod
    def passing(self, level: float) -> tuple[float, float]:
        """The lowest and the highest sum that pass a test at this level."""

    def p_value(self, low: float, high: float) -> float:
        """Two-sided, for the sum in a claim's range that is least surprising."""
        return min(1.0, 2 * min(self.at_most(high), self.at_least(low)))

    def _edges(self, level: float, top: float) -> tuple[float, float]:
        middle = self.mean * self.games
        low = _edge(lambda value: self.at_most(value) > level / 2, middle, 0)
        return low, _edge(lambda value: self.at_least(value) > level / 2, middle, top)


class SplitCount(Tails):
    """Values from 0 to 1, for which Hoeffding (1963, theorem 1) bounds each tail by exp(-games * divergence)."""

    def at_most(self, value: float) -> float:
        return exp(-self._surprise(min(value, self.mean * self.games)))

    def at_least(self, value: float) -> float:
        return exp(-self._surprise(max(value, self.mean * self.games)))

    def misfit(self, low: float, high: float) -> float:
        return 2 * self._surprise(min(max(self.mean * self.games, low), high))

    def plausible(self, low: float, high: float, level: float) -> tuple[float, float]:
        def under(chance: float) -> Tails:
            return type(self)(self.games, chance, self.variance)

        lowest = _edge(lambda chance: under(chance).at_least(low) > level / 2, low / self.games, 0)
        return lowest, _edge(lambda chance: under(chance).at_most(high) > level / 2, high / self.games, 1)

    def passing(self, level: float) -> tuple[float, float]:
        return self._edges(level, self.games)

    def _surprise(self, count: float) -> float:
        rate = count / self.games
        return self.games * float(rel_entr(rate, self.mean) + rel_entr(1 - rate, 1 - self.mean))


class Count(SplitCount):
    """Values of 0 or 1. The sum is binomial."""

    def at_most(self, value: float) -> float:
        count = floor(value)
        return 1.0 if count >= self.games else float(betaincc(count + 1, self.games - count, self.mean))

    def at_least(self, value: float) -> float:
        count = ceil(value)
        return 1.0 if count <= 0 else float(betainc(count, self.games - count + 1, self.mean))

    def passing(self, level: float) -> tuple[float, float]:
        low, high = super().passing(level)
        return float(round(low)), float(round(high))


@dataclass(frozen=True)
class LooseSum(Tails):
    """Values within `reach` of their mean, or with moments as small as theirs, under Bernstein's inequality."""

    reach: float

    def at_most(self, value: float) -> float:
        return self._bound(self.mean * self.games - value)

    def at_least(self, value: float) -> float:
        return self._bound(value - self.mean * self.games)

    def misfit(self, low: float, high: float) -> float:
        middle = self.mean * self.games
        return max(low - middle, middle - high, 0) ** 2 / (self.games * self.variance or 1)

    def plausible(self, low: float, high: float, level: float) -> tuple[float, float]:
        """As if a wrong mean left the spread as it is."""
        first, last = self.passing(level)
        return self.mean + (low - last) / self.games, self.mean + (high - first) / self.games

    def passing(self, level: float) -> tuple[float, float]:
        return self._edges(level, self.mean * self.games + self._gap(10 * FAR))

    def _bound(self, gap: float) -> float:
        if gap <= 0:
            return 1.0
        spread = 2 * (self.games * self.variance + self.reach * gap / 3)
        return exp(-(gap**2) / spread) if spread else 0.0

    def _gap(self, exponent: float) -> float:
        """A distance from the middle at which the bound is below exp(-exponent)."""
        return sqrt(2 * exponent * self.games * self.variance) + 2 * exponent * self.reach / 3


@dataclass(frozen=True)
class WholeSum(LooseSum):
    """Whole values with known `chances`. The sum's own distribution is their convolution, by Fourier transform.

    Far out, where floats would drown it, and for a spread too wide to tabulate, the loose bound stands in.
    """

    chances: Array
    unknown: float = 0.0  # the chance of a value beyond those listed

    @classmethod
    def of(cls, games: int, chances: Array, unknown: float = 0.0) -> "WholeSum":
        values = np.flatnonzero(chances)
        weights = chances[values] / chances.sum()
        mean = float(values @ weights)
        variance, reach = float((values - mean) ** 2 @ weights), float(np.abs(values - mean).max())
        return cls(games, mean, variance, reach, chances / chances.sum(), unknown)

    def at_most(self, value: float) -> float:
        if floor(value) < self.games * self._ends[0]:
            return 0.0
        return self._sharpened(super().at_most(floor(value)), floor(value), above=False)

    def at_least(self, value: float) -> float:
        if ceil(value) > self.games * self._ends[1]:
            return min(1.0, self.games * self.unknown)
        return self._sharpened(super().at_least(ceil(value)), ceil(value) - 1, above=True)

    def passing(self, level: float) -> tuple[float, float]:
        low, high = super().passing(level)
        return float(round(low)), float(round(high))

    def _sharpened(self, bound: float, value: int, above: bool) -> float:
        slack = 1e-12 + 1e-14 * self.games  # for rounding, and for the tails that the table leaves out
        if bound > slack and self._table:
            start, cumulative = self._table
            below = float(cumulative[min(value - start, len(cumulative) - 1)]) if value >= start else 0.0
            bound = min(bound, max(1 - below if above else below, 0) + slack)
        return min(1.0, bound + self.games * self.unknown)

    @cached_property
    def _ends(self) -> tuple[int, int]:
        values = np.flatnonzero(self.chances)
        return int(values[0]), int(values[-1])

    @cached_property
    def _table(self) -> tuple[int, Array] | None:
        """The lowest sum that matters, and from there the chance of at most each."""
        size = 2 ** ceil(2 * self._gap(FAR) + len(self.chances)).bit_length()
        if size > WIDEST_TABLE:
            return None
        start = round(self.mean * self.games) - size // 2
        wrapped = np.fft.irfft(np.fft.rfft(self.chances, size) ** self.games, size)
        return start, np.cumsum(np.roll(wrapped, -start % size))


def _edge(passes: Callable[[float], bool], inside: float, outside: float) -> float:
    """The point nearest to `outside` that passes, by bisection."""
    if passes(outside):
        return float(outside)
    for _ in range(HALVINGS):
        middle = (inside + outside) / 2
        inside, outside = (middle, outside) if passes(middle) else (inside, middle)
    return inside
