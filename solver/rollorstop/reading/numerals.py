"""Numbers are read here as people and programs write them."""

import re
import unicodedata
from fractions import Fraction
from typing import NamedTuple

_GROUPED = r"[1-9]\d{0,2}(?P<gap>[,.'’_ ])\d{3}(?:(?P=gap)\d{3})*(?!\d)"
_NUMBER = re.compile(
    rf"\+?(?:(?P<grouped>{_GROUPED})|(?P<plain>\d*))(?:[.,](?P<decimals>\d*))?(?:[eE](?P<power>[-+]?\d{{1,3}}))?"
)
_NUMERAL = re.compile(
    r"(?P<number>[^%/(\[±]+?) ?(?:(?P<percent>%)|(?:/|(?:out )?of )(?P<games>[^%(\[±]+?))?"
    r" ?(?P<aside>[(\[].*[)\]]|(?:±|\+/?-).*)?"
)
SPACED_LIST = re.compile(r"(?<![\d,.])(?<!\d )\d{3}(?: \d{3})+\b(?<!000)")  # rather than thousands
LONGEST = 60  # characters of a numeral


class Number(NamedTuple):
    """A value, and the `step` of its last digit."""

    value: Fraction
    step: Fraction

    @property
    def is_whole(self) -> bool:
        return self.value.denominator == 1


class Numeral(NamedTuple):
    """A number as it is written. The `large` reading of 21,465 is over twenty thousand, and the `small` is 21.465.

    Most numerals have one reading, which is then both.
    """

    large: Number
    small: Number
    percent: bool
    games: int | None  # as in 21465/50000
    aside: str  # what follows it, in brackets or after ±

    @property
    def is_count(self) -> bool:
        return not self.percent and self.large.step >= 1


def read_numeral(text: str) -> Numeral | None:
    """Return the numeral that a cell has, if it has one.

    >>> read_numeral("42,5 %").large
    Number(value=Fraction(85, 2), step=Fraction(1, 10))
    >>> read_numeral("21 465/50 000 (42.93%)").games
    50000
    """
    found = len(text) <= LONGEST and _NUMERAL.fullmatch(unicodedata.normalize("NFKC", text).strip())
    if not found or not (readings := _readings(found["number"].strip())):
        return None
    games = found["games"] and read_whole(found["games"])
    if found["games"] and not games:
        return None
    return Numeral(readings[0], readings[-1], bool(found["percent"]), games or None, found["aside"] or "")


def read_whole(text: str) -> int | None:
    """Return the whole number that a cell has, also as 8.0 or 1,000."""
    numeral = read_numeral(text)
    if numeral and numeral.large.is_whole and not (numeral.percent or numeral.games or numeral.aside):
        return int(numeral.large.value)
    return None


def restates(text: str, other: str) -> bool:
    """Return whether a figure in brackets is the `other` in different terms, as in 450 (50%), and not its error."""
    numerals = read_numeral(text), read_numeral(other)
    return {numeral and numeral.is_count for numeral in numerals} == {True, False}


def _readings(text: str) -> list[Number]:
    """Return the numbers that some digits may stand for, the larger first."""
    found = _NUMBER.fullmatch(text)
    if not found or not (found["grouped"] or found["plain"] or found["decimals"]):
        return []
    decimals = found["decimals"] or ""
    digits = int(re.sub(r"\D", "", found["grouped"] or found["plain"]) + decimals)
    step = Fraction(10) ** (int(found["power"] or 0) - len(decimals))
    readings = [Number(digits * step, step)]
    if found["gap"] in (",", ".") and text.count(found["gap"]) == 1 and not decimals:
        readings.append(Number(digits * step / 1000, step / 1000))
    return readings[-1:] if found["power"] else readings
