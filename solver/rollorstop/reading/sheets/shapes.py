"""The shapes in which families keep score are each brought here to a table with a row for each round."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from more_itertools import all_unique, map_reduce, take

from rollorstop.errors import BadFileError
from rollorstop.evidence.claims import BUSTS, TIES, WINS
from rollorstop.files.section import Place, Row, Section, padded
from rollorstop.files.source import Source
from rollorstop.files.tables import Line, Syntax, Table, pieces
from rollorstop.game.limits import LIMITS
from rollorstop.game.rules import Rules
from rollorstop.reading.cells import DASHES, counts_up, is_numeric, is_value
from rollorstop.reading.labels import (
    GAME,
    PLAYERS,
    RESULT,
    ROUND,
    ROUNDS,
    SEAT,
    TARGET,
    THRESHOLD,
    TOTAL,
    WINNER,
    WINNERS,
    label_of,
    words_of,
)
from rollorstop.reading.seating import check_players

LAYOUT = 'Three lines such as "Round,Mum,Dad" / "1,5+3,OUT" / "2,9,8" always work'
HIGHEST = "highest"
STARTER = "starter"
NOTE = "note"
SHEET_LABELS = {  # beside those that a simulator's file may have too
    ROUND: "#, nr, rd, rnd, runde, ronde, manche",
    TOTAL: "totals, scores, points, standings, summe, gesamt",
    WINNER: "won by",
    HIGHEST: "best, highest, best score, best total",
    STARTER: "start, starts, starter, started, started by, who started, first",
    NOTE: "note, notes, comment, comments, remarks, date, day, time",
}
_ROLES = {phrase: role for role, listed in SHEET_LABELS.items() for phrase in listed.split(", ")}
_ROLES_OF_TOPICS = {
    GAME: ROUND,
    ROUNDS: ROUND,
    THRESHOLD: TARGET,
    WINS: TOTAL,
    BUSTS: NOTE,
    TIES: NOTE,
    RESULT: WINNER,
    WINNERS: WINNER,
}
_ROLES_OF_TOPICS |= {role: role for role in (ROUND, TARGET, TOTAL, WINNER, SEAT)}
_ROUND = r"(?i:(?:r|rd|round|rnd|game|runde|ronde|#)[\s._#]*(\d+)|(\d+)(?=[.:)]|$)(?:\.0)?)[.:)]?"
_LINE_LABEL = re.compile(rf"\s*(?!\d+\W*$){_ROUND}(?!\S)")
_TOKEN = re.compile(
    r"\[[\d, ]+\]|(?i:player) \d+\b|[^\W\d][^\d:=,;]{0,40}\d+(?=:)|\d+(?: ?\+ ?\d+)+\S?(?<![,;])|[^\s,;:=]+"
)
_TARGET = re.compile(r"(?i)\b(?:target(?: is| was| of)?|(?:game|play|playing) to)\W+(\d{1,9})\b")


class _Turn(NamedTuple):
    """The `cells` that follow a name in a line. The `round` is "" if nothing numbers it."""

    row: int
    round: str
    name: str
    cells: list[str]


def role_of(heading: str) -> str | None:
    """Return what a heading says of its column or row, or None for a player's. One letter is an initial."""
    label = label_of(heading)
    if label.seat is not None or (len(heading) == 1 and heading.isalpha()):
        return None
    return _ROLES.get(words_of(heading) or heading) or _ROLES_OF_TOPICS.get(label.topic)


def starter_columns(header: list[str]) -> list[int]:
    """Return the columns that say who began a round."""
    return [column for column, heading in enumerate(header) if role_of(heading) == STARTER]


def check_target(place: Place, text: str, rules: Rules) -> None:
    """Refuse a text that gives another target than the rules."""
    if (told := _TARGET.search(text)) and int(told[1]) != rules.target:
        raise place.fault(f"it has the target {told[1]}, but `target` is {rules.target}: make them agree")


def _are_rounds(headings: Sequence[str]) -> bool:
    """Return whether some headings are those of rounds, and perhaps of their sums."""
    rounds = [heading for heading in headings if heading and role_of(heading) != TOTAL]
    return bool(rounds) and all(re.fullmatch(_ROUND, heading) for heading in rounds)


def _is_header(header: list[str], row: list[str]) -> bool:
    """Return whether a line heads the row below it: with names above turns, or with rounds above a name's turns."""
    corner, *rest = header
    if rest and (corner == ROUND or (role_of(corner) == SEAT and not is_value(row[0]))):  # as in round,1,2
        return True
    if _are_rounds(rest) and not is_value(corner):
        numbers = list(filter(is_numeric, rest))
        return not numbers or (counts_up(numbers) and bool(not corner or role_of(corner)))
    if any(is_numeric(cell) and cell[0] not in "=+-'" for cell in header) or all(map(is_value, header)):
        return False
    if not rest:
        return not re.search("[,;]", row[0])
    return is_value(row[0]) or not row[0] or bool(role_of(corner) or re.fullmatch(_ROUND, row[0]))


