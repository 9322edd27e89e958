"""The figures of a summary are collected here, each with all that its column, its row and the lines above say."""

import re
from bisect import bisect
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby, product

from more_itertools import all_equal, all_unique, take

from rollorstop.evidence.claims import OF_A_TURN
from rollorstop.reading.cells import DASHES, rises
from rollorstop.reading.figure import ALL_SEATS, SUM_OF_SEATS, Figure, Settings
from rollorstop.reading.given import Given, habit_of
from rollorstop.reading.numerals import read_numeral, read_whole, restates
from rollorstop.reading.prose import CLAUSE_END, figures_in
from rollorstop.reading.roles import FIGURE, KEY, SETTING, Columns
from rollorstop.reading.siblings import names_among, with_narration_aside
from rollorstop.reading.summaries.row_labels import row_label
from rollorstop.reading.tables.table import Place, Row, Sentence, Table
from rollorstop.reading.vocabulary import (
    GAMES,
    MEASURED,
    PLAYERS,
    ROUNDS,
    RUN,
    SEAT,
    SETTINGS,
    SWEPT,
    TARGET,
    THRESHOLD,
    THROW,
    TOTAL,
    UNKNOWN,
    WINNER,
    Label,
    Seat,
    label_of,
    meaning,
)

MOST_ROWS = 40_000
MOST_FIGURES = 200_000


