"""A role for each column of a grid. Each is given once, by the first of `RULES` that claims the column."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import NamedTuple

from rollorstop.game.limits import LIMITS
from rollorstop.game.ties import TIES
from rollorstop.reading.cells import CellError, counts_up, is_value, read_entry
from rollorstop.reading.given import Given, highest_bust
from rollorstop.reading.outcomes import FLAGS
from rollorstop.reading.tables.delimited import rises
from rollorstop.reading.tables.grid import CellGrid
from rollorstop.reading.vocabulary import (
    GAMES,
    MEASURED,
    PARAMETERS,
    PLAYERS,
    RIVALS,
    ROUND,
    ROUNDS,
    RUN,
    SEAT,
    SWEPT,
    THRESHOLD,
    THROW,
    TOTAL,
    WINNER,
    Meaning,
    Seat,
    label_of,
    meaning,
)

# Beside ROUND, SEAT and WINNER: what was played; a turn's final in a log; what a row is about; figures; nothing.
PARAMETER, FINAL, KEY, MEASURE, BLANK = "parameter", "final", "key", "measure", "blank"
UNITS = {"count", "rate", "%"}
SAMPLE_ROWS = 1000


class Column(NamedTuple):
    role: str
    label: Meaning


class _Sample:
    """The first rows of a grid by column, and the roles given so far."""

    def __init__(self, grid: CellGrid, given: Given) -> None:
        rows = [cells for _, cells in grid.peek(SAMPLE_ROWS)]
        self.header, self.labels, self.height = grid.header, list(map(label_of, grid.header)), len(rows)
        self.cells = [[cells[column] for cells in rows] for column in range(len(grid.header))]
        self.lacks_threshold = given.has_k and all(label.topic != THRESHOLD for label in self.labels)
        self.title = label_of(grid.title)
        self.roles: dict[int, str] = {}
        self.highest = highest_bust(replace(given.rules, target=given.target or LIMITS["target"]))

    def free(self, *topics: str | None) -> list[int]:
        """The columns that have no role yet, or those of them with one of these topics."""
        free = (column for column in range(len(self.header)) if column not in self.roles)
        return [column for column in free if not topics or self.labels[column].topic in topics]

    def plain(self, *topics: str | None) -> list[int]:
        """And with no seat, number or name in their heading."""
        return [column for column in self.free(*topics) if self.labels[column] == Meaning(self.labels[column].ideas)]

    def has(self, *roles: str) -> bool:
        return any(role in roles for role in self.roles.values())

    def mostly(self, column: int, test: Callable[[str], object]) -> bool:
        return sum(bool(test(cell)) for cell in self.cells[column][:50]) > 0.8 * min(self.height, 50)

    def is_final(self, cell: str) -> bool:
        """Is it a turn's total, rather than a count or a rate? What is neither is a fault, and is reported later."""
        try:
            return read_entry(cell).total <= self.highest
        except CellError:
            return not is_value(cell) or "-" in cell or "#" in cell

    @property
    def lists_winners(self) -> bool:
        """Is each winner there once, beside a single figure?"""
        return len(self.free()) == 2 and any(len(set(self.cells[c])) == self.height > 1 for c in self.plain(WINNER))

    @property
    def is_counted(self) -> bool:
        """Does some column hold counts or rates, as no log's does?"""
        labels = (label for label in self.labels if label.seat is None and not label.name)
        is_titled = self.title.topic in (*MEASURED, *SWEPT) and not any(self.header)
        return is_titled or any(label.ideas & UNITS and THROW not in label.ideas for label in labels)


def _blank(sample: _Sample) -> Iterable[int]:
    """An empty column may still be a player's, whose turns are then missed."""
    for column in sample.free():
        label = sample.labels[column]
        if not any(sample.cells[column]) and label.seat is None and (label.topic or not sample.header[column]):
            yield column


