"""A user's file as lines of text, whatever its encoding. A workbook gives a page of lines for each sheet."""

import codecs
import io
import json
import os
import stat
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any, NamedTuple

from rollorstop.errors import BadFileError, BadValueError, TooLargeError
from rollorstop.game.limits import FILE_BYTES
from rollorstop.reading.workbook import SIGNATURES, as_line, sheets
from rollorstop.text import shown

File = str | os.PathLike[str] | IO[Any] | Iterable[Any]  # or rows in memory: lists, dicts or a data frame
CHUNK = 2**20
MARKED = {
    codecs.BOM_UTF32_LE: "UTF-32",
    codecs.BOM_UTF32_BE: "UTF-32",
    codecs.BOM_UTF16_LE: "UTF-16",
    codecs.BOM_UTF16_BE: "UTF-16",
}


class Page(NamedTuple):
    name: str
    lines: Iterable[str]
    data: object = None  # lists and dicts, in place of lines


class Source(NamedTuple):
    name: str
    form: str
    pages: Iterable[Page]


@contextmanager
def opened(file: File) -> Iterator[Source]:
    """The file at a path, what is left of an open one, or rows in memory."""
    if not (isinstance(file, str | os.PathLike) or hasattr(type(file), "read") or hasattr(file, "fileno")):
        yield Source("the input", "data in memory", [_in_memory(file)])
        return
    name = os.fspath(file) if isinstance(file, str | os.PathLike) else "the input"
    try:
        with _seekable(file, name) as data:
            start = data.read(4096)
            data.seek(0)
            if start.startswith(SIGNATURES):
                yield Source(name, "a workbook", (Page(*sheet) for sheet in sheets(data, name)))
            else:
                encoding = _encoding(data, start, name)
                with io.TextIOWrapper(data, encoding) as text:
                    outputs = _notebook_outputs(text, name) if b'"cell_type"' in start else None
                    yield Source(name, "a notebook" if outputs else f"{encoding} text", outputs or [Page(name, text)])
    except UnicodeError as error:
        raise BadFileError(f"{name} is not text in UTF-8, UTF-16 or Windows-1252: save it as UTF-8") from error
    except OSError as error:
        raise BadFileError(f"{name} cannot be read: {error.strerror or error}") from error


def _in_memory(rows: Any) -> Page:
    if hasattr(rows, "columns") and (as_csv := getattr(rows, "to_csv", None) or getattr(rows, "write_csv", None)):
        return Page("the input", as_csv().splitlines())  # pandas or polars
    if hasattr(rows, "items"):  # a dict, or a series of pandas
        return Page("the input", [], {getattr(rows, "name", None) or "": dict(rows.items())})
    if isinstance(rows, bytes) or not isinstance(rows, Iterable):
        raise BadValueError(
            f"`file` takes a path, an open file, or rows as lists, dicts or a data frame, not {shown(rows)}"
        )
    rows = [row._asdict() if hasattr(row, "_asdict") else row for row in rows]
    if any(isinstance(row, Mapping) or not isinstance(row, Iterable) for row in rows):
        return Page("the input", [], rows)
    return Page("the input", [row if isinstance(row, str) else as_line(row) for row in rows])


def _notebook_outputs(text: IO[str], name: str) -> list[Page] | None:
    """What each cell printed. The code and the notes between are no results."""
    with suppress(ValueError, LookupError, TypeError, AttributeError, RecursionError):
        pages = []
        for number, cell in enumerate(json.load(text)["cells"], 1):
            texts = (each.get("text") or each.get("data", {}).get("text/plain", "") for each in cell.get("outputs", ()))
            pages.append(Page(f"{name}, cell {number}", "\n".join(map("".join, texts)).splitlines()))
        return pages
    text.seek(0)
    return None


@contextmanager
def _seekable(file: Any, name: str) -> Iterator[IO[bytes]]:
    """The encoding is known only once all bytes are seen, so a pipe is first copied to disk."""
    if not isinstance(file, str | os.PathLike):
        with _copied(file, name) as copy:
            yield copy
        return
    if "\0" in name:
        raise BadFileError(f"{shown(name)} cannot be the name of a file")
    with Path(file).open("rb") as data:
        status = os.fstat(data.fileno())
        _check_size(status.st_size, name)
        if stat.S_ISREG(status.st_mode):
            yield data
        else:
            with _copied(data, name) as copy:
                yield copy


@contextmanager
def _copied(stream: IO[Any], name: str) -> Iterator[IO[bytes]]:
    with tempfile.TemporaryFile() as copy:
        while chunk := stream.read(CHUNK):
            copy.write(chunk.encode() if isinstance(chunk, str) else chunk)
            _check_size(copy.tell(), name)
        copy.seek(0)
        yield copy


def _check_size(size: int, name: str) -> None:
    if size > FILE_BYTES:
        raise TooLargeError(f"{name} is over the limit of {FILE_BYTES // 10**6} MB: use fewer rows, or a summary")


def _encoding(data: IO[bytes], start: bytes, name: str) -> str:
    for mark, encoding in MARKED.items():
        if start.startswith(mark):
            return encoding
    even, odd = start[::2].count(0), start[1::2].count(0)
    if abs(even - odd) > len(start) / 8:
        return "UTF-16-LE" if odd > even else "UTF-16-BE"
    if even or odd or start.startswith(b"%PDF"):
        raise BadFileError(f"{name} has binary data, and is no workbook: save it as CSV, JSON, xlsx or ods")
    try:
        for _ in codecs.iterdecode(iter(lambda: data.read(CHUNK), b""), "utf-8"):
            pass
    except UnicodeDecodeError:
        return "Windows-1252"
    finally:
        data.seek(0)
    return "UTF-8"
