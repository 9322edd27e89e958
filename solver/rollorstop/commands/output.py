"""Where an answer goes, and in which format."""

from __future__ import annotations

import io
import os
import shutil
import stat
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import wraps
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any, TextIO

import click

from rollorstop.commands.rule_options import Command
from rollorstop.commands.values import Value, one_of
from rollorstop.errors import BadFileError, BadValueError
from rollorstop.files.section import FILE_BYTES
from rollorstop.show.files import Folder, Written, check_writable, write_output
from rollorstop.show.formats import CHART_FORMATS, COMMON_FORMATS, FOLDER_FORMATS, chosen_format
from rollorstop.text import WIDTH, harmless, listing

if TYPE_CHECKING:
    from rollorstop.show.result import Presentable

NARROWEST = 30  # terminal that text is fitted to: a label and a column of numbers need that much
BINARY_FORMATS = {"pdf": "sheet.pdf", "png": "chart.png"}  # with a name to suggest for the file


@dataclass(frozen=True)
class Output:
    """This says in which `format` an answer is written, and to which `path`; with None, to standard output."""

    format: str
    path: Path | None
    exact: bool

    def show(self, answer: Presentable, **options: object) -> None:
        """Write an answer, with the options that are its command's own."""
        if self.format in CHART_FORMATS:
            _calm_matplotlib()
        width = WIDTH if self.path else min(WIDTH, max(NARROWEST, shutil.get_terminal_size().columns))
        self.write(answer.written(self.format, self.exact, width, **options))

    def write(self, content: Written) -> None:
        """Files and formats for programs are UTF-8; a table follows the terminal, and spells out what it lacks."""
        if self.path:
            write_output(self.path, content)
            return
        assert not isinstance(content, Folder)
        if isinstance(content, str):
            content = content.encode(sys.stdout.encoding if self.format == "table" else "utf-8", "backslashreplace")
        rest = memoryview(content)
        while rest:  # an unbuffered stream may take only a part
            rest = rest[sys.stdout.buffer.write(rest) :]
        sys.stdout.buffer.flush()


def _calm_matplotlib() -> None:
    """Keep the user's setup of matplotlib, of which a chart needs nothing, from making it complain or fail to load."""
    import logging

    logging.getLogger("matplotlib").setLevel(logging.ERROR)  # it tells of its font cache and its folders
    os.environ.pop("MPLBACKEND", None)  # a notebook hands down its own, which may not be installed here


class Expendable:
    """A stream that drops what it cannot write, so that its failure never changes the exit status."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def write(self, text: str) -> int:
        with suppress(OSError):
            self._stream.write(text)
        return len(text)

    def flush(self) -> None:
        with suppress(OSError):
            self._stream.flush()

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)


def tell(message: str) -> None:
    """Write a line to standard error, if there is one."""
    if sys.stderr:
        sys.stderr.write(f"rollorstop: {harmless(message)}\n")


def output_options(*more_formats: str) -> Callable[[Command], Command]:
    """Add the output's options to a command, which gets them as `out`, checked before any work is done."""
    formats = (*COMMON_FORMATS, *more_formats)

    def decorate(command: Command) -> Command:
        @click.option(
            "--format", type=Value("NAME", one_of(formats)), help=f"{listing(formats, 'or')}. [default: table]"
        )
        @click.option("--output", "-o", metavar="FILE", help="Write to a file; its extension picks the format.")
        @click.option("--exact", is_flag=True, help="Fractions in place of percentages.")
        @wraps(command)
        def with_output(format: str | None, output: str | None, exact: bool, **rest: Any) -> Any:
            path = None if output in (None, "-") else check_writable(str(output), "output", format in FOLDER_FORMATS)
            if path is None and format in FOLDER_FORMATS:
                raise BadValueError(f"`format` {format} writes several files: add `output` with a folder's name")
            if path is None and sys.stdout is None:
                raise BadValueError("standard output is closed: give `output`")
            out = Output(chosen_format(format, path, formats), path, exact)
            if out.format in BINARY_FORMATS and path is None and sys.stdout.isatty():
                name = BINARY_FORMATS[out.format]
                raise BadValueError(f"a {out.format.upper()} cannot go to the terminal: add `output` {name}")
            return command(out=out, **rest)

        return with_output

    return decorate


def input_file(file: str, out: Output) -> str | IO[bytes]:
    """Return the file to read, unless the answer would be written over it."""
    if file != "-":
        check_apart(out.path, file, "the input")
        return file
    if not sys.stdin:
        raise BadValueError("standard input is closed: give the name of a file")
    check_apart(out.path, sys.stdin.buffer, "the input")
    if not (out.path and out.path.is_file()):
        return sys.stdin.buffer
    # Only its content gives `cat n.csv | rollorstop score - -o n.csv` away.
    content = sys.stdin.buffer.read(FILE_BYTES + 1)
    if content and len(content) == out.path.stat().st_size and content == out.path.read_bytes():
        raise BadFileError(f"`output` {out.path} is also the input: choose another name")
    return io.BytesIO(content)


def check_apart(path: Path | None, other: str | IO[bytes] | None, what: str) -> None:
    """Refuse to write, to a path or else to standard output, into another file of the same run."""
    written = _identity(path or sys.stdout)
    if other and written and written == _identity(other):
        output = f"`output` {path}" if path else "the file that standard output goes to"
        raise BadFileError(f"{output} is also {what}: choose another name")


def _identity(file: Path | str | IO[Any]) -> object:
    """Return what all names of a file, and all streams on it, share. A pipe or a device has nothing to lose: None."""
    try:
        status = Path(file).stat() if isinstance(file, Path | str) else os.fstat(file.fileno())
    except FileNotFoundError:
        return os.path.realpath(str(file))
    except (OSError, ValueError):
        return None
    return (status.st_dev, status.st_ino) if stat.S_ISREG(status.st_mode) else None
