"""The verdict says whether a simulator's figures agree with the exact answer, and if not, what would explain them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from rollorstop.errors import BadFileError
from rollorstop.exact.match.size import smaller_match
from rollorstop.exact.results import Brief, Renderers, Result, nearest_float
from rollorstop.exact.size import smaller_games
from rollorstop.game.match import Match
from rollorstop.game.rules import Rules
from rollorstop.game.strategy import name_of
from rollorstop.meter import metered, total_size
from rollorstop.progress import tracked
from rollorstop.verification.claims import AMOUNTS, Contradiction, Run, Study, Unchecked
from rollorstop.verification.contradictions import reconciled
from rollorstop.verification.measures import Convention, conventions
from rollorstop.verification.model import Model, model_size
from rollorstop.verification.suspects import Search, Suspect
from rollorstop.verification.sweep import THRESHOLD, BestThreshold, best_thresholds
from rollorstop.verification.trial import Impossible, Trial, level_of

if TYPE_CHECKING:
    from sympy import Rational

# Figures that leave room for a larger error than this, in a chance or as a part of a mean, say too little.
WIDEST_MARGIN = 0.1


@dataclass(frozen=True, repr=False)
class Check(Brief):
    """One figure beside its exact value.

    Attributes:
        measure: "wins", "alone" (sole wins), "ties", "losses", "best" (has the best total), "nobody" (scores),
            "all_out", "busts", "final" (ends on `total`), "mean" (total), "throws", "share" or "length".
        seat: the seat, or for a share the player; None for the whole table.
        claimed: the figure as it was written, at `place`. `number` is how it was read: 0.425 for 42.5%.
        is_count: whether that is a count, rather than a rate, a percentage or a mean.
        low, high: the sums between which a right simulator lands in so many `games`.
        turns: of each game, that such a sum is over: 1, or for a figure over all seats the players.
        interval: the exact values under which the figure would pass.
        run: in a sweep, the settings of its run, such as {"threshold": 9}.
    """

    measure: str
    seat: int | None
    total: int | None
    claimed: str
    is_count: bool = field(repr=False)
    games: int = field(repr=False)
    exact: Rational
    low: float = field(repr=False)
    high: float = field(repr=False)
    p_value: float = field(repr=False)
    consistent: bool
    number: float = field(default=0.0, repr=False)
    place: str = field(default="", repr=False)
    turns: int = field(default=1, repr=False)
    interval: tuple[float, float] = field(default=(0.0, 1.0), repr=False)
    run: dict[str, int] = field(default_factory=dict, repr=False)

    @property
    def rate(self) -> float:
        """The figure in the terms of `exact`: as a chance or a mean, never as a count."""
        return self.number / (self.games * self.turns) if self.is_count else self.number


@dataclass(frozen=True, repr=False)
class Verification(Result):
    """The `verdict` on a simulator's figures: "consistent" or "inconsistent".

    Attributes:
        suspects: if inconsistent, the explanations that fit, best first.
        untried: how many explanations were too large to work out.
        unchecked: every figure of the input that the verdict does not cover.
        contradictions: figures that cannot both be true.
        margin, mean_margin: the largest error in a chance, and in a mean, that the figures leave room for.
        too_few: whether the figures agree, but within a margin too wide to mean much.
        reading: how the figures were read.
        runs: the settings of each run of a sweep. `games` are then of all runs; the rest is of the first.
        best: for a sweep of thresholds, which are truly best.
    """

    verdict: str
    games: int
    margin: float
    checks: tuple[Check, ...]
    suspects: tuple[Suspect, ...]
    impossible: tuple[Impossible, ...] = field(repr=False)
    untried: int = field(repr=False)
    too_few: bool = field(repr=False)
    alpha: float = field(repr=False)
    reading: tuple[str, ...] = field(repr=False)
    rules: Rules = field(repr=False)
    strategies: tuple[str, ...] = field(repr=False)
    match: Match | None = field(repr=False)
    unchecked: tuple[Unchecked, ...] = field(default=(), repr=False)
    contradictions: tuple[Contradiction, ...] = field(default=(), repr=False)
    mean_margin: float = field(default=0.0, repr=False)
    runs: tuple[dict[str, int], ...] = field(default=(), repr=False)
    best: tuple[BestThreshold, ...] = field(default=(), repr=False)

    def _renderers(self) -> Renderers:
        from rollorstop.render.renderers import for_verification

        return for_verification()


def verify_study(study: Study, alpha: float) -> Verification:
    """Return the verdict on a study. A right simulator fails by chance with a probability of at most `alpha`.

    Raise BadFileError if the study was read with a doubt that its figures do not settle.
    """
    runs = []
    contradictions = list(study.contradictions)
    for run in study.runs:
        claims, found = reconciled(run)
        runs.append(replace(run, claims=claims))
        contradictions += found
    setup = runs[0].setup
    trials, convention, notes = _stated_trials(runs, alpha)
    level = level_of(trials, alpha)
    fits = all(trial.fits(level) for trial in trials)
    consistent = fits and not contradictions
    is_swept = any(name.endswith(THRESHOLD) for name in runs[0].settings)
    search = None if fits or study.firm_doubt else Search(trials, alpha, swept=is_swept)
    if (study.doubt or study.firm_doubt) and not (consistent or (search and search.found)):
        raise BadFileError(study.doubt or study.firm_doubt)
    checks = tuple(check for trial in trials for check in _checks(trial, level))
    margin = max((_margin(check) for check in checks if check.measure not in AMOUNTS), default=0.0)
    means = [check for check in checks if check.measure in AMOUNTS]
    too_wide = margin > WIDEST_MARGIN or any(_margin(check) > WIDEST_MARGIN * max(check.exact, 1) for check in means)
    return Verification(
        verdict="consistent" if consistent else "inconsistent",
        games=sum(run.games for run in runs),
        margin=margin,
        checks=checks,
        suspects=search.found if search else (),
        impossible=tuple(event for trial in trials for event in trial.impossible),
        untried=search.untried if search else 0,
        too_few=consistent and bool(too_wide),
        alpha=alpha,
        reading=(*study.reading, *notes),
        rules=setup.rules,
        strategies=_strategy_names(runs),
        match=setup.match,
        unchecked=tuple(study.unchecked),
        contradictions=tuple(contradictions),
        mean_margin=max(map(_margin, means), default=0.0),
        runs=tuple(run.settings for run in runs if run.settings),
        best=tuple(best_thresholds(trials, convention)),
    )


def _stated_trials(runs: Sequence[Run], alpha: float) -> tuple[list[Trial], Convention, list[str]]:
    """Return each run's trial against the stated game, with the convention that fits best and the notes on it."""
    setups = list(dict.fromkeys(run.setup for run in runs))
    match = setups[0].match

    def advice() -> str:
        return smaller_match(match) if match else smaller_games([setup.rules for setup in setups])

    with metered("the exact answer", total_size(model_size(*setup) for setup in setups), advice):
        models = {setup: Model.of(setup) for setup in setups}
        attempts = [
            ([Trial(models[run.setup], run, convention) for run in tracked(runs, "runs")], convention, notes)
            for convention, notes in conventions(runs)
        ]
    return min(attempts, key=lambda attempt: _rank(attempt[0], alpha))


