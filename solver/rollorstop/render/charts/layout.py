"""Where everything on a chart goes, in the terms that the template draws."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from math import dist
from typing import NamedTuple

from rollorstop.render.charts.lettering import LINE, Box, Labeller, Place, legible, shortened, width_of, wrapped
from rollorstop.render.charts.panels import Panel, Point, Series
from rollorstop.render.charts.scales import Scale, counting_scale, measuring_scale

WIDTH, MARGIN, GUTTER = 760, 24, 24  # a README shows this width unscaled
TITLE_SIZE, HEADING_SIZE = 21, 15
BOLD = 1.14  # times as wide
SWATCH = 28  # room for a series' sample in the key
MOST_DOTTED = 24  # points on a line


class Words(NamedTuple):
    x: float
    y: float
    text: str


class KeyEntry(NamedTuple):
    words: Words
    look: int
    joined: bool


class Trace(NamedTuple):
    look: int
    line: list[Place]
    dots: list[Place]
    intervals: list[tuple[float, float, float]]  # x, and the y of each end


class Tag(NamedTuple):
    words: Words
    look: int
    leader: tuple[Place, Place] | None


@dataclass(frozen=True)
class Frame:
    """One panel, measured from its own top left corner. From the top: heading, note, key, marks, plot, x axis."""

    panel: Panel
    width: float
    plot_height: float
    least_top: float = 0  # so that the plots of a row are level

    @cached_property
    def series(self) -> list[tuple[int, Series]]:
        """Those that have points, each with its look."""
        numbered = enumerate(self.panel.series)
        return [(place if each.look is None else each.look, each) for place, each in numbered if each.points]

    @cached_property
    def points(self) -> list[Point]:
        return [point for _, series in self.series for point in series.points]

    @cached_property
    def heading(self) -> list[Words]:
        return _stacked(wrapped(self.panel.title, self.width, HEADING_SIZE * BOLD), 0, 0)

    @cached_property
    def note(self) -> list[Words]:
        return _stacked(wrapped(self.panel.note, self.width), 0, LINE * len(self.heading) + 2)

    @cached_property
    def key(self) -> list[KeyEntry]:
        entries, x, y = [], 0.0, LINE * (len(self.heading) + len(self.note) + 1) + 6
        for name, look, joined in dict.fromkeys((each.name, look, each.joined) for look, each in self.series):
            if not name:
                continue
            text = shortened(name, self.width - SWATCH)
            if x + SWATCH + width_of(text) > self.width:
                x, y = 0, y + LINE + 2
            entries.append(KeyEntry(Words(round(x + SWATCH), y, text), look, joined))
            x += SWATCH + width_of(text) + 14
        return entries

    @cached_property
    def y_scale(self) -> Scale:
        values = [y for point in self.points for y in (point.y, *(point.interval or ()))]
        return measuring_scale(self.panel.y, values, 5)

    @cached_property
    def x_scale(self) -> Scale:
        axis, values = self.panel.x, [point.x for point in self.points] + [mark.x for mark in self.panel.marks]
        if not axis.names and (axis.percent or any(x != int(x) for x in [point.x for point in self.points])):
            return measuring_scale(axis, values, int(self.width / 80))
        widest = max((width_of(f"{x:,.0f}") for x in values), default=0)
        return counting_scale(axis, values, int((self.width - 90) / (widest + 14)))

    @cached_property
    def box(self) -> Box:
        """The plot."""
        above = [*self.heading, *self.note, *(entry.words for entry in self.key)]
        top = max(self.least_top, max((words.y for words in above), default=0) + 16 + LINE * len(self.panel.marks))
        left = 28 + round(max(map(width_of, self.y_scale.ticks.values())))
        return Box(left, top, self.width, top + self.plot_height)

    def x_of(self, value: float) -> float:
        return self.x_scale.place(value, self.box.left + 16, self.box.right - 16)

    def y_of(self, value: float) -> float:
        return self.y_scale.place(value, self.box.bottom - 8, self.box.top + 8)

    def place_of(self, point: Point) -> Place:
        return self.x_of(point.x), self.y_of(point.y)

    @cached_property
    def x_ticks(self) -> list[Words]:
        ticks = self.x_scale.ticks
        room = (self.box.right - self.box.left - 32) / len(ticks) if self.panel.x.names else self.width
        return [
            words
            for value, text in ticks.items()
            for words in _stacked(wrapped(text, room), self.x_of(value), self.box.bottom + 1)
        ]

    @cached_property
    def x_name(self) -> Words:
        below = max(words.y for words in self.x_ticks) if self.x_ticks else self.box.bottom
        return Words((self.box.left + self.box.right) / 2, below + LINE + 3, shortened(self.panel.x.name, self.width))

    @property
    def y_name(self) -> Words:
        return Words(11, (self.box.top + self.box.bottom) / 2, shortened(self.panel.y.name, self.plot_height + 60))

    @property
    def marks(self) -> list[tuple[float, Words]]:
        """Each one's x, and its words on a line of their own above the plot."""
        marks = []
        for lines_up, mark in enumerate(self.panel.marks):
            x, text = self.x_of(mark.x), shortened(mark.label, self.width)
            middle = min(max(x, width_of(text) / 2), self.width - width_of(text) / 2)
            marks.append((x, Words(round(middle, 1), self.box.top - 7 - LINE * lines_up, text)))
        return marks

    @property
    def traces(self) -> list[Trace]:
        traces = []
        for look, series in self.series:
            places = [self.place_of(point) for point in series.points]
            crowded = series.joined and len(places) > MOST_DOTTED
            intervals = [
                (self.x_of(point.x), self.y_of(point.interval[0]), self.y_of(point.interval[1]))
                for point in series.points
                if point.interval
            ]
            traces.append(Trace(look, places if series.joined else [], places[-1:] if crowded else places, intervals))
        return traces

    @property
    def tags(self) -> list[Tag]:
        """The points' labels. One that finds no room is left out."""
        labeller, tags = Labeller(self.box, map(self.place_of, self.points)), []
        for look, point in ((look, point) for look, series in self.series for point in series.points if point.label):
            place, text = self.place_of(point), shortened(point.label, 0.6 * self.width)
            if label := labeller.place(text, *place):
                words = Words(round((label.box.left + label.box.right) / 2, 1), round(label.box.bottom - 3, 1), text)
                tags.append(Tag(words, look, (place, label.foot) if dist(place, label.foot) > 10 else None))
        return tags


