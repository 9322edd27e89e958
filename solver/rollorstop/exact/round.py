"""Each seat's chances in one round."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

from rollorstop.exact.cost.round import round_work
from rollorstop.exact.cost.work import afford
from rollorstop.exact.policies import Lead, SurvivalChance, seat_policies
from rollorstop.exact.results import Result, rational, rationals
from rollorstop.exact.turn import endings
from rollorstop.game.rules import Rules, checked_rules, scoring_of, ties_of, turn_of
from rollorstop.game.scoring import Scoring
from rollorstop.game.strategy import OPTIMAL, Policy, Strategies, Strategy, by_seat, name_of
from rollorstop.game.ties import TIES, TieRule
from rollorstop.game.turn import OUT, Turn
from rollorstop.progress import tracked

if TYPE_CHECKING:
    from sympy import Rational


@dataclass(frozen=True, repr=False)
class SeatResult(Result):
    """One seat's chances in a round.

    Attributes:
        point: to take the round.
        score: what the seat expects to score in the round, with any bonus.
        alone, tied: to end with the best total alone; shared with others.
        bust: to go out.
        mean: the expected total, with out as 0.
        rolls: the expected number of throws.
        finals: the chance of each total on which the turn can end, with out as 0.
        all_play_best: every seat of the round has the strategy "optimal".
    """

    seat: int
    strategy: str
    point: Rational
    alone: Rational = field(repr=False)
    tied: Rational = field(repr=False)
    bust: Rational
    mean: Rational
    rolls: Rational = field(repr=False)
    finals: dict[int, Rational] = field(repr=False)
    score: Rational = field(default=None, repr=False)
    rules: Rules | None = field(default=None, repr=False)
    all_play_best: bool = field(default=True, repr=False)

    @property
    def gain(self) -> Rational:
        """The change in `score` from a round in which all play best. That round is solved on first use."""
        if self.all_play_best:
            return rational(0, 1)
        return self.score - _best_scores(self.rules)[self.seat - 1]


@dataclass(frozen=True, repr=False)
class RoundResult(Result):
    """A solved round: its `seats`, and the chances that `nobody` scores and that the best is a `tie`."""

    rules: Rules
    seats: tuple[SeatResult, ...]
    nobody: Rational
    tie: Rational

    def _in_brief(self) -> dict[str, object]:
        name = "point" if scoring_of(self.rules).aim_is_chance else "score"
        return {"rules": self.rules, f"{name}s": tuple(getattr(seat, name) for seat in self.seats)}


def solve_round(rules: Rules, strategy: Strategies = OPTIMAL) -> RoundResult:
    """Each seat's exact chances, under best play or with one strategy for all seats or for each.

    A strategy is a name ("optimal", "exploit", "stop:7", "match:7", "beat:7"), or a function that takes a
    `Situation` and returns True to stop.

    >>> solve_round(Rules(target=9, players=2)).seats[0]
    SeatResult(seat=1, strategy='optimal', point=~0.5552, bust=~0.147, mean=~6.043)
    >>> solve_round(Rules(target=6, players=1), lambda s: s.total >= 6).seats[0].bust
    29849/46656
    """
    strategies = by_seat(strategy, checked_rules(rules).players)
    afford(round_work(rules, strategies), "this round")
    played = PlayedRound(turn_of(rules), ties_of(rules), seat_policies(rules, strategies))
    return played.result(rules, strategies)


@lru_cache(maxsize=16)
def _best_scores(rules: Rules) -> tuple[Rational, ...]:
    return tuple(seat.score for seat in solve_round(rules).seats)


@dataclass(frozen=True)
class _PlayedTurn:
    """One seat's turn, over all that can precede it, in weights over `scale`."""

    leads: list[Lead]  # those that it can meet, without the empty one
    beats: dict[Lead, int]  # the leads that it makes by passing the best
    matches: dict[Lead, int]  # and those that it makes by matching it
    finals: dict[int, int]
    throws: int
    scale: int


