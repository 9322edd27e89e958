"""A log with a row for each turn or throw gets a row for each round here."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import groupby

from more_itertools import all_equal, all_unique, chunked

from rollorstop.reading.numerals import read_whole
from rollorstop.reading.roles import BLANK, FIGURE, FINAL, FLAG, SETTING, THROWS, Columns
from rollorstop.reading.tables.table import Row
from rollorstop.reading.vocabulary import ROUND, SEAT, THROW, WINNER, Label, label_of

Report = Callable[[Row, int], None]  # of a cell that does not agree with the rest of its round


def by_round(columns: Columns, report: Report) -> Columns:
    """Return a log with a row for each round. A lone player's log of throws has no column for the seat."""
    has_die = any(label.topic == THROW for label in columns.labels) and len(columns.having(FINAL)) == 1
    repeats_rounds = any(not all_unique(columns.table.columns[column]) for column in columns.having(ROUND)[-1:])
    return _TurnLog(columns, report).gathered() if columns.having(SEAT) or (has_die and repeats_rounds) else columns


class _TurnLog:
    """A log with a row for each turn or throw."""

    def __init__(self, columns: Columns, report: Report) -> None:
        table = columns.table
        self._columns = columns
        self._report = report
        [self._final] = columns.having(FINAL)
        self._seat = columns.having(SEAT)
        self._index = [column for column in columns.having(ROUND) if table.header[column].lower() not in ("", "turn")]
        self._names = list(dict.fromkeys(map(self._name, table.sample)))
        turns = [list(throws) for _, throws in groupby(table.sample, self._turn)]
        self._by_throw = bool(self._index) and len(turns) < len(table.sample)

        def counts_throws(column: int) -> bool:
            return all_equal((read_whole(row.cells[column]) or 0) - n for turn in turns for n, row in enumerate(turn))

        def is_by_turn(column: int) -> bool:
            """Return whether outcomes are each turn's. The round's is in its last row, and perhaps in the others."""
            rounds = chunked((turn[-1].cells[column] for turn in turns), len(self._names))
            return any(set(cells) - {"", cells[-1]} for cells in rounds)

        dice = [c for c in columns.roles if columns.labels[c].topic == THROW or table.header[c].lower() == "value"]
        self._die = max((column for column in dice if self._by_throw and not counts_throws(column)), default=None)
        own = columns.having(FIGURE, FLAG, THROWS) + list(filter(is_by_turn, columns.having(WINNER)))
        self._own = [column for column in own if column != self._die]  # these come once for each seat
        self._shared = self._index + [column for column in columns.having(SETTING, WINNER) if column not in own]

    def _name(self, row: Row) -> str:
        """Return whose a row is."""
        return row.cells[self._seat[0]] if self._seat else ""

    def _turn(self, row: Row) -> list[str]:
        """Return what all rows of a turn have in common."""
        return [row.cells[column] for column in self._index + self._seat]

    def gathered(self) -> Columns:
        """Return the log with a row for each round, and a turn's columns once for each seat."""
        table = self._columns.table
        labels = self._columns.labels
        roles = self._columns.roles
        new = [(table.header[column], labels[column], roles[column]) for column in self._shared]
        for name in self._names:
            whose = Label(seat=read_whole(name) if name.isdecimal() else label_of(name).seat or name or None)
            title = f"{table.header[self._seat[0]]} {name}" if name.isdecimal() else name or table.header[self._final]
            new += [(title, whose, FINAL), (f"{title} throws", whose, THROWS if self._by_throw else BLANK)]
            for column in self._own:
                role = FIGURE if self._by_throw and roles[column] == THROWS else roles[column]
                new.append((table.header[column], whose | labels[column], role))
        header, new_labels, new_roles = map(list, zip(*new, strict=True))
        return Columns(replace(table, header=header, rows=self._rounds()), new_labels, dict(enumerate(new_roles)))

    def _rounds(self) -> Iterator[Row]:
        """Yield a row for each round."""
        table = self._columns.table
        by_turn = groupby(table.rows, self._turn if self._by_throw else id)
        for turns in chunked((list(throws) for _, throws in by_turn), len(self._names)):
            by_name = {self._name(throws[0]): throws for throws in turns}
            is_one_round = all_equal(self._turn(throws[0])[: len(self._index)] for throws in turns)
            if by_name.keys() != set(self._names) or not is_one_round:
                raise table.at(turns[0][0]).fault("the round that starts here does not have one turn for each seat")
            shared = [turns[-1][-1].cells[column] for column in self._shared]
            yield Row(
                turns[0][0].number, shared + [cell for name in self._names for cell in self._cells(by_name[name])]
            )

    def _cells(self, throws: list[Row]) -> list[str]:
        """Return a turn's final, as its throws if they are given; their number; and the rest of its last row."""
        last = throws[-1]
        final = last.cells[self._final]
        if self._die is not None:
            final = "+".join(row.cells[self._die] for row in throws)
            total = 0
            for row in throws if self._die != self._final else ():
                total += read_whole(row.cells[self._die]) or 0
                if read_whole(row.cells[self._final]) not in ((total, 0, None) if row is last else (total,)):
                    self._report(row, self._final)
        return [final, str(len(throws)), *(last.cells[column] for column in self._own)]
