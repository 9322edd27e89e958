"""What a turn and a round will cost."""

from collections.abc import Sequence
from math import log2

from rollorstop.exact.cost.work import Work, fraction_work, integer_bytes, product_seconds, sum_seconds
from rollorstop.game.rules import Rules, scoring_of, ties_of, turn_of
from rollorstop.game.strategy import EXPLOIT, OPTIMAL, Strategy
from rollorstop.game.turn import Turn


def turn_bits(turn: Turn) -> float:
    return log2(turn.scale)


def _throw_bits(turn: Turn) -> float:
    return log2(max(throw.outcomes for throw in turn.throws))


def usual_endings(turn: Turn) -> int:
    """How many endings a sensible policy has: one throw's width, unless the throws run out first."""
    finals = turn.finals.bit_count()
    return 1 + (finals if turn.max_rolls else min(finals, turn.top_throw))


def turn_cells(turn: Turn) -> int:
    """The positions of a turn that the rules tell apart."""
    return (turn.counted(turn.longest) + 1) * (turn.target + 1)


def endings_seconds(turn: Turn) -> float:
    """Playing one policy forwards."""
    bits, cells = turn_bits(turn), turn_cells(turn)
    rolling = cells * (0.3 if turn.counts_rolls else 0.5)
    step = product_seconds(bits, _throw_bits(turn)) + sum_seconds(bits)
    return cells * 1.2e-7 + rolling * (len(turn.pips) * 0.35 + 1.5) * step


def choices_work(turn: Turn, cases: float) -> Work:
    """Deciding so many turns in floats."""
    cells = len(turn.choice_rolls) * (turn.target + 1)
    batch = min(cases, max(32, 2**17 // max(1, cells)))
    per_cell = (12 + 0.9 * len(turn.pips)) * 1e-9 + 7e-6 / batch
    return Work(3e-4 + cells * cases * per_cell, cells * batch * 36)


def options_work(rules: Rules, rounds: int = 1) -> Work:
    """The exact value of every position in one turn, with so many rounds to play."""
    turn = turn_of(rules)
    bits, cells = turn_bits(turn) * rules.players * rounds, turn_cells(turn)
    step = product_seconds(bits, _throw_bits(turn)) + sum_seconds(bits)
    seconds = cells * (8e-6 + (max(turn.pips, default=0) * 0.7 + 3) * step)
    return Work(seconds, cells * integer_bytes(bits))


def round_work(rules: Rules, strategies: Sequence[Strategy] = ()) -> Work:
    """Finding the policies of a round, and playing it."""
    turn, players = turn_of(rules), rules.players
    strategies = strategies or [OPTIMAL] * players
    own = sum(map(callable, strategies))
    leaders = players / 2 if ties_of(rules).drawn or own else 1
    bits, ends = turn_bits(turn), usual_endings(turn)
    # Best play meets only the bests that it would stop on, and a plain strategy those that earlier seats add.
    solved = all(strategy in (OPTIMAL, EXPLOIT) for strategy in strategies)
    bests = ends if solved else rules.target if own else min(rules.target, ends * players)
    policies = 1 if solved and not scoring_of(rules).by_round else bests * (players if turn.max_rolls or own else 1)
    finding = choices_work(turn, (rules.target + 1) * leaders).times(players + strategies.count(EXPLOIT))
    asking = own * bests * leaders * turn_cells(turn) * 0.8e-6
    long = bits * players / 2
    each_lead = ends * (product_seconds(long, bits) + 4 * sum_seconds(long)) * 0.6 + 3 * product_seconds(long, long)
    playing = players * bests * leaders * each_lead + players * rules.target * leaders * 3e-6
    memory = players * bests * leaders * integer_bytes(long) * 3 + rules.target * leaders * (
        rules.target * 20 + players * 300
    )
    rest = Work(asking + policies * endings_seconds(turn) + playing, memory)
    return finding + rest + fraction_work(players * (ends + 6), long * 1.2)
