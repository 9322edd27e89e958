"""The shapes in which families keep score, each brought to a grid with a row for each round."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from rollorstop.errors import BadFileError
from rollorstop.game.limits import LIMITS
from rollorstop.game.rules import Rules
from rollorstop.reading.cells import MONTH, counts_up, is_value
from rollorstop.reading.given import check_players
from rollorstop.reading.source import Source
from rollorstop.reading.tables.grid import CellGrid, Row, Sentence, fault
from rollorstop.reading.tables.pieces import pieces
from rollorstop.reading.tables.prose import entries_of, turns_in
from rollorstop.reading.vocabulary import label_of
from rollorstop.text import shown

SUM_WORDS = r"(?:round |grand )?(?:totals?|sums?)|summe|gesamt|σ"
_ROUND_LABEL = re.compile(
    r"(?:r|rd|round|rnd|game|runde|ronde|#)?[ ._#]*(\d+)(?:st|nd|rd|th)?[.:)]?(?:\.0)?", re.IGNORECASE
)
_SUMS_LABEL = re.compile(
    rf"(?:{SUM_WORDS}|(?:total |rounds |final )?(?:wins|won|points|scores?)|final):?", re.IGNORECASE
)
_STAMP = re.compile(r"^\s*\[?[\d/.-]*,? ?\d\d?:\d\d[\d: ]*(?:[AP]M)?(?:, [\d/.-]+)?\]?(?: -)? ", re.IGNORECASE)
_SENDER = re.compile(r"^[^\W\d][\w ]*: (?=(?:round|r) ?\d)", re.IGNORECASE)
_LAYOUT = 'Three lines such as "Round,Mum,Dad" / "1,5+3,OUT" / "2,9,8" always work'
MOST_ROWS = LIMITS["rounds"] * LIMITS["players"]


class _Turn(NamedTuple):
    """One turn of a list of them. Its `round` is "" if the line does not number it."""

    row: int
    round: str
    name: str
    cell: str
    remark: str = ""


def sheet_grid(source: Source, rules: Rules) -> CellGrid:
    grid = _by_round(_only_grid(source, rules))
    grid.rows = ((number, list(map(_with_start_marked, cells))) for number, cells in grid.rows)
    return grid


def _with_start_marked(cell: str) -> str:
    """The printed scorepad has "starts" in the starter's cell. With a turn beside it, that is a mark like a star."""
    turn, times = re.subn(r"(?i)^\(?starts\)?\W*|\W*\bstarts\)?$", "", cell)
    return f"{turn}*" if times and turn else turn


def _only_grid(source: Source, rules: Rules) -> CellGrid:
    """The scoresheet among a file's titles and notes. Anything after it that looks like a round is refused."""
    found: list[CellGrid] = []
    sentences: list[Sentence] = []
    for piece in pieces(source, prose_logs=False):
        if isinstance(piece, Sentence):
            sentences.append(piece)
            check_target(piece.page, piece.number, piece.text, rules)
            if (
                found
                and piece.page == found[-1].page
                and not _is_note(found[-1])
                and _is_a_round(piece.text, found[-1])
            ):
                raise fault(piece.page, piece.number, "this row does not fit the columns above it")
        elif any(is_value(cell) for _, cells in piece.peek(MOST_ROWS) for cell in cells):
            found.append(CellGrid(piece.page, piece.form, piece.header, iter(piece.peek(MOST_ROWS))))
            for number, cells in piece.peek(5) if _is_note(piece) else ():
                for words in (cells, *zip(piece.header, cells, strict=True)):
                    check_target(piece.page, number, " ".join(words), rules)
    sheets = [grid for grid in found if not _is_note(grid)] or _chat(sentences) or found[:1]
    if len(sheets) > 1:
        raise fault(
            sheets[1].page, sheets[1].peek(1)[0][0], "a second table starts here: keep one scoresheet in the file"
        )
    if not sheets:
        raise BadFileError(f"{source.name} has no scoresheet. {_LAYOUT}")
    return sheets[0]


def check_target(page: str, row: int, text: str, rules: Rules) -> None:
    if (
        told := re.search(r"\b(?:target(?: is| was| of)?|(?:game|play|playing) to)\W+(\d{1,9})\b", text, re.IGNORECASE)
    ) and int(told[1]) != rules.target:
        raise fault(page, row, f"it has the target {told[1]}, but `target` is {rules.target}: make them agree")


def _is_a_round(text: str, grid: CellGrid) -> bool:
    words, cells = re.findall(r"[^\s,;|]+", text), re.split(r",(?! )|[;\t|]", text.strip(" |"))
    is_turns = len(turns_in(text)[1]) > 1
    return is_turns or 2 * sum(map(is_value, words)) > len(words) or (len(cells) == len(grid.header) > 1 and all(cells))


def _is_note(grid: CellGrid) -> bool:
    """Such as `Target,10` or `{"target": 10}` beside the sheet."""
    rows = [cells for _, cells in grid.peek()]
    if not any(grid.header):
        return len(grid.header) == 2 and not any(is_value(cells[0]) for cells in rows)
    labels = (label_of(heading) for heading, cell in zip(grid.header, rows[0], strict=True) if is_value(cell))
    return len(rows) == 1 and all(label.topic and label.seat is None for label in labels)


