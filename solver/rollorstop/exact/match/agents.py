"""How each player of a match decides, as the walks and the simulator ask it.

An agent is a fixed way to decide many turns at once. A player who watches the score has none until a plan is made.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from rollorstop.exact.arrays import Array, unique_columns
from rollorstop.exact.card import fitted_card
from rollorstop.exact.match.scoreboards import Scoreboards
from rollorstop.exact.policies import seat_policies, sheet_policy
from rollorstop.exact.round import PlayedRound
from rollorstop.exact.survival import TRANSITION
from rollorstop.game.card import Card
from rollorstop.game.match import Match
from rollorstop.game.round import Referee, Standing, referee_of
from rollorstop.game.rules import turn_of
from rollorstop.game.situation import OwnFunction, Situation
from rollorstop.game.strategy import CARD, SHEET, WATCH, Play, Policy, stated_policy
from rollorstop.game.turn import OUT, Stops, Turn
from rollorstop.meter import charge, charge_arrays

if TYPE_CHECKING:
    from sympy import Rational


class TurnStarts(NamedTuple):
    """How one seat's turn begins in many games. A row of `scores` and `standing_of` broadcast to the games' shape."""

    round: int
    seat: int
    scores: Array  # a row for each player
    standings: Sequence[Standing]
    standing_of: Array


class Decisions(NamedTuple):
    """Some different `stops`, and the index of those that each game has `taken`."""

    stops: list[Stops]
    taken: Array


Agent = Callable[[TurnStarts], Decisions]


@dataclass(frozen=True)
class StrategyProfile:
    """A match with an agent for each player who has a fixed play.

    It may be played with another `turn` and `referee` than the agents were made for.
    """

    match: Match
    agents: Mapping[int, Agent]  # by player
    turn: Turn
    referee: Referee

    @classmethod
    def of(cls, match: Match) -> "StrategyProfile":
        """Return the profile that a match states. Players with the same play share an agent."""
        plays = match.plays_by_player
        firsts = {player: plays.index(play) for player, play in enumerate(plays) if play != WATCH}
        agents = {first: _agent(match, plays[first]) for first in set(firsts.values())}
        by_player = {player: agents[first] for player, first in firsts.items()}
        return cls(match, by_player, turn_of(match.rules), referee_of(match.rules))

    def with_agents(self, change: Callable[[Agent], Agent]) -> "StrategyProfile":
        """Return the profile with each agent changed."""
        changed = {agent: change(agent) for agent in self.agents.values()}
        return replace(self, agents={player: changed[agent] for player, agent in self.agents.items()})

    @property
    def is_fixed(self) -> bool:
        """Whether every player has an agent, so that nothing is left to decide."""
        return len(self.agents) == self.match.rules.players

    @property
    def scoreboards(self) -> Scoreboards:
        """The scoreboards that this play can lead to."""
        return Scoreboards(self.match, max(self.match.top_gain, self.referee.scoring.top_gain(self.turn)))

    def stops(self, round: int, seat: int, standings: Sequence[Standing], scores: Sequence[int] = ()) -> list[Stops]:
        """Return where a seat's agent stops against each standing. One that ignores the score needs no `scores`."""
        agent = self.agents[self.match.player(round, seat)]
        board = np.array(scores or self.match.start)[:, None]
        stops, taken = agent(TurnStarts(round, seat, board, standings, np.arange(len(standings))))
        return [stops[index] for index in np.broadcast_to(taken, len(standings))]

    @cached_property
    def mean_gains(self) -> list["Rational"]:
        """What each player scores in a round, on average over the seatings, if all ignore the score."""
        match = self.match
        seats = range(match.rules.players)
        gains = [0] * len(seats)
        for round in range(match.phases):
            played = PlayedRound(self.turn, self.referee.ties, [self._policy(round, seat) for seat in seats])
            for player, score in zip(match.seating(round), played.scores(self.referee.scoring), strict=True):
                gains[player] += score / match.phases
        return gains

    def _policy(self, round: int, seat: int) -> Policy:
        counts_leaders = self.match.looks_at.leaders
        return Policy(lambda best, leaders: self.stops(round, seat, [Standing(best, leaders)])[0], counts_leaders)


