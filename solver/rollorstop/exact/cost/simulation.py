"""What random play will cost."""

from rollorstop.exact.cost.match import plan_work
from rollorstop.exact.cost.round import round_work, turn_cells
from rollorstop.exact.cost.work import SECONDS, Work, afford
from rollorstop.game.match import Match
from rollorstop.game.rules import scoring_of, turn_of

DEFAULT_GAMES = 100_000
BATCH_GAMES, BATCH_TURNS = 2**15, 2**24  # a seed's throws depend on these


def batch_games(match: Match, rounds: float) -> int:
    return max(1, min(BATCH_GAMES, int(BATCH_TURNS // (rounds * match.rules.players))))


def afford_solving(match: Match) -> Work:
    """Refuse a simulation whose players' decisions are too much to find."""
    solving = round_work(match.rules, match.strategies).times(2)
    afford(solving, "this simulation")
    if match.choosers:
        solving += plan_work(match)
        table = "round" if scoring_of(match.rules).by_round else "card"
        afford(solving, "finding best play for this match", f"try fewer `rounds`, or `play` {table}")
    return solving


def afford_playing(match: Match, solving: Work, games: int, rounds: float) -> None:
    """Refuse too many games, of so many rounds on average."""
    one = solving + Work(rounds * match.rules.players * _turn_seconds(match)[1])
    afford(one, "a single one of these matches", "try a lower `first_to`, or give `rounds` too")
    each = game_seconds(match, rounds)
    most = max(1, int((SECONDS - one.seconds) / each))
    afford(one + Work(each * (games - 1)), "this simulation", f"try `games` up to {most}")


def game_seconds(match: Match, rounds: float) -> float:
    per_turn, per_batch = _turn_seconds(match)
    return rounds * match.rules.players * (per_turn + per_batch / batch_games(match, rounds))


def _turn_seconds(match: Match) -> tuple[float, float]:
    """One turn in one game, and what it costs to start one for a batch of games."""
    rules, turn, sight = match.rules, turn_of(match.rules), match.sight
    mean_face = sum(min(face, rules.target + 1) for face in rules.faces) / len(rules.faces)
    throws = min(rules.target / (mean_face * min(throw.dice for throw in turn.throws)) + 1, turn.longest + 1)
    per_turn = (12 + throws * (3 + 3 * rules.dice) * len(turn.throws) + (40 + 4 * rules.players) * sight.lead) * 1e-9
    per_turn += turn_cells(turn) * 1e-6 * sight.scores  # a user's function is asked at every total
    per_batch = 1.5e-4 + throws * (1 + rules.dice) * 1e-5 + 1e-3 * sight.lead
    return per_turn, per_batch * (1 if match.rounds else 4)  # a batch lasts as long as its longest match
