"""Which column of a log holds what for which seat, once a log of turns or throws has a row for each round."""

import re
from collections.abc import Callable, Iterator
from itertools import chain, groupby, islice, pairwise

from rollorstop.reading.given import seating
from rollorstop.reading.numerals import read_whole
from rollorstop.reading.outcomes import FLAGS
from rollorstop.reading.roles import BLANK, FINAL, MEASURE, PARAMETER, SAMPLE_ROWS, Column, having
from rollorstop.reading.tables.grid import CellGrid, Row, fault
from rollorstop.reading.vocabulary import RIVALS, ROUND, SEAT, THROW, UNKNOWN, WINNER, Meaning, label_of, meaning
from rollorstop.verification.claims import BUSTS, WINS

Report = Callable[[Row, int], None]  # of a cell that does not agree with the rest of its round


class LogLayout:
    """`outcomes` and `throws` have each such column's seat. One that lists the winners has None."""

    def __init__(self, grid: CellGrid, columns: list[Column], players: int | None, report: Report) -> None:
        self.grid, self.columns = (
            grid,
            _Turns(grid, columns, report).gathered() if _has_turns(grid, columns) else columns,
        )
        seats = {self.columns[column].label.seat: column for column in having(self.columns, FINAL)}
        self.places, self.players, self.seating = seating(grid.page, list(seats), players)
        self.finals = [seats[seat] for seat in self.places]
        self.by_seat = any("seat" in grid.header[column].lower() for column in self.finals)
        has_everyone = len(seats) == self.players  # or who won cannot be told
        winners = having(self.columns, WINNER) if has_everyone else ()
        self.outcomes = {column: self.places.get(self.columns[column].label.seat) for column in winners}
        self.throws: dict[int, int] = {}
        for column in having(self.columns, MEASURE):
            label, texts = self.columns[column].label, {cells[column].lower() for _, cells in grid.peek()}
            if (seat := self._seat_of(label)) is None:
                continue
            is_flag = label.topic == BUSTS or (label.topic == WINS and "point" not in label.ideas and has_everyone)
            is_count = label.topic == THROW and re.search("rolls|throws|count", grid.header[column].lower())
            if is_flag and texts <= FLAGS.keys():
                self.outcomes[column] = seat
            elif is_count and all(map(str.isdecimal, texts)):
                self.throws[column] = seat

    def _seat_of(self, label: Meaning) -> int | None:
        """A heading that names nobody is about a lone player, or about the one who plays a dealer."""
        whose = next((each for each in (label.seat, label.name or None, label.number) if each is not None), None)
        is_first = whose is None and (len(self.places) == 1 or any(seat in RIVALS for seat in self.places))
        return 0 if is_first else self.places.get(whose)

    def numbering(self, words: str) -> int | None:
        """The column that numbers the rounds, or the matches."""
        return next((c for c in having(self.columns, ROUND) if re.search(words, self.grid.header[c].lower())), None)


def _has_turns(grid: CellGrid, columns: list[Column]) -> bool:
    """Is there a row for each turn or throw? A lone player's log of throws has no column for the seat."""
    index, rows = having(columns, ROUND)[-1:], grid.peek()
    has_die = any(column.label.topic == THROW for column in columns) and len(having(columns, FINAL)) == 1
    return bool(
        having(columns, SEAT) or (has_die and index and len({cells[index[0]] for _, cells in rows}) < len(rows))
    )


