"""A match in the common formats."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from rollorstop.exact.match.solve import MatchResult
from rollorstop.render.document import Block, Heading, Record, Table, View, fields_of, rule_columns
from rollorstop.render.numbers import NumberFormat
from rollorstop.render.words import game_words, match_words, play_words, those_with
from rollorstop.text import counted

if TYPE_CHECKING:
    from sympy import Rational

FORMAT = ("rounds", "play", "rotate")


def _gains(match: MatchResult) -> list[Rational]:
    """Each share less the one that an even table would give."""
    players = len(match.shares)
    return [(share * players - 1) / players for share in match.shares]


def _blocks(match: MatchResult, show: NumberFormat) -> Iterator[Block]:
    top, bottom = max(match.shares), min(match.shares)
    yield Heading("Who wins the match?")
    if match.even_for:
        yield _head_start(match, match.even_for, show)
    if top == bottom:
        yield "This match is exactly fair."
    else:
        best, worst = (those_with(match.shares, share, "player") for share in (top, bottom))
        yield f"The match favours {best}, by {show.points(top - bottom)} over {worst}."
    if match.length is not None:
        yield f"It takes {show.amount(match.length)}{' more' if match.round > 1 else ''} rounds on average."
    yield _table(match, show)
    legend = "A share is the chance to win, with a tie for the top split evenly."
    if _is_uneven(match):
        legend += f" Gain: the share less the {show.chance(sum(match.shares) / len(match.shares))} of an even table."
    yield f"{legend} Player 1 {'starts' if match.round == 1 else 'started'} the first round."
    if match.agrees is not None:
        yield f"Linear algebra on its Markov chain gives {'the same' if match.agrees else 'DIFFERENT'} figures."
    how = match_words(match.rounds, match.rotate, play_words(match.play), match.first_to)
    yield f"{game_words(match.rules)} {how}"


def _head_start(match: MatchResult, player: int, show: NumberFormat) -> str:
    share = show.chance(match.shares[player - 1])
    if not match.head_start:
        return f"No head start brings player {player} closer to an even share than their {share} without one."
    points = counted(match.head_start, "point")
    return f"A head start of {points} brings player {player} closest to an even share, with {share}."


def _is_uneven(match: MatchResult) -> bool:
    return len(set(match.plays)) > 1 or any(match.scores)


def _table(match: MatchResult, show: NumberFormat) -> Table:
    columns = {"Player": [str(player) for player in range(1, len(match.shares) + 1)]}
    if len(set(match.plays)) > 1:
        columns["Play"] = list(match.plays)
    labels = len(columns)
    if any(match.scores) or match.round > 1:
        columns["Starts on" if match.round == 1 else f"Before round {match.round}"] = list(map(str, match.scores))
    columns["Share"] = list(map(show.chance, match.shares))
    if _is_uneven(match):
        columns["Gain"] = list(map(show.gain, _gains(match)))
    return Table(list(columns), list(zip(*columns.values(), strict=True)), labels)


def _records(match: MatchResult) -> Iterator[Record]:
    for player, (share, gain) in enumerate(zip(match.shares, _gains(match), strict=True)):
        own = {"player": player + 1, "share": share, "gain": gain, "player_play": match.plays[player]}
        start = {"score": match.scores[player]} | fields_of(match, "round", "first_to", "length")
        yield rule_columns(match.rules) | fields_of(match, *FORMAT) | own | start


def _data(match: MatchResult) -> Record:
    data = fields_of(match, "rules", *FORMAT, "shares", "first_to", "plays", "round", "scores") | {
        "gains": _gains(match)
    }
    optional = fields_of(match, "length", "agrees", "even_for", "head_start")
    return data | {name: value for name, value in optional.items() if value is not None}


VIEW = View(_blocks, _records, _data)
