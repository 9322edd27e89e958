"""A match of independent players, by convolution: only turns score, and nobody looks at anybody else."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import count, islice
from math import comb, gcd, lcm, prod
from typing import NamedTuple

from rollorstop.exact.match.agents import Lineup
from rollorstop.exact.match.forward import Prospects
from rollorstop.exact.turn import endings
from rollorstop.game.rules import scoring_of
from rollorstop.game.standing import Standing
from rollorstop.progress import tracked

Spread = dict[int, int]  # the weight of each score, or of each gain


class _Round(NamedTuple):
    """A round's part in the prospects, in weights over a scale that it makes `factor` times larger."""

    ended: list[int]  # each player's share of the matches that end with it, and last their chance
    factor: int


def independent_prospects(lineup: Lineup, before: Sequence[int] = ()) -> Prospects:
    """Each player's score is spread on its own, and the shares follow from the spreads."""
    match = lineup.match
    gains = [_gains(lineup, player) for player in range(match.rules.players)]
    rounds = _rounds(lineup, gains, before)
    if match.rounds is None:
        return _without_last_round(lineup, gains, rounds)
    sums, length, scale = [0] * (len(gains) + 1), 0, 1
    for played, (ended, factor) in enumerate(rounds, 1):
        sums = [total * factor + part for total, part in zip(sums, ended, strict=True)]
        length, scale = length * factor + played * ended[-1], scale * factor
    return Prospects(sums[:-1], length, sums[-1])


def _without_last_round(lineup: Lineup, gains: list[Spread], rounds: Iterator[_Round]) -> Prospects:
    """The sum over all rounds, from its first terms.

    A player who is out with chance z, and can score k times without arriving, is on any score after r rounds
    with chance z^r times a polynomial in r of degree k. So round r's part is Z^r times a polynomial of a degree
    below some d, where Z is the chance that nobody scores, and the series of these parts times (1 - Zx)^d is a
    polynomial in x. At x = 1 that gives the sum.
    """
    match = lineup.match
    assert match.first_to
    rooms = (match.first_to - 1 - score for score in match.start)
    degree = 2 + sum(room // min(gain.keys() - {0}, default=room + 1) for room, gain in zip(rooms, gains, strict=True))
    nobody, whole = prod(gain.get(0, 0) for gain in gains), prod(sum(gain.values()) for gain in gains)
    terms = degree + 3
    partial = [1]  # sums of the first coefficients of (1 - Zx)^d, over powers of `whole`
    for power in range(1, terms):
        partial.append(partial[-1] * whole + comb(degree, power) * (-nobody) ** power)
    sums, length = [0] * (len(gains) + 1), 0
    for played, (ended, _) in enumerate(islice(rounds, terms), 1):
        sums = [total + part * partial[terms - played] for total, part in zip(sums, ended, strict=True)]
        length += played * ended[-1] * partial[terms - played]
    return Prospects(sums[:-1], length, sums[-1])


def _gains(lineup: Lineup, player: int) -> Spread:
    """What a player adds in a turn, in whichever seat."""
    match = lineup.match
    [stops] = lineup.stops(match.played, match.seating(match.played).index(player), [Standing()])
    finals = endings(lineup.turn, stops).finals
    common = gcd(*finals.values())
    return {scoring_of(match.rules).for_turn(final): weight // common for final, weight in finals.items()}


def _rounds(lineup: Lineup, gains: list[Spread], before: Sequence[int]) -> Iterator[_Round]:
    match = lineup.match
    scores = [{score: 1} for score in match.scores_during(match.played, match.start, before)]
    rolled = match.seating(match.played)[: len(before)]
    for round in tracked(count(match.played) if match.rounds is None else range(match.played, match.rounds), "rounds"):
        added = [{0: 1} if player in rolled else gain for player, gain in enumerate(gains)]
        scores, rolled = list(map(_convolved, scores, added)), []
        ending = sorted(top for top in set().union(*scores) if match.is_over(round + 1, top))
        yield _Round(_shares(scores, ending), prod(sum(gain.values()) for gain in added))
        if ending:
            scores = [{score: weight for score, weight in each.items() if score < ending[0]} for each in scores]
        if not all(scores):
            break


def _convolved(scores: Spread, gains: Spread) -> Spread:
    after: Spread = defaultdict(int)
    for gain, weight in gains.items():
        for score, chance in scores.items():
            after[score + gain] += chance * weight
    return after


def _shares(scores: list[Spread], tops: list[int]) -> list[int]:
    """Each player's share of the matches whose highest score is one of the rising `tops`, and last their sum."""
    players, ties = len(scores), lcm(*range(1, len(scores) + 1))
    below = [sum(weight for score, weight in each.items() if score < tops[0]) if tops else 0 for each in scores]
    shares = [0] * players
    for top in tops:
        level = [each.get(top, 0) for each in scores]
        for player in filter(level.__getitem__, range(players)):
            with_others = [level[player]]  # by the number of others who are level
            for other in (other for other in range(players) if other != player):
                pairs = zip([*with_others, 0], [0, *with_others], strict=True)
                with_others = [same * below[other] + fewer * level[other] for same, fewer in pairs]
            shares[player] += sum(weight * (ties // tied) for tied, weight in enumerate(with_others, 1))
        below = [lower + equal for lower, equal in zip(below, level, strict=True)]
    return [*shares, sum(shares)]
