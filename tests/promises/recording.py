"""Records what rollorstop does, for the tests beside this file.

    python tests/promises/recording.py            renew golden/, so that git shows each changed sentence
    python tests/promises/recording.py release    record the installed version under releases/, once and for ever

A transcript is a text file of command lines, each followed by its output. To add a case, add its line to a
transcript in golden/ and renew. A release records each of these lines in JSON and CSV, unless it names a format or
is refused.
"""

import dataclasses
import inspect
import io
import json
import os
import re
import shlex
import sys
from collections.abc import Mapping
from contextlib import chdir, redirect_stderr, redirect_stdout
from pathlib import Path

import rollorstop
from rollorstop.commands.main import COMMANDS, run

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
    "totals": "--target 9 --players 2 --rounds 2 --scoring totals --play round --no-rotate",
}
SUMMARIES = {".txt": "", ".exact.txt": "--exact", ".md": "", ".csv": "", ".json": ""}
CALLS = [
    "Rules(9, 2, [1, 2, 2], 2, 2, 3, 'first', 'totals')",
    "Situation(1, 5, 7, 1, 2)",
    "advise(Rules(9), 8, [0, 8])",
    "advise(Rules(5, 2), 3, ['out'], rounds=2, round=2, scores=[1, 0], rotate=False)",
    "bust_tables([Rules(3), Rules(4)], 2)",
    "cheat_sheet(Rules(5, 2))",
    "compare([Rules(5, 2), Rules(5, 2, ties='first')])",
    "explain(Rules(4, 2), [3])",
    "fairness(Rules(5, 2), 2)",
    "hidden_turns([Rules(9, 2), Rules(9, 2, ties='none')])",
    "house_rules(Rules(5, 2))",
    "list(pips_of(Rules(5, faces=[1, 2]), 2))",
    "pattern(Rules(9, 2))",
    "score(Rules(9), 'sunday.csv')",
    "simulate(Rules(5, 2), 100, seed=1, strategy='stop:3')",
    "simulate(Rules(5, 2), 100, seed=1, rounds=2)",
    "solve_chain(Rules(3, 2, [1, 2]), [2], 'stop:2', True)",
    "solve_match(Rules(5, 2))",
    "solve_match(Rules(5, 2), 3, 'round', False)",
    "solve_round(Rules(5, 3), ['stop:3', 'exploit', lambda s: s.total >= s.best])",
    "solve_variant(Bank(Rules(5, 2)), [3])",
    "turn_chain(Rules(3, 2), [2])",
    "verify(Rules(12), games=500_000, wins=['43%', '32%', '26%'])",
    "verify(Rules(5, 2), games=100, wins=[50, 50], rounds=2)",
]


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


def flags() -> dict[str, list[str]]:
    return {command.name: [flag for option in command.params for flag in option.opts] for command in COMMANDS}


def signatures() -> dict[str, list[str]]:
    """Each public name with its parameters, or an error with its bases."""
    return {name: _signature(getattr(rollorstop, name)) for name in rollorstop.__all__}


def _signature(public: object) -> list[str]:
    if inspect.isclass(public) and issubclass(public, Exception):
        return [base.__name__ for base in public.__mro__]
    parameters = inspect.signature(public).parameters.values()
    return [
        ("*" if each.kind is each.KEYWORD_ONLY else "") + str(each.replace(annotation=each.empty))
        for each in parameters
    ]


def returned(call: str) -> object:
    with chdir(INPUTS):
        return _attributes(eval(call, {name: getattr(rollorstop, name) for name in rollorstop.__all__}))


def _attributes(value: object) -> object:
    """All that a program can reach from a result, as JSON."""
    if dataclasses.is_dataclass(value) or hasattr(value, "_fields"):
        reached = {name: getattr(value, name) for name in dir(value) if not name.startswith("_")}
        return {name: _attributes(each) for name, each in reached.items() if not callable(each)}
    if hasattr(value, "edges"):
        return _attributes(list(value.edges(data=True)))
    if isinstance(value, Mapping):
        return {str(key): _attributes(each) for key, each in value.items()}
    if isinstance(value, tuple | list):
        return list(map(_attributes, value))
    return value if isinstance(value, bool | int | float | str | None) else str(value)


def simulation_line(name: str) -> str:
    return f"simulate {SIMULATIONS[name]} --games 150 --seed 11"


def renew() -> None:
    for path in GOLDEN.iterdir():
        write_transcript(path, list(read_transcript(path)))


def record_release() -> None:
    release = RELEASES / rollorstop.__version__
    release.mkdir(parents=True)
    (outputs := release / "outputs").mkdir()
    for path in GOLDEN.iterdir():
        if "--format" not in flags()[path.stem]:
            continue
        answered = [line for line, output in read_transcript(path).items() if not output.endswith("[exit 2]\n")]
        lines = [line for line in answered if "--format" not in line]
        write_transcript(outputs / path.name, [f"{line} --format {form}" for line in lines for form in ("json", "csv")])
    (saved := release / "saved").mkdir()
    for name in SIMULATIONS:
        for ending, options in SUMMARIES.items():
            printed(f"{simulation_line(name)} --log {name}.log.csv -o {name}{ending} {options}", saved)
    surface = {"flags": flags(), "signatures": signatures(), "returned": {call: returned(call) for call in CALLS}}
    for part, entries in surface.items():
        rows = ",\n".join(f"{json.dumps(key)}: {json.dumps(entry)}" for key, entry in entries.items())
        (release / f"{part}.json").write_text(f"{{\n{rows}\n}}\n", newline="\n")


if __name__ == "__main__":
    os.environ["COLUMNS"] = "80"
    {(): renew, ("release",): record_release}[tuple(sys.argv[1:])]()
