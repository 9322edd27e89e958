"""The chart of a verification: the claimed figures beside the exact ones, in a panel for each kind of figure."""

from __future__ import annotations

from collections import defaultdict
from math import ceil
from operator import itemgetter
from textwrap import fill
from typing import TYPE_CHECKING

from rollorstop.evidence.claims import AMOUNTS, FIRST_THROW, MEASURES, SHARE
from rollorstop.questions.verify.report import stated_words, verdict_words
from rollorstop.questions.verify.verdict import Check, Verification
from rollorstop.show.chart import add_legend, add_line, add_mark, name_axes, new_figure, part_words

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

MOST_PANELS = 8
TITLE_LETTERS = 30  # in a line above a panel


def draw(found: Verification) -> Figure:
    """Return the panels, first those that have a wrong figure."""
    swept = max(found.runs[0], key=lambda name: len({run.get(name) for run in found.runs})) if found.runs else ""
    panels: dict[tuple[str, str], list[tuple[int, Check]]] = defaultdict(list)
    # Of several files, the sums tell more than any one seat's few turns.
    for check in (*found.pooled, *found.checks) if found.files else (*found.checks, *found.pooled):
        title, across, x = _place(check, swept)
        panels[title, across].append((x, check))
    drawn = sorted(panels, key=lambda panel: all(check.consistent for _, check in panels[panel]))[:MOST_PANELS]
    caption = f"{stated_words(found)} A bar spans the exact values that its figure allows."
    caption += part_words(drawn, panels, "panels, first any with a wrong figure")
    caption += "".join(f" Left out: {file.name}." for file in found.files if file.refusal)
    columns = 2 if len(drawn) > 1 else 1
    rows = ceil(len(drawn) / columns)
    figure = new_figure(verdict_words(found), caption, height=1.4 + 2.2 * rows)
    for number, (title, across) in enumerate(drawn, 1):
        axes = figure.add_subplot(rows, columns, number)
        checks = sorted(panels[title, across], key=itemgetter(0))
        _draw_checks(axes, checks)
        _, first = checks[0]
        for best in found.best:
            if (best.measure, best.seat) == (first.measure, first.seat) and best.among.items() < first.run.items():
                add_mark(axes, best.best[0], "best threshold")
        chances = first.measure not in AMOUNTS
        name_axes(axes, fill(title.capitalize(), TITLE_LETTERS), across.capitalize(), "", chances, from_zero=False)
    if drawn:
        add_legend(figure, figure.axes[columns - 1])
    return figure


def _place(check: Check, swept: str) -> tuple[str, str, int]:
    """Return the title of a figure's panel, what varies across that panel, and the figure's place along it."""
    others = "".join(f", {name} {value:,}" for name, value in check.run.items() if name != swept)
    if check.runs_pooled:
        others += f", {check.runs_pooled:,} runs together"
    if swept in check.run:
        return check.subject + others, swept, check.run[swept]
    if check.measure == FIRST_THROW:
        return f"first throws{others}", "throw", check.total or 0
    whose = "player" if check.by_player or check.measure == SHARE else "seat"
    if check.total:
        return f"final totals of {f'{whose} {check.seat}' if check.seat else 'all seats'}{others}", "total", check.total
    return MEASURES[check.measure] + others, whose, check.seat or 0


def _draw_checks(axes: Axes, checks: list[tuple[int, Check]]) -> None:
    """Draw the exact values as a line, and each claimed figure as a point with a bar."""
    add_line(axes, [(x, check.exact) for x, check in checks], "exact", look=0)
    for label, look, consistent in (("claimed", 2, True), ("wrong", 1, False)):
        rates = [(x, check.rate) for x, check in checks if check.consistent == consistent]
        add_line(axes, rates, label, look, linestyle="", markevery=1, markersize=6)
    places, lows, highs = zip(*((x, *check.interval) for x, check in checks), strict=True)
    axes.vlines(places, lows, highs, color="silver", zorder=1)
    if 0 in places:
        axes.xaxis.set_major_formatter(lambda seat, _: f"{seat:.0f}" if seat else "all")
