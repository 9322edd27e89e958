"""The cheat sheet as a PDF: for a child, and for a black-and-white printer."""

import io
from collections.abc import Iterator, Sequence
from html import escape
from typing import Any

from reportlab.lib import pagesizes
from reportlab.lib.colors import Color, black
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.platypus import BaseDocTemplate, Flowable, Frame, KeepTogether, PageTemplate, Paragraph, Spacer
from reportlab.platypus import Table as Grid

from rollorstop.answers.sheet.poster import Poster, Risk, shows_every_face
from rollorstop.game.rules import turn_of
from rollorstop.render.document import Table, column_runs
from rollorstop.render.poster.pdf_dice import DiceRow
from rollorstop.render.poster.pdf_fonts import BOLD, REGULAR, check_printable, load_fonts
from rollorstop.render.poster.poster_text import (
    EXAMPLE,
    NUMBERS,
    RISK,
    example_intro,
    footer,
    risk_words,
    risks_intro,
    step_words,
)
from rollorstop.render.poster.sheet_text import Part, SheetText, sheet_text

PAPERS = {"a4": pagesizes.A4, "letter": pagesizes.LETTER}
MARGIN = 40
SCALES = (1.1, 1.05, 1.0, 0.95, 0.9, 0.85, 0.8, 0.75)  # of type and dice: the largest that fits one page is taken
FLOWING_SCALE = 0.9
SHADE = Color(0.92, 0.92, 0.92)


def pdf(poster: Poster, title: str | None, paper: str) -> bytes:
    text = sheet_text(poster.sheet, title)
    load_fonts()
    check_printable(text.title)
    width, height = (side - 2 * MARGIN for side in PAPERS[paper])
    scale = next((scale for scale in SCALES if _Layout(poster, text, width, scale).fits(height)), FLOWING_SCALE)
    frame = Frame(MARGIN, MARGIN, width, height, leftPadding=0, bottomPadding=0, rightPadding=0, topPadding=0)
    document = BaseDocTemplate(
        file := io.BytesIO(),
        pagesize=PAPERS[paper],
        title=text.title,
        subject=text.rules,
        author="",
        creator="rollorstop",
        lang="en",
        initialFontName=REGULAR,
        invariant=1,
        pageCompression=0,  # builds of zlib differ in their bytes
    )
    document.addPageTemplates(PageTemplate(frames=[frame], onPageEnd=_number_later_pages))
    document.build([KeepTogether(section) for section in _Layout(poster, text, width, scale).sections()])
    return file.getvalue()


def _number_later_pages(canvas: Any, document: Any) -> None:
    if document.page > 1:
        canvas.setFont(REGULAR, 9)
        canvas.drawCentredString(document.pagesize[0] / 2, MARGIN / 2, f"Page {document.page}")


class _Layout:
    """The sheet's sections at one scale. A section stays on one page if it can."""

    def __init__(self, poster: Poster, text: SheetText, width: float, scale: float) -> None:
        self._poster, self._text, self._width, self._scale = poster, text, width, scale

    def fits(self, height: float) -> bool:
        for section in self.sections():
            height -= sum(part.wrap(self._width, height)[1] for part in section)
            if height < 1:
                return False
        return True

    def sections(self) -> Iterator[list[Flowable]]:
        text = self._text
        rule = self._grid([[self._words(text.sentence, 17, BOLD, centred=True)]], [self._width], padding=9)
        rule.setStyle([("BOX", (0, 0), (-1, -1), 2.2, black), ("ROUNDEDCORNERS", [9] * 4)])
        size = 30 if len(text.title) <= 30 else 20
        yield [self._words(text.title, size, BOLD, centred=True), self._gap(8), rule]
        yield from self._parts(text.numbers, 21, self._heading(NUMBERS) if text.numbers else [])
        yield from self._example()
        yield from self._risks()
        yield from self._parts(text.totals, 14, [])
        yield [self._gap(10), self._words(footer(self._poster, text), 10.5)]

    def _parts(self, parts: Sequence[Part], size: float, section: list[Flowable]) -> Iterator[list[Flowable]]:
        """Each table with the caption before it. The first joins the `section` that is given."""
        for part in parts:
            if isinstance(part, str):
                section += [self._gap(11), self._words(part, 12)]
                continue
            for grid in self._tables(part, size):
                yield [*section, self._gap(6 if section else 14), grid]
                section = []
        if section:
            yield section

    def _tables(self, table: Table, size: float) -> Iterator[Grid]:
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

    def _example(self) -> Iterator[list[Flowable]]:
        if example := self._poster.example:
            cards = []
            for step in example.steps:
                lines = zip(step_words(example, step), (11, 15, 10), (REGULAR, BOLD, REGULAR), strict=True)
                dice = DiceRow(step.dice, 28 * self._scale, per_row=5)
                cards.append([dice, self._gap(3), *(self._words(*line, centred=True) for line in lines)])
            intro = self._words(example_intro(example), 12)
            yield [*self._heading(EXAMPLE), intro, self._gap(5), self._cards(cards, max(3, len(cards)))]

    def _risks(self) -> Iterator[list[Flowable]]:
        rules, risks = self._poster.sheet.rules, self._poster.risks
        each_face = shows_every_face(turn_of(rules))

        def card(risk: Risk) -> list[Flowable]:
            room, chance = risk_words(risk)
            dice = DiceRow(risk.dice, 20 * self._scale, 6 if each_face else 5, safe=risk.rooms[0])
            return [
                self._words(room, 11, BOLD, True),
                self._gap(3),
                dice,
                self._gap(3),
                self._words(chance, 11, centred=True),
            ]

        across = 3 if each_face else 4 if rules.dice > 3 or len(risks) <= 8 else 6
        intro = self._words(risks_intro(self._poster), 12)
        yield [*self._heading(RISK), intro, self._gap(5), self._cards(list(map(card, risks)), across)]

    def _cards(self, cards: list[list[Flowable]], across: int) -> Grid:
        rows = [cards[start : start + across] for start in range(0, len(cards), across)]
        grid = self._grid([row + [[]] * (across - len(row)) for row in rows], [self._width / across] * across, 5)
        places = [(place % across, place // across) for place in range(len(cards))]
        grid.setStyle([("ALIGN", (0, 0), (-1, -1), "CENTER"), *(("BOX", at, at, 0.6, black) for at in places)])
        return grid

    def _grid(self, cells: Sequence[list[Any]], widths: Sequence[float], padding: float) -> Grid:
        everywhere = (0, 0), (-1, -1)
        paddings = {"TOP": padding * self._scale, "BOTTOM": padding * self._scale, "LEFT": 5, "RIGHT": 5}
        style: list[Any] = [(f"{side}PADDING", *everywhere, points) for side, points in paddings.items()]
        return Grid(cells, widths, style=[*style, ("VALIGN", *everywhere, "MIDDLE")], splitInRow=0)

    def _heading(self, text: str) -> list[Flowable]:
        return [self._gap(14), self._words(text, 15, BOLD), self._gap(2)]

    def _words(self, text: str, size: float, font: str = REGULAR, centred: bool = False) -> Paragraph:
        size = max(9, size * self._scale)
        style = ParagraphStyle("", fontName=font, fontSize=size, leading=size * 1.24, alignment=1 if centred else 0)
        return Paragraph(escape(text, quote=False), style)

    def _gap(self, points: float) -> Spacer:
        return Spacer(0, points * self._scale)
