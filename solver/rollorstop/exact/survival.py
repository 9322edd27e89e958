"""How a lead fares against the turns that follow it.

A leader's fate depends on the later seats only through the best and, at most, the number of leaders. So one turn
sees a round of two seats: all the earlier ones as one, and the mover.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import lcm

from rollorstop.exact.turn import endings
from rollorstop.game.round import Standing
from rollorstop.game.scoring import Scoring
from rollorstop.game.strategy import Policy
from rollorstop.game.ties import TIES, TieRule
from rollorstop.game.turn import OUT, Stops, Turn
from rollorstop.meter import charge, charge_products

Lead = tuple[int, int]  # the best and its number of leaders, which stays at 1 if nothing depends on it
NO_LEAD = (OUT, 0)

TRANSITION = 20  # operations, to follow one standing through one final

# The two seats, as sets.
EARLIER = 0b01
MOVER = 0b10


def all_leads(target: int, most_leaders: int) -> list[Lead]:
    """Return every lead that somebody can hold, by best and then by leaders."""
    return [(best, leaders) for best in range(1, target + 1) for leaders in range(1, most_leaders + 1)]


@lru_cache(maxsize=1024)
def leads_after(turn: Turn, stops: Stops, lead: Lead, most_leaders: int) -> dict[tuple[Lead, int], int]:
    """Return each lead that a turn can leave and which of the two seats hold it, with its weight over `turn.scale`."""
    standing = Standing(*lead, takers=0 if lead == NO_LEAD else EARLIER)
    finals = endings(turn, stops).finals
    charge(TRANSITION * len(finals))
    weights: dict[tuple[Lead, int], int] = defaultdict(int)
    for final, weight in finals.items():
        best, leaders, holders = standing.after(1, final, TIES["all"])
        weights[(best, min(leaders, most_leaders)), holders] += weight
    return weights


@lru_cache
def holders_that_take(ties: TieRule, seat: int) -> set[int]:
    """Return the sets of holders of the best with which a seat, EARLIER or MOVER, is among the takers."""
    return {holders for holders in (EARLIER, MOVER, EARLIER | MOVER) if ties.takers_among(holders) & seat}


@lru_cache(maxsize=1024)
def surviving(turn: Turn, stops: Stops, lead: Lead, ties: TieRule, most_leaders: int) -> list[tuple[Lead, int]]:
    """Return each way in which a turn leaves the earlier takers still takers: the lead then, and its weight."""
    after = leads_after(turn, stops, lead, most_leaders)
    keeping = holders_that_take(ties, EARLIER)
    return [(later, weight) for (later, holders), weight in after.items() if holders in keeping]


@dataclass(frozen=True)
class SurvivalChance:
    """The chance that a taker of the round survives the seats still to come, by lead, in weights over `scale`."""

    ties: TieRule
    most_leaders: int  # that are told apart
    weights: dict[Lead, int]  # without those that are 0
    scale: int

    @classmethod
    def at_the_end(cls, ties: TieRule, most_leaders: int, leads: Iterable[Lead]) -> "SurvivalChance":
        """Return the chances once all have had their turn: only a draw is left to survive."""
        scale = lcm(*range(1, most_leaders + 1)) if ties.drawn else 1
        weights = {(best, leaders): scale // leaders if ties.drawn else 1 for best, leaders in leads}
        return cls(ties, most_leaders, weights, scale)

    def before(self, turn: Turn, policy: Policy, leads: Sequence[Lead]) -> "SurvivalChance":
        """Return the chances of these leads one seat earlier, when that seat follows `policy`."""
        bests = {best for best, _ in self.weights}
        alive = [lead for lead in leads if lead[0] in bests]
        charge_products(2 * len(alive), self.scale.bit_length(), turn.scale.bit_length())  # a miss and a match
        weights = {}
        for lead in alive:
            after = surviving(turn, policy.stops(*lead), lead, self.ties, self.most_leaders)
            if survives := sum(weight * self.weights.get(later, 0) for later, weight in after):
                weights[lead] = survives
        return SurvivalChance(self.ties, self.most_leaders, weights, self.scale * turn.scale)

    def worths(self, scoring: Scoring, lead: Lead) -> list[int]:
        """Return what each final is worth to the seat before these, if that seat meets this lead."""
        best, leaders = lead
        worths = [0] * (best + 1) + self.worths_of_leading(scoring, 1)[best + 1 :]
        if self.ties.joins:
            worths[best] = self.worths_of_leading(scoring, leaders + 1)[best]
        return worths

    def worths_of_leading(self, scoring: Scoring, leaders: int) -> list[int]:
        """Return what each final is worth to a seat that takes the lead with it, as one of so many leaders."""
        leaders = min(leaders, self.most_leaders)
        return [self.weights.get((final, leaders), 0) * scoring.for_round(final) for final in range(scoring.target + 1)]
