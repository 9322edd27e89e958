"""All that the printed sheet says, as one object for the PDF and the page."""

from collections.abc import Iterator

from rollorstop.answers.sheet.poster import Example, Poster, Risk, Step, shows_every_face
from rollorstop.game.rules import turn_of
from rollorstop.render.numbers import in_ways
from rollorstop.render.poster.printed import Content, Die, Part, Section, Text, Tile, Tiles
from rollorstop.render.poster.sheet_words import TITLE, for_totals, motto, number_tables
from rollorstop.render.words import game_words, span
from rollorstop.text import counted


def content_of(poster: Poster, title: str | None = None) -> Content:
    return Content([Part(title or TITLE, list(_sections(poster)))], game_words(*poster.sheet.seats))


def _sections(poster: Poster) -> Iterator[Section]:
    sheet, example = poster.sheet, poster.example
    yield Section("", [Text(motto(sheet), "motto")])
    if tables := number_tables(sheet):
        yield Section("Find your number", tables)
    if example:
        steps = [_step_tile(example, step) for step in example.steps]
        yield Section("For example", [Text(_example_intro(example)), Tiles(steps, max(3, len(steps)))])
    yield _risks(poster)
    footer = f"{_edge_words(poster)} Made for these rules: {game_words(*sheet.seats)}".strip()
    yield Section("", [*for_totals(sheet), Text(footer, "small")])


def _example_intro(example: Example) -> str:
    seats = {0: "You roll last" if example.rules.players > 1 else "You play alone", 1: "One player rolls after you"}
    seat = seats.get(example.followers, f"There are {example.followers} players after you")
    said = [f"The target is {example.rules.target}."]
    said.append(f"{seat}, so your number is {example.number}." if example.number else f"{seat}.")
    if example.best:
        said.append(f"The best so far is {example.best}.")
    if example.earlier:
        said.append(f"After {counted(example.earlier, 'throw')} you have {example.start}.")
    return " ".join(said)


def _step_tile(example: Example, step: Step) -> Tile:
    before = step.total - sum(step.dice)
    added = f"{before} + {sum(step.dice)} = {step.total}" if before else f"You have {step.total}"
    return Tile("", [*map(Die, step.dice)], added, "STOP" if step.stops else "ROLL", _reason(example, step))


def _reason(example: Example, step: Step) -> str:
    if step.forced:
        return "That was your last throw" if step.stops else "You owe a throw"
    if not example.number or (step.stops and step.total < max(example.number, example.best)):
        return "See the table"
    if step.total < example.number:
        return "Below your number"
    if step.total <= example.best:
        return "Below the best" if step.total < example.best else "Level with the best"
    return "Enough, and in the lead" if example.best else "That is enough"


def _risks(poster: Poster) -> Section:
    rules, risks = poster.sheet.rules, poster.risks
    every_face = shows_every_face(turn_of(rules))
    shown = "The filled dice put you out." if every_face else "The dice show the most that you may throw."
    across = 3 if every_face else 4 if rules.dice > 3 or len(risks) <= 8 else 6
    intro = Text(f"Count how far you have to go to the target. {shown}")
    return Section("How risky is the next throw?", [intro, Tiles([*map(_risk_tile, risks)], across)])


def _risk_tile(risk: Risk) -> Tile:
    dice = [Die(face, face > risk.rooms[0]) for face in risk.dice]
    if not risk.ways:
        return Tile(f"{risk.rooms[0]}+ to go", dice, "Safe")
    chance = "Always out" if risk.ways == risk.outcomes else f"Out {in_ways(risk.ways, risk.outcomes)}"
    return Tile(f"{span(*risk.rooms)} to go", dice, chance)


def _edge_words(poster: Poster) -> str:
    if not poster.points:
        return ""
    if poster.sheet.rules.scoring == "totals":
        return "With this sheet no seat has an edge. Still take turns starting: later players know what to beat."
    if all(len(set(points)) == 1 for points in poster.points):
        return "Every seat has the same chance, but it is still nice to take turns starting."
    for seat, name in ((-1, "last"), (0, "first")):
        ahead = [points[seat] == max(points) for points in poster.points]
        if 2 * sum(ahead) > len(ahead):
            return f"Whoever rolls {name} {'has' if all(ahead) else 'mostly has'} the edge, so take turns starting."
    return "Neither the first nor the last seat always has the edge, but seats differ: take turns starting."
