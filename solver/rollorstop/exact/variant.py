"""One round of any `Variant`, by backward induction in plain fractions. Of all the solvers, read this one first.

Within a turn, totals only rise. So the positions are solved from the highest down, each taking its best action:

    value(position) = the highest, over the actions, of the mean value of what the action leads to
    value(ending)   = the points that the player expects, once the later seats have played their own best turns

The last seat's endings need only the variant's points. Any other seat's `decisions` ask for its `points`, which ask for
the `ending_chances` of the later turns, which ask for those seats' `decisions` in turn.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable
from fractions import Fraction
from typing import TypeVar

from rollorstop.exact.variant_turn import (
    BUST,
    START,
    SURE,
    Actions,
    Chances,
    Ending,
    Position,
    after_turn,
    possible_endings,
    turn_actions,
)
from rollorstop.game.checked_variant import CheckedVariant
from rollorstop.game.variant import Finals
from rollorstop.meter import charge_fractions

Next = TypeVar("Next")


class BestPlay:
    """The best play of all the seats in one variant. Each turn is solved when it is first needed."""

    def __init__(self, variant: CheckedVariant) -> None:
        self.variant = variant
        self._solved: dict[Hashable, dict[Ending, Fraction]] = {}

    def decisions(self, before: Finals, actions: Actions) -> dict[Position, str]:
        """Return the best action in each position of the next seat's turn. This is the recurrence."""
        value: dict[Position | Ending, Fraction] = {}
        for ending in possible_endings(actions):
            value[ending] = self.points(len(before), after_turn(before, ending))
        best = {}
        for position in reversed(actions):
            means = {name: _mean(led_to, value.__getitem__) for name, led_to in actions[position].items()}
            best[position] = max(means, key=means.__getitem__)  # the first of equals
            value[position] = means[best[position]]
        return best

    def ending_chances(self, before: Finals) -> dict[Ending, Fraction]:
        """Return the chance of each way in which the next seat's best turn ends."""
        summary = self.variant.summary(before)
        if summary not in self._solved:
            actions = turn_actions(self.variant, before)
            self._solved[summary] = _played(actions, self.decisions(before, actions))
        return self._solved[summary]

    def points(self, seat: int, start: Finals = ()) -> Fraction:
        """Return the points that a seat, counted from 0, expects once the first turns have ended so."""

        def at_the_end(finals: Finals) -> Fraction:
            points = self.variant.points(finals)[seat]
            return Fraction(int(points.numerator), int(points.denominator))  # also of NumPy's numbers and sympy's

        return self._expected(at_the_end, seat, start)

    def bust(self, seat: int) -> Fraction:
        """Return the chance that a seat, counted from 0, takes a turn and goes out."""

        def in_its_turn(finals: Finals) -> Fraction:
            return self.ending_chances(finals[:seat]).get(BUST, Fraction()) if len(finals) > seat else Fraction()

        return self._expected(in_its_turn, seat, start=())

    def _expected(self, figure: Callable[[Finals], Fraction], seat: int, start: Finals) -> Fraction:
        """Return the mean of a seat's figure over all the ways in which the round goes on.

        Histories with one summary are followed once. But a summary need not say who made which total, and the seat
        cares about its own. So it remembers the round up to its own turn, and shares nothing with another call.
        """
        known: dict[Hashable, Fraction] = {}

        def expected(finals: Finals) -> Fraction:
            if self.variant.has_ended(finals):
                return figure(finals)
            remembered = finals[: seat + 1] if len(finals) > seat else ()
            key = remembered, self.variant.summary(finals)
            if key not in known:
                known[key] = _mean(self.ending_chances(finals), lambda ending: expected(after_turn(finals, ending)))
            return known[key]

        return expected(start)


def _played(actions: Actions, decisions: dict[Position, str]) -> dict[Ending, Fraction]:
    """Return how a turn ends under these decisions, by passing each position's chance on to what follows it."""
    reached: Chances = defaultdict(Fraction, {START: SURE})
    for position in actions:
        if chance := reached.pop(position, None):
            led_to = actions[position][decisions[position]]
            charge_fractions(len(led_to), chance)
            for after, step in led_to.items():
                reached[after] += chance * step
    return {ending: chance for ending, chance in reached.items() if not isinstance(ending, Position)}


def _mean(chances: dict[Next, Fraction], value: Callable[[Next], Fraction]) -> Fraction:
    """Return the mean value of what comes next."""
    mean = sum((chance * value(after) for after, chance in chances.items()), Fraction())
    charge_fractions(len(chances), mean)
    return mean
