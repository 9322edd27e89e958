"""The search for what would explain figures that disagree with the exact answer."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from math import log

from rollorstop.errors import BadValueError
from rollorstop.exact.match.backward import OffPlanError
from rollorstop.exact.results import Brief
from rollorstop.progress import tracked
from rollorstop.verification.faults import Fault, faults, other_strategies, pairs
from rollorstop.verification.measures import conventions
from rollorstop.verification.trial import Trial, level_of, trial_work

SEARCH_SECONDS = 60  # of estimated work, for all the suspects together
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
    """`found` has the suspects that pass every check of every run, best fit first. Pairs come in if no one does."""

    def __init__(self, stated: Sequence[Trial], alpha: float, swept: bool) -> None:
        # Most suspects fail in the run that the stated model fails worst, and the rest is then spared.
        self._stated, self._alpha = sorted(stated, key=lambda trial: -trial.misfit), alpha
        self._conventions = [convention for convention, _ in conventions([trial.run for trial in stated])]
        self._seconds, self.untried = 0.0, 0
        self._predictions = set[tuple[object, ...]]()
        model, ties_apart = max(stated, key=lambda trial: trial.model.all_out).model, self._conventions[0].ties_apart
        singles = list(faults(model, ties_apart))
        strategies = list(other_strategies(max(trial.model.rules.target for trial in stated), swept))
        ranked = self._ranked(singles, SEARCH_SECONDS)
        # The best of many strategies fits a little too well, so each is charged for the search.
        ranked += self._ranked(strategies, SEARCH_SECONDS, charge=2 * log(len(strategies)))
        ranked = ranked or self._ranked(list(pairs(singles)), PAIR_SECONDS)
        self.found = tuple(suspect for _, suspect in sorted(ranked, key=lambda pair: pair[0]))

    def _ranked(self, candidates: Iterable[Fault], budget: float, charge: float = 0) -> list[tuple[float, Suspect]]:
        ranked = []
        for fault in tracked(candidates, "suspects"):
            if not (trials := self._fitting(fault, budget)):
                continue
            prediction = tuple(each.exact for trial in trials for each in trial.expected)
            if prediction in self._predictions:
                continue
            if charge:  # several strategies often play alike, and one of them is enough
                self._predictions.add(prediction)
            least = min(min(trial.p_values) for trial in trials)
            suspect = Suspect(fault.id, fault.behaviour, fault.hint, min(1.0, least / level_of(trials, 1)))
            ranked.append((sum(trial.misfit for trial in trials) + charge, suspect))
        return ranked

    def _fitting(self, fault: Fault, budget: float) -> list[Trial]:
        """Its trials if all of them pass, and otherwise none."""
        level = level_of(self._stated, self._alpha)
        passed: dict[object, list[Trial]] = {convention: [] for convention in self._conventions}
        for stated in self._stated:
            model = fault.change(stated.model)
            work = trial_work(model, stated.run)
            if not work.affordable or self._seconds + work.seconds > budget:
                self.untried += 1
                return []
            self._seconds += work.seconds
            try:
                trials = {each: Trial(model, stated.run, each) for each in self._conventions if each in passed}
            except OffPlanError:
                self.untried += 1
                return []
            except BadValueError:  # under this fault the match would never end
                return []
            passed = {each: [*passed[each], trial] for each, trial in trials.items() if trial.fits(level)}
            if not passed:
                return []
        return min(passed.values(), key=lambda trials: sum(trial.misfit for trial in trials))
