"""Records what rollorstop does, for the tests beside this file.

    python tests/promises/recording.py            renew golden/, so that git shows each changed sentence
    python tests/promises/recording.py release    keep the files that this version saves under releases/, for ever

A transcript is a text file of command lines, each followed by its output. To add a case, add its line to a
transcript in golden/ and renew.
"""

import io
import os
import re
import shlex
import sys
from contextlib import chdir, redirect_stderr, redirect_stdout
from pathlib import Path

import rollorstop
from rollorstop.commands.main import run

HERE = Path(__file__).resolve().parent
GOLDEN, INPUTS, RELEASES = HERE / "golden", HERE / "inputs", HERE / "releases"
PROMPT = "$ rollorstop "

# The options of each simulation whose files are kept. `verify` takes the same ones.
SIMULATIONS = {
    "plain": "--target 9",
    "alone": "--target 12 --players 1 --strategy stop:9",
    "habits": "--target 9 --strategy stop:7,beat:6,exploit --ties playoff",
    "house": "--target 20 --players 2 --dice 2 --min-rolls 2 --max-rolls 3 --ties none",
    "match": "--target 9 --rounds 3",
    "totals": "--target 9 --players 2 --rounds 2 --scoring totals --play sheet --no-rotate",
}
SUMMARIES = {".txt": "", ".exact.txt": "--exact", ".md": "", ".csv": "", ".json": ""}


def printed(line: str, folder: Path = INPUTS) -> str:
    """What a command line prints, and its exit status unless that is 0."""
    stream = io.TextIOWrapper(io.BytesIO(), "utf-8", newline="", write_through=True)
    with chdir(folder), redirect_stdout(stream), redirect_stderr(stream):
        status = run(shlex.split(line))
    return stream.buffer.getvalue().decode() + (f"[exit {status}]\n" if status else "")


def read_transcript(path: Path) -> dict[str, str]:
    _, *parts = re.split(rf"^{re.escape(PROMPT)}(.*)\n", path.read_text("utf-8"), flags=re.M)
    return dict(zip(parts[::2], parts[1::2], strict=True))


def write_transcript(path: Path, lines: list[str]) -> None:
    path.write_text("".join(f"{PROMPT}{line}\n{printed(line)}" for line in lines), "utf-8", newline="\n")


def renew() -> None:
    for path in GOLDEN.iterdir():
        write_transcript(path, list(read_transcript(path)))


def save_release() -> None:
    (release := RELEASES / rollorstop.__version__).mkdir()
    for name, rules in SIMULATIONS.items():
        for ending, options in SUMMARIES.items():
            printed(f"simulate {rules} --games 150 --seed 11 --log {name}.log.csv -o {name}{ending} {options}", release)


if __name__ == "__main__":
    os.environ["COLUMNS"] = "80"
    {(): renew, ("release",): save_release}[tuple(sys.argv[1:])]()
