"""The geometry of line charts whose lines are named where they end."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import ceil, floor, log10
from textwrap import wrap
from typing import NamedTuple

from rollorstop.render.templating import filled

PANEL_WIDTH, PANEL_HEIGHT = 470, 320
LEFT, TOP, BOTTOM = 64, 62, 52  # of a panel, around its plot
LETTER, LINE = 7.4, 16  # room for text
# Colour, dashes and marker differ together, so that any one of them tells the lines apart.
COLOURS = ["#111111", "#0b5cad", "#b3400c", "#17703c", "#7a3aa3", "#555555", "#8a6400"]
DASHES = ["none", "7 4", "2 3", "11 3 2 3", "none", "4 3", "12 5"]
MARKERS = ["circle", "square", "triangle", "diamond"]
MOST_MARKED = 24  # points on a line

Point = tuple[float, float]


class Series(NamedTuple):
    name: str
    points: Sequence[Point]  # whole x, and y as a chance


@dataclass(frozen=True)
class Panel:
    title: str
    x_name: str
    y_name: str
    series: Sequence[Series]
    names_above: bool = False  # the lines' ends, and not to their right
    note: str = ""


def chart(title: str, caption: str, summary: str, panels: Sequence[Panel]) -> str:
    """An SVG with two panels in each row. `summary` is its text alternative."""
    width, lines = 2 * PANEL_WIDTH, wrap(caption, 2 * int(PANEL_WIDTH / LETTER))
    top = 44 + LINE * len(lines)
    placed = [
        {"x": place % 2 * PANEL_WIDTH, "y": top + place // 2 * PANEL_HEIGHT, **_drawn(panel)}
        for place, panel in enumerate(panels)
    ]
    height = top + ceil(len(panels) / 2) * PANEL_HEIGHT + 6
    return filled("chart.svg", title=title, caption=lines, summary=summary, width=width, height=height, panels=placed)


def _drawn(panel: Panel) -> dict[str, object]:
    series = [each for each in panel.series if each.points]
    xs, ys = zip(*(point for each in series for point in each.points), strict=True) if series else ((0,), (1,))
    names = max((len(each.name) for each in series), default=0)
    right = PANEL_WIDTH - (30 if panel.names_above else 34 + names * LETTER)
    bottom, y_ticks = PANEL_HEIGHT - BOTTOM, _ticks(0, max(ys) or 0.1, 5, covering=True)
    to_x, to_y = _scale(min(xs), max(xs), LEFT + 12, right - 8), _scale(0, y_ticks[-1], bottom, TOP)
    lines = [[(to_x(x), to_y(y)) for x, y in each.points] for each in series]
    ends = [points[-1] for points in lines]
    labels: list[Point]
    if panel.names_above:
        labels = [(x, TOP - 9) for x in _apart([x for x, _ in ends], (names + 1) * LETTER, PANEL_WIDTH - 20)]
    else:
        heights = _apart([y for _, y in ends], LINE, bottom - 8)
        labels = [(x + 22, y + 4) for (x, _), y in zip(ends, heights, strict=True)]
    tick_count = int((right - LEFT) / (LETTER * (len(str(max(xs))) + 1.4)))
    x_ticks = [x for x in _ticks(min(xs), max(xs), tick_count) if x == int(x) and series]
    return {
        "panel": panel,
        "box": {"left": LEFT, "right": round(right), "top": TOP, "bottom": bottom},
        "x_ticks": [(to_x(x), f"{x:.0f}") for x in x_ticks],
        "y_ticks": [(to_y(y), f"{100 * y:g}%") for y in y_ticks],
        "lines": [
            {
                "name": each.name,
                "points": points,
                "marked": points if max(map(len, lines)) <= MOST_MARKED else points[-1:],
                "label": [round(value, 1) for value in label],
                "colour": COLOURS[index % len(COLOURS)],
                "dashes": DASHES[index % len(DASHES)],
                "marker": MARKERS[index % len(MARKERS)],
            }
            for index, (each, points, label) in enumerate(zip(series, lines, labels, strict=True))
        ],
    }


def _scale(low: float, high: float, start: float, end: float) -> Callable[[float], float]:
    return lambda value: round(start + (end - start) * ((value - low) / (high - low) if high > low else 0.5), 1)


def _ticks(low: float, high: float, most: int, covering: bool = False) -> list[float]:
    """Round values within a range, or from its start to just past its end."""
    if high == low:
        return [low]
    power = 10.0 ** floor(log10(max(high - low, 1e-12) / most))
    step = next(power * factor for factor in (1, 2, 5, 10) if (high - low) / (power * factor) <= most + 1e-9)
    last = max(1, ceil(high / step - 1e-9)) if covering else floor(high / step + 1e-9)
    return [round(index * step, 15) for index in range(ceil(low / step - 1e-9), last + 1)]


def _apart(places: Sequence[float], gap: float, limit: float) -> list[float]:
    """The places, moved as little as keeps them a gap apart and below the limit."""
    order, moved = sorted(range(len(places)), key=places.__getitem__), list(places)
    for earlier, later in pairwise(order):
        moved[later] = max(moved[later], moved[earlier] + gap)
    for index in reversed(order):
        moved[index] = min(moved[index], limit)
        limit = moved[index] - gap
    return moved
