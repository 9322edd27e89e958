"""A user's file, or rows in memory, become sections here."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from math import inf
from pathlib import Path
from typing import IO, Any, NamedTuple

import charset_normalizer
from more_itertools import duplicates_everseen

from rollorstop.errors import BadFileError, BadValueError, TooLargeError
from rollorstop.files.records import is_frame, parsed_json, sections_of
from rollorstop.files.section import FILE_BYTES, Section
from rollorstop.text import shown

File = str | os.PathLike[str] | IO[Any] | Iterable[Any]  # or rows in memory: lists, dicts or a data frame

UNNAMED = "the input"
FIRST_NAMES = 10  # of a list of strings, that are looked for as files
WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # xlsx and ods; xls
NARROW_ENCODINGS = {"utf_8": "UTF-8", "cp1252": "Windows-1252"}
WIDE_ENCODINGS = {"utf_16": "UTF-16", "utf_16_le": "UTF-16", "utf_16_be": "UTF-16", "utf_32": "UTF-32"}
# What other kinds of file, and other code pages, come to when they are decoded as one of those.
_GARBLED = re.compile(r"%PDF|[^\0-\x7f]+\Z")
_GARBLED_WESTERN = re.compile(r"[^\0-\x7f\xa0]{3}|[£¥³¹][a-z]|[a-z][£¥³¹]")


class Source(NamedTuple):
    """The sections of a file, with its name and its `form` in words, such as "UTF-8 text"."""

    name: str
    form: str
    sections: list[Section]
    has_mark: bool = False  # it starts with a byte order mark


def read_sources(files: File) -> Iterator[Source]:
    """Yield one file, or each of several in turn. Among several, one that has no name goes by its number."""
    listed = _several(files)
    for number, file in enumerate(listed, 1):
        yield read_source(file, f"input {number}" if listed[1:] else UNNAMED)


def _several(files: File) -> list[File]:
    """Return each file of a list of paths, open files or data frames. Anything else is one file.

    A list of strings is the lines of one file, unless one of the first names a file.
    """
    if not isinstance(files, list | tuple | Iterator) or _is_open(files):
        return [files]
    items = list(files)
    are_files = all(isinstance(item, str | os.PathLike) or _is_open(item) or is_frame(item) for item in items)
    if not (are_files and any(not isinstance(item, str) or _names_a_file(item) for item in items[:FIRST_NAMES])):
        return [items]
    paths = (item for item in items if isinstance(item, str | os.PathLike))
    for path in duplicates_everseen(paths, key=os.path.realpath):
        raise BadValueError(f"{path} is given twice: its games count only once")
    return items


def _names_a_file(text: str) -> bool:
    """Return whether a text is the name of a file that exists, or is plainly meant as one."""
    is_plain = re.fullmatch(r"\S+\.(csv|tsv|txt|json|xlsx)", text[:1000])
    return bool(is_plain) or os.access(text.replace("\0", ""), os.F_OK)  # a Path would raise for too long a line


def _is_open(file: object) -> bool:
    return hasattr(type(file), "read") or hasattr(file, "fileno")


def read_source(file: Any, unnamed: str = UNNAMED) -> Source:
    """Return the file at a path, what is left of an open one, or rows in memory."""
    is_path = isinstance(file, str | os.PathLike)
    if not (is_path or _is_open(file)):
        if isinstance(file, bytes) or not (isinstance(file, Iterable) or is_frame(file)):
            raise BadValueError(
                f"`file` takes a path, an open file, or rows as lists, dicts or a data frame, not {shown(file)}"
            )
        return Source(unnamed, "data in memory", list(sections_of(file, unnamed)))
    name = os.fspath(file) if is_path else unnamed
    try:
        with Path(file).open("rb") if is_path else nullcontext(file) as stream:
            content = stream.read(FILE_BYTES + 1)
        content = content.encode() if isinstance(content, str) else content
    except (OSError, ValueError) as error:
        raise BadFileError(f"{name} cannot be read: {getattr(error, 'strerror', None) or error}") from error
    if len(content) > FILE_BYTES:
        raise TooLargeError(f"{name} is over the limit of {FILE_BYTES // 10**6} MB: use fewer rows, or a summary")
    if content.startswith(WORKBOOK_STARTS):
        from rollorstop.files.workbook import visible_sheets  # its libraries are slow to load

        return Source(name, "a workbook", visible_sheets(content, name))
    return _text_source(content, name)


def _text_source(content: bytes, name: str) -> Source:
    """Return the source that some bytes hold: a notebook, other JSON, or plain text."""
    encodings = WIDE_ENCODINGS if b"\0" in content else NARROW_ENCODINGS
    readings = charset_normalizer.from_bytes(
        content, cp_isolation=list(encodings), threshold=inf, preemptive_behaviour=False
    )
    # The library ranks readings by how much they look like prose, which a table does not. So valid UTF-8 comes first.
    best = max(readings, key=lambda each: each.encoding == "utf_8", default=None)
    text = str(best)
    if (
        best is None
        or "\0" in text
        or _GARBLED.match(text)
        or (best.encoding == "cp1252" and _GARBLED_WESTERN.search(text))
    ):
        raise BadFileError(f'{name} is no text in UTF-8, UTF-16 or Windows-1252: save it as "CSV UTF-8", or as xlsx')
    data = parsed_json(text, name)
    if data is None:
        return Source(name, f"{encodings[best.encoding]} text", [Section(name, text)], best.bom)
    if not (isinstance(data, dict) and "cells" in data and b'"cell_type"' in content):
        return Source(name, "JSON", list(sections_of(data, name)))
    try:
        cells = [Section(f"{name}, cell {number}", _printed_by(cell)) for number, cell in enumerate(data["cells"], 1)]
    except (LookupError, TypeError, AttributeError) as error:
        raise BadFileError(f"{name} is a damaged notebook: save it again") from error
    return Source(name, "a notebook", cells)


def _printed_by(cell: Any) -> str:
    """Return what a notebook's cell printed. A stream may be split in the middle of a line, also by another stream."""
    streams = {"stdout": "", "stderr": ""}
    for output in cell.get("outputs", ()):
        value = "".join(output.get("data", {}).get("text/plain", ""))
        streams[output.get("name", "stdout")] += "".join(output.get("text", "")) + (value and f"\n{value}\n")
    return "\n".join(streams.values())
