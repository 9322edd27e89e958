"""The columns of a log that say who took each round."""

import re
from collections.abc import Sequence

import numpy as np

from rollorstop.exact.arrays import Array
from rollorstop.game.turn import OUT
from rollorstop.reading.labels import SEAT_MENTION
from rollorstop.reading.lines import Row, Table, fault
from rollorstop.reading.seats import Seat
from rollorstop.text import shown

NOBODY = ("", "none", "nobody", "no one", "null", "nan", "-", "-1", "[]", "()")
SHARED = ("tie", "tied", "draw")
FLAGS = {"1": 1, "true": 1, "yes": 1, "0": 0, "false": 0, "no": 0}


def names_winners(cell: str, seats: Sequence[Seat]) -> bool:
    """Does a cell say who scored? "tie" does not."""
    return _numbers(cell, seats, 1) is not None


def is_flag(cell: str) -> bool:
    return cell.lower() in FLAGS


class Winners:
    """Reads one column that lists them, or a column of yes and no for each seat."""

    def __init__(self, seats: Sequence[Seat]) -> None:
        self._seats = seats
        self._first: int | None = None  # the number that stands for seat 1

    @property
    def note(self) -> str:
        return "Wins as the log gives them" + ("." if self._first is None else f", counted from {self._first}.")

    def read(self, table: Table, columns: Sequence[int], rows: list[Row], finals: Array) -> Array:
        """For each row, the set of seats that scored."""
        if len(columns) > 1:
            flags = [_looked_up(table, column, rows, FLAGS) << seat for seat, column in enumerate(columns)]
            return np.array(np.sum(flags, axis=0))
        texts = {cells[columns[0]].lower() for _, cells in rows}

        def counted_from(first: int) -> dict[str, int]:
            masks = {text: _mask(text, self._seats, first) for text in texts}
            return {text: mask for text, mask in masks.items() if mask is not None}

        def agreement(first: int) -> tuple[int, int]:
            masks = counted_from(first)
            winners = np.array([masks.get(cells[columns[0]].lower(), 0) for _, cells in rows])
            leading = (finals == finals.max(axis=0)) & (finals != OUT)
            return len(masks), int((winners >> np.arange(len(finals))[:, None] & leading).sum())

        if self._first is None:  # the numbering under which the winners have the best totals
            self._first = max((1, 0), key=agreement)
        return _looked_up(table, columns[0], rows, counted_from(self._first))


def _looked_up(table: Table, column: int, rows: list[Row], meanings: dict[str, int]) -> Array:
    found = np.array([meanings.get(cells[column].lower(), -1) for _, cells in rows], np.int32)
    if found.min() < 0:
        number, cells = rows[int(found.argmin())]
        under = f"under {table.heading(column)}, {shown(cells[column])}"
        raise fault(table.page, number, f"{under} does not say who scored: list the seats, or leave out the column")
    return found


def _mask(cell: str, seats: Sequence[Seat], first: int) -> int | None:
    numbers = _numbers(cell, seats, first)
    if numbers == [0] and first == 1:
        return 0
    if numbers is None or not all(0 <= number - first < len(seats) for number in numbers):
        return None
    return sum({1 << number - first for number in numbers})


def _numbers(cell: str, seats: Sequence[Seat], first: int) -> list[int] | None:
    text = cell.lower()
    if text in NOBODY:
        return []
    names = {seat.lower(): index + first for index, seat in enumerate(seats) if isinstance(seat, str)}
    if text in names:
        return [names[text]]
    text = SEAT_MENTION.sub(lambda mention: f" {mention[1] or '?'} ", text)
    words = [word.removesuffix(".0") for word in re.findall(r"[^\s,;+&|/\[\](){}']+", text) if word != "and"]
    known = all(word in names or re.fullmatch(r"\d{1,2}", word) for word in words)
    return [names[word] if word in names else int(word) for word in words] if known else None
