"""Set the meter and the estimate beside the clock, each match in a new process; then list the longest matches."""

import os
import resource
import time
from bisect import bisect_left
from concurrent.futures import ProcessPoolExecutor

from tabulate import tabulate

from rollorstop import Rules, solve_match
from rollorstop.exact.match.methods import match_shares
from rollorstop.exact.match.size import match_size
from rollorstop.game.match import Match
from rollorstop.meter import FAR, SECOND, running
from rollorstop.show.words import length_words

MATCHES = [
    Match(Rules(15, 2), 300),
    Match(Rules(15, 2, scoring="totals"), 200),
    Match(Rules(15, 2, min_rolls=12), 300),
    Match(Rules(15, 3), 45),
    Match(Rules(15, 3, scoring="totals"), 20),
    Match(Rules(9, 5, scoring="totals"), 5),
    Match(Rules(15, 6), 6),
    Match(Rules(12, 6, ties="playoff"), 7),
    Match(Rules(12, 8, ties="first"), 10),
    Match(Rules(9, 9), 2),
    Match(Rules(300, 4, ties="first"), 4),
    Match(Rules(15, 4, max_rolls=4), 12),
    Match(Rules(15, 4, scoring="totals"), 4, ("card", "sheet", "sheet", "sheet")),
    Match(Rules(15, 6), 11, ("sheet",)),
    Match(Rules(15, 2), 999, ("sheet",)),
    Match(Rules(15, 3, scoring="totals"), 200, ("stop:9", "sheet", "sheet")),
    Match(Rules(15, 6), None, ("sheet",), first_to=3),
    Match(Rules(15, 6, scoring="totals"), None, ("sheet",), first_to=200),
]


def measure(match):
    solve_match(Rules(2))  # imports are no part of the work
    before, start = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss, time.process_time()
    with running() as meter:
        match_shares(match)
    seconds, kilobytes = time.process_time() - start, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before
    size = match_size(match)
    name = f"{match.rules} {length_words(match.rounds, match.first_to)}, {match.play}"
    metered, estimated = meter.operations / SECOND / seconds, size.operations / SECOND / seconds
    return name, seconds, metered, estimated, kilobytes / 1000, size.bytes / 1e6


def longest_started(players, scoring, play):
    def is_refused(rounds):
        return match_size(Match(Rules(15, players, scoring=scoring), rounds, (play,), rotate=False)).load > FAR

    return bisect_left(range(1, 1001), True, key=is_refused)


if __name__ == "__main__":
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # as in the command: a spinning thread would count as work
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as process:
        rows = list(process.map(measure, MATCHES))
    print(
        tabulate(rows, ["Match", "Seconds", "Meter ×", "Estimate ×", "MB", "Estimate MB"], floatfmt=".1f"), end="\n\n"
    )
    tables = [2, 3, 4, 5, 6, 8, 10]
    kinds = {
        "`wins`, watching the score": ("wins", "watch"),
        "`totals`, watching the score": ("totals", "watch"),
        "`wins`, on the cheat sheet": ("wins", "sheet"),
    }
    rows = [[name, *(longest_started(players, *kind) for players in tables)] for name, kind in kinds.items()]
    print(tabulate(rows, ["Players", *tables], "github"))
