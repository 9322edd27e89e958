"""These classes say how surprising a sum over many games is. Each bounds both tails, exactly where it can."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from math import ceil, exp, floor, sqrt

import numpy as np
import scipy  # which loads its slow parts on first use, so that a refusal need not wait for them

from rollorstop.exact.arrays import Array

HALVINGS = 52  # in a bisection: one for each bit of a float's fraction
WIDEST_TABLE = 2**21  # the most sums whose chances are tabulated
TABLE_EXPONENT = 35  # a table leaves out tails of less than exp(-35)
SEARCH_EXPONENT = 350  # the search for the highest passing sum ends at a tail of exp(-350)
TABLE_ERROR = 1e-12  # allowed in a table's chances, for rounding and for the tails that it leaves out
TABLE_ERROR_PER_GAME = 1e-14  # allowed on top, since rounding grows with the power that the transform is raised to


@dataclass(frozen=True)
class Tails(ABC):
    """The tails of a sum of independent values, one for each game, each with this `mean` and `variance`."""

    games: int
    mean: float
    variance: float

    is_whole = False  # whether every sum is a whole number

    @abstractmethod
    def at_most(self, value: float) -> float:
        """Return the chance that the sum is at most this value, or an upper bound on it."""

    @abstractmethod
    def at_least(self, value: float) -> float:
        """Return the chance that the sum is at least this value, or an upper bound on it."""

    @abstractmethod
    def misfit(self, low: float, high: float) -> float:
        """Return twice the log-likelihood that the exact mean loses against that of a claim with this range."""

    @abstractmethod
    def plausible(self, low: float, high: float, level: float) -> tuple[float, float]:
        """Return the lowest and the highest mean under which a claim would pass a test at this level."""

    @abstractmethod
    def highest(self) -> float:
        """Return a sum above which none passes a test."""

    def passing(self, level: float) -> tuple[float, float]:
        """Return the lowest and the highest sum that pass a test at this level."""
        low = _last_passing(lambda value: self.at_most(value) > level / 2, self._expected_sum, 0)
        high = _last_passing(lambda value: self.at_least(value) > level / 2, self._expected_sum, self.highest())
        return (float(round(low)), float(round(high))) if self.is_whole else (low, high)

    def p_value(self, low: float, high: float) -> float:
        """Return the two-sided p-value of the least surprising sum in a claim's range."""
        return min(1.0, 2 * min(self.at_most(high), self.at_least(low)))

    @property
    def _expected_sum(self) -> float:
        return self.mean * self.games


class SplitCount(Tails):
    """A sum of values from 0 to 1, such as wins with ties split.

    Hoeffding (1963, theorem 1) bounds each tail by exp(-games * divergence).
    """

    def at_most(self, value: float) -> float:
        return exp(-self._surprise(min(value, self._expected_sum)))

    def at_least(self, value: float) -> float:
        return exp(-self._surprise(max(value, self._expected_sum)))

    def misfit(self, low: float, high: float) -> float:
        return 2 * self._surprise(min(max(self._expected_sum, low), high))

    def plausible(self, low: float, high: float, level: float) -> tuple[float, float]:
        def with_mean(mean: float) -> Tails:
            return type(self)(self.games, mean, self.variance)

        return (
            _last_passing(lambda mean: with_mean(mean).at_least(low) > level / 2, min(low / self.games, 1), 0),
            _last_passing(lambda mean: with_mean(mean).at_most(high) > level / 2, min(high / self.games, 1), 1),
        )

    def highest(self) -> float:
        return self.games

    def _surprise(self, count: float) -> float:
        """Return the games times the Kullback-Leibler divergence of this count's rate from the mean."""
        rate = count / self.games
        return self.games * float(
            scipy.special.rel_entr(rate, self.mean) + scipy.special.rel_entr(1 - rate, 1 - self.mean)
        )


class Count(SplitCount):
    """A sum of values that are 0 or 1. It is binomial, so its tails are exact."""

    is_whole = True

    def at_most(self, value: float) -> float:
        count = floor(value)
        return 1.0 if count >= self.games else float(scipy.special.betaincc(count + 1, self.games - count, self.mean))

    def at_least(self, value: float) -> float:
        count = ceil(value)
        if count > self.games:
            return 0.0
        return 1.0 if count <= 0 else float(scipy.special.betainc(count, self.games - count + 1, self.mean))


class UnlikeCount(Count):
    """A sum of values that are 0 or 1, with chances that differ from game to game.

    From 1 beyond the expected sum, its tails are no heavier than the binomial ones (Hoeffding 1956, theorem 4).
    """

    def at_most(self, value: float) -> float:
        count = floor(value)
        return super().at_most(count) if count <= self._expected_sum - 1 else SplitCount.at_most(self, count)

    def at_least(self, value: float) -> float:
        count = ceil(value)
        is_far = count >= self._expected_sum + 1 or count > self.games
        return super().at_least(count) if is_far else SplitCount.at_least(self, count)


