"""Every figure of a summary, with all that its column, its row and the headings above say about it."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rollorstop.reading.cells import DASHES, counts_up
from rollorstop.reading.given import Given, Key, Parameter, Settings, habit_of
from rollorstop.reading.numerals import read_numeral, read_whole
from rollorstop.reading.roles import KEY, MEASURE, PARAMETER, Column, having
from rollorstop.reading.row_labels import ALL_SEATS, SUM_OF_SEATS, row_label
from rollorstop.reading.tables.delimited import rises
from rollorstop.reading.tables.grid import CellGrid, Row, Sentence, at, fault
from rollorstop.reading.tables.prose import figures_in
from rollorstop.reading.vocabulary import (
    GAMES,
    MEASURED,
    PARAMETERS,
    PLAYERS,
    PROGRESS,
    ROUND,
    ROUNDS,
    RUN,
    SEAT,
    SWEPT,
    TARGET,
    THRESHOLD,
    THROW,
    TOTAL,
    UNKNOWN,
    WINNER,
    Meaning,
    Seat,
    label_of,
    meaning,
)
from rollorstop.verification.claims import OF_A_TURN, Unchecked

LISTED = "index"  # among the ideas of a figure whose seat is only its place in a list
MOST_ROWS, MOST_FIGURES = 40_000, 200_000


class Figure(NamedTuple):
    place: str
    heading: str  # the words that label it
    label: Meaning
    text: str
    settings: Settings  # from its row, and from the lines above
    block: str = ""  # the unknown words of a heading above, which may be a player's name
    column: str = ""  # its heading in a table
    grouped: bool = True  # whether 21.465 may be a count

    def unchecked(self, why: str) -> Unchecked:
        words = self.heading.removeprefix(f"{UNKNOWN} ")
        return Unchecked(words.replace("_", " ") if " " in words else words, self.place, self.text, why)


class Figures:
    """Takes the pieces of a file in turn. Each figure ends up among those `found`, or among the `parameters`."""

    def __init__(self, given: Given) -> None:
        self._given, self._heading = given, Meaning()
        self._listed: list[str] = []  # thresholds or targets
        self._blocks: dict[Seat, set[str | None]] = {}  # the measures under each player's heading
        self.context: Settings = {}
        self.found: list[Figure] = []
        self.parameters: list[tuple[Key, Parameter]] = []

    def add_sentence(self, sentence: Sentence) -> None:
        if re.match(r"Name: .*dtype: ", sentence.text):  # the grid above has it as its title
            return
        cells, spare = figures_in(sentence.text, sentence.aside)
        row = [(words, _own_label(words), text) for words, text in cells]
        if len(row) == 1 and row[0][1].name and re.fullmatch(r"\s*[A-Z]\w+ \d", sentence.text):  # it may be "Mark 1"
            self._heading = label_of(sentence.text)
        elif all(label.topic in PARAMETERS for _, label, _ in row) and (spare.strip() or not cells):
            heading = _as_heading(spare if cells or sentence.aside else sentence.text)
            by_seat = heading.seat is not None and heading.is_vague and self._heading.topic == TOTAL
            if heading.topic or heading.seat is not None or not cells:
                self._heading = heading.joined(meaning(TOTAL)) if by_seat else heading
        elif self._ends_blocks([label for _, label, _ in row]):
            self._heading = Meaning()
            is_clear = all("all" in label.ideas or label.topic not in OF_A_TURN for _, label, _ in row)
            row = row if is_clear else [(words, meaning(UNKNOWN), text) for words, _, text in row]
        self._add_row(at(sentence.page, sentence.number), row, self._heading, {})

    def _ends_blocks(self, labels: list[Meaning]) -> bool:
        """After a block for each player, a measure that no earlier block has is not the last player's."""
        whose = self._heading.name if self._heading.seat is None else self._heading.seat
        topics = {label.topic for label in labels if label.topic in MEASURED and label.seat is None}
        earlier = [each for seat, each in self._blocks.items() if seat != whose]
        if whose == "" or not topics or not self._heading.is_vague:
            return False
        self._blocks.setdefault(whose, set()).update(topics)
        return bool(earlier) and not topics & set().union(*earlier)

    def add_grid(self, grid: CellGrid, given_columns: Sequence[Column]) -> None:
        rows = grid.peek(MOST_ROWS + 1)
        if len(rows) > MOST_ROWS or len(self.found) > MOST_FIGURES:
            raise fault(grid.page, rows[0][0], "this is too long for a summary, and no log: name columns p1, p2, ...")
        if len(rows) > 1 and rows[0][1][0] in ("", *DASHES) and not re.search(r"\d", "".join(rows[0][1])):
            rows = rows[1:]  # the units, below the header
        columns, (heading, settings) = _numbering_settled(given_columns, rows), self._titled(grid, rows[0][0])
        keys, figures = having(columns, SEAT, KEY), having(columns, MEASURE, PARAMETER)
        labels, abouts = self._column_labels(grid, columns, rows, heading), [Meaning()] * len(rows)
        if figures and not keys and len(rows) > 1 and not _is_swept(columns, rows):
            abouts = self._by_place([cells[figures[0]] for _, cells in rows], _under(labels[figures[0]], heading))
        for index, ((number, cells), about) in enumerate(zip(rows, abouts, strict=True)):
            for column in keys:
                about = row_label(grid, columns[column], column, rows, index).joined(about)
            words = " ".join(cells[column] for column in keys if columns[column].role == KEY)
            row = [
                (f"{words} {grid.header[column]}".strip() or grid.title, _crossed(labels[column], about), cells[column])
                for column in figures
                if cells[column] or (grid.header[column] and about.seat not in (ALL_SEATS, SUM_OF_SEATS))
            ]
            self._add_row(at(grid.page, number), row, heading, settings, grid.header)

    def line_up_lists(self) -> None:
        """Beside a rising list of targets, or of more thresholds than a family has players, lists are by run."""
        swept = {seat: (topic, each) for (topic, seat), each in self.parameters if topic in SWEPT and seat is not None}
        is_by_run = len(swept) > 3 or self._given.has_k or any(topic == TARGET for topic, _ in swept.values())
        if len(swept) < 2 or len(swept) != len(self._listed) or not rises(self._listed) or not is_by_run:
            return
        self.parameters = [((topic, None if topic in SWEPT else seat), each) for (topic, seat), each in self.parameters]
        for index, figure in enumerate(self.found):
            settings = {key: each for key, each in figure.settings.items() if key[0] not in SWEPT or key[1] is None}
            if LISTED in figure.label.ideas and figure.label.seat in swept:
                topic, parameter = swept[figure.label.seat]
                figure, settings[topic, None] = figure._replace(label=figure.label._replace(seat=None)), parameter
            self.found[index] = figure._replace(settings=settings)

    def _titled(self, grid: CellGrid, number: int) -> tuple[Meaning, Settings]:
        """The heading over a grid, and the settings in its title."""
        place, title = at(grid.page, number), label_of(grid.title)
        cells, spare = figures_in(grid.title) if re.search(r"[a-z] \d{3}|\d.*\b\d|\d [a-z]", grid.title) else ([], "")
        if not any(label_of(words).topic in PARAMETERS for words, _ in cells):
            own = title._replace(ideas=title.ideas - {PLAYERS, GAMES, ROUNDS, RUN}) if grid.title != GAMES else title
            return _under(own, self._heading) if own != Meaning() else self._heading, {}
        settings = self._settings(place, [(words, _own_label(words), text) for words, text in cells])
        words = " ".join([spare, *(words for words, _ in cells if label_of(words).topic not in PARAMETERS)])
        return _as_heading(words).joined(Meaning(seat=title.seat)), settings

    def _column_labels(
        self, grid: CellGrid, columns: list[Column], rows: list[Row], heading: Meaning
    ) -> dict[int, Meaning]:
        """Without a header, the columns are seats if the rows are measures, or if there is just one row."""
        labels, keys = {c: columns[c].label for c in having(columns, MEASURE, PARAMETER)}, having(columns, KEY)
        by_measure = any(label_of(cells[keys[0]]).topic in MEASURED for _, cells in rows) if keys else len(rows) == 1
        if not any(grid.header) and by_measure and len(labels) > 1:
            return dict(zip(labels, self._by_place([rows[0][1][column] for column in labels], heading), strict=True))
        for column, label in labels.items():
            left = labels.get(column - 1, Meaning())
            if label in (meaning("rate"), meaning("%")) and left.topic in MEASURED:  # as in "Wins, %"
                labels[column] = left.joined(label)
            elif label == meaning("count") and meaning("mean") in labels.values():
                labels[column] = meaning(GAMES)
        return labels

    def _by_place(self, cells: list[str], label: Meaning) -> list[Meaning]:
        """The items of a list are by seat, unless they are NumPy's count of each total from 0."""
        counts = list(map(read_whole, cells))
        is_long = len(cells) > (self._given.target or len(cells)) and len(cells) != self._given.players
        if label.topic in (None, TOTAL) and is_long and 0 in counts and None not in counts:
            return [meaning(TOTAL, number=total) for total in range(len(cells))]
        return [meaning(LISTED, seat=seat + 1) for seat in range(len(cells))]

    def _add_row(
        self,
        place: str,
        row: list[tuple[str, Meaning, str]],
        heading: Meaning,
        settings: Settings,
        header: Sequence[str] = (),
    ) -> None:
        heading, over = self._swept(place, heading)
        swept, cells = heading.ideas & SWEPT, []
        for words, label, text in row:
            label, own = self._swept(place, label if label.number is None else label.joined(Meaning(swept)))
            cells.append((words, _under(label, heading, is_alone=len(row) == 1), text, own))
        in_row = self._settings(place, [(words, label, text) for words, label, text, _ in cells])
        figures = [cell for cell in cells if not _is_parameter(cell[1], cell[2])]
        if not any(label.topic in (None, TOTAL, SEAT, *MEASURED) and not label.name for _, label, _, _ in figures):
            self.context = self.context | in_row
        around, block = self.context | settings | over | in_row, heading.name if heading.is_vague else ""
        for words, label, text, own in figures:
            column = next((each for each in header if each and words.endswith(each)), "")
            self.found += _with_aside(Figure(place, words, label, text, around | own, block, column))

    def _swept(self, place: str, label: Meaning) -> tuple[Meaning, Settings]:
        """A label such as "wins, stop at 7" without its threshold or target, and that as a setting."""
        if label.number is None or not (topics := label.ideas & SWEPT):
            return label, {}
        setting = self._settings(place, [(min(topics), meaning(min(topics)), str(label.number))])
        return label._replace(ideas=label.ideas - topics, number=None), setting

    def _settings(self, place: str, row: list[tuple[str, Meaning, str]]) -> Settings:
        found = [
            ((label.topic or "", label.seat), Parameter(place, words, text))
            for words, label, text in row
            if _is_parameter(label, text) and text
        ]
        self.parameters += found
        self._listed += [text for _, label, text in row if LISTED in label.ideas and label.topic in SWEPT]
        return dict(found)


