"""Bust tables in the common formats."""

from collections.abc import Iterator, Sequence

from more_itertools import map_reduce

from rollorstop.answers.bust import BustTable
from rollorstop.game.rules import house_rule_of
from rollorstop.game.turn import OUT
from rollorstop.render.document import Block, Heading, Record, Table, View, by_ending, fields_of, rule_columns
from rollorstop.render.numbers import NumberFormat
from rollorstop.render.words import game_words, span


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
            yield _thresholds(table, show)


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


def _thresholds(table: BustTable, show: NumberFormat) -> Table:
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


def _records(tables: Sequence[BustTable]) -> Iterator[Record]:
    """Yield a row of the CSV for each figure."""
    for table in tables:
        game = rule_columns(table.rules)
        for total, risk in enumerate(table.next_roll):
            yield game | {"measure": "next_roll_bust", "stop_at": None, "total": total, "value": risk}
        for row in table.thresholds:
            finals = [("final", final, chance) for final, chance in row.finals.items() if final != OUT]
            for measure, final, value in [("bust", None, row.bust), ("mean", None, row.mean), *finals]:
                yield game | {"measure": measure, "stop_at": row.stop_at, "total": final, "value": value}


def _game(table: BustTable) -> Record:
    """Return the JSON of one game."""
    return {
        "rules": table.rules,
        "next_roll": [{"total": total, "bust": risk} for total, risk in enumerate(table.next_roll)],
        "thresholds": [
            fields_of(row, "stop_at", "bust", "mean") | {"finals": by_ending(row.finals)} for row in table.thresholds
        ],
    }


VIEW = View(_blocks, _records, lambda tables: {"games": list(map(_game, tables))})
