"""The sheets of a workbook become pages here, with a tab between cells. A formula counts by its saved value."""

import io
import re
import warnings
from collections.abc import Iterable, Iterator
from operator import itemgetter
from typing import Any
from xml.etree import ElementTree
from zipfile import ZipFile

import openpyxl
import xlrd

from rollorstop.errors import BadFileError, TooLargeError
from rollorstop.game.limits import FILE_BYTES
from rollorstop.progress import tracked
from rollorstop.reading.cells import is_numeric
from rollorstop.reading.tables.table import LONGEST_CELL, Page, as_line
from rollorstop.text import shown

MOST_CELLS = 10**7
MOST_COLUMNS = 2000  # twice what a sheet with a column for each round can need
MOST_EMPTY_ROWS = 10**5  # above the last value of a sheet, in all sheets together
NO_VALUE = "#NOVALUE!"  # written like a spreadsheet's own errors
TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"

Cells = dict[int, object]  # those of a row that hold something, by column from 0
Rows = Iterator[tuple[int, Cells]]  # each with its number, from 1
Sheets = Iterator[tuple[str, Rows]]  # each with its title


def visible_sheets(content: bytes, name: str) -> list[Page]:
    """Return a page for each sheet that is not hidden."""
    try:
        with warnings.catch_warnings(action="ignore"):  # of styles and extensions, which are not read
            texts = dict(_texts(_sheets(io.BytesIO(content))))
    except TooLargeError as error:
        raise TooLargeError(f"{name}: {error}") from None
    except Exception as error:  # for a damaged file, the libraries raise whatever their parsers meet
        raise BadFileError(
            f"{name} cannot be opened as xlsx, ods or xls ({error}): save it again, or as CSV"
        ) from error
    pages = []
    is_behind = False
    for title, text in texts.items():
        pages.append(Page(f"{name}, sheet {shown(title)}" if len(texts) > 1 else name, text, is_behind=is_behind))
        is_behind = is_behind or any(map(is_numeric, re.split(r"[\t\n]", text[:LONGEST_CELL])))
    return pages


def _texts(sheets: Sheets) -> Iterator[tuple[str, str]]:
    """Yield each sheet's title and text, as long as the workbook stays within the limits."""
    size = empty_rows = 0
    for title, rows in sheets:
        lines: list[str] = []
        for number, cells in tracked(filter(itemgetter(1), rows), "rows"):
            width = max(cells) + 1
            gap = number - 1 - len(lines)
            size += width
            empty_rows += gap
            if width > MOST_COLUMNS or empty_rows > MOST_EMPTY_ROWS or size > MOST_CELLS:
                raise TooLargeError(
                    f"row {number} of {shown(title)} is past the limit of {MOST_CELLS:,} cells, {MOST_COLUMNS:,} "
                    f"columns or {MOST_EMPTY_ROWS:,} empty rows: delete any stray cell, or save the table as CSV"
                )
            lines += [""] * gap + [as_line(map(cells.get, range(width)))]
        yield title, "\n".join(lines)


def _sheets(file: io.BytesIO) -> Sheets:
    """Return the sheets of a workbook of any kind."""
    if not file.getvalue().startswith(b"PK"):
        book = xlrd.open_workbook(file_contents=file.getvalue(), logfile=io.StringIO(), ragged_rows=True)
        return ((sheet.name, _xls_rows(sheet, book.datemode)) for sheet in book.sheets() if not sheet.visibility)
    archive = ZipFile(file)
    if sum(part.file_size for part in archive.infolist()) > FILE_BYTES:
        raise TooLargeError(f"it unpacks to over the limit of {FILE_BYTES // 10**6} MB: save it as CSV")
    if "content.xml" in archive.namelist():
        return _ods_sheets(ElementTree.fromstring(archive.read("content.xml")))
    saved, typed = (openpyxl.load_workbook(file, read_only=True, data_only=only) for only in (True, False))
    return (
        (sheet.title, _xlsx_rows(sheet, typed[sheet.title]))
        for sheet in saved.worksheets
        if sheet.sheet_state == "visible"
    )


def _xlsx_rows(saved: Any, typed: Any) -> Rows:
    """Yield a sheet's rows. Only the sheet as it was `typed` tells an empty cell from a formula with no saved value."""
    saved.reset_dimensions()  # the size that a file states is often wrong
    typed.reset_dimensions()
    typed_rows = filter(itemgetter(1), enumerate(typed.iter_rows(values_only=True), 1))
    for number, row in filter(itemgetter(1), enumerate(saved.rows, 1)):
        cells = {column: cell.value for column, cell in enumerate(row) if cell.value is not None}
        if len(cells) < len(row):
            formulas = next(values for other, values in typed_rows if other == number)
            unsaved = [column for column, formula in enumerate(formulas) if formula and row[column].data_type == "n"]
            cells = dict.fromkeys(unsaved, NO_VALUE) | cells
        yield number, cells


def _xls_rows(sheet: xlrd.sheet.Sheet, datemode: Any) -> Rows:
    """Yield the rows of a sheet in the old format of Excel, which stores dates and errors as numbers."""

    def value(cell: xlrd.sheet.Cell) -> object:
        if cell.ctype == xlrd.XL_CELL_DATE:
            return xlrd.xldate_as_datetime(float(cell.value), datemode)
        return NO_VALUE if cell.ctype == xlrd.XL_CELL_ERROR else cell.value

    return enumerate((dict(enumerate(map(value, row))) for row in sheet.get_rows()), 1)


def _ods_sheets(document: ElementTree.Element) -> Sheets:
    """Yield the sheets of an OpenDocument file. Its libraries give errors as empty cells, so the XML is parsed here."""
    hidden = document.iterfind(f".//*[@{TABLE}display='false']/..")
    styles = {style.get("{urn:oasis:names:tc:opendocument:xmlns:style:1.0}name") for style in hidden}
    for sheet in document.iter(f"{TABLE}table"):
        if sheet.get(f"{TABLE}style-name", "") not in styles:
            yield sheet.get(f"{TABLE}name", ""), _ods_rows(sheet)


def _ods_rows(sheet: ElementTree.Element) -> Rows:
    """Yield the rows of an OpenDocument sheet, in which one element may stand for many rows or cells that are alike."""
    for numbers, row in _repeated(sheet.iter(f"{TABLE}table-row"), "rows"):
        cells: Cells = {}
        for columns, cell in _repeated(row, "columns"):
            text = " ".join("".join(paragraph.itertext()) for paragraph in cell.iterfind("{*}p"))
            is_unsaved = cell.get(f"{TABLE}formula") and cell.find("{*}p") is None
            value = cell.get(f"{OFFICE}date-value") or cell.get(f"{OFFICE}value") or text
            if value or is_unsaved:
                cells |= dict.fromkeys(columns[: MOST_COLUMNS + 1], value or NO_VALUE)
        yield from ((number + 1, cells) for number in numbers) if cells else ()


def _repeated(elements: Iterable[ElementTree.Element], kind: str) -> Iterator[tuple[range, ElementTree.Element]]:
    """Yield each element with the places, from 0, of the rows or columns that it stands for."""
    places = range(0)
    for element in elements:
        places = range(places.stop, places.stop + int(element.get(f"{TABLE}number-{kind}-repeated", 1)))
        yield places, element
