"""The command, and how it ends: 0 done, 1 a mismatch, 2 refused."""

import errno
import os
import sys
import threading
from collections.abc import Iterable, Sequence
from typing import Any

import click

from rollorstop import __version__
from rollorstop.commands import (
    advise,
    bust,
    chain,
    compare,
    explain,
    fairness,
    hidden,
    match,
    pattern,
    round,
    score,
    serve,
    sheet,
    simulate,
    variant,
    verify,
)
from rollorstop.commands.options import examples
from rollorstop.commands.output import Expendable, tell
from rollorstop.commands.signals import end_cleanly_on_signals
from rollorstop.errors import RollOrStopError
from rollorstop.meter import running
from rollorstop.progress import watcher
from rollorstop.text import with_flags

REFUSED, PIPE_CLOSED = 2, 141
BY_PURPOSE = {
    "Play well": [sheet.sheet, serve.serve, advise.advise, score.score],
    "Understand the odds": [explain.explain, pattern.pattern, bust.bust, round.round_, chain.chain],
    "Make the game fair": [fairness.fairness, match.match, hidden.hidden],
    "Try house rules": [compare.compare, variant.variant],
    "Test a simulator": [simulate.simulate, verify.verify],
}
COMMANDS = [command for commands in BY_PURPOSE.values() for command in commands]


class _Commands(click.Group):
    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        width = max(map(len, self.commands))
        for purpose, commands in BY_PURPOSE.items():
            with formatter.section(purpose):
                formatter.write_dl([(f"{each.name:{width}}", each.get_short_help_str(100)) for each in commands])


@click.group(
    cls=_Commands,
    commands=COMMANDS,
    context_settings={"help_option_names": ["-h", "--help"]},
    epilog=examples("", "sheet -o sheet.pdf", "explain --target 9", "fairness --target 12", "verify --help"),
)
@click.version_option(__version__, message="rollorstop %(version)s")
def rollorstop() -> None:
    """The exact solver for a family dice game: throw a die, add up, and get closest to the target without
    going over. Without a command, it prints the cheat sheet."""


def main() -> None:
    end_cleanly_on_signals()
    if sys.stderr:
        sys.stderr = Expendable(sys.stderr)  # also for progress bars, warnings and Python's last flush
        if sys.stderr.isatty():
            watcher.set(_progress_bar)
    sys.exit(run(sys.argv[1:]))


def run(arguments: Sequence[str]) -> int:
    """Run one command line, and return its exit status."""
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in ("-h", "--help", "--version")):
        arguments = ["sheet", *arguments]
    try:
        # One meter holds all that a command does, from reading to writing, within the memory.
        with running(), rollorstop.make_context("rollorstop", list(arguments)) as context:
            return int(rollorstop.invoke(context) or 0)
    except click.exceptions.Exit as done:
        return done.exit_code
    except click.ClickException as error:
        if isinstance(error, click.NoSuchOption) and error.option_name == "--variant":
            return _refuse("only sheet, fairness and verify take --variant, and `variant NAME` solves one round")
        return _refuse(f"{error.format_message()} See --help.")
    except RollOrStopError as error:
        return _refuse(with_flags(str(error)))
    except MemoryError:
        return _refuse("this machine ran out of memory: try a lower --target, or fewer --players or --rounds")
    except OSError as error:  # files explain themselves, so this is standard output
        if sys.stdout:
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python fails again as it exits
        return PIPE_CLOSED if _is_closed_pipe(error) else _refuse(f"cannot write: {error.strerror}")


def _is_closed_pipe(error: OSError) -> bool:
    """Windows reports a closed pipe as an invalid argument."""
    return isinstance(error, BrokenPipeError) or (sys.platform == "win32" and error.errno == errno.EINVAL)


def _refuse(message: str) -> int:
    tell(message)
    return REFUSED


def _progress_bar(steps: Iterable[Any], label: str) -> Iterable[Any]:
    from tqdm import tqdm

    tqdm.set_lock(threading.RLock())  # its own lock is a semaphore, which a signal would leave behind
    return tqdm(steps, desc=label, delay=1.5, leave=False, unit="")
