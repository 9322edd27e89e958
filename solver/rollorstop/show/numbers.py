"""The one way to print a number."""

from __future__ import annotations

from dataclasses import dataclass
from decimal import MAX_PREC, Context, Decimal
from math import inf
from typing import TYPE_CHECKING, NamedTuple

from rollorstop.game.scoring import Scoring
from rollorstop.meter import charge_products, reserve

if TYPE_CHECKING:
    from sympy import Rational

TEXT_COPIES = 3  # of a fraction, that are held at once while an answer is put together


class Ratio(NamedTuple):
    """A fraction that is only to be rounded, and so need not be reduced."""

    numerator: int
    denominator: int


def _parts(value: Rational | Ratio | float) -> tuple[int, int]:
    if isinstance(value, float):
        return value.as_integer_ratio()
    return int(value.numerator), int(value.denominator)


def nearest_float(value: Rational) -> float:
    """Return the nearest float, or infinity for what is past them all, as the mean length of a match can be."""
    try:
        return int(value.p) / int(value.q)
    except OverflowError:
        return inf


def fraction(value: Rational) -> str:
    """Return a fraction in lowest terms, at any length: Decimal is free of Python's limit on an int's digits."""
    top, bottom = _parts(value)
    _charge_digits(top, bottom)
    text = f"{Decimal(top)}" if bottom == 1 else f"{Decimal(top)}/{Decimal(bottom)}"
    reserve(TEXT_COPIES * len(text))
    return text


def _charge_digits(*integers: int) -> None:
    """Charge the meter for writing integers in decimal, which takes a pass over each for every few digits."""
    for integer in integers:
        charge_products(integer.bit_length() / 30, integer.bit_length() / 2)


def decimal(value: Rational) -> str:
    """Return 15 digits for a spreadsheet, and never a 0 or a 1 that is not one."""
    top, bottom = _parts(value)
    _charge_digits(top, bottom)
    near = Context(prec=15).divide(Decimal(top), Decimal(bottom))
    return "0." + "9" * 15 if near == 1 and top < bottom else str(near)


def _fixed(top: int, bottom: int, digits: int) -> str:
    """Return the size of a fraction, rounded half up. What would round to 0 is "<" the last digit."""
    units = (2 * abs(top) * 10**digits + bottom) // (2 * bottom)
    text = f"{Decimal(max(units, 1)).scaleb(-digits, Context(prec=MAX_PREC)):f}"
    return "0" if top == 0 else text if units else f"<{text}"


def percent(value: Rational | Ratio | float, digits: int = 2) -> str:
    """Return a chance as a percentage. Only the impossible is 0%, and only the certain is 100%.

    >>> [percent(p) for p in (0, 1e-9, Ratio(5, 18), 1 - 1e-9, 1)]
    ['0%', '<0.01%', '27.78%', '>99.99%', '100%']
    """
    top, bottom = _parts(value)
    if top < bottom and _fixed(100 * (bottom - top), bottom, digits).startswith("<"):
        return f">{100 - 10**-digits:.{digits}f}%"
    text = _fixed(100 * top, bottom, digits)
    if top < bottom and text.startswith("100"):  # exactly half a digit short
        return f"{100 - 10**-digits:.{digits}f}%"
    return "100%" if top == bottom else f"{text}%"


def count(value: float) -> str:
    """Return how often something happened, which split ties make fractional.

    >>> count(21465), count(1000 / 3)
    ('21,465', '333.33')
    """
    return f"{value:,.2f}".removesuffix(".00")


def in_ways(ways: int, outcomes: int) -> str:
    """Return a chance as a child counts it.

    >>> in_ways(2, 6), in_ways(100, 1296)
    ('2 in 6', '7.7%')
    """
    return f"{ways} in {outcomes}" if outcomes <= 100 else percent(Ratio(ways, outcomes), 1)


@dataclass(frozen=True)
class NumberFormat:
    """Numbers for people: rounded, or with `exact` as fractions."""

    exact: bool = False
    digits: int = 2

    def chance(self, value: Rational) -> str:
        """Return a chance."""
        return fraction(value) if self.exact else percent(value, self.digits)

    def amount(self, value: Rational) -> str:
        """Return a number that is no chance, such as a mean total."""
        return fraction(value) if self.exact else _fixed(*_parts(value), self.digits)

    def points(self, value: Rational) -> str:
        """Return a difference of chances, in words."""
        return fraction(value) if self.exact else f"{self.amount(100 * value)} percentage points"

    def aim(self, value: Rational, scoring: Scoring) -> str:
        """Return a value of the one-round aim. Expected points are small, and get a digit more."""
        if scoring.aim_is_chance:
            return self.chance(value)
        return NumberFormat(self.exact, self.digits + scoring.by_round).amount(value)

    def own_points(self, value: Rational, plus: str = "") -> str:
        """Return a variant's expected points, which may be negative, in as many digits as a chance shows."""
        sign = "-" if value < 0 else plus if value else ""
        return sign + NumberFormat(self.exact, self.digits + 2).amount(abs(value))

    def gain(self, value: Rational, scoring: Scoring | None = None) -> str:
        """Return a change with its sign: in a chance, or in the one-round aim."""
        size = self.aim(abs(value), scoring) if scoring else self.chance(abs(value))
        return ("+" if value > 0 else "-" if value < 0 else "") + size
