"""Who takes a round. A set of seats is a bit mask: bit 0 is seat 1."""

from functools import reduce
from typing import Any, NamedTuple


class TieRule(NamedTuple):
    """What a seat that matches the best does to the takers: the seats that would take the round if it ended now."""

    keeps: bool  # the earlier takers stay
    joins: bool  # the seat that matches becomes one
    drawn: bool  # in the end one taker is drawn, where otherwise each scores
    words: str

    @property
    def settles(self) -> bool:
        """Whether every tie goes to one seat."""
        return self.drawn or self.keeps != self.joins

    def takers_after_tie(self, takers: Any, seat: Any) -> Any:
        """Return the takers once `seat` has matched the best. Both are masks, or arrays of masks."""
        return takers * self.keeps | seat * self.joins

    def takers_among(self, leaders: int) -> int:
        """Return the takers when these seats hold the best total."""
        seats = [1 << seat for seat in members(leaders)]
        return reduce(self.takers_after_tie, seats) if seats else 0

    def awards(self, takers: int) -> list[int]:
        """Return the equally likely sets of seats that score, given the takers at the end."""
        return [1 << seat for seat in members(takers)] if self.drawn and takers else [takers]


TIES = {
    "all": TieRule(keeps=True, joins=True, drawn=False, words="everyone who ties scores"),
    "first": TieRule(keeps=True, joins=False, drawn=False, words="a tie goes to the earlier seat"),
    "last": TieRule(keeps=False, joins=True, drawn=False, words="a tie goes to the later seat"),
    "none": TieRule(keeps=False, joins=False, drawn=False, words="nobody scores in a tie"),
    "playoff": TieRule(keeps=True, joins=True, drawn=True, words="a fair draw settles a tie"),
}


def members(mask: int) -> list[int]:
    """Return the bits that are set, lowest first.

    >>> members(0b1010)
    [1, 3]
    """
    return [bit for bit in range(mask.bit_length()) if mask >> bit & 1]
