"""One turn, solved backwards for its values and played forwards for its endings.

Given the worth of each way of ending, the value of a position is

    value(total) = max(worth(total), roll(total))
    roll(total)  = the mean over all throws of value(total + throw), or of worth(out) past the target

without the first term while a throw is owed, and without the second once the turn is over.
A round and a match differ only in the worths.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from operator import mul
from typing import Any, NamedTuple

from rollorstop.game.turn import OUT, Stops, Turn
from rollorstop.meter import cells, charge, charge_products, integer_bytes, products

Weight = Any  # an int, or a polynomial with integer coefficients
POSITION = 10  # operations, for the steps that one position takes beside its products


def roll_values(
    turn: Turn, worth: Sequence[Weight], counts: range, lowest: int = 0, higher: Callable[[Any, Any], Weight] = max
) -> list[list[Weight]]:
    """Return the value of rolling on and then playing best, for each of the `counts` of throws and each total.

    `worth` is by ending, with OUT first, in multiples of `turn.scale`, which keeps every division exact. The counts
    must run up to the last one that the rules tell apart. Totals below the `lowest` are left at 0.
    """
    throws = ways_by_total(turn)
    rolling = []
    after_one_more = worth
    for rolls in reversed(counts):
        roll = [0] * len(worth)
        value = [0] * len(worth)
        after = value if turn.counted(rolls + 1) == rolls else after_one_more
        for total in range(turn.target, lowest - 1, -1):
            ways, busts, outcomes = throws[total]
            staying_in = sum(map(mul, ways, after[total + 1 : total + 1 + len(ways)]))
            roll[total] = (staying_in + busts * worth[OUT]) // outcomes
            value[total] = roll[total] if turn.owes(rolls) else higher(worth[total], roll[total])
        rolling.append(roll)
        after_one_more = value
    return rolling[::-1]


def charge_values(turn: Turn, positions: int, highest_worth: int) -> None:
    """Charge the meter for the exact values of so many positions."""
    bits = highest_worth.bit_length()
    charge(positions * POSITION + products(positions * _throws_that_fit(turn), bits), integer_bytes(positions, bits))


def _throws_that_fit(turn: Turn) -> float:
    """Return about how many sums of a throw stay within the target, on average over the totals."""
    return min(len(turn.pips), turn.target / 2)


@lru_cache(maxsize=16)
def ways_by_total(turn: Turn) -> list[tuple[list[int], int, int]]:
    """Return for each total the ways of adding 1, 2, ... within the target, the ways of going out, and all ways."""
    ways = {
        throw: [throw.ways.get(pips, 0) for pips in range(1, min(throw.top, turn.target) + 1)] for throw in turn.throws
    }
    return [
        (ways[throw][: turn.target - total], turn.busts[total], throw.outcomes)
        for total, throw in enumerate(turn.throw_by_total)
    ]


def all_counts(turn: Turn) -> range:
    """Return every count of throws that the rules tell apart, and after which a player can throw again."""
    return range(min(turn.counted(turn.longest) + 1, turn.max_rolls or turn.longest + 1))


class ActionValues:
    """The values of stopping and of rolling at every position of one turn, in weights over `scale`.

    They are worked out for the `counts` of throws; by default, for all that a player can have made.
    """

    def __init__(self, turn: Turn, worth: Iterable[int], scale: int, counts: range | None = None) -> None:
        counts = all_counts(turn) if counts is None else counts
        self.turn = turn
        self.scale = scale * turn.scale
        self._worth = [each * turn.scale for each in worth]
        charge_values(turn, len(counts) * len(self._worth), max(self._worth))
        self._rolling = roll_values(turn, self._worth, counts)

    def stop(self, total: int, rolls: int) -> int | None:
        """Return the value of stopping, or None while a throw is owed."""
        return None if self.turn.owes(rolls) else self._worth[total]

    def roll(self, total: int, rolls: int) -> int | None:
        """Return the value of rolling, or None once the turn is over."""
        return None if self.turn.is_over(rolls) else int(self._rolling[self.turn.counted(rolls)][total])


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
        for total in filter(turn.busts.__getitem__, rolled) if turn.forgives else ():
            ways, outcomes = turn.risk(total)
            finals[total] += rolled[total] * ways // outcomes
    if out := turn.scale - sum(finals.values()):
        finals[OUT] = out
    return Endings(dict(sorted(finals.items())), throws)


@lru_cache(maxsize=4)
def visits(turn: Turn) -> list[int]:
    """Return for each total the weight of landing on it, for a player who never stops by choice."""
    walk = [rolled for _, _, rolled in _walk(turn, turn.always(0), 0, 0)]
    return [sum(rolled.get(total, 0) for rolled in walk) for total in range(turn.target + 1)]


@lru_cache(maxsize=256)
def last_totals(turn: Turn, stops: Stops) -> dict[int, dict[int, float]]:
    """Return each total on which a turn can end, also past the target, with its chance by the number of throws."""
    if not turn.max_rolls:  # a limit that nobody reaches makes the walk count every throw
        turn = replace(turn, max_rolls=max(turn.min_rolls, turn.longest + 1))
        stops += stops[-1:] * len(turn.choice_rolls)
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
                last = total if turn.forgives else total + pips
                chances[last][rolls + 1] += rolled[total] * ways / (turn.scale * throw.outcomes)
    return chances


def _walk(turn: Turn, stops: Stops, start: int, thrown: int) -> Iterator[tuple[int, dict[int, int], dict[int, int]]]:
    """Yield each count of throws that is told apart, with the weights of stopping and of rolling by total."""
    arriving = [0] * (turn.target + 1)
    arriving[start] = turn.scale
    for rolls in range(turn.counted(thrown, stops), turn.counted(turn.longest, stops) + 1):
        stopping = turn.stops_after(stops, rolls) & ~(1 << start)
        after = arriving if turn.counted(rolls + 1, stops) == rolls else [0] * (turn.target + 1)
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
