"""Hidden turns in the common formats: one grid of numbers, and the cells that need more than a number."""

from collections.abc import Iterator, Sequence

from more_itertools import map_reduce, unique_everseen
from sympy import Poly

from rollorstop.answers.hidden import HiddenTurns, Mix, StableNumber
from rollorstop.game.rules import house_rule_of, turn_of
from rollorstop.render.document import Block, Heading, Record, Table, View, fields_of, rule_columns
from rollorstop.render.numbers import NumberFormat, fraction, percent
from rollorstop.render.words import game_words
from rollorstop.text import counted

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
        yield from _mixes([(game, game.mix) for game in games if game.mix], show)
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


def _mixes(mixed: Sequence[tuple[HiddenTurns, Mix]], show: NumberFormat) -> Iterator[Block]:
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


def _mix_data(mix: Mix) -> dict[str, object]:
    return fields_of(mix, "total", "chance", "point") | {"polynomial": _written(mix.polynomial)}


def _records(games: Sequence[HiddenTurns]) -> Iterator[Record]:
    """Yield a row for each stable number, or one for a game without any."""
    for game in games:
        row = rule_columns(game.rules) | fields_of(game, "stop_at")
        row |= dict.fromkeys(("stable", "point", "score", "mix_total", "mix_chance"))
        for number in game.stable:
            yield row | {"stable": number.stop_at} | fields_of(number, "point", "score")
        if game.mix:
            yield row | {"point": game.mix.point, "mix_total": game.mix.total, "mix_chance": game.mix.chance}
        elif not game.stable:
            yield row


def _game(game: HiddenTurns) -> Record:
    return fields_of(game, "rules", "stop_at") | {
        "stable": [fields_of(number, "stop_at", "point", "score") for number in game.stable],
        "mix": _mix_data(game.mix) if game.mix else None,
    }


VIEW = View(_blocks, _records, lambda games: {"games": list(map(_game, games))})
