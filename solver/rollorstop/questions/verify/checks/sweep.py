"""A sweep tries several thresholds. This finds which is truly best, and whether its games could show that."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from math import ceil
from statistics import NormalDist
from typing import TYPE_CHECKING

from rollorstop.evidence.claims import ALONE, BEST, MEAN, SHARE, WINS, Claim, from_one
from rollorstop.evidence.run import FILE
from rollorstop.meter import SECOND, attempt
from rollorstop.questions.verify.checks.model import model_size
from rollorstop.questions.verify.checks.trial import Trial
from rollorstop.show.numbers import nearest_float
from rollorstop.show.result import Brief

if TYPE_CHECKING:
    from sympy import Rational

THRESHOLD = "threshold"  # the last word in the name of a setting that is a threshold
SAME_GAME = ("games", "run", FILE)  # settings that tell runs apart, but not what is played in them
AIMS = (SHARE, WINS, ALONE, BEST, MEAN)  # the first of these that a sweep reports is what it seeks
SURE = 0.99  # how often the better of two thresholds must come out ahead, for the games to be enough
UNSWEPT_WORK = 3 * SECOND  # for the thresholds that a sweep left out
LEAST_GAP = 1e-100  # between two thresholds' values: a smaller one counts as this, to keep the games needed finite


@dataclass(frozen=True, repr=False)
class BestThreshold(Brief):
    """The thresholds of a sweep that are truly `best` for a `measure` of a `seat`, and the `next_best`.

    Attributes:
        among: the other settings of these runs, such as their target.
        exact, next_exact: the measure under the best and under the next; the next is None if all play alike.
        games_needed: in each of the two runs, for the best to come out ahead 99 times in 100.
        enough: whether the two runs had games enough for that.
        unswept: a threshold that the sweep left out and that is better still, or None.
    """

    measure: str
    seat: int | None
    best: tuple[int, ...]
    next_best: int | None
    exact: Rational = field(repr=False)
    next_exact: Rational | None = field(repr=False)
    games_needed: int | None = field(repr=False)
    enough: bool
    unswept: int | None = field(repr=False)
    among: dict[str, int] = field(repr=False)


def best_thresholds(trials: Sequence[Trial]) -> Iterator[BestThreshold]:
    """Yield the best value of each swept threshold, for each choice of the other settings."""
    for swept in trials[0].run.settings:
        if not swept.endswith(THRESHOLD):
            continue
        groups: dict[tuple[tuple[str, int], ...], dict[int, Trial]] = defaultdict(dict)
        for trial in sorted(trials, key=lambda trial: trial.run.games):  # of repeated runs, the longest stays
            settings = trial.run.settings
            others = tuple((name, value) for name, value in settings.items() if name not in (swept, *SAME_GAME))
            if swept in settings:
                groups[others][settings[swept]] = trial
        for others, group in groups.items():
            if len(group) > 1:
                best = _best_threshold(dict(sorted(group.items())), dict(others))
                if best:
                    yield best


def _best_threshold(trials: dict[int, Trial], among: dict[str, int]) -> BestThreshold | None:
    """Return the best of two or more trials, keyed by threshold, or None if they report nothing to rank them by."""
    first, second, *_ = trials.values()
    seats = [seat for seat, strategy in enumerate(first.model.strategies) if strategy != second.model.strategies[seat]]
    aims = [claim for aim in AIMS for claim in first.claims if claim.measure == aim and claim.seat in (*seats, None)]
    if not aims:
        return None
    aim = aims[0]
    expected = {
        number: Trial(trial.model, trial.run, first.convention).expected(aim) for number, trial in trials.items()
    }
    exact = {number: expected[number].exact for number in trials}
    highest = max(exact.values())
    best = tuple(number for number in trials if exact[number] == highest)
    result = BestThreshold(
        measure=aim.measure,
        seat=from_one(aim.seat),
        best=best,
        next_best=None,
        exact=highest,
        next_exact=None,
        games_needed=None,
        enough=False,
        unswept=_better_unswept(first, seats, aim, highest),
        among=among,
    )
    if len(best) == len(trials):
        return result
    next_best = max((number for number in trials if number not in best), key=exact.__getitem__)
    gap = max(nearest_float(highest - exact[next_best]) * expected[next_best].turns, LEAST_GAP)
    # By the normal approximation, each of the two runs needs games in proportion to its variance.
    games_per_variance = (NormalDist().inv_cdf(SURE) / gap) ** 2
    needs = {number: expected[number].tails.variance * games_per_variance for number in (best[0], next_best)}
    return replace(
        result,
        next_best=next_best,
        next_exact=exact[next_best],
        games_needed=max(1, ceil(sum(needs.values()))),
        enough=sum(need / trials[number].run.games for number, need in needs.items()) <= 1,
    )


def _better_unswept(trial: Trial, seats: list[int], aim: Claim, best: Rational) -> int | None:
    """Return the best of all thresholds for the swept `seats`, if its value is above the sweep's `best`.

    The answer is None, too, where trying them all would take too long.
    """
    model = trial.model
    if model_size(model.rules, model.strategies, model.match).operations * model.rules.target > UNSWEPT_WORK:
        return None

    def exact(number: int) -> Rational:
        """Return the aim's exact value if the swept seats keep their kind of habit, with this threshold."""
        habits = {seat: f"{str(model.strategies[seat]).partition(':')[0]}:{number}" for seat in seats}
        strategies = tuple(habits.get(seat, stated) for seat, stated in enumerate(model.strategies))
        other = replace(model, setup=model.setup._replace(strategies=strategies))
        return Trial(other, trial.run, trial.convention).expected(aim).exact

    number = attempt(lambda: max(range(1, model.rules.target + 1), key=exact), UNSWEPT_WORK)
    return number if number and exact(number) > best else None
