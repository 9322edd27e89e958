"""The lines of a page, with a look ahead, and the pieces that they are cut into."""

import re
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import NamedTuple

from rollorstop.errors import BadFileError
from rollorstop.reading.tables.table import Page
from rollorstop.text import shown

_TYPE = r"(?:<\w+>|[iuf]\d\d?|str|bool|cat)"
_NO_CONTENT = re.compile(  # rules, and what pandas, polars, R and notebooks print around a table
    r"""[-=+*_~|:;,"`\s\u2500-\u257f\ufeff\x1a]*|`+\w+|"?sep=."?|shape: \([\d_, ]+\)|\[\d+ rows x \d+ columns\]"""
    rf"|dtype: \w+|# A tibble.*|[|\s]*(?:{_TYPE}[|\s]*)+|Out\[\d+\]:|<Figure size.*"
)
_DASHES = re.compile(r"[|\s]*-(?:(?:\s*[,;|]\s*|\s+)-)+[|\s]*")  # a round with everyone out
_CUT = re.compile(
    r"[|\s]*(?:\.{2,3}|…)(?:[|\s]+(?:\.{2,3}|…))+[|\s]*|# . \d+ more rows.*|\s*1\.0e[-+]\d+ \*|\s*Columns \d+ thr.*"
)
_DECORATION = re.compile(r"\x1b\[[0-9;]*m|^(?:##|#>) |^Out\[\d+\]: |(?<=[\d%|]) +<[-=]+ ?[A-Za-z !]+$")
_R_START = re.compile(r"\s*\[(\d+)\] ")
_LOOKALIKES = str.maketrans(dict.fromkeys("│┃║┆", "|") | dict.fromkeys("\ufeff\u200b\u200e\u200f") | {"\xa0": " "})
LOOK_AHEAD = 50
LONGEST_LINE = 5000  # outside JSON and the rows of a table

Line = tuple[int, str]  # its number in the file, and its text
Row = tuple[int, list[str]]  # the same, and its cells


class Lines:
    """The lines that say something."""

    def __init__(self, page: Page) -> None:
        self.page = page.name
        self._rest, self._ahead = self._cleaned(page.lines), deque[Line]()

    def _cleaned(self, lines: Iterable[str]) -> Iterator[Line]:
        vector: Line | None = None  # of R's, which may go on over several lines
        for number, text in enumerate(lines, 1):
            text = text.rstrip("\n ")
            if (
                text[:1].isdigit() and not vector and text.isascii() and "\x1b" not in text and "<" not in text
            ):  # most lines of a log
                yield number, text
                continue
            text = _DECORATION.sub("", text if text.isascii() else text.translate(_LOOKALIKES)).rstrip(" ")
            start = _R_START.match(text)
            if vector and start and start[1] != "1":
                vector = vector[0], f"{vector[1]} {text[start.end() :]}"
                continue
            yield from [vector] if vector else []
            vector = (number, text[start.end() :].replace('"', "")) if start and start[1] == "1" else None
            if _CUT.fullmatch(text):
                raise fault(self.page, number, "the printout has left out or moved figures here: save them all, as CSV")
            if not vector and (not _NO_CONTENT.fullmatch(text) or (_DASHES.fullmatch(text) and "|" not in text)):
                yield number, re.sub(r"\[(?:,(\d+)|(\d+),)\]", r"\1\2", text) if "[" in text else text
        yield from [vector] if vector else []

    def peek(self, count: int = 1) -> list[Line]:
        self._ahead.extend(islice(self._rest, max(0, count - len(self._ahead))))
        return list(islice(self._ahead, count))

    def put_back(self, *lines: Line) -> None:
        self._ahead.extendleft(reversed(lines))

    def __iter__(self) -> Iterator[Line]:
        while True:
            while self._ahead:
                yield self._ahead.popleft()
            for line in self._rest:
                yield line
                if self._ahead:
                    break
            else:
                return


@dataclass
class CellGrid:
    """Rows as wide as the header, to be read once and before the next piece. An unnamed column has "" as header."""

    page: str
    form: str
    header: list[str]
    rows: Iterator[Row]
    title: str = ""  # of the data that it was part of
    resumes: list[str] = field(default_factory=list)  # the header of an earlier grid, if it has none and is as wide

    def peek(self, count: int = LOOK_AHEAD) -> list[Row]:
        ahead = list(islice(self.rows, count))
        self.rows = chain(ahead, self.rows)
        return ahead

    def heading(self, column: int) -> str:
        return shown(self.header[column]) if self.header[column] else f"column {column + 1}"

    def transpose(self) -> None:
        """The first column becomes the header, and the header the first column."""
        numbers, rows = zip(*self.rows, strict=True)
        self.header, *turned = map(list, zip(*([self.header] if any(self.header) else []), *rows, strict=True))
        self.rows = ((numbers[0], cells) for cells in turned)


class Sentence(NamedTuple):
    page: str
    number: int
    text: str
    aside: bool = False  # code, or a description of rules: its figures are no results


def at(page: str, row: int) -> str:
    return f"{page}, row {row}"


def fault(page: str, row: int, message: str) -> BadFileError:
    return BadFileError(f"{at(page, row)}: {message}")
