"""The histories of a variant, listed before any turn is solved: are they too many, and does its summary hold?"""

from collections.abc import Callable, Hashable, Sequence
from functools import cache, partial
from random import Random

from rollorstop.errors import BadValueError
from rollorstop.exact.size import turn_positions
from rollorstop.exact.variant import START, Ending, actions_at, after_turn, endings_of, turn_actions
from rollorstop.game.rules import turn_of
from rollorstop.game.variant import Finals, Variant, call_operations, checked_points, checked_summary, has_ended
from rollorstop.meter import Size, check_near, fraction_products

FEWEST_ENDINGS = 2  # of a usual turn under best play: out, and the target
SPOT_CHECKS = 500  # of a summary, which take less time than a family's game does


def histories_to_solve(variant: Variant) -> list[Finals]:
    """Return a history for each turn that needs solving, the last seat's first.

    Raise PastTheLineError as soon as they are far too many, even if no later seat has more than the one being listed.
    """
    one_turn = _turn_size(variant)
    check_near(one_turn.times(variant.rules.players))
    histories: list[Finals] = [()]
    listed = list(histories)
    for followers in range(variant.rules.players - 1, 0, -1):
        following: dict[Hashable, Finals] = {}
        for before in histories:
            for ending in sorted(endings_of(turn_actions(variant, before))):
                finals = after_turn(before, ending)
                if not has_ended(variant, finals):
                    following.setdefault(checked_summary(variant, finals), finals)
            check_near(one_turn.times(len(listed) + len(following) * followers))
        histories = list(following.values())
        listed += histories
    return listed[::-1]


def _turn_size(variant: Variant) -> Size:
    """Return the size of solving one turn, on the low side: the plain game's, with the variant's first throws."""
    turn = turn_of(variant.rules)
    positions = turn_positions(turn) / 2  # about half of the pairs of a total and a count of throws can occur
    steps = positions * sum(map(len, actions_at(variant, START, before=()).values()))
    later_turns = turn.finals.bit_count() * FEWEST_ENDINGS * (variant.rules.players - 1) / 4
    calls = (positions + later_turns) * call_operations(variant)
    return Size(calls + fraction_products(steps + later_turns, turn.scale.bit_length() / 2))


def check_summary(variant: Variant, histories: Sequence[Finals]) -> None:
    """Raise BadValueError if two histories with one summary, played on alike, give another seat different points.

    The pairs and their endings are a sample, and the same one every time. So this catches a slip, and proves nothing.
    """
    summary = partial(checked_summary, variant)
    solved_as = {summary(history): history for history in histories}
    random = Random(0)

    def stand_in(history: Finals) -> Finals:
        return solved_as.get(summary(history), history)

    @cache
    def endings(before: Finals) -> list[Ending]:
        return sorted(endings_of(turn_actions(variant, before)))

    pairs = []
    for before in random.choices(histories, k=SPOT_CHECKS):
        following = [after_turn(before, ending) for ending in endings(before)]
        if going_on := [finals for finals in following if not has_ended(variant, finals)]:
            one = random.choice(going_on)
            alike = [finals for finals in going_on if summary(finals) == summary(one)]
            pairs.append((one, random.choice([stand_in(one), *alike])))
    for one, other in dict.fromkeys(pairs):
        if one != other:
            _compare(variant, one, other, lambda finals: random.choice(endings(stand_in(finals))))


def _compare(variant: Variant, one: Finals, other: Finals, next_ending: Callable[[Finals], Ending]) -> None:
    """Play two histories on alike, and compare the points of the seats before and after those in which they differ."""
    fault = f"summary() is the same for {one} and {other}, but"
    first_difference = next(seat for seat, final in enumerate(one) if final != other[seat])
    seats = [*range(first_difference), *range(len(one), variant.rules.players)]
    while not has_ended(variant, one):
        ending = next_ending(one)
        one = after_turn(one, ending)
        other = after_turn(other, ending)
        if has_ended(variant, one) != has_ended(variant, other):
            raise BadValueError(f"{fault} the round is over after only one of {one} and {other}")
    points = checked_points(variant, one)
    other_points = checked_points(variant, other)
    for seat in seats:
        if points[seat] != other_points[seat]:
            raise BadValueError(f"{fault} seat {seat + 1} gets different points for {one} and {other}")
