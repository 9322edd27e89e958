"""The one choice of a method, for the shares of a match and for the values of one decision in it."""

from collections.abc import Sequence
from math import lcm

from rollorstop.errors import BadValueError
from rollorstop.exact.match.agents import Lineup
from rollorstop.exact.match.backward import Plan, Position
from rollorstop.exact.match.endless import endless_prospects
from rollorstop.exact.match.forward import Prospects, walk_forward
from rollorstop.exact.match.independent import independent_prospects
from rollorstop.exact.match.layout import steps_of
from rollorstop.exact.match.theorems import Method, method_for
from rollorstop.exact.results import nearest_float
from rollorstop.exact.round import PlayedRound
from rollorstop.exact.turn import Options, endings_from
from rollorstop.game.rules import scoring_of
from rollorstop.game.standing import standing_after
from rollorstop.game.turn import Stops


def prospects_of(lineup: Lineup, before: Sequence[int] = ()) -> Prospects:
    """The shares and the length, at whatever cost, once the first round's earlier seats have ended so."""
    match = lineup.match
    rough_length(lineup)  # refuses a match that would never end
    method = method_for(match, len(before))
    if method is Method.SYMMETRY:
        players = match.rules.players
        return Prospects([1] * players, (match.left(match.played) + 1) * players, players)
    if method is Method.CONVOLUTION:
        return independent_prospects(lineup, before)
    if method is Method.CHAIN:
        return endless_prospects(lineup, before)
    return walk_forward(steps_of(lineup, before)) if all(lineup.agents) else Plan(lineup, before).prospects()


def rough_length(lineup: Lineup) -> float:
    """At least the mean length, for an estimate of cost. Refuses a match that would never end."""
    match, scoring = lineup.match, scoring_of(lineup.match.rules)
    if match.rounds is not None:
        return match.rounds - match.played
    assert match.first_to
    gains = [0.0] * match.rules.players
    for round in range(match.phases):
        played = PlayedRound(lineup.turn, lineup.ties, [lineup.policy(round, seat) for seat in range(len(gains))])
        for player, score in zip(match.seating(round), played.scores(scoring), strict=True):
            gains[player] += max(nearest_float(score), 1e-200) / match.phases if score else 0
    if not any(gains):
        raise BadValueError(
            "nobody ever scores under these rules and plays, so a match with `first_to` would never end: "
            "change them, or give `rounds` too"
        )
    fastest = gains.index(max(gains))  # by Wald's identity, for the player who scores most
    return (match.first_to - match.start[fastest] - 1 + match.top_gain) / gains[fastest] + match.phases


def fixed_stops(lineup: Lineup, before: Sequence[int]) -> Stops | None:
    """Where the mover stops in the match's first round, unless they play to the score."""
    match, seat = lineup.match, len(before)
    if not lineup.agents[match.player(match.played, seat)]:
        return None
    scores = match.scores_during(match.played, match.start, before)
    return lineup.stops(match.played, seat, [standing_after(before, lineup.ties)], scores)[0]


def choice_values(lineup: Lineup, before: Sequence[int], total: int, rolls: int) -> tuple[int | None, int | None, int]:
    """The mover's share after stopping and after rolling, None where that is forbidden, and their scale.

    Everybody keeps their play afterwards: a player with a habit also does so for the rest of this turn.
    """
    match, turn, seat = lineup.match, lineup.turn, len(before)
    player = match.player(match.played, seat)
    if (stops := fixed_stops(lineup, before)) is None:
        [after] = Plan(lineup, before).shares_after([Position(match.played, match.start, before)], [player])
        options = Options(turn, after.weights[0], after.scale)
        return options.stop(total, rolls), options.roll(total, rolls), options.scale
    rolling = {} if turn.is_over(rolls) else endings_from(turn, stops, total, rolls).finals
    finals = rolling.keys() | (() if turn.owes(rolls) else {total})
    later = {final: prospects_of(lineup, (*before, final)) for final in finals}
    scale = lcm(*(each.scale for each in later.values()))
    worth = {final: each.shares[player] * (scale // each.scale) for final, each in later.items()}
    stop = None if turn.owes(rolls) else worth[total] * turn.scale
    return (
        stop,
        sum(worth[final] * weight for final, weight in rolling.items()) if rolling else None,
        scale * turn.scale,
    )
