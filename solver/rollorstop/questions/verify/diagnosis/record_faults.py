"""The usual faults in keeping a record are listed here, each with its words and the function that undoes it."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import product

from rollorstop.evidence.run import Run
from rollorstop.evidence.tally import Tally
from rollorstop.questions.verify.diagnosis import records
from rollorstop.questions.verify.diagnosis.faults import NO_ROTATION, Fault

START_ROTATES = "start-rotates"


def with_logged_forms(tried: Sequence[Fault], runs: Sequence[Run]) -> list[Fault]:
    """Return the faults, and each that puts the target out once more, for a log that has such a total as it fell."""
    has_log = any(run.log for run in runs)
    logged = (fault for fault in tried if has_log and fault.flaw.target_is_out)
    return [*tried, *(fault._replace(mend=partial(records.with_target_out, seat=fault.flaw.seat)) for fault in logged)]


def plain_faults(runs: Sequence[Run]) -> Iterator[Fault]:
    """Yield the faults in keeping a record that these runs may have, apart from repeats."""
    if _may_be_reseated(runs):
        yield _other_start(runs[0].sheet_rotates)
    if len(runs) > 1 and not any(run.log for run in runs):
        measures = sorted({claim.measure for run in runs for claim in run.claims})
        carried = [measures, *([measure] for measure in measures if measures[1:])]
        for some, scale in product(carried, (records.as_it_stands, records.over_all_rows, records.past_one)):
            yield Fault(
                id="counts-carried",
                part="record",
                behaviour="the counters were not reset between the rows",
                hint="Look for a counter that is set to 0 before the loop over the rows, and not inside it.",
                mend=partial(records.with_counters_reset, measures=some, scale=scale),
            )
    if any(records.is_divided(claim) for run in runs for claim in run.claims):
        yield TRUNCATED


def _may_be_reseated(runs: Sequence[Run]) -> bool:
    """Return whether there are logs of single rounds, each with several seats."""
    logs = [run.log for run in runs if run.log]
    return bool(logs) and all(log.setup.rules.players > 1 and not log.setup.match for log in logs)


def _other_start(sheet_rotates: bool | None) -> Fault:
    """Return the fault of a start that stays where it was taken to go round, or the other way about."""
    if sheet_rotates:
        return Fault(
            id=NO_ROTATION,
            part="record",
            behaviour="the first player started every round",
            hint="If so, add --no-rotate.",
            mend=partial(records.reseated, first=0, step=-1),
        )
    return Fault(
        id=START_ROTATES,
        part="record",
        behaviour="the columns were players, with the start going round, and not seats",
        hint="For a scoresheet, add --scoresheet. In a log, write the totals in the order of play."
        if sheet_rotates is None
        else "If so, leave out --no-rotate.",
        mend=partial(records.reseated, first=0, step=1),
    )


def other_starters(runs: Sequence[Run]) -> list[Fault]:
    """Return the faults of a start that goes round from another column than the first."""
    players = runs[0].setup.rules.players if _may_be_reseated(runs) else 0
    step = 0 if runs[0].sheet_rotates else 1  # the turns of such a sheet have gone round already
    return [
        Fault(
            id=START_ROTATES,
            part="record",
            behaviour=f"the columns were players, with the start going round from column {first + 1}",
            hint="Begin with the player who starts the first round, or write each round in its order of play.",
            mend=partial(records.reseated, first=first, step=step),
            among=players,
        )
        for first in range(1, players)
    ]


TRUNCATED = Fault(
    id="rates-truncated",
    part="record",
    behaviour="rates came from a division of whole numbers, which drops the remainder",
    hint="Look for `wins // games`, or for `wins / games` between integers in C, Java or Go.",
    mend=records.with_remainders,
)


def repeated(fresh_games: Mapping[Tally, int]) -> Fault:
    """Return the fault of logs that have only so many games before they repeat."""
    return Fault(
        id="games-repeated",
        part="record",
        behaviour="the same games were played again",
        hint="Look for workers that start from one seed, a seed that is set inside the loop, or rows copied twice.",
        mend=partial(records.without_repeats, fresh_games=fresh_games),
    )
