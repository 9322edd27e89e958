"""A variant's round beside the plain one, and the best play of one of its seats."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from rollorstop.errors import BadValueError
from rollorstop.exact.fractions import as_rational
from rollorstop.exact.variant import NoBestPlayError, VariantRound, best_round, solved_round
from rollorstop.exact.variant_places import Landing
from rollorstop.exact.variant_size import SHARED_WORK, SMALLER
from rollorstop.game.checked_variant import CheckedVariant
from rollorstop.game.checks import checked_order
from rollorstop.game.round import earlier_finals
from rollorstop.game.rules import Rules
from rollorstop.game.strategy import SHEET, Strategies, Strategy, all_follow_sheet, by_seat, name_of
from rollorstop.game.turn import OUT
from rollorstop.game.variant import Finals, Variant
from rollorstop.meter import Size, attempt, metered
from rollorstop.questions.round import RoundResult, solve_round
from rollorstop.show.result import Brief, Result

if TYPE_CHECKING:
    from sympy import Rational


@dataclass(frozen=True, repr=False)
class VariantSeat(Brief):
    """One seat of a variant.

    Attributes:
        point: its expected points.
        bust: its chance to take a turn and go out, in one playing of the round.
        gain: the change in `point` from a round in which all play best, or None if that round is not to be had.
    """

    seat: int
    point: Rational
    bust: Rational
    strategy: str = field(repr=False)
    gain: Rational | None = field(repr=False)


@dataclass(frozen=True, repr=False)
class Decision(Brief):
    """The best `action` on a total after so many `rolls`: "stop", or the name of a throw."""

    total: int
    rolls: int
    action: str


@dataclass(frozen=True, repr=False)
class Pick(Brief):
    """The best total to go `to`, when so many `pips` are thrown on a total after so many earlier `rolls`."""

    total: int
    rolls: int
    pips: int
    to: int


@dataclass(frozen=True, repr=False)
class VariantResult(Result):
    """A solved variant.

    Attributes:
        variant: the name of its class, as in "hit-ends".
        description: the first paragraph of that class's docstring.
        spread: the highest `point` less the lowest.
        again: the chance that the round is played again.
        actions: the best play of the seat after those `before`, in every position that its turn can reach. Without
            `max_rolls`, the highest `rolls` stands for all counts from there up.
        landings: the rest of that play, wherever a throw leaves a choice.
        plain: the round under the same rules and strategies, without the variant.
        own_summary: whether the figures rest on a `summary` of your own, and so are right only if it is.
    """

    rules: Rules
    variant: str
    seats: tuple[VariantSeat, ...]
    spread: Rational
    again: Rational = field(repr=False)
    description: str = field(repr=False)
    before: Finals = field(repr=False)
    actions: tuple[Decision, ...] = field(repr=False)
    landings: tuple[Pick, ...] = field(repr=False)
    plain: RoundResult = field(repr=False)
    own_summary: bool = field(repr=False)

    def _in_brief(self) -> dict[str, object]:
        return super()._in_brief() | ({"own_summary": True} if self.own_summary else {})


def solve_variant(variant: Variant, before: Iterable[int | str] = (), strategy: Strategies = SHEET) -> VariantResult:
    """Return each seat's exact points in one round of a variant, and the best play of the seat after `before`.

    The `strategy` is as in `solve_round`, with "sheet" for the variant's own best play.

    >>> class ExactOrNothing(Variant):
    ...     def points(self, finals):
    ...         return [int(total == self.rules.target) for total in finals]
    >>> solve_variant(ExactOrNothing(Rules(target=2))).seats[0]
    VariantSeat(seat=1, point=7/36, bust=29/36)
    """
    checked = CheckedVariant(variant)
    rules = checked.rules
    strategies = by_seat(strategy, rules.players)
    finals = earlier_finals(rules, checked_order("before", before), rules.target if checked.keeps("is_out") else None)
    with metered("this variant", Size(), lambda: SMALLER):
        best = _best_round(checked, strategies)
        played = best if best and all_follow_sheet(strategies) else solved_round(checked, strategies, best)
        seats = _seats(played, best)
        decisions = sorted(_reached(best, finals).solved(finals).decisions.items()) if best else []
        plain = solve_round(rules, strategies)
    return VariantResult(
        rules=rules,
        variant=checked.about.name,
        seats=seats,
        spread=max(seat.point for seat in seats) - min(seat.point for seat in seats),
        again=as_rational(played.again),
        description=checked.about.description,
        before=finals,
        actions=tuple(Decision(at.total, at.rolls, action) for at, action in decisions if isinstance(action, str)),
        landings=tuple(Pick(*at, int(total)) for at, total in decisions if isinstance(at, Landing)),
        plain=plain,
        own_summary=checked.about.own_summary,
    )


def _best_round(variant: CheckedVariant, strategies: Sequence[Strategy]) -> VariantRound | None:
    """Return the round in which all play best. If no seat follows it, the answer can do without."""
    if SHEET in strategies:
        return best_round(variant)
    with suppress(NoBestPlayError):
        return attempt(lambda: best_round(variant), SHARED_WORK)
    return None


def _reached(best: VariantRound, before: Finals) -> VariantRound:
    """Return the round, or raise BadValueError if it cannot come to another turn after these."""
    for seat, final in enumerate(before):
        if final != OUT and final not in best.histories.turn(before[:seat]).endings:
            raise BadValueError(f"`before` lists {final}, but seat {seat + 1} cannot end on it in this variant")
        if best.variant.has_ended(before[: seat + 1]):
            raise BadValueError(f"with this `before` the round is over after seat {seat + 1}: list fewer totals")
    return best


def _seats(played: VariantRound, best: VariantRound | None) -> tuple[VariantSeat, ...]:
    """Return each seat's figures in a round, with its gain over the one in which all play best."""
    return tuple(
        VariantSeat(
            seat=seat + 1,
            point=as_rational(played.points[seat]),
            bust=as_rational(played.bust(seat)),
            strategy=SHEET if played is best else name_of(strategy),
            gain=as_rational(played.points[seat] - best.points[seat]) if best else None,
        )
        for seat, strategy in enumerate(played.histories.strategies)
    )
