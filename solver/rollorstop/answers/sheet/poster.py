"""What goes on the printed sheet beside its table: an example, the risk of a throw, and which seat has the edge."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby
from typing import TYPE_CHECKING, NamedTuple

from rollorstop.answers.sheet.cheat_sheet import CheatSheet, cheat_sheet
from rollorstop.answers.sheet.example import Example, example_turn
from rollorstop.answers.thinning import evenly
from rollorstop.exact.cost.round import round_work
from rollorstop.exact.cost.work import afford
from rollorstop.exact.round import solve_round
from rollorstop.game.rules import Rules, checked_games, largest_first, turn_of
from rollorstop.game.turn import Turn
from rollorstop.progress import tracked

if TYPE_CHECKING:
    from sympy import Rational

MOST_RISKS = MOST_FACES = 12
USUAL_TABLE = 3


class Risk(NamedTuple):
    """With so much room below the target, the next throw goes out in `ways` of `outcomes`."""

    rooms: tuple[int, int]  # inclusive
    ways: int
    outcomes: int
    dice: tuple[int, ...]  # to draw: every face of a small lone die, or else the largest throw that fits


@dataclass(frozen=True)
class Poster:
    sheet: CheatSheet
    example: Example | None
    risks: list[Risk]  # from the safest up
    points: list[list[Rational]]  # by seat, for each game with more than one


def poster(games: Rules | Iterable[Rules]) -> Poster:
    listed = checked_games(games)
    tables = [rules for rules in listed if rules.players > 1]
    afford(map(round_work, largest_first(tables)), "this sheet")
    sheet = cheat_sheet(listed)
    return Poster(
        sheet,
        next(filter(None, map(example_turn, by_typicality(sheet))), None),
        _risks(turn_of(largest_first(sheet.seats)[0])),
        [[seat.point for seat in solve_round(rules).seats] for rules in tracked(tables, "games")],
    )


def by_typicality(sheet: CheatSheet) -> list[Rules]:
    """The games, from the middle target at a table of three outwards."""
    middle = sheet.targets[len(sheet.targets) // 2]
    return sorted(sheet.seats, key=lambda rules: (abs(rules.target - middle), abs(rules.players - USUAL_TABLE)))


def _risks(turn: Turn) -> list[Risk]:
    """The risk depends on the room alone, so one list serves every target. A long one is thinned out evenly."""
    rooms = range(min(turn.target, turn.top_throw), 0, -1)
    runs = [(ways, [*run]) for ways, run in groupby(rooms, lambda room: turn.busts[turn.target - room])]
    return [
        Risk((run[-1], run[0]), *turn.risk(turn.target - run[-1]), _dice(turn, run[-1]))
        for _, run in evenly(runs, MOST_RISKS)
    ]


def shows_every_face(turn: Turn) -> bool:
    return turn.dice == 1 and len(turn.faces) <= MOST_FACES


def _dice(turn: Turn, room: int) -> tuple[int, ...]:
    if shows_every_face(turn):
        return tuple(sorted(turn.faces))
    throw = turn.throw_at(turn.target - room)
    return throw.faces_for(room) if room in throw.ways else ()
