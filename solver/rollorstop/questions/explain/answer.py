"""The working of one seat's turn, total by total."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from math import comb, gcd
from typing import TYPE_CHECKING, NamedTuple

from rollorstop.errors import BadValueError
from rollorstop.exact.fractions import rational, rationals
from rollorstop.exact.policies import round_worths, sheet_policy
from rollorstop.exact.size import fractions_size, round_size, smaller_games
from rollorstop.exact.survival import Lead, surviving
from rollorstop.exact.turn import ActionValues, endings
from rollorstop.game.checks import checked_int
from rollorstop.game.round import Standing, checked_before, referee_of
from rollorstop.game.rules import Rules, checked_rules, scoring_of, ties_of, turn_of
from rollorstop.game.throw import Throw
from rollorstop.game.turn import OUT, Turn
from rollorstop.meter import Size, charge, metered, products
from rollorstop.questions.advise import Choice, choose
from rollorstop.show.result import Result
from rollorstop.text import shown

if TYPE_CHECKING:
    from sympy import Rational

MOST_WORKED = 3  # crossings; the totals on both sides of each are worked through
# What one throw from one total takes: in a result, and written out as JSON.
LISTED_THROW = Size(operations=15, bytes=200)
WRITTEN_THROW = Size(operations=500, bytes=3000)
WRITTEN_BIT = 2  # bytes, for three copies of a fraction's text


class NextThrow(NamedTuple):
    """A sum that the dice can show, with its chance `p`, and the `value` of the total that it `leads_to`.

    There the better `action` is taken. A throw that goes out leads to 0, and has no action.
    """

    throw: int
    p: Rational
    value: Rational
    leads_to: int
    action: str | None


class Working(NamedTuple):
    """Both choices on one total, as in `Advice`. `roll` is the sum of `p` times `value` over the `throws`."""

    total: int
    action: str
    stop: Rational | None
    roll: Rational | None
    bust: Rational
    can_occur: bool
    throws: tuple[NextThrow, ...]


class Rival(NamedTuple):
    """A later seat's chance that it `fails` to take the round away, and the part of that in which it goes `bust`."""

    fails: Rational
    bust: Rational


class StandingFirm(NamedTuple):
    """How a total that would take the round fares against the later seats.

    Attributes:
        by_seat: each of them, if none before it has taken the round away. The list ends at one that never fails.
        by_leaders: the chance that all fail, by how many then hold the total.
    """

    by_seat: tuple[Rival, ...]
    by_leaders: dict[int, Rational]


@dataclass(frozen=True, repr=False)
class Explanation(Result):
    """Stopping against rolling, in one seat's turn.

    Attributes:
        rolls: the throws made, or None if they do not count and were not given.
        crossings: the neighbours, among the totals that can occur, between which the action changes.
        totals: a `Working` for each total from 1 to the target.
        worked: the totals that the table works through by hand. Each has a `StandingFirm`, or None if stopping
            on it takes no round that scores.
    """

    rules: Rules
    seat: int
    before: tuple[int, ...]
    rolls: int | None
    crossings: tuple[tuple[int, int], ...]
    totals: tuple[Working, ...] = field(repr=False)
    worked: dict[int, StandingFirm | None] = field(repr=False)


def explain(rules: Rules, before: Iterable[int | str] = (), *, rolls: int | None = None) -> Explanation:
    """Return the working behind best play in one round, for the seat after those in `before` (0 for out).

    `rolls` is the number of throws made. It is needed if `max_rolls` leaves a choice at more than one count, and
    is otherwise `min_rolls`.

    >>> why = explain(Rules(target=9), before=[0, 8])
    >>> why.crossings
    ((7, 8),)
    >>> why.totals[7 - 1].throws[0]
    NextThrow(throw=1, p=1/6, value=1, leads_to=8, action='stop')
    """
    earlier, thrown = _checked_position(rules, before, rolls)
    turn = turn_of(rules)
    seat = len(earlier)
    standing = referee_of(rules).standing_after(earlier)
    rest = _rest_of_turn(turn, thrown)
    counts = range(rest.min_rolls + 1 if rest.max_rolls is None else rest.max_rolls)  # also those that no turn reaches
    with metered("this working", round_size(rules), lambda: smaller_games([rules])):
        throws = _throws_listed(turn)
        charge(throws * LISTED_THROW.operations, throws * LISTED_THROW.bytes)
        values = ActionValues(rest, *round_worths(rules, seat, standing.best, standing.leaders), counts)
        totals = tuple(_workings(values, _occurring(turn, thrown)))
        occurring = [working for working in totals if working.can_occur]
        crossings = tuple((low.total, high.total) for low, high in pairwise(occurring) if low.action != high.action)
        worked = sorted({total for pair in crossings[:MOST_WORKED] for total in pair}) or [
            _telling(occurring or totals)
        ]
        firmness = {total: _firmness(rules, seat, standing, total) for total in worked}
    shown_rolls = thrown if turn.counts_rolls or rolls is not None else None
    return Explanation(rules, seat + 1, earlier, shown_rolls, crossings, totals, firmness)


