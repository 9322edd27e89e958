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
    lines = peekable(enumerate(page.lines, 1))
    for number, text in lines:
        text = text.rstrip("\n ")
        if len(text) > LONGEST_CELL and not _OPENS_DATA.match(text):
            check_length(Place(page, number), text)
        if text[:1].isdigit() and text.isascii() and "\x1b" not in text and "<" not in text:
            yield number, text  # as most lines of a log are
            continue
        text = _undecorated(text)
        if (vector := _R_VECTOR.match(text)) and vector[1] == "1":
            text = vector[2].replace('"', "")
            while lines and (vector := _R_VECTOR.match(_undecorated(lines.peek()[1]))) and vector[1] != "1":
                text += f" {vector[2]}"
                next(lines)
        if _CUT_SHORT.fullmatch(text):
            raise Place(page, number).fault("the printout has left out or moved figures here: save them all, as CSV")
        if not _NO_CONTENT.fullmatch(text) or _ROW_OF_DASHES.fullmatch(text):
            yield number, _R_MATRIX_LABEL.sub(r"\1\2", text)


def check_length(place: Place, line: str) -> None:
    """Raise TooLargeError if a line is longer than any cell may be."""
    if len(line) > LONGEST_CELL:
        raise TooLargeError(f"{place} is over the limit of {LONGEST_CELL:,} characters: shorten or delete it")


def _undecorated(text: str) -> str:
    """Return a line without colours, prompts and arrows, and with plain bars and spaces."""
    return _DECORATION.sub("", text if text.isascii() else text.translate(_LOOKALIKES)).rstrip("\n ")
