"""One turn, solved backwards for its values and played forwards for its endings.

Given the worth of each way of ending, the value of a position is

    value(total) = max(worth(total), roll(total))
    roll(total)  = the mean over all throws of value(total + throw), or of worth(out) past the target

without the first term while a throw is owed, and without the second once the turn is over.
A round and a match differ only in the worths.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from rollorstop.exact.arrays import Array, integers
from rollorstop.game.turn import OUT, Stops, Turn
from rollorstop.meter import cells, charge, charge_arrays, charge_products, integer_bytes, products

NUMPY_CALLS = 50  # operations, for the calls that one total takes, however few its cases


def roll_values(turn: Turn, worth: Array, counts: range) -> Array:
    """Return the value of rolling on and then playing best, indexed by count of throws, total and case.

    `worth` has a row for each ending, with OUT first, and a column for each case. It holds floats, or
    integers that are multiples of `turn.scale`, which keeps every division exact. `counts` are the numbers
    of throws to answer for; they must run up to the last one that the rules tell apart.
    """
    exact = worth.dtype == object
    _charge_values(turn, worth, len(counts))
    rolling = np.empty((len(counts), *worth.shape), worth.dtype)
    throws = _throws(turn, exact)
    after_one_more = worth
    for rolls in reversed(counts):
        value = np.empty_like(worth)
        after = value if turn.counted(rolls + 1) == rolls else after_one_more
        for total in range(turn.target, -1, -1):
            ways, busts, outcomes = throws[total]
            roll = rolling[rolls - counts.start, total]
            np.matmul(ways, after[total + 1 : total + 1 + len(ways)], out=roll)
            if turn.busts[total]:
                roll += busts * worth[OUT]
            if exact:
                roll //= outcomes
            np.maximum(roll if turn.owes(rolls) else worth[total], roll, out=value[total])
        after_one_more = value
    return rolling


def _charge_values(turn: Turn, worth: Array, counts: int) -> None:
    """Charge the meter for the values of these worths, at so many counts of throws."""
    charge(NUMPY_CALLS * counts * len(worth))
    charge_arrays(3 * counts * worth.nbytes)
    if worth.dtype == object:
        bits = int(worth.max()).bit_length()
        charge(products(counts * worth.size * _throws_that_fit(turn), bits), integer_bytes(counts * worth.size, bits))


def _throws_that_fit(turn: Turn) -> float:
    """Return about how many sums of a throw stay within the target, on average over the totals."""
    return min(len(turn.pips), turn.target / 2)


@lru_cache(maxsize=16)
def _throws(turn: Turn, exact: bool) -> list[tuple[Array, float, int]]:
    """Return for each total the ways of adding 1, 2, ... within the target, the ways of going out, and all ways.

    Unless `exact`, the first two are chances.
    """
    ways = {
        throw: integers(throw.ways.get(pips, 0) for pips in range(1, min(throw.top, turn.target) + 1))
        for throw in turn.throws
    }
    if not exact:
        ways = {throw: (counts / throw.outcomes).astype(float) for throw, counts in ways.items()}
    return [
        (ways[throw][: turn.target - total], busts if exact else busts / throw.outcomes, throw.outcomes)
        for total, (throw, busts) in enumerate(zip(turn.throw_by_total, turn.busts, strict=True))
    ]


class ActionValues:
    """The values of stopping and of rolling at every position of one turn, in weights over `scale`.

    They are worked out for the `counts` of throws; by default, for all that a player can have made.
    """

    def __init__(self, turn: Turn, worth: Array, scale: int, counts: range | None = None) -> None:
        if counts is None:
            counts = range(min(turn.counted(turn.longest) + 1, turn.max_rolls or turn.longest + 1))
        self.turn = turn
        self.scale = scale * turn.scale
        self._worth = worth * turn.scale
        self._rolling = roll_values(turn, self._worth[:, None], counts)[:, :, 0]

    def stop(self, total: int, rolls: int) -> int | None:
        """Return the value of stopping, or None while a throw is owed."""
        return None if self.turn.owes(rolls) else int(self._worth[total])

    def roll(self, total: int, rolls: int) -> int | None:
        """Return the value of rolling, or None once the turn is over."""
        return None if self.turn.is_over(rolls) else int(self._rolling[self.turn.counted(rolls), total])


class Endings(NamedTuple):
    """How a turn ends under some stops, in weights over `turn.scale`."""

    finals: dict[int, int]  # rising from OUT, without those that cannot happen
    throws: int  # their mean number


@lru_cache(maxsize=2048)
def endings(turn: Turn, stops: Stops) -> Endings:
    """Return how a whole turn ends for a player who keeps to the stops."""
    return endings_from(turn, stops, 0, 0)


def endings_from(turn: Turn, stops: Stops, start: int, thrown: int) -> Endings:
    """Return how a turn ends for a player who rolls on `start` after so many throws, and then keeps to the stops."""
    finals: dict[int, int] = defaultdict(int)
    throws = 0
    for _, stopped, rolled in _walk(turn, stops, start, thrown):
        throws += sum(rolled.values())
        for total, weight in stopped.items():
            finals[total] += weight
    if out := turn.scale - sum(finals.values()):
        finals[OUT] = out
    return Endings(dict(sorted(finals.items())), throws)


@lru_cache(maxsize=256)
def last_totals(turn: Turn, stops: Stops) -> dict[int, dict[int, float]]:
    """Return each total on which a turn can end, also past the target, with its chance by the number of throws."""
    if not turn.max_rolls:  # a limit that nobody reaches makes the walk count every throw
        turn = replace(turn, max_rolls=max(turn.min_rolls, turn.longest + 1))
        stops *= len(turn.choice_rolls)
    chances: dict[int, dict[int, float]] = defaultdict(lambda: defaultdict(float))
    for rolls, stopped, rolled in _walk(turn, stops, 0, 0):
        for total, weight in stopped.items():
            chances[total][rolls] += weight / turn.scale
        for total in filter(turn.busts.__getitem__, rolled):
            throw = turn.throw_at(total)
            over = {pips: ways for pips, ways in throw.ways.items() if total + pips > turn.target}
            if unlisted := turn.busts[total] - sum(over.values()):
                over[throw.top] = unlisted
            for pips, ways in over.items():
                chances[total + pips][rolls + 1] += rolled[total] * ways / (turn.scale * throw.outcomes)
    return chances


def _walk(turn: Turn, stops: Stops, start: int, thrown: int) -> Iterator[tuple[int, dict[int, int], dict[int, int]]]:
    """Yield each count of throws that the rules tell apart, with the weights of stopping and of rolling by total."""
    arriving = [0] * (turn.target + 1)
    arriving[start] = turn.scale
    for rolls in range(turn.counted(thrown), turn.counted(turn.longest) + 1):
        stopping = turn.stops_after(stops, rolls) & ~(1 << start)
        after = arriving if turn.counted(rolls + 1) == rolls else [0] * (turn.target + 1)
        stopped = {}
        rolled = {}
        for total, weight in enumerate(arriving):
            if not weight:
                continue
            if stopping >> total & 1:
                stopped[total] = weight
                continue
            rolled[total] = weight
            throw = turn.throw_by_total[total]
            per_outcome = weight // throw.outcomes
            for pips, ways in throw.ways.items():
                if total + pips > turn.target:
                    break
                after[total + pips] += per_outcome * ways
        charge_products(cells(turn.target) + len(rolled) * _throws_that_fit(turn), turn.scale.bit_length() / 2)
        yield rolls, stopped, rolled
        arriving = after
