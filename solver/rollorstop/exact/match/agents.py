"""The players of a match as the walks and the simulator see them: each is a fixed agent, or the chooser."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from rollorstop.exact.arrays import Array, distinct
from rollorstop.exact.card import fitted_card
from rollorstop.exact.match.scoreboards import Scoreboards
from rollorstop.exact.policies import optimal_policy, seat_policies
from rollorstop.game.card import Card
from rollorstop.game.match import Match, Sight
from rollorstop.game.rules import scoring_of, ties_of, turn_of
from rollorstop.game.standing import Standing
from rollorstop.game.strategy import CARD, MATCH, ROUND, Play, Policy, Situation, asked_stops, stated_policy
from rollorstop.game.ties import TieRule
from rollorstop.game.turn import OUT, Stops, Totals, Turn


class Turns(NamedTuple):
    """One seat's turn in many games. A row of `scores` and `standing_of` broadcast to the games' shape."""

    round: int
    seat: int
    scores: Array  # a row for each player, as the turn begins
    standings: Sequence[Standing]
    standing_of: Array


Decisions = tuple[list[Stops], Array]  # some stops, and which of them each game takes
Agent = Callable[[Turns], Decisions]


@dataclass(frozen=True)
class Lineup:
    """Who plays a match how. It may be played with another `turn` and `ties` than the agents were made for."""

    match: Match
    agents: tuple[Agent | None, ...]  # by player; None is the chooser
    turn: Turn
    ties: TieRule

    @classmethod
    def of(cls, match: Match) -> "Lineup":
        plays = match.plays_by_player
        agents = {first: _agent(match, plays[first]) for first in set(map(plays.index, plays))}
        return cls(
            match, tuple(agents[plays.index(play)] for play in plays), turn_of(match.rules), ties_of(match.rules)
        )

    def misplayed(self, turn: Turn, ties: TieRule, misread: Callable[[Totals], Totals], blind: bool) -> "Lineup":
        """The same agents under other rules, with their stops `misread`, and if `blind` seeing nobody stand."""

        def changed(agent: Agent | None) -> Agent:
            def decide(turns: Turns) -> Decisions:
                assert agent, "a chooser has no decisions until its plan is made"
                stops, taken = agent(turns._replace(standings=[Standing()] * len(turns.standings)) if blind else turns)
                return [tuple(map(misread, each)) for each in stops], taken

            return decide

        agents = {agent: changed(agent) for agent in self.agents}
        return replace(self, agents=tuple(agents[agent] for agent in self.agents), turn=turn, ties=ties)

    @property
    def sight(self) -> Sight:
        return self.match.sight

    @property
    def scoreboards(self) -> Scoreboards:
        top_gain = max(self.match.top_gain, scoring_of(self.match.rules).top_gain(self.turn))
        return Scoreboards(self.match, self.sight, top_gain)

    def stops(self, round: int, seat: int, standings: Sequence[Standing], scores: Sequence[int] = ()) -> list[Stops]:
        """Where a fixed agent stops against each standing. One that ignores the score needs no `scores`."""
        agent = self.agents[self.match.player(round, seat)]
        assert agent
        board = np.array(scores or self.match.start)[:, None]
        stops, taken = agent(Turns(round, seat, board, standings, np.arange(len(standings))))
        return [stops[index] for index in np.broadcast_to(taken, len(standings))]

    def policy(self, round: int, seat: int) -> Policy:
        """The policy of an agent that ignores the score."""
        return Policy(lambda best, leaders: self.stops(round, seat, [Standing(best, leaders)])[0], self.sight.leaders)


def _agent(match: Match, play: Play) -> Agent | None:
    rules = match.rules
    if callable(play):
        return _asking(match, play)
    if play == MATCH:
        return None
    if play == CARD:
        return card_agent(match, fitted_card(rules))
    if play == ROUND:
        return seat_agent(seat_policies(rules, match.strategies))
    return seat_agent([stated_policy(play, seat, turn_of(rules)) for seat in range(rules.players)])


def seat_agent(policies: Sequence[Policy]) -> Agent:
    """Follows the policy of whichever seat it is in."""

    def decide(turns: Turns) -> Decisions:
        found: dict[Stops, int] = {}
        stops = policies[turns.seat].stops
        taken = [found.setdefault(stops(each.best, each.leaders), len(found)) for each in turns.standings]
        return list(found), np.array(taken, np.int32).take(turns.standing_of)

    return decide


def card_agent(match: Match, card: Card) -> Agent:
    """Follows a score card, and the rule above it for the last round."""
    rules, turn = match.rules, turn_of(match.rules)
    usual = optimal_policy(rules, 0).stops(OUT, 0)

    def decide(turns: Turns) -> Decisions:
        seating, left = match.seating(turns.round), match.left(turns.round)
        me, rolled, to_roll = seating[turns.seat], seating[: turns.seat], seating[turns.seat + 1 :]
        scores = turns.scores.reshape(rules.players, -1).astype(np.int64)
        rivals = np.concatenate([scores[rolled], scores[to_roll] + card.credit])
        lead = scores[me] - rivals.max(axis=0) if len(rivals) else 0 * scores[me]
        behind = (scores[rolled] - scores[me]).max(axis=0, initial=0) * (left == 0)
        seen = np.array([lead, np.minimum(behind, rules.target)])
        examples, kinds = distinct(seen)
        found: dict[Stops, int] = {}
        taken = []
        for ahead, least in seen[:, examples].T.tolist():
            stop_at = card.stop_at(left, len(to_roll), ahead)
            stops = usual if stop_at is None else turn.always(turn.from_total(stop_at))
            taken.append(found.setdefault(tuple(totals & turn.from_total(least) for totals in stops), len(found)))
        return list(found), np.array(taken, np.int32)[kinds].reshape(turns.scores.shape[1:])

    return decide


def _asking(match: Match, own: Callable[[Situation], object]) -> Agent:
    """Asks a user's function, once for each different position."""
    turn = turn_of(match.rules)

    def decide(turns: Turns) -> Decisions:
        leads = np.array([standing[:2] for standing in turns.standings]).T
        seen = np.array(np.broadcast_arrays(*leads[:, turns.standing_of], *turns.scores))
        positions = seen.reshape(len(seen), -1)
        examples, kinds = distinct(positions)
        player = match.player(turns.round, turns.seat)
        where = {"seat": turns.seat + 1, "player": player + 1, "round": turns.round + 1, "rounds": match.rounds}
        found: dict[Stops, int] = {}
        taken = []
        for best, leaders, *scores in positions[:, examples].T.tolist():
            stops = asked_stops("play", own, turn, best=best, leaders=leaders, scores=tuple(scores), **where)
            taken.append(found.setdefault(stops, len(found)))
        return list(found), np.array(taken, np.int32)[kinds].reshape(seen.shape[1:])

    return decide
