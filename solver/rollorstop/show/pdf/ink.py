"""The PDF is drawn with fonts that cover Latin, Greek and Cyrillic, and with dice in black and white."""

import unicodedata
from collections.abc import Iterable, Sequence
from functools import cache
from html import escape
from importlib.resources import files
from typing import Any, NamedTuple

from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.platypus import Flowable, Paragraph, Spacer
from reportlab.platypus import Table as Boxes

from rollorstop.errors import BadValueError
from rollorstop.show.printed import Die

REGULAR = "DejaVuSans"
BOLD = "DejaVuSans-Bold"
SMALLEST_TYPE = 9
EVERYWHERE = (0, 0), (-1, -1)  # in a table
DIE_SHARE = 0.86  # of its place in a row; the rest is the gap to the next die


@cache
def load_fonts() -> set[int]:
    """Register the fonts, and return the characters that the bold one has."""
    for name in (REGULAR, BOLD):
        with files(__package__).joinpath("fonts", f"{name}.ttf").open("rb") as file:
            pdfmetrics.registerFont(font := TTFont(name, file))
    return {code for code, glyph in font.face.charToGlyph.items() if glyph}


def check_printable(text: str, name: str, instead: str) -> None:
    """Refuse a user's text with a letter that the font lacks, or from a script that would come out backwards."""
    for letter in text:
        if ord(letter) not in load_fonts() or unicodedata.bidirectional(letter) in ("R", "AL"):
            raise BadValueError(
                f"{name} has {letter} (U+{ord(letter):04X}), which the PDF's font cannot print: "
                f"use Latin, Greek or Cyrillic letters, or write {instead} and print that"
            )


class Pen(NamedTuple):
    """A maker of type, gaps and boxes at one scale."""

    scale: float

    def size(self, points: float) -> float:
        """Return the size of type at this scale, which never gets too small to read."""
        return max(SMALLEST_TYPE, points * self.scale)

    def widest(self, texts: Iterable[str], points: float, font: str = BOLD) -> float:
        """Return the width of the widest text, on one line."""
        return float(max(pdfmetrics.stringWidth(text, font, self.size(points)) for text in texts))

    def words(self, text: str, points: float, font: str = REGULAR, centred: bool = False) -> Paragraph:
        """Return a paragraph of plain text."""
        size = self.size(points)
        style = ParagraphStyle("", fontName=font, fontSize=size, leading=size * 1.24, alignment=1 if centred else 0)
        return Paragraph(escape(text, quote=False), style)

    def gap(self, points: float) -> Spacer:
        """Return an empty space of this height."""
        return Spacer(0, points * self.scale)

    def boxes(
        self,
        cells: Sequence[list[Any]],
        widths: list[float],
        above: float,
        beside: float,
        style: Sequence[Any],
        header_rows: int = 0,
    ) -> Boxes:
        """Return a table of centred cells, with so much padding above and beside them, and reportlab's `style`.

        The `header_rows` are repeated where the table runs on to another page.
        """
        paddings = {"TOP": above * self.scale, "BOTTOM": above * self.scale, "LEFT": beside, "RIGHT": beside}
        padded = [(f"{side}PADDING", *EVERYWHERE, points) for side, points in paddings.items()]
        centred = [("ALIGN", *EVERYWHERE, "CENTER"), ("VALIGN", *EVERYWHERE, "MIDDLE")]
        return Boxes(cells, widths, style=[*padded, *centred, *style], repeatRows=header_rows)


class DiceRow(Flowable):
    """A row of dice, which shrink where the row would be too wide."""

    def __init__(self, dice: Sequence[Die], size: float) -> None:
        super().__init__()
        self._dice = dice
        self.width = len(dice) * size / DIE_SHARE

    def wrap(self, aW: float, aH: float) -> tuple[float, float]:  # noqa: N803 (reportlab's names)
        """Return the row's width and height, within the width that is available."""
        self.width = min(self.width, aW)
        self.height = DIE_SHARE * self.width / len(self._dice)
        return self.width, self.height

    def draw(self) -> None:
        """Draw each die in a unit square, as its pips are given."""
        canvas = self.canv
        canvas.scale(self.height, self.height)
        canvas.setLineWidth(0.055)
        for die in self._dice:
            canvas.setFillGray(0)
            canvas.roundRect(0, 0, 1, 1, 0.17, fill=die.out)
            canvas.setFillGray(int(die.out))
            for x, y in die.pips:
                canvas.circle(x, 1 - y, 0.095, stroke=0, fill=1)
            if not die.pips:
                size = min(0.62, 1.15 / len(str(die.face)))
                canvas.setFont(BOLD, size)
                canvas.drawCentredString(0.5, 0.5 - size * 0.36, str(die.face))
            canvas.translate(1 / DIE_SHARE, 0)
