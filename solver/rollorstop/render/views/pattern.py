"""The pattern in the common formats: each seat's number, its chance, and the reason."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from math import lcm

from more_itertools import map_reduce
from sympy import Rational

from rollorstop.answers.pattern import Pattern, SeatPattern
from rollorstop.game.rules import house_rule_of, ties_of
from rollorstop.render.document import Block, Heading, Record, Table, View, fields_of, rule_columns
from rollorstop.render.numbers import NumberFormat, fraction
from rollorstop.render.words import dice_words

FIGURES = ("seat", "short", "from_target", "point")
NO_TARGET = {"target": None}
# The reason is to be redone by hand, so it keeps to small numbers and a small table.
MOST_TURNS = 1000
MOST_DISTANCES = 12
MOST_FOLLOWERS = 3

NOT_PROVED = '"not proved": the proof does not go through. That row is true of the limit, and may fail at any target.'
DEAD_HEAT = (
    "In the limit, one choice is a dead heat, which may go either way at any target. With {} players or more, these "
    "are the chances if it is a stop."
)


def _blocks(every: Sequence[Pattern], show: NumberFormat) -> Iterator[Block]:
    yield Heading("One rule for every target")
    for games in map_reduce(every, lambda game: house_rule_of(game.rules)).values():
        largest = max(games, key=lambda game: game.rules.players)
        yield from _numbers(largest.seats[::-1])
        yield from _points(games, show)
        yield from _reason(largest, show)
        yield f"For {dice_words(largest.rules)}; {ties_of(largest.rules).words}."


def _numbers(by_followers: Sequence[SeatPattern]) -> Iterator[Block]:
    yield "Once you are ahead, stop at your number. Each number is proved for every target from the one beside it."
    rows = [
        [str(followers), _number(seat.short), str(seat.from_target or "not proved")]
        for followers, seat in enumerate(by_followers)
    ]
    yield Table(["Players after you", "Your number", "Proved from target"], rows, labels=2)
    if not all(seat.from_target for seat in by_followers):
        yield NOT_PROVED


def _number(short: int | None) -> str:
    return "no one number" if short is None else f"target - {short}" if short else "the target"


def _points(games: Sequence[Pattern], show: NumberFormat) -> Iterator[Block]:
    most = max(game.rules.players for game in games)
    rows = [
        [str(game.rules.players), *(show.chance(seat.point) for seat in game.seats), *[""] * (most - len(game.seats))]
        for game in games
    ]
    short = [" and ".join(fraction(seat.point) for seat in game.seats) for game in games if len(game.seats) == 2]
    example = f", such as {short[0]} for two players" if short else ""
    yield f"As the target grows, each seat's chance of a point tends to a fraction{example}:"
    yield Table(["Players", *(f"Seat {seat + 1}" for seat in range(most))], rows)
    if heats := [game.rules.players for game in games if game.dead_heat]:
        yield DEAD_HEAT.format(min(heats))


def _reason(game: Pattern, show: NumberFormat) -> Iterator[Block]:
    """Yield the limit's chances near the target, counted out of the fewest turns that make the arrivals whole."""
    turns = lcm(*(chance.q for chance in game.arrival))
    turns = turns if turns <= MOST_TURNS else 100
    chances = {"Arrive there": game.arrival}
    for followers, seat in enumerate(game.seats[-2::-1][:MOST_FOLLOWERS], 1):
        chances[f"{followers} after you: stop and win"] = seat.stop
        chances[f"{followers} after you: roll and win"] = seat.roll
    distances = range(len(game.arrival))[:MOST_DISTANCES][::-1]
    rows = [[label, *(_whole_or(turns * row[short], show) for short in distances)] for label, row in chances.items()]
    yield (
        f"Why? Far from the target every throw is safe, so all roll until at most {len(game.arrival) - 1} short. "
        "Where they arrive hardly depends on a high target. A stop wins if it survives each player after you. "
        "A roll is worth the mean of what it leads to. Your number is where a stop first wins as often. "
        f"The chances, out of {turns}:"
    )
    yield Table(["Short of the target by", *map(str, distances)], rows)


def _whole_or(value: Rational, show: NumberFormat) -> str:
    return str(value) if value.is_integer else show.amount(value)


def _records(games: Sequence[Pattern]) -> Iterator[Record]:
    return (rule_columns(game.rules) | NO_TARGET | fields_of(seat, *FIGURES) for game in games for seat in game.seats)


def _game(game: Pattern) -> Record:
    return {
        "rules": asdict(game.rules) | NO_TARGET,
        "seats": [fields_of(seat, *FIGURES) for seat in game.seats],
        "dead_heat": game.dead_heat,
    }


VIEW = View(_blocks, _records, lambda games: {"games": list(map(_game, games))})
