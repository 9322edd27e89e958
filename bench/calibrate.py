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
from rollorstop.render.words import length_words

JOBS = [
    (Rules(1000, 30), "optimal"),
    (Rules(1000, 6), "match:500"),
    (Rules(400, 30, ties="playoff"), "optimal"),
    (Rules(300, 3, max_rolls=80), "optimal"),
    (Rules(400, 3, faces=range(1, 13), dice=8), "optimal"),
    (Rules(1000, 3, min_rolls=200), "optimal"),
    Match(Rules(15, 2), 300),
    Match(Rules(15, 2, scoring="totals"), 100),
    Match(Rules(15, 2, min_rolls=12), 300),
    Match(Rules(40, 2, faces=(1, 7, 31, 90), min_rolls=20), 150),
    Match(Rules(15, 3, min_rolls=10), 20),
    Match(Rules(15, 3), 30),
    Match(Rules(15, 3), 45),
    Match(Rules(15, 3, scoring="totals"), 20),
    Match(Rules(15, 5, scoring="totals"), 3),
    Match(Rules(9, 5, scoring="totals"), 5),
    Match(Rules(15, 6), 6),
    Match(Rules(12, 6, ties="playoff"), 7),
    Match(Rules(12, 8, ties="first"), 10),
    Match(Rules(9, 9), 2),
    Match(Rules(100, 3), 4),
    Match(Rules(100, 2, scoring="totals"), 12),
    Match(Rules(24, 3, dice=2, one_die_from=17, scoring="totals"), 9),
    Match(Rules(12, 4, faces=(1, 10), scoring="totals"), 5),
    Match(Rules(15, 4, max_rolls=4), 12),
    Match(Rules(12, 5, hit_bonus=1), 5),
    Match(Rules(12, 3, scoring="totals", hit_bonus=1000), 4),
    Match(Rules(12, 4), 20, first_to=5),
    Match(Rules(12, 2, scoring="totals"), 20, first_to=100),
    Match(Rules(15, 6), 6, ("match", *["round"] * 5)),
    Match(Rules(15, 4, scoring="totals"), 6, ("match", "round", "round", "round")),
    Match(Rules(15, 4, scoring="totals"), 4, ("card", "round", "round", "round")),
    Match(Rules(12, 3, scoring="totals"), 9, ("beat:9", "round", "stop:7")),
    Match(Rules(15, 6), 11, ("round",)),
    Match(Rules(15, 3), 100, ("round",)),
    Match(Rules(15, 2), 999, ("round",)),
    Match(Rules(15, 10, ties="first"), 12, ("round",)),
    Match(Rules(15, 3, scoring="totals"), 200, ("stop:9", "round", "round")),
    Match(Rules(15, 4), None, ("round",), first_to=5),
    Match(Rules(15, 6), None, ("round",), first_to=3),
    Match(Rules(15, 2), None, ("round",), first_to=60),
    Match(Rules(15, 2, scoring="totals"), None, ("match:11",), first_to=100),
    Match(Rules(15, 6, scoring="totals"), None, ("round",), first_to=200),
]


def measure(job):
    import sympy  # noqa: F401 (its import is no part of the work)

    before, start = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss, time.process_time()
    match_shares(job) if isinstance(job, Match) else solve_round(*job)
    return time.process_time() - start, (resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before) / 1000


def estimates():
    rows = []
    for job in JOBS:
        if isinstance(job, Match):
            name, work = f"{job.rules} {length_words(job.rounds, job.first_to)}, {job.play}", match_work(job)
        else:
            name, work = f"{job[0]} {job[1]}", round_work(job[0], [job[1]] * job[0].players)
        with ProcessPoolExecutor(1) as process:
            seconds, megabytes = process.submit(measure, job).result()
        rows.append([name, work.seconds, seconds, work.seconds / seconds, (work.bytes + work.kept) / 1e6, megabytes])
    print(tabulate(rows, ["Job", "Estimate s", "Measured s", "Ratio", "Estimate MB", "Measured MB"], floatfmt=".1f"))


def longest_matches():
    tables = [2, 3, 4, 5, 6, 8, 10]
    rows = [
        [name, *(most_rounds(Match(Rules(15, size, scoring=scoring), 1001, (play,))) for size in tables)]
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
