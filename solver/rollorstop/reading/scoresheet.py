"""A family's scoresheet: its players, its rounds, and what it says beside the turns."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from rollorstop.answers.scoresheet import Entry, Remarks, Scoresheet, SheetRow, Sums
from rollorstop.errors import BadFileError
from rollorstop.game.limits import LIMITS
from rollorstop.game.rules import Rules
from rollorstop.reading.cells import DASHES, MARKS, NO_VALUE, counts_up, entries_in, is_value
from rollorstop.reading.given import check_players, highest_bust
from rollorstop.reading.numerals import read_whole
from rollorstop.reading.sheet_shapes import MOST_ROWS, SUM_WORDS, check_target, sheet_grid
from rollorstop.reading.source import File, read_source
from rollorstop.reading.tables.grid import CellGrid, Row, at, fault
from rollorstop.text import counted, shown

_ROLES = {  # by heading; any other column is a player's
    "round": r"#|n[or]\.?|(?:r|rd|rounds?|rnd|game|runde|ronde|ronda|manche)\.?(?:[ _]?(?:#|no\.?|number))?",
    "target": r"target|goal|limit",
    "total": SUM_WORDS,
    "best": r"best|highest|winning (?:score|total)",
    "winner": r"(?:round )?winners?|winner\(s\)|won(?: by)?|who won|result|sieger",
    "starter": r"starter|starts?|started(?: by)?|who (?:start(?:s|ed)|(?:went|goes) first)|first(?: player)?",
    "note": r"notes?|comments?|remarks?|date|day|time",
}


def read_scoresheet(file: File, rules: Rules, players: int | None) -> Scoresheet:
    source = read_source(file)
    grid = sheet_grid(source, rules)
    rows = grid.peek(MOST_ROWS)
    roles, columns = _columns(grid, rows)
    names = _names(grid, columns)
    check_players(grid.page, len(names), players)
    uses_dashes = any(0 < sum(cells[column] in DASHES for column in columns) < len(columns) for _, cells in rows)
    blank = ("", *([] if uses_dashes else DASHES))
    count = _count_rounds(grid, rows, roles.get("round"), columns, rules)
    played, sums = rows[:count], [row for row in rows[count:] if any(row[1][column] not in blank for column in columns)]
    while len(played) > 1 and all(played[-1][1][column] in blank for column in columns):
        played.pop()
    _check_kind(grid, played, columns, rules)
    first = 0 if "round" in roles and played[0][1][roles["round"]] == "0" else 1
    rounds = tuple(_round(grid, row, expected, roles, columns, rules) for expected, row in enumerate(played, first))
    parts = [counted(len(names), "player"), counted(len(rounds), "round"), *(["a row of sums"] if sums else [])]
    parts += [f"{count - len(played)} more not played"] if count > len(played) else []
    checked = tuple(each for row in sums if (each := _sums(grid, row, columns)))
    return Scoresheet(names, rounds, checked, f"Read as {source.form}, with {grid.form}: {', '.join(parts)}.")


def _columns(grid: CellGrid, rows: list[Row]) -> tuple[dict[str, int], list[int]]:
    """The columns that have a role, and the players' columns. One that holds turns is a player's, whatever its name."""
    roles: dict[str, int] = {}
    players: list[int] = []
    for column, heading in enumerate(grid.header):
        cells, words = [cells[column] for _, cells in rows], heading.lower().strip(":?")
        role = next((role for role, pattern in _ROLES.items() if re.fullmatch(pattern, words)), None)
        has_turns = any(re.fullmatch(r"\d+(?:\+\d+)+|out", cell.lower()) for cell in cells)
        numbers = [cell for cell in cells if is_value(cell)]
        is_first = not players and "round" not in roles and column < len(grid.header) - 1
        if (
            role == "round"
            and (players or "round" in roles or words == "ronda")
            and heading.isalpha()
            and not counts_up(numbers)
        ):
            role = None
        if role and not has_turns:
            roles[role] = column
        elif is_first and any(cells) and (not heading or (len(numbers) > 2 and counts_up(numbers))):
            roles["round"] = column
        elif heading or any(cells):
            players.append(column)
    return roles, players


def _names(grid: CellGrid, players: Sequence[int]) -> tuple[str, ...]:
    """An apostrophe guards a name that a spreadsheet would take for a formula."""
    names = tuple(unicodedata.normalize("NFC", re.sub(r"^'(?=\s*[-=+@])", "", grid.header[each])) for each in players)
    if not names or not all(names) or all(re.fullmatch(r"(?i)r(?:ound)? ?\d+", name) for name in names):
        raise BadFileError(f"{grid.page}: a name is missing in the header: give each player's column one")
    if sums := [
        name
        for name in names
        if re.sub(r"(?i)(?:'s)?\W(?:running )?(?:total|sum|points|wins)$", "", name) in {*names} - {name}
    ]:
        raise BadFileError(f"{grid.page}: {shown(sums[0])} looks like running sums: leave that column out")
    if twice := [name for place, name in enumerate(names) if name in names[:place]]:
        raise BadFileError(f"{grid.page}: the header has {shown(twice[0])} twice: give each player their own name")
    return names


def _count_rounds(grid: CellGrid, rows: list[Row], numbering: int | None, players: list[int], rules: Rules) -> int:
    """How many of the rows are rounds. The rest are sums."""
    count = len(rows)
    while count and numbering is not None and not re.search(r"\d", rows[count - 1][1][numbering]):
        count -= 1
    if numbering is None and count > 1 and _is_sums(grid, rows, players, rules):
        count -= 1
    if not 0 < count <= LIMITS["rounds"]:
        raise fault(grid.page, rows[0][0], f"a sheet needs 1 to {LIMITS['rounds']:,} rounds, each with its number")
    return count


def _is_sums(grid: CellGrid, rows: list[Row], players: list[int], rules: Rules) -> bool:
    """Is a last row without a label a row of sums?"""
    *rounds, (number, cells) = rows
    if not all(cells[column].isdecimal() for column in players):
        return False
    _check_kind(grid, rows, players, rules)
    last, entries = (
        [read_whole(cells[each]) or 0 for each in players],
        (entries_in(grid, row, players) for row in rounds),
    )
    totals = [sum(entry.final(rules.target) for entry in column) for column in zip(*entries, strict=True)]
    if last == totals and len(rounds) > 1 and 0 < max(totals) <= rules.target:
        raise fault(grid.page, number, "this could be a round or the sums: add a round column, with Total for sums")
    return max(totals) > rules.target if last == totals else max(last) > highest_bust(rules) and len(rounds) > 1


def _check_kind(grid: CellGrid, rows: list[Row], players: list[int], rules: Rules) -> None:
    """Refuse a sheet of points, or of running sums: neither shows how the turns ended."""
    texts = [["0" if cells[column] in ("", *DASHES) else cells[column] for _, cells in rows] for column in players]
    if not all(cell.isdecimal() and len(cell) < 9 for column in texts for cell in column):
        return
    columns = [list(map(int, column)) for column in texts]
    steps, top = [b - a for column in columns for a, b in pairwise([0, *column])], max(map(max, columns))
    points, cells = {0, 1, 1 + rules.hit_bonus}, {cell for column in columns for cell in column}
    are_points = 1 in cells and 0 in steps and (cells <= points or set(steps) <= points)
    if are_points and rules.target > 6:  # where nobody would stop on 1
        raise fault(grid.page, rows[0][0], "these look like points for rounds won: write each turn's total, or OUT")
    all_over = len(rows) > 2 and min(column[-1] for column in columns) > rules.target
    if 0 <= min(steps) <= max(steps) <= rules.target + rules.hit_bonus and (all_over or top >= highest_bust(rules)):
        raise fault(grid.page, rows[0][0], "these look like running sums: write each turn's own total, or OUT")


def _round(
    grid: CellGrid, row: Row, expected: int, roles: dict[str, int], players: list[int], rules: Rules
) -> SheetRow:
    """A round that is missing or out of place would put everyone in the wrong seat."""
    (number, cells), told = row, {role: row[1][column] for role, column in roles.items()}
    label = told.get("round", str(expected))
    if read_whole(label) != expected and re.findall(r"[1-9]\d*", label) != [str(expected)]:
        raise fault(grid.page, number, f"round {expected} should come here, not {shown(label)}")
    if told.get("target"):
        check_target(grid.page, number, f"target {told['target']}", rules)
    entries: tuple[Entry, ...] = entries_in(grid, row, players)
    sums = (sum(entry.final(rules.target) for entry in entries), sum(entry.total for entry in entries))
    if told.get("total") and not NO_VALUE.fullmatch(told["total"]) and read_whole(told["total"]) not in sums:
        raise fault(
            grid.page,
            number,
            f"under {grid.heading(roles['total'])} is {told['total']}, but the round adds up to {sums[0]}",
        )
    best = max(entry.final(rules.target) for entry in entries)
    if told.get("best") and entries_in(grid, row, [roles["best"]])[0].total != best:
        raise fault(grid.page, number, f"under {grid.heading(roles['best'])} is {told['best']}, but the best is {best}")
    names, starred = (
        _names(grid, players),
        (place for place, each in enumerate(players) if set(cells[each]) & set(MARKS)),
    )
    winners, starter = (_named(grid, number, told.get(role, ""), names) for role in ("winner", "starter"))
    is_tie = (
        bool(re.search(r"\b(?:tied?|draw|both|all|everyone|shared)\b", told.get("winner", "").lower())) and not winners
    )
    return SheetRow(
        at(grid.page, number), entries, Remarks(None if is_tie else winners, is_tie, starter, frozenset(starred))
    )


def _named(grid: CellGrid, row: int, cell: str, names: Sequence[str]) -> frozenset[int] | None:
    """The players that a cell names, by name, initial or number. None if it is empty."""
    rest, found = unicodedata.normalize("NFC", cell).lower(), set()
    initials = Counter(name[0].lower() for name in names)
    ways = [(name.lower(), place) for place, name in enumerate(names)]
    ways += [(name[0], place) for name, place in ways if initials[name[0]] == 1] + [
        (str(n + 1), n) for n in range(len(names))
    ]
    for name, place in sorted(ways, key=lambda way: -len(way[0])):
        rest, times = re.subn(rf"(?<!\w){re.escape(name)}(?!\w)", " ", rest)
        found |= {place} if times else set()
    fillers = r"\b(?:and|wins?|won|winners?|tied?|draw|both|all|everyone|shared|out|bust|none|nobody|no one)\b"
    if re.search(r"\w", re.sub(fillers, "", rest)):
        raise fault(grid.page, row, f"{shown(cell)} is not a player's name, tie or nobody")
    return frozenset(found) if cell else None


def _sums(grid: CellGrid, row: Row, players: Sequence[int]) -> Sums | None:
    number, cells = row
    if all(NO_VALUE.fullmatch(cells[column]) for column in players):
        return None
    for column in players:
        if read_whole(cells[column].strip(MARKS) or "0") is None:
            under = f"under {grid.heading(column)}, {shown(cells[column])}"
            raise fault(grid.page, number, f"{under} is not a sum: if this row is a round, give it its number")
    return Sums(at(grid.page, number), tuple(read_whole(cells[column].strip(MARKS)) or 0 for column in players))
