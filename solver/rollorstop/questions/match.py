"""Each player's share of a match, and the head start that makes it even."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from rollorstop.errors import BadValueError
from rollorstop.exact.fractions import rational
from rollorstop.exact.match.agents import StrategyProfile
from rollorstop.exact.match.head_start import even_head_start, nearest_shares, with_head_start
from rollorstop.exact.match.methods import match_value
from rollorstop.exact.match.size import chain_states, match_size, smaller_match
from rollorstop.game.checks import checked_int
from rollorstop.game.match import checked_match
from rollorstop.game.rules import Rules, checked_rules
from rollorstop.game.strategy import Plays, name_of
from rollorstop.meter import MOST_OPERATIONS, attempt, metered
from rollorstop.show.data import Record, fields_of
from rollorstop.show.document import Block, Heading, Table
from rollorstop.show.numbers import NumberFormat
from rollorstop.show.result import Result
from rollorstop.show.view import View
from rollorstop.show.words import game_words, match_words, who_words
from rollorstop.text import counted, listing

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
        by_head_start: with `even_for`, that player's share with no head start, and with the two nearest to even.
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
    by_head_start: dict[int, Rational] = field(repr=False)
    agrees: bool | None = field(repr=False)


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
    match = unaided = checked_match(rules, rounds, play, rotate, first_to, scores, round)
    head_start = 0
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
        head_start=head_start if helped else None,
        by_head_start=nearest_shares(unaided, helped - 1, head_start, shares[helped - 1]) if helped else {},
        agrees=agrees,
    )


def _gains(match: MatchResult) -> list[Rational]:
    """Return each share less an even one."""
    return [share - rational(1, len(match.shares)) for share in match.shares]


def _head_start_words(match: MatchResult, show: NumberFormat) -> str:
    """Return the best head start, and the shares that show why no other comes closer."""
    shares = [
        f"{show.chance(share)} with {counted(points, 'point') if points else 'none'}"
        for points, share in match.by_head_start.items()
    ]
    return (
        f"The head start that brings player {match.even_for} closest to an even share is "
        f"{counted(match.head_start or 0, 'point')}. Even is {show.chance(rational(1, len(match.shares)))}, "
        f"and the share is {listing(shares)}."
    )


def _blocks(match: MatchResult, show: NumberFormat) -> Iterator[Block]:
    """Yield whom the match favours, and each player's share."""
    yield Heading("Who wins the match?")
    if match.even_for:
        yield _head_start_words(match, show)
    subject = "With that head start, the match" if match.head_start else "The match"
    if gap := max(match.shares) - min(match.shares):
        best = [player for player, share in enumerate(match.shares, 1) if share == max(match.shares)]
        yield f"{subject} favours {who_words(best, len(match.shares), 'player')}, with a gap of {show.points(gap)}."
    else:
        yield f"{subject} is exactly fair."
    if match.length is not None:
        yield f"It takes {show.amount(match.length)}{' more' if match.round > 1 else ''} rounds on average."
    rows = [
        [str(player), play, show.chance(share), show.gain(gain)]
        for player, (play, share, gain) in enumerate(zip(match.plays, match.shares, _gains(match), strict=True), 1)
    ]
    yield Table(["Player", "Play", "Share", "Gain"], rows, labels=2)
    yield (
        "Share: the chance to win, with a tie for the top split evenly. Gain: how far that is from an even share. "
        "Gap: the highest less the lowest. Player 1 starts round 1."
    )
    if match.agrees is not None:
        yield f"Linear algebra on its Markov chain gives {'the same' if match.agrees else 'DIFFERENT'} figures."
    yield f"{game_words(match.rules)} {match_words(match)}"


def _records(match: MatchResult) -> Iterator[Record]:
    """Yield a row of the CSV for each player."""
    for player, (share, gain) in enumerate(zip(match.shares, _gains(match), strict=True)):
        own = {"player": player + 1, "share": share, "gain": gain, "player_play": match.plays[player]}
        start = {"score": match.scores[player]} | fields_of(match, "round", "first_to", "length")
        yield fields_of(match, "rules", "rounds", "play", "rotate") | own | start


def _data(match: MatchResult) -> Record:
    """Return the JSON, without the figures that this kind of match lacks."""
    lacking = [name for name in ("length", "agrees", "even_for", "head_start") if getattr(match, name) is None]
    tried = [{"head_start": points, "share": share} for points, share in match.by_head_start.items()]
    data = fields_of(match, without=[*lacking, "by_head_start"]) | {"gains": _gains(match)}
    return data | {"by_head_start": tried} if tried else data


MatchResult.view = View(_blocks, _data, _records)
