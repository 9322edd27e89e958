"""A fact is one figure with what it is about. This finds those of a summary table."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from rollorstop.reading.cells import counts_up, is_value
from rollorstop.reading.labels import COUNT, GAMES, INDEX, MEASURED, OTHER, ROUNDS, SEAT, TOTAL, Label, label_of
from rollorstop.reading.lines import Row, Table, at, fault
from rollorstop.reading.numbers import read_whole
from rollorstop.text import shown

ALL_SEATS = "all seats"  # as the seat of a row of sums
MOST_ROWS = 40_000
_SUMS = re.compile(r"(totals?|sums?|all|overall|σ|summe|gesamt|grand total):?", re.IGNORECASE)


class Fact(NamedTuple):
    where: str
    label: Label
    text: str
    column: str = ""  # its heading in a table
    grouped: bool = True  # whether 21.465 may be a count


def _is_sums_label(cell: str) -> bool:
    return bool(_SUMS.fullmatch(cell))


def table_facts(table: Table, heading: Label) -> Iterator[Fact]:
    """Each cell takes its meaning from its column, then its row, then the table's title and heading."""
    rows = table.peek(MOST_ROWS + 1)
    if len(rows) > MOST_ROWS:
        raise fault(table.page, rows[0][0], "this is too long for a summary, and no log: name columns p1, p2, ...")
    outer, labels = label_of(table.title).as_heading().within(heading), _column_labels(table)
    keys = _key_columns(labels, rows)
    labels = _with_places(table, labels, keys, rows)
    if any(labels[column].topic == TOTAL for column in keys) and Label(COUNT) not in labels:
        labels = [Label(COUNT) if label.topic in (GAMES, ROUNDS) else label for label in labels]
    for column in keys:
        _check_keys(table, column, labels[column], rows)
    for place, (number, cells) in enumerate(rows, 1):
        row = Label(seat=place) if not keys and len(rows) > 1 else Label()
        for column in keys:
            row = _row_label(labels[column], cells[column]).within(row)
        for column, label in enumerate(labels):
            filled = cells[column] or (table.header[column] and row.seat != ALL_SEATS and row.topic != GAMES)
            if filled and column not in keys and label.topic not in (SEAT, INDEX):
                yield Fact(at(table.page, number), _cell_label(label, row, outer), cells[column], table.header[column])


def _column_labels(table: Table) -> list[Label]:
    first, *rest = table.header
    if len(rest) > 1 and label_of(first).topic in (SEAT, TOTAL) and rest[0].isdecimal():  # such as seat,1,2,3
        return [Label(), *(label_of(f"{first} {cell}") for cell in rest)]
    return list(map(label_of, table.header))


def _key_columns(labels: list[Label], rows: list[Row]) -> list[int]:
    """The columns that say what each row is about."""

    def cells_of(column: int) -> list[str]:
        return [cells[column] for _, cells in rows]

    measured = any(label.topic in MEASURED for label in labels)
    # Beside a name, or a count of the players, the seats are the column that counts up.
    seats = [column for column, label in enumerate(labels) if label == Label(SEAT)]
    seats = [column for column in seats if counts_up(cells_of(column))][:1] or seats[-1:] * (len(rows) > 1 or measured)
    totals = [labels.index(Label(TOTAL))] if Label(TOTAL) in labels and not measured else []
    if seats or (totals and len(labels) > 1):
        return seats + totals
    column = next((column for column in range(len(labels)) if any(cells_of(column))), 0)
    first = labels[column]
    if column == len(labels) - 1 or first.seat is not None or first.number is not None or first.topic == GAMES:
        return []
    if not all(map(is_value, cells_of(column))):
        return [column] if first.topic is None or any(label_of(cell).seat for cell in cells_of(column)) else []
    return [column] if len(rows) > 1 and first.topic in (None, INDEX) and not first.unit else []


def _with_places(table: Table, labels: list[Label], keys: list[int], rows: list[Row]) -> list[Label]:
    """Without a header, the columns are seats if the rows are measures, or if there is just one row."""
    measures = [label_of(cells[keys[0]]).topic in MEASURED for _, cells in rows] if keys else [len(rows) == 1]
    if any(table.header) or not any(measures) or len(labels) - len(keys) < 2:
        return labels
    return [Label(seat=column + 1 - len(keys)) for column in range(len(labels))]


def _check_keys(table: Table, column: int, heading: Label, rows: list[Row]) -> None:
    """A row whose seat or total cannot be read would otherwise be left out without a word."""
    numbered = sum(bool(re.search(r"\d", cells[column])) for _, cells in rows) > len(rows) / 2
    for number, cells in rows:
        cell, label = cells[column], _row_label(heading, cells[column])
        if not cell:
            raise fault(table.page, number, "a cell is missing: say which seat or total the row is for")
        if heading.topic == TOTAL and label.topic == TOTAL and not is_value(cell):
            raise fault(table.page, number, f"{shown(cell)} is not a total or OUT")
        if (
            numbered
            and heading.topic == SEAT
            and label.topic is None
            and not isinstance(label.seat, int)
            and not _is_sums_label(cell)
        ):
            raise fault(table.page, number, f"{shown(cell)} is not a seat: number all the seats, or name them all")


def _row_label(column: Label, cell: str) -> Label:
    label = label_of(cell) if (number := read_whole(cell)) is None else Label(number=number)
    if _is_sums_label(cell):
        return Label(GAMES) if column.topic == TOTAL else Label(seat=ALL_SEATS)
    if column.topic == TOTAL:
        return label.within(Label(TOTAL))
    if label.name or (column.topic == SEAT and len(cell) == 1 and cell.isalpha()):
        return Label(seat=cell)
    if column.topic == SEAT and label.number is not None and label.seat is None:
        return label._replace(seat=label.number, number=None)
    return label.within(column if column.topic in MEASURED else Label())


def _cell_label(column: Label, row: Label, outer: Label) -> Label:
    """An unknown word is a player's name where nothing else gives the seat, and otherwise nothing to check."""
    label = column.within(row).within(outer)
    if row.topic == OTHER or (column.name and (label.seat is not None or label.topic is None)):
        return Label(OTHER) if label.seat is not None or row != Label() else Label(seat=column.name)
    if label.seat is None:
        return label._replace(seat=column.name or (outer.name if column.topic in MEASURED else None))
    return label
