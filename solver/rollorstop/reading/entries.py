"""The turns in a row of a table, for logs and scoresheets alike."""

from collections.abc import Sequence

from rollorstop.game.scoresheet import Entry
from rollorstop.reading.cells import CellError, read_entry
from rollorstop.reading.tables.table import Row, Table


def entries_in(table: Table, row: Row, columns: Sequence[int]) -> tuple[Entry, ...]:
    """Return the entries in some cells of a row. A faulty one is refused by its row and column."""
    entries = []
    for column in columns:
        try:
            entries.append(read_entry(row.cells[column]))
        except CellError as error:
            raise table.at(row).fault(f"under {table.heading(column)}, {error}") from None
    return tuple(entries)
