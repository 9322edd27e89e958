"""A match in the common formats."""

from collections.abc import Iterator

from rollorstop.exact.match import MatchResult
from rollorstop.render.document import Block, Heading, Record, Table, View, fields_of, rule_columns
from rollorstop.render.numbers import NumberFormat
from rollorstop.render.words import game_words, match_words, play_words, those_with

FORMAT = ("rounds", "play", "rotate")


def _blocks(match: MatchResult, show: NumberFormat) -> Iterator[Block]:
    top, bottom = max(match.shares), min(match.shares)
    yield Heading("Who wins the match?")
    if top == bottom:
        yield "This match is exactly fair."
    else:
        best, worst = (those_with(match.shares, share, "player") for share in (top, bottom))
        yield f"The match favours {best}, by {show.points(top - bottom)} over {worst}."
    yield Table(["Player", "Share"], [[str(player), show.chance(s)] for player, s in enumerate(match.shares, 1)])
    yield "A share is the chance to win, with a tie for the top split evenly. Player 1 starts the first round."
    yield f"{game_words(match.rules)} {match_words(match.rounds, match.rotate, play_words(match.play))}"


def _records(match: MatchResult) -> Iterator[Record]:
    for player, share in enumerate(match.shares, 1):
        yield rule_columns(match.rules) | fields_of(match, *FORMAT) | {"player": player, "share": share}


VIEW = View(_blocks, _records, lambda match: fields_of(match, "rules", *FORMAT, "shares"))
