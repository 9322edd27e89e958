"""Each player's share of a match, and the head start that makes it even."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from rollorstop.errors import BadValueError
from rollorstop.exact.match.agents import StrategyProfile
from rollorstop.exact.match.head_start import even_head_start, with_head_start
from rollorstop.exact.match.methods import match_value
from rollorstop.exact.match.size import chain_states, match_size, smaller_match
from rollorstop.exact.results import Renderers, Result
from rollorstop.game.checks import checked_int
from rollorstop.game.match import checked_match
from rollorstop.game.rules import Rules, checked_rules
from rollorstop.game.strategy import Plays, name_of
from rollorstop.meter import MOST_OPERATIONS, attempt, metered

if TYPE_CHECKING:
    from sympy import Rational

GRAPH_STATES = 250  # up to here, a match with no last round is checked on its graph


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
    first_to: int | None
    length: Rational | None
    plays: tuple[str, ...] = field(repr=False)
    scores: tuple[int, ...] = field(repr=False)
    round: int = field(repr=False)
    even_for: int | None = field(repr=False)
    head_start: int | None
    agrees: bool | None = field(repr=False)

    def _renderers(self) -> Renderers:
        from rollorstop.render.renderers import for_match

        return for_match()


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
    """Return each player's exact share of a match of so many `rounds` (by default one each), or `first_to` a score.

    `play` is one for all players, or one for each: "watch" (watches the score; the default if there is a last round),
    "sheet" (follows the cheat sheet), "card", a habit such as "stop:5", or a function that takes a `Situation` and
    returns True to stop. The match starts from `scores`, before `round`. `even_for` finds the head start that brings
    that player's share closest to even.

    >>> shares = solve_match(Rules(target=9, players=2, scoring="totals"), rounds=2).shares
    >>> [round(float(share), 3) for share in shares]
    [0.536, 0.464]
    >>> solve_match(Rules(target=9), rounds=6, play=["stop:4", "sheet", "sheet"], even_for=1).scores
    (2, 0, 0)
    """
    players = checked_rules(rules).players
    helped = None if even_for is None else checked_int("even_for", even_for, 1, players)
    match = checked_match(rules, rounds, play, rotate, first_to, scores, round)
    head_start = None
    if helped:
        if players == 1:
            raise BadValueError("`even_for` needs a rival: give `players` 2 or more")
        head_start = even_head_start(match, helped - 1)
        match = with_head_start(match, helped - 1, head_start)
    with metered("this match", match_size(match), lambda: smaller_match(match)):
        profile = StrategyProfile.of(match)
        shares, length = match_value(profile).as_rationals()
        agrees = None
        if match.rounds is None and chain_states(match) <= GRAPH_STATES:
            from rollorstop.exact.match.graph import match_graph, solve_graph  # networkx is slow to load

            agrees = attempt(lambda: solve_graph(match_graph(profile)) == (shares, length), MOST_OPERATIONS)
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
        round=match.round,
        even_for=helped,
        head_start=head_start,
        agrees=agrees,
    )
