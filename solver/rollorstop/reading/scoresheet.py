"""A family's scoresheet: a column or a row for each player, or lines of a chat."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from rollorstop.answers.scoresheet import Entry, Remarks, Scoresheet, SheetRow, Sums
from rollorstop.errors import BadFileError
from rollorstop.game.limits import LIMITS
from rollorstop.game.rules import Rules
from rollorstop.reading.cells import DASHES, MARKS, NO_VALUE, counts_up, entries_in, is_value
from rollorstop.reading.given import check_players, highest_bust
from rollorstop.reading.numerals import read_whole
from rollorstop.reading.source import File, Source, opened
from rollorstop.reading.tables.grid import Grid, Row, Sentence, at, fault
from rollorstop.reading.tables.pieces import pieces
from rollorstop.reading.tables.prose import entries_of, turns_in
from rollorstop.reading.vocabulary import label_of
from rollorstop.text import counted, shown

_ROLES = {  # by heading; any other column is a player's
    "round": r"#|n[or]\.?|(?:r|rd|rounds?|rnd|game|runde|ronde|ronda|manche)\.?(?:[ _]?(?:#|no\.?|number))?",
    "target": r"target|goal|limit",
    "total": r"(?:round |grand )?(?:totals?|sums?)|summe|gesamt|σ",
    "winner": r"(?:round )?winners?|winner\(s\)|won(?: by)?|who won|result|sieger",
    "starter": r"starter|starts?|started(?: by)?|who (?:start(?:s|ed)|(?:went|goes) first)|first(?: player)?",
    "note": r"notes?|comments?|remarks?|date|day|time",
}
_ROUND_LABEL = re.compile(
    r"(?:r|rd|round|rnd|game|runde|ronde|#)?[ ._#]*(\d+)(?:st|nd|rd|th)?[.:)]?(?:\.0)?", re.IGNORECASE
)
_SUMS_LABEL = re.compile(rf"(?:{_ROLES['total']}|(?:total |rounds )?(?:wins|won|points|score)):?", re.IGNORECASE)
_STAMP = re.compile(r"^\s*\[?[\d/.-]*,? ?\d\d?:\d\d[\d: ]*(?:[AP]M)?(?:, [\d/.-]+)?\]?(?: -)? ", re.IGNORECASE)
_LAYOUT = 'Three lines such as "Round,Mum,Dad" / "1,5+3,OUT" / "2,9,8" always work'
MOST_ROWS = LIMITS["rounds"] * LIMITS["players"]


def read_scoresheet(file: File, rules: Rules, players: int | None) -> Scoresheet:
    with opened(file) as source:
        grid = _by_round(_only_grid(source, rules))
    rows = grid.peek(MOST_ROWS)
    roles, columns = _columns(grid, rows)
    names = _names(grid, columns)
    check_players(grid.page, len(names), players)
    uses_dashes = any(0 < sum(cells[column] in DASHES for column in columns) < len(columns) for _, cells in rows)
    blank = ("", *([] if uses_dashes else DASHES))
    count = _count_rounds(grid, rows, roles.get("round"), columns, rules)
    played, sums = rows[:count], [row for row in rows[count:] if any(row[1][column] not in blank for column in columns)]
    while len(played) > 1 and all(played[-1][1][column] in blank for column in columns):
        played.pop()
    _check_kind(grid, played, columns, rules)
    rounds = tuple(_round(grid, row, expected, roles, columns, rules) for expected, row in _numbered(played, roles))
    parts = [counted(len(names), "player"), counted(len(rounds), "round"), *(["a row of sums"] if sums else [])]
    parts += [f"{count - len(played)} more not played"] if count > len(played) else []
    checked = tuple(each for row in sums if (each := _sums(grid, row, columns)))
    return Scoresheet(names, rounds, checked, f"Read as {source.form}, with {grid.form}: {', '.join(parts)}.")


def _only_grid(source: Source, rules: Rules) -> Grid:
    """The scoresheet among a file's titles and notes. Anything after it that looks like a round is refused."""
    found: list[Grid] = []
    sentences: list[Sentence] = []
    for piece in pieces(source, prose_logs=False):
        if isinstance(piece, Sentence):
            sentences.append(piece)
            _check_target(piece.page, piece.number, piece.text, rules)
            if (
                found
                and piece.page == found[-1].page
                and not _is_note(found[-1])
                and _is_a_round(piece.text, found[-1])
            ):
                raise fault(piece.page, piece.number, "this row does not fit the columns above it")
        elif any(is_value(cell) for _, cells in piece.peek(MOST_ROWS) for cell in cells):
            found.append(Grid(piece.page, piece.form, piece.header, iter(piece.peek(MOST_ROWS))))
            for number, cells in piece.peek(5) if _is_note(piece) else ():
                for words in (cells, *zip(piece.header, cells, strict=True)):
                    _check_target(piece.page, number, " ".join(words), rules)
    sheets = [grid for grid in found if not _is_note(grid)] or _chat(sentences) or found[:1]
    if len(sheets) > 1:
        raise fault(
            sheets[1].page, sheets[1].peek(1)[0][0], "a second table starts here: keep one scoresheet in the file"
        )
    if not sheets:
        raise BadFileError(f"{source.name} has no scoresheet. {_LAYOUT}")
    return sheets[0]


