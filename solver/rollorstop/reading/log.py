"""A log, read as a stream and counted a batch of rounds at a time."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, groupby, islice, pairwise
from operator import itemgetter
from typing import Any

import numpy as np

from rollorstop.exact.arrays import Array
from rollorstop.game.match import Match
from rollorstop.game.round_arrays import sets_of
from rollorstop.game.rules import Rules, scoring_of, ties_of
from rollorstop.game.turn import OUT
from rollorstop.progress import tracked
from rollorstop.reading.cells import CellError, entries_in, read_entry
from rollorstop.reading.given import Given, Parameter, Settings, agrees, final_of
from rollorstop.reading.log_layout import LogLayout
from rollorstop.reading.numerals import read_whole
from rollorstop.reading.outcomes import Outcome, Roster
from rollorstop.reading.roles import MEASURE, PARAMETER, Column, having
from rollorstop.reading.tables.grid import CellGrid, Row, at, fault
from rollorstop.reading.vocabulary import OPTIONS, TARGET, THRESHOLD, WINNER
from rollorstop.text import counted, listing, shown
from rollorstop.verification.claims import Contradiction, Run, Setup, Study, Unchecked
from rollorstop.verification.tally import Awards, LoggedRounds, Tally, seating_of

BATCH_ROWS = 2**11  # stays in the processor's cache
ANY_BUST = 2**30  # as a total, for an OUT that may have been any total over the target
WRONG, UNCLEAR, UNREAD = "wrong", "unclear", "unread"


class Log:
    """Takes the grids of one log in turn, since a note between its rows breaks it into several."""

    def __init__(self, given: Given, study: Study) -> None:
        self._given, self._study = given, study
        self._runs: dict[Setup, tuple[Run, Tally]] = {}
        self._first: LogLayout | None = None
        self._roster: Roster | None = None
        # Cells that are WRONG, UNCLEAR or UNREAD, by that and their heading: the first one, and how many.
        self._noted: dict[tuple[str, str], Parameter] = {}
        self._times = Counter[tuple[str, str]]()
        self.header: list[str] = []

    def read(self, grid: CellGrid, columns: list[Column], context: Settings) -> None:
        [(number, _)], written = grid.peek(1), CellGrid(grid.page, grid.form, grid.header, iter(()))
        self.header = grid.header
        layout = LogLayout(
            grid, columns, self._given.players, lambda row, column: self._note(WRONG, written, row, column)
        )
        self._first = self._first or layout
        if len(layout.places) != len(self._first.places):
            raise fault(grid.page, number, "a cell is missing or extra: the columns differ from the earlier rows'")
        if len(layout.places) < layout.players and (max(layout.places.values()) or self._given.in_match):
            raise fault(grid.page, number, "a log needs the other seats too: give a column for each")
        if layout.players == 1 and not self._given.players and having(layout.columns, WINNER):
            self._study.doubt = f"{grid.page} has totals for one seat, and outcomes that need rivals: give `players`"
        for column in sorted({*having(layout.columns, MEASURE, WINNER)} - {*layout.outcomes, *layout.throws}):
            for row in [row for row in grid.peek() if row[1][column]][:1]:
                self._note(UNREAD, grid, row, column)
        varied = having(layout.columns, PARAMETER)
        for _, rows in groupby(grid.rows, lambda row: [row[1][c] for c in varied]) if varied else [(None, grid.rows)]:
            first = next(rows)
            setup, tally = self._tally(layout, first, context)
            for batch, numbers in tracked(_batches(layout, chain([first], rows), setup.match), "rows"):
                tally.add(self._logged(layout, setup, tally, batch, numbers))

    def _note(self, kind: str, grid: CellGrid, row: Row, column: int, times: int = 1) -> None:
        heading = grid.header[column] or grid.heading(column)
        self._noted.setdefault((kind, heading), Parameter(at(grid.page, row[0]), heading, row[1][column]))
        self._times[kind, heading] += times

    def _tally(self, layout: LogLayout, row: Row, context: Settings) -> tuple[Setup, Tally]:
        """The one for the settings that hold from this row on."""
        grid, place = layout.grid, at(layout.grid.page, row[0])
        labels = {column: layout.columns[column].label for column in having(layout.columns, PARAMETER)}
        own = {column: Parameter(place, grid.header[column], row[1][column]) for column in labels}
        settings = context | {(label.topic or "", label.seat): own[column] for column, label in labels.items()}
        settings = {key: each for key, each in settings.items() if key[0] in (TARGET, THRESHOLD)}
        run = self._given.run(place, layout.players, layout.places, settings)
        rules, _, match = run.setup
        for column, label in labels.items():
            is_option = label.topic in OPTIONS and agrees(run.setup, label.topic or "", own[column])
            if not is_option and label.topic not in (TARGET, THRESHOLD):
                self._note(UNREAD, grid, row, column)
        if match and scoring_of(rules).by_round and ties_of(rules).drawn and not layout.outcomes:
            raise fault(grid.page, row[0], "under `ties` playoff, a log of matches needs a column named winner")
        return run.setup, self._runs.setdefault(run.setup, (run, Tally(run.setup, grid.page)))[1]

    def _logged(self, layout: LogLayout, setup: Setup, tally: Tally, rows: list[Row], numbers: Array) -> LoggedRounds:
        finals, totals, has_throws = _turns(layout, setup.rules, rows)
        for column in layout.finals if has_throws.any() else ():
            firsts = {cells[column]: number for number, cells in reversed(rows)}
            for cell, times in Counter(cells[column] for _, cells in rows).items():
                tally.add_throws(read_entry(cell).throws, times, firsts[cell])
        throws = {seat: _decoded(rows, column, _count)[0] for column, seat in layout.throws.items()}
        highest, awards = sets_of(totals == totals.max(axis=0)), self._awards(layout, rows, finals)
        if setup.match and not layout.by_seat:  # from columns for players to rows for seats
            players = seating_of(setup.match, numbers)
            finals, highest = np.take_along_axis(finals, players, axis=0), sets_of(highest >> players & 1)
            if awards:
                awards = Awards(sets_of(awards.winners >> players & 1), sets_of(awards.told >> players & 1), awards.tie)
            for column in layout.throws:
                self._note(UNREAD, layout.grid, rows[0], column)
            throws = {}
        return LoggedRounds(np.fromiter(map(itemgetter(0), rows), np.int64), numbers, finals, highest, awards, throws)

    def _awards(self, layout: LogLayout, rows: list[Row], finals: Array) -> Awards | None:
        """What the columns about the outcome say together. Where they disagree with the totals, that is noted."""
        self._roster = self._roster or _roster(layout, rows, finals)
        winners, told, tie = np.zeros((3, len(rows)), np.int64)
        for column in layout.outcomes:
            said = _outcomes(layout, self._roster, rows, column)
            wrong = (said.outs ^ sets_of(finals == OUT)) & said.outs_told | (said.winners ^ winners) & said.told & told
            for kind, places in ((WRONG, np.flatnonzero(wrong)), (UNCLEAR, np.flatnonzero(said.unclear))):
                if len(places):
                    self._note(kind, layout.grid, rows[places[0]], column, len(places))
            winners, told, tie = winners | said.winners, told | said.told, tie | said.tie
        return Awards(winners, told, tie) if told.any() or tie.any() else None

    def finish(self) -> None:
        """Add the log's runs to the study."""
        study, layout, tallies = self._study, self._first, [tally for _, tally in self._runs.values()]
        assert layout
        for run, tally in self._runs.values():
            if tally.misended:
                raise fault(
                    layout.grid.page, tally.misended[0], "a match does not end where `rounds` and `first_to` say"
                )
            study.runs.append(tally.run(run.settings))
        names = [layout.grid.header[column] for column in layout.finals]
        named = f", in the columns {listing(map(shown, names))}" if all(names) else ""
        study.reading += [
            f"A log of {counted(sum(tally.rounds for tally in tallies), 'round')}{named}.",
            layout.seating,
        ]
        if match := study.runs[0].setup.match:
            study.note(f"The columns are {'seats' if layout.by_seat else 'players'}.")
        if match and tallies[0].first_only and not match.looks_at.lead:
            study.note("Every turn is checked, and the counts by seat are those of each match's first round.")
        for (kind, heading), (place, _, text) in self._noted.items():
            rows = counted(self._times[kind, heading], "row")
            if kind == WRONG:
                what = f"{shown(text)} under {shown(heading)} does not agree with the rest of the round ({rows} in all)"
                study.contradictions.append(Contradiction(place, what))
            else:
                why = f"unclear in {rows}" if kind == UNCLEAR else "a column with no measure that is known"
                study.unchecked.append(Unchecked(heading, place, text, why))


