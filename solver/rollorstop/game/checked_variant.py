"""A variant as the solver asks it: every answer is checked, and an error names the method that gave it."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence, Set
from copy import copy
from dataclasses import replace
from fractions import Fraction
from functools import cache, lru_cache
from itertools import islice
from numbers import Integral, Number, Rational
from typing import Any, NamedTuple, TypeVar, cast

from rollorstop.errors import BadValueError, TooLargeError
from rollorstop.game.asking import Asker
from rollorstop.game.checks import checked_int, is_bool, is_list
from rollorstop.game.limits import LIMITS, MOST_PIPS
from rollorstop.game.rules import OPTIONAL_RULES, Rules, check_defaults
from rollorstop.game.throw import Throw, throw_of
from rollorstop.game.variant import AGAIN, STOP, Again, Finals, Variant
from rollorstop.game.variant_class import (
    OURS,
    about,
    author_of,
    check_methods,
    may_count_rolls,
    place_of,
    state_of,
    summary_author,
)
from rollorstop.meter import Size, charge, check_near
from rollorstop.text import counted, listing, shown

Answer = TypeVar("Answer")
PointsOf = Callable[[Finals], Sequence[int | Fraction] | Again]

CALL = 60  # operations, to call a method and check what it returns
CALL_PER_ITEM = 15  # more for each seat or pip
REMEMBERED = 2**14  # answers of one method, since the same is asked for many seats


class Fall(NamedTuple):
    """How a throw can fall: its `pips`, in how many `ways`, and the `totals` to pick from. With none, it is out."""

    pips: int
    ways: int
    totals: tuple[int, ...]


class Offer(NamedTuple):
    """What a player may do in one position: the `throws`, each with its name, and whether they `may_stop`."""

    throws: tuple[tuple[str, tuple[Fall, ...]], ...]
    may_stop: bool

    @property
    def totals(self) -> list[int]:
        """The totals on which any of the throws can land, rising."""
        return sorted({total for _, falls in self.throws for fall in falls for total in fall.totals})


class CheckedVariant:
    """A `Variant` that can be played under its rules.

    Attributes:
        given: the variant itself.
        about: what an answer may say of it.
        may_count_rolls: whether it may tell apart more counts of throws than its rules do.
        summary_author: the class whose summary holds, which is `Variant` if none does.
        call_operations: the meter's count for asking one of its methods.
    """

    def __init__(self, variant: object) -> None:
        if not isinstance(variant, Variant):
            example = "such as Bank(Rules(target=9))"
            raise BadValueError(f"`variant` takes a Variant with its rules, {example}, not {shown(variant)}")
        name = type(variant).__name__
        if not isinstance(getattr(variant, "rules", None), Rules):
            raise BadValueError(f"{name} has no rules: its __init__() must call super().__init__(rules)")
        if not (is_list(variant.ignores) and all(rule in OPTIONAL_RULES for rule in variant.ignores)):
            raise BadValueError(
                f'{name}.ignores must list rules, as ("ties",) does, among {listing(OPTIONAL_RULES)}; '
                f"not {shown(variant.ignores)}"
            )
        check_defaults(variant.rules, variant.ignores, "this variant")
        checked_int("players", variant.rules.players, checked_int("fewest_players", variant.fewest_players))
        check_methods(variant)
        self.given = variant
        self.rules = variant.rules
        self.about = about(variant)
        self.may_count_rolls = may_count_rolls(variant)
        self.summary_author = summary_author(variant)
        self.call_operations = CALL + CALL_PER_ITEM * self.rules.players
        self._only_adds_up = self.keeps("lands", "is_out")
        self._throws = self._asker("throws", self._checked_throws)
        self._lands = self._asker("lands", self._checked_lands)
        self._may_stop = self._yes_or_no("may_stop")
        self._is_over = self._yes_or_no("is_over")
        self._falls = lru_cache(REMEMBERED)(self._falls_of)
        self.wins_under = cache(self._wins_under)
        self.is_out = lru_cache(REMEMBERED)(self._yes_or_no("is_out"))
        self.points: PointsOf = lru_cache(REMEMBERED)(self._asker("points", self._checked_points))

    def keeps(self, *methods: str) -> bool:
        """Return whether these methods are all as in the plain game."""
        return all(author_of(self.given, method) is Variant for method in methods)

    def with_rules(self, **changes: Any) -> Variant:
        """Return a copy of the variant with some other rules. What it has worked out from the old ones stays."""
        twin = copy(self.given)
        object.__setattr__(twin, "rules", replace(self.rules, **changes))  # also of a frozen dataclass
        return twin

    def _wins_under(self, ties: str) -> PointsOf:
        """Return the function that gives a point for taking the round, under a tie rule. Points of its own stay."""
        if self.about.has_own_points:
            return self.points
        return cast(PointsOf, self.with_rules(ties=ties, scoring="wins", hit_bonus=0).points)

    def offer(self, total: int, rolls: int, before: Finals) -> Offer:
        """Return what the seat after those `before` may do on this total, after so many throws."""
        charge(self.call_operations)
        throws = tuple((name, self._falls(total, throw)) for name, throw in self._throws(total, rolls, before))
        return Offer(throws, may_stop=not throws or self._may_stop(total, rolls, before))

    def has_ended(self, finals: Finals) -> bool:
        """Return whether no turn follows these."""
        return len(finals) == self.rules.players or bool(finals and self._is_over(finals))

    def summary(self, before: Finals) -> Hashable:
        """Return the variant's summary of some turns, or the turns themselves if it has none that holds."""
        summary = self.given.summary(before) if before and self.summary_author is not Variant else before
        try:
            hash(summary)
        except TypeError:
            raise self._wrong("summary", "something hashable, such as a number or a tuple", summary) from None
        return summary

    def _falls_of(self, total: int, throw: Throw) -> tuple[Fall, ...]:
        """Return the ways in which a throw from this total can fall, with all that go out as one."""
        target = self.rules.target
        if self._only_adds_up:
            falls = [Fall(pips, ways, (total + pips,)) for pips, ways in throw.ways.items() if total + pips <= target]
        else:
            landed = (Fall(pips, ways, self._lands(total, pips)) for pips, ways in _all_ways(throw).items())
            falls = [fall for fall in landed if fall.totals]
        charge(CALL_PER_ITEM * len(falls))
        out = throw.outcomes - sum(fall.ways for fall in falls)
        return (*falls, Fall(0, out, totals=())) if out else tuple(falls)

    def _asker(self, method: str, checked: Callable[..., Answer]) -> Callable[..., Answer]:
        """Return a function that asks a method. Only a user's might be random, or keep a state."""
        if author_of(self.given, method) in OURS:
            return checked
        place = place_of(self.given, method)
        at_first = state_of(self.given)

        def stateless(*question: object) -> Answer:
            answer = checked(*question)
            if (state := state_of(self.given)) != at_first:
                changed = min(name for name in {*state, *at_first} if state.get(name) != at_first.get(name))
                raise BadValueError(
                    f"{method}() changes self.{changed}, but it is asked ahead of play and in any order: "
                    f"a rule can depend only on what its methods are given{place}"
                )
            return answer

        return Asker(f"{method}()", stateless, place)

    def _yes_or_no(self, name: str) -> Callable[..., bool]:
        """Return an asker of a method that decides something. A number or a list counts as it does in an `if`."""
        method: Callable[..., Any] = getattr(self.given, name)

        def checked(*question: object) -> bool:
            answer = method(*question)
            if not (is_bool(answer) or isinstance(answer, Number | Sequence | Set)) or isinstance(answer, str):
                raise self._wrong(name, "True or False", answer)
            return bool(answer)

        return self._asker(name, checked)

    def _checked_throws(self, total: int, rolls: int, before: Finals) -> tuple[tuple[str, Throw], ...]:
        throws = self.given.throws(total, rolls, before)
        if not isinstance(throws, Mapping) or STOP in throws:
            raise self._wrong("throws", f'a dict of throws by name, none of them "{STOP}"', throws)
        return tuple((str(name), self._checked_throw(pips)) for name, pips in throws.items())

    def _checked_throw(self, pips: Iterable[int]) -> Throw:
        """Return some equally likely pips as the throw of one die that has them for its faces."""
        if isinstance(pips, Throw):
            return pips
        faces = tuple(islice(pips, MOST_PIPS + 1)) if is_list(pips) else ()
        charge(CALL_PER_ITEM * len(faces))
        if len(faces) > MOST_PIPS:
            raise TooLargeError(f"throws() may list up to {MOST_PIPS:,} pips for a throw: for many dice, use pips_of()")
        if not (faces and _are_all(Integral, faces) and min(faces) >= 1):
            raise self._wrong("throws", "a list of pips for each throw, all whole numbers from 1 up", faces or pips)
        return throw_of(tuple(map(int, faces)), 1)

    def _checked_lands(self, total: int, pips: int) -> tuple[int, ...]:
        """Return the different totals on which a throw can land without being out, as they are listed."""
        charge(CALL)
        returned = self.given.lands(total, pips)
        totals = _listed(returned, LIMITS["target"] + 1)
        question = f"for {pips} on a total of {total}"
        if totals is None or not _are_all(Integral, totals):
            raise self._wrong("lands", f"a list of whole numbers {question}", totals or returned)
        still_in = tuple(each for each in dict.fromkeys(map(int, totals)) if not self.is_out(each))
        if min(still_in, default=0) < 0:
            raise self._wrong("lands", f"no total below 0 {question}, unless is_out() says that it is out", totals)
        return still_in

    def _checked_points(self, finals: Finals) -> Sequence[int | Fraction] | Again:
        charge(self.call_operations)
        returned = self.given.points(finals)
        if returned is AGAIN:
            return AGAIN
        players = self.rules.players
        points = _listed(returned, players) or []
        if len(points) != players or not _are_all(Rational, points):
            wanted = f"an int or a Fraction for each of the {counted(players, 'seat')} after the totals {shown(finals)}"
            raise self._wrong("points", wanted, points or returned)
        # NumPy's and sympy's numbers pass too.
        return [each if type(each) is int else Fraction(int(each.numerator), int(each.denominator)) for each in points]

    def _wrong(self, method: str, wanted: str, returned: object) -> BadValueError:
        return BadValueError(f"{method}() must return {wanted}, not {shown(returned)}{place_of(self.given, method)}")


def checked_variants(games: Sequence[object]) -> list[CheckedVariant]:
    """Return some games, of which one is a variant, without repeats."""
    if any(isinstance(game, Rules) for game in games):
        raise BadValueError("`games` takes either Rules or Variants, not both: Variant(rules) is the plain game")
    return [CheckedVariant(game) for game in {id(game): game for game in games}.values()]


@lru_cache(maxsize=32)
def _all_ways(throw: Throw) -> dict[int, int]:
    """Return in how many ways a throw makes each sum, also far past the target."""
    check_near(Size(CALL * min(throw.top, throw.outcomes) * len(throw.faces)))
    return throw.ways_up_to(throw.top)


def _listed(values: object, most: int) -> list[Any] | None:
    """Return the values of a list or the like, or None if they are no such thing, have no order, or are too many."""
    listed = list(islice(values, most + 1)) if is_list(values) and not isinstance(values, Set) else None
    return listed if listed is not None and len(listed) <= most else None


def _are_all(kind: type, values: Iterable[object]) -> bool:
    return all(issubclass(each, kind) for each in set(map(type, values)))
