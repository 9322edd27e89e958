"""The histories of a variant, listed before any turn is solved, so that a hopeless one is refused early."""

from collections.abc import Hashable
from dataclasses import replace

from rollorstop.exact.variant_turn import START, Position, actions_of, after_turn, possible_endings, turn_actions
from rollorstop.game.checked_variant import CheckedVariant
from rollorstop.game.rules import turn_of
from rollorstop.game.variant import Finals
from rollorstop.meter import Size, check_near, fraction_products

FEWEST_ENDINGS = 2  # of a usual turn under best play: out, and the target


def histories_to_solve(variant: CheckedVariant) -> list[Finals]:
    """Return a history for each turn that needs solving, the last seat's first.

    Raise PastTheLineError as soon as they are far too many, taking each later seat to have as many as the latest.
    """
    one_turn = _turn_size(variant)
    check_near(one_turn.times(variant.rules.players))
    histories: list[Finals] = [()]
    listed = list(histories)
    for followers in range(variant.rules.players - 1, 0, -1):
        following: dict[Hashable, Finals] = {}
        for before in histories:
            for ending in possible_endings(turn_actions(variant, before)):
                finals = after_turn(before, ending)
                if not variant.has_ended(finals):
                    following.setdefault(variant.summary(finals), finals)
            check_near(one_turn.times(len(listed) + len(following) * followers))
        histories = list(following.values())
        listed += histories
    return listed[::-1]


def _turn_size(variant: CheckedVariant) -> Size:
    """Return the size of solving one turn, if every throw is like the first, and the later turns end in few ways."""
    actions = actions_of(variant.offer(*START, before=()), START.total, 1, variant.rules.target)
    first = [step for led_to in actions.values() for step in led_to.items()]
    pips = {after.total: chance for after, chance in first if isinstance(after, Position)}
    if not pips:
        return Size(variant.call_operations)
    turn = replace(turn_of(variant.rules), faces=tuple(pips), dice=1, one_die_from=None)
    endings = turn.finals.bit_count()
    positions = sum(totals.bit_count() for totals in turn.totals_after) if turn.max_rolls else endings
    later_turns = endings * FEWEST_ENDINGS * (variant.rules.players - 1) / 4  # most histories are of the late seats
    calls = (positions + endings + later_turns) * variant.call_operations
    bits = turn.longest * pips[min(pips)].denominator.bit_length() / 2
    return Size(calls + fraction_products(positions * len(first) + later_turns, bits))
