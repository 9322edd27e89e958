"""The rules of a game, checked once and frozen."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields, replace
from functools import lru_cache
from itertools import islice
from operator import attrgetter
from typing import Any

from rollorstop.errors import BadValueError, TooLargeError
from rollorstop.game.checks import checked_choice, checked_int, checked_list
from rollorstop.game.limits import LIMITS, MOST_GAMES, within_limit
from rollorstop.game.scoring import SCORINGS, Scoring
from rollorstop.game.ties import TIES, TieRule
from rollorstop.game.turn import Turn
from rollorstop.text import shown

PLAIN_DIE = (1, 2, 3, 4, 5, 6)
NO_TARGET = "`target` is needed: the highest total that is not out, such as 9"
SECOND_DIE = 11  # what families add to the target for it

_shared_turn = lru_cache(maxsize=128)(Turn)  # games that differ only in players or ties share its tables
_turn_fields = attrgetter(*(field.name for field in fields(Turn)))


@dataclass(frozen=True)
class Rules:
    """The rules of one game.

    Attributes:
        target: the highest total that is not out.
        players: how many take a turn in each round.
        faces: the equally likely faces of a die; repeat one to load it.
        dice: the dice in one throw, summed.
        min_rolls: the throws owed before a player may stop.
        max_rolls: the throws after which a turn ends, or None.
        ties: who takes a tied round: "all", "first", "last", "none" or "playoff".
        scoring: "wins" for a point per round taken, or "totals".
        one_die_from: with several dice, the total from which a player throws one only, or None.
        hit_bonus: how much higher a score is if it is made with the target itself.

    >>> Rules(target=12, players=4, ties="First")
    Rules(target=12, players=4, ties='first')
    """

    target: int
    players: int = 3
    faces: Sequence[int] = PLAIN_DIE
    dice: int = 1
    min_rolls: int = 1
    max_rolls: int | None = None
    ties: str = "all"
    scoring: str = "wins"
    one_die_from: int | None = None
    hit_bonus: int = 0

    def __post_init__(self) -> None:
        faces = islice(checked_list("faces", self.faces), LIMITS["faces"] + 1)
        clean = {
            "target": checked_int("target", self.target),
            "players": checked_int("players", self.players),
            "faces": tuple(checked_int("faces", face) for face in faces),
            "dice": checked_int("dice", self.dice),
            "min_rolls": checked_int("min_rolls", self.min_rolls),
            "max_rolls": None if self.max_rolls is None else checked_int("max_rolls", self.max_rolls),
            "ties": checked_choice("ties", self.ties, TIES),
            "scoring": checked_choice("scoring", self.scoring, SCORINGS),
            "one_die_from": None if self.one_die_from is None else checked_int("one_die_from", self.one_die_from),
            "hit_bonus": checked_int("hit_bonus", self.hit_bonus, 0),
        }
        for name, value in clean.items():
            object.__setattr__(self, name, value)
        if not self.faces:
            raise BadValueError("`faces` takes at least one face")
        if self.max_rolls is not None and self.max_rolls < self.min_rolls:
            raise BadValueError(
                f"`max_rolls` must be at least `min_rolls` ({shown(self.min_rolls)}), not {self.max_rolls}"
            )
        if self.one_die_from and self.dice == 1:
            raise BadValueError("`one_die_from` needs several dice: give `dice` 2 or more, or leave it out")
        if self.one_die_from and self.one_die_from > self.target:
            raise BadValueError(
                f"`one_die_from` can be at most the `target` ({shown(self.target)}), not {shown(self.one_die_from)}"
            )
        for name in ("target", "players", "dice", "hit_bonus"):
            within_limit(name, getattr(self, name))
        if len(self.faces) > LIMITS["faces"]:
            raise TooLargeError(f"`faces` is past its limit: use 1 to {LIMITS['faces']} faces")

    def __repr__(self) -> str:
        values = {"target": self.target, "players": self.players, **house_changes(self)}
        return f"Rules({', '.join(f'{name}={value!r}' for name, value in values.items())})"


OPTIONAL_RULES = [each.name for each in fields(Rules) if each.name not in ("target", "players")]
# The pattern is proved for any players, dice and tie rule. Every other rule must keep its default.
WITHOUT_PATTERN = [name for name in OPTIONAL_RULES if name not in ("faces", "dice", "ties")]


def checked_rules(rules: object) -> Rules:
    """Return the argument, if it is a `Rules`."""
    if is_variant(rules):
        raise BadValueError("only solve_variant, cheat_sheet, fairness, verify and assert_consistent take a Variant")
    if not isinstance(rules, Rules):
        raise BadValueError(f"`rules` takes a Rules, such as Rules(target=9), not {shown(rules)}")
    return rules


def is_variant(game: object) -> bool:
    """Return whether a game is a `Variant` or one of its classes, which are built on these rules."""
    return hasattr(game, "fewest_players")


def listed_games(games: object) -> list[Any]:
    """Return one game or several as a list, without a look at what each is."""
    listed = [games] if isinstance(games, Rules) or is_variant(games) else checked_list("games", games)
    found = list(islice(listed, MOST_GAMES + 1))
    if len(found) > MOST_GAMES:
        raise TooLargeError(f"that is more than {MOST_GAMES:,} games at once: try shorter lists")
    if not found:
        raise BadValueError("`games` takes at least one Rules")
    return found


def checked_games(games: object) -> tuple[Rules, ...]:
    """Return one game or several as a tuple without repeats."""
    return tuple(dict.fromkeys(map(checked_rules, listed_games(games))))


def house_changes(rules: Rules) -> dict[str, Any]:
    """Return the optional rules that differ from their defaults, by name."""
    return {name: getattr(rules, name) for name in OPTIONAL_RULES if getattr(rules, name) != getattr(Rules, name)}


def check_defaults(rules: Rules, names: Iterable[str], subject: str) -> None:
    """Raise BadValueError, naming the rule, if one of these is set although the subject is not defined with it."""
    for name in names:
        if getattr(rules, name) != getattr(Rules, name):
            raise BadValueError(f"{subject} is not defined with `{name}` {getattr(rules, name)}: leave it out")


def turn_of(rules: Rules) -> Turn:
    """Return the part of the rules that concerns one turn."""
    return _shared_turn(*_turn_fields(rules))


def scoring_of(rules: Rules) -> Scoring:
    """Return the part of the rules that says what is scored."""
    return Scoring(SCORINGS[rules.scoring], rules.target, rules.hit_bonus)


def ties_of(rules: Rules) -> TieRule:
    """Return the part of the rules that says who takes a tie."""
    return TIES[rules.ties]


def has_draws(rules: Rules) -> bool:
    """Return whether a draw can decide who scores. Under totals, none is needed."""
    return ties_of(rules).drawn and scoring_of(rules).by_round


def house_rule_of(rules: Rules) -> Rules:
    """Return a key that is the same for games that differ only in target and players."""
    return replace(rules, target=rules.one_die_from or 1, players=1)


def family_targets(dice: int) -> range:
    """Return the targets that families play to: 9 to 15 with one die, and more with each further die."""
    return range(9 + SECOND_DIE * (dice - 1), 16 + SECOND_DIE * (dice - 1))


def largest_first(games: Iterable[Rules]) -> list[Rules]:
    """Return the games in the order in which an estimate finds out soonest that they are too large."""
    return sorted(games, key=lambda rules: (rules.target, rules.players), reverse=True)
