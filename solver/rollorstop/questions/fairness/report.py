"""Fairness in the common formats: a verdict, and the tables that it is read from."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING

from more_itertools import all_equal, map_reduce

from rollorstop.game.rules import house_rule_of, scoring_of
from rollorstop.questions.fairness.answer import FIXED, ROTATING, WATCHING, Fairness, VariantFairness, Way, spread_of
from rollorstop.show.data import Record, fields_of
from rollorstop.show.document import Block, Heading, Table
from rollorstop.show.numbers import NumberFormat
from rollorstop.show.words import game_words, length_words, play_words, start_words, who_words
from rollorstop.text import counted

if TYPE_CHECKING:
    from sympy import Rational

Cell = Callable[["Rational"], str]

WAY_NAMES = {FIXED: "fixed, sheet", ROTATING: "rotating, sheet", WATCHING: "rotating, watch"}
WAY_SUBJECTS = {
    FIXED: "On the cheat sheet, a match with a fixed start",
    ROTATING: "With the start rotating, it",
    WATCHING: "If all then watch the score, it",
}
TOO_LARGE = "too large"
TOO_LARGE_NOTE = f'"{TOO_LARGE}": not solved. The command "match" allows one of them up to ten minutes.'


def or_too_large(value: Rational | None, cell: Cell) -> str:
    """Return the cell for a figure of a match, which has none if it was too large to solve."""
    return TOO_LARGE if value is None else cell(value)


def blocks(every: Sequence[Fairness], show: NumberFormat) -> Iterator[Block]:
    yield Heading("Is it fair?")
    for games in map_reduce(every, lambda game: house_rule_of(game.rules)).values():
        aim = partial(show.aim, scoring=scoring_of(games[0].rules))
        verdict = [f"One round {finding([game.scores for game in games], 'seat', aim)}."]
        for way, subject in WAY_SUBJECTS.items():
            if shares := [match.shares for game in games for match in game.played(way)]:
                verdict.append(f"{subject} {finding(shares, 'player', show.chance)}.")
        yield " ".join(verdict)
        yield from _one_game(games[0], show) if len(games) == 1 else _many_games(games, show)
        if any(match.shares is None for game in games for match in game.matches):
            yield TOO_LARGE_NOTE
        yield game_words(*(game.rules for game in games))


def finding(rows: Sequence[Sequence[Rational] | None], noun: str, cell: Cell) -> str:
    """Return whom some rows of figures favour, and by how much. Only what shows in their cells counts as favour."""
    solved = list(filter(None, rows))
    if not solved:
        return "is too large to solve"
    gaps = sorted(map(spread_of, solved))
    favoured = [who for row in solved if (who := _favoured(row, noun, cell))]
    claim = "is all but fair"
    if favoured:
        claim = f"favours {favoured[0] if all_equal(favoured) else f'different {noun}s'}"
        claim += f" in {len(favoured)} of {len(solved)} cases" * (len(favoured) < len(solved))
    gap = " to ".join(dict.fromkeys([cell(gaps[0]), cell(gaps[-1])]))
    found = f"{claim}, with a gap of {gap}" if gaps[-1] else "is exactly fair"
    return found + ", as far as it is solved" * (len(solved) < len(rows))


def _favoured(row: Sequence[Rational], noun: str, cell: Cell) -> str:
    """Return who has the row's highest cell, or nothing if all have the same."""
    cells = list(map(cell, row))
    highest = cells[row.index(max(row))]
    places = [place for place, text in enumerate(cells, 1) if text == highest]
    return "" if all_equal(cells) else who_words(places, len(row), noun)


def _one_game(game: Fairness, show: NumberFormat) -> Iterator[Block]:
    scoring = scoring_of(game.rules)
    places = range(game.rules.players)
    row = [scoring.aim.capitalize(), *(show.aim(score, scoring) for score in game.scores)]
    yield Table(["One round", *(f"Seat {seat + 1}" for seat in places)], [row])
    for (rounds, first_to), matches in map_reduce(game.matches, lambda match: (match.rounds, match.first_to)).items():
        columns = {
            "Start, play": [WAY_NAMES[Way(match.play, match.rotate)] for match in matches],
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
    for matches in zip(*(game.matches for game in games), strict=True):
        way = Way(matches[0].play, matches[0].rotate)
        lengths = {length_words(match.rounds, match.first_to).lower() for match in matches}
        length = "a round per player" if len(lengths) > 1 else min(lengths)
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


def records(game: Fairness) -> Iterator[Record]:
    """Yield a row of the CSV for each seat, and for each player in each match."""
    no_match = dict.fromkeys(("rounds", "rotate", "play"))
    for index, (point, score) in enumerate(zip(game.points, game.scores, strict=True)):
        seat = {"rules": game.rules, "number": index + 1}
        yield seat | {"measure": "point"} | no_match | {"value": point, "spread": game.spread, "score": score}
        for match in game.matches:
            share = {"measure": "share", "value": match.shares[index] if match.shares else None}
            yield seat | share | fields_of(match, without=["shares"])
