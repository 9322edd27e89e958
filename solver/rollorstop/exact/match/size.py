"""How large a match is, by a count of its positions that lists none of them, and what to try if it is too large."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import replace
from math import comb, gcd, prod
from operator import add
from statistics import fmean
from typing import Any

from rollorstop.exact.match.scoreboards import Scoreboards
from rollorstop.exact.match.theorems import Method, is_even, method_for
from rollorstop.exact.size import round_size, size_of, smaller_games, turn_positions, usual_endings
from rollorstop.exact.survival import TRANSITION
from rollorstop.game.match import Match
from rollorstop.game.rules import scoring_of, ties_of, turn_of
from rollorstop.game.strategy import SHEET
from rollorstop.meter import FAR, Size, cells

VAST = 10**30  # counts are cut off here, where a float still holds their products
STEP = 10_000  # operations, for the calls to NumPy that a step takes, however small it is
SAFE_LOAD = 0.4  # of the line: a match that is estimated within this may be recommended


class PositionCount:
    """Counts of the scoreboards and standings of a match, from the turn of `seat` in its first round."""

    def __init__(self, match: Match, seat: int = 0) -> None:
        self._match = match
        self._seat = seat
        self._turn = turn_of(match.rules)
        self._scoring = scoring_of(match.rules)
        self._boards = Scoreboards(match, match.top_gain)
        self._unit = 1 if self._scoring.by_round else gcd(*self._turn.pips, self._scoring.bonus) or 1
        self._top_gain = match.top_gain // self._unit

    def scores(self, turns: int) -> int:
        """Return how many different scores a player can add in so many turns. A large bonus leaves gaps."""
        without_bonus = 1 if self._scoring.by_round else self._turn.target // self._unit
        by_bonuses = (turns * without_bonus + 2) * (turns + 2) // 2
        by_finals = comb(turns + self._turn.finals.bit_count(), turns)
        return min(turns * self._top_gain + 1, by_bonuses, by_finals)

    def boards(self, round: int, seat: int) -> int:
        """Return how many boards there can be before a seat's turn: the least of several bounds."""
        match = self._match
        left = match.chances_left(round, seat)
        turns = [then - now for then, now in zip(match.chances_left(match.played, self._seat), left, strict=True)]
        scores = list(map(self.scores, turns))
        bounds = [VAST, prod(scores)]
        if match.first_to:  # which a score can pass only within a round
            rooms = ((match.first_to - 1 - start) // self._unit + 1 for start in match.start)
            passing = (self._top_gain * (count - min(turns)) for count in turns)
            bounds.append(prod(map(min, scores, map(add, rooms, passing))))
        if self._boards.are_relative:
            bounds.append(_differences([count * self._top_gain for count in turns]))
        if self._boards.slack is not None:
            behind = [count * self._top_gain + self._boards.slack // self._unit + 1 for count in left]
            by_leader = max(scores) * prod(min(count, most + 1) for count, most in zip(scores, behind, strict=True))
            bounds += [_differences(behind), by_leader]
        if self._scoring.by_round:  # each round goes to one of the sets of seats that can score
            ways = self.awards() * (2 if self._scoring.bonus else 1)
            bounds.append(comb(turns[0] + ways - 1, turns[0]))
        return min(bounds)

    def standings(self, seats: int) -> int:
        """Return how many standings sensible play can make of so many seats."""
        if not (seats and self._match.looks_at.best):
            return 1
        ties = ties_of(self._match.rules)
        takers = (1 << seats) - 1 if ties.keeps and ties.joins else seats
        return usual_endings(self._turn) * (takers if self._scoring.by_round else 1)

    def awards(self) -> int:
        """Return in how many ways a round can add to the scores."""
        ties = ties_of(self._match.rules)
        players = self._match.rules.players
        if not self._scoring.by_round:
            return min(VAST, int(usual_endings(self._turn) ** players))
        return 1 << players if ties.keeps and ties.joins and not ties.drawn else players + 1


def _differences(spans: Sequence[int]) -> int:
    """Return how many lists of numbers from 0 to these spans have a 0 in them."""
    return prod(span + 1 for span in spans) - prod(spans)


def match_size(match: Match, seat: int = 0) -> Size:
    """Return the size of finding the shares, from this seat's turn in the first round."""
    method = method_for(match, seat)
    if method is Method.SYMMETRY or not turn_of(match.rules).finals:  # where all go out, there is one position
        return Size()
    if method is Method.WALK:
        return walk_size(match, seat)
    policies = round_size(match.rules, match.strategies)
    return policies + (_convolution_size(match) if method is Method.CONVOLUTION else _chain_size(match))


def walk_size(match: Match, seat: int = 0) -> Size:
    """Return the size of walking a match that has a last round, from a count of five of its rounds."""
    rules = match.rules
    turn = turn_of(rules)
    count = PositionCount(match, seat)
    rounds = match.left(match.played) + 1
    counted = {match.played + (rounds - 1) * quarter // 4 for quarter in range(5)}
    bits = turn.scale.bit_length()
    match_bits = bits * rules.players * rounds / 2  # on average
    by_round = scoring_of(rules).by_round
    if by_round and not match.looks_at.lead:
        boards = [count.boards(round, 0) for round in counted]
        walk = size_of(fmean(boards) * rounds, count.awards(), match_bits, bits * rules.players, held=max(boards))
        return round_size(rules, match.strategies) + _listing_size(match) + walk
    positions = [
        count.boards(round, mover) * count.standings(mover)
        for round in counted
        for mover in range(seat if round == match.played else 0, rules.players)
    ] or [1]
    steps = len(positions) * rounds / len(counted)
    outcomes = usual_endings(turn) / (2 if by_round else 1)  # all that miss the best are one
    walk = size_of(fmean(positions) * steps, outcomes, match_bits, bits, held=max(positions))
    # A watcher decides against every best that can be, and not only against those of sensible play.
    all_bests = turn.finals.bit_count() / usual_endings(turn) if match.looks_at.best else 1
    deciding = cells(fmean(positions) * all_bests * turn_positions(turn)) * len(match.watchers) / rules.players
    return round_size(rules, match.strategies) + walk + Size(steps * (STEP + deciding))


def chain_states(match: Match) -> int:
    """Return how many states a match with no last round can have."""
    assert match.first_to
    count = PositionCount(match)
    rooms = [match.first_to - start for start in match.start]
    return min(VAST, match.phases * prod(min(room, count.scores(room // _least_gain(match))) for room in rooms))


def _listing_size(match: Match) -> Size:
    """Return the size of listing the ways in which one round adds to the scores, for each seating."""
    count = PositionCount(match)
    seatings = match.phases if match.rounds is None or len(match.plays) > 1 else 1
    listed = max(count.standings(match.rules.players), count.awards() * seatings)
    return size_of(listed, TRANSITION * usual_endings(turn_of(match.rules)), 0, 0, held=8 * listed)  # with their keys


def _chain_size(match: Match) -> Size:
    bits = turn_of(match.rules).scale.bit_length() * match.rules.players
    mean_bits = bits * match.phases * _most_gains(match) / 2
    return _listing_size(match) + size_of(
        chain_states(match), PositionCount(match).awards() + match.phases, mean_bits, bits
    )


def _convolution_size(match: Match) -> Size:
    players = match.rules.players
    turn = turn_of(match.rules)
    bits = turn.scale.bit_length()
    rounds = _most_gains(match) if match.rounds is None else match.rounds - match.played
    scores = min(PositionCount(match).scores(rounds), (match.first_to or VAST) + turn.target)
    adding = size_of(rounds * players * scores / 2, usual_endings(turn), bits * rounds / 2, bits, held=players * scores)
    tops = rounds * min(scores, turn.target) / 3 if match.first_to else scores
    return adding + size_of(tops, players**3 / 2, bits * rounds * players / 2, bits * rounds)


def _least_gain(match: Match) -> int:
    """Return the least that a player is likely to score at once."""
    turn = turn_of(match.rules)
    ways = (*match.plays, *match.strategies)
    if scoring_of(match.rules).by_round or turn.max_rolls or any(map(callable, ways)):
        return 1
    habits = [int(way.partition(":")[2]) for way in ways if isinstance(way, str) and ":" in way]
    return max(1, min([turn.target - turn.top_throw + 1, *habits]))


def _most_gains(match: Match) -> int:
    """Return how often the players can score in all before one of them has `first_to`."""
    assert match.first_to
    return 1 + sum(match.first_to - start for start in match.start) // _least_gain(match)


def smaller_match(match: Match, size: Callable[[Match], Size] = match_size) -> str:
    """Return what to try in place of a match that is too large: only changes that are valid, and bring it in reach."""
    safe_load = SAFE_LOAD * min(1, size(match).load / FAR)  # if the meter stopped it, its estimate was too low
    name = "rounds" if match.rounds else "first_to"
    shorter = range((match.played if match.rounds else max(match.start)) + 1, getattr(match, name))

    def is_too_large(length: Any) -> bool:
        """Return whether the match of this length is. It gets no credit for symmetry, which the shorter ones lack."""
        changed = replace(match, **{name: length})
        return size(replace(changed, rotate=False) if is_even(changed) else changed).load > safe_load

    in_reach = shorter[: bisect_left(shorter, True, key=is_too_large)]
    if in_reach:
        advice = f"`{name}` up to {in_reach[-1]}"
    elif match.rules.players > 2 and round_size(match.rules).load < safe_load:
        advice = "fewer `players`"
    else:
        advice = smaller_games([match.rules])
    return f"{advice}, or `play` sheet" if size(replace(match, plays=(SHEET,))).load < safe_load else advice
