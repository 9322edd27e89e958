"""A section is cut into its tables and its other lines here. A table always has a header."""

import csv
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import chain
from typing import NamedTuple

from more_itertools import peekable, rstrip, take

from rollorstop.files.section import Content, Place, Row, Section, text_of
from rollorstop.text import shown

SAMPLE_ROWS = 1000
_LABELLED = re.compile(r"[^\W\d][\d )%]{0,6}(?::\s+|=\s*)[\d.]|\d: |:$")  # as in "wins: 5", which is in no table
_WORD = re.compile(r"(?i)(?:(?:seat|player|round|game) (?=\d))?\S+(?: %(?!\S))?")

Lines = peekable[tuple[int, Content]]


class Syntax(NamedTuple):
    """How a reader tells a value from a word, and a header from a title, given the cells below it."""

    is_value: Callable[[str], bool]
    is_header: Callable[[list[str], list[str]], bool]


class Line(NamedTuple):
    """A line that is part of no table."""

    place: Place
    text: str


@dataclass
class Table:
    """Rows as wide as their header, and the line above that as the `title`.

    The `rows` can be read once, and before the next piece of the section. The first of them stay as the `sample`,
    and by column as `columns`.
    """

    section: Section
    header: list[str]
    rows: Iterator[Row]
    title: str = ""

    def __post_init__(self) -> None:
        self.sample = take(SAMPLE_ROWS, self.rows)
        self.rows = chain(self.sample, self.rows)
        self.columns: list[tuple[str, ...]] = list(zip(*(row.cells for row in self.sample), strict=True))

    @property
    def place(self) -> Place:
        """Where the first row stands."""
        return self.at(self.sample[0])

    def at(self, row: Row) -> Place:
        """Return where a row stands."""
        return Place(self.section, row.number)

    def heading(self, column: int) -> str:
        """Return how a message names a column."""
        return shown(self.header[column]) if self.header[column] else f"column {column + 1}"


def _delimited(delimiter: str, text: str) -> list[str]:
    """Return the cells of a line of CSV."""
    cells = next(csv.reader([text], delimiter=delimiter, skipinitialspace=True))
    return [" ".join(cell.split()) for cell in cells]


def _between_bars(text: str) -> list[str]:
    """Return the cells of a line of Markdown, without emphasis and escapes."""
    cells = re.split(r"(?<!\\)[|│┃║]", re.sub(r"^\s*[|│┃║](.*?)[|│┃║]?$", r"\1", text))
    return [re.sub(r"\\(\W)", r"\1", re.sub(r"^(\*\*|`)(.*)\1$", r"\2", cell.strip())) for cell in cells]


def _aligned(text: str) -> list[str]:
    """Return the cells that have two spaces or more between them."""
    return re.split(r"\s{2,}|\t", text.strip())


Split = Callable[[str], list[str]]
_SPACED: list[Split] = [_aligned, _WORD.findall]
_DELIMITED: list[Split] = [partial(_delimited, "\t"), _between_bars, partial(_delimited, ";"), partial(_delimited, ",")]


def _whole(text: str) -> list[str]:
    """Return a line as the cell of a table with one column."""
    return [text.strip(' ",;\t|')]


def _filled(cells: list[str]) -> list[str]:
    """Return the cells without the empty ones at the end."""
    return list(rstrip(cells, "".__eq__))


class _Layout(NamedTuple):
    """A table's header, and how its lines are split where they are text."""

    header: list[str]
    split: Split
    is_value: Callable[[str], bool]

    def cells(self, line: Content) -> list[str]:
        """Return a line's cells. Spaces split a row as suits the header, which may have other gaps."""
        if not isinstance(line, str):
            return line
        if self.split in _SPACED:
            return wide if len(wide := _aligned(line)) == len(self.header) else _WORD.findall(line)
        return self.split(line)

    def is_row(self, line: Content) -> bool:
        """Return whether a line is meant as a row, even if a cell is missing, extra or no value."""
        cells = _filled(self.cells(line))
        if not cells or cells == _filled(self.header) or _LABELLED.search(cells[0]):
            return False
        values = sum(map(self.is_value, cells))
        is_full = len(cells) == len(self.header)
        if self.split in _SPACED:
            is_aligned = is_full and values > 0 and (self.is_value(cells[-1]) or "  " in line)
            return (is_aligned or 2 * values > len(cells)) and not _LABELLED.search(str(line))
        if values:
            return is_full or values > 1 or self.is_value(cells[0]) or not re.search(r"\d", cells[0])
        return is_full and len(cells) > 1 and ", " not in line  # and so it is no sentence


