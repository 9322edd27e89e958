"""A user's file as lines of text, whatever its encoding. A workbook gives a page of lines for each sheet."""

import codecs
import io
import os
import stat
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any, NamedTuple

from rollorstop.errors import BadFileError, BadValueError, TooLargeError
from rollorstop.game.limits import FILE_BYTES
from rollorstop.reading.workbook import SIGNATURES, sheets
from rollorstop.text import shown

File = str | os.PathLike[str] | IO[Any]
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


class Source(NamedTuple):
    name: str
    form: str
    pages: Iterable[Page]


@contextmanager
def opened(file: File) -> Iterator[Source]:
    """The file at a path, or what is left of an open one."""
    if not (isinstance(file, str | os.PathLike) or hasattr(file, "read")):
        raise BadValueError(f"the file must be a path or an open file, not {shown(file)}")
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
                    yield Source(name, f"{encoding} text", [Page(name, text)])
    except UnicodeError as error:
        raise BadFileError(f"{name} is not text in UTF-8, UTF-16 or Windows-1252: save it as UTF-8") from error
    except OSError as error:
        raise BadFileError(f"{name} cannot be read: {error.strerror or error}") from error


@contextmanager
def _seekable(file: File, name: str) -> Iterator[IO[bytes]]:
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
