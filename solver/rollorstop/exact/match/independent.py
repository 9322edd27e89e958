"""A match of independent players, by convolution: only turns score, and nobody looks at anybody else."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice
from math import comb, prod

from rollorstop.exact.match.agents import StrategyProfile
from rollorstop.exact.match.forward import Finish, MatchValue
from rollorstop.exact.match.scoreboards import tie_scale
from rollorstop.exact.match.steps import in_lowest_terms
from rollorstop.exact.turn import endings
from rollorstop.game.round import Standing
from rollorstop.meter import charge_products
from rollorstop.progress import tracked

Distribution = dict[int, int]  # the weight of each score, or of each gain


def independent_finishes(profile: StrategyProfile, before: Sequence[int] = ()) -> Iterator[Finish]:
    """Yield the matches that finish with each round. Each player's score has a distribution of its own."""
    match = profile.match
    gains = _gains(profile)
    scores = [{score: 1} for score in match.scores_during(match.played, match.start, before)]
    rolled = match.seating(match.played)[: len(before)]
    going_on = scale = tie_scale(len(scores))
    for round in tracked(match.rounds_to_play(), "rounds"):
        added = [{0: 1} if player in rolled else gain for player, gain in enumerate(gains)]
        rolled = []
        scores = list(map(_convolved, scores, added))
        factor = prod(sum(gain.values()) for gain in added)
        scale *= factor
        ending = sorted(top for top in set().union(*scores) if match.is_over(round + 1, top))
        shares = _shares(scores, ending)
        if ending:
            scores = [{score: weight for score, weight in own.items() if score < ending[0]} for own in scores]
        going_on = going_on * factor - sum(shares)
        yield Finish(round, shares, going_on, scale)
        if not all(scores):
            break


def endless_independent_value(profile: StrategyProfile, before: Sequence[int] = ()) -> MatchValue:
    """Return the value of a match with no last round: a sum over all rounds, found from its first terms.

    A player who is out with chance z, and can score k times without arriving, is on any score after r rounds
    with chance z^r times a polynomial in r of degree k. So round r's part is Z^r times a polynomial of a degree
    below some d, where Z is the chance that nobody scores, and the series of these parts times (1 - Zx)^d is a
    polynomial in x. At x = 1 that gives the sum.
    """
    match = profile.match
    assert match.first_to
    gains = _gains(profile)
    rooms = (match.first_to - 1 - score for score in match.start)
    degree = 2 + sum(room // min(gain.keys() - {0}, default=room + 1) for room, gain in zip(rooms, gains, strict=True))
    nobody = prod(gain.get(0, 0) for gain in gains)
    whole = prod(sum(gain.values()) for gain in gains)
    terms = degree + 3
    partial_sums = [1]  # of the first coefficients of (1 - Zx)^d, over powers of `whole`
    for power in range(1, terms):
        charge_products(1, power * nobody.bit_length(), power * nobody.bit_length())
        partial_sums.append(partial_sums[-1] * whole + comb(degree, power) * (-nobody) ** power)
    shares = [0] * len(gains)
    length = 0
    for rounds, finish in enumerate(islice(independent_finishes(profile, before), terms), 1):
        factor = partial_sums[terms - rounds]
        charge_products(len(shares) + 1, finish.scale.bit_length(), factor.bit_length())
        shares = [share + part * factor for share, part in zip(shares, finish.shares, strict=True)]
        length += rounds * sum(finish.shares) * factor
    return MatchValue(shares, length, sum(shares))


def _gains(profile: StrategyProfile) -> list[Distribution]:
    """Return what each player adds in a turn, in whichever seat."""
    match = profile.match
    gains = []
    for player in range(match.rules.players):
        [stops] = profile.stops(match.played, match.seating(match.played).index(player), [Standing()])
        [finals] = in_lowest_terms([endings(profile.turn, stops).finals])
        gains.append({profile.referee.scoring.for_turn(final): weight for final, weight in finals.items()})
    return gains


def _convolved(scores: Distribution, gains: Distribution) -> Distribution:
    """Return the distribution of a score with a gain added."""
    bits = max(scores.values()).bit_length()
    after: Distribution = defaultdict(int)
    for gain, weight in gains.items():
        charge_products(len(scores), bits, weight.bit_length())
        for score, chance in scores.items():
            after[score + gain] += chance * weight
    return after


def _shares(scores: list[Distribution], tops: list[int]) -> list[int]:
    """Return each player's share of the matches whose highest score is one of the rising `tops`."""
    players = range(len(scores))
    shares = [0] * len(players)
    if not tops:
        return shares
    bits = max(scores[0].values()).bit_length()
    below = [sum(weight for score, weight in own.items() if score < tops[0]) for own in scores]
    for top in tops:
        level = [own.get(top, 0) for own in scores]
        for player in filter(level.__getitem__, players):
            charge_products(len(players) * (len(players) - 1), bits * len(players) / 2, bits)
            by_ties = [level[player]]  # by the number of others who are level
            for other in (other for other in players if other != player):
                pairs = zip([*by_ties, 0], [0, *by_ties], strict=True)
                by_ties = [same * below[other] + fewer * level[other] for same, fewer in pairs]
            shares[player] += sum(weight * (tie_scale(len(players)) // tied) for tied, weight in enumerate(by_ties, 1))
        below = [lower + equal for lower, equal in zip(below, level, strict=True)]
    return shares
