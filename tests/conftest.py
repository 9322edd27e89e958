import gc
import json
import os
import shlex
import signal
from functools import cache
from importlib import import_module
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

from rollorstop.commands.main import run

# As the command does for itself: with a test process on every core, waiting threads would take from the others.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
gc.set_threshold(100_000)
# A run in the background ignores Ctrl-C, and would hand that down to the commands which the tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)
os.environ["COLUMNS"] = "80"  # whatever the terminal that the tests run in

settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=60, suppress_health_check=list(HealthCheck)
)
settings.register_profile("long", settings.get_profile("seeded"), derandomize=False, max_examples=3000)
settings.load_profile("seeded")


def pytest_itemcollected(item):
    """Keeps the tests of a file in one process, since they share what they simulate and solve."""
    if not item.get_closest_marker("xdist_group"):
        item.add_marker(pytest.mark.xdist_group(item.path.stem))


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)

    @property
    def words(self):
        """The output without its line breaks and alignment."""
        return " ".join(self.out.split())


@pytest.fixture(scope="session")
def remembering():
    """Stand-ins that solve each match and rate each game once, by the names that they replace."""
    matches, compare = (
        import_module(f"rollorstop.questions.{name}") for name in ("fairness.many_matches", "compare.answer")
    )
    return {
        (matches, "_attempted"): cache(matches._attempted),
        (compare, "_rating"): cache(compare._rating),
        (import_module("rollorstop.commands.fairness"), "_cores"): lambda: 1,  # other processes would forget
    }


@pytest.fixture
def solved_once(remembering, monkeypatch):
    """For the tests that need all the family's games. They share a process, and what it has solved."""
    for (module, name), stand_in in remembering.items():
        monkeypatch.setattr(module, name, stand_in)


@pytest.fixture
def no_search(monkeypatch):
    """For the tests that look only at the verdict of `verify`, and not at its suspects."""
    monkeypatch.setattr("rollorstop.questions.verify.diagnosis.search.Search.fits", lambda *_: [])


@pytest.fixture
def cli(capsys, tmp_path, monkeypatch):
    """Runs a command line in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def invoke(line):
        status = run(shlex.split(line))
        return Ran(status, *capsys.readouterr())

    return invoke
