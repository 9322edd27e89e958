"""A log is read here as a stream, and counted a batch of rounds at a time."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import groupby, pairwise
from operator import attrgetter, itemgetter

import numpy as np
from more_itertools import all_unique, spy, take

from rollorstop.evidence.claims import Setup
from rollorstop.evidence.rounds import Awards, LoggedRounds, seating_of
from rollorstop.evidence.run import Contradiction, Run, Study, Unchecked
from rollorstop.evidence.tally import Tally
from rollorstop.exact.arrays import Array
from rollorstop.game.match import Match
from rollorstop.game.round_arrays import sets_of
from rollorstop.game.rules import scoring_of, ties_of
from rollorstop.game.turn import OUT
from rollorstop.progress import tracked
from rollorstop.reading.cells import CellError, read_entry
from rollorstop.reading.entries import entries_in
from rollorstop.reading.figure import Figure, Settings
from rollorstop.reading.given import Given, agrees
from rollorstop.reading.logs.by_turn import by_round
from rollorstop.reading.logs.layout import LogLayout
from rollorstop.reading.logs.turns import ANY_BUST, BATCH_ROWS, decoded, logged_turns
from rollorstop.reading.numerals import read_whole
from rollorstop.reading.outcomes import Outcome, Roster
from rollorstop.reading.roles import SETTING, Columns
from rollorstop.reading.tables.table import SAMPLE_ROWS, Place, Row
from rollorstop.reading.vocabulary import OPTIONS, ROUND, SWEPT, WINNER
from rollorstop.text import counted, listing, shown

# What may be amiss with a cell.
WRONG = "wrong"
UNCLEAR = "unclear"
UNREAD = "unread"


class Log:
    """Takes the tables of one log in turn, since a note between its rows breaks it into several."""

    def __init__(self, given: Given, study: Study) -> None:
        self._given = given
        self._study = study
        self._runs: dict[Setup, tuple[Run, Tally]] = {}
        self._layout: LogLayout  # of the table that is being read
        self._roster: Roster | None = None
        # By what is amiss and the column's heading: the first such cell, and how many there are.
        self._noted: dict[tuple[str, str], Figure] = {}
        self._times = Counter[tuple[str, str]]()
        self.header: list[str] = []

    def read(self, written: Columns, context: Settings) -> None:
        """Count the rounds of a table, under the settings of the lines above it."""
        columns = by_round(written, partial(self._note, WRONG, written))
        table = columns.table
        layout = LogLayout(columns, self._given.players)
        order, players, _ = layout.seating
        if self.header and len(order) != len(self._layout.finals):
            raise table.place.fault("a cell is missing or extra: the columns differ from the earlier rows'")
        if len(order) < players and (max(order.values()) or self._given.in_match):
            raise table.place.fault("a log needs the other seats too: give a column for each")
        if players == 1 and not self._given.players and columns.having(WINNER):
            self._study.firm_doubt = (
                f"{table.page.name} has totals for one seat, and outcomes that need rivals: give `players`"
            )
        if written.table.header != self.header:  # it may have other names, or the same in another order
            self._roster = None
        self.header = written.table.header
        self._layout = layout
        for column in layout.unread:
            if row := next((row for row in table.sample if row.cells[column]), None):
                self._note(UNREAD, columns, row, column)
        settings = columns.having(SETTING)
        rounds = self._rounds(columns)
        stretches = groupby(rounds, lambda row: [row.cells[column] for column in settings])
        for _, stretch in stretches if settings else [(None, rounds)]:
            [first], rows = spy(stretch)
            tally = self._tally(first, context)
            for batch, numbers in tracked(_batches(layout, rows, tally.setup.match), "rows"):
                tally.add(self._logged(tally, batch, numbers))

    def _rounds(self, columns: Columns) -> Iterable[Row]:
        """Return a table's rows, but for a last one that has a word in place of its number, as a scorepad's sums do."""
        table = columns.table
        first = table.sample[0]
        last = table.sample[-1]
        for column in columns.having(ROUND) if len(table.sample) < SAMPLE_ROWS else ():
            word = last.cells[column]
            if first.cells[column].isdecimal() and word and not re.search(r"\d", word):
                cells = " ".join(last.cells[each] for each in self._layout.finals)
                self._study.unchecked.append(Unchecked(word, str(table.at(last)), cells, why="no round"))
                return table.sample[:-1]
        return table.rows

    def _note(self, amiss: str, columns: Columns, row: Row, column: int, times: int = 1) -> None:
        """Note that something is amiss with a cell, and with so many of its column in all."""
        figure = _figure(columns, row, column)
        self._noted.setdefault((amiss, figure.words), figure)
        self._times[amiss, figure.words] += times

    def _tally(self, row: Row, context: Settings) -> Tally:
        """Return the tally for the setup that holds from this row on."""
        columns = self._layout.columns
        place = columns.table.at(row)
        own = {column: _figure(columns, row, column) for column in columns.having(SETTING)}
        settings = context | {setting.key: setting for setting in own.values()}
        run = self._given.run(place, self._layout.seating, {key: settings[key] for key in settings if key[0] in SWEPT})
        rules, _, match = run.setup
        for column, setting in own.items():
            if not (setting.label.topic in SWEPT or (setting.label.topic in OPTIONS and agrees(run.setup, setting))):
                self._note(UNREAD, columns, row, column)
        if match and scoring_of(rules).by_round and ties_of(rules).drawn and not self._layout.outcomes:
            raise place.fault("under `ties` playoff, a log of matches needs a column named winner")
        return self._runs.setdefault(run.setup, (run, Tally(run.setup, place.page.name)))[1]

    def _logged(self, tally: Tally, rows: list[Row], numbers: Array) -> LoggedRounds:
        """Return a batch of rounds as arrays by seat."""
        layout = self._layout
        columns = [_cells(rows, column) for column in layout.finals]
        try:
            logged = logged_turns(tally, [row.number for row in rows], columns, read_entry)
        except CellError:
            for row in rows:  # find it, to say where it is
                entries_in(layout.columns.table, row, layout.finals)
            raise
        throws = {seat: decoded(_cells(rows, column), _count) for column, seat in layout.throws.items()}
        logged = logged._replace(numbers=numbers, awards=self._awards(rows, logged.finals), throws=throws)
        match = tally.setup.match
        if not match or layout.is_by_seat:
            return logged
        for column in layout.throws:
            self._note(UNREAD, layout.columns, rows[0], column)
        return logged.seated(seating_of(match, numbers))  # the columns are players

    def _awards(self, rows: list[Row], finals: Array) -> Awards | None:
        """Return what the columns of outcomes say together. Where they disagree with the totals, that is noted."""
        layout = self._layout
        self._roster = self._roster or _roster(layout, rows, finals)
        winners, told, tie = np.zeros((3, len(rows)), np.int64)
        for column in layout.outcomes:
            said = _outcomes(layout, self._roster, rows, column)
            wrong = (said.outs ^ sets_of(finals == OUT)) & said.outs_told | (said.winners ^ winners) & said.told & told
            for amiss, places in ((WRONG, np.flatnonzero(wrong)), (UNCLEAR, np.flatnonzero(said.unclear))):
                if len(places):
                    self._note(amiss, layout.columns, rows[places[0]], column, len(places))
            winners |= said.winners
            told |= said.told
            tie |= said.tie
        return Awards(winners, told, tie) if told.any() or tie.any() else None

    def finish(self) -> None:
        """Add the log's runs to the study, with what was noted."""
        study = self._study
        layout = self._layout
        table = layout.columns.table
        tallies = [tally for _, tally in self._runs.values()]
        for run, tally in self._runs.values():
            if tally.misended:
                raise Place(table.page, tally.misended[0]).fault(
                    "a match does not end where `rounds` and `first_to` say"
                )
            study.runs.append(Run.of_log(tally, run.settings))
        rounds = sum(tally.rounds for tally in tallies)
        names = [table.header[column] for column in layout.finals]
        named = f", in the columns {listing(map(shown, names))}" if all(names) else ""
        study.reading += [f"A log of {counted(rounds, 'round')}{named}.", layout.seating.words]
        if match := study.runs[0].setup.match:
            study.note(f"The columns are {'seats' if layout.is_by_seat else 'players'}.")
        if match and tallies[0].first_only and not match.looks_at.lead:
            study.note("Every turn is checked, and the counts by seat are those of each match's first round.")
        for (amiss, heading), cell in self._noted.items():
            rows = counted(self._times[amiss, heading], "row")
            if amiss == WRONG:
                what = f"{shown(cell.text)} under {shown(heading)} does not agree with the rest of the round"
                study.contradictions.append(Contradiction(str(cell.place), f"{what} ({rows} in all)"))
            else:
                why = f"unclear in {rows}" if amiss == UNCLEAR else "a column with no measure that is known"
                study.unchecked.append(cell.unchecked(why))


