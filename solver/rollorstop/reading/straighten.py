"""A simulator's table gets the shape here that `roles` expects: a key for each row, and one value in each cell."""

import re
from collections.abc import Iterator
from dataclasses import replace

from rollorstop.reading.cells import rises
from rollorstop.reading.tables.table import Row, Table
from rollorstop.reading.vocabulary import MEASURED, PLAYERS, SEAT, THRESHOLD, TOTAL, heads_numbers, label_of


def straightened(table: Table) -> Table:
    """Return a table with a row for each key that its header holds, and a column for each seat that a cell lists."""
    corner, *rest = table.header
    first, *below = (row.cells for row in table.sample)
    if len(rest) > 1 and heads_numbers(corner) and rises(rest):
        return table.transposed()
    if not any(table.header) and rest and len(below) == 1 and rises(first) and max(map(len, *below)) > len(first[-1]):
        return replace(table, header=first, rows=table.sample[1:])  # R's table()
    for column, heading in enumerate(table.header):
        label = label_of(heading)
        is_by_seat = label.topic in (*MEASURED, TOTAL, SEAT, PLAYERS, THRESHOLD) or heading == "results"
        if is_by_seat and label.seat is None and first[column].startswith(("[", "(")):
            seats = len(_items(first[column]))
            header = table.header.copy()
            header[column : column + 1] = [f"{heading} #{seat + 1}" for seat in range(seats)]
            return straightened(replace(table, header=header, rows=_spread(table, column, seats)))
    return table


def _items(cell: str) -> list[str]:
    """Return the items of a list in a cell."""
    return re.findall(r"[^\s,'\[\]()]+", cell)


def _spread(table: Table, column: int, seats: int) -> Iterator[Row]:
    """Yield a table's rows with a cell for each item of a column's lists."""
    for row in table.rows:
        if len(items := _items(row.cells[column])) != seats:
            raise table.at(row).fault(f"it lists {len(items)} totals where the first row has {seats}")
        row.cells[column : column + 1] = items
        yield row
