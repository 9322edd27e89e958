"""Where rounds score, a few policies are best nearly everywhere. Proving a guess spares a turn its recurrence.

A policy is best if no single changed decision gains. Under a fixed policy, what each change would lose is linear
in the worths of the endings, so one product of matrices tests all changes in many turns. A change that loses
nothing must be one away from the habit, since exact ties go to the habit.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache

import numpy as np

from rollorstop.exact.arrays import Array
from rollorstop.exact.choices import UNSURE, Chooser
from rollorstop.exact.match.outlooks import RoundedOutlook
from rollorstop.exact.match.steps import Block, Step
from rollorstop.exact.turn import endings_from
from rollorstop.game.ties import members
from rollorstop.game.turn import Stops, Turn

MOST_CHOICES = 64  # in a turn: beyond, the matrix costs more than the recurrence
WORTH_TRYING = 0.05  # a policy that was best this often a round later

Alike = tuple[tuple[int, ...], ...]  # the finals, in groups that are worth the same


def proven_guesses(chooser: Chooser, step: Step, after: RoundedOutlook, player: int, later: Step | None) -> Array:
    """By position, the number of the best stops, or UNSURE. `later` is the same seat's turn a round later."""
    turn, taken = chooser.turn, np.full((len(step.standings), step.boards.shape[1]), UNSURE, np.int32)
    if step.moves or sum(map(int.bit_count, turn.choices)) > MOST_CHOICES:
        return taken.ravel()
    own = after.shares[after.players.index(player), None]
    for block in step.blocks():
        habit, here = chooser.habits[block.standings.start], taken[block]
        alike = tuple(map(tuple, step.alike(np.arange(turn.target + 1), block)))
        worths = np.empty((len(alike), *here.shape))
        for row, finals in zip(worths, alike, strict=True):
            row[:] = step.ahead(own, finals[0], block)[0]
        for stops in dict.fromkeys([habit, *_taken_later(step, block, later)]):
            proven = _is_best(_losses(turn, stops, habit, alike), worths.reshape(len(alike), -1), after.error)
            np.copyto(here, chooser.number(stops), where=proven.reshape(here.shape))
    return taken.ravel()


def _taken_later(step: Step, block: Block, later: Step | None) -> Iterator[Stops]:
    if later and len(later.standings) == len(step.standings):
        counts = np.bincount(later.taken.reshape(len(step.standings), -1)[block.standings.start, ::7])
        yield from (later.stops[index] for index in np.flatnonzero(counts > WORTH_TRYING * counts.sum()))


def _is_best(losses: Sequence[Array], worths: Array, error: float) -> Array:
    """The worths are floats from 0 up, each within a relative `error`, and none can underflow."""
    margin = 4 * (error + (len(worths) + 3) * 2.0**-52)  # on each term, for its own error and the sum's
    from_habit, to_habit = (rows - margin * np.abs(rows) for rows in losses)
    proven: Array = (from_habit @ worths).min(axis=0, initial=0) >= 0
    if len(to_habit):
        proven &= (to_habit @ worths).min(axis=0) > 0
    return proven


@lru_cache(maxsize=1024)
def _losses(turn: Turn, stops: Stops, habit: Stops, alike: Alike) -> list[Array]:
    """For the changes away from the habit, and for those to it: the loss of each for each unit of worth.

    Terms that cancel do so in integers. A change away from the habit that can never gain is left out.
    """
    from_habit, to_habit = set(), set()
    for choice, total, change in _changes(turn, stops):
        row = tuple(sum(change.get(final, 0) for final in finals) for finals in alike)
        if (stops[choice] ^ habit[choice]) >> total & 1:
            to_habit.add(row)
        elif min(row) < 0:
            from_habit.add(row)
    return [
        np.array([[weight / turn.scale for weight in row] for row in rows]).reshape(-1, len(alike))
        for rows in (from_habit, to_habit)
    ]


@lru_cache(maxsize=256)
def _changes(turn: Turn, stops: Stops) -> list[tuple[int, int, dict[int, int]]]:
    """For each choice and total, the weight of each final under these stops, less that under the other action."""
    changes = []
    for choice, rolls in enumerate(turn.choice_rolls):
        for total in members(turn.choices[choice]):
            by_rolling = endings_from(turn, stops, total, rolls).finals | {total: -turn.scale}
            sign = -1 if stops[choice] >> total & 1 else 1
            changes.append((choice, total, {final: sign * weight for final, weight in by_rolling.items()}))
    return changes
