"""The search for what would explain figures that disagree with the exact answer."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from math import log

from rollorstop.errors import BadValueError
from rollorstop.exact.match.backward import OffPlanError
from rollorstop.exact.results import Brief
from rollorstop.meter import SECOND, PastTheLineError, running
from rollorstop.progress import tracked
from rollorstop.verification.faults import Fault, faults, other_strategies, pairs
from rollorstop.verification.measures import Convention, conventions
from rollorstop.verification.model import model_size
from rollorstop.verification.trial import Trial, level_of

SEARCH_SECONDS = 60  # of metered work, for all the suspects together
PAIR_SECONDS = 15  # of those, after which no pair is tried


@dataclass(frozen=True, repr=False)
class Suspect(Brief):
    """An explanation that fits: the simulator's `behaviour`, and a `hint` at what to look for in its code.

    The `id` of two faults together joins theirs with a plus.
    """

    id: str
    behaviour: str
    hint: str = field(repr=False)
    p_value: float = field(repr=False)


class Search:
    """The search for the suspects that pass every check of every run. Pairs of faults are tried if no single one does.

    Attributes:
        found: those suspects, best fit first.
        untried: how many were too large to work out, or lead where the plan of the match does not.
    """

    def __init__(self, stated: Sequence[Trial], alpha: float, swept: bool) -> None:
        # Most suspects fail in the run that the stated model fails worst, and the rest is then spared.
        self._stated = sorted(stated, key=lambda trial: -trial.misfit)
        self._level = level_of(stated, alpha)
        self._conventions = [convention for convention, _ in conventions([trial.run for trial in stated])]
        self._operations = 0.0
        self._predictions: set[tuple[object, ...]] = set()
        self.untried = 0
        model = max(stated, key=lambda trial: trial.model.all_out).model
        singles = list(faults(model, self._conventions[0].ties_apart))
        strategies = list(other_strategies(max(trial.model.rules.target for trial in stated), swept))
        ranked = self._ranked(singles, SEARCH_SECONDS)
        # The best of many strategies fits a little too well, so each has a penalty for the search.
        ranked += self._ranked(strategies, SEARCH_SECONDS, penalty=2 * log(len(strategies)))
        ranked = ranked or self._ranked(list(pairs(singles)), PAIR_SECONDS)
        self.found = tuple(suspect for _, suspect in sorted(ranked, key=lambda pair: pair[0]))

    def _ranked(self, candidates: Iterable[Fault], seconds: float, penalty: float = 0) -> list[tuple[float, Suspect]]:
        """Return the faults that fit, each with its misfit, trying them until the whole search has had so much work."""
        ranked = []
        for fault in tracked(candidates, "suspects"):
            trials = self._metered_fitting(fault, seconds * SECOND - self._operations)
            prediction = tuple(expected.exact for trial in trials for expected in trial.expected)
            if not trials or prediction in self._predictions:
                continue
            if penalty:  # several strategies often play alike, and one of them is enough
                self._predictions.add(prediction)
            least = min(min(trial.p_values) for trial in trials)
            suspect = Suspect(fault.id, fault.behaviour, fault.hint, min(1.0, least / level_of(trials, 1)))
            ranked.append((sum(trial.misfit for trial in trials) + penalty, suspect))
        return ranked

    def _metered_fitting(self, fault: Fault, most_operations: float) -> list[Trial]:
        """Return what `_fitting` does, or no trials if the fault cannot be tried with so much work."""
        model = replace(self._stated[0].model, flaw=fault.flaw)
        if model_size(model.rules, model.strategies, model.match).operations > most_operations:
            self.untried += 1
            return []
        with running(most_operations) as meter:
            at_start = meter.operations
            try:
                return self._fitting(fault)
            except (PastTheLineError, OffPlanError):
                self.untried += 1
                return []
            except BadValueError:  # under this fault the match would never end
                return []
            finally:
                self._operations += meter.operations - at_start

    def _fitting(self, fault: Fault) -> list[Trial]:
        """Return a fault's trials under the convention that fits best, if all of them pass, and otherwise none."""
        passed: dict[Convention, list[Trial]] = {convention: [] for convention in self._conventions}
        for stated in self._stated:
            model = replace(stated.model, flaw=fault.flaw)
            trials = {convention: Trial(model, stated.run, convention) for convention in passed}
            passed = {
                convention: [*passed[convention], trial]
                for convention, trial in trials.items()
                if trial.fits(self._level)
            }
            if not passed:
                return []
        return min(passed.values(), key=lambda trials: sum(trial.misfit for trial in trials))
