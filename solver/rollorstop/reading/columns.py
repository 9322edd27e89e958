"""Tables whose cells are set apart by a delimiter or by spaces."""

import re
from collections.abc import Iterator
from itertools import islice, takewhile
from typing import NamedTuple

from rollorstop.reading.cells import counts_up, is_numeric, is_value
from rollorstop.reading.labels import SEAT, TOTAL, label_of
from rollorstop.reading.lines import LOOK_AHEAD, Line, Lines, Row, Table, fault
from rollorstop.reading.numbers import read_figure
from rollorstop.reading.splitters import BY_WORD, SPLITTERS, Splitter
from rollorstop.text import counted

_PROSE = re.compile(r"[^\W\d][)%]? ?\d{0,9}\s*[:=]\s*[\d.]|^\s*\d+\s*(?::|=|->|=>)\s")
WRAPPED_LINES = 20  # that a quoted cell may span


class _Start(NamedTuple):
    splitter: Splitter
    header: list[str]
    header_lines: int


def table_at(lines: Lines) -> Table | None:
    """The table that starts on the next line, if one does, split in the way that suits most of its rows."""
    _join_wrapped(lines)
    texts = [*(line.text for line in lines.peek(3)), "", ""][:3]
    starts = [start for splitter in SPLITTERS if (start := _start(splitter, texts))]
    starts = [start for start in starts if len(start.header) > 1 or _is_one_column(start, lines.peek(LOOK_AHEAD))]
    if not starts:
        return None
    start = max(starts, key=lambda start: (len(start.header) > 1, _fit(start, lines.peek(LOOK_AHEAD))))
    headings = [line.text for line in islice(lines, start.header_lines)]
    form = start.splitter.form if len(start.header) > 1 else "one column"
    return Table(lines.page, form, start.header, _rows(lines, start, headings))


def _is_one_column(start: _Start, ahead: list[Line]) -> bool:
    """A line above rows that all have several values is their title, and not the header of a column of throws."""
    rows = takewhile(is_value, (line.text.strip() for line in ahead[start.header_lines :]))
    sizes = {1 if read_figure(row) else len(re.findall(r"\d+", re.sub(r" ?[-+] ?", "", row))) for row in rows}
    return (len(sizes) > 1 or max(sizes, default=0) <= 1) and not re.search(r"\b\d", start.header[0])


def _join_wrapped(lines: Lines) -> None:
    """A quoted cell may hold line breaks."""
    first, *rest = lines.peek(WRAPPED_LINES)
    if first.text.count('"') % 2 and re.search(r'(?:^|[,;\t])"[^"]*$', first.text):
        count = next((index + 2 for index, line in enumerate(rest) if line.text.count('"') % 2), 1)
        lines.put_back(Line(first.number, " ".join(line.text for line in islice(lines, count))))


def _trimmed(cells: list[str]) -> list[str]:
    while cells and not cells[-1]:
        cells.pop()
    return cells


def _start(splitter: Splitter, texts: list[str]) -> _Start | None:
    """How a table would start on the first of these three lines, if they were split in this way."""
    if splitter.delimiter and splitter.delimiter not in texts[0]:
        return None
    first, second, _ = cells = [_trimmed(splitter.split(text)) for text in texts]
    if _is_bare_row(splitter, first, texts[0]):
        return _Start(splitter, [""] * len(first), 0)
    if not _is_header(first):
        return None
    if not splitter.delimiter:
        return None if _PROSE.search(texts[0]) else _aligned_start(splitter, cells, texts)
    heads_a_row = sum(map(bool, first)) > 1 and len(second) > 1 and _is_row(splitter, second, texts[1])
    return _Start(splitter, first, 1) if heads_a_row else None


