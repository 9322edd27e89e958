"""The proof that a seat's choices settle as the target grows. `docs/method.md` has the argument in full.

With f followers, the worths of stopping and of rolling are sums of products of f arrival chances. So a choice goes as
it does in the limit wherever

    closeness ** f  >  the lesser worth / the greater worth, in the limit

and as the closeness of the arrival to its limit never falls, it goes so at every higher target too. Only a dead heat,
in which the two worths are equal in the limit, never settles. The earlier seats must then settle whichever way it goes.
"""

from collections.abc import Collection, Iterator
from fractions import Fraction
from typing import NamedTuple

from more_itertools import powerset

from rollorstop.exact.arrival import NearTurn, arrivals
from rollorstop.exact.policies import solved_seat
from rollorstop.exact.reply import best_against
from rollorstop.exact.survival import EARLIER, MOVER, NO_LEAD, Lead, SurvivalChance, all_leads
from rollorstop.exact.turn import ActionValues
from rollorstop.game.limits import LIMITS
from rollorstop.game.round import Standing
from rollorstop.game.scoring import Scoring
from rollorstop.game.strategy import Policy
from rollorstop.game.ties import TieRule
from rollorstop.game.turn import Stops, Turn

HIGHEST_TRIED = 5 * LIMITS["target"]  # target. Faces such as 99 and 100 would take millions to settle
MOST_WAYS = 64  # in which the followers' dead heats can go. Each heat doubles them


class Settled(NamedTuple):
    """The `target` from which a seat plays as in the limit, and the `closeness` there that proves it.

    Its closest `call` is the lesser worth over the greater, in the limit, for a stop that would make this `lead`.
    """

    target: int
    closeness: Fraction
    call: Fraction
    lead: Lead


def for_a_point(turn: Turn) -> Scoring:
    """Return the only scoring that has a pattern: a point for the round, and no bonus."""
    return Scoring(by_round=True, target=turn.target, bonus=0)


def values_when_first(turn: Turn, survival: SurvivalChance) -> ActionValues:
    """Return the values of a seat that meets nobody standing, from its chances to survive."""
    return ActionValues(turn, survival.worths(for_a_point(turn), NO_LEAD), survival.scale)


def stop_and_roll(values: ActionValues, total: int) -> tuple[int, int]:
    """Return the weights of both choices on a total. With no count of throws, the rules forbid neither."""
    return values.stop(total, rolls=1) or 0, values.roll(total, rolls=1) or 0


def close_calls(turn: Turn, survival: SurvivalChance) -> dict[Lead, Fraction]:
    """Return the lesser worth over the greater, for each lead that a seat can take by stopping. 1 is a dead heat.

    From a total that can take the lead, rolling is worth what it is with nobody standing. Any other stop is worth 0.
    """
    values = values_when_first(turn, survival)
    choices = {
        lead: (weight * turn.scale, stop_and_roll(values, lead[0])[1]) for lead, weight in survival.weights.items()
    }
    return {lead: Fraction(min(worths), max(worths)) for lead, worths in choices.items()}


def settled_from(limit: NearTurn, ties: TieRule, players: int) -> dict[int, Settled]:
    """Return by followers a target from which a seat with nobody standing plays as in the limit, if that is proved."""
    throw = limit.throw_at(limit.target)
    closenesses = (arrival.closeness_to(limit.arrival) for arrival in arrivals(throw))
    rising = zip(range(throw.top, HIGHEST_TRIED + 1), closenesses, strict=False)
    target, closeness = next(rising)
    # The chances to survive: one for each way in which the followers' dead heats can go.
    possible = [solved_seat(limit, for_a_point(limit), ties, players, followers=0).survival]
    settled: dict[int, Settled] = {}
    for followers in range(players):
        seat = players - followers - 1
        calls = [close_calls(limit, survival) for survival in possible]
        decided = [(call, lead) for each in calls for lead, call in each.items() if call < 1]
        closest, lead = max(decided, default=(Fraction(0), (limit.target, 1)))
        while not (closeness > 0 and closeness**followers > closest):  # at 0, some near total may never occur
            if target == HIGHEST_TRIED:
                return settled
            target, closeness = next(rising)
        # The last seat's worths do not depend on the target, so its dead heats always go the same way.
        heats = [[lead for lead, call in each.items() if call == 1 and followers] for each in calls]
        if sum(2 ** len(each) for each in heats) > MOST_WAYS:
            break
        ways = [
            (survival, policy)
            for survival, its_heats in zip(possible, heats, strict=True)
            for policy in _policies(limit, survival, its_heats)
        ]
        if len({policy.stops(*NO_LEAD) for _, policy in ways}) == 1:
            settled[followers] = Settled(target, closeness, closest, lead)
        leads = all_leads(limit.target, min(possible[0].most_leaders, seat))
        possible = [survival.before(limit, policy, leads) for survival, policy in ways]
    return settled


def _policies(turn: Turn, survival: SurvivalChance, heats: list[Lead]) -> Iterator[Policy]:
    """Yield a seat's best play for each way in which its dead heats can go."""
    stopping = best_against(turn, for_a_point(turn), survival)  # in every heat, as no near throw is safe
    return (_rolling_in(rolled, stopping, survival) for rolled in powerset(heats))


def _rolling_in(heats: Collection[Lead], policy: Policy, survival: SurvivalChance) -> Policy:
    """Return the policy, but for rolling wherever a stop would take one of these leads."""

    def stops(best: int, leaders: int) -> Stops:
        [totals] = policy.stops(best, leaders)
        for heat in heats:
            after = Standing(best, leaders, EARLIER).after(1, heat[0], survival.ties)
            if after.takers & MOVER and (after.best, min(after.leaders, survival.most_leaders)) == heat:
                totals &= ~(1 << heat[0])
        return (totals,)

    return Policy(stops, policy.counts_leaders)
