"""Rounds played with random throws, many at a time. They take decisions from the solver, and nothing else."""

from itertools import count

import numpy as np

from rollorstop.exact.arrays import Array, stop_table, unique_columns
from rollorstop.exact.match.agents import Decisions, StrategyProfile, TurnStarts
from rollorstop.game.round import Standing
from rollorstop.game.round_arrays import StandingArrays, seats_in
from rollorstop.game.throw import Throw
from rollorstop.game.turn import OUT


class Dice:
    """Seeded dice, which play rounds for players who all have fixed agents."""

    def __init__(self, profile: StrategyProfile, seed: int) -> None:
        self._profile = profile
        self._turn = profile.turn
        self._looks_at = profile.match.looks_at
        self._random = np.random.default_rng(seed)
        self._throws = list(self._turn.throws)
        self._throw_at = np.array([self._throws.index(throw) for throw in self._turn.throw_by_total])

    def play_rounds(self, round: int, scores: Array) -> tuple[Array, StandingArrays]:
        """Return the finals by seat and the last standing of one round, in as many matches as there are `scores`."""
        ties = self._profile.referee.ties
        finals = np.empty(scores.shape, np.int32)
        standings = StandingArrays.empty(scores.shape[1])
        for seat, player in enumerate(self._profile.match.seating(round)):
            starts = self._turn_starts(round, scores, finals[:seat], standings)
            finals[seat] = self._play_turns(self._profile.agents[player](starts))
            standings = standings.after(seat, finals[seat], ties)
        if ties.drawn:
            standings = standings._replace(takers=self._drawn(standings.takers))
        return finals, standings

    def _turn_starts(self, round: int, scores: Array, before: Array, standings: StandingArrays) -> TurnStarts:
        """Return how the next seat's turns begin. Only what some agent looks at is worked out."""
        told_apart = [standings.best, standings.leaders] if self._looks_at.leaders else [standings.best]
        if self._looks_at.lead:
            told_apart = list(standings)
            scores = np.array(self._profile.match.scores_during(round, list(scores), list(before)))
        index, inverse = unique_columns(told_apart)
        different = list(map(Standing, *(row[index].tolist() for row in standings)))
        return TurnStarts(round, len(before), scores, different, inverse)

    def _play_turns(self, decisions: Decisions) -> Array:
        """Return the final of each turn. All throw together, and those that have ended drop out."""
        turn = self._turn
        table = stop_table(turn, decisions.stops)
        taken = decisions.taken.astype(np.intp)
        finals = np.full(len(taken), OUT, np.int32)
        playing = np.arange(len(taken))
        totals = np.zeros(len(taken), np.int32)
        for rolls in count(1):
            self._throw(totals)
            rolling = totals <= turn.target
            if turn.is_over(rolls):
                finals[playing[rolling]] = totals[rolling]
                break
            if not turn.owes(rolls) and rolling.any():
                choices = table[min(rolls - turn.min_rolls, len(table) - 1)]
                stopping = choices.take(totals * np.intp(len(decisions.stops)) + taken, mode="clip") & rolling
                stopped = np.flatnonzero(stopping)
                finals[playing[stopped]] = totals[stopped]
                rolling ^= stopping
            if not rolling.all():
                left = np.flatnonzero(rolling)
                if not len(left):
                    break
                playing = playing[left]
                totals = totals[left]
                taken = taken[left]
        return finals

    def _throw(self, totals: Array) -> None:
        """Add to each total what the rules have it throw."""
        if len(self._throws) == 1:
            totals += self._pips(self._throws[0], len(totals))
            return
        numbers = self._throw_at[totals]
        for number, throw in enumerate(self._throws):
            throwing = np.flatnonzero(numbers == number)
            totals[throwing] += self._pips(throw, len(throwing))

    def _pips(self, throw: Throw, throws: int) -> Array:
        """Return the sums of so many random throws."""
        faces = np.array([min(face, self._turn.target + 1) for face in throw.faces], np.int32)
        pips: Array = faces.take(self._random.integers(len(faces), size=throws, dtype=np.int32))
        for _ in range(throw.dice - 1):
            pips += faces.take(self._random.integers(len(faces), size=throws, dtype=np.int32))
        return pips

    def _drawn(self, takers: Array) -> Array:
        """Return one seat from each set, by lot."""
        lots = self._random.integers(np.maximum(1, np.bitwise_count(takers)))
        winner = (seats_in(takers, self._profile.match.rules.players).cumsum(axis=0) <= lots).sum(axis=0)
        drawn: Array = takers & 1 << winner.astype(np.int32)
        return drawn
