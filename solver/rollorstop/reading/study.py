"""A simulator's file becomes a study here. Each of its tables goes to its log or to its summary."""

from dataclasses import replace
from itertools import groupby
from typing import cast

from rollorstop.errors import BadFileError
from rollorstop.evidence.run import Study
from rollorstop.reading.asking import asking, with_the_way_out
from rollorstop.reading.cells import NO_VALUE
from rollorstop.reading.given import Given, OptionError
from rollorstop.reading.logs.log import Log
from rollorstop.reading.logs.winners import counted_winners
from rollorstop.reading.numerals import read_whole
from rollorstop.reading.roles import FINAL, Columns, columns_of
from rollorstop.reading.sheets.study import is_a_scoresheet
from rollorstop.reading.source import WORKBOOK, Source
from rollorstop.reading.straighten import straightened
from rollorstop.reading.summaries.runs import add_runs, nothing_to_check
from rollorstop.reading.summaries.summary import Summary
from rollorstop.reading.tables.pieces import UNORDERED, pieces
from rollorstop.reading.tables.table import Sentence, Table
from rollorstop.reading.told import check_rows, told_table
from rollorstop.reading.turn_lines import record_of
from rollorstop.reading.vocabulary import GAMES, ROUNDS, WINNER, Label, is_header
from rollorstop.text import counted, listing

FEWEST_WHOLE = 100  # games, in a log that is taken to be all that its summary covers
FEWEST_BARE = 30  # rows of totals with no header, for them to be a log beyond doubt


def file_study(source: Source, given: Given) -> Study:
    """Return all that a file says."""
    reader = _Reader(source, given)
    if given.columns:
        return reader.read_as_told()
    try:
        study = reader.read()
    except BadFileError as error:
        if is_a_scoresheet(source, given):
            raise BadFileError(f"{error}. If it is a scoresheet, add `scoresheet`") from error
        if isinstance(error, OptionError) or reader.has_log:
            raise
        raise BadFileError(with_the_way_out(str(error), source.start)) from error
    study.firm_doubt = study.firm_doubt and with_the_way_out(study.firm_doubt, source.start)
    return study


class _Reader:
    """Takes the tables and sentences of one file in turn."""

    def __init__(self, source: Source, given: Given) -> None:
        self._source = source
        self._given = given
        self._study = Study(source.name)
        self._summary = Summary(given)
        self._log = Log(given, self._study)
        self._forms: list[str] = []  # of the tables
        self._above: list[str] = []  # the header of the last table

    @property
    def has_log(self) -> bool:
        """Whether some table was a log."""
        return bool(self._log.header)

    def read(self) -> Study:
        """Return the study in the file, by its own layout and words."""
        for kind, group in groupby(pieces(self._source.pages, is_header, record_of), type):
            if kind is Sentence:
                self._summary.add_sentences(cast(list[Sentence], list(group)))
                continue
            for table in group:
                self._add(cast(Table, table))
        return self._finished()

    def read_as_told(self) -> Study:
        """Return the study in the lines that have a number for each of the given columns."""
        labels = self._given.columns
        for page in self._source.pages:
            if (table := told_table(page, labels, self._study)).sample:
                self._add(table)
                check_rows(table, bool(self._given.games), self._study)
        if not self._forms:
            raise BadFileError(asking(self._source.start, f"no line has exactly {counted(len(labels), 'number')}"))
        return self._finished()

    def _add(self, table: Table) -> None:
        """Add a table to the log or to the summary."""
        log = self._log
        above = self._above
        may_go_on = above == log.header or ("seat" in above and table.columns[0][0].isdecimal())
        if may_go_on and not (any(table.header) or table.title) and len(table.header) == len(above) > 1:
            table.header = above  # the rows go on after a note
        self._above = table.header
        self._forms.append(table.form)
        columns = columns_of(straightened(table), self._given)
        if columns.having(FINAL):
            if not (any(table.header) or table.title or log.header):
                self._check_bare_log(columns)
            log.read(columns, self._summary.context)
        elif columns.having(WINNER):
            self._summary.add_row(counted_winners(columns, self._given), Label())
        elif log.header and not (table.title or any(label.ideas for label in columns.labels)):
            raise table.place.fault("a cell is missing or extra: this does not continue the log above it")
        elif table.form == UNORDERED and sum(bool(label.name) for label in columns.labels) > 1:
            raise table.place.fault("a Counter or a map of names hides the order of the seats: number them")
        else:
            self._summary.add_table(columns)

    def _check_bare_log(self, columns: Columns) -> None:
        """Note a doubt unless rows with no header are many, and each column comes within 1 of the target."""
        given = self._given
        table = columns.table
        finals = [set(map(read_whole, table.columns[column])) for column in columns.having(FINAL)]
        near_target = {given.target, (given.target or 0) - 1}
        if len(table.sample) < FEWEST_BARE or any(map(near_target.isdisjoint, finals)):
            self._study.doubt = asking(table.place, "nothing says what these numbers are", is_log=True)
            if len(finals) not in (1, given.players or len(finals)):
                raise BadFileError(self._study.doubt)

    def _finished(self) -> Study:
        """Return the study, with the runs of the log and of the summary."""
        source = self._source
        study = self._study
        try:
            add_runs(source.name, self._summary, self._after_the_log() if self.has_log else self._given, study)
        except BadFileError as error:
            if study.doubt and not isinstance(error, OptionError):  # what the reader assumed is the likelier cause
                raise BadFileError(study.doubt) from error
            raise
        front = [figure for figure in self._summary.results if not figure.place.page.is_behind]
        places = (claim.place for run in study.runs for claim in run.claims)
        if source.form == WORKBOOK and front and not any(each.startswith(front[0].place.page.name) for each in places):
            study.doubt = nothing_to_check(front)  # only sheets behind it were checked, and they may be helpers
            if any(NO_VALUE.fullmatch(figure.text) for figure in front):
                study.firm_doubt = study.doubt
        forms = dict.fromkeys(self._forms or ["sentences"])
        study.reading.insert(0, f"Read as {source.form}, with {listing(forms)}.")
        return study

    def _after_the_log(self) -> Given:
        """Finish the log, and return the options with what it says for a summary: the players, perhaps the games."""
        given = self._given
        self._log.finish()
        logged = self._study.runs[0]
        if given.games not in (None, logged.games) and not self._summary.results:
            raise BadFileError(f"{self._source.name} has {logged.games:,} games, but `games` says {given.games:,}")
        is_counted = given.games or any(setting.label.topic in (GAMES, ROUNDS) for setting in self._summary.settings)
        is_whole = logged.games >= FEWEST_WHOLE and not is_counted  # and not the first few rounds, printed as a sample
        return replace(given, players=logged.setup.rules.players, games=logged.games if is_whole else given.games)
