"""The pattern: how far short of the target each seat stops, for every target from some target up.

`exact/settling.py` proves it from a target that is high enough, and the targets below that are solved one by one.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from math import gcd
from operator import ge
from typing import TYPE_CHECKING

from rollorstop.errors import BadValueError, TooLargeError
from rollorstop.exact.arrival import NearTurn, arrivals, limit_of_arrivals
from rollorstop.exact.fractions import rational
from rollorstop.exact.policies import SolvedSeat, solved_seat
from rollorstop.exact.round import PlayedRound
from rollorstop.exact.settling import close_calls, for_a_point, settled_from, stop_and_roll, values_when_first
from rollorstop.exact.size import round_size
from rollorstop.game.limits import LIMITS
from rollorstop.game.rules import WITHOUT_PATTERN, Rules, check_defaults, checked_games, house_rule_of, ties_of, turn_of
from rollorstop.game.stop_rule import StopRule
from rollorstop.game.throw import Throw
from rollorstop.game.ties import members
from rollorstop.game.turn import Turn
from rollorstop.meter import Size, metered, total_size
from rollorstop.progress import tracked
from rollorstop.show.result import Brief, Result, Results

if TYPE_CHECKING:
    from sympy import Rational

THROWS_TO_SETTLE = 4  # with plain dice, the proof takes over at a target of about so many of the highest throw


@dataclass(frozen=True, repr=False)
class SeatPattern(Brief):
    """One seat, as the target grows.

    Attributes:
        short: how far below the target it stops with nobody standing, or None if no one number says it.
        from_target: the lowest target from which that holds for every target, or None if it is not proved.
        point: the limit of its chance to take the round.
        stop, roll: its chance after stopping and after rolling on, in the limit and with nobody standing, when it is
            0, 1, 2, ... short.
    """

    seat: int
    short: int | None
    from_target: int | None
    point: Rational
    stop: tuple[Rational, ...] = field(repr=False)
    roll: tuple[Rational, ...] = field(repr=False)


@dataclass(frozen=True, repr=False)
class Pattern(Result):
    """The pattern of the `rules`, whatever their target.

    Attributes:
        arrival: the limit of the chance that a turn first comes near the target 0, 1, 2, ... short of it.
        dead_heat: whether some choice is worth exactly the same both ways in the limit. It may then go either way at
            any target, however high. Each `point` is the limit for a player who stops there.
    """

    rules: Rules
    seats: tuple[SeatPattern, ...]
    arrival: tuple[Rational, ...] = field(repr=False)
    dead_heat: bool = field(repr=False)


def pattern(games: Rules | Iterable[Rules]) -> Results[Pattern]:
    """Return how far short of the target each seat stops, and from which target up that is proved.

    The answer covers every target, so it is the same whichever one the rules name.

    >>> [game] = pattern(Rules(target=9, players=2))
    >>> game.seats[0]
    SeatPattern(seat=1, short=3, from_target=8, point=241/441)
    """
    listed = checked_games(games)
    largest = {house_rule_of(rules): rules for rules in sorted(listed, key=lambda rules: rules.players)}
    for rules in largest.values():
        _check_has_pattern(rules)
    size = total_size(map(pattern_size, largest.values()))
    with metered("this pattern", size, lambda: "lower `faces`, or fewer `players` or `dice`"):
        proved = {key: _from_targets(rules) for key, rules in largest.items()}
        return Results(_pattern(rules, proved[house_rule_of(rules)]) for rules in listed)


def pattern_size(rules: Rules) -> Size:
    """Return the size of the targets that are solved one by one."""
    top = min(_throw(rules).top, LIMITS["target"])
    return round_size(Rules(top, rules.players, rules.faces, rules.dice, ties=rules.ties)).times(THROWS_TO_SETTLE * top)


def _check_has_pattern(rules: Rules) -> None:
    """Raise an error that names the rule, unless the pattern is defined for these rules."""
    check_defaults(rules, WITHOUT_PATTERN, "the pattern")
    throw = _throw(rules)
    if throw.top > LIMITS["target"]:
        raise TooLargeError(f"the pattern takes throws of up to {LIMITS['target']:,}: try lower `faces`")
    if (divisor := gcd(*throw.ways)) > 1:
        raise BadValueError(
            f"with these `faces` every throw is a multiple of {divisor}, so no one distance suits every target: "
            "use faces whose throws have no common divisor"
        )


def _throw(rules: Rules) -> Throw:
    return turn_of(rules).throw_at(0)


def _limit_turn(rules: Rules) -> NearTurn:
    return NearTurn.of(turn_of(rules), limit_of_arrivals(_throw(rules)))


def _seat(turn: Turn, rules: Rules, followers: int) -> SolvedSeat:
    return solved_seat(turn, for_a_point(turn), ties_of(rules), rules.players, followers)


def _short(seat: SolvedSeat) -> int | None:
    """Return how far short of the target a seat stops with nobody standing, if one number says it.

    The seat's own policy is not asked, as that would be solved against every best.
    """
    turn = seat.turn
    values = values_when_first(turn, seat.survival)
    # No throw is safe here, so a seat also stops where both choices are worth the same.
    stops = sum(1 << total for total in members(turn.finals) if ge(*stop_and_roll(values, total)))
    stop_at = StopRule.among(turn.finals, stops).stop_at
    return None if stop_at is None else turn.target - stop_at


def _turns(rules: Rules) -> Iterator[Turn]:
    """Yield for each target from 1 up a turn that ends in the same way: below the highest throw, the turn itself."""
    throw = _throw(rules)
    yield from (turn_of(replace(rules, target=target)) for target in range(1, throw.top))
    yield from (NearTurn.of(turn_of(rules), arrival) for arrival in arrivals(throw))


def _from_targets(rules: Rules) -> dict[int, int]:
    """Return by followers the target from which a seat stops as far short as in the limit, if that is proved."""
    limit = _limit_turn(rules)
    settled = settled_from(limit, ties_of(rules), rules.players)
    shorts = {followers: _short(_seat(limit, rules, followers)) for followers in settled}
    from_targets = {followers: 1 for followers in settled if shorts[followers] is not None}
    highest = max((settled[followers] for followers in from_targets), default=1)
    for target, turn in zip(tracked(range(1, highest), "targets"), _turns(rules), strict=False):
        for followers in from_targets:
            if target < settled[followers] and _short(_seat(turn, rules, followers)) != shorts[followers]:
                from_targets[followers] = target + 1
    return from_targets


def _pattern(rules: Rules, from_targets: dict[int, int]) -> Pattern:
    turn = _limit_turn(rules)
    solved = [_seat(turn, rules, followers) for followers in reversed(range(rules.players))]
    points = PlayedRound(turn, ties_of(rules), [seat.policy for seat in solved]).points
    near = range(turn.target, 0, -1)  # the totals that are 0, 1, 2, ... short
    seats = []
    for number, seat in enumerate(solved, 1):
        values = values_when_first(turn, seat.survival)
        stop, roll = zip(*(stop_and_roll(values, total) for total in near), strict=True)
        seats.append(
            SeatPattern(
                seat=number,
                short=_short(seat),
                from_target=from_targets.get(seat.followers),
                point=points[number - 1],
                stop=tuple(rational(weight, values.scale) for weight in stop),
                roll=tuple(rational(weight, values.scale) for weight in roll),
            )
        )
    return Pattern(
        rules,
        tuple(seats),
        arrival=tuple(rational(turn.arrival.die[total], turn.arrival.sides) for total in near),
        dead_heat=any(1 in close_calls(turn, seat.survival).values() for seat in solved if seat.followers),
    )