class PlayedRound:
    """A round under fixed policies, which need not have been made for this turn and tie rule."""

    def __init__(self, turn: Turn, ties: TieRule, policies: Sequence[Policy]) -> None:
        self.turn, self.ties, self.policies = turn, ties, policies
        self._leader_cap = len(policies) if ties.drawn or any(policy.counts_leaders for policy in policies) else 1
        self._reached: dict[Lead, int] = {(OUT, 0): 1}
        self._scale = 1
        self._seats = [self._play(policy) for policy in tracked(policies, "seats")]
        self._weighed: dict[TieRule, tuple[list[int], int]] = {}

    def _play(self, policy: Policy) -> _PlayedTurn:
        """Take one seat's turn from every lead that is reached so far."""
        beats: dict[Lead, int] = defaultdict(int)
        matches: dict[Lead, int] = defaultdict(int)
        after: dict[Lead, int] = defaultdict(int)
        finals: dict[int, int] = defaultdict(int)
        throws = 0
        for (best, leaders), chance in self._reached.items():
            ends = endings(self.turn, policy.stops(best, leaders))
            throws += chance * ends.throws
            for final, share in ends.finals.items():
                weight = chance * share
                finals[final] += weight
                if final > best:
                    beats[final, 1] += weight
                elif final == best != OUT:
                    matches[best, min(leaders + 1, self._leader_cap)] += weight
                else:
                    after[best, leaders] += weight
        for lead, weight in (*beats.items(), *matches.items()):
            after[lead] += weight
        leads = [lead for lead in self._reached if lead[0] != OUT]
        self._reached, self._scale = after, self._scale * self.turn.scale
        return _PlayedTurn(leads, beats, matches, finals, throws, self._scale)

    def _points(self, ties: TieRule) -> tuple[list[int], int]:
        if ties not in self._weighed:
            self._weighed[ties] = self._weigh_points(ties)
        return self._weighed[ties]

    def _weigh_points(self, ties: TieRule, only: int | None = None) -> tuple[list[int], int]:
        """Each seat's weight of taking the round under this tie rule, with any total or `only` one, and the scale."""
        leads = [lead for lead in self._reached if lead[0] != OUT and only in (None, lead[0])]
        survival = SurvivalChance.at_the_end(ties, self._leader_cap, leads)
        points = []
        for seat, policy in zip(reversed(self._seats), reversed(self.policies), strict=True):
            taking = [*seat.beats.items(), *(seat.matches.items() if ties.joins else ())]
            points.append(sum(weight * survival.weights.get(lead, 0) for lead, weight in taking))
            survival = survival.before(self.turn, policy, seat.leads)
        return points[::-1], survival.scale

    def points_under(self, ties: TieRule) -> list[Rational]:
        weights, scale = self._points(ties)
        return [rational(weight, scale) for weight in weights]

    @cached_property
    def points(self) -> list[Rational]:
        return self.points_under(self.ties)

    def scores(self, scoring: Scoring) -> list[Rational]:
        """What each seat expects to score."""
        if scoring.aim_is_chance:
            return self.points
        if not scoring.by_round:
            return [
                rational(sum(scoring.for_turn(final) * weight for final, weight in seat.finals.items()), seat.scale)
                for seat in self._seats
            ]
        (points, scale), (hits, _) = self._points(self.ties), self._weigh_points(self.ties, scoring.target)
        return [rational(point + scoring.bonus * hit, scale) for point, hit in zip(points, hits, strict=True)]

    @cached_property
    def finals(self) -> list[dict[int, Rational]]:
        return [rationals(seat.finals, seat.scale) for seat in self._seats]

    @property
    def all_out(self) -> Rational:
        return rational(self._reached.get((OUT, 0), 0), self._scale)

    def result(self, rules: Rules, strategies: Sequence[Strategy]) -> RoundResult:
        (alone, scale), (leading, _) = self._points(TIES["none"]), self._points(TIES["all"])
        scores = self.scores(scoring_of(rules))
        seats = tuple(
            SeatResult(
                seat=index + 1,
                strategy=name_of(strategies[index]),
                point=self.points[index],
                alone=rational(alone[index], scale),
                tied=rational(leading[index] - alone[index], scale),
                bust=rational(seat.finals.get(OUT, 0), seat.scale),
                mean=rational(sum(final * weight for final, weight in seat.finals.items()), seat.scale),
                rolls=rational(seat.throws, seat.scale),
                finals=self.finals[index],
                score=scores[index],
                rules=rules,
                all_play_best=all(each == OPTIMAL for each in strategies),
            )
            for index, seat in enumerate(self._seats)
        )
        all_out = self._reached.get((OUT, 0), 0)
        shared = scale - all_out - sum(alone)
        nobody = all_out if self.ties.keeps or self.ties.joins else all_out + shared
        return RoundResult(rules, seats, rational(nobody, scale), rational(shared, scale))
