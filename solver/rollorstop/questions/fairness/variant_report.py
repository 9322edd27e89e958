"""A variant's fairness beside the plain game's, in the common formats."""

from collections.abc import Iterator, Sequence

from more_itertools import map_reduce

from rollorstop.game.rules import house_rule_of, scoring_of
from rollorstop.questions.fairness.answer import VariantFairness, spread_of
from rollorstop.questions.fairness.report import TOO_LARGE, by_size, or_too_large, seat_measure
from rollorstop.questions.fairness.verdict import Cell, Measure, favour_words, round_verdict
from rollorstop.show.data import Record, fields_of
from rollorstop.show.document import Block, Heading, Table
from rollorstop.show.numbers import NumberFormat
from rollorstop.show.words import ON_TRUST, too_large_words, variant_words

MOST_IN_FULL = 7  # games for which every seat is shown


def blocks(every: Sequence[VariantFairness], show: NumberFormat) -> Iterator[Block]:
    """Yield, for each variant, a verdict and the tables that it is read from."""
    for games in map_reduce(every, lambda game: (game.about, house_rule_of(game.rules))).values():
        about = games[0].about
        measure = _measure(games[0], show)
        yield Heading(f"Is it fair? {about.name}")
        yield from [about.description] if about.description else []
        yield _verdict(games, measure)
        if len(games) <= MOST_IN_FULL:
            yield f"The {aim_of(games[0])} in one round, and the gap from the highest to the lowest:"
            yield _every_seat(games, measure.cell)
        else:
            yield from _first_and_last(games, show)
        if unsolved := [game.rules for game in games if game.points is None]:
            yield too_large_words(unsolved)
        yield from [ON_TRUST] if about.own_summary else []
        yield variant_words(about, *(game.rules for game in games))


def aim_of(game: VariantFairness) -> str:
    """Return in words what the seats are compared by."""
    return "expected points" if game.about.has_own_points else scoring_of(game.rules).aim


def _measure(game: VariantFairness, show: NumberFormat) -> Measure:
    """Return how the seats' figures are shown."""
    return Measure.of_points(show.own_points) if game.about.has_own_points else seat_measure(game.rules, show)


def _verdict(games: Sequence[VariantFairness], measure: Measure) -> str:
    """Return whom the variant favours, whom the same games do without it, and which are fairer."""
    solved = [game for game in games if game.points]
    own = round_verdict([game.points for game in games], measure)
    if not solved:
        return own
    plain = f"The plain game {favour_words([game.plain for game in solved], 'seat', measure)}."
    changes = [game.spread - spread_of(game.plain) for game in solved]
    counts = {"narrower": sum(bool(each < 0) for each in changes), "wider": sum(bool(each > 0) for each in changes)}
    if not any(changes):
        return f"{own} {plain} The rule leaves the gap as it is."
    ways = [how + f" in {n} of {len(solved)} games" * (len(solved) > 1) for how, n in counts.items() if n]
    return f"{own} {plain} The rule makes the gap {', and '.join(ways)}."


def _every_seat(games: Sequence[VariantFairness], cell: Cell) -> Table:
    """Return two rows for each game: with the variant, and plain."""
    seats = max(game.rules.players for game in games)
    rows = []
    for game in games:
        for name, points in ((game.variant, game.points), ("plain", game.plain)):
            figures = [cell(spread_of(points)), *map(cell, points)] if points else [TOO_LARGE]
            rows.append([str(game.rules.target), name, *figures, *[""] * (1 + seats - len(figures))])
    return Table(["Target", "Rule", "Gap", *(f"Seat {seat + 1}" for seat in range(seats))], rows, labels=2)


def _first_and_last(games: Sequence[VariantFairness], show: NumberFormat) -> Iterator[Block]:
    """Yield tables by target and players: of the first seat against the last, and of the gaps."""
    cell = _measure(games[0], NumberFormat(show.exact, digits=1)).cell
    between = " vs " if show.exact else "/"
    for name, rows in ((games[0].variant, [game.points for game in games]), ("plain", [game.plain for game in games])):
        yield f"The {aim_of(games[0])} in one round, first seat against last ({name}):"
        yield by_size(games, [f"{cell(row[0])}{between}{cell(row[-1])}" if row else TOO_LARGE for row in rows])
    yield f"The gap, {games[0].variant} against plain:"
    yield by_size(games, [f"{or_too_large(g.spread, cell)}{between}{cell(spread_of(g.plain))}" for g in games])


def data(game: VariantFairness) -> Record:
    """Return the JSON of a game."""
    return fields_of(game, without=["about"]) | {"own_summary": game.about.own_summary}


def records(game: VariantFairness) -> Iterator[Record]:
    """Yield a row of the CSV for each seat."""
    for index, plain in enumerate(game.plain):
        seat = {"number": index + 1, "measure": "point", "value": game.points[index] if game.points else None}
        yield fields_of(game, "rules", "variant") | seat | {"spread": game.spread, "plain": plain}
