"""A log with a row for each round, read as a stream."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice
from operator import itemgetter

import numpy as np

from rollorstop.exact.arrays import Array
from rollorstop.game.match import Match
from rollorstop.game.rules import ties_of
from rollorstop.game.standing_arrays import sets_of
from rollorstop.game.turn import OUT
from rollorstop.progress import tracked
from rollorstop.reading.cells import CellError, entries_in, read_entry
from rollorstop.reading.layout import Layout
from rollorstop.reading.lines import Row, Table, fault
from rollorstop.reading.seats import Stated
from rollorstop.reading.winners import Winners
from rollorstop.text import counted, listing, shown
from rollorstop.verification.claims import Claims
from rollorstop.verification.tally import Tally

BATCH_ROWS = 2**11  # stays in the processor's cache


class LogReader:
    """Takes the tables of one log in turn, since a note between its rows breaks it into several."""

    def __init__(self, layout: Layout, stated: Stated) -> None:
        self._first = layout
        self._rules, self._match = stated.seated(len(layout.seats))
        self._tally, self._winners = Tally(self._rules, self._match), Winners(layout.seats)
        self._finals = _Finals(stated)

    def read(self, table: Table, layout: Layout) -> None:
        self._check_layout(table, layout)
        for rows in tracked(self._batches(table), "rows"):
            finals = self._finals_in(table, layout.columns, rows)
            winners = self._winners.read(table, layout.winners, rows, finals) if self._first.winners else None
            if self._match and not layout.by_seat:
                finals, winners = _by_seat(self._match, finals, winners)
            self._tally.add([number for number, _ in rows], finals, winners)

    def claims(self) -> Claims:
        layout = self._first
        named = f", in the columns {listing(map(shown, layout.names))}" if all(layout.names) else ""
        notes = [f"A log of {counted(self._tally.rounds, 'round')}{named}.", layout.seating]
        notes += [self._winners.note] if layout.winners else []
        notes += [f"The columns are {'seats' if layout.by_seat else 'players'}."] if self._match else []
        return self._tally.claims(notes)

    def _check_layout(self, table: Table, layout: Layout) -> None:
        [(row, _)] = table.peek(1)
        if len(layout.seats) != len(self._first.seats) or (self._first.winners and not layout.winners):
            raise fault(table.page, row, "a cell is missing or extra: the columns differ from the earlier rows'")
        if not self._match and layout.numbers_matches:
            raise fault(table.page, row, "this is a log of matches: give their length with `rounds`")
        if self._match and not layout.numbers_rounds:
            raise fault(table.page, row, "a log of matches needs a row for each round, and a column named round")
        if self._match and self._rules.scoring == "wins" and ties_of(self._rules).drawn and not layout.winners:
            raise fault(table.page, row, "under `ties` playoff, a log of matches needs a column named winner")

    def _batches(self, table: Table) -> Iterator[list[Row]]:
        rounds = self._match.rounds if self._match else 1
        while rows := list(islice(table.rows, max(1, BATCH_ROWS // rounds) * rounds)):
            if len(rows) % rounds:
                raise fault(
                    table.page, rows[-1][0], f"the last match has {len(rows) % rounds} of its {rounds} `rounds`"
                )
            yield rows

    def _finals_in(self, table: Table, columns: Sequence[int], rows: list[Row]) -> Array:
        cells = list(map(itemgetter(1), rows))
        texts = chain.from_iterable(map(itemgetter(column), cells) for column in columns)
        try:
            return np.fromiter(map(self._finals.__getitem__, texts), np.int32).reshape(len(columns), -1)
        except CellError:
            for row in rows:  # find it, to say where it is
                entries_in(table, row, columns)
            raise


class _Finals(dict[str, int]):
    """The final total for each way of writing one."""

    def __init__(self, stated: Stated) -> None:
        self._stated = stated

    def __missing__(self, cell: str) -> int:
        entry = read_entry(cell)
        self[cell] = OUT if entry.out else min(self._stated.final(entry.total), 2**30)
        return self[cell]


def _by_seat(match: Match, finals: Array, winners: Array | None) -> tuple[Array, Array | None]:
    """From columns for players to rows for seats."""
    seating = np.array([match.seating(round) for round in range(match.rounds)]).T
    players = np.tile(seating, finals.shape[1] // match.rounds)
    if winners is not None:
        winners = sets_of(winners >> players & 1)
    return np.take_along_axis(finals, players, axis=0), winners
