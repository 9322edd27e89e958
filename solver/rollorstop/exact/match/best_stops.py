"""The best stops for many turns at once.

Floats settle a decision only where stopping and rolling lie further apart than rounding can explain, or
where every throw provably leads to the same worth. Every other turn is solved again in integers.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from rollorstop.exact.arrays import Array, batches, integers, stop_table, unique_stops
from rollorstop.exact.match.worths import ExactWorths, Worths
from rollorstop.exact.turn import charge_values, ways_by_total
from rollorstop.game.turn import OUT, Stops, Turn
from rollorstop.meter import cells, charge, charge_arrays

BATCH_CASES = 2**13  # of a usual turn stay in the processor's cache
BATCH_CELLS = 2**22  # bounds the memory for a long one
NUMPY_CALLS = 50  # operations, for the calls that one total takes, however few its cases
UNSURE = -1  # in place of the number of some stops, where floats cannot tell and there are no integers


class _Comparison(NamedTuple):
    """Where rolling is surely `better` than stopping, where it is surely `worse`, and where the call is `close`.

    Each is indexed by choice of `turn.choice_rolls`, total and case.
    """

    better: Array
    worse: Array
    close: Array


class StopFinder:
    """A finder of the best stops, which gives each different one a number.

    Where rolling and stopping are exactly equal, a turn follows its own one of the `habits`.
    """

    def __init__(self, turn: Turn, habits: Sequence[Stops]) -> None:
        different = {habit: number for number, habit in enumerate(dict.fromkeys(habits))}
        self.turn = turn
        self.habits = habits
        self._habit_table = stop_table(turn, list(different))
        self._habit_numbers = np.array([different[habit] for habit in habits])
        self._numbers: dict[Stops, int] = {}
        self.batch_size = min(BATCH_CASES, 1 + BATCH_CELLS // (max(1, len(turn.choice_rolls)) * (turn.target + 1)))

    @property
    def found(self) -> list[Stops]:
        """The stops found so far, by their number."""
        return list(self._numbers)

    def decide(self, worths: Worths, cases: Array, habit_of: Array) -> Array:
        """Return the number of each case's best stops, or UNSURE. `habit_of` has the index of each case's habit."""
        count = cases.shape[1]
        if not self.turn.choice_rolls:
            return np.full(count, self.number(()), np.int32)
        numbers = np.empty(count, np.int32)
        for batch in batches(count, self.batch_size):
            (better, worse, _), unsure = self._compare(worths, cases[:, batch])
            by_habit = self._habit_table.take(self._habit_numbers.take(habit_of[batch]), axis=2)
            stopping = worse | (by_habit & ~better)
            stopping[:, OUT] = False
            different, inverse = unique_stops(stopping)
            numbers[batch] = np.array(list(map(self.number, different))).take(inverse)
            numbers[batch.start + unsure] = UNSURE
        return numbers

    def number(self, stops: Stops) -> int:
        """Return the number of these stops among those found, which they join if they are new."""
        return self._numbers.setdefault(stops, len(self._numbers))

    def _compare(self, worths: Worths, cases: Array) -> tuple[_Comparison, Array]:
        """Return how rolling compares with stopping, and the cases for which that is unsure."""
        found = self._screen(worths, worths.from_bottom(cases))
        unsure = self._unsettled(worths, cases, found, np.flatnonzero(found.close.any(axis=(0, 1))))
        if len(unsure):
            again = self._screen(worths, worths.from_top(cases.take(unsure, axis=1)))
            found.better[..., unsure] |= again.better
            found.worse[..., unsure] |= again.worse
            found.close[..., unsure] &= again.close
            unsure = self._unsettled(worths, cases, found, unsure)
        if len(unsure) and isinstance(worths, ExactWorths):
            worth = worths.integers[cases[:, unsure]] * self.turn.scale
            roll = _roll_values(self.turn, worth)
            found.better[..., unsure] = roll > worth
            found.worse[..., unsure] = roll < worth
            unsure = unsure[:0]
        return found, unsure

    def _screen(self, worths: Worths, worth: Array) -> _Comparison:
        """Return the comparison in floats, which must all have one sign."""
        turn = self.turn
        gain = _roll_values(turn, worth)
        gain -= worth
        # All terms have one sign, so each throw adds a relative error of at most one rounding per term
        # and two for its factors. The margin is four times that and the worths' own, plus their absolute error.
        margin = np.abs(worth, out=worth)
        margin *= (turn.longest + 2) * (len(turn.pips) + 3) * 2.0**-51 + 4 * worths.relative_error
        margin += worths.absolute_error
        better = gain > margin
        worse = np.negative(gain, out=gain) > margin
        return _Comparison(better, worse, ~(better | worse) & (margin > 0) & _table(turn, turn.choices))

    def _unsettled(self, worths: Worths, cases: Array, found: _Comparison, among: Array) -> Array:
        """Return those of some cases that have a close call which is not provably a tie.

        A call is a tie if every throw leads to the same worth, and to no gain after it.
        """
        if not len(among):
            return among
        turn = self.turn
        worth = worths.labels(cases.take(among, axis=1))
        gains_next = found.better.take(among, axis=2)
        if turn.max_rolls:  # the next throw is counted, and after the last choice there is none
            gains_next = np.concatenate([gains_next[1:], np.zeros_like(gains_next[:1])])
        charge(cells(gains_next.size))
        differs = np.zeros_like(gains_next)
        for pips in turn.pips:
            differs[:, :-pips] |= (worth[pips:] != worth[:-pips]) | gains_next[:, pips:]
        differs |= _table(turn, turn.cautious) & (worth != worth[OUT])
        unsettled: Array = among[(differs & found.close.take(among, axis=2)).any(axis=(0, 1))]
        return unsettled


def _roll_values(turn: Turn, worth: Array) -> Array:
    """Return `turn.roll_values` for many cases at once, indexed by choice of `turn.choice_rolls`, total and case.

    `worth` has a row for each ending and a column for each case. It holds floats, or multiples of `turn.scale`.
    """
    exact = worth.dtype == object
    counts = turn.choice_rolls
    charge(NUMPY_CALLS * len(counts) * len(worth))
    charge_arrays(3 * len(counts) * worth.nbytes)
    if exact:
        charge_values(turn, len(counts) * worth.size, int(worth.max()))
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
            np.maximum(worth[total], roll, out=value[total])
        after_one_more = value
    return rolling


@lru_cache(maxsize=16)
def _throws(turn: Turn, exact: bool) -> list[tuple[Array, float, int]]:
    """Return `ways_by_total` with arrays. Unless `exact`, the ways of adding and of going out are chances."""
    throws = [(integers(ways), busts, outcomes) for ways, busts, outcomes in ways_by_total(turn)]
    if exact:
        return list(throws)
    return [((ways / outcomes).astype(float), busts / outcomes, outcomes) for ways, busts, outcomes in throws]


@lru_cache(maxsize=16)
def _table(turn: Turn, totals: Stops) -> Array:
    """Return the table of some totals for each choice, with one column that fits any number of cases."""
    return stop_table(turn, [totals])