class Layout(NamedTuple):
    title: str
    summary: str
    width: int
    height: int
    headline: list[Words]
    caption: list[Words]
    frames: list[tuple[Place, Frame]]


def laid_out(title: str, caption: str, summary: str, panels: Sequence[Panel]) -> Layout:
    room = WIDTH - 2 * MARGIN
    headline = _stacked(wrapped(title, room, TITLE_SIZE * BOLD), MARGIN, 14, line=TITLE_SIZE + 5)
    lines = _stacked(wrapped(caption, room), MARGIN, 20 + (TITLE_SIZE + 5) * len(headline))
    frames: list[tuple[Place, Frame]] = []
    y = max((words.y for words in headline + lines), default=0) + 16
    for first in range(0, len(panels), 2):
        row = panels[first : first + 2]
        width, height = (room, 290) if len(row) == 1 else ((room - GUTTER) // 2, 220)
        top = max(Frame(panel, width, height).box.top for panel in row)
        level = [Frame(panel, width, height, top) for panel in row]
        frames += [((MARGIN + column * (width + GUTTER), y), frame) for column, frame in enumerate(level)]
        y += max(frame.x_name.y for frame in level) + 18
    return Layout(legible(title), legible(summary), WIDTH, round(y), headline, lines, frames)


def _stacked(lines: Sequence[str], x: float, top: float, line: float = LINE) -> list[Words]:
    return [Words(x, top + line * number, text) for number, text in enumerate(lines, 1)]
