"""The columns of a log that say who took each round."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence

import numpy as np

from rollorstop.errors import BadFileError
from rollorstop.exact.arrays import Array
from rollorstop.game.standing_arrays import seats_in, sets_of
from rollorstop.game.turn import OUT
from rollorstop.reading.facts import Fact
from rollorstop.reading.labels import GAMES, INDEX, OTHER, SEAT_MENTION, WINNER, Label, label_of
from rollorstop.reading.lines import Row, Table, at, fault
from rollorstop.reading.seats import Seat, Stated
from rollorstop.text import shown
from rollorstop.verification.claims import WINS

NOBODY = ("", "none", "nobody", "no one", "null", "nan", "-", "-1", "[]", "()")
UNCLEAR = -1
FLAGS = {"1": 1, "true": 1, "yes": 1, "0": 0, "false": 0, "no": 0}


def names_winners(cell: str, seats: Sequence[Seat]) -> bool:
    """Does a cell say who scored? "tie" does not."""
    return _numbers(cell, seats, 1) is not None


def is_flag(cell: str) -> bool:
    return cell.lower() in FLAGS


def lists_only_winners(table: Table) -> bool:
    topics = [label_of(heading).topic for heading in table.header]
    return topics.count(WINNER) == 1 and {*topics} <= {WINNER, INDEX, OTHER} and len(table.peek(2)) > 1


def winner_facts(table: Table, stated: Stated) -> Iterator[Fact]:
    """A log without totals is just a count of wins. In a match, each row is one match."""
    column = [label_of(heading).topic for heading in table.header].index(WINNER)
    [(first_row, _)] = table.peek(1)
    cells = Counter[str]()
    wins: dict[int, float] = defaultdict(float)
    for number, row in table.rows:
        if row[column] not in cells and not names_winners(row[column], ()):
            raise _unclear(table, column, (number, row))
        cells[row[column]] += 1
    for cell, times in cells.items():
        for seat in (seats := _numbers(cell, (), 1) or []):
            wins[seat] += times / len(seats) if stated.match else times
    if 0 in wins and stated.players is None:
        raise fault(table.page, first_row, "a winner of 0 may be the first seat or nobody: give `players`")
    first = 0 if 0 in wins and stated.players not in wins else 1
    where, last = at(table.page, first_row), max([*wins, first + (stated.players or 1) - 1])
    yield Fact(where, Label(GAMES), str(cells.total()))
    yield from (
        Fact(where, Label(WINS, seat=seat), f"{wins[seat]:.12g}", grouped=False) for seat in range(first, last + 1)
    )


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
            flags = [_checked(table, column, rows, _meanings(rows, column, _flag)) for column in columns]
            return sets_of(np.array(flags))

        def counted_from(first: int) -> Array:
            return _meanings(rows, columns[0], lambda cell: _mask(cell, self._seats, first))

        def agreement(first: int) -> tuple[int, int]:
            winners, leading = counted_from(first), (finals == finals.max(axis=0)) & (finals != OUT)
            return int((winners != UNCLEAR).sum()), int((seats_in(winners, len(finals)) & leading).sum())

        if self._first is None:  # the numbering under which the winners have the best totals
            self._first = max((1, 0), key=agreement)
        return _checked(table, columns[0], rows, counted_from(self._first))


def _meanings(rows: list[Row], column: int, meaning: Callable[[str], int]) -> Array:
    texts = [cells[column] for _, cells in rows]
    known = {text: meaning(text) for text in set(texts)}
    return np.fromiter(map(known.__getitem__, texts), np.int32)


def _checked(table: Table, column: int, rows: list[Row], meanings: Array) -> Array:
    if meanings.min() == UNCLEAR:
        raise _unclear(table, column, rows[int(meanings.argmin())])
    return meanings


def _flag(cell: str) -> int:
    return FLAGS.get(cell.lower(), UNCLEAR)


def _unclear(table: Table, column: int, row: Row) -> BadFileError:
    cell = f"under {table.heading(column)}, {shown(row[1][column])}"
    return fault(table.page, row[0], f"{cell} does not say who scored: list the seats by number, or write none")


def _mask(cell: str, seats: Sequence[Seat], first: int) -> int:
    numbers = _numbers(cell, seats, first)
    if numbers == [0] and first == 1:
        return 0
    if numbers is None or not all(0 <= number - first < len(seats) for number in numbers):
        return UNCLEAR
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
