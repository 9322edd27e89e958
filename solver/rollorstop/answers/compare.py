"""Which house rules work best? Each game is rated, beside the plain game that it is a change to."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Protocol

from rollorstop.answers.fairness import (
    PATIENT,
    MatchFairness,
    check_somebody_scores,
    counts_bonus,
    solved_matches,
    spread_of,
)
from rollorstop.exact.cost.round import round_work
from rollorstop.exact.cost.work import afford
from rollorstop.exact.policies import seat_policies
from rollorstop.exact.results import Result, Results
from rollorstop.exact.round import PlayedRound, solve_round
from rollorstop.game.limits import LIMITS
from rollorstop.game.match import checked_match
from rollorstop.game.rules import (
    PLAIN_DIE,
    SECOND_DIE,
    Rules,
    checked_games,
    checked_rules,
    family_targets,
    largest_first,
    scoring_of,
    ties_of,
    turn_of,
)
from rollorstop.game.strategy import Policy
from rollorstop.game.ties import TIES
from rollorstop.progress import tracked
from rollorstop.text import counted

if TYPE_CHECKING:
    from sympy import Rational

ONE_DIE_BELOW = 7  # the target, as in Twenty-one


@dataclass(frozen=True, repr=False)
class Rating(Result):
    """How one game plays, under best play. Where a round can be worth a bonus, `spread` and `skill` are in points.

    Attributes:
        spread: the best seat's chance of a point less the worst seat's.
        skill: the chance of a point that a player gives up by never risking a bust, over the seats.
        bust, rolls: the chance to go out and the throws in a turn, over the seats.
        tie: the chance that the best total is shared.
        choices: whether a player ever gets to choose.
        scores: what each seat expects to score in a round.
        match: the rotating match that was asked for, if any; `match_spread` is its spread, None if too large.
        plain: the rating of the game without house rules, or None if this is it.
    """

    rules: Rules
    spread: Rational
    skill: Rational
    bust: Rational
    tie: Rational
    rolls: Rational
    choices: bool = field(repr=False)
    scores: tuple[Rational, ...] = field(default=(), repr=False)
    match: MatchFairness | None = field(default=None, repr=False)
    plain: Rating | None = field(default=None, repr=False)

    @property
    def match_spread(self) -> Rational | None:
        return self.match.spread if self.match else None

    def _in_brief(self) -> dict[str, object]:
        return super()._in_brief() | ({"match_spread": self.match_spread} if self.match else {})


Ratings = Results[Rating]  # fairest first


class Ranked(Protocol):
    @property
    def match_spread(self) -> Rational | None: ...
    @property
    def spread(self) -> Rational: ...
    @property
    def skill(self) -> Rational: ...


def rank(rated: Ranked) -> tuple[bool, Rational, Rational, Rational]:
    """The fairest match comes first, then the fairest round, then the most skill."""
    return rated.match_spread is None, rated.match_spread or 0, rated.spread, -rated.skill


def house_rules(rules: Rules) -> list[Rules]:
    """The game, and one for each well-known change to it.

    >>> house_rules(Rules(target=9))[-2:]
    [Rules(target=9, players=3, hit_bonus=1), Rules(target=20, players=3, dice=2, one_die_from=13)]
    """
    games = [checked_rules(rules), *(replace(rules, min_rolls=3, max_rolls=most) for most in (None, 3))]
    games += [replace(rules, ties=ties) for ties in TIES if ties != rules.ties]
    raised = rules.target + SECOND_DIE
    two_dice = [replace(rules, dice=2, target=raised)] if rules.dice == 1 and raised <= LIMITS["target"] else []
    bonus = [] if rules.hit_bonus else [replace(rules, hit_bonus=1)]
    return [*games, *two_dice, *bonus, *(replace(game, one_die_from=raised - ONE_DIE_BELOW) for game in two_dice)]


def compare(games: Rules | Iterable[Rules], rounds: int | None = None, *, first_to: int | None = None) -> Ratings:
    """The games rated, fairest first; among equally fair ones, where skill matters most.

    With `rounds` or `first_to`, the order is that of a rotating match: played to the score if it has a last round,
    and otherwise on the cheat sheet.

    >>> compare(house_rules(Rules(target=12)))[0].rules
    Rules(target=12, players=3, min_rolls=3, max_rolls=3)
    """
    listed, by_match = checked_games(games), rounds is not None or first_to is not None
    matches = [checked_match(game, rounds, first_to=first_to) for game in listed] if by_match else []
    plain = _plain_games(listed)
    every = largest_first({*listed, *plain.values()})
    afford((round_work(game).times(1 + game.players / 4) for game in every), "these games")
    rated = {game: _rating(game) for game in tracked(every, "games")}
    ending = [match for match in matches if match.rounds or any(rated[match.rules].scores)]
    if matches and not ending:
        check_somebody_scores(matches[0], rated[matches[0].rules].scores)
    solved = {match.rules: found for match, found in solved_matches(ending, PATIENT).items()}
    ratings = (
        replace(rated[game], match=solved.get(game), plain=None if plain[game] == game else rated[plain[game]])
        for game in (solved if by_match else listed)
    )
    ranked = Results(sorted(ratings, key=rank))
    if left_out := len(matches) - len(ending):
        ranked.skipped = (
            f"Left out: {counted(left_out, 'game')} in which nobody ever scores, so that the match would never end."
        )
    return ranked


def _plain_games(games: Collection[Rules]) -> dict[Rules, Rules]:
    """For each game, the plain one to hold it against: one that is among the games, or else a family's."""
    dice, listed = {game.faces for game in games}, set(games)
    faces = dice.pop() if len(dice) == 1 else PLAIN_DIE
    plain = {}
    for game in games:
        same = Rules(game.target, game.players, faces)
        lowered = replace(same, target=max(1, game.target - SECOND_DIE * (game.dice - 1)))
        usual = same not in listed and lowered.target >= family_targets(1).start
        plain[game] = lowered if lowered in listed or usual else same
    return plain


def mean(values: Sequence[Rational]) -> Rational:
    return sum(values) / len(values)


def _rating(rules: Rules) -> Rating:
    turn, solved, optimal = turn_of(rules), solve_round(rules), seat_policies(rules)
    compared = [seat.score if counts_bonus(rules) else seat.point for seat in solved.seats]
    timid, given_up = Policy(lambda best, leaders: turn.cautious), []
    for seat, usual in enumerate(compared):
        played = PlayedRound(turn, ties_of(rules), [*optimal[:seat], timid, *optimal[seat + 1 :]])
        given_up.append(usual - (played.scores(scoring_of(rules)) if counts_bonus(rules) else played.points)[seat])
    return Rating(
        rules,
        spread=spread_of(compared),
        skill=mean(given_up),
        bust=mean([seat.bust for seat in solved.seats]),
        tie=solved.tie,
        rolls=mean([seat.rolls for seat in solved.seats]),
        choices=any(turn.choices),
        scores=tuple(seat.score for seat in solved.seats),
    )
