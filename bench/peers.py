"""The benchmark's tasks in rollorstop, icepool and dyce. `python peers.py LIBRARY TASK` runs one of them.

The peers' solvers are one program over either library's dice: memoised backward induction, in which a position's
value is a die of outcomes. The task "rounds" solves each game on its own, as one would first write it. In "tuned"
the peers borrow this project's shortcuts: table sizes share their later seats, and totals above the best are solved
once. In "match" they count only the lead, and do not play a decided match on.
"""

import json
import sys
import time
from fractions import Fraction
from functools import cache

TARGETS, TABLES = range(9, 16), range(2, 7)
MATCH_TARGET, MATCH_ROUNDS = 15, 10


class Icepool:
    def __init__(self):
        import icepool

        self.d6, self.die = icepool.d6, icepool.Die

    def sure(self, outcome):
        return self.die([outcome])

    def then(self, die, following):
        return die.map(following, star=False).simplify()

    def chance(self, die, outcome):
        return die.probability(outcome)


class Dyce:
    def __init__(self):
        import warnings

        import dyce

        warnings.simplefilter("ignore")  # `expand` is marked experimental
        self.d6, self.die, self.expand = dyce.H(6), dyce.H, dyce.expand

    def sure(self, outcome):
        return self.die({outcome: 1})

    def then(self, die, following):
        return self.expand(lambda result: following(result.outcome), die, min_path_probability=Fraction(0))

    def chance(self, die, outcome):
        return Fraction(die.get(outcome, 0), die.total)


def peer_rounds(dice):
    return [points for target in TARGETS for size in TABLES for points in _rounds_at(dice, target, [size], False)]


def peer_tuned(dice):
    return [points for target in TARGETS for points in _rounds_at(dice, target, TABLES, True)]


def _rounds_at(dice, target, tables, tuned):
    @cache
    def final_best(best, seats):
        """The best once so many more seats have played."""
        return (
            dice.then(turn(0, best, seats - 1)[0], lambda final: final_best(max(best, final), seats - 1))
            if seats
            else dice.sure(best)
        )

    @cache
    def worth(final, best, followers):
        return dice.chance(final_best(final, followers), final) if final >= max(best, 1) else 0

    @cache
    def turn(total, best, followers):
        """The final totals from here, and the chance of a point."""
        if total > target:
            return dice.sure(0), 0
        if tuned and 0 < best <= total:
            return turn(total, 0, followers)
        rolled = sum(turn(total + face, best, followers)[1] for face in range(1, 7)) / Fraction(6)
        stopped = worth(total, best, followers)
        if total and (stopped > rolled or (stopped == rolled and total + 6 > target)):
            return dice.sure(total), stopped
        return dice.then(dice.d6, lambda face: turn(total + face, best, followers)[0]), rolled

    for players in tables:
        bests, points = dice.sure(0), []
        for followers in reversed(range(players)):
            points.append(sum(dice.chance(bests, best) * turn(0, best, followers)[1] for best in bests))
            bests = dice.then(bests, lambda b, f=followers: dice.then(turn(0, b, f)[0], lambda final: max(b, final)))
        yield points


def peer_match(dice):
    """Two players add up totals. A position's die gives player 1's share of the match in halves."""
    movers = [(seat + number) % 2 for number in range(MATCH_ROUNDS) for seat in range(2)]

    @cache
    def before_turn(turns, lead):
        reach = [movers[turns:].count(player) * MATCH_TARGET for player in range(2)]
        if turns == len(movers) or lead > reach[1] or -lead > reach[0]:
            return dice.sure((lead > 0) + (lead >= 0))
        sign, values = 1 - 2 * movers[turns], {}
        out = before_turn(turns + 1, lead)
        for total in range(MATCH_TARGET, -1, -1):
            rolled = dice.then(dice.d6, lambda face, total=total: values.get(total + face, out))
            stopped = before_turn(turns + 1, lead + sign * total)
            gain = sign * (share(rolled) - share(stopped))
            values[total] = stopped if total and (gain < 0 or (gain == 0 and total >= MATCH_TARGET - 4)) else rolled
        return values[0]

    def share(die):
        return dice.chance(die, 2) + dice.chance(die, 1) / 2

    first = share(before_turn(0, 0))
    return [[first, 1 - first]]


def prepared(library, task):
    """The task as a function, with its imports done."""
    if library != "rollorstop":
        dice = {"icepool": Icepool, "dyce": Dyce}[library]()
        return lambda: {"rounds": peer_rounds, "tuned": peer_tuned, "match": peer_match}[task](dice)
    import sympy  # noqa: F401 (the first answer would import it)

    from rollorstop import Rules, solve_round

    if task == "match":
        from rollorstop import solve_match  # which loads NumPy

        return lambda: [solve_match(Rules(MATCH_TARGET, 2, scoring="totals"), MATCH_ROUNDS).shares]
    return lambda: [[seat.point for seat in solve_round(Rules(t, n)).seats] for t in TARGETS for n in TABLES]


if __name__ == "__main__":
    solve, start = prepared(*sys.argv[1:]), time.perf_counter()
    answers = solve()
    seconds = time.perf_counter() - start
    print(json.dumps({"seconds": seconds, "answers": [list(map(str, each)) for each in answers]}))
