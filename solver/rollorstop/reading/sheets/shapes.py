"""The shapes in which families keep score are each brought here to a table with a row for each round."""

import csv
import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import starmap
from typing import NamedTuple

from more_itertools import all_unique, first, map_reduce, take

from rollorstop.errors import BadFileError
from rollorstop.evidence.claims import WINS
from rollorstop.game.limits import LIMITS
from rollorstop.game.rules import Rules, turn_of
from rollorstop.reading.cells import MONTH, counts_up, is_value
from rollorstop.reading.seating import check_players
from rollorstop.reading.source import BYTE_ORDER_MARK, Source
from rollorstop.reading.tables.pieces import pieces
from rollorstop.reading.tables.table import Page, Place, Row, Sentence, Table
from rollorstop.reading.turn_lines import entries_of, turns_in
from rollorstop.reading.vocabulary import ROUND, SEAT, THROW, TOTAL, WINNER, is_header, label_of
from rollorstop.text import shown

MOST_ROWS = LIMITS["rounds"] * LIMITS["players"]
_LAYOUT = 'Three lines such as "Round,Mum,Dad" / "1,5+3,OUT" / "2,9,8" always work'
_ROUND_LABEL = re.compile(r"(?i)(?:r|rd|round|rnd|game|runde|ronde|#)?[ ._#]*(\d+)(?:st|nd|rd|th)?[.:)]?(?:\.0)?")
_CHAT_HEADER = re.compile(  # a time stamp, and the sender of a line that gives a whole round
    r"(?i)^(?:\s*\[?[\d/.-]*,? ?\d\d?:\d\d[\d: ]*(?:[AP]M)?(?:, [\d/.-]+)?\]?(?: -)? )?"
    r"(?:[^\W\d][\w ]*: (?=(?:round|r) ?\d))?"
)
_SAVED_BY_THE_PAGE = re.compile(
    rf"(?P<mark>{BYTE_ORDER_MARK}?)round,.{{1,5000}}\n(?P<rows>(?:\d+(?:,[1-9]\d{{0,8}}(?:\+\d+)*+)++\r?\n?){{1,1000}}+)"
)
_TARGET = re.compile(r"(?i)\b(?:target(?: is| was| of)?|(?:game|play|playing) to)\W+(\d{1,9})\b")


class _Turn(NamedTuple):
    """One turn of a list of them. Its `round` is "" if its line does not number it."""

    row: int
    round: str
    name: str
    cell: str
    remark: str = ""


def sheet_table(source: Source, rules: Rules) -> tuple[Table, list[list[int]]]:
    """Return the scoresheet in a file with a row for each round, and each row's columns in the order written."""
    table, turns = _only_table(source, rules)
    topics = [label_of(heading).topic for heading in table.header]
    if topics in ([ROUND, SEAT, TOTAL], [ROUND, SEAT, THROW]) and not is_value(table.columns[1][0]):
        turns = [_Turn(number, *cells) for number, cells in table.rows]
    table, orders = _gathered(table, turns) if turns else (_by_round(table), [])
    rows = (Row(number, list(map(_with_start_marked, cells))) for number, cells in table.rows)
    return replace(table, rows=rows), orders


def saved_by_the_page(source: Source, rules: Rules) -> Table | None:
    """Return the scoresheet if the file is as the page saves one. Then every column but the first is a player's."""
    page = first(source.pages, Page(""))
    found = _SAVED_BY_THE_PAGE.fullmatch(page.text)
    if not found:
        return None
    if any(int(cell) > turn_of(rules).top_throw for cell in re.findall(r",(\d+)\b(?!\+)", found["rows"])):
        return None  # the page writes throws, and never a total
    header, *rows = csv.reader(page.text.removeprefix(BYTE_ORDER_MARK).splitlines())
    has_labels = "+" not in found["rows"] or any(name.islower() and label_of(name).topic for name in header[1:])
    if (has_labels and not found["mark"]) or any(len(cells) != len(header) for cells in rows):
        return None  # somebody typed it, or changed it
    return Table(page, "comma-separated columns", header, starmap(Row, enumerate(rows, 2)))


def _with_start_marked(cell: str) -> str:
    """Return a cell with a star in place of the word "starts", which the printed scorepad has in the starter's cell."""
    turn, times = re.subn(r"(?i)^\(?starts\)?\W*|\W*\bstarts\)?$", "", cell)
    return f"{turn}*" if times and turn else turn


