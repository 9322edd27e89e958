"""The faults that fit become suspects here. If they are several causes, this finds the figure that would decide."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from math import log, sqrt
from typing import NamedTuple

import scipy
from more_itertools import unique_everseen

from rollorstop.evidence.claims import ALONE, AMOUNTS, BUSTS, FINAL, SHARE, TIES, WINS, Claim, Subject, from_one
from rollorstop.evidence.run import Run
from rollorstop.questions.verify.checks.measures import Expectation
from rollorstop.questions.verify.checks.trial import Trial, misfit_of
from rollorstop.questions.verify.diagnosis.faults import DIE_SHORT, OTHER_GAME, Fault
from rollorstop.show.numbers import nearest_float
from rollorstop.show.result import Brief

DIGITS = 12  # of a chance, within which two faults behave alike: some are worked out in floats
# Hundreds of pairs, seats and weights are tried. With less than this, one of them often fits an unknown fault.
FEWEST_GAMES = 1000
FEWEST_FIGURES = 5  # with different exact values
FEWEST_FOR_PLAIN = 3  # and with fewer than this, so does one of the plain faults
# A fault only scrapes through if its worst figure, and its misfit by chi-squared, are as unlikely as this.
SCRAPES = 0.01
SCRAPES_TOGETHER = 0.002
FITS_WELL = 0.05  # the least p-value of a cause that is stated
FAR_BEHIND = 20  # in misfit: that makes the best fit over 20,000 times as likely, if the figures are independent


@dataclass(frozen=True, repr=False)
class Suspect(Brief):
    """An explanation that fits: the simulator's `behaviour`, and a `hint` at what to look for in its code.

    Attributes:
        id: of two faults together, theirs joined with a plus.
        seat: the one seat that has the fault, or None.
        face, weight: of a loaded die, on which the other faces have the weight 1.
        file: among several, the number of the one that it explains; None if it explains them all.
        cause: a number from 1. Suspects that share it behave alike, so that no figure tells them apart.
        convincing: whether it is the only cause that fits, and the figures are enough to say that it is the cause.
        predicts: its value for the figure that would decide, if there is one.
    """

    id: str
    behaviour: str
    hint: str = field(repr=False)
    p_value: float = field(repr=False)
    seat: int | None = None
    face: int | None = None
    weight: float | None = None
    file: int | None = None
    cause: int = field(default=1, repr=False)
    convincing: bool = field(default=True, repr=False)
    predicts: float | None = field(default=None, repr=False)


@dataclass(frozen=True, repr=False)
class Decider(Brief):
    """The figure in which several causes differ most. Its fields are as in a check.

    Attributes:
        is_given: whether the input has it already, so that only more games would decide.
        file: as in the suspects that it would tell apart.
    """

    measure: str
    seat: int | None
    total: int | None
    run: dict[str, int]
    is_given: bool
    by_player: bool
    file: int | None = None


class Fit(NamedTuple):
    """A fault under which every test passes."""

    fault: Fault
    misfit: float
    least_p_value: float
    chances: dict[Subject, float]  # of what the worst run reports, or could; none for a fault of the record
    behaviour: Hashable  # equal for faults that behave alike

    @property
    def rank(self) -> float:
        """The misfit, with a penalty for the faults of its kind that were tried: the lower, the likelier."""
        return self.misfit + 2 * log(self.fault.among)


class Diagnosis(NamedTuple):
    """The suspects of a mismatch, best fit first, and the figure that would tell them apart."""

    suspects: list[Suspect]
    decider: Decider | None


def fit_of(fault: Fault, trials: Sequence[Trial]) -> Fit | None:
    """Return the fit of a fault that passed these trials, unless that says too little for one among so many.

    The first trial is of the run that fails the stated game most.
    """
    least = min(trial.p_value(claim) for trial in trials for claim in trial.claims)
    varying = [expected.exact for expected in _expectations(trials) if expected.tails.variance]
    together = scipy.special.chdtrc(len(varying), misfit_of(trials))
    scrapes = fault.among > 1 and least * len(varying) < SCRAPES and together < SCRAPES_TOGETHER
    if scrapes or len(set(varying)) < fault.fewest_figures:
        return None
    if fault.changes_figures:
        return Fit(fault, misfit_of(trials), least, {}, fault.id)

    def chances(trial: Trial, claims: Iterable[Claim]) -> dict[Subject, float]:
        told = filter(trial.can_tell, claims)
        return {claim.subject: round(nearest_float(trial.expected(claim).exact), DIGITS) for claim in told}

    lead = trials[0]
    reported = chances(lead, (claim for claim in lead.run.claims if claim.measure not in AMOUNTS))
    others = chances(lead, (Claim.never(subject, lead.run.games) for subject in _reportable(lead)))
    everywhere = tuple(tuple(chances(trial, trial.run.claims).values()) for trial in trials)
    possible = frozenset(each for each in others.items() if each[1])
    if lead.model.match:  # a summary of matches has nothing by seat
        others = {subject: value for subject, value in others.items() if subject.measure == SHARE}
    return Fit(fault, misfit_of(trials), least, others | reported, (everywhere, possible))


def _expectations(trials: Sequence[Trial]) -> list[Expectation]:
    """Return what is expected of each of the input's own figures."""
    return [trial.expected(claim) for trial in trials if not trial.run.is_pool for claim in trial.claims]