def _check_target(page: str, row: int, text: str, rules: Rules) -> None:
    if (told := re.search(r"\btarget(?: is| was| of)?\W+(\d{1,9})\b", text, re.IGNORECASE)) and int(
        told[1]
    ) != rules.target:
        raise fault(page, row, f"it has the target {told[1]}, but `target` is {rules.target}: make them agree")


def _is_a_round(text: str, grid: Grid) -> bool:
    words, cells = re.findall(r"[^\s,;|]+", text), re.split(r",(?! )|[;\t|]", text.strip(" |"))
    is_turns = len(turns_in(text)[1]) > 1
    return is_turns or 2 * sum(map(is_value, words)) > len(words) or (len(cells) == len(grid.header) > 1 and all(cells))


def _is_note(grid: Grid) -> bool:
    """Such as `Target,10` or `{"target": 10}` beside the sheet."""
    rows = [cells for _, cells in grid.peek()]
    if not any(grid.header):
        return len(grid.header) == 2 and not any(is_value(cells[0]) for cells in rows)
    labels = (label_of(heading) for heading, cell in zip(grid.header, rows[0], strict=True) if is_value(cell))
    return len(rows) == 1 and all(label.topic and label.seat is None for label in labels)


def _chat(sentences: Sequence[Sentence]) -> list[Grid]:
    """Lines such as `Round 2: Dad 12, Kid out`, or `Mum 10 9 11`. A name that comes again starts the next round."""
    lines = []
    for sentence in sentences:
        text = _STAMP.sub("", sentence.text)
        text = re.sub(r"^[^\W\d][\w ]*: (?=(?:round|r) ?\d)", "", text, flags=re.IGNORECASE)  # who sent it
        sums = re.match(rf"\s*({_SUMS_LABEL.pattern}) +(?=\D)", text, re.IGNORECASE)
        number, turns, rest = turns_in(text[sums.end() if sums else 0 :])
        turns = [(name, cell) for name, cell in turns if not re.search(r"\b(?:target|players|rounds?)$", name.lower())]
        lines.append((sentence, sums[1] if sums else number, turns, rest))
    said = [line for line in lines if line[2] and not re.search(r"\d", line[3])]
    times = Counter(name for _, _, turns, _ in said for name, _ in turns)
    if said and all(len(turns) == 1 and not number for _, number, turns, _ in said) and max(times.values()) == 1:
        rows = [(sentence.number, [turns[0][0], *entries_of(turns[0][1])]) for sentence, _, turns, _ in said]
        width = max(len(cells) for _, cells in rows)
        grid = Grid(said[0][0].page, "lines of text", [""] * width, ((n, c + [""] * (width - len(c))) for n, c in rows))
    elif said:
        grid = _gathered(
            said[0][0].page,
            "lines of text",
            [(s.number, n, *turn, rest) for s, n, turns, rest in said for turn in turns],
        )
    for sentence, number, turns, rest in lines:
        names_somebody = any(re.search(rf"\b{re.escape(name)}\b\W+\w", rest) for name in times if name)
        if (
            said
            and (sentence, number, turns, rest) not in said
            and sentence.number > said[0][0].number
            and (turns or (number and rest) or (names_somebody and re.search(r"\d", rest)))
        ):
            raise fault(sentence.page, sentence.number, f"{shown(rest)} is not a name with a total, OUT, or throws")
    return [grid] if said else []


