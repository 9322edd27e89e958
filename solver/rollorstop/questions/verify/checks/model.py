"""What a simulator with a given behaviour would find in the long run."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import TYPE_CHECKING, Literal, NamedTuple

from rollorstop.evidence.claims import Claim
from rollorstop.evidence.events import Event, SeenAward, SeenRoll, SeenThrow, SeenTurn
from rollorstop.evidence.setup import Setup
from rollorstop.exact.arrays import Array
from rollorstop.exact.fractions import rational
from rollorstop.exact.match.agents import Agent, Decisions, StrategyProfile, TurnStarts, seat_agent
from rollorstop.exact.match.backward import Plan
from rollorstop.exact.match.forward import MatchValue
from rollorstop.exact.match.methods import match_value
from rollorstop.exact.match.size import match_size, walk_size
from rollorstop.exact.policies import seat_policies
from rollorstop.exact.round import PlayedRound
from rollorstop.exact.size import round_size
from rollorstop.exact.turn import endings
from rollorstop.game.limits import LIMITS
from rollorstop.game.match import Match
from rollorstop.game.round import Standing
from rollorstop.game.rules import Rules, ties_of, turn_of
from rollorstop.game.strategy import SHEET, Policy, Strategy, all_follow_sheet, stated_policy
from rollorstop.game.ties import TieRule
from rollorstop.game.turn import OUT, Stops, Turn
from rollorstop.meter import SECOND, Size, attempt
from rollorstop.questions.verify.checks.flaw import Flaw
from rollorstop.questions.verify.checks.spreads import Worth, length_spread, point_if_over_counts, round_spread

if TYPE_CHECKING:
    from sympy import Rational

LENGTH_WORK = 20 * SECOND  # for the spread of the length of a match with no last round
LONGEST_MEAN = LIMITS["rounds"] // 10  # of such a match: the spread of a longer one has too long a tail to list


def model_size(rules: Rules, strategies: tuple[Strategy, ...], match: Match | None) -> Size:
    """Return the size of working out one model's figures."""
    if not match:
        return round_size(rules, strategies)
    return walk_size(match) if match.watchers else round_size(rules, strategies) + match_size(match)


class Counting(NamedTuple):
    """How a simulator of a variant counts the turns: in which `playings` of a round, and which of them as `outs`."""

    playings: Literal["one", "last", "all"] = "one"
    outs: Literal["busts", "zeros", "no total"] = "busts"  # or also a stop on 0; or also a turn that is not taken