def _only_table(source: Source, rules: Rules) -> tuple[Table, list[_Turn]]:
    """Return the table among a file's titles and notes, or else an empty one and the turns in its lines.

    Anything after the table that looks like a round is refused.
    """
    sheets: list[Table] = []
    notes: list[Table] = []
    sentences: list[Sentence] = []
    for piece in pieces(source.pages, _is_header, record_of=lambda _: None):
        if isinstance(piece, Sentence):
            sentences.append(piece)
            check_target(piece.place, piece.text, rules)
            if sheets and piece.place.page == sheets[0].page and _is_a_round(piece.text, sheets[0]):
                raise piece.place.fault("this row does not fit the columns above it")
        elif _is_note(piece):
            notes.append(piece)
            for row in piece.sample:
                pairs = [row.cells, *zip(piece.header, row.cells, strict=True)]
                check_target(piece.at(row), " and ".join(map(" ".join, pairs)), rules)
        elif any(is_value(cell) for cells in piece.columns for cell in cells):
            if sheets:
                raise piece.place.fault("a second table starts here: keep one scoresheet in the file")
            sheets.append(replace(piece, rows=take(MOST_ROWS, piece.rows)))
            if next(iter(piece.rows), None):
                raise piece.place.fault(f"a sheet needs 1 to {LIMITS['rounds']:,} rounds")
    turns = [] if sheets else _chat(sentences)
    if not (sheets or turns or notes):
        raise BadFileError(f"{source.name} has no scoresheet. {_LAYOUT}")
    return _by_line(sentences[0].place.page, turns) if turns else ((sheets + notes)[0], [])


def _is_header(cells: list[str]) -> bool:
    """Return whether a line's cells are headings. `Mum 5+3, Dad out` is a round, though no cell is a number."""
    _, turns, rest = turns_in(" ".join(cells))
    return is_header(cells) and not (len(turns) > 1 and not rest and not all(cell.isdecimal() for _, cell in turns))


def check_target(place: Place, text: str, rules: Rules) -> None:
    """Refuse a text that gives another target than the rules."""
    if (told := _TARGET.search(text)) and int(told[1]) != rules.target:
        raise place.fault(f"it has the target {told[1]}, but `target` is {rules.target}: make them agree")


def _is_a_round(text: str, table: Table) -> bool:
    """Return whether a line looks like one more round of a table."""
    words = re.findall(r"[^\s,;|]+", text)
    cells = re.split(r",(?! )|[;\t|]", text.strip(" |"))
    is_as_wide = len(cells) == len(table.header) > 1 and all(cells)
    return len(turns_in(text).turns) > 1 or 2 * sum(map(is_value, words)) > len(words) or is_as_wide


def _is_note(table: Table) -> bool:
    """Return whether a table is a note beside the sheet, such as `Target,10` or `{"target": 10}`."""
    if not any(table.header):
        return len(table.header) == 2 and not any(map(is_value, table.columns[0]))
    headings = (heading for heading, cell in zip(table.header, table.sample[0].cells, strict=True) if is_value(cell))
    return len(table.sample) == 1 and all(label.topic and label.seat is None for label in map(label_of, headings))


def _is_of_sums(words: str) -> bool:
    """Return whether these words label sums, of totals or of points."""
    return label_of(words).is_plain and label_of(words).topic in (TOTAL, WINS)


def _chat(sentences: Sequence[Sentence]) -> list[_Turn]:
    """Return the turns in lines such as `Round 2: Dad 12, Kid out` or `Mum 10 9 11`."""
    turns: list[_Turn] = []
    for place, line, _ in sentences:
        text = _CHAT_HEADER.sub("", line)
        opening = turns and re.match(rf"(\D+?) +(?={'|'.join({re.escape(turn.name) for turn in turns[:100]})})", text)
        sums = opening[0] if opening and _is_of_sums(opening[1]) else ""
        number, cells, rest = turns_in(text.removeprefix(sums))
        cells = [
            (name, cell) for name, cell in cells if not re.search(r"(?i)\b(?:target|\w+ to|players|rounds?)$", name)
        ]
        is_unread = re.search(r"\d", rest) and (cells or any(turn.name in rest for turn in turns if turn.name))
        if turns and (is_unread or (number and rest and not cells)):
            raise place.fault(f"{shown(rest)} is not a name with a total, OUT, or throws")
        is_dated_title = not turns and len(cells) == 1 and re.fullmatch(MONTH, rest.lower())
        if not (is_unread or is_dated_title):
            turns += [_Turn(place.row, sums or number, name, cell, rest) for name, cell in cells]
    return turns


