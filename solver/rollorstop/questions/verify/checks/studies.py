"""The studies of some files are made ready for their trials here: in their seats, without repeats, and told apart."""

from collections.abc import Mapping
from dataclasses import replace

from rollorstop.errors import BadValueError
from rollorstop.evidence.claims import BUSTS, FINAL, MEASURES
from rollorstop.evidence.rounds import rotations
from rollorstop.evidence.run import FILE, Run, Study, Unchecked
from rollorstop.evidence.setup import Setup
from rollorstop.questions.verify.checks.contradictions import reconciled
from rollorstop.questions.verify.checks.model import Model
from rollorstop.questions.verify.checks.trial import impossible_in


def prepared(study: Study, models: Mapping[Setup, Model]) -> Study:
    """Return the study with just those claims that are to be tested."""
    return _checkable(_reconciled(_as_started(study, models)), models)


def _as_started(study: Study, models: Mapping[Setup, Model]) -> Study:
    """Return the study with each log by player in other seats, if only those make all of it possible.

    Any player may start the first round, and the start may go round either way.
    """

    def started(run: Run, model: Model) -> Run:
        if run.log and run.rotates and not run.is_sheet and impossible_in(run.log, model):
            for first, step in rotations(model.rules.players)[1:]:
                if not impossible_in(log := run.log.rotated(first, step - 1), model):
                    way = "on" if step > 0 else "back"
                    study.note(f"The log fits only if player {first + 1} starts, and the start moves {way}.")
                    return run.with_log(log)
        return run

    return replace(study, runs=[started(run, models[run.setup]) for run in study.runs])


def _reconciled(study: Study) -> Study:
    """Return the study without the claims that only repeat others, and with the contradictions among them."""
    runs = []
    contradictions = list(study.contradictions)
    for run in study.runs:
        claims, found = reconciled(run)
        runs.append(replace(run, claims=claims))
        contradictions += found
    return replace(study, runs=runs, contradictions=contradictions)


def _checkable(study: Study, models: Mapping[Setup, Model]) -> Study:
    """Return the study with those claims listed as unchecked of which its models cannot tell."""
    if not any(run.setup.variant for run in study.runs):
        return study
    # The first seat has a turn in every round. Another's games may be only the turns that it took.
    rounds = {claim.games for run in study.runs for claim in run.claims if not claim.seat}
    runs = []
    unchecked = []
    for run in study.runs:
        model = models[run.setup]
        reasons = {
            claim: model.why_unchecked(claim, run.by_player, claim.games in (rounds or {claim.games}))
            for claim in run.claims
        }
        unchecked += [Unchecked(MEASURES[c.measure], c.place, c.text, why) for c, why in reasons.items() if why]
        if claims := [claim for claim in run.claims if not reasons[claim]]:
            listed = {claim.seat for claim in claims if claim.measure in (BUSTS, FINAL)}
            complete = {seat: games for seat, games in run.complete.items() if seat in listed}
            runs.append(replace(run, claims=claims, complete=complete))
    if not runs:
        why = unchecked[0].why if unchecked else "every round would be played again"
        raise BadValueError(
            f"nothing in {study.name or 'these figures'} can be checked: {why}. Give a log of each round"
        )
    return replace(study, runs=runs, unchecked=study.unchecked + unchecked)


def told_apart(files: dict[int, Study]) -> list[Run]:
    """Return the runs of all files, each with only the settings in which runs differ."""
    runs = []
    for file, study in files.items():
        for run in study.runs:
            rules = run.setup.rules
            own = {FILE: file, "target": rules.target, "players": rules.players} if len(files) > 1 else {}
            runs.append(replace(run, settings=own | run.settings))
    constant = set.intersection(*(set(run.settings.items()) for run in runs))
    constant -= {(FILE, file) for file in files}  # also if only one of several could be read
    runs = [replace(run, settings=dict(each for each in run.settings.items() if each not in constant)) for run in runs]
    if runs[1:] and not any(run.settings for run in runs):  # they go by names, such as the groups of a class
        return [replace(run, settings={"run": number}) for number, run in enumerate(runs, 1)]
    return runs
