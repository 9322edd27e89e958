"""Files are written so that a failed run leaves an existing one as it was."""

import os
import re
import shutil
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, NamedTuple

from rollorstop.errors import BadFileError

MOST_LINKS = 40  # as on Linux
_DESCRIPTOR = re.compile(r"(?:/dev|(/proc/[0-9]+)(?:/task/[0-9]+)?)/fd/([0-9]{1,9})")
_drafts: dict[Path, Callable[[], object]] = {}  # the files being written, with the function that closes each


class Folder(NamedTuple):
    """Files that belong together, by name. The one that is their `mark` shows that a folder has an earlier copy."""

    files: Mapping[str, bytes]
    mark: str


Written = str | bytes | Folder


def check_writable(name: str, option: str, as_folder: bool = False) -> Path:
    """Return the path of this name, or raise BadFileError if it is already clear that writing to it would fail."""
    path = Path(name)
    with _explained(path, option):
        if as_folder and (not name or (path.exists() and not path.is_dir())):
            raise BadFileError(f"`{option}` {name} is no folder: give the name of one, which may be new")
        if not as_folder and (path.is_dir() or name.endswith(("/", os.sep))):
            raise BadFileError(f"`{option}` {name} is a folder: give the name of a file")
        if not path.absolute().parent.is_dir():
            raise BadFileError(f"`{option}` {name}: there is no folder {path.parent}; make it first")
        holder = path if path.exists() else path.absolute().parent
        if not (os.access(holder, os.W_OK) and holder.stat().st_mode & 0o222):
            raise BadFileError(f"`{option}` {name} is read-only: choose another place")
    return path


def write_output(path: Path, content: Written) -> None:
    """Write the output file, with text as UTF-8, or the files of a folder."""
    if isinstance(content, Folder):
        _write_folder(path, content)
        return
    with replacing(path, "output") as file:
        file.write(content.encode("utf-8", "backslashreplace") if isinstance(content, str) else content)


def _write_folder(path: Path, folder: Folder) -> None:
    """Write the files, over an earlier copy but over nothing else. None takes its place until all are whole."""
    with _explained(path, "output"), ExitStack() as drafts:
        taken = [name for name in folder.files if (path / name).exists()]
        if taken and folder.mark not in taken:
            raise BadFileError(f"`output` {path} has its own {taken[0]}: move that away, or choose another folder")
        path.mkdir(exist_ok=True)
        for name, content in folder.files.items():
            file = drafts.enter_context(replacing(path / name, "output"))
            file.write(content)
            file.flush()


def discard_drafts() -> None:
    """Remove the files that are being written, for a process that is about to end."""
    for draft, close in list(_drafts.items()):
        with suppress(OSError):
            close()  # Windows removes no open file
        with suppress(OSError):
            draft.unlink()


@contextmanager
def replacing(path: Path, option: str) -> Iterator[BinaryIO]:
    """Yield a file that takes the path's place once it is whole, or else the stream that the path stands for."""
    with _explained(path, option):
        if stream := _opened_stream(path):
            with stream:
                yield stream
            return
        real = Path(os.path.realpath(path))
        draft = real.with_name(f".rollorstop-{os.urandom(6).hex()}")
        _drafts[draft] = lambda: None
        try:
            with draft.open("xb") as file:
                _drafts[draft] = file.raw.close  # not the buffer, which a signal may find in use
                yield file
            if real.exists():
                shutil.copymode(real, draft)
            draft.replace(real)
        finally:
            draft.unlink(missing_ok=True)
            del _drafts[draft]


def _opened_stream(path: Path) -> BinaryIO | None:
    """Return the descriptor, device or pipe that the path stands for, which cannot be replaced; or None for a file."""
    descriptor = _named_descriptor(path)
    if not descriptor:
        return path.open("wb") if path.exists() and not path.is_file() else None
    process = descriptor[1]
    number = int(descriptor[2])
    if process not in (None, os.path.realpath("/proc/self")):
        return path.open("ab")
    if printed := {1: sys.stdout, 2: sys.stderr}.get(number):
        printed.flush()  # what was printed earlier comes first
    return os.fdopen(number, "wb", closefd=False)  # opening it by name would lose its place in the file


def _named_descriptor(path: Path) -> re.Match[str] | None:
    """Return the process and number in a name such as /dev/fd/1, if the path is one or its links lead through one."""
    for _ in range(MOST_LINKS):
        path = Path(os.path.realpath(path.parent), path.name)
        descriptor = _DESCRIPTOR.fullmatch(str(path))
        if descriptor or not path.is_symlink():
            return descriptor
        path = path.parent / path.readlink()
    return None


@contextmanager
def _explained(path: Path, option: str) -> Iterator[None]:
    """Turn the system's errors into a BadFileError that names the option and the path."""
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise BadFileError(f"`{option}` {path} cannot be written: {error.strerror}") from error