def _aligned_start(splitter: Splitter, cells: list[list[str]], texts: list[str]) -> _Start | None:
    """NumPy writes a header as a comment. pandas leaves its index unnamed, or names it on a line of its own."""
    first, second, third = cells
    if first[0] == "#" and len(second) < len(first):
        first = first[1:]
    if first and _is_row(splitter, second, texts[1]):
        unnamed = len(second) - len(first)
        fits = unnamed == 0 or (len(first) > 1 and (unnamed == 1 or (unnamed < 0 and splitter != BY_WORD)))
        return _Start(splitter, [""] * unnamed + first, 1) if fits else None
    if len(second) == 1 and len(third) == len(first) + 1 and _is_row(splitter, third, texts[2]):
        return _Start(splitter, second + first, 2) if len(first) > 1 or _heads_numbers(second[0]) else None
    return None


def _is_header(cells: list[str]) -> bool:
    """Words, which may start like formulas, or else the numbers of the seats or totals."""
    if len(cells) > 2 and (_heads_numbers(cells[0]) or counts_up(cells[not cells[0] :])):
        return True
    words = [cell for cell in cells if not re.fullmatch(r"[=+@].*|-.*\D.*", cell)]
    return bool(cells) and not any(map(is_numeric, words)) and not (words == cells and all(map(is_value, cells)))


def _heads_numbers(cell: str) -> bool:
    """Is this the start of a header such as `seat,1,2,3`?"""
    label = label_of(cell)
    return label.topic in (SEAT, TOTAL) and label.number is None and label.seat is None


def _is_bare_row(splitter: Splitter, cells: list[str], text: str) -> bool:
    """Values without a header. Between delimiters, a label may come first."""
    if not cells or _PROSE.search(text) or _is_header(cells):
        return False
    label = label_of(cells[0])
    named = splitter.delimiter and len(cells) > 1 and not re.search(r"\d.*\d{3}|\d \w", cells[0]) and any(label)
    return all(map(is_value, cells[1:])) and bool(is_value(cells[0]) or named)


def _is_row(splitter: Splitter, cells: list[str], text: str) -> bool:
    values = sum(map(is_value, cells))
    if splitter.delimiter:
        return values > 0 and not _PROSE.search(cells[0])
    return 2 * values >= len(cells) > 0 and not _PROSE.search(text)


def _fit(start: _Start, ahead: list[Line]) -> int:
    """How many rows are as wide as the header. A header between delimiters outweighs them all."""
    rows = (_trimmed(start.splitter.split(line.text)) for line in ahead[start.header_lines :])
    fitting = sum(len(cells) == len(start.header) and any(map(is_value, cells)) for cells in rows)
    return fitting + LOOK_AHEAD * bool(start.splitter.delimiter and start.header_lines)


def _rows(lines: Lines, start: _Start, headings: list[str]) -> Iterator[Row]:
    (splitter, header, _), width = start, len(start.header)
    for line in lines:
        if '"' in line.text and line.text.count('"') % 2:
            lines.put_back(line)
            _join_wrapped(lines)
            line = next(lines)
        cells = splitter.split(line.text)
        if len(cells) == width and cells[0].isdecimal():
            yield line.number, cells
        elif line.text not in headings:  # files that were joined repeat their header
            if _ends_table(lines, line, start, _trimmed(cells)):
                lines.put_back(line)
                return
            if len(cells) > width or (len(cells) < width and not splitter.delimiter):
                has = f"{counted(len(cells), 'cell')} where the {'header' if any(header) else 'first row'} has {width}"
                raise fault(lines.page, line.number, f"{'a cell is missing: ' * (len(cells) < width)}it has {has}")
            yield line.number, cells + [""] * (width - len(cells))


def _ends_table(lines: Lines, line: Line, start: _Start, cells: list[str]) -> bool:
    """Is this line a note or the next header, rather than a row that may be faulty?"""
    splitter, width = start.splitter, len(start.header)
    if not cells:
        return True
    if is_value(cells[0]) and (len(cells) in (1, width) or _is_row(splitter, cells, line.text)):
        return False
    if splitter.delimiter and any(start.header):  # a row with its label, however many cells it has
        return not (len(cells) > 1 and _is_row(splitter, cells, line.text))
    if len(cells) == width:
        return not _is_row(splitter, cells, line.text)
    return not (any(start.header) and len(cells) > 2 and all(map(is_value, cells[1:])))
