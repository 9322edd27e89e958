"""Bust tables in the common formats."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from rollorstop.answers.bust import BustTable
from rollorstop.game.rules import Rules, house_rule_of
from rollorstop.game.turn import OUT
from rollorstop.render.document import Block, Heading, Record, Table, View, by_ending, fields_of, rule_columns
from rollorstop.render.numbers import NumberFormat
from rollorstop.render.words import game_words, span


def by_house_rule(tables: Sequence[BustTable]) -> list[list[BustTable]]:
    """For each house rule, one table for each target: the number of players changes nothing in a lone turn."""
    found: dict[Rules, dict[int, BustTable]] = defaultdict(dict)
    for table in tables:
        found[house_rule_of(table.rules)][table.rules.target] = table
    return [list(by_target.values()) for by_target in found.values()]


def _blocks(tables: Sequence[BustTable], show: NumberFormat) -> Iterator[Block]:
    yield Heading("The chance of going out")
    for alike in by_house_rule(tables):
        yield from _one_house_rule(alike, show)


def _one_house_rule(tables: Sequence[BustTable], show: NumberFormat) -> Iterator[Block]:
    yield game_words(*(table.rules for table in tables), turn_only=True)
    if tables[0].rules.hit_bonus:
        yield "The hit bonus changes none of these figures: a mean is of totals, without it."
    yield "On the next throw, from each total:"
    yield _next_roll(tables, show)
    for table in tables:
        yield f"Target {table.rules.target}, stopping from a total up: how the turn ends, and its mean total."
        yield _thresholds(table, NumberFormat(show.exact, digits=1))


def _next_roll(tables: Sequence[BustTable], show: NumberFormat) -> Table:
    safe = max(0, min(sum(risk == 0 for risk in table.next_roll) for table in tables) - 1)
    rows = [
        [span(0, safe) if total == safe else str(total)]
        + [show.chance(table.next_roll[total]) if total <= table.rules.target else "" for table in tables]
        for total in range(safe, max(table.rules.target for table in tables) + 1)
    ]
    return Table(["Total / target", *(str(table.rules.target) for table in tables)], rows)


def _thresholds(table: BustTable, show: NumberFormat) -> Table:
    """Endings are counted from the threshold, which keeps the table one throw wide."""
    beyond = sorted({final - row.stop_at for row in table.thresholds for final in row.finals if final != OUT})
    if len(table.thresholds) > 1 and not table.rules.max_rolls:
        header = [f"+{step}" if step else "On it" for step in beyond]
        keys = [[row.stop_at + step for step in beyond] for row in table.thresholds]
    else:
        finals = sorted({final for row in table.thresholds for final in row.finals} - {OUT})
        header, keys = [f"On {final}" for final in finals], [finals] * len(table.thresholds)
    rows = [
        [str(row.stop_at), show.chance(row.bust), NumberFormat(show.exact).amount(row.mean)]
        + [show.chance(row.finals[final]) if final in row.finals else "" for final in ends]
        for row, ends in zip(table.thresholds, keys, strict=True)
    ]
    return Table(["Stop at", "Out", "Mean", *header], rows)


def _records(tables: Sequence[BustTable]) -> Iterator[Record]:
    for table in tables:
        game = rule_columns(table.rules)
        for total, risk in enumerate(table.next_roll):
            yield game | {"measure": "next_roll_bust", "stop_at": None, "total": total, "value": risk}
        for row in table.thresholds:
            measures: list[tuple[str, int | None, object]] = [("bust", None, row.bust), ("mean", None, row.mean)]
            measures += [("final", final, chance) for final, chance in row.finals.items() if final != OUT]
            for measure, final, value in measures:
                yield game | {"measure": measure, "stop_at": row.stop_at, "total": final, "value": value}


def _game(table: BustTable) -> Record:
    return {
        "rules": table.rules,
        "next_roll": [{"total": total, "bust": risk} for total, risk in enumerate(table.next_roll)],
        "thresholds": [
            fields_of(row, "stop_at", "bust", "mean") | {"finals": by_ending(row.finals)} for row in table.thresholds
        ],
    }


VIEW = View(_blocks, _records, lambda tables: {"games": list(map(_game, tables))})
