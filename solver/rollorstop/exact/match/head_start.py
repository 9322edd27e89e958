"""The head start that brings a player's share closest to even."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import TYPE_CHECKING

import numpy as np

from rollorstop.errors import TooLargeError
from rollorstop.exact.card import fitted_card
from rollorstop.exact.fractions import rational
from rollorstop.exact.match.agents import StrategyProfile
from rollorstop.exact.match.backward import Plan
from rollorstop.exact.match.methods import match_shares
from rollorstop.exact.match.size import match_size, smaller_match
from rollorstop.game.limits import LIMITS
from rollorstop.game.match import Match
from rollorstop.game.rules import scoring_of, turn_of
from rollorstop.game.strategy import CARD
from rollorstop.game.ties import members
from rollorstop.game.turn import OUT
from rollorstop.meter import Size, charge_arrays, metered

if TYPE_CHECKING:
    from sympy import Rational

WALKS = 4  # about as much work as so many matches, to try all head starts at once
MOST_HEAD_STARTS = 10**6


def with_head_start(match: Match, player: int, head_start: int) -> Match:
    """Return the match with so much added to one player's score."""
    scores = list(match.start)
    scores[player] += head_start
    return replace(match, scores=tuple(scores))


def even_head_start(match: Match, player: int) -> int:
    """Return the smallest of the head starts that bring the player's share closest to even.

    If nobody looks at the score, a larger head start is never worse, and bisection finds it. Where somebody does,
    it can be worse, so every head start is tried.
    """
    most = _highest_head_start(match, player)

    def size(changed: Match) -> Size:
        uneven = with_head_start(changed, player, min(most, 1))  # so that it gets no credit for symmetry
        return match_size(uneven).times(WALKS if changed.looks_at.lead else most.bit_length())

    with metered("this search", size(match), lambda: smaller_match(match, size)):
        return _by_trying_all(match, player, most) if match.looks_at.lead else _by_bisection(match, player, most)


def nearest_shares(match: Match, player: int, head_start: int, its_share: Rational) -> dict[int, Rational]:
    """Return the player's share with no head start, with this one, and with its neighbour in the direction of even."""

    def share(points: int) -> Rational:
        helped = with_head_start(match, player, points)
        with metered("this match", match_size(helped), lambda: smaller_match(helped)):
            return match_shares(helped)[player]

    wants_more = its_share * match.rules.players < 1 or not head_start
    has_more = head_start < _highest_head_start(match, player)
    neighbour = head_start + 1 if wants_more and has_more else max(0, head_start - 1)
    return {
        points: its_share if points == head_start else share(points) for points in sorted({0, head_start, neighbour})
    }


def _highest_head_start(match: Match, player: int) -> int:
    """Return the first head start that is a certain win, or else the highest that is allowed."""
    own = match.start[player]
    allowed = (match.first_to or LIMITS["scores"] + 1) - 1 - own
    if match.rounds is None:
        return allowed
    return min(allowed, max(match.start) - own + (match.left(match.played) + 1) * match.top_gain + 1)


def _by_bisection(match: Match, player: int, most: int) -> int:
    """Return the best head start up to `most`, where a larger one is never worse."""
    head_starts = range(most + 1)
    even = rational(1, match.rules.players)
    share = cache(lambda head_start: match_shares(with_head_start(match, player, head_start))[player])
    enough = bisect_left(head_starts, even, key=share)
    closest = min(head_starts[max(0, enough - 1) : enough + 1], key=lambda head_start: abs(share(head_start) - even))
    if closest and share(closest - 1) == share(closest):
        return bisect_left(head_starts, share(closest), hi=closest, key=share)
    return closest


def _by_trying_all(match: Match, player: int, most: int) -> int:
    """Return the best head start by one walk that begins from all of them, since their boards mostly overlap."""
    head_starts = _telling_head_starts(match, player, most)
    if len(head_starts) > MOST_HEAD_STARTS:
        raise TooLargeError(
            f"`even_for` would have to try over {MOST_HEAD_STARTS:,} head starts: try a lower `hit_bonus`, "
            "or `scores` that lie closer together"
        )
    starts = [with_head_start(match, player, head_start).start for head_start in head_starts]
    values = Plan(StrategyProfile.of(match), starts=starts).values_at_starts(player)
    return head_starts[int(np.argmin(abs(values.of(player) * match.rules.players - values.scale)))]


def _telling_head_starts(match: Match, player: int, most: int) -> Sequence[int]:
    """Return the head starts up to `most` at which the share can change, rising. A large bonus or lead has few.

    To those who watch the score, all that matters is who will be ahead, or have `first_to`. The card also looks at
    the leads near its cuts, and a user's function may look at any.
    """
    are_few = most <= 2 * (match.left(match.played) + 1) * match.rules.target
    if are_few or match.looks_at.scores:
        return range(most + 1)
    scoring = scoring_of(match.rules)
    finals = np.array([OUT, *members(turn_of(match.rules).finals)])
    gains = np.union1d(0, scoring.for_turn(finals) + scoring.for_round(finals))
    swings = np.unique(np.subtract.outer(gains, gains))
    level = np.array([*match.start, match.first_to or 0]) - match.start[player]  # the head starts that draw level
    if CARD in match.plays_by_player:
        cuts = np.array([0, *fitted_card(match.rules).cuts("lead")])
        near = np.arange(-match.rules.target, match.rules.target + 1)  # for its credit, and for catching up
        level = np.unique(np.add.outer(level, np.add.outer([cuts, -cuts], near)))
    for _ in match.rounds_to_play():
        charge_arrays(3 * level.nbytes * swings.size)
        level = np.unique(np.add.outer(level, swings))
    telling: list[int] = np.union1d(level, level + 1).tolist()
    return [head_start for head_start in telling if 0 <= head_start <= most]
