"""What the answers that are built on turns and rounds will cost."""

from rollorstop.exact.cost.card import card_work
from rollorstop.exact.cost.round import endings_seconds, options_work, round_work, turn_bits, turn_cells, usual_endings
from rollorstop.exact.cost.work import Work, fraction_work
from rollorstop.game.rules import Rules, scoring_of, ties_of, turn_of
from rollorstop.game.turn import Turn


def bust_work(turn: Turn, thresholds: int) -> Work:
    each = Work(endings_seconds(turn)) + fraction_work(usual_endings(turn) + 2, turn_bits(turn) * 0.6)
    return each.times(thresholds) + fraction_work(turn.target, 30)


def sheet_work(rules: Rules, seats: int) -> Work:
    turn = turn_of(rules)
    leaders = rules.players / 2 if ties_of(rules).drawn else 1
    stages = max(1, len(turn.choice_rolls))
    rows = seats * usual_endings(turn) * leaders * stages
    leads = rules.players * rules.target * leaders
    return round_work(rules) + Work(rows * 2e-5 + leads * stages * 6e-6, kept=rows * 900 + leads * 120)


def page_work(rules: Rules) -> Work:
    turn = turn_of(rules)
    stages = turn_cells(turn) / (turn.target + 1)
    each_turn = options_work(rules) + Work(turn_cells(turn) * 8e-6, kept=500 + stages * 600)
    if not scoring_of(rules).by_round:
        return each_turn + card_work(rules)
    leaders = rules.players / 2 if ties_of(rules).drawn else 1
    return each_turn.times(1 + (rules.players - 1) * turn.finals.bit_count() * leaders)


def chain_work(turn: Turn) -> Work:
    edges = turn_cells(turn) * (len(turn.pips) + 1) / 2
    return Work(edges * (4e-5 + turn_bits(turn) ** 2 * 1e-11), edges * 1200)


def formulas_work(turn: Turn) -> Work:
    """A formula has a term for each set of faces that adds up to its total."""
    faces = sorted(set(turn.faces))
    sums = [1.0] + [0.0] * turn.target
    for face in faces:
        for total in range(face, turn.target + 1):
            sums[total] += sums[total - face]
    terms = sum(sums)
    last_throw = float(len(faces)) ** turn.dice / max(1, turn.dice) ** (turn.dice / 2)
    written = sum(sums[-turn.top_throw :]) * last_throw
    return Work(terms * last_throw * 3e-6 + written * 2e-4, terms * 600 + written * 1500)
