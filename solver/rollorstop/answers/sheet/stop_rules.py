"""Policies boiled down to lines of a table, without losing a decision."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from rollorstop.game.ties import members
from rollorstop.game.turn import Totals


class StopRule(NamedTuple):
    """Where to stop and where to roll, among the totals at which the choice can come up."""

    stop: Totals = 0
    roll: Totals = 0

    @classmethod
    def among(cls, choices: Totals, stops: Totals) -> "StopRule":
        return cls(choices & stops, choices & ~stops)

    def fits(self, other: "StopRule") -> bool:
        """Do the two agree wherever both have a say?"""
        return not (self.stop & other.roll or self.roll & other.stop)

    def union(self, other: "StopRule") -> "StopRule":
        return StopRule(self.stop | other.stop, self.roll | other.roll)

    @property
    def stop_at(self) -> int | None:
        """The total from which to stop, if one number says it."""
        lowest = self.stop & -self.stop
        return lowest.bit_length() - 1 if lowest > self.roll and not self.stop & self.roll else None

    def ranges(self) -> list[tuple[int, int | None]]:
        """The runs of totals at which to stop. A run that no roll follows has no upper end.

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
    """A row of numbers. It holds for a span of keys, and of leaders and throws unless those are None."""

    keys: Span
    leaders: Span | None
    rolls: Span | None
    cells: Cells


def merged(rows: Iterable[tuple[int, Cells]]) -> list[tuple[Span, Cells]]:
    """Neighbouring rows joined wherever they agree."""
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
    """The fewest lines, told apart by leaders and throws only where those matter.

    `cells` gives the row for a key, a count of leaders among `leaders(key)`, and a count of throws.
    """
    if not rolls:
        return []
    by_leaders = {
        key: merged((count, tuple(cell for r in rolls for cell in cells(key, count, r))) for count in leaders(key))
        for key in keys
    }
    blocks: list[tuple[Span, Span | None, Cells]] = []
    for plain, run in groupby(by_leaders.items(), lambda item: len(item[1]) == 1):
        if plain:
            blocks += [(span, None, row) for span, row in merged((key, rows[0][1]) for key, rows in run)]
        else:
            blocks += [((key, key), span, row) for key, rows in run for span, row in rows]
    lines = []
    for span, counts, row in blocks:
        width = len(row) // len(rolls)
        by_rolls = merged((r, row[i * width : (i + 1) * width]) for i, r in enumerate(rolls))
        lines += [StopLine(span, counts, thrown if len(by_rolls) > 1 else None, part) for thrown, part in by_rolls]
    return lines
