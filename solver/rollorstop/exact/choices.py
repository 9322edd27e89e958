"""Best stops for many turns at once.

Floats settle a decision only where stopping and rolling lie further apart than rounding can explain, or
where every throw provably leads to the same worth. Every other turn is solved again in integers.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from rollorstop.exact.arrays import Array, batches, distinct, distinct_stops, stop_table
from rollorstop.exact.turn import roll_values
from rollorstop.game.turn import OUT, Stops, Turn

FEW_TURNS = 24  # up to here, integers alone are quicker
BATCH_CELLS = 2**17  # stays in the processor's cache
KEPT_BITS = 900  # fits a float's range, with room below for the error of dropping the rest
UNSURE = -1  # in place of some stops, where floats cannot tell and there are no integers


class ExactWorths:
    """Integers from 0 up. A case is a column that gives each ending's index among them."""

    error = 2.0**-52  # of their floats, relative
    dropped = 2.0 ** (8 - KEPT_BITS)  # and absolute

    def __init__(self, integers: Array) -> None:
        self.integers = integers

    def from_bottom(self, cases: Array) -> Array:
        return self._above_zero.scaled(cases)

    def from_top(self, cases: Array) -> Array:
        """Worths that are all but certain differ only when measured from the top."""
        examples, kinds = distinct(cases.reshape(1, -1))
        worths = self.integers[cases.take(examples)]
        return -_LongFloats.of(worths.max() - worths).scaled(kinds.reshape(cases.shape))

    def labels(self, cases: Array) -> Array:
        """Equal only where the worths are."""
        labels: Array = self._labels[cases]
        return labels

    @cached_property
    def _above_zero(self) -> "_LongFloats":
        return _LongFloats.of(self.integers)

    @cached_property
    def _labels(self) -> Array:
        """Only integers with the same float need to be compared."""
        floats = self._above_zero.floats
        order, labels = np.argsort(floats), np.arange(len(floats), dtype=np.int32)
        same = np.diff(floats[order], prepend=-1.0, append=-1.0) == 0
        twins = order[same[1:] | same[:-1]]
        first: dict[int, int] = {}
        labels[twins] = list(map(first.setdefault, self.integers[twins], twins.tolist()))
        return labels


@dataclass(frozen=True)
class _LongFloats:
    """Integers as floats. Where their sizes differ by more than a float's range, each has its own shift."""

    floats: Array
    shifts: Array | None

    @classmethod
    def of(cls, integers: Array) -> "_LongFloats":
        lengths = np.fromiter(map(int.bit_length, integers), np.int32, len(integers))
        longest = int(lengths.max())
        if longest - lengths.min(where=lengths > 0, initial=longest) < KEPT_BITS // 2:
            shift = max(0, longest - KEPT_BITS)
            return cls(np.ldexp((integers >> shift if shift else integers).astype(float), shift - longest), None)
        shifts = np.maximum(0, lengths - 64)
        return cls(np.ldexp((integers >> shifts.astype(object)).astype(float), -64), shifts)

    def scaled(self, cases: Array) -> Array:
        """At most 1 in size. Each case has one scale."""
        floats: Array = self.floats.take(cases)
        if self.shifts is not None:
            shifts = self.shifts.take(cases)
            np.ldexp(floats, shifts - shifts.max(axis=0), out=floats)
        return floats


class RoundedWorths:
    """One row of shares that are known only as floats, each within a relative `error`.

    Nothing has underflowed, so a share is 0 only if it is exactly 0.
    """

    dropped = 0.0

    def __init__(self, shares: Array, row: int, error: float) -> None:
        self._own, self.error = shares[row], error
        self._others = [each for index, each in enumerate(shares) if index != row]

    def from_bottom(self, cases: Array) -> Array:
        own: Array = self._own.take(cases)
        return own

    def from_top(self, cases: Array) -> Array:
        """What the others share: a difference from 1 would lose its digits."""
        return -sum((each.take(cases) for each in self._others), np.zeros(cases.shape))

    def labels(self, cases: Array) -> Array:
        return cases


