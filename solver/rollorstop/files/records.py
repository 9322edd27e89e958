"""JSON, and Python's lists, dicts and data frames, become sections here."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import starmap
from sys import intern
from typing import Any

from more_itertools import duplicates_everseen, map_reduce, split_when

from rollorstop.errors import BadFileError, TooLargeError
from rollorstop.files.section import Row, Section, cell_text, padded
from rollorstop.text import shown

MOST_BRACKETS = 3 * 10**6  # each becomes an object in memory
DEEPEST = 12
_NO_SPACE = re.compile(r"\S")


def parsed_json(text: str, name: str) -> Any:
    """Return the JSON in a text, as a list if it has several records one after another, or None if it is no JSON."""

    def checked_object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        if len(found := {intern(key): value for key, value in pairs}) < len(pairs):
            raise BadFileError(f"{name} has the key {shown(next(duplicates_everseen(key for key, _ in pairs)))} twice")
        return found

    text = text.strip()
    if not text.startswith(("{", "[")):
        return None
    if text.count("[") + text.count("{") > MOST_BRACKETS:
        raise TooLargeError(f"{name} is over the limit of {MOST_BRACKETS:,} lists and records: save it as CSV")
    # Numbers stay text, which keeps their digits. Equal texts are kept once.
    decoder = json.JSONDecoder(
        object_pairs_hook=checked_object, parse_float=intern, parse_int=intern, parse_constant=str
    )
    values = []
    end = 0
    try:
        while end < len(text):
            value, end = decoder.raw_decode(text, end)
            values.append(value)
            end = following.start() if (following := _NO_SPACE.search(text, end)) else len(text)
    except json.JSONDecodeError as error:
        if re.match(r'\[?\s*\{\s*"', text) and not values:
            raise BadFileError(f"{name}, row {error.lineno}: the JSON is damaged ({error.msg})") from None
        return None
    except RecursionError:
        raise BadFileError(f"{name} is nested too deeply") from None
    return values if values[1:] else values[0]


def is_frame(data: object) -> bool:
    """Return whether this is a data frame, as of pandas or polars."""
    return hasattr(data, "columns") and hasattr(data, "to_dict")


def sections_of(data: Any, name: str) -> Iterator[Section]:
    """Yield the sections of a data frame, a dict, or a list of records, rows or lines."""
    data = data.to_frame() if hasattr(data, "to_frame") else data
    if is_frame(data):
        yield _frame_section(data, name)
    elif isinstance(data, Mapping):
        yield from _dict_sections(data, name, path=())
    else:
        yield from _list_sections(list(map(_plain, data)), name, path=())


def _frame_section(frame: Any, name: str) -> Section:
    """Return a frame's columns, and its index too unless that only counts the rows."""
    index = getattr(frame, "index", None)
    is_named = index is not None and any(index.names)
    frame = frame.reset_index() if is_named else frame
    columns = [(heading, frame[heading]) for heading in frame.columns]
    if not (index is None or is_named or list(index) == list(range(len(index)))):
        columns.insert(0, ("", index))
    return _records(name, [heading for heading, _ in columns], zip(*(values for _, values in columns), strict=True))


def _records(name: str, header: Iterable[object], rows: Iterable[Iterable[object]]) -> Section:
    """Return the section of these rows of values."""
    cells = (list(map(cell_text, values)) for values in rows)
    return Section(name, list(starmap(Row, enumerate(cells, 1))), list(map(cell_text, header)))


def _dict_sections(data: Mapping[Any, Any], name: str, path: tuple[str, ...]) -> Iterator[Section]:
    """Yield a record of a dict's plain values, those that lie deeper, and a table for its lists of each length.

    A heading has all the keys on the `path` to it.
    """
    values = _flattened(data, name, path)
    lists = {heading: value for heading, value in values.items() if isinstance(value, list | tuple)}
    if plain := {heading: value for heading, value in values.items() if heading not in lists}:
        yield _records(name, plain, [plain.values()])
    columns = {heading: items for heading, items in lists.items() if not any(map(_is_record, items))}
    for heading in (each for each in lists if each not in columns):
        yield Section(name, heading.replace("_", " "))  # as a title
        yield from _list_sections(lists[heading], f"{name}, in {heading}", (*path, ""))
    for headings in map_reduce(columns, lambda heading: len(columns[heading])).values():
        yield _records(f"{name}, in the lists", headings, zip(*map(columns.__getitem__, headings), strict=True))


def _list_sections(items: Iterable[Any], name: str, path: tuple[str, ...]) -> Iterator[Section]:
    """Yield a table of the records that have keys in common, unless they hold lists of records themselves.

    Other items are rows or lines.
    """
    if all(isinstance(item, str) for item in items):
        yield Section(name, "\n".join(item.rstrip("\r\n") for item in items))
        return
    if not all(map(_is_record, items)):
        rows = (list(map(cell_text, item if isinstance(item, list | tuple) else [item])) for item in items)
        yield Section(name, padded(list(starmap(Row, enumerate(rows, 1)))))
        return
    records = [_flattened(item, name, path) for item in items]
    if any(isinstance(value, list) and any(map(_is_record, value)) for value in records[0].values()):
        for number, item in enumerate(items, 1):
            yield from _dict_sections(item, f"{name}, record {number}", path)
        return
    for alike in split_when(records, lambda record, following: record.keys().isdisjoint(following)):
        header = dict.fromkeys(heading for record in alike for heading in record)
        yield _records(name, header, (map(record.get, header) for record in alike))


def _flattened(data: Mapping[Any, Any], name: str, path: tuple[str, ...]) -> dict[str, Any]:
    """Return a dict's values, and those of the dicts within it, each under the keys that lead to it."""
    if len(path) > DEEPEST:
        raise BadFileError(f"{name} is nested too deeply")
    are_plain = all(isinstance(key, str) and isinstance(value, str | int | None) for key, value in data.items())
    if are_plain and isinstance(data, dict) and not any(path):
        return data  # as the records of a long log are
    flat: dict[str, Any] = {}
    for key, written in data.items():
        keys = *path, cell_text(key)
        value = _plain(written)
        value = list(map(_plain, value)) if isinstance(value, list | tuple) else value
        flat |= _flattened(value, name, keys) if isinstance(value, Mapping) else {" ".join(keys).strip(): value}
    return flat


def _is_record(value: object) -> bool:
    return isinstance(value, Mapping)


def _plain(value: Any) -> Any:
    """Return an array or a range as a list, a named tuple as a dict, and any other value as it is."""
    if isinstance(value, str | int | dict | list):
        return value
    if hasattr(value, "_asdict"):
        return value._asdict()
    return value.tolist() if hasattr(value, "tolist") else list(value) if isinstance(value, range) else value
