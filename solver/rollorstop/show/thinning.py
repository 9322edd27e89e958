"""Long lists are cut down to what a page or a chart can show."""

from collections.abc import Sequence
from typing import TypeVar

Item = TypeVar("Item")


def evenly(items: Sequence[Item], most: int) -> list[Item]:
    """Return at most so many of the items, evenly spaced, with the first and the last.

    >>> evenly(range(9, 41), 4)
    [9, 19, 30, 40]
    """
    count = min(most, len(items))
    return [items[round(index * (len(items) - 1) / max(1, count - 1))] for index in range(count)]
