"""The cheat sheet in the common formats."""

from collections.abc import Iterable, Iterator

from rollorstop.answers.sheet.cheat_sheet import CheatSheet
from rollorstop.render.document import Block, Heading, Record, View, fields_of, rule_columns
from rollorstop.render.numbers import NumberFormat
from rollorstop.render.poster.printed import Grid, Text
from rollorstop.render.poster.sheet_words import TITLE, for_totals, motto, number_tables, seat_grid
from rollorstop.render.words import game_words


def sheet_view(title: str | None) -> View[CheatSheet]:
    def blocks(sheet: CheatSheet, _: NumberFormat) -> list[Block]:
        pieces = [*number_tables(sheet), *seat_grid(sheet), *for_totals(sheet)]
        return [Heading(title or TITLE), motto(sheet), *_plain(pieces), game_words(*sheet.seats)]

    return View(blocks, _records, _data)


def _plain(pieces: Iterable[Grid | Text]) -> Iterator[Block]:
    for piece in pieces:
        if isinstance(piece, Text):
            yield piece.words
        else:
            yield from filter(None, (piece.caption, piece.table))


def _records(sheet: CheatSheet) -> Iterator[Record]:
    """A record for each run of each policy row: a spreadsheet would take 7-9 for a date."""
    for rules, seats in sheet.seats.items():
        game = rule_columns(rules)
        for seat in seats:
            for row in seat.policy:
                for low, high in row.stop or [(None, None)]:
                    situation = fields_of(seat, "seat", "stop_at") | fields_of(row, "best", "leaders", "rolls")
                    yield game | situation | {"stop_from": low, "stop_to": high}


def _data(sheet: CheatSheet) -> Record:
    games = [
        {
            "rules": rules,
            "seats": [fields_of(s, "seat", "stop_at") | {"policy": [r._asdict() for r in s.policy]} for s in seats],
        }
        for rules, seats in sheet.seats.items()
    ]
    return {"games": games}


VIEW = sheet_view(None)
