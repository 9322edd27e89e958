"""How surprising counts are. Every argument is an array, with an entry for each claim.

A plain count is binomial, and its tails are exact. A count with split ties is a sum of independent values from
0 to 1, for which Hoeffding (1963, theorem 1) bounds each tail by exp(-games * divergence).
"""

from collections.abc import Callable, Sequence

import numpy as np
from scipy.special import rel_entr
from scipy.stats import binom

from rollorstop.exact.arrays import Array
from rollorstop.verification.claims import Claim

HALVINGS = 52


class Tails:
    def __init__(self, claims: Sequence[Claim]) -> None:
        self.low, self.high, self.games = np.array([(c.low, c.high, c.games) for c in claims], float).T
        self.split = np.array([claim.split for claim in claims])

    def p_values(self, chances: Array) -> Array:
        """Two-sided, for the count in each claim's range that is least surprising."""
        tail = np.minimum(self._at_most(self.high, chances), self._at_least(self.low, chances))
        values: Array = np.minimum(1, 2 * tail)
        return values

    def misfit(self, chances: Array) -> float:
        """Twice the log-likelihood that these chances lose against the claims' own."""
        nearest = np.clip(chances * self.games, self.low, self.high)
        return 2 * float(self._surprise(nearest, chances).sum())

    def expected(self, chances: Array, level: float) -> tuple[Array, Array]:
        """The lowest and the highest count that pass a test at this level."""
        middle, none = chances * self.games, np.zeros_like(chances)
        low = _edge(lambda count: self._at_most(count, chances) > level / 2, middle, none)
        high = _edge(lambda count: self._at_least(count, chances) > level / 2, middle, self.games)
        return np.where(self.split, low, np.rint(low)), np.where(self.split, high, np.rint(high))

    def plausible(self, level: float) -> tuple[Array, Array]:
        """The lowest and the highest chance under which each claim would pass a test at this level."""
        none, certain = np.zeros_like(self.low), np.ones_like(self.low)
        return (
            _edge(lambda chances: self._at_least(self.low, chances) > level / 2, self.low / self.games, none),
            _edge(lambda chances: self._at_most(self.high, chances) > level / 2, self.high / self.games, certain),
        )

    def _at_most(self, count: Array, chances: Array) -> Array:
        bound = np.exp(-self._surprise(np.minimum(count, chances * self.games), chances))
        return np.where(self.split, bound, binom.cdf(np.floor(count), self.games, chances))

    def _at_least(self, count: Array, chances: Array) -> Array:
        bound = np.exp(-self._surprise(np.maximum(count, chances * self.games), chances))
        return np.where(self.split, bound, binom.sf(np.ceil(count) - 1, self.games, chances))

    def _surprise(self, count: Array, chances: Array) -> Array:
        rate = count / self.games
        surprise: Array = self.games * (rel_entr(rate, chances) + rel_entr(1 - rate, 1 - chances))
        return surprise


def _edge(passes: Callable[[Array], Array], inside: Array, outside: Array) -> Array:
    """The point nearest to `outside` that passes, by bisection."""
    inside = np.where(passes(outside), outside, inside)
    for _ in range(HALVINGS):
        middle = (inside + outside) / 2
        passed = passes(middle)
        inside, outside = np.where(passed, middle, inside), np.where(passed, outside, middle)
    return inside
