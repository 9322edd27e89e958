"""Strategies as people name them, and the policy that each one means."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import islice

from rollorstop.errors import BadValueError
from rollorstop.game.checks import checked_list
from rollorstop.game.limits import LIMITS
from rollorstop.game.ties import members
from rollorstop.game.turn import Stops, Turn
from rollorstop.text import counted, shown

OPTIMAL, EXPLOIT = "optimal", "exploit"


@dataclass(frozen=True, slots=True)
class Situation:
    """What a strategy of your own sees when the rules leave it a choice. It returns True to stop.

    Attributes:
        seat: the place in the order of play, from 1.
        total: the total so far.
        best: the highest total standing, or 0.
        leaders: how many hold it.
        rolls: the throws so far, as far as the rules count them: without `max_rolls`, up to `min_rolls`.

    >>> def stubborn(situation):
    ...     return situation.total > situation.best
    >>> stubborn(Situation(seat=2, total=8, best=8, leaders=1, rolls=1))
    False
    """

    seat: int
    total: int
    best: int
    leaders: int
    rolls: int


Strategy = str | Callable[[Situation], object]
Strategies = Strategy | Sequence[Strategy]


@dataclass(frozen=True)
class Policy:
    """Where one seat stops, given the best and the number of leaders.

    It holds no probabilities, so it can be played under other rules than those it was made for.
    """

    stops: Callable[[int, int], Stops]
    counts_leaders: bool = False


# The lowest total at which each plain strategy stops, from its number, the best and the target.
THRESHOLDS: dict[str, Callable[[int, int, int], int]] = {
    "stop": lambda number, best, target: number,
    "match": lambda number, best, target: max(number, best),
    "beat": lambda number, best, target: max(number, min(best + 1, target)),
}


def checked_strategy(strategy: object) -> Strategy:
    """A function as it is, or a name in its standard spelling."""
    if callable(strategy):
        return strategy
    name = "".join(strategy.lower().split()) if isinstance(strategy, str) else ""
    if name in (OPTIMAL, EXPLOIT):
        return name
    if (plain := re.fullmatch(r"([a-z]+):0*([1-9][0-9]{0,8})", name)) and plain[1] in THRESHOLDS:
        return f"{plain[1]}:{plain[2]}"
    raise BadValueError(
        f"`strategy` takes optimal, exploit, stop:K, match:K or beat:K with K from 1 up, not {shown(strategy)}"
    )


def listed_strategies(strategy: object) -> tuple[Strategy, ...]:
    if isinstance(strategy, str):
        strategy = strategy.split(",")
    listed = [strategy] if callable(strategy) else checked_list("strategy", strategy)
    return tuple(map(checked_strategy, islice(listed, LIMITS["players"] + 1)))


def by_seat(strategy: object, players: int) -> tuple[Strategy, ...]:
    """One strategy for each seat, from one for all or from a list."""
    seats = listed_strategies(strategy)
    if len(seats) not in (1, players):
        raise BadValueError(
            f"`strategy` lists {len(seats)} strategies for {counted(players, 'player')}: "
            "give one for all, or one for each seat"
        )
    return seats * (players // len(seats))


def name_of(strategy: Strategy) -> str:
    if isinstance(strategy, str):
        return strategy
    name = getattr(strategy, "__name__", "")
    return name if name.isidentifier() else "own"


def stated_policy(strategy: Strategy, seat: int, turn: Turn) -> Policy:
    """The policy of a strategy that needs no solving, for a seat counted from 0."""
    if isinstance(strategy, str):
        kind, number = strategy.split(":")
        threshold = THRESHOLDS[kind]
        return Policy(lambda best, _: turn.always(turn.from_total(threshold(int(number), best, turn.target))))

    def stops_at(situation: Situation) -> bool:
        answer = strategy(situation)
        if answer not in (True, False):  # a forgotten return, or "roll", would pass for a decision
            raise BadValueError(f"`strategy` must return True to stop or False to roll, not {shown(answer)}")
        return bool(answer)

    @cache
    def stops(best: int, leaders: int) -> Stops:
        return tuple(
            sum(1 << t for t in members(totals) if stops_at(Situation(seat + 1, t, best, leaders, rolls)))
            for rolls, totals in zip(turn.choice_rolls, turn.choices, strict=True)
        )

    return Policy(stops, counts_leaders=True)
