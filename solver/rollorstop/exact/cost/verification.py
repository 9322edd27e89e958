"""What the exact side of a verification will cost."""

from collections.abc import Sequence

from rollorstop.exact.cost.match import match_work, plan_work
from rollorstop.exact.cost.round import round_work, usual_endings
from rollorstop.exact.cost.work import Work
from rollorstop.game.match import Match
from rollorstop.game.rules import Rules, turn_of
from rollorstop.game.strategy import Strategy

FOLLOWING_SECONDS = 2e-5  # for each position of a plan that is followed under a fault


def model_work(rules: Rules, strategies: Sequence[Strategy], match: Match | None) -> Work:
    work = round_work(rules, strategies)
    if match:
        work += plan_work(match) if match.choosers else match_work(match)
    return work


def following_work(rules: Rules, positions: int) -> Work:
    return Work(positions * FOLLOWING_SECONDS * rules.players)


def spread_work(rules: Rules, totals_over: bool = False) -> Work:
    """One walk of a round in floats, which may also keep track of the totals that went over."""
    turn = turn_of(rules)
    ends = usual_endings(turn) + min(turn.top_throw, rules.target)
    leads = min(rules.target, usual_endings(turn) * rules.players)
    turns = leads * (turn.longest + 1) * rules.target * len(turn.pips) * 5e-8 / rules.players
    each_end = ends * 4e-6 if totals_over else 5e-6 + turn.longest * 1e-6
    return Work(turns + rules.players * leads * ends * each_end)