class Chooser:
    """Decides turns. `stops` numbers the different best stops that it has found."""

    def __init__(self, turn: Turn, habits: list[Stops]) -> None:
        different = {habit: number for number, habit in enumerate(dict.fromkeys(habits))}
        self.turn, self.habits, self._habit_table = turn, habits, stop_table(turn, different)
        self._habit_of = np.array([different[habit] for habit in habits])
        self.stops: dict[Stops, int] = {}

    def number(self, stops: Stops) -> int:
        return self.stops.setdefault(stops, len(self.stops))

    def decide(self, worths: ExactWorths | RoundedWorths, cases: Array, habit_of: Array) -> Array:
        """The number of each case's stops, or UNSURE. Where rolling and stopping are equal, it follows its habit."""
        turn, count = self.turn, cases.shape[1]
        if not turn.choice_rolls:
            return np.full(count, self.number(()), np.int32)
        taken = np.empty(count, np.int32)
        for batch in batches(count, max(32, BATCH_CELLS // (len(turn.choice_rolls) * (turn.target + 1)))):
            better, table, unsure = self._compare(worths, cases[:, batch])
            better[:, OUT], table[:, OUT] = True, False
            habits = self._habit_of.take(habit_of[batch])
            table |= self._habit_table.take(habits[:1] if habits.min() == habits.max() else habits, axis=2) > better
            found, kinds = distinct_stops(table)
            taken[batch] = np.array(list(map(self.number, found))).take(kinds)
            taken[batch.start + unsure] = UNSURE
        return taken

    def _compare(self, worths: ExactWorths | RoundedWorths, cases: Array) -> tuple[Array, Array, Array]:
        """Where rolling is strictly better than stopping, where it is strictly worse, and the cases left unsure."""
        exact, none = worths if isinstance(worths, ExactWorths) else None, np.empty(0, np.intp)
        if exact and cases.shape[1] <= FEW_TURNS and self.turn.target <= FEW_TURNS:
            return *self._exactly(exact, cases), none
        better, worse, close = self._screen(worths, worths.from_bottom(cases))
        again = np.flatnonzero(close.any(axis=(0, 1)))
        again = again[self._may_differ(worths, cases, again, better, close)]
        if len(again):
            up, down, still_close = self._screen(worths, worths.from_top(cases.take(again, axis=1)))
            better[..., again] |= up
            worse[..., again] |= down
            close[..., again] &= still_close
            again = again[self._may_differ(worths, cases, again, better, close)]
        if exact and len(again):
            better[..., again], worse[..., again] = self._exactly(exact, cases[:, again])
        return better, worse, none if exact else again

    def _exactly(self, worths: ExactWorths, cases: Array) -> tuple[Array, Array]:
        worth = worths.integers[cases] * self.turn.scale
        roll = roll_values(self.turn, worth, self.turn.choice_rolls)
        return roll > worth, roll < worth

    def _screen(self, worths: ExactWorths | RoundedWorths, worth: Array) -> tuple[Array, Array, Array]:
        """The comparison in floats of one sign, and where the call is too close for them."""
        turn = self.turn
        roll = roll_values(turn, worth, turn.choice_rolls)
        roll -= worth
        # All terms have one sign, so each throw adds a relative error of at most one rounding per term
        # and two for its factors. The margin is four times that and the worths' own, plus what was dropped.
        margin = np.abs(worth, out=worth)
        margin *= (turn.longest + 2) * (len(turn.pips) + 3) * 2.0**-51 + 4 * worths.error
        if worths.dropped:
            margin += worths.dropped
        better = roll > margin
        worse = np.negative(roll, out=roll) > margin
        return better, worse, ~(better | worse) & (margin > 0) & self._can_occur

    def _may_differ(
        self, worths: ExactWorths | RoundedWorths, cases: Array, among: Array, better: Array, close: Array
    ) -> Array:
        """False for a case if each close call is a tie: every throw leads to the same worth, and to no gain after."""
        turn = self.turn
        if not len(among):
            return np.empty(0, bool)
        worth, better = worths.labels(cases.take(among, axis=1)), better.take(among, axis=2)
        gains_next = better if turn.max_rolls is None else np.concatenate([better[1:], better[:1] & False])
        differs = np.zeros_like(better)
        for pips in turn.pips:
            differs[:, :-pips] |= (worth[pips:] != worth[:-pips]) | gains_next[:, pips:]
        differs |= self._risky & (worth != worth[OUT])
        return np.asarray((differs & close.take(among, axis=2)).any(axis=(0, 1)))

    @cached_property
    def _can_occur(self) -> Array:
        return stop_table(self.turn, [self.turn.choices])

    @cached_property
    def _risky(self) -> Array:
        return stop_table(self.turn, [self.turn.cautious])
