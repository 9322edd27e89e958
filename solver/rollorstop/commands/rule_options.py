"""The options that state the rules, and the games that they mean."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import wraps
from itertools import chain, product
from math import prod
from typing import Any, NamedTuple

import click

from rollorstop.commands.values import (
    NUMBER,
    RANGES,
    Read,
    Value,
    from_zero,
    list_of,
    number,
    number_range,
    one_of,
    or_none,
    range_from_zero,
)
from rollorstop.errors import BadValueError, TooLargeError
from rollorstop.game.limits import LIMITS, MOST_GAMES, within_limit
from rollorstop.game.rules import NO_TARGET, Rules, family_targets
from rollorstop.game.scoring import SCORINGS
from rollorstop.game.ties import TIES
from rollorstop.text import with_flags

Command = Callable[..., Any]


class Rule(NamedTuple):
    """A field of `Rules` as an option: how to read one value, and one item of a list."""

    metavar: str
    one: Read
    item: Read
    help: str


HOUSE_RULES = {
    "dice": Rule("N", number, number_range, "Dice in one throw, summed. [default: 1]"),
    "min_rolls": Rule("N", number, number_range, "Throws owed before stopping. [default: 1]"),
    "max_rolls": Rule("N", or_none(number), or_none(number_range), "Throws that end a turn. [default: none]"),
    "ties": Rule("RULE", one_of(TIES), one_of(TIES), f"Who takes a tie: {', '.join(TIES)}. [default: all]"),
    "scoring": Rule("KIND", one_of(SCORINGS), one_of(SCORINGS), "wins (a point a round) or totals. [default: wins]"),
    "one_die_from": Rule(
        "N", or_none(number), or_none(number_range), "With several dice, throw only one from this total up."
    ),
    "hit_bonus": Rule("N", from_zero, range_from_zero, "Extra score for the target itself. [default: 0]"),
}


@dataclass(frozen=True)
class GivenRules:
    """The rules as typed: for each one given, its values, where a range stands for all its numbers."""

    values: dict[str, list[Any]]

    @property
    def is_plain(self) -> bool:
        return self.values.keys() <= {"target", "players"}

    @property
    def players(self) -> int | None:
        return int(self.values["players"][0]) if "players" in self.values else None

    def game(self) -> Rules:
        if "target" not in self.values:
            raise BadValueError(NO_TARGET)
        return _rules({name: values[0] for name, values in self.values.items()})

    def told(self) -> dict[str, Any]:
        """The fields of `Rules` that were given, for a command that may find the others in a file."""
        told = {name: values[0] for name, values in self.values.items()}
        if "sides" in told:
            told["faces"] = tuple(range(1, within_limit("sides", told.pop("sides")) + 1))
        return told

    def games(self) -> list[Rules]:
        """Every combination; each must be a game."""
        return list(map(_rules, self._combinations()))

    def valid_games(self) -> tuple[list[Rules], str]:
        """Every combination that is a game, and a sentence on the others if there are any."""
        games, faults = [], []
        for combination in self._combinations():
            try:
                games.append(_rules(combination))
            except BadValueError as fault:
                faults.append(str(fault).partition(":")[0])
        if not faults:
            return games, ""
        one_of_each_kind = {re.sub("[0-9]+", "", fault): fault for fault in faults}.values()
        skipped = f"{len(faults):,} of the {len(faults) + len(games):,} combinations"
        return games, with_flags(f"Skipped as no game: {skipped}. For instance, {'; '.join(one_of_each_kind)}.")

    def _combinations(self) -> Iterator[dict[str, Any]]:
        # The most lenient combination shows any fault or excess before a range is expanded.
        widest = {name: _widest(name, values) for name, values in self.values.items()}
        _rules({"target": family_targets(min(widest.get("dice", 1), LIMITS["dice"]))[-1]} | widest)
        count = prod(sum(map(_size, values)) for values in self.values.values())
        if count * (1 if "target" in self.values else len(family_targets(1))) > MOST_GAMES:
            raise TooLargeError(f"that is more than {MOST_GAMES:,} games at once: try shorter lists or ranges")
        lists = {name: expanded(values) for name, values in self.values.items()}
        for values in product(*lists.values()):
            given = dict(zip(lists, values, strict=True))
            yield from [given] if "target" in given else (given | {"target": each} for each in _default_targets(given))


def _default_targets(given: dict[str, Any]) -> Sequence[int]:
    """A family's targets, without those that lie below `one_die_from`, unless all do."""
    targets = family_targets(given.get("dice", 1))
    return [target for target in targets if target >= (given.get("one_die_from") or 0)] or targets


def _rules(given: dict[str, Any]) -> Rules:
    if "sides" not in given:
        return Rules(**given)
    others = {name: value for name, value in given.items() if name != "sides"}
    rules = Rules(**others, faces=range(1, min(given["sides"], LIMITS["sides"]) + 1))
    within_limit("sides", given["sides"])
    return rules


def _size(value: object) -> int:
    return value.stop - value.start if isinstance(value, range) else 1


def _widest(name: str, values: Sequence[Any]) -> Any:
    ends = [end for value in values for end in ((value[0], value[-1]) if isinstance(value, range) else [value])]
    return None if None in ends else min(ends) if name in ("min_rolls", "one_die_from") else max(ends)


def expanded(values: Sequence[Any]) -> list[Any]:
    """The values without repeats, and with each range written out."""
    return list(dict.fromkeys(chain.from_iterable(v if isinstance(v, range) else [v] for v in values)))


def rule_options(
    many: bool = False,
    players: str | None = "3",
    lists: bool = False,
    hidden: Collection[str] = (),
    target: str = "required",
) -> Callable[[Command], Command]:
    """Add the rules' options to a command, which gets them as `given`.

    Its help omits the `hidden` ones, and says of a single `target` that it is required, or what else holds.
    """
    kind = RANGES if many else NUMBER
    target = "[default: 9-15, or 20-26 with two dice]" if many else f"[{target}]"
    options = [
        click.option(
            "--target", type=kind, help=f"The highest total that is not out. {target}", hidden="target" in hidden
        ),
        click.option("--players", type=kind, default=players, help=f"[default: {players or 'as the data show'}]"),
        click.option("--sides", type=RANGES if lists else NUMBER, help="A die with the faces 1 to N. [default: 6]"),
        click.option("--faces", type=Value("A,B,...", list_of(number)), help="Any faces; repeat one to load it."),
    ]
    for name, rule in HOUSE_RULES.items():
        value = Value(f"{rule.metavar},...", list_of(rule.item)) if lists else Value(rule.metavar, rule.one)
        options.append(click.option(f"--{name.replace('_', '-')}", type=value, help=rule.help, hidden=name in hidden))

    def decorate(command: Command) -> Command:
        @wraps(command)
        def with_rules(faces: list[int] | None, **rest: Any) -> Any:
            if rest["sides"] and faces:
                raise BadValueError("give `sides` or `faces`, not both")
            given = {name: rest.pop(name) for name in ("target", "players", "sides", *HOUSE_RULES)}
            values = {name: v if isinstance(v, list) else [v] for name, v in given.items() if v is not None}
            return command(given=GivenRules(values | ({"faces": [tuple(faces)]} if faces else {})), **rest)

        for option in reversed(options):
            option(with_rules)
        return with_rules

    return decorate