def _rounds(sample: _Sample) -> Iterable[int]:
    """Headed so; or first, and counting up."""
    yield from sample.plain(ROUND, RUN)
    if (first := sample.free()[:1]) and len(sample.free()) > 1:
        label = sample.labels[first[0]]
        numbers_rows = label.seat is None and label.number is None and label.topic in (None, GAMES, ROUNDS)
        if numbers_rows and (sample.height > 2 or not label.name) and sample.height > 1 + (not any(sample.header)):
            yield from first if counts_up(sample.cells[first[0]][:20]) else []


def _parameters(sample: _Sample) -> Iterable[int]:
    is_histogram = sample.plain(TOTAL) and meaning("count") not in sample.labels and not sample.free(*MEASURED)
    for column in sample.free():
        label, cells = sample.labels[column], sample.cells[column]
        if label.topic == "ties" and cells[0].lower() in TIES:
            sample.labels[column] = label = meaning("tie_rule")
        elif label.topic in (GAMES, ROUNDS) and (sample.lists_winners or (is_histogram and not sample.has(ROUND))):
            sample.labels[column] = label = meaning("count")
        elif label.topic == "dice" and len(set(cells)) > 2:
            sample.labels[column] = label = meaning(THROW)
        elif column == 0 and label.name and sample.lacks_threshold and len(cells) > 1 and rises(cells):
            sample.labels[column] = label = meaning(THRESHOLD)
        names_seats = label.topic == PLAYERS and len(cells) > 1 and (counts_up(cells) or not cells[0].isdecimal())
        if label.topic in PARAMETERS and label.number is None and not (label.name or names_seats):
            yield column


def _seats(sample: _Sample) -> Iterable[int]:
    """Beside a Dealer's column, the Player's is one like it. Of a name and a number, the number gives the seat."""
    if any(sample.labels[column].seat in RIVALS for column in sample.free(None, TOTAL)):
        return []
    columns = sample.plain(SEAT, PLAYERS)
    return [column for column in columns if counts_up(list(dict.fromkeys(sample.cells[column])))][:1] or columns[-1:]


def _winners(sample: _Sample) -> Iterable[int]:
    if (
        sample.is_counted
        or sample.height == 1
        or sample.lists_winners
        or (sample.free(*MEASURED) and not sample.has(ROUND) and sample.height < 20)
    ):
        return []
    in_words = [c for c in sample.plain(TOTAL) if sample.header[c].lower() in ("result", "outcome")]
    seats = {str(seat) for seat in range(sum(label.seat is not None for label in sample.labels) + 1)}
    in_words = [
        c for c in in_words if {"1", "2"} <= set(sample.cells[c]) <= seats or not all(map(is_value, sample.cells[c]))
    ]
    return [
        *sample.plain(WINNER),
        *(in_words if sample.has(ROUND) or len(sample.free()) > 2 or sample.height > 20 else []),
    ]


def _finals(sample: _Sample) -> Iterable[int]:
    """The columns of a log that say how the turns ended."""
    columns = _turn_column(sample) if sample.has(SEAT) else _seat_columns(sample)
    is_long = sample.height == SAMPLE_ROWS  # too long for a summary, whatever its cells
    holds_finals = all(sample.mostly(column, sample.is_final) for column in columns)
    if sample.is_counted or not (is_long or (holds_finals and _is_log(sample, columns))):
        return []
    for column in columns:
        sample.labels[column] = sample.labels[column]._replace(seat=_whose(sample, column))
    return columns


def _turn_column(sample: _Sample) -> list[int]:
    """Where the seats come round again, a row is a turn or a throw."""
    [seats] = (sample.cells[column] for column, role in sample.roles.items() if role == SEAT)
    return (sample.plain(TOTAL) or sample.plain(THROW))[-1:] if len(set(seats)) < len(seats) else []


def _seat_columns(sample: _Sample) -> list[int]:
    """Siblings get their role together: numbered seats, else names, else a lone total or throw."""
    found: dict[Seat, int] = {}
    for column in (*sample.free(TOTAL), *sample.free(None, SEAT, ROUND)):
        if not sample.labels[column].ideas & UNITS:
            found.setdefault(_whose(sample, column), column)
    numbered = [column for seat, column in found.items() if isinstance(seat, int) or seat in (*RIVALS, "Player")]
    named = [column for seat, column in found.items() if seat and any(map(is_value, sample.cells[column]))]
    named = [column for column in named if not _is_the_best(sample, column, named)]
    lone = [found[None]] if None in found else sample.plain(THROW)[-1:] if sample.has(ROUND) else []
    return sorted(numbered or (named if len(named) > 1 or not lone else lone))


