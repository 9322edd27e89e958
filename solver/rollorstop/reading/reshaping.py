"""Logs that lack a column for each seat, turned into ones that have it."""

import re
from collections.abc import Iterator
from itertools import islice

from rollorstop.reading.labels import SEAT, TOTAL, Label
from rollorstop.reading.lines import Row, Table, fault

SAMPLE_ROWS = 1000
_ITEM = re.compile(r"[^\s,'\[\]()]+")


def reshaped(table: Table, labels: list[Label], index: list[int]) -> bool:
    """Change the table if it has a row for each turn, or all of a round's totals in one cell."""
    if Label(TOTAL) not in labels:
        return False
    rows, total = table.peek(SAMPLE_ROWS), labels.index(Label(TOTAL))
    if rows[0][1][total].startswith(("[", "(")) and (players := len(_ITEM.findall(rows[0][1][total]))):
        table.header[total : total + 1] = [f"p{seat + 1}" for seat in range(players)]
        table.rows = _spread(table.page, table.rows, total, players)
        return True
    seats = [cells[labels.index(Label(SEAT))] for _, cells in rows] if Label(SEAT) in labels else []
    if len(set(seats)) == len(seats):
        return False
    seat, seats = labels.index(Label(SEAT)), list(dict.fromkeys(seats))
    names = [f"{table.header[seat]} {name}" if name.isdecimal() else name for name in seats]
    table.header = [*(table.header[column] for column in index), *names]
    table.rows = _gathered(table.page, table.rows, seats, index, seat, total)
    return True


def _spread(page: str, rows: Iterator[Row], column: int, players: int) -> Iterator[Row]:
    for number, cells in rows:
        if len(totals := _ITEM.findall(cells[column])) != players:
            raise fault(page, number, f"it lists {len(totals)} totals where the first row has {players}")
        yield number, cells[:column] + totals + cells[column + 1 :]


def _gathered(
    page: str, turns: Iterator[Row], seats: list[str], index: list[int], seat: int, total: int
) -> Iterator[Row]:
    while rows := list(islice(turns, len(seats))):
        (number, first), finals = rows[0], {cells[seat]: cells[total] for _, cells in rows}
        if finals.keys() != set(seats):
            raise fault(page, number, f"the round that starts here lacks a turn: it needs {len(seats)}")
        yield number, [*(first[column] for column in index), *map(finals.__getitem__, seats)]
