"""`fairness` on several cores: the same answer, and no process unasked or left behind."""

import os
import signal
import subprocess
import sys
import time
from contextlib import suppress

import psutil
import pytest

from rollorstop import BadValueError, Rules, fairness, processes
from rollorstop.questions.fairness import many_matches

GAMES = [Rules(target, players) for target in (7, 8) for players in (2, 3)]


@pytest.fixture
def workers(monkeypatch):
    """The processes that are started. Any work is worth some here."""
    started = []
    monkeypatch.setattr(many_matches, "WORTH_PROCESSES", 0)
    monkeypatch.setattr(
        processes, "Popen", lambda *line, **rest: started.append(subprocess.Popen(*line, **rest)) or started[-1]
    )
    return started


def test_the_library_starts_processes_only_when_asked_and_they_leave_it_nothing_to_solve(workers, monkeypatch):
    alone = fairness(GAMES)
    assert workers == []
    monkeypatch.setattr(many_matches, "match_value", lambda profile: pytest.fail("the parent solved a match"))
    assert fairness(GAMES, processes=99) == alone
    assert [worker.returncode is not None for worker in workers] == [True] * many_matches.MOST_PROCESSES


@pytest.mark.usefixtures("workers")
@pytest.mark.parametrize(
    ("name", "value"), [("sys.executable", "/no/such/python"), ("rollorstop.processes.WORK", "print('gone')")]
)
def test_what_other_processes_leave_undone_is_done_here(monkeypatch, name, value):
    alone = fairness(GAMES)
    monkeypatch.setattr(name, value)
    assert fairness(GAMES, processes=2) == alone


def test_a_bad_number_of_processes():
    with pytest.raises(BadValueError, match="`processes` takes a whole number"):
        fairness(GAMES, processes=0)


@pytest.mark.skipif(sys.platform != "linux" or len(os.sched_getaffinity(0)) < 2, reason="needs signals and two cores")
@pytest.mark.parametrize(
    ("send", "name", "says"),
    [
        ("killpg", "SIGINT", b"rollorstop: interrupted\n"),  # as Ctrl-C does, to workers that are still starting
        ("kill", "SIGINT", b"rollorstop: interrupted\n"),
        ("kill", "SIGKILL", b""),
    ],
)
def test_no_process_outlives_the_command_or_says_anything(send, name, says):
    line = [sys.executable, "-m", "rollorstop", "fairness", "--format", "json"]
    with subprocess.Popen(line, stdout=subprocess.PIPE, stderr=subprocess.PIPE, start_new_session=True) as command:
        while len(children := psutil.Process(command.pid).children()) < 2:
            with suppress(subprocess.TimeoutExpired):
                assert command.wait(0.02) is None, "it started no processes"
        getattr(os, send)(command.pid, getattr(signal, name))
        assert command.communicate(timeout=60) == (b"", says)
    for child in children:
        with suppress(psutil.NoSuchProcess):
            while child.status() != psutil.STATUS_ZOMBIE:
                assert psutil.wait_procs([child], timeout=0.05)[0] or time.time() < child.create_time() + 60
