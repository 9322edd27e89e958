"""Solving as many of some matches as a budget of work covers, cheapest first, and the quick ones side by side."""

from collections.abc import Sequence
from functools import partial
from itertools import accumulate

from rollorstop.exact.match.agents import StrategyProfile
from rollorstop.exact.match.forward import MatchValue
from rollorstop.exact.match.methods import match_value
from rollorstop.exact.match.size import match_size
from rollorstop.game.match import Match
from rollorstop.meter import FAR, MOST_BYTES, MOST_OPERATIONS, SECOND, attempt, running
from rollorstop.progress import tracked

# The estimated work of the matches that count as quick. It covers a family's games.
QUICK_IN_ALL = 50 * SECOND
QUICK_FOR_ONE = 8 * SECOND
WORTH_PROCESSES = 2 * SECOND  # of estimated work; less is done before they have started
MOST_PROCESSES = 7  # which share the memory with the one that starts them
PROCESS_BYTES = 10**8  # for Python and its libraries


def solved_matches(matches: Sequence[Match], only_quick: bool, processes: int = 1) -> dict[Match, MatchValue]:
    """Return the values of the quick matches, and unless `only_quick` of as many others as the meter allows."""
    sizes = {match: match_size(match) for match in tracked(matches, "estimates")}
    work = {match: size.operations for match, size in sizes.items() if size.load <= FAR}
    cheapest_first = sorted(work, key=work.__getitem__)
    so_far = accumulate(map(work.__getitem__, cheapest_first))
    quick = [
        match
        for match, in_all in zip(cheapest_first, so_far, strict=True)
        if in_all <= QUICK_IN_ALL and work[match] <= QUICK_FOR_ONE
    ]
    values: dict[Match, MatchValue] = {}
    if processes > 1 and sum(map(work.__getitem__, quick)) > WORTH_PROCESSES:
        processes = min(processes, MOST_PROCESSES)
        values |= _side_by_side(quick[::-1], processes)  # the dearest first, so that all processes end together
    values |= _one_by_one([match for match in quick if match not in values], QUICK_IN_ALL)
    if not only_quick:
        with running(MOST_OPERATIONS):
            values |= _one_by_one([match for match in cheapest_first if match not in values], MOST_OPERATIONS)
    return values


def _attempted(match: Match, most_operations: float, most_bytes: float | None = None) -> MatchValue | None:
    return attempt(lambda: match_value(StrategyProfile.of(match)), most_operations, most_bytes)


def _one_by_one(matches: Sequence[Match], most_operations: float) -> dict[Match, MatchValue]:
    """Return the values of the matches that are each solved with so much work."""
    values = {match: _attempted(match, most_operations) for match in tracked(matches, "matches")}
    return {match: value for match, value in values.items() if value}


def _side_by_side(matches: Sequence[Match], processes: int) -> dict[Match, MatchValue]:
    """Return the values of the quick matches that other processes solve, each within its part of the memory."""
    from rollorstop.processes import in_processes

    most_bytes = MOST_BYTES / (processes + 1) - PROCESS_BYTES
    values = in_processes(partial(_attempted, most_operations=QUICK_IN_ALL, most_bytes=most_bytes), matches, processes)
    return {match: value for value, match in zip(values, tracked(matches, "matches"), strict=False) if value}
