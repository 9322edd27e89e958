"""JSON, and the printouts of Python's dicts, lists and Counters. They are parsed, and never run."""

import ast
import json
import re
import warnings
from collections import Counter
from typing import Any

from rollorstop.text import shown

LONGEST_PRINTOUT = 10**6
MOST_BRACKETS = 10**7  # each becomes an object in memory
OPENING = re.compile(r"(?:(?:Counter|OrderedDict|array)\(|defaultdict\([^,]{0,80}, )?[\[{]")
_WRAPPER = re.compile(
    r"\b(?:Counter|OrderedDict|array|(?:np|numpy)\.\w+)\(|defaultdict\([^,]{0,80}, |, dtype=\w+(?=\))",
)
_SPACED = re.compile(r"\[[-+\d.e\s]+\]")  # NumPy prints no commas


class LiteralError(ValueError):
    """Why some text is not data."""


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found = dict(pairs)
    if len(found) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise LiteralError(f"the key {shown(key)} is given twice")
    return found


# Numbers stay text, which keeps their digits.
_JSON = json.JSONDecoder(object_pairs_hook=_object, parse_float=str, parse_int=str, parse_constant=str, strict=False)


def parse(text: str) -> Any:
    """The lists and dicts in this text."""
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
    plain = _SPACED.sub(lambda found: f"[{', '.join(found[0][1:-1].split())}]", plain)
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.literal_eval(plain.strip())
    except (ValueError, SyntaxError, TypeError, MemoryError, RecursionError):
        raise LiteralError(why) from None


def depth(text: str) -> int:
    """How many more brackets a line opens than it closes."""
    return sum(map(text.count, "[{")) - sum(map(text.count, "]}"))