def _agent(match: Match, play: Play) -> Agent:
    rules = match.rules
    if callable(play):
        return _asking_agent(match, play)
    if play == CARD:
        return _card_agent(match, fitted_card(rules))
    if play == SHEET:
        return seat_agent(seat_policies(rules, match.strategies))
    return seat_agent([stated_policy(play, seat, turn_of(rules)) for seat in range(rules.players)])


def _decisions(stops_by_case: Iterable[Stops], case_of: Array) -> Decisions:
    """Return the decisions of games that are each one of some cases."""
    numbers: dict[Stops, int] = {}
    taken = [numbers.setdefault(stops, len(numbers)) for stops in stops_by_case]
    charge(TRANSITION * len(taken))
    return Decisions(list(numbers), np.array(taken, np.int32).take(case_of))


def seat_agent(policies: Sequence[Policy]) -> Agent:
    """Return an agent that follows the policy of whichever seat it is in."""

    def decide(turns: TurnStarts) -> Decisions:
        policy = policies[turns.seat]
        return _decisions((policy.stops(best, leaders) for best, leaders, _ in turns.standings), turns.standing_of)

    return decide


def _card_agent(match: Match, card: Card) -> Agent:
    """Return an agent that follows a score card, and the rule above it for the last round."""
    rules = match.rules
    turn = turn_of(rules)
    cheat_sheet = sheet_policy(rules, 0).stops(OUT, 0)

    def decide(turns: TurnStarts) -> Decisions:
        left = match.left(turns.round)
        seating = match.seating(turns.round)
        rolled = seating[: turns.seat]
        to_roll = seating[turns.seat + 1 :]
        charge_arrays(3 * 8 * turns.scores.size)
        scores = turns.scores.reshape(rules.players, -1).astype(np.int64)
        own = scores[seating[turns.seat]]
        rivals = np.concatenate([scores[rolled], scores[to_roll] + card.credit])
        leads = own - rivals.max(axis=0) if len(rivals) else np.zeros_like(own)
        behind = np.zeros_like(own) if left else (scores[rolled] - own).max(axis=0, initial=0)

        def stops(lead: int, least: int) -> Stops:
            stop_at = card.stop_at(left, len(to_roll), lead)
            by_card = cheat_sheet if stop_at is None else turn.always(turn.from_total(stop_at))
            return tuple(totals & turn.from_total(least) for totals in by_card)

        cases = np.array([leads, np.minimum(behind, rules.target)])
        index, inverse = unique_columns(cases)
        return _decisions(map(stops, *cases[:, index].tolist()), inverse.reshape(turns.scores.shape[1:]))

    return decide


def _asking_agent(match: Match, play: Callable[[Situation], object]) -> Agent:
    """Return an agent that asks a user's function, once for each different position."""
    own = OwnFunction("play", play, turn_of(match.rules))

    def decide(turns: TurnStarts) -> Decisions:
        player = match.player(turns.round, turns.seat)

        def stops(best: int, leaders: int, *scores: int) -> Stops:
            return own.stops(turns.seat + 1, best, leaders, player + 1, turns.round + 1, match.rounds, scores)

        bests, leaders, _ = np.array(turns.standings).T[:, turns.standing_of]
        rows = np.broadcast_arrays(bests, leaders, *turns.scores)
        charge_arrays(4 * 8 * len(rows) * rows[0].size)
        cases = np.reshape(rows, (len(rows), -1))
        index, inverse = unique_columns(cases)
        return _decisions(map(stops, *cases[:, index].tolist()), inverse.reshape(rows[0].shape))

    return decide
