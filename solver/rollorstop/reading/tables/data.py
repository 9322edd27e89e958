"""JSON, and Python's lists and dicts or their printouts, as grids. The keys on the way to a grid make its title."""

import ast
import json
import re
import warnings
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import chain, groupby
from typing import Any

from rollorstop.reading.cells import counts_up, is_value
from rollorstop.reading.tables.grid import CellGrid, fault
from rollorstop.reading.tables.table import cell_text
from rollorstop.reading.vocabulary import MEASURED, PLAYERS, SEAT, THRESHOLD, TOTAL, label_of
from rollorstop.text import shown

LONGEST_PRINTOUT = 10**6
MOST_BRACKETS = 10**7  # each becomes an object in memory
DEEPEST = 12
OPENING = re.compile(r"(?:(?:Counter|OrderedDict|array)\(|defaultdict\([^,]{0,80}, )?[\[{]|\((?=array\()")
_WRAPPER = re.compile(
    r"\b(?:Counter|OrderedDict|array|(?:np|numpy)\.\w+)\(|defaultdict\([^,]{0,80}, |, dtype=\w+(?=\))"
)
_SPACED = re.compile(r"\[[-+\d.e\s]+\](?:\s+(?=\[))?")  # NumPy prints no commas
_BARE_KEY = re.compile(r"""'[^']*'|"[^"]*"|(?<=[{,])\s*(?!None)(\w[\w ]*)[:=]""")  # as Java and JavaScript print
_LISTS = (list, tuple, set)
_NESTED = (dict, *_LISTS)


class LiteralError(ValueError):
    """Why some text is not data."""


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(found := dict(pairs)) < len(pairs):
        raise LiteralError(f"the key {shown(Counter(key for key, _ in pairs).most_common(1)[0][0])} is given twice")
    return found


# Numbers stay text, which keeps their digits.
_JSON = json.JSONDecoder(object_pairs_hook=_object, parse_float=str, parse_int=str, parse_constant=str, strict=False)


def parse(text: str) -> Any:
    """The lists and dicts in this text, which is never run."""
    if len(text) > MOST_BRACKETS and text.count("[") + text.count("{") > MOST_BRACKETS:
        raise LiteralError("it is too large for one piece of JSON: write a line for each round")
    try:
        return _JSON.decode(text)
    except json.JSONDecodeError as error:
        why = f"it is neither JSON nor a Python printout ({error.msg}, {error.lineno - 1} lines on)"
    except RecursionError:
        raise LiteralError("its brackets are nested too deeply") from None
    if len(text) > LONGEST_PRINTOUT:
        raise LiteralError(why)
    plain = _WRAPPER.sub(lambda found: "" if found[0].startswith(",") else "(", text)
    plain = _BARE_KEY.sub(lambda found: f"'{found[1].strip()}':" if found[1] else found[0], plain)
    plain = _SPACED.sub(lambda row: f"{row[0].strip()[1:-1].split()}{'' if row[0][-1] == ']' else ','}", plain)
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.literal_eval(plain.strip())
    except (ValueError, SyntaxError, TypeError, MemoryError, RecursionError):
        raise LiteralError(why) from None


@dataclass(frozen=True)
class Place:
    """Where some data stands: in the file, and within the data around it."""

    page: str
    row: int
    form: str
    title: str = ""
    level: int = 0

    def under(self, key: str) -> "Place":
        if self.level == DEEPEST:
            raise fault(self.page, self.row, "the data is nested too deeply")
        return replace(self, title=f"{self.title} {key}".strip(), level=self.level + 1)


def grids_of(data: Any, place: Place) -> Iterator[CellGrid]:
    if isinstance(data, dict):
        yield from _of_dict(_with_names(data), place)
        return
    items = list(data) if isinstance(data, _LISTS) else [data]
    if all(isinstance(item, dict) and _is_histogram(item) for item in items):
        for seat, item in enumerate(items, 1):
            yield from grids_of(item, place.under(f"seat {seat}"))
    elif any(isinstance(item, _NESTED) for item in items):
        records = (item if isinstance(item, _NESTED) else [item] for item in items)
        yield from grids_of_records(
            enumerate(records, 1), replace(place, page=f"{place.page}, in {place.title or 'the list'}")
        )
    else:
        yield CellGrid(place.page, place.form, [""], ((place.row, [cell_text(item)]) for item in items), place.title)


