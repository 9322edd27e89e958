"""The PDF's fonts, which cover Latin, Greek and Cyrillic. reportlab's own have Western letters only."""

import unicodedata
from functools import cache
from importlib.resources import files

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

from rollorstop.errors import BadValueError

REGULAR, BOLD = "DejaVuSans", "DejaVuSans-Bold"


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
