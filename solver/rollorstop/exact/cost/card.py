"""What fitting a score card will cost. Its budgets count steps in integers, because they shape the card."""

from rollorstop.exact.cost.round import endings_seconds, turn_cells
from rollorstop.exact.cost.work import Work
from rollorstop.game.card import numbers_worth_trying
from rollorstop.game.rules import Rules, turn_of
from rollorstop.game.turn import Turn

TURNS_BUDGET = 2 * 10**7  # for playing a turn to every number
PROOF_BUDGET = 10**6


def product_work(one: int, other: int) -> int:
    """The steps that it takes to multiply numbers of this size, and add up the product."""
    return 1 + one.bit_length() * other.bit_length() // 60_000 + one.bit_length() // 1000


def can_fit(turn: Turn) -> bool:
    """Is there a number to choose, and time to try them all?"""
    numbers = len(numbers_worth_trying(turn))
    return 0 < numbers * turn_cells(turn) * (len(turn.pips) + 1) * product_work(turn.scale, 1) <= TURNS_BUDGET


def card_work(rules: Rules) -> Work:
    turn = turn_of(rules)
    if not can_fit(turn):
        return Work(3 * endings_seconds(turn))
    numbers = len(numbers_worth_trying(turn))
    return Work(numbers * endings_seconds(turn) + 0.2 + 0.02 * min(numbers, 24), bytes=10**8, kept=10**4)
