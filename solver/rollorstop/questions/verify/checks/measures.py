"""Each measure has an exact value under a model, and tails by which a claim of it is tested."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product, starmap
from math import comb
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from more_itertools import all_equal

from rollorstop.errors import BadValueError
from rollorstop.evidence.claims import (
    ALL_OUT,
    ALONE,
    BEST,
    BUSTS,
    FINAL,
    FIRST_THROW,
    LENGTH,
    LOSSES,
    MEAN,
    NOBODY,
    OF_A_TURN,
    SHARE,
    THROWS,
    TIES,
    Claim,
)
from rollorstop.evidence.run import Run
from rollorstop.exact.fractions import rational
from rollorstop.game import ties
from rollorstop.game.rules import scoring_of, ties_of
from rollorstop.game.scoring import Scoring
from rollorstop.game.turn import OUT
from rollorstop.questions.verify.checks.model import Counting, Model
from rollorstop.questions.verify.checks.tails import Count, LooseSum, SplitCount, Tails, UnlikeCount, WholeSum
from rollorstop.show.numbers import nearest_float

if TYPE_CHECKING:
    from sympy import Rational

SHARED = ties.TIES["all"]  # a point under this rule goes to all who have the best total
SOLE = ties.TIES["none"]  # and under this one only to a seat that has it alone
LONGEST_TESTED = 10**100  # mean length of a match: the square of this still fits a float
ALIKE_DIGITS = 14  # within which the chances of two seats, as floats, are the same
PLAYINGS = {
    "one": "",
    "last": "turns are counted in the playing that counts",
    "all": "turns are counted in every playing of a round",
}
OUTS = {"busts": "", "zeros": "a stop on 0 counts as out", "no total": "a turn not taken counts as out"}


class Convention(NamedTuple):
    """A simulator's way of counting, where programs differ and none is wrong."""

    ties_apart: bool  # a tie is neither a win nor a loss
    ties_settled: bool  # a tie that the rule gives to one seat is that seat's win, and no tie
    all_out_lost: bool  # a round with everyone out is a loss; otherwise it is a tie, or not counted
    busts_lost: bool  # otherwise they are counted beside the losses
    with_bonus: bool  # in a mean total
    counting: Counting  # of the turns, under a variant
    clauses: list[str]  # that tell the user of it


def conventions(runs: Sequence[Run]) -> Iterator[Convention]:
    """Yield each convention that the figures leave open."""
    measures = {claim.measure for run in runs for claim in run.claims}
    scoring = scoring_of(runs[0].setup.rules)
    has_ties = bool(measures & {TIES, ALONE})
    # For each field of a convention: the values that it may have, each with its clause if it needs one.
    ties_apart = {has_ties: ""}
    ties_settled = {False: ""}
    all_out_lost = {True: ""}
    busts_lost = {True: ""}
    with_bonus = {False: ""}
    if LOSSES in measures and not has_ties:
        ties_apart[True] = "ties count neither as wins nor as losses"
    if TIES in measures and ties_of(runs[0].setup.rules).settles:
        ties_settled = {True: "ties that the rule settles count as wins", False: "wins are sole wins"}
    if TIES in measures:
        all_out_lost[True] = "ties leave out the rounds with everyone out"
        all_out_lost[False] = "ties count the rounds with everyone out"
    elif LOSSES in measures:
        all_out_lost[False] = "losses leave out the rounds with everyone out"
    if {LOSSES, BUSTS} <= measures:
        busts_lost[False] = "losses leave out the busts"
    if MEAN in measures and scoring.bonus and not scoring.by_round:
        with_bonus = {False: "means leave out the bonus", True: "means count the bonus"}
    choices = ties_apart, ties_settled, all_out_lost, busts_lost, with_bonus, dict(_countings(runs[0], measures))
    for chosen in product(*(each.items() for each in choices)):
        values, clauses = zip(*chosen, strict=True)
        yield Convention._make([*values, list(filter(None, clauses))])


