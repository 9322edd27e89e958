"""How to play when nobody sees the others' turns: a number that is stable, or else a mix of two."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from sympy import Poly

from rollorstop.errors import BadValueError
from rollorstop.exact.hidden import HiddenRound, X, hidden_size, mean
from rollorstop.exact.results import Brief, Renderers, Result, Results, nearest_float, rational, rationals
from rollorstop.exact.size import smaller_games
from rollorstop.game.rules import Rules, checked_games, largest_first, scoring_of, ties_of, turn_of
from rollorstop.game.ties import TIES
from rollorstop.meter import metered, total_size
from rollorstop.progress import tracked
from rollorstop.text import listing

if TYPE_CHECKING:
    from sympy import Rational

EVEN_TIES = [name for name, ties in TIES.items() if ties.keeps == ties.joins]  # that favour no seat


@dataclass(frozen=True, repr=False)
class StableNumber(Brief):
    """A number that nobody can improve on alone, and what each player gets if all use it.

    Attributes:
        point, score: the chance to take the round; the expected points, with any bonus.
        finals: the chance of each total on which the turn can end, with out as 0.
    """

    stop_at: int
    point: Rational
    score: Rational = field(repr=False)
    finals: dict[int, Rational] = field(repr=False)


@dataclass(frozen=True, repr=False)
class Mix(Brief):
    """A player who stops on `total` with some `chance`, and always above it.

    Attributes:
        point: each player's chance to take the round, if all play so.
        polynomial: a sympy `Poly` in x with whole coefficients, of which the exact chance is a root.
    """

    total: int
    chance: float
    point: float
    polynomial: Poly = field(repr=False)


@dataclass(frozen=True, repr=False)
class HiddenTurns(Result):
    """One game with hidden turns.

    Attributes:
        stop_at: the advice, which is the stable number with the highest chance of a point; or None if none is stable.
        stable: every stable number, rising.
        mix: where none is stable, a mix against which no way of playing does better; or None if there is none.
    """

    rules: Rules
    stop_at: int | None
    stable: tuple[StableNumber, ...]
    mix: Mix | None

    def _renderers(self) -> Renderers:
        from rollorstop.render.renderers import for_hidden_turns

        return for_hidden_turns()


def hidden_turns(games: Rules | Iterable[Rules]) -> Results[HiddenTurns]:
    """Return when to stop in each game, if all take their turns unseen and then show their totals.

    >>> [game] = hidden_turns(Rules(target=11, players=2))
    >>> game.stop_at, game.stable
    (9, (StableNumber(stop_at=9, point=~0.5496),))
    >>> hidden_turns(Rules(target=9, players=2, ties="none"))[0].mix.total
    6
    """
    listed = checked_games(games)
    for rules in listed:
        _check_can_be_hidden(rules)
    size = total_size(map(hidden_size, largest_first(listed)))
    with metered("these hidden turns", size, lambda: smaller_games(listed)):
        return Results(_hidden_turns(HiddenRound(rules)) for rules in tracked(listed, "games"))


def _check_can_be_hidden(rules: Rules) -> None:
    """Raise an error that names the rule, unless hiding the turns makes the seats alike."""
    if not scoring_of(rules).by_round:
        raise BadValueError(
            f"under `scoring` {rules.scoring} the best average never depends on the others' turns, "
            "so the cheat sheet holds for hidden ones too: leave it out"
        )
    if rules.ties not in EVEN_TIES:
        raise BadValueError(
            f"with `ties` {rules.ties} {ties_of(rules).words}, so the seats differ even if turns are hidden: "
            f"use {listing(EVEN_TIES, 'or')}"
        )


def _hidden_turns(game: HiddenRound) -> HiddenTurns:
    stable = tuple(_stable(game, number) for number in tracked(game.numbers, "numbers") if game.is_stable(number))
    if stable:
        return HiddenTurns(game.rules, max(stable, key=lambda number: number.point).stop_at, stable, mix=None)
    return HiddenTurns(game.rules, None, stable, max(_mixes(game), key=lambda mix: mix.point, default=None))


def _stable(game: HiddenRound, number: int) -> StableNumber:
    finals = game.finals(number)
    point = rational(mean(finals, game.taking(finals)), game.scale)
    score = rational(mean(finals, game.worths(finals)), game.scale)
    return StableNumber(number, point, score, rationals(finals, turn_of(game.rules).scale))


def _mixes(game: HiddenRound) -> Iterator[Mix]:
    for total in tracked(game.numbers, "mixes"):
        for root in game.mixes(total):
            finals = game.mixed_finals(total)
            point = Poly(mean(finals, game.taking(finals)), X).eval(root.low) / game.scale
            yield Mix(total, nearest_float(root.low), nearest_float(point), root.polynomial)
