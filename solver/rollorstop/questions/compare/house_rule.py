"""A house rule is judged by all its rated games together: those that differ only in target and players."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from more_itertools import map_reduce

from rollorstop.game.rules import Rules, house_rule_of
from rollorstop.questions.compare.answer import Rating, mean, rank

if TYPE_CHECKING:
    from sympy import Rational


@dataclass(frozen=True)
class HouseRule:
    """The rated `games` of one house rule, and the means of their figures."""

    games: Sequence[Rating]
    one_die_below: int | None  # how far below the target one die takes over, if that is what the games share
    spread: Rational
    skill: Rational
    bust: Rational
    tie: Rational
    match_spread: Rational | None  # None unless every game's match is solved

    @classmethod
    def of(cls, games: Sequence[Rating], one_die_below: int | None = None) -> HouseRule:
        """Return the house rule of these games, with the mean of each figure."""
        match_spreads = [game.match_spread for game in games]
        return cls(
            games,
            one_die_below,
            spread=mean([game.spread for game in games]),
            skill=mean([game.skill for game in games]),
            bust=mean([game.bust for game in games]),
            tie=mean([game.tie for game in games]),
            match_spread=None if None in match_spreads else mean(match_spreads),
        )

    @property
    def rules(self) -> Rules:
        """The rules of one of its games."""
        return self.games[0].rules

    @property
    def choices(self) -> bool:
        """Whether a player ever gets to choose, in any of its games."""
        return any(game.choices for game in self.games)

    @property
    def is_plain(self) -> bool:
        """Whether its games are the plain ones, with no rule changed."""
        return not any(game.plain for game in self.games)

    def plain(self) -> HouseRule:
        """Return the plain games that its games are changes to, taken together in the same way."""
        return HouseRule.of([game.plain or game for game in self.games])


def house_rules_among(ratings: Sequence[Rating]) -> list[HouseRule]:
    """Return the house rules that these rated games are played under, fairest first."""

    def house_rule(rating: Rating) -> Rules:
        # All games that change to one die share a group at first, from whichever total they do.
        return house_rule_of(replace(rating.rules, one_die_from=1 if rating.rules.one_die_from else None))

    groups = map_reduce(ratings, house_rule)
    return sorted((rule for games in groups.values() for rule in _split_by_one_die(games)), key=rank)


def _split_by_one_die(games: Sequence[Rating]) -> list[HouseRule]:
    """Return a house rule for each total from which one die is thrown, or one for all if it follows the target.

    So one die from 13 at target 20 and from 14 at 21 are one rule, unless another distance is there too.
    """
    by_total = map_reduce(games, lambda game: game.rules.one_die_from)
    distances = {game.rules.target - (game.rules.one_die_from or 0) for game in games}
    if len(by_total) > 1 and len(distances) == 1:
        return [HouseRule.of(games, one_die_below=distances.pop())]
    return list(map(HouseRule.of, by_total.values()))