def pieces(section: Section, syntax: Syntax) -> Iterator[Line | Table]:
    """Yield the tables and the other lines of a section. Rows that go on after a note are another table."""
    if section.header is not None and not isinstance(section.content, str):
        if records := section.content[: section.most_lines]:
            yield Table(section, section.header, iter(records))
        return
    lines: Lines = peekable(section.lines())
    layout = None
    title = ""
    for number, line in lines:
        if new := _layout_under(line, lines, syntax):
            layout = new
        elif layout and layout.is_row(line):
            lines.prepend((number, line))
        else:
            title = text_of(line)
            yield Line(Place(section, number), title)
            continue
        table = Table(section, layout.header, _rows(section, lines, layout, syntax), title)
        yield from [table] if table.sample else []  # or the line below was itself a header


def _layout_under(line: Content, lines: Lines, syntax: Syntax) -> _Layout | None:
    """Return the layout of the table that this line heads, if it heads one."""
    if not lines:
        return None
    _, below = lines.peek()
    for header, split in _possible_headers(line, below):
        layout = _Layout(header, split, syntax.is_value)
        cells = _filled(layout.cells(below))
        is_a_sentence = _LABELLED.search(str(line) if split in _SPACED else header[0])
        has_row = any(map(syntax.is_value, cells)) and layout.is_row(below)
        if any(header) and has_row and not is_a_sentence and syntax.is_header(_filled(header), cells):
            return layout
    return None


def _possible_headers(line: Content, below: Content) -> Iterator[tuple[list[str], Split]]:
    """Yield a line's cells in each way that also splits the line below it."""
    if not (isinstance(line, str) and isinstance(below, str)):
        yield list(line), _whole
        return
    for split in _DELIMITED:
        if (header := split(line))[1:] and split(below)[1:]:
            yield header, split
    widths = {len(split(below)) for split in _SPACED}
    has_no_corner = not line[: len(below) - len(below.lstrip()) + 2].strip()  # as above the index of pandas
    for split in _SPACED:
        cells = split(line)
        headers = [cells, *[["", *cells]] * has_no_corner, *[cells[1:]] * (cells[0] == "#")]  # NumPy's is a comment
        yield from ((header, split) for header in headers if header[1:] and len(header) in widths)
    if not re.search(r"[,;\t|]", _whole(line)[0]):
        yield _whole(line), _whole


def _rows(section: Section, lines: Lines, layout: _Layout, syntax: Syntax) -> Iterator[Row]:
    """Yield the rows up to the next note or header."""
    width = len(layout.header)
    delimiter = layout.split.args[0] if isinstance(layout.split, partial) else None
    before, after = f" {delimiter}", f"{delimiter} "
    for number, line in lines:
        is_plain = delimiter and '"' not in line and (" " not in line or (before not in line and after not in line))
        cells = line.split(delimiter) if is_plain else layout.cells(line)  # type: ignore[union-attr]
        if len(cells) != width or not cells[0].isdecimal():  # unlike most rows of a log
            if not layout.is_row(line) or (not syntax.is_value(cells[0]) and _layout_under(line, lines, syntax)):
                lines.prepend((number, line))
                return
            cells = _filled(cells)
            if len(cells) > width or (len(cells) < width and layout.split in _SPACED):
                raise Place(section, number).fault(f"the header has {width} cells, but this row has {len(cells)}")
            cells += [""] * (width - len(cells))
        yield tuple.__new__(Row, (number, cells))  # twice as fast as Row()
