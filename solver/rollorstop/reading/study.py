"""A simulator's output as a study: from a file, or from lists of wins and busts."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from numbers import Integral, Rational, Real

from rollorstop.errors import BadFileError, BadValueError
from rollorstop.game.checks import checked_list
from rollorstop.reading.figures import Figure, Figures
from rollorstop.reading.given import Given, check_players
from rollorstop.reading.log import Log
from rollorstop.reading.numerals import read_numeral
from rollorstop.reading.outcomes import Roster
from rollorstop.reading.roles import FINAL, MEASURE, PARAMETER, Column, columns_of, having
from rollorstop.reading.source import File, read_source
from rollorstop.reading.summary import add_summary
from rollorstop.reading.tables.delimited import heads_numbers, rises
from rollorstop.reading.tables.grid import CellGrid, Sentence, at, fault
from rollorstop.reading.tables.pieces import UNORDERED, pieces
from rollorstop.reading.vocabulary import GAMES, RIVALS, ROUNDS, TOTAL, WINNER, Seat, label_of
from rollorstop.text import listing, shown
from rollorstop.verification.claims import BUSTS, WINS, Study, Unchecked

FEWEST_WHOLE = 100  # games, in a log that is taken to be all that its summary covers


def file_study(file: File, given: Given) -> Study:
    study, figures, forms = Study(), Figures(given), {}
    log = Log(given, study)
    source = read_source(file)
    for piece in pieces(source, prose_logs=True):
        if isinstance(piece, Sentence):
            figures.add_sentence(piece)
        elif piece.peek(1):
            forms[piece.form] = True
            _read_grid(piece, given, figures, log, study)
    if log.header:
        log.finish()
        if given.games not in (None, games := study.runs[0].games) and not figures.found:
            raise BadFileError(f"{source.name} has {games:,} games, but `games` says {given.games:,}")
        is_counted = given.games or any(key[0] in (GAMES, ROUNDS) for key, _ in figures.parameters)
        is_whole = games >= FEWEST_WHOLE and not is_counted  # and not the first few rounds, printed as a sample
        given = replace(given, players=study.runs[0].setup.rules.players, games=games if is_whole else given.games)
    add_summary(source.name, figures, given, study)
    study.reading.insert(0, f"Read as {source.form}, with {listing(forms or ['sentences'])}.")
    return study


def _read_grid(grid: CellGrid, given: Given, figures: Figures, log: Log, study: Study) -> None:
    if grid.resumes and (grid.resumes == log.header or (grid.peek(1)[0][1][0].isdecimal() and "seat" in grid.resumes)):
        grid.header = grid.resumes
    _straighten(grid, given)
    columns, [(number, _)] = columns_of(grid, given), grid.peek(1)
    if having(columns, FINAL):
        log.read(grid, columns, figures.context)
    elif having(columns, WINNER):
        _count_winners(grid, columns, given, study)
        figures.add_grid(grid, columns_of(grid, given))
    elif log.header and all(column.label.is_vague and not column.label.ideas for column in columns) and not grid.title:
        raise fault(grid.page, number, "a cell is missing or extra: this does not continue the log above it")
    elif grid.form == UNORDERED and sum(bool(column.label.name) for column in columns) > 1:
        raise fault(grid.page, number, "a Counter or a map of names hides the order of the seats: number them")
    else:
        figures.add_grid(grid, columns)


def _straighten(grid: CellGrid, given: Given) -> None:
    """Turn a grid whose header holds keys, and spread a cell that lists the seats' totals."""
    rows = [cells for _, cells in grid.peek(3)]
    if len(grid.header) > 2 and heads_numbers(grid.header[0]) and rises(grid.header[1:]):
        grid.transpose()
    elif (
        not any(grid.header)
        and len(rows) == 2
        and len(rows[0]) > 1
        and rises(rows[0])
        and max(map(len, rows[1])) > len(rows[0][-1])
    ):
        grid.header, grid.rows = rows[0], iter(list(grid.rows)[1:])  # R's table()
    for column, heading in enumerate(grid.header):
        if label_of(heading).topic == TOTAL and rows[0][column].startswith(("[", "(")):
            seats = len(_items(rows[0][column]))
            grid.header[column : column + 1] = [f"p{seat + 1}" for seat in range(seats)]
            grid.rows = (_spread(grid.page, row, column, seats) for row in grid.rows)
            return


