"""A flaw says how a simulator departs from the stated game: in its die, in a seat's play, or in its scoring."""

from dataclasses import replace
from typing import NamedTuple

from rollorstop.game.match import Match
from rollorstop.game.strategy import CARD, MATCH, ROUND, Strategy
from rollorstop.game.ties import TieRule
from rollorstop.game.turn import Stops, Turn


class Flaw(NamedTuple):
    """The departures from the stated game. By default there are none."""

    # The die.
    faces: tuple[int, ...] = ()  # in place of the stated ones

    # The play.
    target_is_out: bool = False
    shift: int = 0  # players decide on their total plus this
    blind: bool = False  # to the best so far
    habit: str = ""  # in place of the stated strategy; with K for its number, a seat keeps its own
    ignores_score: bool = False
    fixed_start: bool = False

    # The scoring.
    ties: TieRule | None = None  # gives the points, also where ties are counted beside the wins
    out_leads: bool = False  # when everyone is out, so that all are level
    over_leads: bool = False  # a total that went over
    backwards: bool = False  # in the listing of the seats

    def together_with(self, other: "Flaw") -> "Flaw":
        """Return the flaw that has the departures of both."""
        return Flaw._make(own or theirs for own, theirs in zip(self, other, strict=True))

    def turn(self, stated: Turn) -> Turn:
        """Return the turn as it is played."""
        return replace(stated, target=stated.target - self.target_is_out, faces=self.faces or stated.faces)

    def strategy(self, stated: Strategy) -> Strategy:
        """Return the strategy that a seat keeps. One without a number has none to fill a K, and stays."""
        if not self.habit.endswith("K"):
            return self.habit or stated
        number = stated.partition(":")[2] if isinstance(stated, str) else ""
        return self.habit.replace("K", number) if number else stated

    def stops(self, stated: Stops, target: int) -> Stops:
        """Return where a player really stops. Nobody decides on a total above the target."""
        if self.shift < 0:
            return tuple((totals << 1) & ((2 << target) - 2) for totals in stated)
        if self.shift > 0:
            return tuple((totals >> 1) | (totals & 1 << target) for totals in stated)
        return stated

    def match(self, stated: Match) -> Match:
        """Return the match as it is played."""
        plays = stated.plays
        if self.habit:  # it stays with the seats
            plays = (ROUND,)
        if self.ignores_score:
            plays = tuple(ROUND if play in (MATCH, CARD) else play for play in plays)
        return replace(stated, plays=plays, rotate=stated.rotate and not self.fixed_start)