def sheet_table(source: Source, rules: Rules, most_rounds: int) -> tuple[Table, list[list[int]]]:
    """Return the scoresheet in a file with a row for each round, and each row's columns in the order written."""
    table = None
    rows: list[Row] = []
    lines: list[Line] = []
    most_rows = most_rounds * LIMITS["players"]
    for piece in (each for section in source.sections for each in pieces(section, Syntax(is_value, _is_header))):
        if isinstance(piece, Line):
            check_target(piece.place, piece.text, rules)
            lines.append(piece)
            words = _TOKEN.findall(piece.text)
            if table and piece.place.section is table.section and 2 * sum(map(is_value, words)) > len(words):
                raise piece.place.fault("this row does not fit the columns above it")
        elif table and (piece.header, piece.section) != (table.header, table.section):
            raise piece.place.fault("a second table starts here: keep one scoresheet in the file")
        else:
            table = piece
            most_rows = most_rounds * LIMITS["players"] if _is_by_turn(table) else most_rounds + LIMITS["players"]
            rows += take(most_rows, piece.rows)
        if max(len(rows), len(lines)) >= most_rows:
            raise too_many_rounds(source.name, most_rounds)
    if table and _is_by_turn(table):
        return _gathered(table.section, [_Turn(number, cells[0], cells[1], cells[2:3]) for number, cells in rows])
    return (_by_round(table, rows), []) if table else _from_lines(source.name, lines)


def _is_by_turn(table: Table) -> bool:
    """Return whether a table has a round, a player and a turn in each row."""
    return [*map(role_of, table.header)] == [ROUND, SEAT, TOTAL]


def _from_lines(name: str, lines: list[Line]) -> tuple[Table, list[list[int]]]:
    """Return the table of lines that have a round, a player or a turn each, and any orders of play."""
    if not (turns := list(_turns(lines))):
        raise BadFileError(f"{name} has no scoresheet with a row of names. {LAYOUT}")
    if all(turn.cells[1:] and turn.cells[0] in DASHES for turn in turns):  # as in "Mum - 9", where it is no turn
        turns = [turn._replace(cells=turn.cells[1:]) for turn in turns]
    section = lines[0].place.section
    is_by_player = all_unique(turn.name for turn in turns) and all_unique(turn.row for turn in turns)
    if not is_by_player or any(turn.round for turn in turns):
        return _gathered(section, turns)
    return _transposed(
        section, [cells for _, cells in padded([Row(0, [each.name, *each.cells]) for each in turns])]
    ), []


def too_many_rounds(name: str, most: int) -> BadFileError:
    """Return the refusal of a sheet that is too long."""
    return BadFileError(f"{name} is over the limit of {most:,} rounds on a scoresheet")


def _by_round(table: Table, rows: list[Row]) -> Table:
    """Return a table with a row for each round, also if it has one for each player."""
    start = next(column for column, heading in enumerate(table.header) if heading or any(table.columns[column]))
    corner, *rest = table.header[start:]
    key = table.columns[start][0]
    has_names = key and not (is_numeric(key) or re.fullmatch(_ROUND, key))
    if has_names and (_are_rounds(rest) or role_of(corner) == SEAT):
        return _transposed(table.section, [[ROUND, *rest], *(cells[start:] for _, cells in rows)])
    return Table(table.section, table.header, iter(rows))


def _transposed(section: Section, columns: list[list[str]]) -> Table:
    """Return the table that has these columns, each under its first cell. Its rows stand in no one line."""
    header, *rows = map(list, zip(*columns, strict=True))
    return Table(section, header, (Row(0, cells) for cells in rows))


def _turns(lines: Sequence[Line]) -> Iterator[_Turn]:
    """Yield the names with their turns in lines such as `Round 2: Dad 12, Kid out` or `Mum 10 9 11`."""
    numbered = (index for index, line in enumerate(lines) if _LINE_LABEL.match(line.text))
    names: set[str] = set()
    round = ""
    for place, text in lines[next(numbered, 0) :]:  # what stands above the first round is a title
        opening, _, rest = text.partition(":")
        if label := _LINE_LABEL.match(text):
            round, rest = label[1] or label[2], text[label.end() :]
        elif role_of(opening) == TOTAL and re.match(r" *\D+\d", rest):
            round = opening
        else:
            rest = text
        tokens = [token for token in _TOKEN.findall(rest) if token != "and"]
        stretches = [list(each) for _, each in groupby(tokens, is_value)]
        pairs = zip(stretches[::2], stretches[1::2], strict=False)
        turns = [_Turn(place.row, round, " ".join(name), cells) for name, cells in pairs]
        is_a_note = _TARGET.search(text) or any(label_of(turn.name).topic in (PLAYERS, ROUNDS) for turn in turns)
        is_whole = len(stretches) % 2 == 0 and not any(map(is_value, tokens[:1]))
        has_turns = any(map(is_value, tokens)) and (is_value(tokens[0]) or names & {*map(str.casefold, tokens)})
        if is_whole and not is_a_note:
            names |= {turn.name.casefold() for turn in turns}
            yield from turns
        elif label or (names and has_turns) or (turns[1:] and not is_a_note):
            raise place.fault(f"each name needs a total, OUT or throws, and nothing else. {LAYOUT}")


def _gathered(section: Section, turns: Sequence[_Turn]) -> tuple[Table, list[list[int]]]:
    """Return a table of these turns, and each row's columns as written. A name that comes again starts a round."""
    names = map_reduce(turns, lambda turn: turn.name.casefold(), reducefunc=lambda own: own[0].name)
    check_players(section.name, len(names), None)
    rows: list[Row] = []
    orders: list[list[int]] = []
    for turn in turns:
        column = 1 + list(names).index(turn.name.casefold())
        if not rows or rows[-1].cells[column] or turn.round not in ("", rows[-1].cells[0]):
            rows.append(Row(turn.row, [turn.round or str(len(rows) + 1), *[""] * len(names)]))
            orders.append([])
        orders[-1].append(column)
        rows[-1].cells[column] = " ".join(turn.cells)
    return Table(section, [ROUND, *names.values()], iter(rows)), orders
