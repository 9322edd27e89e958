"""A cell is read here: as a number, or as the end of a turn."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from rollorstop.files.section import UNCALCULATED, Row
from rollorstop.files.tables import Table
from rollorstop.game.scoresheet import Entry
from rollorstop.game.turn import OUT
from rollorstop.text import shown

DASHES = ("-", "–", "—", "--")
MARKS = "*★⭐🏆✓✔▶►•"  # beside a turn, for the winner or the starter
OUT_WORDS = ("out", "bust", "busted", "over", "x", "×", "✗", "❌", "💥", "none", *DASHES)
LONGEST = 60  # characters of a numeral
# What programs and spreadsheets write in place of a number.
NO_NUMBER = r"-?(?:nan|NaN|[iI]nf|Infinity|N/?A|n/a|null|None|undefined)\b%?|#[A-Z][A-Z/0]+[!?]?|Err:\d+"
NEVER_CALCULATED = "the formula was never calculated: open the workbook in a spreadsheet, recalculate it and save it"

_NUMBER = re.compile(
    r"\+?(?=[.,]?\d)(?P<whole>[1-9]\d{0,2}(?P<gap>[,.'’_ ])\d{3}(?:(?P=gap)\d{3})*(?!\d)|\d*)"
    r"(?:[.,](?P<decimals>\d*))?(?:[eE](?P<power>[-+]?\d\d?))?"
    r" ?(?:(?P<percent>%)|(?:/|(?:out )?of) ?(?P<games>\d[\d,.' ]*))?"
)
_THROWS = re.compile(
    r"=?(?P<throws>\d{1,9}(?:(?: ?[-+,–] ?| )\d{1,9})*)(?: ?= ?(?P<sum>\d{1,9}))?"
    r"(?:[-+,= ]*\(?(?P<out>out|bust|busted|x)\)?)?"
)
_AS_A_FLOAT = re.compile(r"\d+[.,]0+|[\d.]+e\+0\d")
_DATE = re.compile(
    r"\d{4}-\d\d-\d\d.*|\d\d?[-/.]\d\d?[-/.]\d{4}|\d\d?/\d\d?(?:/\d\d)?|\d\d?[-.] ?[a-zä]{3}|0\d\.0\d\.?"
)


class Numeral(NamedTuple):
    """A `value` with the `step` of its last digit. 21,465 is 21.465 here, and has its other reading as `thousands`."""

    value: Fraction
    step: Fraction
    thousands: int | None = None
    percent: bool = False
    games: int | None = None  # as in 21465/50000

    @property
    def whole(self) -> int | None:
        """The whole number that it may be."""
        return self.thousands or (int(self.value) if self.value.denominator == 1 else None)


def read_numeral(text: str) -> Numeral | None:
    """Return the numeral that a cell has, if it has one.

    >>> read_numeral("42,5 %").value, read_numeral("21 465/50.000").games
    (Fraction(85, 2), 50000)
    """
    found = len(text) <= LONGEST and _NUMBER.fullmatch(unicodedata.normalize("NFKC", text).strip())
    if not found:
        return None
    games = read_whole(found["games"] or "")
    if found["games"] and not games:
        return None
    decimals = found["decimals"] or ""
    digits = int(re.sub(r"\D", "", found["whole"]) + decimals)
    is_either = found["gap"] in (",", ".") and found["whole"].count(found["gap"]) == 1 and not decimals
    step = Fraction(10) ** (int(found["power"] or 0) - (3 if is_either else len(decimals)))
    thousands = digits if is_either and not (found["power"] or found["percent"]) else None
    return Numeral(digits * step, step, thousands, bool(found["percent"]), games)


def read_whole(text: str) -> int | None:
    """Return the whole number that a cell has, also as 8.0 or 1,000."""
    numeral = read_numeral(text)
    return numeral.whole if numeral and not (numeral.percent or numeral.games) else None


class CellError(ValueError):
    """What is wrong with a cell. `entries_in` adds where it is."""


def read_entry(cell: str) -> Entry:
    """Return the final total, out, or the throws that a cell has.

    >>> read_entry("5 + 3"), read_entry("X")
    (Entry(total=8, throws=(5, 3), out=False), Entry(total=0, throws=(), out=True))
    """
    text = _plain(cell)
    if not text:
        raise CellError("the cell is empty: write the total, or OUT")
    if cell == UNCALCULATED:
        raise CellError(NEVER_CALCULATED)
    if _DATE.fullmatch(text) and not text.endswith("out"):
        raise CellError(f"{shown(cell)} is a date. Spreadsheets turn 5-3 into one: write 5+3 instead")
    if text in OUT_WORDS:
        return Entry(OUT, (), out=True)
    if not (found := _THROWS.fullmatch(str(read_whole(text)) if _AS_A_FLOAT.fullmatch(text) else text)):
        raise CellError(f"{shown(cell)} is not a total, OUT, or throws such as 5+3")
    throws = tuple(map(int, re.findall(r"\d+", found["throws"])))
    if found["sum"] and int(found["sum"]) != sum(throws):
        raise CellError(f"the throws in {shown(cell)} add up to {sum(throws)}")
    return Entry(sum(throws), throws if throws[1:] else (), out=bool(found["out"]) or throws == (OUT,))


def _plain(cell: str) -> str:
    """Return a cell in lower case, without marks, brackets, or the word that the scorepad has for the starter."""
    text = re.sub(r"\(?\bstarts\b\)?", "", unicodedata.normalize("NFKC", cell).replace("−", "-").lower())
    return text.strip(f"'!. []{MARKS}")


def entries_in(
    table: Table, row: Row, columns: Sequence[int], read: Callable[[str], Entry] = read_entry
) -> tuple[Entry, ...]:
    """Return the entries in some cells of a row. A faulty one is refused by its row and column."""
    entries = []
    for column in columns:
        try:
            entries.append(read(row.cells[column]))
        except CellError as error:
            raise table.at(row).fault(f"under {table.heading(column)}, {error}") from None
    return tuple(entries)


@lru_cache(maxsize=4096)
def is_numeric(cell: str) -> bool:
    """Return whether a cell holds a figure, throws or a date, and so cannot be a heading."""
    text = _plain(cell).removeprefix("-")
    return bool(read_numeral(text.partition("(")[0]) or _THROWS.fullmatch(text) or _DATE.fullmatch(text))


@lru_cache(maxsize=4096)
def is_value(cell: str) -> bool:
    """Return whether a cell is numeric, or a word that stands in place of a number, as OUT and nan do."""
    return is_numeric(cell) or _plain(cell) in OUT_WORDS or bool(re.fullmatch(NO_NUMBER, cell))


def counts_up(cells: Sequence[str]) -> bool:
    """Return whether these cells number their rows, from 0 or from 1."""
    numbers = list(map(read_whole, cells))
    return any(numbers == list(range(start, start + len(cells))) for start in (0, 1))
