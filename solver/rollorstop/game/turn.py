"""One player's turn: what a throw can bring, and where the rules leave a choice.

A set of totals is a bit mask: bit 7 stands for the total 7.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cached_property, lru_cache, reduce
from math import gcd
from operator import or_

from rollorstop.game.limits import LIMITS

OUT = 0  # a turn that went over the target counts as 0

Totals = int
Stops = tuple[Totals, ...]  # where a player stops: one set for each of `Turn.choice_rolls`


@dataclass(frozen=True)
class Turn:
    """The part of the rules that concerns a single turn."""

    target: int
    faces: tuple[int, ...]
    dice: int
    min_rolls: int
    max_rolls: int | None

    @cached_property
    def outcomes(self) -> int:
        """How many equally likely ways a throw can fall."""
        return _ways(self.faces, self.dice)[0]

    @cached_property
    def throws(self) -> dict[int, int]:
        """Each throw that does not pass the target by itself, rising, with its number of ways."""
        return {throw: ways for throw, ways in _ways(self.faces, self.dice)[1] if throw <= self.target}

    @cached_property
    def busts(self) -> tuple[int, ...]:
        """For each total, the number of ways in which the next throw goes out."""
        left, by_room = self.outcomes, []
        for room in range(self.target + 1):
            left -= self.throws.get(room, 0)
            by_room.append(left)
        return tuple(reversed(by_room))

    @property
    def top_throw(self) -> int:
        return max(self.faces) * self.dice

    @cached_property
    def longest(self) -> int:
        """The most throws that a turn can take without going out."""
        fitting = self.target // (min(self.faces) * self.dice)
        return min(fitting, self.max_rolls or fitting)

    @cached_property
    def scale(self) -> int:
        """A denominator common to every chance within a turn."""
        return int(self.outcomes**self.longest)

    @property
    def counts_rolls(self) -> bool:
        return self.min_rolls > 1 or self.max_rolls is not None

    def owes(self, rolls: int) -> bool:
        """Must a player who has thrown so often throw again?"""
        return rolls < self.min_rolls

    def is_over(self, rolls: int) -> bool:
        """Must a player who has thrown so often stop?"""
        return rolls == self.max_rolls

    def counted(self, rolls: int) -> int:
        """The number of throws, as far as the rules count them."""
        return rolls if self.max_rolls else min(rolls, self.min_rolls)

    @cached_property
    def choice_rolls(self) -> range:
        """The counts of throws after which a player may either roll or stop."""
        last = self.max_rolls - 1 if self.max_rolls else self.min_rolls
        return range(self.min_rolls, min(last, self.longest) + 1)

    def stops_after(self, stops: Stops, rolls: int) -> Totals:
        """Where the turn ends after so many throws: the rules first, then the player's choice."""
        if self.owes(rolls):
            return 0
        return self.from_total(1) if self.is_over(rolls) else stops[self.counted(rolls) - self.min_rolls]

    def from_total(self, lowest: int) -> Totals:
        """Every total from `lowest` to the target."""
        return (1 << self.target + 1) - (1 << min(lowest, self.target + 1))

    @cached_property
    def totals_after(self) -> tuple[Totals, ...]:
        """For each number of throws, the totals that a player can have."""
        reached = [1]
        for _ in range(self.longest):
            reached.append(reduce(or_, (reached[-1] << throw for throw in self.throws)) & self.from_total(0))
        return tuple(reached)

    @cached_property
    def choices(self) -> tuple[Totals, ...]:
        """For each of `choice_rolls`, the totals at which the choice can come up."""
        if self.max_rolls:
            return tuple(self.totals_after[rolls] for rolls in self.choice_rolls)
        return tuple(self.finals for _ in self.choice_rolls)

    @cached_property
    def finals(self) -> Totals:
        """The totals on which a turn can end."""
        return reduce(or_, self.totals_after[self.min_rolls :], 0)

    def can_throw(self, throw: int) -> bool:
        """Sums past the highest target are not listed, so there any that the dice can reach passes."""
        if self.dice == 1:
            return throw in self.faces
        return LIMITS["target"] < throw <= self.top_throw or throw in dict(_ways(self.faces, self.dice)[1])

    def can_have(self, total: int, rolls: int) -> bool:
        return rolls <= self.longest and bool(self.totals_after[rolls] >> total & 1)

    def dice_for(self, throw: int) -> tuple[int, ...]:
        """Faces that add up to a throw, as evenly as they can."""
        faces, shown = sorted(set(self.faces)), []
        for left in range(self.dice - 1, -1, -1):
            rest = dict(_ways(self.faces, left)[1])
            even = throw / (left + 1)
            shown.append(min((abs(face - even), face) for face in faces if throw - face in rest)[1])
            throw -= shown[-1]
        return tuple(shown)

    @cached_property
    def cautious(self) -> Stops:
        """Stop as soon as a throw could go out. This also breaks exact ties in best play."""
        return self.always(self.from_total(max(1, self.target - self.top_throw + 1)))

    def always(self, totals: Totals) -> Stops:
        """Stop at these totals, whatever the number of throws."""
        return (totals,) * len(self.choice_rolls)


@lru_cache(maxsize=32)
def _ways(faces: tuple[int, ...], dice: int) -> tuple[int, list[tuple[int, int]]]:
    """In how many ways the dice can fall, and in how many they make each sum up to the highest target."""
    die = Counter(faces)
    common = gcd(*die.values())
    ways = {0: 1}
    for _ in range(dice):
        grown: dict[int, int] = defaultdict(int)
        for face, copies in die.items():
            for pips, count in ways.items():
                grown[pips + face] += count * (copies // common)
        ways = {pips: count for pips, count in grown.items() if pips <= LIMITS["target"]}
    return (len(faces) // common) ** dice, sorted(ways.items())
