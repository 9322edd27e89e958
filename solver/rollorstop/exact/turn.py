"""One turn, solved backwards for its values and played forwards for its endings.

Given the worth of each way of ending, the value of a position is

    value(total) = max(worth(total), roll(total))
    roll(total)  = the mean over all throws of value(total + throw), or of worth(out) past the target

without the first term while a throw is owed, and without the second once the turn is over.
A round and a match differ only in the worths.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from rollorstop.exact.arrays import Array, integers
from rollorstop.game.turn import OUT, Stops, Turn


def roll_values(turn: Turn, worth: Array, counts: range) -> Array:
    """The value of rolling on and then playing best, indexed by count of throws, total and case.

    `worth` has a row for each ending, with OUT first, and a column for each case. It holds floats, or
    integers that are multiples of `turn.scale`, which keeps every division exact. `counts` are the numbers
    of throws to answer for; they must run up to the last one that the rules tell apart.
    """
    exact = worth.dtype == object
    ways = integers(turn.throws.get(throw, 0) for throw in range(1, max(turn.throws, default=0) + 1))
    busts = integers(turn.busts)
    if not exact:
        ways, busts = (ways / turn.outcomes).astype(float), (busts / turn.outcomes).astype(float)

    rolling = np.empty((len(counts), *worth.shape), worth.dtype)
    later = worth
    for rolls in reversed(counts):
        value = worth.copy()
        after = value if turn.counted(rolls + 1) == rolls else later
        for total in range(turn.target, -1, -1):
            ahead = after[total + 1 : total + 1 + len(ways)]
            roll = ways[: len(ahead)] @ ahead
            if turn.busts[total]:
                roll += busts[total] * worth[OUT]
            if exact:
                roll //= turn.outcomes
            rolling[rolls - counts.start, total] = roll
            value[total] = roll if turn.owes(rolls) else np.maximum(worth[total], roll)
        later = value
    return rolling


class Endings(NamedTuple):
    """How a turn ends under some stops, in weights over `turn.scale`."""

    finals: dict[int, int]  # rising from OUT, without those that cannot happen
    throws: int  # their mean number


@lru_cache(maxsize=2048)
def endings(turn: Turn, stops: Stops) -> Endings:
    finals, throws = [0] * (turn.target + 1), 0
    arriving = [turn.scale] + [0] * turn.target
    for rolls in range(turn.counted(turn.longest) + 1):
        stopping = turn.stops_after(stops, rolls)
        after = arriving if turn.counted(rolls + 1) == rolls else [0] * (turn.target + 1)
        for total, weight in enumerate(arriving):
            if stopping >> total & 1:
                finals[total] += weight
            elif weight:
                throws += weight
                share = weight // turn.outcomes
                for throw, ways in turn.throws.items():
                    if total + throw > turn.target:
                        break
                    after[total + throw] += share * ways
        arriving = after
    finals[OUT] = turn.scale - sum(finals)
    return Endings({final: weight for final, weight in enumerate(finals) if weight}, throws)


class Options:
    """Both choices at every position of one turn, in weights over `scale`."""

    def __init__(self, turn: Turn, worth: Array, scale: int) -> None:
        self.turn, self.scale = turn, scale * turn.scale
        self._worth = worth * turn.scale
        counts = range(min(turn.counted(turn.longest) + 1, turn.max_rolls or turn.longest + 1))
        self._rolling = roll_values(turn, self._worth[:, None], counts)[:, :, 0]

    def stop(self, total: int, rolls: int) -> int | None:
        return None if self.turn.owes(rolls) else int(self._worth[total])

    def roll(self, total: int, rolls: int) -> int | None:
        return None if self.turn.is_over(rolls) else int(self._rolling[self.turn.counted(rolls), total])
