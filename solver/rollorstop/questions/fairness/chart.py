"""The chart of fairness: a row of panels for each number of players, and a line for each target."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from rollorstop.game.rules import scoring_of
from rollorstop.questions.fairness.answer import WAYS, Fairness, MatchFairness, VariantFairness
from rollorstop.questions.fairness.report import WAY_NAMES
from rollorstop.questions.fairness.variant_report import aim_of
from rollorstop.show.chart import add_legend, add_line, drawable, name_axes, new_figure, part_words
from rollorstop.show.words import game_words, variant_words
from rollorstop.text import counted

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure


def draw(games: Sequence[Fairness]) -> Figure:
    """Return the seats in one round beside the players in a match, for each way to play it."""
    targets, drawn = drawable(games)
    sizes = sorted({game.rules.players for game in drawn})
    matches = [match for game in drawn for match in game.matches]
    ways = [way for way in WAYS if drawn[0].played(way)]
    caption = game_words(*(game.rules for game in drawn)) + part_words(drawn, games, "games")
    caption += (
        " A share is the chance to win. The start is fixed or rotating; all follow the sheet, or watch the score."
    )
    if matches and matches[0].first_to:
        caption += f" A match ends once somebody has {matches[0].first_to:,}."
    if not all(match.shares for match in matches):
        caption += " Matches too large to solve are left out."
    figure = new_figure("Is it fair?", caption, height=1.6 + 2.2 * len(sizes))
    rows = figure.subplots(len(sizes), 1 + len(ways), squeeze=False)
    for game in drawn:
        seats, *panels = rows[sizes.index(game.rules.players)]
        label = f"target {game.rules.target}"
        look = targets.index(game.rules.target)
        scoring = scoring_of(game.rules)
        add_line(seats, enumerate(game.scores, 1), label, look)
        title = f"{counted(game.rules.players, 'player')}:\none round"
        name_axes(seats, title, "Seat", scoring.aim.capitalize(), scoring.aim_is_chance)
        for axes, way in zip(panels, ways, strict=True):
            axes.sharey(panels[0])
            axes.sharex(panels[0])
            _draw_matches(axes, game.played(way), WAY_NAMES[way], label, look)
    for axes in rows.flat:
        axes.locator_params("x", nbins=3)  # or so narrow a panel gets a single tick
    for axes in rows[:, 2:].flat:  # they share the scale of the first match
        axes.set_ylabel("")
        axes.tick_params(labelleft=False)
    add_legend(figure, rows[0, -1])
    return figure


def draw_variant(games: Sequence[VariantFairness]) -> Figure:
    """Return the seats under the first variant beside those in the plain game."""
    about = games[0].about
    targets, drawn = drawable([game for game in games if game.about == about])
    sizes = sorted({game.rules.players for game in drawn})
    caption = variant_words(about, *(game.rules for game in drawn)) + part_words(drawn, games, "games")
    caption += " Games too large to solve are left out." * (not all(game.points for game in drawn))
    figure = new_figure("Is it fair?", caption, height=1.6 + 2.2 * len(sizes))
    rows = figure.subplots(len(sizes), 2, squeeze=False, sharex="row", sharey="row")
    are_chances = scoring_of(games[0].rules).aim_is_chance and not about.has_own_points
    for game in drawn:
        for axes, points in zip(rows[sizes.index(game.rules.players)], (game.points, game.plain), strict=True):
            add_line(axes, enumerate(points or (), 1), f"target {game.rules.target}", targets.index(game.rules.target))
    for players, row in zip(sizes, rows, strict=True):
        for axes, name in zip(row, (about.name, "plain"), strict=True):
            title = f"{counted(players, 'player')}: {name}"
            name_axes(axes, title, "Seat", aim_of(games[0]).capitalize(), are_chances, from_zero=are_chances)
    add_legend(figure, rows[0, -1])
    return figure


def _draw_matches(axes: Axes, matches: list[MatchFairness], way: str, label: str, look: int) -> None:
    """Draw the shares of a single match, or the spreads of matches that differ in length."""
    if len(matches) > 1:
        add_line(axes, sorted((match.rounds or 0, match.spread) for match in matches), label, look)
        name_axes(axes, way, "Rounds", "Best share less the worst", chances=True)
    else:
        [match] = matches
        add_line(axes, enumerate(match.shares or (), 1), label, look)
        length = counted(match.rounds, "round") if match.rounds else "a match"
        name_axes(axes, f"{length},\n{way}", "Player", "Share", chances=True)
