"""Where the reader cannot tell what a file's numbers are, it asks, and the user tells it with `columns`."""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import compress, islice

from more_itertools import take

from rollorstop.errors import BadValueError
from rollorstop.reading.cells import OUT_WORDS
from rollorstop.reading.numerals import read_numeral, read_whole
from rollorstop.reading.tables.lines import COLOUR, check_length
from rollorstop.reading.tables.table import LONGEST_CELL, Page, Place, Row, Table
from rollorstop.reading.vocabulary import Label, label_of
from rollorstop.text import shown
from rollorstop.verification.claims import Study, Unchecked

SKIP = "skip"
LABELS = "seat, threshold, games, wins, ties, busts, mean, total, count, p1, p1 wins or skip"
LAYOUT = 'Three lines such as "seat,games,wins" / "1,20000,10928" / "2,20000,13741" always work'
MOST_LISTED = 100_000  # lines that are no rows
MOST_SUGGESTED = 30  # columns
EXAMPLE_LINES = 50  # among which the most common kind of line is the example
_NUMBER = re.compile(r"(?<![\w.])((?:(?<![\w-])-)?\.?\d(?:[.,'’_\xa0\u202f]?\d)*+(?:[eE][-+]?\d+)?+(?!\w)(?: ?%)?)")
_CSV = re.compile(r"[^\d\s],\S|,[^\d\s]|^[-\d.,%\s]*$")  # a line whose commas all stand between cells


def checked_columns(labels: Sequence[object]) -> list[str]:
    """Return the labels of `columns`, if they are valid. Unknown words must be the names of several players."""
    texts = [label.strip() if isinstance(label, str) else "" for label in labels]
    named = [text for text in texts if label_of(text).name and text.lower() != SKIP]
    for label, text in zip(labels, texts, strict=True):
        if label_of(text) == Label() or named == [text]:
            raise BadValueError(
                f"`columns` takes a label for each number in a line, such as {LABELS}; not {shown(label)}"
            )
    return texts


def numbers_in(line: str) -> list[str]:
    """Return the numbers in a line. A digit inside a word is none, and a comma may stand within or between them.

    >>> numbers_in("P1 (7): 21,465 wins, 42,9 %"), numbers_in('Ann,7,465,"21,465"')
    (['7', '21,465', '42,9 %'], ['7', '465', '21,465'])
    """
    line = COLOUR.sub("", line.strip("\ufeff\n"))
    cells = next(csv.reader([line]), []) if _CSV.search(line) and not re.search(r"[;\t]|\d \d", line) else [line]
    found = (number for cell in cells for number in _NUMBER.findall(cell))
    return [part for text in found for part in ([text] if read_numeral(text.lstrip("-")) else text.split(","))]


def told_table(page: Page, labels: list[str], study: Study) -> Table:
    """Return the lines of a page that have a number for each label. All other numbers are listed in the study."""
    is_read = [label.lower() != SKIP for label in labels]

    def rows() -> Iterator[Row]:
        is_first = True
        for number, line in enumerate(page.lines, 1):
            place = Place(page, number)
            check_length(place, line)
            numbers = numbers_in(line)
            if len(numbers) == len(labels):
                skipped = [text for text, read in zip(numbers, is_read, strict=True) if is_first and not read]
                study.unchecked += [Unchecked(SKIP, str(place), text, "a column that is skipped") for text in skipped]
                is_first = False
                yield Row(number, list(compress(numbers, is_read)))
            elif numbers:
                _list(place, line, numbers, len(labels), study)

    return Table(page, "the columns that were given", list(compress(labels, is_read)), rows())


def _list(place: Place, line: str, numbers: list[str], width: int, study: Study) -> None:
    """List a line that is no row. If OUT would make it one, the rows lack the turns that went out."""
    words = re.findall(r"[^\W\d]+", _NUMBER.sub("", line))
    if len(study.unchecked) > MOST_LISTED:
        raise place.fault(f"over {MOST_LISTED:,} lines do not have a number for each of `columns`: leave them out")
    if len(numbers) + sum(word.lower() in OUT_WORDS for word in words) == width:
        study.firm_doubt = f"{place}: `columns` reads only numbers, so this line was left out: write 0 for out"
    study.unchecked.append(Unchecked(" ".join(words)[:40], str(place), " ".join(numbers), "a line that is no row"))


def asking(place: Place, problem: str) -> str:
    """Return the refusal for want of meaning at some place: the `problem`, a line from there, and `columns` for it."""
    lines = (
        line[:LONGEST_CELL] for start in (max(place.row - 1, 0), 0) for line in islice(place.page.lines, start, None)
    )
    counted = ((line, numbers_in(line)) for line in islice(lines, MOST_LISTED))
    examples = take(EXAMPLE_LINES, (each for each in counted if 0 < len(each[1]) <= MOST_SUGGESTED))
    if not examples:
        return f"{place}: {problem}. {LAYOUT}"
    widths = Counter(len(numbers) for _, numbers in examples)
    line, numbers = max(examples, key=lambda example: widths[len(example[1])])
    key = read_whole(numbers[0]) if numbers[1:] else None
    labels = [] if key is None or key > 100 else ["seat" if key <= 1 else "threshold"]
    labels += ["wins"] + [SKIP] * (len(numbers) - len(labels) - 1)
    example = " ".join(line.strip("\ufeff").split())[:80]
    return (
        f"{place}: {problem}. Say what each number is in lines such as {example!r}, as in `columns` "
        f"{','.join(labels)}. A label may be {LABELS}"
    )
