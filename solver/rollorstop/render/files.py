"""Writing files so that a failed run leaves an existing one as it was."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from rollorstop.errors import BadFileError

_drafts: set[Path] = set()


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


def write_file(path: Path, content: str | bytes) -> None:
    with replacing(path, "output") as file:
        file.write(content.encode("utf-8", "backslashreplace") if isinstance(content, str) else content)


def discard_drafts() -> None:
    """Remove the files that are being written, for a process that is about to end."""
    for draft in list(_drafts):
        with suppress(OSError):
            draft.unlink()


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
        _drafts.add(draft)
        try:
            with draft.open("xb") as file:
                yield file
            if real.exists():
                shutil.copymode(real, draft)
            draft.replace(real)
        finally:
            draft.unlink(missing_ok=True)
            _drafts.discard(draft)


@contextmanager
def _explained(path: Path, option: str) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise BadFileError(f"`{option}` {path} cannot be written: {error.strerror}") from error
