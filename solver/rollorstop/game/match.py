"""How a match is arranged."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from rollorstop.errors import BadValueError
from rollorstop.game.checks import checked_choice, checked_flag, checked_int
from rollorstop.game.limits import within_limit
from rollorstop.game.rules import Rules, turn_of
from rollorstop.game.strategy import OPTIMAL, Strategy

PLAYS = ("match", "round")

Score = Any  # an int, or an array of them for many matches at once


@dataclass(frozen=True)
class Match:
    """A number of rounds under some rules. Rounds, seats and players count from 0 here."""

    rules: Rules
    rounds: int
    play: str
    rotate: bool

    def player(self, round: int, seat: int) -> int:
        """Who sits in this seat in this round."""
        return (seat + round * self.rotate) % self.rules.players

    def seating(self, round: int) -> list[int]:
        """The players of a round, in order of play."""
        return [self.player(round, seat) for seat in range(self.rules.players)]

    @property
    def top_gain(self) -> int:
        """The most that a player can score in a round."""
        return 1 if self.rules.scoring == "wins" else max(0, turn_of(self.rules).finals.bit_length() - 1)

    def scores_during(self, round: int, scores: Sequence[Score], before: Sequence[Score]) -> list[Score]:
        """The scores once the earlier seats of a round have ended so. Totals count at once, points later."""
        now = list(scores)
        for seat, final in enumerate(before if self.rules.scoring == "totals" else ()):
            player = self.player(round, seat)
            now[player] = now[player] + final
        return now

    def reach(self, round: int, seat: int) -> list[int]:
        """The most that each player can still gain, just before this seat's turn."""
        scored = {self.player(round, earlier) for earlier in range(seat) if self.rules.scoring == "totals"}
        return [(self.rounds - round - (each in scored)) * self.top_gain for each in range(self.rules.players)]


def checked_match(rules: Rules, rounds: object, play: object, rotate: object) -> Match:
    """A match from a caller's values. Without `rounds`, everybody starts once."""
    count = rules.players if rounds is None else checked_int("rounds", rounds)
    match = Match(rules, count, checked_choice("play", play, PLAYS), checked_flag("rotate", rotate))
    within_limit("rounds", count)
    return match


def checked_play(
    rules: Rules, strategies: Sequence[Strategy], rounds: object, play: object, rotate: object
) -> Match | None:
    """The match that is played with these strategies, or None for single rounds."""
    if rounds is None:
        if play is not None or not checked_flag("rotate", rotate):
            raise BadValueError("`play` and rotation belong to a match: give `rounds` too")
        return None
    best_play = all(strategy == OPTIMAL for strategy in strategies)
    match = checked_match(rules, rounds, ("match" if best_play else "round") if play is None else play, rotate)
    if match.play == "match" and not best_play:
        raise BadValueError("`play` match is best play to the score: leave out `strategy`, or use `play` round")
    return match
