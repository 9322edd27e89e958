"""The edge of the engine: integer weights become sympy Rationals, in results that can show themselves."""

from __future__ import annotations

import os
from collections.abc import Mapping
from dataclasses import fields
from functools import cache
from itertools import islice
from math import gcd, inf
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

from rollorstop.meter import charge_products

if TYPE_CHECKING:
    from sympy import Rational

OneGame = TypeVar("OneGame", bound="Presentable")
FIRST_FEW = 7  # items of a list that a repr shows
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


def rationals(weights: Mapping[int, int], scale: int) -> dict[int, Rational]:
    """Return each weight over the scale, with the keys rising."""
    return {key: rational(weight, scale) for key, weight in sorted(weights.items())}


def nearest_float(value: Rational) -> float:
    """Return the nearest float, or infinity for what is past them all, as the mean length of a match can be."""
    try:
        return int(value.p) / int(value.q)
    except OverflowError:
        return inf


class Brief:
    """A short repr for frozen results and their parts, whose fractions can run to thousands of digits."""

    def __repr__(self) -> str:
        shown = (f"{name}={_brief(value)}" for name, value in self._in_brief().items())
        return f"{type(self).__name__}({', '.join(shown)})"

    def _in_brief(self: Any) -> dict[str, object]:
        """Return what the repr shows: the fields that are meant for it, without those that hold None."""
        values = {field.name: getattr(self, field.name) for field in fields(self) if field.repr}
        return {name: value for name, value in values.items() if value is not None}


class Renderers(Protocol):
    """The ways to show one kind of answer. `Formats` in `render.formats` has these methods."""

    def rendered(
        self, answer: Presentable, format: str, exact: bool = ..., width: int = ..., /, **options: object
    ) -> str | bytes: ...
    def as_dict(self, answer: Presentable) -> dict[str, Any]: ...
    def as_rows(self, answer: Presentable) -> list[dict[str, Any]]: ...
    def as_html(self, answer: Presentable) -> str: ...
    def save(self, answer: Presentable, output: object, format: object, exact: object, **options: object) -> None: ...


class Presentable:
    """An answer of a public function, which can print, show in a notebook, turn into data, and be saved."""

    def _renderers(self) -> Renderers:
        """Return this kind of answer's own, from `render.renderers`. They load when it is first shown, not before."""
        raise NotImplementedError

    def __str__(self) -> str:
        return str(self._renderers().rendered(self, "table")).removesuffix("\n")

    def _repr_html_(self) -> str:
        return self._renderers().as_html(self)

    def to_dict(self) -> dict[str, Any]:
        """Return the command's JSON; for one of many games, or one seat of a round, its entry there."""
        return self._renderers().as_dict(self)

    def rows(self) -> list[dict[str, Any]]:
        """Return the rows of the command's CSV, for a data frame: fractions are floats, and an empty cell is None."""
        return self._renderers().as_rows(self)

    def save(
        self, output: str | os.PathLike[str], format: str | None = None, *, exact: bool = False, **options: object
    ) -> None:
        """Write the file that the command's --output writes. Its extension picks the `format`, unless that is given.

        A failure leaves an existing file as it was. A cheat sheet takes `title`, `paper` and `scorepad` as `options`.
        """
        self._renderers().save(self, output, format, exact, **options)


class Result(Brief, Presentable):
    """The answer for one game."""


class Results(Presentable, tuple[OneGame, ...]):
    """The results of several games, which are one answer. So is a run of them, such as the first three.

    Where the games came from lists of rules, `skipped` tells of the combinations that are no game.
    """

    skipped: str = ""

    def _renderers(self) -> Renderers:
        return self[0]._renderers()

    if not TYPE_CHECKING:  # which keeps the tuple's own types

        def __getitem__(self, index):
            found = super().__getitem__(index)
            return Results(found) if isinstance(index, slice) and index.step is None and found else found


def _brief(value: Any) -> str:
    """Return a repr with long fractions rounded and long lists cut short."""
    if getattr(value, "is_Rational", False):
        if value.q < 1000 and abs(value.p) < 10**15:
            return str(value)
        near = nearest_float(value)
        return f"~{near:.4g}" if 0 < abs(near) < inf else f"~{value.evalf(4)!s}"
    if isinstance(value, float):
        return f"{value:.4g}" if abs(value) < 1000 else f"{value:.1f}"
    if isinstance(value, dict):
        items = [f"{key!r}: {_brief(item)}" for key, item in islice(value.items(), FIRST_FEW + 1)]
        return f"{{{_first_few(items)}}}"
    if isinstance(value, tuple):
        items = [_brief(item) for item in value[: FIRST_FEW + 1]]
        return f"({_first_few(items)}{',' if len(value) == 1 else ''})"
    return repr(value)


def _first_few(items: list[str]) -> str:
    return ", ".join([*items[:FIRST_FEW], "..."] if len(items) > FIRST_FEW else items)
