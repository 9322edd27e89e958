"""How a player arrives near the target, which is all that the height of the target changes.

Let m be the highest throw. A total is near if it is less than m short of the target, and all lower totals are safe.
Under `wins`, every seat rolls on every safe total: the last seat does, since it can lose nothing, and so it passes
anybody who has stopped on one. A turn is therefore as good as one with the target m, whose first throw is the arrival.
"""

from collections.abc import Iterator
from dataclasses import astuple, dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from itertools import accumulate
from math import gcd, lcm

from rollorstop.game.throw import Throw
from rollorstop.game.turn import Turn
from rollorstop.meter import charge_products


@dataclass(frozen=True)
class Arrival(Throw):
    """All the safe throws as one throw of a loaded die, whose top face lands on the target."""

    weights: tuple[int, ...]  # by face

    @classmethod
    def of(cls, weights: list[int]) -> "Arrival":
        """Return the arrival with these weights, for the faces from 1 up."""
        common = gcd(*weights)
        return cls(tuple(range(1, len(weights) + 1)), dice=1, weights=tuple(each // common for each in weights))

    @cached_property
    def die(self) -> dict[int, int]:
        """The weight of each face that can come up."""
        return {face: weight for face, weight in zip(self.faces, self.weights, strict=True) if weight}

    def closeness_to(self, limit: "Arrival") -> Fraction:
        """Return the lowest ratio of a face's chance to its chance in the limit, over the highest ratio."""
        scale = lcm(*limit.weights)
        ratios = [own * (scale // in_limit) for own, in_limit in zip(self.weights, limit.weights, strict=True)]
        return Fraction(min(ratios), max(ratios))


def arrivals(throw: Throw) -> Iterator[Arrival]:
    """Yield the arrival for each target from the highest throw up.

    A target that is higher by 1 makes the lowest near total safe, so that whoever arrived there throws once more.
    """
    ways = _ways(throw)
    arrival = Arrival.of(ways)
    while True:
        yield arrival
        lowest, *others = arrival.weights
        charge_products(60 * len(ways), arrival.sides.bit_length())  # with the reducing and a comparison
        arrival = Arrival.of([own * throw.outcomes + lowest * way for own, way in zip([*others, 0], ways, strict=True)])


def limit_of_arrivals(throw: Throw) -> Arrival:
    """Return the arrival that a higher target leaves as it is: face k has the weight of throwing k or more.

    >>> limit_of_arrivals(Throw((1, 2, 3, 4, 5, 6), dice=1)).weights
    (6, 5, 4, 3, 2, 1)
    """
    return Arrival.of(list(accumulate(_ways(throw)[::-1]))[::-1])


def _ways(throw: Throw) -> list[int]:
    return [throw.ways.get(pips, 0) for pips in range(1, throw.top + 1)]


@dataclass(frozen=True)
class NearTurn(Turn):
    """The part of a turn that is near the target. It begins with the `arrival`."""

    arrival: Arrival = field(kw_only=True)

    @classmethod
    def of(cls, turn: Turn, arrival: Arrival) -> "NearTurn":
        """Return the near part of a turn that has these dice."""
        return cls(*astuple(replace(turn, target=arrival.top)), arrival=arrival)

    def throw_at(self, total: int) -> Throw:
        """Return the arrival for the first throw, and the dice for every other."""
        return super().throw_at(total) if total else self.arrival

    @cached_property
    def scale(self) -> int:
        """A denominator common to every chance within the turn."""
        throw = super().throw_at(0)
        return int(self.arrival.outcomes * throw.outcomes ** (self.target // min(throw.ways)))
