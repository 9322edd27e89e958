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
    rolling = np.empty((len(counts), *worth.shape), worth.dtype)
    later, throws = worth, _throws(turn, exact)
    for rolls in reversed(counts):
        value = np.empty_like(worth)
        after = value if turn.counted(rolls + 1) == rolls else later
        for total in range(turn.target, -1, -1):
            (ways, busts, outcomes), roll = throws[total], rolling[rolls - counts.start, total]
            np.matmul(ways, after[total + 1 : total + 1 + len(ways)], out=roll)
            if turn.busts[total]:
                roll += busts * worth[OUT]
            if exact:
                roll //= outcomes
            np.maximum(roll if turn.owes(rolls) else worth[total], roll, out=value[total])
        later = value
    return rolling


@lru_cache(maxsize=16)
def _throws(turn: Turn, exact: bool) -> list[tuple[Array, float, int]]:
    """For each total: the ways of adding 1, 2, ... within the target, those that go out, and all. Or their chances."""
    ways = {
        throw: integers(throw.ways.get(pips, 0) for pips in range(1, min(throw.top, turn.target) + 1))
        for throw in turn.throws
    }
    if not exact:
        ways = {throw: (each / throw.outcomes).astype(float) for throw, each in ways.items()}
    return [
        (ways[throw][: turn.target - total], busts if exact else busts / throw.outcomes, throw.outcomes)
        for total, (throw, busts) in enumerate(zip(turn.throw_by_total, turn.busts, strict=True))
    ]


class Endings(NamedTuple):
    """How a turn ends under some stops, in weights over `turn.scale`."""

    finals: dict[int, int]  # rising from OUT, without those that cannot happen
    throws: int  # their mean number


@lru_cache(maxsize=2048)
def endings(turn: Turn, stops: Stops) -> Endings:
    return endings_from(turn, stops, 0, 0)


def endings_from(turn: Turn, stops: Stops, start: int, thrown: int) -> Endings:
    """For a player who rolls on `start` after so many throws, and then keeps to the stops."""
    finals, arriving, throws = [0] * (turn.target + 1), [0] * (turn.target + 1), 0
    arriving[start] = turn.scale
    for rolls in range(turn.counted(thrown), turn.counted(turn.longest) + 1):
        stopping = turn.stops_after(stops, rolls) & ~(1 << start)
        after = arriving if turn.counted(rolls + 1) == rolls else [0] * (turn.target + 1)
        for total, weight in enumerate(arriving):
            if stopping >> total & 1:
                finals[total] += weight
            elif weight:
                throws += weight
                throw = turn.throw_by_total[total]
                share = weight // throw.outcomes
                for pips, ways in throw.ways.items():
                    if total + pips > turn.target:
                        break
                    after[total + pips] += share * ways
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
