"""A setup is the game that a simulator was meant to play."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from more_itertools import all_equal, map_reduce

from rollorstop.game.checked_variant import CheckedVariant
from rollorstop.game.match import Match
from rollorstop.game.rules import Rules
from rollorstop.game.strategy import SHEET, Strategy, name_of


class Setup(NamedTuple):
    """The rules and each seat's strategy, with the match or the variant if there is one."""

    rules: Rules
    strategies: tuple[Strategy, ...]
    match: Match | None
    variant: CheckedVariant | None = None

    def __hash__(self) -> int:
        """Return a hash by names, since a user's own strategy or play may be an object that has none."""
        return hash((self.rules, *map(name_of, self.strategies)))

    @property
    def by_seat(self) -> tuple[Strategy, ...] | None:
        """The strategy of each seat, whoever sits there. None if the players differ, or watch the score."""
        plays = self.match.plays_by_player if self.match else (SHEET,)
        if not all_equal(plays) or (self.match and self.match.looks_at.lead):
            return None
        return self.strategies if plays[0] == SHEET else plays


def strategy_names(lineups: Iterable[Sequence[Strategy]]) -> tuple[str, ...]:
    """Return the name of each seat's strategy in several games, with K for a threshold that differs between them.

    >>> strategy_names([["stop:7", "beat:1", "sheet"], ["stop:8", "beat:1", "stop:9"]])
    ('stop:K', 'beat:1', 'sheet or stop:9')
    """

    def name(strategies: Iterable[Strategy]) -> str:
        by_kind = map_reduce(sorted(set(map(name_of, strategies))), lambda each: each.partition(":")[0])
        return " or ".join(f"{kind}:K" if names[1:] else names[0] for kind, names in by_kind.items())

    return tuple(map(name, zip(*lineups, strict=False)))
