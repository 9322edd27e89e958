"""The chart of how a match went, with a line for each player."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rollorstop.game.rules import scoring_of
from rollorstop.questions.score.answer import Review
from rollorstop.show.chart import COLOURS, MOST_LINES, add_legend, add_line, add_mark, name_axes, new_figure, part_words
from rollorstop.show.words import game_words
from rollorstop.text import counted

if TYPE_CHECKING:
    from matplotlib.figure import Figure

NAME_LETTERS = 18  # so that even the widest letters leave room for the panel


def draw(review: Review) -> Figure:
    """Return the shares after each round if the sheet was reviewed by the match, and otherwise the scores."""
    ranked = sorted(range(len(review.players)), key=lambda player: -review.scores[-1][player])
    drawn = ranked[:MOST_LINES]
    caption = game_words(review.rules) + part_words(drawn, ranked, "players, those with the highest scores")
    if worst := review.shares and review.worst:
        caption += (
            f" The worst decision: {_short(worst.name)}'s {worst.played} on {worst.total} in round {worst.round}."
        )
    figure = new_figure("How the match went" if review.over else "The match so far", caption, height=4.6)
    axes = figure.subplots()
    by_round = [review.opening_shares, *review.shares] if review.shares else [[0] * len(ranked), *review.scores]
    names = [review.players[player].name.lower() for player in drawn]
    are_colours = len(COLOURS.keys() & names) == len(names)  # Red should not be drawn in blue
    for place, player in enumerate(drawn):
        score = review.players[player]
        label = f"{_short(score.name)}\n{counted(score.points, 'point')}, total {score.total:,}"
        look = list(COLOURS).index(names[place]) if are_colours else place
        add_line(axes, enumerate(values[player] for values in by_round), label, look)
    if worst:
        add_mark(axes, worst.round - 0.5, "the worst decision")
    if review.shares:
        name_axes(axes, "The chance to win, if all watch the score from there", "Rounds played", "Share", chances=True)
    else:
        name_axes(axes, "", "Rounds played", "Points" if scoring_of(review.rules).by_round else "Total", chances=False)
        axes.locator_params("y", integer=True, min_n_ticks=1)
    add_legend(figure, axes)
    return figure


def _short(name: str) -> str:
    """Return a name cut to fit, without the characters that an SVG cannot hold."""
    name = "".join(letter if letter.isprintable() else " " for letter in name)
    return name if len(name) <= NAME_LETTERS else f"{name[:NAME_LETTERS]}…"
