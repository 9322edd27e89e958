"""A scoresheet's columns are told apart here: the players', and those for the round, the sum or the winner."""

import re
from collections.abc import Sequence

from rollorstop.evidence.claims import WINS
from rollorstop.game.rules import Rules
from rollorstop.reading.cells import counts_up, is_value
from rollorstop.reading.numerals import read_whole
from rollorstop.reading.tables.table import Table
from rollorstop.reading.vocabulary import (
    HIGHEST,
    INDEX,
    NOTE,
    ROUND,
    ROUNDS,
    STARTER,
    TARGET,
    THRESHOLD,
    TOTAL,
    WINNER,
    label_of,
    meaning,
)

_ROLES = {ROUNDS: ROUND, THRESHOLD: TARGET} | {
    role: role for role in (ROUND, TARGET, TOTAL, HIGHEST, WINNER, STARTER, NOTE)
}


def sheet_columns(table: Table, rules: Rules, count: int | None) -> tuple[dict[int, str], list[int]]:
    """Return the columns that have a role, and the players'. A `count` of players settles those that may be either."""
    roles: dict[int, str] = {}
    players: list[int] = []
    for column, (heading, cells) in enumerate(zip(table.header, table.columns, strict=True)):
        role = None if _has_turns(table, column) else _role(heading, cells)
        numbers = list(filter(is_value, cells))
        is_first = not players and ROUND not in roles.values() and column < len(table.header) - 1
        # Nobody stops on 1, unless the target is within one throw.
        is_numbering = counts_up(numbers) and (len(numbers) > 2 or (numbers[:1] == ["1"] and rules.target > 6))
        if role and not any(cells):
            continue
        if role and (role != ROUND or is_first or is_numbering or not heading.isalpha()):
            roles[column] = role
        elif is_first and any(cells) and (is_numbering or not heading):
            roles[column] = ROUND
        elif heading or any(cells):
            players.append(column)
    either = [column for column in roles if may_be_a_players(table, column)]
    if count == len(players) + len(either):
        return {column: roles[column] for column in roles if column not in either}, sorted(players + either)
    return roles, players


def _has_turns(table: Table, column: int) -> bool:
    """Return whether a column has throws or OUT, which make it a player's. The best total is OUT only if all are."""
    is_best = label_of(table.header[column]).topic == HIGHEST
    return any(
        re.fullmatch(r"\d+(?:\+\d+)+", cell) or (cell.lower() == "out" and not (is_best and left.lower() == "out"))
        for left, cell in zip(table.columns[column - 1], table.columns[column], strict=True)
    )


def may_be_a_players(table: Table, column: int) -> bool:
    """Return whether a column with a role also has a heading that could be a name, and cells that could be turns."""
    heading = table.header[column]
    cells = table.columns[column]
    is_numbering = heading.lower() == ROUND or (_role(heading, ()) == ROUND and read_whole(cells[0]) in (0, 1))
    return bool(heading) and is_value(cells[0]) and not is_numbering


def _role(heading: str, cells: Sequence[str]) -> str | None:
    """Return the role that a heading gives its column, or None for a player's."""
    label = label_of(heading)
    if label.topic in (WINS, TOTAL) and not all(map(is_value, filter(None, cells))):  # such as "Won by" or "Result"
        return WINNER
    if label.seat == 1 and "first" in heading.lower():
        return STARTER
    if not label.is_plain or (len(heading) == 1 and heading.isalpha()):
        return None
    return ROUND if label == meaning(INDEX) else _ROLES.get(label.topic or "")
