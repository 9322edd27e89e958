"""A file as its tables and the sentences between them. Both `verify` and `score` start here."""

from collections import deque
from collections.abc import Iterator

from rollorstop.reading.columns import table_at
from rollorstop.reading.lines import LONGEST_LINE, Lines, Sentence, Table, fault
from rollorstop.reading.records import tables_at
from rollorstop.reading.source import Source

MOST_PIECES = 20_000


def pieces(source: Source) -> Iterator[Table | Sentence]:
    count = 0
    for page in source.pages:
        lines, header = Lines(page), [""]
        while ahead := lines.peek():
            for piece in _next_pieces(lines):
                if (count := count + 1) > MOST_PIECES:
                    raise fault(page.name, ahead[0].number, "too many lines form no table: write a log as CSV")
                if isinstance(piece, Table):  # rows that go on after a note keep their header
                    resumed = not any(piece.header) and len(piece.header) == len(header) and not piece.title
                    piece.header = header = header if resumed else piece.header
                yield piece
                if isinstance(piece, Table):
                    deque(piece.rows, maxlen=0)  # whatever the caller left


def _next_pieces(lines: Lines) -> Iterator[Table | Sentence]:
    if tables := tables_at(lines):
        yield from tables
        return
    [line] = lines.peek()
    if len(line.text) > LONGEST_LINE:
        raise fault(lines.page, line.number, f"it is over {LONGEST_LINE:,} characters long: write a row on each line")
    yield table_at(lines) or Sentence(lines.page, *next(lines))
