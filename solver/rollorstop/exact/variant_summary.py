"""A spot check of a variant's summary, which gives wrong answers if it leaves out too much.

It plays on pairs of histories that have one summary. They are a sample, the same every time, so it proves nothing.
"""

from collections.abc import Callable, Iterator, Sequence
from random import Random

from rollorstop.errors import BadValueError
from rollorstop.exact.variant_turn import Ending, Position, after_turn, offered_actions, possible_endings, turn_offers
from rollorstop.game.checked_variant import CheckedVariant
from rollorstop.game.variant import Finals

PAIRS = 300  # that are drawn, which takes less time than solving a family's game


def check_summary(variant: CheckedVariant, histories: Sequence[Finals]) -> None:
    """Raise BadValueError if another seat can tell apart two histories that have the same summary."""
    check = _SpotCheck(variant, histories)
    for one, other in dict.fromkeys(check.pairs()):
        for choose in (min, max, check.random.choice):  # rules like to single out going out, and the target
            check.play_on(one, other, choose)


class _SpotCheck:
    def __init__(self, variant: CheckedVariant, histories: Sequence[Finals]) -> None:
        self.variant = variant
        self.random = Random(0)
        self._stand_ins = {variant.summary(history): history for history in histories}
        self._turns: dict[Finals, tuple[list[Position], list[Ending]]] = {}

    def _stand_in(self, history: Finals) -> Finals:
        """Return the history that is solved in place of this one."""
        return self._stand_ins.get(self.variant.summary(history), history)

    def _turn(self, history: Finals) -> tuple[list[Position], list[Ending]]:
        """Return the positions and the endings of the next turn, as it is solved."""
        before = self._stand_in(history)
        if before not in self._turns:
            offers = turn_offers(self.variant, before)
            self._turns[before] = list(offers), possible_endings(offered_actions(offers, self.variant.rules))
        return self._turns[before]

    def pairs(self) -> Iterator[tuple[Finals, Finals]]:
        """Yield histories, each with its stand-in or with one that differs from it only in the last turn."""
        early = [before for before in self._stand_ins.values() if len(before) + 1 < self.variant.rules.players]
        for before in self.random.choices(early, k=PAIRS) if early else ():
            _, endings = self._turn(before)
            following = (after_turn(before, ending) for ending in endings)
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
            positions, endings = self._turn(one)
            position = self.random.choice(positions)
            if variant.offer(*position, one) != variant.offer(*position, other):
                raise BadValueError(f"{fault} on {position.total} the choices differ after {one} and after {other}")
            ending = choose(endings)
            one = after_turn(one, ending)
            other = after_turn(other, ending)
            if variant.has_ended(one) != variant.has_ended(other):
                raise BadValueError(f"{fault} the round is over after only one of {one} and {other}")
        points = variant.points(one)
        other_points = variant.points(other)
        for seat in seats:
            if points[seat] != other_points[seat]:
                raise BadValueError(f"{fault} seat {seat + 1} gets different points for {one} and {other}")
