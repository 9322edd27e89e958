"""A family's scoresheet: a column for each player, and a row for each round."""

import re
import unicodedata
from collections.abc import Sequence

from rollorstop.answers.scoresheet import Scoresheet, SheetRow, Sums
from rollorstop.errors import BadFileError
from rollorstop.game.limits import LIMITS
from rollorstop.reading.cells import counts_up, entries_in, is_value
from rollorstop.reading.labels import label_of
from rollorstop.reading.lines import Row, Sentence, Table, at, fault
from rollorstop.reading.numbers import read_whole
from rollorstop.reading.pieces import pieces
from rollorstop.reading.seats import Stated, check_players
from rollorstop.reading.source import File, Source, opened
from rollorstop.text import counted, shown

_ROUND_HEADING = re.compile(r"|#|n[or]\.|(?:rounds?|rnd|game|runde|ronde|ronda|manche)(?:[ _]?(?:#|no\.?|number))?:?")
_OTHER_HEADINGS = ("note", "notes", "comment", "comments", "remarks", "date", "winner", "winners", "starter")
MOST_ROWS = LIMITS["rounds"] + 2  # with sums of totals and of points


def read_scoresheet(file: File, stated: Stated) -> Scoresheet:
    with opened(file) as source:
        table, rows = _only_table(source)
    numbering, players = _columns(table, rows)
    names = _names(table, players)
    check_players(table.page, len(names), stated.players)
    count = _count_rounds(table, rows, numbering, players, stated)
    if numbering is not None:
        _check_numbers(table, rows[:count], numbering)
    rounds = tuple(SheetRow(at(table.page, row[0]), entries_in(table, row, players)) for row in rows[:count])
    sums = tuple(_sums(table, row, players) for row in rows[count:])
    parts = [counted(len(names), "player"), counted(count, "round")] + ["a row of sums"] * bool(sums)
    return Scoresheet(names, rounds, sums, f"Read as {source.form}, with {table.form}: {', '.join(parts)}.")


def _only_table(source: Source) -> tuple[Table, list[Row]]:
    """The scoresheet among a file's titles and notes. Anything after it that looks like a round is refused."""
    found: list[tuple[Table, list[Row]]] = []
    for piece in pieces(source):
        if isinstance(piece, Sentence):
            if found and piece.page == found[-1][0].page and _looks_like_a_round(piece.text, found[-1][0]):
                raise fault(piece.page, piece.number, "this row does not fit the columns above it")
        elif len(rows := piece.peek(MOST_ROWS + 1)) > MOST_ROWS:
            raise fault(piece.page, rows[-1][0], f"the sheet is past the limit of {LIMITS['rounds']:,} rounds")
        elif any(is_value(cell) for _, cells in rows for cell in cells):
            found.append((piece, rows))
    sheets = [each for each in found if not _is_note(*each)] or found[:1]
    if len(sheets) > 1:
        raise fault(
            sheets[1][0].page, sheets[1][1][0][0], "a second table starts here: keep one scoresheet in the file"
        )
    if not sheets or not any(sheets[0][0].header):
        raise BadFileError(f"{source.name} has no scoresheet: it needs a row of names, then a row for each round")
    return sheets[0]


def _looks_like_a_round(text: str, table: Table) -> bool:
    words, cells = re.findall(r"[^\s,;|]+", text), re.split(r",(?! )|[;\t|]", text.strip(" |"))
    return 2 * sum(map(is_value, words)) > len(words) or (len(cells) == len(table.header) > 1 and all(cells))


def _is_note(table: Table, rows: list[Row]) -> bool:
    """Such as `Target,10` or `{"target": 10}` beside the sheet."""
    if not any(table.header):
        return len(table.header) == 2 and not any(is_value(cells[0]) for _, cells in rows)
    headings = (label_of(heading) for heading, cell in zip(table.header, rows[0][1], strict=True) if is_value(cell))
    return len(rows) == 1 and all(label.topic and label.seat is None for label in headings)


def _columns(table: Table, rows: list[Row]) -> tuple[int | None, list[int]]:
    """The column that numbers the rounds, if any, and the players' columns."""
    used = [
        column
        for column, name in enumerate(table.header)
        if name.lower() not in _OTHER_HEADINGS and (name or any(cells[column] for _, cells in rows))
    ]
    named = [column for column in used if _ROUND_HEADING.fullmatch(table.header[column].lower())]
    if named and (table.header[named[-1]] or named == used[:1]):
        return named[-1], [column for column in used if column not in named[: 1 + (named[0] == used[0])]]
    first = [cells[used[0]] for _, cells in rows if is_value(cells[used[0]])] if used else []
    return (used[0], used[1:]) if len(first) > 2 and len(used) > 1 and counts_up(first) else (None, used)


def _names(table: Table, players: Sequence[int]) -> tuple[str, ...]:
    names = tuple(unicodedata.normalize("NFC", table.header[column]) for column in players)
    if not names or not all(names):
        raise BadFileError(f"{table.page}: a name is missing in the header: give each player's column one")
    if twice := [name for place, name in enumerate(names) if name in names[:place]]:
        raise BadFileError(f"{table.page}: the header has {shown(twice[0])} twice: give each player their own name")
    return names


def _count_rounds(table: Table, rows: list[Row], numbering: int | None, players: list[int], stated: Stated) -> int:
    """How many of the rows are rounds. The rest are sums."""
    count = len(rows)
    if numbering is not None:
        while count and not re.search(r"\d", rows[count - 1][1][numbering]):
            count -= 1
    elif count > 1 and _is_sums(table, rows, players, stated):
        count -= 1
    if not 0 < count <= LIMITS["rounds"]:
        raise fault(table.page, rows[0][0], f"a sheet needs 1 to {LIMITS['rounds']:,} rounds, each with its number")
    return count


def _is_sums(table: Table, rows: list[Row], players: list[int], stated: Stated) -> bool:
    """Is a last row without a label a row of sums?"""
    *rounds, (number, cells) = rows
    last = [read_whole(cells[column]) if cells[column].isdecimal() else None for column in players]
    if None in last:
        return False
    entries = zip(*(entries_in(table, row, players) for row in rounds), strict=True)
    totals: list[int] = [sum(entry.final(stated.rules.target) for entry in column) for column in entries]
    if last == totals and len(rounds) > 1 and 0 < max(totals) <= stated.rules.target:
        raise fault(table.page, number, "this could be a round or the sums: add a round column, with Total for sums")
    if last == totals:
        return max(totals) > stated.rules.target
    return any(total is not None and total > stated.highest_bust for total in last) and len(rounds) > 1


def _check_numbers(table: Table, rows: list[Row], column: int) -> None:
    """A round that is missing or out of place would put everyone in the wrong seat."""
    start = 0 if rows[0][1][column] == "0" else 1
    for expected, (number, cells) in enumerate(rows, start):
        if read_whole(cells[column]) != expected and re.findall(r"[1-9]\d*", cells[column]) != [str(expected)]:
            raise fault(table.page, number, f"round {expected} should come here, not {shown(cells[column])}")


def _sums(table: Table, row: Row, players: Sequence[int]) -> Sums:
    number, cells = row
    for column in players:
        if read_whole(cells[column]) is None:
            under = f"under {table.heading(column)}, {shown(cells[column])}"
            raise fault(table.page, number, f"{under} is not a sum: if this row is a round, give it its number")
    return Sums(at(table.page, number), tuple(read_whole(cells[column]) or 0 for column in players))
