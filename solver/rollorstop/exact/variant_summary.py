"""A spot check of a variant's summary, which gives wrong answers if it leaves out too much.

It plays on pairs of histories that have one summary. They are a sample, the same every time, so it proves nothing.
"""

from collections.abc import Callable, Hashable, Iterator, Sequence
from random import Random

from rollorstop.errors import BadValueError
from rollorstop.exact.variant_places import Ending, after_turn
from rollorstop.exact.variant_turn import VariantTurn
from rollorstop.game.checked_variant import CheckedVariant
from rollorstop.game.variant import AGAIN, Finals

PAIRS = 300  # that are drawn, which takes less time than solving a family's game


def check_summary(
    variant: CheckedVariant,
    histories: Sequence[Finals],
    turn_after: Callable[[Finals], VariantTurn],
    key: Callable[[Finals], Hashable],
) -> None:
    """Raise BadValueError if another seat can tell apart two histories that have the same key."""
    check = _SpotCheck(variant, histories, turn_after, key)
    for one, other in dict.fromkeys(check.pairs()):
        for choose in (min, max, check.random.choice):  # rules like to single out going out, and the target
            check.play_on(one, other, choose)


class _SpotCheck:
    def __init__(
        self,
        variant: CheckedVariant,
        histories: Sequence[Finals],
        turn_after: Callable[[Finals], VariantTurn],
        key: Callable[[Finals], Hashable],
    ) -> None:
        self.variant = variant
        self.random = Random(0)
        self._turn_after = turn_after
        self._key = key
        self._stand_ins = {key(history): history for history in histories}

    def _stand_in(self, history: Finals) -> Finals:
        """Return the history that is solved in place of this one."""
        return self._stand_ins.get(self._key(history), history)

    def pairs(self) -> Iterator[tuple[Finals, Finals]]:
        """Yield histories, each with its stand-in or with one that differs from it only in the last turn."""
        early = [before for before in self._stand_ins.values() if len(before) + 1 < self.variant.rules.players]
        for before in self.random.choices(early, k=PAIRS) if early else ():
            following = (after_turn(before, ending) for ending in self._turn_after(before).endings)
            if going_on := [finals for finals in following if not self.variant.has_ended(finals)]:
                one = self.random.choice(going_on)
                stand_in = self._stand_in(one)
                alike = {stand_in, *(finals for finals in going_on if self._stand_in(finals) == stand_in)} - {one}
                if alike:
                    yield one, self.random.choice(sorted(alike))

    def play_on(self, one: Finals, other: Finals, choose: Callable[[Sequence[Ending]], Ending]) -> None:
        """Give both histories the same later turns, and compare the choices and the other seats' points."""
        variant = self.variant
        fault = f"summary() is the same for {one} and {other}, but"
        first_difference = next(seat for seat, final in enumerate(one) if final != other[seat])
        seats = [*range(first_difference), *range(len(one), variant.rules.players)]
        while not variant.has_ended(one):
            turn = self._turn_after(self._stand_in(one))
            total, rolls, *_ = self.random.choice(list(turn.actions))
            if variant.offer(total, rolls, one) != variant.offer(total, rolls, other):
                raise BadValueError(f"{fault} on {total} the choices differ after {one} and after {other}")
            ending = choose(turn.endings)
            one = after_turn(one, ending)
            other = after_turn(other, ending)
            if variant.has_ended(one) != variant.has_ended(other):
                raise BadValueError(f"{fault} the round is over after only one of {one} and {other}")
        points = variant.points(one)
        other_points = variant.points(other)
        if points is AGAIN or other_points is AGAIN:
            if points is not other_points:
                raise BadValueError(f"{fault} the round is played again after only one of {one} and {other}")
            return
        for seat in seats:
            if points[seat] != other_points[seat]:
                raise BadValueError(f"{fault} seat {seat + 1} gets different points for {one} and {other}")
