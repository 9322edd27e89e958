"""One throw of some dice, and what it can bring."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cached_property, lru_cache
from math import gcd

from rollorstop.game.limits import LIMITS


@dataclass(frozen=True)
class Throw:
    """So many dice with these faces, summed."""

    faces: tuple[int, ...]
    dice: int

    @cached_property
    def sides(self) -> int:
        """The fewest equally likely ways in which one die falls: 1, 1, 2, 2 is a coin."""
        return len(self.faces) // gcd(*Counter(self.faces).values())

    @cached_property
    def outcomes(self) -> int:
        """The equally likely ways in which the throw can fall."""
        return int(self.sides**self.dice)

    @cached_property
    def ways(self) -> dict[int, int]:
        """In how many of them it makes each sum, rising. Sums past the highest target are not listed.

        >>> Throw((1, 2), dice=2).ways
        {2: 1, 3: 2, 4: 1}
        """
        if not self.dice:
            return {0: 1}
        ways: dict[int, int] = defaultdict(int)
        for face, copies in Counter(self.faces).items():
            for pips, count in throw_of(self.faces, self.dice - 1).ways.items():
                ways[pips + face] += count * (copies * self.sides // len(self.faces))
        return {pips: ways[pips] for pips in sorted(ways) if pips <= LIMITS["target"]}

    @property
    def top(self) -> int:
        return max(self.faces) * self.dice

    def can_be(self, pips: int) -> bool:
        """Past the highest target, any sum that several dice can reach passes."""
        return pips in self.faces if self.dice == 1 else pips in self.ways or LIMITS["target"] < pips <= self.top

    def faces_for(self, pips: int) -> tuple[int, ...]:
        """Faces that add up to a sum, as evenly as they can."""
        if not self.dice:
            return ()
        rest = throw_of(self.faces, self.dice - 1)
        _, face = min((abs(face - pips / self.dice), face) for face in self.faces if pips - face in rest.ways)
        return face, *rest.faces_for(pips - face)


throw_of = lru_cache(maxsize=256)(Throw)  # turns with the same dice share its tables