def _gathered(page: str, form: str, turns: Sequence[tuple[int, str, str, str, str]]) -> Grid:
    """A row for each round, from turns given by row, round, name, cell and remark."""
    for name in {turn[2] for turn in turns}:  # "Mark 1 9" is Mark 1's, if the others write no spaces in their turns
        starts = {re.sub(r"(?<=^\d ).*", "", cell) for _, _, each, cell, _ in turns if each == name}
        if len(starts) == 1 and (start := min(starts)).endswith(" ") and any(" " not in turn[3] for turn in turns):
            turns = [
                (r, n, f"{who} {start[0]}", c[2:], w) if who == name else (r, n, who, c, w) for r, n, who, c, w in turns
            ]
    names = {name.casefold(): name for _, _, name, _, _ in reversed(turns)}
    order = list(dict.fromkeys(name.casefold() for _, _, name, _, _ in turns))
    rows: list[Row] = []
    for row, number, name, cell, remark in turns:
        column = 1 + order.index(name.casefold())
        if not rows or rows[-1][1][column] or number not in ("", rows[-1][1][0]):
            rows.append((row, [number or str(len(rows) + 1), *[""] * len(order), ""]))
        rows[-1][1][column] = cell
        rows[-1][1][-1] = remark if re.search(r"\bw[io]n|\btie|\bdraw", remark.lower()) else rows[-1][1][-1]
    return Grid(page, form, ["round", *map(names.__getitem__, order), "winner"], iter(rows))


def _by_round(grid: Grid) -> Grid:
    """The same with a row for each round, if it has one for each player or for each turn."""
    rows, topics = grid.peek(MOST_ROWS), [label_of(heading).topic for heading in grid.header]
    if topics in (["round", "seat", "total"], ["round", "seat", "throw"]) and not is_value(rows[0][1][1]):
        return _gathered(grid.page, grid.form, [(row, number, name, cell, "") for row, (number, name, cell) in rows])
    start = next(column for column in range(len(topics)) if any(cells[column] for _, cells in rows))
    rest = grid.header[start + 1 :]
    has_names = all(cells[start] and not is_value(cells[start]) for _, cells in rows if len(cells[start]) != 1)
    rounds = [heading for heading in rest if heading and not _SUMS_LABEL.fullmatch(heading)]
    are_rounds = any(_ROUND_LABEL.fullmatch(cells[start]) for _, cells in rows)
    if rest and has_names and not are_rounds and (topics[start] == "seat" or all(map(_ROUND_LABEL.fullmatch, rounds))):
        grid.header = ["round", *(rest if any(rest) else map(str, range(1, len(rest) + 1)))]
        grid.rows = ((number, cells[start:]) for number, cells in rows)
        grid.transpose()
    if not any(grid.header):
        raise BadFileError(f"{grid.page} has no row of names. {_LAYOUT}")
    return grid


