"""What the review of a scoresheet will cost."""

from rollorstop.exact.cost.match import review_work
from rollorstop.exact.cost.round import options_work, round_work, turn_bits
from rollorstop.exact.cost.work import Work, fraction_work, integer_bytes
from rollorstop.game.match import Match
from rollorstop.game.rules import Rules, turn_of


def round_review_work(rules: Rules, different_turns: int) -> Work:
    return round_work(rules) + options_work(rules).times(different_turns)


def match_review_work(match: Match, turns: int) -> Work:
    """The plan, and for each turn on the sheet its values, its shares and about one mistake."""
    rules, rounds = match.rules, match.left(0) + 1
    rows, bits = max(1, rules.players - 1), turn_bits(turn_of(rules)) * rules.players * rounds
    held = Work(kept=rows * (rules.target + 1) * integer_bytes(bits))
    return review_work(match, 0, rows) + (options_work(rules, rounds) + held + fraction_work(2, bits)).times(turns)
