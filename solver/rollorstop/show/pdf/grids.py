"""The PDF's tables hold numbers to look up, or boxes to write in."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from more_itertools import chunked
from reportlab.lib.colors import Color, black
from reportlab.platypus import Flowable
from reportlab.platypus import Table as Boxes

from rollorstop.show.document import column_runs
from rollorstop.show.pdf.ink import BOLD, EVERYWHERE, REGULAR, Pen
from rollorstop.show.printed import Grid

SHADE = Color(0.92, 0.92, 0.92)
TOP_ROW = (0, 0), (-1, 0)
CELLS = (1, 0), (-1, -1)  # all but the labels
GUTTER = 10  # between grids side by side
LABEL_SHARE = 0.24  # of the width, which the labels keep when they have to wrap


class _Look(NamedTuple):
    """The sizes of a table in points: of its type, of the padding above and beside it, and of its narrowest column."""

    label: float
    header: float
    cell: float
    above: float
    beside: float
    narrowest: float = 0


LOOKS = {
    "large": _Look(label=13, header=17, cell=21, above=4.8, beside=5),
    "plain": _Look(label=12, header=11, cell=13, above=3, beside=5),
    "card": _Look(label=11, header=11, cell=14, above=2.5, beside=2),
    "blank": _Look(label=10, header=8, cell=8, above=9, beside=3, narrowest=40),
}


def drawn_grid(grid: Grid, width: float, pen: Pen) -> Iterator[Flowable]:
    """Yield the caption and the table. A table that is too wide is split between columns, and a long cell wraps."""
    if grid.caption:
        yield pen.words(grid.caption, 12) if grid.style == "plain" else pen.words(grid.caption, 10.5, BOLD)
    widths = _least_widths(grid, width, pen)
    for columns in column_runs(widths, 1, width):
        spare = (width - sum(widths[column] for column in columns)) / (len(columns) - 1)
        yield _boxes(grid, columns, [widths[0], *(widths[column] + spare for column in columns[1:])], pen)


def side_by_side(grids: Sequence[Grid], width: float, pen: Pen) -> Iterator[Flowable]:
    """Yield the grids two to a row where both fit half the width, and else one below the other."""
    half = (width - GUTTER) / 2
    for pair in chunked(grids, 2):
        if len(pair) == 2 and all(sum(_least_widths(grid, half, pen)) <= half for grid in pair):
            left, right = (list(drawn_grid(grid, half, pen)) for grid in pair)
            yield pen.boxes([[left, [], right]], [half, GUTTER, half], 3, 0, [("VALIGN", *EVERYWHERE, "TOP")])
        else:
            for grid in pair:
                yield from drawn_grid(grid, width, pen)


def _least_widths(grid: Grid, width: float, pen: Pen) -> list[float]:
    """Return the width that each column needs. The labels give way first, and a header wraps between words."""
    look = LOOKS[grid.style]
    padding = 2 * look.beside + 0.1  # with a little to spare, lest rounding wrap a line
    labels, *columns = zip(grid.table.header, *grid.table.rows, strict=True)
    label = padding + pen.widest(labels, look.label, REGULAR)
    needed = (max(pen.widest(name.split(), look.header), pen.widest(cells, look.cell)) for name, *cells in columns)
    widths = [min(max(padding + each, look.narrowest), width / 2) for each in needed]
    if label + max(widths) * len(widths) <= width:
        return [label, *(max(widths) for _ in widths)]
    return [min(label, width * LABEL_SHARE), *widths]


def _boxes(grid: Grid, columns: Sequence[int], widths: list[float], pen: Pen) -> Boxes:
    """Return these columns of the grid as one table."""
    look = LOOKS[grid.style]
    blank = grid.style == "blank"

    def line(row: Sequence[str], points: float) -> list[Flowable]:
        cells = (pen.words(row[column], points, REGULAR if blank else BOLD, not blank) for column in columns[1:])
        return [pen.words(row[0], look.label), *cells]

    lines = [line(grid.table.header, look.header), *(line(row, look.cell) for row in grid.table.rows)]
    style: list[Any] = [
        ("GRID", *EVERYWHERE, 0.6, black),
        ("BOX", *EVERYWHERE, 1.2, black),
        ("LINEBELOW", *TOP_ROW, 1.8, black),
    ]
    if blank:
        # Hints sit in a corner, clear of the pencil, and shade their box. The last row is for the sums.
        rows = enumerate(grid.table.rows, 1)
        hinted = [(x, y) for y, row in rows for x, column in enumerate(columns) if column and row[column]]
        style += [("BACKGROUND", place, place, SHADE) for place in hinted]
        style += [("VALIGN", *CELLS, "TOP"), ("TOPPADDING", *CELLS, 0), ("LINEABOVE", (0, -1), (-1, -1), 1.8, black)]
    else:
        style.append(("BACKGROUND", *TOP_ROW, SHADE))
    return pen.boxes(lines, widths, look.above, look.beside, style, header_rows=1)
