"""An answer for people is a list of blocks: headings, paragraphs and tables. Here they become text and Markdown."""

import re
import textwrap
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from math import ceil

from rollorstop.text import harmless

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


def as_text(blocks: Iterable[Block], width: int) -> str:
    """Return the blocks as plain text within this width."""
    return "\n\n".join(_plain(block, width) for block in blocks) + "\n"


def as_markdown(blocks: Iterable[Block]) -> str:
    """Return the blocks as Markdown."""
    return "\n\n".join(map(_markdown, blocks)) + "\n"


def _tabulated(table: Table, columns: Sequence[int], style: str, clean: Callable[[str, int], str]) -> str:
    """Return some columns of a table, with each cell as `clean` makes it from its text and its column."""
    from tabulate import tabulate  # a program that only solves need not wait for it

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
