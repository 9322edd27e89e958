"""Fairness in the common formats: a verdict, and the tables that it is read from."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING

from more_itertools import map_reduce

from rollorstop.game.rules import Rules, house_rule_of, scoring_of
from rollorstop.questions.fairness.answer import FIXED, ROTATING, WATCHING, Fairness, VariantFairness
from rollorstop.questions.fairness.verdict import Cell, Measure, match_verdict, round_verdict
from rollorstop.show.data import Record, fields_of
from rollorstop.show.document import Block, Heading, Table
from rollorstop.show.numbers import NumberFormat
from rollorstop.show.words import game_words, length_words, play_words, start_words
from rollorstop.text import counted

if TYPE_CHECKING:
    from sympy import Rational

WAY_NAMES = {FIXED: "fixed, sheet", ROTATING: "rotating, sheet", WATCHING: "rotating, watch"}
TOO_LARGE = "too large"
TOO_LARGE_NOTE = f'"{TOO_LARGE}": not solved. The command "match" allows one of them up to ten minutes.'
USUAL_MATCH = (
    "The match has a round for each player. --rounds also shows it with a fixed start, and when all watch the score, "
    "which can make it less fair."
)


def or_too_large(value: Rational | None, cell: Cell) -> str:
    """Return the cell for a figure of a match, which has none if it was too large to solve."""
    return TOO_LARGE if value is None else cell(value)


def blocks(every: Sequence[Fairness], show: NumberFormat) -> Iterator[Block]:
    """Yield, for each house rule, the verdict and the seats' table. A match of a named length gets its own."""
    yield Heading("Is it fair?")
    for games in map_reduce(every, lambda game: house_rule_of(game.rules)).values():
        yield round_verdict([game.scores for game in games], seat_measure(games[0].rules, show))
        yield match_verdict(games, show)
        yield from _one_game(games[0], show) if len(games) == 1 else _many_games(games, show)
        if any(match.shares is None for game in games for match in game.shown):
            yield TOO_LARGE_NOTE
        if not games[0].has_named_length:
            yield USUAL_MATCH
        yield game_words(*(game.rules for game in games))


def seat_measure(rules: Rules, show: NumberFormat) -> Measure:
    """Return the measure of what the seats expect to score in a round."""
    scoring = scoring_of(rules)
    return Measure.of_chances(show) if scoring.aim_is_chance else Measure.of_points(partial(show.aim, scoring=scoring))


def _one_game(game: Fairness, show: NumberFormat) -> Iterator[Block]:
    scoring = scoring_of(game.rules)
    places = range(game.rules.players)
    row = [scoring.aim.capitalize(), *(show.aim(score, scoring) for score in game.scores)]
    yield Table(["One round", *(f"Seat {seat + 1}" for seat in places)], [row])
    named = game.matches if game.has_named_length else ()
    for (rounds, first_to), matches in map_reduce(named, lambda match: (match.rounds, match.first_to)).items():
        columns = {
            "Start, play": [WAY_NAMES[match.way] for match in matches],
            "Gap": [or_too_large(match.spread, show.chance) for match in matches],
        }
        for player in places if any(match.shares for match in matches) else ():
            columns[f"Player {player + 1}"] = [
                show.chance(each.shares[player]) if each.shares else "" for each in matches
            ]
        if first_to:
            columns["Mean rounds"] = [or_too_large(match.length, show.amount) for match in matches]
        yield f"{length_words(rounds, first_to)}: each player's chance to win, and the gap from highest to lowest."
        yield Table(list(columns), list(zip(*columns.values(), strict=True)))


def _many_games(games: Sequence[Fairness], show: NumberFormat) -> Iterator[Block]:
    scoring = scoring_of(games[0].rules)
    short = NumberFormat(show.exact, digits=1)
    between = " vs " if show.exact else "/"
    yield f"The {scoring.aim} in one round, first seat against last:"
    yield by_size(games, [between.join(short.aim(game.scores[seat], scoring) for seat in (0, -1)) for game in games])
    for matches in zip(*(game.matches for game in games if game.has_named_length), strict=True):
        way = matches[0].way
        length = length_words(matches[0].rounds, matches[0].first_to).lower()
        which = f"{length}; {start_words(way.rotate)}; {play_words([way.play])}"
        if any(match.spread != 0 for match in matches):
            yield f"The gap in the chance to win a match ({which}):"
            yield by_size(games, [or_too_large(match.spread, show.chance) for match in matches])
        if way == ROTATING and matches[0].first_to:
            yield f"The mean rounds of a match ({which}):"
            yield by_size(games, [or_too_large(match.length, show.amount) for match in matches])


def by_size(games: Sequence[Fairness | VariantFairness], texts: Sequence[str]) -> Table:
    """Return a table of a text for each game, by target and players."""
    cells = {(game.rules.target, game.rules.players): text for game, text in zip(games, texts, strict=True)}
    targets = sorted({target for target, _ in cells})
    sizes = sorted({size for _, size in cells})
    rows = [[str(target), *(cells.get((target, size), "") for size in sizes)] for target in targets]
    return Table(["Target", *(counted(size, "player") for size in sizes)], rows)


def data(game: Fairness) -> Record:
    """Return the JSON of a game."""
    return fields_of(game, without=["has_named_length"])


def records(game: Fairness) -> Iterator[Record]:
    """Yield a row of the CSV for each seat, and for each player in each match."""
    no_match = dict.fromkeys(("rounds", "rotate", "play"))
    for index, (point, score) in enumerate(zip(game.points, game.scores, strict=True)):
        seat = {"rules": game.rules, "number": index + 1}
        yield seat | {"measure": "point"} | no_match | {"value": point, "spread": game.spread, "score": score}
        for match in game.matches:
            share = {"measure": "share", "value": match.shares[index] if match.shares else None}
            yield seat | share | fields_of(match, without=["shares"])
