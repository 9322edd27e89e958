"""The manual's recipes for a new house rule are applied to a copy of the package, which must then play by them."""

import json
import os
import re
import shutil
import subprocess
import sys
from collections import Counter
from fractions import Fraction
from itertools import product
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent


@pytest.fixture(scope="module")
def changed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("recipes")
    package = shutil.copytree(ROOT / "solver" / "rollorstop", folder / "rollorstop")
    manual = (ROOT / "docs" / "architecture.md").read_text("utf-8")
    for name, before, added in re.findall(r"^--- (.*)\n (.*\n)((?:\+.*\n)+)", manual, re.M):
        source = (package / name).read_text("utf-8")
        assert source.count(before) == 1, name
        (package / name).write_text(source.replace(before, before + re.sub(r"(?m)^\+", "", added)), "utf-8")

    def run(line):
        arguments = [sys.executable, "-m", "rollorstop", *line.split()]
        environment = os.environ | {"PYTHONPATH": str(folder)}
        done = subprocess.run(arguments, cwd=folder, env=environment, capture_output=True, text=True)
        assert not done.stderr, done.stderr
        return json.loads(done.stdout) if "json" in line else done.stdout

    return run


def test_a_new_tie_rule(changed):
    found = changed("verify --target 12 --games 500000 --wins 43%,32%,26% --ties shared --format json")
    assert found["suspects"][0]["id"] == "ties-first"
    assert "a tie is shared" in changed("match --target 9 --ties shared")


def test_a_new_rule_of_the_turn(changed):
    game, expected = "--target 7 --faces 1,2,3 --first-dice 2 --strategy stop:5", Counter()
    for first, second, *rest in product((1, 2, 3), repeat=5):
        total = first + second
        for face in rest:
            total += face * (total < 5)
        expected[str(total)] += Fraction(1, 3**5)
    assert changed("chain --target 4 --faces 1,2,3 --first-dice 2 --strategy stop:1 --format json")[
        "finals"
    ].keys() == {"out", *"234"}
    for finals in (
        changed(f"round {game} --format json")["seats"][0]["finals"],
        changed(f"chain {game} --format json")["finals"],
    ):
        assert {final: Fraction(chance["exact"]) for final, chance in finals.items()} == expected
    assert "2 dice at first" in changed(
        "simulate --target 4 --faces 1,2,3 --first-dice 2 --strategy stop:1 --seed 1 --log log.csv"
    )
    assert changed("verify log.csv --target 4 --faces 1,2,3 --first-dice 2 --strategy stop:1").startswith("Consistent")
    assert changed("verify log.csv --target 4 --faces 1,2,3 --strategy stop:1").startswith("Inconsistent")
