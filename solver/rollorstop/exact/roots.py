"""A chance that is no fraction: a root of a polynomial, held exactly."""

from collections.abc import Iterator
from dataclasses import dataclass

from sympy import Poly, Rational

from rollorstop.meter import charge_products

FLOAT_PRECISION = Rational(1, 2**64)
FACTORING = 100  # products for each pair of coefficients, as sympy takes


@dataclass(frozen=True)
class Root:
    """The one root between `low` and `high` of a polynomial that cannot be factored."""

    polynomial: Poly
    low: Rational
    high: Rational

    def narrowed(self) -> "Root":
        """Return the same root, in an interval that is shorter by the precision of a float."""
        if self.low == self.high:
            return self
        width = (self.high - self.low) * FLOAT_PRECISION
        return Root(self.polynomial, *self.polynomial.refine_root(self.low, self.high, eps=width, fast=True))

    def makes_positive(self, other: Poly) -> bool:
        """Return whether another polynomial is above 0 at this root. No float decides."""
        steepest = other.diff().l1_norm()  # between 0 and 1
        value = other.eval(self.low)
        if abs(value) > steepest * (self.high - self.low):
            return bool(value > 0)
        return not other.prem(self.polynomial).is_zero and self.narrowed().makes_positive(other)


def chances_that_solve(polynomial: Poly) -> Iterator[Root]:
    """Yield the roots strictly between 0 and 1, each to the precision of a float.

    >>> from sympy.abc import x
    >>> [(root.polynomial.as_expr(), float(root.low)) for root in chances_that_solve(Poly(2 * x**3 - x))]
    [(2*x**2 - 1, 0.7071067811865476)]
    """
    bits = int(polynomial.max_norm()).bit_length()
    charge_products(FACTORING * polynomial.length() ** 2, bits, bits)
    for factor, _ in polynomial.factor_list()[1]:
        if factor.eval(0) and factor.eval(1):
            for low, high in factor.intervals(inf=0, sup=1, fast=True, sqf=True):
                yield Root(factor, low, high).narrowed()
