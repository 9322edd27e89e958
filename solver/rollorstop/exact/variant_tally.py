"""A variant's round played forwards, adding up a figure of each turn."""

from collections import defaultdict
from collections.abc import Callable, Hashable
from fractions import Fraction

from rollorstop.exact.variant_histories import Histories
from rollorstop.exact.variant_places import Ending, after_turn
from rollorstop.game.variant import AGAIN, Finals
from rollorstop.meter import charge, charge_fractions


def tallied(
    histories: Histories, endings_after: Callable[[Finals], dict[Ending, int]], figure: Callable[[int, Ending], int]
) -> dict[tuple[int, bool], Fraction]:
    """Return the chance of each sum of a figure, which is of a seat and its ending, and of whether a replay follows."""
    variant = histories.variant
    ended: dict[tuple[int, bool], Fraction] = defaultdict(Fraction)
    stand_ins: dict[Hashable, Finals] = {}
    reached: dict[tuple[Finals, int], Fraction] = {((), 0): Fraction(1)}
    while reached:
        following: dict[tuple[Finals, int], Fraction] = defaultdict(Fraction)
        for (before, so_far), chance in reached.items():
            endings = endings_after(before)
            share = chance / sum(endings.values())
            charge(len(endings) * variant.call_operations)
            charge_fractions(len(endings), share)
            for ending, ways in endings.items():
                finals = after_turn(before, ending)
                summed = so_far + figure(len(before), ending)
                if variant.has_ended(finals):
                    ended[summed, variant.points(finals) is AGAIN] += share * ways
                else:
                    following[stand_ins.setdefault(histories.key(finals), finals), summed] += share * ways
        reached = following
    return dict(ended)
