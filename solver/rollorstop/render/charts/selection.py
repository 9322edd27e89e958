"""A chart has room for only so much. This picks the games to draw, and says if any are left out."""

from collections.abc import Sequence, Sized
from typing import TypeVar

from rollorstop.answers.bust import BustTable
from rollorstop.answers.fairness import Fairness
from rollorstop.answers.thinning import evenly
from rollorstop.game.rules import house_rule_of
from rollorstop.render.charts.look import MOST_LINES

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
