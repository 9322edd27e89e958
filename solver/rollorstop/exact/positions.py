"""Every position of a match, as a list of steps. A position is a scoreboard and the round's standing.

Positions are numbered `board * len(standings) + standing` within their step.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from rollorstop.exact.arrays import Array
from rollorstop.exact.scoreboards import advance, boards_from
from rollorstop.game.match import Match
from rollorstop.game.rules import ties_of, turn_of
from rollorstop.game.standing import Standing, standing_after
from rollorstop.game.ties import members
from rollorstop.game.turn import OUT
from rollorstop.progress import tracked

Standings = tuple[Standing, ...]


@dataclass(frozen=True)
class TurnStep:
    """One player's turn, from every position in which it can begin."""

    round: int
    seat: int
    boards: Array
    standings: Standings
    board_after: Array  # by ending and board
    standing_after: Array  # by ending and standing

    def successors(self, boards: slice) -> Array:
        """The position that each ending leads to, from each position on these boards."""
        width = int(self.standing_after.max()) + 1
        after: Array = self.board_after[:, boards, None] * width + self.standing_after[:, None, :]
        return after.reshape(len(after), -1)


@dataclass(frozen=True)
class AwardStep:
    """The giving of a round's points."""

    awards: list[list[int]]  # for each standing, its equally likely awards
    board_after: Array  # by award and board


class Positions:
    """The steps from some point of a match to its end, and the boards on which it can finish."""

    def __init__(self, match: Match, round: int, scores: Sequence[int], before: Sequence[int]) -> None:
        rules = match.rules
        self.match, self.turn, self.ties = match, turn_of(rules), ties_of(rules)
        self.finals = [OUT, *members(self.turn.finals)]
        # An ending that cannot happen borrows the row of OUT.
        self._row = np.zeros(rules.target + 1, np.intp)
        self._row[self.finals] = range(len(self.finals))
        self._known: dict[tuple[int, Standings], tuple[Standings, Array]] = {}

        scores = match.scores_during(round, scores, before)
        self.boards = boards_from(np.array(scores)[:, None], match.reach(round, len(before)))
        self.steps: list[TurnStep | AwardStep] = []
        play = self._adding_totals if rules.scoring == "totals" else self._giving_points
        for later in tracked(range(round, match.rounds), "positions"):
            self.steps += play(later, before if later == round else ())

    def _adding_totals(self, round: int, before: Sequence[int]) -> Iterator[TurnStep]:
        unchanged = np.zeros((len(self._row), 1), np.int32)
        for seat in range(len(before), self.match.rules.players):
            gains = np.zeros((len(self.boards), len(self.finals)), int)
            gains[self.match.player(round, seat)] = self.finals
            boards = self.boards
            self.boards, after = advance(boards, gains, self.match.reach(round, seat + 1))
            yield TurnStep(round, seat, boards, (Standing(),), after[self._row], unchanged)

    def _giving_points(self, round: int, before: Sequence[int]) -> Iterator[TurnStep | AwardStep]:
        players, count = self.boards.shape
        unchanged = np.broadcast_to(np.arange(count, dtype=np.int32), (len(self._row), count))
        standings: Standings = (essence(standing_after(before, self.ties)),)
        for seat in range(len(before), players):
            later, after = self._standings_after(seat, standings)
            yield TurnStep(round, seat, self.boards, standings, unchanged, after)
            standings = later
        index: dict[int, int] = {}
        awards = [
            [index.setdefault(award, len(index)) for award in self.ties.awards(standing.claims)]
            for standing in standings
        ]
        gains = np.zeros((players, len(index)), int)
        for seat in range(players):
            gains[self.match.player(round, seat)] = np.array(list(index)) >> seat & 1
        self.boards, after = advance(self.boards, gains, self.match.reach(round + 1, 0))
        yield AwardStep(awards, after)

    def _standings_after(self, seat: int, standings: Standings) -> tuple[Standings, Array]:
        """The standings after this seat's turn, and the index among them for each ending and standing."""
        if (seat, standings) not in self._known:
            index: dict[Standing, int] = {}
            after = np.empty((len(self.finals), len(standings)), np.int32)
            last = seat == self.match.rules.players - 1
            for column, standing in enumerate(standings):
                for row, final in enumerate(self.finals):
                    later = standing.after(seat, final, self.ties)
                    kept = Standing(claims=later.claims) if last else essence(later)
                    after[row, column] = index.setdefault(kept, len(index))
            self._known[seat, standings] = tuple(index), after[self._row]
        return self._known[seat, standings]


def essence(standing: Standing) -> Standing:
    """A standing without what cannot matter: the cheat sheet counts leaders only where all have a claim."""
    return Standing(standing.best, max(standing.claims.bit_count(), standing.best != OUT), standing.claims)
