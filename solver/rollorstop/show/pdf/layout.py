"""The cheat sheet as a PDF is made for a child, and for a black-and-white printer."""

import io
import re
from collections.abc import Iterator
from typing import Any

from more_itertools import chunked
from reportlab.lib import pagesizes
from reportlab.lib.colors import black
from reportlab.platypus import Flowable, KeepTogether, PageBreak, SimpleDocTemplate
from reportlab.platypus import Table as Boxes

from rollorstop.show.pdf.grids import drawn_grid, side_by_side
from rollorstop.show.pdf.ink import BOLD, EVERYWHERE, REGULAR, DiceRow, Pen, check_printable, load_fonts
from rollorstop.show.printed import Content, Grid, Grids, Part, Piece, Text, Tile, Tiles

PAPERS = {"a4": pagesizes.A4, "letter": pagesizes.LETTER}
MARGIN = 40
FRAME_PADDING = 6  # which reportlab adds to a page's margins
PENS = [Pen(percent / 100) for percent in range(110, 45, -5)]
FLOWING_PEN = Pen(0.9)  # for a part that no pen fits on one page


def pdf(content: Content, paper: str = "a4") -> bytes:
    """Return the PDF. Each part starts a page, in the largest type that fits it on one."""
    load_fonts()
    check_printable(content.title, "`title`", instead="the page (.html)")
    width, height = (side - 2 * MARGIN for side in PAPERS[paper])
    margin = MARGIN - FRAME_PADDING
    file = io.BytesIO()
    document = SimpleDocTemplate(
        file,
        pagesize=PAPERS[paper],
        leftMargin=margin,
        rightMargin=margin,
        topMargin=margin,
        bottomMargin=margin,
        title=content.title,
        subject=content.rules,
        author="",
        creator="rollorstop",
        lang="en",
        initialFontName=REGULAR,
        invariant=1,
        pageCompression=0,  # builds of zlib differ in their bytes
    )

    def fits(part: Part, pen: Pen) -> bool:
        return sum(each.wrap(width, height)[1] for group in _groups(part, width, pen) for each in group) < height - 1

    story: list[Flowable] = []
    for part in content.parts:
        pen = next((pen for pen in PENS if fits(part, pen)), FLOWING_PEN)
        story += [PageBreak(), *map(KeepTogether, _groups(part, width, pen))]
    document.build(story[1:], onLaterPages=_number_page)
    return file.getvalue()


def _number_page(canvas: Any, document: Any) -> None:
    """Write the page's number at its foot."""
    canvas.setFont(REGULAR, 9)
    canvas.drawCentredString(document.pagesize[0] / 2, MARGIN / 2, f"Page {document.page}")


def _groups(part: Part, width: float, pen: Pen) -> Iterator[list[Flowable]]:
    """Yield what must stay together on a page: each table, with the headings and sentences that lead up to it."""
    group: list[Flowable] = [pen.words(part.title, 30 if len(part.title) <= 30 else 20, BOLD, centred=True)]
    for heading, pieces in part.sections:
        group += [pen.gap(8), pen.words(heading, 15, BOLD)] if heading else [pen.gap(4)]
        for piece in pieces:
            for flowable in _drawn(piece, width, pen):
                group += [pen.gap(5), flowable]
                if isinstance(flowable, Boxes):
                    yield group
                    group = []
    if group:
        yield group


def _drawn(piece: Piece, width: float, pen: Pen) -> Iterator[Flowable]:
    """Yield the paragraphs and tables that show a piece."""
    match piece:
        case Text(words, "motto"):
            frame = [("BOX", *EVERYWHERE, 2.2, black), ("ROUNDEDCORNERS", [9] * 4)]
            sentences = [pen.words(each, 17, BOLD, centred=True) for each in re.split(r"(?<=[.:]) ", words)]
            yield pen.boxes([[sentences]], [width], 9, 5, frame)
        case Text(words, style):
            yield pen.words(words, 10.5 if style == "small" else 12, BOLD if style == "strong" else REGULAR)
        case Grid():
            yield from drawn_grid(piece, width, pen)
        case Grids(grids):
            yield from side_by_side(grids, width, pen)
        case Tiles(tiles, across):
            cells = [_tile(tile, pen) for tile in tiles]
            rows = list(chunked(cells, across))
            places = [(place % across, place // across) for place in range(len(cells))]
            frames = [("BOX", place, place, 0.6, black) for place in places]
            yield pen.boxes(rows, [width / across] * across, 5, 5, [*frames, ("VALIGN", *EVERYWHERE, "TOP")])


def _tile(tile: Tile, pen: Pen) -> list[Flowable]:
    """Return what a tile holds, from top to bottom."""
    heading = [pen.words(tile.heading, 11, BOLD, centred=True), pen.gap(3)] if tile.heading else []
    dice = [DiceRow(tile.dice, (28 if tile.call else 20) * pen.scale), pen.gap(3)] if tile.dice else []
    lines = [(tile.words, 11, REGULAR), (tile.call, 15, BOLD), (tile.note, 10, REGULAR)]
    return [*heading, *dice, *(pen.words(*line, centred=True) for line in lines)]
