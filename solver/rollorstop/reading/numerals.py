"""Numbers as people and programs write them."""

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
LONGEST = 60


class Number(NamedTuple):
    """A value, and the `step` of its last digit."""

    value: Fraction
    step: Fraction

    @property
    def is_whole(self) -> bool:
        return self.value.denominator == 1


class Numeral(NamedTuple):
    """A number as written. 21,465 reads as `number`, and also as `decimal`; 21465/50000 gives its `games` too."""

    number: Number
    decimal: Number | None
    percent: bool
    games: int | None
    aside: str = ""  # what follows it, in brackets or after ±

    def restates(self, other: "Numeral") -> bool:
        """Is this, in brackets after the other, the same figure in other terms, and not its error?"""
        return self.is_count != other.is_count

    @property
    def is_count(self) -> bool:
        return not self.percent and self.number.step >= 1


def read_numeral(text: str) -> Numeral | None:
    """The numeral that a cell starts with, if it is one.

    >>> read_numeral("42,5 %").number
    Number(value=Fraction(85, 2), step=Fraction(1, 10))
    >>> read_numeral("21 465/50 000 (42.93%)").games
    50000
    """
    found = len(text) <= LONGEST and _NUMERAL.fullmatch(unicodedata.normalize("NFKC", text).strip())
    if not found or not (readings := _readings(found["number"].strip())):
        return None
    games = _readings(found["games"].strip()) if found["games"] else []
    if found["games"] and not (games and games[0].is_whole):
        return None
    decimal, of_games = readings[1] if len(readings) > 1 else None, int(games[0].value) if games else None
    return Numeral(readings[0], decimal, bool(found["percent"]), of_games, found["aside"] or "")


def read_whole(text: str) -> int | None:
    """A whole number, also as 8.0 or 1,000."""
    numeral = read_numeral(text)
    plain = numeral and not numeral.percent and numeral.games is None and not numeral.aside
    return int(numeral.number.value) if numeral and plain and numeral.number.is_whole else None


def _readings(text: str) -> list[Number]:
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
