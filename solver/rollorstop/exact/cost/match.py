"""What a match will cost by each of its methods."""

from collections.abc import Iterator
from dataclasses import replace
from math import comb, log2, prod

from rollorstop.exact.cost.boards import VAST, BoardCount
from rollorstop.exact.cost.card import card_work
from rollorstop.exact.cost.round import (
    choices_work,
    endings_seconds,
    options_work,
    round_work,
    turn_bits,
    turn_cells,
    usual_endings,
)
from rollorstop.exact.cost.work import (
    BYTES,
    Work,
    fraction_work,
    integer_bytes,
    product_seconds,
    sum_seconds,
    total_work,
)
from rollorstop.exact.match.scoreboards import BATCH_BOARDS
from rollorstop.exact.match.theorems import Method, method_for
from rollorstop.game.match import Match
from rollorstop.game.rules import scoring_of, ties_of, turn_of
from rollorstop.game.strategy import CARD, MATCH, Play

GRAPH_STATES = 250  # up to here, a match with no last round is checked on its graph
FLOAT_POSITIONS = 20_000  # from here, floats and a forward walk beat exact shares
FLOAT_TURNS = 120  # and up to here, shares rarely leave their range


def match_work(match: Match, seat: int = 0) -> Work:
    """The shares, from this seat's turn in the first round."""
    method = method_for(match, seat)
    if method is Method.SYMMETRY:
        return Work()
    if method is Method.WALK:
        return plan_work(match, seat)
    return _policies_work(match) + (_convolution(match) if method is Method.CONVOLUTION else _chain(match))


def choice_work(match: Match, seat: int) -> Work:
    """The values of stopping and of rolling, in this seat's turn."""
    if match.plays_by_player[match.player(match.played, seat)] != MATCH:
        return match_work(match, seat + 1).times(usual_endings(turn_of(match.rules)) + 1)
    return review_work(match, seat, rows=1) + options_work(match.rules, match.left(match.played) + 1)


def review_work(match: Match, seat: int, rows: int) -> Work:
    """A plan, and so many players' exact shares wherever play can go from some positions."""
    walk = _Walk(match, seat, floats_serve(match, seat))
    return _policies_work(match) + total_work(walk.steps(priced_rows=rows))


def plan_work(match: Match, seat: int = 0, floats: bool | None = None) -> Work:
    """Walking the match, whether or not a theorem would spare it."""
    walk = _Walk(match, seat, floats_serve(match, seat) if floats is None else floats)
    shares = fraction_work(match.rules.players, walk.bits * match.rules.players * (match.left(match.played) + 1))
    return _policies_work(match) + shares + total_work(walk.steps())


