"""What a match will cost, from a count of its scoreboards."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import comb, gcd, log2, prod

from rollorstop.exact.scoreboards import BATCH_BOARDS
from rollorstop.exact.work import (
    Work,
    choices_work,
    endings_seconds,
    fraction_work,
    integer_bytes,
    product_seconds,
    round_work,
    sum_seconds,
    total_work,
    turn_bits,
    usual_endings,
)
from rollorstop.game.match import Match
from rollorstop.game.rules import ties_of, turn_of
from rollorstop.game.strategy import EXPLOIT, OPTIMAL, Strategy

VAST = 10**30  # counts are cut off here, where a float still holds their products


def is_even(match: Match, strategies: Sequence[Strategy] = ()) -> bool:
    """Does symmetry alone give everybody the same share, so that there is nothing to compute?

    Without regard to the score, that is so if all take each seat equally often. It is also so under `totals`
    if all play one strategy that ignores the others, for then the seat is of no account.
    """
    if match.play == "match":
        return match.rules.players == 1
    used = {OPTIMAL if each == EXPLOIT else each for each in strategies} or {OPTIMAL}
    alike = len(used) == 1 and all(isinstance(each, str) and each.startswith((OPTIMAL, "stop")) for each in used)
    full_turns = match.rounds % match.rules.players == 0 and (match.rotate or match.rules.players == 1)
    return full_turns or (alike and match.rules.scoring == "totals")


def match_work(match: Match, strategies: Sequence[Strategy] = ()) -> Work:
    if is_even(match, strategies):
        return Work()
    return plan_work(match) if match.play == "match" else _total(match, _round_play(match), strategies)


def plan_work(match: Match, round: int = 0, seat: int = 0) -> Work:
    """Best play for the match from this turn on."""
    return _total(match, _match_play(match, round, seat), ())


def most_rounds(match: Match) -> int:
    """The longest shorter match that can be afforded, or 0."""
    low, high = 0, match.rounds
    while high - low > 1:
        middle = (low + high) // 2
        shorter = replace(match, rounds=middle, rotate=False)  # no credit for symmetry
        low, high = (middle, high) if match_work(shorter).affordable else (low, middle)
    return low


def _total(match: Match, steps: Iterator[Work], strategies: Sequence[Strategy]) -> Work:
    rules = match.rules
    shares = fraction_work(rules.players, turn_bits(turn_of(rules)) * rules.players * match.rounds)
    return round_work(rules, strategies) + shares + total_work(steps)


def _match_play(match: Match, first: int, first_seat: int) -> Iterator[Work]:
    start = match.reach(first, first_seat)
    for round in range(first, match.rounds):
        seats = range(first_seat if round == first else 0, match.rules.players)
        yield from (_adding_totals if match.rules.scoring == "totals" else _giving_points)(match, start, round, seats)


def _adding_totals(match: Match, start: Sequence[int], round: int, seats: range) -> Iterator[Work]:
    turn = turn_of(match.rules)
    for seat in seats:
        boards = _boards(match, start, match.reach(round, seat))
        futures = boards * min(0.7, 2.5 / match.rules.players)  # more players, more of them out of reach
        solving = _solving(match, round, seat, boards, futures, usual_endings(turn) * 1.2)
        yield solving + _advancing(match, boards, turn.finals.bit_count() + 1)


def _giving_points(match: Match, start: Sequence[int], round: int, seats: range) -> Iterator[Work]:
    turn, reach, players = turn_of(match.rules), match.reach(round, 0), match.rules.players
    finals, ends, played = turn.finals.bit_count(), usual_endings(turn), start[0] - reach[0]
    boards = _boards(match, start, reach)
    # Boards on which somebody is out of reach, or needs every point, mostly share their futures with others.
    live = _boards(match, start, reach, slack=0) * (played / (played + 1) if played == reach[0] else 1)
    for seat in seats:
        standings = 1 + finals * _awards(match, seat - seats.start + (seats.start > 0))
        yield Work(standings * ((finals + 1) * 2e-6 * (played <= 1) + 3e-6), standings * (400 + (finals + 1) * 8))
        futures = live * standings * (0.85 if ties_of(match.rules).drawn else 0.6) * ends / (finals + 1)
        yield _solving(match, round, seat, boards * standings, futures, 1.5 + ends / 5)
    awards = 1 + _awards(match, len(seats) + (seats.start > 0))
    yield _advancing(match, boards, awards)
    if ties_of(match.rules).drawn:  # each draw is a mean of shares
        bits = _share_bits(match, round + 1, 0)
        yield Work(
            boards * awards * players * 3 * sum_seconds(bits), boards * awards * players * integer_bytes(bits) * 2.6
        )


def _share_bits(match: Match, round: int, seat: int) -> float:
    return turn_bits(turn_of(match.rules)) * ((match.rounds - round) * match.rules.players - seat)


def _solving(match: Match, round: int, seat: int, positions: float, futures: float, terms: float) -> Work:
    """One turn from so many positions, which have so many different futures, each a sum of so many terms."""
    turn, players, bits = turn_of(match.rules), match.rules.players, _share_bits(match, round, seat)
    ends = usual_endings(turn)
    policies = min(positions, ends * (4 if turn.max_rolls else 1))
    term = (players - 1) * (product_seconds(bits, turn_bits(turn)) + sum_seconds(bits))
    seconds = 1e-3 + policies * (ends * 2e-5 + endings_seconds(turn) / (match.rounds - round))
    seconds += futures * (terms * term + 4e-7) + positions * (turn.target + 1) * 1e-8
    return choices_work(turn, positions) + Work(seconds, futures * players * integer_bytes(bits) * 1.9 + positions * 12)


def _advancing(match: Match, boards: float, gains: float) -> Work:
    """Finding the boards that follow. Few repeat within a batch under `totals`, and most under `wins`."""
    sums, players = boards * gains, match.rules.players
    unmerged = min(sums, BATCH_BOARDS) + sums * (0.18 if match.rules.scoring == "totals" else 0.1)
    return Work(sums * (20 + 6 * players) * 1e-9, unmerged * (28 + 6 * players), 4 * (sums + boards * players))


def _round_play(match: Match) -> Iterator[Work]:
    rules, turn = match.rules, turn_of(match.rules)
    players, ends, bits = rules.players, usual_endings(turn), turn_bits(turn) * match.rules.players
    outcomes = 1 + _awards(match, players, final=True) if rules.scoring == "wins" else min(VAST, ends**players)
    listed = outcomes if rules.scoring == "totals" else ends * _awards(match, players) * (1 + players / 4)
    each = 2e-6 + product_seconds(bits, turn_bits(turn))
    yield Work(listed * ends * each, listed * (400 + integer_bytes(bits)) * 2)
    for round in range(match.rounds):
        boards = _boards(match, match.reach(0, 0), match.reach(round, 0))
        step = product_seconds(bits * round, bits) + sum_seconds(bits * round) + players * 1e-8
        advancing = _advancing(match, boards, outcomes)
        memory = advancing.bytes + advancing.kept + boards * integer_bytes(bits * round) * 3
        yield Work(5e-4 + boards * outcomes * step * 0.85, memory)


def _awards(match: Match, seats: int, final: bool = False) -> int:
    """How many sets of claims so many seats can make, or in the end how many sets can score."""
    ties = ties_of(match.rules)
    return (1 << seats) - 1 if ties.keeps and ties.joins and not (final and ties.drawn) else seats


def _boards(match: Match, start: Sequence[int], reach: Sequence[int], slack: int = 1) -> float:
    """An upper bound on the scoreboards, between what has been scored since the start and what still can be."""
    turn, ties = turn_of(match.rules), ties_of(match.rules)
    unit = gcd(*turn.throws) or 1 if match.rules.scoring == "totals" else 1
    scored = [(then - now) // unit for then, now in zip(start, reach, strict=True)]
    behind = [left // unit + slack for left in reach]
    by_leading_score = (max(scored) + 1) * prod(min(pair) + 1 for pair in zip(scored, behind, strict=True))
    count = min(_differences(scored), _differences(behind), by_leading_score)
    if match.rules.scoring == "totals":
        turns = sum(scored) * unit / max(1, match.top_gain)
        count = min(count, 2 ** int(1 + min(100, turns * log2(turn.finals.bit_count() + 1))))
    elif ties.drawn or not (ties.keeps and ties.joins):  # one point a round
        players, points, gap = len(scored), scored[0], reach[0] + slack
        count = min(count, _bounded_sums(players, points, gap) - _bounded_sums(players, points - players, gap - 1))
    return float(min(count, VAST))


def _differences(spans: Sequence[int]) -> int:
    """The lists of numbers from 0 to these spans in which one at least is 0."""
    return prod(span + 1 for span in spans) - prod(spans)


def _bounded_sums(length: int, most: int, top: int) -> int:
    """The lists of numbers from 0 to `top` with a sum of at most `most`, by inclusion and exclusion."""
    terms = range(min(length, most // (top + 1)) + 1)
    return sum((-1) ** k * comb(length, k) * comb(most - k * (top + 1) + length, length) for k in terms)
