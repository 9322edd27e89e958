"""What the PDF is drawn with: fonts that cover Latin, Greek and Cyrillic, and dice in black and white."""

import unicodedata
from collections.abc import Sequence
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
from rollorstop.render.poster.printed import Die

REGULAR, BOLD = "DejaVuSans", "DejaVuSans-Bold"
SMALLEST_TYPE = 9
EVERYWHERE = (0, 0), (-1, -1)  # in a table
MOST_IN_A_ROW = 9  # dice
GAP = 0.16  # between dice, as a part of their size


@cache
def load_fonts() -> set[int]:
    """Register the fonts. Returns the characters that the bold one has."""
    for name in (REGULAR, BOLD):
        with files(__package__).joinpath("fonts", f"{name}.ttf").open("rb") as file:
            pdfmetrics.registerFont(font := TTFont(name, file))
    return {code for code, glyph in font.face.charToGlyph.items() if glyph}


def check_printable(title: str) -> None:
    """Scripts that run from the right would come out backwards, so they count as lacking."""
    for letter in title:
        if ord(letter) not in load_fonts() or unicodedata.bidirectional(letter) in ("R", "AL"):
            raise BadValueError(
                f"`title` has {letter} (U+{ord(letter):04X}), which the PDF's font cannot print: "
                "use Latin, Greek or Cyrillic letters, or write the page (.html) and print that"
            )


class Pen(NamedTuple):
    """Type, gaps and boxes at one scale."""

    scale: float

    def size(self, points: float) -> float:
        return max(SMALLEST_TYPE, points * self.scale)

    def words(self, text: str, points: float, font: str = REGULAR, centred: bool = False) -> Paragraph:
        size = self.size(points)
        style = ParagraphStyle("", fontName=font, fontSize=size, leading=size * 1.24, alignment=1 if centred else 0)
        return Paragraph(escape(text, quote=False).replace("\n", "<br/>"), style)

    def gap(self, points: float) -> Spacer:
        return Spacer(0, points * self.scale)

    def boxes(self, cells: Sequence[list[Any]], widths: Sequence[float], padding: float, beside: float = 5) -> Boxes:
        paddings = {"TOP": padding * self.scale, "BOTTOM": padding * self.scale, "LEFT": beside, "RIGHT": beside}
        style: list[Any] = [(f"{side}PADDING", *EVERYWHERE, points) for side, points in paddings.items()]
        return Boxes(cells, widths, style=[*style, ("VALIGN", *EVERYWHERE, "MIDDLE")], splitInRow=0)


class DiceRow(Flowable):
    """Dice in rows, as large as fits."""

    def __init__(self, dice: Sequence[Die], size: float) -> None:
        super().__init__()
        self._dice, self._largest = dice, size
        self._per_row = len(dice) if len(dice) <= MOST_IN_A_ROW else -(-len(dice) // 2)
        self.hAlign = "CENTER"

    def wrap(self, aW: float, aH: float) -> tuple[float, float]:  # noqa: N803 (reportlab's names)
        across, down = self._per_row, -(-len(self._dice) // self._per_row)
        self._size = min(self._largest, aW / (across * (1 + GAP) - GAP))
        self.width, self.height = (self._size * (count * (1 + GAP) - GAP) for count in (across, down))
        return self.width, self.height

    def draw(self) -> None:
        size, canvas = self._size, self.canv
        canvas.setLineWidth(size / 18)
        for place, die in enumerate(self._dice):
            row, column = divmod(place, self._per_row)
            left, bottom = column * size * (1 + GAP), self.height - size - row * size * (1 + GAP)
            canvas.setFillGray(0)
            canvas.roundRect(left, bottom, size, size, size / 6, fill=die.out)
            canvas.setFillGray(int(die.out))
            if die.pips:
                for x, y in die.pips:
                    canvas.circle(left + size * x, bottom + size * (1 - y), size * 0.095, stroke=0, fill=1)
            else:
                text = str(die.face) if die.face < 10**4 else "big"
                height = size * min(0.62, 1.15 / len(text))
                canvas.setFont(BOLD, height)
                canvas.drawCentredString(left + size / 2, bottom + size / 2 - height * 0.36, text)
