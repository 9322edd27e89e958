"""Lines whose cells are set apart by a delimiter or by spaces become a table here."""

import csv
import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import takewhile
from typing import NamedTuple

from more_itertools import rstrip, take

from rollorstop.reading.cells import is_value
from rollorstop.reading.numerals import SPACED_LIST, read_numeral
from rollorstop.reading.tables.lines import Lines
from rollorstop.reading.tables.table import LONGEST_CELL, Place, Row, Table
from rollorstop.text import counted

LOOK_AHEAD = 50  # lines, by which the delimiter is chosen
WRAPPED_LINES = 20  # that a quoted cell may span
_PROSE = re.compile(r"[^\W\d][)%]? ?\d{0,9}\s*[:=]\s*[\d.]|^\s*\d+\s*(?::|=|->|=>)\s|[:=]$")
_STRATEGY = re.compile(r"\b(?:stop|match|beat):\d")  # whose colon makes no prose
_LEADS_NAMES = re.compile(r"(?i)winner|starter|(?:who )?start(?:s|ed)")  # in a row that has no values
_WORD = re.compile(r"(?i)(?:(?:seat|player|round|game) (?=\d)|\w+ (?=Qu\.))?\S+(?: %(?= |$))?(?: \([^()]*\)| ± \S+)?")

IsHeader = Callable[[list[str]], bool]  # whether a line's cells are headings


def _split_csv(text: str, delimiter: str) -> list[str]:
    """Return the cells of a line of CSV."""
    return list(map(str.strip, next(csv.reader([text], delimiter=delimiter, skipinitialspace=True))))


def _split_markdown(text: str) -> list[str]:
    """Return the cells between bars, without emphasis and escapes."""
    inner = text.strip()[1:].removesuffix("|") if text.lstrip().startswith("|") else text
    cells = list(map(str.strip, re.split(r"(?<!\\)\|", inner)))
    if re.search(r"[*`\\]", inner):
        cells = [re.sub(r"\\([^\w\s])", r"\1", re.sub(r"^(\*\*|`)(.*)\1$", r"\2", cell)) for cell in cells]
    return cells


class _Layout(NamedTuple):
    """A way to split lines into cells."""

    form: str
    split: Callable[[str], list[str]]
    delimiter: str = ""

    def filled(self, text: str) -> list[str]:
        """Return a line's cells, without the empty ones at its end."""
        return list(rstrip(self.split(text), "".__eq__))

    def is_row(self, text: str) -> bool:
        """Return whether a line has values enough for a row."""
        cells = self.filled(text)
        values = sum(map(is_value, cells))
        if self.delimiter:
            return values > 0 and not _is_prose(cells[0])
        return 2 * values >= len(cells) > 0 and not _is_prose(text)


_BY_WORD = _Layout("aligned columns", _WORD.findall)
_LAYOUTS = [
    _Layout("tab-separated columns", partial(_split_csv, delimiter="\t"), "\t"),
    _Layout("columns between bars", _split_markdown, "|"),
    _Layout("semicolon-separated columns", partial(_split_csv, delimiter=";"), ";"),
    _Layout("comma-separated columns", partial(_split_csv, delimiter=","), ","),
    _Layout("aligned columns", lambda text: re.split(r"\s{2,}|\t", text.strip())),
    _BY_WORD,
]


class _Start(NamedTuple):
    """How a table starts: its layout, its header, and how many lines that takes."""

    layout: _Layout
    header: list[str]
    header_lines: int


def table_at(lines: Lines, is_header: IsHeader) -> Table | None:
    """Return the table that starts on the next line, if one does, in the layout that suits most of its rows."""
    _join_wrapped(lines)
    texts = [text[:LONGEST_CELL] for _, text in lines[:LOOK_AHEAD]]
    starts = [start for layout in _LAYOUTS if (start := _start(layout, [*texts, "", ""][:3], is_header))]
    starts = [start for start in starts if len(start.header) > 1 or _is_one_column(start, texts)]
    if not starts:
        return None
    start = max(starts, key=lambda start: _fit(start, texts))
    headings = [text for _, text in take(start.header_lines, lines)]
    form = start.layout.form if len(start.header) > 1 else "one column"
    after = next((text for text in texts[start.header_lines :] if not text[-1].isdigit() or "dtype" in text), "")
    series = re.match(r"Name: (.+?), (?:Length|dtype)", after)  # pandas names a series below it
    restarts: list[int] = []
    rows = _rows(lines, start, headings, restarts)
    table = Table(lines.page, form, start.header, rows, series[1] if series else "", restarts)
    return table if table.sample or headings else None  # or no line was taken


def _join_wrapped(lines: Lines) -> None:
    """Make one line of the next few, if a quoted cell goes on over them."""
    (number, first), *rest = lines[:WRAPPED_LINES]
    if first.count('"') % 2 and re.search(r'(?:^|[,;\t])"[^"]*$', first):
        count = next((count for count, (_, text) in enumerate(rest, 2) if text.count('"') % 2), 1)
        lines.prepend((number, " ".join(text for _, text in take(count, lines))))


def _is_prose(text: str) -> bool:
    """Return whether a text labels a number, as `wins: 5` does."""
    return bool(_PROSE.search(_STRATEGY.sub("", text)))


