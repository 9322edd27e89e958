"""The meter stops every kind of job at the line, and a refusal's advice can be followed. The lines are lowered here."""

import re
import subprocess
import sys

import pytest

from rollorstop import Rules, TooLargeError, meter, solve_match
from rollorstop.meter import SECOND, Size, attempt, charge, metered, reserve, running

# Each has rules of its own, so that no other test has left its answer in a cache.
JOBS = [
    "round --target 201 --players 9",
    "sheet --target 202 --players 8",
    "sheet --target 43 --players 2 --scoring totals",
    "sheet --target 44 --players 4 -o page.html",
    "bust --target 203",
    "advise --target 904 --players 9 --total 3",
    "explain --target 205 --players 9",
    "chain --target 206 --players 1",
    "chain --target 27 --players 1 --symbolic",
    "compare --target 207 --players 5 --ties all",
    "fairness --target 208 --players 9",
    "hidden --target 209 --players 9",
    "variant bank --target 11",
    "match --target 11 --players 5 --rounds 5",
    "match --target 11 --players 5 --rounds 7 --play sheet",
    "match --target 11 --players 5 --first-to 4",
    "match --target 11 --scoring totals --first-to 300",
    "match --target 11 --players 4 --rounds 5 --even-for 1",
    "simulate --target 11 --players 5 --rounds 5 --games 10",
    "verify --target 11 --players 5 --rounds 5 --games 50 --wins 10,10,10,10,10",
]


@pytest.fixture
def unforeseen(monkeypatch):
    """No estimate refuses anything, so that only the meter can."""
    monkeypatch.setattr(meter, "FAR", float("inf"))


@pytest.mark.usefixtures("unforeseen")
@pytest.mark.parametrize("line", JOBS)
def test_every_job_is_stopped_by_the_work_that_it_does(cli, monkeypatch, tmp_path, line):
    monkeypatch.setattr(meter, "MOST_OPERATIONS", SECOND / 100)
    status, out, err = cli(line)
    assert (status, out, err.count("\n"), list(tmp_path.iterdir())) == (2, "", 1, [])
    assert "would take more than ten minutes: try " in err


@pytest.mark.skipif(sys.platform != "linux", reason="reads the peak from /proc")
@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ("--target 11 --players 7 --scoring totals --max-rolls 2 --rounds 2", 2),
        ("--target 15 --players 8 --rounds 5", 2),
        ("--target 15 --players 9 --rounds 8 --play sheet", 2),
        ("--target 3 --players 13 --rounds 1", 0),  # 8,192 sets of seats can take its round
    ],
)
def test_a_match_is_solved_or_stopped_within_the_memory(options, expected):
    script = f"""
import numpy, psutil, sympy
from rollorstop import meter
from rollorstop.commands.main import run
meter.MOST_BYTES, meter.FAR = 150e6, float("inf")
before = psutil.Process().memory_info().rss
status = run({["match", *options.split()]})
peak = next(line for line in open("/proc/self/status") if line.startswith("VmHWM"))
print(status, int(peak.split()[1]) * 1024 - before)
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    status, taken = map(int, done.stdout.split()[-2:])
    assert (status, "more than 4 GB of memory" in done.stderr) == (expected, expected == 2)
    assert taken < 200e6  # the line, and what the real one leaves for Python and for the work between two looks


def test_a_hopeless_job_is_not_started():
    with pytest.raises(TooLargeError, match=r"^this would take more than 4 GB of memory: try less$"):
        metered("this", Size(bytes=10**12), lambda: "less").__enter__()


def test_the_outermost_job_words_a_refusal():
    with (
        pytest.raises(TooLargeError, match=r"^all would take more than ten minutes: try fewer$"),
        metered("all", Size(), lambda: "fewer"),
        metered("one", Size(), lambda: "a smaller one"),
    ):
        charge(2 * meter.MOST_OPERATIONS)


def test_an_attempt_keeps_to_its_own_line_and_to_that_around_it():
    def work():
        charge(60)
        return "done"

    assert (attempt(work, 50), attempt(work, 100)) == (None, "done")
    with running(100):
        assert (attempt(work, 50), attempt(work, 1000), attempt(work, 1000)) == (None, "done", None)


def test_memory_that_is_reserved_counts_as_held():
    with running(most_bytes=1e9):
        charge(0, 5e8)
        reserve(8e8)
        with pytest.raises(TooLargeError, match="memory"):
            charge(0, 5e8)


def test_the_same_match_counts_the_same_work():
    def counted(rounds):
        with running() as watched:
            solve_match(Rules(9), rounds)
        return watched.operations

    counted(4)  # fills the caches
    assert counted(4) == counted(4) > counted(3) > 0


@pytest.mark.parametrize(
    ("options", "impossible"),
    [
        ("--target 9 --players 24 --first-to 1", "--first-to up to|lower --first-to|or --play sheet"),
        ("--target 9 --players 12 --first-to 9 --scores 8,0,0,0,0,0,0,0,0,0,0,0", "--first-to up to"),
        ("--target 9 --players 30 --rounds 1", "--rounds up to"),
        ("--target 9 --players 30 --rounds 1 --play sheet", "--rounds up to|or --play sheet"),
        (f"--target 9 --players 30 --rounds 7 --round 7 --scores {','.join('0' * 30)}", "--rounds up to"),
        ("--target 1 --players 30 --faces 1,2 --first-to 9", "lower --target"),
    ],
)
def test_a_refusal_gives_no_advice_that_cannot_be_followed(cli, options, impossible):
    status, _, err = cli(f"match {options}")
    assert (status, "fewer --players" in err, re.findall(impossible, err)) == (2, True, [])


@pytest.mark.parametrize(
    ("options", "option"),
    [
        ("--target 9 --players 4 --rounds", "--rounds"),
        ("--target 9 --players 4 --play sheet --rounds", "--rounds"),
        ("--target 9 --scoring totals --rounds", "--rounds"),
        ("--target 9 --even-for 1 --rounds", "--rounds"),
        ("--target 9 --players 4 --scores 2,0,0,0 --first-to", "--first-to"),
    ],
)
def test_the_length_that_a_refusal_names_is_solved(cli, monkeypatch, options, option):
    monkeypatch.setattr(meter, "MOST_OPERATIONS", SECOND / 2)
    length = re.search(rf"{option} up to (\d+)", cli(f"match {options} 99").err)[1]
    assert cli(f"match {options} {length}").status == 0
