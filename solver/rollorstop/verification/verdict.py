"""Do a simulator's figures agree with the exact answer, and if not, what would explain them?"""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property
from math import log
from typing import TYPE_CHECKING

import numpy as np

from rollorstop.exact.cost.work import Work
from rollorstop.exact.match.backward import OffPlanError
from rollorstop.exact.results import Result, nearest_float
from rollorstop.game.match import Match
from rollorstop.game.rules import Rules
from rollorstop.game.strategy import name_of
from rollorstop.game.turn import OUT
from rollorstop.progress import tracked
from rollorstop.verification.claims import BEST, BUSTS, FINAL, SHARE, WINS, Claim, Claims, SeenAward, SeenTurn
from rollorstop.verification.faults import Fault, faults, other_strategies
from rollorstop.verification.model import Model, model_work
from rollorstop.verification.tails import Tails

if TYPE_CHECKING:
    from sympy import Rational

VAGUE = 0.1  # figures that leave room for an error this large say too little
SEARCH_SECONDS = 60  # of estimated work, for all the suspects together
FOLLOWING_SECONDS = 2e-5  # for each position of a plan that is followed under a fault


@dataclass(frozen=True, repr=False)
class Check(Result):
    """One figure beside its exact chance.

    Attributes:
        measure: "wins", "busts", "best" (has the best total), "final" (ends on `total`) or "share".
        seat: the seat, or for a share the player.
        claimed: the figure as it was written.
        is_count: whether that is a count, rather than a rate or a percentage.
        low, high: the counts between which a right simulator lands in so many `games`.
    """

    measure: str
    seat: int
    total: int | None
    claimed: str
    is_count: bool = field(repr=False)
    games: int = field(repr=False)
    exact: Rational
    low: float = field(repr=False)
    high: float = field(repr=False)
    p_value: float = field(repr=False)
    consistent: bool


@dataclass(frozen=True)
class Impossible:
    """Something in a log that the stated play never does: `times` in all, first in `row`."""

    row: int
    times: int
    seen: SeenTurn | SeenAward


@dataclass(frozen=True, repr=False)
class Suspect(Result):
    """An explanation that fits: the simulator's `behaviour`, and a `hint` at what to look for in its code."""

    id: str
    behaviour: str
    hint: str = field(repr=False)
    p_value: float = field(repr=False)


@dataclass(frozen=True, repr=False)
class Verification(Result):
    """The `verdict` on a simulator's figures: "consistent" or "inconsistent".

    Attributes:
        suspects: if inconsistent, the explanations that fit, best first.
        untried: how many explanations were too large to work out.
        margin: the largest error in a chance that the figures leave room for.
        too_few: whether the figures agree, but within a margin too wide to mean much.
        reading: how the figures were read.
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


def verify_claims(stated: Model, claims: Claims, alpha: float) -> Verification:
    trial = _Trial(stated, claims, alpha)
    suspects, untried = ((), 0) if trial.fits else _suspects(stated, claims, alpha)
    lowest, highest = trial.tails.plausible(trial.level)
    margin = float(np.maximum(highest - trial.chances, trial.chances - lowest).max())
    return Verification(
        "consistent" if trial.fits else "inconsistent",
        claims.games,
        margin,
        trial.checks(),
        suspects,
        trial.impossible,
        untried,
        trial.fits and margin > VAGUE,
        alpha,
        tuple(claims.reading),
        stated.rules,
        tuple(map(name_of, stated.strategies)),
        stated.match,
    )


class _Trial:
    """The claims against one model. The checks that could fail by chance share `alpha` equally (Bonferroni)."""

    def __init__(self, model: Model, claims: Claims, alpha: float) -> None:
        self._model, self._seen = model, claims.seen and claims.seen[model.backwards]
        self.claims = sorted([*claims.claims, *_unlisted(model, claims)], key=_order)
        self.exact = list(map(model.chance, self.claims))
        self.chances, self.tails = np.array(list(map(nearest_float, self.exact))), Tails(self.claims)
        self.level = alpha / max(1, sum(chance not in (0, 1) for chance in self.exact))
        self.p_values = self.tails.p_values(self.chances)
        self.fits = bool(self.p_values.min() > self.level) and not self.impossible

    @cached_property
    def impossible(self) -> tuple[Impossible, ...]:
        if not self._seen:
            return ()
        found = (
            Impossible(self._seen.first_row[seen], times, seen)
            for seen, times in self._seen.times.items()
            if not self._model.allows(seen)
        )
        return tuple(sorted(found, key=lambda each: each.row))

    def checks(self) -> tuple[Check, ...]:
        lows, highs = (counts.tolist() for counts in self.tails.expected(self.chances, self.level))
        columns = zip(self.claims, self.exact, lows, highs, self.p_values.tolist(), strict=True)
        return tuple(
            Check(c.measure, c.seat + 1, c.total, c.text, c.is_count, c.games, exact, low, high, p, p > self.level)
            for c, exact, low, high, p in columns
        )


def _order(claim: Claim) -> tuple[int, int, int]:
    return (SHARE, WINS, BEST, BUSTS, FINAL).index(claim.measure), claim.seat, claim.total or OUT


def _unlisted(model: Model, claims: Claims) -> list[Claim]:
    """A full list of a seat's finals also claims that the others never came up."""
    listed = {(claim.seat, claim.total or OUT) for claim in claims.claims if claim.measure in (BUSTS, FINAL)}
    return [
        Claim(FINAL if final else BUSTS, seat, 0, 0, games, "0", final or None)
        for seat, games in claims.complete.items()
        for final in model.finals(seat)
        if (seat, final) not in listed
    ]


def _suspects(stated: Model, claims: Claims, alpha: float) -> tuple[tuple[Suspect, ...], int]:
    """Those that pass every check, best fit first, and the number that could not be tried."""
    strategies = list(other_strategies(stated))
    # The best of many strategies fits a little too well, so each is charged for the search.
    candidates = [(fault, 0.0) for fault in faults(stated)] + [(each, 2 * log(len(strategies))) for each in strategies]
    ranked, predictions, untried, seconds = [], set(), 0, 0.0
    for fault, charge in tracked(candidates, "suspects"):
        work = _work(fault)
        if not work.affordable or seconds + work.seconds > SEARCH_SECONDS:
            untried += 1
            continue
        seconds += work.seconds
        try:
            trial = _Trial(fault.model, claims, alpha)
        except OffPlanError:
            untried += 1
            continue
        if trial.fits and tuple(trial.exact) not in predictions:
            if charge:  # several strategies often play alike, and one of them is enough
                predictions.add(tuple(trial.exact))
            p_value = min(1.0, float(trial.p_values.min()) * alpha / trial.level)
            ranked.append((trial.tails.misfit(trial.chances) + charge, Suspect(*fault[:3], p_value)))
    return tuple(suspect for _, suspect in sorted(ranked, key=lambda pair: pair[0])), untried


def _work(fault: Fault) -> Work:
    model = fault.model
    if model.plan:
        positions = model.plan.size
        return Work(0 if model.backwards else positions * FOLLOWING_SECONDS * model.rules.players)
    return model_work(model.rules, model.strategies, model.match)
