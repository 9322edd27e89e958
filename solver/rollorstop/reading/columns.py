"""With `columns`, the user says what the numbers in a line are. The lines that have them become a table here."""

import csv
import re
import unicodedata
from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter

from more_itertools import ilen, longest_common_prefix

from rollorstop.errors import BadValueError
from rollorstop.files.section import Content, Place, Row, Section, text_of
from rollorstop.files.tables import Line, Table
from rollorstop.reading.cells import NO_NUMBER, OUT_WORDS, read_numeral, read_whole
from rollorstop.reading.labels import (
    ASIDE,
    RESULTS,
    SEAT,
    SETTINGS,
    STATISTIC,
    THRESHOLD,
    TOTAL,
    UNKNOWN,
    Label,
    label_of,
    words_of,
)
from rollorstop.reading.logs.log import is_log
from rollorstop.reading.options import Options
from rollorstop.reading.summaries.lines import NUMBER
from rollorstop.text import shown

SKIP = "skip"
UNLIKE = "`columns` makes a row of a line that is unlike the others: remove it, or give the players' `names`"
MOST_SHAPES = 200  # of lines, that are compared
USUAL_LABELS = "seat, threshold, games, wins, ties, busts, mean, total, count, round, p1, p1 wins or skip"
_NUMBER = re.compile(rf"(?<!\w)(?:{NO_NUMBER})|{NUMBER}")
_COMMA_PARTS = re.compile(r"(?:^|[\[(,])[\d.]+,\d(?!.*\d [^\W\d])")  # as in CSV, and unlike "20,000 games"


def check_columns(options: Options) -> None:
    """Raise BadValueError unless each of the `columns` is a label, and they are not all skipped."""
    read = [text for text in options.columns if text.lower() != SKIP]
    for text in read or [SKIP]:
        label = label_of(text, options.names)
        if label.topic == UNKNOWN or label == Label():
            raise BadValueError(
                f"`columns` takes a label for each number in a line, such as {USUAL_LABELS}; not {shown(text)}"
            )


def numbers_in(line: Content, wanted: int = 0) -> list[str]:
    """Return the numbers in a line. Commas may stand within or between them, as makes so many as are `wanted`.

    >>> numbers_in("P1 (7): 21,465 wins, 42,9 %"), numbers_in('Ann,7,465,"21,465"', wanted=3)
    (['7', '21,465', '42,9 %'], ['7', '465', '21,465'])
    """
    if not isinstance(line, str):
        return [number for cell in line for number in numbers_in(cell)]
    text = line if line.isascii() else unicodedata.normalize("NFKC", re.sub("[\xa0\u202f](?=\\d{3})", "'", line))
    found = (number for number in _NUMBER.findall(text) if number != "None")
    numbers = [part for each in found for part in (each.split(",") if _is_a_list(each) else [each])]
    if len(numbers) < wanted and _COMMA_PARTS.search(text):
        return numbers_in(next(csv.reader([text])))
    return numbers


def _is_a_list(digits: str) -> bool:
    """Return whether the commas among some digits can only stand between numbers."""
    return "," in digits and not read_numeral(digits.lstrip("-"))


def _shape_of(line: Content) -> tuple[str, ...]:
    """Return a line's words, with 0 for each stretch of numbers."""
    return tuple(word for word, _ in groupby(re.findall(r"\w+", _NUMBER.sub(" 0 ", text_of(line)).casefold())))


class Rows:
    """Sorts a section's lines into the rows that have a number for each of the `columns`, and the `others`."""

    def __init__(self, section: Section, options: Options) -> None:
        self._section = section
        self._options = options
        labels = [label_of(text, options.names) for text in options.columns]
        self._are_turns = is_log(labels)
        self._are_seats = all(label.seat is None and label.topic not in (SEAT, TOTAL, THRESHOLD) for label in labels)
        self._shapes: dict[tuple[str, ...], Place] = {}
        self.others: list[Line] = []

    def tables(self) -> Iterator[Table]:
        """Yield a table for each run. Where the line above the first row comes again, another run starts."""
        for _, run in groupby(self._rows(), key=itemgetter(0)):
            table = Table(self._section, [SEAT, *self._options.columns], (row for _, row in run))
            if self._are_seats and all(table.columns[0]):
                yield table
            else:
                yield Table(self._section, table.header[1:], (Row(number, cells[1:]) for number, cells in table.rows))

    def _rows(self) -> Iterator[tuple[int, Row]]:
        """Yield each row with the number of its run. Its first cell is the seat that its words name, if any."""
        wanted = len(self._options.columns)
        run = 0
        title = ""
        gap = None  # a line since the last row that may be a round, with OUT in place of a number
        for number, line in self._section.lines():
            numbers = numbers_in(line, wanted)
            place = Place(self._section, number)
            text = text_of(line)
            seat = label_of(_NUMBER.sub("", text), self._options.names).seat if self._are_seats else None
            is_a_stranger = self._are_seats and self._options.names and seat is None
            if len(numbers) == wanted and not is_a_stranger:
                if gap:
                    raise gap.fault("not every turn has a number: write 0 for out, or give the table a header")
                self._check_shape(place, line, numbers)
                yield run, Row(number, ["" if seat is None else str(seat), *numbers])
                continue
            is_short = len(numbers) < wanted and (numbers or {*OUT_WORDS} & {*words_of(text).split()})
            gap = gap or (place if self._are_turns and self._shapes and is_short else None)
            if numbers:
                self.others.append(Line(place, text))
            elif not self._shapes:
                title = text
            elif text == title:
                run += 1

    def _check_shape(self, place: Place, line: Content, numbers: list[str]) -> None:
        """Refuse a row that differs from the others in more than its numbers and one name, as a title would."""
        if self._options.games and list(map(read_whole, numbers)) == [self._options.games]:
            raise place.fault(UNLIKE)
        shape = _shape_of(line)
        if shape in self._shapes or len(self._shapes) > MOST_SHAPES:
            return
        self._shapes[shape] = place
        start = ilen(longest_common_prefix(self._shapes))
        end = ilen(longest_common_prefix(each[start:][::-1] for each in self._shapes))
        for each, where in self._shapes.items():
            name = each[start : len(each) - end]
            if "0" in name or (not self._are_turns and self._is_no_name(" ".join(name))):
                raise where.fault(UNLIKE)

    def _is_no_name(self, words: str) -> bool:
        """Return whether the words that set a row apart are a label, or stand beside seats that have only numbers."""
        topic = label_of(words, self._options.names).topic
        is_a_title = words and self._are_seats and ("0",) in self._shapes
        return bool(topic in (*RESULTS, *SETTINGS, ASIDE) or STATISTIC.match(words) or is_a_title)