def _is_log(sample: _Sample, finals: list[int]) -> bool:
    """Without a column of rounds, a log is several rows with no sign of a summary: no counts, and no key."""
    if any(role == ROUND and sample.labels[column].topic == ROUND for column, role in sample.roles.items()):
        return True
    first = min(column for column in range(len(sample.header)) if sample.roles.get(column) != BLANK)
    others = set(sample.free()) - set(finals) - set(sample.free(*MEASURED, THROW))
    is_histogram = sample.labels[first] == meaning(TOTAL) and others and not sample.has(WINNER)
    has_key = is_histogram or not (first in finals or sample.has(ROUND, SEAT))
    has_counts = any(
        cell.lower() not in FLAGS for column in sample.free(*MEASURED) for cell in sample.cells[column][:50]
    )
    return sample.height > 1 and not (has_counts or has_key)


def _whose(sample: _Sample, column: int) -> Seat:
    label = sample.labels[column]
    if label.seat is not None or label.number is not None:
        return label.number if label.seat is None else label.seat
    if SEAT in label.ideas and label.ideas <= {SEAT, TOTAL} and not label.name:
        return "Player"
    return label.name or None if label.topic == TOTAL else sample.header[column] or f"column {column + 1}"


def _is_the_best(sample: _Sample, column: int, siblings: list[int]) -> bool:
    """A column headed max is Max's, unless it only ever repeats another's total."""
    if sample.header[column].lower() not in ("max", "best", "highest") or sample.height < 10:
        return False
    others = zip(*(sample.cells[each] for each in siblings if each != column), strict=True)
    return all(own in (*rest, "0") for own, rest in zip(sample.cells[column], others, strict=False))


def _keys(sample: _Sample) -> Iterable[int]:
    """What each row of a summary is about: a total or a winner that is counted, or else what the first column says."""
    if sample.has(FINAL, WINNER) or len(sample.header) == 1:
        return []
    if sample.height > 1 and (counted := sample.plain(TOTAL, WINNER)) and not sample.free(*MEASURED):
        return counted[:1]
    first = sample.free()[:1]
    if not first or first == sample.free()[-1:] or sample.labels[first[0]].seat is not None:
        return []
    label, has_words = sample.labels[first[0]], not all(map(is_value, sample.cells[first[0]]))
    leads = not any(role != BLANK and column < first[0] for column, role in sample.roles.items())
    if label.topic in MEASURED:
        return first if has_words and not any(map(is_value, sample.cells[first[0]])) else []
    if has_words:
        return (
            first
            if not sample.has(SEAT) or any(label_of(cell).topic in MEASURED for cell in sample.cells[first[0]])
            else []
        )
    is_key = leads and sample.height > 1 and not label.ideas & UNITS and label.number is None
    return first if is_key and not sample.has(SEAT) and label.topic in (None, TOTAL) else []


RULES: list[tuple[str, Callable[[_Sample], Iterable[int]]]] = [
    (BLANK, _blank),
    (ROUND, _rounds),
    (PARAMETER, _parameters),
    (SEAT, _seats),
    (WINNER, _winners),
    (FINAL, _finals),
    (KEY, _keys),
    (MEASURE, _Sample.free),
]


def columns_of(grid: CellGrid, given: Given) -> list[Column]:
    sample = _Sample(grid, given)
    for role, rule in RULES:
        sample.roles |= dict.fromkeys(list(rule(sample)) if sample.free() else [], role)
    return [Column(sample.roles[column], label) for column, label in enumerate(sample.labels)]


def having(columns: Iterable[Column], *roles: str) -> list[int]:
    return [index for index, column in enumerate(columns) if column.role in roles]
