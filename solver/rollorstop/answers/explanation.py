"""Why roll, or why stop: the working of one seat's turn, total by total."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

from rollorstop.answers.advice import Choice, choose
from rollorstop.errors import BadValueError
from rollorstop.exact.arrays import integers
from rollorstop.exact.cost.explanation import every_throw_work, explanation_work
from rollorstop.exact.cost.work import afford
from rollorstop.exact.policies import optimal_policy, round_options
from rollorstop.exact.results import Result, rational, rationals
from rollorstop.exact.turn import Options, endings, roll_values
from rollorstop.game.checks import checked_int
from rollorstop.game.rules import Rules, checked_rules, scoring_of, ties_of, turn_of
from rollorstop.game.standing import Standing, checked_before, standing_after
from rollorstop.game.throw import Throw
from rollorstop.game.turn import OUT, Turn
from rollorstop.text import shown

if TYPE_CHECKING:
    from sympy import Rational

MOST_WORKED = 3  # crossings; the totals on both sides of each are worked through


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


class StandingFirm(NamedTuple):
    """How a total that would take the round fares against the later seats.

    Attributes:
        by_seat: for each of them, the chance that it does not take the round away, if none before it has.
            The list ends early at a 0.
        by_leaders: the chance that none does, by how many then hold the total.
    """

    by_seat: tuple[Rational, ...]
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
    """The working behind best play in one round, for the seat after those in `before` (0 for out).

    `rolls` is the number of throws made. It is needed if `max_rolls` leaves a choice at more than one count, and
    is otherwise `min_rolls`.

    >>> why = explain(Rules(target=9), before=[0, 8])
    >>> why.crossings
    ((7, 8),)
    >>> why.totals[7 - 1].throws[0]
    NextThrow(throw=1, p=1/6, value=1, leads_to=8, action='stop')
    """
    earlier, thrown = _checked_position(rules, before, rolls)
    turn, seat, standing = turn_of(rules), len(earlier), standing_after(earlier, ties_of(rules))
    rest = _rest_of_turn(turn, thrown)
    afford(explanation_work(rules, seat, len(_counts(rest)), 2 * MOST_WORKED), "this working")

    best_play = round_options(rules, seat, standing.best, standing.leaders)
    worth = [best_play.stop(total, rules.min_rolls) for total in range(rules.target + 1)]
    totals = tuple(_workings(_OptionsAnywhere(rest, worth, best_play.scale), _occurring(turn, thrown)))
    occurring = [each for each in totals if each.can_occur]
    crossings = tuple((low.total, high.total) for low, high in pairwise(occurring) if low.action != high.action)
    worked = sorted({total for pair in crossings[:MOST_WORKED] for total in pair}) or [_telling(occurring or totals)]
    firmness = {total: _firmness(rules, seat, standing, total) for total in worked}
    told_rolls = thrown if turn.counts_rolls or rolls is not None else None
    return Explanation(rules, seat + 1, earlier, told_rolls, crossings, totals, firmness)


def afford_every_throw(rules: Rules, before: Iterable[int | str], rolls: int | None) -> None:
    """Refuse to write out every throw from every total, if they are too many."""
    earlier, _ = _checked_position(rules, before, rolls)
    afford(every_throw_work(rules, len(earlier)), "listing every throw", "try a table or CSV, or a lower `target`")


def _checked_position(rules: Rules, before: object, rolls: int | None) -> tuple[tuple[int, ...], int]:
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
    """The rules for a player who has thrown so often, counting throws from here.

    Nobody stays in for `too_many` more, so any larger number that is owed or allowed comes to the same.
    """
    too_many = turn.target // min(turn.faces) + 1
    left = None if turn.max_rolls is None or turn.max_rolls - rolls > too_many else turn.max_rolls - rolls
    return replace(turn, min_rolls=min(max(0, turn.min_rolls - rolls), too_many), max_rolls=left)


def _counts(rest: Turn) -> range:
    return range(rest.min_rolls + 1 if rest.max_rolls is None else rest.max_rolls)


class _OptionsAnywhere(Options):
    """Also at the positions that no turn reaches. The worths come already scaled for a whole turn."""

    def __init__(self, rest: Turn, worth: Sequence[int | None], scale: int) -> None:
        self.turn, self.scale, self._worth = rest, scale, integers(each or 0 for each in worth)
        self._rolling = roll_values(rest, self._worth[:, None], _counts(rest))[:, :, 0]


def _occurring(turn: Turn, rolls: int) -> set[int]:
    """The totals that a player can hold after so many throws, as far as the rules count them."""
    counts = range(turn.longest + 1)
    alike = [count for count in counts if turn.counted(count) == turn.counted(rolls)]
    return {total for total in range(1, turn.target + 1) if any(turn.can_have(total, count) for count in alike)}


def _workings(options: Options, occurring: set[int]) -> Iterable[Working]:
    turn, totals = options.turn, range(1, options.turn.target + 1)
    now = {total: choose(options, total, 0) for total in totals}
    if turn.is_over(0):
        after, chances = {}, {throw: dict[int, "Rational"]() for throw in turn.throws}
    else:
        after = now if turn.counted(1) == 0 else {total: choose(options, total, 1) for total in totals}
        chances = {throw: _chances(throw) for throw in turn.throws}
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


def _chances(throw: Throw) -> dict[int, Rational]:
    """Of every sum, also of those past the highest target, which `Throw.ways` leaves out."""
    ways = Counter([0])
    for _ in range(throw.dice):
        fewer, ways = ways, Counter()
        for face in throw.faces:
            ways.update({pips + face: count for pips, count in fewer.items()})
    return rationals(ways, ways.total())


def _telling(alike: Sequence[Working]) -> int:
    """Of totals with one action, the nearest to the other action at which something is at stake."""
    nearest_first = alike if alike[0].action == "stop" else alike[::-1]
    return next((each for each in nearest_first if each.stop or each.roll), nearest_first[0]).total


def _firmness(rules: Rules, seat: int, standing: Standing, total: int) -> StandingFirm | None:
    """Play the later seats forwards, for as long as a seat that stops on `total` still takes the round."""
    turn, ties = turn_of(rules), ties_of(rules)
    stopped = standing.after(seat, total, ties)
    if not (scoring_of(rules).by_round and stopped.takers >> seat & 1):
        return None
    weights, by_seat = Counter([stopped.leaders]), []
    for later in range(seat + 1, rules.players):
        earlier, weights = weights, Counter()
        for leaders, weight in earlier.items():
            finals = endings(turn, optimal_policy(rules, later).stops(total, leaders)).finals
            weights[leaders] += weight * sum(share for final, share in finals.items() if final < total)
            if ties.keeps:
                weights[leaders + 1] += weight * finals.get(total, 0)
        if earlier.total():
            by_seat.append(rational(weights.total(), earlier.total() * turn.scale))
    return StandingFirm(tuple(by_seat), rationals(+weights, turn.scale ** (rules.players - seat - 1)))
