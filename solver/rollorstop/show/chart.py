"""The one look that all charts have, and the writing of a chart as SVG or PNG.

Nothing here measures or places a word. Titles, captions and the legend lie outside the panels, where matplotlib's
layout makes room for them, so that no words can cover the data or each other. matplotlib is slow to load, so
only drawing imports it.
"""

from __future__ import annotations

import warnings
from collections.abc import Callable, Iterable, Sequence, Sized
from io import BytesIO
from textwrap import fill
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

from rollorstop.game.rules import Rules, house_rule_of
from rollorstop.show.thinning import evenly

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

# Okabe and Ito's colours, which colour-blind readers can tell apart, by the names that players would give them.
COLOURS = {
    "blue": "#0072b2",
    "red": "#d55e00",
    "green": "#009e73",
    "pink": "#cc79a7",
    "yellow": "#e69f00",
    "sky": "#56b4e9",
    "black": "#000000",
}
MARKERS = "os^DvPX"  # one for each colour, for a print in grey
MOST_LINES = len(COLOURS)  # in a panel
MOST_SIZES = 7  # numbers of players, each of which can take a row of panels
MOST_MARKERS = 30  # on a line, before they would hide it
WIDTH = 8  # inches: 768 pixels, which a README shows unscaled
LINE_HEIGHT = 0.18  # inches, of a line of text
CAPTION_LETTERS = 100  # in a line, which leaves room for a wider font than ours
STYLE = {
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titlelocation": "left",
    "axes.titlesize": 10,
    "figure.constrained_layout.h_pad": 0.08,
    "figure.constrained_layout.w_pad": 0.08,
    "font.sans-serif": "DejaVu Sans, Verdana",  # matplotlib brings the first; a browser may need the second
    "lines.markersize": 4,
    "savefig.dpi": 200,
    "svg.fonttype": "none",  # text stays text
    "svg.hashsalt": "rollorstop",  # or the ids are random
    "text.parse_math": False,  # a name may have dollar signs
}


def picture(draw: Callable[[Any], Figure], answer: object, format: str) -> bytes:
    """Return an answer's chart as "svg" or "png". It is opaque, and no user's settings for matplotlib change it."""
    from matplotlib import style

    file = BytesIO()
    with style.context(["default", STYLE]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph|Matplotlib currently does not support")  # of a name in another script
        figure = draw(answer)
        _fix_layout(figure)
        words = {"Title": figure.get_suptitle(), "Description": figure.get_supxlabel(), "Date": None}
        figure.savefig(file, format=format, metadata=words)
    return file.getvalue()


def _fix_layout(figure: Figure) -> None:
    """Lay the panels out and round their places, whose last digits vary by machine and would end up in an SVG's ids."""
    from matplotlib.transforms import Bbox

    figure.draw_without_rendering()
    figure.set_layout_engine("none")
    for axes in figure.axes:
        axes.set_position(Bbox(axes.get_position().get_points().round(4)))


def new_figure(title: str, caption: str, height: float) -> Figure:
    """Return a figure with a title, a caption, and so many inches between them for its panels."""
    from matplotlib.figure import Figure

    caption = fill(caption, CAPTION_LETTERS)
    figure = Figure((WIDTH, height + LINE_HEIGHT * caption.count("\n")), layout="constrained")
    figure.suptitle(title, x=0.01, ha="left", size=14, weight="bold")
    figure.supxlabel(caption, x=0.01, ha="left", size=10, wrap=True)
    return figure


def add_line(axes: Axes, points: Iterable[tuple[float, Any]], label: str, look: int, **changes: Any) -> None:
    """Draw a line in the colour and marker that have this number. A point without a value is left out."""
    if known := [(x, float(y)) for x, y in points if y is not None]:
        changes.setdefault("markevery", 1 + len(known) // MOST_MARKERS)
        colour = list(COLOURS.values())[look]
        axes.plot(*zip(*known, strict=True), label=label, color=colour, marker=MARKERS[look], **changes)


def add_mark(axes: Axes, x: float, label: str) -> None:
    """Draw an upright line at a place that matters."""
    axes.axvline(x, label=label, color="black", linewidth=1, linestyle="--")


def name_axes(axes: Axes, title: str, x: str, y: str, chances: bool, from_zero: bool = True) -> None:
    """Give a panel that is drawn its words and scales: whole numbers across, and chances or amounts upwards."""
    from matplotlib.ticker import MaxNLocator

    axes.set(title=title, xlabel=x, ylabel=y)
    axes.xaxis.set_major_locator(MaxNLocator("auto", integer=True, min_n_ticks=1))
    axes.grid(axis="y", alpha=0.4)
    if chances:
        axes.yaxis.set_major_formatter(lambda chance, _: f"{100 * chance:g}%")
    if from_zero:
        axes.update_datalim([(0, 0)], updatex=False)
        axes.autoscale()


def add_legend(figure: Figure, beside: Axes) -> None:
    """Name the lines of all panels, each once, to the right of one panel."""
    lines = {(line.get_label(), line.get_color()): line for axes in figure.axes for line in axes.lines}
    beside.legend(handles=lines.values(), loc="upper left", bbox_to_anchor=(1, 1), frameon=False)


class _OfOneGame(Protocol):
    @property
    def rules(self) -> Rules: ...


Game = TypeVar("Game", bound=_OfOneGame)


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
