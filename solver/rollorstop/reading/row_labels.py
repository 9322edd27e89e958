"""What the key of a summary's row says: a seat, a total, a measure, or a sum."""

import re

from rollorstop.reading.cells import counts_up, is_value
from rollorstop.reading.given import LAYOUT
from rollorstop.reading.numerals import read_whole
from rollorstop.reading.roles import KEY, Column
from rollorstop.reading.tables.grid import CellGrid, Row, fault
from rollorstop.reading.vocabulary import (
    GAMES,
    SEAT,
    TOTAL,
    UNKNOWN,
    WINNER,
    Meaning,
    label_of,
    meaning,
)
from rollorstop.text import shown

ALL_SEATS, SUM_OF_SEATS = "all seats", "sum of the seats"
_SUMS = re.compile(r"(totals?|sums?|σ|summe|gesamt|grand total):?", re.IGNORECASE)
_ALL = re.compile(r"(all|overall|all (players|seats)|average|mean):?", re.IGNORECASE)


def row_label(grid: CellGrid, key: Column, column: int, rows: list[Row], index: int) -> Meaning:
    """What a row is about. Under `player` any cell is a name; elsewhere words are names if no sibling is a measure."""
    number, cell, topic = rows[index][0], rows[index][1][column], key.label.topic
    label = label_of(cell) if (whole := read_whole(cell)) is None else Meaning(number=whole)
    siblings = [cells[column] for _, cells in rows[:50]]
    if not cell:
        raise fault(grid.page, number, "a cell is missing: say which seat or total the row is for")
    if _SUMS.fullmatch(cell):
        return (
            meaning(GAMES)
            if key.role == KEY and not (key.label.is_vague and len(grid.header) > 2)
            else Meaning(seat=SUM_OF_SEATS)
        )
    if key.role != SEAT and "count" in siblings and "std" in siblings:  # pandas' describe()
        return meaning({"count": GAMES, "mean": "mean"}.get(cell, UNKNOWN))
    are_labels = sum(not label_of(each).is_vague or is_value(each) for each in siblings) > 1 or len(rows) < 3
    if key.role != SEAT and not label.is_vague and are_labels:
        return label
    if _ALL.fullmatch(cell) and index == len(rows) - 1:
        return Meaning(seat=ALL_SEATS)
    if topic == TOTAL and label.number is None and label.seat is None and not label.name.isalpha():
        raise fault(grid.page, number, f"{shown(cell)} is not a total or OUT")
    if key.role == KEY and key.label.name and whole is not None and not counts_up(siblings):
        raise fault(
            grid.page,
            number,
            f"nothing says what {grid.heading(column)} is: head it seat, total, threshold, target or games. {LAYOUT}",
        )
    if label.topic in ("ties", "nobody", "all_out") and (key.role == KEY or index == len(rows) - 1):
        return label
    if key.role == KEY and label.number is not None:
        return label.joined(Meaning(key.label.ideas - {"index"}))
    return _seat_label(grid, label, cell, number, siblings).joined(meaning("win") if topic == WINNER else Meaning())


def _seat_label(grid: CellGrid, label: Meaning, cell: str, number: int, siblings: list[str]) -> Meaning:
    if label.seat is not None or (label.number is not None and not label.name):
        return Meaning(seat=label.number if label.seat is None else label.seat)
    if sum(map(str.isdecimal, siblings)) > len(siblings) / 2:
        raise fault(grid.page, number, f"{shown(cell)} is not a seat: number all the seats, or name them all")
    return Meaning(seat=cell)