def _figure(columns: Columns, row: Row, column: int) -> Figure:
    """Return one cell of a log as a figure."""
    table = columns.table
    return Figure(
        table.at(row), table.header[column] or table.heading(column), columns.labels[column], row.cells[column]
    )


def _batches(layout: LogLayout, rows: Iterable[Row], match: Match | None) -> Iterator[tuple[list[Row], Array]]:
    """Yield rows with the numbers of their rounds in the match, from 0. A batch holds whole matches."""
    rounds = layout.numbering("round")
    matches = layout.numbering("^match|^game")
    pending: list[Row] = []
    while batch := pending + (more := take(BATCH_ROWS, rows)):
        indices = np.arange(len(batch))
        place = layout.columns.table.at(batch[0])
        if not match:
            if rounds is not None and matches is not None and not all_unique(_cells(batch[:2], matches)):
                raise place.fault("this is a log of matches: give their `rounds` or `first_to`")
            yield batch, 0 * indices
            continue
        if rounds is None:
            raise place.fault("a log of matches needs a row for each round, and a column named round")
        if matches is not None:
            starts = np.array([True, *(one != other for one, other in pairwise(_cells(batch, matches)))])
        elif match.rounds and not match.first_to:
            starts = indices % match.rounds == 0
        else:
            starts = np.array([row.cells[rounds] == batch[0].cells[rounds] for row in batch])
        started = np.maximum.accumulate(indices * starts)
        end = int(started[-1]) if more else len(batch)
        pending = batch[end:]
        if end:
            yield batch[:end], (indices - started)[:end]


