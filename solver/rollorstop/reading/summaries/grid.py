"""A table that is no log becomes figures here. Each cell has its column's label, and what its row is about."""

import re
from collections import Counter
from collections.abc import Iterator

from more_itertools import all_equal, all_unique, first, take

from rollorstop.evidence.claims import ALL_OUT, BUSTS, FINAL, NOBODY, TIES, WINS
from rollorstop.files.section import Row
from rollorstop.files.tables import Table
from rollorstop.game import ties
from rollorstop.game.limits import LIMITS
from rollorstop.game.turn import OUT
from rollorstop.reading.cells import NO_NUMBER, OUT_WORDS, counts_up, is_value, read_whole
from rollorstop.reading.figure import Figure
from rollorstop.reading.labels import (
    COUNT,
    GAME,
    GAMES,
    INDEXES,
    RESULT,
    RESULTS,
    ROUND,
    RUN,
    SEAT,
    SETTINGS,
    TARGET,
    THRESHOLD,
    TOTAL,
    UNKNOWN,
    WINNER,
    Label,
    columns_of,
    label_of,
    seat_label,
)
from rollorstop.reading.options import Options, habit_of
from rollorstop.reading.outcomes import NO_ONE, winners_in
from rollorstop.reading.refusals import NeedsOptionError, NoMeaningError
from rollorstop.reading.seating import asking_for_players
from rollorstop.text import shown

MOST_FIGURES = 50_000  # in a summary
OF_NO_SEAT = (TIES, NOBODY, ALL_OUT)  # which may have a row among the seats'