def floats_serve(match: Match, seat: int = 0) -> bool:
    """Should the backward walk carry floats? They pay in a large match, unless close calls are common.

    They are in a long or lopsided match, where shares run to extremes, and where draws make exact halves.
    """
    rules, turn, rounds = match.rules, turn_of(match.rules), match.left(match.played) + 1
    lopsided = turn.min_rolls * rules.dice * sum(rules.faces) / len(rules.faces) > rules.target
    draws = scoring_of(rules).by_round and ties_of(rules).drawn
    if rules.players < 3 or rules.players * rounds > FLOAT_TURNS or lopsided or draws or not match.choosers:
        return False
    count = BoardCount(match, seat)
    middle = range(match.played + (rounds - 1) // 2, match.played + min(rounds, rounds // 2 + 2))
    widest = max(count.before(round, rules.players) for round in middle)
    standings = count.standings(rules.players - 1, turn.finals.bit_count())
    fits = widest * standings * rules.players * 8 < BYTES / 3
    return fits and turn_bits(turn) < 800 and widest * standings * rounds > FLOAT_POSITIONS


def _policies_work(match: Match) -> Work:
    """Finding the policies of the fixed plays."""
    habits = {play for play in match.plays if isinstance(play, str) and ":" in play}
    by_habit = (round_work(match.rules, [habit] * match.rules.players) for habit in habits)
    by_card = card_work(match.rules) if CARD in match.plays_by_player else Work()
    return sum(by_habit, round_work(match.rules, match.strategies) + by_card)


class _Walk:
    """Prices each step of a match for all that is done with it: built, decided, and walked both ways."""

    def __init__(self, match: Match, seat: int, floats: bool) -> None:
        self._match, self._seat, self._floats = match, seat, floats
        self._count, self._turn, self._players = BoardCount(match, seat), turn_of(match.rules), match.rules.players
        self._plays, self._sight, self._by_round = match.plays_by_player, match.sight, scoring_of(match.rules).by_round
        self._rows = min(len(match.choosers), self._players - 1)
        self._forward = floats or bool(match.first_to) or self._rows < self._players - 1
        self.bits, self._ends = turn_bits(self._turn), usual_endings(self._turn)

    def steps(self, priced_rows: int = 0) -> Iterator[Work]:
        match = self._match
        assert match.rounds
        for round in range(match.played, match.rounds):
            first = self._seat if round == match.played else 0
            if self._by_round and not self._sight.lead:
                yield self._whole_round(round)
                continue
            for seat in range(first, self._players):
                yield self._turn_step(round, seat, seat - first + (first > 0), priced_rows)
            if self._by_round or match.first_to:
                yield self._award(round, self._players - first + (first > 0), priced_rows)

    def _turn_step(self, round: int, seat: int, earlier: int, priced_rows: int) -> Work:
        match, turn, count = self._match, self._turn, self._count
        play, finals = self._plays[match.player(round, seat)], turn.finals.bit_count()
        boards, standings = count.before(round, seat), count.standings(earlier, finals)
        positions = boards * standings
        work = Work(1e-3 + standings * ((finals + 1) * 3e-6 * (round <= match.played + 1) + 4e-6))
        work += Work(bytes=standings * (400 + finals * 100) + positions * 8, kept=positions * 2)
        if self._by_round:
            # Boards on which somebody is out of reach, or needs every point, mostly share their futures with others.
            hopeful = count.before(round, seat, hopeful=True) / boards
            different = hopeful * (0.85 if ties_of(match.rules).drawn else 0.6) * self._ends / (finals + 1)
            terms, reached = 1.5 + self._ends / 5, 0.35 * self._ends / (finals + 1)
        else:
            different, terms, reached = (
                min(0.7, 2.5 / self._players),
                self._ends * 1.1,
                min(0.95, 14 / self._players**2),
            )
            spread = 1.6 if match.top_gain <= 2 * turn.target else finals + 1  # places on the lines, for each board
            work += self._advancing(boards, spread * 1.5)
        work += self._deciding(play, round, positions)
        return work + self._walking(round, seat, positions, different, reached, terms, priced_rows)

    def _deciding(self, play: Play, round: int, positions: float) -> Work:
        turn = self._turn
        if callable(play):
            return Work(positions * (turn_cells(turn) * 1.5e-6 + 1e-5), positions * (200 + 40 * self._players))
        if play != MATCH:
            return Work(positions * 6e-8, positions * 16 * self._players) if self._sight.lead else Work()
        policies = min(positions, self._ends * (4 if turn.max_rolls else 1))
        playing = policies * (self._ends * 2e-5 + endings_seconds(turn) / (round - self._match.played + 1))
        return choices_work(turn, positions) + Work(playing)

    def _award(self, round: int, seats: int, priced_rows: int) -> Work:
        count, bonus = self._count, 2 if scoring_of(self._match.rules).bonus else 1
        awards = 1 + count.takers(seats) * bonus if self._by_round else 1
        boards, drawn = count.before(round, self._players), self._by_round and ties_of(self._match.rules).drawn
        walking = self._walking(round, self._players, boards * awards, 0.5 * drawn, 0.5, 1 + drawn, priced_rows)
        return Work(awards * 5e-5) + self._advancing(boards, awards) + walking

    def _whole_round(self, round: int) -> Work:
        count, players, bits = self._count, self._players, self.bits * self._players
        outcomes = 1 + count.takers(players, final=True) * (2 if scoring_of(self._match.rules).bonus else 1)
        played, boards = round - self._match.played, count.before(round, 0)
        seatings = self._match.phases if len(self._match.plays) > 1 else 1
        work = _listing(self._match) if played < seatings else Work()
        step = product_seconds(bits * played, bits) + sum_seconds(bits * played) + players * 1e-8
        walking = Work(1e-3 + boards * outcomes * step * 0.75, boards * integer_bytes(bits * played) * 3)
        advancing = self._advancing(boards, outcomes)
        return work + Work(advancing.seconds * 0.5, max(advancing.bytes, advancing.kept) + advancing.kept) + walking

    def _advancing(self, boards: float, gains: float) -> Work:
        """Finding the boards that follow. Few repeat within a batch if turns score, and most if rounds do."""
        sums, players = boards * gains, self._players
        unmerged = min(sums, BATCH_BOARDS) + sums * 0.1 if self._by_round else sums * 0.7
        kept = 4 * sums * (1 if self._by_round else 0.6) + boards * (players * 1.5 + 4)
        return Work(sums * (20 + 6 * players) * 1e-9, unmerged * (28 + 6 * players), kept)

    def _walking(
        self, round: int, seat: int, positions: float, different: float, reached: float, terms: float, priced_rows: int
    ) -> Work:
        """Of the positions, a part has `different` futures, and a part is `reached`. Each has so many `terms`."""
        done = (round - self._match.played) * self._players + seat
        to_come = (self._match.left(self._match.played) + 1) * self._players - done
        work = Work()
        if self._floats:
            width = min(self._rows + 1, self._players)
            work += Work(positions * (40 + terms * (6 + width)) * 1e-9, positions * (width * 8 + 4) * 2.4)
        elif self._rows:
            work += self._exact(positions, positions * different, self._rows, terms, to_come)
        if priced_rows:
            work += self._exact(positions * reached, positions * reached * 0.8, priced_rows, terms, to_come)
            work += Work(kept=positions * reached * 8)
        elif self._forward:
            work += self._exact(positions * reached, positions * reached, 1, terms, done)
        return work

    def _exact(self, positions: float, columns: float, rows: int, terms: float, turns: int) -> Work:
        bits = self.bits * turns
        term = rows * (product_seconds(bits, self.bits) + sum_seconds(bits))
        seconds = columns * (terms * term * 0.9 + 4e-7 * (rows > 1)) + positions * (60 + 12 * terms) * 1e-9
        return Work(seconds, columns * (rows + (rows > 1)) * integer_bytes(bits) * 1.75 + positions * 8)


def _listing(match: Match) -> Work:
    """The ways in which one round can add to the scores."""
    players, turn = match.rules.players, turn_of(match.rules)
    ends, bits = usual_endings(turn) * min(2, len(match.plays)), turn_bits(turn) * players
    if scoring_of(match.rules).by_round:
        listed = ends * BoardCount(match).takers(players) * (1 + players / 4)
    else:
        listed = min(VAST, ends ** (players - 1)) * 2.0
    return Work(
        listed * ends * (3e-6 + product_seconds(bits, turn_bits(turn))), listed * (400 + integer_bytes(bits)) * 8
    )


def _least_gain(match: Match) -> int:
    """The least that a player is likely to score at once."""
    if scoring_of(match.rules).by_round:
        return 1
    turn = turn_of(match.rules)
    habits = [
        int(way.partition(":")[2]) for way in (*match.plays, *match.strategies) if isinstance(way, str) and ":" in way
    ]
    free = 1 if turn.max_rolls or any(map(callable, match.strategies)) else max(1, turn.target - turn.top_throw + 1)
    return min([free, *habits])


def endless_states(match: Match) -> float:
    assert match.first_to
    count, least = BoardCount(match), _least_gain(match)
    rooms = [match.first_to - start for start in match.start]
    return float(min(VAST, prod(min(room, count.scores(room // least)) for room in rooms) * match.phases))


def _chain(match: Match) -> Work:
    assert match.first_to
    rules, states, turn = match.rules, endless_states(match), turn_of(match.rules)
    by_round, round_bits = scoring_of(rules).by_round, turn_bits(turn) * rules.players
    outcomes = BoardCount(match).takers(rules.players, final=True) * (2 if rules.hit_bonus else 1)
    outcomes = outcomes if by_round else min(VAST, usual_endings(turn) ** rules.players)
    levels = sum(match.first_to - start for start in match.start) / _least_gain(match)
    bits = levels * round_bits * match.phases * 0.55
    edge = 1.5e-6 + 0.7 * (product_seconds(bits, round_bits) + sum_seconds(bits))
    waits = match.phases + (rules.players if by_round else rules.players * 2) / 2
    seconds = states * (outcomes * edge + waits * product_seconds(bits, round_bits * match.phases))
    memory = states * min(1, 4 * rules.players / levels) * (integer_bytes(bits) + 100)
    checking = fraction_work(states * outcomes * 4, bits).seconds if states <= GRAPH_STATES else 0
    return (
        _listing(match).times(match.phases + 1)
        + Work(seconds + checking, memory)
        + fraction_work(rules.players, 2 * bits)
    )


def _convolution(match: Match) -> Work:
    turn, players, count = turn_of(match.rules), match.rules.players, BoardCount(replace(match, rounds=None))
    if match.rounds:
        rounds = match.rounds - match.played
    else:
        rounds = 5 + sum((match.first_to or 0) - start for start in match.start) // _least_gain(match)
    bits, ends = turn_bits(turn) * rounds, usual_endings(turn)
    scores = min(count.scores(rounds), (match.first_to or VAST) + turn.target)
    adding = (
        rounds * players * scores * ends * (1.5e-7 + product_seconds(bits / 2, turn_bits(turn)) + sum_seconds(bits / 2))
    )
    tops = rounds * min(scores, turn.target * (2 if match.rules.hit_bonus else 1)) / 3 if match.first_to else 0
    each = comb(players + 1, 3) * 3 * (5e-7 + product_seconds(bits * players / 2, bits))
    summing = rounds * (players + 2) * product_seconds(bits * players / 2, bits * players / 2) * (not match.rounds)
    seconds = adding * (1 if match.first_to else 0.6) + (tops + scores * bool(match.rounds)) * each + summing
    memory = 2 * players * scores * (100 + integer_bytes(bits)) + rounds * integer_bytes(bits * players)
    return Work(seconds, memory) + fraction_work(players + 1, bits * players + log2(players))
