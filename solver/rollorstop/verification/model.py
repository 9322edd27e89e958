"""What a simulator with a given behaviour would find in the long run."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING

from rollorstop.exact.arrays import Array
from rollorstop.exact.cost.match import match_work
from rollorstop.exact.match.agents import Lineup
from rollorstop.exact.match.backward import Plan
from rollorstop.exact.match.forward import Prospects
from rollorstop.exact.match.prospects import prospects_of
from rollorstop.exact.policies import seat_policies
from rollorstop.exact.results import rational
from rollorstop.exact.round import PlayedRound
from rollorstop.exact.turn import endings
from rollorstop.game.limits import LIMITS
from rollorstop.game.match import Match
from rollorstop.game.rules import Rules, ties_of, turn_of
from rollorstop.game.strategy import OPTIMAL, ROUND, Policy, Strategy
from rollorstop.game.ties import TieRule
from rollorstop.game.turn import OUT, Stops, Turn
from rollorstop.verification.claims import Event, SeenAward, SeenThrow, Setup
from rollorstop.verification.spreads import Worth, length_spread, point_if_over_counts, round_spread

if TYPE_CHECKING:
    from sympy import Rational

LENGTH_SECONDS = 20  # of estimated work, for the spread of a match's length


def _unchanged(totals: int) -> int:
    return totals


@dataclass(frozen=True)
class Model:
    """Strategies made for `rules`, played in `turn` and scored by `ties`. A fault replaces some fields."""

    rules: Rules
    strategies: tuple[Strategy, ...]
    match: Match | None
    plan: Plan | None  # where somebody plays to the score
    turn: Turn
    ties: TieRule
    misread: Callable[[int], int] = _unchanged  # from the totals at which to stop, those at which players do
    blind: bool = False  # to the best so far
    out_leads: bool = False  # when everyone is out, so that all are level
    over_leads: bool = False  # a total that went over
    ties_score: bool = False  # also where they are counted beside the wins
    backwards: bool = False  # in the listing of the seats

    @classmethod
    def of(cls, setup: Setup) -> Model:
        rules, strategies, match = setup
        plan = Plan(Lineup.of(match)) if match and match.choosers else None
        return cls(rules, strategies, match, plan, turn_of(rules), ties_of(rules))

    def points(self, ties: TieRule) -> list[Rational]:
        """Each seat's chance to take the round under this tie rule."""
        if ties not in self._points:
            seats = range(self.rules.players)
            if self.over_leads:
                floats = (point_if_over_counts(self.turn, self._policies(0), ties, seat) for seat in seats)
                points = [rational(*float(point).as_integer_ratio()) for point in floats]
            else:
                played = PlayedRound(self.turn, ties, self._policies(0)) if ties.drawn else self._round
                points = (self._round if ties == self.ties else played).points_under(ties)
            self._points[ties] = self._as_listed(points)
        return self._points[ties]

    def wins(self, seat: int) -> Rational:
        awards = self._awards(holders=0)
        for_nothing = sum(award >> self._listed(seat) & 1 for award in awards)
        return self.points(self.ties)[seat] + self.leaderless * for_nothing / len(awards)

    @property
    def all_out(self) -> Rational:
        return self._round.all_out

    @property
    def leaderless(self) -> Rational:
        """The chance that nobody has the best total."""
        return rational(0, 1) if self.over_leads else self.all_out

    def finals(self, seat: int) -> dict[int, Rational]:
        return self._round.finals[self._listed(seat)]

    @cached_property
    def throws(self) -> list[Rational]:
        seats = self._round.result(self.rules, [""] * self.rules.players).seats
        return self._as_listed([seat.rolls for seat in seats])

    def spread(self, seat: int | None, worth: Worth) -> Array:
        return round_spread(self.turn, self._policies(0), None if seat is None else self._listed(seat), worth)

    def share(self, player: int) -> Rational:
        return rational(self._prospects.shares[self._listed(player)], self._prospects.scale)

    @property
    def length(self) -> Rational:
        return rational(self._prospects.length, self._prospects.scale)

    @cached_property
    def lengths(self) -> tuple[Array, float] | None:
        """The chance of each length of a match, and of one longer than these, unless that is too much work."""
        match = self._lineup.match
        if match.rounds is not None:
            return length_spread(self._lineup)
        usual = match_work(replace(match, rounds=min(match.played + 2 * int(self.length) + 2, LIMITS["rounds"])))
        if not usual.affordable or usual.seconds > LENGTH_SECONDS or 10 * self.length > LIMITS["rounds"]:
            return None
        chances, longer = length_spread(
            replace(self._lineup, match=replace(match, rounds=match.played + LIMITS["rounds"]))
        )
        return (chances, longer) if len(chances) <= LIMITS["rounds"] else None  # or the cut ended some matches

    def allows(self, phase: int, seen: Event) -> bool:
        """Can this happen in a round with the seating of round `phase`?"""
        if isinstance(seen, SeenThrow):
            return seen.total <= self.turn.target and self.turn.throw_at(seen.total).can_be(seen.pips)
        if isinstance(seen, SeenAward):
            return self._allows_award(seen)
        if self.match and self.match.sight.lead:  # the turn depends on a score, which is not at hand
            return seen.final <= self.turn.target
        lead = (seen.best, seen.leaders) if seen.best <= self.rules.target else (self.rules.target, 1)
        return seen.final in endings(self.turn, self._policies(phase)[seen.seat].stops(*lead)).finals

    def _allows_award(self, seen: SeenAward) -> bool:
        holders = seen.highest if self.over_leads else seen.holders
        if seen.tie:
            return holders.bit_count() != 1
        if self.over_leads and holders.bit_count() > 1 and not seen.winners & ~holders:
            return True  # a log that writes OUT does not tell who went over furthest
        return any(award & seen.told == seen.winners for award in self._awards(holders))

    def _awards(self, holders: int) -> list[int]:
        """The equally likely sets of seats that score when these hold the best total."""
        everyone = (1 << self.rules.players) - 1
        return self.ties.awards(self.ties.takers_among(holders or (everyone if self.out_leads else 0)))

    def _listed(self, seat: int) -> int:
        return self.rules.players - 1 - seat if self.backwards else seat

    def _as_listed(self, by_seat: list[Rational]) -> list[Rational]:
        return by_seat[::-1] if self.backwards else by_seat

    @cached_property
    def _points(self) -> dict[TieRule, list[Rational]]:
        return {}

    @cached_property
    def _policies_by_phase(self) -> dict[int, list[Policy]]:
        return {}

    def _policies(self, phase: int) -> list[Policy]:
        """By seat. In a match a habit goes round the table with its player."""
        if phase not in self._policies_by_phase:
            strategies = list(self.strategies)
            for seat, player in enumerate(self.match.seating(phase) if self.match else ()):
                if self.match and not self.match.sight.lead and self.match.plays_by_player[player] != ROUND:
                    strategies[seat] = self.match.plays_by_player[player]
            self._policies_by_phase[phase] = list(map(self._as_played, seat_policies(self.rules, strategies)))
        return self._policies_by_phase[phase]

    def _as_played(self, policy: Policy) -> Policy:
        def stops(best: int, leaders: int) -> Stops:
            return tuple(map(self.misread, policy.stops(OUT, 0) if self.blind else policy.stops(best, leaders)))

        return Policy(stops, policy.counts_leaders)

    @cached_property
    def _round(self) -> PlayedRound:
        return PlayedRound(self.turn, self.ties, self._policies(0))

    @cached_property
    def _lineup(self) -> Lineup:
        assert self.match
        by_seat = () if set(self.strategies) == {OPTIMAL} else self.strategies
        lineup = self.plan.lineup if self.plan else Lineup.of(replace(self.match, strategies=by_seat))
        return lineup.misplayed(self.turn, self.ties, self.misread, self.blind)

    @cached_property
    def _prospects(self) -> Prospects:
        """OffPlanError if the plan does not say what to do in some position that this behaviour reaches."""
        return prospects_of(self._lineup)
