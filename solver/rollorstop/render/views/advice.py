"""Advice in the common formats."""

from collections.abc import Iterator
from dataclasses import asdict

from rollorstop.answers.advice import Advice, MatchPosition
from rollorstop.game.rules import scoring_of
from rollorstop.game.strategy import WATCH
from rollorstop.render.document import Block, Record, Table, View, fields_of, rule_columns
from rollorstop.render.numbers import NumberFormat
from rollorstop.render.words import game_words, match_words, play_words
from rollorstop.text import listing

FIELDS = ("action", "forced", "indifferent", "stop", "roll", "bust")


def _blocks(advice: Advice, show: NumberFormat) -> Iterator[Block]:
    rules, match, scoring = advice.rules, advice.match, scoring_of(advice.rules)
    aim = "share of the match" if match else scoring.aim
    values = {
        action: show.chance(value) if match else show.aim(value, scoring)
        for action, value in fields_of(advice, "stop", "roll").items()
        if value is not None
    }
    verdict, other = advice.action.capitalize(), "roll" if advice.action == "stop" else "stop"
    if advice.forced:
        why = "you still owe a throw" if advice.action == "roll" else "your throws are used up"
        yield f"{verdict}: the rules leave no choice, as {why}. Your {aim} is {values[advice.action]}."
    elif advice.indifferent:
        yield f"{verdict}, or {other}: the two are exactly equal. Your {aim} is {values['stop']} either way."
    else:
        yield f"{verdict}: your {aim} is then {values[advice.action]}, against {values[other]} if you {other}."
    if match and match.cheat_sheet != advice.action:
        yield f"The cheat sheet says {match.cheat_sheet}, but it plays for one round, and this is for the match."
    if match and match.habit not in (None, advice.action):
        yield f"Your own play would {match.habit} here."
    rows = [[f"{aim.capitalize()} if you {action}", value] for action, value in values.items()]
    where = f"Seat {advice.seat} on {advice.total}, best so far {advice.best or 'none'}"
    yield Table([where, ""], [*rows, ["Risk that the next throw goes out", show.chance(advice.bust)]])
    yield f"{game_words(rules)} {_position(match)}" if match else game_words(rules)


def _position(match: MatchPosition) -> str:
    scores = f", with the scores {listing(match.scores)} before it" if any(match.scores) else ""
    how = match_words(match.rounds, match.rotate, play_words(match.play), match.first_to)
    kept = "" if match.play == WATCH else " The figures hold if all, you too, keep their play after this choice."
    return f"{how} You are player {match.player} in round {match.round}{scores}.{kept}"


def _fields(advice: Advice) -> dict[str, object]:
    return fields_of(advice, "seat", "total", "best", *FIELDS) | (asdict(advice.match) if advice.match else {})


def _records(advice: Advice) -> list[Record]:
    scores = {"scores": " ".join(map(str, advice.match.scores))} if advice.match else {}
    return [rule_columns(advice.rules) | _fields(advice) | scores]


VIEW = View(_blocks, _records, lambda advice: {"rules": advice.rules} | _fields(advice))
