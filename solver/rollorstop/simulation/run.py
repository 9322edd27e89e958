"""Estimates from random play, beside the exact values."""

from __future__ import annotations

import secrets
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import count
from math import sqrt
from statistics import NormalDist
from typing import TYPE_CHECKING, TextIO

import numpy as np

from rollorstop.errors import BadValueError
from rollorstop.exact.arrays import batches
from rollorstop.exact.cost.match import match_work
from rollorstop.exact.cost.simulation import DEFAULT_GAMES, afford_playing, afford_solving, batch_games
from rollorstop.exact.match.agents import Lineup
from rollorstop.exact.match.backward import Plan
from rollorstop.exact.match.forward import Prospects
from rollorstop.exact.match.prospects import prospects_of, rough_length
from rollorstop.exact.match.scoreboards import split_wins
from rollorstop.exact.results import Brief, Result, rational
from rollorstop.exact.round import solve_round
from rollorstop.game.checks import checked_int
from rollorstop.game.limits import within_limit
from rollorstop.game.match import Match, optional_match
from rollorstop.game.rules import Rules, checked_rules, scoring_of
from rollorstop.game.standing_arrays import seats_in
from rollorstop.game.strategy import MATCH, OPTIMAL, ROUND, Plays, Strategies, Strategy, by_seat, name_of
from rollorstop.game.turn import OUT
from rollorstop.progress import tracked
from rollorstop.simulation.dice import Dice
from rollorstop.simulation.log import LogWriter, PlayedRounds

if TYPE_CHECKING:
    from sympy import Rational

CONFIDENCE = 0.95
EXACT_SECONDS = 10  # of estimated work, for exact shares that the simulation does not need


@dataclass(frozen=True, repr=False)
class Estimate(Brief):
    """A `rate`, its 95% interval from `low` to `high`, and the `exact` chance unless that is too large to solve."""

    rate: float
    low: float
    high: float
    exact: Rational | None


@dataclass(frozen=True, repr=False)
class SeatTally(Brief):
    """A seat's `wins` and `busts` over all rounds played, and outside a match the estimates that they give."""

    seat: int
    strategy: str
    wins: int
    busts: int
    point: Estimate | None = field(repr=False)
    bust: Estimate | None = field(repr=False)


@dataclass(frozen=True, repr=False)
class Simulation(Result):
    """What happened in so many `games`: single rounds, or matches of so many `rounds` or `first_to` a score.

    For matches, `match_wins` has each player's wins with ties split, and `shares` the estimates from them. With
    `first_to`, `length` is the mean of their rounds, and `exact_length` its exact value unless that is too large.
    """

    rules: Rules
    games: int
    seed: int
    seats: tuple[SeatTally, ...]
    rounds: int | None
    play: str | None = field(repr=False)
    rotate: bool = field(repr=False)
    match_wins: tuple[float, ...] = field(repr=False)
    shares: tuple[Estimate, ...] = field(repr=False)
    first_to: int | None = field(default=None, repr=False)
    length: float | None = field(default=None, repr=False)
    exact_length: Rational | None = field(default=None, repr=False)
    scores: tuple[int, ...] = field(default=(), repr=False)
    round: int = field(default=1, repr=False)

    def _in_brief(self) -> dict[str, object]:
        wins = {"match_wins": self.match_wins} if self.match_wins else {"wins": tuple(s.wins for s in self.seats)}
        return {"rules": self.rules, "games": self.games, "seed": self.seed} | wins


