"""Fairness in the common formats: the verdict first, then the figures."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING

from rollorstop.answers.fairness import FIXED, ROTATING, TO_THE_SCORE, Fairness, MatchFairness, Way
from rollorstop.game.rules import scoring_of
from rollorstop.render.document import Block, Heading, Record, Table, View, fields_of, rule_columns
from rollorstop.render.numbers import NumberFormat
from rollorstop.render.views.fairness_verdict import by_house_rule, starts_once_each, verdict
from rollorstop.render.words import game_words, length_words
from rollorstop.text import counted

if TYPE_CHECKING:
    from sympy import Rational

WAY_NAMES = {
    FIXED: "fixed start, cheat sheet",
    ROTATING: "rotating, cheat sheet",
    TO_THE_SCORE: "rotating, to the score",
}
TOO_LARGE = "too large"
TOO_LARGE_NOTE = f'"{TOO_LARGE}": not solved. The command "match" allows one of them up to ten minutes.'


def or_too_large(value: Rational | None, words: Callable[[Rational], str]) -> str:
    return TOO_LARGE if value is None else words(value)


def _blocks(every: Sequence[Fairness], show: NumberFormat) -> Iterator[Block]:
    yield Heading("Is it fair?")
    for games in by_house_rule(every):
        yield verdict(games, show)
        yield from _one_game(games[0], show) if len(games) == 1 else _many_games(games, show)
        if any(match.shares is None for game in games for match in game.matches):
            yield TOO_LARGE_NOTE
        yield game_words(*(game.rules for game in games))


def _one_game(game: Fairness, show: NumberFormat) -> Iterator[Block]:
    scoring = scoring_of(game.rules)
    rows = [[scoring.aim.capitalize(), *(show.aim(score, scoring) for score in game.scores)]]
    if scoring.by_round and not scoring.aim_is_chance:
        rows.append(["Chance to take it", *map(show.chance, game.points)])
    yield Table(["One round", *(f"Seat {seat}" for seat in range(1, game.rules.players + 1))], rows)
    if game.matches:
        yield from _matches(game, show)


def _matches(game: Fairness, show: NumberFormat) -> Iterator[Block]:
    matches, first_to = game.matches, game.matches[0].first_to
    columns = {}
    if matches[0].rounds:
        columns["Rounds"] = [str(match.rounds) for match in matches]
    columns["Start and play"] = [WAY_NAMES[Way(match.play, match.rotate)] for match in matches]
    labels = len(columns)
    columns["Gap"] = [or_too_large(match.spread, show.chance) for match in matches]
    any_solved = any(match.shares for match in matches)
    for player in range(game.rules.players if any_solved else 0):
        columns[f"Player {player + 1}"] = [show.chance(each.shares[player]) if each.shares else "" for each in matches]
    if first_to:
        columns["Length"] = [or_too_large(match.length, show.amount) for match in matches]
        yield (
            f"Each player's chance to win a match first to {first_to:,}, the gap from the highest to the lowest, "
            "and the rounds that it takes on average:"
        )
    else:
        yield "Each player's chance to win a match, and the gap from the highest to the lowest:"
    yield Table(list(columns), list(zip(*columns.values(), strict=True)), labels)


def _many_games(games: Sequence[Fairness], show: NumberFormat) -> Iterator[Block]:
    yield from _many_rounds(games, show)
    for matches in zip(*(game.matches for game in games), strict=True):
        way, which = Way(matches[0].play, matches[0].rotate), _which_match(games, matches[0])
        if any(match.spread != 0 for match in matches):
            yield f"Gap between the players' shares {which} ({WAY_NAMES[way]}):"
            yield _by_size(games, [or_too_large(match.spread, show.chance) for match in matches])
        if way == ROTATING and matches[0].first_to:
            yield f"The rounds played on average {which} ({WAY_NAMES[way]}):"
            yield _by_size(games, [or_too_large(match.length, show.amount) for match in matches])


def _many_rounds(games: Sequence[Fairness], show: NumberFormat) -> Iterator[Block]:
    scoring = scoring_of(games[0].rules)
    if not scoring.by_round:
        yield f"The {scoring.aim} in a round, for every seat:"
        yield _by_size(games, [show.aim(game.scores[0], scoring) for game in games])
        return
    short, between = NumberFormat(show.exact, digits=1), " vs " if show.exact else "/"
    measure = "chance to take" if scoring.aim_is_chance else "expected score in"
    yield f"The {measure} a round, first seat against last:"
    yield _by_size(games, [between.join(short.aim(game.scores[seat], scoring) for seat in (0, -1)) for game in games])


def _which_match(games: Sequence[Fairness], match: MatchFairness) -> str:
    if match.first_to:
        return f"in a match {length_words(match.rounds, match.first_to).lower()}"
    return "over a round per player" if starts_once_each(games) else f"over {length_words(match.rounds, None)}"


def _by_size(games: Sequence[Fairness], texts: Sequence[str]) -> Table:
    cells = {(game.rules.target, game.rules.players): text for game, text in zip(games, texts, strict=True)}
    targets, sizes = sorted({target for target, _ in cells}), sorted({size for _, size in cells})
    rows = [[str(target), *(cells.get((target, size), "") for size in sizes)] for target in targets]
    return Table(["Target", *(counted(size, "player") for size in sizes)], rows)


def _records(games: Sequence[Fairness]) -> Iterator[Record]:
    no_match = dict.fromkeys(("rounds", "rotate", "play"))
    for game in games:
        for index, (point, score) in enumerate(zip(game.points, game.scores, strict=True)):
            seat = rule_columns(game.rules) | {"number": index + 1}
            yield seat | {"measure": "point"} | no_match | {"value": point, "spread": game.spread, "score": score}
            for match in game.matches:
                share = {"measure": "share", "value": match.shares[index] if match.shares else None}
                yield seat | share | fields_of(match, *no_match, "spread", "first_to", "length")


def _game(game: Fairness) -> Record:
    names = ("rounds", "rotate", "play", "shares", "spread", "first_to")
    matches = [
        fields_of(match, *names) | ({"length": match.length} if match.first_to else {}) for match in game.matches
    ]
    return fields_of(game, "rules", "points", "scores", "edge", "spread") | {"matches": matches}


VIEW = View(_blocks, _records, lambda games: {"games": list(map(_game, games))})
