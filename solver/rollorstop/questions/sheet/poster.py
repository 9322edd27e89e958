"""The poster adds to the cheat sheet the pattern, an example, the risk of a throw, and which seat has the edge."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import groupby, pairwise
from typing import TYPE_CHECKING, NamedTuple

from rollorstop.errors import BadValueError, TooLargeError
from rollorstop.exact.size import round_size, smaller_games
from rollorstop.exact.turn import endings
from rollorstop.game.rules import Rules, checked_games, largest_first, scoring_of, ties_of, turn_of
from rollorstop.game.throw import Throw
from rollorstop.game.turn import OUT, Stops, Turn
from rollorstop.meter import SECOND, metered, running, total_size
from rollorstop.progress import tracked
from rollorstop.questions.pattern.answer import Pattern, pattern, pattern_size
from rollorstop.questions.round import solve_round
from rollorstop.questions.sheet.answer import CheatSheet, cheat_sheet
from rollorstop.questions.sheet.digest import seats_of
from rollorstop.questions.sheet.score_card import ScoreCards
from rollorstop.show.thinning import evenly

if TYPE_CHECKING:
    from sympy import Rational

PATTERN_WORK = 2 * SECOND  # after which the sheet does without the pattern
MOST_RISKS = 12  # that are shown for one kind of throw
MOST_FACES = 9  # of a die that is drawn face by face
USUAL_TABLE = 3  # the players at which examples are set, where the sheet has that size
IDEAL_THROWS = 3  # in the example: enough to show both rolling on and stopping
SHOWN_THROWS = 4  # of a longer example, which are its last


class ExampleThrow(NamedTuple):
    """One throw of the example: the `dice` as they fell, the `total` after it, and whether the player then `stops`."""

    dice: tuple[int, ...]
    total: int
    stops: bool
    forced: bool  # the rules left no choice

    @property
    def before(self) -> int:
        """The total before the throw."""
        return self.total - sum(self.dice)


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
    """The risk of a throw with so much room below the target: it goes out in `ways` of `outcomes`."""

    rooms: tuple[int, int]  # inclusive
    ways: int
    outcomes: int
    dice: tuple[int, ...]  # to draw: every face of a small lone die, or else the largest throw that fits


@dataclass(frozen=True)
class Poster:
    """All that is printed: the cheat sheet, and what goes around it."""

    sheet: CheatSheet
    pattern: Pattern | None  # at the largest table
    cards: ScoreCards | None
    example: Example | None
    risks: dict[Throw, list[Risk]]  # for each kind of throw in the order of a turn, from the safest up
    scores: list[list[Rational]]  # what each seat expects, in each game of several seats where rounds score


def poster(games: Rules | Iterable[Rules]) -> Poster:
    """Return the poster of one game, or of several that differ only in target and players."""
    listed = checked_games(games)
    tables = [rules for rules in listed if rules.players > 1 and scoring_of(rules).by_round]
    size = total_size(round_size(rules).times(2) for rules in largest_first(tables))  # for the sheet, and the scores
    with metered("this sheet", size, lambda: smaller_games(listed)):
        sheet = cheat_sheet(listed)
        scores = [[seat.score for seat in solve_round(rules).seats] for rules in tracked(tables, "games")]
    return Poster(
        sheet,
        pattern=_quick_pattern(replace(sheet.rules, players=sheet.players[-1])),
        cards=sheet.printed_cards,
        example=next(filter(None, (_example(sheet, rules) for rules in by_typicality(sheet))), None),
        risks=_risks({turn_of(rules) for rules in listed}),
        scores=scores,
    )


def _quick_pattern(rules: Rules) -> Pattern | None:
    """Return the pattern, or None if these rules have none or it is not quick to prove."""
    if pattern_size(rules).operations <= PATTERN_WORK:
        with suppress(BadValueError, TooLargeError), running(PATTERN_WORK):
            return pattern(rules)[0]
    return None


def by_typicality(sheet: CheatSheet) -> list[Rules]:
    """Return the sheet's games, from the middle target at a table of three outwards."""
    middle = sheet.targets[len(sheet.targets) // 2]
    return sorted(sheet.seats, key=lambda rules: (abs(rules.target - middle), abs(rules.players - USUAL_TABLE)))


def _example(sheet: CheatSheet, rules: Rules) -> Example | None:
    """Return a turn of the second seat that beats the first if it can, or None if every turn goes out.

    The first seat has stopped on its lowest total, unless that leaves no chance.
    A lone player has only their own turn to show.
    """
    turn = turn_of(rules)
    seats = seats_of(rules)
    seat = min(1, rules.players - 1)
    best = OUT
    if seat and scoring_of(rules).by_round:
        first_finals = endings(turn, seats[0].policy.stops(OUT, 0)).finals
        unbeatable = set() if ties_of(rules).joins else {rules.target}
        best = min(first_finals.keys() - {OUT} - unbeatable, default=OUT)
    stops = seats[seat].policy.stops(best, 0 if best == OUT else 1)
    paths = list(_standing_paths(turn, stops))
    if not paths:
        return None
    # A turn teaches most if it beats the best, ends by choice, is of a good length, and stops low.
    totals = max(
        paths,
        key=lambda path: (path[-1] > best, not turn.is_over(len(path)), -abs(len(path) - IDEAL_THROWS), -path[-1]),
    )
    steps = [
        ExampleThrow(
            dice=turn.throw_at(before).faces_for(total - before),
            total=total,
            stops=rolls == len(totals),
            forced=turn.owes(rolls) or turn.is_over(rolls),
        )
        for rolls, (before, total) in enumerate(pairwise([0, *totals]), 1)
    ]
    earlier = max(0, len(steps) - SHOWN_THROWS)
    followers = rules.players - seat - 1
    return Example(
        rules=rules,
        followers=followers,
        number=sheet.digest.number(sheet.targets.index(rules.target), followers),
        best=best,
        start=[0, *totals][earlier],
        earlier=earlier,
        steps=tuple(steps[earlier:]),
    )


def _standing_paths(turn: Turn, stops: Stops) -> Iterator[list[int]]:
    """Yield the running totals of turns that do not go out: one path for each final total and number of throws."""
    rolling: dict[int, list[int]] = {0: []}
    for rolls in range(1, turn.longest + 1):
        reached: dict[int, list[int]] = {}
        for before, path in sorted(rolling.items(), reverse=True):  # near misses teach most
            for pips in turn.throw_at(before).ways:
                total = before + pips
                if total <= turn.target and total not in reached:
                    reached[total] = [*path, total]
        stopping = turn.stops_after(stops, rolls)
        yield from (path for total, path in reached.items() if stopping >> total & 1)
        rolling = {total: path for total, path in reached.items() if not stopping >> total & 1}


def _risks(turns: Iterable[Turn]) -> dict[Throw, list[Risk]]:
    """Return the risks of each kind of throw, from the safest up. A long list is thinned.

    Given the throw, the risk depends on the room alone, so one list serves every target.
    """
    busts: dict[Throw, dict[int, int]] = defaultdict(dict)
    for turn in turns:
        for total in range(turn.target):
            throw = turn.throw_at(total)
            busts[throw][min(turn.target - total, throw.top)] = turn.busts[total]
    risks: dict[Throw, list[Risk]] = {}
    for throw, ways_by_room in busts.items():
        runs = [list(rooms) for _, rooms in groupby(sorted(ways_by_room, reverse=True), ways_by_room.get)]
        risks[throw] = [
            Risk(
                rooms=(rooms[-1], rooms[0]),
                ways=ways_by_room[rooms[0]],
                outcomes=throw.outcomes,
                dice=_dice_to_draw(throw, rooms[-1]),
            )
            for rooms in evenly(runs, MOST_RISKS)
        ]
    return risks


def shows_every_face(throw: Throw) -> bool:
    """Return whether a risk of this throw is drawn as all the faces of its one die."""
    return throw.dice == 1 and len(throw.faces) <= MOST_FACES


def _dice_to_draw(throw: Throw, room: int) -> tuple[int, ...]:
    """Return every face of a small lone die, or else the dice of the largest throw that fits the room, if any does."""
    if shows_every_face(throw):
        return tuple(sorted(throw.faces))
    fitting = [pips for pips in throw.ways if pips <= room]
    return throw.faces_for(fitting[-1]) if fitting else ()
