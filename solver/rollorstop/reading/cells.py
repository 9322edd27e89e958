"""A cell is told from a heading here, and read as the end of a turn."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from rollorstop.game.scoresheet import Entry
from rollorstop.game.turn import OUT
from rollorstop.reading.numerals import LONGEST, read_numeral, read_whole
from rollorstop.text import shown

DASHES = ("-", "–", "—", "--")
MARKS = "*★⭐🏆✓✔▶►•"  # beside a turn, for the winner or the starter
OUT_WORDS = ("out", "bust", "busted", "over", "x", "×", "✗", "❌", "💥", "none", "-1", *DASHES)
NO_VALUE = re.compile(r"#[A-Z][A-Z/0]+[!?]?|Err:\d+")  # a spreadsheet's errors, and a formula that it never worked out
_WHOLE = re.compile(r"\d{1,9}(?:[.,]0+)?|\d(?:\.\d+)?e\+0\d")
_THROWS = re.compile(
    r"=?(?P<throws>\d{1,9}(?:(?: ?[-+,–] ?| )\d{1,9})*)(?: ?= ?(?P<sum>\d{1,9}))?"
    r"(?:[-+,= ]*\(?(?P<out>out|bust|busted|x)\)?)?"
)
MONTH = r"(?:jan|feb|m[aä]r|mrz|apr|ma[iy]|ju[nl]|aug|sep|o[ck]t|nov|de[cz])(?:[a-z]*(?:ary|ber)|ch|il|[eyt]|ust)?\.?"
_DATE = re.compile(
    rf"(?:\d{{4}}([-/.])\d\d?\1\d\d?|\d\d?([-/.])\d\d?\2\d{{4}}|\d\d?([/.])\d\d?\3\d\d|\d\d?/\d\d?|0\d[-.]0\d\.?"
    rf"|\d\d?[-./ ]+{MONTH}[-/ \d]*|{MONTH}(?:[-/]| \d+,)[-/, \d]+)(?:[ t][\d:.]+)?"
)


class CellError(ValueError):
    """What is wrong with a cell. `entries_in` adds where it is."""


def read_entry(cell: str) -> Entry:
    """Return the final total, out, or the throws that a cell has.

    >>> read_entry("5 + 3"), read_entry("X")
    (Entry(total=8, throws=(5, 3), out=False), Entry(total=0, throws=(), out=True))
    """
    text = " ".join(unicodedata.normalize("NFKC", cell).replace("−", "-").lower().split()).strip(f"'!. []{MARKS}")
    if not text:
        raise CellError("the cell is empty: write the total, or OUT")
    if NO_VALUE.fullmatch(cell):
        raise CellError(
            f"{shown(cell)} is an error, or a formula with no saved value: mend it, and save the sheet again"
        )
    if _DATE.fullmatch(text):
        raise CellError(f"{shown(cell)} is a date. Spreadsheets turn 5-3 into one: write 5+3 instead")
    if text in OUT_WORDS:
        return Entry(OUT, (), out=True)
    if _WHOLE.fullmatch(text) and (number := float(text.replace(",", "."))).is_integer():
        return Entry(int(number), (), out=number == OUT)
    if not (found := _THROWS.fullmatch(text)):
        raise CellError(f"{shown(cell)} is not a total, OUT, or throws such as 5+3")
    throws = tuple(map(int, re.findall(r"\d+", found["throws"])))
    if found["sum"] and int(found["sum"]) != sum(throws):
        raise CellError(f"the throws in {shown(cell)} add up to {sum(throws)}")
    return Entry(sum(throws), throws if len(throws) > 1 else (), out=bool(found["out"]))


@lru_cache(maxsize=4096)
def is_numeric(cell: str) -> bool:
    """Return whether a cell holds a figure, throws or a date, and so cannot be a heading."""
    text = re.sub(r"^\[(.*)\]$", r"\1", cell.lower()).lstrip("-−'").strip(f" {MARKS}")
    if text.isdecimal() or NO_VALUE.fullmatch(cell):
        return True
    return bool(read_numeral(text) or _THROWS.fullmatch(text) or (len(text) < LONGEST and _DATE.fullmatch(text)))


def is_value(cell: str) -> bool:
    """Return whether a cell is numeric, or a word that stands for a number, as OUT does."""
    return is_numeric(cell) or cell.lower().strip(f" {MARKS}") in OUT_WORDS


def counts_up(cells: Sequence[object]) -> bool:
    """Return whether these cells number their rows, from 0 or from 1."""
    numbers = [read_whole(str(cell)) for cell in cells]
    return any(numbers == list(range(start, start + len(cells))) for start in (0, 1))


def rises(cells: Sequence[str]) -> bool:
    """Return whether these cells are whole numbers, each higher than the one before."""
    return all(map(str.isdecimal, cells)) and all(low < high for low, high in pairwise(map(float, cells)))
