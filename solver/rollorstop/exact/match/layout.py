"""Laying a match out as steps, from its first position to every one that can follow."""

from collections.abc import Iterator, Sequence

import numpy as np

from rollorstop.exact.match.agents import Lineup, Turns
from rollorstop.exact.match.standings import Gains, Memory, StandingsAfter, awards, round_gains, standings_after
from rollorstop.exact.match.steps import Step
from rollorstop.exact.turn import endings
from rollorstop.game.rules import scoring_of
from rollorstop.game.standing import Standing
from rollorstop.game.ties import members
from rollorstop.game.turn import OUT
from rollorstop.progress import tracked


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
        later = standings_after(self._memory, standings, seat, finals, last)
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
