"""The risk of going out: on the next throw, and over a whole turn."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from more_itertools import map_reduce

from rollorstop.exact.fractions import rational, rationals
from rollorstop.exact.size import fractions_size, turn_size, usual_endings
from rollorstop.exact.turn import endings
from rollorstop.game.checks import checked_int
from rollorstop.game.rules import Rules, checked_games, house_rule_of, largest_first, turn_of
from rollorstop.game.turn import OUT, Turn
from rollorstop.meter import Size, metered, total_size
from rollorstop.progress import tracked
from rollorstop.show.chart import add_legend, add_line, drawable, name_axes, new_figure, part_words
from rollorstop.show.data import Record, fields_of
from rollorstop.show.document import Block, Heading, Table
from rollorstop.show.numbers import NumberFormat
from rollorstop.show.result import Brief, Result, Results
from rollorstop.show.view import View
from rollorstop.show.words import game_words, span

if TYPE_CHECKING:
    from matplotlib.figure import Figure
    from sympy import Rational

SAFE_TOTALS = 3  # that are drawn before the first risky one; below them the lines would lie flat


@dataclass(frozen=True, repr=False)
class Threshold(Brief):
    """A turn that stops from `stop_at` up: its chance to `bust`, its `mean`, and its `finals` with out as 0."""

    stop_at: int
    bust: Rational
    mean: Rational
    finals: dict[int, Rational] = field(repr=False)


@dataclass(frozen=True, repr=False)
class BustTable(Result):
    """One game's chances of going out: by total on the `next_roll`, and over whole turns by `thresholds`."""

    rules: Rules
    next_roll: tuple[Rational, ...]
    thresholds: tuple[Threshold, ...]


def bust_tables(games: Rules | Iterable[Rules], stop_at: int | None = None) -> Results[BustTable]:
    """Return each game's chances of going out, for every threshold or for `stop_at` alone.

    >>> [table] = bust_tables(Rules(target=9), stop_at=5)
    >>> table.next_roll[8], table.thresholds[0].bust
    (5/6, 343/7776)
    """
    listed = checked_games(games)
    only = None if stop_at is None else checked_int("stop_at", stop_at)
    size = total_size(_size(turn_of(rules), 1 if only else rules.target) for rules in largest_first(listed))
    advice = "fewer or lower targets" if only else "fewer or lower targets, or `stop_at`"
    with metered("these tables", size, lambda: advice):
        return Results(_table(rules, only) for rules in tracked(listed, "games"))


def _size(turn: Turn, thresholds: int) -> Size:
    """Return the size of playing a turn to so many thresholds, and of reducing and keeping each ending's chance."""
    chances = fractions_size(thresholds * usual_endings(turn), turn.scale.bit_length())
    return turn_size(turn).times(thresholds) + chances


def _table(rules: Rules, only: int | None) -> BustTable:
    turn = turn_of(rules)
    numbers = [only] if only else range(1, rules.target + 1)
    thresholds = tuple(_threshold(turn, number) for number in tracked(numbers, "thresholds"))
    return BustTable(rules, tuple(rational(*turn.risk(total)) for total in range(rules.target + 1)), thresholds)


def _threshold(turn: Turn, stop_at: int) -> Threshold:
    ends = endings(turn, turn.always(turn.from_total(stop_at))).finals
    mean = rational(sum(final * weight for final, weight in ends.items()), turn.scale)
    return Threshold(stop_at, rational(ends.get(OUT, 0), turn.scale), mean, rationals(ends, turn.scale))


def _by_house_rule(tables: Sequence[BustTable]) -> list[list[BustTable]]:
    """Return a table for each target, grouped by house rule. The number of players changes nothing in a lone turn."""
    groups = map_reduce(tables, lambda table: house_rule_of(table.rules)).values()
    return [list({table.rules.target: table for table in group}.values()) for group in groups]


