"""Work in other processes, which say nothing, and never outlive the one that starts them.

They are plain subprocesses, started alike on every system. `multiprocessing` would leave its semaphores behind when a
signal ends the command, and where it does not fork, it runs the user's script again.
"""

import os
import pickle
import sys
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from queue import SimpleQueue
from subprocess import DEVNULL, PIPE, Popen
from threading import Thread
from typing import Any, TypeVar

Job = TypeVar("Job")
Answer = TypeVar("Answer")

WORK = "from rollorstop.processes import work; work()"


def in_processes(solve: Callable[[Job], Answer], jobs: Iterable[Job], processes: int) -> Iterator[Answer]:
    """Yield each job's answer in order. If the system starts no processes, or ends one, the rest is left undone."""
    idle: SimpleQueue[Popen[bytes]] = SimpleQueue()

    def answer(job: Job) -> Any:
        worker = idle.get()
        assert worker.stdin
        assert worker.stdout
        try:
            pickle.dump((solve, job), worker.stdin)
            worker.stdin.flush()
            return pickle.load(worker.stdout)
        finally:
            idle.put(worker)

    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    line = [sys.executable, "-P", "-c", WORK]
    with suppress(Exception), ExitStack() as stack:  # a fault of the job itself comes up again where it is then done
        threads = stack.enter_context(ThreadPoolExecutor(processes))
        for _ in range(processes):
            worker = stack.enter_context(Popen(line, stdin=PIPE, stdout=PIPE, stderr=DEVNULL, env=environment))
            stack.callback(worker.kill)
            idle.put(worker)
        stack.callback(threads.shutdown, wait=False, cancel_futures=True)
        yield from threads.map(answer, jobs)


def work() -> None:
    """Answer the jobs on standard input. When that closes, as it does however the parent ends, end at once."""
    jobs: SimpleQueue[Any] = SimpleQueue()

    def listen() -> None:
        try:
            while True:
                jobs.put(pickle.load(sys.stdin.buffer))
        finally:
            os._exit(0)

    Thread(target=listen, daemon=True).start()
    while True:
        solve, job = jobs.get()
        pickle.dump(solve(job), sys.stdout.buffer)
        sys.stdout.buffer.flush()
