"""The pattern in the common formats: each seat's number, its chance, and the reason."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from math import lcm
from typing import TYPE_CHECKING

from more_itertools import map_reduce

from rollorstop.game.rules import house_rule_of, ties_of
from rollorstop.game.ties import TieRule
from rollorstop.questions.pattern.answer import Pattern, SeatPattern
from rollorstop.show.data import Record, fields_of
from rollorstop.show.document import Block, Heading, Table
from rollorstop.show.numbers import NumberFormat, fraction
from rollorstop.show.words import dice_words

if TYPE_CHECKING:
    from sympy import Rational

FIGURES = ("seat", "short", "from_target", "point")
NO_TARGET = {"target": None}
# The reason is to be redone by hand, so it keeps to small numbers and a small table.
MOST_TURNS = 1000
MOST_FOLLOWERS = 3

NOT_PROVED = (
    '"not proved": the proof does not go through. That row suits an endless target, and may fail at any real one.'
)
PROOF = (
    "The proof. A call is the lesser of stopping and rolling over the greater, in the limit. The closeness at a target "
    "is the lowest ratio of an arrival's chance to its limit, over the highest, and it never falls as the target "
    "rises. In each row, the closeness to the power of the players after you is above the closest call, so the number "
    "holds from that target up. The lower targets are solved one by one."
)
DEAD_HEAT = (
    "With {} players or more, rolling and stopping come out exactly even in one position, so that the choice may flip "
    "from target to target, and the chances with it. These are for a player who stops there."
)


def blocks(every: Sequence[Pattern], show: NumberFormat) -> Iterator[Block]:
    yield Heading("One rule for every target")
    for games in map_reduce(every, lambda game: house_rule_of(game.rules)).values():
        largest = max(games, key=lambda game: game.rules.players)
        yield f"{_when_words(ties_of(largest.rules))} A proof covers every target from the one that it names."
        yield from _numbers(largest.seats[::-1])
        yield from _points(games, show)
        yield from _reason(largest, show)
        if show.exact:
            yield from _proofs(largest.seats[::-1])
        yield f"For {dice_words(largest.rules)}; {ties_of(largest.rules).words}."


def _when_words(ties: TieRule) -> str:
    """Return the rule that the numbers are for. It says what to do when level, which the tie rule decides."""
    if not ties.joins:
        return "Roll until you have your number or more, and are ahead."
    if ties.drawn:
        return "Once you are ahead, stop on your number or more. When you are level, the cheat sheet has the number."
    return "Roll until you have your number or more, and are level with the best or ahead."


def _numbers(by_followers: Sequence[SeatPattern]) -> Iterator[Block]:
    rows = [
        [str(followers), _number(seat.short), f"target {seat.from_target}" if seat.from_target else "not proved"]
        for followers, seat in enumerate(by_followers)
    ]
    yield Table(["Players after you", "Your number", "Proved from"], rows)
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
    yield f"In the limit of an endless target, each seat's chance of a point is a fraction{example}:"
    yield Table(["Players", *(f"Seat {seat + 1}" for seat in range(most))], rows)
    if heats := [game.rules.players for game in games if game.dead_heat]:
        yield DEAD_HEAT.format(min(heats))


def _reason(game: Pattern, show: NumberFormat) -> Iterator[Block]:
    """Yield the limit's chances near the target, counted out of the fewest turns that make the arrivals whole."""
    turns = lcm(*(chance.q for chance in game.arrival))
    turns = turns if turns <= MOST_TURNS else 100
    chances = {"Arrive there": game.arrival}
    for followers, seat in enumerate(game.seats[-2::-1][:MOST_FOLLOWERS], 1):
        chances[f"Stop, {followers} after you"] = seat.stop
        chances[f"Roll, {followers} after you"] = seat.roll
    distances = range(len(game.arrival))[::-1]
    rows = [[label, *(_whole_or(turns * row[short], show) for short in distances)] for label, row in chances.items()]
    said = [
        f"Why? Far from the target every throw is safe, so all roll until at most {distances[0]} short.",
        "As the target grows, where they arrive settles to the first row.",
    ]
    if len(game.seats) > 1 and distances[0]:
        holds = _whole_or(turns * game.seats[-2].stop[1], show)
        said += [
            "A rival who rolls to catch you lands in the same way,",
            f"so against one rival a stop 1 short wins {holds} times in {turns}.",
            "With more, it must survive each, and each rolls to their own number at least.",
            "A roll is worth the mean of what it leads to. Your number is where a stop first wins as often.",
        ]
    yield f"{' '.join(said)} The chances, out of {turns}:"
    yield Table(["Short by", *map(str, distances)], rows)


def _proofs(by_followers: Sequence[SeatPattern]) -> Iterator[Block]:
    """Yield the two fractions that settle each seat, for a reader who wants to check the proof."""
    proofs = {followers: seat.proof for followers, seat in enumerate(by_followers) if seat.proof}
    if proofs:
        yield PROOF
        rows = [
            [str(followers), str(proof.short), fraction(proof.call), str(proof.settled_from), fraction(proof.closeness)]
            for followers, proof in proofs.items()
        ]
        yield Table(["After you", "Short by", "Closest call", "Target", "Closeness"], rows)


def _whole_or(value: Rational, show: NumberFormat) -> str:
    return str(value) if value.is_integer else show.amount(value)


def records(game: Pattern) -> Iterator[Record]:
    """Return a row of the CSV for each seat."""
    return (fields_of(game.rules) | NO_TARGET | fields_of(seat, *FIGURES) for seat in game.seats)


def data(game: Pattern) -> Record:
    """Return the JSON of one game."""
    return {
        "rules": fields_of(game.rules) | NO_TARGET,
        "seats": game.seats,
        "arrival": game.arrival,
        "dead_heat": game.dead_heat,
    }
