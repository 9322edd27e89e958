"""Rounds played with random throws, many at a time. They take decisions from the solver, and nothing else."""

from itertools import count

import numpy as np

from rollorstop.exact.arrays import Array, distinct, stop_table
from rollorstop.exact.match.agents import Lineup, Turns
from rollorstop.game.standing import Standing
from rollorstop.game.standing_arrays import StandingArrays, seats_in
from rollorstop.game.throw import Throw
from rollorstop.game.turn import OUT, Stops


class Dice:
    def __init__(self, lineup: Lineup, seed: int) -> None:
        self._lineup, self._turn, self._random = lineup, lineup.turn, np.random.default_rng(seed)
        self._throws = list(self._turn.throws)
        self._throw_at = np.array([self._throws.index(throw) for throw in self._turn.throw_by_total])
        self._sight = lineup.sight

    def play_rounds(self, round: int, scores: Array) -> tuple[Array, StandingArrays]:
        """One round of as many matches as there are `scores`: the finals by seat, and how each round ends."""
        match, ties = self._lineup.match, self._lineup.ties
        finals, standings = np.empty(scores.shape, np.int32), StandingArrays.empty(scores.shape[1])
        for seat, player in enumerate(match.seating(round)):
            agent = self._lineup.agents[player]
            assert agent, "a chooser plays by its plan"
            finals[seat] = self._play_turns(*agent(self._turns(round, scores, finals[:seat], standings)))
            standings = standings.after(seat, finals[seat], ties)
        return finals, standings._replace(takers=self._drawn(standings.takers)) if ties.drawn else standings

    def _turns(self, round: int, scores: Array, before: Array, standings: StandingArrays) -> Turns:
        """Only what some agent looks at is worked out."""
        examples, kinds = distinct(standings[: 3 if self._sight.lead else 1 + self._sight.leaders])
        seen = [Standing(*each) for each in zip(*(row[examples].tolist() for row in standings), strict=True)]
        if self._sight.lead:
            scores = np.array(self._lineup.match.scores_during(round, list(scores), list(before)))
        return Turns(round, len(before), scores, seen, kinds)

    def _play_turns(self, stops: list[Stops], taken: Array) -> Array:
        turn, table, taken = self._turn, stop_table(self._turn, stops), taken.astype(np.intp)
        finals = np.full(len(taken), OUT, np.int32)
        playing, totals = np.arange(len(taken)), np.zeros(len(taken), np.int32)
        for rolls in count(1):
            self._throw(totals)
            rolling = totals <= turn.target
            if turn.is_over(rolls):
                finals[playing[rolling]] = totals[rolling]
                break
            if not turn.owes(rolls) and rolling.any():
                choices = table[turn.counted(rolls) - turn.min_rolls]
                stopping = choices.take(totals * np.intp(len(stops)) + taken, mode="clip") & rolling
                stopped = np.flatnonzero(stopping)
                finals[playing[stopped]] = totals[stopped]
                rolling ^= stopping
            if not rolling.all():
                left = np.flatnonzero(rolling)
                if not len(left):
                    break
                playing, totals, taken = playing[left], totals[left], taken[left]
        return finals

    def _throw(self, totals: Array) -> None:
        """Add to each total what the rules have it throw."""
        if len(self._throws) == 1:
            totals += self._pips(self._throws[0], len(totals))
            return
        kinds = self._throw_at[totals]
        for kind, throw in enumerate(self._throws):
            throwing = np.flatnonzero(kinds == kind)
            totals[throwing] += self._pips(throw, len(throwing))

    def _pips(self, throw: Throw, throws: int) -> Array:
        faces = np.array([min(face, self._turn.target + 1) for face in throw.faces], np.int32)
        pips: Array = faces.take(self._random.integers(len(faces), size=throws, dtype=np.int32))
        for _ in range(throw.dice - 1):
            pips += faces.take(self._random.integers(len(faces), size=throws, dtype=np.int32))
        return pips

    def _drawn(self, takers: Array) -> Array:
        """One seat from each set, by lot."""
        lots = self._random.integers(np.maximum(1, np.bitwise_count(takers)))
        winner = (seats_in(takers, self._lineup.match.rules.players).cumsum(axis=0) <= lots).sum(axis=0)
        drawn: Array = takers & 1 << winner.astype(np.int32)
        return drawn
