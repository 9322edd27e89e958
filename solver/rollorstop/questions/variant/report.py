"""A solved variant in the common formats."""

from collections.abc import Iterator
from itertools import groupby
from operator import attrgetter

from rollorstop.game.strategy import all_follow_sheet
from rollorstop.questions.variant.answer import VariantResult
from rollorstop.show.data import Record, ending_name, fields_of
from rollorstop.show.document import Block, Heading, Table
from rollorstop.show.numbers import NumberFormat
from rollorstop.show.words import ON_TRUST, game_words, landing_words, span
from rollorstop.text import listing

LEGEND = (
    "Points: what the seat can expect. Where a win is one point, that is its chance to win. "
    "Out: the chance to take a turn and go out. Spread: the highest points less the lowest."
)


def blocks(solved: VariantResult, show: NumberFormat) -> Iterator[Block]:
    """Yield the seats' figures beside the plain game's, and the best play of one seat."""
    yield Heading(f"One round: {solved.variant}")
    if solved.description:
        yield solved.description
    yield (table := _seats(solved, show))
    figures = [(seat.point, seat.bust) for seat in solved.seats]
    if figures == [(seat.score, seat.bust) for seat in solved.plain.seats] and not solved.again:
        yield "With these rules, the variant changes none of the figures."
    if solved.own_summary:
        yield ON_TRUST
    legend = LEGEND + " Gain: the change in points from a round in which all play best." * ("Gain" in table.header)
    if solved.again:
        legend += f" The round is played again with a chance of {show.chance(solved.again)}; Out is for one playing."
    yield legend
    yield from _best_play(solved) if solved.actions else ["Best play is left out: it is too large, or there is none."]
    yield f"The plain game: {game_words(solved.rules)}"


def _seats(solved: VariantResult, show: NumberFormat) -> Table:
    """Return a row for each seat, and one for the spread."""
    points = show.own_points
    seats = solved.seats
    plain = [seat.score for seat in solved.plain.seats]
    has_habits = not all_follow_sheet(seat.strategy for seat in seats)
    columns = {"Seat": [*(str(seat.seat) for seat in seats), "Spread"]}
    if has_habits:
        columns["Strategy"] = [*(seat.strategy for seat in seats), ""]
    labels = len(columns)
    columns["Points"] = [*(points(seat.point) for seat in seats), points(solved.spread)]
    if has_habits and seats[0].gain is not None:
        columns["Gain"] = [*(points(seat.gain, plus="+") for seat in seats), ""]
    columns["Points, plain"] = [*map(points, plain), points(max(plain) - min(plain))]
    columns["Out"] = [*(show.chance(seat.bust) for seat in seats), ""]
    columns["Out, plain"] = [*(show.chance(seat.bust) for seat in solved.plain.seats), ""]
    return Table(list(columns), list(zip(*columns.values(), strict=True)), labels)


def _best_play(solved: VariantResult) -> Iterator[Block]:
    """Yield a row for each run of totals with one action, by the throws made; then the same for the landings."""
    rules = solved.rules
    highest = max(decision.rolls for decision in solved.actions)

    def made(rolls: int) -> str:
        return f"{rolls}{' or more' if rolls == highest >= rules.min_rolls and not rules.max_rolls else ''}"

    after = f", after {listing(map(ending_name, solved.before))}" if solved.before else ""
    yield f"Best play for seat {len(solved.before) + 1}{after}:"
    rows = []
    actions = sorted(solved.actions, key=attrgetter("rolls", "total"))
    for (rolls, action), (first, *rest) in groupby(actions, attrgetter("rolls", "action")):
        rows.append([made(rolls), span(first.total, [first, *rest][-1].total), action])
    yield Table(["Throws made", "Total", "Action"], rows, labels=2, notes=1)
    rows = []
    picks = sorted(solved.landings, key=attrgetter("rolls", "pips", "total"))
    for (rolls, pips, words), run in groupby(picks, lambda at: (at.rolls, at.pips, landing_words(at.total, at.to))):
        totals = [pick.total for pick in run]
        rows.append([made(rolls), span(totals[0], totals[-1]), str(pips), words])
    if rows:
        yield "Where the next throw leaves a choice:"
        yield Table(["Throws made", "Total", "It falls", "Pick"], rows, labels=3, notes=1)


def data(solved: VariantResult) -> Record:
    """Return the JSON."""
    return fields_of(solved, without=["description", "plain"])


def records(solved: VariantResult) -> Iterator[Record]:
    """Yield a row of the CSV for each seat."""
    game = fields_of(solved, "rules", "variant", "spread", "own_summary")
    for seat, plain in zip(solved.seats, solved.plain.seats, strict=True):
        figures = fields_of(seat, "seat", "point", "bust") | {"plain_point": plain.score, "plain_bust": plain.bust}
        yield game | figures | fields_of(seat, "strategy", "gain") | fields_of(solved, "again")
