"""One turn of best play, to show how the cheat sheet is used."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from rollorstop.answers.sheet.digest import seats_of
from rollorstop.exact.turn import endings
from rollorstop.game.rules import Rules, turn_of
from rollorstop.game.turn import OUT, Stops, Turn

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


def example_turn(rules: Rules) -> Example | None:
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
