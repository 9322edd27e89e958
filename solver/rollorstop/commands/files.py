"""Writing files so that a failed run leaves an existing one as it was."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from rollorstop.errors import BadFileError


def check_writable(name: str, option: str) -> Path:
    """The path, unless it is already clear that writing to it would fail."""
    path = Path(name)
    with _explained(path, option):
        if path.is_dir() or name.endswith(("/", os.sep)):
            raise BadFileError(f"`{option}` {name} is a folder: give the name of a file")
        if not path.absolute().parent.is_dir():
            raise BadFileError(f"`{option}` {name}: there is no folder {path.parent}; make it first")
        holder = path if path.exists() else path.absolute().parent
        if not (os.access(holder, os.W_OK) and holder.stat().st_mode & 0o222):
            raise BadFileError(f"`{option}` {name} is read-only: choose another place")
    return path


def check_apart(path: Path | None, other: Path | str | None, what: str) -> None:
    """Refuse an output that would replace another file of the same run."""
    if path and other and other != "-":
        both_exist = os.path.exists(path) and os.path.exists(other)  # noqa: PTH110 (never raises)
        if path.samefile(other) if both_exist else os.path.realpath(path) == os.path.realpath(other):
            raise BadFileError(f"`output` {path} is also {what}: choose another name")


@contextmanager
def replacing(path: Path, option: str) -> Iterator[BinaryIO]:
    """A file that takes the path's place once it is whole."""
    with _explained(path, option):
        if path.exists() and not path.is_file():  # a device or a pipe cannot be replaced
            with path.open("wb") as stream:
                yield stream
            return
        real = Path(os.path.realpath(path))
        draft = real.with_name(f".rollorstop-{secrets.token_hex(6)}")
        try:
            with draft.open("xb") as file:
                yield file
            if real.exists():
                shutil.copymode(real, draft)
            draft.replace(real)
        finally:
            draft.unlink(missing_ok=True)


@contextmanager
def _explained(path: Path, option: str) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise BadFileError(f"`{option}` {path} cannot be written: {error.strerror}") from error
