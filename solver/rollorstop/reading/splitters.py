"""The ways in which a line falls into cells."""

import csv
import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import NamedTuple

_WORD = re.compile(r"(?:(?:seat|player|round|game) )?\S+(?: %(?= |$))?(?: \([^()]*\))?", re.IGNORECASE)


class Splitter(NamedTuple):
    form: str
    split: Callable[[str], list[str]]
    delimiter: str | None = None


def _delimited(text: str, delimiter: str) -> list[str]:
    cells = text.split(delimiter)
    if '"' in text:
        with suppress(csv.Error):
            cells = next(csv.reader([text], delimiter=delimiter, skipinitialspace=True))
    return list(map(str.strip, cells))


def _piped(text: str) -> list[str]:
    inner = text.strip()[1:].removesuffix("|") if text.lstrip().startswith("|") else text
    if not re.search(r"[*`\\]", inner):
        return list(map(str.strip, inner.split("|")))
    cells = (re.sub(r"^(\*\*|`)(.*)\1$", r"\2", cell.strip()) for cell in re.split(r"(?<!\\)\|", inner))
    return [re.sub(r"\\([^\w\s])", r"\1", cell) for cell in cells]


def _words(text: str) -> list[str]:
    plain = "%" not in text and "(" not in text and text.lstrip()[:1].isdigit()
    return text.split() if plain else _WORD.findall(text)


BY_WORD = Splitter("aligned columns", _words)
SPLITTERS = [
    Splitter("tab-separated columns", partial(_delimited, delimiter="\t"), "\t"),
    Splitter("columns between bars", _piped, "|"),
    Splitter("semicolon-separated columns", partial(_delimited, delimiter=";"), ";"),
    Splitter("comma-separated columns", partial(_delimited, delimiter=","), ","),
    Splitter("aligned columns", lambda text: re.split(r"\s{2,}|\t", text.strip())),
    BY_WORD,
]