def simulate(
    rules: Rules,
    games: int = DEFAULT_GAMES,
    *,
    seed: int | None = None,
    strategy: Strategies = OPTIMAL,
    rounds: int | None = None,
    play: Plays | None = None,
    rotate: bool = True,
    log: TextIO | None = None,
    first_to: int | None = None,
    scores: Iterable[int] | None = None,
    round: int | None = None,
) -> Simulation:
    """Play single rounds, or matches of so many `rounds` or `first_to` a score, with random throws.

    `play`, `scores` and `round` are as for `solve_match`; a `strategy` stays with its seat. An open text file
    as `log` gets a row for each round.

    >>> first = simulate(Rules(target=9), 10_000, seed=1).seats[0].point
    >>> round(first.rate, 1), round(float(first.exact), 3)
    (0.4, 0.411)
    """
    strategies = by_seat(strategy, checked_rules(rules).players)
    games = checked_int("games", games)
    seed = secrets.randbelow(10**9) if seed is None else checked_int("seed", seed, 0)
    match = optional_match(rules, rounds, play, rotate, first_to, scores, round, strategies)
    if log is not None and (round or scores is not None):
        raise BadValueError("`log` holds whole matches from no score: leave it out, or leave out `scores` and `round`")
    arranged = match or Match(rules, 1, (ROUND,), rotate=False, strategies=strategies)
    within_limit("games", games)
    solving, lineup = afford_solving(arranged), Lineup.of(arranged)
    length = rough_length(lineup)
    afford_playing(arranged, solving, games, length)
    written = None if log is None else LogWriter(log, rules, games, length if match else None)
    plan = Plan(lineup) if arranged.choosers else None
    played = _Played(arranged, Dice(plan.lineup if plan else lineup, seed), written)
    for batch in tracked(list(batches(games, batch_games(arranged, length))), "batches"):
        played.add(batch.stop - batch.start)

    wins, busts, match_wins = played.wins.tolist(), played.busts.tolist(), tuple(played.match_wins.tolist())
    exact = None if match else solve_round(rules, strategies).seats
    seats = tuple(
        SeatTally(
            seat + 1,
            _seat_strategy(arranged, strategies[seat]),
            wins[seat],
            busts[seat],
            point=estimate(wins[seat], games, exact[seat].point) if exact else None,
            bust=estimate(busts[seat], games, exact[seat].bust) if exact else None,
        )
        for seat in range(rules.players)
    )
    if not match:
        return Simulation(rules, games, seed, seats, None, None, rotate, (), ())
    known = plan.prospects() if plan else _quick_prospects(lineup)
    exact_shares = [rational(share, known.scale) for share in known.shares] if known else [None] * rules.players
    shares = tuple(estimate(won, games, share) for won, share in zip(match_wins, exact_shares, strict=True))
    return Simulation(
        rules,
        games,
        seed,
        seats,
        match.rounds,
        match.play,
        rotate,
        match_wins,
        shares,
        first_to=match.first_to,
        length=played.rounds / games if match.first_to else None,
        exact_length=rational(known.length, known.scale) if match.first_to and known else None,
        scores=match.start,
        round=match.played + 1,
    )


def _seat_strategy(match: Match, strategy: Strategy) -> str:
    """Habits and cards go round the table with the players, so a seat has one only if they all do."""
    plays = set(match.play.split(","))
    return "by player" if len(plays) > 1 else name_of(strategy) if plays <= {MATCH, ROUND} else plays.pop()


def _quick_prospects(lineup: Lineup) -> Prospects | None:
    work = match_work(lineup.match)
    return prospects_of(lineup) if work.affordable and work.seconds <= EXACT_SECONDS else None


def estimate(count: float, games: int, exact: Rational | None) -> Estimate:
    """With Wilson's score interval. Split ties only lower the variance, so it is wide enough for shares too."""
    rate, weight = count / games, NormalDist().inv_cdf((1 + CONFIDENCE) / 2) ** 2 / games
    middle, half = rate + weight / 2, sqrt(weight * rate * (1 - rate) + weight**2 / 4)
    low, high = (middle - half) / (1 + weight), (middle + half) / (1 + weight)
    return Estimate(rate, low if count else 0.0, high if count < games else 1.0, exact)


class _Played:
    """The running counts. A single round is played as a match of one."""

    def __init__(self, match: Match, dice: Dice, log: LogWriter | None) -> None:
        self._match, self._dice, self._log = match, dice, log
        self.wins, self.busts = np.zeros((2, match.rules.players), np.int64)
        self.match_wins, self.rounds = np.zeros(match.rules.players), 0

    def add(self, games: int) -> None:
        match, scoring = self._match, scoring_of(self._match.rules)
        scores, going_on, played = np.repeat(np.array(match.start)[:, None], games, axis=1), np.arange(games), []
        for round in count(match.played):
            finals, standings = self._dice.play_rounds(round, scores)
            takes = seats_in(standings.takers, len(scores))
            self.wins += takes.sum(axis=1)
            self.busts += (finals == OUT).sum(axis=1)
            self.rounds += len(going_on)
            scores[match.seating(round)] += scoring.for_turn(finals) + takes * scoring.for_round(standings.best)
            if self._log:
                played.append(PlayedRounds(going_on, finals, standings.takers))
            if (over := match.is_over(round + 1, scores.max(axis=0))).all():
                self.match_wins += split_wins(scores)
                break
            if over.any():
                self.match_wins += split_wins(scores[:, over])
                scores, going_on = scores[:, ~over], going_on[~over]
        if self._log:
            self._log.write(played)
