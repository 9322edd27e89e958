"""What the working of a turn will cost."""

from math import comb, gcd

from rollorstop.exact.cost.round import endings_seconds, options_work, round_work, turn_bits
from rollorstop.exact.cost.work import Work, fraction_work, integer_bytes, product_seconds, sum_seconds
from rollorstop.game.rules import Rules, scoring_of, ties_of, turn_of
from rollorstop.game.throw import Throw
from rollorstop.game.turn import Turn


def explanation_work(rules: Rules, seat: int, counts: int, worked: int) -> Work:
    """Every total at so many `counts` of throws, and the source of the worth of stopping at `worked` of them."""
    turn, bits = turn_of(rules), _value_bits(rules, seat)
    cells, throws = counts * turn.target, _throws(turn)
    step = product_seconds(bits, 7 * turn.dice) + sum_seconds(bits)
    solving = Work(cells * (8e-6 + (max(turn.pips, default=0) * 0.7 + 3) * step), cells * integer_bytes(bits))
    adding_up = Work(max(map(_sums, turn.throws)) * (len(turn.faces) * turn.dice * 2e-7 + 2e-5))
    later = rules.players - seat - 1 if scoring_of(rules).by_round else 0
    leads = later * (rules.players / 2 if ties_of(rules).drawn else 1)
    stopping = Work(leads * (endings_seconds(turn) + 2 * product_seconds(bits, bits))) + fraction_work(later, bits)
    listing = Work(throws * 1.5e-6, kept=throws * 200) + fraction_work(4 * turn.target, bits * 0.6)
    return round_work(rules) + options_work(rules) + solving + adding_up + stopping.times(worked) + listing


def every_throw_work(rules: Rules, seat: int) -> Work:
    """Writing out each throw from each total, as JSON does. Those that go out have a short value."""
    turn = turn_of(rules)
    staying_in = sum(turn.target - pips for pips in turn.pips)
    throws = _throws(turn)
    return Work(throws * 5e-5, kept=throws * 3000) + fraction_work(staying_in, _value_bits(rules, seat) * 0.6)


def _value_bits(rules: Rules, seat: int) -> float:
    return turn_bits(turn_of(rules)) * (rules.players - seat if scoring_of(rules).by_round else 1)


def _throws(turn: Turn) -> int:
    return sum(_sums(throw) * totals.bit_count() for throw, totals in turn.throws.items())


def _sums(throw: Throw) -> int:
    """How many different sums a throw can bring, at most."""
    faces, lowest = set(throw.faces), min(throw.faces)
    steps = (max(faces) - lowest) // (gcd(*(face - lowest for face in faces)) or 1)
    return min(comb(len(faces) + throw.dice - 1, throw.dice), steps * throw.dice + 1)
