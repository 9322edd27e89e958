"""Is it fair? The seats in one round, and the players over a match."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import TYPE_CHECKING

from rollorstop.errors import TooLargeError
from rollorstop.exact.cost.match import match_work
from rollorstop.exact.cost.round import round_work
from rollorstop.exact.cost.work import SECONDS, Work, afford
from rollorstop.exact.match.solve import match_shares
from rollorstop.exact.results import Result
from rollorstop.exact.round import solve_round
from rollorstop.game.checks import checked_list
from rollorstop.game.limits import LIMITS, MOST_GAMES
from rollorstop.game.match import Match, checked_match
from rollorstop.game.rules import Rules, checked_games, largest_first
from rollorstop.progress import tracked

if TYPE_CHECKING:
    from sympy import Rational

WAYS = (("round", False), ("round", True), ("match", True))  # play and rotation
QUICK_SECONDS = 3  # of estimated work, for all the matches that nobody asked for by length


@dataclass(frozen=True, repr=False)
class MatchFairness(Result):
    """The players' `shares` of one match and their `spread`; both None if it was too large to solve."""

    rounds: int | None
    rotate: bool
    play: str
    shares: tuple[Rational, ...] | None
    spread: Rational | None


@dataclass(frozen=True, repr=False)
class Fairness(Result):
    """One game's fairness.

    Attributes:
        points: each seat's chance to take a round.
        edge: the last seat's less the first's.
        spread: the highest less the lowest.
        matches: for each length, without rotation, with it, and with it when all play for the match.
    """

    rules: Rules
    points: tuple[Rational, ...]
    edge: Rational
    spread: Rational
    matches: tuple[MatchFairness, ...]


def spread_of(values: Sequence[Rational]) -> Rational:
    return max(values) - min(values)


def fairness(games: Rules | Iterable[Rules], rounds: int | Iterable[int] | None = None) -> tuple[Fairness, ...]:
    """How fair each game is. Without `rounds`, everybody starts once, and only quick matches are solved.

    >>> [game] = fairness(Rules(target=9, players=3))
    >>> [round(float(match.spread), 3) for match in game.matches]
    [0.153, 0.0, 0.007]
    """
    listed = checked_games(games)
    lengths = islice(checked_list("rounds", rounds), LIMITS["rounds"]) if isinstance(rounds, Iterable) else [rounds]
    lengths = list(dict.fromkeys(lengths))
    if len(listed) * len(lengths) > MOST_GAMES:
        raise TooLargeError(f"that is more than {MOST_GAMES:,} matches at once: try fewer `rounds` or games")
    afford(map(round_work, largest_first(listed)), "these games")
    matches = {game: [checked_match(game, length, *way) for length in lengths for way in WAYS] for game in listed}
    chosen = _within([m for each in matches.values() for m in each], QUICK_SECONDS if rounds is None else SECONDS)
    shares = {match: match_shares(match) for match in tracked(chosen, "matches")}
    return tuple(_fairness(game, matches[game], shares) for game in tracked(listed, "games"))


def _within(matches: list[Match], seconds: float) -> list[Match]:
    """As many of the matches as the budget covers, cheapest first."""
    costs = {match: match_work(match) for match in tracked(matches, "estimates")}
    chosen, spent = [], Work()
    for match in sorted(matches, key=lambda match: costs[match].seconds):
        if costs[match].affordable and spent.seconds + costs[match].seconds <= seconds:
            chosen.append(match)
            spent += costs[match]
    return chosen


def _fairness(rules: Rules, matches: list[Match], solved: dict[Match, tuple[Rational, ...]]) -> Fairness:
    points = tuple(seat.point for seat in solve_round(rules).seats)
    results = tuple(
        MatchFairness(m.rounds, m.rotate, m.play, solved.get(m), spread_of(solved[m]) if m in solved else None)
        for m in matches
    )
    return Fairness(rules, points, points[-1] - points[0], spread_of(points), results)
