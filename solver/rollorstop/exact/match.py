"""Each player's share of a match."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from rollorstop.exact.match_play import match_play_shares
from rollorstop.exact.match_work import is_even, match_work, most_rounds
from rollorstop.exact.policies import seat_policies
from rollorstop.exact.results import Result, rational
from rollorstop.exact.round_play import round_play_shares
from rollorstop.exact.work import afford
from rollorstop.game.match import Match, checked_match
from rollorstop.game.rules import Rules, checked_rules, ties_of, turn_of
from rollorstop.game.strategy import Strategy
from rollorstop.text import listing

if TYPE_CHECKING:
    from sympy import Rational


@dataclass(frozen=True, repr=False)
class MatchResult(Result):
    """A solved match. `shares` are the players' chances to win it, with a k-way tie counted as 1/k."""

    rules: Rules
    rounds: int
    play: str
    rotate: bool
    shares: tuple[Rational, ...]


def solve_match(rules: Rules, rounds: int | None = None, play: str = "match", rotate: bool = True) -> MatchResult:
    """Each player's exact share of a match. Without `rounds`, everybody starts once.

    Under `play="match"` all play for the match, score in mind; under `"round"` they follow the cheat sheet.

    >>> shares = solve_match(Rules(target=9, players=2, scoring="totals"), rounds=2).shares
    >>> [round(float(share), 3) for share in shares]
    [0.536, 0.464]
    """
    match = checked_match(checked_rules(rules), rounds, play, rotate)
    work = match_work(match)
    if not work.affordable:
        afford(work, "this match", _what_would_work(match))
    return MatchResult(rules, match.rounds, match.play, match.rotate, match_shares(match))


def match_shares(match: Match, strategies: Sequence[Strategy] = ()) -> tuple[Rational, ...]:
    """The shares, at whatever cost. Strategies are for `round` play."""
    rules = match.rules
    if is_even(match, strategies):
        weights, scale = [1] * rules.players, rules.players
    elif match.play == "match":
        weights, scale = match_play_shares(match)
    else:
        weights, scale = round_play_shares(match, turn_of(rules), ties_of(rules), seat_policies(rules, strategies))
    return tuple(rational(weight, scale) for weight in weights)


def _what_would_work(match: Match) -> str:
    ways = [f"`rounds` up to {rounds}"] if (rounds := most_rounds(match)) else ["fewer `players`"]
    if match_work(replace(match, play="round")).affordable:
        ways.append("`play` round")
    return "try " + listing([*ways, "simulate with `play` round"], "or")
