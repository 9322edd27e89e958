"""Which method solves a match: two theorems spare the walk where they hold."""

from enum import Enum, auto

from rollorstop.game.match import Match
from rollorstop.game.strategy import SHEET, is_solved


class Method(Enum):
    """A way to solve a match. Each reaches cases that the others cannot."""

    SYMMETRY = auto()
    CONVOLUTION = auto()
    CHAIN = auto()  # for a match with no last round
    WALK = auto()


def method_for(match: Match, seat: int = 0) -> Method:
    """Return the method for the match from this seat's turn in its first round."""
    if not seat and is_even(match):
        return Method.SYMMETRY
    if are_independent(match):
        return Method.CONVOLUTION
    return Method.CHAIN if match.rounds is None else Method.WALK


def is_even(match: Match) -> bool:
    """Return whether symmetry makes the shares equal.

    It does for level players who play alike and ignore the score, if all take each seat equally often. If they are
    independent, the seats are of no account. A match that can end early favours some seats.
    """
    plays = match.plays_by_player
    players = match.rules.players
    if match.first_to or len(set(match.start)) > 1 or plays.count(plays[0]) < players:
        return False
    whole_rotations = match.rotate and (match.left(match.played) + 1) % players == 0
    return players == 1 or are_independent(match) or (whole_rotations and not match.looks_at.lead)


def are_independent(match: Match) -> bool:
    """Return whether the scores are independent: nobody looks at the best or the score, and all seats play alike."""
    if match.looks_at.best or match.looks_at.lead:
        return False
    return len({SHEET if is_solved(strategy) else strategy for strategy in match.strategies}) <= 1
