"""The sheets of a workbook, as lines with a tab between cells."""

import os
import re
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from math import isnan
from numbers import Integral, Real
from pathlib import Path
from typing import IO, Any

from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

from rollorstop.errors import BadFileError, TooLargeError
from rollorstop.game.limits import FILE_BYTES
from rollorstop.text import shown

SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # xlsx and ods; xls
MOST_CELLS = 40 * 10**6
_FAR_CELL = re.compile(rb"""\br=["']([A-Z]{2,3})[0-9]+["'][^<>/]*>""")
_ROW = re.compile(rb"""<(?:\w+:)?row\b[^<>]*?\br=["']([0-9]{1,10})["']""")
_VALUELESS = re.compile(
    rb"""<(?:\w+:)?c r=["']([A-Z]{1,3})([0-9]{1,7})["']"""
    rb"""(?:[^<>]*\bt=["']e["']|(?![^<>]*\bt=["']str)[^<>/]*><(?:\w+:)?f\b"""
    rb"""(?![^<]*(?:</[\w:]*f>\s*)?<[\w:]*v>[^<]))"""  # within the lookahead, the formula cannot be matched in part
)
_ODS_TAG = re.compile(rb"<table:(?:covered-)?table(?:-(row|cell))?((?:[\s/][^<>]*)?)>")
_REPEATED = re.compile(rb"""-repeated=["']([0-9]{1,18})""")

Places = dict[int, list[int]]  # columns by row, from 0


def sheets(data: IO[bytes], name: str) -> Iterator[tuple[str, Iterator[str]]]:
    """Each visible sheet's name and lines. A formula counts by its saved value."""
    try:
        valueless = _valueless_cells(data, name) if zipfile.is_zipfile(data) else {}
        data.seek(0)
        book = CalamineWorkbook.from_filelike(data)
        visible = {i: s.name for i, s in enumerate(book.sheets_metadata) if s.visible == SheetVisibleEnum.Visible}
        with _quiet():
            rows = {index: book.get_sheet_by_index(index).to_python(skip_empty_area=False) for index in visible}
    except BaseException as error:  # calamine's panics are no Exception
        broken = (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, OverflowError)
        if isinstance(error, broken) or type(error).__name__ == "PanicException":
            raise BadFileError(f"{name} cannot be opened as a workbook ({error}): save it again, or as CSV") from error
        raise
    for index, title in visible.items():
        yield (
            name if len(visible) == 1 else f"{name}, sheet {shown(title)}",
            _lines(rows[index], valueless.get(index, {})),
        )


@contextmanager
def _quiet() -> Iterator[None]:
    """A panic prints its stack from Rust, past `sys.stderr`, before it is raised."""
    with ExitStack() as undo:
        with suppress(OSError), Path(os.devnull).open("wb") as nowhere:
            undo.callback(os.close, kept := os.dup(2))
            undo.callback(os.dup2, kept, 2)
            os.dup2(nowhere.fileno(), 2)
        yield


def _valueless_cells(data: IO[bytes], name: str) -> dict[int, Places]:
    """By sheet, the errors and the formulas with no saved value, which calamine gives as empty. Also checks sizes."""
    with zipfile.ZipFile(data) as archive:
        if sum(part.file_size for part in archive.infolist()) > FILE_BYTES:
            raise TooLargeError(f"{name} unpacks to over the limit of {FILE_BYTES // 10**6} MB: save it as CSV")
        parts = {part.filename: archive.read(part) for part in archive.infolist()}  # fails if a size was understated
    found: dict[int, Places] = defaultdict(lambda: defaultdict(list))
    # A sheet is loaded as one rectangle, so a single stray cell far from the rest could fill the memory.
    if max([_ods_cells(parts.pop("content.xml", b""), found), *map(_xlsx_cells, parts.values())]) > MOST_CELLS:
        raise TooLargeError(f"{name} spans over {MOST_CELLS:,} cells: delete the cells far from the table")
    links = re.findall(rb"<Relationship [^<>]*>", parts.get("xl/_rels/workbook.xml.rels", b""))
    for sheet, key in enumerate(
        re.findall(rb"""sheet [^<>]*:id=(["'][^"']+["'])""", parts.get("xl/workbook.xml", b""))
    ):
        for path in (path for path in parts for link in links if key in link and path[3:].encode() in link):
            for column, row in _VALUELESS.findall(parts[path]):
                found[sheet][int(row) - 1].append(_column_number(column) - 1)
    return found


def _xlsx_cells(xml: bytes) -> int:
    """Up to column Z, a sheet of any length fits."""
    width = max(map(_column_number, set(_FAR_CELL.findall(xml))), default=0)
    return width and width * max(map(int, _ROW.findall(xml)), default=0)


def _ods_cells(xml: bytes, valueless: dict[int, Places]) -> int:
    sheet, row, column, height, width = -1, 0, 0, 0, 0
    for tag in _ODS_TAG.finditer(xml):
        repeated = _REPEATED.search(tag[2])
        times = int(repeated[1]) if repeated else 1
        if tag[1] == b"row":
            row, column = row + times, 0
        elif tag[1] == b"cell":
            column += times
            if b"value-type" in tag[2] or b"formula" in tag[2]:
                height, width = max(height, row), max(width, column)
                if b"value-type" not in tag[2] or b'value-type="error"' in tag[2]:
                    valueless[sheet][row - 1].append(column - 1)
        else:
            sheet, row = sheet + 1, 0
    return height * width


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * int(26**place) for place, letter in enumerate(reversed(letters)))


def _lines(rows: list[list[Any]], valueless: Places) -> Iterator[str]:
    for number in range(max(len(rows), max(valueless, default=0) + 1)):
        cells = rows[number] if number < len(rows) else []
        for column in valueless.get(number, ()):
            cells += [""] * (column + 1 - len(cells))
            cells[column] = "#NOVALUE!"
        yield as_line(cells)


def as_line(cells: Iterable[object]) -> str:
    texts = (" ".join(cell_text(cell).split()) for cell in cells)
    return "\t".join('"' + text.replace('"', '""') + '"' if '"' in text else text for text in texts)


def cell_text(value: Any) -> str:
    """A value as a cell. A list is one of throws or of winners."""
    if isinstance(value, list | tuple | set):
        return "+".join("?" if isinstance(item, list | tuple | set) else cell_text(item) for item in value)
    if isinstance(value, dict) or (isinstance(value, int) and value.bit_length() > 200):
        return "?"
    if isinstance(value, Real) and not isinstance(value, Integral):
        return "" if isnan(value) else f"{float(value):.15g}"
    return "" if value is None else str(value).strip()
