"""A page is cut into tables and sentences. These are their types."""

import csv
import io
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from math import isnan
from numbers import Integral, Real
from typing import Any

from rollorstop.errors import TooLargeError

LONGEST_CELL = 32_767  # characters, as in Excel
LISTS = (list, tuple, set)


@dataclass(frozen=True, eq=False)
class Page:
    """The text of a file, a sheet or a notebook's cell; or in its place, lists and dicts as `data`."""

    name: str
    text: str = ""
    data: Any = None

    @property
    def lines(self) -> Iterator[str]:
        """The lines of the text, whatever ends them. Data has a line for each item."""
        if self.data is not None:
            return map(str, self.data.items() if isinstance(self.data, dict) else self.data)
        return io.TextIOWrapper(io.BytesIO(self.text.encode(errors="replace")), "utf-8")


def as_line(values: Iterable[object]) -> str:
    """Return a row of values as one line, with a tab between cells."""
    line = io.StringIO()
    csv.writer(line, delimiter="\t", lineterminator="").writerow(" ".join(cell_text(value).split()) for value in values)
    return line.getvalue()


def cell_text(value: Any) -> str:
    """Return a value as the text of a cell. A list is one of throws or of winners."""
    if isinstance(value, str):
        if len(value) > LONGEST_CELL:
            raise TooLargeError(f"a cell is over the limit of {LONGEST_CELL:,} characters: shorten or delete it")
        return value.strip()
    if isinstance(value, LISTS):
        return "+".join("?" if isinstance(item, LISTS) else cell_text(item) for item in value)
    if isinstance(value, dict) or (isinstance(value, int) and value.bit_length() > 200):
        return "?"
    if isinstance(value, Real) and not isinstance(value, Integral):
        return "" if isnan(value) else f"{float(value):.15g}"
    return "" if value is None else str(value)
