"""The score card: a small table that says where to stop, from what a scoresheet shows as a turn begins."""

from dataclasses import dataclass
from typing import NamedTuple

Span = tuple[int | None, int | None]  # inclusive, with None for an open end


class CardRow(NamedTuple):
    """Stop from `stop_at` up with so many rounds `left`, players `after` me, and this `lead`.

    Where `stop_at` is None, follow the cheat sheet: under some rules no one number says that.
    """

    left: Span
    after: Span
    lead: Span
    stop_at: int | None


@dataclass(frozen=True)
class Card:
    """The first of the `rows` that fits applies. A rival still to roll is given the `credit`, from 0 to the target."""

    credit: int
    rows: tuple[CardRow, ...]

    def stop_at(self, left: int, after: int, lead: int) -> int | None:
        return next(row.stop_at for row in self.rows if all(map(_within, row[:3], (left, after, lead))))


def _within(span: Span, number: int) -> bool:
    low, high = span
    return (low is None or low <= number) and (high is None or number <= high)
