"""Workbooks: their formulas, their other sheets, and their limits."""

import datetime
import io
import json
import re
import zipfile

import openpyxl
import pytest
from odf import opendocument, table, text

from rollorstop import BadFileError, Rules, TooLargeError, verify
from rollorstop.files.section import FILE_BYTES
from tests.files.test_source import EXPECTED, ROWS, players
from tests.reading import programs
from tests.reading.inputs import read, study


def xlsx(*sheets, **cells):
    book = openpyxl.Workbook()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    for place, value in cells.items():
        sheet[place] = value
    book.save(file := io.BytesIO())
    return io.BytesIO(file.getvalue())


def xlsx_with_cell(xml, old="", new=""):
    """A scoresheet whose cell A3 is the given XML, since openpyxl saves no formula's value."""
    plain = zipfile.ZipFile(xlsx([["A", "B"], [7, 6], [1, 9]]))
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name in plain.namelist():
            archive.writestr(name, re.sub(r'<c r="A3".*?</c>', xml, plain.read(name).decode()).replace(old, new))
    return io.BytesIO(file.getvalue())


def ods(rows, repeated=1):
    book, sheet = opendocument.OpenDocumentSpreadsheet(), table.Table(name="Scores")
    for values in rows:
        sheet.addElement(row := table.TableRow(numberrowsrepeated=repeated))
        for value in values:
            kind = {"valuetype": "float", "value": value} if isinstance(value, int) else {"valuetype": "string"}
            row.addElement(cell := table.TableCell(numbercolumnsrepeated=repeated, **kind))
            cell.addElement(text.P(text=str(value)))
    book.spreadsheet.addElement(sheet)
    book.write(file := io.BytesIO())
    return io.BytesIO(file.getvalue())


def test_workbooks():
    assert players(xlsx([["Our games"]], ROWS)) == players(ods(ROWS)) == EXPECTED


def test_a_workbook_names_the_sheet_and_row_of_a_date():
    with pytest.raises(BadFileError, match=r"sheet 'Sheet1', row 5: .*under 'Zoë', .* is a date.*write 5\+3"):
        players(xlsx([[], *([None, *row] for row in ROWS)], C5=datetime.date(2026, 5, 3)))


@pytest.mark.parametrize("cell", ["#DIV/0!", "=4+4"])
def test_a_round_of_errors_or_of_formulas_with_no_value_does_not_vanish(cell):
    with pytest.raises(BadFileError, match=r"row 3: .*under 'A', (the formula was never calculated|'#DIV/0!' is not)"):
        players(xlsx([["Notes"]], [["A", "B"], [7, 8], [cell, cell], [9, 9]]))
    with pytest.raises(BadFileError, match=r"row 4: .*under 'p1', (the formula was never calculated|'#DIV/0!' is not)"):
        read(xlsx([["p1", "p2"], [9, 10], [10, 9], [cell, cell]]))


@pytest.mark.parametrize(
    "xml",
    [
        '<c r="A3"><f>5+3</f><v>8</v></c>',
        '<c r="A3" s="0" t="n"><f aca="false">16/2</f><v>8</v></c>',
        '<c r="A3"><f>5+3</f>\n  <v>8</v></c>',
        '<c r="A3" t="str"><f>"5+"&amp;3</f><v>5+3</v></c>',
        '<c r="A3"><f t="shared" ref="A3:A4" si="0">A2+1</f><v>8</v></c>',
        '<c r="A3"><f t="shared" si="0"/><v>8</v></c>',
    ],
)
def test_a_formula_counts_by_its_saved_value(xml):
    assert players(xlsx_with_cell(xml)) == [("A", 1, 15), ("B", 1, 15)]


@pytest.mark.parametrize(
    "xml",
    [
        '<c r="A3" t="e"><f>1/0</f><v>#DIV/0!</v></c>',
        '<c r="A3"><f>5+3</f></c>',
        '<c r="A3"><f>5+3</f><v/></c>',
        '<c r="A3"><f>5+3</f><v></v></c>',
        '<c r="A3"><f t="shared" si="0"/></c>',
    ],
)
def test_a_formula_with_a_saved_error_or_no_saved_value_is_refused(xml):
    with pytest.raises(BadFileError, match=r"row 3: .*under 'A', (the formula was never calculated|'#DIV/0!' is not)"):
        players(xlsx_with_cell(xml))


