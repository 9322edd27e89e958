"""A page is cut into tables and sentences. These are their types."""

import csv
import io
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import chain, islice
from math import isnan
from numbers import Integral, Real
from typing import Any, NamedTuple

from rollorstop.errors import BadFileError, TooLargeError
from rollorstop.text import shown

LONGEST_CELL = 32_767  # characters, as in Excel
SAMPLE_ROWS = 1000  # from which a table's kind is told
LISTS = (list, tuple, set)


@dataclass(frozen=True, eq=False)
class Page:
    """The text of a file, a sheet or a notebook's cell; or in its place, lists and dicts as `data`."""

    name: str
    text: str = ""
    data: Any = None
    is_behind: bool = False  # it is a sheet that follows another with figures, so it may only be a helper

    @property
    def lines(self) -> Iterator[str]:
        """The lines of the text, whatever ends them. Data has a line for each item."""
        if self.data is not None:
            items = self.data.items() if isinstance(self.data, dict) else self.data
            return (" ".join(str(item).split()) for item in items)
        return io.TextIOWrapper(io.BytesIO(self.text.encode(errors="replace")), "utf-8")


class Place(NamedTuple):
    """A row of a page, counted from 1, or with 0 the whole page."""

    page: Page
    row: int = 0

    def __str__(self) -> str:
        return f"{self.page.name}, row {self.row}" if self.row else self.page.name

    def fault(self, message: str) -> BadFileError:
        """Return the error that refuses the file for what stands here."""
        return BadFileError(f"{self}: {message}")


class Sentence(NamedTuple):
    """A line that is part of no table. An `aside` is code or a description of rules, whose figures are no results."""

    place: Place
    text: str
    aside: bool = False


class Row(NamedTuple):
    """The cells of a table's row, and its `number` on the page."""

    number: int
    cells: list[str]


@dataclass
class Table:
    """Rows as wide as the header, in which an unnamed column has "".

    The `rows` can be read once, and before the next piece of the page. The first of them are kept as the `sample`,
    and by column as `columns`.
    """

    page: Page
    form: str  # in words, such as "aligned columns"
    header: list[str]
    rows: Iterable[Row]
    title: str = ""
    restarts: list[int] = field(default_factory=list)  # the lines read so far in which the header comes again

    def __post_init__(self) -> None:
        rest = iter(self.rows)
        self.sample = list(islice(rest, SAMPLE_ROWS))
        self.columns: list[tuple[str, ...]] = list(zip(*(row.cells for row in self.sample), strict=True))
        self.rows = chain(self.sample, rest)

    @property
    def place(self) -> Place:
        """Where the first row stands."""
        return self.at(self.sample[0])

    def at(self, row: Row) -> Place:
        """Return where a row stands."""
        return Place(self.page, row.number)

    def heading(self, column: int) -> str:
        """Return how a message names a column."""
        return shown(self.header[column]) if self.header[column] else f"column {column + 1}"

    def transposed(self) -> "Table":
        """Return the table whose header is this one's first column."""
        header, *rows = map(list, zip(self.header, *(row.cells for row in self.rows), strict=True))
        return replace(self, header=header, rows=(Row(self.place.row, cells) for cells in rows))


def as_line(values: Iterable[object]) -> str:
    """Return a row of values as one line, with a tab between cells."""
    line = io.StringIO()
    csv.writer(line, delimiter="\t", lineterminator="").writerow(" ".join(cell_text(value).split()) for value in values)
    return line.getvalue()


def cell_text(value: Any, is_inner: bool = False) -> str:
    """Return a value as the text of a cell. A list within a list is one of throws.

    >>> cell_text([[5, 4], 8.0, None])
    '[5+4, 8, ]'
    """
    if isinstance(value, str):
        if len(value) > LONGEST_CELL:
            raise TooLargeError(f"a cell is over the limit of {LONGEST_CELL:,} characters: shorten or delete it")
        return value.strip()
    if isinstance(value, LISTS):
        items = ("?" if is_inner and isinstance(item, LISTS) else cell_text(item, is_inner=True) for item in value)
        return "+".join(items) if is_inner else f"[{', '.join(items)}]"
    if isinstance(value, dict) or (isinstance(value, int) and value.bit_length() > 200):
        return "?"
    if isinstance(value, Real) and not isinstance(value, Integral):
        return "" if isnan(value) else f"{float(value):.15g}"
    return "" if value is None else str(value)
