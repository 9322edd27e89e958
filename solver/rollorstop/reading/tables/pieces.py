"""A file as its grids and the sentences between them. Both `verify` and `score` start here."""

import re
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import Any

from rollorstop.reading.source import Source
from rollorstop.reading.tables.data import OPENING, LiteralError, Place, grids_of, grids_of_records, parse
from rollorstop.reading.tables.delimited import grid_at
from rollorstop.reading.tables.grid import LONGEST_LINE, CellGrid, Lines, Sentence, fault
from rollorstop.reading.tables.prose import record_of

MOST_PIECES = 20_000
UNORDERED = "a Counter or a map"
_CODE = re.compile(r"\$ \./|(?:>{1,3}|\$|In ?\[\d+\]:) .*(?:\w\(|<-|=|python|java|node)")
_OWN_RULES = re.compile(r"(Target \d+; \d+ players?); ")  # as `simulate` ends its table


def pieces(source: Source, prose_logs: bool) -> Iterator[CellGrid | Sentence]:
    count = 0
    for page in source.pages:
        lines, header = Lines(page), [""]
        if page.data is not None:
            yield from grids_of(page.data, Place(page.name, 1, "lists and dicts"))
            continue
        while ahead := lines.peek():
            for piece in _data_at(lines, prose_logs) or _text_at(lines):
                if (count := count + 1) > MOST_PIECES:
                    raise fault(page.name, ahead[0][0], "too many lines form no table: write a log as CSV")
                if isinstance(piece, CellGrid):  # rows that go on after a note keep their header
                    resumed = not any(piece.header) and len(piece.header) == len(header) > 1 and not piece.title
                    piece.resumes = list(header) if resumed else []
                    header = piece.resumes or list(piece.header)
                yield piece
                if isinstance(piece, CellGrid):
                    deque(piece.rows, maxlen=0)  # whatever the caller left


def _text_at(lines: Lines) -> Iterator[CellGrid | Sentence]:
    [(number, text)] = lines.peek()
    if len(text) > LONGEST_LINE:
        raise fault(lines.page, number, f"it is over {LONGEST_LINE:,} characters long: write a row on each line")
    if not (_CODE.match(text) or _OWN_RULES.match(text)) and (grid := grid_at(lines)):
        yield grid
        return
    [(number, text)] = islice(lines, 1)
    if rules := _OWN_RULES.match(text):
        yield Sentence(lines.page, number, rules[1])
        text, last = text[rules.end() :], number
        while lines.peek() and lines.peek()[0][0] == last + 1:
            [(last, more)] = islice(lines, 1)
            text += f" {more}"
    yield Sentence(lines.page, number, text, aside=bool(rules or _CODE.match(text)))


def _data_at(lines: Lines, prose_logs: bool) -> Iterator[CellGrid] | None:
    """The grids in the data that starts on the next line, if any does: a record on each line, or one document."""

    def record(text: str) -> Any:
        if text.lstrip().startswith(("{", "[", "(")):
            with suppress(LiteralError):
                return found if isinstance(found := parse(text.strip()), dict | list | tuple) else None
        return record_of(text) if prose_logs and len(text) <= LONGEST_LINE else None

    def records() -> Iterator[tuple[int, Any]]:
        for number, text in lines:
            if (found := record(text)) is None:
                lines.put_back((number, text))
                return
            yield number, found

    [(number, text)], (first, *second) = lines.peek(), (record(text) for _, text in lines.peek(2))
    in_a_run = second and type(first) is type(second[0])
    if first is not None and (in_a_run or not OPENING.match(text.lstrip())):
        return grids_of_records(records(), Place(lines.page, number, "a record on each line"))
    return None if _CODE.match(text) else _document(lines, number, text)


def _document(lines: Lines, number: int, first: str) -> Iterator[CellGrid] | None:
    """Data after an optional label, over as many lines as its brackets need."""
    opening = OPENING.search(first, 0, 200)
    title = first[: opening.start()].strip() if opening else ""
    if not opening or re.search(r"[;\t|]|,(?!\d{3}| )|(?:\d\.\d+|\d{3}|%)$|\bCI\b", title):
        return None
    taken, depth = [], 0
    for line in lines:
        taken.append(line)
        if (depth := depth + sum(map(line[1].count, "[{")) - sum(map(line[1].count, "]}"))) <= 0:
            break
    text = "\n".join(text for _, text in taken)[opening.start() :]
    try:
        data = parse(text)
    except LiteralError as error:
        if text.startswith("{") or len(taken) > 1 or (not title and re.match(r"\[\s*[\[{\d]", text) and depth):
            raise fault(lines.page, number, f"the data that starts here cannot be read: {error}") from None
        lines.put_back(*taken)
        return None
    form = UNORDERED if re.match(r"Counter|\{[\w ]+=", text) else "JSON or Python data"
    return grids_of(data, Place(lines.page, number, form, title))
