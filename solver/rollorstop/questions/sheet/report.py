"""The cheat sheet in the common formats."""

from collections.abc import Iterator

from rollorstop.game.checks import checked_heading
from rollorstop.game.rules import Rules
from rollorstop.questions.sheet.answer import CheatSheet
from rollorstop.questions.sheet.card_words import card_example, card_grids, how_to_use, price_table
from rollorstop.questions.sheet.score_card import ScoreCards
from rollorstop.questions.sheet.tables import TITLE
from rollorstop.questions.sheet.words import for_totals, motto, number_tables, seat_grid
from rollorstop.show.data import Record, fields_of
from rollorstop.show.document import Block, Heading
from rollorstop.show.numbers import NumberFormat
from rollorstop.show.printed import as_blocks
from rollorstop.show.words import game_words


def blocks(sheet: CheatSheet, numbers: NumberFormat, title: str | None = None) -> Iterator[Block]:
    """Yield the sheet as text. People print it too, so it names no option."""
    yield Heading(checked_heading("title", title) or TITLE)
    yield motto(sheet)
    yield from as_blocks([*number_tables(sheet), *seat_grid(sheet), *for_totals(sheet)])
    if sheet.printed_cards:
        yield from _card(sheet.printed_cards, numbers)
    yield game_words(*sheet.seats)


def _card(cards: ScoreCards, numbers: NumberFormat) -> Iterator[Block]:
    """Yield what the score card gains, how to use it, its grids and an example."""
    yield from as_blocks(price_table(cards.prices, numbers.chance))
    heading, steps = how_to_use(cards.grids)
    yield Heading(heading)
    yield from as_blocks([*steps, *card_grids(cards.grids)])
    if cards.example:
        heading, steps = card_example(cards.example)
        yield Heading(heading)
        yield from as_blocks(steps)


def records(sheet: CheatSheet) -> Iterator[Record]:
    """Yield a record for each run of each policy row: a spreadsheet would take 7-9 for a date."""
    for rules, seats in sheet.seats.items():
        for seat in seats:
            for row in seat.policy:
                for low, high in row.stop or [(None, None)]:
                    situation = fields_of(seat, without=["policy"]) | fields_of(row, without=["stop"])
                    yield {"rules": rules} | situation | {"stop_from": low, "stop_to": high}


def data(sheet: CheatSheet) -> Record:
    """Return the JSON: each game's policies, and its score card if it has one."""
    games: dict[Rules, dict[str, object]] = {
        rules: {"rules": rules, "seats": seats} for rules, seats in sheet.seats.items()
    }
    for rules, card in sheet.cards.items():
        games[rules]["card"] = card
    return {"games": games.values()}
