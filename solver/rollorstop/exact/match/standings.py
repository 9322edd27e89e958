"""The standings that a match must tell apart, how a turn changes them, and what a round then adds."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache, partial

import numpy as np

from rollorstop.exact.arrays import Array, unique_columns
from rollorstop.exact.match.agents import StrategyProfile
from rollorstop.exact.match.scoreboards import tie_scale
from rollorstop.exact.survival import TRANSITION
from rollorstop.exact.turn import endings
from rollorstop.game.match import LookedAt
from rollorstop.game.round import Gains, Referee, Standing
from rollorstop.game.round_arrays import StandingArrays
from rollorstop.game.rules import ties_of
from rollorstop.game.ties import TIES
from rollorstop.game.turn import OUT
from rollorstop.meter import charge, charge_arrays, charge_products


@dataclass(frozen=True)
class Standings:
    """The standings of one match. Like its boards they are canonical: they keep only what can matter."""

    referee: Referee
    looks_at: LookedAt

    @classmethod
    def of(cls, profile: StrategyProfile) -> "Standings":
        """Return the standings of a match as it is played.

        If its agents were made for another tie rule, all leaders count as takers, which tells the takers under both.
        """
        referee = profile.referee
        if referee.ties != ties_of(profile.match.rules):
            referee = replace(referee, ties=TIES["all"])
        return cls(referee, profile.match.looks_at)

    def canonical(self, standing: Standing, is_over: bool = False) -> Standing:
        """Return the standing without what nobody looks at. Once the round `is_over`, only what scores is left."""
        scoring = self.referee.scoring
        takers = standing.takers if scoring.by_round else 0
        if is_over:
            has_bonus = scoring.for_round(standing.best) != scoring.for_round(OUT)
            return Standing(standing.best if has_bonus else OUT, 0, takers)
        if not self.looks_at.best:
            return Standing()
        return Standing(standing.best, standing.leaders if self.looks_at.leaders else min(standing.leaders, 1), takers)

    def after_finals(self, finals: Sequence[int]) -> Standing:
        """Return the standing once the first seats have ended on these totals."""
        return self.canonical(self.referee.standing_after(finals), is_over=len(finals) == self.referee.players)


@lru_cache(maxsize=32)
def next_standings(
    standings: Standings, earlier: tuple[Standing, ...], seat: int, finals: tuple[int, ...]
) -> tuple[tuple[Standing, ...], Array]:
    """Return the standings after a turn, rising, and the number among them for each final and earlier standing."""
    referee = standings.referee
    charge(TRANSITION * len(earlier))
    charge_arrays(10 * 8 * len(finals) * len(earlier))  # for three fields, and the steps to them
    after = np.reshape(StandingArrays(*np.array(earlier).T).after(seat, np.c_[list(finals)], referee.ties), (3, -1))
    index, inverse = unique_columns(after)
    canonical = [
        standings.canonical(Standing(*each), seat == referee.players - 1) for each in after[:, index].T.tolist()
    ]
    numbers = {standing: number for number, standing in enumerate(sorted(set(canonical)))}
    return tuple(numbers), np.array([numbers[standing] for standing in canonical])[inverse].reshape(len(finals), -1)


def awards(referee: Referee, standing: Standing) -> dict[Gains, int]:
    """Return what the end of a round adds after this standing, with weights that have the same sum after any."""
    ties = referee.ties
    equally_likely = referee.awards(standing._replace(takers=ties.takers_among(standing.takers)))
    charge(TRANSITION * len(equally_likely))
    weight = tie_scale(referee.players) // len(equally_likely) if ties.drawn else 1
    return dict.fromkeys(equally_likely, weight)


def round_gains(profile: StrategyProfile, round: int, before: Sequence[int] = ()) -> dict[Gains, int]:
    """Return the weight of each way in which the rest of a round adds to the scores, if nobody looks at them."""
    standings = Standings.of(profile)
    bits = profile.turn.scale.bit_length()
    reached = {(standings.after_finals(before), (0,) * len(before)): 1}
    for seat in range(len(before), profile.referee.players):
        met = list(dict.fromkeys(standing for standing, _ in reached))
        stops = dict(zip(met, profile.stops(round, seat, met), strict=True))
        canonical = cache(partial(standings.canonical, is_over=seat == profile.referee.players - 1))
        after: dict[tuple[Standing, Gains], int] = defaultdict(int)
        for (standing, gains), chance in reached.items():
            finals = endings(profile.turn, stops[standing]).finals
            charge(TRANSITION * len(finals))
            charge_products(len(finals), bits * seat, bits)
            for final, weight in finals.items():
                later, gain = standings.referee.after(standing, seat, final)
                after[canonical(later), (*gains, gain)] += chance * weight
        reached = after
    weights: dict[Gains, int] = defaultdict(int)
    for (standing, gains), chance in reached.items():
        for points, weight in awards(profile.referee, standing).items():
            weights[tuple(map(sum, zip(gains, points, strict=True)))] += chance * weight
    return weights
