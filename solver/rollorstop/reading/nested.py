"""Nested lists and dicts as tables. The keys on the way to a table make its title."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import chain, groupby
from typing import Any

from rollorstop.reading.cells import counts_up, is_value
from rollorstop.reading.labels import INDEX, OTHER, SEAT, WINNER, label_of
from rollorstop.reading.lines import Table, fault

DEEPEST = 12
_LISTS = (list, tuple, set)
_NESTED = (dict, *_LISTS)


@dataclass(frozen=True)
class Place:
    """Where some data stands: in the file, and within the data around it."""

    page: str
    row: int
    form: str
    title: str = ""
    level: int = 0

    def under(self, key: object) -> "Place":
        if self.level == DEEPEST:
            raise fault(self.page, self.row, "the data is nested too deeply")
        return replace(self, title=f"{self.title} {_cell(key)}".strip(), level=self.level + 1)


def tables_of(data: Any, place: Place) -> Iterator[Table]:
    if isinstance(data, dict):
        return _of_dict(_with_names(data), place)
    return _of_list(list(data) if isinstance(data, _LISTS) else [data], place)


def _of_list(items: list[Any], place: Place) -> Iterator[Table]:
    if all(isinstance(item, dict) and _is_histogram(item) for item in items):
        for seat, item in enumerate(items, 1):
            yield from tables_of(item, place.under(f"seat {seat}"))
    elif any(isinstance(item, _NESTED) for item in items):
        records = (item if isinstance(item, _NESTED) else [item] for item in items)
        within = replace(place, page=f"{place.page}, in {place.title or 'the list'}")
        yield from tables_of_records(enumerate(records, 1), within)
    else:
        yield Table(place.page, place.form, [""], ((place.row, [_cell(item)]) for item in items), place.title)


def _of_dict(data: dict[Any, Any], place: Place) -> Iterator[Table]:
    """Its plain values make a table of one row, and its lists of one length make the columns of another."""
    columns: dict[int, dict[str, Any]] = defaultdict(dict)
    plain = {}
    for key, value in data.items():
        name = "none" if key is None else _cell(key)
        if not isinstance(value, _NESTED):
            plain[name] = _cell(value)
        elif value and not isinstance(value, dict) and _is_column(name, value):
            columns[len(value)][name] = value
        elif label_of(name).topic != OTHER:
            yield from tables_of(value, place.under(name))
    if plain:
        yield Table(place.page, place.form, list(plain), iter([(place.row, list(plain.values()))]), place.title)
    for group in columns.values():
        rows = enumerate(([*map(_cell, cells)] for cells in zip(*group.values(), strict=True)), 1)
        yield Table(f"{place.page}, in the lists", place.form, list(group), rows, place.title)


def _is_histogram(data: dict[Any, Any]) -> bool:
    return all(is_value(_cell(key)) for key in data) and not counts_up(list(map(_cell, data)))


def _is_column(key: str, items: Any) -> bool:
    """Plain values, or under a player's name their lists of throws."""
    label = label_of(key)
    nested = dict if label.name or label.seat is not None else _NESTED
    return key.lower() != "data" and not any(isinstance(item, nested) for item in items)


def _with_names(data: dict[Any, Any]) -> dict[Any, Any]:
    """A list of names beside a list of rows is their header."""
    names = next((key for key in data if key == "columns" or label_of(_cell(key)).topic == SEAT), None)
    header = data.get(names)
    if isinstance(header, list) and header and all(isinstance(name, str) for name in header):
        for key, rows in data.items():
            if isinstance(rows, list) and rows and all(isinstance(r, list) and len(r) == len(header) for r in rows):
                rest = {k: value for k, value in data.items() if k not in (names, key, "index")}
                return rest | {"": [dict(zip(header, row, strict=True)) for row in rows]}
    return data


def tables_of_records(records: Iterable[tuple[int, Any]], place: Place) -> Iterator[Table]:
    """A table for each run of records that have the same keys."""
    flat = ((number, _flattened(record, "", 0)) for number, record in records)
    for _, run in groupby(flat, lambda each: each[1].keys()):
        first = next(run)
        keys = list(first[1])
        rows = ((number, list(map(cells.__getitem__, keys))) for number, cells in chain([first], run))
        header = [""] * len(keys) if keys == _places(len(keys)) else keys
        if keys:
            yield Table(place.page, place.form, header, rows, place.title)


def _flattened(record: Any, prefix: str, level: int) -> dict[str, str]:
    cells = {}
    for key, value in record.items() if isinstance(record, dict) else zip(_places(len(record)), record, strict=True):
        name = prefix + (key if type(key) is str else _cell(key) or "none")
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
        return "+".join("?" if isinstance(item, _NESTED) else _cell(item) for item in value)
    if isinstance(value, dict) or (isinstance(value, int) and value.bit_length() > 200):
        return "?"
    return "" if value is None else str(value).strip()
