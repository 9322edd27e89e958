"""The search for the faults that would explain figures which disagree with the exact answer."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cache, partial
from math import inf, isfinite, sqrt
from typing import TypeVar

import scipy
from more_itertools import ilen, partition

from rollorstop.errors import BadValueError
from rollorstop.evidence.claims import FINAL, FIRST_THROW
from rollorstop.evidence.run import Run, by_file
from rollorstop.evidence.setup import Setup
from rollorstop.evidence.tally import Tally
from rollorstop.exact.match.backward import OffPlanError
from rollorstop.meter import SECOND, PastTheLineError, running
from rollorstop.progress import tracked
from rollorstop.questions.verify.checks.flaw import Flaw
from rollorstop.questions.verify.checks.measures import conventions
from rollorstop.questions.verify.checks.model import Model, model_size
from rollorstop.questions.verify.checks.pools import with_pools
from rollorstop.questions.verify.checks.repeats import is_one_game
from rollorstop.questions.verify.checks.trial import Trial, by_convention, misfit_of
from rollorstop.questions.verify.checks.variant_model import model_of
from rollorstop.questions.verify.diagnosis import faults, records
from rollorstop.questions.verify.diagnosis.faults import Fault
from rollorstop.questions.verify.diagnosis.other_games import other_games
from rollorstop.questions.verify.diagnosis.suspects import Fit, are_many, fit_of

Found = TypeVar("Found")

# The metered work that the search may take, in seconds.
SEARCH_SECONDS = 60  # for all the faults together
PAIR_SECONDS = 15  # of those, for the pairs
VARIANT_SECONDS = 5  # for the variants
TAILORED_SECONDS = 5  # and for the faults of one seat; as many again for the loaded dice

FIRST_WEIGHTS = (0, 1 / 4, 1 / 2, 1, 2, 4, 10)  # of a loaded face: the best of these brackets the closer search
FITTED_RUNS = 6  # those that disagree most are enough to find a weight


class Budget:
    """The work that all searches of one verification have taken, and how many faults it left `untried`."""

    def __init__(self) -> None:
        self.operations = 0.0
        self.untried = 0

    def spend(self, solve: Callable[[], Found | None], expected: float, line: float) -> Found | None:
        """Return what `solve` finds, or None if that would take the work past the line or cannot be worked out."""
        allowed = min(line, SEARCH_SECONDS * SECOND) - self.operations
        if expected > allowed:
            self.untried += 1
            return None
        with running(allowed) as meter:
            at_start = meter.operations
            try:
                return solve()
            except (PastTheLineError, OffPlanError):
                self.untried += 1
                return None
            except BadValueError:  # under this fault the game cannot be played, or would never end
                return None
            finally:
                self.operations += meter.operations - at_start


class Search:
    """The search for the faults under which some runs pass every test, at the `level` of the stated ones."""

    def __init__(self, stated: Sequence[Trial], level: float, budget: Budget) -> None:
        # Most faults fail in the run that the stated game fails worst, and the rest is then spared.
        self._stated = sorted(stated, key=lambda trial: (trial.run.seats_pooled, -trial.misfit))
        self.worst = self._stated[0].run
        self._own = [trial for trial in stated if not trial.run.is_pool]
        self._runs = [trial.run for trial in self._own]
        self._models = {trial.run.setup: trial.model for trial in stated}
        self._failing = [claim for trial in stated for claim in trial.claims if trial.p_value(claim) <= level]
        self._saw_impossible = any(trial.impossible for trial in stated)
        self._level = level
        self._budget = budget
        self._files = by_file(trial.run for trial in self._stated)
        self._mended = cache(self._files_of)

    def fits(self, fresh_games: Mapping[Tally, int]) -> list[Fit]:
        """Return the faults that fit, given the games that some logs have before they repeat.

        Pairs are tried if nothing fits alone, and the figures are so many that none of hundreds will merely fit.
        """
        singles = self._singles()
        plain = [
            *records.with_logged_forms(singles, self._runs),
            *faults.other_habits(list(self._models), seat=None),
            *records.means_without_busts(self._own),
        ]
        if fresh_games:  # nothing else explains a repeat, but there may be more
            repeated = records.repeated(self._runs, fresh_games)
            others = [repeated.together_with(fault) for fault in [*plain, *self._of_one_seat()] if not fault.mend]
            return self._fitting([repeated], SEARCH_SECONDS) or self._fitting(others, PAIR_SECONDS)
        if stuck := {run.log: 1 for run in self._runs if run.log and is_one_game(run.log)}:
            plain.append(records.repeated(self._runs, stuck))
        found = self._fitting(plain, SEARCH_SECONDS)
        found += self._fitting(faults.as_one_kind(list(other_games(self._runs))), VARIANT_SECONDS)
        if not found and are_many(self._own):
            found = self._fitting(faults.pairs(singles), PAIR_SECONDS)
        tailored = [*self._of_one_seat(), *records.other_starts(self._runs)[1:]]
        return found + self._fitting(tailored, TAILORED_SECONDS) + self._loaded_dice()

    def fits_of_contradictions(self) -> list[Fit]:
        """Return the faults that fit figures which each pass, but contradict each other."""
        return self._fitting(records.truncated(self._runs), SEARCH_SECONDS)

    def _singles(self) -> list[Fault]:
        """Return the plain faults that may come in pairs."""
        model = max(self._models.values(), key=lambda model: model.all_out)
        ties_apart = any(next(conventions(runs)).ties_apart for runs in self._files)
        runs = self._runs
        of_the_record = [*records.other_starts(runs)[:1], *records.carried(runs), *records.truncated(runs)]
        return self._possible([*faults.table_faults(model, ties_apart), *of_the_record])

    def _possible(self, candidates: Iterable[Fault]) -> list[Fault]:
        """Return the faults that can be worked out. Under a variant, those that need the plain game stay untried."""
        untried, possible = partition(lambda fault: self._stated[0].model.can_have(fault.flaw), candidates)
        self._budget.untried += ilen(untried)
        return list(possible)

    def _of_one_seat(self) -> list[Fault]:
        """Return the faults of each seat that all the runs have. A lone player's are plain faults."""
        setups = list(self._models)
        smallest = min(setups, key=lambda setup: setup.rules.players)
        if max(setup.rules.players for setup in setups) == 1:
            return []
        of_play = records.with_logged_forms(list(faults.seat_faults(smallest)), self._runs)
        habits = (faults.other_habits(setups, seat) for seat in range(smallest.rules.players))
        return faults.as_one_kind([*of_play, *(habit for own in habits for habit in own)])

    def _fitting(self, candidates: Iterable[Fault], seconds: float) -> list[Fit]:
        """Return those of the faults that fit, trying them for so many seconds of work."""
        line = self._budget.operations + seconds * SECOND
        found = (
            self._budget.spend(partial(self._fit, fault), self._operations(fault.flaw), line)
            for fault in tracked(self._possible(candidates), "suspects")
        )
        return [fit for fit in found if fit]

    def _loaded_dice(self) -> list[Fit]:
        """Return the loaded dice that fit, at most one for each face."""
        faces = self._runs[0].setup.rules.faces
        # A load makes nothing possible, and some weight fits any two or three figures.
        shows_dice = any(claim.measure in (FINAL, FIRST_THROW) for run in self._runs for claim in run.claims)
        if len(set(faces)) == 1 or self._saw_impossible or not shows_dice:
            return []
        if not self._possible([faults.loaded_die(faces, faces[0], weight=2)]):
            return []
        line = self._budget.operations + TAILORED_SECONDS * SECOND
        expected = len(FIRST_WEIGHTS) * self._operations(Flaw())
        found = (
            self._budget.spend(partial(self._fit_of_load, faces, face), expected, line)
            for face in tracked(sorted(set(faces), reverse=True), "faces")
        )
        return [fit for fit in found if fit]

    def _operations(self, flaw: Flaw) -> float:
        """Return the work to expect of one model with this flaw."""
        model = replace(self._stated[0].model, flaw=flaw)
        return model_size(model.rules, model.strategies, model.match).operations

    def _fit(self, fault: Fault) -> Fit | None:
        """Return how a fault fits, with each file counted by its best convention, or None if it fails a test."""
        flawed = self._flawed(fault.flaw)
        trials: list[Trial] = []
        for runs in self._mended(fault.mend) if fault.mend else self._files:
            attempts = by_convention(runs, flawed)
            passed = [attempt for attempt in attempts if all(trial.fits(self._level) for trial in attempt)]
            if not passed:
                return None
            trials += min(passed, key=misfit_of)
        # A variant cannot tell every figure, and explains nothing by passing over all that fail.
        if trials and (self._saw_impossible or not self._failing or any(map(trials[0].can_tell, self._failing))):
            return fit_of(fault, trials)
        return None

    def _files_of(self, mend: Callable[[], list[Run]]) -> list[list[Run]]:
        """Return the mended runs of each file with their pools, and the one that stands for the worst first."""
        return by_file(sorted(with_pools(mend()), key=lambda run: run.settings != self.worst.settings))

    def _fit_of_load(self, faces: Sequence[int], face: int) -> Fit | None:
        """Return how a die fits that has the best weight on one face, or None if even that fails a test."""
        by_seat = [trial.run for trial in self._stated if not trial.run.seats_pooled]
        runs = ([run for run in by_seat if run.runs_pooled] or by_seat)[:FITTED_RUNS]

        def misfit(weight: float) -> float:
            flawed = self._flawed(faults.loaded_die(faces, face, weight).flaw)
            return sum(
                min(sum(trial.misfit for trial in attempt) for attempt in by_convention(own, flawed))
                for own in by_file(runs)
            )

        weight = _least(misfit, precision=1 / sqrt(sum(run.games for run in runs)))
        return None if weight is None else self._fit(faults.loaded_die(faces, face, weight))

    def _flawed(self, flaw: Flaw) -> Callable[[Setup], Model]:
        """Return a function that gives each setup's model with this flaw, and works out each only once."""
        return cache(lambda setup: replace(self._models.get(setup) or model_of(setup), flaw=flaw))


def _least(misfit: Callable[[float], float], precision: float) -> float | None:
    """Return the weight with the least misfit, to about this precision, or None if no weight has a finite one."""
    misfits = {weight: misfit(weight) for weight in FIRST_WEIGHTS}
    rough = min(misfits, key=misfits.__getitem__)
    if not isfinite(misfits[rough]):
        return None
    index = FIRST_WEIGHTS.index(rough)
    around = FIRST_WEIGHTS[max(index - 1, 0) : index + 2]
    worst = max(each for each in misfits.values() if each < inf)  # stands in for infinity, which the method cannot take
    closer = scipy.optimize.minimize_scalar(
        lambda weight: min(misfit(weight), worst), bounds=(around[0], around[-1]), options={"xatol": precision}
    )
    return float(closer.x) if closer.fun < misfits[rough] else rough
