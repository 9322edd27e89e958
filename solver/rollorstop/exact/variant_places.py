"""The words of a variant's turn: the places where a player decides, the actions there, and what those lead to."""

from collections.abc import Hashable, Mapping
from fractions import Fraction
from math import lcm
from typing import NamedTuple, TypeVar

from rollorstop.game.turn import OUT
from rollorstop.game.variant import STOP, Finals
from rollorstop.game.variant_offers import Position
from rollorstop.meter import charge, products

Next = TypeVar("Next", bound=Hashable)


class Landing(NamedTuple):
    """A point within a turn: so many `pips` have fallen in a position, and the player picks a total."""

    total: int
    rolls: int
    pips: int


Place = Position | Landing
Action = str | int  # in a position "stop" or the name of a throw; at a landing the total to take
Ending = int  # the total on which a player stops, or BUST
Ways = dict[Place | Ending, int]  # what can come next, each with its weight
Actions = dict[Place, dict[Action, Ways]]  # for each place, what each action leads to
Decisions = dict[Place, Action]
Value = int | Fraction

BUST = -1  # it counts as OUT, but a variant may also let a player stop on 0
STEP = 8  # operations, to weigh one thing that can come next, if its value is short


def is_throw(action: Action) -> bool:
    """Return whether an action throws the dice."""
    return isinstance(action, str) and action != STOP


def after_turn(before: Finals, ending: Ending) -> Finals:
    """Return the finals once the next seat's turn has ended so."""
    return *before, OUT if ending == BUST else ending


def mean(ways: Mapping[Next, int], value: Mapping[Next, Value]) -> Fraction:
    """Return the mean value of what comes next. It adds over one denominator, which is several times as quick."""
    values = [value[after].as_integer_ratio() for after in ways]
    scale = lcm(*(bottom for _, bottom in values))
    charge(weighing(len(ways) + 4, scale.bit_length()))
    weighed = sum(weight * top * (scale // bottom) for weight, (top, bottom) in zip(ways.values(), values, strict=True))
    return Fraction(weighed, scale * sum(ways.values()))


def weighing(steps: float, bits: float) -> float:
    """Return the operations that it takes to weigh so many values of this length."""
    return STEP * steps + products(steps, bits, bits / 4)
