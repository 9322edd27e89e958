"""Is it fair? The seats in one round, and the players over a match."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from rollorstop.errors import BadValueError, TooLargeError
from rollorstop.exact.cost.match import match_work
from rollorstop.exact.cost.round import round_work
from rollorstop.exact.cost.work import SECONDS, afford
from rollorstop.exact.match.agents import Lineup
from rollorstop.exact.match.prospects import prospects_of
from rollorstop.exact.match.theorems import is_even
from rollorstop.exact.results import Brief, Result, Results, rational
from rollorstop.exact.round import RoundResult, solve_round
from rollorstop.game.checks import checked_int, checked_list
from rollorstop.game.limits import LIMITS, MOST_GAMES
from rollorstop.game.match import Match, checked_match
from rollorstop.game.rules import Rules, checked_games, largest_first, scoring_of
from rollorstop.game.strategy import MATCH, ROUND
from rollorstop.progress import tracked
from rollorstop.text import counted

if TYPE_CHECKING:
    from sympy import Rational


class Way(NamedTuple):
    """How a match is played."""

    play: str
    rotate: bool


FIXED, ROTATING, TO_THE_SCORE = WAYS = Way(ROUND, False), Way(ROUND, True), Way(MATCH, True)


class Budget(NamedTuple):
    """Seconds of estimated work."""

    for_all: float
    for_one: float


QUICK = Budget(for_all=35, for_one=5)  # for matches that nobody asked for by length; it covers a family's games
PATIENT = Budget(for_all=SECONDS, for_one=SECONDS)


@dataclass(frozen=True, repr=False)
class MatchFairness(Brief):
    """The players' `shares` of one match, their `spread`, and with `first_to` its mean `length` in rounds.

    All three are None if the match was too large to solve.
    """

    rounds: int | None
    rotate: bool
    play: str
    shares: tuple[Rational, ...] | None
    spread: Rational | None
    first_to: int | None = field(default=None, repr=False)
    length: Rational | None = field(default=None, repr=False)


@dataclass(frozen=True, repr=False)
class Fairness(Result):
    """One game's fairness.

    Attributes:
        points: each seat's chance to take a round.
        scores: what each seat expects to score in a round.
        edge: the last seat's point less the first's; its score, where a round can be worth a bonus.
        spread: the highest of these less the lowest.
        matches: for each length, without rotation, with it, and with it when all play to the score.
    """

    rules: Rules
    points: tuple[Rational, ...]
    edge: Rational
    spread: Rational
    matches: tuple[MatchFairness, ...]
    scores: tuple[Rational, ...] = field(default=(), repr=False)

    def played(self, way: Way) -> list[MatchFairness]:
        """The matches that are played in this way: one for each length."""
        return [match for match in self.matches if Way(match.play, match.rotate) == way]


def fairness(
    games: Rules | Iterable[Rules], rounds: int | Iterable[int] | None = None, *, first_to: int | None = None
) -> Results[Fairness]:
    """How fair each game is, in one round and in matches of so many `rounds`, or `first_to` a score.

    With neither, everybody starts once. Without `rounds`, only quick matches are solved.

    >>> [game] = fairness(Rules(target=9, players=3))
    >>> [round(float(match.spread), 3) for match in game.matches]
    [0.153, 0.0, 0.007]
    """
    listed, lengths = checked_games(games), _checked_lengths(rounds)
    if len(listed) * len(lengths) > MOST_GAMES:
        raise TooLargeError(f"that is more than {MOST_GAMES:,} matches at once: try fewer `rounds` or games")
    first_to = None if first_to is None else checked_int("first_to", first_to)
    afford(map(round_work, largest_first(listed)), "these games")
    ways = WAYS if rounds is not None or first_to is None else (FIXED, ROTATING)
    matches = {
        game: [checked_match(game, length, *way, first_to) for length in lengths for way in ways] for game in listed
    }
    played = {game: solve_round(game) for game in tracked(listed, "games")}
    every = [match for each in matches.values() for match in each]
    for match in every:
        check_somebody_scores(match, (seat.score for seat in played[match.rules].seats))
    solved = solved_matches(every, QUICK if rounds is None else PATIENT)
    return Results(_fairness(played[game], [solved[match] for match in matches[game]]) for game in listed)


def _checked_lengths(rounds: object) -> Sequence[int | None]:
    if rounds is None:
        return [None]
    listed = islice(checked_list("rounds", rounds), LIMITS["rounds"] + 1) if isinstance(rounds, Iterable) else [rounds]
    return list(dict.fromkeys(checked_int("rounds", length) for length in listed))


def _fairness(round: RoundResult, matches: Sequence[MatchFairness]) -> Fairness:
    points, scores = tuple(seat.point for seat in round.seats), tuple(seat.score for seat in round.seats)
    compared = scores if counts_bonus(round.rules) else points
    return Fairness(round.rules, points, compared[-1] - compared[0], spread_of(compared), tuple(matches), scores)


def counts_bonus(rules: Rules) -> bool:
    """Are seats compared by the points that they expect? Otherwise it is by their chance to take the round."""
    scoring = scoring_of(rules)
    return scoring.by_round and not scoring.aim_is_chance


def spread_of(values: Sequence[Rational]) -> Rational:
    return max(values) - min(values)


def check_somebody_scores(match: Match, scores: Iterable[Rational]) -> None:
    """Refuse a match that would never end, given what the seats expect of a round, even if it is too large to solve."""
    if match.rounds is None and not any(scores):
        raise BadValueError(
            f"nobody ever scores at target {match.rules.target} with {counted(match.rules.players, 'player')} under "
            "these rules, so a match with `first_to` would never end: change them, or give `rounds` too"
        )


def within_budget(matches: Iterable[Match], budget: Budget) -> list[Match]:
    """As many of the matches as the budget covers, cheapest first."""
    costs = {}
    shorter: dict[object, float] = defaultdict(float)
    for match in tracked(sorted(matches, key=lambda match: match.rounds or 0), "estimates"):
        # Estimates take time too. Once its shorter forms use up the budget, only symmetry can save a match.
        form = match.rules, match.play, match.rotate
        if shorter[form] <= budget.for_all or is_even(match):
            costs[match] = match_work(match)
            shorter[form] += costs[match].seconds
    chosen, left = [], budget.for_all
    for match, cost in sorted(costs.items(), key=lambda item: item[1].seconds):
        if cost.affordable and cost.seconds <= min(left, budget.for_one):
            chosen.append(match)
            left -= cost.seconds
    return chosen


def solved_matches(matches: Sequence[Match], budget: Budget) -> dict[Match, MatchFairness]:
    """Each match, with figures if the budget covers it."""
    found = {
        match: MatchFairness(match.rounds, match.rotate, match.play, None, None, match.first_to) for match in matches
    }
    # The dearest come first, so that a progress bar overstates the time left rather than stall at its end.
    for match in tracked(within_budget(matches, budget)[::-1], "matches"):
        with suppress(TooLargeError):  # close calls can make a match dearer than its estimate
            found[match] = _solved(match)
    return found


def _solved(match: Match) -> MatchFairness:
    prospects = prospects_of(Lineup.of(match))
    shares = tuple(rational(weight, prospects.scale) for weight in prospects.shares)
    length = rational(prospects.length, prospects.scale) if match.first_to else None
    return MatchFairness(match.rounds, match.rotate, match.play, shares, spread_of(shares), match.first_to, length)
