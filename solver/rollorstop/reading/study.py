"""A simulator's file becomes a study here. Each of its tables goes to its log or to its summary."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import groupby
from typing import Any

from rollorstop.errors import BadFileError
from rollorstop.reading.asking import asking
from rollorstop.reading.cells import NO_VALUE
from rollorstop.reading.given import Given, OptionError
from rollorstop.reading.logs.log import Log
from rollorstop.reading.logs.winners import counted_winners
from rollorstop.reading.roles import FINAL, columns_of
from rollorstop.reading.source import WORKBOOK, File, read_source
from rollorstop.reading.straighten import straightened
from rollorstop.reading.summaries.runs import add_runs, nothing_to_check
from rollorstop.reading.summaries.summary import Summary
from rollorstop.reading.tables.pieces import UNORDERED, pieces
from rollorstop.reading.tables.table import Page, Place, Sentence, Table
from rollorstop.reading.told import check_rows, told_table
from rollorstop.reading.turn_lines import record_of
from rollorstop.reading.vocabulary import (
    GAMES,
    ROUNDS,
    WINNER,
    Label,
    is_header,
)
from rollorstop.text import counted, listing
from rollorstop.verification.claims import Run, Study

FEWEST_WHOLE = 100  # games, in a log that is taken to be all that its summary covers


def file_study(file: File, given: Given) -> Study:
    """Return all that a file says."""
    source = read_source(file)
    study = Study()
    summary = Summary(given)
    log = Log(given, study)
    if given.columns:
        tables = [table for page in source.pages if (table := told_table(page, given.columns, study)).sample]
        forms = _read_pieces(tables, given, summary, log, study)
        for table in tables:
            check_rows(table, bool(given.games), study)
        if not forms:
            page = max(source.pages, key=lambda page: len(page.text), default=Page(source.name))
            raise BadFileError(asking(Place(page), f"no line has exactly {counted(len(given.columns), 'number')}"))
    else:
        forms = _read_pieces(pieces(source.pages, is_header, record_of), given, summary, log, study)
    try:
        if log.header:
            log.finish()
            given = _beside_a_log(source.name, study.runs[0], summary, given)
        add_runs(source.name, summary, given, study)
    except BadFileError as error:
        if study.doubt and not isinstance(error, OptionError):  # what the reader assumed is the likelier cause
            raise BadFileError(study.doubt) from error
        raise
    if source.form == WORKBOOK:
        _check_first_sheet(summary, study)
    study.reading.insert(0, f"Read as {source.form}, with {listing(forms or ['sentences'])}.")
    return study


def _check_first_sheet(summary: Summary, study: Study) -> None:
    """Note a doubt if the first sheet of a workbook has figures, but only sheets behind it could be checked."""
    front = [figure for figure in summary.results if not figure.place.page.is_behind]
    places = {claim.place for run in study.runs for claim in run.claims}
    if front and not any(place.startswith(front[0].place.page.name) for place in places):
        study.doubt = nothing_to_check(front)
        study.firm_doubt = study.doubt if any(NO_VALUE.fullmatch(each.text) for each in front) else study.firm_doubt


def _beside_a_log(name: str, logged: Run, summary: Summary, given: Given) -> Given:
    """Return the options with what a log says about its summary: the players, and perhaps the games."""
    if given.games not in (None, logged.games) and not summary.results:
        raise BadFileError(f"{name} has {logged.games:,} games, but `games` says {given.games:,}")
    is_counted = given.games or any(setting.label.topic in (GAMES, ROUNDS) for setting in summary.settings)
    is_whole = logged.games >= FEWEST_WHOLE and not is_counted  # and not the first few rounds, printed as a sample
    return replace(given, players=logged.setup.rules.players, games=logged.games if is_whole else given.games)


def _read_pieces(found: Iterable[Any], given: Given, summary: Summary, log: Log, study: Study) -> list[str]:
    """Add the tables and sentences of a file to its log or its summary, and return the forms of its tables."""
    forms = {}
    above: list[str] = []  # the header of the last table
    for kind, group in groupby(found, type):
        if kind is Sentence:
            summary.add_sentences(list(group))
            continue
        for table in group:
            forms[table.form] = True
            may_go_on = above == log.header or ("seat" in above and table.columns[0][0].isdecimal())
            if may_go_on and not (any(table.header) or table.title) and len(table.header) == len(above) > 1:
                table.header = above  # the rows go on after a note
            above = table.header
            _read_table(straightened(table), given, summary, log, study)
    return list(forms)


def _read_table(table: Table, given: Given, summary: Summary, log: Log, study: Study) -> None:
    """Add a table to the log or to the summary."""
    columns = columns_of(table, given)
    if columns.having(FINAL):
        if not (any(table.header) or table.title or log.header):
            study.doubt = asking(table.place, "nothing says what these numbers are", is_log=True)
            if given.players and len(columns.having(FINAL)) not in (1, given.players):
                raise BadFileError(study.doubt)
        log.read(columns, summary.context)
    elif columns.having(WINNER):
        summary.add_row(counted_winners(columns, given), Label())
    elif log.header and not (table.title or any(label.ideas for label in columns.labels)):
        raise table.place.fault("a cell is missing or extra: this does not continue the log above it")
    elif table.form == UNORDERED and sum(bool(label.name) for label in columns.labels) > 1:
        raise table.place.fault("a Counter or a map of names hides the order of the seats: number them")
    else:
        summary.add_table(columns)
