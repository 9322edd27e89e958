"""How the Makefile comes by a `.venv` that it can install into."""

import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
pytestmark = pytest.mark.skipif(os.name != "posix" or not shutil.which("make"), reason="needs make and a shell")


@pytest.fixture
def clone(tmp_path):
    (folder := tmp_path / "clone").mkdir()
    for name in ("Makefile", "pyproject.toml", "requirements.lock"):
        shutil.copy(ROOT / name, folder)
    return folder


@pytest.fixture
def old_python(tmp_path):
    """A program that is this Python, but calls itself 3.9."""
    (tmp_path / "sitecustomize.py").write_text("import sys; sys.version_info = (3, 9, 6)")
    program = tmp_path / "python3.9"
    program.write_text(f'#!/bin/sh\nPYTHONPATH="{tmp_path}" exec "{sys.executable}" "$@"\n')
    program.chmod(0o755)
    return program


def make(clone, target, python, *options):
    """Run make, with nothing installed from an index."""
    line = ["make", *options, target, f"PYTHON={python}", "PIP=true"]
    return subprocess.run(line, cwd=clone, env=os.environ | {"MAKEFLAGS": ""}, capture_output=True, text=True)


def has_pip(clone):
    line = [clone / ".venv/bin/python", "-c", "import pip, sys; assert sys.version_info >= (3, 11)"]
    return subprocess.run(line).returncode == 0


@pytest.mark.parametrize("name", ["python3.9", "missing"])
def test_an_old_or_missing_python_is_refused_before_anything_is_made(clone, old_python, name):
    done = make(clone, "sheet", old_python.with_name(name))
    assert done.returncode == 2
    assert "Python 3.11 or later" in done.stderr.splitlines()[0]
    assert "PYTHON=" in done.stderr
    assert not (clone / ".venv").exists()


def test_a_venv_of_an_old_python_is_replaced_and_the_new_one_kept(clone, old_python):
    (clone / ".venv/bin").mkdir(parents=True)
    (clone / ".venv/bin/python").symlink_to(old_python)
    assert make(clone, ".venv/run", sys.executable).returncode == 0
    assert has_pip(clone)
    assert make(clone, ".venv/dev", old_python).returncode == 0


def test_a_venv_that_was_left_without_pip_is_replaced(clone):
    venv.create(clone / ".venv", symlinks=True)
    assert "-m venv --clear" in make(clone, ".venv/run", sys.executable, "--dry-run").stdout
