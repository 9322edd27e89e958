"""A family's scoresheet is read here: its players, its rounds, and what it says beside the turns."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import pairwise

from more_itertools import all_equal, duplicates_everseen

from rollorstop.errors import BadFileError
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
from rollorstop.reading.shapes import HIGHEST, STARTER, check_target, role_of, sheet_table, too_many_rounds
from rollorstop.text import counted, listing, shown

MOST_POINTS = 3  # that families give for a round
_THROWS = re.compile(r"\d+(?:\+\d+)+")


def read_scoresheet(
    source: Source, rules: Rules, players: int | None, most_rounds: int = LIMITS["rounds"]
) -> Scoresheet:
    """Return the scoresheet in a file, which must have so many `players` unless that is None."""
    table, orders = sheet_table(source, rules, most_rounds)
    is_pages = source.has_mark and _is_as_the_page_saves(table, rules)
    roles = {0: ROUND} if is_pages else _roles(table, rules)
    columns = [at for at, heading in enumerate(table.header) if at not in roles and (heading or any(table.column(at)))]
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
        sheet.check_kind(played)
    first = 0 if sheet.remark(played[0], ROUND) == "0" else 1
    rounds = tuple(sheet.round(row, number) for number, row in enumerate(played, first))
    if not (players or is_pages):
        _check_are_players(sheet.names, rounds, rules.target)
    orders = [[columns.index(column) for column in order if column in columns] for order in orders]
    if not all_equal(orders[: len(rounds)]):  # names that always come in one order are only a list of the players
        rounds = tuple(row._replace(order=tuple(order)) for row, order in zip(rounds, orders, strict=False))
    parts = [counted(len(sheet.names), "player"), counted(len(rounds), "round"), *(["a row of sums"] if sums else [])]
    reading = f"Read as {source.form}: {', '.join(parts)}."
    reading += f" Not taken as a player: {listing(map(table.heading, either))}." if either else ""
    is_numbered = bool(sheet.remark(played[-1], ROUND))
    return Scoresheet(
        sheet.names, rounds, tuple(filter(None, map(sheet.sums, sums))), reading, is_numbered or bool(sums)
    )


def _check_are_players(names: Sequence[str], rounds: Sequence[SheetRow], target: int) -> None:
    """Refuse a column that has the best of the others, or the target, in every round: its heading may say so."""
    finals = [[entry.final(target) for entry in row.entries] for row in rounds]
    for player, name in enumerate(names) if names[2:] and rounds[2:] else ():
        is_best = all(row[player] == max(row[:player] + row[player + 1 :]) for row in finals)
        is_written_out = any(row.entries[player].throws for row in rounds)
        if (is_best or all(row[player] == target for row in finals)) and not is_written_out:
            raise BadFileError(
                f"{rounds[0].where}: {shown(name)} has the best total in every round. Call that column Best or Target, "
                f"or if it is a player's, add `players` {len(names)}"
            )


def _is_as_the_page_saves(table: Table, rules: Rules) -> bool:
    """Return whether a table has rounds and throws alone, as the page's has. Its players may have any names."""
    cells = (cell for _, row in table.sample for cell in row[1:])
    top = turn_of(rules).top_throw
    return table.header[0] == ROUND and all(
        _THROWS.fullmatch(cell) or 0 < (read_whole(cell) or 0) <= top for cell in cells
    )


def _roles(table: Table, rules: Rules) -> dict[int, str]:
    """Return the columns that are no player's, each with its role. One with throws or OUT is a player's."""
    roles = {}
    filled = [column for column in range(len(table.header)) if any(table.column(column))]
    for column, heading in enumerate(table.header):
        cells = table.column(column)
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
    cell = table.column(column)[0]
    return bool(heading) and is_value(cell) and not (role_of(heading) == ROUND and read_whole(cell) in (0, 1))


