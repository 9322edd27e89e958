"""Advice in the common formats."""

from collections.abc import Iterator
from dataclasses import asdict

from rollorstop.answers.advice import Advice, MatchPosition
from rollorstop.render.document import Block, Record, Table, View, fields_of, rule_columns
from rollorstop.render.numbers import NumberFormat
from rollorstop.render.words import game_words
from rollorstop.text import counted

FIELDS = ("action", "forced", "indifferent", "stop", "roll", "bust")


def _blocks(advice: Advice, show: NumberFormat) -> Iterator[Block]:
    rules, match = advice.rules, advice.match
    scoring = "wins" if match else rules.scoring
    aim = "share of the match" if match else "chance of a point" if scoring == "wins" else "expected total"
    values = {name: show.aim(v, scoring) for name, v in fields_of(advice, "stop", "roll").items() if v is not None}
    verdict, other = advice.action.capitalize(), "roll" if advice.action == "stop" else "stop"
    if advice.forced:
        why = "you still owe a throw" if advice.action == "roll" else "your throws are used up"
        yield f"{verdict}: the rules leave no choice, as {why}. Your {aim} is {values[advice.action]}."
    elif advice.indifferent:
        yield f"{verdict}, or {other}: the two are exactly equal. Your {aim} is {values['stop']} either way."
    else:
        yield f"{verdict}: your {aim} is then {values[advice.action]}, against {values[other]} if you {other}."
    if match and match.cheat_sheet != advice.action:
        yield f"The cheat sheet says {match.cheat_sheet}, but {_standing(match)}."
    rows = [[f"{aim.capitalize()} if you {action}", value] for action, value in values.items()]
    where = f"Seat {advice.seat} on {advice.total}, best so far {advice.best or 'none'}"
    yield Table([where, ""], [*rows, ["Risk that the next throw goes out", show.chance(advice.bust)]])
    yield game_words(rules) + (f" Player {match.player} in round {match.round} of {match.rounds}." if match else "")


def _standing(match: MatchPosition) -> str:
    lead = f"{abs(match.lead)} {'ahead' if match.lead > 0 else 'behind'}" if match.lead else "level with the lead"
    left = match.rounds - match.round
    return f"you are {lead} " + (
        f"with {counted(left, 'round')} to come after this one" if left else "in the last round"
    )


def _fields(advice: Advice) -> dict[str, object]:
    return fields_of(advice, "seat", "total", "best", *FIELDS) | (asdict(advice.match) if advice.match else {})


def _records(advice: Advice) -> list[Record]:
    return [rule_columns(advice.rules) | _fields(advice)]


VIEW = View(_blocks, _records, lambda advice: {"rules": advice.rules} | _fields(advice))
