"""Every position of a match, as a list of steps. A step is one random event: a turn, or the end of a round.

A position is a standing and a scoreboard, numbered `standing * boards + board` within its step. After a step
come the positions of the next one, and then the matches that it has finished.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache
from itertools import pairwise
from math import gcd, lcm
from typing import NamedTuple

import numpy as np

from rollorstop.exact.arrays import Array, batches, distinct, groups
from rollorstop.exact.match.agents import Lineup, Turns
from rollorstop.exact.match.scoreboards import Moves
from rollorstop.exact.turn import endings
from rollorstop.game.rules import scoring_of, ties_of
from rollorstop.game.standing import Standing, standing_after
from rollorstop.game.ties import TIES, members
from rollorstop.game.turn import OUT, Stops, Turn
from rollorstop.progress import tracked

Odds = dict[int, int]  # the weight of each outcome of a step
Gains = tuple[int, ...]  # what the end of a round adds, by seat
BLOCK_POSITIONS = 2**13  # stays in the processor's cache
MANY = 400  # positions, from which it pays to sort them by who is out of reach


class Edges(NamedTuple):
    """Some positions that behave alike: from each, every row of `targets` is reached with that row's weight."""

    places: Array  # among the positions that were asked about
    targets: Array
    weights: list[int]


class Block(NamedTuple):
    """Some standings, each on some boards."""

    standings: slice
    boards: slice

    def indices(self) -> tuple[Array, Array]:
        """Which broadcast to the block's shape."""
        return np.arange(self.standings.start, self.standings.stop)[:, None], np.arange(
            self.boards.start, self.boards.stop
        )[None]


class StandingsAfter(NamedTuple):
    """The `standings` after a step, and the `number` among them for each outcome and earlier standing."""

    standings: tuple[Standing, ...]
    number: Array
    kinds: Array  # of the earlier standings: the same lead, and the same outcomes that lead to one next standing


