"""One throw of some dice, and what it can bring."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import product
from math import gcd

from rollorstop.game.limits import LIMITS


@dataclass(frozen=True)
class Throw:
    """So many dice with these faces, summed."""

    faces: tuple[int, ...]
    dice: int

    def __iter__(self) -> Iterator[int]:
        """Yield the sum for each way in which the dice can fall. Solvers count them with `ways` instead."""
        return map(sum, product(self.faces, repeat=self.dice))

    def __len__(self) -> int:
        return int(len(self.faces) ** self.dice)

    @cached_property
    def die(self) -> dict[int, int]:
        """In how many of the fewest equally likely ways one die shows each face: 1, 1, 2, 2 is a coin."""
        copies = Counter(self.faces)
        common = gcd(*copies.values())
        return {face: count // common for face, count in copies.items()}

    @cached_property
    def sides(self) -> int:
        """The number of those ways."""
        return sum(self.die.values())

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
        return self.ways_up_to(LIMITS["target"])

    def ways_up_to(self, highest: int) -> dict[int, int]:
        """Return in how many of its outcomes the throw makes each sum up to the highest, rising."""
        ways = {0: 1}
        for _ in range(self.dice):
            with_one_more: dict[int, int] = defaultdict(int)
            for (pips, count), (face, copies) in product(ways.items(), self.die.items()):
                if pips + face <= highest:
                    with_one_more[pips + face] += count * copies
            ways = with_one_more
        return dict(sorted(ways.items()))

    @property
    def top(self) -> int:
        """The highest sum."""
        return max(self.faces) * self.dice

    def can_be(self, pips: int) -> bool:
        """Return whether the throw can make this sum. Past the highest target, any within reach of the dice passes."""
        if self.dice == 1:
            return pips in self.faces
        return pips in self.ways or LIMITS["target"] < pips <= self.top

    def faces_for(self, pips: int) -> tuple[int, ...]:
        """Return faces that add up to a sum, as evenly as they can."""
        if not self.dice:
            return ()
        rest = throw_of(self.faces, self.dice - 1)
        _, face = min((abs(face - pips / self.dice), face) for face in self.faces if pips - face in rest.ways)
        return face, *rest.faces_for(pips - face)


throw_of = lru_cache(maxsize=256)(Throw)  # turns with the same dice share its tables
