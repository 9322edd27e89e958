"""Data among the lines of a file: a record on each line, or one document over several."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from rollorstop.game.limits import LIMITS
from rollorstop.reading import literals
from rollorstop.reading.cells import is_value
from rollorstop.reading.lines import LONGEST_LINE, Line, Lines, Table, fault
from rollorstop.reading.nested import Place, tables_of, tables_of_records

_NUMBERED = re.compile(r"\s*(round|game|trial|match) ?#?(\d+)\s*[:|-]\s*(.+)", re.IGNORECASE)
_PAIR = re.compile(r"\b(\w+(?: \d+)?) ?[=:] ?(\[[^\[\]]*\]|\([^()]*\)|(?:[Pp]layer |[Ss]eat )?[^\s,;=|]+(?:,\d+)*)")
_LISTED = re.compile(r"(?:(\d+)|totals|scores|finals)[.:= ]*([\[(][^\[\]():]{1,200}[\])].*)", re.IGNORECASE)
_BARE = re.compile(r"[^\s,;|\[\]()']+")
_AFTER_LIST = re.compile(r"(?<=[\])]).*")

Record = dict[Any, Any] | list[Any] | tuple[Any, ...]


def tables_at(lines: Lines) -> Iterator[Table] | None:
    """The tables in the data that starts on the next line, if any does."""
    [line], (first, *second) = lines.peek(), map(_record, lines.peek(2))
    in_a_run = second and type(first) is type(second[0])
    if first is not None and (in_a_run or not literals.OPENING.match(line.text.lstrip())):
        return tables_of_records(_records(lines), Place(lines.page, line.number, "a record on each line"))
    return _document(lines, line)


def _record(line: Line) -> Record | None:
    """The record that a line holds: JSON, `seat=1 wins=7`, or `Round 3: 9 8 out`."""
    text = line.text.strip()
    if text.startswith(("{", "[", "(")):
        with suppress(literals.LiteralError):
            found = literals.parse(text)
            return found if isinstance(found, dict | list | tuple) else None
    elif len(text) > LONGEST_LINE:
        return None
    elif numbered := _NUMBERED.fullmatch(text):
        return _round({numbered[1]: numbered[2]}, numbered[3])
    elif listed := _LISTED.fullmatch(text):
        return _round({"round": listed[1]} if listed[1] else {}, listed[2])
    elif text.count("=") > 1:
        pairs, rest = _pairs(text)
        return pairs if len(pairs) == text.count("=") and not rest.strip(" \t,;|") else None
    return None


def _round(numbering: dict[str, str], text: str) -> Record | None:
    """Bare totals, pairs, or both."""
    pairs, rest = _pairs(text)
    bare = _BARE.findall(_AFTER_LIST.sub("", rest))
    if not (pairs or bare) or not all(map(is_value, bare)) or len(bare) > LIMITS["players"]:
        return None
    return {**numbering, **({"totals": bare} if bare else {}), **pairs}


def _pairs(text: str) -> tuple[dict[str, Any], str]:
    """The keys and values in some text, and what is left of it."""
    if "=" not in text and ":" not in text:
        return {}, text
    parts = _PAIR.split(text)
    values = (_BARE.findall(value) if value[0] in "[(" else value for value in parts[2::3])
    return dict(zip(parts[1::3], values, strict=True)), "".join(parts[::3])


def _records(lines: Lines) -> Iterator[tuple[int, Record]]:
    for line in lines:
        if (record := _record(line)) is None:
            lines.put_back(line)
            return
        yield line.number, record


def _document(lines: Lines, line: Line) -> Iterator[Table] | None:
    """Data after an optional label, over as many lines as its brackets need."""
    opening = literals.OPENING.search(line.text, 0, 200)
    title = line.text[: opening.start()].strip() if opening else ""
    if not opening or re.search(r"[,;\t|]|(?:\d\.\d+|\d{3}|%)$", title):
        return None
    taken, depth = [], 0
    for each in lines:
        taken.append(each)
        if (depth := depth + literals.depth(each.text)) <= 0:
            break
    text = "\n".join(each.text for each in taken)[opening.start() :]
    try:
        data = literals.parse(text)
    except literals.LiteralError as error:
        if text.startswith("{") or len(taken) > 1 or (not title and re.match(r"\[\s*[\[{\d]", text) and depth):
            raise fault(lines.page, line.number, f"the data that starts here cannot be read: {error}") from None
        lines.put_back(*taken)
        return None
    form = "a Python Counter" if text.startswith("Counter") else "JSON or Python data"
    return tables_of(data, Place(lines.page, line.number, form, title))
