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
from functools import lru_cache
from typing import NamedTuple, TypeVar

from rollorstop.game.rules import turn_of
from rollorstop.game.throw import Throw
from rollorstop.game.turn import OUT
from rollorstop.game.variant import STOP, Finals, Variant, checked_points, checked_summary, checked_throws, has_ended
from rollorstop.meter import charge_fractions


class Position(NamedTuple):
    """A point within a turn: the total, and the throws made as far as the rules count them."""

    total: int
    rolls: int


Ending = int  # the total on which a player stops, or BUST
Chances = dict[Position | Ending, Fraction]
Actions = dict[Position, dict[str, Chances]]  # for each position of a turn, what each action leads to
Next = TypeVar("Next")

START = Position(total=0, rolls=0)
BUST = -1  # it counts as OUT, but a variant may also let a player stop on 0
SURE = Fraction(1)


def turn_actions(variant: Variant, before: Finals) -> Actions:
    """Return the actions in every position that the next seat can reach, lowest total first."""
    actions: Actions = {}
    waiting = {START}
    while waiting:
        position = min(waiting)
        waiting.remove(position)
        actions[position] = actions_at(variant, position, before)
        for led_to in actions[position].values():
            waiting.update(after for after in led_to if isinstance(after, Position))
    return actions


def actions_at(variant: Variant, position: Position, before: Finals) -> dict[str, Chances]:
    """Return the actions in the order that settles an exact tie: safe throws, then stopping, then the other throws."""
    turn = turn_of(variant.rules)
    throws = {
        name: _after_throw(throw, position.total, turn.counted(position.rolls + 1), turn.target)
        for name, throw in checked_throws(variant, *position, before).items()
    }
    safe = {name: led_to for name, led_to in throws.items() if BUST not in led_to}
    risky = {name: led_to for name, led_to in throws.items() if BUST in led_to}
    may_stop = not throws or variant.may_stop(*position, before)
    return {**safe, STOP: {position.total: SURE}, **risky} if may_stop else safe | risky


@lru_cache(maxsize=2048)
def _after_throw(throw: Throw, total: int, rolls: int, target: int) -> Chances:
    """Return what a throw from this total leads to. `rolls` is the count after it."""
    charge_fractions(len(throw.ways), SURE)
    chances: Chances = {
        Position(total + pips, rolls): Fraction(ways, throw.outcomes)
        for pips, ways in throw.ways.items()
        if total + pips <= target
    }
    if bust := SURE - sum(chances.values()):
        chances[BUST] = bust
    return chances


def possible_endings(actions: Actions) -> list[Ending]:
    """Return every way in which a turn can end, rising."""
    reached = {after for by_name in actions.values() for led_to in by_name.values() for after in led_to}
    return sorted(after for after in reached if not isinstance(after, Position))


def after_turn(before: Finals, ending: Ending) -> Finals:
    """Return the finals once the next seat's turn has ended so."""
    return *before, OUT if ending == BUST else ending


class BestPlay:
    """The best play of all the seats in one variant. Each turn is solved when it is first needed."""

    def __init__(self, variant: Variant) -> None:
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
        summary = checked_summary(self.variant, before)
        if summary not in self._solved:
            actions = turn_actions(self.variant, before)
            self._solved[summary] = _played(actions, self.decisions(before, actions))
        return self._solved[summary]

    def points(self, seat: int, start: Finals = ()) -> Fraction:
        """Return the points that a seat, counted from 0, expects once the first turns have ended so."""

        def at_the_end(finals: Finals) -> Fraction:
            points = checked_points(self.variant, finals)[seat]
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
            if has_ended(self.variant, finals):
                return figure(finals)
            remembered = finals[: seat + 1] if len(finals) > seat else ()
            key = remembered, checked_summary(self.variant, finals)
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
