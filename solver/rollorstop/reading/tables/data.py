"""JSON, and Python's lists and dicts or their printouts, become tables here."""

import ast
import json
import re
import warnings
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby
from typing import Any, NamedTuple

from more_itertools import duplicates_everseen, map_reduce

from rollorstop.reading.cells import counts_up, is_value
from rollorstop.reading.tables.table import LISTS, Place, Row, Table, cell_text
from rollorstop.text import shown

LONGEST_PRINTOUT = 10**6  # characters that are no JSON
MOST_BRACKETS = 10**7  # each becomes an object in memory
DEEPEST = 12
HEADER_KEYS = ("columns", "names", "players", "seats")  # of a list that heads a list of rows beside it
OPENING = re.compile(r"(?:(?:Counter|OrderedDict|array)\(|defaultdict\([^,]{0,80}, )?[\[{]|\((?=array\()")
_WRAPPER = re.compile(
    r"(?:\b(?:Counter|OrderedDict|array|(?:np|numpy)\.\w+)(\()|defaultdict(\()[^,]{0,80}, |, dtype=\w+(?=\)))"
)
_SPACED = re.compile(r"\[([-+\d.e\s]+)\](\s+(?=\[))?")  # NumPy prints no commas
_BARE_KEY = re.compile(r"""'[^']*'|"[^"]*"|(?<=[{,])\s*(?!None)(\w[\w ]*)[:=]""")  # as Java and JavaScript print
_NESTED = (dict, *LISTS)


class NoDataError(ValueError):
    """Why some text is not lists and dicts."""