@dataclass
class Model:
    """A simulator that is meant to play a `setup`, and does so but for its `flaw`."""

    setup: Setup
    plan: Plan | None  # where somebody is meant to watch the score
    flaw: Flaw

    def __post_init__(self) -> None:
        # Many claims ask for the same, so each model remembers its answers.
        self.points = cache(self._points)
        self.spread = cache(self._spread)
        self._policies = cache(self._played_policies)

    @classmethod
    def of(cls, setup: Setup) -> Model:
        """Return the model of a simulator that does just what is stated."""
        match = setup.match
        return cls(setup, Plan(StrategyProfile.of(match)) if match and match.watchers else None, Flaw())

    def can_have(self, flaw: Flaw) -> bool:
        """Return whether a model with this flaw can be worked out."""
        return True

    def why_unchecked(self, claim: Claim, by_player: bool, is_of_all_rounds: bool = True) -> str:
        """Return why the model cannot tell what a claim should be, or nothing if it can."""
        return ""

    def counted(self, counting: Counting) -> Model:
        """Return the model of the same simulator, if it counts its turns so."""
        return self

    @property
    def has_one_turn(self) -> bool:
        """Whether at most one turn of each seat is counted in a game."""
        return True

    @property
    def splits_wins(self) -> bool:
        """Whether a seat can get a part of a win."""
        return False

    @property
    def rules(self) -> Rules:
        """The stated rules, for which the strategies are made."""
        return self.setup.rules

    @cached_property
    def turn(self) -> Turn:
        """The turn as it is played."""
        return self.flaw.turn(turn_of(self.rules))

    @property
    def ties(self) -> TieRule:
        """The tie rule that gives the points."""
        return self.flaw.ties or ties_of(self.rules)

    @cached_property
    def strategies(self) -> tuple[Strategy, ...]:
        """The strategy that each seat keeps."""
        stated = (self.flaw.habit and self.setup.by_seat) or self.setup.strategies
        return tuple(self.flaw.of_seat(seat).strategy(strategy) for seat, strategy in enumerate(stated))

    @cached_property
    def match(self) -> Match | None:
        """The match as it is played, if there is one."""
        return self.setup.match and self.flaw.match(self.setup.match)

    def _points(self, ties: TieRule) -> list[Rational]:
        """Return each seat's chance to take the round under this tie rule: the model's own, or one without a draw."""
        if self.flaw.over_leads:
            seats = range(self.rules.players)
            floats = (point_if_over_counts(self.turn, self._policies(0), ties, seat, self.flaw.seat) for seat in seats)
            points = [rational(*float(point).as_integer_ratio()) for point in floats]
        else:
            points = self._round.points_under(ties)
            if self.flaw.last_leads:
                points = [*points[:-1], points[-1] + self.all_out]
        return self._as_listed(points)

    def wins(self, seat: int) -> Rational:
        """Return a seat's chance to be counted as a winner, also of a round in which nobody stands."""
        awards = self._awards(holders=0)
        for_nothing = sum(award >> self._listed(seat) & 1 for award in awards)
        return self.points(self.ties)[seat] + self.leaderless * for_nothing / len(awards)

    @property
    def all_out(self) -> Rational:
        """The chance that every seat goes out."""
        return self._round.all_out

    @property
    def leaderless(self) -> Rational:
        """The chance that nobody has the best total."""
        return rational(0, 1) if self.flaw.over_leads or self.flaw.last_leads else self.all_out

    def finals(self, seat: int) -> dict[int, Rational]:
        """Return the chance of each way in which a seat's turn can end."""
        return self._round.finals[self._listed(seat)]

    @cached_property
    def throws(self) -> list[Rational]:
        """Each seat's mean number of throws."""
        return self._as_listed(self._round.throws)

    def _spread(self, seat: int | None, worth: Worth) -> Array:
        """Return the chance of each worth of a seat's turn, or without a `seat` of each sum over all turns."""
        return round_spread(self.turn, self._policies(0), None if seat is None else self._listed(seat), worth)

    def share(self, player: int) -> Rational:
        """Return a player's share of the match."""
        return rational(self._value.shares[self._listed(player)], self._value.scale)

    @property
    def length(self) -> Rational:
        """The mean number of rounds in the match."""
        return rational(self._value.length, self._value.scale)

    @cached_property
    def lengths(self) -> tuple[Array, float] | None:
        """The chance of each length of a match, and of one longer than these, unless that is too much work."""
        if self._profile.match.rounds is not None:
            return length_spread(self._profile)
        return None if self.length > LONGEST_MEAN else attempt(lambda: length_spread(self._profile), LENGTH_WORK)

    def allows(self, phase: int, seen: Event) -> bool:
        """Return whether this can happen in a round with the seating of so many rounds after the first."""
        if isinstance(seen, SeenThrow):
            return seen.total <= self.turn.target and self.turn.throw_at(seen.total).can_be(seen.pips)
        if isinstance(seen, SeenAward):
            return self._allows_award(seen)
        assert isinstance(seen, SeenTurn | SeenRoll)
        if self.match and self.match.looks_at.lead:  # the turn depends on a score, which is not at hand
            return isinstance(seen, SeenRoll) or seen.final <= self.turn.target
        lead = (seen.best, seen.leaders) if seen.best <= self.rules.target else (self.rules.target, 1)
        stops = self._policies(phase)[seen.seat].stops(*lead)
        if isinstance(seen, SeenRoll):  # whose total is 0 where the log shows no choice
            return not (0 < seen.total <= self.turn.target and all(totals >> seen.total & 1 for totals in stops))
        return seen.final in endings(self.turn, stops).finals

    def _allows_award(self, seen: SeenAward) -> bool:
        """Return whether these seats can be named as the winners, or the round be called a tie."""
        holders = self._holders(seen)
        if seen.tie:
            return holders.bit_count() != 1
        if self.flaw.over_leads and self.flaw.seat is None and holders.bit_count() > 1 and not seen.winners & ~holders:
            return True  # a log that writes OUT does not tell who went over furthest
        return any(award & seen.told == seen.winners for award in self._awards(holders))

    def _holders(self, seen: SeenAward) -> int:
        """Return the seats that the simulator takes to have the best total."""
        flaw = self.flaw
        if flaw.over_leads:
            return seen.highest if flaw.seat is None else (seen.outs & 1 << flaw.seat) or seen.holders
        return seen.holders or flaw.last_leads << self.rules.players - 1

    def _awards(self, holders: int) -> list[int]:
        """Return the equally likely sets of seats that score when these hold the best total."""
        everyone = (1 << self.rules.players) - 1
        return self.ties.awards(self.ties.takers_among(holders or (everyone if self.flaw.out_leads else 0)))

    def _listed(self, seat: int) -> int:
        """Return the seat that the simulator lists in this place."""
        return self.rules.players - 1 - seat if self.flaw.backwards else seat

    def _as_listed(self, by_seat: list[Rational]) -> list[Rational]:
        return by_seat[::-1] if self.flaw.backwards else by_seat

    def _played_policies(self, phase: int) -> list[Policy]:
        """Return each seat's policy as it is played. In a match a habit goes round the table with its player."""
        strategies = list(self.setup.strategies)
        if self.match and not self.match.looks_at.lead:
            for seat, player in enumerate(self.match.seating(self.match.played + phase)):
                if (play := self.match.plays_by_player[player]) != SHEET:
                    strategies[seat] = play
        return [self._as_played(seat, policy) for seat, policy in enumerate(seat_policies(self.rules, strategies))]

    def _as_played(self, seat: int, policy: Policy) -> Policy:
        """Return a seat's policy with its faults of play. The other seats know nothing of those."""
        flaw = self.flaw.of_seat(seat)
        if self.strategies[seat] != self.setup.strategies[seat]:
            return stated_policy(self.strategies[seat], seat, turn_of(self.rules))

        def stops(best: int, leaders: int) -> Stops:
            return flaw.stops(policy.stops(OUT, 0) if flaw.blind else policy.stops(best, leaders), self.rules.target)

        return Policy(stops, policy.counts_leaders)

    @cached_property
    def _round(self) -> PlayedRound:
        return PlayedRound(self.turn, self.ties, self._policies(0))

    def _misplaying(self, agent: Agent) -> Agent:
        """Return the agent with this model's faults of play."""
        if self.flaw.habit:  # the agent was made for that habit, of which a seat that exploits knows nothing
            return seat_agent(self._policies(0))

        def decide(turns: TurnStarts) -> Decisions:
            flaw = self.flaw.of_seat(turns.seat)
            if flaw.blind:
                turns = turns._replace(standings=[Standing()] * len(turns.standings))
            different, taken = agent(turns)
            return Decisions([flaw.stops(stops, self.rules.target) for stops in different], taken)

        return decide

    @cached_property
    def _profile(self) -> StrategyProfile:
        """The match as the simulator plays it."""
        assert self.match
        by_seat = () if all_follow_sheet(self.strategies) else self.strategies
        plan = self.plan if self.match.watchers else None
        stated = plan.profile if plan else StrategyProfile.of(replace(self.match, strategies=by_seat))
        referee = replace(stated.referee, ties=self.ties)
        return replace(stated.with_agents(self._misplaying), turn=self.turn, referee=referee)

    @cached_property
    def _value(self) -> MatchValue:
        """The value of the match. It raises OffPlanError if this behaviour reaches a position that the plan lacks."""
        return match_value(self._profile)
