"""A user's file becomes pages of text here: one page, or one for each sheet of a workbook or cell of a notebook."""

import json
import os
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import nullcontext, suppress
from math import inf
from pathlib import Path
from typing import IO, Any, NamedTuple

import charset_normalizer
from more_itertools import duplicates_everseen

from rollorstop.errors import BadFileError, BadValueError, TooLargeError
from rollorstop.game.limits import FILE_BYTES
from rollorstop.reading.tables.table import Page, Place, as_line
from rollorstop.text import shown

File = str | os.PathLike[str] | IO[Any] | Iterable[Any]  # or rows in memory: lists, dicts or a data frame
UNNAMED = "the input"
FIRST_NAMES = 10  # of a list of strings, that are looked for as files
WORKBOOK = "a workbook"
WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # xlsx and ods; xls
BYTE_ORDER_MARK = "\ufeff"
NARROW_ENCODINGS = {"utf_8": "UTF-8", "cp1252": "Windows-1252"}
WIDE_ENCODINGS = {"utf_16": "UTF-16", "utf_16_le": "UTF-16-LE", "utf_16_be": "UTF-16-BE", "utf_32": "UTF-32"}


class Source(NamedTuple):
    """The pages of a file, with its name and its `form` in words, such as "UTF-8 text"."""

    name: str
    form: str
    pages: list[Page]

    @property
    def start(self) -> Place:
        """The top of the longest page."""
        return Place(max(self.pages, key=lambda page: len(page.text), default=Page(self.name)))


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
    are_files = all(isinstance(item, str | os.PathLike) or _is_open(item) or _is_frame(item) for item in items)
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


def _is_frame(rows: object) -> bool:
    return hasattr(rows, "columns") and (hasattr(rows, "to_csv") or hasattr(rows, "write_csv"))


def read_source(file: Any, unnamed: str = UNNAMED) -> Source:
    """Return the file at a path, what is left of an open one, or rows in memory."""
    is_path = isinstance(file, str | os.PathLike)
    if not (is_path or _is_open(file)):
        return Source(unnamed, "data in memory", [_in_memory(file, unnamed)])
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
        from rollorstop.reading.workbook import visible_sheets  # its libraries are slow to load

        return Source(name, WORKBOOK, visible_sheets(content, name))
    if b'"cell_type"' in content:
        with suppress(ValueError, LookupError, TypeError, AttributeError, RecursionError):  # then it is no notebook
            cells = enumerate(json.loads(content)["cells"], 1)
            return Source(name, "a notebook", [Page(f"{name}, cell {n}", _printed_by(cell)) for n, cell in cells])
    return _as_text(content, name)


def _as_text(content: bytes, name: str) -> Source:
    """Return the text in some bytes, with its byte order mark if it has one."""
    encodings = WIDE_ENCODINGS if b"\0" in content else NARROW_ENCODINGS
    readings = charset_normalizer.from_bytes(
        content, cp_isolation=list(encodings), threshold=inf, preemptive_behaviour=False
    )
    # The library ranks readings by how much they look like prose, which a table does not. So valid UTF-8 comes first.
    text = max(readings, key=lambda reading: reading.encoding == "utf_8", default=None)
    is_noise = encodings is WIDE_ENCODINGS and ("\0" in str(text) or not re.search("[0-9]", str(text)))
    if text is None or is_noise or content.startswith(b"%PDF"):
        raise BadFileError(
            f"{name} has bytes that are no text in UTF-8, UTF-16 or Windows-1252: save it as CSV or xlsx"
        )
    return Source(name, f"{encodings[text.encoding]} text", [Page(name, BYTE_ORDER_MARK * text.bom + str(text))])


def _printed_by(cell: Any) -> str:
    """Return what a notebook's cell printed. A stream may be split in the middle of a line, also by another stream."""
    streams = {"stdout": "", "stderr": ""}
    for output in cell.get("outputs", ()):
        value = "".join(output.get("data", {}).get("text/plain", ""))
        streams[output.get("name", "stdout")] += "".join(output.get("text", "")) + (value and f"\n{value}\n")
    return "\n".join(streams.values())


def _in_memory(rows: Any, name: str) -> Page:
    """Return the page for a data frame of pandas or polars, a dict, a series, or any other rows."""
    if _is_frame(rows):
        return Page(name, rows.to_csv() if hasattr(rows, "to_csv") else rows.write_csv())
    if hasattr(rows, "items"):
        title = getattr(rows, "name", None)
        return Page(name, data={title: dict(rows.items())} if title else dict(rows.items()))
    if isinstance(rows, bytes) or not isinstance(rows, Iterable):
        raise BadValueError(
            f"`file` takes a path, an open file, or rows as lists, dicts or a data frame, not {shown(rows)}"
        )
    rows = [row._asdict() if hasattr(row, "_asdict") else row for row in rows]
    if any(isinstance(row, Mapping) or not isinstance(row, Iterable) for row in rows):
        return Page(name, data=rows)
    return Page(name, "\n".join(row.rstrip("\r\n") if isinstance(row, str) else as_line(row) for row in rows))
