"""A simulator may play rightly and keep its record wrongly. Each such fault stands here with the mend that undoes it.

A mend returns the runs as they would have been reported, or none if they cannot have come about so.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise, product
from math import ceil, isclose
from operator import itemgetter

import numpy as np
from more_itertools import map_reduce

from rollorstop.evidence.claims import AMOUNTS, BUSTS, MEAN, Claim, Subject
from rollorstop.evidence.rounds import LoggedRounds, rotations
from rollorstop.evidence.run import Run, by_file
from rollorstop.evidence.tally import Tally
from rollorstop.game.turn import OUT
from rollorstop.questions.verify.checks.contradictions import reconciled
from rollorstop.questions.verify.checks.trial import Trial
from rollorstop.questions.verify.diagnosis.faults import MEANT, NO_ROTATION, Fault

Scale = Callable[[Claim, int], int]  # what a figure in a row, counted from 1, is multiplied by to give its counter

RECORD = "record"
START_ROTATES = "start-rotates"
GOING_ROUND = "the figures were by player, and not by seat, with the start going round"
BY_PLAYER = ("leave out --by-player", "add --by-player")
SCALES: list[Scale] = [
    lambda claim, row: 1,  # the counter is shown, or is divided by the games that are shown
    lambda claim, row: 1 if claim.is_count else row,  # it is divided by the games of all rows so far
    lambda claim, row: 100 if claim.may_be_rate else 1,  # a rate grew past 1, and so was read as a percentage
]


def _recounted(runs: Sequence[Run], change: Callable[[Tally], Iterable[LoggedRounds]]) -> list[Run]:
    """Return the runs with other rounds in their logs."""
    return [run.with_log(run.log.recounted(change(run.log))) if run.log else run for run in runs]


def other_starts(runs: Sequence[Run]) -> list[Fault]:
    """Return the faults of rounds whose start moves otherwise than it was taken to, the usual one first."""
    if any(run.setup.rules.players == 1 or run.setup.match for run in runs):
        return []
    rotates = runs[0].rotates
    is_sheet = runs[0].is_sheet

    def mend(first: int, step: int) -> list[Run]:
        """Return the runs if their start moved so. A log that was taken to go round has been moved by one already."""
        seated = (run.with_log(run.log.rotated(first, step - rotates)) if run.log else run for run in runs)
        return [replace(run, rotates=bool(step)) for run in seated]

    stays, goes_round = ("add --no-rotate", "leave out --no-rotate") if is_sheet else BY_PLAYER
    staying = Fault(NO_ROTATION, RECORD, "the first player started every round", f"{MEANT} {stays}.")
    going_round = Fault(START_ROTATES, RECORD, GOING_ROUND, f"{MEANT} {goes_round}.")
    _, *others = rotations(runs[0].setup.rules.players)
    return [(staying if rotates else going_round)._replace(mend=partial(mend, 0, not rotates))] + [
        going_round._replace(
            behaviour=f"{GOING_ROUND}{' backwards' * (step < 0)} from column {first + 1}",
            hint="List the players in the order in which they start." if is_sheet else going_round.hint,
            mend=partial(mend, first, step),
            among=len(others) + 1,
        )
        for first, step in others
        if all(run.log for run in runs)
    ]


def with_logged_forms(tried: Sequence[Fault], runs: Sequence[Run]) -> list[Fault]:
    """Return the faults, and each that puts the target out once more, for a log that has such a total as it fell."""

    def with_target_out(log: Tally, seat: int | None) -> Iterator[LoggedRounds]:
        for batch in log.batches:
            is_out = batch.finals == log.setup.rules.target
            if seat is not None:
                is_out &= np.indices(is_out.shape)[0] == seat
            yield batch._replace(finals=np.where(is_out, OUT, batch.finals))

    return [*tried] + [
        fault._replace(mend=partial(_recounted, runs, partial(with_target_out, seat=fault.flaw.seat)))
        for fault in tried
        if fault.flaw.target_is_out and any(run.log for run in runs)
    ]


def repeated(runs: Sequence[Run], fresh_games: Mapping[Tally, int]) -> Fault:
    """Return the fault of logs that have only so many games before they repeat. One that is all a copy keeps a game."""

    def fresh(log: Tally) -> Iterator[LoggedRounds]:
        games = max(fresh_games.get(log, log.games), 1)
        for batch in log.batches:
            starts = np.flatnonzero(batch.numbers == 0)
            if games < len(starts):
                yield from [batch.mapped(itemgetter(np.s_[..., : starts[games]]))] if games else []
                return
            yield batch
            games -= len(starts)

    return Fault(
        id="games-repeated",
        part=RECORD,
        behaviour="the same games were played again",
        hint="Look for workers that start from one seed, a seed that is set inside the loop, or rows copied twice.",
        mend=partial(_recounted, runs, fresh),
    )


def carried(runs: Sequence[Run]) -> Iterator[Fault]:
    """Yield each way in which the counters of a sweep, all of them or one, may go on from row to row."""
    measures = sorted({claim.measure for run in runs for claim in run.claims})
    if runs[1:] and not any(run.log for run in runs):
        for some, scale in product([measures, *([measure] for measure in measures if measures[1:])], SCALES):
            yield Fault(
                id="counts-carried",
                part=RECORD,
                behaviour="the counters were not reset between the rows",
                hint="Look for a counter that is set to 0 before the loop over the rows, and not inside it.",
                mend=partial(_with_counters_reset, runs, some, scale),
            )


def _with_counters_reset(runs: Sequence[Run], measures: Collection[str], scale: Scale) -> list[Run]:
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


def means_without_busts(stated: Sequence[Trial]) -> Iterator[Fault]:
    """Yield the fault of a mean total that is only of the turns that stayed in, if there is a mean."""

    def of_all_turns(trial: Trial, claim: Claim) -> Claim:
        if claim.measure != MEAN:
            return claim
        stays_in = 1 - float(trial.expected(Claim.never(Subject(BUSTS, claim.seat), claim.games)).exact)
        return claim._replace(low=claim.low * stays_in, high=claim.high * stays_in)

    if any(claim.measure == MEAN for trial in stated for claim in trial.claims):
        yield Fault(
            id="mean-without-busts",
            part=RECORD,
            behaviour="the mean total left out the turns that went out",
            hint="To have it checked, count a bust as 0, and divide by all the turns.",
            mend=lambda: [
                replace(trial.run, claims=[of_all_turns(trial, claim) for claim in trial.run.claims])
                for trial in stated
            ],
        )


def truncated(runs: Sequence[Run]) -> Iterator[Fault]:
    """Yield the fault of dividing whole numbers, if a rate or a mean may come from that."""
    divided = map_reduce(
        (claim for run in runs for claim in run.claims if _is_divided(claim)),
        lambda claim: claim.measure,
        lambda claim: claim.number,
    )
    wholes = {measure: _whole(measure, numbers) for measure, numbers in divided.items()}

    def widened(claim: Claim, players: int) -> Claim:
        if not (_is_divided(claim) and (whole := wholes[claim.measure])):
            return claim
        return claim._replace(high=max(claim.high, ceil((claim.number + whole) * claim.turns(players)) - 1))

    mended = [replace(run, claims=[widened(claim, run.setup.rules.players) for claim in run.claims]) for run in runs]
    if any(wholes.values()) and not any(reconciled(run)[1] for run in mended):
        yield Fault(
            id="rates-truncated",
            part=RECORD,
            behaviour="rates came from a division of whole numbers, which drops the remainder",
            hint="Look for `wins // games`, or for `wins / games` between integers in C, Java or Go.",
            mend=lambda: mended,
        )


def _is_divided(claim: Claim) -> bool:
    """Return whether a figure may come from a division. A count of 0.0 may be a rate."""
    return not claim.is_count or (not claim.number and "." in claim.text)


def _whole(measure: str, numbers: Sequence[float]) -> float | None:
    """Return 1 if all these figures are whole numbers, 0.01 if they are whole percentages, and otherwise None."""
    for whole in (1,) if measure in AMOUNTS else (1, 0.01):
        if all(isclose(number / whole, round(number / whole)) for number in numbers):
            return whole
    return None
