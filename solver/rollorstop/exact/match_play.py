"""Best play for the match: backward induction over its turns, with every player's share at every position."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import lcm

import numpy as np

from rollorstop.exact.arrays import Array, batches, distinct, groups, stop_table
from rollorstop.exact.choices import Chooser
from rollorstop.exact.policies import optimal_policy
from rollorstop.exact.positions import AwardStep, Positions, TurnStep, essence
from rollorstop.exact.scoreboards import boards_from, final_shares
from rollorstop.exact.turn import Options, endings
from rollorstop.game.match import Match
from rollorstop.game.rules import turn_of
from rollorstop.game.standing import Standing
from rollorstop.game.turn import Stops
from rollorstop.progress import tracked

BATCH_CELLS = 2**21


@dataclass(frozen=True)
class Outlook:
    """The players' shares at each position of a step. Positions with the same future share a column."""

    shares: Array  # weights over `scale`, for all players but the last
    scale: int
    column: Array  # by position

    def of(self, player: int) -> Array:
        shares: Array = self.shares[player] if player < len(self.shares) else self.scale - self.shares.sum(axis=0)
        return shares


@dataclass(frozen=True)
class Decisions:
    """The stops for every position of one turn."""

    boards: Array
    standings: dict[Standing, int]
    stops: list[Stops]
    taken: Array  # by board and standing


class Plan:
    """Best play for a whole match, to be looked up by scores and standing."""

    def __init__(self, match: Match) -> None:
        self.match = match
        self.turns: dict[tuple[int, int], Decisions] = {}
        self.shares, self.scale = match_play_shares(match, self)

    def stops(
        self, round: int, seat: int, scores: Array, standings: Sequence[Standing], standing_of: Array
    ) -> tuple[list[Stops], Array]:
        """Some stops, and which of them holds in each of many games; KeyError if the rules cannot lead there.

        `scores` has a row for each player. Under `totals` it includes this round's earlier turns.
        """
        known = self.turns[round, seat]
        count = known.boards.shape[1]
        examples, kinds = distinct(np.hstack([known.boards, boards_from(scores, self.match.reach(round, seat))]))
        if len(examples) > count:
            raise KeyError("scores")
        board = np.argsort(kinds[:count])[kinds[count:]]
        if self.match.rules.scoring == "totals":
            return known.stops, known.taken[board, 0]
        columns = np.array([known.standings[essence(standing)] for standing in standings])
        return known.stops, known.taken[board, columns[standing_of]]


def match_play_shares(match: Match, plan: Plan | None = None) -> tuple[list[int], int]:
    """Each player's share in weights, and their scale."""
    players = match.rules.players
    positions = Positions(match, 0, [0] * players, ())
    outlook = _solve(positions, 0, plan)
    return [int(outlook.of(player)[outlook.column[0]]) for player in range(players)], outlook.scale


def match_options(match: Match, round: int, scores: Sequence[int], before: Sequence[int]) -> Options:
    """The share of the player whose turn it is, after each choice."""
    positions = Positions(match, round, scores, before)
    outlook, turn = _solve(positions, 1, None), positions.steps[0]
    assert isinstance(turn, TurnStep)
    shares = outlook.of(match.player(round, len(before)))
    return Options(positions.turn, shares[outlook.column[turn.successors(slice(1))[:, 0]]], outlook.scale)


def _solve(positions: Positions, first: int, plan: Plan | None) -> Outlook:
    """The outlook at step `first`. The later steps are used up, to free their memory."""
    shares, scale = final_shares(positions.boards)
    outlook = Outlook(shares[:-1], scale, np.arange(shares.shape[1], dtype=np.int32))
    for _ in tracked(range(first, len(positions.steps)), "turns"):
        step = positions.steps.pop()
        if isinstance(step, AwardStep):
            outlook = _before_award(step, outlook)
        else:
            outlook = _before_turn(positions.match, step, outlook, plan)
    return outlook


def _before_award(step: AwardStep, after: Outlook) -> Outlook:
    columns = after.column[step.board_after]
    draws = lcm(*map(len, step.awards))
    if draws == 1:
        return Outlook(after.shares, after.scale, columns[[award for [award] in step.awards]].T.ravel())
    means = [after.shares[:, columns[awards]].sum(axis=1) * (draws // len(awards)) for awards in step.awards]
    shares = np.stack(means, axis=2).reshape(len(after.shares), -1)
    return Outlook(shares, after.scale * draws, np.arange(shares.shape[1], dtype=np.int32))


def _before_turn(match: Match, step: TurnStep, after: Outlook, plan: Plan | None) -> Outlook:
    turn, cheat_sheet = turn_of(match.rules), optimal_policy(match.rules, step.seat)
    chooser = Chooser(turn, after.of(match.player(step.round, step.seat)))
    habits = stop_table(turn, (cheat_sheet.stops(each.best, each.leaders) for each in step.standings))
    count, width = step.boards.shape[1], len(step.standings)

    known: dict[Stops, int] = {}
    taken, column = np.empty((2, count * width), np.int32)
    shares, used = [], 0
    for boards in batches(count, max(1, BATCH_CELLS // (width * (turn.target + 1)))):
        cases = after.column[step.successors(boards)]
        found, kinds = chooser.best_stops(cases, habits, np.arange(cases.shape[1]) % width)
        for stops, group in zip(found, groups(kinds), strict=True):
            means, alike = _expected(after.shares, endings(turn, stops).finals, cases, group)
            positions = boards.start * width + group
            taken[positions], column[positions] = known.setdefault(stops, len(known)), used + alike
            shares.append(means)
            used += means.shape[1]
    if plan:
        standings = {standing: index for index, standing in enumerate(step.standings)}
        plan.turns[step.round, step.seat] = Decisions(step.boards, standings, list(known), taken.reshape(count, width))
    return Outlook(np.hstack(shares), after.scale * turn.scale, column)


def _expected(shares: Array, finals: dict[int, int], cases: Array, group: Array) -> tuple[Array, Array]:
    """The different expected shares in a group of cases that end alike, and which one each case has.

    Products of long integers are most of a match's cost, so nothing equal is multiplied twice.
    """
    rows: list[Array] = []
    weights: list[int] = []
    for final, weight in finals.items():
        row = cases[final, group]
        if rows and np.array_equal(row, rows[-1]):
            weights[-1] += weight
        else:
            rows.append(row)
            weights.append(weight)
    examples, alike = distinct(np.array(rows))
    means = shares.take(rows[0][examples], axis=1) * weights[0]
    for row, weight in zip(rows[1:], weights[1:], strict=True):
        means += shares.take(row[examples], axis=1) * weight
    return means, alike
