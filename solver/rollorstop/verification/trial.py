"""The claims of one run against one model."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from rollorstop.game.turn import OUT
from rollorstop.meter import charge
from rollorstop.verification.claims import BUSTS, FINAL, MEASURES, Claim, Event, Run
from rollorstop.verification.measures import Convention, Expectation, expectation
from rollorstop.verification.model import Model

CLAIM = 1000  # operations, to find the tails of one claim


@dataclass(frozen=True)
class Impossible:
    """Something in a log that the stated play never does: `times` in all, first in `row`."""

    row: int
    times: int
    seen: Event


class Trial:
    """The claims of one run, each with what one model expects of it and its p-value."""

    def __init__(self, model: Model, run: Run, convention: Convention) -> None:
        self.model = model
        self.run = run
        self.claims = sorted([*run.claims, *_unlisted(model, run)], key=_order)
        charge(CLAIM * len(self.claims))
        self.expected = [expectation(model, claim, convention) for claim in self.claims]
        self.p_values = [expected.tails.p_value(claim.low, claim.high) for claim, expected in self._paired]

    @property
    def _paired(self) -> zip[tuple[Claim, Expectation]]:
        return zip(self.claims, self.expected, strict=True)

    @property
    def tests(self) -> int:
        """How many different checks could fail by chance."""
        return len({claim.about for claim, expected in self._paired if expected.tails.variance})

    def fits(self, level: float) -> bool:
        """Return whether every claim passes at this level, and nothing impossible was seen."""
        return min(self.p_values) > level and not self.impossible

    @property
    def misfit(self) -> float:
        """How far the claims lie from what is expected, all together: the lower, the better they fit."""
        return sum(expected.tails.misfit(claim.low, claim.high) for claim, expected in self._paired)

    @cached_property
    def impossible(self) -> list[Impossible]:
        """What the run's log shows and the model never does, in the order of its rows."""
        if not (log := self.run.log):
            return []
        seen = (log.backwards if self.model.flaw.backwards else log).sightings
        found = (
            Impossible(seen.first_row[phase, event], times, event)
            for (phase, event), times in seen.times.items()
            if not self.model.allows(phase, event)
        )
        return sorted(found, key=lambda impossible: impossible.row)


def level_of(trials: Sequence[Trial], alpha: float) -> float:
    """Return the level of each check. All checks of all runs share `alpha` equally (Bonferroni)."""
    return alpha / max(1, sum(trial.tests for trial in trials))


def _order(claim: Claim) -> tuple[int, float, int]:
    """Return a key that orders claims by measure, then by seat with the whole table last, then by total."""
    return list(MEASURES).index(claim.measure), float("inf") if claim.seat is None else claim.seat, claim.total or OUT


def _unlisted(model: Model, run: Run) -> list[Claim]:
    """Return the claims that a full list of a seat's finals implies: that the others never came up."""
    listed = {(claim.seat, claim.total or OUT) for claim in run.claims if claim.measure in (BUSTS, FINAL)}
    everyone = range(model.rules.players)
    return [
        Claim(FINAL if final else BUSTS, seat, 0, 0, games, "0", 0, total=final or None)
        for seat, games in run.complete.items()
        for final in {final for covered in (everyone if seat is None else [seat]) for final in model.finals(covered)}
        if (seat, final) not in listed
    ]