def _chat(sentences: Sequence[Sentence]) -> list[CellGrid]:
    """Lines such as `Round 2: Dad 12, Kid out`, or `Mum 10 9 11`. A name that comes again starts the next round."""
    turns: list[_Turn] = []
    for page, row, line, _ in sentences:
        text = _SENDER.sub("", _STAMP.sub("", line))
        sums = re.match(rf"\s*({_SUMS_LABEL.pattern}) +(?=\D)", text, re.IGNORECASE)
        number, cells, rest = turns_in(text[sums.end() if sums else 0 :])
        cells = [
            (name, cell) for name, cell in cells if not re.search(r"\b(?:target|to|players|rounds?)$", name.lower())
        ]
        is_unread = bool(re.search(r"\d", rest)) and (cells or any(turn.name in rest for turn in turns if turn.name))
        if turns and (is_unread or (number and rest and not cells)):
            raise fault(page, row, f"{shown(rest)} is not a name with a total, OUT, or throws")
        is_dated_title = not turns and len(cells) == 1 and re.fullmatch(MONTH, rest.lower())
        if not (is_unread or is_dated_title):
            turns += [_Turn(row, sums[1] if sums else number, name, cell, rest) for name, cell in cells]
    if not turns:
        return []
    if any(turn.round for turn in turns) or not len(turns) == len({t.name for t in turns}) == len(
        {t.row for t in turns}
    ):
        return [_gathered(sentences[0].page, "lines of text", _with_whole_names(turns))]
    rows = [(turn.row, [turn.name, *entries_of(turn.cell)]) for turn in turns]  # a line for each player
    width = max(len(cells) for _, cells in rows)
    padded = ((row, cells + [""] * (width - len(cells))) for row, cells in rows)
    return [CellGrid(sentences[0].page, "lines of text", [""] * width, padded)]


def _with_whole_names(turns: list[_Turn]) -> list[_Turn]:
    """In `Mark 1 9` the 1 is part of the name, if it always follows it, and others write no spaces in their turns."""
    starts = {turn.name: {each.cell[:2] for each in turns if each.name == turn.name} for turn in turns[:100]}
    numbered = {name for name, each in starts.items() if len(each) == 1 and re.fullmatch(r"\d ", min(each))}
    if all(" " in turn.cell for turn in turns):
        return turns
    return [t._replace(name=f"{t.name} {t.cell[0]}", cell=t.cell[2:]) if t.name in numbered else t for t in turns]


def _gathered(page: str, form: str, turns: Sequence[_Turn]) -> CellGrid:
    names: dict[str, str] = {}
    for turn in turns:
        names.setdefault(turn.name.casefold(), turn.name)
    check_players(page, len(names), None)
    rows: list[Row] = []
    for turn in turns:
        column = 1 + list(names).index(turn.name.casefold())
        if not rows or rows[-1][1][column] or turn.round not in ("", rows[-1][1][0]):
            rows.append((turn.row, [turn.round or str(len(rows) + 1), *[""] * len(names), ""]))
        cells = rows[-1][1]
        cells[column] = turn.cell
        if re.search(r"\b(?:w[io]n|tie|draw)", turn.remark.lower()):
            cells[-1] = turn.remark
    return CellGrid(page, form, ["round", *names.values(), "winner"], iter(rows))


def _by_round(grid: CellGrid) -> CellGrid:
    """The same with a row for each round, if it has one for each player or for each turn."""
    rows, topics = grid.peek(MOST_ROWS), [label_of(heading).topic for heading in grid.header]
    if topics in (["round", "seat", "total"], ["round", "seat", "throw"]) and not is_value(rows[0][1][1]):
        return _gathered(grid.page, grid.form, [_Turn(row, *cells) for row, cells in rows])
    start = next(column for column in range(len(topics)) if any(cells[column] for _, cells in rows))
    rest = grid.header[start + 1 :]
    has_names = all(cells[start] and not is_value(cells[start]) for _, cells in rows if len(cells[start]) != 1)
    rounds = [heading for heading in rest if heading and not _SUMS_LABEL.fullmatch(heading)]
    are_rounds = any(_ROUND_LABEL.fullmatch(cells[start]) for _, cells in rows)
    if rest and has_names and not are_rounds and (topics[start] == "seat" or all(map(_ROUND_LABEL.fullmatch, rounds))):
        rows = [(number, cells[start:]) for number, cells in rows]
        rows = rows if any(rest) else _with_first_turn_apart(rows)
        grid.header, grid.rows = ["round", *(rest if any(rest) else map(str, range(1, len(rows[0][1]))))], iter(rows)
        grid.transpose()
    if not any(grid.header):
        raise BadFileError(f"{grid.page} has no row of names. {_LAYOUT}")
    return grid


def _with_first_turn_apart(rows: list[Row]) -> list[Row]:
    """In `Mum 10, 9, 11` no comma follows the name. Numbers that count up are part of the names."""
    parts = [re.split(r"[ :-]+(?=\S+$)", cells[0]) for _, cells in rows]
    if not all(len(each) == 2 and is_value(each[1]) for each in parts) or counts_up([each[1] for each in parts]):
        return rows
    return [(number, [*first, *cells[1:]]) for first, (number, cells) in zip(parts, rows, strict=True)]
