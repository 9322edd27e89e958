"""Each player's share of a match, and the head start that makes it even."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cache
from typing import TYPE_CHECKING

from rollorstop.errors import BadValueError
from rollorstop.exact.cost.match import GRAPH_STATES, endless_states, match_work
from rollorstop.exact.cost.refusal import afford_match
from rollorstop.exact.match.agents import Lineup
from rollorstop.exact.match.prospects import prospects_of
from rollorstop.exact.results import Result, rational
from rollorstop.game.checks import checked_int
from rollorstop.game.limits import LIMITS
from rollorstop.game.match import Match, checked_match
from rollorstop.game.rules import Rules, checked_rules
from rollorstop.game.strategy import Plays, name_of
from rollorstop.progress import tracked

if TYPE_CHECKING:
    from sympy import Rational

SCAN_SECONDS = 3  # of estimated work, for trying every head start


@dataclass(frozen=True, repr=False)
class MatchResult(Result):
    """A solved match.

    Attributes:
        rounds: the most that are played, or None if there is no last round.
        play: the plays as given, with commas; `plays` has one for each player.
        shares: the players' chances to win, with a k-way tie counted as 1/k.
        scores: by player, before `round`. With `even_for` they include that player's `head_start`.
        length: with `first_to`, the mean of the rounds still to be played.
        agrees: for a small match with no last round, whether linear algebra on its Markov chain gives the same.
    """

    rules: Rules
    rounds: int | None
    play: str
    rotate: bool
    shares: tuple[Rational, ...]
    first_to: int | None = None
    length: Rational | None = None
    plays: tuple[str, ...] = field(default=(), repr=False)
    scores: tuple[int, ...] = field(default=(), repr=False)
    round: int = field(default=1, repr=False)
    even_for: int | None = field(default=None, repr=False)
    head_start: int | None = None
    agrees: bool | None = field(default=None, repr=False)


def solve_match(
    rules: Rules,
    rounds: int | None = None,
    play: Plays | None = None,
    rotate: bool = True,
    *,
    first_to: int | None = None,
    scores: Iterable[int] | None = None,
    round: int | None = None,
    even_for: int | None = None,
) -> MatchResult:
    """Each player's exact share of a match of so many `rounds`, or `first_to` a score. By default all start once.

    `play` is one for all players, or one for each: "match" (to the score; the default if there is a last round),
    "round" (the cheat sheet), "card", a habit such as "stop:5", or a function that takes a `Situation` and returns
    True to stop. The match starts from `scores`, before `round`. `even_for` finds the head start that brings that
    player's share closest to even.

    >>> shares = solve_match(Rules(target=9, players=2, scoring="totals"), rounds=2).shares
    >>> [round(float(share), 3) for share in shares]
    [0.536, 0.464]
    >>> solve_match(Rules(target=9), rounds=6, play=["stop:4", "round", "round"], even_for=1).scores
    (2, 0, 0)
    """
    players = checked_rules(rules).players
    helped = None if even_for is None else checked_int("even_for", even_for, 1, players)
    match = checked_match(rules, rounds, play, rotate, first_to, scores, round)
    if helped and players == 1:
        raise BadValueError("`even_for` needs a rival: give `players` 2 or more")
    head_start = _even_head_start(match, helped - 1) if helped else None
    if helped and head_start:
        match = _helped(match, helped - 1, head_start)
    afford_match(match)
    lineup = Lineup.of(match)
    weights, rounds_weight, scale = prospects_of(lineup)
    shares, length = tuple(rational(weight, scale) for weight in weights), rational(rounds_weight, scale)
    return MatchResult(
        rules,
        match.rounds,
        match.play,
        match.rotate,
        shares,
        first_to=match.first_to,
        length=length if match.first_to else None,
        plays=tuple(map(name_of, match.plays)) * (players // len(match.plays)),
        scores=match.start,
        round=match.played + 1,
        even_for=helped,
        head_start=head_start,
        agrees=_agrees(lineup, shares, length),
    )


def match_shares(match: Match) -> tuple[Rational, ...]:
    """The shares, at whatever cost."""
    weights, _, scale = prospects_of(Lineup.of(match))
    return tuple(rational(weight, scale) for weight in weights)


def _agrees(lineup: Lineup, shares: tuple[Rational, ...], length: Rational) -> bool | None:
    if lineup.match.rounds is not None or endless_states(lineup.match) > GRAPH_STATES:
        return None
    from rollorstop.exact.match.graph import match_graph, solve_graph  # networkx is slow to load

    return solve_graph(match_graph(lineup)) == (shares, length)


def _helped(match: Match, player: int, head_start: int) -> Match:
    return replace(match, scores=tuple(score + head_start * (each == player) for each, score in enumerate(match.start)))


def _even_head_start(match: Match, player: int) -> int:
    """The smallest of the head starts that bring the share closest to even.

    If nobody looks at the score, a larger head start is never worse, and bisection finds it. Where somebody does,
    every head start is tried if that is quick; otherwise the same is taken to hold.
    """
    own = match.start[player]
    most = (match.first_to or LIMITS["scores"] + 1) - 1 - own
    if match.rounds is not None:  # up to the first that is a certain win
        most = min(most, max(match.start) - own + (match.left(match.played) + 1) * match.top_gain + 1)
    starts, even = range(most + 1), rational(1, match.rules.players)
    tries, uneven = 2 * len(starts).bit_length() + 1, min(most, 1)  # so that no estimate gets credit for symmetry
    afford_match(match, lambda each: match_work(_helped(each, player, uneven)).times(tries), "this search")
    seconds = match_work(_helped(match, player, uneven)).seconds

    @cache
    def share(head_start: int) -> Rational:
        return match_shares(_helped(match, player, head_start))[player]

    if match.sight.lead and seconds * len(starts) <= SCAN_SECONDS:
        return min(tracked(starts, "head starts"), key=lambda start: abs(share(start) - even))
    enough = bisect_left(starts, even, key=share)
    closest = min(starts[max(0, enough - 1) : enough + 1], key=lambda start: abs(share(start) - even))
    if closest and share(closest - 1) == share(closest):
        return bisect_left(starts, share(closest), hi=closest, key=share)
    return closest
