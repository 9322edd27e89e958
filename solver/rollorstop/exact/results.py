"""The edge of the engine: integer weights become sympy Rationals, in results that can show themselves."""

from __future__ import annotations

import os
from collections.abc import Mapping
from dataclasses import fields
from functools import cache
from importlib import import_module
from itertools import islice
from math import gcd
from typing import TYPE_CHECKING, Any, Protocol, TypeVar, cast

if TYPE_CHECKING:
    from sympy import Rational

Each = TypeVar("Each")
FIRST_FEW = 7  # items of a list that a repr shows
PRESENTER = "rollorstop.render.formats"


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


class Brief:
    """A short repr for frozen results and their parts, whose fractions can run to thousands of digits."""

    def __repr__(self) -> str:
        told = (f"{name}={_brief(value)}" for name, value in self._in_brief().items())
        return f"{type(self).__name__}({', '.join(told)})"

    def _in_brief(self: Any) -> dict[str, object]:
        """What the repr shows: the fields that are meant for it, without the optional ones that are unset."""
        values = {field: getattr(self, field.name) for field in fields(self) if field.repr}
        return {field.name: value for field, value in values.items() if value is not None or field.default is not None}


class Presentable:
    """What every answer of a public function can do: print, show in a notebook, turn into data, and be saved."""

    def __str__(self) -> str:
        return _presenter().as_table(self)

    def _repr_html_(self) -> str:
        return _presenter().as_html(self)

    def to_dict(self) -> dict[str, Any]:
        """The command's JSON. For one of many games, or one seat of a round, its entry there."""
        return _presenter().as_dict(self)

    def save(
        self, output: str | os.PathLike[str], format: str | None = None, *, exact: bool = False, **options: object
    ) -> None:
        """Write the file that the command's --output writes. Its extension picks the `format`, unless that is given.

        A failure leaves an existing file as it was. A cheat sheet takes `title`, `paper` and `scorepad` as `options`.
        """
        _presenter().save(self, output, format, exact, **options)


class Presenter(Protocol):
    """What results ask of the layers above them, which they cannot import."""

    def as_table(self, answer: Presentable) -> str: ...
    def as_html(self, answer: Presentable) -> str: ...
    def as_dict(self, answer: Presentable) -> dict[str, Any]: ...
    def save(self, answer: Presentable, output: object, format: object, exact: object, **options: object) -> None: ...


def _presenter() -> Presenter:
    """It is found by name on first use, as a plug-in is, so that solving loads no renderer."""
    return cast(Presenter, import_module(PRESENTER))


class Result(Brief, Presentable):
    """The answer for one game."""


class Results(Presentable, tuple[Each, ...]):
    """The results of several games, which are one answer. So is a run of them, such as the first three.

    Where the games came from lists of rules, `skipped` tells of the combinations that are no game.
    """

    skipped: str = ""

    if not TYPE_CHECKING:  # which keeps the tuple's own types

        def __getitem__(self, index):
            found = super().__getitem__(index)
            return Results(found) if isinstance(index, slice) and index.step is None and found else found


def _brief(value: Any) -> str:
    if getattr(value, "is_Rational", False):
        return str(value) if value.q < 1000 else f"~{nearest_float(value):.4g}"
    if isinstance(value, float):
        return f"{value:.4g}" if abs(value) < 1000 else f"{value:.1f}"
    if isinstance(value, dict):
        return f"{{{_first_few([f'{key!r}: {_brief(item)}' for key, item in islice(value.items(), FIRST_FEW + 1)])}}}"
    if isinstance(value, tuple):
        return f"({_first_few([_brief(item) for item in value[: FIRST_FEW + 1]])}{',' if len(value) == 1 else ''})"
    return repr(value)


def _first_few(items: list[str]) -> str:
    return ", ".join([*items[:FIRST_FEW], "..."] if len(items) > FIRST_FEW else items)
