"""Where rounds score, a few policies are best nearly everywhere. Proving a guess spares a turn its recurrence.

A policy is best if no single changed decision gains. Under a fixed policy, what each change would lose is linear
in the worths of the endings, so one product of matrices tests all changes in many turns. A change that loses
nothing must be one away from the habit, since exact ties go to the habit.
"""

from functools import lru_cache

import numpy as np

from rollorstop.exact.arrays import Array
from rollorstop.exact.match.best_stops import UNSURE, StopFinder
from rollorstop.exact.match.steps import Alike, Step
from rollorstop.exact.match.values import FloatValues
from rollorstop.exact.turn import endings_from
from rollorstop.game.ties import members
from rollorstop.game.turn import Stops, Turn

MOST_CHOICES = 64  # in a turn: beyond, the matrix costs more than the recurrence
WORTH_TRYING = 0.05  # a policy that was best this often a round later


def proven_guesses(finder: StopFinder, step: Step, after: FloatValues, player: int, later: Step | None) -> Array:
    """Return the number of the best stops by standing and board, or UNSURE.

    The guesses are the habit, and what was often best in `later`, the same seat's turn in the next round.
    """
    turn = finder.turn
    taken = np.full(step.shape, UNSURE, np.int32)
    if step.moves or sum(map(int.bit_count, turn.choices)) > MOST_CHOICES:
        return taken
    own = after.shares[after.players.index(player), None]
    for block in step.blocks():
        habit = finder.habits[block.standings.start]
        guesses = [habit]
        if later and later.standings == step.standings:
            counts = np.bincount(later.taken.reshape(later.shape)[block.standings.start])
            guesses += [later.stops[index] for index in np.flatnonzero(counts > WORTH_TRYING * counts.sum())]
        alike = step.alike(range(turn.target + 1), block)
        worths = np.empty((len(alike), *taken[block].shape))
        for row, finals in zip(worths, alike, strict=True):
            row[:] = step.ahead(own, finals[0], block)[0]
        for stops in dict.fromkeys(guess for guess in guesses if len(guess) == len(habit)):  # not a user's own count
            is_best = _is_best(_losses(turn, stops, habit, alike), worths.reshape(len(alike), -1), after.error)
            np.copyto(taken[block], finder.number(stops), where=is_best.reshape(worths.shape[1:]))
    return taken


def _is_best(losses: list[Array], worths: Array, error: float) -> Array:
    """Return whether no change from the habit can gain, and each change to it surely loses, for each column of worths.

    The worths are floats from 0 up, each within a relative `error`, and none can underflow.
    """
    margin = 4 * (error + (len(worths) + 3) * 2.0**-52)  # on each term, for its own error and the sum's
    least_from, least_to = ((rows - margin * abs(rows)) @ worths for rows in losses)
    is_best: Array = (least_from >= 0).all(axis=0) & (least_to > 0).all(axis=0)
    return is_best


@lru_cache(maxsize=1024)
def _losses(turn: Turn, stops: Stops, habit: Stops, alike: Alike) -> list[Array]:
    """Return what each change away from the habit, and each change to it, loses for each unit of each worth.

    Terms that cancel do so in integers. A change away from the habit that can never gain is left out.
    """
    from_habit = set()
    to_habit = set()
    for choice, rolls in enumerate(turn.choice_rolls):
        for total in members(turn.choices[choice]):
            gain_of_rolling = _by_rolling(turn, stops, total, rolls).finals | {total: -turn.scale}
            sign = -1 if stops[choice] >> total & 1 else 1
            loss = tuple(sign * sum(gain_of_rolling.get(final, 0) for final in finals) / turn.scale for finals in alike)
            if (stops[choice] ^ habit[choice]) >> total & 1:
                to_habit.add(loss)
            elif min(loss) < 0:
                from_habit.add(loss)
    return [np.reshape(list(losses), (-1, len(alike))) for losses in (from_habit, to_habit)]


_by_rolling = lru_cache(maxsize=4096)(endings_from)
