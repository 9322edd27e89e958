"""Estimates from random play, beside the exact values."""

from __future__ import annotations

import secrets
from collections.abc import Iterable
from contextlib import nullcontext
from dataclasses import dataclass, field
from math import sqrt
from statistics import NormalDist
from typing import TYPE_CHECKING, TextIO

import numpy as np

from rollorstop.errors import BadValueError
from rollorstop.exact.arrays import batches
from rollorstop.exact.match.agents import StrategyProfile
from rollorstop.exact.match.backward import Plan
from rollorstop.exact.match.forward import MatchValue
from rollorstop.exact.match.methods import match_value
from rollorstop.exact.match.scoreboards import split_wins
from rollorstop.exact.match.size import match_size, walk_size
from rollorstop.exact.size import round_size, smaller_games
from rollorstop.game.checks import checked_int
from rollorstop.game.limits import within_limit
from rollorstop.game.match import Match, optional_match
from rollorstop.game.round_arrays import seats_in
from rollorstop.game.rules import Rules, checked_rules, scoring_of
from rollorstop.game.strategy import SHEET, WATCH, Plays, Strategies, Strategy, by_seat, name_of
from rollorstop.game.turn import OUT
from rollorstop.meter import FAR, MOST_OPERATIONS, SECOND, Size, attempt, metered
from rollorstop.progress import tracked
from rollorstop.questions.round import solve_round
from rollorstop.questions.simulate.dice import Dice
from rollorstop.questions.simulate.log import LogWriter, PlayedRounds
from rollorstop.questions.simulate.size import DEFAULT_GAMES, batch_games, check_games_fit, length_bound, table_play
from rollorstop.show.result import Brief, Result
from rollorstop.text import shown

if TYPE_CHECKING:
    from sympy import Rational

CONFIDENCE = 0.95
EXACT_WORK = 15 * SECOND  # as estimated, for exact shares that the simulation does not need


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
    first_to: int | None = field(repr=False)
    length: float | None = field(repr=False)
    exact_length: Rational | None = field(repr=False)
    scores: tuple[int, ...] = field(repr=False)
    round: int = field(repr=False)

    def _in_brief(self) -> dict[str, object]:
        wins = {"match_wins": self.match_wins} if self.match_wins else {"wins": tuple(seat.wins for seat in self.seats)}
        return {"rules": self.rules, "games": self.games, "seed": self.seed} | wins


def simulate(
    rules: Rules,
    games: int = DEFAULT_GAMES,
    *,
    seed: int | None = None,
    strategy: Strategies = SHEET,
    rounds: int | None = None,
    play: Plays | None = None,
    rotate: bool = True,
    log: TextIO | None = None,
    first_to: int | None = None,
    scores: Iterable[int] | None = None,
    round: int | None = None,
) -> Simulation:
    """Return what happens with random throws in single rounds, or in matches of so many `rounds` or `first_to` a score.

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
    if log is not None and not hasattr(log, "write"):
        raise BadValueError(f"`log` takes a text file that is open for writing, not {shown(log)}")
    if log is not None and (round or scores is not None):
        raise BadValueError("`log` holds whole matches from no score: leave it out, or leave out `scores` and `round`")
    as_played = match or Match(rules, 1, (SHEET,), rotate=False, strategies=strategies)
    within_limit("games", games)
    with metered("this simulation", round_size(rules, strategies), lambda: smaller_games([rules])):
        profile = StrategyProfile.of(as_played)
        length = length_bound(profile)
    check_games_fit(as_played, length, games)
    writer = None if log is None else LogWriter(log, rules, games, length if match else None)
    plan = None if profile.is_fixed else _plan(profile)
    counts = _Counts(as_played, Dice(plan.profile if plan else profile, seed), writer)
    with metered("this simulation", Size(), lambda: "fewer `games`") if as_played.looks_at.scores else nullcontext():
        # The count of throws bounds all the work but that of a user's play, which may look at each count.
        for batch in tracked(list(batches(games, batch_games(as_played, length))), "batches"):
            counts.play(batch.stop - batch.start)

    wins = counts.wins.tolist()
    busts = counts.busts.tolist()
    exact = None if match else solve_round(rules, strategies).seats
    seats = tuple(
        SeatTally(
            seat + 1,
            _seat_strategy(as_played, strategies[seat]),
            wins[seat],
            busts[seat],
            point=estimate(wins[seat], games, exact[seat].point) if exact else None,
            bust=estimate(busts[seat], games, exact[seat].bust) if exact else None,
        )
        for seat in range(rules.players)
    )
    value = _exact_value(profile, plan) if match else None
    exact_shares, exact_length = value.as_rationals() if value else ([None] * rules.players, None)
    match_wins = tuple(counts.match_wins.tolist()) if match else ()
    return Simulation(
        rules,
        games,
        seed,
        seats,
        rounds=match.rounds if match else None,
        play=match.play if match else None,
        rotate=bool(rotate),
        match_wins=match_wins,
        shares=tuple(estimate(won, games, exact_shares[player]) for player, won in enumerate(match_wins)),
        first_to=as_played.first_to,
        length=counts.rounds / games if as_played.first_to else None,
        exact_length=exact_length if as_played.first_to else None,
        scores=as_played.start,
        round=as_played.round,
    )


def _plan(profile: StrategyProfile) -> Plan:
    """Return the best play of those who watch the score. A table to follow in its place needs no solving."""
    table = table_play(profile.match.rules)
    shorter = "fewer `rounds`, or " if profile.match.left(profile.match.played) else ""
    with metered("finding best play for this match", walk_size(profile.match), lambda: f"{shorter}`play` {table}"):
        return Plan(profile)


def _exact_value(profile: StrategyProfile, plan: Plan | None) -> MatchValue | None:
    """Return the match's exact value, if its plan is made already or it is quick to solve."""
    if plan:
        return attempt(plan.value, MOST_OPERATIONS)
    if match_size(profile.match).operations > EXACT_WORK:
        return None
    return attempt(lambda: match_value(profile), FAR * EXACT_WORK)


