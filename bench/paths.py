"""Print what each speed path of the match solver gains, by switching it off in a match that it is for."""

import os
import time
from concurrent.futures import ProcessPoolExecutor
from unittest.mock import patch

import numpy as np
from tabulate import tabulate

from rollorstop import Rules, solve_match
from rollorstop.exact.match import forward

RUNS = 3
MATCH = "rollorstop.exact.match"
WINS = Rules(15, 6), 6
ONE_WATCHER = Rules(15, 6), 6, ["watch", *["sheet"] * 5]
SHEET = Rules(15, 8), 4, "sheet"
TOTALS = Rules(9, 5, scoring="totals"), 5
LOPSIDED = Rules(15, 2, min_rolls=12), 120


def turn_by_turn(turns, positions, chances):
    for step in turns:
        positions, chances = forward._after(step, positions, chances)
    return positions, chances


def without_lines(scoreboards, boards, gains, round, seat):
    by_player = np.zeros((len(boards), len(gains)), int)
    by_player[scoreboards.match.player(round, seat)] = gains
    return scoreboards._after(boards.astype(np.int16), by_player, round, seat + 1)


# For each path: the match that it is for, and what to replace with what to switch it off.
PATHS = {
    "Floats in the backward walk": (WINS, f"{MATCH}.backward.FLOAT_TURNS", 0),
    "Proving a guess in place of the recurrence": (WINS, f"{MATCH}.guesses.MOST_CHOICES", 0),
    "Playing boards that decide alike once": (ONE_WATCHER, f"{MATCH}.forward._after_turns", turn_by_turn),
    "Leaving out the points of players out of reach": (SHEET, f"{MATCH}.layout.mul", lambda gain, counts: gain),
    "Marking keys in place of sorting them": (SHEET, "rollorstop.exact.arrays.MARKS_PER_KEY", 0),
    "Adding a turn along lines of boards": (TOTALS, f"{MATCH}.scoreboards.Scoreboards.after_turn", without_lines),
    "A second screen, from the top": (
        LOPSIDED,
        "rollorstop.exact.match.worths.ExactWorths.from_top",
        lambda worths, cases: worths.from_bottom(cases),
    ),
}


def seconds(name, is_on):
    match, target, replacement = PATHS[name]
    if not is_on:
        patch(target, replacement).start()
    solve_match(Rules(2))  # imports are no part of the work
    start = time.process_time()
    solve_match(*match)
    return time.process_time() - start


def row(name):
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as process:
        times = list(process.map(seconds, [name] * 2 * RUNS, [True, False] * RUNS))
    (rules, rounds, *play), *_ = PATHS[name]
    job = f"target {rules.target}, {rules.players} players, {rules.scoring}, {rounds} rounds"
    job += "".join(f", {'the cheat sheet' if each == 'sheet' else 'one watcher'}" for each in play)
    job += f", {rules.min_rolls} throws owed" if rules.min_rolls > 1 else ""
    return name, job, f"{min(times[1::2]) / min(times[::2]):.1f}×"


if __name__ == "__main__":
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # as in the command: a spinning thread would count as work
    print(tabulate(list(map(row, PATHS)), ["Speed path", "Match", "Slower without"], "github"))
