"""Words on a chart: how much room they take, and where they cover nothing else."""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple
from unicodedata import east_asian_width

SIZE, LINE = 13, 17  # of ordinary text

Place = tuple[float, float]


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    def overlaps(self, other: "Box") -> bool:
        return (
            self.left < other.right and other.left < self.right and self.top < other.bottom and other.top < self.bottom
        )

    def holds(self, other: "Box") -> bool:
        return (
            self.left <= other.left
            and other.right <= self.right
            and self.top <= other.top < other.bottom <= self.bottom
        )


def legible(text: str) -> str:
    """Without the characters that XML cannot hold."""
    return "".join(letter if letter.isprintable() else " " for letter in text)


def width_of(text: str, size: float = SIZE) -> float:
    """An estimate for the widest of the usual fonts, since the reader's own font draws the chart."""
    return size * sum(map(_letter_width, text))


def _letter_width(letter: str) -> float:
    if letter in "mwMW%@" or east_asian_width(letter) in "WF":
        return 1
    if letter in " .,:;'()-fijlrt":
        return 0.37
    return 0.74 if letter.isupper() else 0.63


def shortened(text: str, room: float, size: float = SIZE) -> str:
    text = legible(text[: int(room)])
    if width_of(text, size) <= room:
        return text
    while text and width_of(f"{text}…", size) > room:
        text = text[:-1]
    return f"{text}…"


def wrapped(text: str, room: float, size: float = SIZE) -> list[str]:
    lines: list[str] = []
    for word in legible(text).split():
        if lines and width_of(f"{lines[-1]} {word}", size) <= room:
            lines[-1] += f" {word}"
        else:
            lines.append(shortened(word, room, size))
    return lines


class Label(NamedTuple):
    """The `box` of a point's words, and the `foot` on its edge that is nearest to the point."""

    box: Box
    foot: Place


class Labeller:
    """Finds each point's label a place within a box, as near as it can, where it covers no point and no other label."""

    def __init__(self, within: Box, points: Iterable[Place]) -> None:
        self._within = within
        self._points = set(points)
        self._labels: list[Box] = []
        self._leaders: list[Box] = []

    def place(self, text: str, x: float, y: float) -> Label | None:
        # A label keeps further from other points than from its own, or it would seem to be theirs.
        dots = [Box(x - 6, y - 6, x + 6, y + 6)]
        dots += [Box(across - 18, down - 6, across + 18, down + 6) for across, down in self._points - {(x, y)}]
        for box in _places_around(x, y, width_of(text)):
            foot_x, foot_y = min(max(x, box.left), box.right), min(max(y, box.top), box.bottom)
            leader = Box(min(x, foot_x), min(y, foot_y), max(x, foot_x), max(y, foot_y))
            covers = any(map(box.overlaps, chain(self._labels, self._leaders, dots)))
            if self._within.holds(box) and not covers and not any(map(leader.overlaps, self._labels)):
                self._labels.append(box)
                self._leaders.append(leader)
                return Label(box, (round(foot_x, 1), round(foot_y, 1)))
        return None


def _places_around(x: float, y: float, width: float) -> Iterator[Box]:
    for away in range(0, 9 * LINE, 5):
        for middle in dict.fromkeys((y - away, y + away)):
            for left in (x + 8, x - 8 - width, x - width / 2):
                yield Box(left, middle - SIZE / 2 - 1, left + width, middle + SIZE / 2 + 1)
