"""The variants that come with rollorstop. The manual shows them as its examples, and answers quote their docstrings."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from math import inf

from rollorstop.game.variant import AGAIN, Finals, Points, Variant, pips_of


class OneOut(Variant):
    """A 1 puts you out."""

    ignores = ("dice",)

    def lands(self, total: int, pips: int) -> list[int]:
        return [] if pips == 1 else [total + pips]


class OneResets(Variant):
    """A 1 takes your total back to 0, and your turn goes on."""

    ignores = ("dice",)

    def lands(self, total: int, pips: int) -> list[int]:
        return [0] if pips == 1 else [total + pips]


class Ace(Variant):
    """A 1 counts as 6 or as 1, as you choose when it falls."""

    ignores = ("dice",)

    def lands(self, total: int, pips: int) -> list[int]:
        return [total + 6, total + 1] if pips == 1 else [total + pips]


class ChooseDice(Variant):
    """For each throw, you take any number of the dice, from one up."""

    ignores = ("one_die_from",)

    def throws(self, total: int, rolls: int, before: Finals) -> dict[str, Iterable[int]]:
        if rolls == self.rules.max_rolls:
            return {}
        several = {f"{dice} dice": pips_of(self.rules, dice) for dice in range(2, self.rules.dice + 1)}
        return {"1 die": pips_of(self.rules, 1)} | several


class EitherSide(Variant):
    """Nobody is out. Your turn ends once you reach or pass the target. The nearest total leads, on either side."""

    ignores = ("scoring",)

    def is_out(self, total: int) -> bool:
        return False

    def throws(self, total: int, rolls: int, before: Finals) -> Mapping[str, Iterable[int]]:
        return {} if total >= self.rules.target else super().throws(total, rolls, before)

    def points(self, finals: Finals) -> Points:
        nearest = min(finals, key=self._miss)
        return super().points(tuple(nearest if self._miss(total) == self._miss(nearest) else 0 for total in finals))

    def summary(self, before: Finals) -> tuple[float, int]:
        misses = list(map(self._miss, before))
        return min(misses), misses.count(min(misses))

    def _miss(self, total: int) -> float:
        return abs(total - self.rules.target) if total else inf


class HitEnds(Variant):
    """Whoever ends a turn on the target takes the round at once, and the later seats get no turn."""

    ignores = ("scoring",)

    def is_over(self, finals: Finals) -> bool:
        return finals[-1] == self.rules.target

    def summary(self, before: Finals) -> tuple[int, int]:
        return max(before), before.count(max(before))


class LastStands(Variant):
    """If all the others are out, the last seat takes the round without a turn."""

    ignores = ("scoring",)
    fewest_players = 2

    def is_over(self, finals: Finals) -> bool:
        return finals == (0,) * (self.rules.players - 1)

    def points(self, finals: Finals) -> Points:
        return [*finals, 1] if self.is_over(finals) else super().points(finals)

    def summary(self, before: Finals) -> tuple[int, int]:
        return max(before), before.count(max(before))


class ReplayTies(Variant):
    """The round is played again unless exactly one player leads."""

    ignores = ("ties", "scoring")

    def points(self, finals: Finals) -> Points:
        return super().points(finals) if any(finals) and finals.count(max(finals)) == 1 else AGAIN

    def summary(self, before: Finals) -> tuple[int, bool]:
        return max(before), before.count(max(before)) == 1


class Bank(Variant):
    """The last seat is the bank. Each other player gets 1 for a higher total than the bank's, with out as 0.
    The bank scores the fraction of the players that it beat."""

    ignores = ("ties", "scoring", "hit_bonus")
    fewest_players = 2

    def points(self, finals: Finals) -> Points:
        *players, bank = finals
        won = [int(total > bank) for total in players]
        return [*won, Fraction(won.count(0), len(won))]

    def summary(self, before: Finals) -> Finals:
        return tuple(sorted(before))


VARIANTS = {
    "one-out": OneOut,
    "one-resets": OneResets,
    "ace": Ace,
    "choose-dice": ChooseDice,
    "either-side": EitherSide,
    "hit-ends": HitEnds,
    "last-stands": LastStands,
    "replay-ties": ReplayTies,
    "bank": Bank,
}
