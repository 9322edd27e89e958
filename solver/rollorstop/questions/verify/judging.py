"""The verdict is reached here: every run and pool is tried against the stated game, and a mismatch is looked into."""

from collections.abc import Iterator, Sequence

from more_itertools import map_reduce

from rollorstop.evidence.claims import AMOUNTS, from_one
from rollorstop.evidence.run import FILE, Run, Study, by_file
from rollorstop.evidence.setup import strategy_names
from rollorstop.exact.match.size import smaller_match
from rollorstop.exact.size import smaller_games
from rollorstop.meter import metered, total_size
from rollorstop.progress import tracked
from rollorstop.questions.verify.checks.contradictions import reconciled
from rollorstop.questions.verify.checks.model import model_size
from rollorstop.questions.verify.checks.pools import has_twins, with_pools
from rollorstop.questions.verify.checks.repeats import repeats_in
from rollorstop.questions.verify.checks.studies import prepared, told_apart
from rollorstop.questions.verify.checks.sweep import best_thresholds
from rollorstop.questions.verify.checks.trial import Trial, by_convention, misfit_of
from rollorstop.questions.verify.checks.variant_model import model_of
from rollorstop.questions.verify.diagnosis.search import Budget, Search
from rollorstop.questions.verify.diagnosis.suspects import Diagnosis, diagnosis_of
from rollorstop.questions.verify.verdict import CONSISTENT, INCONSISTENT, REFUSED, Check, FileVerdict, Verification
from rollorstop.show.numbers import nearest_float

# Figures that leave room for a larger error than this, in a chance or as a part of a mean, say too little.
WIDEST_MARGIN = 0.1
SHOWN = "The figures fit only if {}."
ASSUMED = "The exact values assume that {}, which the figures leave open."
ROTATES = "The start goes round, and each strategy stays with its seat."
TWINS = "Runs with the very same figures are pooled as one: they may be one run, or share a seed."


def verify_studies(studies: Sequence[Study], alpha: float) -> Verification:
    """Return the verdict on the studies of some files. A right simulator fails with a chance of at most `alpha`."""
    tried = _Trials(studies, alpha)
    runs = tried.runs
    setup = runs[0].setup
    diagnoses = tried.diagnoses()
    checked = [(trial.run, list(_checks(trial, tried.level))) for trial in tried.trials]
    # The margin of a class is that of most of its games, and not of the one group that had a player more or less.
    by_size = map_reduce(runs, lambda run: run.is_sheet and run.setup.rules.players, lambda run: run.games, sum)
    size = max(by_size, key=by_size.__getitem__)
    margins = _margins([(run, checks) for run, checks in checked if size in (False, run.setup.rules.players)])
    is_consistent = tried.passes(file=None) and not any(study.refusal for study in studies)
    too_wide = any(margin > WIDEST_MARGIN * (max(c.exact, 1) if c.measure in AMOUNTS else 1) for c, margin in margins)
    reading = [sentence for study in studies for sentence in study.reading]
    reading += tried.conventions
    if runs[0].rotates and not runs[0].is_sheet:
        reading.append(ROTATES)
    if has_twins(runs):
        reading.append(TWINS)
    return Verification(
        verdict=CONSISTENT if is_consistent else INCONSISTENT,
        games=sum(run.games for run in runs),
        margin=max((margin for check, margin in margins if check.measure not in AMOUNTS), default=0.0),
        margin_games=by_size[size],
        checks=tuple(check for run, checks in checked if not run.is_pool for check in checks),
        suspects=tuple(suspect for diagnosis in diagnoses for suspect in diagnosis.suspects),
        impossible=tuple(event for trial in tried.trials for event in trial.impossible),
        untried=tried.budget.untried,
        too_few=is_consistent and too_wide,
        alpha=alpha,
        reading=tuple(dict.fromkeys(reading)),
        rules=setup.rules,
        strategies=strategy_names(run.setup.strategies for run in runs),
        match=setup.match,
        variant=setup.variant.about if setup.variant else None,
        unchecked=tuple(figure for study in tried.files.values() for figure in study.unchecked),
        contradictions=tuple(each for file in tried.files.values() for each in file.contradictions),
        mean_margin=max((margin for check, margin in margins if check.measure in AMOUNTS), default=0.0),
        runs=tuple(run.settings for run in runs if run.settings),
        best=tuple(best_thresholds([trial for trial in tried.trials if not trial.run.seats_pooled])),
        pooled=tuple(check for run, checks in checked if run.is_pool for check in checks),
        repeats=tuple(tried.repeats.values()),
        deciders=tuple(diagnosis.decider for diagnosis in diagnoses if diagnosis.decider),
        files=tuple(tried.file_verdicts()) if len(studies) > 1 else (),
        scoresheet=runs[0].is_sheet,
        by_player=runs[0].rotates,
    )


