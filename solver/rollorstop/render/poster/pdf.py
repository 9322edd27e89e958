"""The cheat sheet as a PDF: for a child, and for a black-and-white printer."""

import io
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any

from reportlab.lib import pagesizes
from reportlab.lib.colors import black
from reportlab.platypus import (
    BaseDocTemplate,
    Flowable,
    Frame,
    KeepTogether,
    PageBreak,
    PageTemplate,
)
from reportlab.platypus import Table as Boxes

from rollorstop.render.poster.pdf_grids import drawn_grid, side_by_side
from rollorstop.render.poster.pdf_ink import BOLD, EVERYWHERE, REGULAR, DiceRow, Pen, check_printable, load_fonts
from rollorstop.render.poster.printed import Content, Grid, Grids, Part, Piece, Text, Tile, Tiles

PAPERS = {"a4": pagesizes.A4, "letter": pagesizes.LETTER}
MARGIN = 40
SCALES = (
    1.1,
    1.05,
    1.0,
    0.95,
    0.9,
    0.85,
    0.8,
    0.75,
    0.7,
    0.6,
    0.5,
)  # of type and dice: the largest that fits one page is taken
FLOWING_SCALE = 0.9


def pdf(content: Content, paper: str = "a4") -> bytes:
    load_fonts()
    check_printable(content.title)
    width, height = (side - 2 * MARGIN for side in PAPERS[paper])
    frame = Frame(MARGIN, MARGIN, width, height, leftPadding=0, bottomPadding=0, rightPadding=0, topPadding=0)
    document = BaseDocTemplate(
        file := io.BytesIO(),
        pagesize=PAPERS[paper],
        title=content.title,
        subject=content.rules,
        author="",
        creator="rollorstop",
        lang="en",
        initialFontName=REGULAR,
        invariant=1,
        pageCompression=0,  # builds of zlib differ in their bytes
    )
    document.addPageTemplates(PageTemplate(frames=[frame], onPageEnd=_number_later_pages))
    story: list[Flowable] = []
    for part in content.parts:
        scale = next((scale for scale in SCALES if _Layout(part, width, scale).fits(height)), FLOWING_SCALE)
        story += [PageBreak(), *map(KeepTogether, _Layout(part, width, scale).groups())]
    document.build(story[1:])
    return file.getvalue()


def _number_later_pages(canvas: Any, document: Any) -> None:
    if document.page > 1:
        canvas.setFont(REGULAR, 9)
        canvas.drawCentredString(document.pagesize[0] / 2, MARGIN / 2, f"Page {document.page}")


class _Layout:
    """One part at one scale."""

    def __init__(self, part: Part, width: float, scale: float) -> None:
        self._part, self._width, self._pen = part, width, Pen(scale)

    def fits(self, height: float) -> bool:
        return sum(each.wrap(self._width, height)[1] for group in self.groups() for each in group) < height - 1

    def groups(self) -> Iterator[list[Flowable]]:
        """What must stay together: a section, as far as each of its tables."""
        pen, title = self._pen, self._part.title
        group: list[Flowable] = [pen.words(title, 30 if len(title) <= 30 else 20, BOLD, centred=True)]
        for heading, pieces in self._part.sections:
            group += [pen.gap(12), pen.words(heading, 15, BOLD)] if heading else [pen.gap(4)]
            for flowable in chain.from_iterable(map(self._drawn, pieces)):
                group += [pen.gap(5), flowable]
                if isinstance(flowable, Boxes):
                    yield group
                    group = []
        if group:
            yield group

    def _drawn(self, piece: Piece) -> Iterator[Flowable]:
        pen = self._pen
        match piece:
            case Text(words, "motto"):
                box = pen.boxes([[pen.words(words, 17, BOLD, centred=True)]], [self._width], padding=9)
                box.setStyle([("BOX", *EVERYWHERE, 2.2, black), ("ROUNDEDCORNERS", [9] * 4)])
                yield box
            case Text(words, style):
                yield pen.words(words, 10.5 if style == "small" else 12, BOLD if style == "strong" else REGULAR)
            case Grid():
                yield from drawn_grid(piece, self._width, pen)
            case Grids(grids):
                yield from side_by_side(grids, self._width, pen)
            case Tiles(tiles, across):
                yield self._tiles(tiles, across)

    def _tiles(self, tiles: Sequence[Tile], across: int) -> Boxes:
        cells = [*map(self._tile, tiles), *[[]] * (-len(tiles) % across)]
        rows = [cells[start : start + across] for start in range(0, len(cells), across)]
        boxes = self._pen.boxes(rows, [self._width / across] * across, padding=5)
        places = [(place % across, place // across) for place in range(len(tiles))]
        boxes.setStyle([("ALIGN", *EVERYWHERE, "CENTER"), *(("BOX", at, at, 0.6, black) for at in places)])
        if not any(tile.dice for tile in tiles):
            boxes.setStyle([("VALIGN", *EVERYWHERE, "TOP")])
        return boxes

    def _tile(self, tile: Tile) -> list[Flowable]:
        pen = self._pen
        above = [pen.words(tile.heading, 11, BOLD, centred=True), pen.gap(3)] if tile.heading else []
        dice = [DiceRow(tile.dice, (28 if tile.call else 20) * pen.scale), pen.gap(3)] if tile.dice else []
        lines = [(tile.words, 11, REGULAR), (tile.call, 15, BOLD), (tile.note, 10, REGULAR)]
        return [*above, *dice, *(pen.words(words, size, font, centred=True) for words, size, font in lines if words)]
