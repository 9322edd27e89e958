"""A family's scoresheet is read here: its players, its rounds, and what it says beside the turns."""

import re
import unicodedata

from more_itertools import all_equal, duplicates_everseen

from rollorstop.files.section import UNCALCULATED, Place, Row
from rollorstop.files.source import Source
from rollorstop.files.tables import Table
from rollorstop.game.limits import LIMITS
from rollorstop.game.rules import Rules, turn_of
from rollorstop.game.scoresheet import ROUND_OR_SUMS, Remarks, Scoresheet, SheetRow, Sums
from rollorstop.game.ties import members
from rollorstop.reading.cells import DASHES, MARKS, counts_up, entries_in, is_value, read_whole
from rollorstop.reading.labels import ROUND, SEAT, TARGET, TOTAL, WINNER
from rollorstop.reading.options import highest_bust
from rollorstop.reading.outcomes import outcome_of
from rollorstop.reading.seating import Seating, check_players
from rollorstop.reading.sheets.checks import check_are_players, check_are_turns, check_no_sums_beside
from rollorstop.reading.sheets.shapes import HIGHEST, STARTER, check_target, role_of, sheet_table, too_many_rounds
from rollorstop.reading.sheets.title import Title
from rollorstop.text import counted, listing, shown

_THROWS = re.compile(r"\d+(?:\+\d+)+")


def read_scoresheet(
    source: Source, title: Title | None, rules: Rules, players: int | None, most_rounds: int = LIMITS["rounds"]
) -> Scoresheet:
    """Return the scoresheet in a file with this `title`. It must have so many `players` unless that is None."""
    table, orders = sheet_table(source, rules, most_rounds)
    is_pages = bool(title) or (source.has_mark and _is_as_the_page_saves(table, rules))
    roles = _roles(table, rules)
    if is_pages:  # whose players may have any names
        numbers, *others = (column for column, cells in enumerate(table.columns) if any(cells))
        beside = others[title.match.rules.players :] if title else []
        roles = {column: role for column, role in roles.items() if column not in others} | {numbers: ROUND}
        roles |= {column: role for column in beside if (role := role_of(table.header[column]))}
    columns = [at for at, heading in enumerate(table.header) if at not in roles and (heading or any(table.columns[at]))]
    either = [column for column in roles if _may_be_a_players(table, column)]
    if players == len(columns) + len(either):
        roles = {column: role for column, role in roles.items() if column not in either}
        columns, either = sorted(columns + either), []
    sheet = _Sheet(table, rules, roles, columns)
    check_players(table.section.name, len(sheet.names), players)
    played, sums = sheet.rounds_and_sums()
    if len(played) > most_rounds:
        raise too_many_rounds(source.name, most_rounds)
    if not is_pages:
        check_no_sums_beside(Place(table.section), sheet.names)
        check_are_turns(Place(table.section), list(map(sheet.turns, played)), rules)
    first = 0 if sheet.remark(played[0], ROUND) == "0" else 1
    rounds = tuple(sheet.round(row, number) for number, row in enumerate(played, first))
    if not (players or is_pages):
        check_are_players(sheet.names, rounds, rules.target)
    orders = [[columns.index(column) for column in order if column in columns] for order in orders]
    if not all_equal(orders[: len(rounds)]):  # names that always come in one order are only a list of the players
        rounds = tuple(row._replace(order=tuple(order)) for row, order in zip(rounds, orders, strict=False))
    parts = [counted(len(sheet.names), "player"), counted(len(rounds), "round"), *(["a row of sums"] if sums else [])]
    reading = f"Read as {source.form}: {', '.join(parts)}."
    reading += f" Not taken as a player: {listing(map(table.heading, either))}." if either else ""
    is_numbered = bool(sheet.remark(played[-1], ROUND))
    written_sums = tuple(filter(None, map(sheet.sums, sums)))
    return Scoresheet(
        sheet.names, rounds, written_sums, reading, ends_plainly=is_numbered or bool(sums), states_rules=bool(title)
    )


