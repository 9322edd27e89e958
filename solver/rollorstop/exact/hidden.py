"""Hidden turns: what a player can expect against rivals who all play alike, and whose totals nobody sees.

A total scores if no rival ends above it. So its worth is a polynomial in two chances: that a rival ends below it, and
that a rival ends on it. Against one number these are integer weights. Against a mix of two numbers they are
polynomials in the chance `x` to stop on the lower one, and the same code serves both.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import accumulate
from math import comb, lcm

from more_itertools import difference
from sympy import Poly, Symbol

from rollorstop.exact.roots import Root, chances_that_solve
from rollorstop.exact.size import size_of, turn_positions, turn_size, usual_endings
from rollorstop.exact.turn import ActionValues, Weight, all_counts, endings, roll_values
from rollorstop.game.rules import Rules, scoring_of, ties_of, turn_of
from rollorstop.game.turn import OUT
from rollorstop.meter import Size, charge_products

Weights = Mapping[int, Weight]  # of the finals of a turn, over the turn's scale
Worth = Callable[[int], Weight]  # of each final

X = Symbol("x")


@dataclass(frozen=True)
class HiddenRound:
    """A round in which nobody sees another's turn. A player's `mean` worth in it is a weight over `scale`."""

    rules: Rules

    @property
    def numbers(self) -> range:
        """Every total from which a player can choose to stop."""
        return range(1, self.rules.target + 1)

    @cached_property
    def _tie_shares(self) -> list[int]:
        """What a player takes of the round with 0, 1, 2, ... rivals on the same total. The first is the whole."""
        ties = ties_of(self.rules)
        whole = lcm(*range(1, self.rules.players + 1))
        draws = (ties.awards(ties.takers_among(2**leaders - 1)) for leaders in range(1, self.rules.players + 1))
        return [whole * sum(scorers & 1 for scorers in draw) // len(draw) for draw in draws]

    @cached_property
    def scale(self) -> int:
        """The denominator of what a player expects."""
        return int(self._tie_shares[0] * turn_of(self.rules).scale ** self.rules.players)

    def finals(self, number: int) -> Weights:
        """Return how a turn ends that stops from this number."""
        turn = turn_of(self.rules)
        return endings(turn, turn.always(turn.from_total(number))).finals

    def mixed_finals(self, total: int) -> Weights:
        """Return how a turn ends that stops on this total with the chance X, and always above it."""
        rolling = self.finals(total + 1)
        return {final: Poly([-gain, rolling.get(final, 0)], X) for final, gain in self._gains_of_rolling(total).items()}

    def _gains_of_rolling(self, total: int) -> Weights:
        """Return by how much each final becomes likelier if a player rolls on this total, and stops above it."""
        stopping = self.finals(total)
        rolling = self.finals(total + 1)
        return {final: rolling.get(final, 0) - stopping.get(final, 0) for final in sorted({*stopping, *rolling})}

    def taking(self, rivals: Weights) -> Worth:
        """Return each final's chance to take the round, if every rival's turn ends so."""
        count = self.rules.players - 1
        bits = turn_of(self.rules).scale.bit_length()

        @cache
        def chance(final: int) -> Weight:
            below = sum(weight for theirs, weight in rivals.items() if theirs < final)
            level = rivals.get(final, 0)
            if final == OUT or (count and below == level == 0):
                return 0
            terms = count * (count if isinstance(below + level, Poly) else 1)
            charge_products(2 * terms, bits * count / 2, bits)
            weight = 0
            all_level = 1
            for tied, share in enumerate(self._tie_shares):  # the binomial sum over those who tie, by Horner's rule
                weight = weight * below + share * comb(count, tied) * all_level
                all_level *= level
            return weight

        return chance

    def worths(self, rivals: Weights) -> Worth:
        """Return the points that each final can expect against such rivals."""
        chance = self.taking(rivals)
        scoring = scoring_of(self.rules)
        return lambda final: chance(final) * scoring.for_round(final)

    def is_stable(self, number: int) -> bool:
        """Return whether no way of playing a turn does better than this number, when all the rivals use it."""
        worth = self.worths(self.finals(number))
        own = mean(self.finals(number), worth)
        if any(mean(self.finals(other), worth) > own for other in (number + 1, max(1, number - 1))):
            return False  # as nearly all numbers are, which saves solving the best reply
        best_reply = ActionValues(turn_of(self.rules), map(worth, range(self.rules.target + 1)), scale=1)
        return bool(best_reply.roll(total=0, rolls=0) == own)

    def mixes(self, total: int) -> Iterator[Root]:
        """Yield each chance of stopping on this total at which rolling is as good, and no way of playing is better."""
        if not self._can_be_even(total):
            return
        worth = self.worths(self.mixed_finals(total))
        own = mean(self.finals(total), worth)
        for root in chances_that_solve(Poly(mean(self.finals(total + 1), worth) - own, X)):
            if not root.makes_positive(self._best_reply(worth, root) - own):
                yield root

    def _best_reply(self, worth: Worth, root: Root) -> Poly:
        """Return what the best turn against a mix is worth, as a polynomial that holds at this root."""
        turn = turn_of(self.rules)
        bits = self.scale.bit_length()
        charge_products(turn_positions(turn) * self.rules.players, bits, bits)  # each choice evaluates a polynomial
        worths = [Poly(worth(final) * turn.scale, X) for final in range(turn.target + 1)]

        def higher(stop: Poly, roll: Poly) -> Poly:
            return stop if root.makes_positive(stop - roll) else roll

        return roll_values(turn, worths, all_counts(turn), higher=higher)[0][0]

    def _can_be_even(self, total: int) -> bool:
        """Return False if rolling on this total is surely better than stopping against every mix, or surely worse.

        That saves nearly all polynomials. A final is worth more the lower the rivals end, and a mix's chance to end on
        some total or below it lies between those of its two numbers.
        """
        gains = self._gains_of_rolling(total)
        stopping = list(accumulate(self.finals(total).get(final, 0) for final in gains))
        rolling = list(accumulate(self.finals(total + 1).get(final, 0) for final in gains))
        most = self.worths(dict(zip(gains, difference(map(max, stopping, rolling)), strict=True)))
        least = self.worths(dict(zip(gains, difference(map(min, stopping, rolling)), strict=True)))
        ranges = [sorted((gain * least(final), gain * most(final))) for final, gain in gains.items()]
        return sum(low for low, _ in ranges) < 0 < sum(high for _, high in ranges)


def mean(finals: Weights, worth: Worth) -> Weight:
    """Return what a turn that ends with these weights is worth."""
    return sum(weight * worth(final) for final, weight in finals.items())


def hidden_size(rules: Rules) -> Size:
    """Return the size of playing each number, and of finding what its finals are worth against itself."""
    turn = turn_of(rules)
    bits = turn.scale.bit_length()
    worths = size_of(usual_endings(turn), 2 * rules.players, bits * rules.players / 2, bits)
    return (turn_size(turn) + worths).times(rules.target)