def _roster(layout: LogLayout, rows: list[Row], finals: Array) -> Roster:
    """Return how a log names its winners. Bare numbers count from 1 or from 0, whichever gives them the best totals."""
    leading = sets_of((finals == finals.max(axis=0)) & (finals != OUT))
    texts = {row.cells[column].replace(".0", "") for row in rows for column in layout.outcomes}

    def agreement(roster: Roster) -> int:
        said = (_outcomes(layout, roster, rows, column) for column in layout.outcomes)
        return sum(int(np.count_nonzero(each.winners & leading) - np.count_nonzero(each.unclear)) for each in said)

    lists_ties = any(re.search(r"\d\W+\d", text) for text in texts)
    return max((Roster(layout.seating.order, first, lists_ties) for first in (1, 0)), key=agreement)


def _outcomes(layout: LogLayout, roster: Roster, rows: list[Row], column: int) -> Outcome:
    """Return what a column says, with an array for each field."""
    outcome = partial(roster.outcome, heading=layout.columns.labels[column], seat=layout.outcomes[column])
    return Outcome(*decoded(_cells(rows, column), outcome))


def _count(cell: str) -> int:
    """Return the number of throws in a cell."""
    return min(read_whole(cell) or 0, ANY_BUST)


def _cells(rows: list[Row], column: int) -> list[str]:
    """Return a column's cells."""
    return list(map(itemgetter(column), map(attrgetter("cells"), rows)))
