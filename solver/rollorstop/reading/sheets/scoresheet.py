"""A family's scoresheet is read here: its players, its rounds, and what it says beside the turns."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import pairwise

from more_itertools import all_equal, duplicates_everseen

from rollorstop.game.limits import LIMITS
from rollorstop.game.rules import Rules
from rollorstop.game.scoresheet import Remarks, Scoresheet, SheetRow, Sums
from rollorstop.game.ties import members
from rollorstop.reading.cells import DASHES, MARKS, NO_VALUE
from rollorstop.reading.entries import entries_in
from rollorstop.reading.given import highest_bust
from rollorstop.reading.numerals import read_whole
from rollorstop.reading.outcomes import Roster
from rollorstop.reading.seating import check_players
from rollorstop.reading.sheets.columns import may_be_a_players, sheet_columns
from rollorstop.reading.sheets.shapes import check_target, saved_by_the_page, sheet_table
from rollorstop.reading.source import Source
from rollorstop.reading.tables.table import Place, Row, Table
from rollorstop.reading.vocabulary import HIGHEST, ROUND, STARTER, TARGET, TOTAL, WINNER, Seat, meaning
from rollorstop.text import counted, listing, shown

_NAME_MISSING = "a name is missing in the header: give each player's column one"


def read_scoresheet(
    source: Source, rules: Rules, players: int | None, most_rounds: int = LIMITS["rounds"]
) -> Scoresheet:
    """Return the scoresheet in a file, which must have so many `players` unless that is None."""
    saved = saved_by_the_page(source, rules)
    table, orders = (saved, []) if saved else sheet_table(source, rules)
    roles, columns = ({0: ROUND}, list(range(1, len(table.header)))) if saved else sheet_columns(table, rules, players)
    sheet = _Sheet(table, rules, roles, columns)
    check_players(table.page.name, len(sheet.names), players)
    if not saved:
        _check_names(Place(table.page), sheet.names)
    rows = list(table.rows)
    count = sheet.count_rounds(rows, most_rounds)
    uses_dashes = any(0 < sum(cell in DASHES for cell in sheet.turns(row)) < len(sheet.names) for row in rows)
    blank = {"", *([] if uses_dashes else DASHES)}
    sums = [row for row in rows[count:] if set(sheet.turns(row)) - blank]
    played = rows[:count]
    while len(played) > 1 and set(sheet.turns(played[-1])) <= blank:
        played.pop()
    if not saved:
        sheet.check_kind(played)
    first = 0 if sheet.remark(played[0], ROUND) == "0" else 1
    rounds = tuple(sheet.round(row, number) for number, row in enumerate(played, first))
    orders = [[columns.index(column) for column in order if column in columns] for order in orders]
    if not all_equal(orders[: len(rounds)]):  # names that always come in one order are only a list of the players
        rounds = tuple(row._replace(order=tuple(order)) for row, order in zip(rounds, orders, strict=False))
    parts = [counted(len(sheet.names), "player"), counted(len(rounds), "round"), *(["a row of sums"] if sums else [])]
    parts += [f"{count - len(played)} more not played"] if count > len(played) else []
    reading = f"Read as {source.form}, with {table.form}: {', '.join(parts)}."
    others = [shown(table.header[column]) for column in roles if may_be_a_players(table, column)]
    reading += f" Not taken as a player: {listing(others)}." if others else ""
    return Scoresheet(sheet.names, rounds, tuple(filter(None, map(sheet.sums, sums))), reading)


class _Sheet:
    """A table with a row for each round, and with its columns told apart: the players', and those with a role."""

    def __init__(self, table: Table, rules: Rules, roles: dict[int, str], players: list[int]) -> None:
        self._table = table
        self._rules = rules
        self._roles = {role: column for column, role in roles.items()}
        self._players = players
        # An apostrophe guards a name that a spreadsheet would take for a formula.
        names = (re.sub(r"^'(?=\s*[-=+@])", "", table.header[column]) for column in players)
        self.names = tuple(unicodedata.normalize("NFC", name) for name in names)
        if not self.names or not all(self.names):
            raise Place(table.page).fault(_NAME_MISSING)
        for name in duplicates_everseen(self.names):
            raise Place(table.page).fault(f"the header has {shown(name)} twice: give each player their own name")
        order: dict[Seat, int] = {name: player for player, name in enumerate(self.names)}
        initials = [name[0].lower() for name in self.names]
        self._roster = Roster({each: initials.index(each) for each in initials if initials.count(each) == 1} | order)

    def turns(self, row: Row) -> list[str]:
        """Return the players' cells in a row."""
        return [row.cells[column] for column in self._players]

    def remark(self, row: Row, role: str) -> str:
        """Return a row's cell in the column with this role, or "" if there is none."""
        return row.cells[self._roles[role]] if role in self._roles else ""

    def count_rounds(self, rows: list[Row], most: int) -> int:
        """Return how many of the rows are rounds. The rest are sums."""
        count = len(rows)
        while count and ROUND in self._roles and not re.search(r"\d", self.remark(rows[count - 1], ROUND)):
            count -= 1
        if ROUND not in self._roles and count > 1 and self._ends_in_sums(rows):
            count -= 1
        if not 0 < count <= most:
            raise self._table.place.fault(f"a sheet needs 1 to {most:,} rounds, each with its number")
        return count

    def _ends_in_sums(self, rows: list[Row]) -> bool:
        """Return whether a last row without a label is a row of sums."""
        *rounds, last = rows
        target = self._rules.target
        if not all(map(str.isdecimal, self.turns(last))):
            return False
        self.check_kind(rows)
        written = [read_whole(cell) or 0 for cell in self.turns(last)]
        by_player = zip(*(entries_in(self._table, row, self._players) for row in rounds), strict=True)
        sums = [sum(entry.final(target) for entry in entries) for entries in by_player]
        if written == sums and len(rounds) > 1 and 0 < max(sums) <= target:
            raise self._table.at(last).fault(
                "this could be a round or the sums: add a round column, with Total for sums"
            )
        return max(sums) > target if written == sums else max(written) > highest_bust(self._rules) and len(rounds) > 1

    def check_kind(self, rows: list[Row]) -> None:
        """Refuse a sheet of points, or of running sums: neither shows how the turns ended."""
        rules = self._rules
        texts = [["0" if cell in ("", *DASHES) else cell for cell in self.turns(row)] for row in rows]
        if not all(cell.isdecimal() and len(cell) < 9 for cells in texts for cell in cells):
            return
        by_player = [list(map(int, cells)) for cells in zip(*texts, strict=True)]
        numbers = {number for own in by_player for number in own}
        steps = {later - earlier for own in by_player for earlier, later in pairwise([0, *own])}
        points = {0, 1, 1 + rules.hit_bonus}
        if 1 in numbers and 0 in steps and (numbers <= points or steps <= points) and rules.target > 6:
            raise self._table.place.fault("these look like points for rounds won: write each turn's total, or OUT")
        all_over = len(rows) > 2 and min(own[-1] for own in by_player) > rules.target
        grow_by_turns = min(steps) >= 0 and max(steps) <= rules.target + rules.hit_bonus
        if grow_by_turns and (all_over or max(numbers) >= highest_bust(rules)):
            raise self._table.place.fault("these look like running sums: write each turn's own total, or OUT")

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
        total = self.remark(row, TOTAL)
        sums = sum(finals), sum(entry.total for entry in entries)  # without the turns that went over, and with them
        if total and not NO_VALUE.fullmatch(total) and read_whole(total) not in sums:
            raise place.fault(
                f"under {table.heading(self._roles[TOTAL])} is {total}, but the round adds up to {sums[0]}"
            )
        best = self.remark(row, HIGHEST)
        if best and entries_in(table, row, [self._roles[HIGHEST]])[0].total != max(finals):
            raise place.fault(f"under {table.heading(self._roles[HIGHEST])} is {best}, but the best is {max(finals)}")
        marked = frozenset(player for player, cell in enumerate(self.turns(row)) if set(cell) & set(MARKS))
        winners, is_tie = self._named(row, WINNER)
        starter, _ = self._named(row, STARTER)
        return SheetRow(str(place), entries, Remarks(winners, is_tie, starter, marked))

    def _named(self, row: Row, role: str) -> tuple[frozenset[int] | None, bool]:
        """Return the players that a remark names, by name, initial or number, and whether it says tie instead."""
        cell = unicodedata.normalize("NFC", self.remark(row, role))
        outcome = self._roster.outcome(cell, meaning(WINNER))
        if outcome.unclear:
            raise self._table.at(row).fault(f"{shown(cell)} is not a player's name, tie or nobody")
        return frozenset(members(outcome.winners)) if cell and not outcome.tie else None, outcome.tie

    def sums(self, row: Row) -> Sums | None:
        """Return a row of sums, or None if it has nothing but formulas with no saved value."""
        place = self._table.at(row)
        if all(map(NO_VALUE.fullmatch, self.turns(row))):
            return None
        values = []
        for name, cell in zip(self.names, self.turns(row), strict=True):
            if (value := read_whole(cell.strip(MARKS) or "0")) is None:
                raise place.fault(
                    f"under {shown(name)}, {shown(cell)} is not a sum: if this row is a round, give it its number"
                )
            values.append(value)
        return Sums(str(place), tuple(values))


def _check_names(place: Place, names: Sequence[str]) -> None:
    """Refuse headings that are not players' names: those of rounds, or of a player's running sums."""
    if all(re.fullmatch(r"(?i)r(?:ound)? ?\d+", name) for name in names):
        raise place.fault(_NAME_MISSING)
    for name in names:
        if re.sub(r"(?i)(?:'s)?\W(?:running )?(?:total|sum|points|wins)$", "", name) in {*names} - {name}:
            raise place.fault(f"{shown(name)} looks like running sums: leave that column out")
