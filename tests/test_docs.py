"""The examples in the manual and in --help are run, and must give what they show."""

import doctest
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from rollorstop.commands.main import COMMANDS, rollorstop
from rollorstop.game import named_variants
from rollorstop.page import server

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
pages = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


@pytest.fixture(autouse=True)
def served_on_loopback(monkeypatch):
    """`serve` takes any free port on this machine, in a made-up home network, and ends at once."""
    bind = server.PageServer.__init__
    monkeypatch.setattr(server.PageServer, "__init__", lambda self, _, answer: bind(self, ("127.0.0.1", 0), answer))
    monkeypatch.setattr(server.PageServer, "serve_forever", lambda self: None)
    monkeypatch.setattr("rollorstop.questions.serve.phone_addresses", lambda _: ["192.168.1.20"])


def pages_with(language):
    found = {
        page.name: re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.M | re.S) for page in PAGES
    }
    return pytest.mark.parametrize("blocks", [pytest.param(each, id=name) for name, each in found.items() if each])


@pytest.mark.usefixtures("solved_once")
@pytest.mark.xdist_group("family games")
@pages_with("console")
def test_command_lines(blocks, cli, tmp_path):
    """`cat` shows a file that the later commands read. A line that needs no shell runs in this process."""
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    for line, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", "".join(blocks), re.M):
        program, *arguments = shlex.split(line, comments=True)
        if program == "cat":
            (tmp_path / arguments[0]).write_text(shown)
            continue
        if program == "rollorstop" and not re.search(r"[|<>;&$*]", line):
            _, out, err = cli(shlex.join(arguments))
        else:
            done = subprocess.run(line, shell=True, env=os.environ | {"PATH": path}, capture_output=True, text=True)
            out, err = done.stdout, done.stderr
        assert bool(err) == shown.startswith("rollorstop:"), err
        assert doctest.OutputChecker().check_output(shown, out + err, doctest.ELLIPSIS), out


@pages_with("pycon")
def test_python(blocks):
    examples = doctest.DocTestParser().get_doctest("\n".join(blocks), {}, "the manual", None, 0)
    failed, tried = doctest.DocTestRunner().run(examples)
    assert tried > failed == 0


def test_the_readmes_test_passes_and_fails_with_a_short_die(tmp_path):
    [example] = re.findall(r"^```python\n(.*?)^```", PAGES[0].read_text("utf-8"), re.M | re.S)
    seeded = f"import random\nrandom.seed(1)\n{example}"
    (tmp_path / "test_right.py").write_text(seeded)
    (tmp_path / "test_short.py").write_text(seeded.replace("randint", "randrange"))
    done = subprocess.run([sys.executable, "-m", "pytest", "-q"], cwd=tmp_path, capture_output=True, text=True)
    assert "1 failed, 1 passed" in done.stdout
    assert "It behaves as if your die never showed a 6" in done.stdout
    assert "answer.py" not in done.stdout  # the traceback ends in the user's own test


def test_the_manual_lists_the_variants_that_ship():
    manual = (ROOT / "docs/variants.md").read_text("utf-8")
    assert re.findall(r"(?m)^\| `([a-z-]+)` \|", manual) == list(named_variants.VARIANTS)


@pages
def test_links_and_make_targets_exist(page):
    text = page.read_text("utf-8")
    assert [link for link in re.findall(r"\]\(([^)#]+)", text) if not (page.parent / link).exists()] == []
    targets = re.findall(r"^([\w-]+):", (ROOT / "Makefile").read_text(), re.M)
    assert set(re.findall(r"(?:^|`)make ([\w-]+)", text, re.M)) <= set(targets)


@pytest.mark.usefixtures("solved_once")
@pytest.mark.xdist_group("family games")
@pytest.mark.parametrize("command", [rollorstop, *COMMANDS], ids=lambda command: command.name)
def test_examples_in_help(command, cli, tmp_path):
    (tmp_path / "results.csv").write_text("seat,games,wins\n1,100,55\n2,100,70")
    (tmp_path / "sunday.csv").write_text("Red,Blue\n7,4+5")
    examples = re.findall(
        r"^ +rollorstop(.*)$", cli("--help" if command is rollorstop else f"{command.name} -h").out, re.M
    )
    assert len(examples) > 1
    assert [line for line in examples if cli(line).status > 1] == []
