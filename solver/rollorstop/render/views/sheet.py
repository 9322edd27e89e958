"""The cheat sheet in the common formats."""

from collections.abc import Iterable, Iterator

from rollorstop.answers.sheet.cheat_sheet import CheatSheet
from rollorstop.answers.sheet.score_card import ScoreCards, score_cards
from rollorstop.game.checks import checked_heading
from rollorstop.game.rules import Rules
from rollorstop.render.document import Block, Heading, Record, View, fields_of, rule_columns
from rollorstop.render.numbers import NumberFormat
from rollorstop.render.poster.card_words import card_data, card_example, card_grids, how_to_use, price_table
from rollorstop.render.poster.printed import Grid, Grids, Piece, Text, Tiles
from rollorstop.render.poster.sheet_words import TITLE, for_totals, motto, number_tables, seat_grid
from rollorstop.render.words import game_words


def sheet_view(title: str | None = None) -> View[CheatSheet]:
    """Return the view of a cheat sheet. People print it too, so it names no option."""
    heading = Heading(checked_heading("title", title) or TITLE)

    def blocks(sheet: CheatSheet, numbers: NumberFormat) -> Iterator[Block]:
        yield from (heading, motto(sheet))
        yield from _plain([*number_tables(sheet), *seat_grid(sheet), *for_totals(sheet)])
        if cards := score_cards(sheet):
            yield from _card(cards, numbers)
        yield game_words(*sheet.seats)

    return View(blocks, _records, _data)


def _card(cards: ScoreCards, numbers: NumberFormat) -> Iterator[Block]:
    """Yield what the score card gains, how to use it, its grids and an example."""
    yield from _plain(price_table(cards.prices, numbers.chance))
    heading, steps = how_to_use(cards.grids)
    yield Heading(heading)
    yield from _plain([*steps, *card_grids(cards.grids)])
    if cards.example:
        heading, steps = card_example(cards.example)
        yield Heading(heading)
        yield from _plain(steps)


def _plain(pieces: Iterable[Piece]) -> Iterator[Block]:
    """Yield the pieces of a printed sheet as paragraphs and tables."""
    for piece in pieces:
        match piece:
            case Text(words):
                yield words
            case Grid(table, caption):
                yield from (caption, table) if caption else (table,)
            case Grids(grids):
                yield from _plain(grids)
            case Tiles(tiles):
                yield from (f"{tile.heading} {tile.words}" for tile in tiles)


def _records(sheet: CheatSheet) -> Iterator[Record]:
    """Yield a record for each run of each policy row: a spreadsheet would take 7-9 for a date."""
    for rules, seats in sheet.seats.items():
        game = rule_columns(rules)
        for seat in seats:
            for row in seat.policy:
                for low, high in row.stop or [(None, None)]:
                    situation = fields_of(seat, "seat", "stop_at") | fields_of(row, "best", "leaders", "rolls")
                    yield game | situation | {"stop_from": low, "stop_to": high}


def _data(sheet: CheatSheet) -> Record:
    """Return the sheet's JSON."""
    return {"games": [_game_data(sheet, rules) for rules in sheet.seats]}


def _game_data(sheet: CheatSheet, rules: Rules) -> Record:
    """Return one game's policies, and its score card if it has one."""
    seats = [
        fields_of(seat, "seat", "stop_at") | {"policy": [row._asdict() for row in seat.policy]}
        for seat in sheet.seats[rules]
    ]
    data: dict[str, object] = {"rules": rules, "seats": seats}
    if card := sheet.cards.get(rules):
        data["card"] = card_data(card)
    return data
