"""The key of a summary's row is read here: it names a seat, a total, a measure, or a sum."""

import re
from collections.abc import Sequence

from rollorstop.errors import BadFileError
from rollorstop.evidence.claims import ALL_OUT, NOBODY, TIES
from rollorstop.reading.asking import asking
from rollorstop.reading.cells import counts_up, is_value
from rollorstop.reading.figure import ALL_SEATS, SUM_OF_SEATS
from rollorstop.reading.numerals import read_whole
from rollorstop.reading.roles import KEY, Columns
from rollorstop.reading.tables.table import Place, Row
from rollorstop.reading.vocabulary import GAMES, INDEX, TOTAL, UNKNOWN, WINNER, Label, Seat, label_of, meaning
from rollorstop.text import shown

_SUMS = re.compile(r"(?i)(totals?|sums?|σ|summe|gesamt|grand total):?")
_ALL = re.compile(r"(?i)(all|overall|all (players|seats)|average|mean):?")


def row_label(columns: Columns, column: int, row: Row, is_last: bool) -> Label:
    """Return what a row is about. Under `player` any cell is a name; elsewhere, words are if no sibling is a label."""
    table = columns.table
    place = table.at(row)
    heading = columns.labels[column]
    is_key = columns.roles[column] == KEY
    cell = row.cells[column]
    siblings = table.columns[column][:50]
    number = read_whole(cell)
    label = label_of(cell) if number is None else Label(number=number)
    if not cell:
        raise place.fault("a cell is missing: say which seat or total the row is for")
    if _SUMS.fullmatch(cell) and (is_key or is_last or any(map(str.isdecimal, siblings))):
        is_of_counts = is_key and not (heading.is_vague and len(table.header) > 2)
        return meaning(GAMES) if is_of_counts else Label(seat=SUM_OF_SEATS)
    if is_key and "count" in siblings and "std" in siblings:  # pandas' describe()
        return meaning({"count": GAMES, "mean": "mean"}.get(cell, UNKNOWN))
    are_labels = sum(not label_of(each).is_vague or is_value(each) for each in siblings) > 1 or len(siblings) < 3
    if is_key and are_labels and not label.is_vague:
        return label
    if label.topic in (TIES, NOBODY, ALL_OUT) and (is_key or is_last):
        return label
    if is_last and _ALL.fullmatch(cell):
        return Label(seat=ALL_SEATS)
    if heading.topic == TOTAL and label.whose is None and not label.name.isalpha():
        raise place.fault(f"{shown(cell)} is not a total or OUT")
    if is_key and heading.name and number is not None and not counts_up(siblings):
        raise BadFileError(asking(place, f"nothing says what {table.heading(column)} is"))
    if is_key and label.number is not None:
        return label | Label(heading.ideas - {INDEX})
    whose = Label(seat=_seat(place, cell, label, siblings))
    return whose | meaning("win") if heading.topic == WINNER else whose


def _seat(place: Place, cell: str, label: Label, siblings: Sequence[str]) -> Seat:
    """Return the seat that a row's key numbers or names."""
    if label.seat is not None or (label.number is not None and not label.name):
        return label.whose
    if sum(map(str.isdecimal, siblings)) > len(siblings) / 2:
        raise place.fault(f"{shown(cell)} is not a seat: number all the seats, or name them all")
    return cell
