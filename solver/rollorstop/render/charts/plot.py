"""Drawing a chart. The terms in which one is told are explained in `panels`."""

from collections.abc import Sequence

from rollorstop.render.charts.panels import MOST_SERIES, Axis, Mark, Panel, Point, Series

__all__ = ["MOST_SERIES", "Axis", "Mark", "Panel", "Point", "Series", "chart"]


def chart(title: str, caption: str, summary: str, panels: Sequence[Panel]) -> str:
    """An SVG with two panels in a row; one that is left over takes the whole width. `summary` is its text alternative.

    >>> risk = Series("next throw", [Point(7, 4 / 6), Point(8, 5 / 6)])
    >>> panel = Panel("Target 9", Axis("Your total"), Axis("Chance to go out", percent=True), [risk], [Mark(7, "stop")])
    >>> chart("The risk", "One die.", "It rises by a sixth.", [panel])[:4]
    '<svg'
    """
    from rollorstop.render.charts.layout import laid_out  # a table should not wait for these
    from rollorstop.render.templating import filled

    return filled("chart.svg", layout=laid_out(title, caption, summary, panels))
