"""What a simulator with a given behaviour would find in the long run."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING

from rollorstop.exact.cost.match import match_work, plan_work
from rollorstop.exact.cost.round import round_work
from rollorstop.exact.cost.work import Work, afford
from rollorstop.exact.match.agents import Lineup
from rollorstop.exact.match.backward import Plan
from rollorstop.exact.match.prospects import prospects_of
from rollorstop.exact.policies import seat_policies
from rollorstop.exact.results import rational
from rollorstop.exact.round import PlayedRound
from rollorstop.exact.turn import endings
from rollorstop.game.match import Match
from rollorstop.game.rules import Rules, ties_of, turn_of
from rollorstop.game.standing import standing_after
from rollorstop.game.strategy import Policy, Strategy
from rollorstop.game.ties import TIES, TieRule
from rollorstop.game.turn import OUT, Stops, Turn
from rollorstop.verification.claims import BEST, SHARE, WINS, Claim, SeenAward, SeenTurn

if TYPE_CHECKING:
    from sympy import Rational


def model_work(rules: Rules, strategies: Sequence[Strategy], match: Match | None) -> Work:
    work = round_work(rules, strategies)
    if match:
        work += plan_work(match) if match.choosers else match_work(match)
    return work


def _unchanged(totals: int) -> int:
    return totals


@dataclass(frozen=True)
class Model:
    """Strategies made for `rules`, played in `turn` and scored by `ties`. A fault replaces one field."""

    rules: Rules
    strategies: Sequence[Strategy]
    match: Match | None
    plan: Plan | None  # under `match` play
    turn: Turn
    ties: TieRule
    misread: Callable[[int], int] = _unchanged  # from the totals at which to stop, those at which players do
    blind: bool = False  # to the best so far
    out_leads: bool = False  # when everyone is out, so that all are level
    backwards: bool = False  # in the listing of the seats

    @classmethod
    def stated(cls, rules: Rules, strategies: Sequence[Strategy], match: Match | None) -> Model:
        advice = "try fewer `rounds`, or `play` round" if match else "try a lower `target`"
        afford(model_work(rules, strategies, match), "the exact answer", advice)
        plan = Plan(Lineup.of(match)) if match and match.choosers else None
        return cls(rules, strategies, match, plan, turn_of(rules), ties_of(rules))

    def chance(self, claim: Claim) -> Rational:
        """OffPlanError if the plan does not say what to do in some position that this behaviour reaches."""
        seat = self._listed(claim.seat)
        if claim.measure == SHARE:
            return self._shares[seat]
        if claim.measure == WINS:
            awards = self._awards(holders=0)
            return self._round.points[seat] + self.all_out * sum(a >> seat & 1 for a in awards) / len(awards)
        if claim.measure == BEST:
            return self._best[seat]
        return self.finals(claim.seat).get(claim.total or OUT, rational(0, 1))

    def finals(self, seat: int) -> dict[int, Rational]:
        return self._round.finals[self._listed(seat)]

    @property
    def all_out(self) -> Rational:
        return self._round.all_out

    def allows(self, seen: SeenTurn | SeenAward) -> bool:
        if isinstance(seen, SeenTurn):
            lead = (seen.best, seen.leaders) if seen.best <= self.rules.target else (self.rules.target, 1)
            return seen.final in endings(self.turn, self._policies[seen.seat].stops(*lead)).finals
        return seen.winners in self._awards(seen.holders)

    def _awards(self, holders: int) -> list[int]:
        """The equally likely sets of seats that score when these hold the best total."""
        level = (holders >> seat & 1 if holders else int(self.out_leads) for seat in range(self.rules.players))
        return self.ties.awards(standing_after(level, self.ties).takers)

    def _listed(self, seat: int) -> int:
        return self.rules.players - 1 - seat if self.backwards else seat

    def _changed(self, stops: Stops) -> Stops:
        return tuple(map(self.misread, stops))

    @cached_property
    def _policies(self) -> list[Policy]:
        def played(policy: Policy) -> Policy:
            def stops(best: int, leaders: int) -> Stops:
                return self._changed(policy.stops(OUT, 0) if self.blind else policy.stops(best, leaders))

            return Policy(stops, policy.counts_leaders)

        return list(map(played, seat_policies(self.rules, self.strategies)))

    @cached_property
    def _round(self) -> PlayedRound:
        return PlayedRound(self.turn, self.ties, self._policies)

    @cached_property
    def _best(self) -> list[Rational]:
        return self._round.points_under(TIES["all"])

    @cached_property
    def _shares(self) -> list[Rational]:
        assert self.match
        match = replace(self.match, strategies=tuple(self.strategies))
        lineup = self.plan.lineup if self.plan else Lineup.of(match)
        weights, _, scale = prospects_of(lineup.misplayed(self.turn, self.ties, self.misread, self.blind))
        return [rational(weight, scale) for weight in weights]