def _columns(grid: Grid, rows: list[Row]) -> tuple[dict[str, int], list[int]]:
    """The columns that have a role, and the players' columns. One that holds turns is a player's, whatever its name."""
    roles: dict[str, int] = {}
    players: list[int] = []
    for column, heading in enumerate(grid.header):
        cells, words = [cells[column] for _, cells in rows], heading.lower().strip(":?")
        role = next((role for role, pattern in _ROLES.items() if re.fullmatch(pattern, words)), None)
        has_turns = any(re.fullmatch(r"\d+(?:\+\d+)+|out", cell.lower()) for cell in cells)
        numbers = [cell for cell in cells if is_value(cell)]
        is_first = not players and "round" not in roles and column < len(grid.header) - 1
        if (
            role == "round"
            and (players or "round" in roles or words == "ronda")
            and heading.isalpha()
            and not counts_up(numbers)
        ):
            role = None
        if role and not has_turns:
            roles[role] = column
        elif is_first and any(cells) and (not heading or (len(numbers) > 2 and counts_up(numbers))):
            roles["round"] = column
        elif heading or any(cells):
            players.append(column)
    return roles, players


def _names(grid: Grid, players: Sequence[int]) -> tuple[str, ...]:
    """An apostrophe guards a name that a spreadsheet would take for a formula."""
    names = tuple(unicodedata.normalize("NFC", re.sub(r"^'(?=\s*[-=+@])", "", grid.header[each])) for each in players)
    if not names or not all(names):
        raise BadFileError(f"{grid.page}: a name is missing in the header: give each player's column one")
    if twice := [name for place, name in enumerate(names) if name in names[:place]]:
        raise BadFileError(f"{grid.page}: the header has {shown(twice[0])} twice: give each player their own name")
    return names


def _count_rounds(grid: Grid, rows: list[Row], numbering: int | None, players: list[int], rules: Rules) -> int:
    """How many of the rows are rounds. The rest are sums."""
    count = len(rows)
    while count and numbering is not None and not re.search(r"\d", rows[count - 1][1][numbering]):
        count -= 1
    if numbering is None and count > 1 and _is_sums(grid, rows, players, rules):
        count -= 1
    if not 0 < count <= LIMITS["rounds"]:
        raise fault(grid.page, rows[0][0], f"a sheet needs 1 to {LIMITS['rounds']:,} rounds, each with its number")
    return count


def _is_sums(grid: Grid, rows: list[Row], players: list[int], rules: Rules) -> bool:
    """Is a last row without a label a row of sums?"""
    *rounds, (number, cells) = rows
    if not all(cells[column].isdecimal() for column in players):
        return False
    _check_kind(grid, rows, players, rules)
    last, entries = (
        [read_whole(cells[each]) or 0 for each in players],
        (entries_in(grid, row, players) for row in rounds),
    )
    totals = [sum(entry.final(rules.target) for entry in column) for column in zip(*entries, strict=True)]
    if last == totals and len(rounds) > 1 and 0 < max(totals) <= rules.target:
        raise fault(grid.page, number, "this could be a round or the sums: add a round column, with Total for sums")
    return max(totals) > rules.target if last == totals else max(last) > highest_bust(rules) and len(rounds) > 1


def _check_kind(grid: Grid, rows: list[Row], players: list[int], rules: Rules) -> None:
    """Refuse a sheet of points, or of running sums: neither shows how the turns ended."""
    texts = [["0" if cells[column] in ("", *DASHES) else cells[column] for _, cells in rows] for column in players]
    if not all(cell.isdecimal() and len(cell) < 9 for column in texts for cell in column):
        return
    columns = [list(map(int, column)) for column in texts]
    steps, top = [b - a for column in columns for a, b in pairwise([0, *column])], max(map(max, columns))
    points, cells = {0, 1, 1 + rules.hit_bonus}, {cell for column in columns for cell in column}
    are_points = 1 in cells and 0 in steps and (cells <= points or set(steps) <= points)
    if are_points and rules.target > 6:  # where nobody would stop on 1
        raise fault(grid.page, rows[0][0], "these look like points for rounds won: write each turn's total, or OUT")
    all_over = len(rows) > 2 and min(column[-1] for column in columns) > rules.target
    if 0 <= min(steps) <= max(steps) <= rules.target + rules.hit_bonus and (all_over or top >= highest_bust(rules)):
        raise fault(grid.page, rows[0][0], "these look like running sums: write each turn's own total, or OUT")


