"""Where the reader cannot tell what a file's numbers are, it refuses with the question that is worded here."""

from collections import Counter
from itertools import islice

from more_itertools import take

from rollorstop.reading.numerals import read_whole
from rollorstop.reading.tables.table import LONGEST_CELL, Place
from rollorstop.reading.told import LABELS, MOST_LISTED, SKIP, numbers_in

LAYOUT = 'Three lines such as "seat,games,wins" / "1,20000,10928" / "2,20000,13741" always work'
MOST_SUGGESTED = 30  # columns
EXAMPLE_LINES = 50  # among which the most common kind of line is the example


def asking(place: Place, problem: str, is_log: bool = False) -> str:
    """Return the refusal for want of meaning at some place: the `problem`, a line from there, and `columns` for it."""
    how = _how_to_tell(place, is_log)
    return f"{place}: {problem}. {f'Say {how}' if how else LAYOUT}"


def with_the_way_out(refusal: str, place: Place) -> str:
    """Return a refusal that offers `columns` too, since its cause may be that the file was misunderstood."""
    how = "" if "`columns`" in refusal else _how_to_tell(place, is_log=False)
    return f"{refusal}. Or say {how}" if how else refusal


def _how_to_tell(place: Place, is_log: bool) -> str:
    """Return the words that show a line from some place on, and `columns` for it, or "" if no line has numbers."""
    lines = (
        line[:LONGEST_CELL] for start in (max(place.row - 1, 0), 0) for line in islice(place.page.lines, start, None)
    )
    counted = ((line, numbers_in(line)) for line in islice(lines, MOST_LISTED))
    examples = take(EXAMPLE_LINES, (each for each in counted if 0 < len(each[1]) <= MOST_SUGGESTED))
    if not examples:
        return ""
    widths = Counter(len(numbers) for _, numbers in examples)
    line, numbers = max(examples, key=lambda example: widths[len(example[1])])
    key = read_whole(numbers[0]) if numbers[1:] else None
    labels = [] if key is None or key > 100 else ["seat" if key <= 1 else "threshold"]
    labels += ["wins"] + [SKIP] * (len(numbers) - len(labels) - 1)
    labels = [f"p{seat + 1}" for seat in range(len(numbers))] if is_log else labels
    example = " ".join(line.strip("\ufeff").split())[:80]
    return (
        f"what each number is in lines such as {example!r}, as in `columns` {','.join(labels)}. A label may be {LABELS}"
    )
