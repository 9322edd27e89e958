"""Which house rules work best?"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from rollorstop.answers.fairness import spread_of
from rollorstop.exact.cost.round import round_work
from rollorstop.exact.cost.work import afford
from rollorstop.exact.policies import seat_policies
from rollorstop.exact.results import Result
from rollorstop.exact.round import PlayedRound, solve_round
from rollorstop.game.limits import LIMITS
from rollorstop.game.rules import (
    SECOND_DIE,
    Rules,
    checked_games,
    checked_rules,
    house_rule_of,
    largest_first,
    ties_of,
    turn_of,
)
from rollorstop.game.strategy import Policy
from rollorstop.game.ties import TIES
from rollorstop.progress import tracked

if TYPE_CHECKING:
    from sympy import Rational

MEASURES = ("spread", "skill", "bust", "tie", "rolls")


@dataclass(frozen=True, repr=False)
class Rating(Result):
    """How one game plays, under best play.

    Attributes:
        spread: the best seat's chance of a point less the worst seat's.
        skill: the chance of a point that a player gives up by never risking a bust, over the seats.
        bust, rolls: the chance to go out and the throws in a turn, over the seats.
        tie: the chance that the best total is shared.
        choices: whether a player ever gets to choose.
    """

    rules: Rules
    spread: Rational
    skill: Rational
    bust: Rational
    tie: Rational
    rolls: Rational
    choices: bool = field(repr=False)


def house_rules(rules: Rules) -> list[Rules]:
    """The game, and one for each well-known change to it.

    >>> house_rules(Rules(target=9))[-1]
    Rules(target=20, players=3, dice=2)
    """
    games = [checked_rules(rules), *(replace(rules, min_rolls=3, max_rolls=most) for most in (None, 3))]
    games += [replace(rules, ties=ties) for ties in TIES if ties != rules.ties]
    if rules.dice == 1 and rules.target + SECOND_DIE <= LIMITS["target"]:
        games.append(replace(rules, dice=2, target=rules.target + SECOND_DIE))
    return games


def compare(games: Rules | Iterable[Rules]) -> tuple[Rating, ...]:
    """The games rated, fairest first; among equally fair ones, where skill matters most.

    >>> compare(house_rules(Rules(target=12)))[0].rules
    Rules(target=12, players=3, min_rolls=3, max_rolls=3)
    """
    listed = checked_games(games)
    afford((round_work(rules).times(1 + rules.players / 4) for rules in largest_first(listed)), "these games")
    return _ranked(_rating(rules) for rules in tracked(listed, "games"))


def averaged(ratings: Sequence[Rating]) -> tuple[Rating, ...]:
    """One rating for each house rule: the mean over its targets and table sizes, which `rules` drops."""
    alike = defaultdict(list)
    for rating in ratings:
        alike[house_rule_of(rating.rules)].append(rating)
    return _ranked(
        Rating(
            rules,
            **{name: _mean([getattr(rating, name) for rating in group]) for name in MEASURES},
            choices=any(rating.choices for rating in group),
        )
        for rules, group in alike.items()
    )


def _ranked(ratings: Iterable[Rating]) -> tuple[Rating, ...]:
    return tuple(sorted(ratings, key=lambda rating: (rating.spread, -rating.skill)))


def _mean(values: Sequence[Rational]) -> Rational:
    return sum(values) / len(values)


def _rating(rules: Rules) -> Rating:
    turn, solved, optimal = turn_of(rules), solve_round(rules), seat_policies(rules)
    timid = Policy(lambda best, leaders: turn.cautious)
    given_up = [
        seat.point - PlayedRound(turn, ties_of(rules), [*optimal[:index], timid, *optimal[index + 1 :]]).points[index]
        for index, seat in enumerate(solved.seats)
    ]
    return Rating(
        rules,
        spread=spread_of([seat.point for seat in solved.seats]),
        skill=_mean(given_up),
        bust=_mean([seat.bust for seat in solved.seats]),
        tie=solved.tie,
        rolls=_mean([seat.rolls for seat in solved.seats]),
        choices=any(turn.choices),
    )
