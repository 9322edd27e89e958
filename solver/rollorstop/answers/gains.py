"""What strategies gain or lose against best play."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from rollorstop.exact.round import RoundResult, solve_round
from rollorstop.game.rules import Rules
from rollorstop.game.strategy import OPTIMAL, Strategies

if TYPE_CHECKING:
    from sympy import Rational


@dataclass(frozen=True)
class PricedRound:
    played: RoundResult
    gains: list[Rational] | None  # in each seat's aim, over a round of best play; None if this is one


def price_round(rules: Rules, strategy: Strategies) -> PricedRound:
    played = solve_round(rules, strategy)
    if all(seat.strategy == OPTIMAL for seat in played.seats):
        return PricedRound(played, None)
    pairs = zip(played.seats, solve_round(rules).seats, strict=True)
    return PricedRound(played, [own.score - best.score for own, best in pairs])
