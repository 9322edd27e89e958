"""Tables from nested data, and from lines that each hold one record."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import chain, groupby
from typing import Any

from rollorstop.reading import literals
from rollorstop.reading.cells import counts_up, is_value
from rollorstop.reading.labels import INDEX, OTHER, SEAT, WINNER, label_of
from rollorstop.reading.lines import LONGEST_LINE, Line, Lines, Table, fault

DEEPEST = 12
_NUMBERED = re.compile(r"\s*(round|game|trial|match) ?#?(\d+)\s*[:|-]\s*(.+)", re.IGNORECASE)
_PAIR = re.compile(r"\b(\w+(?: \d+)?) ?[=:] ?(\[[^\[\]]*\]|\([^()]*\)|[^\s,;=|]+(?:,\d+)*)")
_BARE = re.compile(r"[^\s,;|\[\]()']+")
_AFTER_LIST = re.compile(r"(?<=[\])]).*")
_LISTS = (list, tuple, set)

Record = dict[Any, Any] | list[Any] | tuple[Any, ...]


def tables_at(lines: Lines) -> Iterator[Table] | None:
    """The tables in the data that starts on the next line, if any does."""
    first, *second = map(_record, lines.peek(2))
    if first is not None and second and type(first) is type(second[0]):
        return _tables_of_records(lines.page, "a record on each line", _records(lines), "")
    [line] = lines.peek()
    if first is not None and not literals.OPENING.match(line.text.lstrip()):
        return _tables_of_records(lines.page, "a record on each line", iter([(next(lines).number, first)]), "")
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
        pairs, rest = _pairs(numbered[3])
        bare = _BARE.findall(_AFTER_LIST.sub("", rest))
        if (pairs or bare) and all(map(is_value, bare)):
            return {numbered[1]: numbered[2], **({"totals": bare} if bare else {}), **pairs}
    elif text.count("=") > 1:
        pairs, rest = _pairs(text)
        return pairs if len(pairs) == text.count("=") and not rest.strip(" \t,;|") else None
    return None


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
    if not opening or re.search(r"[,;\t|]", title):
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
    return _tables_of(data, lines.page, form, line.number, title, 0)


def _tables_of(data: Any, page: str, form: str, row: int, title: str, level: int) -> Iterator[Table]:
    if level > DEEPEST:
        raise fault(page, row, "the data is nested too deeply")
    if not isinstance(data, dict):
        items = list(data) if isinstance(data, _LISTS) else [data]
        if items and all(isinstance(item, dict) and _is_histogram(item) for item in items):
            for seat, item in enumerate(items, 1):
                yield from _tables_of(item, page, form, row, f"{title} seat {seat}", level + 1)
        elif any(isinstance(item, (dict, *_LISTS)) for item in items):
            records = (item if isinstance(item, (dict, *_LISTS)) else [item] for item in items)
            yield from _tables_of_records(page, form, enumerate(records, 1), title, f"{title or 'the list'}")
        elif items:
            yield Table(page, form, [""], ((row, [_cell(item)]) for item in items), title)
        return
    columns: dict[int, dict[str, Any]] = defaultdict(dict)
    plain = {}
    for key, value in _with_names(data).items():
        if not isinstance(value, (dict, *_LISTS)):
            plain[_cell(key) or "none"] = _cell(value)
        elif not isinstance(value, dict) and _is_column(str(key), value):
            columns[len(value)][str(key)] = value
        elif label_of(str(key)).topic != OTHER:
            yield from _tables_of(value, page, form, row, f"{title} {key}".strip(), level + 1)
    if plain:
        yield Table(page, form, list(plain), iter([(row, list(plain.values()))]), title)
    for length, group in columns.items():
        rows = enumerate(([*map(_cell, cells)] for cells in zip(*group.values(), strict=True)), 1)
        if length:
            yield Table(f"{page}, in the lists", form, list(group), rows, title)


def _is_histogram(data: dict[Any, Any]) -> bool:
    return all(is_value(str(key)) for key in data) and not counts_up(list(map(str, data)))


def _is_column(key: str, items: Any) -> bool:
    """Plain values, or under a player's name their lists of throws."""
    label = label_of(key)
    nested = dict if label.name or label.seat is not None else (dict, *_LISTS)
    return key.lower() != "data" and not any(isinstance(item, nested) for item in items)


def _with_names(data: dict[Any, Any]) -> dict[Any, Any]:
    """A list of names beside a list of rows is their header."""
    names = next((key for key in data if key == "columns" or label_of(str(key)).topic == SEAT), None)
    header = data.get(names)
    if isinstance(header, list) and header and all(isinstance(name, str) for name in header):
        for key, rows in data.items():
            if isinstance(rows, list) and rows and all(isinstance(r, list) and len(r) == len(header) for r in rows):
                rest = {k: value for k, value in data.items() if k not in (names, key, "index")}
                return rest | {"": [dict(zip(header, row, strict=True)) for row in rows]}
    return data


def _tables_of_records(
    page: str, form: str, records: Iterator[tuple[int, Any]], title: str, within: str = ""
) -> Iterator[Table]:
    """A table for each run of records that have the same keys."""
    flat = ((number, _flattened(record, "", 0)) for number, record in records)
    for _, run in groupby(flat, lambda each: each[1].keys()):
        first = next(run)
        keys = list(first[1])
        rows = ((number, list(map(cells.__getitem__, keys))) for number, cells in chain([first], run))
        header = [""] * len(keys) if keys == _places(len(keys)) else keys
        if keys:
            yield Table(f"{page}, in {within}" if within else page, form, header, rows, title)


def _flattened(record: Any, prefix: str, level: int) -> dict[str, str]:
    cells = {}
    for key, value in record.items() if isinstance(record, dict) else zip(_places(len(record)), record, strict=True):
        name = f"{prefix}{key}"
        if type(value) is str:
            cells[name] = value.strip()
        elif level < DEEPEST and (isinstance(value, dict) or (isinstance(value, _LISTS) and _is_by_seat(name))):
            cells.update(_flattened(value, f"{name} ", level + 1))
        else:
            cells[name] = _cell(value)
    return cells


@lru_cache(maxsize=64)
def _places(count: int) -> list[str]:
    return [f"#{place + 1}" for place in range(count)]


@lru_cache(maxsize=1024)
def _is_by_seat(key: str) -> bool:
    """Does a list under this key have an entry for each seat, rather than being throws or winners?"""
    label = label_of(key)
    return label.seat is None and label.topic not in (None, WINNER, OTHER, INDEX)


def _cell(value: Any) -> str:
    if isinstance(value, _LISTS):
        return "+".join("?" if isinstance(item, (dict, *_LISTS)) else _cell(item) for item in value)
    if isinstance(value, int) and value.bit_length() > 200:
        return "?"
    return "" if value is None else str(value).strip()