def _countings(run: Run, measures: set[str]) -> Iterator[tuple[Counting, str]]:
    """Yield each way to count the turns of a run, with its clause. The plain game has only one."""
    variant = run.setup.variant
    if not (variant and measures & {*OF_A_TURN, LOSSES}):
        yield Counting(), ""
        return
    for counting in starmap(Counting, product(PLAYINGS, OUTS)):
        may_differ = counting.playings == "one" or variant.about.has_own_ties
        if may_differ and (counting.outs != "no total" or (FINAL in measures and not run.log)):
            yield counting, " and ".join(filter(None, (PLAYINGS[counting.playings], OUTS[counting.outs])))


class Expectation(NamedTuple):
    """A model's prediction for one claim."""

    exact: Rational  # for one game, or one of its turns
    tails: Tails  # of the sum over all games
    turns: int = 1  # of a game, that the sum is over


def expectation(model: Model, claim: Claim, convention: Convention) -> Expectation:
    """Return what the model predicts for a claim, if the simulator counts by this convention."""
    counting = convention.counting
    if claim.measure not in (BUSTS, FINAL) and counting.playings == "all":  # a mean is then divided by the playings
        counting = counting._replace(playings="one")
    model = model.counted(counting)
    if claim.measure == LENGTH:
        return _length_expectation(model, claim.games)
    if claim.measure == FIRST_THROW:
        return _first_throw_expectation(model, claim)
    if claim.measure in OF_A_TURN:
        return _turn_expectation(model, claim, convention)
    kind = SplitCount if claim.split or model.splits_wins else Count
    return _count_expectation(_chance(model, claim, convention), kind, claim.games)


def player_expectation(model: Model, claim: Claim, convention: Convention) -> Expectation:
    """Return the same for a player, who takes each seat in turn. The first player starts the first round.

    Such rounds are independent, but not alike. The bounds of Hoeffding and Bernstein need only their averages.
    """
    if claim.seat is None:
        return expectation(model, claim, convention)
    players = model.rules.players
    seats = [expectation(model, claim._replace(seat=seat), convention) for seat in range(players)]
    parts = [
        rational(len(range((claim.seat - seat) % players, claim.games, players)), claim.games)
        for seat in range(players)
    ]
    exact = sum(part * seat.exact for part, seat in zip(parts, seats, strict=True))
    sums = [seat.tails for seat in seats if isinstance(seat.tails, WholeSum)]
    if not sums:
        return _count_expectation(exact, UnlikeCount if isinstance(seats[0].tails, Count) else SplitCount, claim.games)
    if all_equal(tails.chances.round(ALIKE_DIGITS).tolist() for tails in sums):
        return seats[0]
    variance = sum(float(part) * tails.variance for part, tails in zip(parts, sums, strict=True))
    return Expectation(exact, LooseSum(claim.games, nearest_float(exact), variance, max(each.reach for each in sums)))


def _count_expectation(chance: Rational, kind: type[SplitCount], games: int) -> Expectation:
    """Return the expectation for a count of games, each of which counts with this chance."""
    mean = min(max(nearest_float(chance), 0.0), 1.0)
    return Expectation(chance, kind(games, mean, variance=mean * (1 - mean)))


def _first_throw_expectation(model: Model, claim: Claim) -> Expectation:
    """Return the expectation for how often a turn begins with some pips. Every turn begins with a throw of its own."""
    throw = model.turn.throw_at(0)
    chance = rational(throw.ways_up_to(claim.total or 0).get(claim.total or 0, 0), throw.outcomes)
    players = model.rules.players
    spread = np.array(
        [nearest_float(comb(players, n) * chance**n * (1 - chance) ** (players - n)) for n in range(players + 1)]
    )
    return Expectation(chance, WholeSum.of(claim.games, spread), turns=players)