class Summary:
    """Takes the pieces of a file in turn. Each figure ends up among the `results` or among the `settings`."""

    def __init__(self, given: Given) -> None:
        self._given = given
        self._heading = Label()
        self._part = 0
        self._sweep: list[Label] = []  # the items of a list of thresholds or targets
        self._blocks: dict[Seat, set[str | None]] = {}  # the measures under each player's heading
        self.context: Settings = {}  # those that hold from here on
        self.results: list[Figure] = []
        self.settings: list[Figure] = []

    def add_sentences(self, sentences: list[Sentence]) -> None:
        """Add the figures of the sentences between two tables."""
        names = names_among(clause for sentence in sentences for clause in CLAUSE_END.split(sentence.text))
        for sentence in with_narration_aside(sentences):
            self._add_sentence(sentence, names)

    def _add_sentence(self, sentence: Sentence, names: set[str]) -> None:
        """Add a sentence's figures. One that has no results is the heading for what follows."""
        if re.match(r"Name: .*dtype: ", sentence.text):  # the table above has it as its title
            return
        row, spare = figures_in(sentence, names)
        if len(row) == 1 and row[0].label.name and re.fullmatch(r"\s*[A-Z]\w+ \d", sentence.text):  # as "Mark 1" is
            self._heading = label_of(sentence.text)
        elif all(figure.label.topic in SETTINGS for figure in row):
            heading = _as_heading(spare if row or sentence.aside else sentence.text)
            if heading.seat is not None and heading.is_vague and self._heading.topic == TOTAL:
                heading |= meaning(TOTAL)  # a histogram for each seat
            if heading.topic or heading.seat is not None or not row:
                self._heading = heading
        elif self._ends_blocks(row):
            self._heading = Label()
            if any("all" not in figure.label.ideas and figure.label.topic in OF_A_TURN for figure in row):
                row = [replace(figure, label=meaning(UNKNOWN)) for figure in row]
        self.add_row(row, self._heading)

    def _ends_blocks(self, row: list[Figure]) -> bool:
        """Return whether a row comes after a block for each player, as it has a measure that no earlier block has."""
        whose = self._heading.name if self._heading.seat is None else self._heading.seat
        topics = {figure.label.topic for figure in row if figure.label.seat is None} & {*MEASURED}
        earlier = [measures for seat, measures in self._blocks.items() if seat != whose]
        if whose == "" or not topics or not self._heading.is_vague:
            return False
        self._blocks.setdefault(whose, set()).update(topics)
        return bool(earlier) and not any(topics & measures for measures in earlier)

    def add_table(self, columns: Columns) -> None:
        """Add a table's figures."""
        table = columns.table
        rows = take(MOST_ROWS + 1, table.rows)
        if len(rows) > MOST_ROWS or len(self.results) > MOST_FIGURES:
            raise table.place.fault("this is too long for a summary, and no log: name columns p1, p2, ...")
        if len(rows) > 1 and rows[0].cells[0] in ("", *DASHES) and not re.search(r"\d", "".join(rows[0].cells)):
            rows = rows[1:]  # the units, below the header
        heading, settings = self._titled(table)
        labels = {column: columns.labels[column] for column in columns.having(FIGURE, SETTING)}
        if heading.topic in SWEPT and not (any(table.header) or columns.having(KEY)):  # a list of thresholds or targets
            items = [cell for row in rows for cell in row.cells]
            if rises(items) and items[1:] and (items[3:] or self._given.has_k or heading.topic == TARGET):
                self._sweep = [heading | Label(number=read_whole(item)) for item in items]
                return
            labels = dict.fromkeys(labels, heading)
        for _, part in groupby(rows, lambda row: bisect(table.restarts, row.number)):
            self._part += 1
            self._add_rows(columns, list(part), labels.copy(), heading, settings)

    def _add_rows(
        self, columns: Columns, rows: list[Row], labels: dict[int, Label], heading: Label, settings: Settings
    ) -> None:
        """Add the figures of the rows under one header."""
        table = columns.table
        for row, about in zip(rows, self._row_labels(columns, rows, labels, heading), strict=True):
            key = " ".join(row.cells[column] for column in columns.having(KEY))
            figures = []
            for column, label in labels.items():
                name = table.header[column]
                if row.cells[column] or (name and about.seat not in (ALL_SEATS, SUM_OF_SEATS)):
                    words = f"{key} {name}".strip() or table.title
                    figures.append(Figure(table.at(row), words, _crossed(label, about), row.cells[column], name))
            self.add_row(figures, heading, settings)

    def _row_labels(self, columns: Columns, rows: list[Row], labels: dict[int, Label], heading: Label) -> list[Label]:
        """Return what each row is about. Where that shows what the columns are about, their `labels` get it."""
        table = columns.table
        keys = columns.having(SEAT, KEY)
        abouts = [Label()] * len(rows)
        for column, (index, row) in product(keys, enumerate(rows)):
            abouts[index] = row_label(columns, column, row, is_last=row is rows[-1]) | abouts[index]
        by_measure = any(about.topic in MEASURED for about in abouts) if keys else len(rows) == 1
        if by_measure and len(labels) > 1 and not any(table.header):
            listed = self._listed([rows[0].cells[column] for column in labels], heading)
            labels |= {column: labels[column] | item for column, item in zip(labels, listed, strict=True)}
        elif labels and not keys and len(rows) > 1 and not columns.is_swept:
            first = min(labels)
            abouts = self._listed([row.cells[first] for row in rows], _under(labels[first], heading))
        for column in columns.having(SETTING):  # a threshold is that of its row's seat only if it tells seats apart
            is_constant = table.sample[1:] and all_equal(row.cells[column] for row in rows)
            is_shared = is_constant or not all_unique(each.seat for each in abouts)
            if is_shared and labels[column] == meaning(THRESHOLD):
                labels[column] |= Label(seat=ALL_SEATS)
        return abouts

    def _titled(self, table: Table) -> tuple[Label, Settings]:
        """Return the heading over a table, and the settings in its title."""
        title = label_of(table.title)
        text = table.title or table.header[0]  # as in "In 120 rounds"
        if re.search(r"[a-z] \d{3}|\d.*\b\d|\d [a-z]", text):
            row, spare = figures_in(Sentence(table.place, text))
            if settings := self._noted(row):
                words = " ".join([spare, *(figure.words for figure in row if not _is_setting(figure))])
                return _as_heading(words) | Label(seat=title.seat), settings
        if table.title != GAMES:
            title = title._replace(ideas=title.ideas - {PLAYERS, GAMES, ROUNDS, RUN})
        swept = Label(self._heading.ideas & SWEPT)
        return _under(title, self._heading) | swept if title != Label() else self._heading, {}

    def _listed(self, cells: list[str], label: Label) -> list[Label]:
        """Return what each item of a list is about: a seat, unless it is a total or a run of a sweep."""
        counts = list(map(read_whole, cells))
        is_long = (self._given.target or len(cells)) < len(cells) != self._given.players
        if label.topic in (None, TOTAL) and is_long and 0 in counts and None not in counts:  # NumPy's bincount
            return [Label(number=total) for total in range(len(cells))]
        return self._sweep if len(self._sweep) == len(cells) else [Label(seat=seat + 1) for seat in range(len(cells))]

    def add_row(self, row: list[Figure], heading: Label, settings: Settings | None = None) -> None:
        """Add the figures of a row or a sentence. Where it has no results, its settings hold for the lines below."""
        for figure in row:
            outer, over = self._unswept(figure.place, heading)
            swept = Label() if figure.label.number is None else Label(outer.ideas & SWEPT)
            label, own = self._unswept(figure.place, figure.label | swept)
            figure.label = _under(label, outer, is_alone=len(row) == 1)
            figure.settings = over | own
            figure.part = self._part
            figure.block = outer.name if outer.is_vague else ""
        in_row = self._noted(row)
        results = [figure for figure in row if not _is_setting(figure)]
        if all(figure.label.name or figure.label.topic not in (None, TOTAL, SEAT, *MEASURED) for figure in results):
            self.context |= in_row
        for figure in results:
            figure.settings = self.context | (settings or {}) | in_row | figure.settings
            self.results += _with_aside(figure)

    def _unswept(self, place: Place, label: Label) -> tuple[Label, Settings]:
        """Return a label such as "wins, stop at 7" without its threshold or target, and that as a setting."""
        if label.number is None or not (topics := label.ideas & SWEPT):
            return label, {}
        setting = Figure(place, min(topics), meaning(min(topics)), str(label.number))
        return label._replace(ideas=label.ideas - topics, number=None), self._noted([setting])

    def _noted(self, row: Iterable[Figure]) -> Settings:
        """Return the settings among some figures, and note them among the file's."""
        found = [figure for figure in row if _is_setting(figure) and figure.text]
        self.settings += found
        return {figure.key: figure for figure in found}


