"""Set the estimates of work beside measurements, each job in a process of its own; then list the longest matches."""

import resource
import time
from concurrent.futures import ProcessPoolExecutor

from tabulate import tabulate

from rollorstop.exact.cost.match import match_work
from rollorstop.exact.cost.refusal import most_rounds
from rollorstop.exact.cost.round import round_work
from rollorstop.exact.match.solve import match_shares
from rollorstop.exact.round import solve_round
from rollorstop.game.match import Match
from rollorstop.game.rules import Rules

JOBS = [
    (Rules(1000, 30), "optimal"),
    (Rules(1000, 6), "match:500"),
    (Rules(400, 30, ties="playoff"), "optimal"),
    (Rules(300, 3, max_rolls=80), "optimal"),
    (Rules(400, 3, faces=range(1, 13), dice=8), "optimal"),
    (Rules(1000, 3, min_rolls=200), "optimal"),
    Match(Rules(15, 2), 300, "match", True),
    Match(Rules(15, 2, scoring="totals"), 150, "match", True),
    Match(Rules(15, 3), 30, "match", True),
    Match(Rules(15, 3, scoring="totals"), 20, "match", True),
    Match(Rules(15, 5, scoring="totals"), 3, "match", True),
    Match(Rules(15, 6), 6, "match", True),
    Match(Rules(12, 6, ties="playoff"), 7, "match", True),
    Match(Rules(12, 8, ties="first"), 10, "match", True),
    Match(Rules(9, 9), 2, "match", True),
    Match(Rules(100, 3), 4, "match", True),
    Match(Rules(100, 2, scoring="totals"), 12, "match", True),
    Match(Rules(24, 3, dice=2, scoring="totals"), 9, "match", True),
    Match(Rules(12, 4, faces=(1, 10), scoring="totals"), 5, "match", True),
    Match(Rules(15, 4, max_rolls=4), 12, "match", True),
    Match(Rules(15, 6), 11, "round", True),
    Match(Rules(15, 3), 100, "round", True),
    Match(Rules(15, 2), 999, "round", True),
    Match(Rules(15, 10, ties="first"), 12, "round", True),
]


def measure(job):
    import sympy  # noqa: F401 (its import is no part of the work)

    before, start = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss, time.perf_counter()
    match_shares(job) if isinstance(job, Match) else solve_round(*job)
    return time.perf_counter() - start, (resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before) / 1000


def estimates():
    rows = []
    for job in JOBS:
        if isinstance(job, Match):
            name, work = f"{job.rules} {job.rounds} rounds, {job.play} play", match_work(job)
        else:
            name, work = f"{job[0]} {job[1]}", round_work(job[0], [job[1]] * job[0].players)
        with ProcessPoolExecutor(1) as process:
            seconds, megabytes = process.submit(measure, job).result()
        rows.append([name, work.seconds, seconds, work.seconds / seconds, (work.bytes + work.kept) / 1e6, megabytes])
    print(tabulate(rows, ["Job", "Estimate s", "Measured s", "Ratio", "Estimate MB", "Measured MB"], floatfmt=".1f"))


def longest_matches():
    tables = [2, 3, 4, 5, 6, 8, 10]
    rows = [
        [name, *(most_rounds(Match(Rules(15, size, scoring=scoring), 1001, play, True)) for size in tables)]
        for name, scoring, play in [
            ("`wins`, to the score", "wins", "match"),
            ("`totals`, to the score", "totals", "match"),
            ("`wins`, on the cheat sheet", "wins", "round"),
        ]
    ]
    print(tabulate(rows, ["Players", *tables], "github"))


if __name__ == "__main__":
    estimates()
    print()
    longest_matches()
