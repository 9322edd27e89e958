"""The standings that a match must tell apart, how a turn changes them, and what a round then adds."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache, lru_cache
from math import lcm
from typing import NamedTuple

import numpy as np

from rollorstop.exact.arrays import Array
from rollorstop.exact.match.agents import Lineup
from rollorstop.exact.turn import endings
from rollorstop.game.rules import scoring_of, ties_of
from rollorstop.game.standing import Standing, standing_after
from rollorstop.game.ties import TIES
from rollorstop.game.turn import OUT

Gains = tuple[int, ...]  # what the end of a round adds, by seat


class StandingsAfter(NamedTuple):
    """The `standings` after a step, and the `number` among them for each outcome and earlier standing."""

    standings: tuple[Standing, ...]
    number: Array
    kinds: Array  # of the earlier standings: the same lead, and the same outcomes that lead to one next standing


class Memory(NamedTuple):
    """What must be remembered of a standing. Takers under the `ties` "all" tell those under any other rule."""

    ties: str
    by_round: bool
    best: bool
    leaders: bool
    bonus_at: int | None  # the best that must be told from the others when the round is over

    @classmethod
    def of(cls, lineup: Lineup) -> "Memory":
        rules, scoring = lineup.match.rules, scoring_of(lineup.match.rules)
        tracked_ties = rules.ties if lineup.ties == ties_of(rules) else "all"
        bonus_at = rules.target if scoring.for_round(rules.target) != scoring.for_round(OUT) else None
        return cls(tracked_ties, scoring.by_round, lineup.sight.best, lineup.sight.leaders, bonus_at)

    def after(self, finals: Sequence[int]) -> Standing:
        return self.canonical(standing_after(finals, TIES[self.ties]))

    def canonical(self, standing: Standing, over: bool = False) -> Standing:
        best, leaders, takers = standing
        if over:
            return Standing(best if best == self.bonus_at else OUT, 0, takers) if self.by_round else Standing()
        if not self.best:
            return Standing()
        return Standing(best, leaders if self.leaders else min(leaders, 1), takers if self.by_round else 0)


@lru_cache(maxsize=32)
def standings_after(
    memory: Memory, standings: tuple[Standing, ...], seat: int, finals: tuple[int, ...], last: bool
) -> StandingsAfter:
    ties = TIES[memory.ties]
    canonical = cache(lambda standing: memory.canonical(standing, last))
    rows = [[canonical(each.after(seat, final, ties)) for each in standings] for final in finals]
    index = {standing: place for place, standing in enumerate(sorted({each for row in rows for each in row}))}
    after = np.array([[index[each] for each in row] for row in rows])
    kinds: dict[tuple[int, ...], int] = {}
    kind_of = []
    for standing, column in zip(standings, after.T.tolist(), strict=True):
        firsts: dict[int, int] = {}
        pattern = (firsts.setdefault(each, len(firsts)) for each in column)
        kind_of.append(kinds.setdefault((standing.best, standing.leaders, *pattern), len(kinds)))
    return StandingsAfter(tuple(index), after, np.array(kind_of, np.int32))


def awards(lineup: Lineup, standing: Standing) -> dict[Gains, int]:
    """What the end of a round adds after this standing, with weights that have the same sum after any."""
    ties, seats = lineup.ties, range(lineup.match.rules.players)
    points = scoring_of(lineup.match.rules).for_round(standing.best)
    scorers = ties.awards(ties.takers_among(standing.takers))
    weight = (lcm(*range(1, len(seats) + 1)) if ties.drawn else 1) // len(scorers)
    return {tuple(points * (each >> seat & 1) for seat in seats): weight for each in scorers}


def round_gains(lineup: Lineup, round: int, before: Sequence[int] = ()) -> dict[Gains, int]:
    """The weight of each way in which the rest of a round adds to the scores, if nobody looks at them."""
    memory, scoring, players = Memory.of(lineup), scoring_of(lineup.match.rules), lineup.match.rules.players
    reached = {(memory.after(before), (0,) * len(before)): 1}
    for seat in range(len(before), players):
        standings = list(dict.fromkeys(standing for standing, _ in reached))
        stops = dict(zip(standings, lineup.stops(round, seat, standings), strict=True))
        after: dict[tuple[Standing, Gains], int] = defaultdict(int)
        for (standing, added), chance in reached.items():
            for final, weight in endings(lineup.turn, stops[standing]).finals.items():
                later = memory.canonical(standing.after(seat, final, TIES[memory.ties]), seat == players - 1)
                after[later, (*added, scoring.for_turn(final))] += chance * weight
        reached = after
    gains: dict[Gains, int] = defaultdict(int)
    for (standing, added), chance in reached.items():
        for points, weight in awards(lineup, standing).items():
            gains[tuple(map(sum, zip(added, points, strict=True)))] += chance * weight
    return gains