def _rank(trials: Sequence[Trial], alpha: float) -> tuple[bool, float]:
    """Return a key by which trials that all pass come first, and then those that fit more closely."""
    level = level_of(trials, alpha)
    return not all(trial.fits(level) for trial in trials), sum(trial.misfit for trial in trials)


def _checks(trial: Trial, level: float) -> Iterator[Check]:
    """Yield a check for each claim of a trial, tested at this level."""
    for claim, (exact, tails, turns), p_value in zip(trial.claims, trial.expected, trial.p_values, strict=True):
        low, high = tails.passing(level)
        lowest_mean, highest_mean = tails.plausible(claim.low, claim.high, level)
        yield Check(
            measure=claim.measure,
            seat=None if claim.seat is None else claim.seat + 1,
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
        )


def _margin(check: Check) -> float:
    """Return the largest error in the exact value that the figure leaves room for."""
    exact = nearest_float(check.exact)
    lowest, highest = check.interval
    return max(highest - exact, exact - lowest)


def _strategy_names(runs: Sequence[Run]) -> tuple[str, ...]:
    """Return the name of each seat's strategy, with K for a threshold that is swept."""
    by_seat = zip(*(run.setup.strategies for run in runs), strict=False)
    names_by_seat = (set(map(name_of, strategies)) for strategies in by_seat)
    return tuple(min(names) if len(names) == 1 else f"{min(names).partition(':')[0]}:K" for names in names_by_seat)