def _is_as_the_page_saves(table: Table, rules: Rules) -> bool:
    """Return whether a table has rounds and throws alone, as the page saved it before it wrote a title."""
    cells = (cell for _, row in table.sample for cell in row[1:])
    top = turn_of(rules).top_throw
    return table.header[0] == ROUND and all(
        _THROWS.fullmatch(cell) or 0 < (read_whole(cell) or 0) <= top for cell in cells
    )


def _roles(table: Table, rules: Rules) -> dict[int, str]:
    """Return the columns that are no player's, each with its role. One with throws or OUT is a player's."""
    roles = {}
    filled = [column for column in range(len(table.header)) if any(table.columns[column])]
    for column, heading in enumerate(table.header):
        cells = table.columns[column]
        role = role_of(heading)
        # The best total is OUT where all are.
        outs = (row for _, row in table.sample if row[column].lower() == "out")
        has_outs = any(role != HIGHEST or row[column - 1].lower() != "out" for row in outs)
        numbers = list(filter(is_value, cells))
        # Nobody stops on 1, unless the target is within one throw.
        is_counting = counts_up(numbers) and (len(numbers) > 2 or (numbers[:1] == ["1"] and rules.target > 6))
        if has_outs or any(map(_THROWS.fullmatch, cells)):
            continue
        if role and role != SEAT:
            roles[column] = WINNER if role == TOTAL and any(cells) and not numbers else role
        elif filled[1:] and column == filled[0] and (is_counting or not heading):
            roles[column] = ROUND
    return roles


def _may_be_a_players(table: Table, column: int) -> bool:
    """Return whether a column with a role also has a heading that could be a name, and cells that could be turns."""
    heading = table.header[column]
    cell = table.columns[column][0]
    return bool(heading) and is_value(cell) and not (role_of(heading) == ROUND and read_whole(cell) in (0, 1))


def _name_in(cell: str) -> str:
    """Return a name, without the apostrophe that keeps a spreadsheet from taking it for a formula."""
    return unicodedata.normalize("NFC", re.sub(r"^'(?=\s*[-=+@])", "", cell))


