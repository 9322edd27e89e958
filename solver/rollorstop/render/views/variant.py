"""A variant in the common formats: its seats beside the plain game's, and the best play."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from operator import attrgetter

from sympy import Rational

from rollorstop.answers.variant import VariantResult
from rollorstop.render.document import Block, Heading, Record, Table, View, ending_name, fields_of, rule_columns
from rollorstop.render.numbers import NumberFormat
from rollorstop.render.words import game_words, span
from rollorstop.text import listing

FIGURES = ("seat", "point", "bust")
POINT_DIGITS = 4  # as many as a percentage shows
LEGEND = (
    "Points: what the seat can expect. Where a win is one point, that is its chance to win. "
    "Out: the chance to take a turn and go out. Spread: the highest points less the lowest."
)
ON_TRUST = (
    "These figures rest on your own summary(). It passed a spot check, which is no proof: they are right only if it "
    "leaves out nothing that matters."
)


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
    game = rule_columns(solved.rules) | fields_of(solved, "variant", "spread", "own_summary")
    for seat, plain in zip(solved.seats, solved.plain.seats, strict=True):
        yield game | fields_of(seat, *FIGURES) | {"plain_point": plain.score, "plain_bust": plain.bust}


def _data(solved: VariantResult) -> Record:
    return fields_of(solved, "rules", "variant", "spread", "before", "own_summary") | {
        "seats": [fields_of(seat, *FIGURES) for seat in solved.seats],
        "actions": [fields_of(decision, "total", "rolls", "action") for decision in solved.actions],
    }


VIEW = View(_blocks, _records, _data)
