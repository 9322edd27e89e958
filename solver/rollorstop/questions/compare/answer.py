"""Each game is rated, beside the plain game that it is a change to."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Protocol

from rollorstop.exact.policies import seat_policies
from rollorstop.exact.round import PlayedRound
from rollorstop.exact.size import round_size, smaller_games
from rollorstop.game.limits import LIMITS
from rollorstop.game.match import check_somebody_scores, checked_match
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
from rollorstop.meter import metered, total_size
from rollorstop.progress import tracked
from rollorstop.questions.fairness.answer import MatchFairness, counts_bonus, match_fairness, spread_of
from rollorstop.questions.fairness.many_matches import solved_matches
from rollorstop.questions.round import solve_round
from rollorstop.show.result import Result, Results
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
    scores: tuple[Rational, ...] = field(repr=False)
    match: MatchFairness | None = field(repr=False)
    plain: Rating | None = field(repr=False)

    @property
    def match_spread(self) -> Rational | None:
        """The spread of the shares in its match, if one was asked for and solved."""
        return self.match.spread if self.match else None

    def _in_brief(self) -> dict[str, object]:
        return super()._in_brief() | ({"match_spread": self.match_spread} if self.match else {})


Ratings = Results[Rating]  # fairest first


class Ranked(Protocol):
    """A game or a house rule, as far as `rank` looks at it."""

    @property
    def match_spread(self) -> Rational | None: ...
    @property
    def spread(self) -> Rational: ...
    @property
    def skill(self) -> Rational: ...


def rank(rated: Ranked) -> tuple[bool, Rational, Rational, Rational]:
    """Return a key that puts the fairest match first, then the fairest round, then the most skill."""
    return rated.match_spread is None, rated.match_spread or 0, rated.spread, -rated.skill


def house_rules(rules: Rules) -> list[Rules]:
    """Return the game, and one for each well-known change to it.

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
    """Return the games rated, fairest first; among equally fair ones, where skill matters most.

    With `rounds` or `first_to`, the order is that of a rotating match, in which all watch the score if it has a last
    round, and otherwise follow the cheat sheet.

    >>> compare(house_rules(Rules(target=12)))[0].rules
    Rules(target=12, players=3, min_rolls=3, max_rolls=3)
    """
    listed = checked_games(games)
    by_match = rounds is not None or first_to is not None
    matches = [checked_match(game, rounds, first_to=first_to) for game in listed] if by_match else []
    plain = _plain_games(listed)
    to_rate = largest_first({*listed, *plain.values()})
    size = total_size(round_size(game).times(1 + game.players / 4) for game in to_rate)  # a timid seat needs no policy
    with metered("these games", size, lambda: smaller_games(listed)):
        rated = {game: _rating(game) for game in tracked(to_rate, "games")}
    ending = [match for match in matches if match.rounds or any(rated[match.rules].scores)]
    if matches and not ending:
        check_somebody_scores(matches[0], rated[matches[0].rules].scores)
    values = solved_matches(ending, only_quick=False)
    solved = {match.rules: match_fairness(match, values.get(match)) for match in ending}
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
    """Return for each game the plain one to hold it against: one that is among the games, or else a family's."""
    listed = set(games)
    faces = usual_faces(games)
    plain = {}
    for game in games:
        same = Rules(game.target, game.players, faces)
        lowered = replace(same, target=max(1, game.target - SECOND_DIE * (game.dice - 1)))
        suits_a_family = same not in listed and lowered.target >= family_targets(1).start
        plain[game] = lowered if lowered in listed or suits_a_family else same
    return plain


def usual_faces(games: Iterable[Rules]) -> Sequence[int]:
    """Return the faces that count as no house rule: those that all the games share, or else the plain die's."""
    dice = {game.faces for game in games}
    return dice.pop() if len(dice) == 1 else PLAIN_DIE


def mean(values: Sequence[Rational]) -> Rational:
    """Return the exact mean."""
    return sum(values) / len(values)


def _rating(rules: Rules) -> Rating:
    """Return a game's rating for one round. Its skill comes from a round for each seat, in which that seat is timid."""
    turn = turn_of(rules)
    solved = solve_round(rules)
    by_sheet = seat_policies(rules)
    timid = Policy(lambda best, leaders: turn.cautious)
    compared = [seat.score if counts_bonus(rules) else seat.point for seat in solved.seats]
    given_up = []
    for seat, at_best in enumerate(compared):
        played = PlayedRound(turn, ties_of(rules), [*by_sheet[:seat], timid, *by_sheet[seat + 1 :]])
        when_timid = played.scores(scoring_of(rules)) if counts_bonus(rules) else played.points
        given_up.append(at_best - when_timid[seat])
    return Rating(
        rules,
        spread=spread_of(compared),
        skill=mean(given_up),
        bust=mean([seat.bust for seat in solved.seats]),
        tie=solved.tie,
        rolls=mean([seat.rolls for seat in solved.seats]),
        choices=any(turn.choices),
        scores=tuple(seat.score for seat in solved.seats),
        match=None,
        plain=None,
    )
