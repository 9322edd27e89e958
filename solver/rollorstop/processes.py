"""Work in other processes, which show no progress and never outlive the one that starts them."""

import multiprocessing
import os
import signal
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import suppress
from contextvars import Context
from functools import partial
from threading import Thread
from typing import TypeVar

Job = TypeVar("Job")
Answer = TypeVar("Answer")


def in_processes(solve: Callable[[Job], Answer], jobs: Iterable[Job], processes: int) -> Iterator[Answer]:
    """Yield each job's answer in order. If the system starts no processes, or ends one, the rest is left undone."""
    with (
        suppress(OSError, NotImplementedError, BrokenExecutor),
        ProcessPoolExecutor(processes, initializer=_begin) as pool,
    ):
        yield from pool.map(partial(_afresh, solve), jobs)


def _afresh(solve: Callable[[Job], Answer], job: Job) -> Answer:
    """Return the job's answer, without the meter and the progress bars that a fork inherits."""
    return Context().run(solve, job)


def _begin() -> None:
    """Leave Ctrl-C to the parent, and end when the parent does, however it does."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(1)