class _Turns:
    """A log with a row for each turn or throw."""

    def __init__(self, grid: CellGrid, columns: list[Column], report: Report) -> None:
        self._grid, self._columns, self._report = grid, columns, report
        rows, header, [self._final] = grid.peek(SAMPLE_ROWS), grid.header, having(columns, FINAL)
        self._index = [column for column in having(columns, ROUND) if header[column].lower() not in ("", "turn")]
        self._seat = having(columns, SEAT)
        self._names = list(dict.fromkeys(map(self._name, rows)))
        self._by_throw = bool(self._index) and any(
            self._turn(one) == self._turn(other) for one, other in pairwise(rows)
        )
        dice = [c for c, each in enumerate(columns) if each.label.topic == THROW or header[c].lower() == "value"]
        counts = [place for _, throws in groupby(rows, self._turn) for place, _ in enumerate(throws)]
        steps = {c: {(read_whole(cells[c]) or 0) - n for (_, cells), n in zip(rows, counts, strict=True)} for c in dice}
        self._die = [c for c in dice if self._by_throw and len(steps[c]) > 1][-1:]  # and not one that counts the throws
        ends = [list(throws)[-1] for _, throws in groupby(rows, self._turn)]
        by_turn = [column for column in having(columns, WINNER) if self._is_by_turn([end[1][column] for end in ends])]
        self._own = [column for column in having(columns, MEASURE) if column not in self._die] + by_turn
        self._shared = [*self._index, *(c for c in having(columns, PARAMETER, WINNER) if c not in by_turn)]

    def _is_by_turn(self, cells: list[str]) -> bool:
        """An outcome of the whole round is in its last turn's row, and the other rows repeat it or are empty."""
        rounds = zip(*[iter(cells)] * len(self._names), strict=False)
        return any(set(each) - {"", each[-1]} for each in rounds)

    def _name(self, row: Row) -> str:
        return row[1][self._seat[0]] if self._seat else ""

    def _turn(self, row: Row) -> list[str]:
        return [row[1][column] for column in (*self._index, *self._seat)]

    def gathered(self) -> list[Column]:
        """Give the grid a row for each round, with a turn's columns once for each seat. Returns the new columns."""
        grid, header = self._grid, self._grid.header
        grid.header, grid.rows = [header[column] for column in self._shared], self._rounds(grid.rows)
        columns = [self._columns[column] for column in self._shared]
        own = [self._columns[column] for column in self._own]
        own = [Column(MEASURE, meaning(UNKNOWN)) if self._by_throw and c.label.topic == THROW else c for c in own]
        for name in self._names:
            seat = read_whole(name) if name.isdecimal() else label_of(name).seat or name or None
            title = f"{header[self._seat[0]]} {name}" if name.isdecimal() else name or header[self._final]
            grid.header += [title, f"{title} throws", *(header[column] for column in self._own)]
            columns += [
                Column(FINAL, Meaning(seat=seat)),
                Column(MEASURE if self._by_throw else BLANK, meaning(THROW, seat=seat)),
            ]
            columns += [Column(role, label._replace(seat=seat)) for role, label in own]
        return columns

    def _rounds(self, rows: Iterator[Row]) -> Iterator[Row]:
        turns = (list(throws) for _, throws in groupby(rows, self._turn)) if self._by_throw else ([row] for row in rows)
        while found := list(islice(turns, len(self._names))):
            by_name, (number, _), (_, last) = (
                {self._name(throws[0]): throws for throws in found},
                found[0][0],
                found[-1][-1],
            )
            rounds = {tuple(throws[0][1][column] for column in self._index) for throws in found}
            if by_name.keys() != set(self._names) or len(rounds) > 1:
                raise fault(self._grid.page, number, "the round that starts here does not have one turn for each seat")
            own = chain.from_iterable(self._cells(by_name[name]) for name in self._names)
            yield number, [*(last[column] for column in self._shared), *own]

    def _cells(self, throws: list[Row]) -> list[str]:
        """A turn's final, as its throws if they are given; their number; and the rest of its last row."""
        last, total = throws[-1][1], 0
        for row in throws if self._die and self._die != [self._final] else ():
            total += read_whole(row[1][self._die[0]]) or 0
            if read_whole(row[1][self._final]) not in ((total, 0, None) if row[1] is last else (total,)):
                self._report(row, self._final)
        final = "+".join(cells[self._die[0]] for _, cells in throws) if self._die else last[self._final]
        return [final, str(len(throws)), *(last[column] for column in self._own)]
