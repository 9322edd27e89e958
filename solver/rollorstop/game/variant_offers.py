"""What a variant offers a seat in every position that its turn can reach. Of each offer, a habit keeps one action."""

from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

from rollorstop.errors import BadValueError
from rollorstop.game.checked_variant import CheckedVariant, Offer
from rollorstop.game.limits import HIGHEST_TOTAL
from rollorstop.game.situation import ROLLS, Situation
from rollorstop.game.strategy import Strategy, stops_of
from rollorstop.game.variant import Finals, lead_in


class Position(NamedTuple):
    """A point within a turn: the total, and the throws made."""

    total: int
    rolls: int


START = Position(total=0, rolls=0)


class Offers(NamedTuple):
    """The offers of a turn, lowest position first, and how far it counts the throws.

    Where totals fall, the throws have no end. So their count stays once it is at `held_at`, or at a total above that.
    The count `alike_from` stands for all from there up.
    """

    by_position: tuple[tuple[Position, Offer], ...]
    held_at: int
    alike_from: int | None

    def after(self, position: Position, total: int) -> Position:
        """Return the position after a throw that has landed on this total."""
        rolls = position.rolls + (position.rolls < max(self.held_at, total))
        return Position(total, rolls if self.alike_from is None else min(rolls, self.alike_from))


def turn_offers(
    variant: CheckedVariant,
    before: Finals,
    habit: Strategy | None,
    check_size: Callable[[set[Position], Offer], None],
    habit_counts: bool = False,
) -> Offers:
    """Return the offers to the seat after those `before`. `check_size` is shown the positions as they are found.

    Once a habit looks at the count of throws, this starts again and tells all counts apart.
    """
    rules = variant.rules
    counts_all = rules.max_rolls or variant.may_count_rolls or habit_counts
    reads = ROLLS.reads
    stops = stops_of(habit) if habit else None
    held_at = max(rules.target, rules.min_rolls, (rules.max_rolls or 0) + 1)
    counting = Offers((), held_at, alike_from=None if counts_all else rules.min_rolls)
    offers = {}
    found = {START}
    waiting = [START]
    while waiting:
        position = waiting.pop()  # the highest so far, so that totals without a bound show at once
        offer = variant.offer(*position, before)
        offers[position] = offer = _kept(offer, stops, position, before, rules.target) if stops else offer
        if ROLLS.reads > reads and not counts_all:
            return turn_offers(variant, before, habit, check_size, habit_counts=True)
        if offer.throws and position.total > HIGHEST_TOTAL:
            raise BadValueError(
                f"the totals have no bound: a player can still throw on {HIGHEST_TOTAL:,} or more. "
                "Let is_out() put high totals out, or throws() return {} for them"
            )
        following = (counting.after(position, total) for total in offer.totals)
        waiting += (new := [after for after in following if after not in found])
        found.update(new)
        if len(offers).bit_count() == 1:
            check_size(found, offer)
    listed = sorted(offers.items())
    if rules.max_rolls:
        return counting._replace(by_position=tuple(listed))
    changes = (
        at.rolls + 1 for (at, offer), (later, other) in pairwise(listed) if at.total == later.total and offer != other
    )
    alike_from = max([rules.min_rolls, *changes])
    merged = {Position(total, min(rolls, alike_from)): offer for (total, rolls), offer in listed}
    return Offers(tuple(merged.items()), held_at, alike_from)


def _kept(offer: Offer, stops: Callable[[Situation], bool], position: Position, before: Finals, target: int) -> Offer:
    """Return what a habit keeps of an offer: to stop, or else the first throw and the first total that it lands on."""
    seen = Situation(len(before) + 1, position.total, *lead_in(before), position.rolls, target)
    if not offer.throws or (offer.may_stop and stops(seen)):
        return Offer(throws=(), may_stop=True)
    name, falls = offer.throws[0]
    return Offer(((name, tuple(fall._replace(totals=fall.totals[:1]) for fall in falls)),), may_stop=False)
