"""The chart of the risk of going out, with a line for each target."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from rollorstop.questions.bust.answer import BustTable
from rollorstop.show.chart import add_legend, add_line, drawable, name_axes, new_figure, part_words
from rollorstop.show.words import game_words

if TYPE_CHECKING:
    from matplotlib.figure import Figure

SAFE_TOTALS = 3  # that are drawn before the first risky one; below them the lines would lie flat


def draw(tables: Sequence[BustTable]) -> Figure:
    """Return the risk of the next throw beside that of a whole turn."""
    targets, drawn = drawable(tables)
    caption = game_words(*(table.rules for table in drawn), turn_only=True) + part_words(drawn, tables, "games")
    figure = new_figure("The chance of going out", caption, height=4)
    throw, turn = figure.subplots(ncols=2, sharey=True)
    first = max(0, drawn[0].next_roll.count(0) - SAFE_TOTALS)
    for table in drawn:
        label = f"target {table.rules.target}"
        look = targets.index(table.rules.target)
        rows = [row for row in table.thresholds if row.stop_at >= first or row.bust] or table.thresholds
        add_line(throw, enumerate(table.next_roll[first:], first), label, look)
        add_line(turn, [(row.stop_at, row.bust) for row in rows], label, look)
    name_axes(throw, "On the next throw", "Your total", "Chance to go out", chances=True)
    name_axes(turn, "Over a whole turn", "The total from which you stop", "", chances=True)
    add_legend(figure, turn)
    return figure
