"""What a chart shows. Every chart is told in these terms, so that all have one look."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

MOST_SERIES = 7  # that a panel can tell apart
COLOURS = ("blue", "red", "green", "purple", "yellow", "pink", "grey")  # of the looks, by number


class Point(NamedTuple):
    x: float
    y: float
    interval: tuple[float, float] | None = None  # of y
    label: str = ""  # written beside the point


class Series(NamedTuple):
    """Points of one colour and shape: a line, or lone points. A series with a name is in the panel's key."""

    name: str
    points: Sequence[Point]
    joined: bool = True
    look: int | None = None  # series with the same number look alike; by default, its place in the panel


class Mark(NamedTuple):
    """An x that matters, such as a crossing: an upright line with a few words."""

    x: float
    label: str


@dataclass(frozen=True)
class Axis:
    """Its range is that of the points.

    Attributes:
        percent: the values are chances, and are written as percentages.
        from_zero: the range includes 0.
        names: the places on an x axis that have words in place of numbers.
    """

    name: str
    percent: bool = False
    from_zero: bool = False
    names: Mapping[float, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Panel:
    title: str
    x: Axis
    y: Axis
    series: Sequence[Series]
    marks: Sequence[Mark] = ()
    note: str = ""