def check_every_throw_fits(rules: Rules, before: Iterable[int | str], rolls: int | None) -> None:
    """Raise TooLargeError if the throws from all totals are too many to write out, before any is worked out."""
    earlier, _ = _checked_position(rules, before, rolls)
    turn = turn_of(rules)
    throws = _throws_listed(turn)
    bits = turn.scale.bit_length() * (rules.players - len(earlier) if scoring_of(rules).by_round else 1) / 2
    staying_in = sum(turn.target - pips for pips in turn.pips)  # the others have a short value
    with metered("listing every throw", fractions_size(staying_in, bits), lambda: "a table or CSV"):
        charge(throws * WRITTEN_THROW.operations, throws * WRITTEN_THROW.bytes + staying_in * bits * WRITTEN_BIT)


def _throws_listed(turn: Turn) -> int:
    """Return how many different sums the throws from all totals can bring, at most."""

    def sums(throw: Throw) -> int:
        faces = set(throw.faces)
        lowest = min(faces)
        steps = (max(faces) - lowest) // (gcd(*(face - lowest for face in faces)) or 1)
        return min(comb(len(faces) + throw.dice - 1, throw.dice), steps * throw.dice + 1)

    return sum(sums(throw) * totals.bit_count() for throw, totals in turn.throws.items())


def _checked_position(rules: Rules, before: object, rolls: int | None) -> tuple[tuple[int, ...], int]:
    """Return how the earlier seats ended, and the number of throws made."""
    earlier = checked_before(checked_rules(rules), before)
    if rolls is not None:
        return earlier, checked_int("rolls", rolls, 1, rules.max_rolls)
    if rules.max_rolls and rules.max_rolls > rules.min_rolls + 1:
        raise BadValueError(
            "`rolls` is needed, because these rules count throws: "
            f"there is a choice after {shown(rules.min_rolls)} to {shown(rules.max_rolls - 1)}"
        )
    return earlier, rules.min_rolls


def _rest_of_turn(turn: Turn, rolls: int) -> Turn:
    """Return the rules for a player who has thrown so often, counting throws from here.

    Nobody stays in for `too_many` more, so any larger number that is owed or allowed comes to the same.
    """
    too_many = turn.target // min(turn.faces) + 1
    left = None if turn.max_rolls is None or turn.max_rolls - rolls > too_many else turn.max_rolls - rolls
    return replace(turn, min_rolls=min(max(0, turn.min_rolls - rolls), too_many), max_rolls=left)


def _occurring(turn: Turn, rolls: int) -> set[int]:
    """Return the totals that a player can hold after so many throws, as far as the rules count them."""
    counts = range(turn.longest + 1)
    alike = [count for count in counts if turn.counted(count) == turn.counted(rolls)]
    return {total for total in range(1, turn.target + 1) if any(turn.can_have(total, count) for count in alike)}


def _workings(values: ActionValues, occurring: set[int]) -> Iterable[Working]:
    """Yield the working of each total, in a turn that counts its throws from here."""
    turn = values.turn
    totals = range(1, turn.target + 1)
    now = {total: choose(values, total, 0) for total in totals}
    after = now
    chances: dict[Throw, dict[int, Rational]] = {throw: {} for throw in turn.throws}
    if not turn.is_over(0):
        chances = {throw: rationals(throw.ways_up_to(throw.top), throw.outcomes) for throw in turn.throws}
        if turn.counted(1):
            after = {total: choose(values, total, 1) for total in totals}
    nothing = rational(0, 1)
    for total, choice in now.items():
        throws = tuple(
            NextThrow(pips, p, _value(after[total + pips]), total + pips, after[total + pips].action)
            if total + pips <= turn.target
            else NextThrow(pips, p, nothing, OUT, None)
            for pips, p in chances[turn.throw_at(total)].items()
        )
        yield Working(total, *choice, rational(*turn.risk(total)), total in occurring, throws)


def _value(choice: Choice) -> Rational:
    return choice.stop if choice.action == "stop" else choice.roll


def _telling(alike: Sequence[Working]) -> int:
    """Return the total to work through if all have one action: the nearest to the other with something at stake."""
    nearest_first = alike if alike[0].action == "stop" else alike[::-1]
    return next((working for working in nearest_first if working.stop or working.roll), nearest_first[0]).total


def _firmness(rules: Rules, seat: int, standing: Standing, total: int) -> StandingFirm | None:
    """Return how a seat that stops on `total` fares against each later seat, or None if it takes no round so."""
    turn = turn_of(rules)
    ties = ties_of(rules)
    stopped = standing.after(seat, total, ties)
    if not (scoring_of(rules).by_round and stopped.takers >> seat & 1):
        return None
    leads = Counter([(total, stopped.leaders)])
    by_seat = []
    for later in range(seat + 1, rules.players):
        survivors: Counter[Lead] = Counter()
        busts = 0
        for lead, weight in leads.items():
            stops = sheet_policy(rules, later).stops(*lead)
            busts += weight * endings(turn, stops).finals.get(OUT, 0)
            after = surviving(turn, stops, lead, ties, rules.players)
            charge(products(len(after), weight.bit_length(), turn.scale.bit_length()))
            for kept, chance in after:
                survivors[kept] += weight * chance
        if leads:
            scale = leads.total() * turn.scale
            by_seat.append(Rival(rational(survivors.total(), scale), rational(busts, scale)))
        leads = survivors
    by_leaders = {leaders: weight for (_, leaders), weight in leads.items()}
    return StandingFirm(tuple(by_seat), rationals(by_leaders, turn.scale ** (rules.players - seat - 1)))
