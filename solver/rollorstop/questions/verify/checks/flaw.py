"""A flaw says how a simulator departs from the stated game: in its dice, in a seat's play, or in its scoring."""

from collections import Counter
from collections.abc import Callable
from dataclasses import asdict, dataclass, replace
from fractions import Fraction
from functools import cached_property, lru_cache
from math import lcm
from typing import NamedTuple

from rollorstop.game.match import Match
from rollorstop.game.strategy import CARD, SHEET, WATCH, Strategy
from rollorstop.game.throw import Throw
from rollorstop.game.ties import TieRule
from rollorstop.game.turn import Stops, Turn

Alteration = Callable[[Throw], Throw]  # from a stated throw, the one that is made


class Flaw(NamedTuple):
    """The departures from the stated game. By default there are none."""

    # The dice.
    faces: tuple[int, ...] = ()  # in place of the stated ones
    alteration: Alteration | None = None

    # The play.
    target_is_out: bool = False
    forgives: bool = False  # a throw that goes over, which only ends the turn
    shift: int = 0  # players decide on their total plus this
    blind: bool = False  # to the best so far
    habit: str = ""  # in place of the stated strategy; with K for its number, a seat keeps its own
    ignores_score: bool = False
    fixed_start: bool = False

    # The scoring.
    ties: TieRule | None = None  # gives the points, also where ties are counted beside the wins
    out_leads: bool = False  # when everyone is out, so that all are level
    last_leads: bool = False  # when everyone is out, and does so alone
    over_leads: bool = False  # a total that went over
    backwards: bool = False  # in the listing of the seats

    seat: int | None = None  # from 0: the one seat that plays so, or whose total leads when it is over

    def together_with(self, other: "Flaw") -> "Flaw":
        """Return the flaw that has the departures of both."""
        values = zip(self, other, Flaw(), strict=True)
        return Flaw._make(theirs if own == default else own for own, theirs, default in values)

    def of_seat(self, seat: int) -> "Flaw":
        """Return the flaw that this seat plays with."""
        return self if self.seat in (None, seat) else Flaw()

    def turn(self, stated: Turn) -> Turn:
        """Return the turn as every seat plays it."""
        target = stated.target - (self.target_is_out and self.seat is None)
        turn = replace(stated, target=target, faces=self.faces or stated.faces)
        return _FlawedTurn(**asdict(turn), flaw=self) if self.alteration or self.forgives else turn

    def strategy(self, stated: Strategy) -> Strategy:
        """Return the strategy that a seat keeps. One without a number has none to fill a K, and stays."""
        if not self.habit.endswith("K"):
            return self.habit or stated
        number = stated.partition(":")[2] if isinstance(stated, str) else ""
        return self.habit.replace("K", number) if number else stated

    def stops(self, stated: Stops, target: int) -> Stops:
        """Return where a player really stops. Nobody decides on a total above the target."""
        if self.target_is_out and self.seat is not None:  # all seats share one turn, so this one rolls on instead
            return tuple(totals & ~(1 << target) for totals in stated)
        if self.shift < 0:
            return tuple((totals << 1) & ((2 << target) - 2) for totals in stated)
        if self.shift > 0:
            return tuple((totals >> 1) | (totals & 1 << target) for totals in stated)
        return stated

    def match(self, stated: Match) -> Match:
        """Return the match as it is played."""
        plays = stated.plays
        if self.habit:  # it stays with the seats
            plays = (SHEET,)
        if self.ignores_score:
            plays = tuple(SHEET if play in (WATCH, CARD) else play for play in plays)
        return replace(stated, plays=plays, rotate=stated.rotate and not self.fixed_start)


def flattened(throw: Throw) -> Throw:
    """Return the throw of one die that has a face for each sum of several.

    >>> flattened(Throw((1, 2), dice=2)).ways
    {2: 1, 3: 1, 4: 1}
    """
    return Throw(tuple(throw.ways), dice=1) if throw.dice > 1 else throw


@dataclass(frozen=True)
class Load:
    """The alteration that gives one `face` of every die a `weight`, where the other faces have 1.

    >>> Load(2, Fraction(3, 2))(Throw((1, 2, 3), dice=1)).ways
    {1: 2, 2: 3, 3: 2}
    """

    face: int
    weight: Fraction

    def __call__(self, throw: Throw) -> Throw:
        if not self.weight:
            return Throw(tuple(face for face in throw.faces if face != self.face), throw.dice)
        return _LoadedThrow(throw.faces, throw.dice, self)


@dataclass(frozen=True)
class _LoadedThrow(Throw):
    """A throw whose dice carry a load. Repeating the faces would do the same, but can take thousands of them."""

    load: Load

    @cached_property
    def die(self) -> dict[int, int]:
        weight = self.load.weight
        return {
            face: copies * (weight.numerator if face == self.load.face else weight.denominator)
            for face, copies in Counter(self.faces).items()
        }


@dataclass(frozen=True)
class _FlawedTurn(Turn):
    """A turn with a flaw that no rules can state."""

    flaw: Flaw

    @property
    def forgives(self) -> bool:
        return self.flaw.forgives

    @cached_property
    def scale(self) -> int:
        """A denominator that has room for a throw that is forgiven, too."""
        return super().scale * (lcm(*(throw.outcomes for throw in self.throws)) if self.forgives else 1)

    def throw_at(self, total: int) -> Throw:
        stated = super().throw_at(total)
        return _altered(stated, self.flaw.alteration) if self.flaw.alteration else stated


@lru_cache(maxsize=16)
def _altered(throw: Throw, alteration: Alteration) -> Throw:
    """Return the altered throw, and the same one each time, since it holds its tables."""
    return alteration(throw)