def _items(cell: str) -> list[str]:
    return re.findall(r"[^\s,'\[\]()]+", cell)


def _spread(page: str, row: tuple[int, list[str]], column: int, seats: int) -> tuple[int, list[str]]:
    number, cells = row
    if len(totals := _items(cells[column])) != seats:
        raise fault(page, number, f"it lists {len(totals)} totals where the first row has {seats}")
    return number, cells[:column] + totals + cells[column + 1 :]


def _count_winners(grid: CellGrid, columns: list[Column], given: Given, study: Study) -> None:
    """Make a log without totals a count of wins. In a match, each row is one match."""
    [column, *others], [(row, first)] = having(columns, WINNER), grid.peek(1)
    for other in (*others, *having(columns, MEASURE, PARAMETER)):
        study.unchecked.append(
            Unchecked(grid.header[other], at(grid.page, row), first[other], "a column beside winners")
        )
    cells = Counter(cells[column] for _, cells in grid.rows)
    numbers = {int(number) for cell in cells for number in re.findall(r"(?<![-.\d])\d{1,2}\b", cell)}
    if 0 in numbers and given.players is None:
        raise fault(grid.page, row, "a winner of 0 may be the first seat or nobody: give `players`")
    start = 0 if 0 in numbers and given.players not in numbers else 1
    seats: list[Seat] = list(range(start, max([*numbers, start + (given.players or 1) - 1]) + 1))
    if rivals := {seat for cell in cells if (seat := label_of(cell).seat) in RIVALS}:
        seats = ["Player", *rivals]
    roster, counts = Roster({seat: place for place, seat in enumerate(seats)}, start, True), Counter[str]()
    for cell, times in cells.items():
        outcome = roster.outcome(columns[column].label, None, cell)
        if outcome.unclear or not (outcome.told or outcome.tie):
            raise fault(
                grid.page, row, f"{shown(cell)} under {grid.heading(column)} does not say who scored: number the seats"
            )
        if outcome.tie or ((outcome.told != roster.everyone or len(seats) == 1) and not outcome.winners):
            counts["ties" if outcome.tie else "losses"] += times
        for place, seat in enumerate(seats if outcome.told == roster.everyone else seats[:1]):
            share = (outcome.winners >> place & 1) / ((outcome.winners.bit_count() or 1) if given.in_match else 1)
            counts[f"{'p' if isinstance(seat, int) else ''}{seat} wins" if numbers or rivals else "wins"] += (
                times * share
            )  # type: ignore[assignment]
    grid.header = ["games", *counts]
    grid.rows = iter(
        [(row, [str(cells.total()), *(f"{count:.6f}".removesuffix(".000000") for count in counts.values())])]
    )


def listed_study(wins: Iterable[object] | None, busts: Iterable[object] | None, given: Given) -> Study:
    if given.in_match and busts is not None:
        raise BadValueError("`busts` cannot be checked in a match: leave it out, or leave out `rounds` and `first_to`")
    lists = {name: _figures(name, values) for name, values in ((WINS, wins), (BUSTS, busts)) if values is not None}
    if len(set(map(len, lists.values()))) > 1 or not all(lists.values()):
        raise BadValueError("`wins` and `busts` take one value for each seat")
    name, first = next(iter(lists.items()))
    check_players(f"`{name}`", len(first), given.players if len(first) > 1 else None)
    study, figures = Study(), Figures(given)
    figures.found = [figure for each in lists.values() for figure in each]
    add_summary(f"`{name}`", figures, given, study)
    return study


def _figures(name: str, values: object) -> list[Figure]:
    figures = []
    for seat, value in zip(range(1, 100), checked_list(name, values), strict=False):
        if not read_numeral(text := _text(value)):
            raise BadValueError(f"`{name}` takes counts, rates or percentages, one for each seat, not {shown(value)}")
        figures.append(Figure(f"`{name}`", name, label_of(name)._replace(seat=seat), text, {}, grouped=False))
    return figures


def _text(value: object) -> str:
    """A number as Python prints it, and a fraction in all the digits of a float."""
    if isinstance(value, str):
        return value
    if isinstance(value, bool) or not isinstance(value, Real) or value < 0 or not value < 10**30:
        return ""
    return f"{float(value):.15f}" if isinstance(value, Rational) and not isinstance(value, Integral) else str(value)
