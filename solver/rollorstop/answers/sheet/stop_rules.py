"""Policies are boiled down to lines of a table, without losing a decision."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from rollorstop.game.ties import members
from rollorstop.game.turn import Totals


class StopRule(NamedTuple):
    """The totals at which to stop and those at which to roll, among those at which the choice can come up."""

    stop: Totals = 0
    roll: Totals = 0

    @classmethod
    def among(cls, choices: Totals, stops: Totals) -> "StopRule":
        """Return the rule that stops at the `stops` among the `choices`, and rolls at the others."""
        return cls(stop=choices & stops, roll=choices & ~stops)

    def fits(self, other: "StopRule") -> bool:
        """Return whether the two rules agree wherever both have a say."""
        return not (self.stop & other.roll or self.roll & other.stop)

    def union(self, other: "StopRule") -> "StopRule":
        """Return the rule that says all that either says."""
        return StopRule(self.stop | other.stop, self.roll | other.roll)

    @property
    def stop_at(self) -> int | None:
        """The total from which to stop, if one number says it: the rule must roll only below that total."""
        lowest_bit = self.stop & -self.stop
        return lowest_bit.bit_length() - 1 if lowest_bit > self.roll and not self.stop & self.roll else None

    def ranges(self) -> list[tuple[int, int | None]]:
        """Return the runs of totals at which to stop. A run that no roll follows has no upper end.

        >>> StopRule(stop=0b1100_1100, roll=0b0011_0010).ranges()
        [(2, 3), (6, None)]
        """
        runs = groupby(members(self.stop | self.roll), lambda total: self.stop >> total & 1)
        stopping = [list(run) for stops, run in runs if stops]
        return [(run[0], run[-1] if self.roll >> run[-1] else None) for run in stopping]


Span = tuple[int, int]  # inclusive
Cells = tuple[StopRule, ...]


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
        if spans and all(map(StopRule.fits, spans[-1][1], cells)):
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
