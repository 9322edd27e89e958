"""The variants that come with rollorstop. The manual shows them as its examples, and answers quote their docstrings."""

from collections.abc import Iterable
from fractions import Fraction

from rollorstop.game.variant import Finals, Variant, pips_of


class HitEnds(Variant):
    """Whoever ends a turn on the target takes the round at once, and the later seats get no turn."""

    ignores = ("scoring",)

    def is_over(self, finals: Finals) -> bool:
        return finals[-1] == self.rules.target

    def summary(self, before: Finals) -> tuple[int, int]:
        return max(before), before.count(max(before))


class Bank(Variant):
    """The last seat is the bank. Each other player gets 1 for a higher total than the bank's, with out as 0.
    The bank gets the part of them that lost."""

    ignores = ("ties", "scoring", "hit_bonus")
    fewest_players = 2

    def points(self, finals: Finals) -> list[int | Fraction]:
        *players, bank = finals
        won = [int(total > bank) for total in players]
        return [*won, Fraction(won.count(0), len(won))]

    def summary(self, before: Finals) -> Finals:
        return tuple(sorted(before))


class ChooseDice(Variant):
    """For each throw, the player takes any number of the dice, from one up."""

    ignores = ("one_die_from",)

    def throws(self, total: int, rolls: int, before: Finals) -> dict[str, Iterable[int]]:
        if rolls == self.rules.max_rolls:
            return {}
        several = {f"{dice} dice": pips_of(self.rules, dice) for dice in range(2, self.rules.dice + 1)}
        return {"1 die": pips_of(self.rules, 1)} | several

    def summary(self, before: Finals) -> tuple[int, int]:
        return max(before), before.count(max(before))


VARIANTS = {"hit-ends": HitEnds, "bank": Bank, "choose-dice": ChooseDice}