def _by_line(page: Page, turns: list[_Turn]) -> tuple[Table, list[_Turn]]:
    """Return a table with a row for each player if each has one line, or else an empty one and the turns."""
    has_a_line_each = all_unique(turn.name for turn in turns) and all_unique(turn.row for turn in turns)
    if any(turn.round for turn in turns) or not has_a_line_each:
        return Table(page, "lines of text", [], []), _with_whole_names(turns)
    rows = [Row(turn.row, [turn.name, *entries_of(turn.cell)]) for turn in turns]
    width = max(len(row.cells) for row in rows)
    padded = (Row(number, cells + [""] * (width - len(cells))) for number, cells in rows)
    return Table(page, "lines of text", [""] * width, padded), []


def _with_whole_names(turns: list[_Turn]) -> list[_Turn]:
    """Return the turns with the 1 of `Mark 1 9` in the name, if it always follows it and others write no spaces."""
    if all(" " in turn.cell for turn in turns):
        return turns
    starts = map_reduce(turns, lambda turn: turn.name, lambda turn: turn.cell[:2], lambda each: "".join(set(each)))
    return [
        turn._replace(name=f"{turn.name} {turn.cell[0]}", cell=turn.cell[2:])
        if re.fullmatch(r"\d ", starts[turn.name])
        else turn
        for turn in turns
    ]


def _gathered(table: Table, turns: Sequence[_Turn]) -> tuple[Table, list[list[int]]]:
    """Return a table of these turns, and each row's columns as written. A name that comes again starts a round."""
    names = map_reduce(turns, lambda turn: turn.name.casefold(), reducefunc=lambda own: own[0].name)
    check_players(table.page.name, len(names), None)
    rows: list[Row] = []
    orders: list[list[int]] = []
    for turn in turns:
        column = 1 + list(names).index(turn.name.casefold())
        if not rows or rows[-1].cells[column] or turn.round not in ("", rows[-1].cells[0]):
            rows.append(Row(turn.row, [turn.round or str(len(rows) + 1), *[""] * len(names), ""]))
            orders.append([])
        orders[-1].append(column)
        rows[-1].cells[column] = turn.cell
        if re.search(r"(?i)\b(?:w[io]n|tie|draw)", turn.remark):
            rows[-1].cells[-1] = turn.remark
    return replace(table, header=[ROUND, *names.values(), WINNER], rows=rows), orders


def _by_round(table: Table) -> Table:
    """Return a table with a row for each round, also if it has one for each player."""
    start = list(map(any, table.columns)).index(True)
    keys = table.columns[start]
    rest = table.header[start + 1 :]
    has_names = not any(_ROUND_LABEL.fullmatch(key) or not key or (is_value(key) and key[1:]) for key in keys)
    has_rounds = all(_ROUND_LABEL.fullmatch(heading) or _is_of_sums(heading) for heading in rest if heading)
    if rest and has_names and (has_rounds or label_of(table.header[start]).topic == SEAT):
        rows = [Row(number, cells[start:]) for number, cells in table.rows]
        if not any(rest):
            rows = _with_first_turn_apart(rows)
            rest = list(map(str, range(1, len(rows[0].cells))))
        return replace(table, header=[ROUND, *rest], rows=rows).transposed()
    if not any(table.header):
        raise BadFileError(f"{table.page.name} has no row of names. {_LAYOUT}")
    return table


def _with_first_turn_apart(rows: list[Row]) -> list[Row]:
    """Return rows such as `Mum 10, 9, 11` with the name apart. Numbers that count up are part of the names."""
    parts = [re.split(r"[ :-]+(?=\S+$)", row.cells[0]) for row in rows]
    if not all(len(each) == 2 and is_value(each[1]) for each in parts) or counts_up([each[1] for each in parts]):
        return rows
    return [Row(number, [*name, *cells[1:]]) for name, (number, cells) in zip(parts, rows, strict=True)]