class _Sheet:
    """A table with a row for each round, and with its columns told apart: the players', and those with a role."""

    def __init__(self, table: Table, rules: Rules, roles: dict[int, str], players: list[int]) -> None:
        self._table = table
        self._rules = rules
        self._roles = {role: column for column, role in roles.items() if any(table.columns[column])}
        self._players = players
        self.names = tuple(_name_in(table.header[column]) for column in players)
        whole = Place(table.section)
        if not self.names or not all(self.names):
            raise whole.fault("a name is missing in the header: give each player's column one")
        for name in duplicates_everseen(self.names):
            raise whole.fault(f"the header has {shown(name)} twice: give each player their own name")

    def turns(self, row: Row) -> list[str]:
        """Return the players' cells in a row."""
        return [row.cells[column] for column in self._players]

    def remark(self, row: Row, role: str) -> str:
        """Return a row's cell in the column with this role, or "" if there is none."""
        return row.cells[self._roles[role]] if role in self._roles else ""

    def rounds_and_sums(self) -> tuple[list[Row], list[Row]]:
        """Return the rounds that were played, and the rows of sums: those at the end with no number, or too high."""
        rows = list(self._table.rows)
        count = len(rows)
        while count and ROUND in self._roles and not re.search(r"\d", self.remark(rows[count - 1], ROUND)):
            count -= 1
        if ROUND not in self._roles and count > 2 and self._ends_in_sums(rows):
            count -= 1
        if not count:
            raise self._table.place.fault("no round has its number")
        uses_dashes = any(0 < sum(cell in DASHES for cell in self.turns(row)) < len(self.names) for row in rows)
        blank = {"", "starts", *([] if uses_dashes else DASHES)}
        played = rows[:count]
        while played[1:] and set(self.turns(played[-1])) <= blank:
            played.pop()
        return played, [row for row in rows[count:] if set(self.turns(row)) - blank]

    def _ends_in_sums(self, rows: list[Row]) -> bool:
        """Return whether a last row without a label can only be sums. One as low as points or ranks is refused."""
        rules = self._rules
        if not all(map(str.isdecimal, self.turns(rows[-1]))):
            return False
        check_are_turns(Place(self._table.section), list(map(self.turns, rows)), rules)
        written = [read_whole(cell) or 0 for cell in self.turns(rows[-1])]
        is_low = max(written) <= rules.target - turn_of(rules).top_throw and sum(written) <= 2 * len(rows)
        if is_low and len(list(filter(None, written))) > 1:
            raise self._table.at(rows[-1]).fault(ROUND_OR_SUMS)
        by_player = zip(*(entries_in(self._table, row, self._players) for row in rows[:-1]), strict=True)
        sums = [sum(entry.final(rules.target) for entry in entries) for entries in by_player]
        return max(written) > (rules.target if written == sums else highest_bust(rules))

    def round(self, row: Row, number: int) -> SheetRow:
        """Return a row as the round with this number. One that is out of place would put everyone in the wrong seat."""
        table = self._table
        place = table.at(row)
        label = self.remark(row, ROUND)
        if ROUND in self._roles and read_whole(label) != number and re.findall(r"[1-9]\d*", label) != [str(number)]:
            raise place.fault(f"round {number} should come here, not {shown(label)}")
        check_target(place, f"target {self.remark(row, TARGET)}", self._rules)
        entries = entries_in(table, row, self._players)
        finals = [entry.final(self._rules.target) for entry in entries]
        sums = sum(finals), sum(entry.total for entry in entries)  # without the turns that went over, and with them
        total = self.remark(row, TOTAL)
        if total not in ("", UNCALCULATED) and read_whole(total) not in sums:
            raise place.fault(
                f"under {table.heading(self._roles[TOTAL])} is {total}, but the round adds up to {sums[0]}"
            )
        best = self.remark(row, HIGHEST)
        if best and entries_in(table, row, [self._roles[HIGHEST]])[0].total != max(finals):
            raise place.fault(f"under {table.heading(self._roles[HIGHEST])} is {best}, but the best is {max(finals)}")
        cells = enumerate(self.turns(row))
        marked = frozenset(player for player, cell in cells if set(cell) & set(MARKS))
        winners, is_tie = self._named(row, WINNER)
        starter, _ = self._named(row, STARTER)
        where = str(place) if place.row else f"{place}, round {number}"
        return SheetRow(where, entries, Remarks(winners, is_tie, starter, marked))

    def _named(self, row: Row, role: str) -> tuple[frozenset[int] | None, bool]:
        """Return the players that a remark names, by name, initial or number, and whether nobody won alone instead."""
        cell = self.remark(row, role)
        if not cell:
            return None, False
        if _name_in(cell) in self.names:
            return frozenset({self.names.index(_name_in(cell))}), False
        seating = Seating(len(self.names), names=self.names)
        by_initial = [name for name in self.names if name[0].casefold() == cell.casefold()]
        outcome = outcome_of(by_initial[0] if len(by_initial) == 1 else cell, WINNER, None, seating, first=1)
        if outcome.unclear:
            raise self._table.at(row).fault(f"{shown(cell)} is not a player's name, tie or nobody")
        return None if outcome.tie else frozenset(members(outcome.winners)), outcome.tie

    def sums(self, row: Row) -> Sums | None:
        """Return a row of sums, or None if it has nothing but formulas that were never calculated."""
        place = self._table.at(row)
        if set(self.turns(row)) == {UNCALCULATED}:
            return None
        values = []
        for name, cell in zip(self.names, self.turns(row), strict=True):
            if (value := read_whole(cell.strip(MARKS) or "0")) is None:
                raise place.fault(
                    f"under {shown(name)}, {shown(cell)} is not a sum: if this row is a round, give it its number"
                )
            values.append(value)
        return Sums(str(place), tuple(values))
