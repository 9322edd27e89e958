"""A round as one transition: from how it stands and the total on which a turn ends, to how it stands then."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from rollorstop.errors import BadValueError
from rollorstop.game.checks import checked_int, checked_list
from rollorstop.game.rules import Rules, scoring_of, ties_of, turn_of
from rollorstop.game.scoring import Scoring
from rollorstop.game.ties import TieRule
from rollorstop.game.turn import OUT
from rollorstop.text import counted

Gains = tuple[int, ...]  # what is added to the scores, by seat


class Standing(NamedTuple):
    """The best total so far, how many hold it, and the takers: the seats that would take the round now."""

    best: int = OUT
    leaders: int = 0
    takers: int = 0

    def after(self, seat: int, final: int, ties: TieRule) -> "Standing":
        """Return the standing once a seat, counted from 0, has beaten, matched or missed the best with `final`."""
        if final > self.best:
            return Standing(final, 1, 1 << seat)
        if final == self.best != OUT:
            return Standing(final, self.leaders + 1, ties.takers_after_tie(self.takers, 1 << seat))
        return self


@dataclass(frozen=True)
class Referee:
    """The part of the rules that follows a round from turn to turn, and says what is scored."""

    players: int
    ties: TieRule
    scoring: Scoring

    def after(self, standing: Standing, seat: int, final: int) -> tuple[Standing, int]:
        """Return the standing once a seat has ended on `final`, and what that turn scores."""
        return standing.after(seat, final, self.ties), self.scoring.for_turn(final)

    def awards(self, standing: Standing) -> list[Gains]:
        """Return the equally likely ways in which a round that ends so scores. Only a draw makes more than one."""
        points = self.scoring.for_round(standing.best)
        seats = range(self.players)
        return [
            tuple(points * (scorers >> seat & 1) for seat in seats) for scorers in self.ties.awards(standing.takers)
        ]

    def standing_after(self, finals: Iterable[int]) -> Standing:
        """Return the standing once the first seats have ended on these totals."""
        standing = Standing()
        for seat, final in enumerate(finals):
            standing = standing.after(seat, final, self.ties)
        return standing


def referee_of(rules: Rules) -> Referee:
    """Return the part of the rules that follows a round."""
    return Referee(rules.players, ties_of(rules), scoring_of(rules))


def checked_before(rules: Rules, before: object) -> tuple[int, ...]:
    """Return how the earlier seats ended, with "out" as 0. Raise BadValueError if the rules cannot lead to that."""
    finals = earlier_finals(rules, before, rules.target)
    for final in finals:
        if final != OUT and not turn_of(rules).finals >> final & 1:
            raise BadValueError(f"`before` lists {final}, but no turn can end on it under these rules")
    return finals


def earlier_finals(rules: Rules, before: object, highest: int | None) -> tuple[int, ...]:
    """Return the totals of the earlier seats, with "out" as 0, if none is above the highest and they leave a seat."""
    finals = tuple(
        OUT if isinstance(final, str) and final.lower() == "out" else checked_int("before", final, 0, highest)
        for final in checked_list("before", before)
    )
    if len(finals) >= rules.players:
        raise BadValueError(
            f"`before` lists {counted(len(finals), 'earlier seat')}, but with "
            f"{counted(rules.players, 'player')} there are at most {rules.players - 1}"
        )
    return finals