def _batches(layout: LogLayout, rows: Iterator[Row], match: Match | None) -> Iterator[tuple[list[Row], Array]]:
    """Rows with the numbers of their rounds, from 0. In a log of matches, each batch holds whole ones."""
    rounds, matches, pending = layout.numbering("round"), layout.numbering("^match|^game"), list[Row]()
    while batch := pending + (more := list(islice(rows, BATCH_ROWS))):
        places, (number, first) = np.arange(len(batch)), batch[0]
        if not match:
            if rounds is not None and matches is not None and any(c[matches] == first[matches] for _, c in batch[1:2]):
                raise fault(layout.grid.page, number, "this is a log of matches: give their `rounds` or `first_to`")
            yield batch, 0 * places
            continue
        if rounds is None:
            raise fault(
                layout.grid.page, number, "a log of matches needs a row for each round, and a column named round"
            )
        if matches is not None:
            starts = np.array([True, *(one[matches] != other[matches] for (_, one), (_, other) in pairwise(batch))])
        elif match.rounds and not match.first_to:
            starts = places % match.rounds == 0
        else:
            starts = np.array([cells[rounds] == first[rounds] for _, cells in batch])
        started = np.maximum.accumulate(places * starts)
        end = int(started[-1]) if more else len(batch)
        pending = batch[end:]
        if end:
            yield batch[:end], (places - started)[:end]


