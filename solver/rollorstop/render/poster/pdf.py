"""The cheat sheet as a PDF: for a child, and for a black-and-white printer."""

import io
from collections.abc import Iterator, Sequence
from html import escape
from typing import Any

from reportlab.lib import pagesizes
from reportlab.lib.colors import Color, black
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.platypus import (
    BaseDocTemplate,
    Flowable,
    Frame,
    KeepTogether,
    PageBreak,
    PageTemplate,
    Paragraph,
    Spacer,
)
from reportlab.platypus import Table as Boxes

from rollorstop.render.document import Table, column_runs
from rollorstop.render.poster.pdf_ink import BOLD, REGULAR, DiceRow, check_printable, load_fonts
from rollorstop.render.poster.printed import Content, Grid, Grids, Part, Piece, Text, Tile, Tiles

PAPERS = {"a4": pagesizes.A4, "letter": pagesizes.LETTER}
MARGIN = 40
SCALES = (1.1, 1.05, 1.0, 0.95, 0.9, 0.85, 0.8, 0.75)  # of type and dice: the largest that fits one page is taken
FLOWING_SCALE = 0.9
SHADE = Color(0.92, 0.92, 0.92)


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
        self._part, self._width, self._scale = part, width, scale

    def fits(self, height: float) -> bool:
        return sum(each.wrap(self._width, height)[1] for group in self.groups() for each in group) < height - 1

    def groups(self) -> Iterator[list[Flowable]]:
        """What must stay together: a section, as far as each of its tables."""
        title = self._part.title
        group: list[Flowable] = [self._words(title, 30 if len(title) <= 30 else 20, BOLD, centred=True)]
        for section in self._part.sections:
            group += self._heading(section.heading) if section.heading else [self._gap(4)]
            for piece in section.pieces:
                for flowable in self._drawn(piece, 21 if section.heading else 14):
                    group += [self._gap(5), flowable]
                    if isinstance(flowable, Boxes):
                        yield group
                        group = []
        if group:
            yield group

    def _drawn(self, piece: Piece, size: float) -> Iterator[Flowable]:
        match piece:
            case Text(words, "motto"):
                box = self._grid([[self._words(words, 17, BOLD, centred=True)]], [self._width], padding=9)
                box.setStyle([("BOX", (0, 0), (-1, -1), 2.2, black), ("ROUNDEDCORNERS", [9] * 4)])
                yield box
            case Text(words, style):
                yield self._words(words, 10.5 if style == "small" else 12)
            case Grid(table, caption):
                if caption:
                    yield self._words(caption, 12)
                yield from self._tables(table, size)
            case Grids(grids):
                for grid in grids:
                    yield from self._drawn(grid, 14)
            case Tiles(tiles, across):
                yield self._cards([*map(self._tile, tiles)], across)

    def _tables(self, table: Table, size: float) -> Iterator[Boxes]:
        """A table that is too wide is split between columns, and a long cell wraps."""
        rows, label_size = [table.header, *table.rows], min(size, 13)
        label = max(stringWidth(row[0] + " ", REGULAR, label_size * self._scale) for row in rows)
        number = max(stringWidth(cell, BOLD, size * self._scale) for row in rows for cell in row[1:])
        widths = [min(label + 12, self._width * 0.42)] + [min(number + 12, self._width * 0.55)] * (
            len(table.header) - 1
        )
        for columns in column_runs(widths, 1, self._width):
            spare = (self._width - sum(widths[column] for column in columns)) / (len(columns) - 1)
            cells = [
                [self._words(row[0], label_size, REGULAR if index else BOLD)]
                + [
                    self._words(row[column], size if index else size * 0.8, BOLD, centred=True)
                    for column in columns[1:]
                ]
                for index, row in enumerate(rows)
            ]
            grid = self._grid(cells, [widths[0], *(widths[column] + spare for column in columns[1:])], size / 4.4)
            grid.repeatRows = 1
            grid.setStyle([("GRID", (0, 0), (-1, -1), 0.6, black), ("BACKGROUND", (0, 0), (-1, 0), SHADE)])
            grid.setStyle([("LINEBELOW", (0, 0), (-1, 0), 1.8, black), ("BOX", (0, 0), (-1, -1), 1.2, black)])
            yield grid

    def _tile(self, tile: Tile) -> list[Flowable]:
        dice = DiceRow(tile.dice, (28 if tile.call else 20) * self._scale, per_row=6)
        above = [self._words(tile.heading, 11, BOLD, centred=True), self._gap(3)] if tile.heading else []
        lines = [(tile.words, 11, REGULAR), (tile.call, 15, BOLD), (tile.note, 10, REGULAR)]
        below = [self._words(words, size, font, centred=True) for words, size, font in lines if words]
        return [*above, dice, self._gap(3), *below]

    def _cards(self, cards: list[list[Flowable]], across: int) -> Boxes:
        rows = [cards[start : start + across] for start in range(0, len(cards), across)]
        grid = self._grid([row + [[]] * (across - len(row)) for row in rows], [self._width / across] * across, 5)
        places = [(place % across, place // across) for place in range(len(cards))]
        grid.setStyle([("ALIGN", (0, 0), (-1, -1), "CENTER"), *(("BOX", at, at, 0.6, black) for at in places)])
        return grid

    def _grid(self, cells: Sequence[list[Any]], widths: Sequence[float], padding: float) -> Boxes:
        everywhere = (0, 0), (-1, -1)
        paddings = {"TOP": padding * self._scale, "BOTTOM": padding * self._scale, "LEFT": 5, "RIGHT": 5}
        style: list[Any] = [(f"{side}PADDING", *everywhere, points) for side, points in paddings.items()]
        return Boxes(cells, widths, style=[*style, ("VALIGN", *everywhere, "MIDDLE")], splitInRow=0)

    def _heading(self, text: str) -> list[Flowable]:
        return [self._gap(14), self._words(text, 15, BOLD)]

    def _words(self, text: str, size: float, font: str = REGULAR, centred: bool = False) -> Paragraph:
        size = max(9, size * self._scale)
        style = ParagraphStyle("", fontName=font, fontSize=size, leading=size * 1.24, alignment=1 if centred else 0)
        return Paragraph(escape(text, quote=False), style)

    def _gap(self, points: float) -> Spacer:
        return Spacer(0, points * self._scale)
