"""A log that plays a long stretch of games again claims more games than it has. That is tested here.

If the games are independent and alike, every order of them is equally likely, whatever the simulator gets wrong. So
among n games, of which at most m are equal, a given stretch of k comes again in a given later place with a chance of at
most m/(n - k) * m/(n - k - 1) * ... to k factors. A stretch is long if that stays within the test's level when it is
multiplied by the stretches and the places that are tried.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from math import ceil, lgamma, log

import numpy as np
from more_itertools import map_reduce

from rollorstop.exact.arrays import Array
from rollorstop.verification.claims import Run
from rollorstop.verification.rounds import LoggedRounds
from rollorstop.verification.tally import Tally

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
    for same in map_reduce(logs, lambda each: (each.setup, each.seats)).values():
        marks = bytearray()  # of the games of all these logs so far
        for count, own in enumerate(same, 1):
            marks += b"".join(map(_marks, own.batches))
            start = len(marks) - own.games
            if (found := _first_repeat(marks, start, level)) and not _is_sorted(own):
                earlier, later, games = found
                places = (_place_of(same[:count], game) for game in (later, earlier))
                yield own, Repeat(next(places), next(places), games, fresh_games=later - start)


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


def _first_repeat(marks: bytearray, start: int, level: float) -> tuple[int, int, int] | None:
    """Return where the first long stretch that comes again from `start` on was before, where it comes, its length."""
    length = _long(marks, places=len(marks) - start, level=level)
    if not length:
        return None
    found = None
    end = len(marks)
    for earlier in range(0, len(marks) - length, ceil(len(marks) / STRETCHES)):
        later = marks.find(marks[earlier : earlier + length], max(earlier + 1, start), end)
        if later >= 0:
            found = earlier, later
            end = later + length - 1
    if not found:
        return None
    earlier, later = found
    games = np.frombuffer(bytes(marks), np.uint8)
    before = _agreement(games[:earlier][::-1], games[start:later][::-1])
    return earlier - before, later - before, before + _agreement(games[earlier:], games[later:])


def _long(marks: bytearray, places: int, level: float) -> int | None:
    """Return the fewest games in a stretch that comes again by chance at most at this level, if there are enough."""
    games = len(marks)
    most_equal = int(np.bincount(np.frombuffer(bytes(marks), np.uint8)).max())
    for length in range(1, min(games // 2, LONGEST) + 1):
        log_chance = length * log(most_equal) - lgamma(games - length + 1) + lgamma(games - 2 * length + 1)
        if log_chance + log(min(games, STRETCHES) * places) <= log(level):
            return length
    return None


def _agreement(one: Array, other: Array) -> int:
    """Return for how many items two arrays are the same, from their start."""
    length = min(len(one), len(other))
    return int(np.append(one[:length] == other[:length], False).argmin())


def _is_sorted(own: Tally) -> bool:
    """Return whether a log was sorted by some seat's totals, so that its order is no longer that of play."""
    for seat in range(own.seats):
        finals = np.concatenate([batch.finals[seat].astype(np.int32) for batch in own.batches])
        if 1 < len(np.unique(finals)) == 1 + np.count_nonzero(np.diff(finals)):  # each total comes in one block
            return True
    return False


def _place_of(logs: Sequence[Tally], game: int) -> str:
    """Return where a game starts, which is counted from 0 through all these logs."""
    for own in logs:
        for batch in own.batches:
            rows = batch.rows[batch.numbers == 0]
            if game < len(rows):
                return own.place_of(int(rows[game]))
            game -= len(rows)
    raise AssertionError("the game is in one of the logs")
