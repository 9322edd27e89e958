"""What every answer can do: print, show in a notebook, turn into data, and be saved."""

from __future__ import annotations

import os
from dataclasses import fields
from itertools import islice
from math import inf
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar

from rollorstop.errors import BadValueError
from rollorstop.game.checks import checked_choice, checked_flag
from rollorstop.meter import MOST_OPERATIONS, running
from rollorstop.show.data import json_data, plain_rows
from rollorstop.show.files import Written, check_writable, write_output
from rollorstop.show.formats import FOLDER_FORMATS, chosen_format
from rollorstop.show.numbers import nearest_float
from rollorstop.show.view import View
from rollorstop.text import WIDTH, shown

OneGame = TypeVar("OneGame", bound="Presentable")
FIRST_FEW = 7  # items of a list that a repr shows


class Brief:
    """A short repr for frozen results and their parts, whose fractions can run to thousands of digits."""

    def __repr__(self) -> str:
        shown = (f"{name}={_brief(value)}" for name, value in self._in_brief().items())
        return f"{type(self).__name__}({', '.join(shown)})"

    def _in_brief(self: Any) -> dict[str, object]:
        """Return what the repr shows: the fields that are meant for it, without those that hold None."""
        values = {field.name: getattr(self, field.name) for field in fields(self) if field.repr}
        return {name: value for name, value in values.items() if value is not None}


class Presentable:
    """An answer of a public function."""

    view: ClassVar[View]  # which each question sets for its own kind of answer

    def __str__(self) -> str:
        return str(self.written("table")).removesuffix("\n")

    def _repr_html_(self) -> str:
        from rollorstop.show.notebook import notebook_html  # which loads Jinja

        return notebook_html(self.view, self._whole())

    def _whole(self) -> Presentable:
        """Return what the view takes: one of many games is shown as its command shows that game alone."""
        return Results([self]) if self.view.many else self

    def written(self, format: str, exact: bool = False, width: int = WIDTH, /, **options: object) -> Written:
        """Return what the command writes in this format. The `options` are the command's own."""
        with running(MOST_OPERATIONS):
            return self.view.written(self._whole(), format, exact, width, options)

    def to_dict(self) -> dict[str, Any]:
        """Return the command's JSON; for one of many games, or one seat of a round, its entry there."""
        with running(MOST_OPERATIONS):
            data = self.view.all_data(self) if isinstance(self, Results) else self.view.data(self)
            return dict(json_data(data))

    def rows(self) -> list[dict[str, Any]]:
        """Return the rows of the command's CSV, for a data frame: fractions are floats, and an empty cell is None."""
        with running(MOST_OPERATIONS):
            return plain_rows(self.view.all_records(self._whole()))

    def save(
        self, output: str | os.PathLike[str], format: str | None = None, *, exact: bool = False, **options: object
    ) -> None:
        """Write the file that the command's --output writes. Its extension picks the `format`, unless that is given.

        A failure leaves an existing file as it was. A cheat sheet takes `title`, `paper` and `scorepad` as `options`.
        """
        name = os.fspath(output) if isinstance(output, os.PathLike) else output
        if not isinstance(name, str) or "\0" in name:
            raise BadValueError(f"`output` takes the name of a file, not {shown(output)}")
        stated = None if format is None else checked_choice("format", format, self.view.formats)
        path = check_writable(name, "output", as_folder=stated in FOLDER_FORMATS)
        chosen = chosen_format(stated, path, self.view.formats)
        write_output(path, self.written(chosen, checked_flag("exact", exact), **options))


class Result(Brief, Presentable):
    """The answer for one game."""


class Results(Presentable, tuple[OneGame, ...]):
    """The results of several games, which are one answer. So is a run of them, such as the first three.

    Where the games came from lists of rules, `skipped` tells of the combinations that are no game.
    """

    skipped: str = ""

    @property
    def view(self) -> View:  # type: ignore[override]
        """The view of each of its games."""
        return self[0].view

    def _whole(self) -> Presentable:
        return self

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