@dataclass
class Step:
    """The outcomes of a turn are its finals, and those of a round's end are its different gains."""

    round: int
    seat: int | None  # None for the end of a round
    boards: Array
    standings: tuple[Standing, ...]
    after: StandingsAfter
    gains: Array  # by player and outcome
    floors: Array | None  # of the boards
    moves: Moves | None  # None where the boards stay as they are
    boards_after: int
    size_after: int
    winners: Array  # of the matches that it finishes

    # Set once the decisions are known.
    taken: Array = field(init=False)  # by position, an index in `odds` and in `stops`
    odds: list[Odds] = field(init=False)
    stops: list[Stops] = field(init=False)
    scale: int = field(init=False)

    @property
    def size(self) -> int:
        return len(self.standings) * int(self.boards.shape[1])

    def decided(self, turn: Turn, stops: list[Stops], taken: Array) -> None:
        self.stops = stops
        self.weighed([endings(turn, each).finals for each in stops], taken)

    def weighed(self, odds: list[Odds], taken: Array) -> None:
        """The shortest weights will do: long integers are most of a match's cost."""
        common = gcd(*(weight for each in odds for weight in each.values()))
        self.odds = [{outcome: weight // common for outcome, weight in each.items()} for each in odds]
        self.scale = sum(self.odds[0].values())
        shape = len(self.standings), self.boards.shape[1]
        self.taken = np.broadcast_to(taken.astype(np.min_scalar_type(len(odds))), shape).ravel()

    def successors(self, outcomes: Sequence[int], standings: Array, boards: Array) -> Array:
        """For each outcome, where it leads from these standings and boards, which broadcast together."""
        after: Array = (self.after.number[outcomes] * self.boards_after).take(standings, axis=1)
        if not self.moves:
            after = after + boards
        else:
            offsets = self.moves.offsets[outcomes].reshape(-1, *(1,) * boards.ndim)
            after = after + self.moves.table.take(self.moves.slots.take(boards) + offsets)
        return after

    def blocks(self) -> list[Block]:
        """The positions in blocks, each with standings of one kind."""
        count, kinds = self.boards.shape[1], self.after.kinds
        starts = [0, *(np.flatnonzero(np.diff(kinds)) + 1).tolist(), len(kinds)]
        return [
            Block(slice(start + rows.start, start + rows.stop), boards)
            for start, stop in pairwise(starts)
            for rows in batches(stop - start, max(1, BLOCK_POSITIONS // count))
            for boards in batches(count, BLOCK_POSITIONS)
        ]

    def alike(self, outcomes: Array, block: Block) -> list[list[int]]:
        """The outcomes in groups that lead to the same positions, from all over a block."""
        found = defaultdict(list)
        for outcome in outcomes.tolist():
            offset = self.moves and self.moves.offsets[outcome]
            found[self.after.number[outcome, block.standings].tobytes(), offset].append(outcome)
        return list(found.values())

    def ahead(self, values: Array, outcome: int, block: Block) -> Array:
        """Rows of values by later position, at the positions to which an outcome leads from a block."""
        if self.moves:
            return np.asarray(values.take(self.successors([outcome], *block.indices())[0], axis=1))
        numbers = self.after.number[outcome, block.standings]
        if (numbers == numbers[0]).all():
            return values.reshape(len(values), -1, self.boards_after)[:, numbers[0], None, block.boards]
        return values.reshape(len(values), -1, self.boards_after)[:, numbers, block.boards]

    def edges(self, positions: Array) -> Iterator[Edges]:
        """Where these positions lead. Outcomes that provably lead to the same position are merged."""
        if not len(positions):
            return
        standings, boards = np.divmod(positions, self.boards.shape[1])
        kinds = [self.taken.take(positions), self.after.kinds.take(standings)]
        moved = np.flatnonzero(self.gains.any(axis=1))
        sorts_boards = self.floors is not None and len(positions) >= MANY and len(self.odds[0]) > 1
        if sorts_boards:
            assert self.floors is not None
            kinds.extend(self.boards[player].take(boards) > self.floors[player, 0] for player in moved)
        for places in groups(distinct(kinds)[1]):
            first = places[0]
            in_reach = moved[[kind[first] for kind in kinds[len(kinds) - len(moved) :]]] if sorts_boards else moved
            odds = self.odds[kinds[0][first]]
            leads_to = zip(
                self.after.number[list(odds), standings[first]].tolist(),
                *self.gains[in_reach][:, list(odds)].tolist(),
                strict=True,
            )
            merged: dict[int, int] = defaultdict(int)
            examples: dict[tuple[int, ...], int] = {}
            for (outcome, weight), place in zip(odds.items(), leads_to, strict=True):
                merged[examples.setdefault(place, outcome)] += weight
            targets = self.successors(list(merged), standings.take(places), boards.take(places))
            yield Edges(places, targets, list(merged.values()))


def steps_of(lineup: Lineup, before: Sequence[int] = ()) -> Iterator[Step]:
    """The steps to the end of the match, once the earlier seats of its first round have ended as in `before`."""
    match, builder = lineup.match, _Builder(lineup, before)
    assert match.rounds is not None
    by_round = scoring_of(match.rules).by_round
    for round in tracked(range(match.played, match.rounds), "rounds"):
        if by_round and not lineup.sight.lead:
            yield builder.whole_round(round, before)
        else:
            for seat in range(len(before), match.rules.players):
                yield builder.turn(round, seat)
            if by_round or match.first_to or not match.left(round):
                yield builder.award(round)
        if not builder.boards.shape[1]:
            break
        before, builder.standings = (), (Standing(),)


class Memory(NamedTuple):
    """What must be remembered of a standing. Takers under the `ties` "all" tell those under any other rule."""

    ties: str
    by_round: bool
    best: bool
    leaders: bool
    bonus_at: int | None  # the best that must be told from the others when the round is over

    @classmethod
    def of(cls, lineup: Lineup) -> "Memory":
        rules, scoring = lineup.match.rules, scoring_of(lineup.match.rules)
        tracked_ties = rules.ties if lineup.ties == ties_of(rules) else "all"
        bonus_at = rules.target if scoring.for_round(rules.target) != scoring.for_round(OUT) else None
        return cls(tracked_ties, scoring.by_round, lineup.sight.best, lineup.sight.leaders, bonus_at)

    def after(self, finals: Sequence[int]) -> Standing:
        return self.canonical(standing_after(finals, TIES[self.ties]))

    def canonical(self, standing: Standing, over: bool = False) -> Standing:
        best, leaders, takers = standing
        if over:
            return Standing(best if best == self.bonus_at else OUT, 0, takers) if self.by_round else Standing()
        if not self.best:
            return Standing()
        return Standing(best, leaders if self.leaders else min(leaders, 1), takers if self.by_round else 0)


@lru_cache(maxsize=32)
def _standings_after(
    memory: Memory, standings: tuple[Standing, ...], seat: int, finals: tuple[int, ...], last: bool
) -> StandingsAfter:
    ties = TIES[memory.ties]
    canonical = cache(lambda standing: memory.canonical(standing, last))
    rows = [[canonical(each.after(seat, final, ties)) for each in standings] for final in finals]
    index = {standing: place for place, standing in enumerate(sorted({each for row in rows for each in row}))}
    after = np.array([[index[each] for each in row] for row in rows])
    kinds: dict[tuple[int, ...], int] = {}
    kind_of = []
    for standing, column in zip(standings, after.T.tolist(), strict=True):
        firsts: dict[int, int] = {}
        pattern = (firsts.setdefault(each, len(firsts)) for each in column)
        kind_of.append(kinds.setdefault((standing.best, standing.leaders, *pattern), len(kinds)))
    return StandingsAfter(tuple(index), after, np.array(kind_of, np.int32))


class _Builder:
    """Makes the steps in order. A fixed agent decides at once, so that only its own endings lead anywhere."""

    def __init__(self, lineup: Lineup, before: Sequence[int]) -> None:
        match = lineup.match
        self._lineup, self._scoreboards, self._memory = lineup, lineup.scoreboards, Memory.of(lineup)
        self._whole_rounds: dict[tuple[object, ...], dict[Gains, int]] = {}
        scores = np.array(match.scores_during(match.played, match.start, before))[:, None]
        self.boards = self._scoreboards.canonical(scores, match.played, len(before))
        self.standings: tuple[Standing, ...] = (self._memory.after(before),)

    def turn(self, round: int, seat: int) -> Step:
        lineup, boards, standings = self._lineup, self.boards, self.standings
        match, turn, player = lineup.match, lineup.turn, lineup.match.player(round, seat)
        finals = (OUT, *members(turn.finals))
        if agent := lineup.agents[player]:
            stops, taken = agent(Turns(round, seat, boards[:, None, :], standings, np.arange(len(standings))[:, None]))
            finals = tuple(sorted({final for each in stops for final in endings(turn, each).finals}))
        row = np.zeros(turn.target + 1, np.intp)  # an ending that cannot happen borrows the first one's
        row[list(finals)] = range(len(finals))
        last = seat == match.rules.players - 1
        later = _standings_after(self._memory, standings, seat, finals, last)
        self.standings, later = later.standings, later._replace(number=later.number[row])
        gains, moves = np.zeros((len(boards), turn.target + 1), int), None
        if not self._memory.by_round:
            added = scoring_of(match.rules).for_turn(np.array(finals))
            self.boards, moves = self._scoreboards.after_turn(boards, added, round, seat)
            gains[player], moves = added[row], moves._replace(offsets=moves.offsets[row])
        floors, count = self._scoreboards.floors(round, seat), self.boards.shape[1]
        after = count, count * len(self.standings), np.empty((len(boards), 0), bool)
        step = Step(round, seat, boards, standings, later, gains, floors, moves, *after)
        if agent:
            step.decided(turn, stops, taken)
        return step

    def award(self, round: int) -> Step:
        by_standing = [awards(self._lineup, standing) for standing in self.standings]
        return self._round_end(round, self._lineup.match.rules.players, by_standing)

    def whole_round(self, round: int, before: Sequence[int]) -> Step:
        """Where nobody looks at the score, rounds are independent, and one step plays a whole one."""
        alike = (*(self._lineup.agents[player] for player in self._lineup.match.seating(round)), *before)
        if alike not in self._whole_rounds:
            self._whole_rounds[alike] = round_gains(self._lineup, round, before)
        return self._round_end(round, 0, [self._whole_rounds[alike]])

    def _round_end(self, round: int, seat: int, by_standing: list[dict[Gains, int]]) -> Step:
        index: dict[Gains, int] = {}
        odds = [{index.setdefault(gains, len(index)): p for gains, p in each.items()} for each in by_standing]
        boards, gains = self.boards, np.empty((len(self.boards), len(index)), int)
        gains[self._lineup.match.seating(round)] = np.array(list(index)).T
        self.boards, winners, moves = self._scoreboards.after_round(boards, gains, round)
        over = StandingsAfter((Standing(),), np.broadcast_to(0, (len(index), len(odds))), np.arange(len(odds)))
        count = self.boards.shape[1]
        floors, after = self._scoreboards.floors(round, seat), (count, count + winners.shape[1], winners)
        step = Step(round, None, boards, self.standings, over, gains, floors, moves, *after)
        step.weighed(odds, np.arange(len(odds))[:, None])
        return step


def awards(lineup: Lineup, standing: Standing) -> dict[Gains, int]:
    """What the end of a round adds after this standing, with weights that have the same sum after any."""
    ties, seats = lineup.ties, range(lineup.match.rules.players)
    points = scoring_of(lineup.match.rules).for_round(standing.best)
    scorers = ties.awards(ties.takers_among(standing.takers))
    weight = (lcm(*range(1, len(seats) + 1)) if ties.drawn else 1) // len(scorers)
    return {tuple(points * (each >> seat & 1) for seat in seats): weight for each in scorers}


def round_gains(lineup: Lineup, round: int, before: Sequence[int] = ()) -> dict[Gains, int]:
    """The weight of each way in which the rest of a round adds to the scores, if nobody looks at them."""
    memory, scoring, players = Memory.of(lineup), scoring_of(lineup.match.rules), lineup.match.rules.players
    reached = {(memory.after(before), (0,) * len(before)): 1}
    for seat in range(len(before), players):
        standings = list(dict.fromkeys(standing for standing, _ in reached))
        stops = dict(zip(standings, lineup.stops(round, seat, standings), strict=True))
        after: dict[tuple[Standing, Gains], int] = defaultdict(int)
        for (standing, added), chance in reached.items():
            for final, weight in endings(lineup.turn, stops[standing]).finals.items():
                later = memory.canonical(standing.after(seat, final, TIES[memory.ties]), seat == players - 1)
                after[later, (*added, scoring.for_turn(final))] += chance * weight
        reached = after
    gains: dict[Gains, int] = defaultdict(int)
    for (standing, added), chance in reached.items():
        for points, weight in awards(lineup, standing).items():
            gains[tuple(map(sum, zip(added, points, strict=True)))] += chance * weight
    return gains
