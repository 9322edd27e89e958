"""A quick round for the pattern, which solves hundreds of targets: one sum says how a seat fares against every best.

Let visit(t) be the chance to land on the total t for a player who never stops. A player who is behind rolls on, and
above the best has the same stops whatever the best is. Adding t to the stops, below all the others, saves those who
land there and would have gone out. So the chance to end above a best is the sum over the stops t above it of

    visit(t) * the chance to go out by rolling on t

and the second factor is the same for every target. This needs a turn in which no throws are counted.
"""

from collections.abc import Iterator
from dataclasses import fields
from functools import lru_cache

from rollorstop.exact.reply import best_against
from rollorstop.exact.settling import for_a_point
from rollorstop.exact.survival import NO_LEAD, Lead, SurvivalChance, all_leads
from rollorstop.exact.turn import charge_values, endings, roll_values, visits
from rollorstop.game.strategy import Policy
from rollorstop.game.ties import TieRule
from rollorstop.game.turn import Totals, Turn
from rollorstop.meter import charge_products

_shared_turn = lru_cache(maxsize=4)(Turn)


def usual_stops(turn: Turn, ties: TieRule, players: int) -> Iterator[Totals]:
    """Yield where each seat stops under best play when nobody stands, from the last seat to the first."""
    most_leaders = players if ties.drawn else 1
    survival = SurvivalChance.at_the_end(ties, most_leaders, all_leads(turn.target, most_leaders))
    for _ in range(players):
        policy = best_against(_dice_only(turn), for_a_point(turn), survival)
        yield _stops(policy, NO_LEAD)
        survival = survival_before(turn, policy, survival)


def survival_before(turn: Turn, policy: Policy, survival: SurvivalChance) -> SurvivalChance:
    """Return the chances to survive one seat earlier, as `SurvivalChance.before` does by a walk for every best."""
    charge_products(2 * len(survival.weights), survival.scale.bit_length(), turn.scale.bit_length())
    weights = {}
    for (best, leaders), below, level in _ends_against(turn, policy, list(survival.weights)):
        tied = survival.weights.get((best, min(leaders + 1, survival.most_leaders)), 0) * survival.ties.keeps
        if weight := below * survival.weights[best, leaders] + level * tied:
            weights[best, leaders] = weight
    return SurvivalChance(survival.ties, survival.most_leaders, weights, survival.scale * turn.scale)


def _ends_against(turn: Turn, policy: Policy, leads: list[Lead]) -> Iterator[tuple[Lead, int, int]]:
    """Yield each lead with the weights that a seat ends below its best, or out, and that it ends level with it."""
    usual = _stops(policy, NO_LEAD)
    dice_only = _dice_only(turn)
    staying_in = _staying_in(dice_only, usual)
    visit = visits(turn)
    charge_products(2 * turn.target, turn.scale.bit_length(), dice_only.scale.bit_length())
    passing = [weight * stays // dice_only.scale for weight, stays in zip(visit, staying_in, strict=True)]
    above = [0] * (turn.target + 1)
    for total in range(turn.target, 0, -1):
        above[total - 1] = above[total] + (visit[total] - passing[total]) * (usual >> total & 1)
    for lead in leads:
        best, _ = lead
        stops = _stops(policy, lead)
        if stops & ~(1 << best) == usual & turn.from_total(best + 1):
            is_level = stops >> best & 1
            level = visit[best] * is_level
            yield lead, turn.scale - level - above[best] + passing[best] * is_level, level
        else:  # the seat gives up somewhere below the best
            finals = endings(turn, (stops,)).finals
            yield lead, sum(weight for final, weight in finals.items() if final < best), finals.get(best, 0)


def _dice_only(turn: Turn) -> Turn:
    """Return a near turn without its arrival. No choice depends on that, so all targets share this turn's tables."""
    return _shared_turn(*(getattr(turn, field.name) for field in fields(Turn)))


def _stops(policy: Policy, lead: Lead) -> Totals:
    """Return where a seat stops against a lead. It has no choice at all if every throw goes out."""
    return sum(policy.stops(*lead))


@lru_cache(maxsize=64)
def _staying_in(turn: Turn, stops: Totals) -> list[int]:
    """Return for each total the weight of not going out, for a player who rolls there and then keeps to the stops."""
    charge_values(turn, turn.target, turn.scale)
    worth = [turn.scale * (stops >> total & 1) for total in range(turn.target + 1)]
    return roll_values(turn, worth, range(1, 2))[0]
