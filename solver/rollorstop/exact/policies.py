"""Each seat's policy in a round, by backward induction over the seats.

A leader's fate depends on the later seats only through the best and, at most, the number of leaders.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import lcm

import numpy as np

from rollorstop.exact.arrays import Array, integers, stop_table
from rollorstop.exact.choices import Chooser
from rollorstop.exact.turn import Options, endings
from rollorstop.game.rules import Rules, ties_of, turn_of
from rollorstop.game.strategy import EXPLOIT, OPTIMAL, Policy, Strategy, stated_policy
from rollorstop.game.ties import TieRule
from rollorstop.game.turn import OUT, Stops, Turn
from rollorstop.progress import tracked

Lead = tuple[int, int]  # the best and its number of leaders, which stays at 1 if nothing depends on it


@dataclass(frozen=True)
class SurvivalChance:
    """The chance that a claim on the round survives the seats still to come, in weights over `scale`."""

    ties: TieRule
    most: int  # leaders are counted up to here
    weights: dict[Lead, int]
    scale: int

    @classmethod
    def at_the_end(cls, ties: TieRule, most: int, leads: Sequence[Lead]) -> "SurvivalChance":
        scale = lcm(*range(1, most + 1)) if ties.drawn else 1
        return cls(ties, most, {lead: scale // lead[1] if ties.drawn else 1 for lead in leads}, scale)

    def joined(self, best: int, leaders: int) -> int:
        """The weight for the lead that one more leader makes."""
        return self.weights.get((best, min(leaders + 1, self.most)), 0)

    def before(self, turn: Turn, policy: Policy, leads: Sequence[Lead]) -> "SurvivalChance":
        """The hold one seat earlier, when that seat follows `policy`."""
        weights = {}
        for lead in leads:
            best = lead[0]
            missed, matched = self.weights.get(lead, 0), self.ties.keeps * self.joined(*lead)
            if missed or matched:
                finals = endings(turn, policy.stops(*lead)).finals
                below = sum(weight for final, weight in finals.items() if final < best)
                if weight := below * missed + finals.get(best, 0) * matched:
                    weights[lead] = weight
        return SurvivalChance(self.ties, self.most, weights, self.scale * turn.scale)

    def worths(self, target: int, leads: Sequence[Lead]) -> tuple[Array, Array]:
        """What each ending is worth to the seat before this hold: the worths, and a case for each lead."""
        alone = (self.weights.get((total, 1), 0) for total in range(1, target + 1))
        level = (self.ties.joins * self.joined(*lead) for lead in leads)
        totals, bests = np.arange(target + 1, dtype=np.int32)[:, None], np.array([lead[0] for lead in leads])
        cases = totals * (totals > bests)
        cases[bests, np.arange(len(leads))] = target + 1 + np.arange(len(leads))
        return integers([0, *alone, *level]), cases


def _leads(target: int, most: int) -> list[Lead]:
    return [(best, leaders) for best in range(1, target + 1) for leaders in range(1, most + 1)]


def _best_against(turn: Turn, hold: SurvivalChance, seat: int) -> Policy:
    """The policy that gives a seat, counted from 0, its best chance of a point."""
    most = hold.most if hold.most == 1 else seat
    leads = [(OUT, 0), *_leads(turn.target, most)]
    stops, taken = _choose(turn, *hold.worths(turn.target, leads))
    table = {lead: stops[index] for lead, index in zip(leads, taken.tolist(), strict=True)}
    return Policy(lambda best, leaders: table[best, min(leaders, most)], counts_leaders=hold.most > 1)


def _choose(turn: Turn, worths: Array, cases: Array) -> tuple[list[Stops], Array]:
    habit_of = np.zeros(cases.shape[1], np.intp)
    return Chooser(turn, worths).best_stops(cases, stop_table(turn, [turn.cautious]), habit_of)


@lru_cache(maxsize=128)
def _for_totals(turn: Turn) -> Policy:
    [stops], _ = _choose(turn, integers(range(turn.target + 1)), np.arange(turn.target + 1)[:, None])
    return Policy(lambda best, leaders: stops)


@lru_cache(maxsize=128)
def _optimal(turn: Turn, ties: TieRule, most: int, followers: int) -> tuple[Policy, SurvivalChance]:
    """Best play with so many seats to come, and the hold against them. Table sizes share these."""
    leads = _leads(turn.target, max(1, most - followers))
    if followers:
        policy, later = _optimal(turn, ties, most, followers - 1)
        hold = later.before(turn, policy, leads)
    else:
        hold = SurvivalChance.at_the_end(ties, most, leads)
    return _best_against(turn, hold, most - followers - 1), hold


def _optimal_seat(rules: Rules, seat: int) -> tuple[Policy, SurvivalChance]:
    ties = ties_of(rules)
    return _optimal(turn_of(rules), ties, rules.players if ties.drawn else 1, rules.players - seat - 1)


def optimal_policy(rules: Rules, seat: int) -> Policy:
    """The cheat sheet for a seat counted from 0."""
    return _for_totals(turn_of(rules)) if rules.scoring == "totals" else _optimal_seat(rules, seat)[0]


def seat_policies(rules: Rules, strategies: Sequence[Strategy] | None = None) -> list[Policy]:
    """The policy that each seat's strategy means. Without strategies, best play."""
    strategies = strategies or [OPTIMAL] * rules.players
    turn, ties = turn_of(rules), ties_of(rules)
    most = rules.players if ties.drawn or any(map(callable, strategies)) else 1
    exploiters = [seat for seat, name in enumerate(strategies) if name == EXPLOIT and rules.scoring == "wins"]
    hold = SurvivalChance.at_the_end(ties, most, _leads(rules.target, most) if exploiters else [])
    policies: list[Policy] = []
    for seat in tracked(range(rules.players - 1, -1, -1), "seats"):
        if seat in exploiters:
            policy = _best_against(turn, hold, seat)
        elif strategies[seat] in (OPTIMAL, EXPLOIT):
            policy = optimal_policy(rules, seat)
        else:
            policy = stated_policy(strategies[seat], seat, turn)
        if exploiters and exploiters[0] < seat:
            hold = hold.before(turn, policy, _leads(rules.target, min(most, seat)))
        policies.insert(0, policy)
    return policies


def round_options(rules: Rules, seat: int, best: int, leaders: int) -> Options:
    """The values of the one-round aim for a seat counted from 0, with best play to follow."""
    if rules.scoring == "totals":
        return _options(turn_of(rules), tuple(range(rules.target + 1)), 1)
    hold = _optimal_seat(rules, seat)[1]
    worths, cases = hold.worths(rules.target, [(best, leaders)])
    return _options(turn_of(rules), tuple(worths[cases[:, 0]]), hold.scale)


@lru_cache(maxsize=16)
def _options(turn: Turn, worth: tuple[int, ...], scale: int) -> Options:
    return Options(turn, integers(worth), scale)
