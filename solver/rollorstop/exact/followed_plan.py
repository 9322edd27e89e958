"""The plan for a match, followed under other rules than those it was made for."""

from collections import defaultdict
from collections.abc import Callable
from math import lcm

import numpy as np

from rollorstop.exact.arrays import integers
from rollorstop.exact.match_play import Plan
from rollorstop.exact.scoreboards import boards_from, final_shares
from rollorstop.exact.turn import endings
from rollorstop.game.rules import ties_of
from rollorstop.game.standing import Standing
from rollorstop.game.ties import TieRule
from rollorstop.game.turn import Stops, Turn

Scores = tuple[int, ...]
Position = tuple[Scores, Standing, Standing]  # with the standing that the players see, and the one that counts


def followed_shares(
    plan: Plan, turn: Turn, ties: TieRule, changed: Callable[[Stops], Stops], blind: bool
) -> tuple[list[int], int]:
    """Each player's share in weights, and their scale; KeyError if play leaves the positions of the plan.

    The plan's stops are `changed` before use, and `blind` players see nobody standing.
    """
    match, players = plan.match, plan.match.rules.players
    wins, draws = match.rules.scoring == "wins", lcm(*range(1, players + 1))
    reached: dict[Scores, int] = {(0,) * players: 1}
    for round in range(match.rounds):
        positions: dict[Position, int] = {(scores, Standing(), Standing()): p for scores, p in reached.items()}
        for seat in range(players):
            boards, seen, _ = zip(*positions, strict=True)
            stops, taken = plan.stops(round, seat, np.array(boards).T, seen, np.arange(len(seen)))
            after: dict[Position, int] = defaultdict(int)
            for ((scores, seen_now, counted), chance), index in zip(positions.items(), taken, strict=True):
                for final, weight in endings(turn, changed(stops[index])).finals.items():
                    if wins:
                        sees = seen_now if blind else seen_now.after(seat, final, ties_of(match.rules))
                        after[scores, sees, counted.after(seat, final, ties)] += chance * weight
                    else:
                        after[_raised(scores, {match.player(round, seat): final}), seen_now, counted] += chance * weight
            positions = after
        reached = defaultdict(int)
        for (scores, _, counted), chance in positions.items():
            awards = ties.awards(counted.claims)
            for award in awards:
                points = {player: award >> seat & 1 for seat, player in enumerate(match.seating(round))}
                reached[_raised(scores, points)] += chance * draws // len(awards)
    shares, scale = final_shares(boards_from(np.array(list(reached)).T, [0] * players))
    return (shares @ integers(reached.values())).tolist(), scale * sum(reached.values())


def _raised(scores: Scores, gains: dict[int, int]) -> Scores:
    """The scores after some players' gains, as far as their differences go."""
    raised = [score + gains.get(player, 0) for player, score in enumerate(scores)]
    lowest = min(raised)
    return tuple(score - lowest for score in raised)
