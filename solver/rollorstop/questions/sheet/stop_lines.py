"""Policies are boiled down to lines of a table, without losing a decision."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby

from rollorstop.game.stop_rule import StopRule

Span = tuple[int, int]  # inclusive
Cells = tuple[StopRule, ...]
UNKNOWN = StopRule(stop=-1, roll=-1)  # the cell of a game that was not solved, which fits no rule


@dataclass(frozen=True)
class StopLine:
    """A line of a table of stop rules. It holds for a span of keys, and of leaders and throws unless those are None."""

    keys: Span
    leaders: Span | None
    rolls: Span | None
    cells: Cells


def merged(rows: Iterable[tuple[int, Cells]]) -> list[tuple[Span, Cells]]:
    """Return the keyed rows with neighbours joined wherever they agree, each with its span of keys."""
    spans: list[tuple[Span, Cells]] = []
    for key, cells in rows:
        if spans and all(one == other or one.fits(other) for one, other in zip(spans[-1][1], cells, strict=True)):
            (first, _), earlier = spans.pop()
            spans.append(((first, key), tuple(map(StopRule.union, earlier, cells))))
        else:
            spans.append(((key, key), cells))
    return spans


def lines_of(
    keys: Iterable[int],
    leaders: Callable[[int], Sequence[int]],
    rolls: Sequence[int],
    cells: Callable[[int, int, int], Cells],
) -> list[StopLine]:
    """Return the fewest lines, told apart by leaders and throws only where those matter.

    `cells` gives the row for a key, a count of leaders among `leaders(key)`, and a count of throws.
    """
    if not rolls:
        return []
    # Rows are merged by leaders, then by keys, then by throws. Until then a row has the cells of all throws in turn.
    rows_by_key = {
        key: merged(
            (count, tuple(cell for thrown in rolls for cell in cells(key, count, thrown))) for count in leaders(key)
        )
        for key in keys
    }
    blocks: list[tuple[Span, Span | None, Cells]] = []
    for ignores_leaders, run in groupby(rows_by_key.items(), lambda item: len(item[1]) == 1):
        if ignores_leaders:
            blocks += [(key_span, None, row) for key_span, row in merged((key, row) for key, [(_, row)] in run)]
        else:
            blocks += [((key, key), leader_span, row) for key, rows in run for leader_span, row in rows]
    lines = []
    for key_span, leader_span, row in blocks:
        width = len(row) // len(rolls)
        by_rolls = merged((thrown, row[index * width : (index + 1) * width]) for index, thrown in enumerate(rolls))
        lines += [
            StopLine(keys=key_span, leaders=leader_span, rolls=roll_span if len(by_rolls) > 1 else None, cells=part)
            for roll_span, part in by_rolls
        ]
    return lines
