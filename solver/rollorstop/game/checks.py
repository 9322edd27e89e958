"""Checks on the values that callers pass in."""

import operator
import unicodedata
from collections.abc import Iterable, Mapping
from typing import Any, TypeGuard

from rollorstop.errors import BadValueError
from rollorstop.text import harmless, listing, shown

LONGEST_HEADING = 500


def checked_int(name: str, value: Any, least: int = 1, most: int | None = None) -> int:
    """Return the value as an int within these bounds. NumPy and sympy integers pass; bools, floats and text do not."""
    try:
        number = None if isinstance(value, bool) else operator.index(value)
    except TypeError:
        number = None
    if number is None or number < least or (most is not None and number > most):
        span = f"from {least} up" if most is None else f"from {least} to {most}"
        raise BadValueError(f"`{name}` takes a whole number {span}, not {shown(value)}")
    return number


def checked_choice(name: str, value: object, choices: Iterable[str]) -> str:
    """Return the choice that the value names, in any letter case."""
    if isinstance(value, str) and value.strip().lower() in choices:
        return value.strip().lower()
    raise BadValueError(f"`{name}` takes {listing(choices, 'or')}, not {shown(value)}")


def checked_flag(name: str, value: object) -> bool:
    """Return the value as a bool, if it is one."""
    if not is_bool(value):
        raise BadValueError(f"`{name}` takes True or False, not {shown(value)}")
    return bool(value)


def is_bool(value: object) -> bool:
    """Return whether the value is True or False. NumPy's and sympy's are, as they print so; 0 and 1 are not."""
    return isinstance(value, bool) or (not isinstance(value, str | int) and str(value) in ("True", "False"))


def checked_order(name: str, values: object) -> Iterable[Any]:
    """Return the values, if they are a list or the like and have an order."""
    if isinstance(values, set | frozenset):
        raise BadValueError(f"`{name}` takes a list in order, not a set")
    return checked_list(name, values)


def checked_list(name: str, values: object) -> Iterable[Any]:
    """Return the values, if they are a list, a tuple or the like."""
    if not is_list(values):
        raise BadValueError(f"`{name}` takes a list of values, not {shown(values)}")
    return values


def is_list(values: object) -> TypeGuard[Iterable[Any]]:
    """Return whether the values are a list, a tuple or the like, which text and dicts are not."""
    return isinstance(values, Iterable) and not isinstance(values, str | bytes | Mapping)


def checked_heading(name: str, text: object) -> str | None:
    """Return the text as one line, with accents joined to their letters and control characters spelled out."""
    if text is None:
        return None
    if not isinstance(text, str):
        raise BadValueError(f"`{name}` takes text, not {shown(text)}")
    if len(text) > LONGEST_HEADING:
        raise BadValueError(f"`{name}` takes up to {LONGEST_HEADING} characters, not {len(text)}")
    return harmless(unicodedata.normalize("NFC", " ".join(text.split())))
