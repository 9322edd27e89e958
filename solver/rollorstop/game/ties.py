"""Who takes a round. A set of seats is a bit mask: bit 0 is seat 1."""

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class TieRule:
    """What happens to the claims on the round when a seat matches the best."""

    keeps: bool  # the earlier claims stand
    joins: bool  # the seat that matches gets a claim
    drawn: bool  # one of the final claims is drawn, where otherwise each scores
    words: str

    def claims_after_tie(self, claims: Any, seat: Any) -> Any:
        """The claims once `seat` has matched the best. Both are masks, or arrays of masks."""
        return claims * self.keeps | seat * self.joins

    def awards(self, claims: int) -> list[int]:
        """The equally likely sets of seats that score, given the claims at the end."""
        return [1 << seat for seat in members(claims)] if self.drawn and claims else [claims]


TIES = {
    "all": TieRule(keeps=True, joins=True, drawn=False, words="everyone who ties scores"),
    "first": TieRule(keeps=True, joins=False, drawn=False, words="a tie goes to the earlier seat"),
    "last": TieRule(keeps=False, joins=True, drawn=False, words="a tie goes to the later seat"),
    "none": TieRule(keeps=False, joins=False, drawn=False, words="nobody scores in a tie"),
    "playoff": TieRule(keeps=True, joins=True, drawn=True, words="a fair draw settles a tie"),
}


def members(mask: int) -> list[int]:
    """The bits that are set, lowest first.

    >>> members(0b1010)
    [1, 3]
    """
    return [bit for bit in range(mask.bit_length()) if mask >> bit & 1]
