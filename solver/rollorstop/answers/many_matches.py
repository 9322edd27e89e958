"""Solving as many of some matches as a budget of work covers, cheapest first, and the quick ones side by side."""

from collections.abc import Iterator, Sequence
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
        values.update(_side_by_side(quick[::-1], min(processes, MOST_PROCESSES)))  # the dearest first, to end together
    with running(FAR * QUICK_IN_ALL if only_quick else MOST_OPERATIONS):
        for match in tracked(
            [match for match in (quick if only_quick else cheapest_first) if match not in values], "matches"
        ):
            if value := _attempted(match):
                values[match] = value
    return values


def _attempted(
    match: Match, most_operations: float = MOST_OPERATIONS, most_bytes: float = MOST_BYTES
) -> MatchValue | None:
    return attempt(lambda: match_value(StrategyProfile.of(match)), most_operations, most_bytes)


def _side_by_side(matches: Sequence[Match], processes: int) -> Iterator[tuple[Match, MatchValue]]:
    """Yield the matches that other processes solve within their part of the memory, each with its value."""
    from rollorstop.processes import in_processes

    solve = partial(_attempted, most_operations=QUICK_IN_ALL, most_bytes=MOST_BYTES / (processes + 1) - PROCESS_BYTES)
    values = in_processes(solve, matches, processes)
    return ((match, value) for value, match in zip(values, tracked(matches, "matches"), strict=False) if value)
