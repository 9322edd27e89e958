"""The sheets of a workbook become sections here. A formula counts by its saved value."""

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

from rollorstop.errors import BadFileError, RollOrStopError, TooLargeError
from rollorstop.files.section import FILE_BYTES, UNCALCULATED, Row, Section, cell_text, padded
from rollorstop.progress import tracked
from rollorstop.text import shown

MOST_CELLS = 10**7
MOST_COLUMNS = 2000  # twice what a sheet with a column for each round can need
STRICT = b"purl.oclc.org/ooxml"  # the namespace of Strict Open XML, in which openpyxl finds no sheets
TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"

Cells = dict[int, object]  # those of a row that hold something, by column from 0
Rows = Iterator[tuple[int, Cells]]  # each with its number, from 1
Sheets = Iterator[tuple[str, Rows]]  # each with its title


def visible_sheets(content: bytes, name: str) -> list[Section]:
    """Return a section for each sheet that is not hidden."""
    try:
        with warnings.catch_warnings(action="ignore"):  # of styles and extensions, which are not read
            sheets = dict(_within_limits(_sheets(io.BytesIO(content))))
    except RollOrStopError as error:
        raise type(error)(f"{name}: {error}") from None
    except Exception as error:  # for a damaged file, the libraries raise whatever their parsers meet
        raise BadFileError(
            f"{name} cannot be opened as xlsx, ods or xls ({error}): save it again, or as CSV"
        ) from error
    return [
        Section(f"{name}, sheet {shown(title)}" if len(sheets) > 1 else name, rows) for title, rows in sheets.items()
    ]


def _within_limits(sheets: Sheets) -> Iterator[tuple[str, list[Row]]]:
    """Yield each sheet's title and the rows that hold something, as long as the workbook stays within the limits."""
    cells_above = 0
    for title, rows in sheets:
        kept: list[Row] = []
        width = 0
        for number, cells in tracked(filter(itemgetter(1), rows), "rows"):
            width = max(width, max(cells) + 1)
            if width > MOST_COLUMNS or cells_above + width * len(kept) > MOST_CELLS:
                raise TooLargeError(
                    f"row {number} of {shown(title)} is past the limit of {MOST_CELLS:,} cells or {MOST_COLUMNS:,} "
                    "columns: delete any stray cell, or save the table as CSV"
                )
            kept.append(Row(number, [cell_text(cells.get(column)) for column in range(width)]))
        cells_above += width * len(kept)
        yield title, padded(kept)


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
    settings = archive.read("xl/workbook.xml")
    if STRICT in settings:
        raise BadFileError('it is a "Strict Open XML" workbook: save it as a plain "Excel Workbook" (xlsx)')
    is_calculated = not re.search(rb'fullCalcOnLoad="(1|true)"', settings)  # a program leaves that to the spreadsheet
    saved, typed = (openpyxl.load_workbook(file, read_only=True, data_only=only) for only in (True, False))
    return (
        (sheet.title, _xlsx_rows(sheet, typed[sheet.title], is_calculated))
        for sheet in saved.worksheets
        if sheet.sheet_state == "visible"
    )


def _xlsx_rows(saved: Any, typed: Any, is_calculated: bool) -> Rows:
    """Yield a sheet's rows. A formula that was never calculated holds nothing or 0, and shows as `typed`."""
    saved.reset_dimensions()  # the size that a file states is often wrong
    typed.reset_dimensions()
    typed_rows = enumerate(typed.rows, 1)
    for number, row in filter(itemgetter(1), enumerate(saved.rows, 1)):
        cells = {column: cell.value for column, cell in enumerate(row) if cell.value is not None}
        numeric = (column for column, cell in enumerate(row) if cell.data_type == "n")
        if blanks := [column for column in numeric if column not in cells or not (cells[column] or is_calculated)]:
            formulas = next(each for other, each in typed_rows if other == number)
            cells |= {column: UNCALCULATED for column in blanks if formulas[column].data_type == "f"}
        yield number, cells


def _xls_rows(sheet: xlrd.sheet.Sheet, datemode: Any) -> Rows:
    """Yield the rows of a sheet in the old format of Excel, which stores dates and errors as numbers."""

    def value(cell: xlrd.sheet.Cell) -> object:
        if cell.ctype == xlrd.XL_CELL_DATE:
            return xlrd.xldate_as_datetime(float(cell.value), datemode)
        return "#ERROR!" if cell.ctype == xlrd.XL_CELL_ERROR else cell.value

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
                cells |= dict.fromkeys(columns[: MOST_COLUMNS + 1], value or UNCALCULATED)
        yield from ((number + 1, cells) for number in numbers) if cells else ()


def _repeated(elements: Iterable[ElementTree.Element], kind: str) -> Iterator[tuple[range, ElementTree.Element]]:
    """Yield each element with the places, from 0, of the rows or columns that it stands for."""
    places = range(0)
    for element in elements:
        places = range(places.stop, places.stop + int(element.get(f"{TABLE}number-{kind}-repeated", 1)))
        yield places, element
