"""The claims of one run against one model."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from rollorstop.evidence.claims import BUSTS, FINAL, MEASURES, Claim, Subject
from rollorstop.evidence.events import Event
from rollorstop.evidence.run import Run
from rollorstop.evidence.setup import Setup
from rollorstop.evidence.tally import Tally
from rollorstop.game.turn import OUT
from rollorstop.meter import charge
from rollorstop.questions.verify.checks.measures import (
    Convention,
    Expectation,
    conventions,
    expectation,
    player_expectation,
)
from rollorstop.questions.verify.checks.model import Model

CLAIM = 1000  # operations, to find the tails of one claim
EVENT = 50  # to find whether an event can happen


@dataclass(frozen=True)
class Impossible:
    """Something in a log that the stated play never does: `times` in all, first in `row`, which is at `place`."""

    row: int
    times: int
    seen: Event
    place: str = ""


class Trial:
    """The claims of one run, with what one model expects of each. Nothing is worked out until it is needed."""

    def __init__(self, model: Model, run: Run, convention: Convention) -> None:
        self.model = model
        self.run = run
        self.convention = convention
        self._expected: dict[Claim, Expectation] = {}

    @cached_property
    def claims(self) -> list[Claim]:
        """The run's claims of which the model can tell, and those that they imply, in the order of their checks."""
        return sorted([*filter(self.can_tell, self.run.claims), *_unlisted(self.model, self.run)], key=_order)

    def can_tell(self, claim: Claim) -> bool:
        """Return whether the model knows what a claim should be."""
        return not self.model.why_unchecked(claim, self.run.by_player)

    def expected(self, claim: Claim) -> Expectation:
        """Return what the model predicts for a claim."""
        if claim not in self._expected:
            charge(CLAIM)
            expect = player_expectation if self.run.by_player else expectation
            self._expected[claim] = expect(self.model, claim, self.convention)
        return self._expected[claim]

    def p_value(self, claim: Claim) -> float:
        """Return how often the model would stray as far as the claim does."""
        return self.expected(claim).tails.p_value(claim.low, claim.high)

    @property
    def tests(self) -> int:
        """How many different tests could fail by chance. A log has one more, for repeats."""
        return len({claim.about for claim in self.claims if self.expected(claim).tails.variance}) + bool(self.run.log)

    def fits(self, level: float) -> bool:
        """Return whether nothing impossible was seen, and every claim passes at this level."""
        if self.run.log and any(_each_impossible(self.run.log, self.model)):  # the first is enough
            return False
        quickest_first = sorted(self.claims, key=lambda claim: claim.measure not in (BUSTS, FINAL))
        return all(self.p_value(claim) > level for claim in quickest_first)

    @cached_property
    def misfit(self) -> float:
        """How far the claims lie from what is expected, all together: the lower, the better they fit."""
        return sum(self.expected(claim).tails.misfit(claim.low, claim.high) for claim in self.claims)

    @cached_property
    def impossible(self) -> list[Impossible]:
        """What the run's log shows and the model never does."""
        return impossible_in(self.run.log, self.model) if self.run.log else []


def impossible_in(log: Tally, model: Model) -> list[Impossible]:
    """Return what a log shows and a model never does, in the order of its rows."""
    return sorted(_each_impossible(log, model), key=lambda impossible: impossible.row)


def _each_impossible(log: Tally, model: Model) -> Iterator[Impossible]:
    seen = (log.backwards if model.flaw.backwards else log).sightings
    charge(EVENT * len(seen))
    return (
        Impossible(row, times, event, log.place_of(row))
        for (phase, event), (row, times) in seen.items()
        if not model.allows(phase, event)
    )


def by_convention(runs: Sequence[Run], model_of: Callable[[Setup], Model]) -> list[list[Trial]]:
    """Return the trials of one file's runs, under each convention by which it may count."""
    return [[Trial(model_of(run.setup), run, convention) for run in runs] for convention in conventions(runs)]


def misfit_of(trials: Iterable[Trial]) -> float:
    """Return the misfit of some trials together. A pool only has the figures of the others again."""
    return sum(trial.misfit for trial in trials if not trial.run.is_pool)


def _order(claim: Claim) -> tuple[int, float, int]:
    """Return a key that orders claims by measure, then by seat with the whole table last, then by total."""
    return list(MEASURES).index(claim.measure), float("inf") if claim.seat is None else claim.seat, claim.total or OUT


def _unlisted(model: Model, run: Run) -> list[Claim]:
    """Return the claims that a full list of a seat's finals implies: that the others never came up."""
    listed = {claim.subject for claim in run.claims}
    everyone = range(model.rules.players)
    return [
        Claim.never(Subject.of_final(seat, final), games)
        for seat, games in run.complete.items()
        for final in set().union(*map(model.finals, everyone if seat is None or run.by_player else [seat]))
        if Subject.of_final(seat, final) not in listed
    ]
