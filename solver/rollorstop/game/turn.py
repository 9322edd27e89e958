"""One player's turn: what is thrown from each total, and where the rules leave a choice.

A set of totals is a bit mask: bit 7 stands for the total 7.
"""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property, reduce
from itertools import accumulate
from math import gcd, lcm
from operator import or_

from rollorstop.game.throw import Throw, throw_of
from rollorstop.game.ties import members

OUT = 0  # a turn that went over the target counts as 0

Totals = int
# Where a player stops: one set for each of `Turn.choice_rolls`. A player who counts more throws than the rules do has
# a set for each further count, and the last one holds from there on.
Stops = tuple[Totals, ...]


@dataclass(frozen=True)
class Turn:
    """The part of the rules that concerns a single turn. Each field is the field of `Rules` with that name."""

    target: int
    faces: tuple[int, ...]
    dice: int
    min_rolls: int
    max_rolls: int | None
    one_die_from: int | None

    @property
    def forgives(self) -> bool:
        """Whether a throw that goes over ends the turn on the total before it. Only a faulty simulator's does."""
        return False

    def throw_at(self, total: int) -> Throw:
        """Return what a player on this total throws. The solver, the chain and the simulator all ask here."""
        one_die = self.one_die_from is not None and total >= self.one_die_from
        return throw_of(self.faces, 1 if one_die else self.dice)

    def owes(self, rolls: int) -> bool:
        """Return whether a player who has thrown so often must throw again."""
        return rolls < self.min_rolls

    def is_over(self, rolls: int) -> bool:
        """Return whether a player who has thrown so often must stop."""
        return rolls == self.max_rolls

    @cached_property
    def throw_by_total(self) -> tuple[Throw, ...]:
        """What is thrown from each total, from 0 to the target."""
        return tuple(map(self.throw_at, range(self.target + 1)))

    @cached_property
    def throws(self) -> dict[Throw, Totals]:
        """Each kind of throw, with the totals from which it is made."""
        totals: dict[Throw, Totals] = defaultdict(int)
        for total, throw in enumerate(self.throw_by_total):
            totals[throw] |= 1 << total
        return dict(totals)

    @cached_property
    def pips(self) -> list[int]:
        """What any throw can add without passing the target by itself, rising."""
        return sorted({pips for throw in self.throws for pips in throw.ways if pips <= self.target})

    @property
    def top_throw(self) -> int:
        """The most that any throw can add."""
        return max(throw.top for throw in self.throws)

    @cached_property
    def busts(self) -> tuple[int, ...]:
        """For each total, in how many of its outcomes the next throw goes out."""
        rooms = range(self.target + 1)
        fitting = {throw: list(accumulate(throw.ways.get(room, 0) for room in rooms)) for throw in self.throws}
        return tuple(each.outcomes - fitting[each][-1 - total] for total, each in enumerate(self.throw_by_total))

    def risk(self, total: int) -> tuple[int, int]:
        """Return in how many ways the next throw goes out, and in how many it can fall."""
        return self.busts[total], self.throw_by_total[total].outcomes

    @cached_property
    def scale(self) -> int:
        """A denominator common to every chance within a turn, from any total."""
        dice = [throw.dice for throw in self.throws]
        most_dice = self.target // min(min(throw.faces) for throw in self.throws)  # without going out
        most_dice -= most_dice % gcd(*dice)
        if self.max_rolls:
            most_dice = min(most_dice, self.max_rolls * max(dice))
        return int(lcm(*(throw.sides for throw in self.throws)) ** most_dice)

    @cached_property
    def totals_after(self) -> tuple[Totals, ...]:
        """For each number of throws that can be made without going out, the totals that a player can have."""
        reached = [1]  # the total 0 alone
        still_in = self.from_total(0)
        while not self.is_over(len(reached) - 1):
            made = [(throw, here) for throw, totals in self.throws.items() if (here := reached[-1] & totals)]
            after = reduce(or_, (here << pips for throw, here in made for pips in throw.ways), 0) & still_in
            if not after:
                break
            reached.append(after)
        return tuple(reached)

    @cached_property
    def longest(self) -> int:
        """The most throws that a turn can take without going out."""
        return len(self.totals_after) - 1

    def can_have(self, total: int, rolls: int) -> bool:
        """Return whether a player can be on this total after so many throws."""
        return rolls <= self.longest and bool(self.totals_after[rolls] >> total & 1)

    @cached_property
    def finals(self) -> Totals:
        """The totals on which a turn can end."""
        return reduce(or_, self.totals_after[self.min_rolls :], 0)

    @property
    def counts_rolls(self) -> bool:
        """Whether the number of throws made can matter."""
        return self.min_rolls > 1 or self.max_rolls is not None

    def counted(self, rolls: int, stops: Stops = ()) -> int:
        """Return the number of throws, as far as the rules count them, or a player with these stops."""
        return rolls if self.max_rolls else min(rolls, self.min_rolls + max(0, len(stops) - 1))

    @cached_property
    def choice_rolls(self) -> range:
        """The counts of throws after which a player may either roll or stop."""
        last = self.max_rolls - 1 if self.max_rolls else self.min_rolls
        return range(self.min_rolls, min(last, self.longest) + 1)

    @cached_property
    def choices(self) -> tuple[Totals, ...]:
        """For each of `choice_rolls`, the totals at which the choice can come up."""
        if self.max_rolls:
            return tuple(self.totals_after[rolls] for rolls in self.choice_rolls)
        return tuple(self.finals for _ in self.choice_rolls)

    @cached_property
    def choices_by_total(self) -> dict[int, list[int]]:
        """Each total at which the choice can come up, rising, with every number of throws that can lead to that."""
        counts = defaultdict(list)
        for rolls in range(self.min_rolls, self.longest + 1):
            for total in [] if self.is_over(rolls) else members(self.totals_after[rolls]):
                counts[total].append(rolls)
        return dict(sorted(counts.items()))

    def stops_after(self, stops: Stops, rolls: int) -> Totals:
        """Return where the turn ends after so many throws: the rules first, then the player's choice."""
        if self.owes(rolls):
            return 0
        return self.from_total(1) if self.is_over(rolls) else stops[self.counted(rolls, stops) - self.min_rolls]

    def from_total(self, lowest: int) -> Totals:
        """Return every total from `lowest` to the target."""
        return (1 << self.target + 1) - (1 << min(lowest, self.target + 1))

    def always(self, totals: Totals) -> Stops:
        """Return the stops of a player who stops at these totals, whatever the number of throws."""
        return (totals,) * len(self.choice_rolls)

    @cached_property
    def cautious(self) -> Stops:
        """The stops of a player who never risks going out. They also break exact ties in best play."""
        return self.always(sum(1 << total for total, ways in enumerate(self.busts) if ways and total))
