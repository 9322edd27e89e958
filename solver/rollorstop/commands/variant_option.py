"""A variant as the command line names it: one of ours, or a class in a Python file. No other file is ever run."""

import re
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from inspect import signature
from pathlib import Path
from types import ModuleType
from typing import Any

import click

from rollorstop.commands.output import Output, check_apart
from rollorstop.errors import BadFileError, BadValueError, RollOrStopError
from rollorstop.game.named_variants import VARIANTS
from rollorstop.game.rules import Rules
from rollorstop.game.variant import Variant
from rollorstop.text import listing, shown

MODULE = "house_rule"  # the name under which a user's file runs
NAMES = f"{', '.join(VARIANTS)}, or a .py file with a Variant of your own"

variant_option = click.option("--variant", metavar="NAME", help=f"A house rule for one round: {NAMES}.")


@contextmanager
def named_variant(name: str, out: Output) -> Iterator[type[Variant]]:
    """Give the class that a name means. Until the block ends, an error in a user's file is told with its line."""
    found = re.fullmatch(r"(?is)(.+\.py)(?::(\w+))?", name.strip())
    if not found:
        if name.strip().lower() not in VARIANTS:
            raise BadValueError(f"name a variant: {NAMES}" + (f"; not {shown(name)}" if name else ""))
        yield VARIANTS[name.strip().lower()]
        return
    path = Path(found[1])
    check_apart(out.path, found[1], "the variant")
    try:
        with redirect_stdout(sys.stderr):  # what the file prints is no part of the answer
            yield _class_in(_run(path), path, found[2])
    except MemoryError:
        raise
    except (Exception, SystemExit) as error:
        raise _with_its_line(error, path) from None


@contextmanager
def with_variant(games: list[Rules], name: str | None, out: Output) -> Iterator[list[Any]]:
    """Give the games under the variant of this name, or as they are if there is none."""
    if name is None:
        yield games
        return
    with named_variant(name, out) as kind:
        yield list(map(kind, games))


def _run(path: Path) -> ModuleType:
    """Run a file as a module. As under `python`, it can import the files beside it."""
    try:
        source = path.read_bytes()
    except OSError as error:
        raise BadFileError(f"cannot read {path}: {error.strerror}") from None
    module = sys.modules[MODULE] = ModuleType(MODULE)  # a dataclass looks its module up there
    module.__file__ = str(path)
    sys.path.append(folder := str(path.resolve().parent))
    try:
        exec(compile(source, path, "exec", dont_inherit=True), vars(module))
    finally:
        sys.path.remove(folder)
    return module


def _class_in(module: ModuleType, path: Path, chosen: str | None) -> type[Variant]:
    """Return the one variant that a file defines, or the one that is `chosen`."""
    kinds = (each for each in vars(module).values() if isinstance(each, type) and issubclass(each, Variant))
    own = {kind.__name__: kind for kind in kinds if kind.__module__ == MODULE}
    if not own:
        raise BadFileError(f"{path} has no subclass of Variant: begin one with `class MyRule(Variant):`")
    if chosen not in own and (chosen or len(own) > 1):
        lacking = f", but no {chosen}" if chosen else ""
        raise BadFileError(f"{path} has {listing(own)}{lacking}: pick one, as in {path}:{list(own)[-1]}")
    kind = own[chosen or min(own)]
    try:
        signature(kind).bind("rules")
    except TypeError:
        raise BadFileError(
            f"{path}: {kind.__name__}() gets only the rules: give its other settings a default"
        ) from None
    return kind


def _with_its_line(error: BaseException, path: Path) -> BaseException:
    """Return an error as a refusal that names the last line of the user's file that it came through, if any."""
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename == str(path)]
    if isinstance(error, SyntaxError) and not frames:
        where = f"{path}, line {error.lineno}" if error.lineno else path
        return BadFileError(f"{where}: {error.msg}" + (f", in: {error.text.strip()}" if error.text else ""))
    if not frames:
        return error
    what = str(error) if isinstance(error, RollOrStopError) else traceback.format_exception_only(error)[-1].strip()
    return BadFileError(f"{path}, line {frames[-1].lineno}: {what}, in: {frames[-1].line}")
