"""All that the printed sheet says is put together here, once for the PDF and the page."""

from collections.abc import Iterator

from more_itertools import map_reduce

from rollorstop.game.rules import ties_of
from rollorstop.questions.pattern.answer import Pattern
from rollorstop.questions.sheet.card_words import LAST_ROUND, card_example, card_grids, how_to_use, price_table
from rollorstop.questions.sheet.poster import Example, ExampleThrow, Poster, Risk, shows_every_face
from rollorstop.questions.sheet.score_card import ScoreCards
from rollorstop.questions.sheet.scorepad import scorepad
from rollorstop.questions.sheet.tables import TITLE, said
from rollorstop.questions.sheet.words import for_totals, motto, number_tables, seat_matters
from rollorstop.show.document import Table
from rollorstop.show.numbers import in_ways, percent
from rollorstop.show.printed import Content, Die, Grid, Part, Piece, Section, Text, Tile, Tiles
from rollorstop.show.words import game_words, span, spans
from rollorstop.text import counted


def content_of(poster: Poster, title: str | None = None, with_scorepad: bool = False) -> Content:
    """Return the sheet, then the score cards that did not fit on it, then the scorepad if it is wanted."""
    sheet = poster.sheet
    rules = game_words(*sheet.seats)
    last_leads = poster.scores and all(scores[-1] == max(scores) != min(scores) for scores in poster.scores)
    footer = {
        "Whoever rolls last has the edge.": last_leads,
        "Take turns starting.": sheet.players[-1] > 1,
        f"Made for these rules: {rules}": True,
    }
    sections = [
        Section("", [Text(motto(sheet), "motto")]),
        *_body(poster),
        Section("", [*for_totals(sheet), Text(said(footer), "small")]),
    ]
    parts = [Part(title or TITLE, sections)]
    if poster.cards and (others := poster.cards.grids[1:]):
        parts.append(Part("More score cards", [Section("", [*card_grids(others), LAST_ROUND])]))
    if with_scorepad:
        parts.append(scorepad(sheet))
    return Content(parts, rules)


def card_part(cards: ScoreCards) -> Part:
    """Return the score cards alone, for a page that follows them though its sheet is for rounds won."""
    return Part("The score card, for adding up totals", [how_to_use(cards.grids), Section("", card_grids(cards.grids))])


def _body(poster: Poster) -> Iterator[Section]:
    """Yield the numbers, an example and the risks. Under totals, the first card takes the room of the risks."""
    tables = number_tables(poster.sheet)
    if cards := poster.cards:
        yield Section("", tables + price_table(cards.prices, lambda share: percent(share, 1)))
        yield how_to_use(cards.grids)
        yield Section("", card_grids(cards.grids[:1])) if cards.grids else _risks(poster)
        if cards.example:
            yield card_example(cards.example)
        return
    if tables:
        yield Section("Find your number", tables + (_any_target(poster.pattern) if poster.pattern else []))
    if poster.example:
        yield _example(poster.example, seat_matters(poster.sheet))
    yield _risks(poster)


def _any_target(pattern: Pattern) -> list[Piece]:
    """Return the table of how far short of any target to stop, for the seats where that is proved."""
    proved = {followers: seat for followers, seat in enumerate(pattern.seats[::-1]) if seat.from_target}
    by_short = map_reduce(proved, lambda followers: str(proved[followers].short))
    table = Table(["Players after you", *map(spans, by_short.values())], [["The target minus", *by_short]])
    lowest = max((seat.from_target or 0 for seat in proved.values()), default=0)
    unless = "Unless you are tied, your" if ties_of(pattern.rules).drawn else "Your"
    return [Grid(table, f"Any target from {lowest} up? {unless} number is:")] if proved else []


def _example(example: Example, by_seat: bool) -> Section:
    """Return a worked turn: how things stand, and a tile for each throw."""
    one_die_from = example.rules.one_die_from
    seat = f"You have {counted(example.followers, 'player')} after you." if example.followers else "You roll last."
    intro = {
        f"The target is {example.rules.target}.": True,
        seat: by_seat,
        f"Your number is {example.number}.": example.number,
        f"The best total so far is {example.best}.": example.best,
        f"After {counted(example.earlier, 'throw')} you have {example.start}.": example.earlier,
        f"From {one_die_from} you throw one die.": one_die_from,
    }
    tiles = [_throw_tile(example, step) for step in example.steps]
    return Section("For example", [Text(said(intro)), Tiles(tiles, max(3, len(tiles)))])


def _throw_tile(example: Example, step: ExampleThrow) -> Tile:
    """Return a throw of the example: the dice, the sum, what to do and why."""
    added = f"{step.before} + {sum(step.dice)} = {step.total}" if step.before else f"You have {step.total}"
    return Tile("", [*map(Die, step.dice)], added, "STOP" if step.stops else "ROLL", _reason(example, step))


def _reason(example: Example, step: ExampleThrow) -> str:
    """Return why the player rolls or stops: what still keeps them rolling, or what this throw has changed."""
    if step.forced:
        return "That was your last throw" if step.stops else "You owe a throw"
    if not step.stops and step.total < (example.number or 0):
        return "Below your number"
    if step.total < example.best:
        return "You cannot catch up" if step.stops else "Still behind"
    if step.total == example.best and step.stops:
        return "Tied, which is enough" if ties_of(example.rules).joins else "You cannot get ahead"
    if step.total == example.best:
        return "Only tied"
    if not example.number:
        return "See the table"
    if step.before < example.number:
        return "Number reached"
    return "Now you are ahead" if step.before <= example.best else "No more throws owed"


def _risks(poster: Poster) -> Section:
    """Return the chance to go out from each distance to the target, for each kind of throw."""
    pieces: list[Piece] = []
    for throw, risks in poster.risks.items():
        every_face = shows_every_face(throw)
        dice = counted(throw.dice, "die", "dice")
        intro = {
            "Count how far you are from the target.": not pieces,
            f"When you throw {dice}:": len(poster.risks) > 1,
            "The filled dice put you out." if every_face else "The dice show the most you may throw.": True,
        }
        across = 3 if every_face or throw.dice > 3 else 6  # many dice need wide tiles
        pieces += [Text(said(intro)), Tiles([*map(_risk_tile, risks)], across)]
    return Section("How risky is the next throw?", pieces)


def _risk_tile(risk: Risk) -> Tile:
    """Return the risk at one distance from the target."""
    dice = [Die(face, face > risk.rooms[0]) for face in risk.dice]
    if not risk.ways:
        return Tile(f"{risk.rooms[0]}+ to go", dice, "Safe")
    chance = "Always out" if risk.ways == risk.outcomes else f"Out {in_ways(risk.ways, risk.outcomes)}"
    return Tile(f"{span(*risk.rooms)} to go", dice, chance)
