"""How the seats fare in one round, and the players over a match."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple, overload

from rollorstop.errors import BadValueError, TooLargeError
from rollorstop.exact.fractions import as_rational
from rollorstop.exact.match.forward import MatchValue
from rollorstop.exact.size import round_size, smaller_games
from rollorstop.exact.variant import best_round
from rollorstop.exact.variant_size import within_reach
from rollorstop.game.checked_variant import CheckedVariant, checked_variants
from rollorstop.game.checks import checked_flag, checked_int, checked_list
from rollorstop.game.limits import LIMITS, MOST_GAMES
from rollorstop.game.match import Match, check_somebody_scores, checked_match
from rollorstop.game.rules import Rules, checked_games, is_variant, largest_first, listed_games, scoring_of
from rollorstop.game.strategy import SHEET, WATCH
from rollorstop.game.variant import ONE_ROUND, Variant
from rollorstop.game.variant_class import About
from rollorstop.meter import metered, total_size
from rollorstop.progress import tracked
from rollorstop.questions.fairness.many_matches import solved_matches
from rollorstop.questions.round import RoundResult, solve_round
from rollorstop.show.result import Brief, Result, Results

if TYPE_CHECKING:
    from sympy import Rational


class Way(NamedTuple):
    """How a match is played."""

    play: str
    rotate: bool


FIXED = Way(SHEET, rotate=False)
ROTATING = Way(SHEET, rotate=True)
WATCHING = Way(WATCH, rotate=True)
WAYS = FIXED, ROTATING, WATCHING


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
    first_to: int | None = field(repr=False)
    length: Rational | None = field(repr=False)

    @property
    def way(self) -> Way:
        """How the match is played."""
        return Way(self.play, self.rotate)


@dataclass(frozen=True, repr=False)
class Fairness(Result):
    """One game's fairness.

    Attributes:
        points: each seat's chance to take a round.
        scores: what each seat expects to score in a round.
        edge: the last seat's point less the first's; its score, where a round can be worth a bonus.
        spread: the highest of these less the lowest.
        matches: for each length, without rotation, with it, and with it when all watch the score.
        has_named_length: whether `rounds` or `first_to` was given. If not, a match has a round for each player.
    """

    rules: Rules
    points: tuple[Rational, ...]
    edge: Rational
    spread: Rational
    matches: tuple[MatchFairness, ...]
    scores: tuple[Rational, ...] = field(repr=False)
    has_named_length: bool = field(repr=False)

    @property
    def shown(self) -> list[MatchFairness]:
        """The matches that the table tells of. Unless their length was named, that is only the cure: rotation."""
        return list(self.matches) if self.has_named_length else self.played(ROTATING)

    def played(self, way: Way) -> list[MatchFairness]:
        """Return the matches that are played in this way: one for each length."""
        return [match for match in self.matches if match.way == way]


@dataclass(frozen=True, repr=False)
class VariantFairness(Result):
    """The fairness of one round under the `variant` of this name.

    Attributes:
        points: what each seat expects. They, their `edge` and their `spread` are None if the game was too large.
        plain: what each seat expects to score without the variant.
    """

    rules: Rules
    variant: str
    points: tuple[Rational, ...] | None
    edge: Rational | None
    spread: Rational | None
    plain: tuple[Rational, ...] = field(repr=False)
    about: About = field(repr=False)
    matches: tuple[()] = field(default=(), repr=False)


@overload
def fairness(
    games: Rules | Iterable[Rules],
    rounds: int | Iterable[int] | None = None,
    *,
    first_to: int | None = None,
    processes: int = 1,
    only_shown: bool = False,
) -> Results[Fairness]: ...
@overload
def fairness(games: Variant | Iterable[Variant]) -> Results[VariantFairness]: ...
def fairness(
    games: object, rounds: object = None, *, first_to: int | None = None, processes: int = 1, only_shown: bool = False
) -> Results[Fairness] | Results[VariantFairness]:
    """Return how fair each game is, in one round and in matches of so many `rounds`, or `first_to` a score.

    With neither, everybody starts once. Without `rounds`, only quick matches are solved. With more than one of
    `processes`, these are solved side by side, with the same results. `only_shown` saves time by leaving out the
    matches that the table does not show. A `Variant` is one round, and has no matches.

    >>> [game] = fairness(Rules(target=9, players=3))
    >>> [round(float(match.spread), 3) for match in game.matches]
    [0.153, 0.0, 0.007]
    """
    given = listed_games(games)
    if any(map(is_variant, given)):
        if rounds is not None or first_to is not None:
            raise BadValueError(ONE_ROUND)
        variants = checked_variants(given)
        return Results(map(_variant_fairness, variants, within_reach(variants, lambda each: best_round(each).points)))
    listed = checked_games(given)
    lengths = _checked_lengths(rounds)
    processes = checked_int("processes", processes)
    only_shown = checked_flag("only_shown", only_shown)
    if len(listed) * len(lengths) > MOST_GAMES:
        raise TooLargeError(f"that is more than {MOST_GAMES:,} matches at once: try fewer `rounds` or games")
    first_to = None if first_to is None else checked_int("first_to", first_to)
    with metered("these games", total_size(map(round_size, largest_first(listed))), lambda: smaller_games(listed)):
        played = {game: solve_round(game) for game in tracked(listed, "games")}
    has_named_length = rounds is not None or first_to is not None
    ways: Sequence[Way] = (FIXED, ROTATING) if rounds is None and first_to else WAYS
    if only_shown and not has_named_length:
        ways = [ROTATING]
    matches = {
        game: [checked_match(game, length, *way, first_to) for length in lengths for way in ways] for game in listed
    }
    all_matches = [match for game in listed for match in matches[game]]
    for match in all_matches:
        check_somebody_scores(match, (seat.score for seat in played[match.rules].seats))
    values = solved_matches(all_matches, only_quick=rounds is None, processes=processes)
    return Results(
        _fairness(played[game], [match_fairness(match, values.get(match)) for match in matches[game]], has_named_length)
        for game in listed
    )


def _checked_lengths(rounds: object) -> Sequence[int | None]:
    """Return the different numbers of rounds, with None for the default."""
    if rounds is None:
        return [None]
    listed = islice(checked_list("rounds", rounds), LIMITS["rounds"] + 1) if isinstance(rounds, Iterable) else [rounds]
    return list(dict.fromkeys(checked_int("rounds", length) for length in listed))


def _fairness(round: RoundResult, matches: Sequence[MatchFairness], has_named_length: bool) -> Fairness:
    points = tuple(seat.point for seat in round.seats)
    scores = tuple(seat.score for seat in round.seats)
    compared = scores if counts_bonus(round.rules) else points
    edge = compared[-1] - compared[0]
    return Fairness(round.rules, points, edge, spread_of(compared), tuple(matches), scores, has_named_length)


def _variant_fairness(variant: CheckedVariant, solved: Sequence[Fraction] | None) -> VariantFairness:
    plain = tuple(seat.score for seat in solve_round(variant.rules).seats)
    if solved is None:
        return VariantFairness(variant.rules, variant.about.name, None, None, None, plain, variant.about)
    points = tuple(map(as_rational, solved))
    edge = points[-1] - points[0]
    return VariantFairness(variant.rules, variant.about.name, points, edge, spread_of(points), plain, variant.about)


def match_fairness(match: Match, value: MatchValue | None) -> MatchFairness:
    """Return how fair a match of this value is. One that was too large to solve has no value, and gets no figures."""
    if value is None:
        return MatchFairness(match.rounds, match.rotate, match.play, None, None, match.first_to, length=None)
    shares, length = value.as_rationals()
    length = length if match.first_to else None
    return MatchFairness(match.rounds, match.rotate, match.play, shares, spread_of(shares), match.first_to, length)


def counts_bonus(rules: Rules) -> bool:
    """Return whether seats are compared by the points that they expect, and not by their chance to take the round."""
    scoring = scoring_of(rules)
    return scoring.by_round and not scoring.aim_is_chance


def spread_of(values: Sequence[Rational]) -> Rational:
    """Return the highest value less the lowest."""
    return max(values) - min(values)
