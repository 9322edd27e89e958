"""Each measure's exact value under a model, and the tails by which a claim of it is tested."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import product
from typing import TYPE_CHECKING, NamedTuple

from rollorstop.exact.results import nearest_float, rational
from rollorstop.game import ties
from rollorstop.game.rules import scoring_of
from rollorstop.game.turn import OUT
from rollorstop.verification.claims import (
    ALL_OUT,
    ALONE,
    BEST,
    BUSTS,
    LENGTH,
    LOSSES,
    MEAN,
    NOBODY,
    OF_A_TURN,
    SHARE,
    THROWS,
    TIES,
    WINS,
    Claim,
    Run,
)
from rollorstop.verification.model import Model
from rollorstop.verification.tails import Count, LooseSum, SplitCount, Tails, WholeSum

if TYPE_CHECKING:
    from sympy import Rational

SHARED, SOLE = ties.TIES["all"], ties.TIES["none"]  # points under these go to all with the best total; to one alone


class Convention(NamedTuple):
    """How a simulator counts, where programs differ and none is wrong."""

    ties_apart: bool = False  # a tie is neither a win nor a loss
    all_out_lost: bool = True  # a round with everyone out is a loss; otherwise it is a tie, or not counted
    busts_lost: bool = True  # otherwise they are counted beside the losses
    with_bonus: bool = False  # in a mean total


def conventions(runs: Sequence[Run]) -> Iterator[tuple[Convention, list[str]]]:
    """Those that the figures leave open, each with what there is to say about it."""
    told = {claim.measure for run in runs for claim in run.claims}
    scoring, has_ties = scoring_of(runs[0].setup.rules), bool(told & {TIES, ALONE})
    apart = {True: ""} if has_ties else {False: ""}
    lost, busts, bonus = {True: ""}, {True: ""}, {False: ""}
    if LOSSES in told and not has_ties:
        apart[True] = "Ties are counted neither as wins nor as losses."
    if TIES in told:
        lost = {True: "Ties leave out the rounds with everyone out.", False: "Ties count the rounds with everyone out."}
    elif LOSSES in told:
        lost[False] = "Losses leave out the rounds with everyone out."
    if {LOSSES, BUSTS} <= told:
        busts[False] = "Losses leave out the busts."
    if MEAN in told and scoring.bonus and not scoring.by_round:
        bonus = {False: "Means leave out the bonus.", True: "Means count the bonus."}
    for chosen in product(apart.items(), lost.items(), busts.items(), bonus.items()):
        yield Convention(*(value for value, _ in chosen)), [words for _, words in chosen if words]


class Expectation(NamedTuple):
    exact: Rational  # for one game, or one of its turns
    tails: Tails  # of the sum over all games
    turns: int = 1  # of a game, that the sum is over


def expectation(model: Model, claim: Claim, convention: Convention) -> Expectation:
    if claim.measure == LENGTH:
        return _length(model, claim.games)
    if claim.measure in OF_A_TURN:
        return _of_turns(model, claim, convention)
    return _counted(_chance(model, claim, convention), claim)


def _counted(chance: Rational, claim: Claim) -> Expectation:
    mean = min(max(nearest_float(chance), 0.0), 1.0)
    return Expectation(chance, (SplitCount if claim.split else Count)(claim.games, mean, mean * (1 - mean)))


def _chance(model: Model, claim: Claim, convention: Convention) -> Rational:
    measure, seat = claim.measure, claim.seat
    if seat is None:
        return _chance_at_the_table(model, measure, convention)
    if measure == SHARE:
        return model.share(seat)
    if measure == BEST:
        return model.points(SHARED)[seat]
    if measure == TIES:
        out = 0 if convention.all_out_lost else model.leaderless
        return model.points(SHARED)[seat] - model.points(SOLE)[seat] + out
    if measure == LOSSES:
        spared = model.points(SHARED)[seat] if convention.ties_apart else model.wins(seat)
        if not convention.busts_lost:
            return 1 - spared - model.finals(seat).get(OUT, 0)
        return 1 - spared - (0 if convention.all_out_lost else model.leaderless)
    is_sole = convention.ties_apart and not model.ties_score if claim.called_wins else measure != WINS
    return model.points(SOLE)[seat] if is_sole else model.wins(seat)


def _chance_at_the_table(model: Model, measure: str, convention: Convention) -> Rational:
    if measure == ALL_OUT:
        return model.all_out
    shared = 1 - model.leaderless - sum(model.points(SOLE))
    if measure == NOBODY:
        unscored = 0 if model.ties.takers_among(0b11) else shared
        return unscored + (rational(0, 1) if model.out_leads else model.leaderless)
    return shared if convention.all_out_lost else shared + model.leaderless


def _of_turns(model: Model, claim: Claim, convention: Convention) -> Expectation:
    scoring = scoring_of(model.rules)

    def worth(final: int, throws: int) -> int:
        if claim.measure == THROWS:
            return throws
        if claim.measure == MEAN:
            return int(scoring.for_turn(final)) if convention.with_bonus else final
        return int(final == (claim.total or OUT))

    def mean(seat: int) -> Rational:
        if claim.measure == THROWS:
            return model.throws[seat]
        if claim.measure == MEAN:
            return sum(worth(final, 0) * chance for final, chance in model.finals(seat).items())
        return model.finals(seat).get(claim.total or OUT, rational(0, 1))

    seats = range(model.rules.players) if claim.seat is None else [claim.seat]
    exact = sum(map(mean, seats)) / len(seats)
    if claim.seat is not None and claim.measure not in (MEAN, THROWS):
        return _counted(exact, claim)
    return Expectation(exact, WholeSum.of(claim.games, model.spread(claim.seat, worth)), len(seats))


def _length(model: Model, games: int) -> Expectation:
    if model.lengths:
        return Expectation(model.length, WholeSum.of(games, *model.lengths))
    # At any time, the rest of a match is on average no longer than a wait for the first seating and a whole match.
    # That bounds the k-th moment of its length by k! * rest**k (Kac), which is all that Bernstein needs.
    assert model.match
    mean = nearest_float(model.length)
    rest = mean + model.match.phases - 1
    return Expectation(model.length, LooseSum(games, mean, 2 * rest**2, 3 * rest))
