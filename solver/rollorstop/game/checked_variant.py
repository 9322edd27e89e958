"""A variant as the solver asks it: every answer is checked, and an error names the method that gave it."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence, Set
from fractions import Fraction
from functools import lru_cache
from itertools import islice
from numbers import Integral, Number, Rational
from typing import NamedTuple

from rollorstop.errors import BadValueError, TooLargeError
from rollorstop.game.asking import Asker
from rollorstop.game.checks import checked_choice, checked_int, checked_list, is_bool, is_list
from rollorstop.game.limits import MOST_PIPS
from rollorstop.game.rules import OPTIONAL_RULES, Rules, check_defaults
from rollorstop.game.throw import Throw, throw_of
from rollorstop.game.variant import STOP, Finals, Variant
from rollorstop.game.variant_class import OURS, check_methods, may_count_rolls, summary_author
from rollorstop.meter import charge
from rollorstop.text import counted, shown

CALL = 60  # operations, to call a method and check what it returns
CALL_PER_ITEM = 15  # more for each seat or pip
REMEMBERED_POINTS = 2**14  # each seat asks for those of the same rounds


class Offer(NamedTuple):
    """What a player may do in one position: the `throws`, each with its name, and whether they `may_stop`."""

    throws: tuple[tuple[str, Throw], ...]
    may_stop: bool


class CheckedVariant:
    """A `Variant` that can be played under its rules.

    Attributes:
        may_count_rolls: whether it may tell apart more counts of throws than its rules do.
        has_own_summary: whether histories are told apart by a user's summary, which is taken on trust.
        call_operations: the meter's count for asking one of its methods.
    """

    def __init__(self, variant: object) -> None:
        if not (isinstance(variant, Variant) and isinstance(getattr(variant, "rules", None), Rules)):
            example = "such as Bank(Rules(target=9))"
            raise BadValueError(f"`variant` takes a Variant with its rules, {example}, not {shown(variant)}")
        names = checked_list("ignores", variant.ignores)
        check_defaults(
            variant.rules, (checked_choice("ignores", name, OPTIONAL_RULES) for name in names), "this variant"
        )
        checked_int("players", variant.rules.players, checked_int("fewest_players", variant.fewest_players))
        check_methods(variant)
        author = summary_author(variant)
        self.rules = variant.rules
        self.may_count_rolls = may_count_rolls(variant)
        self.has_own_summary = author not in OURS
        self.call_operations = CALL + CALL_PER_ITEM * self.rules.players
        self._variant = variant
        self._summary_holds = author is not Variant
        self._throws = Asker("throws()", self._checked_throws)
        self._may_stop = _yes_or_no("may_stop", variant.may_stop)
        self._is_over = _yes_or_no("is_over", variant.is_over)
        self.points = lru_cache(REMEMBERED_POINTS)(Asker("points()", self._checked_points))

    def offer(self, total: int, rolls: int, before: Finals) -> Offer:
        """Return what the seat after those `before` may do on this total, after so many throws."""
        charge(self.call_operations)
        throws = self._throws(total, rolls, before)
        return Offer(throws, may_stop=not throws or self._may_stop(total, rolls, before))

    def has_ended(self, finals: Finals) -> bool:
        """Return whether no turn follows these."""
        return len(finals) == self.rules.players or bool(finals and self._is_over(finals))

    def summary(self, before: Finals) -> Hashable:
        """Return a key that is equal for histories of one length and summary."""
        summary = self._variant.summary(before) if before and self._summary_holds else before
        try:
            hash(summary)
        except TypeError:
            raise _wrong("summary", "something hashable, such as a number or a tuple", summary) from None
        return len(before), summary

    def _checked_throws(self, total: int, rolls: int, before: Finals) -> tuple[tuple[str, Throw], ...]:
        throws = self._variant.throws(total, rolls, before)
        if not isinstance(throws, Mapping) or STOP in throws:
            raise _wrong("throws", f'a dict of throws by name, none of them "{STOP}"', throws)
        return tuple((str(name), pips if isinstance(pips, Throw) else _throw(pips)) for name, pips in throws.items())

    def _checked_points(self, finals: Finals) -> list[int | Fraction]:
        charge(self.call_operations)
        returned = self._variant.points(finals)
        players = self.rules.players
        points = list(islice(returned, players + 1)) if is_list(returned) and not isinstance(returned, Set) else []
        if len(points) != players or not _are_all(Rational, points):
            wanted = f"an int or a Fraction for each of the {counted(players, 'seat')} after the totals {shown(finals)}"
            raise _wrong("points", wanted, points or returned)
        return points


def _yes_or_no(name: str, method: Callable[..., object]) -> Asker[bool]:
    """Return an asker of a method that decides something. A number or a list counts as it does in an `if`."""

    def checked(*question: object) -> bool:
        answer = method(*question)
        if not (is_bool(answer) or isinstance(answer, Number | Sequence | Set)) or isinstance(answer, str):
            raise _wrong(name, "True or False", answer)
        return bool(answer)

    return Asker(f"{name}()", checked)


def _throw(pips: Iterable[int]) -> Throw:
    """Return some equally likely pips as the throw of one die that has them for its faces."""
    faces = tuple(islice(pips, MOST_PIPS + 1)) if is_list(pips) else ()
    charge(CALL_PER_ITEM * len(faces))
    if len(faces) > MOST_PIPS:
        raise TooLargeError(f"throws() may list up to {MOST_PIPS:,} pips for a throw: for many dice, use pips_of()")
    if not (faces and _are_all(Integral, faces) and min(faces) >= 1):
        raise _wrong("throws", "a list of pips for each throw, all whole numbers from 1 up", faces or pips)
    return throw_of(tuple(map(int, faces)), 1)


def _are_all(kind: type, values: Iterable[object]) -> bool:
    return all(issubclass(each, kind) for each in set(map(type, values)))


def _wrong(method: str, wanted: str, returned: object) -> BadValueError:
    return BadValueError(f"{method}() must return {wanted}, not {shown(returned)}")
