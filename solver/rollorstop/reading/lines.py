"""The lines of a page, with a look ahead, and the pieces that they are cut into."""

import re
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice
from typing import NamedTuple

from rollorstop.errors import BadFileError
from rollorstop.reading.source import Page
from rollorstop.text import shown

_EMPTY = re.compile(r"""[-=+*_~|:;,"`\s\u2500-\u257f\ufeff\x1a]*|`+\w+|"?sep=."?""")
_ELIDED = re.compile(r"\s*\.{2,3}(?:\s+\.{2,3})+")
_COLOUR = re.compile(r"\x1b\[[0-9;]*m")
_LOOKALIKES = str.maketrans(dict.fromkeys("│┃║", "|") | dict.fromkeys("\ufeff\u200b\u200e\u200f") | {"\xa0": " "})
LOOK_AHEAD = 50
LONGEST_LINE = 5000  # outside JSON and the rows of a table

Row = tuple[int, list[str]]  # its number in the file, and its cells


class Line(NamedTuple):
    number: int
    text: str


class Lines:
    """The lines that say something: no empty ones, and none that only rule a table."""

    def __init__(self, page: Page) -> None:
        self.page = page.name
        self._rest, self._ahead = self._cleaned(page.lines), deque[Line]()

    def _cleaned(self, lines: Iterable[str]) -> Iterator[Line]:
        for number, text in enumerate(lines, 1):
            if text == "\n":
                continue
            if not text.isascii():
                text = text.translate(_LOOKALIKES)
            text = (_COLOUR.sub("", text) if "\x1b" in text else text).rstrip("\n ")
            if text[:1].isdigit() or text.rstrip("|]} ")[-1:].isdigit():  # most lines of a log
                yield Line(number, text)
            elif _ELIDED.fullmatch(text):
                raise fault(self.page, number, "the printout has left out rows here: save the whole table, as CSV")
            elif not _EMPTY.fullmatch(text):
                yield Line(number, text)

    def peek(self, count: int = 1) -> list[Line]:
        self._ahead.extend(islice(self._rest, max(0, count - len(self._ahead))))
        return list(islice(self._ahead, count))

    def put_back(self, *lines: Line) -> None:
        self._ahead.extendleft(reversed(lines))

    def __iter__(self) -> "Lines":
        return self

    def __next__(self) -> Line:
        return self._ahead.popleft() if self._ahead else next(self._rest)


@dataclass
class Table:
    """Rows as wide as the header, to be read once and before the next piece. An unnamed column has "" as header."""

    page: str
    form: str
    header: list[str]
    rows: Iterator[Row]
    title: str = ""  # of the data that it was part of

    def peek(self, count: int = LOOK_AHEAD) -> list[Row]:
        ahead = list(islice(self.rows, count))
        self.rows = chain(ahead, self.rows)
        return ahead

    def heading(self, column: int) -> str:
        return shown(self.header[column]) if self.header[column] else f"column {column + 1}"


class Sentence(NamedTuple):
    page: str
    number: int
    text: str


def at(page: str, row: int) -> str:
    return f"{page}, row {row}"


def fault(page: str, row: int, message: str) -> BadFileError:
    return BadFileError(f"{at(page, row)}: {message}")
