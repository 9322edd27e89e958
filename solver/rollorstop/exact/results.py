"""The edge of the engine: integer weights become sympy Rationals, and results get short reprs."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import fields
from functools import cache
from math import gcd
from typing import TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:
    from sympy import Rational

Each = TypeVar("Each")


@cache
def _rational_type() -> Any:
    from sympy import Rational  # slow to import, and the cheat sheet needs none of it

    return Rational


def rational(weight: int, scale: int) -> Rational:
    common = gcd(weight, scale)
    return _rational_type().from_coprime_ints(weight // common, scale // common)


def rationals(weights: Mapping[int, int], scale: int) -> dict[int, Rational]:
    return {key: rational(weight, scale) for key, weight in sorted(weights.items())}


def nearest_float(value: Rational) -> float:
    return float(int(value.p) / int(value.q))


class Result:
    """A base for frozen results, whose fractions can run to thousands of digits."""

    def __repr__(self: Any) -> str:
        shown = (f"{field.name}={_brief(getattr(self, field.name))}" for field in fields(self) if field.repr)
        return f"{type(self).__name__}({', '.join(shown)})"


class Results(tuple[Each, ...]):
    """The results of several games, which are one answer."""


def _brief(value: Any) -> str:
    if getattr(value, "is_Rational", False):
        return str(value) if value.q < 1000 else f"~{nearest_float(value):.4g}"
    if isinstance(value, float):
        return f"{value:.4g}"
    if isinstance(value, tuple | dict) and (len(value) > 6 or any(isinstance(v, Result) for v in value)):
        return f"<{len(value)}>"
    if isinstance(value, tuple):
        return f"({', '.join(map(_brief, value))}{',' * (len(value) == 1)})"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key!r}: {_brief(item)}" for key, item in value.items()) + "}"
    return repr(value)
