"""Where an answer goes, and in which format."""

from __future__ import annotations

import io
import os
import stat
import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any

import click

from rollorstop.commands.files import check_writable, replacing
from rollorstop.commands.rule_options import Command
from rollorstop.commands.values import Value, one_of
from rollorstop.errors import BadFileError, BadValueError
from rollorstop.text import listing

if TYPE_CHECKING:
    from rollorstop.render.document import Answer, View

COMMON_FORMATS = ("table", "markdown", "csv", "json")
EXTENSIONS = {
    ".txt": "table",
    ".md": "markdown",
    ".markdown": "markdown",
    ".csv": "csv",
    ".json": "json",
    ".pdf": "pdf",
    ".html": "html",
    ".htm": "html",
    ".svg": "svg",
    ".graphml": "graphml",
    ".mmd": "mermaid",
    ".mermaid": "mermaid",
}


@dataclass(frozen=True)
class Output:
    format: str
    path: Path | None
    exact: bool

    def show(self, view: View[Answer], answer: Answer) -> None:
        self.write(view.text(answer, self.format, self.exact))

    def write(self, content: str | bytes) -> None:
        """Files and formats for programs are UTF-8; a table follows the terminal, and spells out what it lacks."""
        if isinstance(content, str):
            for_terminal = self.format == "table" and self.path is None
            content = content.encode(sys.stdout.encoding if for_terminal else "utf-8", "backslashreplace")
        if self.path is None:
            rest = memoryview(content)
            while rest:  # an unbuffered stream may take only a part
                rest = rest[sys.stdout.buffer.write(rest) :]
            sys.stdout.buffer.flush()
        else:
            with replacing(self.path, "output") as file:
                file.write(content)


def _format(stated: str | None, path: Path | None, formats: tuple[str, ...]) -> str:
    suffix = path.suffix.lower() if path else ""
    implied = EXTENSIONS.get(suffix)
    if stated and implied not in (None, "table", stated):
        raise BadValueError(f"`output` ends in {suffix}, but `format` is {stated}: leave out one, or make them agree")
    if suffix and not stated and implied not in formats:
        endings = {name: ending for ending, name in reversed(EXTENSIONS.items())}
        raise BadValueError(f"`output` takes a name ending in {listing(map(endings.get, formats), 'or')}, not {suffix}")
    return stated or implied or "table"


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
            path = None if output in (None, "-") else check_writable(str(output), "output")
            if path is None and sys.stdout is None:
                raise BadValueError("standard output is closed: give `output`")
            out = Output(_format(format, path, formats), path, exact)
            if out.format == "pdf" and path is None and sys.stdout.isatty():
                raise BadValueError("a PDF cannot go to the terminal: add `output` sheet.pdf")
            return command(out=out, **rest)

        return with_output

    return decorate


def input_file(file: str, out: Output) -> str | IO[bytes]:
    """The file to read, unless the answer would be written over it."""
    if file != "-":
        check_apart(out.path, file, "the input")
        return file
    if not sys.stdin:
        raise BadValueError("standard input is closed: give the name of a file")
    check_apart(out.path, sys.stdin.buffer, "the input")
    return sys.stdin.buffer


def check_apart(path: Path | None, other: str | IO[bytes] | None, what: str) -> None:
    """Refuse to write, to a path or else to standard output, into another file of the same run."""
    written = _identity(path or sys.stdout)
    if other and written and (written == _identity(other) or (path and _is_piped_from(other, path))):
        output = f"`output` {path}" if path else "the file that standard output goes to"
        raise BadFileError(f"{output} is also {what}: choose another name")


def _identity(file: Path | str | IO[Any]) -> object:
    """What all names of a file, and all streams on it, have in common. A pipe or a device has nothing to lose."""
    try:
        status = Path(file).stat() if isinstance(file, Path | str) else os.fstat(file.fileno())
    except FileNotFoundError:
        return os.path.realpath(str(file))
    except (OSError, ValueError):
        return None
    return (status.st_dev, status.st_ino) if stat.S_ISREG(status.st_mode) else None


def _is_piped_from(stream: object, path: Path) -> bool:
    """Does the stream start as the file does? Nothing else gives `cat n.csv | rollorstop score - -o n.csv` away."""
    if not isinstance(stream, io.BufferedReader) or stream.isatty():
        return False
    try:
        with path.open("rb") as file:
            start = file.read(512)
    except OSError:
        return False
    return bool(start) and stream.peek().startswith(start)
