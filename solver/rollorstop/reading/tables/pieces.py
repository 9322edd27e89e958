"""A file is taken apart here, into its tables and the sentences between them."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import Any

from rollorstop.reading.tables.data import OPENING, NoDataError, Origin, parse, tables_of, tables_of_records
from rollorstop.reading.tables.delimited import IsHeader, table_at
from rollorstop.reading.tables.lines import Lines
from rollorstop.reading.tables.table import Page, Place, Sentence, Table

MOST_PIECES = 20_000
LONGEST_SENTENCE = 5000  # characters
UNORDERED = "a Counter or a map"
_CODE = re.compile(r"\$ \./|(?:>{1,3}|\$|In ?\[\d+\]:) .*(?:\w\(|<-|=|python|java|node)")
_OWN_RULES = re.compile(r"(Target \d+; \d+ players?); ")  # as `simulate` ends its table
_NO_TITLE = re.compile(r"[;\t|]|,(?!\d{3}| )|(?:\d\.\d+|\d{3}|%)$|\bCI\b")  # cells, or a figure before its interval

RecordOf = Callable[[str], dict[str, Any] | None]  # for a line of text that is one row of a table


def pieces(pages: Iterable[Page], is_header: IsHeader, record_of: RecordOf) -> Iterator[Table | Sentence]:
    """Yield the tables that have rows, and the sentences. The two functions answer all that depends on words."""
    found = (piece for page in pages for piece in _pieces_of(page, is_header, record_of))
    for count, piece in enumerate(piece for piece in found if isinstance(piece, Sentence) or piece.sample):
        if count == MOST_PIECES:
            raise piece.place.fault("too many lines form no table: write a log as CSV")
        yield piece


def _pieces_of(page: Page, is_header: IsHeader, record_of: RecordOf) -> Iterator[Table | Sentence]:
    """Yield the pieces of one page."""
    if page.data is not None:
        yield from tables_of(page.data, Origin(Place(page, 1), "lists and dicts"))
        return
    lines = Lines(page)
    while lines:
        number, text = lines.peek()
        place = Place(page, number)
        is_code = bool(_CODE.match(text))
        if not is_code and (tables := _records_at(lines, place, record_of) or _document_at(lines, place)):
            yield from tables
        elif len(text) > LONGEST_SENTENCE:
            raise place.fault(f"it is over {LONGEST_SENTENCE:,} characters long: write a row on each line")
        elif rules := _OWN_RULES.match(text):
            yield Sentence(place, rules[1])
            while lines and lines.peek()[0] == number:  # the rest of the paragraph
                yield Sentence(Place(page, number), next(lines)[1].removeprefix(rules[1]), aside=True)
                number += 1
        elif not is_code and (table := table_at(lines, is_header)):
            yield table
        else:
            yield Sentence(place, next(lines)[1], aside=is_code)


def _records_at(lines: Lines, place: Place, record_of: RecordOf) -> Iterator[Table] | None:
    """Return the tables that the next lines make, if each is a record."""

    def record(text: str) -> Any:
        if text.lstrip().startswith(("{", "[", "(")):
            with suppress(NoDataError):
                return found if isinstance(found := parse(text.strip()), dict | list | tuple) else None
        return record_of(text) if len(text) <= LONGEST_SENTENCE else None

    def records() -> Iterator[tuple[int, Any]]:
        while lines and (found := record(lines.peek()[1])) is not None:
            yield next(lines)[0], found

    first, *second = (record(text) for _, text in lines[:2])
    is_document = OPENING.match(lines.peek()[1].lstrip()) and [type(first)] != list(map(type, second))
    if first is None or is_document:
        return None
    return tables_of_records(records(), Origin(place, "a record on each line"))


def _document_at(lines: Lines, place: Place) -> Iterator[Table] | None:
    """Return the tables in the data that starts on the next line, after any title, and ends with its last bracket."""
    _, first = lines.peek()
    opening = OPENING.search(first, 0, 200)
    if not opening or _NO_TITLE.search(title := first[: opening.start()].strip()):
        return None
    taken = []
    depth = 0
    for number, line in lines:
        taken.append((number, line))
        depth += sum(map(line.count, "[{")) - sum(map(line.count, "]}"))
        if depth <= 0:
            break
    text = "\n".join(line for _, line in taken)[opening.start() :]
    try:
        data = parse(text)
    except NoDataError as error:
        if text.startswith("{") or len(taken) > 1 or (depth and re.match(r"\s*\[\s*[\[{\d]", first)):
            raise place.fault(f"the data that starts here cannot be read: {error}") from None
        lines.prepend(*taken)
        return None
    form = UNORDERED if re.match(r"Counter|\{[\w ]+=", text) else "JSON or Python data"
    return tables_of(data, Origin(place, form, title))
