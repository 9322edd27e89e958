"""A house rule of one's own: five methods that state a round, and the checks on what they return."""

from collections.abc import Hashable, Iterable, Mapping, Sequence, Set
from fractions import Fraction
from itertools import islice
from numbers import Integral, Rational

from rollorstop.errors import BadValueError, TooLargeError
from rollorstop.game.checks import checked_choice, checked_int, checked_list, is_list
from rollorstop.game.limits import MOST_PIPS, within_limit
from rollorstop.game.round import referee_of
from rollorstop.game.rules import OPTIONAL_RULES, Rules, check_defaults, checked_rules, turn_of
from rollorstop.game.throw import Throw, throw_of
from rollorstop.meter import charge
from rollorstop.text import counted, shown

Finals = tuple[int, ...]  # the totals on which the turns so far ended, by seat, with 0 for out
STOP = "stop"  # the one action that is no throw
CALL = 60  # operations
CALL_PER_ITEM = 15  # more for each seat or pip


class Variant:
    """One round, as its rules say.

    A subclass changes it by overriding any of the five methods. `before` and `finals` hold the totals of the seats that
    have had their turn, with 0 for out. `rolls` counts only up to `min_rolls`, unless the rules have `max_rolls`. The
    methods are asked ahead of play, so they must not be random or keep a state.

    Attributes:
        ignores: the rules that mean nothing for this variant, and are refused.
        fewest_players: that it can be played with.
    """

    ignores: Sequence[str] = ()
    fewest_players = 1

    def __init__(self, rules: Rules) -> None:
        self.rules = checked_rules(rules)

    def throws(self, total: int, rolls: int, before: Finals) -> Mapping[str, Iterable[int]]:
        """Return each throw that the player may make, by its name, as equally likely pips. With none, the turn ends."""
        turn = turn_of(self.rules)
        return {} if turn.is_over(rolls) else {"roll": turn.throw_at(total)}

    def may_stop(self, total: int, rolls: int, before: Finals) -> bool:
        """Return whether the player may stop."""
        return not turn_of(self.rules).owes(rolls)

    def is_over(self, finals: Finals) -> bool:
        """Return whether the round ends before the next seat's turn."""
        return False

    def points(self, finals: Finals) -> Iterable[int | Fraction]:
        """Return what every seat gets. If the round ended early, that includes the seats that `finals` lacks."""
        referee = referee_of(self.rules)
        draws = referee.awards(referee.standing_after(finals))
        points: list[int | Fraction] = list(draws[0])
        if len(draws) > 1:
            points = [Fraction(sum(by_draw), len(draws)) for by_draw in zip(*draws, strict=True)]
        for seat, final in enumerate(finals):
            points[seat] += referee.scoring.for_turn(final)
        return points

    def summary(self, before: Finals) -> Hashable:
        """Return all that the other seats need to know of these turns. Histories that agree in it are solved once."""
        return before


def pips_of(rules: Rules, dice: int | None = None) -> Iterable[int]:
    """Return the equally likely sums of the rules' dice, or of so many of them, for a `Variant` to offer as a throw.

    >>> list(pips_of(Rules(target=9, faces=[1, 2]), dice=2))
    [2, 3, 3, 4]
    """
    checked_rules(rules)
    return throw_of(rules.faces, rules.dice if dice is None else within_limit("dice", checked_int("dice", dice)))


def checked_variant(variant: object) -> Variant:
    """Return the argument, if it is a `Variant` with rules that it can be played under."""
    if not (isinstance(variant, Variant) and isinstance(getattr(variant, "rules", None), Rules)):
        example = "such as Bank(Rules(target=9))"
        raise BadValueError(f"`variant` takes a Variant with its rules, {example}, not {shown(variant)}")
    ignored = (checked_choice("ignores", name, OPTIONAL_RULES) for name in checked_list("ignores", variant.ignores))
    check_defaults(variant.rules, ignored, "this variant")
    checked_int("players", variant.rules.players, checked_int("fewest_players", variant.fewest_players))
    return variant


def has_ended(variant: Variant, finals: Finals) -> bool:
    """Return whether no turn follows these."""
    return len(finals) == variant.rules.players or bool(finals and variant.is_over(finals))


def call_operations(variant: Variant) -> int:
    """Return the meter's count for calling one of the variant's methods and checking what it returns."""
    return CALL + CALL_PER_ITEM * variant.rules.players


def checked_throws(variant: Variant, total: int, rolls: int, before: Finals) -> dict[str, Throw]:
    """Return the throws that the variant offers, or raise an error that names the method."""
    charge(call_operations(variant))
    throws = variant.throws(total, rolls, before)
    if not isinstance(throws, Mapping) or STOP in throws:
        raise _wrong("throws", f'a dict of throws by name, none of them "{STOP}"', throws)
    return {str(name): pips if isinstance(pips, Throw) else _throw(pips) for name, pips in throws.items()}


def _throw(pips: Iterable[int]) -> Throw:
    """Return some equally likely pips as the throw of one die that has them for its faces."""
    faces = tuple(islice(pips, MOST_PIPS + 1)) if is_list(pips) else ()
    charge(CALL_PER_ITEM * len(faces))
    if len(faces) > MOST_PIPS:
        raise TooLargeError(f"throws() may list up to {MOST_PIPS:,} pips for a throw: for many dice, use pips_of()")
    if not faces or not all(isinstance(face, Integral) and int(face) >= 1 for face in faces):
        raise _wrong("throws", "a list of pips for each throw, all whole numbers from 1 up", faces or pips)
    return throw_of(tuple(map(int, faces)), 1)


def checked_points(variant: Variant, finals: Finals) -> list[int | Fraction]:
    """Return what each seat gets for a round that ends so, or raise an error that names the method."""
    charge(call_operations(variant))
    returned = variant.points(finals)
    players = variant.rules.players
    points = list(islice(returned, players + 1)) if is_list(returned) and not isinstance(returned, Set) else []
    if len(points) != players or not all(isinstance(point, Rational) for point in points):
        wanted = f"an int or a Fraction for each of the {counted(players, 'seat')} after the totals {shown(finals)}"
        raise _wrong("points", wanted, points or returned)
    return points


def checked_summary(variant: Variant, before: Finals) -> Hashable:
    """Return a key that is equal for histories of one length and summary, or raise an error that names the method."""
    summary = variant.summary(before) if before else None
    try:
        hash(summary)
    except TypeError:
        raise _wrong("summary", "something hashable, such as a number or a tuple", summary) from None
    return len(before), summary


def _wrong(method: str, wanted: str, returned: object) -> BadValueError:
    return BadValueError(f"{method}() must return {wanted}, not {shown(returned)}")