def _is_setting(figure: Figure) -> bool:
    """Return whether a figure says what was played. A strategy in the file's own words does not."""
    is_unclear = figure.label.topic == THRESHOLD and figure.text and not habit_of(figure.text)
    return figure.label.is_setting and not is_unclear


def _as_heading(words: str) -> Label:
    """Return what a heading says. A long title only happens to hold the words that it does."""
    label = label_of(words)
    if label.topic == UNKNOWN and (len(words.split()) > 4 or UNKNOWN not in label.ideas) and not label.ideas & SWEPT:
        return Label(seat=label.seat)
    return label._replace(number=None)


def _under(own: Label, heading: Label, is_alone: bool = False) -> Label:
    """Return a label as it stands under a heading, which lends its seat, and its measure where there is none."""
    whose = Label(seat=heading.seat)
    if heading.is_vague and heading.seat is None and heading.number is not None and own.seat is None:
        # As in {"players": {"0": ...
        return own | Label(number=heading.number) if own.number is None else own._replace(seat=heading.number)
    if own.topic in SETTINGS:
        return own | whose
    if UNKNOWN in heading.ideas:
        return meaning(UNKNOWN)
    if own == Label() and is_alone and heading.topic in SETTINGS:  # as MATLAB prints one
        return heading
    measure = heading._replace(ideas=heading.ideas - SWEPT)
    if own.is_vague and measure.topic in (*MEASURED, TOTAL, WINNER, UNKNOWN):
        return own | measure
    return own | whose | (meaning("mean") if measure.topic == "mean" and own.topic in (TOTAL, THROW) else Label())


def _crossed(column: Label, row: Label) -> Label:
    """Return the label of a cell. A setting takes nothing but a seat from the other side."""
    for one, other in ((column, row), (row, column)):
        if one.topic in SETTINGS and one.number is None:
            return one | Label(seat=other.seat)
    return column | row


def _with_aside(figure: Figure) -> Iterator[Figure]:
    """Yield the figures in a cell, of which `21,191 (42.4%)` has two."""
    numeral = read_numeral(figure.text)
    aside = numeral.aside if numeral else ""
    yield replace(figure, text=figure.text.removesuffix(aside).strip())
    if aside.startswith("(") and restates(aside[1:-1], figure.text):
        yield replace(figure, text=aside[1:-1])
    elif aside:
        yield Figure(figure.place, f"beside {figure.words}", meaning(UNKNOWN), aside)
