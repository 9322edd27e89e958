"""The pattern: how far short of the target each seat stops, for every target from some target up.

`exact/settling.py` proves it from a target that is high enough, and the targets below that are solved one by one.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import islice
from math import gcd
from typing import TYPE_CHECKING

from rollorstop.errors import BadValueError, TooLargeError
from rollorstop.exact.arrival import NearTurn, arrivals, limit_of_arrivals
from rollorstop.exact.fractions import as_rational, rational
from rollorstop.exact.passing import usual_stops
from rollorstop.exact.policies import SolvedSeat, solved_seat
from rollorstop.exact.round import PlayedRound
from rollorstop.exact.settling import Settled, close_calls, for_a_point, settled_from, stop_and_roll, values_when_first
from rollorstop.exact.size import round_size, turn_size
from rollorstop.exact.survival import NO_LEAD
from rollorstop.game.limits import LIMITS
from rollorstop.game.rules import WITHOUT_PATTERN, Rules, check_defaults, checked_games, house_rule_of, ties_of, turn_of
from rollorstop.game.stop_rule import StopRule
from rollorstop.game.throw import Throw
from rollorstop.game.turn import Totals, Turn
from rollorstop.meter import Size, metered, total_size
from rollorstop.progress import tracked
from rollorstop.show.result import Brief, Result, Results

if TYPE_CHECKING:
    from sympy import Rational

THROWS_TO_SETTLE = 4  # with plain dice, the proof takes over at a target of about so many of the highest throw


@dataclass(frozen=True, repr=False)
class Proof(Brief):
    """Why a seat plays as in the limit at every target from `settled_from` up: `closeness` ** followers > `call`.

    Attributes:
        closeness: of the arrival at that target to its limit. It never falls as the target rises.
        call: the seat's closest in the limit, as the lesser worth over the greater.
        short, leaders: where that call is: so far below the target, with so many leaders if the seat stops.
    """

    settled_from: int
    closeness: Rational
    call: Rational
    short: int
    leaders: int


@dataclass(frozen=True, repr=False)
class SeatPattern(Brief):
    """One seat, as the target grows.

    Attributes:
        short: how far below the target it stops with nobody standing, or None if no one number says it.
        from_target: the lowest target from which that holds for every target, or None if it is not proved.
        point: the limit of its chance to take the round.
        stop, roll: its chance after stopping and after rolling on, in the limit and with nobody standing, when it is
            0, 1, 2, ... short.
        proof: for the targets from some target up, if there is a `from_target`. Those below it are solved one by one.
            Games that are asked for together share the proof for the largest table.
    """

    seat: int
    short: int | None
    from_target: int | None
    point: Rational
    stop: tuple[Rational, ...] = field(repr=False)
    roll: tuple[Rational, ...] = field(repr=False)
    proof: Proof | None = field(repr=False, compare=False)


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
        seats = {key: _proved(rules) for key, rules in largest.items()}
        return Results(_pattern(rules, seats[house_rule_of(rules)]) for rules in listed)


def pattern_size(rules: Rules) -> Size:
    """Return the size of the round in the limit, and of a pass over the near totals for each seat and lower target."""
    near = Rules(min(_throw(rules).top, LIMITS["target"]), rules.players, rules.faces, rules.dice, ties=rules.ties)
    passes = THROWS_TO_SETTLE * near.target * rules.players
    return round_size(near) + turn_size(turn_of(near), turns_long=rules.players).times(2 * passes)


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


def _short(turn: Turn, stops: Totals) -> int | None:
    """Return how far short of the target these stops begin, if one number says it."""
    stop_at = StopRule.among(turn.finals, stops).stop_at
    return None if stop_at is None else turn.target - stop_at


def _short_in_limit(seat: SolvedSeat) -> int | None:
    [stops] = seat.policy.stops(*NO_LEAD)  # no throws are counted, and the arrival always leaves a choice
    return _short(seat.turn, stops)


def _turns(rules: Rules) -> Iterator[Turn]:
    """Yield for each target from 1 up a turn that ends in the same way: below the highest throw, the turn itself."""
    throw = _throw(rules)
    yield from (turn_of(replace(rules, target=target)) for target in range(1, throw.top))
    yield from (NearTurn.of(turn_of(rules), arrival) for arrival in arrivals(throw))


def _proved(rules: Rules) -> dict[int, tuple[int, Settled]]:
    """Return by followers the lowest target from which a seat stops as far short as in the limit, and the proof.

    The targets below the proof's are solved from the highest down, until each seat has met one at which that fails.
    """
    limit = _limit_turn(rules)
    ties = ties_of(rules)
    shorts = [_short_in_limit(_seat(limit, rules, followers)) for followers in range(rules.players)]
    settled = {
        each: proof for each, proof in settled_from(limit, ties, rules.players).items() if shorts[each] is not None
    }
    from_targets = {followers: proof.target for followers, proof in settled.items()}
    turns = list(islice(_turns(rules), max(from_targets.values(), default=1) - 1))
    for target in tracked(range(len(turns), 0, -1), "targets"):
        turn = turns.pop()
        holding = [followers for followers, lowest in from_targets.items() if lowest == target + 1]
        by_followers = list(islice(usual_stops(turn, ties, rules.players), max(holding, default=-1) + 1))
        for followers in holding:
            if _short(turn, by_followers[followers]) == shorts[followers]:
                from_targets[followers] = target
    return {followers: (from_targets[followers], proof) for followers, proof in settled.items()}


def _proof(limit: Turn, settled: Settled) -> Proof:
    total, leaders = settled.lead
    return Proof(
        settled.target, as_rational(settled.closeness), as_rational(settled.call), limit.target - total, leaders
    )


def _pattern(rules: Rules, proved: dict[int, tuple[int, Settled]]) -> Pattern:
    turn = _limit_turn(rules)
    solved = [_seat(turn, rules, followers) for followers in reversed(range(rules.players))]
    points = PlayedRound(turn, ties_of(rules), [seat.policy for seat in solved]).points
    near = range(turn.target, 0, -1)  # the totals that are 0, 1, 2, ... short
    seats = []
    for number, seat in enumerate(solved, 1):
        values = values_when_first(turn, seat.survival)
        stop, roll = zip(*(stop_and_roll(values, total) for total in near), strict=True)
        from_target, settled = proved.get(seat.followers, (None, None))
        seats.append(
            SeatPattern(
                seat=number,
                short=_short_in_limit(seat),
                from_target=from_target,
                point=points[number - 1],
                stop=tuple(rational(weight, values.scale) for weight in stop),
                roll=tuple(rational(weight, values.scale) for weight in roll),
                proof=_proof(turn, settled) if settled else None,
            )
        )
    return Pattern(
        rules,
        tuple(seats),
        arrival=tuple(rational(turn.arrival.die[total], turn.arrival.sides) for total in near),
        dead_heat=any(1 in close_calls(turn, seat.survival).values() for seat in solved if seat.followers),
    )
