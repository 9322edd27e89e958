"""An answer for programs: JSON, CSV and plain rows, all derived from its fields."""

import csv
import io
import json
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import fields, is_dataclass
from math import isfinite
from typing import Any

from rollorstop.game.rules import Rules
from rollorstop.game.turn import OUT
from rollorstop.show.numbers import decimal, fraction, nearest_float
from rollorstop.text import harmless

Record = Mapping[str, object]  # a row. In CSV, `Rules` are a column for each rule, and a tuple has spaces for commas


def fields_of(result: Any, *names: str, without: Collection[str] = ()) -> dict[str, Any]:
    """Return some attributes of a dataclass or a named tuple by name; by default, all its fields."""
    names = names or getattr(result, "_fields", None) or tuple(field.name for field in fields(result))
    return {name: getattr(result, name) for name in names if name not in without}


def ending_name(final: int) -> str:
    """Return the key of a final total in JSON and CSV."""
    return "out" if final == OUT else str(final)


def json_data(value: Any) -> Any:
    """Return a value as JSON holds it. The parts of a result become dicts, and a key that is a number is a final."""
    if value is None or isinstance(value, str | int):
        return value
    if isinstance(value, float):
        return float(value)  # and no longer NumPy's
    if _is_fraction(value):
        near = nearest_float(value)
        return {"exact": fraction(value), "decimal": near if isfinite(near) else None}  # JSON has no infinity
    if is_dataclass(value) or hasattr(value, "_fields"):
        return json_data(fields_of(value))
    if isinstance(value, Mapping):
        return {ending_name(key) if isinstance(key, int) else key: json_data(each) for key, each in value.items()}
    return list(map(json_data, value))


def as_json(data: object) -> str:
    """Return the data as JSON."""
    return json.dumps(json_data(data), indent=2) + "\n"


def as_csv(records: Iterable[Record], exact: bool) -> str:
    """Return the records as CSV, with decimals or, if `exact`, with fractions."""

    def cell(value: Any) -> object:
        if isinstance(value, str):  # a spreadsheet would run text that starts like a formula
            return "'" * value.lstrip().startswith(("=", "+", "-", "@")) + harmless(value)
        if isinstance(value, bool):
            return str(value).lower()
        return (fraction if exact else decimal)(value) if _is_fraction(value) else value

    rows = _filled(records, cell)
    out = io.StringIO()
    writer = csv.DictWriter(out, rows[0] if rows else (), lineterminator="\n")
    writer.writeheader()
    writer.writerows(rows)
    return out.getvalue()


def plain_rows(records: Iterable[Record]) -> list[dict[str, Any]]:
    """Return the rows of the CSV, with a float for each fraction."""
    return _filled(records, lambda value: nearest_float(value) if _is_fraction(value) else value)


def _filled(records: Iterable[Record], cell: Callable[[Any], object]) -> list[dict[str, Any]]:
    """Return the records with the same columns in each, holding what `cell` makes of a value, or of None."""
    rows = list(map(_flat, records))
    columns = {name: None for row in rows for name in row}
    return [{name: cell(row.get(name)) for name in columns} for row in rows]


def _flat(record: Record) -> dict[str, object]:
    """Return a record with one cell in each column."""
    row: dict[str, object] = {}
    for name, value in record.items():
        if isinstance(value, Rules):
            row |= _flat(fields_of(value))
        else:
            row[name] = " ".join(map(str, value)) if isinstance(value, tuple) else value
    return row


def _is_fraction(value: object) -> bool:
    return hasattr(value, "is_Rational")