def _reportable(trial: Trial) -> Iterator[Subject]:
    """Yield the chances that a simulator could report, the simplest first."""
    model = trial.model
    seats = range(model.rules.players)
    wins = ALONE if any(claim.measure == ALONE for claim in trial.run.claims) else WINS
    for measure in (BUSTS, wins, SHARE) if model.match else (BUSTS, wins):
        yield from (Subject(measure, seat) for seat in seats)
    yield Subject(TIES, seat=None)
    for seat in seats:
        yield from (Subject.of_final(seat, final) for final in model.finals(seat))


def diagnosis_of(fits: Sequence[Fit], stated: Sequence[Trial], worst: Run, tests: int, file: int | None) -> Diagnosis:
    """Return the diagnosis of the `stated` trials from these fits, each of which passed so many `tests`."""
    listed = _listed(fits)
    causes = list(unique_everseen(listed, key=lambda fit: fit.behaviour))
    numbers = {fit.behaviour: number for number, fit in enumerate(causes, 1)}
    subject = _most_telling([fit.chances for fit in causes if fit.chances], worst.games)
    is_plain = any(not (fit.fault.load or fit.fault.is_pair) and fit.fault.flaw.seat is None for fit in listed)
    games = sum(trial.run.games for trial in stated if not trial.run.is_pool)
    are_enough = are_many(stated, FEWEST_FOR_PLAIN) if is_plain else are_many(stated) and games >= FEWEST_GAMES
    convincing = len(causes) == 1 and are_enough and causes[0].least_p_value * tests >= FITS_WELL
    suspects = [
        Suspect(
            fault.id,
            fault.behaviour,
            fault.hint,
            p_value=min(1.0, least_p_value * tests),
            seat=from_one(fault.flaw.seat),
            face=fault.load.face if fault.load else None,
            weight=float(fault.load.weight) if fault.load else None,
            file=file,
            cause=numbers[behaviour],
            convincing=convincing,
            predicts=chances.get(subject, 0.0) if subject and chances else None,
        )
        for fault, _, least_p_value, chances, behaviour in listed
    ]
    if not subject:
        return Diagnosis(suspects, None)
    is_given = subject in (claim.subject for claim in worst.claims) or subject.seat in worst.complete
    decider = Decider(
        subject.measure, from_one(subject.seat), subject.total, worst.settings, is_given, worst.by_player, file
    )
    return Diagnosis(suspects, decider)


def are_many(stated: Sequence[Trial], fewest: int = FEWEST_FIGURES) -> bool:
    """Return whether there are figures enough for a cause to fit by more than luck."""
    different = {expected.exact for expected in _expectations(stated)}
    return any(trial.run.complete for trial in stated) or len(different) >= fewest


def _listed(fits: Sequence[Fit]) -> list[Fit]:
    """Return the fits that are worth listing, best first."""

    def same(fit: Fit) -> Hashable:
        """Return a key that is equal for the forms of one fault, and for habits or games that play alike."""
        fault = fit.fault
        is_one_of_many = fault.flaw.habit or fault.part == OTHER_GAME
        return fit.behaviour if is_one_of_many else fault.id, fault.flaw.seat, fault.load and fault.load.face

    ranked = list(unique_everseen(sorted(fits, key=lambda fit: fit.rank), key=same))
    best_rank = min((fit.rank for fit in ranked if not fit.fault.changes_figures), default=0)
    short = next((fit for fit in ranked if fit.fault.id == DIE_SHORT), None)

    def is_as_if_short(fit: Fit) -> bool:
        """Return whether a light top face adds nothing to one that never comes up."""
        load = fit.fault.load
        return bool(short and load and load.face not in short.fault.flaw.faces and fit.rank > short.rank)

    def is_far_behind(fit: Fit) -> bool:
        """Return whether another fault fits so much better that this one is not worth a look."""
        return not fit.fault.changes_figures and fit.misfit > best_rank + FAR_BEHIND

    return [fit for fit in ranked if not (is_as_if_short(fit) or is_far_behind(fit))]


def _most_telling(causes: Sequence[dict[Subject, float]], games: int) -> Subject | None:
    """Return the chance by which so many games would tell most pairs of causes apart, or None if they differ in none.

    Two causes count as far as their counts do not overlap, by Bhattacharyya's measure.
    """

    def told_apart(subject: Subject) -> float:
        chances = (min(max(cause.get(subject, 0.0), 0.0), 1.0) for cause in causes)
        different = (pair for pair in combinations(chances, 2) if pair[0] != pair[1])
        overlaps = (sqrt(one * other) + sqrt((1 - one) * (1 - other)) for one, other in different)
        return sum(1 - min(overlap, 1.0) ** games for overlap in overlaps)

    subjects = dict.fromkeys(subject for cause in causes for subject in cause)
    # A final that a cause lacks never comes up. Any other figure that it lacks, it cannot tell.
    known = (each for each in subjects if each.measure == FINAL or all(each in cause for cause in causes))
    scores = {subject: told_apart(subject) for subject in known}
    best = max(scores.values(), default=0.0)
    # Of those that are as good as the best, within a hundredth, the first is the simplest.
    return next((subject for subject, score in scores.items() if score > 0.99 * best), None)