def _checked_object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Return a JSON object as a dict, unless that would lose a value."""
    if len(found := dict(pairs)) < len(pairs):
        raise NoDataError(f"the key {shown(next(duplicates_everseen(key for key, _ in pairs)))} is given twice")
    return found


# Numbers stay text, which keeps their digits.
_JSON = json.JSONDecoder(
    object_pairs_hook=_checked_object, parse_float=str, parse_int=str, parse_constant=str, strict=False
)


def parse(text: str) -> Any:
    """Return the lists and dicts in this text, which is never run."""
    if text.count("[") + text.count("{") > MOST_BRACKETS:
        raise NoDataError("it is too large for one piece of JSON: write a line for each round")
    try:
        return _JSON.decode(text)
    except json.JSONDecodeError as error:
        no_data = NoDataError(f"it is neither JSON nor a Python printout ({error.msg}, {error.lineno - 1} lines on)")
    except RecursionError:
        raise NoDataError("its brackets are nested too deeply") from None
    if len(text) > LONGEST_PRINTOUT:
        raise no_data
    plain = _BARE_KEY.sub(lambda key: f"'{key[1].strip()}':" if key[1] else key[0], _WRAPPER.sub(r"\1\2", text))
    plain = _SPACED.sub(lambda row: f"{row[1].split()}{',' if row[2] else ''}", plain)
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.literal_eval(plain.strip())
    except (ValueError, SyntaxError, TypeError, MemoryError, RecursionError):
        raise no_data from None


class Origin(NamedTuple):
    """Where some data stands in the file. The keys on the way to it make its `title`."""

    place: Place
    form: str
    title: str = ""
    depth: int = 0

    def under(self, key: str) -> "Origin":
        """Return the origin of the value under a key."""
        if self.depth == DEEPEST:
            raise self.place.fault("the data is nested too deeply")
        return Origin(self.place, self.form, f"{self.title} {key}".strip(), self.depth + 1)

    def within(self, what: str) -> "Origin":
        """Return the origin of rows that are counted within a list, as they have no lines of their own."""
        page = self.place.page
        return self._replace(place=Place(replace(page, name=f"{page.name}, in {what}")))

    def table(self, header: Iterable[str], rows: Iterable[tuple[int, Iterable[Any]]]) -> Table:
        """Return the table of these numbered rows of values."""
        cells = (Row(number, list(map(cell_text, values))) for number, values in rows)
        return Table(self.place.page, self.form, list(header), cells, self.title)


def tables_of(data: Any, origin: Origin) -> Iterator[Table]:
    """Yield the tables in a dict or a list."""
    if isinstance(data, dict):
        yield from _tables_of_dict(_with_header_applied(data), origin)
    elif all(isinstance(item, dict) and _is_keyed_by_values(item) for item in data):
        for index, item in enumerate(data, 1):
            yield from tables_of(item, origin.under(f"#{index}"))
    elif any(isinstance(item, _NESTED) for item in data):
        records = (item if isinstance(item, _NESTED) else [item] for item in data)
        yield from tables_of_records(enumerate(records, 1), origin.within(origin.title or "the list"))
    else:
        yield origin.table([""], ((origin.place.row, [item]) for item in data))


def _tables_of_dict(data: dict[Any, Any], origin: Origin) -> Iterator[Table]:
    """Yield a table of one row for the plain values, one for the lists of each length, and those that lie deeper."""
    named = {_key_text(key): _listed(value) for key, value in data.items()}
    plain = {key: value for key, value in named.items() if not isinstance(value, _NESTED)}
    if plain:
        yield origin.table(plain, [(origin.place.row, plain.values())])
    lists = [key for key, value in named.items() if isinstance(value, LISTS) and dict not in map(type, value)]
    by_length = map_reduce(lists, lambda key: len(named[key]))
    tables = [keys for keys in by_length.values() if len(keys) > 1 or not _is_matrix(named[keys[0]])]
    shallow = set(plain).union(*tables)
    for key, value in named.items():
        if key not in shallow:
            yield from tables_of(value, origin.under(key))
    for keys in tables:
        yield origin.within("the lists").table(keys, enumerate(zip(*map(named.get, keys), strict=True), 1))


def _key_text(key: object) -> str:
    """Return a key as a heading."""
    return "none" if key is None else cell_text(key)


def _listed(value: Any) -> Any:
    """Return an array or a range as a list, and any other value as it is."""
    return value.tolist() if hasattr(value, "tolist") else list(value) if isinstance(value, range) else value


def _is_keyed_by_values(data: dict[Any, Any]) -> bool:
    """Return whether a dict's keys are values, as a Counter's are, and so no headings of a record."""
    keys = list(map(cell_text, data))
    return all(map(is_value, keys)) and not counts_up(keys)


def _is_matrix(items: Iterable[Any]) -> bool:
    """Return whether the items are rows of one length."""
    lengths = {len(item) if isinstance(item, LISTS) else 0 for item in items}
    return len(lengths) == 1 and 0 not in lengths


def _with_header_applied(data: dict[Any, Any]) -> dict[Any, Any]:
    """Return the dict with its list of rows as records, if it has a list of names that heads them."""
    names = next((key for key in data if str(key).lower().endswith(HEADER_KEYS)), None)
    header = data.get(names)
    if isinstance(header, list) and header and all(isinstance(name, str) for name in header):
        for key, rows in data.items():
            if isinstance(rows, list) and _is_matrix([header, *rows]):
                rest = {other: value for other, value in data.items() if other not in (names, key, "index")}
                return rest | {"": [dict(zip(header, row, strict=True)) for row in rows]}
    return data


def tables_of_records(records: Iterable[tuple[int, Any]], origin: Origin) -> Iterator[Table]:
    """Yield a table for each stretch of numbered records that have the same keys. Lists have no header."""
    flat = ((number, dict(_flattened(record, "", 0))) for number, record in records)
    for keys, stretch in groupby(flat, lambda each: each[1].keys()):
        if keys:
            header = ["" if re.fullmatch(r"#\d+", key) else key for key in keys]
            yield origin.table(header, ((number, map(values.get, keys)) for number, values in stretch))


def _flattened(record: Any, prefix: str, depth: int) -> Iterator[tuple[str, Any]]:
    """Yield a record's values, each under the keys that lead to it. The key of a list's first item is #1."""
    items = record.items() if isinstance(record, dict) else ((f"#{n}", item) for n, item in enumerate(record, 1))
    for key, value in items:
        name = prefix + _key_text(key)
        value = _listed(value)
        if depth < DEEPEST and (isinstance(value, dict) or (isinstance(value, LISTS) and dict in map(type, value))):
            yield from _flattened(value, f"{name} ", depth + 1)
        else:
            yield name, value