class _Trials:
    """The trials of some files' runs and pools against the stated game. Files count from 1, and None is all of them."""

    def __init__(self, studies: Sequence[Study], alpha: float) -> None:
        self.budget = Budget()
        setups = list(dict.fromkeys(run.setup for study in studies for run in study.runs))
        match = setups[0].match

        def advice() -> str:
            return smaller_match(match) if match else smaller_games([setup.rules for setup in setups])

        with metered("the exact answer", total_size(model_size(*setup[:3]) for setup in setups), advice):
            models = {setup: model_of(setup) for setup in setups}
            self.files = {file: prepared(study, models) for file, study in enumerate(studies, 1)}
            self.runs = told_apart(self.files)
            attempts_by_file = [by_convention(own, models.__getitem__) for own in by_file(with_pools(self.runs))]
            # All tests of all runs and pools share alpha equally (Bonferroni).
            self._tests = max(1, sum(max(map(_tests, attempts)) for attempts in attempts_by_file))
            self.level = alpha / self._tests
            self.trials: list[Trial] = []
            self.conventions: list[str] = []
            for attempts in attempts_by_file:
                self._add_closest(attempts)
            self.repeats = dict(repeats_in(self.runs, self.level))
            self._failed = [
                trial for trial in self.trials if not trial.fits(self.level) or trial.run.log in self.repeats
            ]

    def _add_closest(self, attempts: Sequence[list[Trial]]) -> None:
        """Keep a file's trials under the convention that fits best, and say how much of that its figures show."""
        passed = [trials for trials in attempts if all(trial.fits(self.level) for trial in trials)]
        closest = min(passed or attempts, key=misfit_of)
        self.trials += closest
        for clause in closest[0].convention.clauses:
            is_shown = passed and all(clause in trials[0].convention.clauses for trials in passed)
            self.conventions.append((SHOWN if is_shown else ASSUMED).format(clause))

    def _of(self, file: int | None, trials: Sequence[Trial]) -> list[Trial]:
        """Return those of the trials that are a file's own. A lone file's runs are not numbered."""
        return [trial for trial in trials if file is None or trial.run.settings.get(FILE) == file]

    def _studies(self, file: int | None) -> list[Study]:
        """Return the study of one file, or those of all."""
        return list(self.files.values()) if file is None else [self.files[file]]

    def passes(self, file: int | None) -> bool:
        """Return whether a file agrees with the exact answer, and with itself."""
        return not (self._of(file, self._failed) or any(study.contradictions for study in self._studies(file)))

    def file_verdicts(self) -> Iterator[FileVerdict]:
        """Yield the verdict on each file by itself."""
        for file, study in self.files.items():
            games = sum(run.games for run in study.runs)
            verdict = CONSISTENT if self.passes(file) else INCONSISTENT
            yield FileVerdict(study.name, games, REFUSED if study.refusal else verdict, study.refusal)

    def diagnoses(self) -> list[Diagnosis]:
        """Return the diagnosis of all files together, or one for each file that fails."""
        if self.passes(file=None):
            return []
        failing = [file for file in self.files if len(self.files) > 1 and not self.passes(file)]
        # Where many files pass, a fault that fits them all is more likely a compromise than the cause.
        is_shared = not failing or len(failing) > len(by_file(self.runs)) / 2
        if is_shared and (together := self._diagnosis(file=None)).suspects:
            return [together]
        return [self._diagnosis(file) for file in failing]

    def _diagnosis(self, file: int | None) -> Diagnosis:
        """Return what would explain a file."""
        trials = self._of(file, self.trials)
        search = Search(trials, self.level, self.budget)
        fits = []
        if self._of(file, self._failed):
            logs = [trial.run.log for trial in trials]
            fresh_games = {log: repeat.fresh_games for log, repeat in self.repeats.items() if log in logs}
            fits = search.fits(fresh_games)
        elif any(reconciled(trial.run)[1] for trial in trials):
            fits = search.fits_of_contradictions()
        return diagnosis_of(fits, trials, search.worst, self._tests, file)


def _tests(trials: Sequence[Trial]) -> int:
    """Return how many tests some trials have. To count them, their exact values are worked out."""
    return sum(trial.tests for trial in tracked(trials, "runs"))


def _checks(trial: Trial, level: float) -> Iterator[Check]:
    """Yield a check for each claim of a trial, tested at this level."""
    for claim in trial.claims:
        exact, tails, turns = trial.expected(claim)
        p_value = trial.p_value(claim)
        low, high = tails.passing(level)
        lowest_mean, highest_mean = tails.plausible(claim.low, claim.high, level)
        yield Check(
            measure=claim.measure,
            seat=from_one(claim.seat),
            total=claim.total,
            claimed=claim.text,
            is_count=claim.is_count,
            games=claim.games,
            exact=exact,
            low=low,
            high=high,
            p_value=p_value,
            consistent=p_value > level,
            number=claim.number,
            place=claim.place,
            turns=turns,
            interval=(max(lowest_mean / turns, 0.0), highest_mean / turns),
            run=trial.run.settings,
            runs_pooled=trial.run.runs_pooled,
            by_player=trial.run.by_player,
        )


def _margins(checked: Sequence[tuple[Run, list[Check]]]) -> list[tuple[Check, float]]:
    """Return a check for each figure of each game, with the largest error that all its runs leave room for."""
    narrowest: dict[object, tuple[Check, float]] = {}
    for run, checks in checked:
        for check in [] if run.seats_pooled else checks:
            exact = nearest_float(check.exact)
            lowest, highest = check.interval
            own = check, max(highest - exact, exact - lowest)
            figure = run.setup, check.measure, check.seat, check.total
            narrowest[figure] = min(own, narrowest.get(figure, own), key=lambda pair: pair[1])
    return list(narrowest.values())
