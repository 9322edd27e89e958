"""One turn of a variant, laid out as a Markov decision process, and played forwards."""

from collections import Counter
from fractions import Fraction
from functools import lru_cache
from math import lcm

from rollorstop.exact.variant_cycles import Cycle, stages_of
from rollorstop.exact.variant_places import (
    BUST,
    STEP,
    Action,
    Actions,
    Decisions,
    Ending,
    Landing,
    Place,
    Ways,
    weighing,
)
from rollorstop.game.variant import STOP
from rollorstop.game.variant_offers import START, Offers, Position
from rollorstop.meter import charge


class VariantTurn:
    """All that can happen in a turn with these offers.

    Attributes:
        falls: whether some throw can land on a total that is no higher.
        actions: for each place, what each action leads to. Of actions that are exactly equal, the first is taken.
        endings: every way in which the turn can end, rising.
        stages: the places in an order in which each leads only to earlier ones. A cycle is one stage.
        steps: how many ways there are from a place to what comes next.
    """

    def __init__(self, offers: Offers) -> None:
        self.falls = any(total <= at.total for at, offer in offers.by_position for total in offer.totals)
        self.actions: Actions = {}
        for position, offer in offers.by_position:
            throws: dict[Action, Ways] = {}
            for name, falls in offer.throws:
                charge(4 * STEP * len(falls))
                throws[name] = led_to = Counter[Place | Ending]()
                for pips, ways, totals in falls:
                    led_to[self._after(position, pips, [offers.after(position, total) for total in totals])] += ways
            safe = {name: led_to for name, led_to in throws.items() if not (self.falls or BUST in led_to)}
            stop: dict[Action, Ways] = {STOP: {position.total: 1}} if offer.may_stop else {}
            self.actions[position] = safe | stop | throws
        steps = [after for by_action in self.actions.values() for led_to in by_action.values() for after in led_to]
        self.steps = len(steps)
        self.endings = sorted({after for after in steps if isinstance(after, int)})
        self.stages = stages_of(self.actions, self.endings) if self.falls else [*sorted(self.actions, reverse=True)]

    def _after(self, position: Position, pips: int, landed: list[Position]) -> Place | Ending:
        """Return what follows a throw that can land on these. If that is a choice, it becomes a place of its own."""
        if len(landed) < 2:
            return landed[0] if landed else BUST
        landing = Landing(*position, pips)
        self.actions[landing] = {after.total: {after: 1} for after in landed}
        return landing

    def played(self, decisions: Decisions) -> dict[Ending, int]:
        """Return the weight of each ending under these decisions, by passing each place's chance on to what follows."""
        reached: dict[Place | Ending, Fraction] = {START: Fraction(1)}
        for stage in reversed(self.stages):
            if isinstance(stage, Cycle):
                leaving = {place: exit.ways for place, exit in stage.exits(decisions).items()}
            else:
                leaving = {stage: self.actions[stage][decisions[stage]]}
            for place, led_to in leaving.items():
                if chance := reached.pop(place, None):
                    share = chance / sum(led_to.values())
                    charge(4 * weighing(len(led_to), share.denominator.bit_length()))
                    for after, ways in led_to.items():
                        reached[after] = share * ways + reached.get(after, 0)
        scale = lcm(*(chance.denominator for chance in reached.values()))
        return {ending: int(reached[ending] * scale) for ending in self.endings if ending in reached}


turn_with = lru_cache(maxsize=64)(VariantTurn)  # seats and tables that get the same offers share one
