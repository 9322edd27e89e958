"""A round played forwards, seat by seat, under fixed policies."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from operator import sub
from typing import TYPE_CHECKING

from rollorstop.exact.fractions import rational, rationals
from rollorstop.exact.size import usual_endings
from rollorstop.exact.survival import MOVER, NO_LEAD, Lead, SurvivalChance, holders_that_take, leads_after
from rollorstop.exact.turn import endings
from rollorstop.game.scoring import Scoring
from rollorstop.game.strategy import Policy
from rollorstop.game.ties import TIES, TieRule
from rollorstop.game.turn import OUT, Stops, Turn
from rollorstop.meter import charge_products
from rollorstop.progress import tracked

if TYPE_CHECKING:
    from sympy import Rational


@dataclass(frozen=True)
class _PlayedTurn:
    """One seat's turn, over all that can precede it, in weights over `scale`."""

    policy: Policy
    leads_met: list[Lead]
    leads_held: dict[tuple[Lead, int], int]  # by the seat after its turn, alone or with the earlier seats
    finals: dict[int, int]
    throws: int
    scale: int

    def mean(self, worth: Callable[[int], int]) -> Rational:
        """Return the mean of what the turn's finals are worth."""
        return rational(sum(worth(final) * weight for final, weight in self.finals.items()), self.scale)


class PlayedRound:
    """A round under fixed policies, which need not have been made for this turn and tie rule."""

    def __init__(self, turn: Turn, ties: TieRule, policies: Sequence[Policy]) -> None:
        counts_leaders = ties.drawn or any(policy.counts_leaders for policy in policies)
        self._turn = turn
        self._ties = ties
        self._most_leaders = len(policies) if counts_leaders else 1
        self._reached = {NO_LEAD: 1}
        self._scale = 1
        self._seats = [self._play(policy) for policy in tracked(policies, "seats")]
        self._taking: dict[tuple[TieRule, int | None], tuple[list[int], int]] = {}

    def _play(self, policy: Policy) -> _PlayedTurn:
        """Take the next seat's turn from every lead that is reached so far, and return how it went."""
        turn = self._turn
        reached: dict[Lead, int] = defaultdict(int)
        held: dict[tuple[Lead, int], int] = defaultdict(int)
        by_stops: dict[Stops, int] = defaultdict(int)
        outcomes = usual_endings(turn) * len(self._reached)
        charge_products(outcomes, self._scale.bit_length(), turn.scale.bit_length())
        for lead, chance in self._reached.items():
            stops = policy.stops(*lead)
            by_stops[stops] += chance
            after = leads_after(turn, stops, lead, self._most_leaders)
            for (later, holders), weight in after.items():
                if holders & MOVER:
                    held[later, holders] += chance * weight
                else:
                    reached[later] += chance * weight
        for (later, _), weight in held.items():
            reached[later] += weight

        finals: dict[int, int] = defaultdict(int)
        throws = 0
        for stops, chance in by_stops.items():
            ends = endings(turn, stops)
            throws += chance * ends.throws
            for final, weight in ends.finals.items():
                finals[final] += chance * weight
        met = [lead for lead in self._reached if lead != NO_LEAD]
        self._reached = reached
        self._scale *= turn.scale
        return _PlayedTurn(policy, met, held, finals, throws, self._scale)

    def _weights_of_taking(self, ties: TieRule, best: int | None = None) -> tuple[list[int], int]:
        """Return each seat's weight of taking the round, with any total or with that `best`, and the scale."""
        if (ties, best) not in self._taking:
            leads = [lead for lead in self._reached if lead != NO_LEAD and best in (None, lead[0])]
            survival = SurvivalChance.at_the_end(ties, self._most_leaders, leads)
            taking = holders_that_take(ties, MOVER)
            weights: list[int] = []
            for seat in reversed(self._seats):
                taken = [(lead, weight) for (lead, holders), weight in seat.leads_held.items() if holders in taking]
                charge_products(len(taken), seat.scale.bit_length(), survival.scale.bit_length())
                weights.insert(0, sum(weight * survival.weights.get(lead, 0) for lead, weight in taken))
                survival = survival.before(self._turn, seat.policy, seat.leads_met)
            self._taking[ties, best] = weights, survival.scale
        return self._taking[ties, best]

    def points_under(self, ties: TieRule) -> list[Rational]:
        """Return each seat's chance to take the round, if this tie rule gave the points."""
        weights, scale = self._weights_of_taking(ties)
        return [rational(weight, scale) for weight in weights]

    @cached_property
    def points(self) -> list[Rational]:
        """Each seat's chance to take the round."""
        return self.points_under(self._ties)

    def scores(self, scoring: Scoring) -> list[Rational]:
        """Return what each seat expects to score."""
        if scoring.aim_is_chance:
            return self.points
        if not scoring.by_round:
            return [seat.mean(scoring.for_turn) for seat in self._seats]
        points, scale = self._weights_of_taking(self._ties)
        hits, _ = self._weights_of_taking(self._ties, scoring.target)
        return [rational(point + scoring.bonus * hit, scale) for point, hit in zip(points, hits, strict=True)]

    @cached_property
    def finals(self) -> list[dict[int, Rational]]:
        """Each seat's chance of each way in which its turn can end."""
        return [rationals(seat.finals, seat.scale) for seat in self._seats]

    @cached_property
    def busts(self) -> list[Rational]:
        """Each seat's chance to go out."""
        return [rational(seat.finals.get(OUT, 0), seat.scale) for seat in self._seats]

    @cached_property
    def means(self) -> list[Rational]:
        """Each seat's mean total, with out as 0."""
        return [seat.mean(int) for seat in self._seats]

    @cached_property
    def throws(self) -> list[Rational]:
        """Each seat's mean number of throws."""
        return [rational(seat.throws, seat.scale) for seat in self._seats]

    @property
    def all_out(self) -> Rational:
        """The chance that every seat goes out."""
        return rational(self._reached.get(NO_LEAD, 0), self._scale)

    def alone_and_tied(self) -> tuple[list[Rational], list[Rational]]:
        """Return each seat's chance to end with the best total alone, and to share it with others."""
        alone, scale = self._weights_of_taking(TIES["none"])
        leading, _ = self._weights_of_taking(TIES["all"])
        tied = map(sub, leading, alone)
        return [rational(weight, scale) for weight in alone], [rational(weight, scale) for weight in tied]

    def tie_and_nobody(self) -> tuple[Rational, Rational]:
        """Return the chance that the best total is shared, and that nobody takes the round."""
        alone, scale = self._weights_of_taking(TIES["none"])
        all_out = self._reached.get(NO_LEAD, 0)
        shared = scale - all_out - sum(alone)
        nobody = all_out if self._ties.takers_among(0b11) else all_out + shared
        return rational(shared, scale), rational(nobody, scale)
