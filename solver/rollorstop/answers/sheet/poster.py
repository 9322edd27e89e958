"""What goes on the printed sheet beside its table: an example, the risk of a throw, and which seat has the edge."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import TYPE_CHECKING, NamedTuple

from rollorstop.answers.sheet.cheat_sheet import CheatSheet, cheat_sheet
from rollorstop.answers.sheet.digest import seats_of
from rollorstop.answers.sheet.score_card import ScoreCards, score_cards
from rollorstop.answers.thinning import evenly
from rollorstop.exact.cost.round import round_work
from rollorstop.exact.cost.work import afford
from rollorstop.exact.round import solve_round
from rollorstop.exact.turn import endings
from rollorstop.game.rules import Rules, checked_games, largest_first, scoring_of, turn_of
from rollorstop.game.throw import Throw
from rollorstop.game.turn import OUT, Stops, Turn
from rollorstop.progress import tracked

if TYPE_CHECKING:
    from sympy import Rational

MOST_RISKS, MOST_FACES = 12, 9
USUAL_TABLE = 3
SHOWN_THROWS = 4


class ExampleThrow(NamedTuple):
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
    steps: tuple[ExampleThrow, ...]


class Risk(NamedTuple):
    """With so much room below the target, the next throw goes out in `ways` of `outcomes`."""

    rooms: tuple[int, int]  # inclusive
    ways: int
    outcomes: int
    dice: tuple[int, ...]  # to draw: every face of a small lone die, or else the largest throw that fits


@dataclass(frozen=True)
class Poster:
    sheet: CheatSheet
    cards: ScoreCards | None
    example: Example | None
    risks: dict[Throw, list[Risk]]  # for each kind of throw in the order of a turn, from the safest up
    scores: list[list[Rational]]  # what each seat expects, in each game of several seats where rounds score


def poster(games: Rules | Iterable[Rules]) -> Poster:
    listed = checked_games(games)
    tables = [rules for rules in listed if rules.players > 1 and scoring_of(rules).by_round]
    afford(map(round_work, largest_first(tables)), "this sheet")
    sheet = cheat_sheet(listed)
    return Poster(
        sheet,
        score_cards(sheet),
        next(filter(None, (_example_turn(sheet, rules) for rules in by_typicality(sheet))), None),
        _risks({turn_of(rules) for rules in listed}),
        [[seat.score for seat in solve_round(rules).seats] for rules in tracked(tables, "games")],
    )


def by_typicality(sheet: CheatSheet) -> list[Rules]:
    """The games, from the middle target at a table of three outwards."""
    middle = sheet.targets[len(sheet.targets) // 2]
    return sorted(sheet.seats, key=lambda rules: (abs(rules.target - middle), abs(rules.players - USUAL_TABLE)))


def _example_turn(sheet: CheatSheet, rules: Rules) -> Example | None:
    """A turn of the second seat that beats the first, if it can. None if every turn goes out."""
    turn, seats, seat = turn_of(rules), seats_of(rules), min(1, rules.players - 1)
    first = endings(turn, seats[0].policy.stops(OUT, 0)).finals
    best = min(first.keys() - {OUT}, default=OUT) if seat and scoring_of(rules).by_round else OUT
    stops = seats[seat].policy.stops(best, int(best != OUT))
    turns = list(_turns(turn, stops))
    if not turns:
        return None
    # It teaches most if it beats the best, ends by choice, and has about three throws.
    totals = max(turns, key=lambda t: (t[-1] > best, not turn.is_over(len(t)), -abs(len(t) - 3), -t[-1]))
    steps = [
        ExampleThrow(
            turn.throw_at(last).faces_for(total - last),
            total,
            rolls == len(totals),
            turn.owes(rolls) or turn.is_over(rolls),
        )
        for rolls, (last, total) in enumerate(zip([0, *totals], totals, strict=False), 1)
    ]
    earlier = max(0, len(steps) - SHOWN_THROWS)
    followers = rules.players - seat - 1
    number = sheet.summary.number(sheet.targets.index(rules.target), followers)
    return Example(rules, followers, number, best, [0, *totals][earlier], earlier, tuple(steps[earlier:]))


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


def _risks(turns: Iterable[Turn]) -> dict[Throw, list[Risk]]:
    """Given the throw, the risk depends on the room alone, so one list serves every target. A long one is thinned."""
    busts: dict[Throw, dict[int, int]] = defaultdict(dict)
    for turn in turns:
        for total in range(turn.target):
            throw = turn.throw_at(total)
            busts[throw][min(turn.target - total, throw.top)] = turn.busts[total]
    risks: dict[Throw, list[Risk]] = {}
    for throw, ways in busts.items():
        runs = [list(run) for _, run in groupby(sorted(ways, reverse=True), ways.get)]
        risks[throw] = [
            Risk((run[-1], run[0]), ways[run[0]], throw.outcomes, _dice(throw, run[-1]))
            for run in evenly(runs, MOST_RISKS)
        ]
    return risks


def shows_every_face(throw: Throw) -> bool:
    return throw.dice == 1 and len(throw.faces) <= MOST_FACES


def _dice(throw: Throw, room: int) -> tuple[int, ...]:
    if shows_every_face(throw):
        return tuple(sorted(throw.faces))
    fitting = [pips for pips in throw.ways if pips <= room]
    return throw.faces_for(fitting[-1]) if fitting else ()
