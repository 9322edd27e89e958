"""The chart of stopping against rolling."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rollorstop.game.rules import scoring_of
from rollorstop.questions.explain.answer import Explanation
from rollorstop.questions.explain.report import near_the_crossings, position_words, title
from rollorstop.show.chart import add_legend, add_line, add_mark, name_axes, new_figure

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def draw(why: Explanation) -> Figure:
    """Return what each total is worth under both choices, with a mark wherever the better one changes."""
    figure = new_figure(title(why), position_words(why), height=4.4)
    axes = figure.subplots()
    lowest = near_the_crossings(why)[0].total
    totals = [working for working in why.totals[lowest - 1 :] if working.can_occur] or why.totals
    add_line(axes, [(working.total, working.stop) for working in totals], "if you stop", look=0)
    add_line(axes, [(working.total, working.roll) for working in totals], "if you roll", look=1)
    for below, above in why.crossings:
        advice = f"{why.totals[above - 1].action} from {above}"
        add_mark(axes, (below + above) / 2, advice if len(why.crossings) == 1 else "the choice changes")
    scoring = scoring_of(why.rules)
    name_axes(axes, "What each total is worth", "Your total", scoring.aim.capitalize(), scoring.aim_is_chance)
    add_legend(figure, axes)
    return figure
