"""A view says how one kind of answer is shown, and writes it in any format. It solves nothing."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from rollorstop.errors import BadValueError
from rollorstop.show.chart import picture
from rollorstop.show.data import Record, as_csv, as_json, fields_of
from rollorstop.show.document import Block, as_markdown, as_text
from rollorstop.show.files import Written
from rollorstop.show.formats import CHART_FORMATS, COMMON_FORMATS
from rollorstop.show.numbers import NumberFormat
from rollorstop.text import WIDTH

if TYPE_CHECKING:
    from matplotlib.figure import Figure


@dataclass(frozen=True)
class View:
    """The functions that show one kind of answer.

    Attributes:
        blocks: for people, from the answer, a `NumberFormat`, and any options of its command.
        data: its JSON; by default, all its fields.
        records: the rows of its CSV; by default, its JSON as one row.
        chart: its figure, if it has one.
        further: a writer for each other format, by its name.
        many: whether the answer is of several games. `data` and `records` then take one game, and the others all.
        overall: what the JSON of several games holds beside them.
        is_read_back: whether `verify` reads its text, whose lines must then break alike in any terminal.
    """

    blocks: Callable[..., Iterable[Block]]
    data: Callable[[Any], Record] = fields_of
    records: Callable[[Any], Iterable[Record]] | None = None
    chart: Callable[[Any], Figure] | None = None
    further: Mapping[str, Callable[..., Written]] = field(default_factory=dict)
    many: bool = False
    overall: Callable[[Any], Record] = lambda games: {}
    is_read_back: bool = False

    @property
    def formats(self) -> tuple[str, ...]:
        """The names of all its formats."""
        return *COMMON_FORMATS, *(CHART_FORMATS if self.chart else ()), *self.further

    def all_data(self, answer: Any) -> Record:
        """Return the JSON of the whole answer."""
        return {"games": map(self.data, answer), **self.overall(answer)} if self.many else self.data(answer)

    def all_records(self, answer: Any) -> Iterable[Record]:
        """Return the rows of the whole answer."""
        games = answer if self.many else [answer]
        return (row for game in games for row in self.records(game)) if self.records else map(self.data, games)

    def written(self, answer: Any, format: str, exact: bool, width: int, options: Mapping[str, object]) -> Written:
        """Return the answer in one of its formats. A table for the terminal keeps within the `width`."""
        for name in options.keys() - _options_of(self.further.get(format, self.blocks)):
            raise BadValueError(f"`{name}` has no meaning for this result as {format}: leave it out")
        if format in self.further:
            return self.further[format](answer, **options)
        if self.chart and format in CHART_FORMATS:
            return picture(self.chart, answer, format)
        if format == "json":
            return as_json(self.all_data(answer))
        if format == "csv":
            return as_csv(self.all_records(answer), exact)
        blocks = self.blocks(answer, NumberFormat(exact), **options)
        return as_markdown(blocks) if format == "markdown" else as_text(blocks, WIDTH if self.is_read_back else width)


def _options_of(writer: Callable[..., object]) -> list[str]:
    """Return the options that a function takes: its parameters that have a default."""
    return [name for name, each in inspect.signature(writer).parameters.items() if each.default is not each.empty]
