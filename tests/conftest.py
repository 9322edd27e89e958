import json
import shlex
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

from rollorstop.commands.main import run

settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=120, suppress_health_check=list(HealthCheck)
)
settings.register_profile("long", settings.get_profile("seeded"), derandomize=False, max_examples=3000)
settings.load_profile("seeded")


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


@pytest.fixture
def cli(capsys, tmp_path, monkeypatch):
    """Runs a command line in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def invoke(line):
        status = run(shlex.split(line))
        return Ran(status, *capsys.readouterr())

    return invoke
