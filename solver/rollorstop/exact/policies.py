"""Each seat's policy in a round, by backward induction over the seats."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from rollorstop.exact.reply import best_against, best_stops
from rollorstop.exact.survival import SurvivalChance, all_leads
from rollorstop.exact.turn import ActionValues
from rollorstop.game.rules import Rules, scoring_of, ties_of, turn_of
from rollorstop.game.scoring import Scoring
from rollorstop.game.strategy import EXPLOIT, SHEET, Policy, Strategy, is_solved, stated_policy
from rollorstop.game.ties import TieRule
from rollorstop.game.turn import Turn
from rollorstop.progress import tracked


def seat_policies(rules: Rules, strategies: Sequence[Strategy] = ()) -> list[Policy]:
    """Return the policy that each seat's strategy means. Without strategies, all play best."""
    strategies = strategies or [SHEET] * rules.players
    turn = turn_of(rules)
    ties = ties_of(rules)
    scoring = scoring_of(rules)
    most_leaders = rules.players if ties.drawn or any(map(callable, strategies)) else 1
    exploiters = [seat for seat, name in enumerate(strategies) if name == EXPLOIT and scoring.by_round]
    survival = SurvivalChance.at_the_end(
        ties, most_leaders, all_leads(rules.target, most_leaders) if exploiters else []
    )
    policies: list[Policy] = []
    for seat in tracked(range(rules.players - 1, -1, -1), "seats"):
        if seat in exploiters:
            policy = best_against(turn, scoring, survival)
        elif is_solved(strategies[seat]):
            policy = sheet_policy(rules, seat)
        else:
            policy = stated_policy(strategies[seat], seat, turn)
        if exploiters and exploiters[0] < seat:
            survival = survival.before(turn, policy, all_leads(rules.target, min(most_leaders, seat)))
        policies.insert(0, policy)
    return policies


def sheet_policy(rules: Rules, seat: int) -> Policy:
    """Return the cheat sheet's policy for a seat counted from 0."""
    scoring = scoring_of(rules)
    return _seat_of(rules, seat).policy if scoring.by_round else _for_totals(turn_of(rules), scoring)


def round_worths(rules: Rules, seat: int, best: int, leaders: int) -> tuple[list[int], int]:
    """Return what a seat, counted from 0, expects to score with each final if best play follows, and their scale."""
    scoring = scoring_of(rules)
    if not scoring.by_round:
        return _own_totals(scoring), 1
    survival = _seat_of(rules, seat).survival
    return survival.worths(scoring, (best, leaders)), survival.scale


def round_values(rules: Rules, seat: int, best: int, leaders: int) -> ActionValues:
    """Return the values of the one-round aim for a seat counted from 0, with best play to follow."""
    worths, scale = round_worths(rules, seat, best, leaders)
    return _shared_values(turn_of(rules), tuple(worths), scale)


@lru_cache(maxsize=16)
def _shared_values(turn: Turn, worths: tuple[int, ...], scale: int) -> ActionValues:
    return ActionValues(turn, worths, scale)


def _seat_of(rules: Rules, seat: int) -> "SolvedSeat":
    return solved_seat(turn_of(rules), scoring_of(rules), ties_of(rules), rules.players, rules.players - seat - 1)


@dataclass(frozen=True)
class SolvedSeat:
    """A seat that plays best for points, with so many followers who do too. Each part is solved on first use."""

    turn: Turn
    scoring: Scoring
    ties: TieRule
    most_leaders: int  # that are told apart
    followers: int

    @cached_property
    def survival(self) -> SurvivalChance:
        """The chance to survive the followers."""
        leads = all_leads(self.turn.target, max(1, self.most_leaders - self.followers))
        if not self.followers:
            return SurvivalChance.at_the_end(self.ties, self.most_leaders, leads)
        following = _shared_seat(self.turn, self.scoring, self.ties, self.most_leaders, self.followers - 1)
        return following.survival.before(self.turn, following.policy, leads)

    @cached_property
    def policy(self) -> Policy:
        """The best play against them."""
        return best_against(self.turn, self.scoring, self.survival)


_shared_seat = lru_cache(maxsize=128)(SolvedSeat)  # table sizes share their last seats


def solved_seat(turn: Turn, scoring: Scoring, ties: TieRule, players: int, followers: int) -> SolvedSeat:
    """Return the seat that has so many of the players still to come."""
    return _shared_seat(turn, scoring, ties, players if ties.drawn else 1, followers)


@lru_cache(maxsize=128)
def _for_totals(turn: Turn, scoring: Scoring) -> Policy:
    """Return the policy with the highest mean score, which no other seat affects."""
    stops = best_stops(turn, _own_totals(scoring))
    return Policy(lambda best, leaders: stops)


def _own_totals(scoring: Scoring) -> list[int]:
    return list(map(scoring.for_turn, range(scoring.target + 1)))
