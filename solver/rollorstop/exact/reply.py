"""A seat's best stops in one round, against whatever lead it meets.

Going out is worth nothing, whatever the best is. So from the best up, rolling is worth what it is with nobody
standing, and one solved turn serves every lead. Below the best a stop is worth nothing, so the seat rolls while it
has any chance left. Where both choices are worth the same, it rolls only if that is safe.
"""

from collections.abc import Sequence
from functools import lru_cache

from rollorstop.exact.survival import SurvivalChance
from rollorstop.exact.turn import charge_values, roll_values
from rollorstop.game.scoring import Scoring
from rollorstop.game.strategy import Policy
from rollorstop.game.turn import Stops, Totals, Turn
from rollorstop.meter import charge, charge_products


def best_against(turn: Turn, scoring: Scoring, survival: SurvivalChance) -> Policy:
    """Return the policy that gives a seat the most points to expect, from its chances to survive the later seats."""
    most_leaders = survival.most_leaders
    worths = [survival.worths_of_leading(scoring, leaders) for leaders in range(1, most_leaders + 1)]
    # Each list is by the number of other leaders that a stop would join.
    scoring_totals = list(map(_above_nothing, worths))
    stopping = _stopping(turn, worths)

    @lru_cache(maxsize=1024)
    def stops(best: int, leaders: int) -> Stops:
        others = min(leaders, most_leaders - 1)
        above = turn.from_total(best + 1)
        level = 1 << best if survival.ties.joins else 0
        by_choice = (alone & above | tied & level for alone, tied in zip(stopping[0], stopping[others], strict=True))
        hopeless = _giving_up(turn, scoring_totals[0] & above | scoring_totals[others] & level)
        return tuple(chosen | given_up for chosen, given_up in zip(by_choice, hopeless, strict=True))

    return Policy(stops, counts_leaders=most_leaders > 1)


def best_stops(turn: Turn, worth: Sequence[int]) -> Stops:
    """Return the best stops of a turn in which every final but OUT is worth something."""
    [stops] = _stopping(turn, [worth])
    return stops


def _above_nothing(worth: Sequence[int]) -> Totals:
    return sum(1 << final for final, each in enumerate(worth) if each)


def _stopping(turn: Turn, worths: Sequence[Sequence[int]]) -> list[Stops]:
    """Return for each list of worths where a stop that is worth something is best. A roll leads to the first list."""
    scoring_totals = [[final for final, each in enumerate(worth) if each] for worth in worths]
    lowest = min((totals[0] for totals in scoring_totals if totals), default=turn.target)
    highest_worth = max(map(max, worths))
    charge_products(sum(map(len, scoring_totals)), highest_worth.bit_length(), turn.scale.bit_length(), kept=True)
    charge_values(turn, len(turn.choice_rolls) * (turn.target + 1 - lowest), highest_worth * turn.scale)
    charge(len(turn.choice_rolls) * sum(map(len, scoring_totals)))
    scaled = [[each * turn.scale for each in worth] for worth in worths]
    rolling = roll_values(turn, scaled[0], turn.choice_rolls, lowest)

    def stops_at(total: int, stop: int, roll: int) -> bool:
        return stop > roll or (stop == roll and turn.busts[total] > 0)

    return [
        tuple(sum(1 << total for total in totals if stops_at(total, stop[total], roll[total])) for roll in rolling)
        for stop, totals in zip(scaled, scoring_totals, strict=True)
    ]


@lru_cache(maxsize=4096)
def _giving_up(turn: Turn, scoring_totals: Totals) -> Stops:
    """Return where a player stops because a throw could go out, and none of the totals that score is within reach."""
    hopeful: list[Totals] = []
    in_reach = 0
    for _ in turn.choice_rolls:  # from the last choice back
        in_reach = _one_throw_before(turn, scoring_totals | in_reach)
        newly = in_reach
        while newly and not turn.max_rolls:
            newly = _one_throw_before(turn, newly) & ~in_reach
            in_reach |= newly
        hopeful.insert(0, in_reach | scoring_totals)
    return tuple(risky & ~totals for risky, totals in zip(turn.cautious, hopeful, strict=True))


def _one_throw_before(turn: Turn, totals: Totals) -> Totals:
    """Return the totals from which a throw can land on one of these."""
    charge(len(turn.pips))
    before = 0
    for throw, made_from in turn.throws.items():
        for pips in throw.ways:
            before |= totals >> pips & made_from
    return before