def _start(layout: _Layout, texts: list[str], is_header: IsHeader) -> _Start | None:
    """Return how a table in this layout would start on the first of three lines, or None if it cannot."""
    if layout.delimiter not in texts[0]:
        return None
    first = layout.filled(texts[0])
    if not first or re.search(r"\[\d+$", first[0]):  # a list is no cells
        return None
    if not is_header(first):
        return _Start(layout, [""] * len(first), 0) if _is_bare_row(layout, first, texts[0]) else None
    if layout.delimiter:
        second = layout.filled(texts[1])
        is_title = sum(map(bool, first)) == 1 and (first[0] or len(first) != len(second))
        return _Start(layout, first, 1) if not is_title and len(second) > 1 and layout.is_row(texts[1]) else None
    return None if _is_prose(texts[0]) else _aligned_start(layout, first, texts)


def _aligned_start(layout: _Layout, first: list[str], texts: list[str]) -> _Start | None:
    """Return how a table of aligned columns starts, whose `first` line is headings, or None if it does not."""
    second, third = map(layout.filled, texts[1:])
    if first[0] == "#" and len(second) < len(first):  # NumPy writes a header as a comment
        first = first[1:]
    # pandas pads its lines to one length. It leaves its index unnamed, or names it on a line of its own.
    is_indented = texts[0][0] == " "
    if first and layout.is_row(texts[1]):
        unnamed = len(second) - len(first)
        has_index = unnamed == 1 and (len(first) > 1 or (is_indented and len(texts[0]) == len(texts[1])))
        is_short = unnamed < 0 and len(first) > 1 and layout != _BY_WORD
        return _Start(layout, [""] * unnamed + first, 1) if unnamed == 0 or has_index or is_short else None
    if len(second) == 1 and len(third) == len(first) > 1 and len(texts[0]) == len(texts[2]):  # it names the columns too
        first = [f"{first[0]} {cell}" if cell.isdecimal() else cell for cell in first[1:]]
    names_index = is_indented or len(first) > 1 == len(second)
    if second and names_index and len(third) == len(second) + len(first) and layout.is_row(texts[2]):
        return _Start(layout, second + first, 2)
    return None


def _is_bare_row(layout: _Layout, cells: list[str], text: str) -> bool:
    """Return whether a line is values without a header. Between delimiters, a label may come first."""
    label, *rest = cells
    is_label = (layout.delimiter or label == "count") and label and not re.search(r"\d.*\d{3}|\d \w|[:=] ", label)
    return all(map(is_value, rest)) and bool(is_value(label) or (is_label and rest)) and not _is_prose(text)


def _is_one_column(start: _Start, texts: list[str]) -> bool:
    """Return whether a line heads one column. Above rows that all have several values, it is their title."""

    def values_in(row: str) -> int:
        is_one = read_numeral(row) and not SPACED_LIST.fullmatch(row)
        return 1 if is_one else len(re.findall(r"\d+(?: ?[-+] ?\d+)*", row))

    sizes = set(map(values_in, takewhile(is_value, map(str.strip, texts[start.header_lines :]))))
    return (len(sizes) > 1 or sizes <= {0, 1}) and not re.search(r"\b\d", start.header[0])


def _fit(start: _Start, texts: list[str]) -> tuple[bool, bool, int, int]:
    """Return how well a start suits some lines: by its kind, the rows of its width, and those that end in a value."""
    layout, header, header_lines = start
    rows = map(layout.filled, texts[header_lines:])
    ends = [is_value(cells[-1]) for cells in rows if len(cells) == len(header) and any(map(is_value, cells))]
    return len(header) > 1, bool(layout.delimiter and header_lines), len(ends), sum(ends)


def _rows(lines: Lines, start: _Start, headings: list[str], restarts: list[int]) -> Iterator[Row]:
    """Yield the rows up to the table's end, each as wide as its header. A header that comes again is a restart."""
    layout, header, _ = start
    width = len(header)
    delimiter = layout.delimiter
    before, after = f" {delimiter}", f"{delimiter} "
    for number, text in lines:
        is_plain = delimiter and '"' not in text and before not in text and after not in text
        if is_plain and len(cells := text.split(delimiter)) == width and cells[0].isdecimal():
            yield tuple.__new__(Row, (number, cells))  # as most rows of a log are; this is twice as fast as Row()
            continue
        if text in headings:
            restarts.append(number)
            continue
        if text.count('"') % 2:
            lines.prepend((number, text))
            _join_wrapped(lines)
            number, text = next(lines)
        if len(text) > LONGEST_CELL:  # data, or else too long
            lines.prepend((number, text))
            return
        cells = layout.split(text)
        if len(cells) != width or not cells[0].isdecimal():
            if _ends_table(text, start):
                lines.prepend((number, text))
                return
            cells = layout.filled(text)
        if len(cells) > width or (len(cells) < width and not layout.delimiter):
            has = f"{counted(len(cells), 'cell')} where the {'header' if any(header) else 'first row'} has {width}"
            raise Place(lines.page, number).fault(f"{'a cell is missing: ' if len(cells) < width else ''}it has {has}")
        yield Row(number, cells + [""] * (width - len(cells)))


def _ends_table(text: str, start: _Start) -> bool:
    """Return whether a line is a note or the next header, rather than a row that may be faulty."""
    layout, header, _ = start
    cells = layout.filled(text)
    is_full = len(cells) == len(header)
    if not cells:
        return True
    if is_value(cells[0]) and (is_full or len(cells) == 1):
        return False
    if layout.is_row(text) and (is_full or is_value(cells[0]) or (layout.delimiter and any(header) and cells[1:])):
        return False
    if is_full and len(header) > 2 and _LEADS_NAMES.fullmatch(cells[0]):
        return False
    return not (any(header) and len(cells) > 2 and all(map(is_value, cells[1:])))
