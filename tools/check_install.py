"""Install a wheel, a source archive or a URL into a clean environment, and use it from another folder.

With --lowest first, each dependency is held to the lowest version that the project allows.
"""

import shlex
import shutil
import subprocess
import sys
import tempfile
import tomllib
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
COMMANDS = [
    "--version",
    "sheet -o sheet.pdf --title Würfel",
    "sheet -o sheet.html",
    "sheet --target 9 --format app -o app",
    "sheet --scoring totals --scorepad -o card.pdf",
    "explain --target 9 -o why.svg",
    "bust -o bust.svg",
    "pattern",
    "hidden --ties playoff --exact",
    "variant one-resets --target 9",
    "compare --target 12 -o compare.png",
    "round --target 9",
    "advise --target 9 --total 8 --before out,8",
    "chain --target 6 --symbolic",
    "chain --target 9 -o chain.graphml",
    "match --target 9",
    "match --target 15 --players 5",
    "match --target 9 --first-to 3",
    "fairness --players 3 -o fairness.svg",
    "compare --target 12",
    "simulate --target 9 --seed 1 --games 2000 --log log.csv",
    "verify log.csv --target 9",
    "score scores.csv --target 9",
    "score sunday.xlsx --target 10",
    "score sunday.xls --target 10",
]
INSTALLED = """
from importlib.metadata import files
paths = [path for path in files("rollorstop") if path.parts[0] != ".." and ".dist-info" not in path.parts[0]]
assert {path.parts[0] for path in paths} == {"rollorstop"}, "it claims another import name"
assert any(path.name == "py.typed" for path in paths), "py.typed is missing"
"""
SERVED = """
from rollorstop import Rules, page_server
from rollorstop.commands.serve import _show_qr_code
with page_server(Rules(9), port=0) as server:
    _show_qr_code(server.urls[0])
"""


def lowest_versions():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    return [dependency.replace(">=", "==") for dependency in project["dependencies"]]


def check(package, pins, folder):
    def call(*line):
        subprocess.run(line, cwd=folder, check=True, stdout=subprocess.DEVNULL)

    venv.create(folder / "env", with_pip=True)
    python, command = folder / "env/bin/python", folder / "env/bin/rollorstop"
    call(python, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", package, *pins)
    call(python, "-c", INSTALLED)
    call(python, "-m", "rollorstop")
    call(python, "-c", SERVED)
    (folder / "scores.csv").write_text("Red,Blue\n8,5+3+4\n")
    shutil.copytree(ROOT / "tests/promises/stored", folder, dirs_exist_ok=True)
    for line in COMMANDS:
        call(command, *shlex.split(line))
    print(f"{len(COMMANDS)} commands work from a clean install of {package}")


if __name__ == "__main__":
    lowest = sys.argv[1] == "--lowest"
    for name in sys.argv[1 + lowest :]:
        with tempfile.TemporaryDirectory() as scratch:
            check(name if "://" in name else Path(name).resolve(), lowest_versions() * lowest, Path(scratch))
