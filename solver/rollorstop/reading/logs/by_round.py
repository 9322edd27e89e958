"""The rows of a log that has one for each round are counted here, a batch at a time."""

from collections.abc import Collection, Iterator
from functools import partial
from itertools import pairwise

import numpy as np
from more_itertools import all_unique, take

from rollorstop.evidence.claims import BUSTS, TIES, WINS
from rollorstop.evidence.rounds import ANY_BUST, Awards, LoggedRounds, seating_of
from rollorstop.evidence.run import Contradiction, Study
from rollorstop.evidence.tally import Tally
from rollorstop.exact.arrays import Array
from rollorstop.files.section import Place, Row, cells_in
from rollorstop.files.tables import Table
from rollorstop.game.match import Match
from rollorstop.game.round_arrays import seats_in, sets_of
from rollorstop.game.rules import Rules, has_draws
from rollorstop.game.turn import OUT
from rollorstop.progress import tracked
from rollorstop.reading.cells import CellError, entries_in, read_whole
from rollorstop.reading.figure import Figure
from rollorstop.reading.labels import (
    GAME,
    OPTIONS,
    RESULT,
    ROUND,
    ROUNDS,
    THROW_COUNT,
    WINNER,
    WINNERS,
    Label,
    is_total,
)
from rollorstop.reading.logs.turns import BATCH_ROWS, NOT_TAKEN, decoded, entry_reader, logged_turns
from rollorstop.reading.options import Options, highest_bust
from rollorstop.reading.outcomes import FLAGS, Outcome, order_of, outcome_of, winners_in
from rollorstop.reading.refusals import MATCH_LENGTH, NeedsOptionError, NoMeaningError
from rollorstop.reading.seating import seated
from rollorstop.reading.sheets.shapes import starter_columns
from rollorstop.text import counted, listing, shown


