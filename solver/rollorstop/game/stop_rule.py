"""A stop rule says where to stop and where to roll, so that it can be put as one number or a few runs."""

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
