"""A variant's round beside the plain one, and the best play of one of its seats."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import groupby
from operator import attrgetter
from typing import TYPE_CHECKING

from rollorstop.errors import BadValueError
from rollorstop.exact.fractions import rational
from rollorstop.exact.variant import BestPlay
from rollorstop.exact.variant_histories import histories_to_solve
from rollorstop.exact.variant_summary import check_summary
from rollorstop.exact.variant_turn import possible_endings, turn_actions
from rollorstop.game.checked_variant import CheckedVariant
from rollorstop.game.checks import checked_order
from rollorstop.game.round import earlier_finals
from rollorstop.game.rules import Rules
from rollorstop.game.turn import OUT
from rollorstop.game.variant import Finals, Variant
from rollorstop.meter import Size, metered
from rollorstop.progress import tracked
from rollorstop.questions.round import RoundResult, solve_round
from rollorstop.show.data import Record, ending_name, fields_of
from rollorstop.show.document import Block, Heading, Table
from rollorstop.show.numbers import NumberFormat
from rollorstop.show.result import Brief, Result
from rollorstop.show.view import View
from rollorstop.show.words import game_words, span
from rollorstop.text import listing

if TYPE_CHECKING:
    from sympy import Rational

SMALLER = "fewer `players` or a lower `target`, or in Python a summary() that makes more histories alike"
POINT_DIGITS = 4  # as many as a percentage shows
LEGEND = (
    "Points: what the seat can expect. Where a win is one point, that is its chance to win. "
    "Out: the chance to take a turn and go out. Spread: the highest points less the lowest."
)
ON_TRUST = (
    "These figures rest on your own summary(). It passed a spot check, which is no proof: they are right only if it "
    "leaves out nothing that matters."
)


@dataclass(frozen=True, repr=False)
class VariantSeat(Brief):
    """One seat of a variant: its expected points as `point`, and its chance to take a turn and `bust`."""

    seat: int
    point: Rational
    bust: Rational


@dataclass(frozen=True, repr=False)
class Decision(Brief):
    """The best `action` on a total after so many `rolls`: "stop", or the name of a throw."""

    total: int
    rolls: int
    action: str


@dataclass(frozen=True, repr=False)
class VariantResult(Result):
    """A solved variant.

    Attributes:
        variant: the name of its class, as in "hit-ends".
        description: the first paragraph of that class's docstring.
        spread: the highest `point` less the lowest.
        actions: the best play of the seat after those `before`, in every position that its turn can reach. Without
            `max_rolls`, the highest `rolls` stands for all counts from there up.
        plain: the round under the same rules, without the variant.
        own_summary: whether the figures rest on a `summary` of your own, and so are right only if it is.
    """

    rules: Rules
    variant: str
    seats: tuple[VariantSeat, ...]
    spread: Rational
    description: str = field(repr=False)
    before: Finals = field(repr=False)
    actions: tuple[Decision, ...] = field(repr=False)
    plain: RoundResult = field(repr=False)
    own_summary: bool = field(repr=False)

    def _in_brief(self) -> dict[str, object]:
        return super()._in_brief() | ({"own_summary": True} if self.own_summary else {})


def solve_variant(variant: Variant, before: Iterable[int | str] = ()) -> VariantResult:
    """Return each seat's exact points in one round of a variant, and the best play of the seat after `before`.

    >>> class ExactOrNothing(Variant):
    ...     def points(self, finals):
    ...         return [int(total == self.rules.target) for total in finals]
    >>> solve_variant(ExactOrNothing(Rules(target=2))).seats[0]
    VariantSeat(seat=1, point=7/36, bust=29/36)
    """
    checked = CheckedVariant(variant)
    with metered("this variant", Size(), lambda: SMALLER):
        finals = _checked_before(checked, before)
        histories = histories_to_solve(checked)
        if checked.has_own_summary:
            check_summary(checked, histories)
        plain = solve_round(variant.rules)
        play = BestPlay(checked)
        for history in tracked(histories, "turns"):
            play.ending_chances(history)
        seats = tuple(_seat(play, seat) for seat in range(variant.rules.players))
        decisions = play.decisions(finals, turn_actions(checked, finals))
    return VariantResult(
        rules=variant.rules,
        variant=re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "-", type(variant).__name__).lower(),
        seats=seats,
        spread=max(seat.point for seat in seats) - min(seat.point for seat in seats),
        description=_description(type(variant)),
        before=finals,
        actions=tuple(Decision(*position, action) for position, action in sorted(decisions.items())),
        plain=plain,
        own_summary=checked.has_own_summary,
    )


def _description(kind: type) -> str:
    """Return the first paragraph of a class's own docstring, but not the signature that a dataclass has for one."""
    paragraph = " ".join(re.split(r"\n\s*\n", kind.__doc__ or "")[0].split())
    return "" if paragraph.startswith(f"{kind.__name__}(") else paragraph


