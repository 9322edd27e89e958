"""A log that plays a long stretch of games again claims more games than it has. That is tested here.

If the games are independent and alike, every order of them is equally likely, whatever the simulator gets wrong. So
among n games, of which at most m are equal, a given stretch of k comes again in a given later place with a chance of at
most m/(n - k) * m/(n - k - 1) * ... to k factors. A stretch is long if that stays within the test's level when it is
multiplied by the stretches and the places that are tried.

A log that was sorted has stretches of a few games alone, which do come again. So the repeat must also be too long for
chance if its own most common game were as common everywhere.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from math import ceil, lgamma, log

import numpy as np
from more_itertools import map_reduce

from rollorstop.evidence.rounds import LoggedRounds
from rollorstop.evidence.run import Run
from rollorstop.evidence.tally import Tally
from rollorstop.exact.arrays import Array

STRETCHES = 256  # that are looked for again, spread evenly: so any repeat of over a 256th of the games is found
LONGEST = 2000  # games in such a stretch. Games that are so alike that they need more are not tested
MIXER = np.uint64(0x9E3779B97F4A7C15)  # of Fibonacci hashing: 2**64 over the golden ratio


@dataclass(frozen=True)
class Repeat:
    """So many `games` of a log, from `place` on, which are the same as those from `earlier_place` on."""

    place: str
    earlier_place: str
    games: int
    fresh_games: int = field(repr=False)  # of that log, before the place


def repeats_in(runs: Sequence[Run], level: float) -> Iterator[tuple[Tally, Repeat]]:
    """Yield each log that repeats itself or an earlier log of the same game, with its first repeat."""
    logs = (run.log for run in runs if run.log)
    for same in map_reduce(logs, lambda each: each.setup).values():
        marks = bytearray()  # of the games of all these logs so far
        for own in same:
            marks += b"".join(map(_marks, own.batches))
            start = len(marks) - own.games
            if found := _first_repeat(bytes(marks), start, level):
                earlier, later, games = found
                yield own, Repeat(_place_of(same, later), _place_of(same, earlier), games, fresh_games=later - start)


def is_one_game(own: Tally) -> bool:
    """Return whether a log has the same game again and again. No test of the order can show that."""
    marks = b"".join(map(_marks, own.batches))
    return own.games > 1 and marks.count(marks[0]) == own.games


def _marks(batch: LoggedRounds) -> bytes:
    """Return a byte for each game, which is the same for games with the same finals."""
    keys = batch.numbers.astype(np.uint64)
    for finals in batch.finals:
        keys = (keys + finals.astype(np.uint64)) * MIXER
        keys ^= keys >> np.uint64(32)
    by_game = np.add.reduceat(keys, np.flatnonzero(batch.numbers == 0)) * MIXER
    return bytes((by_game >> np.uint64(56)).astype(np.uint8))


def _first_repeat(marks: bytes, start: int, level: float) -> tuple[int, int, int] | None:
    """Return the first long repeat from `start` on: where its games were, where they come again, and how many."""
    games = np.frombuffer(marks, np.uint8)
    log_level = log(level / (min(len(games), STRETCHES) * (len(games) - start)))  # for each stretch and place
    length = _long(games, log_level)
    if not length:
        return None
    found = None
    end = len(games)
    for earlier in range(0, len(games) - length, ceil(len(games) / STRETCHES)):
        later = marks.find(marks[earlier : earlier + length], max(earlier + 1, start), end)
        if later < 0:
            continue
        before = _agreement(games[:earlier][::-1], games[start:later][::-1])
        repeated = games[later - before : later + _agreement(games[earlier:], games[later:])]
        if len(repeated) * log(_most_equal(repeated) / len(repeated)) <= log_level:
            found = earlier - before, later - before, len(repeated)
            end = later - before + length - 1
    return found


def _long(games: Array, log_level: float) -> int | None:
    """Return the fewest games in a stretch whose chance to come again is within the level, if there are enough."""
    count = len(games)
    log_most_equal = log(_most_equal(games))
    for length in range(1, min(count // 2, LONGEST) + 1):
        if length * log_most_equal - lgamma(count - length + 1) + lgamma(count - 2 * length + 1) <= log_level:
            return length
    return None


def _most_equal(games: Array) -> int:
    """Return how often the most common game occurs."""
    return int(np.bincount(games).max())


def _agreement(one: Array, other: Array) -> int:
    """Return for how many items two arrays are the same, from their start."""
    length = min(len(one), len(other))
    return int(np.append(one[:length] == other[:length], False).argmin())


def _place_of(logs: Sequence[Tally], game: int) -> str:
    """Return where a game starts, which is counted from 0 through all these logs."""
    for own in logs:
        for batch in own.batches:
            rows = batch.rows[batch.numbers == 0]
            if game < len(rows):
                return own.place_of(int(rows[game]))
            game -= len(rows)
    raise AssertionError("the game is in one of the logs")
