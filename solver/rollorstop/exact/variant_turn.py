"""One turn of a variant, laid out: the positions that it can reach, and what each action there leads to."""

from collections import defaultdict
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from rollorstop.game.checked_variant import CheckedVariant, Offer
from rollorstop.game.rules import Rules, turn_of
from rollorstop.game.throw import Throw
from rollorstop.game.turn import OUT
from rollorstop.game.variant import STOP, Finals
from rollorstop.meter import charge_fractions


class Position(NamedTuple):
    """A point within a turn: the total, and the throws made."""

    total: int
    rolls: int


Ending = int  # the total on which a player stops, or BUST
Chances = dict[Position | Ending, Fraction]
Actions = dict[Position, dict[str, Chances]]  # for each position of a turn, what each action leads to

START = Position(total=0, rolls=0)
BUST = -1  # it counts as OUT, but a variant may also let a player stop on 0
SURE = Fraction(1)


def turn_offers(variant: CheckedVariant, before: Finals) -> dict[Position, Offer]:
    """Return what the variant offers in every position that the next seat can reach, lowest first."""
    turn = turn_of(variant.rules)
    offers = {}
    counts_by_total: dict[int, set[int]] = defaultdict(set, {START.total: {START.rolls}})
    for total in range(turn.target + 1):
        counts_after: dict[Throw, set[int]] = defaultdict(set)
        for rolls in sorted(counts_by_total[total]):
            offer = offers[Position(total, rolls)] = variant.offer(total, rolls, before)
            for _, throw in offer.throws:
                counts_after[throw].add(rolls + 1 if variant.may_count_rolls else turn.counted(rolls + 1))
        for throw, counts in counts_after.items():
            for pips in throw.ways:
                counts_by_total[total + pips] |= counts
    return offers


def turn_actions(variant: CheckedVariant, before: Finals) -> Actions:
    """Return the actions in every position of the next seat's turn, lowest first."""
    return offered_actions(turn_offers(variant, before), variant.rules)


def offered_actions(offers: dict[Position, Offer], rules: Rules) -> Actions:
    """Return the actions of a turn. Its highest count of throws stands for all from there up, if those are alike."""
    changes = (
        one.rolls + 1 for one, other in pairwise(offers) if one.total == other.total and offers[one] != offers[other]
    )
    highest = rules.target + 1 if rules.max_rolls else max([rules.min_rolls, *changes])
    merged = {(total, min(rolls, highest)): offer for (total, rolls), offer in offers.items()}
    return {
        Position(total, rolls): actions_of(offer, total, min(rolls + 1, highest), rules.target)
        for (total, rolls), offer in merged.items()
    }


@lru_cache(maxsize=2048)
def actions_of(offer: Offer, total: int, rolls_after: int, target: int) -> dict[str, Chances]:
    """Return the actions in the order that settles an exact tie: safe throws, then stopping, then the other throws."""
    throws = {name: _after_throw(throw, total, rolls_after, target) for name, throw in offer.throws}
    safe = {name: led_to for name, led_to in throws.items() if BUST not in led_to}
    risky = {name: led_to for name, led_to in throws.items() if BUST in led_to}
    return {**safe, STOP: {total: SURE}, **risky} if offer.may_stop else safe | risky


def _after_throw(throw: Throw, total: int, rolls_after: int, target: int) -> Chances:
    """Return what a throw from this total leads to."""
    charge_fractions(len(throw.ways), SURE)
    chances: Chances = {
        Position(total + pips, rolls_after): Fraction(ways, throw.outcomes)
        for pips, ways in throw.ways.items()
        if total + pips <= target
    }
    if bust := SURE - sum(chances.values()):
        chances[BUST] = bust
    return chances


def possible_endings(actions: Actions) -> list[Ending]:
    """Return every way in which a turn can end, rising."""
    reached = {after for by_name in actions.values() for led_to in by_name.values() for after in led_to}
    return sorted(after for after in reached if not isinstance(after, Position))


def after_turn(before: Finals, ending: Ending) -> Finals:
    """Return the finals once the next seat's turn has ended so."""
    return *before, OUT if ending == BUST else ending