def _turns(layout: LogLayout, rules: Rules, rows: list[Row]) -> Array:
    """By seat and round: the finals, the totals as they fell, and whether the throws are given."""

    def turn(cell: str) -> tuple[int, int, bool]:
        total, throws, out = read_entry(cell)
        total = min(total, ANY_BUST)
        return (
            OUT if out else final_of(rules, total),
            ANY_BUST if out and total <= rules.target else total,
            bool(throws),
        )

    try:
        return np.array([_decoded(rows, column, turn) for column in layout.finals]).swapaxes(0, 1)
    except CellError:
        for row in rows:  # find it, to say where it is
            entries_in(layout.grid, row, layout.finals)
        raise


def _roster(layout: LogLayout, rows: list[Row], finals: Array) -> Roster:
    """Winners that are bare numbers count from 1 or from 0, whichever gives them the best totals."""
    leading = sets_of((finals == finals.max(axis=0)) & (finals != OUT))
    texts = {cells[column].replace(".0", "") for _, cells in rows for column in layout.outcomes}

    def agreement(roster: Roster) -> int:
        said = (_outcomes(layout, roster, rows, column) for column in layout.outcomes)
        return sum(int(np.count_nonzero(each.winners & leading) - np.count_nonzero(each.unclear)) for each in said)

    lists_ties = any(re.search(r"\d\W+\d", text) for text in texts)
    return max((Roster(layout.places, first, lists_ties) for first in (1, 0)), key=agreement)


def _outcomes(layout: LogLayout, roster: Roster, rows: list[Row], column: int) -> Outcome:
    """With an array for each field."""
    label, seat = layout.columns[column].label, layout.outcomes[column]
    return Outcome(*_decoded(rows, column, lambda cell: roster.outcome(label, seat, cell)))


def _count(cell: str) -> list[int]:
    return [min(read_whole(cell) or 0, ANY_BUST)]


def _decoded(rows: list[Row], column: int, decode: Callable[[str], Sequence[Any]]) -> Array:
    """The fields that a column's cells stand for, with a row for each field. Each different cell is read once."""
    texts = list(map(itemgetter(column), map(itemgetter(1), rows)))
    kinds = {text: kind for kind, text in enumerate(set(texts))}
    fields = np.array(list(map(decode, kinds)), np.int64)
    return fields[np.fromiter(map(kinds.__getitem__, texts), np.intp)].T
