"""The tables of a log become runs here, one for each setup that its rows were played under."""

import re
from collections.abc import Iterator
from itertools import groupby, islice

from more_itertools import chunked, flatten, partition, spy

from rollorstop.evidence.claims import BUSTS, MEAN, THROWS, WINS
from rollorstop.evidence.run import Run, Study
from rollorstop.evidence.setup import Setup
from rollorstop.evidence.tally import Tally
from rollorstop.evidence.variant_tally import tally_of
from rollorstop.files.section import Row, cells_in
from rollorstop.files.tables import Line, Table
from rollorstop.reading.cells import DASHES
from rollorstop.reading.figure import Figure, Settings
from rollorstop.reading.labels import (
    GAMES,
    INDEXES,
    PLAYERS,
    RESULT,
    SEAT,
    TARGET,
    THRESHOLD,
    THROW,
    THROW_COUNT,
    TOTAL,
    WINNER,
    WINNERS,
    Label,
    columns_of,
    is_total,
)
from rollorstop.reading.logs.by_round import RoundLog
from rollorstop.reading.logs.by_turn import TurnLog
from rollorstop.reading.options import Options
from rollorstop.reading.seating import asking_for_players
from rollorstop.reading.summaries.summary import Summary
from rollorstop.text import counted

CHECKED_ROWS = 128  # at a time: more would keep the garbage collector busy
PLAYED = (TARGET, PLAYERS, THRESHOLD)  # the settings that a log may change from round to round


def is_log(labels: list[Label]) -> bool:
    """Return whether a header is a log's: it has totals by seat or by round, and nothing that sums up many games."""
    topics = {label.topic for label in labels}
    if topics & {GAMES, MEAN, THROWS} or any(label.unit for label in labels):
        return False
    totals = list(filter(is_total, labels))
    if topics & {*INDEXES}:
        return bool(totals) or {SEAT, THROW} <= topics
    is_by_seat = bool(totals) and totals[0].seat is not None and SEAT not in topics
    return is_by_seat or (len(totals) == 1 and topics <= {TOTAL, BUSTS, THROW_COUNT, ""})


class Log:
    """Takes the tables of one log in turn, since a note between its rows breaks it into several."""

    def __init__(self, options: Options, summary: Summary, study: Study) -> None:
        self._options = options
        self._summary = summary
        self._study = study
        self._runs: dict[Setup, tuple[Run, Tally]] = {}

    def add(self, table: Table, labels: list[Label]) -> None:
        """Count the rounds of a table, under the settings of the lines above it."""
        options = self._options
        for index in columns_of(labels, *INDEXES)[:1]:
            table = Table(table.section, table.header, flatten(self._numbered(table, index)))
        if table.sample and set(table.sample[0].cells) <= {*DASHES}:  # a rule under the header
            table = Table(table.section, table.header, islice(table.rows, 1, None))
        if not table.sample:
            return
        context = {key: setting for key, setting in self._summary.context.items() if key[0] in PLAYED}
        players = options.stated(PLAYERS, context | self._settings(table, labels, table.sample[0]))
        table, labels = self._with_seats(table, labels, players)
        rounds = RoundLog(table, labels, players, options, self._study)
        self._summary.add(rounds.unread(ignored=(*PLAYED, *INDEXES)))
        columns = columns_of(labels, *PLAYED)
        stretches = groupby(table.rows, lambda row: [row.cells[column] for column in columns])
        for _, stretch in stretches if columns else [(None, table.rows)]:
            [row], rows = spy(stretch)
            run = options.run(table.at(row), rounds.seating, context | self._settings(table, labels, row))
            if run.setup not in self._runs:
                self._runs[run.setup] = run, tally_of(run.setup, table.section.name)
            _, tally = self._runs[run.setup]
            rounds.count(rows, tally)

    @staticmethod
    def _settings(table: Table, labels: list[Label], row: Row) -> Settings:
        """Return the settings in a row."""
        cells = zip(table.header, labels, row.cells, strict=True)
        figures = (Figure(table.at(row), heading, label, cell) for heading, label, cell in cells)
        return {figure.key: figure for figure in figures if figure.label.topic in PLAYED}

    def _with_seats(self, table: Table, labels: list[Label], players: int | None) -> tuple[Table, list[Label]]:
        """Return a log with a row for each round and a seat in each total's label, and those labels."""
        topics = {label.topic for label in labels}
        if any(label.seat is not None for label in filter(is_total, labels)):
            return table, labels
        if SEAT not in topics and topics & {WINNER, WINNERS, RESULT, WINS} and not players:
            raise asking_for_players(table.place)
        if topics & {SEAT, THROW}:
            return TurnLog(table, labels, self._options).by_round(self._options.names)
        return table, [label._replace(seat=1) if label.topic not in ("", *PLAYED) else label for label in labels]

    def _numbered(self, table: Table, index: int) -> Iterator[list[Row]]:
        """Yield batches of the rows that have their number. One with a word there, as a row of sums has, is listed."""
        for rows in chunked(table.rows, CHECKED_ROWS):
            if all(map(str.isdecimal, cells_in(rows, index))):
                yield rows
                continue
            others, numbered = partition(lambda row: re.search(r"\d", row.cells[index]), rows)
            for row in others:
                self._summary.list_line(Line(table.at(row), " ".join(row.cells)))
            yield list(numbered)

    def finish(self) -> None:
        """Add the log's runs to the study."""
        study = self._study
        for run, tally in self._runs.values():
            study.runs.append(Run.of_log(tally, run.settings, run.rotates))
            if tally.first_only and tally.setup.match and not tally.setup.match.looks_at.lead:
                study.note("Every turn is checked, and the counts by seat are those of each match's first round.")
        if rounds := sum(tally.rounds for _, tally in self._runs.values()):
            study.reading.insert(0, f"A log of {counted(rounds, 'round')}.")
