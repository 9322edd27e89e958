"""A simulator may play rightly and keep its record wrongly. Each function here undoes one way of doing that.

It returns the runs as they would have been reported, or none if they cannot have come about so.
"""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from math import ceil, isclose
from operator import itemgetter

import numpy as np
from more_itertools import map_reduce

from rollorstop.evidence.claims import AMOUNTS, Claim
from rollorstop.evidence.rounds import LoggedRounds
from rollorstop.evidence.run import Run, by_file
from rollorstop.evidence.tally import Tally
from rollorstop.game.turn import OUT
from rollorstop.questions.verify.checks.contradictions import reconciled

Scale = Callable[[Claim, int], int]  # what a figure in a row, counted from 1, is multiplied by to give its counter


def reseated(runs: Sequence[Run], first: int, step: int) -> list[Run]:
    """Return the runs with each turn in its seat, if a log's start moves on by `step` from column `first`."""

    def seated(log: Tally) -> Iterator[LoggedRounds]:
        played = 0
        for batch in log.batches:
            starts = first + step * (played + np.arange(len(batch.rows)))
            yield batch.seated(np.add.outer(np.arange(len(batch.finals)), starts) % len(batch.finals))
            played += len(batch.rows)

    return [_recounted(run, seated) for run in runs]


def with_target_out(runs: Sequence[Run], seat: int | None) -> list[Run]:
    """Return the runs with a log's totals on the target as busts, for one seat or for all."""

    def changed(log: Tally) -> Iterator[LoggedRounds]:
        for batch in log.batches:
            is_out = batch.finals == log.setup.rules.target
            if seat is not None:
                is_out &= np.indices(is_out.shape)[0] == seat
            yield batch._replace(finals=np.where(is_out, OUT, batch.finals))

    return [_recounted(run, changed) for run in runs]


def without_repeats(runs: Sequence[Run], fresh_games: Mapping[Tally, int]) -> list[Run]:
    """Return the runs with only the first so many games of these logs. One that is all a copy keeps one game."""

    def first(log: Tally) -> Iterator[LoggedRounds]:
        games = max(fresh_games[log], 1)
        for batch in log.batches:
            starts = np.flatnonzero(batch.numbers == 0)
            if games < len(starts):
                yield from [batch.mapped(itemgetter(np.s_[..., : starts[games]]))] if games else []
                return
            yield batch
            games -= len(starts)

    return [_recounted(run, first) if run.log in fresh_games else run for run in runs]


def _recounted(run: Run, batches_of: Callable[[Tally], Iterator[LoggedRounds]]) -> Run:
    """Return the run with other rounds in its log, if it has one. Of a summary, only what goes beyond the log stays."""
    if not (log := run.log):
        return run
    counted = Run.of_log(log.recounted(batches_of(log)), run.settings)
    counted.claims += [claim for claim in run.claims if claim.games > log.rounds]
    return counted


def with_counters_reset(runs: Sequence[Run], measures: Collection[str], scale: Scale) -> list[Run]:
    """Return the runs with what the row above had counted taken off each figure of these measures."""
    mended = []
    for rows in by_file(runs):
        # The games are a counter too, where they grow from one game of a sweep to the next.
        has_games_carried = all(run.games < later.games and run.setup != later.setup for run, later in pairwise(rows))
        counted: dict[object, tuple[float, float]] = {}
        games_before = 0
        for row, run in enumerate(rows, 1):
            claims = []
            for claim in run.claims:
                if claim.measure not in measures:
                    claims.append(claim)
                    continue
                factor = scale(claim, row)
                leeway = factor - 1  # for the rounding of a sum that is multiplied
                low = claim.low * factor - leeway
                high = claim.high * factor + leeway
                low_before, high_before = counted.get(claim.subject, (0, 0))
                counted[claim.subject] = low, high
                if high < low_before or claim.games <= games_before:
                    return []
                own_low = max(low - high_before, 0)
                claims.append(claim._replace(low=own_low, high=high - low_before, games=claim.games - games_before))
            mended.append(replace(run, claims=claims, complete={}))
            games_before = run.games if has_games_carried else 0
    return mended


def as_it_stands(claim: Claim, row: int) -> int:
    """Return the scale of a counter that is shown, or divided by the games that are shown."""
    return 1


def over_all_rows(claim: Claim, row: int) -> int:
    """Return the scale of a rate or a mean whose counter was divided by the games of all rows so far."""
    return 1 if claim.is_count else row


def past_one(claim: Claim, row: int) -> int:
    """Return the scale of a rate that grew past 1, and so was read as a percentage."""
    return 100 if claim.may_be_rate else 1


def with_remainders(runs: Sequence[Run]) -> list[Run]:
    """Return the runs with each rate or mean standing for all that a division of whole numbers turns into it."""
    divided = map_reduce(
        (claim for run in runs for claim in run.claims if is_divided(claim)),
        lambda claim: claim.measure,
        lambda claim: claim.number,
    )
    wholes = {measure: _whole(measure, numbers) for measure, numbers in divided.items()}

    def widened(claim: Claim, players: int) -> Claim:
        if not is_divided(claim) or not (whole := wholes[claim.measure]):
            return claim
        return claim._replace(high=max(claim.high, ceil((claim.number + whole) * claim.turns(players)) - 1))

    mended = [replace(run, claims=[widened(claim, run.setup.rules.players) for claim in run.claims]) for run in runs]
    return [] if any(reconciled(run)[1] for run in mended) else mended


def is_divided(claim: Claim) -> bool:
    """Return whether a figure may come from a division. A count of 0.0 may be a rate."""
    return not claim.is_count or (not claim.number and "." in claim.text)


def _whole(measure: str, numbers: Sequence[float]) -> float | None:
    """Return 1 if all these figures are whole numbers, 0.01 if they are whole percentages, and otherwise None."""
    for whole in (1,) if measure in AMOUNTS else (1, 0.01):
        if all(isclose(number / whole, round(number / whole)) for number in numbers):
            return whole
    return None
