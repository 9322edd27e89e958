"""A simulator's output becomes a study here: from a file, or from lists of wins and busts."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby
from numbers import Integral, Rational, Real
from typing import Any

from more_itertools import take

from rollorstop.errors import BadFileError, BadValueError
from rollorstop.game.checks import checked_list
from rollorstop.reading.cells import rises
from rollorstop.reading.figure import Figure
from rollorstop.reading.given import Given, OptionError
from rollorstop.reading.log import Log
from rollorstop.reading.numerals import read_numeral
from rollorstop.reading.roles import FINAL, columns_of
from rollorstop.reading.runs import add_runs
from rollorstop.reading.seating import check_players
from rollorstop.reading.source import File, read_source
from rollorstop.reading.summary import Summary
from rollorstop.reading.tables.pieces import UNORDERED, pieces
from rollorstop.reading.tables.table import Page, Place, Row, Sentence, Table
from rollorstop.reading.told import asking, told_table
from rollorstop.reading.turn_lines import record_of
from rollorstop.reading.vocabulary import (
    GAMES,
    MEASURED,
    PLAYERS,
    ROUNDS,
    SEAT,
    THRESHOLD,
    TOTAL,
    WINNER,
    Label,
    heads_numbers,
    is_header,
    label_of,
)
from rollorstop.reading.winners import counted_winners
from rollorstop.text import counted, listing, shown
from rollorstop.verification.claims import BUSTS, WINS, Run, Study

FEWEST_WHOLE = 100  # games, in a log that is taken to be all that its summary covers
FEWEST_BARE_ROUNDS = 30  # rows of small numbers with no header, for them to be a log beyond doubt


def file_study(file: File, given: Given) -> Study:
    """Return all that a file says."""
    source = read_source(file)
    study = Study()
    summary = Summary(given)
    log = Log(given, study)
    if given.columns:
        tables = (told_table(page, given.columns, study) for page in source.pages)
        forms = _read_pieces((table for table in tables if table.sample), given, summary, log, study)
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
    study.reading.insert(0, f"Read as {source.form}, with {listing(forms or ['sentences'])}.")
    return study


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
            _read_table(_straightened(table), given, summary, log, study)
    return list(forms)


def _read_table(table: Table, given: Given, summary: Summary, log: Log, study: Study) -> None:
    """Add a table to the log or to the summary."""
    columns = columns_of(table, given)
    if columns.having(FINAL):
        if not (any(table.header) or table.title or log.header) and len(table.sample) < FEWEST_BARE_ROUNDS:
            study.doubt = asking(table.place, "nothing says what these numbers are")
        log.read(columns, summary.context)
    elif columns.having(WINNER):
        summary.add_row(counted_winners(columns, given), Label())
    elif log.header and not (table.title or any(label.ideas for label in columns.labels)):
        raise table.place.fault("a cell is missing or extra: this does not continue the log above it")
    elif table.form == UNORDERED and sum(bool(label.name) for label in columns.labels) > 1:
        raise table.place.fault("a Counter or a map of names hides the order of the seats: number them")
    else:
        summary.add_table(columns)


def _straightened(table: Table) -> Table:
    """Return a table with a row for each key that its header holds, and a column for each seat that a cell lists."""
    corner, *rest = table.header
    first, *below = (row.cells for row in table.sample)
    if len(rest) > 1 and heads_numbers(corner) and rises(rest):
        return table.transposed()
    if not any(table.header) and rest and len(below) == 1 and rises(first) and max(map(len, *below)) > len(first[-1]):
        return replace(table, header=first, rows=table.sample[1:])  # R's table()
    for column, heading in enumerate(table.header):
        label = label_of(heading)
        is_by_seat = label.topic in (*MEASURED, TOTAL, SEAT, PLAYERS, THRESHOLD) or heading == "results"
        if is_by_seat and label.seat is None and first[column].startswith(("[", "(")):
            seats = len(_items(first[column]))
            header = table.header.copy()
            header[column : column + 1] = [f"{heading} #{seat + 1}" for seat in range(seats)]
            return _straightened(replace(table, header=header, rows=_spread(table, column, seats)))
    return table


def _items(cell: str) -> list[str]:
    """Return the items of a list in a cell."""
    return re.findall(r"[^\s,'\[\]()]+", cell)


def _spread(table: Table, column: int, seats: int) -> Iterator[Row]:
    """Yield a table's rows with a cell for each item of a column's lists."""
    for row in table.rows:
        if len(items := _items(row.cells[column])) != seats:
            raise table.at(row).fault(f"it lists {len(items)} totals where the first row has {seats}")
        row.cells[column : column + 1] = items
        yield row


def listed_study(wins: Iterable[object] | None, busts: Iterable[object] | None, given: Given) -> Study:
    """Return what the arguments `wins` and `busts` say."""
    if given.in_match and busts is not None:
        raise BadValueError("`busts` cannot be checked in a match: leave it out, or leave out `rounds` and `first_to`")
    lists = [_figures(name, values) for name, values in ((WINS, wins), (BUSTS, busts)) if values is not None]
    if len(set(map(len, lists))) > 1 or not all(lists):
        raise BadValueError("`wins` and `busts` take one value for each seat")
    name = str(lists[0][0].place)
    check_players(name, len(lists[0]), given.players if len(lists[0]) > 1 else None)
    study = Study()
    summary = Summary(given)
    summary.results = [figure for each in lists for figure in each]
    add_runs(name, summary, given, study)
    return study


def _figures(name: str, values: object) -> list[Figure]:
    """Return the figures in an argument that has one for each seat. In them, a point is always a decimal point."""
    figures = []
    for seat, value in enumerate(take(99, checked_list(name, values)), 1):
        figure = Figure(Place(Page(f"`{name}`")), name, label_of(name) | Label(seat=seat), _text(value))
        if not (numeral := read_numeral(figure.text)):
            raise BadValueError(f"`{name}` takes counts, rates or percentages, one for each seat, not {shown(value)}")
        figure.numeral = numeral._replace(large=numeral.small)
        figures.append(figure)
    return figures


def _text(value: object) -> str:
    """Return a number as Python prints it, and a fraction in all the digits of a float."""
    if isinstance(value, str):
        return value
    if not isinstance(value, Real) or value < 0 or not value < 10**30:
        return ""
    return f"{float(value):.15f}" if isinstance(value, Rational) and not isinstance(value, Integral) else str(value)
