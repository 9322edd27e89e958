"""Is a table a log of rounds, and if so, which column holds what?"""

from typing import NamedTuple

from rollorstop.reading.cells import CellError, counts_up, is_value, read_entry
from rollorstop.reading.labels import COUNT, GAMES, INDEX, MEASURED, ROUNDS, SEAT, TOTAL, WINNER, Label, label_of
from rollorstop.reading.lines import Row, Table
from rollorstop.reading.reshaping import SAMPLE_ROWS, reshaped
from rollorstop.reading.seats import Seat, Stated, seat_order
from rollorstop.reading.winners import is_flag, names_winners
from rollorstop.verification.claims import WINS


class Layout(NamedTuple):
    seats: list[Seat]
    columns: list[int]  # of each seat's final
    names: list[str]
    winners: list[int]  # one column that lists them, or one for each seat
    seating: str  # how the seats were put in order
    by_seat: bool  # rather than by player, which differs in a match
    numbers_rounds: bool
    numbers_matches: bool


def log_layout(table: Table, stated: Stated) -> Layout | None:
    """The layout of a log, or None for any other table."""
    rows = table.peek(SAMPLE_ROWS)
    labels = list(map(label_of, table.header))
    index = _index_columns(labels, rows)
    if any(label.topic == COUNT or (label.unit and label.seat is None) for label in labels[len(index) :]):
        return None
    if reshaped(table, labels, index):
        return log_layout(table, stated)
    seats = _seat_columns(labels, index, rows)
    named_index = any(labels[column].topic == INDEX for column in index)
    if not seats or not (
        _holds_finals(list(seats.values()), rows, stated) and (named_index or _is_plain(labels, rows))
    ):
        return None
    order, seating = seat_order(table.page, list(seats), stated.players)
    columns = [seats[seat] for seat in order]
    words = {table.header[column].lower() for column in index}
    return Layout(
        order,
        columns,
        [table.header[column] for column in columns],
        _winner_columns(labels, order, rows),
        seating,
        by_seat=any("seat" in table.header[column].lower() for column in columns),
        numbers_rounds=any("round" in word for word in words),
        numbers_matches=len(words) > 1 and "match" in words,
    )


def _index_columns(labels: list[Label], rows: list[Row]) -> list[int]:
    """The columns that number the rows: by their heading, or by counting up."""
    named = [column for column, label in enumerate(labels) if label.topic == INDEX and label.seat is None]
    first = labels[0]
    may_count = len(labels) > 1 and first.seat is None and first.topic in (None, COUNT, GAMES, ROUNDS)
    counts = may_count and len(rows) > 2 and counts_up([cells[0] for _, cells in rows[:20]])
    return [0, *named] if counts and 0 not in named else named


def _seat_columns(labels: list[Label], index: list[int], rows: list[Row]) -> dict[Seat, int]:
    """Numbered seats if there are any, else a lone total, else names, else every column without a heading."""
    rest = {column: label for column, label in enumerate(labels) if column not in index}
    plain = {column: label for column, label in rest.items() if label.topic in (None, SEAT, TOTAL) and not label.unit}
    finals_first = sorted(plain.items(), key=lambda item: item[1].topic != TOTAL)
    numbered: dict[Seat, int] = {}
    for column, label in finals_first:
        if (seat := label.seat if label.seat is not None else label.number) is not None:
            numbered.setdefault(seat, column)
    if numbered:
        return numbered
    if lone := [column for column, label in plain.items() if label.topic == TOTAL]:
        return {None: lone[0]} if len(lone) == len(plain) else {}
    filled = [column for column in plain if any(is_value(cells[column]) for _, cells in rows)]
    if any(plain[column].topic for column in filled):
        return {}
    return {plain[column].name or place: column for place, column in enumerate(filled, 1)}


def _holds_finals(columns: list[int], rows: list[Row], stated: Stated) -> bool:
    """Are most cells totals of a turn, rather than counts or rates? The rest are faults, and are reported later."""

    def is_final(cell: str) -> bool:
        try:
            return read_entry(cell).total <= stated.highest_bust
        except CellError:
            return not is_value(cell) or "-" in cell

    cells = [cells[column] for _, cells in rows[:50] for column in columns]
    return len(rows) == SAMPLE_ROWS or sum(map(is_final, cells)) > 0.8 * len(cells)


def _is_plain(labels: list[Label], rows: list[Row]) -> bool:
    """Without a column of round numbers, a log is several rows with no sign of a summary."""
    summed = any(label.topic in (*MEASURED, GAMES) and label.seat is None for label in labels)
    keyed = len(labels) > 1 and labels[0] in (Label(SEAT), Label(TOTAL))
    labelled = not any(is_value(cells[0]) for _, cells in rows) and labels[0].topic is None
    return len(rows) == SAMPLE_ROWS or (len(rows) > 1 and not (summed or keyed or labelled))


def _winner_columns(labels: list[Label], seats: list[Seat], rows: list[Row]) -> list[int]:
    flags = {label.seat: column for column, label in enumerate(labels) if label.topic in (WINS, WINNER)}
    if len(seats) > 1 and all(
        seat in flags and all(is_flag(cells[flags[seat]]) for _, cells in rows) for seat in seats
    ):
        return [flags[seat] for seat in seats]
    lists = (column for column, label in enumerate(labels) if label == Label(WINNER))
    return [column for column in lists if all(names_winners(cells[column], seats) for _, cells in rows)][:1]
