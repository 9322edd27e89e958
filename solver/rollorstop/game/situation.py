"""What a user's own strategy or play sees, and where it therefore stops."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from itertools import accumulate
from operator import xor
from typing import Any

from rollorstop.errors import BadValueError
from rollorstop.game.asking import Asker
from rollorstop.game.checks import is_bool
from rollorstop.game.turn import Stops, Totals, Turn
from rollorstop.meter import charge
from rollorstop.text import shown

ASKING = 15  # operations, to ask a user's function once


@dataclass(frozen=True, slots=True)
class Situation:
    """What a strategy or play of your own sees when the rules leave it a choice. It returns True to stop.

    Attributes:
        seat: the place in the order of play, from 1.
        total: the total so far.
        best: the highest total standing, or 0.
        leaders: how many hold it.
        rolls: the throws so far.
        target: the highest total that is not out.
        player, round, rounds: for a play, who is playing and in which round of how many, all from 1.
        scores: for a play, by player as the turn begins: totals of this round count already, its points not yet.

    >>> def stubborn(situation):
    ...     return situation.total > situation.best
    >>> stubborn(Situation(seat=2, total=8, best=8, leaders=1, rolls=2, target=9))
    False
    """

    seat: int
    total: int
    best: int
    leaders: int
    rolls: int
    target: int
    player: int | None = None
    round: int | None = None
    rounds: int | None = None
    scores: tuple[int, ...] | None = None


class _WatchedSlot:
    """A slot that counts how often it is read. An answer given without reading it holds for any value in it."""

    def __init__(self, slot: Any) -> None:
        self._slot = slot
        self.reads = 0

    def __get__(self, situation: object, owner: type | None = None) -> Any:
        self.reads += 1
        return self._slot.__get__(situation, owner)

    def __set__(self, situation: object, value: object) -> None:
        self._slot.__set__(situation, value)


ROLLS = _WatchedSlot(vars(Situation)["rolls"])
Situation.rolls = ROLLS  # type: ignore[misc, assignment]


def asker_of(option: str, function: Callable[[Situation], object]) -> Asker[bool]:
    """Return a function that asks whether a user's own, which was given as this `option`, stops."""

    def checked(situation: Situation) -> bool:
        answer = function(situation)
        if not is_bool(answer):  # a forgotten return, "roll" or the index of an action would pass for a decision
            raise BadValueError(f"`{option}` must return True to stop or False to roll, not {shown(answer)}")
        return bool(answer)

    return Asker(f"`{option}`", checked)


class OwnFunction:
    """A user's function of a `Situation`, which was given as this `option`, in turns under some rules."""

    def __init__(self, option: str, function: Callable[[Situation], object], turn: Turn) -> None:
        self._turn = turn
        self._stops_at = asker_of(option, function)

    def stops(self, seat: int, best: int, leaders: int, *in_a_match: Any) -> Stops:
        """Return where the function stops, in a turn that begins so. `in_a_match` are the last fields of its situation.

        On each total it is asked for every count of throws, unless it answers without looking at the count.
        """
        turn = self._turn
        charge(ASKING * len(turn.choices_by_total))
        changes: dict[int, Totals] = defaultdict(int)  # the totals on which the answer changes, by count of throws
        for total, counts in reversed(turn.choices_by_total.items()):  # the telling ones first, for the asker
            stopped = False
            for rolls in counts:
                reads = ROLLS.reads
                stops = self._stops_at(Situation(seat, total, best, leaders, rolls, turn.target, *in_a_match))
                if stops != stopped:
                    changes[turn.min_rolls if rolls == counts[0] else rolls] |= 1 << total
                if ROLLS.reads == reads:
                    break
                charge(ASKING)
                stopped = stops
        told_apart = range(turn.min_rolls, max([*changes, *turn.choice_rolls], default=0) + 1)
        return tuple(accumulate((changes[rolls] for rolls in told_apart), xor))
