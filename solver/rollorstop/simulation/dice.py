"""Rounds played with random throws, many at a time. They take decisions from the solver, and nothing else."""

from collections.abc import Callable, Sequence
from itertools import count

import numpy as np

from rollorstop.exact.arrays import Array, distinct, stop_table
from rollorstop.exact.match_play import Plan
from rollorstop.game.rules import Rules, ties_of, turn_of
from rollorstop.game.standing import Standing
from rollorstop.game.standings import Standings, seats_in
from rollorstop.game.strategy import Policy
from rollorstop.game.turn import OUT, Stops

# From the seat, the earlier seats' finals and the standings: some stops, and which of them each round takes.
Decide = Callable[[int, Array, Standings], tuple[list[Stops], Array]]


def by_policy(policies: Sequence[Policy]) -> Decide:
    def decide(seat: int, _: Array, standings: Standings) -> tuple[list[Stops], Array]:
        policy = policies[seat]
        examples, kinds = distinct(np.array(standings[: 1 + policy.counts_leaders]))
        leads = zip(standings.best[examples].tolist(), standings.leaders[examples].tolist(), strict=True)
        return [policy.stops(*lead) for lead in leads], kinds

    return decide


def by_plan(plan: Plan, round: int, scores: Array) -> Decide:
    def decide(seat: int, before: Array, standings: Standings) -> tuple[list[Stops], Array]:
        columns = np.array(standings)
        examples, kinds = distinct(columns)
        now = np.array(plan.match.scores_during(round, list(scores), list(before)))
        return plan.stops(round, seat, now, [Standing(*each) for each in columns[:, examples].T.tolist()], kinds)

    return decide


class Dice:
    def __init__(self, rules: Rules, seed: int) -> None:
        self._rules, self._turn, self._ties = rules, turn_of(rules), ties_of(rules)
        self._random = np.random.default_rng(seed)
        self._faces = np.array([min(face, rules.target + 1) for face in rules.faces], np.int32)

    def play_rounds(self, rounds: int, decide: Decide) -> tuple[Array, Array]:
        """The finals by seat and round, and for each round the set of seats that score."""
        finals, standings = np.empty((self._rules.players, rounds), np.int32), Standings.empty(rounds)
        for seat in range(len(finals)):
            finals[seat] = self._play_turns(*decide(seat, finals[:seat], standings))
            standings = standings.after(seat, finals[seat], self._ties)
        return finals, self._drawn(standings.claims) if self._ties.drawn else standings.claims

    def _play_turns(self, stops: list[Stops], taken: Array) -> Array:
        turn, table = self._turn, stop_table(self._turn, stops)
        finals = np.full(len(taken), OUT, np.int32)
        playing, totals = np.arange(len(taken)), np.zeros(len(taken), np.int32)
        for rolls in count(1):
            for _ in range(turn.dice):
                totals += self._faces.take(self._random.integers(len(self._faces), size=len(totals), dtype=np.int32))
            rolling = totals <= turn.target
            if turn.is_over(rolls):
                finals[playing[rolling]] = totals[rolling]
                break
            if not turn.owes(rolls) and rolling.any():
                choices = table[turn.counted(rolls) - turn.min_rolls]
                stopping = choices.take(totals * len(stops) + taken, mode="clip") & rolling
                stopped = np.flatnonzero(stopping)
                finals[playing[stopped]] = totals[stopped]
                rolling ^= stopping
            if not rolling.all():
                left = np.flatnonzero(rolling)
                if not len(left):
                    break
                playing, totals, taken = playing[left], totals[left], taken[left]
        return finals

    def _drawn(self, claims: Array) -> Array:
        """One claim from each set, by lot."""
        lots = self._random.integers(np.maximum(1, np.bitwise_count(claims)))
        winner = (seats_in(claims, self._rules.players).cumsum(axis=0) <= lots).sum(axis=0)
        drawn: Array = claims & 1 << winner.astype(np.int32)
        return drawn
