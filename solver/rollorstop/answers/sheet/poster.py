"""What goes on the printed sheet beside its table: an example, the risk of a throw, and which seat has the edge."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import TYPE_CHECKING, NamedTuple

from rollorstop.answers.sheet.cheat_sheet import CheatSheet, cheat_sheet
from rollorstop.answers.sheet.digest import seats_of
from rollorstop.answers.thinning import evenly
from rollorstop.exact.cost.round import round_work
from rollorstop.exact.cost.work import afford
from rollorstop.exact.round import solve_round
from rollorstop.exact.turn import endings
from rollorstop.game.rules import Rules, checked_games, largest_first, turn_of
from rollorstop.game.turn import OUT, Stops, Turn
from rollorstop.progress import tracked

if TYPE_CHECKING:
    from sympy import Rational

MOST_RISKS = MOST_FACES = 12
USUAL_TABLE = 3
SHOWN_THROWS = 4


class Step(NamedTuple):
    dice: tuple[int, ...]
    total: int
    stops: bool
    forced: bool


@dataclass(frozen=True)
class Example:
    """The last `steps` of a turn. `start` is the total before them, which took `earlier` throws."""

    rules: Rules
    followers: int
    number: int | None  # the player's entry in the table, if that is one number
    best: int
    start: int
    earlier: int
    steps: tuple[Step, ...]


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
        next(filter(None, map(_example_turn, by_typicality(sheet))), None),
        _risks(turn_of(largest_first(sheet.seats)[0])),
        [[seat.point for seat in solve_round(rules).seats] for rules in tracked(tables, "games")],
    )


def by_typicality(sheet: CheatSheet) -> list[Rules]:
    """The games, from the middle target at a table of three outwards."""
    middle = sheet.targets[len(sheet.targets) // 2]
    return sorted(sheet.seats, key=lambda rules: (abs(rules.target - middle), abs(rules.players - USUAL_TABLE)))


def _example_turn(rules: Rules) -> Example | None:
    """A turn of the second seat that beats the first, if it can. None if every turn goes out."""
    turn, seats, seat = turn_of(rules), seats_of(rules), min(1, rules.players - 1)
    first = endings(turn, seats[0].policy.stops(OUT, 0)).finals
    best = min(first.keys() - {OUT}, default=OUT) if seat and rules.scoring == "wins" else OUT
    stops = seats[seat].policy.stops(best, int(best != OUT))
    turns = list(_turns(turn, stops))
    if not turns:
        return None
    # It teaches most if it beats the best, ends by choice, and has about three throws.
    totals = max(turns, key=lambda t: (t[-1] > best, not turn.is_over(len(t)), -abs(len(t) - 3), -t[-1]))
    steps = [
        Step(
            turn.throw_at(last).faces_for(total - last),
            total,
            rolls == len(totals),
            turn.owes(rolls) or turn.is_over(rolls),
        )
        for rolls, (last, total) in enumerate(zip([0, *totals], totals, strict=False), 1)
    ]
    earlier = max(0, len(steps) - SHOWN_THROWS)
    number = seats[seat].stop_at
    return Example(
        rules, rules.players - seat - 1, number, best, [0, *totals][earlier], earlier, tuple(steps[earlier:])
    )


def _turns(turn: Turn, stops: Stops) -> Iterator[list[int]]:
    """The running totals of turns that do not go out: one for each final total and number of throws."""
    rolling: dict[int, list[int]] = {0: []}
    for rolls in range(1, turn.longest + 1):
        reached: dict[int, list[int]] = {}
        for total, totals in sorted(rolling.items(), reverse=True):  # near misses teach most
            for after in (total + pips for pips in turn.throw_at(total).ways if total + pips <= turn.target):
                if after not in reached:
                    reached[after] = [*totals, after]
        stopping = turn.stops_after(stops, rolls)
        yield from (totals for total, totals in reached.items() if stopping >> total & 1)
        rolling = {total: totals for total, totals in reached.items() if not stopping >> total & 1}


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
