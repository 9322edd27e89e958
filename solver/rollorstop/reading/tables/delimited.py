"""Grids whose cells are set apart by a delimiter or by spaces."""

import csv
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import islice, pairwise, takewhile
from typing import NamedTuple

from rollorstop.reading.cells import counts_up, is_numeric, is_value
from rollorstop.reading.numerals import SPACED_LIST, read_numeral
from rollorstop.reading.tables.grid import LOOK_AHEAD, CellGrid, Lines, Row, fault
from rollorstop.reading.vocabulary import GAMES, SEAT, SWEPT, TOTAL, label_of
from rollorstop.text import counted

_PROSE = re.compile(r"[^\W\d][)%]? ?\d{0,9}\s*[:=]\s*[\d.]|^\s*\d+\s*(?::|=|->|=>)\s|[:=]$")
_HABIT = re.compile(r"\b(?:stop|match|beat):\d")
_WORD = re.compile(
    r"(?:(?:seat|player|round|game) (?=\d)|\w+ (?=Qu\.))?\S+(?: %(?= |$))?(?: \([^()]*\)| ± \S+)?", re.IGNORECASE
)
WRAPPED_LINES = 20  # that a quoted cell may span


def _delimited(text: str, delimiter: str) -> list[str]:
    cells = text.split(delimiter)
    if '"' in text:
        with suppress(csv.Error):
            cells = next(csv.reader([text], delimiter=delimiter, skipinitialspace=True))
    return list(map(str.strip, cells))


def _piped(text: str) -> list[str]:
    inner = text.strip()[1:].removesuffix("|") if text.lstrip().startswith("|") else text
    if not re.search(r"[*`\\]", inner):
        return list(map(str.strip, inner.split("|")))
    cells = (re.sub(r"^(\*\*|`)(.*)\1$", r"\2", cell.strip()) for cell in re.split(r"(?<!\\)\|", inner))
    return [re.sub(r"\\([^\w\s])", r"\1", cell) for cell in cells]


def _words(text: str) -> list[str]:
    plain = "%" not in text and "(" not in text and text.isascii() and text.lstrip()[:1].isdigit()
    return text.split() if plain else _WORD.findall(text)


class _Splitter(NamedTuple):
    form: str
    split: Callable[[str], list[str]]
    delimiter: str = ""


_BY_WORD = _Splitter("aligned columns", _words)
_SPLITTERS = [
    _Splitter("tab-separated columns", partial(_delimited, delimiter="\t"), "\t"),
    _Splitter("columns between bars", _piped, "|"),
    _Splitter("semicolon-separated columns", partial(_delimited, delimiter=";"), ";"),
    _Splitter("comma-separated columns", partial(_delimited, delimiter=","), ","),
    _Splitter("aligned columns", lambda text: re.split(r"\s{2,}|\t", text.strip())),
    _BY_WORD,
]


class _Start(NamedTuple):
    splitter: _Splitter
    header: list[str]
    header_lines: int


def grid_at(lines: Lines) -> CellGrid | None:
    """The grid that starts on the next line, if one does, split in the way that suits most of its rows."""
    _join_wrapped(lines)
    texts = [text for _, text in lines.peek(LOOK_AHEAD)]
    starts = [start for splitter in _SPLITTERS if (start := _start(splitter, [*texts, "", ""][:3]))]
    starts = [start for start in starts if len(start.header) > 1 or _is_one_column(start, texts)]
    if not starts:
        return None
    start = max(starts, key=lambda start: (len(start.header) > 1, _fit(start, texts)))
    headings = [text for _, text in islice(lines, start.header_lines)]
    form = start.splitter.form if len(start.header) > 1 else "one column"
    after = next((text for text in texts[start.header_lines :] if not text[-1].isdigit() or "dtype" in text), "")
    series = re.match(r"Name: (.+?), (?:Length|dtype)", after)  # pandas names a series below it
    return CellGrid(lines.page, form, start.header, _rows(lines, start, headings), series[1] if series else "")