def _is_parameter(label: Meaning, text: str) -> bool:
    is_unclear = label.topic == THRESHOLD and text and not habit_of(text)
    return label.topic in PARAMETERS and label.number is None and not (label.name or is_unclear)


def _numbering_settled(given: Sequence[Column], rows: list[Row]) -> list[Column]:
    """In a summary, what numbers the rows tells runs apart if it is headed so, and else seats, if nothing else does."""
    columns = list(given)
    for column in having(columns, ROUND):
        if (topic := columns[column].label.topic) in (RUN, ROUND, GAMES, ROUNDS):
            is_run = topic == RUN or counts_up([cells[column] for _, cells in rows])
            columns[column] = Column(PARAMETER, meaning(RUN if is_run else GAMES))
        elif not having(columns, SEAT, KEY) and not _is_swept(columns, rows):
            columns[column] = Column(SEAT, Meaning())
    return columns


def _is_swept(columns: Sequence[Column], rows: list[Row]) -> bool:
    """Do the parameters tell the rows apart? Those of one run's seats, such as their games, mostly do not."""
    return any(cells[column] != rows[0][1][column] for column in having(columns, PARAMETER) for _, cells in rows)


def _own_label(words: str) -> Meaning:
    label = label_of(words)
    return meaning(PROGRESS) if words == PROGRESS else meaning(UNKNOWN) if words.startswith(UNKNOWN) else label


