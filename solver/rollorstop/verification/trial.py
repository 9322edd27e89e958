"""The claims of one run against one model."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from rollorstop.exact.cost.verification import following_work, model_work, spread_work
from rollorstop.exact.cost.work import Work
from rollorstop.game.turn import OUT
from rollorstop.verification.claims import BUSTS, FINAL, MEAN, MEASURES, OF_A_TURN, THROWS, Claim, Event, Run
from rollorstop.verification.measures import Convention, Expectation, expectation
from rollorstop.verification.model import Model


@dataclass(frozen=True)
class Impossible:
    """Something in a log that the stated play never does: `times` in all, first in `row`."""

    row: int
    times: int
    seen: Event


class Trial:
    def __init__(self, model: Model, run: Run, convention: Convention) -> None:
        self.model, self.run = model, run
        self.claims = sorted([*run.claims, *_unlisted(model, run)], key=_order)
        self.expected = [expectation(model, claim, convention) for claim in self.claims]
        self.p_values = [each.tails.p_value(claim.low, claim.high) for claim, each in self._paired]

    @property
    def _paired(self) -> zip[tuple[Claim, Expectation]]:
        return zip(self.claims, self.expected, strict=True)

    @property
    def tests(self) -> int:
        """How many different checks could fail by chance."""
        return len({claim.about for claim, each in self._paired if each.tails.variance})

    def fits(self, level: float) -> bool:
        return min(self.p_values) > level and not self.impossible

    @property
    def misfit(self) -> float:
        return sum(each.tails.misfit(claim.low, claim.high) for claim, each in self._paired)

    @cached_property
    def impossible(self) -> list[Impossible]:
        if not self.run.sightings:
            return []
        seen = self.run.sightings[self.model.backwards]
        found = (
            Impossible(seen.first_row[phase, event], times, event)
            for (phase, event), times in seen.times.items()
            if not self.model.allows(phase, event)
        )
        return sorted(found, key=lambda each: each.row)


def level_of(trials: Sequence[Trial], alpha: float) -> float:
    """All checks of all runs share `alpha` equally (Bonferroni)."""
    return alpha / max(1, sum(trial.tests for trial in trials))


def spreads_work(run: Run) -> Work:
    """For the claims that are not plain counts."""
    summed = (c for c in run.claims if c.measure in (MEAN, THROWS) or (c.measure in OF_A_TURN and c.seat is None))
    return spread_work(run.setup.rules).times(sum(1 for _ in summed))


def trial_work(model: Model, run: Run) -> Work:
    work = spreads_work(run)
    if model.over_leads:
        work += spread_work(model.rules, totals_over=True).times(model.rules.players)
    if model.plan:
        return work + following_work(model.rules, model.plan.size)
    return work + model_work(model.rules, model.strategies, model.match)


def _order(claim: Claim) -> tuple[int, float, int]:
    return list(MEASURES).index(claim.measure), float("inf") if claim.seat is None else claim.seat, claim.total or OUT


def _unlisted(model: Model, run: Run) -> list[Claim]:
    """A full list of a seat's finals also claims that the others never came up."""
    listed = {(claim.seat, claim.total or OUT) for claim in run.claims if claim.measure in (BUSTS, FINAL)}
    everyone = range(model.rules.players)
    return [
        Claim(FINAL if final else BUSTS, seat, 0, 0, games, "0", 0, total=final or None)
        for seat, games in run.complete.items()
        for final in {final for each in (everyone if seat is None else [seat]) for final in model.finals(each)}
        if (seat, final) not in listed
    ]
