"""How the command ends when it is told to: at once, without a traceback, and leaving no draft file.

The handler raises nothing. An exception could land within the import of a library, which may print it or drop it.
"""

import os
import signal
import sys
from contextlib import suppress

from rollorstop.show.files import discard_drafts

INTERRUPTED = 130
STANDARD_ERROR = 2


def end_cleanly_on_signals() -> None:
    for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"):
        number = getattr(signal, name, None)  # Windows has only some
        if number and signal.getsignal(number) is not signal.SIG_IGN:  # as under nohup
            signal.signal(number, _end)


def _end(number: int, _frame: object) -> None:
    discard_drafts()
    if number == signal.SIGINT:
        past_the_progress_bar = b"\n" if os.isatty(STANDARD_ERROR) else b""
        if sys.stderr:  # if it was closed, its number may belong to an output by now
            with suppress(OSError):
                os.write(STANDARD_ERROR, past_the_progress_bar + b"rollorstop: interrupted\n")
        os._exit(INTERRUPTED)
    signal.signal(number, signal.SIG_DFL)
    signal.raise_signal(number)
    os._exit(128 + number)  # the first process of a container outlives its own signal
