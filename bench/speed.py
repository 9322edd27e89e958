"""Print the tables of docs/performance.md. Every job runs in a new process, so that its caches are cold."""

import compileall
import json
import os
import shlex
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from tabulate import tabulate

HERE = Path(__file__).resolve().parent
LIBRARIES = ["rollorstop", "icepool", "dyce"]
TASKS = {
    "rounds": "35 rounds",
    "tuned": "35 rounds, with our shortcuts given to the peers",
    "match": "Match: target 15, 2 players, totals, 10 rounds",
}
COMMANDS = [
    "--help",
    "sheet",
    "sheet -o sheet.pdf",
    "sheet --scoring totals",
    "bust",
    "fairness",
    "fairness --format json",
    "compare",
    "pattern",
    "pattern --sides 100",
    "hidden",
    "round --target 1000",
    "sheet --variant ace",
    "fairness --variant replay-ties",
    "variant bank --target 15 --players 5",
    "match --target 15 --scoring totals --rounds 9",
    "match --target 15 --players 6",
    "match --target 15 --players 5 --scoring totals",
    "match --target 15 --players 4 --first-to 5",
    "simulate --target 12 --games 1000000 --seed 1 --log log.csv",
    "verify log.csv --target 12",
]
GROWTH = {
    "Rounds 10 to 100: 2 players, wins": ("solve_match(Rules(15, 2), {})", 10),
    "Rounds 10 to 100: 2 players, totals": ("solve_match(Rules(15, 2, scoring='totals'), {})", 10),
    "Target 100 to 1,000: one round, 3 players": ("solve_round(Rules({}))", 100),
    "Target 15 to 150: 3 rounds, 3 players": ("solve_match(Rules({}), 3)", 15),
}
TIMED = """
import time, sympy
from rollorstop import Rules, solve_match, solve_round
start = time.perf_counter(); {}; print(time.perf_counter() - start)
"""


def run(arguments, folder=None):
    """One run's output, its seconds, and the peak megabytes of its largest process."""
    start = time.perf_counter()
    with subprocess.Popen([sys.executable, *arguments], cwd=folder, stdout=subprocess.PIPE) as process:
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{arguments} failed")
    return output, time.perf_counter() - start, usage.ru_maxrss / 1000


def repeated(measure, *arguments):
    """Five measurements, or as many as start within twenty seconds."""
    found, start = [], time.perf_counter()
    while len(found) < 5 and time.perf_counter() - start < 20:
        found.append(measure(*arguments))
    return found


def against_peers():
    for task, name in TASKS.items():
        done = [repeated(run, [HERE / "peers.py", library, task]) for library in LIBRARIES]
        reports = [[json.loads(output) for output, _, _ in each] for each in done]
        if len({str(report["answers"]) for each in reports for report in each}) > 1:
            sys.exit(f"the answers to {task} differ")
        inside = [median(report["seconds"] for report in each) for each in reports]
        whole = [median(seconds for _, seconds, _ in each) for each in done]
        for timed, (ours, *peers) in (("in process", inside), ("whole process", whole)):
            yield [name, timed, *(f"{seconds:.3f}" for seconds in (ours, *peers)), f"{min(peers) / ours:.1f}×"]


def commands():
    compileall.compile_dir(HERE.parent / "solver", quiet=1)  # as an installed package is
    with tempfile.TemporaryDirectory() as folder:
        for line in COMMANDS:
            _, seconds, peaks = zip(*repeated(run, ["-m", "rollorstop", *shlex.split(line)], folder), strict=True)
            yield [f"`{line}`", f"{median(seconds):.2f}", f"{max(peaks):.0f}"]


def growth():
    for name, (call, size) in GROWTH.items():
        scripts = (TIMED.format(call.format(each)) for each in (size, 10 * size))
        small, large = (median(float(output) for output, _, _ in repeated(run, ["-c", script])) for script in scripts)
        yield [name, f"{small:.3f}", f"{large:.3f}", f"{large / small:.0f}×"]


if __name__ == "__main__":
    for rows, header in [
        (against_peers(), ["Task", "Seconds", *LIBRARIES, "Against the faster peer"]),
        (commands(), ["Command", "Seconds", "Peak MB"]),
        (growth(), ["Ten times the size", "Seconds before", "After", "Growth"]),
    ]:
        print(tabulate(list(rows), header, "github", disable_numparse=True), end="\n\n", flush=True)
