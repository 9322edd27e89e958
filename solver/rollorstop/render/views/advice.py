"""Advice in the common formats."""

from collections.abc import Iterator
from dataclasses import asdict

from rollorstop.answers.advice import Advice
from rollorstop.game.rules import scoring_of
from rollorstop.render.document import Block, Record, Table, View, fields_of, rule_columns
from rollorstop.render.numbers import NumberFormat
from rollorstop.render.words import game_words, match_words

FIELDS = ("seat", "total", "best", "action", "forced", "indifferent", "stop", "roll", "bust")
FORCED = {"roll": "Roll: you still owe a throw.", "stop": "Stop: your throws are used up."}


def _blocks(advice: Advice, show: NumberFormat) -> Iterator[Block]:
    """Yield the action, what each choice is worth, and the position."""
    match = advice.match
    scoring = scoring_of(advice.rules)
    equal = " Rolling and stopping are worth exactly the same." if advice.indifferent else ""
    yield FORCED[advice.action] if advice.forced else f"{advice.action.capitalize()}.{equal}"
    if match and match.cheat_sheet != advice.action:
        yield f"The cheat sheet says {match.cheat_sheet}, but it looks at one round, not at the match."
    if match and match.habit not in (None, advice.action):
        yield f"Your own play would {match.habit} here."
    aim = "share of the match" if match else scoring.aim
    rows = [
        [f"Your {aim} if you {action}", show.chance(value) if match else show.aim(value, scoring)]
        for action, value in fields_of(advice, "stop", "roll").items()
        if value is not None
    ]
    where = f"Seat {advice.seat} on {advice.total}, best so far {advice.best or 'none'}"
    yield Table([where, ""], [*rows, ["Risk that the next throw goes out", show.chance(advice.bust)]])
    yield game_words(advice.rules)
    if match:
        yield f"{match_words(match)} You are player {match.player}. After this choice, everyone keeps their play."


def _fields(advice: Advice) -> dict[str, object]:
    """Return what CSV and JSON both hold."""
    return fields_of(advice, *FIELDS) | (asdict(advice.match) if advice.match else {})


def _records(advice: Advice) -> list[Record]:
    """Return the one row of the CSV."""
    scores = {"scores": " ".join(map(str, advice.match.scores))} if advice.match else {}
    return [rule_columns(advice.rules) | _fields(advice) | scores]


VIEW = View(_blocks, _records, lambda advice: {"rules": advice.rules} | _fields(advice))
