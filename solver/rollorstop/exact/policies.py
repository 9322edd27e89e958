"""Each seat's policy in a round, by backward induction over the seats.

A leader's fate depends on the later seats only through the best and, at most, the number of leaders.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import lcm

import numpy as np

from rollorstop.exact.arrays import Array, integers
from rollorstop.exact.choices import Chooser, ExactWorths
from rollorstop.exact.turn import Options, endings
from rollorstop.game.rules import Rules, scoring_of, ties_of, turn_of
from rollorstop.game.scoring import Scoring
from rollorstop.game.strategy import EXPLOIT, OPTIMAL, Policy, Strategy, stated_policy
from rollorstop.game.ties import TieRule
from rollorstop.game.turn import OUT, Stops, Turn
from rollorstop.progress import tracked

Lead = tuple[int, int]  # the best and its number of leaders, which stays at 1 if nothing depends on it


@dataclass(frozen=True)
class SurvivalChance:
    """The chance that a taker of the round survives the seats still to come, in weights over `scale`."""

    ties: TieRule
    leader_cap: int  # leaders are counted up to here
    weights: dict[Lead, int]
    scale: int

    @classmethod
    def at_the_end(cls, ties: TieRule, leader_cap: int, leads: Sequence[Lead]) -> "SurvivalChance":
        scale = lcm(*range(1, leader_cap + 1)) if ties.drawn else 1
        return cls(ties, leader_cap, {lead: scale // lead[1] if ties.drawn else 1 for lead in leads}, scale)

    def joined(self, best: int, leaders: int) -> int:
        """The weight for the lead that one more leader makes."""
        return self.weights.get((best, min(leaders + 1, self.leader_cap)), 0)

    def before(self, turn: Turn, policy: Policy, leads: Sequence[Lead]) -> "SurvivalChance":
        """The same one seat earlier, when that seat follows `policy`."""
        weights = {}
        for lead in leads:
            best = lead[0]
            missed, matched = self.weights.get(lead, 0), self.ties.keeps * self.joined(*lead)
            if missed or matched:
                finals = endings(turn, policy.stops(*lead)).finals
                below = sum(weight for final, weight in finals.items() if final < best)
                if weight := below * missed + finals.get(best, 0) * matched:
                    weights[lead] = weight
        return SurvivalChance(self.ties, self.leader_cap, weights, self.scale * turn.scale)

    def worths(self, scoring: Scoring, leads: Sequence[Lead]) -> tuple[Array, Array]:
        """What each ending is worth to the seat before these: the worths, and a case for each lead."""
        target, points = scoring.target, scoring.for_round
        alone = (self.weights.get((total, 1), 0) * points(total) for total in range(1, target + 1))
        level = (self.ties.joins * self.joined(*lead) * points(lead[0]) for lead in leads)
        totals, bests = np.arange(target + 1, dtype=np.int32)[:, None], np.array([lead[0] for lead in leads])
        cases = totals * (totals > bests)
        cases[bests, np.arange(len(leads))] = target + 1 + np.arange(len(leads))
        return integers([0, *alone, *level]), cases


def _leads(target: int, leader_cap: int) -> list[Lead]:
    return [(best, leaders) for best in range(1, target + 1) for leaders in range(1, leader_cap + 1)]


def _best_against(turn: Turn, scoring: Scoring, survival: SurvivalChance, seat: int) -> Policy:
    """The policy that gives a seat, counted from 0, the most points to expect."""
    leader_cap = survival.leader_cap if survival.leader_cap == 1 else seat
    leads = [(OUT, 0), *_leads(turn.target, leader_cap)]
    stops, taken = _choose(turn, *survival.worths(scoring, leads))
    table = {lead: stops[index] for lead, index in zip(leads, taken.tolist(), strict=True)}
    return Policy(lambda best, leaders: table[best, min(leaders, leader_cap)], counts_leaders=survival.leader_cap > 1)


def _choose(turn: Turn, worths: Array, cases: Array) -> tuple[list[Stops], Array]:
    chooser = Chooser(turn, [turn.cautious])
    taken = chooser.decide(ExactWorths(worths), cases, np.zeros(cases.shape[1], np.intp))
    return list(chooser.stops), taken


@lru_cache(maxsize=128)
def _for_totals(turn: Turn, scoring: Scoring) -> Policy:
    [stops], _ = _choose(
        turn, integers(map(scoring.for_turn, range(turn.target + 1))), np.arange(turn.target + 1)[:, None]
    )
    return Policy(lambda best, leaders: stops)


@lru_cache(maxsize=128)
def _optimal(
    turn: Turn, scoring: Scoring, ties: TieRule, leader_cap: int, followers: int
) -> tuple[Policy, SurvivalChance]:
    """Best play with so many seats to come, and the chance to survive them. Table sizes share these."""
    leads = _leads(turn.target, max(1, leader_cap - followers))
    if followers:
        policy, later = _optimal(turn, scoring, ties, leader_cap, followers - 1)
        survival = later.before(turn, policy, leads)
    else:
        survival = SurvivalChance.at_the_end(ties, leader_cap, leads)
    return _best_against(turn, scoring, survival, leader_cap - followers - 1), survival


def _optimal_seat(rules: Rules, seat: int) -> tuple[Policy, SurvivalChance]:
    ties = ties_of(rules)
    return _optimal(
        turn_of(rules), scoring_of(rules), ties, rules.players if ties.drawn else 1, rules.players - seat - 1
    )


def optimal_policy(rules: Rules, seat: int) -> Policy:
    """The cheat sheet for a seat counted from 0."""
    scoring = scoring_of(rules)
    return _optimal_seat(rules, seat)[0] if scoring.by_round else _for_totals(turn_of(rules), scoring)


def seat_policies(rules: Rules, strategies: Sequence[Strategy] | None = None) -> list[Policy]:
    """The policy that each seat's strategy means. Without strategies, best play."""
    strategies = strategies or [OPTIMAL] * rules.players
    turn, ties, scoring = turn_of(rules), ties_of(rules), scoring_of(rules)
    leader_cap = rules.players if ties.drawn or any(map(callable, strategies)) else 1
    exploiters = [seat for seat, name in enumerate(strategies) if name == EXPLOIT and scoring.by_round]
    survival = SurvivalChance.at_the_end(ties, leader_cap, _leads(rules.target, leader_cap) if exploiters else [])
    policies: list[Policy] = []
    for seat in tracked(range(rules.players - 1, -1, -1), "seats"):
        if seat in exploiters:
            policy = _best_against(turn, scoring, survival, seat)
        elif strategies[seat] in (OPTIMAL, EXPLOIT):
            policy = optimal_policy(rules, seat)
        else:
            policy = stated_policy(strategies[seat], seat, turn)
        if exploiters and exploiters[0] < seat:
            survival = survival.before(turn, policy, _leads(rules.target, min(leader_cap, seat)))
        policies.insert(0, policy)
    return policies


def round_options(rules: Rules, seat: int, best: int, leaders: int) -> Options:
    """The values of the one-round aim for a seat counted from 0, with best play to follow."""
    scoring = scoring_of(rules)
    if not scoring.by_round:
        return _options(turn_of(rules), tuple(map(scoring.for_turn, range(rules.target + 1))), 1)
    survival = _optimal_seat(rules, seat)[1]
    worths, cases = survival.worths(scoring, [(best, leaders)])
    return _options(turn_of(rules), tuple(worths[cases[:, 0]]), survival.scale)


@lru_cache(maxsize=16)
def _options(turn: Turn, worth: tuple[int, ...], scale: int) -> Options:
    return Options(turn, integers(worth), scale)