def _of_dict(data: dict[Any, Any], place: Place) -> Iterator[CellGrid]:
    """Its plain values make a grid of one row, and its lists of one length make the columns of another."""
    named = {"none" if key is None else cell_text(key): _listed(value) for key, value in data.items()}
    if plain := {name: cell_text(value) for name, value in named.items() if not isinstance(value, _NESTED)}:
        yield CellGrid(place.page, place.form, list(plain), iter([(place.row, list(plain.values()))]), place.title)
    columns: dict[int, dict[str, Any]] = defaultdict(dict)
    for name, value in named.items():
        if value and isinstance(value, _LISTS) and _is_column(name, value):
            columns[len(value)][name] = value
        elif name not in plain:
            yield from grids_of(value, place.under(name))
    for group in columns.values():
        rows = enumerate(([*map(cell_text, cells)] for cells in zip(*group.values(), strict=True)), 1)
        yield CellGrid(f"{place.page}, in the lists", place.form, list(group), rows, place.title)


def _listed(value: Any) -> Any:
    return value.tolist() if hasattr(value, "tolist") else list(value) if isinstance(value, range) else value


def _is_histogram(data: dict[Any, Any]) -> bool:
    return all(is_value(cell_text(key)) for key in data) and not counts_up(list(map(cell_text, data)))


def _is_column(key: str, items: Any) -> bool:
    """Plain values, or under a player's name their lists of throws."""
    label = label_of(key)
    nested = dict if (label.name and not label.topic) or label.seat is not None else _NESTED
    return key.lower() not in ("data", "") and label.number is None and not any(isinstance(i, nested) for i in items)


def _with_names(data: dict[Any, Any]) -> dict[Any, Any]:
    """A list of names beside a list of rows is their header."""
    names = next((key for key in data if key == "columns" or label_of(cell_text(key)).topic in (SEAT, PLAYERS)), None)
    header = data.get(names)
    if isinstance(header, list) and header and all(isinstance(name, str) for name in header):
        for key, rows in data.items():
            if isinstance(rows, list) and rows and all(isinstance(r, list) and len(r) == len(header) for r in rows):
                rest = {k: value for k, value in data.items() if k not in (names, key, "index")}
                return rest | {"": [dict(zip(header, row, strict=True)) for row in rows]}
    return data


def grids_of_records(records: Iterable[tuple[int, Any]], place: Place) -> Iterator[CellGrid]:
    """A grid for each run of records that have the same keys."""
    flat = ((number, _flattened(record, "", 0)) for number, record in records)
    for _, run in groupby(flat, lambda each: each[1].keys()):
        first = next(run)
        keys = list(first[1])
        rows = ((number, list(map(cells.__getitem__, keys))) for number, cells in chain([first], run))
        if keys:
            yield CellGrid(
                place.page, place.form, [""] * len(keys) if keys == _places(len(keys)) else keys, rows, place.title
            )


def _flattened(record: Any, prefix: str, level: int) -> dict[str, str]:
    cells = {}
    for key, value in record.items() if isinstance(record, dict) else zip(_places(len(record)), record, strict=True):
        name = prefix + (key if type(key) is str else cell_text(key) or "none")
        if type(value) is str:
            cells[name] = value.strip()
        elif level < DEEPEST and (isinstance(value, dict) or (isinstance(_listed(value), _LISTS) and _by_seat(name))):
            cells.update(_flattened(_listed(value), f"{name} ", level + 1))
        else:
            cells[name] = cell_text(value)
    return cells


@lru_cache(maxsize=64)
def _places(count: int) -> list[str]:
    return [f"#{place + 1}" for place in range(count)]


def _by_seat(key: str) -> bool:
    """Does a list under this key have an entry for each seat, rather than being throws or winners?"""
    label = label_of(key)
    return label.seat is None and (label.topic in (*MEASURED, TOTAL, SEAT, PLAYERS, THRESHOLD) or key == "results")
