"""All that the printed sheet says, as one object for the PDF and the page."""

from collections.abc import Iterator

from rollorstop.answers.sheet.poster import Example, ExampleThrow, Poster, Risk, shows_every_face
from rollorstop.answers.sheet.score_card import ScoreCards
from rollorstop.game.rules import Rules
from rollorstop.game.throw import Throw
from rollorstop.render.numbers import in_ways, percent
from rollorstop.render.poster.card_words import (
    LAST_ROUND,
    card_example,
    card_grids,
    has_grids,
    how_to_use,
    price_pieces,
)
from rollorstop.render.poster.printed import Content, Die, Part, Piece, Section, Text, Tile, Tiles
from rollorstop.render.poster.scorepad import scorepad
from rollorstop.render.poster.sheet_words import TITLE, for_totals, motto, number_tables, seat_matters
from rollorstop.render.words import game_words, span
from rollorstop.text import counted

TO_WIN = "To win the match, watch the scores too."


def content_of(poster: Poster, title: str | None = None, with_scorepad: bool = False) -> Content:
    sheet, cards = poster.sheet, poster.cards
    rules = game_words(*sheet.seats)
    footer = Text(f"{_edge_words(poster)} Made for these rules: {rules}".strip(), "small")
    body = _with_card(poster, cards) if cards else _without_card(poster)
    sections = [Section("", [Text(motto(sheet), "motto")]), *body, Section("", [*for_totals(sheet, TO_WIN), footer])]
    parts = [Part(title or TITLE, sections)]
    if cards and has_grids(cards) and len(cards.grids) > 1:
        parts.append(
            Part("More score cards", [Section("", [*card_grids(cards, cards.grids[1:]), Text(LAST_ROUND, "strong")])])
        )
    if with_scorepad:
        parts.append(scorepad(sheet))
    return Content(parts, rules)


def _without_card(poster: Poster) -> Iterator[Section]:
    if tables := number_tables(poster.sheet):
        yield Section("Find your number", tables)
    if example := poster.example:
        intro = _example_intro(example, seat_matters(poster.sheet))
        steps = [_step_tile(example, step) for step in example.steps]
        yield Section("For example", [Text(intro), Tiles(steps, max(3, len(steps)))])
    yield _risks(poster)


def _with_card(poster: Poster, cards: ScoreCards) -> Iterator[Section]:
    """The card takes the room of the drawn dice. Only the first target's grid is on this page."""
    prices = price_pieces(cards.prices, lambda share: percent(share, 1))
    sheet = poster.sheet
    number = sheet.summary.number(0, 0) if len(sheet.targets) == 1 else None
    numbers = [Text(f"Your number is {number}.", "strong")] if number else number_tables(sheet)
    yield Section("", [*numbers, *prices])
    yield how_to_use(cards, sheet.rules)
    yield Section("", card_grids(cards, cards.grids[:1])) if has_grids(cards) else _risks(poster)
    if cards.example:
        yield card_example(cards.example)


def card_part(cards: ScoreCards, rules: Rules) -> Part:
    """Return the score cards alone, for a page that follows them though its sheet is for rounds won."""
    grids = card_grids(cards, cards.grids) if has_grids(cards) else []
    return Part("The score card, for adding up totals", [how_to_use(cards, rules), Section("", grids)])


def _example_intro(example: Example, by_seat: bool) -> str:
    rules, number = example.rules, example.number
    said = [f"The target is {rules.target}."]
    if by_seat:
        seats = {0: "You roll last", 1: "One player rolls after you"}
        seat = seats.get(example.followers, f"There are {example.followers} players after you")
        said.append(f"{seat}, so your number is {number}." if number else f"{seat}.")
    elif number:
        said.append(f"Your number is {number}.")
    if example.best:
        said.append(f"The best so far is {example.best}.")
    if example.earlier:
        said.append(f"After {counted(example.earlier, 'throw')} you have {example.start}.")
    if rules.one_die_from:
        said.append(f"From {rules.one_die_from} you throw one die.")
    return " ".join(said)


def _step_tile(example: Example, step: ExampleThrow) -> Tile:
    before = step.total - sum(step.dice)
    added = f"{before} + {sum(step.dice)} = {step.total}" if before else f"You have {step.total}"
    return Tile("", [*map(Die, step.dice)], added, "STOP" if step.stops else "ROLL", _reason(example, step))


def _reason(example: Example, step: ExampleThrow) -> str:
    if step.forced:
        return "That was your last throw" if step.stops else "You owe a throw"
    if not step.stops and step.total < example.best and not example.number:
        return "Below the best"
    if not example.number or (step.stops and step.total < max(example.number, example.best)):
        return "See the table"
    if step.total < example.number:
        return "Below your number"
    if step.total <= example.best:
        return "Below the best" if step.total < example.best else "Level with the best"
    return "Enough, and in the lead" if example.best else "That is enough"


def _risks(poster: Poster) -> Section:
    said, pieces = ["Count how far you have to go to the target."], list[Piece]()
    one_die_from = poster.sheet.rules.one_die_from
    for throw, risks in poster.risks.items():
        if len(poster.risks) > 1:
            dice = (
                f"From {one_die_from} you throw one die"
                if throw.dice == 1
                else f"Below {one_die_from} you throw {throw.dice} dice"
            )
            if not any(risk.ways for risk in risks):
                said.append(f"{dice}, and cannot go out.")
                continue
            said.append(f"{dice}.")
        said.append(
            "The filled dice put you out." if shows_every_face(throw) else "The dice show the most that you may throw."
        )
        pieces += [Text(" ".join(said)), Tiles([*map(_risk_tile, risks)], _across(throw, len(risks)))]
        said = []
    return Section("How risky is the next throw?", [*pieces, Text(" ".join(said))] if said else pieces)


def _across(throw: Throw, tiles: int) -> int:
    """Tiles with many dice need more width."""
    if shows_every_face(throw):
        return 3
    return 4 if throw.dice > 3 or tiles in (4, 7, 8) else 6


def _risk_tile(risk: Risk) -> Tile:
    dice = [Die(face, face > risk.rooms[0]) for face in risk.dice]
    if not risk.ways:
        return Tile(f"{risk.rooms[0]}+ to go", dice, "Safe")
    chance = "Always out" if risk.ways == risk.outcomes else f"Out {in_ways(risk.ways, risk.outcomes)}"
    return Tile(f"{span(*risk.rooms)} to go", dice, chance)


def _edge_words(poster: Poster) -> str:
    sheet = poster.sheet
    if sheet.players[-1] == 1:
        return ""
    if poster.cards:
        return "Take turns starting: later players know more of the score."
    if all(len(set(scores)) == 1 for scores in poster.scores):
        return "No seat has an edge, but it is still nice to take turns starting."
    for seat, name in ((-1, "last"), (0, "first")):
        ahead = [scores[seat] == max(scores) != min(scores) for scores in poster.scores]
        if 2 * sum(ahead) > len(ahead):
            return f"Whoever rolls {name} {'has' if all(ahead) else 'mostly has'} the edge, so take turns starting."
    return "Neither the first nor the last seat always has the edge, but seats differ: take turns starting."
