"""The formats in which a result is written, for the commands and for the results' own methods alike."""

from __future__ import annotations

import inspect
import json
import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from rollorstop.errors import BadValueError
from rollorstop.exact.results import Presentable, Results
from rollorstop.game.checks import checked_choice, checked_flag
from rollorstop.meter import MOST_OPERATIONS, running
from rollorstop.render.files import check_writable, write_file
from rollorstop.text import WIDTH, listing, shown

if TYPE_CHECKING:
    from rollorstop.render.document import View

Made = TypeVar("Made")

COMMON_FORMATS = ("table", "markdown", "csv", "json")
CHART_FORMATS = ("svg", "png")
EXTENSIONS = {
    ".txt": "table",
    ".md": "markdown",
    ".markdown": "markdown",
    ".csv": "csv",
    ".json": "json",
    ".pdf": "pdf",
    ".html": "html",
    ".htm": "html",
    ".svg": "svg",
    ".png": "png",
    ".graphml": "graphml",
    ".mmd": "mermaid",
    ".mermaid": "mermaid",
}


@dataclass(frozen=True)
class Formats:
    """These are the ways to show one kind of answer.

    Attributes:
        view: what the common formats show. If it takes options, this is a function from them to the view.
        further: a renderer for each other format, by its name.
        many: whether the view and the renderers take the results of several games.
    """

    view: View[Any] | Callable[..., View[Any]]
    further: Mapping[str, Callable[..., str | bytes]] = field(default_factory=dict)
    many: bool = False

    def rendered(
        self, answer: Presentable, format: str, exact: bool = False, width: int = WIDTH, /, **options: object
    ) -> str | bytes:
        """Return what the answer's command writes. The `options` are those of its own that the format has a use for."""
        with running(MOST_OPERATIONS):
            if format in self.further:
                return _called(self.further[format], format, self._whole(answer), **options)
            return self._view(format, **options).text(self._whole(answer), format, exact, width)

    def as_dict(self, answer: Presentable) -> dict[str, Any]:
        """Return the answer's JSON as data."""
        data: dict[str, Any] = json.loads(self.rendered(answer, "json"))
        return data if self._whole(answer) is answer else data["games"][0]

    def as_rows(self, answer: Presentable) -> list[dict[str, Any]]:
        """Return the rows of the answer's CSV as data."""
        with running(MOST_OPERATIONS):
            return self._view("csv").rows(self._whole(answer))

    def as_html(self, answer: Presentable) -> str:
        """Return the answer's table and any chart, for a notebook."""
        from rollorstop.render.notebook import notebook_html

        chart = self.rendered(answer, "svg") if "svg" in self.further else b""
        assert isinstance(chart, bytes)
        return notebook_html(self._view("table"), self._whole(answer), chart.decode())

    def save(self, answer: Presentable, output: object, format: object, exact: object, **options: object) -> None:
        """Check a caller's values, and write the answer to a file."""
        name = os.fspath(output) if isinstance(output, os.PathLike) else output
        if not isinstance(name, str) or "\0" in name:
            raise BadValueError(f"`output` takes the name of a file, not {shown(output)}")
        path = check_writable(name, "output")
        formats = (*COMMON_FORMATS, *self.further)
        stated = None if format is None else checked_choice("format", format, formats)
        chosen = chosen_format(stated, path, formats)
        write_file(path, self.rendered(answer, chosen, checked_flag("exact", exact), **options))

    def _whole(self, answer: Presentable) -> Presentable:
        """Return what the views take: one of many games is shown as its command shows that game alone."""
        return Results([answer]) if self.many and not isinstance(answer, Results) else answer

    def _view(self, format: str, **options: object) -> View[Any]:
        """Return the view, made with these options."""
        view = self.view
        return _called(view if callable(view) else lambda: view, format, **options)


def chosen_format(stated: str | None, path: Path | None, formats: tuple[str, ...]) -> str:
    """Return the format as it is stated, or as the path's extension implies."""
    suffix = path.suffix.lower() if path else ""
    implied = EXTENSIONS.get(suffix)
    if stated and implied not in (None, "table", stated):
        raise BadValueError(f"`output` ends in {suffix}, but `format` is {stated}: leave out one, or make them agree")
    if suffix and not stated and implied not in formats:
        endings = {name: ending for ending, name in reversed(EXTENSIONS.items())}
        raise BadValueError(f"`output` takes a name ending in {listing(map(endings.get, formats), 'or')}, not {suffix}")
    return stated or implied or "table"


def _called(renderer: Callable[..., Made], format: str, *arguments: object, **options: object) -> Made:
    """Return what a renderer makes, if it takes all the options."""
    for name in options.keys() - inspect.signature(renderer).parameters.keys():
        raise BadValueError(f"`{name}` has no meaning for this result as {format}: leave it out")
    return renderer(*arguments, **options)
