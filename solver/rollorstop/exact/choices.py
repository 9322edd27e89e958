"""Best stops for many turns at once.

Floats settle a decision only where stopping and rolling lie further apart than rounding can explain, or
where every throw provably leads to the same worth. Every other turn is solved again in integers.
"""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from rollorstop.exact.arrays import Array, batches, distinct_stops, stop_table
from rollorstop.exact.turn import roll_values
from rollorstop.game.turn import OUT, Stops, Turn

FEW_TURNS = 24  # up to here, integers alone are quicker
BATCH_CELLS = 2**17  # stays in the processor's cache
KEPT_BITS = 900  # fits a float's range, with room below for the error of dropping the rest


class _Rounded(NamedTuple):
    floats: Array  # at most 1 in size, and all of one sign
    labels: Array  # equal only where the exact numbers are


class Chooser:
    """Decides turns whose endings each have one of the given worths, which are integers from 0 up."""

    def __init__(self, turn: Turn, worths: Array) -> None:
        self.turn, self.worths = turn, worths

    def best_stops(self, cases: Array, habits: Array, habit_of: Array) -> tuple[list[Stops], Array]:
        """The different best stops, and which of them each case takes.

        A case is a column that gives each ending's index in `worths`. Where rolling and stopping are
        equal, it follows its habit: column `habit_of[case]` of the stop table `habits`.
        """
        turn, count = self.turn, cases.shape[1]
        if not turn.choice_rolls:
            return [()], np.zeros(count, np.intp)
        found: dict[Stops, int] = {}
        taken = np.empty(count, np.intp)
        for batch in batches(count, max(32, BATCH_CELLS // (len(turn.choice_rolls) * (turn.target + 1)))):
            better, worse = self._compare(cases[:, batch])
            table = worse | (~better & habits.take(habit_of[batch], axis=2))
            table[:, OUT] = False
            stops, kinds = distinct_stops(table)
            taken[batch] = np.array([found.setdefault(each, len(found)) for each in stops])[kinds]
        return list(found), taken

    def _compare(self, cases: Array) -> tuple[Array, Array]:
        """Where rolling is strictly better than stopping, and where it is strictly worse."""
        if cases.shape[1] <= FEW_TURNS and self.turn.target <= FEW_TURNS:
            return self._exactly(cases)
        better, worse, unsure = self._screen(self._from_bottom, cases)
        again = np.flatnonzero(unsure)
        if len(again) > FEW_TURNS:
            better[..., again], worse[..., again], unsure = self._screen(self._from_top, cases[:, again])
            again = again[unsure]
        if len(again):
            better[..., again], worse[..., again] = self._exactly(cases[:, again])
        return better, worse

    def _exactly(self, cases: Array) -> tuple[Array, Array]:
        worth = self.worths[cases] * self.turn.scale
        roll = roll_values(self.turn, worth, self.turn.choice_rolls)
        return roll > worth, roll < worth

    def _screen(self, rounded: _Rounded, cases: Array) -> tuple[Array, Array, Array]:
        """The comparison in floats, and the cases in which some call is too close for them."""
        turn, worth = self.turn, rounded.floats[cases]
        roll = roll_values(turn, worth, turn.choice_rolls)
        # All terms have one sign, so each throw adds a relative error of at most one rounding per term
        # and two for its factors. The margin is four times that, plus the bits that were dropped.
        rounding = (turn.longest + 2) * (len(turn.throws) + 3) * 2.0**-51
        margin = np.abs(worth) * rounding + 2.0 ** (8 - KEPT_BITS)
        roll -= worth
        better, worse = roll > margin, roll < -margin
        close = ~(better | worse) & self._can_occur
        unsure = close & self._may_differ(rounded.labels[cases], better)
        return better, worse, np.asarray(unsure.any(axis=(0, 1)))

    def _may_differ(self, worth: Array, better: Array) -> Array:
        """False where each throw leads to the present worth and to no gain after it: an exact tie."""
        turn = self.turn
        gains_next = better if turn.max_rolls is None else np.concatenate([better[1:], better[:1] & False])
        differs = np.zeros_like(better)
        for throw in turn.throws:
            differs[:, :-throw] |= (worth[throw:] != worth[:-throw]) | gains_next[:, throw:]
        risky = max(0, turn.target - turn.top_throw + 1)
        differs[:, risky:] |= worth[risky:] != worth[OUT]
        return differs

    @cached_property
    def _can_occur(self) -> Array:
        return stop_table(self.turn, [self.turn.choices])

    @cached_property
    def _from_bottom(self) -> _Rounded:
        return _rounded(self.worths, 1.0)

    @cached_property
    def _from_top(self) -> _Rounded:
        """Worths that are all but certain differ only when measured from the top."""
        return _rounded(self.worths.max() - self.worths, -1.0)


def _rounded(numbers: Array, sign: float) -> _Rounded:
    bits = int(numbers.max()).bit_length()
    dropped = max(0, bits - KEPT_BITS)
    floats = sign * np.ldexp((numbers >> dropped if dropped else numbers).astype(float), dropped - bits)
    order = np.argsort(floats)
    new = np.diff(floats[order]) != 0
    twins = np.flatnonzero(~new)
    new[twins] = numbers[order[twins]] != numbers[order[twins + 1]]
    labels = np.zeros(len(order), np.int32)
    labels[order[1:]] = np.cumsum(new)
    return _Rounded(floats, labels)