class Grid:
    """A summary's table, whose rows are about seats, totals or runs."""

    def __init__(self, table: Table, labels: list[Label], options: Options, players: int | None) -> None:
        if Label(WINNER) in labels and all(each.topic in (WINNER, *INDEXES) or each == Label() for each in labels):
            table = _winners_counted(table, labels.index(Label(WINNER)), options)
            labels = [Label(WINNER), Label(unit=COUNT), Label(GAMES)]
        if labels[:2] == [Label(TOTAL), Label(GAMES)]:  # in a histogram, those are the games that ended so
            labels = [Label(TOTAL), Label(unit=COUNT), *labels[2:]]
        self._table = table
        self._labels = labels
        self._names = options.names
        self.rows = take(MOST_FIGURES, table.rows)
        for row in table.rows:
            raise NoMeaningError(table.at(row), f"this is no log, and a summary may have {MOST_FIGURES:,} rows")
        has_bare_counts = any(not label.topic and label != Label() for label in labels)
        self._total_column = first(self._having(TOTAL), None) if has_bare_counts else None
        self._seat_columns = self._having(SEAT, *[WINNER] * has_bare_counts)
        if not self._seat_columns and labels[0] in (Label(), Label(UNKNOWN)) and not is_value(table.columns[0][0]):
            self._seat_columns = [0]  # words that stand first in their rows can only say whose those are
        # A position may be a rank, and a player may change seats.
        self._seat_columns.sort(key=lambda at: {"seat": 0, "position": 2}.get(table.header[at].lower(), 1))
        self.are_runs, self._are_seats = self._keyless_rows(options, players)
        self._run_columns = [
            at for at in self._having(GAME, ROUND) if self.are_runs or not all_unique(table.columns[at])
        ]
        self._seats_thresholds = list(filter(self._has_one_for_each_seat, self._having(THRESHOLD)))

    def _having(self, *topics: str) -> list[int]:
        """Return the columns that have one of these topics, and name no seat."""
        return [column for column in columns_of(self._labels, *topics) if self._labels[column].seat is None]

    def _keyless_rows(self, options: Options, players: int | None) -> tuple[bool, bool]:
        """Return whether rows with no seat or total are runs, and whether they are the seats in order.

        They are neither if an unknown column may tell them apart in some other way.
        """
        table = self._table
        is_numbered = bool(self._having(GAME, ROUND))
        has_index = not table.header[0] and counts_up(table.columns[0])
        has_unknown = len(self._having(UNKNOWN, TOTAL, RESULT, WINNER, "")) > has_index
        may_be_games = is_numbered and not self._having(GAMES)
        if self._seat_columns or self._total_column is not None or len(self.rows) == 1:
            return False, False
        if (has_unknown or may_be_games) and not options.columns:
            return False, False
        is_swept = is_numbered or any(not all_equal(table.columns[column]) for column in self._having(*SETTINGS))
        are_runs = is_swept or bool(options.seat) or any(label.seat is not None for label in self._labels)
        if (
            not (are_runs or players or options.columns)
            and self._having(*RESULTS)
            and len(self.rows) <= LIMITS["players"]
        ):
            meaning = "if the rows are the seats in their order of play"
            raise NeedsOptionError(table.place, "no seat is named", "players", len(self.rows), meaning)
        return are_runs, not are_runs and (bool(options.columns) or len(self.rows) == players)

    def is_a_line(self, row: Row) -> bool:
        """Return whether a row is only a label and its figure, as "Games, 20000" under the table is."""
        filled = list(filter(None, row.cells))
        has_results = self._total_column is not None or any(label.topic in RESULTS for label in self._labels)
        topics = (*SETTINGS, *(OF_NO_SEAT if has_results else RESULTS))
        return len(filled) == 2 and label_of(filled[0], self._names).topic in topics

    def figures(self, row: Row, number: int) -> Iterator[Figure]:
        """Yield a figure for each cell of the row with this number, but for those that say what the row is about."""
        table = self._table
        cells = row.cells
        total = None if self._total_column is None else _total_in(cells[self._total_column])
        about = Label(seat=number) if self._are_seats else self._about(cells, total)
        keys = [*self._seat_columns, self._total_column, None if table.header[0] else 0]
        owner = cells[first(self._seat_columns, 0)] if about.topic else ""
        if about.topic == UNKNOWN and re.fullmatch(NO_NUMBER, owner):
            raise table.at(row).fault(f"{shown(owner)} stands where the row's seat, total or threshold should")
        for column, (heading, cell) in enumerate(zip(table.header, cells, strict=True)):
            is_missing = not (cell or about.topic) and total is None
            if column not in keys and (cell or is_missing):
                label = self._label(column, cell, about, total)
                yield Figure(table.at(row), f"{owner} {heading}".strip(), label, cell, total, owner)

    def _about(self, cells: list[str], total: int | None) -> Label:
        """Return the seat that a row is about, or a result such as ties. Its topic is UNKNOWN if it is neither."""
        is_number = re.search(r"\d", cells[0]) or habit_of(cells[0])
        is_note = self._labels[0].topic in (TARGET, THRESHOLD, GAMES) and not is_number and self.rows[1:]
        if is_note or (self._total_column is not None and total is None):
            return Label(UNKNOWN)
        if not self._seat_columns:
            return Label()
        column = self._seat_columns[0]
        cell = _winner(cells[column]) if self._labels[column].topic == WINNER else cells[column]
        topic, seat, _ = seat_label(cell, self._names)
        if seat is None:
            return Label(topic if topic in OF_NO_SEAT else UNKNOWN)
        return Label(topic if topic in RESULTS else "", seat)

    def _label(self, column: int, cell: str, about: Label, total: int | None) -> Label:
        """Return what a cell is, given what its row is about."""
        topic, named, unit = own = self._labels[column]
        seat = about.seat if named is None else named
        if about.topic == UNKNOWN or about.seat not in (None, seat):
            return Label(UNKNOWN)
        if topic == TIES and cell.lower() in ties.TIES:
            return Label("tie rule")
        if column in self._run_columns:
            return Label(RUN)
        if topic in SETTINGS:
            return own._replace(seat=seat) if column in self._seats_thresholds else own
        if about.topic:  # as in a row of ties under the wins
            return Label(about.topic if topic in ("", WINS) else UNKNOWN, seat, unit)
        if not topic and own != Label():
            return Label(self._counted(total), seat, unit)
        return Label(topic if total is None else UNKNOWN, seat, unit)

    def _counted(self, total: int | None) -> str:
        """Return the topic of a column whose heading has only a seat or a unit."""
        if total is None:
            return WINS if self._having(WINNER) else UNKNOWN
        return UNKNOWN if re.search("(?i)winn(?:ing|er)", self._table.title) else FINAL  # winners are only some turns

    def _has_one_for_each_seat(self, column: int) -> bool:
        """Return whether a column of thresholds gives each seat its own, and so is not swept."""
        pairs = {(cells[first(self._seat_columns, 0)], cells[column]) for _, cells in self._table.sample}
        return len(pairs) == len(dict(pairs))


def _total_in(cell: str) -> int | None:
    """Return the total that a row of a histogram counts, if it says one."""
    return OUT if cell.lower() in (*OUT_WORDS, "-1") or label_of(cell).topic == BUSTS else read_whole(cell)


def _winner(cell: str) -> str:
    """Return a cell in a column of winners, with one word for all that say that nobody won alone."""
    return "tie" if cell.lower() in NO_ONE else cell


def _winners_counted(table: Table, column: int, options: Options) -> Table:
    """Return a log that has winners but no totals as a table of how often each won, and of how many games."""
    counts = Counter(_winner(cells[column]) for _, cells in table.rows)
    if "0" in counts and not options.players:  # it may be the first seat or a tie
        raise asking_for_players(table.place)
    if str(options.players) in counts:
        counts += Counter(tie=counts.pop("0", 0))
    if options.in_match or any(winners_in(cell, options.names)[1:] for cell in counts):
        raise table.place.fault("without each seat's total, a log needs one winner for each round, or tie")
    rows = (Row(table.place.row, [cell, str(count), str(counts.total())]) for cell, count in counts.items())
    return Table(table.section, [table.header[column], "count", GAMES], rows)
