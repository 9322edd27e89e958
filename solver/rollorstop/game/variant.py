"""A house rule of one's own: the methods that state a round."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from enum import Enum
from fractions import Fraction

from rollorstop.game.checks import checked_int
from rollorstop.game.limits import within_limit
from rollorstop.game.round import referee_of
from rollorstop.game.rules import Rules, checked_rules, turn_of
from rollorstop.game.throw import throw_of

Finals = tuple[int, ...]  # the totals on which the turns so far ended, by seat, with 0 for out
STOP = "stop"  # the one action that is no throw
ONE_ROUND = "a variant is one round: leave out `rounds` and `first_to`"


class Again(Enum):
    """What `Variant.points` returns for a round that is played again, by the same players in the same order."""

    AGAIN = "again"


AGAIN = Again.AGAIN
Points = Iterable[int | Fraction] | Again


class Variant:
    """One round, as its rules say.

    A subclass changes it by overriding any of the methods. `before` and `finals` hold the totals of the seats that
    have had their turn, with 0 for out. `rolls` is the number of throws made. The methods are asked ahead of play,
    so one that is random or keeps a state is refused.

    Attributes:
        ignores: the rules that mean nothing for this variant, and are refused.
        fewest_players: that it can be played with.
    """

    ignores: Sequence[str] = ()
    fewest_players = 1

    def __init__(self, rules: Rules) -> None:
        self.rules = checked_rules(rules)

    def throws(self, total: int, rolls: int, before: Finals) -> Mapping[str, Iterable[int]]:
        """Return each throw that the player may make, by its name, as equally likely pips. With none, the turn ends."""
        turn = turn_of(self.rules)
        return {} if turn.is_over(rolls) else {"roll": turn.throw_at(total)}

    def lands(self, total: int, pips: int) -> Iterable[int]:
        """Return the totals among which the player picks after this throw. If none of them is in, the player is out."""
        return [total + pips]

    def is_out(self, total: int) -> bool:
        """Return whether a total is out."""
        return total > self.rules.target

    def may_stop(self, total: int, rolls: int, before: Finals) -> bool:
        """Return whether the player may stop."""
        return not turn_of(self.rules).owes(rolls)

    def is_over(self, finals: Finals) -> bool:
        """Return whether the round ends before the next seat's turn."""
        return False

    def points(self, finals: Finals) -> Points:
        """Return what every seat gets, also those that `finals` lacks if the round ended early; or else AGAIN."""
        referee = referee_of(self.rules)
        draws = referee.awards(referee.standing_after(finals))
        points: list[int | Fraction] = list(draws[0])
        if len(draws) > 1:
            points = [Fraction(sum(by_draw), len(draws)) for by_draw in zip(*draws, strict=True)]
        for seat, final in enumerate(finals):
            points[seat] += referee.scoring.for_turn(final)
        return points

    def summary(self, before: Finals) -> Hashable:
        """Return all that the other seats need to know of these turns. Histories that agree in it are solved once.

        It holds for the class that defines it, and not for a subclass that overrides another method.
        """
        return before


def lead_in(finals: Finals) -> tuple[int, int]:
    """Return the highest total that stands after some turns, and how many hold it."""
    best = max(finals, default=0)
    return best, finals.count(best) if best else 0


def pips_of(rules: Rules, dice: int | None = None) -> Iterable[int]:
    """Return the equally likely sums of the rules' dice, or of so many of them, for a `Variant` to offer as a throw.

    >>> list(pips_of(Rules(target=9, faces=[1, 2]), dice=2))
    [2, 3, 3, 4]
    """
    checked_rules(rules)
    return throw_of(rules.faces, rules.dice if dice is None else within_limit("dice", checked_int("dice", dice)))
