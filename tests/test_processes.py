"""`fairness` on several cores: the same answer, and no process unasked or left behind."""

import os
import signal
import subprocess
import sys
from contextlib import suppress

import psutil
import pytest

from rollorstop import BadValueError, Rules, fairness, processes
from rollorstop.answers import many_matches

GAMES = [Rules(target, players) for target in (7, 8) for players in (2, 3)]


@pytest.fixture
def pools(monkeypatch):
    """The sizes of the pools that are started. Any work is worth one here."""
    started, pool = [], processes.ProcessPoolExecutor
    monkeypatch.setattr(many_matches, "WORTH_PROCESSES", 0)
    monkeypatch.setattr(
        processes, "ProcessPoolExecutor", lambda size, **rest: started.append(size) or pool(size, **rest)
    )
    return started


def test_the_library_starts_processes_only_when_asked_and_the_answer_is_the_same(pools):
    alone = fairness(GAMES)
    assert pools == []
    assert (fairness(GAMES, processes=2), pools) == (alone, [2])


def test_processes_that_solve_leave_nothing_to_the_parent(pools, monkeypatch):
    alone, parent, solve = fairness(GAMES), os.getpid(), many_matches.match_value
    monkeypatch.setattr(many_matches, "match_value", lambda profile: os.getpid() != parent and solve(profile))
    assert (fairness(GAMES, processes=99), pools) == (alone, [many_matches.MOST_PROCESSES])


@pytest.mark.usefixtures("pools")
@pytest.mark.parametrize("trouble", ["no processes", "killed"])
def test_what_other_processes_leave_undone_is_done_here(monkeypatch, trouble):
    alone, parent, solve = fairness(GAMES), os.getpid(), many_matches.match_value

    def refused(*_, **__):
        raise OSError("no semaphores on this system")

    if trouble == "killed":
        monkeypatch.setattr(
            many_matches, "match_value", lambda each: solve(each) if os.getpid() == parent else os._exit(9)
        )
    else:
        monkeypatch.setattr(processes, "ProcessPoolExecutor", refused)
    assert fairness(GAMES, processes=2) == alone


def test_a_bad_number_of_processes():
    with pytest.raises(BadValueError, match="`processes` takes a whole number"):
        fairness(GAMES, processes=0)


@pytest.mark.skipif(sys.platform != "linux" or len(os.sched_getaffinity(0)) < 2, reason="needs signals and two cores")
@pytest.mark.parametrize(("name", "says"), [("SIGINT", b"rollorstop: interrupted\n"), ("SIGKILL", b"")])
def test_no_process_outlives_the_command(name, says):
    line = [sys.executable, "-m", "rollorstop", "fairness"]
    with subprocess.Popen(line, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as command:
        while len(psutil.Process(command.pid).children()) < 2:
            with suppress(subprocess.TimeoutExpired):
                assert command.wait(0.02) is None, "it started no processes"
        command.send_signal(getattr(signal, name))
        assert command.communicate(timeout=60) == (b"", says)  # which waits for all that share these pipes
