"""The sentences around the table, which the PDF and the page share."""

from rollorstop.answers.sheet.example import Example, Step
from rollorstop.answers.sheet.poster import Poster, Risk, shows_every_face
from rollorstop.game.rules import turn_of
from rollorstop.render.numbers import in_ways
from rollorstop.render.poster.sheet_text import SheetText
from rollorstop.render.words import span
from rollorstop.text import counted

NUMBERS, EXAMPLE, RISK = "Find your number", "For example", "How risky is the next throw?"


def example_intro(example: Example) -> str:
    seats = {0: "You roll last" if example.rules.players > 1 else "You play alone", 1: "One player rolls after you"}
    seat = seats.get(example.followers, f"There are {example.followers} players after you")
    said = [f"The target is {example.rules.target}."]
    said.append(f"{seat}, so your number is {example.number}." if example.number else f"{seat}.")
    if example.best:
        said.append(f"The best so far is {example.best}.")
    if example.earlier:
        said.append(f"After {counted(example.earlier, 'throw')} you have {example.start}.")
    return " ".join(said)


def step_words(example: Example, step: Step) -> tuple[str, str, str]:
    """The sum so far, what to do, and why."""
    before = step.total - sum(step.dice)
    added = f"{before} + {sum(step.dice)} = {step.total}" if before else f"You have {step.total}"
    return added, "STOP" if step.stops else "ROLL", _reason(example, step)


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


def risks_intro(poster: Poster) -> str:
    every_face = shows_every_face(turn_of(poster.sheet.rules))
    shown = "The filled dice put you out." if every_face else "The dice show the most that you may throw."
    return f"Count how far you have to go to the target. {shown}"


def risk_words(risk: Risk) -> tuple[str, str]:
    room = f"{span(*risk.rooms)} to go" if risk.ways else f"{risk.rooms[0]}+ to go"
    return (
        room,
        "Safe"
        if not risk.ways
        else "Always out"
        if risk.ways == risk.outcomes
        else f"Out {in_ways(risk.ways, risk.outcomes)}",
    )


def footer(poster: Poster, text: SheetText) -> str:
    return f"{_edge_words(poster)} Made for these rules: {text.rules}".strip()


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
