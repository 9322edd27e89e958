"""The one choice of a method, for the shares of a match and for the values of one decision in it."""

from collections.abc import Iterator, Sequence
from math import lcm
from typing import TYPE_CHECKING

from rollorstop.exact.match.agents import StrategyProfile
from rollorstop.exact.match.backward import Plan, Position
from rollorstop.exact.match.endless import endless_value
from rollorstop.exact.match.forward import Finish, MatchValue, summed, walk_forward
from rollorstop.exact.match.independent import endless_independent_value, independent_finishes
from rollorstop.exact.match.layout import steps_of
from rollorstop.exact.match.theorems import Method, are_independent, method_for
from rollorstop.exact.turn import ActionValues, endings_from
from rollorstop.game.match import Match, check_somebody_scores
from rollorstop.game.turn import Stops

if TYPE_CHECKING:
    from sympy import Rational


def match_value(profile: StrategyProfile, before: Sequence[int] = ()) -> MatchValue:
    """Return the shares and the length, once the first round's earlier seats have ended as in `before`."""
    match = profile.match
    method = method_for(match, len(before))
    if method is Method.SYMMETRY:
        players = match.rules.players
        return MatchValue([1] * players, (match.left(match.played) + 1) * players, players)
    if match.rounds is None:
        check_somebody_scores(match, profile.mean_gains)
        return endless_value(profile, before) if method is Method.CHAIN else endless_independent_value(profile, before)
    if profile.is_fixed:
        return summed(finishes(profile, before), match.played)
    return Plan(profile, before).value()


def match_shares(match: Match) -> tuple["Rational", ...]:
    """Return each player's share of a match."""
    shares, _ = match_value(StrategyProfile.of(match)).as_rationals()
    return shares


def finishes(profile: StrategyProfile, before: Sequence[int] = (), exact: bool = True) -> Iterator[Finish]:
    """Yield the matches that finish with each round, if all have fixed agents. Unless `exact`, floats will do."""
    if are_independent(profile.match):
        return independent_finishes(profile, before)
    return walk_forward(steps_of(profile, before), exact)


def fixed_stops(profile: StrategyProfile, before: Sequence[int]) -> Stops | None:
    """Return where the mover stops in the match's first round, or None if they watch the score."""
    match = profile.match
    seat = len(before)
    if match.player(match.played, seat) not in profile.agents:
        return None
    scores = match.scores_during(match.played, match.start, before)
    return profile.stops(match.played, seat, [profile.referee.standing_after(before)], scores)[0]


def decision_values(
    profile: StrategyProfile, before: Sequence[int], total: int, rolls: int
) -> tuple[int | None, int | None, int]:
    """Return the mover's share after stopping and after rolling, None where that is forbidden, and their scale.

    Everybody keeps their play afterwards: a player with a habit also does so for the rest of this turn.
    """
    match = profile.match
    turn = profile.turn
    player = match.player(match.played, len(before))
    stops = fixed_stops(profile, before)
    if stops is None:
        [after] = Plan(profile, before).values_after([Position(match.played, match.start, before)], [player])
        values = ActionValues(turn, after.of(player), after.scale)
        return values.stop(total, rolls), values.roll(total, rolls), values.scale

    by_stopping = {} if turn.owes(rolls) else {total: turn.scale}
    by_rolling = {} if turn.is_over(rolls) else endings_from(turn, stops, total, rolls).finals
    later = {final: match_value(profile, (*before, final)) for final in by_stopping | by_rolling}
    scale = lcm(*(value.scale for value in later.values()))
    worths = {final: value.shares[player] * (scale // value.scale) for final, value in later.items()}

    def mean(finals: dict[int, int]) -> int | None:
        return sum(worths[final] * weight for final, weight in finals.items()) if finals else None

    return mean(by_stopping), mean(by_rolling), scale * turn.scale
