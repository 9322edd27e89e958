"""How long a simulation is, by a count of its throws, and how many of its games are played at once."""

from rollorstop.errors import TooLargeError
from rollorstop.exact.match.agents import StrategyProfile
from rollorstop.exact.size import turn_positions
from rollorstop.game.match import Match, check_somebody_scores
from rollorstop.game.rules import Rules, scoring_of, turn_of
from rollorstop.game.situation import ASKING
from rollorstop.game.strategy import CARD, SHEET
from rollorstop.meter import MOST_OPERATIONS, cells
from rollorstop.show.numbers import nearest_float

DEFAULT_GAMES = 100_000
# A seed's throws depend on these two.
BATCH_GAMES = 2**15
BATCH_TURNS = 2**24
BATCH_THROW = 200  # operations, for the calls to NumPy that a throw takes, however few the games
LEAST_GAIN = 1e-200  # keeps the length of a match that hardly ever ends within a float


def table_play(rules: Rules) -> str:
    """Return the play that stands in for watching the score, if that is too large to solve: it follows a table."""
    return SHEET if scoring_of(rules).by_round else CARD


def length_bound(profile: StrategyProfile) -> float:
    """Return a bound on the mean length of a match, in rounds. Raise BadValueError if it would never end."""
    match = profile.match
    if match.rounds is not None:
        return match.rounds - match.played
    assert match.first_to
    check_somebody_scores(match, profile.mean_gains)
    fastest = profile.mean_gains.index(max(profile.mean_gains))
    gain = max(nearest_float(profile.mean_gains[fastest]), LEAST_GAIN)
    return (match.first_to - match.start[fastest] - 1 + match.top_gain) / gain + match.phases  # by Wald's identity


def batch_games(match: Match, rounds: float) -> int:
    """Return how many matches of so many rounds are played at once."""
    return max(1, min(BATCH_GAMES, int(BATCH_TURNS // (rounds * match.rules.players))))


def most_games(match: Match, rounds: float, operations: float) -> int:
    """Return how many matches of so many rounds can be played with so much work."""
    rules = match.rules
    turn = turn_of(rules)
    mean_face = sum(min(face, rules.target + 1) for face in rules.faces) / len(rules.faces)
    throws = min(rules.target / (mean_face * min(throw.dice for throw in turn.throws)), turn.longest) + 1
    per_turn = cells(1 + throws * (1 + rules.dice) / 3) + throws * BATCH_THROW / batch_games(match, rounds)
    if match.looks_at.scores:  # a user's function is asked at every total
        per_turn += ASKING * turn_positions(turn) / 2
    return int(operations / (rounds * rules.players * per_turn))


def check_games_fit(match: Match, rounds: float, games: int) -> None:
    """Raise TooLargeError if so many matches of so many rounds would pass the line, which their count tells at once."""
    most = most_games(match, rounds, MOST_OPERATIONS)
    if not most:
        advice = "fewer `rounds`" if match.rounds else "it with `rounds` too"
        raise TooLargeError(f"a single one of these matches would take more than ten minutes: try {advice}")
    if games > most:
        raise TooLargeError(f"this simulation would take more than ten minutes: try `games` up to {most}")
