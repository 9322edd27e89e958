"""Estimates from random play, beside the exact values."""

from __future__ import annotations

import secrets
from collections.abc import Sequence
from dataclasses import dataclass, field
from math import sqrt
from statistics import NormalDist
from typing import TYPE_CHECKING, TextIO

import numpy as np

from rollorstop.exact.arrays import batches
from rollorstop.exact.match import match_shares
from rollorstop.exact.match_play import Plan
from rollorstop.exact.match_work import match_work, plan_work
from rollorstop.exact.policies import seat_policies
from rollorstop.exact.results import Result, rational
from rollorstop.exact.round import solve_round
from rollorstop.exact.scoreboards import split_wins
from rollorstop.exact.work import SECONDS, Work, afford, round_work
from rollorstop.game.checks import checked_int
from rollorstop.game.limits import within_limit
from rollorstop.game.match import Match, checked_play
from rollorstop.game.rules import Rules, checked_rules, turn_of
from rollorstop.game.standings import seats_in
from rollorstop.game.strategy import OPTIMAL, Strategies, Strategy, by_seat, name_of
from rollorstop.game.turn import OUT
from rollorstop.progress import tracked
from rollorstop.simulation.dice import Dice, by_plan, by_policy
from rollorstop.simulation.log import Logbook

if TYPE_CHECKING:
    from sympy import Rational

DEFAULT_GAMES = 100_000
CONFIDENCE = 0.95
BATCH_GAMES, BATCH_TURNS = 2**15, 2**24  # a seed's throws depend on these
EXACT_SECONDS = 10  # of estimated work, for exact shares that the simulation does not need


@dataclass(frozen=True, repr=False)
class Estimate(Result):
    """A `rate`, its 95% interval from `low` to `high`, and the `exact` chance unless that is too large to solve."""

    rate: float
    low: float
    high: float
    exact: Rational | None


@dataclass(frozen=True, repr=False)
class SeatTally(Result):
    """A seat's `wins` and `busts` over all rounds played, and outside a match the estimates that they give."""

    seat: int
    strategy: str
    wins: int
    busts: int
    point: Estimate | None = field(repr=False)
    bust: Estimate | None = field(repr=False)


@dataclass(frozen=True, repr=False)
class Simulation(Result):
    """What happened in so many `games`: single rounds, or matches of so many `rounds`.

    For matches, `match_wins` has each player's wins with ties split, and `shares` the estimates from them.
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


def simulate(
    rules: Rules,
    games: int = DEFAULT_GAMES,
    *,
    seed: int | None = None,
    strategy: Strategies = OPTIMAL,
    rounds: int | None = None,
    play: str | None = None,
    rotate: bool = True,
    log: TextIO | None = None,
) -> Simulation:
    """Play single rounds, or matches of so many `rounds`, with random throws.

    `play` is as for `solve_match`; a `strategy` belongs to a seat, and means `round` play. An open text file
    as `log` gets a row for each round.

    >>> first = simulate(Rules(target=9), 10_000, seed=1).seats[0].point
    >>> round(first.rate, 1), round(float(first.exact), 3)
    (0.4, 0.411)
    """
    strategies = by_seat(strategy, checked_rules(rules).players)
    games, seed = (
        checked_int("games", games),
        secrets.randbelow(10**9) if seed is None else checked_int("seed", seed, 0),
    )
    match = checked_play(rules, strategies, rounds, play, rotate)
    arranged = match or Match(rules, 1, "round", False)
    _afford(arranged, strategies, within_limit("games", games))
    logbook = None if log is None else Logbook(log, rules, games, match.rounds if match else None)
    played = _Played(arranged, strategies, Dice(rules, seed), logbook)
    for batch in tracked(list(batches(games, _batch_games(arranged))), "batches"):
        played.add(batch.stop - batch.start)

    wins, busts, match_wins = played.wins.tolist(), played.busts.tolist(), tuple(played.match_wins.tolist())
    exact = None if match else solve_round(rules, strategies).seats
    seats = tuple(
        SeatTally(
            seat + 1,
            name_of(strategies[seat]),
            wins[seat],
            busts[seat],
            point=estimate(wins[seat], games, exact[seat].point) if exact else None,
            bust=estimate(busts[seat], games, exact[seat].bust) if exact else None,
        )
        for seat in range(rules.players)
    )
    if not match:
        return Simulation(rules, games, seed, seats, None, None, rotate, (), ())
    shares = tuple(estimate(won, games, share) for won, share in zip(match_wins, played.exact_shares(), strict=True))
    return Simulation(rules, games, seed, seats, match.rounds, match.play, rotate, match_wins, shares)


def estimate(count: float, games: int, exact: Rational | None) -> Estimate:
    """With Wilson's score interval. Split ties only lower the variance, so it is wide enough for shares too."""
    rate, weight = count / games, NormalDist().inv_cdf((1 + CONFIDENCE) / 2) ** 2 / games
    middle, half = rate + weight / 2, sqrt(weight * rate * (1 - rate) + weight**2 / 4)
    low, high = (middle - half) / (1 + weight), (middle + half) / (1 + weight)
    return Estimate(rate, low if count else 0.0, high if count < games else 1.0, exact)


