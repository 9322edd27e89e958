"""How large a turn and a round are, by a count of their positions.

An estimate only keeps a hopeless job from starting. The meter decides all the others, by the work that they do.
"""

from collections.abc import Collection, Sequence

from rollorstop.game.rules import Rules, scoring_of, ties_of, turn_of
from rollorstop.game.strategy import Strategy, is_solved
from rollorstop.game.turn import Stops, Turn
from rollorstop.meter import Size, cells, integer_bytes, products
from rollorstop.text import listing


def size_of(positions: float, outcomes: float, bits: float, factor_bits: float, held: float = 0) -> Size:
    """Return the size of any walk: a product for each outcome of each position, and an integer for each that is `held`.

    The integers are `bits` long, and the weights that they are multiplied by `factor_bits`.
    """
    return Size(products(positions * outcomes, bits, factor_bits), integer_bytes(held, bits))


def fractions_size(count: float, bits: float) -> Size:
    """Return the size of reducing so many fractions of this length, and of keeping them."""
    return size_of(count, bits / 30, bits, 30, held=2 * count)  # Euclid gains a digit with each pass


def turn_positions(turn: Turn, stops: Stops = ()) -> int:
    """Return how many pairs of a total and a count of throws the rules tell apart, or a player with these stops."""
    return (turn.counted(turn.longest, stops) + 1) * (turn.target + 1)


def usual_endings(turn: Turn) -> int:
    """Return how many endings a sensible policy has: one throw's width and out, unless the throws run out first."""
    finals = turn.finals.bit_count()
    return 1 + (finals if turn.max_rolls else min(finals, turn.top_throw))


def turn_size(turn: Turn, turns_long: int = 1) -> Size:
    """Return the size of one walk over a turn, with integers as long as the weights of so many turns."""
    outcomes = len(turn.pips) / 4 + 1  # about a quarter of the positions and throws can occur together
    return size_of(turn_positions(turn), outcomes, turn.scale.bit_length() * turns_long, 30)


def leads_of(rules: Rules, bests: int) -> float:
    """Return how many leads a seat meets on average, if the earlier seats can make so many bests."""
    return bests * (rules.players / 2 if ties_of(rules).drawn else 1)


def round_size(rules: Rules, strategies: Sequence[Strategy] = ()) -> Size:
    """Return the size of finding a round's policies and playing them."""
    turn = turn_of(rules)
    bits = turn.scale.bit_length()
    endings = usual_endings(turn)
    # Best play meets only the bests that it would stop on itself. A habit meets those that all earlier seats add.
    all_solved = all(map(is_solved, strategies))
    bests = endings if all_solved else min(rules.target, endings * rules.players)
    leads = rules.players * leads_of(rules, bests)
    mean_bits = bits * rules.players / 2
    playing = size_of(leads, endings, mean_bits, bits, held=leads) + fractions_size(rules.players * endings, mean_bits)
    if all_solved and not scoring_of(rules).by_round:
        return playing + turn_size(turn)
    deciding = cells(rules.players * leads_of(rules, rules.target) * turn_positions(turn) * (2 + len(turn.pips) / 16))
    policies = bests * (rules.players if turn.max_rolls else 1)  # with a limit on throws, hardly any two are alike
    return playing + Size(deciding) + turn_size(turn).times(policies)


def smaller_games(games: Collection[Rules]) -> str:
    """Return what to try in place of games that are too large, naming only what can be made smaller."""
    changes = {
        "fewer games at once": len(games) > 1,
        "a lower `target`": any(game.target > 1 for game in games),
        "fewer `players`": any(game.players > 2 for game in games),
        "fewer `dice`": all(game.dice > 1 for game in games),
    }
    return listing([change for change, is_possible in changes.items() if is_possible], "or")
