"""With `columns`, the user tells what the numbers in a line are. The lines that have them become a table here."""

import csv
import re
from collections.abc import Iterator, Sequence
from itertools import compress

from more_itertools import take

from rollorstop.errors import BadValueError
from rollorstop.evidence.run import Study, Unchecked
from rollorstop.reading.cells import NO_VALUE
from rollorstop.reading.numerals import read_numeral
from rollorstop.reading.tables.lines import COLOUR, too_long
from rollorstop.reading.tables.table import LONGEST_CELL, SAMPLE_ROWS, Page, Place, Row, Table
from rollorstop.reading.vocabulary import GAMES, NOTE, PLAYERS, ROUNDS, RUN, TARGET, TOTAL, Label, label_of
from rollorstop.text import shown

SKIP = "skip"
LABELS = "seat, threshold, games, wins, ties, busts, mean, total, count, round, p1, p1 wins or skip"
MOST_LISTED = 100_000  # lines that are no rows
_NUMBER = re.compile(  # In Chinese, Japanese and Korean, a unit follows its number without a space.
    r"(?:(?<![\w.-])-?\.?|(?<!\w)(?<!\d\.))\d(?:[.,'’_\xa0\u202f]?\d)*+(?:[eE][-+]?\d+)?+(?![^\W\u3040-\ud7ff])(?: ?%)?"
)
_NO_NUMBER = re.compile(f"{COLOUR.pattern}|{NO_VALUE.pattern}")  # a colour's code, or an error such as #DIV/0!
_FULL_WIDTH = {code + 0xFEE0: code for code in range(ord("!"), ord("~") + 1)}  # as East Asian keyboards type them
_CSV = re.compile(r"[^\d\s],\S|,[^\d\s]|^[-\d.,%\s]*$|\[[\d,]+\]")  # a line whose commas all stand between cells


def checked_columns(labels: Sequence[object]) -> list[str]:
    """Return the labels of `columns`, if they are valid. Unknown words must be the names of several players."""
    texts = [label.strip() if isinstance(label, str) else "" for label in labels]
    named = [text for text in texts if label_of(text).name and text.lower() != SKIP]
    for label, text in zip(labels, texts, strict=True):
        if label_of(text) == Label() or named == [text]:
            raise BadValueError(
                f"`columns` takes a label for each number in a line, such as {LABELS}; not {shown(label)}"
            )
    if all(text.lower() == SKIP for text in texts):
        raise BadValueError(f"`columns` takes at least one label that is not skip, such as {LABELS}")
    return texts


def numbers_in(line: str) -> list[str]:
    """Return the numbers in a line. A digit inside a word is none, and a comma may stand within or between them.

    >>> numbers_in("P1 (7): 21,465 wins, 42,9 %"), numbers_in('Ann,7,465,"21,465"')
    (['7', '21,465', '42,9 %'], ['7', '465', '21,465'])
    """
    line = _NO_NUMBER.sub("", line.strip("\ufeff\n").translate(_FULL_WIDTH))
    cells = next(csv.reader([line]), []) if _CSV.search(line) and not re.search(r"[;\t]|\d \d", line) else [line]
    found = (number for cell in cells for number in _NUMBER.findall(cell))
    return [part for text in found for part in ([text] if read_numeral(text.lstrip("-")) else text.split(","))]


def told_table(page: Page, labels: list[str], study: Study) -> Table:
    """Return the lines of a page that have a number for each label. All other numbers are listed in the study."""
    is_read = [label.lower() != SKIP for label in labels]
    restarts: list[int] = []
    rows = (Row(number, list(compress(cells, is_read))) for number, cells in _rows(page, labels, restarts, study))
    return Table(page, "the columns that were given", list(compress(labels, is_read)), rows, restarts=restarts)


def _rows(page: Page, labels: list[str], restarts: list[int], study: Study) -> Iterator[Row]:
    """Yield the lines that are rows. Where a line of words from above the first row comes again, a run restarts."""
    are_turns = any(label.topic == TOTAL or (label.is_vague and label.seat) for label in map(label_of, labels))
    headers = set()
    count = 0
    short = None  # a line since the last row that has too few numbers
    for number, line in enumerate(page.lines, 1):
        place = Place(page, number)
        if len(line) > LONGEST_CELL:
            raise too_long(place)
        numbers = [line.strip()] if len(labels) == 1 and "," in line and read_numeral(line) else numbers_in(line)
        if len(numbers) == len(labels):
            if short and are_turns:
                study.firm_doubt = f"{short}: this line has too few numbers, so it was left out: write 0 for out"
            if count < SAMPLE_ROWS:  # in a longer log, these stand for their columns
                skipped = (text for label, text in zip(labels, numbers, strict=True) if label.lower() == SKIP)
                study.unchecked += [Unchecked(SKIP, str(place), text, "its column is skipped") for text in skipped]
            count += 1
            short = None
            yield Row(number, numbers)
        elif numbers:
            _list(place, line, numbers, study)
            short = place if count and len(numbers) < len(labels) else short
        elif not count and re.search(r"\w", line):
            headers.add(line.strip("\ufeff\n"))
        elif count > 1 and line.strip("\ufeff\n") in headers:
            restarts.append(number)


def _list(place: Place, line: str, numbers: list[str], study: Study) -> None:
    """List a line that is no row."""
    if len(study.unchecked) > MOST_LISTED:
        raise place.fault(f"over {MOST_LISTED:,} lines do not have a number for each of `columns`: leave them out")
    words = " ".join(re.findall(r"[^\W\d]+", line))
    study.unchecked.append(Unchecked(words[:40], str(place), " ".join(numbers), "a line that is no row"))


def check_rows(table: Table, has_games: bool, study: Study) -> None:
    """Note a doubt if the rows seem to take in a line that is no result, or to leave out the turns that went out."""
    lines = dict(enumerate(take(table.sample[-1].number, table.page.lines), 1))
    topics = {label_of(_NUMBER.sub("", lines[row.number])).topic: row for row in table.sample}
    strays = [row for topic, row in topics.items() if topic in (GAMES, ROUNDS, TARGET, PLAYERS, RUN, NOTE)]
    if strays and len(topics) > 1:
        study.firm_doubt = f"{table.at(strays[0])}: `columns` makes a row of this line too: remove it"
    if "count" in table.header and not has_games and any(each.label != SKIP for each in study.unchecked):
        study.firm_doubt = (
            f"{table.page.name}: not all lines are rows, so their counts may lack some games: give `games`"
        )