def _numbered(rows: list[Row], roles: dict[str, int]) -> enumerate[Row]:
    return enumerate(rows, 0 if "round" in roles and rows[0][1][roles["round"]] == "0" else 1)


def _round(grid: Grid, row: Row, expected: int, roles: dict[str, int], players: list[int], rules: Rules) -> SheetRow:
    """A round that is missing or out of place would put everyone in the wrong seat."""
    (number, cells), told = row, {role: row[1][column] for role, column in roles.items()}
    label = told.get("round", str(expected))
    if read_whole(label) != expected and re.findall(r"[1-9]\d*", label) != [str(expected)]:
        raise fault(grid.page, number, f"round {expected} should come here, not {shown(label)}")
    if told.get("target"):
        _check_target(grid.page, number, f"target {told['target']}", rules)
    entries: tuple[Entry, ...] = entries_in(grid, row, players)
    sums = (sum(entry.final(rules.target) for entry in entries), sum(entry.total for entry in entries))
    if told.get("total") and not NO_VALUE.fullmatch(told["total"]) and read_whole(told["total"]) not in sums:
        raise fault(
            grid.page,
            number,
            f"under {grid.heading(roles['total'])} is {told['total']}, but the round adds up to {sums[0]}",
        )
    names, starred = (
        _names(grid, players),
        (place for place, each in enumerate(players) if set(cells[each]) & set(MARKS)),
    )
    winners, starter = (_named(grid, number, told.get(role, ""), names) for role in ("winner", "starter"))
    is_tie = (
        bool(re.search(r"\b(?:tied?|draw|both|all|everyone|shared)\b", told.get("winner", "").lower())) and not winners
    )
    return SheetRow(
        at(grid.page, number), entries, Remarks(None if is_tie else winners, is_tie, starter, frozenset(starred))
    )


def _named(grid: Grid, row: int, cell: str, names: Sequence[str]) -> frozenset[int] | None:
    """The players that a cell names, by name, initial or number. None if it is empty."""
    rest, found = unicodedata.normalize("NFC", cell).lower(), set()
    initials = Counter(name[0].lower() for name in names)
    ways = [(name.lower(), place) for place, name in enumerate(names)]
    ways += [(name[0], place) for name, place in ways if initials[name[0]] == 1] + [
        (str(n + 1), n) for n in range(len(names))
    ]
    for name, place in sorted(ways, key=lambda way: -len(way[0])):
        rest, times = re.subn(rf"(?<!\w){re.escape(name)}(?!\w)", " ", rest)
        found |= {place} if times else set()
    fillers = r"\b(?:and|wins?|won|winners?|tied?|draw|both|all|everyone|shared|out|bust|none|nobody|no one)\b"
    if re.search(r"\w", re.sub(fillers, "", rest)):
        raise fault(grid.page, row, f"{shown(cell)} is not a player's name, tie or nobody")
    return frozenset(found) if cell else None


def _sums(grid: Grid, row: Row, players: Sequence[int]) -> Sums | None:
    number, cells = row
    if all(NO_VALUE.fullmatch(cells[column]) for column in players):
        return None
    for column in players:
        if read_whole(cells[column].strip(MARKS) or "0") is None:
            under = f"under {grid.heading(column)}, {shown(cells[column])}"
            raise fault(grid.page, number, f"{under} is not a sum: if this row is a round, give it its number")
    return Sums(at(grid.page, number), tuple(read_whole(cells[column].strip(MARKS)) or 0 for column in players))
