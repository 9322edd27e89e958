"""The sheets of a workbook, as lines with a tab between cells."""

import re
import zipfile
import zlib
from collections.abc import Iterator
from typing import IO

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetVisibleEnum

from rollorstop.errors import BadFileError, TooLargeError
from rollorstop.game.limits import FILE_BYTES
from rollorstop.text import shown

SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # xlsx and ods; xls
MOST_CELLS = 40 * 10**6
_FAR_CELL = re.compile(rb"""\br=["']([A-Z]{2,3})[0-9]+["'][^<>/]*>""")
_ROW = re.compile(rb"""<(?:\w+:)?row\b[^<>]*?\br=["']([0-9]{1,10})["']""")
_ODS_TAG = re.compile(rb"<table:(?:covered-)?table(?:-(row|cell))?((?:[\s/][^<>]*)?)>")
_REPEATED = re.compile(rb"""-repeated=["']([0-9]{1,18})""")


def sheets(data: IO[bytes], name: str) -> Iterator[tuple[str, Iterator[str]]]:
    """Each visible sheet's name and lines. A formula counts by its saved value."""
    try:
        if zipfile.is_zipfile(data):
            _check_unpacked(data, name)
        data.seek(0)
        book = CalamineWorkbook.from_filelike(data)
        visible = [sheet.name for sheet in book.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
        for title in visible:
            yield name if len(visible) == 1 else f"{name}, sheet {shown(title)}", _lines(book.get_sheet_by_name(title))
    except (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        raise BadFileError(f"{name} cannot be opened as a workbook ({error}): save it again, or as CSV") from error


def _check_unpacked(data: IO[bytes], name: str) -> None:
    with zipfile.ZipFile(data) as archive:
        if sum(part.file_size for part in archive.infolist()) > FILE_BYTES:
            raise TooLargeError(f"{name} unpacks to over the limit of {FILE_BYTES // 10**6} MB: save it as CSV")
        for part in archive.infolist():
            xml = archive.read(part)  # fails if the size was understated
            # A sheet is loaded as one rectangle, so a single stray cell far from the rest could fill the memory.
            if (_ods_cells(xml) if part.filename == "content.xml" else _xlsx_cells(xml)) > MOST_CELLS:
                raise TooLargeError(f"{name} spans over {MOST_CELLS:,} cells: delete the cells far from the table")


def _xlsx_cells(xml: bytes) -> int:
    """Up to column Z, a sheet of any length fits."""
    width = max(map(_column_number, set(_FAR_CELL.findall(xml))), default=0)
    return width and width * max(map(int, _ROW.findall(xml)), default=0)


def _ods_cells(xml: bytes) -> int:
    row = column = height = width = 0
    for tag in _ODS_TAG.finditer(xml):
        repeated = _REPEATED.search(tag[2])
        times = int(repeated[1]) if repeated else 1
        if tag[1] == b"row":
            row, column = row + times, 0
        elif tag[1] == b"cell":
            column += times
            if b"value-type" in tag[2]:
                height, width = max(height, row), max(width, column)
        else:
            row = 0
    return height * width


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * int(26**place) for place, letter in enumerate(reversed(letters)))


def _lines(sheet: CalamineSheet) -> Iterator[str]:
    if sheet.start:
        yield from ("\t".join(map(_cell_text, row)) for row in sheet.iter_rows())


def _cell_text(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.15g}"
    text = " ".join(str(value).split())
    return '"' + text.replace('"', '""') + '"' if '"' in text else text