def _chance(model: Model, claim: Claim, convention: Convention) -> Rational:
    """Return the chance of the outcome of a round or a match that the claim counts."""
    measure = claim.measure
    seat = claim.seat
    if seat is None:
        return _chance_at_the_table(model, measure, convention)
    if measure == SHARE:
        return model.share(seat)
    if measure == BEST:
        return model.points(SHARED)[seat]
    if measure == TIES:
        all_out_tied = 0 if convention.all_out_lost else model.leaderless
        tied = 0 if convention.ties_settled else model.points(SHARED)[seat] - model.points(SOLE)[seat]
        return rational(0, 1) + tied + all_out_tied
    if measure == LOSSES:
        not_lost = (
            model.points(SHARED)[seat] if convention.ties_apart and not convention.ties_settled else model.wins(seat)
        )
        if not convention.busts_lost:
            return 1 - not_lost - model.finals(seat).get(OUT, 0)
        return 1 - not_lost - (0 if convention.all_out_lost else model.leaderless)
    return model.points(SOLE)[seat] if _counts_sole_wins(model, claim, convention) else model.wins(seat)


def _counts_sole_wins(model: Model, claim: Claim, convention: Convention) -> bool:
    """Return whether a claim of wins leaves out the ties. Where its label may mean either, the convention decides."""
    if not claim.called_wins:
        return claim.measure == ALONE
    return convention.ties_apart and not (convention.ties_settled or model.flaw.ties)


def _chance_at_the_table(model: Model, measure: str, convention: Convention) -> Rational:
    """Return the chance of an outcome that is no seat's: all are out, nobody scores, or else the round is tied."""
    if measure == ALL_OUT:
        return model.all_out
    tied = 1 - model.leaderless - sum(model.points(SOLE))
    if measure == NOBODY:
        tied_for_nothing = 0 if model.ties.takers_among(0b11) else tied  # two seats stand for any tie
        return tied_for_nothing + (rational(0, 1) if model.flaw.out_leads else model.leaderless)
    tied = rational(0, 1) if convention.ties_settled else tied
    return tied if convention.all_out_lost else tied + model.leaderless


@dataclass(frozen=True)
class _TurnWorth:
    """What one turn adds to the sum of a measure. It is a value, so that a model can remember its spread."""

    measure: str
    total: int | None
    scoring: Scoring | None  # if a mean counts the bonus

    def __call__(self, final: int, throws: int) -> int:
        if self.measure == THROWS:
            return throws
        if self.measure == MEAN:
            return int(self.scoring.for_turn(final)) if self.scoring else final
        return 1 if final == (self.total or OUT) else 0


def _turn_expectation(model: Model, claim: Claim, convention: Convention) -> Expectation:
    """Return the expectation for a measure of one seat's turns, or of all turns if the claim has no seat."""
    worth = _TurnWorth(claim.measure, claim.total, scoring_of(model.rules) if convention.with_bonus else None)

    def mean(seat: int) -> Rational:
        """Return the exact mean worth of a seat's turn."""
        if claim.measure == THROWS:
            return model.throws[seat]
        if claim.measure == MEAN:
            return sum(worth(final, throws=0) * chance for final, chance in model.finals(seat).items())
        return model.finals(seat).get(claim.total or OUT, rational(0, 1))

    seats = range(model.rules.players) if claim.seat is None else [claim.seat]
    exact = sum(map(mean, seats)) / len(seats)
    if claim.seat is not None and claim.measure not in (MEAN, THROWS) and model.has_one_turn:
        return _count_expectation(exact, SplitCount if claim.split else Count, claim.games)
    return Expectation(exact, WholeSum.of(claim.games, model.spread(claim.seat, worth)), turns=len(seats))


def _length_expectation(model: Model, games: int) -> Expectation:
    """Return the expectation for the rounds that so many matches take."""
    if model.length > LONGEST_TESTED:
        raise BadValueError(
            "a match under these rules takes over 10^100 rounds on average, so no simulator has played one: "
            "check the rules, or give `rounds` too"
        )
    if model.lengths:
        return Expectation(model.length, WholeSum.of(games, *model.lengths))
    # At any time, the rest of a match is on average no longer than a wait for the first seating and a whole match.
    # That bounds the k-th moment of its length by k! * rest**k (Kac), which is all that Bernstein needs.
    assert model.match
    mean = nearest_float(model.length)
    rest = mean + model.match.phases - 1
    return Expectation(model.length, LooseSum(games, mean, variance=2 * rest**2, reach=3 * rest))
