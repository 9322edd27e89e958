"""A chart has room for only so much. This picks the games to draw, and words what the charts have in common."""

from collections.abc import Sequence, Sized
from typing import TypeVar

from rollorstop.answers.bust import BustTable
from rollorstop.answers.fairness import Fairness, MatchFairness
from rollorstop.answers.thinning import evenly
from rollorstop.game.match import Match
from rollorstop.game.rules import house_rule_of
from rollorstop.render.charts.look import MOST_LINES
from rollorstop.text import counted

Game = TypeVar("Game", BustTable, Fairness)
MOST_SIZES = 7  # numbers of players, each of which can take a row of panels


def drawable(games: Sequence[Game]) -> tuple[list[int], list[Game]]:
    """Return the targets and the games to draw: those under the first house rule, with few targets and table sizes."""
    alike = [game for game in games if house_rule_of(game.rules) == house_rule_of(games[0].rules)]
    targets = evenly(sorted({game.rules.target for game in alike}), MOST_LINES)
    alike = [game for target in targets for game in alike if game.rules.target == target]
    sizes = evenly(sorted({game.rules.players for game in alike}), MOST_SIZES)
    return targets, [game for game in alike if game.rules.players in sizes]


def part_words(drawn: Sized, every: Sized, which: str) -> str:
    """Return a sentence to add to a caption if only a part is drawn, and otherwise nothing."""
    return f" Drawn: {len(drawn)} of the {len(every):,} {which}." if len(drawn) < len(every) else ""


def length_words(match: Match | MatchFairness) -> str:
    """Return how long a match is, as in "first to 3, at most 6 rounds"."""
    rounds = counted(match.rounds or 0, "round")
    if not match.first_to:
        return rounds
    return f"first to {match.first_to:,}" + (f", at most {rounds}" if match.rounds else "")