class _Played:
    """The running counts. A single round is played as a match of one."""

    def __init__(self, match: Match, strategies: Sequence[Strategy], dice: Dice, logbook: Logbook | None) -> None:
        self._match, self._strategies, self._dice, self._logbook = match, strategies, dice, logbook
        self._plan = Plan(match) if match.play == "match" else None
        self._by_policy = by_policy(seat_policies(match.rules, strategies))
        self.wins, self.busts = np.zeros((2, match.rules.players), np.int64)
        self.match_wins = np.zeros(match.rules.players)

    def add(self, games: int) -> None:
        match, players = self._match, self._match.rules.players
        scores, played = np.zeros((players, games), np.int32), []
        for round in range(match.rounds):
            decide = by_plan(self._plan, round, scores) if self._plan else self._by_policy
            finals, winners = self._dice.play_rounds(games, decide)
            points = seats_in(winners, players)
            self.wins += points.sum(axis=1)
            self.busts += (finals == OUT).sum(axis=1)
            scores[match.seating(round)] += points if match.rules.scoring == "wins" else finals
            if self._logbook:
                played.append((finals, winners))
        self.match_wins += split_wins(scores)
        if self._logbook:
            self._logbook.write(played)

    def exact_shares(self) -> Sequence[Rational | None]:
        if self._plan:
            return [rational(weight, self._plan.scale) for weight in self._plan.shares]
        work = match_work(self._match, self._strategies)
        if work.affordable and work.seconds <= EXACT_SECONDS:
            return match_shares(self._match, self._strategies)
        return [None] * self._match.rules.players


def _batch_games(match: Match) -> int:
    return min(BATCH_GAMES, BATCH_TURNS // (match.rounds * match.rules.players))


def _afford(match: Match, strategies: Sequence[Strategy], games: int) -> None:
    rules, turn = match.rules, turn_of(match.rules)
    solving = round_work(rules, strategies).times(2)
    afford(solving, "this simulation")
    if match.play == "match":
        solving += plan_work(match)
        afford(solving, "finding best play for this match", "try fewer `rounds`, or `play` round")
    mean_throw = rules.dice * sum(min(face, rules.target + 1) for face in rules.faces) / len(rules.faces)
    throws = min(rules.target / mean_throw + 1, turn.longest + 1)
    per_turn = (12 + throws * (3 + 3 * rules.dice) + 40 * (match.play == "match")) * 1e-9
    per_batch = 1e-4 + throws * (1 + rules.dice) * 1e-5
    each = match.rounds * rules.players * (per_turn + per_batch / _batch_games(match))
    most = max(1, int((SECONDS - solving.seconds) / each))
    afford(solving + Work(each * games), "this simulation", f"try `games` up to {most}")
