from pathlib import Path

import pytest

from tools.results import write

RESULTS = Path(__file__).parent.parent / "results"
pytestmark = [pytest.mark.usefixtures("solved_once"), pytest.mark.xdist_group("family games")]


def test_results_are_fresh(tmp_path):
    write(tmp_path / "results")
    fresh, kept = (
        {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*.*")}
        for folder in (tmp_path / "results", RESULTS)
    )
    stale = sorted(name for name in fresh | kept if fresh.get(name) != kept.get(name))
    assert not stale, "run make results"
