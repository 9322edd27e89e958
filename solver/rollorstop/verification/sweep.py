"""Which threshold of a sweep is truly best, and whether its games could show that."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from math import ceil
from statistics import NormalDist
from typing import TYPE_CHECKING

from rollorstop.exact.results import Brief, nearest_float
from rollorstop.verification.claims import ALONE, BEST, MEAN, SHARE, WINS, Claim
from rollorstop.verification.measures import Convention, expectation
from rollorstop.verification.trial import Trial, trial_work

if TYPE_CHECKING:
    from sympy import Rational

THRESHOLD = "threshold"  # ends the name of such a setting
AIMS = (SHARE, WINS, ALONE, BEST, MEAN)  # the first of these that a sweep reports is what it seeks
SURE = 0.99  # how often the better of two thresholds must come out ahead, for the games to be enough
UNSWEPT_SECONDS = 2  # of estimated work, for the thresholds that a sweep left out


@dataclass(frozen=True, repr=False)
class BestThreshold(Brief):
    """Of a sweep's thresholds, those that are truly `best` for a `measure` of a `seat`, and the `next_best`.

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


def best_thresholds(trials: Sequence[Trial], convention: Convention) -> Iterator[BestThreshold]:
    """For each threshold that is swept, and each choice of the other settings."""
    for name in (name for name in trials[0].run.settings if name.endswith(THRESHOLD)):
        groups: dict[tuple[tuple[str, int], ...], dict[int, Trial]] = defaultdict(dict)
        for trial in sorted(trials, key=lambda each: each.run.games):
            others = (each for each in trial.run.settings.items() if each[0] not in (name, "games", "run"))
            groups[tuple(others)][trial.run.settings[name]] = trial
        for among, group in groups.items():
            if len(group) > 1 and (best := _best(dict(sorted(group.items())), dict(among), convention)):
                yield best


def _best(trials: dict[int, Trial], among: dict[str, int], convention: Convention) -> BestThreshold | None:
    first, second, *_ = trials.values()
    swept = [seat for seat, own in enumerate(first.model.strategies) if own != second.model.strategies[seat]]
    aims = [claim for aim in AIMS for claim in first.claims if claim.measure == aim and claim.seat in (*swept, None)]
    if not aims:
        return None
    aim = aims[0]
    expected = {number: expectation(trial.model, aim, convention) for number, trial in trials.items()}
    exact = max(each.exact for each in expected.values())
    best = tuple(number for number, each in expected.items() if each.exact == exact)
    unswept = _better_unswept(first, swept, aim, convention, exact)
    seat = None if aim.seat is None else aim.seat + 1
    found = BestThreshold(aim.measure, seat, best, None, exact, None, None, False, unswept, among)
    if len(best) == len(trials):
        return found
    runner_up = max((number for number in trials if number not in best), key=lambda number: expected[number].exact)
    gap = max(nearest_float(exact - expected[runner_up].exact) * expected[runner_up].turns, 1e-100)
    needs = {n: expected[n].tails.variance * (NormalDist().inv_cdf(SURE) / gap) ** 2 for n in (best[0], runner_up)}
    return replace(
        found,
        next_best=runner_up,
        next_exact=expected[runner_up].exact,
        games_needed=max(1, ceil(sum(needs.values()))),
        enough=sum(need / trials[number].run.games for number, need in needs.items()) <= 1,
    )


def _better_unswept(trial: Trial, swept: list[int], aim: Claim, convention: Convention, best: Rational) -> int | None:
    model = trial.model
    if trial_work(model, replace(trial.run, claims=[aim])).seconds * model.rules.target > UNSWEPT_SECONDS:
        return None

    def exact(number: int) -> Rational:
        habits = {seat: f"{str(model.strategies[seat]).partition(':')[0]}:{number}" for seat in swept}
        strategies = tuple(habits.get(seat, own) for seat, own in enumerate(model.strategies))
        return expectation(replace(model, strategies=strategies), aim, convention).exact

    top = max(range(1, model.rules.target + 1), key=exact)
    return top if exact(top) > best else None
