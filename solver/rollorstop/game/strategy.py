"""Strategies and plays as people name them. A strategy belongs to a seat for one round, and a play to a player."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache, partial
from itertools import islice

from rollorstop.errors import BadValueError
from rollorstop.game.checks import checked_choice, checked_order
from rollorstop.game.limits import LIMITS
from rollorstop.game.situation import OwnFunction, Situation, asker_of
from rollorstop.game.turn import Stops, Turn
from rollorstop.text import counted, listing, shown

# The strategies and plays that are solved for.
SHEET = "sheet"
EXPLOIT = "exploit"  # a strategy only
WATCH = "watch"  # a play only, and so is the card
CARD = "card"

Strategy = str | Callable[[Situation], object]
Strategies = Strategy | Sequence[Strategy]
Play = str | Callable[[Situation], object]
Plays = Play | Sequence[Play]


@dataclass(frozen=True)
class Policy:
    """Where one seat stops, given the best and the number of leaders.

    It holds no probabilities, so it can be played under other rules than those it was made for.
    """

    stops: Callable[[int, int], Stops]
    counts_leaders: bool = False


# The lowest total at which each habit stops, from its number, the best and the target.
THRESHOLDS: dict[str, Callable[[int, int, int], int]] = {
    "stop": lambda number, best, target: number,
    "match": lambda number, best, target: max(number, best),
    "beat": lambda number, best, target: max(number, min(best + 1, target)),
}


def all_follow_sheet(strategies: Iterable[Strategy]) -> bool:
    """Return whether each of these strategies is the cheat sheet."""
    return all(strategy == SHEET for strategy in strategies)


def is_solved(strategy: Strategy) -> bool:
    """Return whether a strategy is found by solving the game. Otherwise it is stated."""
    return strategy in (SHEET, EXPLOIT)


def checked_strategy(strategy: object) -> Strategy:
    """Return one strategy: a function, or a name in its standard spelling."""
    return _checked("strategy", strategy, (SHEET, EXPLOIT))


def checked_play(play: object) -> Play:
    """Return one play: a function, or a name in its standard spelling."""
    return _checked("play", play, (WATCH, SHEET, CARD))


def checked_review_play(play: object) -> str:
    """Return the play against which a scoresheet is reviewed, as a name in its standard spelling."""
    return checked_choice("play", play, (SHEET, WATCH))


def _checked(option: str, value: object, solved: Sequence[str]) -> Strategy:
    """Return a function as it is, or a name in its standard spelling."""
    if callable(value):
        return value
    name = "".join(value.lower().split()) if isinstance(value, str) else ""
    if name in solved:
        return name
    habit = re.fullmatch(r"([a-z]+):0*([1-9][0-9]{0,8})", name)
    if habit and habit[1] in THRESHOLDS:
        return f"{habit[1]}:{habit[2]}"
    names = listing([*solved, *(f"{kind}:K" for kind in THRESHOLDS)], "or")
    raise BadValueError(f"`{option}` takes {names} with K from 1 up, not {shown(value)}")


def _listed(option: str, values: object) -> Iterable[object]:
    """Return the items of a list, of a text with commas, or a function alone."""
    if isinstance(values, str):
        values = values.split(",")
    return islice([values] if callable(values) else checked_order(option, values), LIMITS["players"] + 1)


def by_seat(strategy: object, players: int) -> tuple[Strategy, ...]:
    """Return one strategy for each seat, from one for all or from a list."""
    seats = tuple(map(checked_strategy, _listed("strategy", strategy)))
    _check_one_or_each("strategy", "strategies", len(seats), players)
    return seats * (players // len(seats))


def listed_plays(play: object, players: int) -> tuple[Play, ...]:
    """Return one play for all players, or one for each, as given."""
    plays = tuple(map(checked_play, _listed("play", play)))
    _check_one_or_each("play", "plays", len(plays), players)
    return plays


def _check_one_or_each(option: str, plural: str, listed: int, players: int) -> None:
    """Raise an error unless a list has one entry for all players, or one for each."""
    if listed not in (1, players):
        mends = ["one for all", "one for each", *[f"`players` {listed}"] * (0 < listed <= LIMITS["players"])]
        raise BadValueError(
            f"`{option}` lists {listed} {plural} for {counted(players, 'player')}: give {listing(mends, 'or')}"
        )


def sees_best(strategy: Strategy) -> bool:
    """Return whether the strategy looks at the best so far even where nobody takes a round."""
    return callable(strategy) or strategy.startswith(("match:", "beat:"))


def name_of(strategy: Strategy) -> str:
    """Return the name to show. A function goes by its own, unless that would pass for one of ours."""
    if isinstance(strategy, str):
        return strategy
    name = getattr(strategy, "__name__", "")
    return name if name.isidentifier() and name not in (SHEET, EXPLOIT, WATCH, CARD) else "own"


def stops_of(strategy: Strategy) -> Callable[[Situation], bool]:
    """Return whether a strategy that needs no solving stops in a situation, as a variant asks it."""
    if callable(strategy):
        return asker_of("strategy", strategy)
    kind, number = strategy.split(":")

    def stops(seen: Situation) -> bool:
        enough = seen.target if seen.total <= seen.target else seen.best + 1  # past the target is not on it
        return seen.total >= THRESHOLDS[kind](int(number), seen.best, enough)

    return stops


def stated_policy(strategy: Strategy, seat: int, turn: Turn) -> Policy:
    """Return the policy of a strategy that needs no solving, for a seat counted from 0."""
    if isinstance(strategy, str):
        kind, number = strategy.split(":")
        threshold = THRESHOLDS[kind]
        return Policy(lambda best, _: turn.always(turn.from_total(threshold(int(number), best, turn.target))))

    own = OwnFunction("strategy", strategy, turn)
    return Policy(cache(partial(own.stops, seat + 1)), counts_leaders=True)
