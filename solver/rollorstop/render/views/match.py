"""A match in the common formats."""

from collections.abc import Iterator

from sympy import Rational

from rollorstop.exact.match.solve import MatchResult
from rollorstop.render.document import Block, Heading, Record, Table, View, fields_of, rule_columns
from rollorstop.render.numbers import NumberFormat
from rollorstop.render.words import game_words, match_words, who_words
from rollorstop.text import counted

FORMAT = ("rounds", "play", "rotate")


def _gains(match: MatchResult) -> list[Rational]:
    """Return each share less an even one."""
    return [share - Rational(1, len(match.shares)) for share in match.shares]


def _blocks(match: MatchResult, show: NumberFormat) -> Iterator[Block]:
    """Yield whom the match favours, and each player's share."""
    yield Heading("Who wins the match?")
    if match.even_for:
        points = counted(match.head_start or 0, "point")
        yield f"The head start that brings player {match.even_for} closest to an even share is {points}."
    if gap := max(match.shares) - min(match.shares):
        best = [player for player, share in enumerate(match.shares, 1) if share == max(match.shares)]
        yield f"The match favours {who_words(best, len(match.shares), 'player')}, with a gap of {show.chance(gap)}."
    else:
        yield "This match is exactly fair."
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
        yield rule_columns(match.rules) | fields_of(match, *FORMAT) | own | start


def _data(match: MatchResult) -> Record:
    """Return the JSON, without the figures that this kind of match lacks."""
    data = fields_of(match, "rules", *FORMAT, "shares", "first_to", "plays", "round", "scores")
    data["gains"] = _gains(match)
    optional = fields_of(match, "length", "agrees", "even_for", "head_start")
    return data | {name: value for name, value in optional.items() if value is not None}


VIEW = View(_blocks, _records, _data)
