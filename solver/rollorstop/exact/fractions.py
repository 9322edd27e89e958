"""The edge of the engine, where integer weights become sympy Rationals."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache
from math import gcd
from typing import TYPE_CHECKING, Any

from rollorstop.meter import charge_products

if TYPE_CHECKING:
    from fractions import Fraction

    from sympy import Rational

SHORT_BITS = 300  # a shorter fraction is reduced in less time than it takes to count the work


@cache
def _rational_type() -> Any:
    from sympy import Rational  # slow to import, and the cheat sheet needs none of it

    return Rational


def rational(weight: int, scale: int) -> Rational:
    """Return the weight over the scale, in lowest terms."""
    if scale.bit_length() > SHORT_BITS:
        charge_products(scale.bit_length() / 30, weight.bit_length())  # Euclid gains a digit with each pass
    common = gcd(weight, scale)
    return _rational_type().from_coprime_ints(weight // common, scale // common)


def as_rational(value: Fraction) -> Rational:
    """Return a fraction of Python's as one of sympy's."""
    return _rational_type().from_coprime_ints(*value.as_integer_ratio())


def rationals(weights: Mapping[int, int], scale: int) -> dict[int, Rational]:
    """Return each weight over the scale, with the keys rising."""
    return {key: rational(weight, scale) for key, weight in sorted(weights.items())}
