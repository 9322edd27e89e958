"""The chart of house rules, as bars with the fairest on top."""

from __future__ import annotations

from textwrap import fill
from typing import TYPE_CHECKING

from rollorstop.questions.compare.answer import Ratings
from rollorstop.questions.compare.house_rule import HouseRule
from rollorstop.questions.compare.report import figure_cell, row_label
from rollorstop.questions.compare.words import named_rows, setting_words
from rollorstop.show.chart import COLOURS, LINE_HEIGHT, new_figure, part_words
from rollorstop.show.numbers import NumberFormat

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

MOST_BARS = 30
NAME_LETTERS = 36  # in a line of a name
TITLES = {
    "spread": "Spread in a round:\nthe best seat less the worst",
    "match_spread": "Spread in the match:\nthe best share less the worst",
    "skill": "Skill in a round:\nwhat a timid player loses",
}


def draw(ratings: Ratings) -> Figure:
    """Return the spread and the skill of each house rule, or of each game if all have the same house rule."""
    every = named_rows(ratings)
    drawn = [rule for _, rule in every[:MOST_BARS]]
    names = [fill(row_label(name, rule), NAME_LETTERS) for name, rule in every[:MOST_BARS]]
    caption = setting_words(ratings, is_averaged=len(every) < len(ratings))
    caption += f"{part_words(drawn, every, 'rows, the fairest')} {ratings.skipped}"
    row_height = LINE_HEIGHT * (1.6 + max(name.count("\n") for name in names))
    figure = new_figure("Which rules are fairest?", caption, height=1.7 + row_height * len(drawn))
    spread, skill = figure.subplots(ncols=2, sharey=True)
    _draw_bars(spread, drawn, "match_spread" if ratings[0].match else "spread", "red")
    _draw_bars(skill, drawn, "skill", "blue")
    spread.set_yticks(range(len(names)), names)
    spread.set_ylim(len(names) - 0.5, -0.5)
    return figure


def _draw_bars(axes: Axes, house_rules: list[HouseRule], measure: str, colour: str) -> None:
    """Draw a bar for each house rule. The values stand at the ends of the bars, in place of a scale."""
    values = [getattr(rule, measure) for rule in house_rules]
    labels = [figure_cell(rule, measure, NumberFormat()) for rule in house_rules]
    bars = axes.barh(range(len(values)), [float(value or 0) for value in values], color=COLOURS[colour])
    axes.bar_label(bars, labels, padding=3)
    axes.margins(x=0.6)  # room for the value of the longest bar
    axes.set(title=TITLES[measure], xticks=[], xlim=0)
    axes.spines.bottom.set_visible(False)
