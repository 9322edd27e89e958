"""A log with a row for each turn or throw gets a row for each round here."""

import re
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import groupby

from more_itertools import first, flatten, last, split_before, take

from rollorstop.files.section import Row
from rollorstop.files.tables import Table
from rollorstop.game.turn import OUT
from rollorstop.reading.cells import counts_up, read_whole
from rollorstop.reading.labels import (
    GAME,
    INDEXES,
    PLAYERS,
    SEAT,
    TARGET,
    THROW,
    THROW_COUNT,
    TOTAL,
    UNKNOWN,
    WINNER,
    WINNERS,
    Label,
    Names,
    columns_of,
    seat_label,
)
from rollorstop.reading.logs.turns import NO_TURN_HINT
from rollorstop.reading.options import Options
from rollorstop.reading.refusals import asking_for_names
from rollorstop.reading.sheets.shapes import STARTER, starter_columns
from rollorstop.text import shown

COUNTING_ROUNDS = 20

Turn = list[Row]  # one for each throw, or one in all


class TurnLog:
    """A log whose rows are turns or throws. A lone player's needs no column for the seat."""

    def __init__(self, table: Table, labels: list[Label], options: Options) -> None:
        having = partial(columns_of, labels)
        self._table = table
        self._labels = labels
        self._index = [at for at in having(*INDEXES) if table.header[at].lower() != "turn"] or having(GAME)
        self._seat = min(having(SEAT), key=lambda column: table.header[column].lower() != "seat", default=None)
        self._total = last(having(TOTAL), None)
        # Under a variant the throws need not add up to the total, the last seats may get no turn, and a
        # round may be played again.
        self._has_variant = bool(options.variant)
        self._die = None if self._has_variant and self._total is not None else last(having(THROW), None)
        self._by_player = options.by_player
        starters = starter_columns(table.header) if options.by_player else []
        self._shared = self._index + having(WINNER, WINNERS, TARGET, PLAYERS) + starters  # these come once a round
        read = (*self._shared, self._seat, self._total, self._die)
        self._own = [column for column in range(len(labels)) if column not in read]  # and these for each seat
        orders = [[cell for cell, _ in round] for round in self._rounds(table.sample)]
        self._seats = list(dict.fromkeys(flatten(orders if self._has_variant else orders[:1])))
        # Players who always come in one order may have been sorted. If it changes, it is the order of play.
        is_seated = options.in_match or starters or self._seat is None or table.header[self._seat].lower() == "seat"
        self._shows_order = options.by_player and not is_seated and not all(map(self._is_in_order, orders))
        self._in_any_order = is_seated or self._shows_order

    def by_round(self, names: Names) -> tuple[Table, list[Label]]:
        """Return the log with a row for each round, and the labels of its columns."""
        table = self._table
        header = [table.header[column] for column in self._shared]
        labels = [self._labels[column] for column in self._shared]
        if self._die is not None:
            self._check_is_a_die(self._die)
        own_topics = [self._labels[column].topic for column in self._own]
        for cell in self._seats:
            if (seat := seat_label(cell, names).seat) is None:
                if names or not all(each[:1].isalpha() for each in self._seats):
                    raise table.place.fault(f"{shown(cell)} in this round is no seat, and none of the `names`")
                raise asking_for_names(table.place, self._seats)
            whose = "seat" if self._seat is None else table.header[self._seat]
            header += [f"{whose} {cell}", "", *(table.header[column] for column in self._own)]
            labels += [Label(TOTAL, seat), Label(THROW_COUNT, seat)]
            labels += [Label(UNKNOWN if topic in ("", TOTAL, *INDEXES) else topic, seat) for topic in own_topics]
        if self._shows_order:
            header.append(STARTER)
            labels.append(Label(UNKNOWN))
        return Table(table.section, header, map(self._row, self._rounds(table.rows))), labels

    def _check_is_a_die(self, column: int) -> None:
        """Refuse a column that counts 1, 2, 3 in every turn of the first rounds."""
        rounds = take(COUNTING_ROUNDS, self._rounds(self._table.sample))
        turns = [[row.cells[column] for row in turn] for round in rounds for _, turn in round if turn[1:]]
        if turns[1:] and all(map(counts_up, turns)):
            raise self._table.place.fault(f"{self._table.heading(column)} counts the throws: call it throw number")

    def _rounds(self, rows: Iterable[Row]) -> Iterator[list[tuple[str, Turn]]]:
        """Yield the turns of each round, each with the cell that says whose it is."""
        for _, round in groupby(rows, lambda row: [row.cells[column] for column in self._index]):
            turns = groupby(round, lambda row: "1" if self._seat is None else row.cells[self._seat])
            listed = [(cell, list(turn)) for cell, turn in turns]
            yield from _playings(listed) if self._has_variant else [listed]

    def _is_in_order(self, cells: list[str]) -> bool:
        """Return whether the turns of a round come in the order that the log began with."""
        return cells == [each for each in self._seats if each in cells]

    def _row(self, turns: list[tuple[str, Turn]]) -> Row:
        """Return the row of one round."""
        rows = [row for _, turn in turns for row in turn]
        order = [cell for cell, _ in turns]
        seats = [each for each in self._seats if each in order] if self._has_variant else self._seats
        if sorted(order) != sorted(seats):
            hint = "" if self._has_variant or len(turns) == len(seats) else f". {NO_TURN_HINT}"
            raise self._table.at(rows[0]).fault(
                f"the round that starts here does not have one turn for each seat{hint}"
            )
        if not (self._in_any_order or self._is_in_order(order)):
            how = "add" if self._by_player else "if the start goes round, add `by_player`, or else"
            raise self._table.at(rows[0]).fault(f"the players come in another order: {how} a column seat")
        cells = []
        for column in self._shared:
            if len(said := {row.cells[column] for row in rows} - {""}) > 1:
                raise self._table.at(rows[0]).fault(f"the rows of one round differ under {self._table.heading(column)}")
            cells.append(first(said, ""))
        by_seat = dict(turns)
        cells += flatten(self._cells(by_seat.get(whose)) for whose in self._seats)
        return Row(rows[0].number, [*cells, ",".join(order)] if self._shows_order else cells)

    def _cells(self, turn: Turn | None) -> list[str]:
        """Return a turn's final, as its throws if they are given; their number; and the rest of its last row."""
        if not turn:
            return [""] * (2 + len(self._own))
        cells = turn[-1].cells
        total = "" if self._total is None else cells[self._total]
        own = [cells[column] for column in self._own]
        if self._die is None:
            return [total, "", *own]
        throws = re.findall(r"\w+", " ".join(row.cells[self._die].removesuffix(".0") for row in turn))
        if read_whole(total) not in (None, OUT, sum(read_whole(pips) or 0 for pips in throws)):
            raise self._table.at(turn[-1]).fault("the turn's throws do not add up to its total")
        return ["+".join(throws), str(len(throws)), *own]


def _playings(turns: list[tuple[str, Turn]]) -> Iterator[list[tuple[str, Turn]]]:
    """Yield the turns of a round, split wherever its first seat begins again."""
    starter, _ = turns[0]
    return split_before(turns, lambda turn: turn[0] == starter)