def _is_one_column(start: _Start, texts: list[str]) -> bool:
    """A line above rows that all have several values is their title, and not the header of a column of throws."""
    rows = takewhile(is_value, map(str.strip, texts[start.header_lines :]))
    sizes = {
        1
        if read_numeral(row) and not SPACED_LIST.fullmatch(row)
        else len(re.findall(r"\d+", re.sub(r" ?[-+] ?", "", row)))
        for row in rows
    }
    return (len(sizes) > 1 or max(sizes, default=0) <= 1) and not re.search(r"\b\d", start.header[0])


def _join_wrapped(lines: Lines) -> None:
    """A quoted cell may hold line breaks."""
    (number, first), *rest = lines.peek(WRAPPED_LINES)
    if first.count('"') % 2 and re.search(r'(?:^|[,;\t])"[^"]*$', first):
        count = next((index + 2 for index, (_, text) in enumerate(rest) if text.count('"') % 2), 1)
        lines.put_back((number, " ".join(text for _, text in islice(lines, count))))


def _trimmed(cells: list[str]) -> list[str]:
    while cells and not cells[-1]:
        cells.pop()
    return cells


def _is_prose(text: str) -> bool:
    return bool(_PROSE.search(_HABIT.sub("", text)))


def _start(splitter: _Splitter, texts: list[str]) -> _Start | None:
    """How a grid would start on the first of these three lines, if they were split in this way."""
    if splitter.delimiter not in texts[0]:
        return None
    first, second, third = [_trimmed(splitter.split(text)) for text in texts]
    is_sheet = splitter.delimiter and first[:1] == ["round"]  # as the page saves one, whatever the players are called
    if not (is_sheet or _is_header(first)):
        return _Start(splitter, [""] * len(first), 0) if _is_bare_row(splitter, first, texts[0]) else None
    if splitter.delimiter:
        is_title = sum(map(bool, first)) == 1 and (first[0] or len(first) != len(second))
        heads_a_row = not is_title and len(second) > 1 and _is_row(splitter, second, texts[1])
        return _Start(splitter, first, 1) if heads_a_row else None
    if _is_prose(texts[0]):
        return None
    # NumPy writes a header as a comment. pandas leaves its index unnamed, or names it on a line of its own.
    if first[0] == "#" and len(second) < len(first):
        first = first[1:]
    if first and _is_row(splitter, second, texts[1]):
        if len(first) == len(second) - 1 == 1 and label_of(first[0]).topic in SWEPT:
            return _Start(splitter, [*first, ""], 1)
        unnamed = len(second) - len(first)
        indexed = unnamed == 1 and (len(first) > 1 or (texts[0][0] == " " and len(texts[0]) == len(texts[1])))
        fits = unnamed == 0 or indexed or (len(first) > 1 and unnamed < 0 and splitter != _BY_WORD)
        return _Start(splitter, [""] * unnamed + first, 1) if fits else None
    if len(second) == 1 and len(third) == len(first) > 1 and heads_numbers(first[0]):  # the columns' name comes first
        first = first[1:]
    if second and len(third) == len(second) + len(first) and _is_row(splitter, third, texts[2]):
        named = all(map(heads_numbers, second)) or (len(first) > 1 and len(second) == 1)
        return _Start(splitter, second + first, 2) if named else None
    return None


def _is_header(cells: list[str]) -> bool:
    """Words, which may start like formulas, or else the numbers of seats, totals or thresholds."""
    numbers = list(takewhile(str.isdecimal, cells[1:]))
    is_numbered = len(numbers) > 1 and not any(map(is_value, cells[len(numbers) + 1 :]))
    if is_numbered and (rises(numbers) if heads_numbers(cells[0]) else counts_up([*filter(None, cells[:1]), *numbers])):
        return True
    words = [cell for cell in cells if not re.fullmatch(r"'?(?:[=+@].*|-.*\D.*)", cell)]
    words = [word for word in words if word not in ("25%", "50%", "75%") or "std" not in cells]  # of describe()
    all_out = words == cells and all(map(is_value, cells[len(cells) > 1 and len(label_of(cells[0]).name) > 1 :]))
    return bool(cells) and not any(map(is_numeric, words)) and not all_out


