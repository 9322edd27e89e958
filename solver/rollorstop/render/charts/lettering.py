"""Words on a chart: how much room they take, and where they cover nothing else."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple
from unicodedata import east_asian_width

SIZE, LINE = 13, 17  # of ordinary text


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


def free_place(text: str, x: float, y: float, within: Box, taken: Sequence[Box]) -> Box | None:
    """The place nearest to a point where its label covers nothing, if there is one."""
    places = _places_around(x, y, width_of(text))
    return next((box for box in places if within.holds(box) and not any(map(box.overlaps, taken))), None)


def _places_around(x: float, y: float, width: float) -> Iterator[Box]:
    for lines_away in range(8):
        for rise in dict.fromkeys((-lines_away * LINE, lines_away * LINE)):
            for left in (x + 9, x - 9 - width, x - width / 2):
                yield Box(left, y + rise - LINE / 2, left + width, y + rise + LINE / 2)