class _Sheet:
    """A table with a row for each round, and with its columns told apart: the players', and those with a role."""

    def __init__(self, table: Table, rules: Rules, roles: dict[int, str], players: list[int]) -> None:
        self._table = table
        self._rules = rules
        self._roles = {role: column for column, role in roles.items() if any(table.column(column))}
        self._players = players
        # An apostrophe guards a name that a spreadsheet would take for a formula.
        names = (re.sub(r"^'(?=\s*[-=+@])", "", table.header[column]) for column in players)
        self.names = tuple(unicodedata.normalize("NFC", name) for name in names)
        whole = Place(table.section)
        if not self.names or not all(self.names):
            raise whole.fault("a name is missing in the header: give each player's column one")
        for name in duplicates_everseen(self.names):
            raise whole.fault(f"the header has {shown(name)} twice: give each player their own name")

    def turns(self, row: Row) -> list[str]:
        """Return the players' cells in a row."""
        return [row[1][column] for column in self._players]

    def remark(self, row: Row, role: str) -> str:
        """Return a row's cell in the column with this role, or "" if there is none."""
        return row[1][self._roles[role]] if role in self._roles else ""

    def rounds_and_sums(self) -> tuple[list[Row], list[Row]]:
        """Return the rounds that were played, and the rows of sums: those at the end with no number, or too high."""
        rows = list(self._table.rows)
        count = len(rows)
        while count and ROUND in self._roles and not re.search(r"\d", self.remark(rows[count - 1], ROUND)):
            count -= 1
        numbers = [read_whole(cell) or 0 for cell in self.turns(rows[-1])]
        if ROUND not in self._roles and count > 2 and max(numbers) > highest_bust(self._rules):
            self.check_kind(rows)
            count -= 1
        is_low = sorted([0, *numbers])[-2] > 0 and max(numbers) <= min(
            count, self._rules.target - turn_of(self._rules).top_throw
        )
        if (
            ROUND not in self._roles
            and count == len(rows) > 2
            and is_low
            and all(map(str.isdecimal, self.turns(rows[-1])))
        ):
            self.check_kind(rows)
            raise self._table.at(rows[-1]).fault(ROUND_OR_SUMS)
        if not count:
            raise self._table.place.fault("no round has its number")
        uses_dashes = any(0 < sum(cell in DASHES for cell in self.turns(row)) < len(self.names) for row in rows)
        blank = {"", "starts", *([] if uses_dashes else DASHES)}
        played = rows[:count]
        while played[1:] and set(self.turns(played[-1])) <= blank:
            played.pop()
        return played, [row for row in rows[count:] if set(self.turns(row)) - blank]

    def check_kind(self, rows: list[Row]) -> None:
        """Refuse a sheet of points, or of running sums: neither shows how the turns ended."""
        rules = self._rules
        for name in self.names:
            if re.sub(r"(?i)(?:'s)?\W(?:running )?(?:total|sum|points|pts|wins)$", "", name) in {*self.names} - {name}:
                raise Place(self._table.section).fault(f"{shown(name)} looks like running sums: leave that column out")
        texts = [["0" if cell in ("", *DASHES) else cell for cell in self.turns(row)] for row in rows]
        if not all(re.fullmatch(r"-?\d{1,8}", cell) for cells in texts for cell in cells):
            return
        by_player = [list(map(int, cells)) for cells in zip(*texts, strict=True)]
        numbers = {number for own in by_player for number in own}
        steps = {later - earlier for own in by_player for earlier, later in pairwise([0, *own])}
        top_throw = turn_of(rules).top_throw
        are_too_low = len(rows) > 1 and 0 < max(numbers) <= min(MOST_POINTS, top_throw - 1, rules.target - top_throw)
        count_up = 0 in steps and 1 in numbers and steps <= {0, 1, 1 + rules.hit_bonus} and rules.target > 6
        if are_too_low or count_up or min(numbers) < 0:
            raise Place(self._table.section).fault(
                "these look like points for rounds won: write each turn's total, or OUT"
            )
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