def rises(numbers: list[str]) -> bool:
    return all(map(str.isdecimal, numbers)) and all((len(a), a) < (len(b), b) for a, b in pairwise(numbers))


def heads_numbers(cell: str) -> bool:
    """Is this the start of a header such as `seat,1,2,3`?"""
    label = label_of(cell)
    return label.topic in (SEAT, TOTAL, GAMES, *SWEPT) and label.number is None and label.seat is None


def _is_bare_row(splitter: _Splitter, cells: list[str], text: str) -> bool:
    """Values without a header. Between delimiters, a label may come first."""
    if not cells or _is_prose(text):
        return False
    named = (
        (splitter.delimiter or cells[0] == "count")
        and len(cells) > 1
        and not re.search(r"\d.*\d{3}|\d \w|[:=] ", cells[0])
    )
    return all(map(is_value, cells[1:])) and bool(is_value(cells[0]) or (named and any(label_of(cells[0]))))


def _is_row(splitter: _Splitter, cells: list[str], text: str) -> bool:
    values = sum(map(is_value, cells))
    if splitter.delimiter:
        return values > 0 and not _is_prose(cells[0])
    return 2 * values >= len(cells) > 0 and not _is_prose(text)


def _fit(start: _Start, texts: list[str]) -> tuple[int, int]:
    """How many rows are as wide as the header, and end in a value. A header between delimiters outweighs them all."""
    rows = (_trimmed(start.splitter.split(text)) for text in texts[start.header_lines :])
    ends = [is_value(cells[-1]) for cells in rows if len(cells) == len(start.header) and any(map(is_value, cells))]
    return len(ends) + LOOK_AHEAD * bool(start.splitter.delimiter and start.header_lines), sum(ends)


def _rows(lines: Lines, start: _Start, headings: list[str]) -> Iterator[Row]:
    (splitter, header, _), width = start, len(start.header)
    delimiter = splitter.delimiter
    before, after = f" {delimiter}", f"{delimiter} "
    for number, text in lines:
        is_plain = delimiter and '"' not in text and before not in text and after not in text
        if is_plain and len(cells := text.split(delimiter)) == width and cells[0].isdecimal():
            yield number, cells  # as most rows of a log are, and then nothing is left to do
            continue
        if '"' in text and text.count('"') % 2:
            lines.put_back((number, text))
            _join_wrapped(lines)
            [(number, text)] = islice(lines, 1)
        cells = splitter.split(text)
        if len(cells) == width and cells[0].isdecimal():
            yield number, cells
        elif text not in headings:  # logs that were joined repeat their header
            if _ends_grid(text, start, _trimmed(cells)):
                lines.put_back((number, text))
                return
            if len(cells) > width or (len(cells) < width and not splitter.delimiter):
                has = f"{counted(len(cells), 'cell')} where the {'header' if any(header) else 'first row'} has {width}"
                raise fault(lines.page, number, f"{'a cell is missing: ' if len(cells) < width else ''}it has {has}")
            yield number, cells + [""] * (width - len(cells))


def _ends_grid(text: str, start: _Start, cells: list[str]) -> bool:
    """Is this line a note or the next header, rather than a row that may be faulty?"""
    splitter, width = start.splitter, len(start.header)
    if not cells:
        return True
    if len(cells) == width > 2 and re.fullmatch(r"(?i)winner|starter|(?:who )?start(?:s|ed)", cells[0]):
        return False
    if is_value(cells[0]) and (len(cells) in (1, width) or _is_row(splitter, cells, text)):
        return False
    if splitter.delimiter and any(start.header):  # a row with its label, however many cells it has
        return not (len(cells) > 1 and _is_row(splitter, cells, text))
    if len(cells) == width:
        return not _is_row(splitter, cells, text)
    return not (any(start.header) and len(cells) > 2 and all(map(is_value, cells[1:])))
