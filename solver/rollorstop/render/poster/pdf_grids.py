"""The PDF's tables: numbers to look up, and boxes to write in."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from reportlab.lib.colors import Color, black
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.platypus import Flowable
from reportlab.platypus import Table as Boxes

from rollorstop.render.document import Table, column_runs
from rollorstop.render.poster.pdf_ink import BOLD, EVERYWHERE, REGULAR, Pen
from rollorstop.render.poster.printed import Grid

SHADE = Color(0.92, 0.92, 0.92)
GUTTER = 10  # between grids side by side
NARROWEST_BLANK = 40


class _Look(NamedTuple):
    """Sizes in points: of type, and of the padding above and beside it."""

    label: float
    header: float
    cell: float
    above: float
    beside: float


LOOKS = {
    "large": _Look(label=13, header=17, cell=21, above=4.8, beside=5),
    "plain": _Look(label=12, header=11, cell=13, above=3, beside=5),
    "card": _Look(label=11, header=11, cell=14, above=2.5, beside=3),
    "half card": _Look(label=8, header=8, cell=11, above=4.5, beside=1.5),
    "blank": _Look(label=10, header=8, cell=8, above=9, beside=3),
}


def drawn_grid(grid: Grid, width: float, pen: Pen) -> Iterator[Flowable]:
    """A table that is too wide gets smaller type, or else is split between columns. A long cell wraps."""
    if grid.caption:
        yield pen.words(grid.caption, 12) if grid.style in ("large", "plain") else pen.words(grid.caption, 10.5, BOLD)
    smaller = replace(grid, style="plain")
    if grid.style == "large" and sum(_least_widths(smaller, pen)) <= width < sum(_least_widths(grid, pen)):
        grid = smaller
    label, *cells = _least_widths(grid, pen)
    if label + max(cells) * len(cells) <= width:
        cells = [max(cells)] * len(cells)
    widths = [min(label, width * 0.42), *(min(cell, width * 0.55) for cell in cells)]
    for columns in column_runs(widths, 1, width):
        spare = (width - sum(widths[column] for column in columns)) / (len(columns) - 1)
        yield _boxes(grid, columns, [widths[0], *(widths[column] + spare for column in columns[1:])], pen)


def side_by_side(grids: Sequence[Grid], width: float, pen: Pen) -> Iterator[Flowable]:
    """Two to a row, of those that fit half the width. One alone has all of it."""
    half, waiting = (width - GUTTER) / 2, list[Grid]()

    def row() -> Iterator[Flowable]:
        if waiting:
            first, *second = (list(drawn_grid(grid, half, pen)) for grid in waiting)
            boxes = pen.boxes([[first, [], *(second or [[]])]], [half, GUTTER, half], padding=3, beside=0)
            boxes.setStyle([("VALIGN", *EVERYWHERE, "TOP")])
            yield boxes
        waiting.clear()

    for grid in grids:
        halved = _narrowed(grid) if grid.style == "card" else grid
        if len(grids) > 1 and sum(_least_widths(halved, pen)) <= half:
            waiting.append(halved)
            if len(waiting) == 2:
                yield from row()
        else:
            yield from row()
            yield from drawn_grid(grid, width, pen)
    yield from row()


def _narrowed(card: Grid) -> Grid:
    """With its labels, and the longer ranges in its header, on two lines."""
    header = [name.replace("-", "-\n") if len(name) > len("1-2") else name for name in card.table.header]
    rows = [[label.replace(", ", ",\n"), *numbers] for label, *numbers in card.table.rows]
    return Grid(Table(header, rows), card.caption, "half card")


def _least_widths(grid: Grid, pen: Pen) -> list[float]:
    look, header, rows = LOOKS[grid.style], grid.table.header, grid.table.rows

    def width(texts: Iterable[str], font: str, points: float) -> float:
        return float(max(stringWidth(text, font, pen.size(points)) for text in texts)) + 2 * look.beside + 1

    labels = [line for row in rows for line in row[0].splitlines()]
    label = max(width(labels, REGULAR, look.label), width(header[:1], BOLD, look.label))
    if grid.style == "blank":
        return [label, *(NARROWEST_BLANK for _ in header[1:])]
    names = (width(name.split(), _header_font(grid), look.header) for name in header[1:])
    cells = (width(column, BOLD, look.cell) for column in zip(*(row[1:] for row in rows), strict=True))
    return [label, *map(max, names, cells)]


def _header_font(grid: Grid) -> str:
    return REGULAR if grid.style in ("half card", "blank") else BOLD


def _boxes(grid: Grid, columns: Sequence[int], widths: Sequence[float], pen: Pen) -> Boxes:
    look, header, rows, blank = LOOKS[grid.style], grid.table.header, grid.table.rows, grid.style == "blank"

    def line(row: Sequence[str], label_font: str, points: float, font: str) -> list[Flowable]:
        cells = (pen.words(row[column], points, font, centred=not blank) for column in columns[1:])
        return [pen.words(row[0], look.label, label_font), *cells]

    body = [line(row, REGULAR, look.cell, REGULAR if blank else BOLD) for row in rows]
    boxes = pen.boxes([line(header, BOLD, look.header, _header_font(grid)), *body], widths, look.above, look.beside)
    boxes.repeatRows = 1
    boxes.setStyle([("GRID", *EVERYWHERE, 0.6, black), ("BOX", *EVERYWHERE, 1.2, black)])
    boxes.setStyle([("LINEBELOW", (0, 0), (-1, 0), 1.8, black)])
    if not blank:
        boxes.setStyle([("BACKGROUND", (0, 0), (-1, 0), SHADE)])
        return boxes
    # Hints sit in a corner, clear of the pencil, and shade their box. The last row is for the sums.
    hinted = [(x, y) for y, row in enumerate(rows, 1) for x, column in enumerate(columns) if column and row[column]]
    boxes.setStyle([("BACKGROUND", at, at, SHADE) for at in hinted])
    boxes.setStyle([("VALIGN", (1, 0), (-1, -1), "TOP"), ("TOPPADDING", (1, 0), (-1, -1), 0)])
    boxes.setStyle([("LINEABOVE", (0, -1), (-1, -1), 1.8, black)])
    return boxes
