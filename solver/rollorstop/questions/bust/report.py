"""The risk of going out in the common formats: the seats first, then one throw, then the thresholds."""

from collections.abc import Iterator, Sequence

from more_itertools import map_reduce

from rollorstop.game.rules import house_rule_of, scoring_of
from rollorstop.game.turn import OUT
from rollorstop.questions.bust.answer import BustTable
from rollorstop.questions.sheet.tables import said
from rollorstop.show.data import Record, fields_of
from rollorstop.show.document import Block, Heading, Table
from rollorstop.show.numbers import NumberFormat
from rollorstop.show.words import game_words, span
from rollorstop.text import counted


def blocks(every: Sequence[BustTable], show: NumberFormat) -> Iterator[Block]:
    """Yield, for each house rule, the seats' table and then the risks of a lone turn."""
    yield Heading("The chance of going out")
    for tables in map_reduce(every, lambda table: house_rule_of(table.rules)).values():
        for players, alike in map_reduce(tables, lambda table: table.rules.players).items():
            yield f"For {counted(players, 'player')} on the cheat sheet:"
            yield _by_seat(alike, show)
        yield _legend(tables)
        by_target = list({table.rules.target: table for table in tables}.values())
        yield "On the next throw, from each total:"
        yield _next_roll(by_target, show)
        if len(by_target) == 1 or all(len(table.thresholds) == 1 for table in by_target):
            yield "How a whole turn ends, by the total from which you stop:"
            yield _by_threshold(by_target, show)
        else:
            yield "To see how a whole turn ends for other numbers, give one --target, or --stop-at."
        yield game_words(*(table.rules for table in tables))


def _by_seat(tables: Sequence[BustTable], show: NumberFormat) -> Table:
    """Return a row for each target and seat."""
    rows = [
        [str(table.rules.target), str(seat.seat), str(seat.stop_at or "-"), *map(show.chance, (seat.bust, seat.point))]
        for table in tables
        for seat in table.seats
    ]
    return Table(["Target", "Seat", "Number", "Out", "Point"], rows, labels=2)


def _legend(tables: Sequence[BustTable]) -> str:
    """Return what the columns of the seats' table mean."""
    by_round = scoring_of(tables[0].rules).by_round
    seats = [seat for table in tables for seat in table.seats]
    has_later_seats = any(seat.stop_at and seat.seat > 1 for seat in seats)
    return said(
        {
            "Number: the total from which the seat stops.": True,
            "Against an earlier total, it may have to roll further.": by_round and has_later_seats,
            '"-": no one number says when to stop.': not all(seat.stop_at for seat in seats),
            "Out: its chance to go out. Point: its chance to take the round.": True,
            "Here only the totals score, not the round.": not by_round,
        }
    )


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


def _by_threshold(tables: Sequence[BustTable], show: NumberFormat) -> Table:
    """Return how a turn ends under each threshold. Endings counted from it keep the table one throw wide."""
    thresholds = [(table.rules.target, row) for table in tables for row in table.thresholds]
    is_relative = len(tables[0].thresholds) > 1 and not tables[0].rules.max_rolls
    coarse = NumberFormat(show.exact, digits=1)
    by_row = [
        {final - row.stop_at * is_relative: coarse.chance(p) for final, p in row.finals.items() if final != OUT}
        for _, row in thresholds
    ]
    ends = sorted(set().union(*by_row))
    header = [(f"+{end}" if is_relative else f"On {end}") if end else "On it" for end in ends]
    rows = [
        [str(target), str(row.stop_at), coarse.chance(row.bust), show.amount(row.mean)]
        + [chances.get(end, "") for end in ends]
        for (target, row), chances in zip(thresholds, by_row, strict=True)
    ]
    return Table(["Target", "Stop at", "Out", "Mean", *header], rows, labels=2)


def records(table: BustTable) -> Iterator[Record]:
    """Yield a row of the CSV for each figure."""
    blank = fields_of(table, "rules") | dict.fromkeys(("measure", "stop_at", "total", "value", "seat"))
    for seat in table.seats:
        for measure, value in [("seat_bust", seat.bust), ("seat_point", seat.point)]:
            yield blank | {"measure": measure, "stop_at": seat.stop_at, "value": value, "seat": seat.seat}
    for total, risk in enumerate(table.next_roll):
        yield blank | {"measure": "next_roll_bust", "total": total, "value": risk}
    for row in table.thresholds:
        finals = [("final", final, chance) for final, chance in row.finals.items() if final != OUT]
        for measure, final, value in [("bust", None, row.bust), ("mean", None, row.mean), *finals]:
            yield blank | {"measure": measure, "stop_at": row.stop_at, "total": final, "value": value}


def data(table: BustTable) -> Record:
    """Return the JSON of one game."""
    return fields_of(table) | {
        "next_roll": [{"total": total, "bust": risk} for total, risk in enumerate(table.next_roll)]
    }