class RoundLog:
    """A table with a row for each round, and which of its columns hold what for which seat."""

    def __init__(self, table: Table, labels: list[Label], players: int | None, options: Options, study: Study) -> None:
        self._table = table
        self._labels = labels
        self._study = study
        self._blanks = NOT_TAKEN if options.variant else ()  # what a flag may be for a seat that got no turn
        totals = [column for column, label in enumerate(labels) if is_total(label) and label.seat is not None]
        seats = [labels[column].seat for column in totals]
        self.seating = seating = seated(table.place, seats, players, options.names)
        places = [None if label.seat is None else seating.place_of(label.seat) for label in labels]
        if sorted(places[column] or 0 for column in totals) != list(range(seating.players)):
            raise table.place.fault(
                f"a log needs one column of totals for each of its {counted(seating.players, 'seat')}"
            )
        self._finals = sorted(totals, key=lambda column: places[column] or 0)
        self._by_player = options.has_players and not any("seat" in table.header[at].lower() for at in totals)
        # These have each column's seat, which is None for one that tells of the whole round.
        self._outcomes: dict[int, int | None] = {}
        self._throws: dict[int, int] = {}
        self._firsts: dict[int, int | None] = {}  # for a column that names players, the number of the first seat
        for column, place in enumerate(places):
            self._add_column(column, options.seat - 1 if place is None and options.seat else place, options.has_players)
        self._starter = (
            min(starter_columns(table.header), default=None) if self._by_player and options.by_player else None
        )
        self._read = {*totals, *self._outcomes, *self._throws, self._starter}
        whose = "players" if self._by_player else "seats"
        study.note(f"The {whose} are {listing(shown(table.header[column]) for column in self._finals)}.")

    def _add_column(self, column: int, seat: int | None, seats_change: bool) -> None:
        """Note a column that says how a round or a seat's turn ended, or how many throws that took."""
        topic = self._labels[column].topic
        cells = self._table.columns[column]
        is_a_seats = seat in range(self.seating.players)
        may_be_a_flag = topic == TIES or (topic in (WINS, BUSTS) and is_a_seats)
        if topic in (WINNER, WINNERS, RESULT) or (
            may_be_a_flag and all(cell.lower() in (*FLAGS, *self._blanks) for cell in cells)
        ):
            self._outcomes[column] = seat
        elif topic == THROW_COUNT and is_a_seats and not seats_change and all(map(read_whole, cells)):
            self._throws[column] = seat or 0

    def _figure(self, row: Row, column: int) -> Figure:
        """Return one cell as a figure, which has a label only if it states an option."""
        label = self._labels[column] if self._labels[column].topic in OPTIONS else Label()
        return Figure(self._table.at(row), self._table.header[column], label, row.cells[column])

    def unread(self, ignored: Collection[str]) -> Iterator[Figure]:
        """Yield the first cell of each column that is not read, but for those with these topics."""
        for column, (heading, label) in enumerate(zip(self._table.header, self._labels, strict=True)):
            if heading and column not in self._read and label.topic not in ignored:
                yield self._figure(max(self._table.sample, key=lambda row: bool(row.cells[column])), column)

    def count(self, rows: Iterator[Row], tally: Tally) -> None:
        """Add some rows to a tally."""
        rules, _, match, _ = tally.setup
        if match and has_draws(rules) and not self._outcomes:
            raise self._table.place.fault("under `ties` playoff, a log of matches needs a column named winner")
        for batch, numbers in tracked(self._batches(rows, match), "rows"):
            logged = self._logged(batch, tally)._replace(numbers=numbers)
            if self._starter is not None:
                logged = logged.seated(self._orders(batch, self._starter))
            elif self._by_player:
                logged = logged.seated(seating_of(match, numbers)) if match else logged.rotated(tally.rounds)
            tally.add(logged)
        for row in tally.misended:
            raise Place(self._table.section, row).fault(
                "a match does not end where `rounds`, `first_to` and `scores` say"
            )

    def _orders(self, rows: list[Row], column: int) -> Array:
        """Return the player in each seat of each round, from a column that names the starter or lists the order."""
        if column not in self._firsts:
            numbers = set(map(read_whole, self._table.columns[column]))
            self._firsts[column] = 0 if 0 in numbers else 1 if self.seating.players in numbers else self.seating.first
        cells = cells_in(rows, column)
        orders = {cell: order_of(cell, self.seating, self._firsts[column]) for cell in set(cells)}
        for row in (row for row in rows if not orders[row.cells[column]]):
            raise self._table.at(row).fault(
                f"{shown(row.cells[column])} under {self._table.heading(column)} is no player"
            )
        return decoded(cells, orders.__getitem__)

    def _batches(self, rows: Iterator[Row], match: Match | None) -> Iterator[tuple[list[Row], Array]]:
        """Yield rows with the numbers of their rounds in the match, from 0. A batch holds whole matches."""
        table = self._table
        columns = {label.topic: column for column, label in enumerate(self._labels)}
        rounds, matches = columns.get(ROUND), columns.get(GAME)
        if match and rounds is None:
            raise table.place.fault("a log of matches needs a row for each round, and a column named round")
        if not match and rounds is not None and matches is not None and not all_unique(games := table.columns[matches]):
            raise NeedsOptionError(table.place, "these are matches", ROUNDS, games.count(games[0]), MATCH_LENGTH)
        pending: list[Row] = []
        while batch := pending + (more := take(BATCH_ROWS, rows)):
            starts = np.ones(len(batch), bool)
            if match and matches is not None:
                starts[1:] = [one != other for one, other in pairwise(cells_in(batch, matches))]
            elif match and rounds is not None:
                starts[:] = [cell == batch[0].cells[rounds] for cell in cells_in(batch, rounds)]
            indices = np.arange(len(batch))
            started = np.maximum.accumulate(indices * starts)
            end = int(started[-1]) if more and match else len(batch)
            pending = batch[end:]
            if end:
                yield batch[:end], (indices - started)[:end]

    def _logged(self, rows: list[Row], tally: Tally) -> LoggedRounds:
        """Return a batch of rounds as arrays, in the order of the columns' seats."""
        table = self._table
        rules = tally.setup.rules
        entry_of = entry_reader(tally.setup.variant)
        try:
            logged = logged_turns(
                tally, [row.number for row in rows], [cells_in(rows, at) for at in self._finals], entry_of
            )
        except CellError:
            for row in rows:  # find it, to say where it is
                entries_in(table, row, self._finals, entry_of)
            raise
        if not tally.setup.variant:  # which may have any totals
            self._check_are_totals(logged.finals.max(axis=0), rows, rules)
        throws = {seat: decoded(cells_in(rows, column), _count) for column, seat in self._throws.items()}
        return self._with_outcomes(logged._replace(throws=throws), rows, scores_in_a_tie=rules.ties != "none")

    def _check_are_totals(self, highest: Array, rows: list[Row], rules: Rules) -> None:
        """Refuse rows of sums or of points. A faulty simulator's totals are too high in many rounds, and not by far."""
        place = self._table.at(rows[highest.argmax()])
        if highest[0] > rules.players * highest_bust(rules) or (len(rows) > 1 and highest.max() == 1 < rules.target):
            raise NoMeaningError(place, "these are not the totals of turns")
        is_only_the_last = highest[:-1].max(initial=0) <= rules.target < highest[-1]
        if is_only_the_last or highest.max() > rules.players * highest_bust(rules):
            raise place.fault(f"no turn ends on {highest.max()}: if this is a row of sums, remove it")

    def _with_outcomes(self, logged: LoggedRounds, rows: list[Row], scores_in_a_tie: bool) -> LoggedRounds:
        """Return the rounds with what their columns of outcomes say. Where those disagree, that is noted."""
        finals = logged.finals
        winners, told, tie = np.zeros((3, len(rows)), np.int64)
        for column, seat in self._outcomes.items():
            topic = self._labels[column].topic
            if topic in (WINNER, WINNERS) and column not in self._firsts:
                self._firsts[column] = self._first_winner(cells_in(rows, column), finals)
            read = partial(self._outcome, topic, seat, self._firsts.get(column))
            scored, of, is_tie, outs, outs_told, unclear = decoded(cells_in(rows, column), read)
            if not (sets_of(finals == OUT) & outs_told).any():  # the log has the total from before going out
                finals = np.where(seats_in(outs, len(finals)), OUT, finals)
            wrong = (outs ^ sets_of(finals == OUT)) & outs_told | (scored ^ winners) & of & told
            for at in np.flatnonzero(unclear)[:1]:
                self._study.unchecked.append(
                    self._figure(rows[at], column).unchecked("does not say how the round ended")
                )
            for at in np.flatnonzero(wrong)[:1]:
                cell = self._figure(rows[at], column)
                what = f"{shown(cell.text)} under {shown(cell.words)} does not agree with the rest of the round"
                self._study.contradictions.append(Contradiction(str(cell.place), what))
            winners |= scored
            told |= of
            tie |= is_tie
        # Where nobody won alone, the log leaves open who scored, unless nobody can have.
        is_open = (tie > 0) & (winners == 0)
        is_all_out = ~finals.any(axis=0)
        told = np.where(is_open, (is_all_out | (not scores_in_a_tie)) * ((1 << len(finals)) - 1), told)
        awards = Awards(winners, told, tie * ~is_all_out) if told.any() or tie.any() else None
        return logged._replace(finals=finals, awards=awards)

    def _outcome(self, topic: str, seat: int | None, first: int | None, cell: str) -> Outcome:
        """Return what a cell says under a heading with this topic and seat."""
        is_blank = cell.lower() in self._blanks and topic in (WINS, BUSTS, TIES)
        return Outcome() if is_blank else outcome_of(cell, topic, seat, self.seating, first)

    def _first_winner(self, cells: list[str], finals: Array) -> int | None:
        """Return the number of the first seat in a column of winners, or None if its numbers leave that open.

        A program may count its winners from 0 and its columns from 1, and may write 0 or one number more for a tie.
        """
        numbers = {read_whole(each) for cell in set(cells) for each in winners_in(cell, ())}
        if self.seating.players not in numbers:
            return 0 if 0 in numbers or not self.seating.first else None
        with_0 = finals[:, [read_whole(cell) == 0 for cell in cells]]
        first_leads = with_0[0] > with_0[1:].max(axis=0, initial=OUT)
        return 0 if 2 * first_leads.sum() > len(first_leads) else 1


def _count(cell: str) -> int:
    """Return the number of throws in a cell."""
    return min(read_whole(cell) or 0, ANY_BUST)
