"""Lines that give the turns of a round, such as `Round 3: Mum 9, Dad out`, are taken apart here."""

import re
from typing import Any, NamedTuple

from rollorstop.reading.vocabulary import SIGNS, label_of

_NUMBERED = re.compile(r"(?i)\s*(round|game|trial|match|r) ?[#=]?(\d+)\b[\s:|.,)-]*")
_BARE_NUMBER = re.compile(r"\s*()(\d+)[.:)]? +(?=[\[(]|[^\W\d])")
_ENTRY = (
    r"(?:\d+(?: ?\+ ?\d+|-\d+)*(?:=\d+)?|out|bust(?:ed)?|x"
    r"|[-–](?![>\d]| (?:\w+ (?:and|&) )?\w+ w[io]n| (?:tie|draw|winner)\b))"  # a dash that leads to no remark
    r"(?![\w%]|\.\d)(?: ?\((?:out|bust)\))?[*!]?"
)
_ENTRIES = re.compile(rf"[\[(]?{_ENTRY}(?:[ ,]+{_ENTRY})*[\])]?", re.IGNORECASE)
_NAME = rf"(?:(?:player|seat) \d+|[^\W\d][\w{SIGNS}'.]*)(?:[ -][^\W\d][\w{SIGNS}'.]*)??(?: \d(?=\s*[:=]))?"
_TURN = re.compile(
    rf"(?:[\s,;|./&]|and |- )*+(?!winner)({_NAME})(?:\s*[:=]\s*| (?:got |rolled |had |is |was |went |scored |- )?)"
    rf"({_ENTRIES.pattern})(?! w[io]ns?\b(?! ?[:=\d]))",
    re.IGNORECASE,
)
_PAIR = re.compile(r"\b(\w+(?: \d+|%)?) ?= ?(\[[^\[\]]*\]|(?:[Pp]layer |[Ss]eat )?[^\s,;=|]+(?:,\d+)*)")
_FOR_EVERYONE = ("", "totals", "scores", "finals")  # what comes before a list of every seat's total


class TurnLine(NamedTuple):
    """The `number` of a line's round, its `turns` as names with their cells, and the `rest` of it."""

    number: str
    turns: list[tuple[str, str]]
    rest: str


def turns_in(text: str) -> TurnLine:
    """Return the parts of a line. Cells that come before any name have "" as theirs.

    >>> turns_in("Round 2: Dad 5+4, Kid out - Dad wins")
    TurnLine(number='2', turns=[('Dad', '5+4'), ('Kid', 'out')], rest='Dad wins')
    """
    numbered = _NUMBERED.match(text) or _BARE_NUMBER.match(text)
    end = numbered.end() if numbered else 0
    turns = []
    if bare := _ENTRIES.match(text, end):
        end = bare.end()
        turns.append(("", bare[0]))
    while turn := _TURN.match(text, end):
        end = turn.end()
        turns.append((turn[1], turn[2]))
    return TurnLine(numbered[2] if numbered else "", turns, text[end:].strip(" ,;|.->=→()"))


def entries_of(cell: str) -> list[str]:
    """Return the turns in a cell that lists several."""
    return re.findall(_ENTRY, cell, re.IGNORECASE)


def record_of(text: str) -> dict[str, Any] | None:
    """Return a line of a log as a record, or one that has nothing but pairs such as `seat=1 wins=7`."""
    pairs = dict(_PAIR.findall(text))
    if len(pairs) == text.count("=") > 1 and not _PAIR.sub("", text).strip(" \t,;|"):
        return pairs
    number, turns, rest = turns_in(text)
    numbered = _NUMBERED.match(text)
    if not turns or re.search(r"\d{3}|\.\d|%", rest) or re.search(r"(?i)\b(?:at|on|with|a|rolls) \d", text):
        return None
    name, cell = turns[0]
    if not (numbered or (name.lower() in _FOR_EVERYONE and cell[0] in "[(" and (number or name))):
        return None
    record: dict[str, Any] = {numbered[1].lower().replace("trial", "game") if numbered else "round": number}
    if len(turns) == 1 and label_of(name).seat is not None:  # a line for each turn
        return record | {"player": name, "total": cell, "result": rest}
    for name, cell in turns:
        record[name or "totals"] = entries_of(cell) if name.lower() in _FOR_EVERYONE else cell
    return record | {"result": rest} if len(record) > len(turns) else None
