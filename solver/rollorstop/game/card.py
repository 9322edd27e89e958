"""The score card is a small table that says where to stop, from what a scoresheet shows as a turn begins."""

from dataclasses import dataclass
from functools import reduce
from itertools import dropwhile
from operator import or_
from typing import Literal, NamedTuple

from rollorstop.game.ties import members
from rollorstop.game.turn import Turn

OpenSpan = tuple[int | None, int | None]  # inclusive, with None for an open end
ANY: OpenSpan = (None, None)
MOST_ROWS = 40  # on one card, the last included, so that a person can still follow it


class CardRow(NamedTuple):
    """A row of the card: stop from `stop_at` up with so many rounds `left`, players `after` me, and this `lead`.

    Where `stop_at` is None, follow the cheat sheet: under some rules no one number says that.
    """

    left: OpenSpan
    after: OpenSpan
    lead: OpenSpan
    stop_at: int | None

    def fits(self, left: int, after: int, lead: int) -> bool:
        """Return whether this row covers such a turn."""
        return within(self.left, left) and within(self.after, after) and within(self.lead, lead)


@dataclass(frozen=True)
class Card:
    """A score card, in which the first of the `rows` that fits applies.

    In counting the lead, a rival who is still to roll is given the `credit`, which is from 0 to the target.
    """

    credit: int
    rows: tuple[CardRow, ...]

    def stop_at(self, left: int, after: int, lead: int) -> int | None:
        """Return the total from which to stop, or None to follow the cheat sheet."""
        return next(row.stop_at for row in self.rows if row.fits(left, after, lead))

    def cuts(self, of: Literal["left", "after", "lead"]) -> list[int]:
        """Return the values `of` a column at which some row begins, or has just ended, rising."""
        spans = [getattr(row, of) for row in self.rows]
        starts = {low for low, _ in spans if low is not None}
        return sorted(starts | {high + 1 for _, high in spans if high is not None})


def numbers_worth_trying(turn: Turn) -> list[int]:
    """Return the totals with a choice, from the first at which a throw can go out. Below it a throw can only gain."""
    totals = members(reduce(or_, turn.choices, 0))
    return list(dropwhile(lambda total: not turn.busts[total], totals))


def within(span: OpenSpan, number: int) -> bool:
    """Return whether the number lies in the span."""
    low, high = span
    return (low is None or low <= number) and (high is None or number <= high)
