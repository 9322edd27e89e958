"""How to play when nobody sees the others' turns: a number that is stable, or else a mix of two."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from more_itertools import map_reduce, unique_everseen
from sympy import Poly

from rollorstop.errors import BadValueError
from rollorstop.exact.fractions import rational, rationals
from rollorstop.exact.hidden import HiddenRound, X, hidden_size, mean
from rollorstop.exact.size import smaller_games
from rollorstop.game.rules import Rules, checked_games, house_rule_of, largest_first, scoring_of, ties_of, turn_of
from rollorstop.game.ties import TIES
from rollorstop.meter import metered, total_size
from rollorstop.progress import tracked
from rollorstop.show.data import Record, fields_of
from rollorstop.show.document import Block, Heading, Table
from rollorstop.show.numbers import NumberFormat, fraction, nearest_float, percent
from rollorstop.show.result import Brief, Result, Results
from rollorstop.show.view import View
from rollorstop.show.words import game_words
from rollorstop.text import counted, listing

if TYPE_CHECKING:
    from sympy import Rational

EVEN_TIES = [name for name, ties in TIES.items() if ties.keeps == ties.joins]  # that favour no seat
HOW = (
    "Roll behind your hand, and stop once you reach your number. Then all show their totals. "
    "No seat knows more than another, so every round is exactly fair."
)
STABLE = "The advice is a stable number: if the others use it, no other way to play is better for you."
ALSO_STABLE = "* Another number is stable too, but a table that uses it wins no more often:"
MIXED = (
    "~ No number is stable. On that total, stop only as often as this says, and always stop above it. "
    "If the others do so, no other way to play is better for you:"
)
NEITHER = '"none": no number is stable, and no mix of two neighbours is either.'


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


def _blocks(every: Sequence[HiddenTurns], show: NumberFormat) -> Iterator[Block]:
    yield Heading("Hidden turns: when to stop")
    yield HOW
    for games in map_reduce(every, lambda game: house_rule_of(game.rules)).values():
        games.sort(key=lambda game: (game.rules.players, game.rules.target))
        yield _grid(games)
        if not any(turn_of(game.rules).choice_rolls for game in games):
            yield "These rules leave no choice, so every number plays the same."
        elif any(game.stable for game in games):
            yield STABLE
        if rows := [row for game in games for row in _other_rows(game, show)]:
            yield ALSO_STABLE
            yield Table(["Players", "Target", "Number", "Each wins", "Other number", "Each wins"], rows, labels=2)
        yield from _mix_blocks([(game, game.mix) for game in games if game.mix], show)
        if not all(game.stable or game.mix for game in games):
            yield NEITHER
        yield game_words(*(game.rules for game in games))


def _grid(games: Sequence[HiddenTurns]) -> Table:
    targets = sorted({game.rules.target for game in games})
    cells = {(game.rules.players, game.rules.target): _cell(game) for game in games}
    rows = [
        [counted(players, "player"), *(cells.get((players, target), "") for target in targets)]
        for players in sorted({game.rules.players for game in games})
    ]
    return Table(["Target", *map(str, targets)], rows)


def _cell(game: HiddenTurns) -> str:
    """Return the number with any mark in front, so that the digits of a column line up."""
    if game.mix:
        return f"~{game.mix.total}"
    return "*" * bool(_other_numbers(game)) + str(game.stop_at or "none")


def _other_numbers(game: HiddenTurns) -> list[StableNumber]:
    """Return the stable numbers beside the advice, without those that play the same turn as a lower one."""
    different = unique_everseen(game.stable, lambda number: tuple(number.finals.items()))
    return [number for number in different if number.stop_at != game.stop_at]


def _other_rows(game: HiddenTurns, show: NumberFormat) -> Iterator[list[str]]:
    for other in _other_numbers(game):
        best = max(number.point for number in game.stable)
        yield [*_labels(game), str(game.stop_at), show.chance(best), str(other.stop_at), show.chance(other.point)]


def _mix_blocks(mixed: Sequence[tuple[HiddenTurns, Mix]], show: NumberFormat) -> Iterator[Block]:
    if not mixed:
        return
    yield MIXED
    rows = [[*_labels(game), str(mix.total), percent(mix.chance), percent(mix.point)] for game, mix in mixed]
    yield Table(["Players", "Target", "On", "Stop", "Each wins"], rows, labels=2)
    for game, mix in mixed if show.exact else ():
        table = f"{counted(game.rules.players, 'player')} at target {game.rules.target}"
        yield f"For {table}, the chance x to stop solves {_written(mix.polynomial)} = 0."


def _labels(game: HiddenTurns) -> list[str]:
    return [str(game.rules.players), str(game.rules.target)]


def _written(polynomial: Poly) -> str:
    """Return a polynomial as sympy parses it. Its own printer stops at Python's limit on an int's digits."""
    terms = (fraction(factor) + f"*x**{power}" for (power,), factor in polynomial.terms())
    return " + ".join(term.removesuffix("*x**0").removesuffix("**1") for term in terms).replace("+ -", "- ")


def _records(game: HiddenTurns) -> Iterator[Record]:
    """Yield a row for each stable number, or one for a game without any."""
    row = fields_of(game, "rules", "stop_at") | dict.fromkeys(("stable", "point", "score", "mix_total", "mix_chance"))
    for number in game.stable:
        yield row | {"stable": number.stop_at} | fields_of(number, "point", "score")
    if game.mix:
        yield row | {"point": game.mix.point, "mix_total": game.mix.total, "mix_chance": game.mix.chance}
    elif not game.stable:
        yield row


def _data(game: HiddenTurns) -> Record:
    """Return the JSON of one game."""
    return fields_of(game) | {
        "stable": [fields_of(number, without=["finals"]) for number in game.stable],
        "mix": fields_of(game.mix) | {"polynomial": _written(game.mix.polynomial)} if game.mix else None,
    }


HiddenTurns.view = View(_blocks, _data, _records, many=True)