def test_a_formula_with_no_value_in_a_summary_is_listed():
    found = study(xlsx([["Seat", "Games", "Wins", "Win rate"], [1, 100, 55, "=C2/B2"], [2, 100, 70, "=C3/B3"]]))
    assert [(each.label, each.place[-5:]) for each in found.unchecked] == [("Win rate", "row 2"), ("Win rate", "row 3")]


def test_a_duration_that_no_clock_can_hold(capfd):
    book = openpyxl.Workbook()
    book.active["A1"], book.active["A1"].number_format = -1e18, "[h]:mm:ss"
    book.save(file := io.BytesIO())
    with pytest.raises(BadFileError):
        players(io.BytesIO(file.getvalue()))
    assert capfd.readouterr().err == ""


def test_percentages_in_a_workbook():
    claims = read(xlsx([["Seat", "Games", "Win %"], [1, 1000, 0.425], [2, 1000, 0.6]]))
    assert (claims.claims[0].low, claims.claims[0].high) == (425, 425)


def test_two_scoresheets_are_not_joined():
    with pytest.raises(BadFileError, match="second table"):
        players(xlsx(ROWS, ROWS))


def test_a_workbook_that_unpacks_past_the_limit():
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/worksheets/sheet1.xml", bytes(FILE_BYTES + 1))
    with pytest.raises(TooLargeError, match="unpacks"):
        players(io.BytesIO(file.getvalue()))


@pytest.mark.parametrize(
    "book",
    [
        lambda: xlsx(ROWS, XFD1=1),
        lambda: ods([[7]], repeated=16000),
        lambda: ods([[7]], repeated=10**15),
    ],
)
def test_a_small_workbook_that_spans_a_vast_sheet(book):
    with pytest.raises(TooLargeError, match=r"row \d+ of .* 2,000 columns: delete any stray"):
        players(book())


LONG = "7 " * 20_000


@pytest.mark.parametrize(
    "file",
    [
        lambda: xlsx_with_cell(f'<c r="A3" t="inlineStr"><is><t>{LONG}</t></is></c>'),
        lambda: ods([["A", "B"], [7, LONG]]),
        lambda: io.StringIO(f"A,B\n7,8\n9,{LONG}"),
        lambda: io.StringIO(json.dumps({"A": [7, LONG]})),
    ],
)
def test_a_cell_over_the_limit(file):
    with pytest.raises(TooLargeError, match="over the limit of 32,767 characters: shorten or delete it"):
        players(file())


def test_a_formula_that_a_program_left_at_0_was_never_calculated():
    zero = '<c r="A3"><f>5+4</f><v>0</v></c>'
    with pytest.raises(BadFileError, match=r"row 3: .*never calculated"):
        players(xlsx_with_cell(zero))
    assert players(xlsx_with_cell(zero, 'fullCalcOnLoad="1"')) == [("A", 1, 7), ("B", 1, 15)]


def test_a_summary_of_nothing_but_such_formulas():
    with pytest.raises(BadFileError, match=r"row 2: .*never calculated"):
        study(xlsx([["Seat", "Wins"], [1, "=B9"], [2, "=B10"]]))


def test_a_strict_workbook():
    strict = xlsx_with_cell("", "schemas.openxmlformats.org/spreadsheetml/2006", "purl.oclc.org/ooxml/spreadsheetml")
    with pytest.raises(BadFileError, match=r'"Strict Open XML" .* plain "Excel Workbook"'):
        players(strict)


@pytest.mark.parametrize("helper", [[[face, 1 / 6] for face in range(1, 7)], [[row, row % 6, 7] for row in range(50)]])
def test_a_cover_and_a_helper_sheet_are_listed(helper):
    results = [["Games", 4000], [], ["Seat", "Wins"], *enumerate(programs.TWO.wins, 1)]
    found = verify(Rules(12), xlsx([["Homework 3"]], results, helper), any_players=True, strategy="stop:9")
    assert (found.verdict, len(found.checks)) == ("consistent", 2)
    assert {each.place.split(", ")[1] for each in found.unchecked} == {"sheet 'Sheet1'", "sheet 'Sheet3'"}
