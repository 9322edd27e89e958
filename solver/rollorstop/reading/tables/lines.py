"""The lines of a page are cleaned here of what terminals and libraries print around figures."""

import re
from collections.abc import Iterator

from more_itertools import peekable

from rollorstop.errors import TooLargeError
from rollorstop.reading.tables.table import LONGEST_CELL, Page, Place

_TYPE = r"(?:<\w+>|[iuf]\d\d?|str|bool|cat)"
_NO_CONTENT = re.compile(  # rules, and what pandas, polars, R and notebooks print around a table
    r"""[-=+*_~|:;,"`\s\u2500-\u257f\x1a]*|`+\w+|"?sep=."?|shape: \([\d_, ]+\)|\[\d+ rows x \d+ columns\]"""
    rf"|dtype: \w+|# A tibble.*|[|\s]*(?:{_TYPE}[|\s]*)+|Out\[\d+\]:|<Figure size.*"
)
_ROW_OF_DASHES = re.compile(r"\s*-(?:(?:\s*[,;]\s*|\s+)-)+\s*")  # cells, unlike a rule
_CUT_SHORT = re.compile(
    r"[|\s]*(?:\.{2,3}|…)(?:[|\s]+(?:\.{2,3}|…))+[|\s]*|# . \d+ more rows.*|\s*1\.0e[-+]\d+ \*|\s*Columns \d+ thr.*"
)
COLOUR = re.compile(r"\x1b\[[0-9;]*m")
_DECORATION = re.compile(rf"{COLOUR.pattern}|^(?:##|#>) |^Out\[\d+\]: |(?<=[\d%|]) +<[-=]+ ?[A-Za-z !]+$")
_LOOKALIKES = str.maketrans("│┃║┆\xa0", "|||| ", "\ufeff\u200b\u200e\u200f")
_R_VECTOR = re.compile(r"\s*\[(\d+)\] (.*)")  # each line starts with the index of its first item
_R_MATRIX_LABEL = re.compile(r"\[(?:,(\d+)|(\d+),)\]")
_OPENS_DATA = re.compile(r".{0,200}[\[{]")

Line = tuple[int, str]  # its number on the page, and its text


class Lines(peekable[Line]):
    """The lines of a page that say something, with a look ahead."""

    def __init__(self, page: Page) -> None:
        super().__init__(_cleaned(page))
        self.page = page


def _cleaned(page: Page) -> Iterator[Line]:
    """Yield the lines that say something. A vector of R's that takes several lines becomes one."""
    vector: list[Line] = []  # the one that may still go on, if any
    for number, text in enumerate(page.lines, 1):
        text = text.rstrip("\n ")
        is_plain = text[:1].isdigit() and text.isascii() and "\x1b" not in text and "<" not in text  # as in a log
        if len(text) > LONGEST_CELL:
            if not _OPENS_DATA.match(text):
                raise too_long(Place(page, number))
            text = text.removeprefix("\ufeff")
            is_plain = True
        if is_plain and not vector:
            yield number, text
            continue
        text = _DECORATION.sub("", text if text.isascii() else text.translate(_LOOKALIKES)).rstrip(" ")
        items = _R_VECTOR.match(text)
        if vector and items and items[1] != "1":
            vector = [(vector[0][0], f"{vector[0][1]} {items[2]}")]
            continue
        yield from vector
        vector = [(number, items[2].replace('"', ""))] if items and items[1] == "1" and items[2].strip('" ') else []
        if _CUT_SHORT.fullmatch(text):
            raise Place(page, number).fault("the printout has left out or moved figures here: save them all, as CSV")
        if not vector and (not _NO_CONTENT.fullmatch(text) or _ROW_OF_DASHES.fullmatch(text)):
            yield number, _R_MATRIX_LABEL.sub(r"\1\2", text)
    yield from vector


def too_long(place: Place) -> TooLargeError:
    """Return the error for a line that is longer than any cell may be."""
    return TooLargeError(f"{place} is over the limit of {LONGEST_CELL:,} characters: shorten or delete it")
