"""What every answer offers to the four common formats, and those formats."""

import csv
import io
import json
import re
import textwrap
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from math import ceil, isfinite
from typing import Any, Generic, TypeVar

from tabulate import tabulate

from rollorstop.exact.results import nearest_float
from rollorstop.game.rules import Rules
from rollorstop.game.turn import OUT
from rollorstop.render.numbers import NumberFormat, decimal, fraction
from rollorstop.text import WIDTH, harmless

GUTTER = 2  # that tabulate puts between columns, and beside a header
NARROWEST_WORDS = 19  # to which a column wraps, with its gutter: "at least 3 throws" stays on a line
NARROWEST_LABEL = 14  # in a table that is split all the same


class Heading(str):
    """A line that opens an answer or a part of it."""


@dataclass(frozen=True)
class Table:
    """Cells of text. The first columns are `labels`, and the last `notes` columns are words; the rest numbers.

    A table that is too wide for the terminal is wrapped or split, unless it must stay `whole`.
    """

    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    labels: int = 1
    notes: int = 0
    whole: bool = False

    @property
    def word_columns(self) -> list[int]:
        """The columns of labels and of notes."""
        return [*range(self.labels), *range(len(self.header) - self.notes, len(self.header))]


Block = Heading | Table | str
Record = Mapping[str, object]
Answer = TypeVar("Answer")


@dataclass(frozen=True)
class View(Generic[Answer]):
    """An answer as blocks for people, as records for a spreadsheet, and as data for a program.

    If it `is_read_back` by `verify`, its lines break at the same places in any terminal.
    """

    blocks: Callable[[Answer, NumberFormat], Iterable[Block]]
    records: Callable[[Answer], Iterable[Record]]
    data: Callable[[Answer], Record]
    is_read_back: bool = False

    def text(self, answer: Answer, format: str, exact: bool = False, width: int = WIDTH) -> str:
        """Return the answer in one of the common formats. A table for the terminal keeps within the `width`."""
        if format == "json":
            return json.dumps(self.data(answer), indent=2, default=_json_value) + "\n"
        if format == "csv":
            return _csv(self.records(answer), exact)
        width = WIDTH if self.is_read_back else width
        blocks = self.blocks(answer, NumberFormat(exact))
        return (
            "\n\n".join(_markdown(block) if format == "markdown" else _plain(block, width) for block in blocks) + "\n"
        )

    def rows(self, answer: Answer) -> list[dict[str, Any]]:
        """Return the records with all their columns, and with a float for each fraction."""
        return _filled(self.records(answer), lambda value: nearest_float(value) if _is_fraction(value) else value)


def ending_name(final: int) -> str:
    """Return the key of a final total in JSON and CSV."""
    return "out" if final == OUT else str(final)


def by_ending(finals: Mapping[int, object]) -> dict[str, object]:
    """Return the values of some final totals under their keys."""
    return {ending_name(final): value for final, value in finals.items()}


def fields_of(result: object, *names: str) -> dict[str, Any]:
    """Return some attributes of a result by name."""
    return {name: getattr(result, name) for name in names}


def rule_columns(rules: Rules) -> dict[str, object]:
    """Return the rules as cells of a CSV row."""
    return asdict(rules) | {"faces": " ".join(map(str, rules.faces))}


def _json_value(value: Any) -> object:
    if isinstance(value, Rules):
        return asdict(value)
    near = nearest_float(value)
    return {"exact": fraction(value), "decimal": near if isfinite(near) else None}  # JSON has no infinity


def _csv(records: Iterable[Record], exact: bool) -> str:
    def cell(value: Any) -> object:
        if isinstance(value, str):  # a spreadsheet would run text that starts like a formula
            return "'" * value.lstrip().startswith(("=", "+", "-", "@")) + harmless(value)
        if isinstance(value, bool):
            return str(value).lower()
        return (fraction if exact else decimal)(value) if _is_fraction(value) else value

    rows = _filled(records, cell)
    out = io.StringIO()
    writer = csv.DictWriter(out, rows[0] if rows else (), lineterminator="\n")
    writer.writeheader()
    writer.writerows(rows)
    return out.getvalue()


def _filled(records: Iterable[Record], cell: Callable[[Any], object]) -> list[dict[str, Any]]:
    """Return the records with the same columns in each, holding what `cell` makes of a value, or of None."""
    listed = list(records)
    columns = {name: None for record in listed for name in record}
    return [{name: cell(record.get(name)) for name in columns} for record in listed]


def _is_fraction(value: object) -> bool:
    return hasattr(value, "is_Rational")


def _tabulated(table: Table, columns: Sequence[int], style: str, clean: Callable[[str, int], str]) -> str:
    """Return some columns of a table, with each cell as `clean` makes it from its text and its column."""
    header, *rows = ([clean(row[column], column) for column in columns] for row in (table.header, *table.rows))
    align = ["left" if column in table.word_columns else "right" for column in columns]
    return tabulate(rows, header, style, disable_numparse=True, colalign=align if rows else None)


def _plain(block: Block, width: int) -> str:
    if isinstance(block, Table):
        return _plain_table(block, width)
    text = textwrap.fill(harmless(block), width, break_long_words=False, break_on_hyphens=False)
    return f"{text}\n{'=' * min(len(text), width)}" if isinstance(block, Heading) else text


def _plain_table(table: Table, width: int) -> str:
    """Return a table that fits the width. Its words wrap, and if that is not enough it is split between columns."""
    widths = [
        GUTTER + max([len(name) + GUTTER, *(len(harmless(row[column])) for row in table.rows)])
        for column, name in enumerate(table.header)
    ]
    room = sum(widths) if table.whole else width + GUTTER
    fitted = list(widths)
    for column in table.word_columns:
        fitted[column] = min(widths[column], max(NARROWEST_WORDS, room - sum(fitted) + widths[column]))
    if sum(fitted) > room:  # each part then has the labels, in up to half the room
        for column in table.word_columns:
            share = room // 2 // (table.labels if column < table.labels else 1)
            fitted[column] = min(widths[column], max(share, NARROWEST_LABEL))

    def clean(text: str, column: int) -> str:
        if fitted[column] == widths[column]:
            return harmless(text)
        padding = GUTTER * (1 + (text == table.header[column]))
        return textwrap.fill(harmless(text), fitted[column] - padding, subsequent_indent="  ", break_on_hyphens=False)

    return "\n\n".join(_tabulated(table, run, "simple", clean) for run in column_runs(fitted, table.labels, room))


def column_runs(widths: Sequence[float], labels: int, room: float) -> Iterator[list[int]]:
    """Return the columns in as few runs as fit the room, of even length, each starting with the labels."""
    runs: list[list[int]] = [[]]
    left = room - sum(widths[:labels])
    rest = range(labels, len(widths))
    most = ceil(len(rest) / max(1, ceil(sum(widths[labels:]) / max(left, 1))))
    for column in rest:
        if runs[-1] and (len(runs[-1]) == most or sum(widths[i] for i in runs[-1]) + widths[column] > left):
            runs.append([])
        runs[-1].append(column)
    return ([*range(labels), *run] for run in runs)


def _escaped(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>|&~#$]", r"\\\g<0>", harmless(text))


def _markdown(block: Block) -> str:
    if isinstance(block, Table):
        return _tabulated(block, range(len(block.header)), "pipe", lambda text, _: _escaped(text))
    return "## " * isinstance(block, Heading) + _escaped(block)
