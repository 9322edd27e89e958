"""Print the figures of docs/verifying.md: how often and how quickly `verify` names a bug, and its false alarms."""

import time
from io import StringIO
from itertools import product
from statistics import median

from tabulate import tabulate

from rollorstop import Rules, verify
from rollorstop.game.named_variants import VARIANTS
from rollorstop.questions.verify.diagnosis import search
from tests.questions.verify import student
from tests.questions.verify.planted import BUGS, FORMS, GAMES, UNLISTED, unlisted

SEEDS = 20
ALPHAS = (0.05, 0.001)


def a_class(seed, fault=None):
    """Seven groups' scorepads, of which the last may have a fault."""
    pads = [
        student.scorepad(12, 7 * seed + group, fault if group == 6 else None, target=9, stop=6) for group in range(7)
    ]
    return {"rules": Rules(9), "file": list(map(StringIO, pads)), "strategy": "stop:6", "scoresheet": True}


def runs(seed):
    rows = []
    for run in range(10):
        counted = student.figures(500, 10 * seed + run, stop=9)
        rows += [("seat", "wins", "busts"), *zip((1, 2, 3), counted["wins"], counted["busts"], strict=True)]
    return {"rules": Rules(12), "file": rows, "games": 500, "strategy": "stop:9"}


SUMMARY_SEEDS = 4000
LOG_SEEDS = 1000  # logs take longer
SUMMARIES = {
    "three seats' wins and busts in 500 games": lambda seed: {"rules": Rules(12), **student.figures(500, seed)},
    "ten such runs in one file": runs,
    "wins, busts and means by player": lambda seed: {
        "rules": Rules(12),
        "file": StringIO(student.summary(500, seed, "start-rotates")),
        "by_player": True,
    },
    "the same by seat, under replay-ties": lambda seed: {
        "rules": VARIANTS["replay-ties"](Rules(12)),
        "file": StringIO(student.summary(500, seed, "replay-ties", stop=9)),
        "strategy": "stop:9",
    },
    "a sweep of five thresholds": lambda seed: {
        "rules": Rules(12),
        "file": StringIO(student.sweep(500, seed)),
        "seat": 1,
    },
}
LOGS = {
    f"a log of {GAMES:,} games": lambda seed: {"rules": Rules(12), "file": StringIO(student.log(GAMES, seed))},
    "a log by player, under hit-ends": lambda seed: {
        "rules": VARIANTS["hit-ends"](Rules(12)),
        "file": StringIO(student.log(GAMES, seed, "start-rotates+hit-ends")),
        "by_player": True,
    },
    "seven scorepads of 12 rounds": a_class,
}


def false_alarms(simulators, tries):
    for name, arguments in simulators.items():
        seeds = range(tries)
        counts = []
        for alpha in ALPHAS:  # what passes at one passes at a smaller one too
            seeds = [seed for seed in seeds if not verify(**arguments(seed), alpha=alpha)]
            counts.append(len(seeds))
        yield [name, tries, *counts]


def late_groups():
    verdicts = [verify(**a_class(seed, "stops-late")).files for seed in range(100)]
    return sum([bool(file) for file in files] == [True] * 6 + [False] for files in verdicts)


def named():
    for bug in BUGS:
        places, seconds = [], []
        for seed in range(SEEDS):
            start = time.perf_counter()
            places.append(bug.place(bug.verified(seed)))
            seconds.append(time.perf_counter() - start)
        yield [str(bug), SEEDS - places.count(None), places.count(1), f"{median(seconds):.1f}", f"{max(seconds):.1f}"]


def misnamed():
    """For bugs that are no suspect: how many runs fail, and in how many one cause stands alone, or is stated."""
    for games in (1000, 20_000, 100_000):
        runs = enumerate(product(UNLISTED, FORMS, [games], (1, 2, 3), (None, 9)), games)
        failed = [found for seed, run in runs if not (found := unlisted(*run, seed))]
        alone = [found for found in failed if {suspect.cause for suspect in found.suspects} == {1}]
        yield [games, len(failed), len(alone), sum(found.suspects[0].convincing for found in alone)]


if __name__ == "__main__":
    print(tabulate(named(), ["Bug", f"Listed, of {SEEDS}", "First", "Median seconds", "Most"], "github"), end="\n\n")
    print(tabulate(misnamed(), ["Games", "Mismatches", "A wrong cause alone", "Stated"], "github"), end="\n\n")
    search.SEARCH_SECONDS = 0  # the verdict does not depend on the suspects
    header = ["Right simulator", "Seeds", *(f"False alarms at {alpha}" for alpha in ALPHAS)]
    rows = [*false_alarms(SUMMARIES, SUMMARY_SEEDS), *false_alarms(LOGS, LOG_SEEDS)]
    print(tabulate(rows, header, "github"), end="\n\n")
    print(f"One group of seven that stops late is picked out {late_groups()} times in 100.")