def _as_heading(words: str) -> Meaning:
    """A long title only happens to hold the words that it does."""
    label = label_of(words)
    if label.topic == UNKNOWN and (len(words.split()) > 4 or UNKNOWN not in label.ideas) and not label.ideas & SWEPT:
        return Meaning(seat=label.seat)
    return label._replace(number=None)


def _under(own: Meaning, heading: Meaning, is_alone: bool = False) -> Meaning:
    """A heading lends its seat to any figure, and its measure to one that names none."""
    is_numbered = heading.is_vague and heading.seat is None and heading.number is not None
    if is_numbered and own.seat is None:  # as in {"players": {"0": ...
        return own.joined(Meaning(number=heading.number)) if own.number is None else own._replace(seat=heading.number)
    if own.topic in PARAMETERS:
        return own.joined(Meaning(seat=heading.seat))
    if UNKNOWN in heading.ideas:
        return meaning(UNKNOWN)
    if own == Meaning() and is_alone and heading.topic in PARAMETERS:  # as MATLAB prints one
        return heading
    if own.ideas == {LISTED} and heading.topic in SWEPT:
        return own.joined(heading)
    measure = heading._replace(ideas=heading.ideas - SWEPT)
    if own.is_vague and measure.topic in (*MEASURED, TOTAL, WINNER, UNKNOWN):
        return own.joined(measure)
    is_averaged = measure.topic == "mean" and own.topic in (TOTAL, THROW)
    return own.joined(meaning(*["mean"] if is_averaged else [], seat=heading.seat))


def _crossed(column: Meaning, row: Meaning) -> Meaning:
    """The label of a cell. Where the row says what is measured, an unknown heading is a player's name."""
    if column.topic in PARAMETERS and column.number is None:
        return column.joined(Meaning(seat=row.seat))
    if row.topic in PARAMETERS and row.number is None:
        return row.joined(Meaning(seat=column.seat))
    return column.joined(row)


def _with_aside(figure: Figure) -> Iterator[Figure]:
    """A cell such as `21,191 (42.4%)` holds two figures."""
    numeral = read_numeral(figure.text)
    if not numeral or not numeral.aside:
        yield figure
        return
    yield figure._replace(text=figure.text[: -len(numeral.aside)].strip())
    other = read_numeral(numeral.aside[1:-1])
    if other and numeral.aside[0] == "(" and other.restates(numeral):
        yield figure._replace(text=numeral.aside[1:-1])
    else:
        yield figure._replace(text=numeral.aside, heading=f"beside {figure.heading}", label=meaning(UNKNOWN))