def _blocks(tables: Sequence[BustTable], show: NumberFormat) -> Iterator[Block]:
    """Yield, for each house rule, the risk of one throw and then that of a whole turn."""
    yield Heading("The chance of going out")
    for alike in _by_house_rule(tables):
        yield game_words(*(table.rules for table in alike), turn_only=True)
        if alike[0].rules.hit_bonus:
            yield "The hit bonus changes none of these figures."
        yield "On the next throw, from each total:"
        yield _next_roll(alike, show)
        for table in alike:
            yield f"How a whole turn ends at target {table.rules.target}, by the total from which you stop:"
            yield _by_threshold(table, show)


def _next_roll(tables: Sequence[BustTable], show: NumberFormat) -> Table:
    """Return the risk by total and target. The totals that are safe at every target share a row."""
    targets = [table.rules.target for table in tables]
    safe = max(0, min(table.next_roll.count(0) for table in tables) - 1)
    rows = [
        [span(0, safe) if total == safe else str(total)]
        + [show.chance(table.next_roll[total]) if total <= table.rules.target else "" for table in tables]
        for total in range(safe, max(targets) + 1)
    ]
    return Table(["Total / target", *map(str, targets)], rows)


def _by_threshold(table: BustTable, show: NumberFormat) -> Table:
    """Return how a turn ends under each threshold. Endings counted from it keep the table one throw wide."""
    is_relative = len(table.thresholds) > 1 and not table.rules.max_rolls
    coarse = NumberFormat(show.exact, digits=1)
    by_row = [
        {final - row.stop_at * is_relative: coarse.chance(p) for final, p in row.finals.items() if final != OUT}
        for row in table.thresholds
    ]
    ends = sorted(set().union(*by_row))
    header = [(f"+{end}" if is_relative else f"On {end}") if end else "On it" for end in ends]
    rows = [
        [str(row.stop_at), coarse.chance(row.bust), show.amount(row.mean), *(chances.get(end, "") for end in ends)]
        for row, chances in zip(table.thresholds, by_row, strict=True)
    ]
    return Table(["Stop at", "Out", "Mean", *header], rows)


def _records(table: BustTable) -> Iterator[Record]:
    """Yield a row of the CSV for each figure."""
    game = fields_of(table, "rules")
    for total, risk in enumerate(table.next_roll):
        yield game | {"measure": "next_roll_bust", "stop_at": None, "total": total, "value": risk}
    for row in table.thresholds:
        finals = [("final", final, chance) for final, chance in row.finals.items() if final != OUT]
        for measure, final, value in [("bust", None, row.bust), ("mean", None, row.mean), *finals]:
            yield game | {"measure": measure, "stop_at": row.stop_at, "total": final, "value": value}


def _data(table: BustTable) -> Record:
    """Return the JSON of one game."""
    return fields_of(table) | {
        "next_roll": [{"total": total, "bust": risk} for total, risk in enumerate(table.next_roll)]
    }


def _chart(tables: Sequence[BustTable]) -> Figure:
    """Return the risk of the next throw beside that of a whole turn."""
    targets, drawn = drawable(tables)
    caption = game_words(*(table.rules for table in drawn), turn_only=True) + part_words(drawn, tables, "games")
    figure = new_figure("The chance of going out", caption, height=4)
    throw, turn = figure.subplots(ncols=2, sharey=True)
    first = max(0, drawn[0].next_roll.count(0) - SAFE_TOTALS)
    for table in drawn:
        label = f"target {table.rules.target}"
        look = targets.index(table.rules.target)
        rows = [row for row in table.thresholds if row.stop_at >= first or row.bust] or table.thresholds
        add_line(throw, enumerate(table.next_roll[first:], first), label, look)
        add_line(turn, [(row.stop_at, row.bust) for row in rows], label, look)
    name_axes(throw, "On the next throw", "Your total", "Chance to go out", chances=True)
    name_axes(turn, "Over a whole turn", "The total from which you stop", "", chances=True)
    add_legend(figure, turn)
    return figure


BustTable.view = View(_blocks, _data, _records, _chart, many=True)
