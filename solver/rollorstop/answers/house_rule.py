"""A house rule: the rated games that differ only in target and players, taken together."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, NamedTuple

from rollorstop.answers.compare import Rating, mean, rank
from rollorstop.game.rules import Rules, house_rule_of

if TYPE_CHECKING:
    from sympy import Rational


class SeatGain(NamedTuple):
    """The seats, from 1, whose part of all that is scored grows most, if any does; and the first one's parts."""

    seats: tuple[int, ...]
    plain: Rational
    now: Rational


@dataclass(frozen=True)
class HouseRule:
    """Its figures are the means of its `games`' figures."""

    games: Sequence[Rating]
    one_die_below: int | None  # the target, where that is what the games have in common
    spread: Rational
    skill: Rational
    bust: Rational
    tie: Rational
    rolls: Rational
    match_spread: Rational | None  # None unless every game's match is solved

    @classmethod
    def of(cls, games: Sequence[Rating], one_die_below: int | None = None) -> HouseRule:
        gaps = [game.match_spread for game in games]
        return cls(
            games,
            one_die_below,
            spread=mean([game.spread for game in games]),
            skill=mean([game.skill for game in games]),
            bust=mean([game.bust for game in games]),
            tie=mean([game.tie for game in games]),
            rolls=mean([game.rolls for game in games]),
            match_spread=None if None in gaps else mean(gaps),
        )

    @property
    def rules(self) -> Rules:
        """Those of one of its games."""
        return self.games[0].rules

    @property
    def choices(self) -> bool:
        return any(game.choices for game in self.games)

    @property
    def is_plain(self) -> bool:
        return not any(game.plain for game in self.games)

    def plain(self) -> HouseRule:
        """The plain games that its games are changes to."""
        return HouseRule.of([game.plain or game for game in self.games])

    def seat_gains(self) -> dict[int, SeatGain]:
        """For each table size that has rivals, and at which somebody scores with the rule and without."""
        gains = {}
        for players in sorted({game.rules.players for game in self.games} - {1}):
            games = [game for game in self.games if game.rules.players == players]
            before, now = _parts([game.plain or game for game in games]), _parts(games)
            if before and now:
                growth = [new - old for old, new in zip(before, now, strict=True)]
                most = max(growth)
                seats = tuple(seat for seat, grown in enumerate(growth, 1) if grown == most > 0)
                gains[players] = SeatGain(seats, before[growth.index(most)], now[growth.index(most)])
        return gains


def _parts(games: Sequence[Rating]) -> list[Rational]:
    """Each seat's part of all that is scored in these games, whatever the scoring. None have one if nobody scores."""
    by_seat = [sum(scores) for scores in zip(*(game.scores for game in games), strict=True)]
    return [score / sum(by_seat) for score in by_seat] if any(by_seat) else []


def house_rules_among(ratings: Sequence[Rating]) -> list[HouseRule]:
    """Fairest first."""
    alike: dict[Rules, list[Rating]] = defaultdict(list)
    for rating in ratings:
        # At first, all that change to one die are alike, wherever they do.
        alike[house_rule_of(replace(rating.rules, one_die_from=1 if rating.rules.one_die_from else None))].append(
            rating
        )
    return sorted((each for games in alike.values() for each in _by_one_die(games)), key=rank)


def _by_one_die(games: Sequence[Rating]) -> list[HouseRule]:
    """One die from 13 at target 20 and from 14 at 21 are one rule, unless another distance is there too."""
    by_total = defaultdict(list)
    for game in games:
        by_total[game.rules.one_die_from].append(game)
    distances = {game.rules.target - (game.rules.one_die_from or 0) for game in games}
    if len(by_total) > 1 and len(distances) == 1:
        return [HouseRule.of(games, one_die_below=distances.pop())]
    return [HouseRule.of(each) for each in by_total.values()]
