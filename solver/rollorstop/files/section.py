"""A file is made of sections: its text, or each sheet of a workbook, cell of a notebook or list of records."""

import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from math import isnan
from numbers import Integral, Real
from operator import attrgetter, itemgetter
from typing import Any, NamedTuple

from more_itertools import first

from rollorstop.errors import BadFileError, TooLargeError
from rollorstop.text import harmless

FILE_BYTES = 200 * 10**6
LONGEST_CELL = 32_767  # characters, as in Excel
LONGEST_QUOTE = 70
UNCALCULATED = "#UNCALCULATED!"  # the cell of a formula with no saved value, written like a spreadsheet's errors
_INVISIBLE = re.compile(r"[\x1a\x1b\ufeff\u200b\u200e\u200f](?:(?<=\x1b)\[[0-9;]*m)?")  # with a terminal's colours
_NO_CONTENT = re.compile(  # an empty row, a rule, or the line that pandas prints under a long table
    r'(?i)[\s,;"]*|(?=.*(?:--|\|:?-|[=_*~`\u2500-\u257f]{2}))[-=+*_~`|:\s\u2500-\u257f]+|\[\d+ rows x \d+ columns\]'
)
_OPEN_QUOTE = re.compile(r'(?:^|[,;\t])"[^",;\t][^"]*$')

Content = str | list[str]  # a line's text, or its cells where the file has cells


class Row(NamedTuple):
    """The `cells` of a row, and its `number` in the section, from 1."""

    number: int
    cells: list[str]


@dataclass(eq=False)
class Section:
    """Some text or some rows, and their `name` in messages. Only records come with their `header` known."""

    name: str
    content: str | list[Row]
    header: list[str] | None = None
    most_lines: int | None = None  # where only its start is to be read

    def lines(self) -> Iterator[tuple[int, Content]]:
        """Yield each line or row that says something, with its number. A quoted cell may join several lines."""
        if not isinstance(self.content, str):
            yield from (row for row in self.content[: self.most_lines] if any(row.cells))
            return
        # Bytes take a quarter of the memory that a StringIO would.
        text = io.TextIOWrapper(io.BytesIO(_INVISIBLE.sub("", self.content).encode(errors="replace")), "utf-8")
        numbered = enumerate(islice(text, self.most_lines), 1)
        for number, line in numbered:
            while '"' in line and len(line) <= LONGEST_CELL and line.count('"') % 2 and _OPEN_QUOTE.search(line):
                if not (following := next(numbered, None)):
                    raise BadFileError(f"{Place(self, number)}: a quotation mark is never closed")
                line = f"{line.rstrip()} {following[1]}"
            if len(line) > LONGEST_CELL:
                raise too_long(str(Place(self, number)))
            if line[0].isalnum() or not _NO_CONTENT.fullmatch(line.strip()):
                yield number, line.rstrip("\n ")


class Place(NamedTuple):
    """A row of a section, or with 0 the whole of it."""

    section: Section
    row: int = 0

    def __str__(self) -> str:
        return f"{self.section.name}, row {self.row}" if self.row else self.section.name

    def says(self, problem: str) -> str:
        """Return a message that names this place, quotes its line, and states a problem with it."""
        lines = (text_of(content) for number, content in self.section.lines() if number == self.row)
        line = harmless(" ".join(first(lines, "").split())) if self.row else ""
        quote = f"{line[:LONGEST_QUOTE]}..." if line[LONGEST_QUOTE:] else line
        return f"{self}: in '{quote}', {problem}" if line else f"{self}: {problem}"

    def fault(self, problem: str) -> BadFileError:
        """Return the error that refuses the file for what stands here."""
        return BadFileError(self.says(problem))


def too_long(what: str) -> TooLargeError:
    """Return the error for a line or a cell that is longer than any cell may be."""
    return TooLargeError(f"{what} is over the limit of {LONGEST_CELL:,} characters: shorten or delete it")


def text_of(content: Content) -> str:
    """Return a line as text. Cells get a tab between them."""
    return content if isinstance(content, str) else "\t".join(content).strip("\t")


def cell_text(value: Any) -> str:
    r"""Return a value as the text of a cell.

    >>> cell_text([5, 4.0]), cell_text(None), cell_text(" two\nlines")
    ('[5, 4]', '', 'two lines')
    """
    if isinstance(value, str):
        if len(value) > LONGEST_CELL:
            raise too_long("a cell")
        return " ".join(_INVISIBLE.sub("", value).split())
    if isinstance(value, list | tuple):
        return f"[{', '.join('?' if isinstance(item, list | tuple) else cell_text(item) for item in value)}]"
    if isinstance(value, dict) or (isinstance(value, Real) and abs(value) > 10**30):  # type: ignore[operator]
        return "?"
    if isinstance(value, Real) and not isinstance(value, Integral):
        return "" if isnan(value) else f"{float(value):.15g}"
    return "" if value is None else str(value)


def cells_in(rows: list[Row], column: int) -> list[str]:
    """Return a column's cells."""
    return list(map(itemgetter(column), map(attrgetter("cells"), rows)))


def padded(rows: list[Row]) -> list[Row]:
    """Return the rows, each as wide as the widest."""
    width = max((len(cells) for _, cells in rows), default=0)
    return [Row(number, cells + [""] * (width - len(cells))) for number, cells in rows]
