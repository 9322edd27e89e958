"""The figures of a summary are gathered here, from its lines and tables, each with the settings that hold for it."""

import re
from collections.abc import Iterable
from dataclasses import replace

from more_itertools import first, first_true, map_reduce

from rollorstop.evidence.claims import FINAL
from rollorstop.evidence.run import Study, Unchecked
from rollorstop.files.tables import Line, Table
from rollorstop.reading.figure import Figure, Key
from rollorstop.reading.labels import (
    OPTIONS,
    PLAYERS,
    RESULTS,
    ROUNDS,
    SETTINGS,
    THRESHOLD,
    UNKNOWN,
    Label,
    Seat,
    label_of,
)
from rollorstop.reading.options import Options, habit_of
from rollorstop.reading.refusals import NoMeaningError
from rollorstop.reading.summaries.grid import MOST_FIGURES, Grid
from rollorstop.reading.summaries.lines import figures_in, numbers_of

MOST_UNREAD = 10_000  # lines
_CONDITION = re.compile(r"(?i)\b(?:exact|theoretical|excluding|without|when|if|given|only|among)\b")


class Summary:
    """Takes the lines of a file in turn, and those of its tables that are no logs. What it cannot use, it lists."""

    def __init__(self, options: Options, study: Study) -> None:
        self._options = options
        self._study = study
        self.results: list[Figure] = []
        self.settings: list[Figure] = []
        self.stated_options: list[Figure] = []
        self.unknown: list[Figure] = []
        self.unread: list[Line] = []
        self.context: dict[Key, Figure] = {}  # the settings that hold from here on
        self._heading = Label()  # of a line above: a seat, a result with a colon, or UNKNOWN for a condition
        self._kinds_under: dict[Seat, set[tuple[str, bool]]] = {}  # each topic, and whether it is indented

    def add_line(self, line: Line) -> None:
        """Add the figures of a labelled line. Any other line is listed, and may be a heading."""
        names = self._options.names
        if figures := figures_in(line, names, self._heading):
            self.add(self._under_heading(each, line.text[0].isspace()) for each in figures)
            return
        self.list_line(line)
        label = label_of(line.text, names)
        has_colon = line.text.endswith(":")
        is_heading = not label.topic or (label.topic in RESULTS and label.seat is None and has_colon)
        self._heading = (
            Label(UNKNOWN) if has_colon and _CONDITION.search(line.text) else label if is_heading else Label()
        )
        if self.results and "threshold" in line.text.lower():  # such as the best, after a sweep
            self.context.pop((THRESHOLD, None), None)

    def _under_heading(self, figure: Figure, is_indented: bool) -> Figure:
        """Return a figure with the seat of the heading above, if it is indented or the first seat has its like."""
        topic, seat, _ = self._heading
        if topic == UNKNOWN and figure.label.topic in RESULTS:
            return replace(figure, label=Label(UNKNOWN))
        if seat is None or figure.label.seat is not None:
            return figure
        kind = figure.label.topic, is_indented
        self._kinds_under.setdefault(seat, set()).add(kind)
        is_under = is_indented or (figure.label.topic in RESULTS and kind in first(self._kinds_under.values()))
        return replace(figure, label=figure.label._replace(seat=seat)) if is_under else figure

    def list_line(self, line: Line) -> None:
        """Keep a line that is not read, and list its numbers."""
        if len(self.unread) > MOST_UNREAD:
            raise NoMeaningError(line.place, "nothing says what the numbers are")
        self.unread.append(line)
        if numbers := numbers_of(line.text, self._options.names):
            words = " ".join(re.findall(r"[^\W\d]\w*", line.text))[:40]
            listed = Unchecked(words, str(line.place), " ".join(numbers), "a line that is not read")
            self._study.unchecked.append(listed)

    def add_table(self, table: Table, labels: list[Label]) -> None:
        """Add the figures of a table whose columns have these labels."""
        grid = Grid(table, labels, self._options, self._options.stated(PLAYERS, self.context))
        for number, row in enumerate(grid.rows, 1):
            if grid.is_a_line(row):
                self.add_line(Line(table.at(row), ": ".join(filter(None, row.cells))))
            else:
                figures = (self._under_heading(each, is_indented=True) for each in grid.figures(row, number))
                self.add(figures, part=(grid, grid.are_runs and number), holds_on=not grid.rows[1:])
        self._heading = Label()

    def add(self, figures: Iterable[Figure], part: object = None, holds_on: bool = False) -> None:
        """Add the figures of a line or a row. If it has no results, its settings hold for what follows."""
        by_kind = map_reduce(figures, self._kind)
        own = {setting.key: setting for setting in by_kind.get(SETTINGS, ())}
        unknown = [figure for figure in by_kind.get(None, ()) if figure.text]
        self.settings += own.values()
        self.stated_options += by_kind.get(OPTIONS, ())
        self.unknown += unknown
        self._study.unchecked += [figure.unchecked("no label that is known") for figure in unknown]
        self.results += [replace(each, settings=self.context | own, part=part) for each in by_kind.get(RESULTS, ())]
        if holds_on or RESULTS not in by_kind:
            self.context |= own
        if len(self.results) + len(self.unknown) > MOST_FIGURES:
            raise NoMeaningError(
                (self.results or self.unknown)[-1].place, f"a summary may have {MOST_FIGURES:,} figures"
            )

    def _kind(self, figure: Figure) -> tuple[str, ...] | None:
        """Return the topics that a figure's is among: results, settings or options. None is for all others."""
        topic = figure.label.topic
        if topic == ROUNDS and self._options.in_match:
            return OPTIONS
        if topic == THRESHOLD and not habit_of(figure.text):
            return None
        return RESULTS if topic == FINAL else first_true((RESULTS, SETTINGS, OPTIONS), pred=lambda kind: topic in kind)
