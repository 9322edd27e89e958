"""How a round stands between two turns."""

from collections.abc import Iterable
from typing import NamedTuple

from rollorstop.errors import BadValueError
from rollorstop.game.checks import checked_int, checked_list
from rollorstop.game.rules import Rules, turn_of
from rollorstop.game.ties import TieRule
from rollorstop.game.turn import OUT
from rollorstop.text import counted


class Standing(NamedTuple):
    """The best total so far, how many hold it, and the takers: the seats that would take the round now."""

    best: int = OUT
    leaders: int = 0
    takers: int = 0

    def after(self, seat: int, final: int, ties: TieRule) -> "Standing":
        """The standing once a seat, counted from 0, has ended on `final`."""
        if final > self.best:
            return Standing(final, 1, 1 << seat)
        if final == self.best != OUT:
            return Standing(final, self.leaders + 1, ties.takers_after_tie(self.takers, 1 << seat))
        return self


def standing_after(finals: Iterable[int], ties: TieRule) -> Standing:
    standing = Standing()
    for seat, final in enumerate(finals):
        standing = standing.after(seat, final, ties)
    return standing


def checked_before(rules: Rules, before: object) -> tuple[int, ...]:
    """How the earlier seats ended, with "out" as 0, if that can be."""
    finals = tuple(
        OUT if isinstance(final, str) and final.lower() == "out" else checked_int("before", final, 0, rules.target)
        for final in checked_list("before", before)
    )
    if len(finals) >= rules.players:
        raise BadValueError(
            f"`before` lists {counted(len(finals), 'earlier seat')}, but with "
            f"{counted(rules.players, 'player')} there are at most {rules.players - 1}"
        )
    for final in finals:
        if final != OUT and not turn_of(rules).finals >> final & 1:
            raise BadValueError(f"`before` lists {final}, but no turn can end on it under these rules")
    return finals