def _seat_strategy(match: Match, strategy: Strategy) -> str:
    """Return the name of a seat's way to play. Habits and cards go round with the players, unless all have the same."""
    plays = set(map(name_of, match.plays))
    if len(plays) > 1:
        return "by player"
    return name_of(strategy) if plays <= {WATCH, SHEET} else plays.pop()


def estimate(count: float, games: int, exact: Rational | None) -> Estimate:
    """Return a rate with Wilson's score interval. Split ties only lower the variance, so that holds for shares too."""
    rate = count / games
    weight = NormalDist().inv_cdf((1 + CONFIDENCE) / 2) ** 2 / games
    middle = rate + weight / 2
    half_width = sqrt(weight * rate * (1 - rate) + weight**2 / 4)
    low = (middle - half_width) / (1 + weight) if count else 0.0
    high = (middle + half_width) / (1 + weight) if count < games else 1.0
    return Estimate(rate, low, high, exact)


class _Counts:
    """The running counts of a simulation. A single round is played as a match of one."""

    def __init__(self, match: Match, dice: Dice, log: LogWriter | None) -> None:
        self._match = match
        self._dice = dice
        self._log = log
        self.wins = np.zeros(match.rules.players, np.int64)
        self.busts = np.zeros(match.rules.players, np.int64)
        self.match_wins = np.zeros(match.rules.players)
        self.rounds = 0

    def play(self, games: int) -> None:
        """Play so many more matches to their ends, and count and log them."""
        match = self._match
        scores = np.repeat(np.array(match.start)[:, None], games, axis=1)
        going_on = np.arange(games)
        played = []
        for round in match.rounds_to_play():
            finals, standings = self._dice.play_rounds(round, scores)
            self.wins += seats_in(standings.takers, len(scores)).sum(axis=1)
            self.busts += (finals == OUT).sum(axis=1)
            self.rounds += len(going_on)
            scores[match.seating(round)] += standings.gains(finals, scoring_of(match.rules))
            if self._log:
                played.append(PlayedRounds(going_on, finals, standings.takers))
            is_over = match.is_over(round + 1, scores.max(axis=0))
            if is_over.all():
                self.match_wins += split_wins(scores)
                break
            if is_over.any():
                self.match_wins += split_wins(scores[:, is_over])
                scores = scores[:, ~is_over]
                going_on = going_on[~is_over]
        if self._log:
            self._log.write(played)