@dataclass(frozen=True)
class LooseSum(Tails):
    """A sum of values within `reach` of their mean, or with moments as small as theirs.

    Bernstein's inequality bounds its tails.
    """

    reach: float

    def at_most(self, value: float) -> float:
        return self._bound(self._expected_sum - value)

    def at_least(self, value: float) -> float:
        return self._bound(value - self._expected_sum)

    def misfit(self, low: float, high: float) -> float:
        gap = max(low - self._expected_sum, self._expected_sum - high, 0)
        return gap**2 / (self.games * self.variance or 1)

    def plausible(self, low: float, high: float, level: float) -> tuple[float, float]:
        """Return the means under which a claim would pass, as if a wrong mean left the variance as it is."""
        lowest_sum, highest_sum = self.passing(level)
        return self.mean + (low - highest_sum) / self.games, self.mean + (high - lowest_sum) / self.games

    def highest(self) -> float:
        return self._expected_sum + self._gap(SEARCH_EXPONENT)

    def _bound(self, gap: float) -> float:
        """Return Bernstein's bound on the chance that the sum lies this far or further to one side of its mean."""
        if gap <= 0:
            return 1.0
        denominator = 2 * (self.games * self.variance + self.reach * gap / 3)
        return exp(-(gap**2) / denominator) if denominator else 0.0

    def _gap(self, exponent: float) -> float:
        """Return a distance from the expected sum at which the bound is below exp(-exponent)."""
        return sqrt(2 * exponent * self.games * self.variance) + 2 * exponent * self.reach / 3


@dataclass(frozen=True)
class WholeSum(LooseSum):
    """A sum of whole values with known `chances`. Its distribution is their convolution, by Fourier transform.

    Far out, where floats would drown it, and for a spread too wide to tabulate, the loose bound stands in.
    """

    chances: Array  # of the values 0, 1, 2, ...
    unknown: float = 0.0  # the chance of a value beyond those listed

    is_whole = True

    @classmethod
    def of(cls, games: int, chances: Array, unknown: float = 0.0) -> "WholeSum":
        """Return the sum over so many games, with the mean, variance and reach that the chances give."""
        values = np.flatnonzero(chances)
        chances = chances / chances.sum()
        weights = chances[values]
        mean = float(values @ weights)
        return cls(
            games,
            mean,
            variance=float((values - mean) ** 2 @ weights),
            reach=float(np.abs(values - mean).max()),
            chances=chances,
            unknown=unknown,
        )

    def at_most(self, value: float) -> float:
        if floor(value) < self.games * self._extremes[0]:
            return 0.0
        return self._sharpened(super().at_most(floor(value)), floor(value), above=False)

    def at_least(self, value: float) -> float:
        if ceil(value) > self.games * self._extremes[1]:
            return min(1.0, self.games * self.unknown)
        return self._sharpened(super().at_least(ceil(value)), ceil(value) - 1, above=True)

    def _sharpened(self, bound: float, value: int, above: bool) -> float:
        """Return the chance of a sum `above` the value, or else of at most it, by the table if that beats `bound`."""
        error = TABLE_ERROR + TABLE_ERROR_PER_GAME * self.games
        if bound > error and self._table:
            start, cumulative = self._table
            at_most = float(cumulative[min(value - start, len(cumulative) - 1)]) if value >= start else 0.0
            tail = 1 - at_most if above else at_most
            bound = min(bound, max(tail, 0) + error)
        return min(1.0, bound + self.games * self.unknown)

    @cached_property
    def _extremes(self) -> tuple[int, int]:
        """The lowest and the highest listed value that one game can have."""
        values = np.flatnonzero(self.chances)
        return int(values[0]), int(values[-1])

    @cached_property
    def _table(self) -> tuple[int, Array] | None:
        """The lowest sum that matters and, from there, the chance of at most each sum. None if too wide."""
        size = 2 ** ceil(2 * self._gap(TABLE_EXPONENT) + len(self.chances)).bit_length()
        if size > WIDEST_TABLE:
            return None
        start = round(self._expected_sum) - size // 2
        wrapped = np.fft.irfft(np.fft.rfft(self.chances, size) ** self.games, size)  # by the sum modulo `size`
        return start, np.cumsum(np.roll(wrapped, -start % size))


def _last_passing(passes: Callable[[float], bool], inside: float, outside: float) -> float:
    """Return the last point that passes on the way from `inside` to `outside`, by bisection."""
    if passes(outside):
        return float(outside)
    for _ in range(HALVINGS):
        middle = (inside + outside) / 2
        if passes(middle):
            inside = middle
        else:
            outside = middle
    return inside
