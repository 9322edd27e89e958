"""The turns of a log, a scoresheet or a user's function become arrays here. Each different cell is read only once."""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache, partial
from typing import Any, TypeVar

import numpy as np

from rollorstop.evidence.events import NO_TURN
from rollorstop.evidence.rounds import ANY_BUST, LoggedRounds
from rollorstop.evidence.setup import Setup
from rollorstop.evidence.tally import Tally
from rollorstop.exact.arrays import Array
from rollorstop.game.checked_variant import CheckedVariant
from rollorstop.game.rules import turn_of
from rollorstop.game.scoresheet import Entry, choices_shown
from rollorstop.game.turn import OUT
from rollorstop.reading.cells import CellError, read_entry
from rollorstop.reading.options import final_of
from rollorstop.text import shown

Cell = TypeVar("Cell", bound=Hashable)

BATCH_ROWS = 2**11  # stays in the processor's cache
MOST_CACHED = 2**13  # different cells
NOT_TAKEN = ("", "nan")  # a data frame has the second for the first
NO_TURN_HINT = "If a seat may get no turn, add `variant`, such as hit-ends or last-stands"


@lru_cache(maxsize=MOST_CACHED)
def logged_entry(cell: str) -> Entry:
    """Return a turn as a program writes it: -1 is out too. A list is refused, since it may hold all the totals."""
    if not cell:
        raise CellError(f"the cell is empty: write the total, or OUT. {NO_TURN_HINT}")
    return read_entry({"-1": "out", "-1.0": "out"}.get(cell, cell) if cell[:1] != "[" else f"the list {cell}")


@lru_cache(maxsize=16)
def entry_reader(variant: CheckedVariant | None) -> Callable[[str], Entry]:
    """Return the function that reads a log's cells. Under a variant only totals count, and a turn may not be taken."""

    def entry_of(cell: str) -> Entry:
        assert variant
        if cell.lower() in NOT_TAKEN:
            return Entry(NO_TURN, (), out=False)
        entry = logged_entry(cell)
        if entry.throws and not variant.keeps("lands"):
            raise CellError(f"{shown(cell)} lists throws, which this variant does not just add up: write the total")
        return entry._replace(throws=())

    return entry_of if variant else logged_entry


def logged_turns(
    tally: Tally, rows: Sequence[int], columns: Sequence[Sequence[Cell]], entry_of: Callable[[Cell], Entry]
) -> LoggedRounds:
    """Return the rounds in some columns of cells, each as a game by itself. Their throws go straight to the tally."""
    fields = partial(_fields, tally.setup, entry_of)
    finals, totals, rolled_on, first, has_throws = np.array([decoded(each, fields) for each in columns]).swapaxes(0, 1)
    for cells in columns if has_throws.any() else ():
        first_rows = dict(zip(reversed(cells), reversed(rows), strict=True))
        for cell, times in Counter(cells).items():
            tally.add_throws(entry_of(cell).throws, times, first_rows[cell])
    numbers = np.zeros(len(rows), np.int64)
    return LoggedRounds(
        np.fromiter(rows, np.int64), numbers, finals, rolled_on, first * has_throws.any(), totals, None, throws={}
    )


@lru_cache(maxsize=MOST_CACHED)
def _fields(setup: Setup, entry_of: Callable[[Cell], Entry], cell: Cell) -> tuple[int, int, int, int, bool]:
    """Return a turn's final, its total as it fell, the last that was rolled on, its first throw, and if more follow."""
    rules = setup.rules
    turn = turn_of(rules)
    entry = entry_of(cell)
    total = min(entry.total, ANY_BUST)
    fallen = ANY_BUST if entry.out and total <= rules.target else total
    choices = choices_shown(turn, entry) if entry.throws else ()
    rolled_on = max((reached for reached, _, played in choices if played == "roll"), default=0)
    first_throw = entry.throws[0] if entry.throws else total * (total <= turn.top_throw and not entry.out)
    return OUT if entry.out else final_of(setup, total), fallen, rolled_on, first_throw, bool(entry.throws)


def decoded(cells: Sequence[Cell], decode: Callable[[Cell], Any]) -> Array:
    """Return what some cells stand for, with a row for each field."""
    index = {cell: number for number, cell in enumerate(set(cells))}
    return np.array(list(map(decode, index)), np.int64)[np.fromiter(map(index.__getitem__, cells), np.intp)].T