def _checked_before(variant: CheckedVariant, before: object) -> Finals:
    """Return how the earlier seats ended. Raise BadValueError if the variant cannot lead to another turn that way."""
    finals = earlier_finals(variant.rules, checked_order("before", before))
    for seat, final in enumerate(finals):
        if final != OUT and final not in possible_endings(turn_actions(variant, finals[:seat])):
            raise BadValueError(f"`before` lists {final}, but seat {seat + 1} cannot end on it in this variant")
        if variant.has_ended(finals[: seat + 1]):
            raise BadValueError(f"with this `before` the round is over after seat {seat + 1}: list fewer totals")
    return finals


def _seat(play: BestPlay, seat: int) -> VariantSeat:
    """Return the figures of a seat counted from 0."""
    point = rational(*play.points(seat).as_integer_ratio())
    return VariantSeat(seat + 1, point, bust=rational(*play.bust(seat).as_integer_ratio()))


def _blocks(solved: VariantResult, show: NumberFormat) -> Iterator[Block]:
    def points(value: Rational) -> str:
        return ("-" if value < 0 else "") + replace(show, digits=POINT_DIGITS).amount(abs(value))

    yield Heading(f"One round: {solved.variant}")
    if solved.description:
        yield solved.description
    rows = [
        [str(seat.seat), points(seat.point), points(plain.score), show.chance(seat.bust), show.chance(plain.bust)]
        for seat, plain in zip(solved.seats, solved.plain.seats, strict=True)
    ]
    scores = [seat.score for seat in solved.plain.seats]
    rows.append(["Spread", points(solved.spread), points(max(scores) - min(scores)), "", ""])
    yield Table(["Seat", "Points", "Points, plain", "Out", "Out, plain"], rows)
    if [(seat.point, seat.bust) for seat in solved.seats] == [(seat.score, seat.bust) for seat in solved.plain.seats]:
        yield "With these rules, the variant changes none of the figures."
    if solved.own_summary:
        yield ON_TRUST
    yield LEGEND
    yield from _best_play(solved)
    yield f"The plain game: {game_words(solved.rules)}"


def _best_play(solved: VariantResult) -> Iterator[Block]:
    """Yield a row for each run of totals with one action, by the throws made."""
    after = f", after {listing(map(ending_name, solved.before))}" if solved.before else ""
    yield f"Best play for seat {len(solved.before) + 1}{after}:"
    rules = solved.rules
    rows = []
    by_rolls = sorted(solved.actions, key=attrgetter("rolls", "total"))
    for (rolls, action), run in groupby(by_rolls, attrgetter("rolls", "action")):
        totals = [decision.total for decision in run]
        or_more = " or more" if rolls == by_rolls[-1].rolls >= rules.min_rolls and not rules.max_rolls else ""
        rows.append([f"{rolls}{or_more}", span(totals[0], totals[-1]), action])
    yield Table(["Throws made", "Total", "Action"], rows, labels=2, notes=1)


def _records(solved: VariantResult) -> Iterator[Record]:
    game = fields_of(solved, "rules", "variant", "spread", "own_summary")
    for seat, plain in zip(solved.seats, solved.plain.seats, strict=True):
        yield game | fields_of(seat) | {"plain_point": plain.score, "plain_bust": plain.bust}


VariantResult.view = View(_blocks, lambda solved: fields_of(solved, without=["description", "plain"]), _records)
