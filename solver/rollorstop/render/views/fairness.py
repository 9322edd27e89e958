"""Fairness in the common formats: the verdict first, then the figures."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from rollorstop.answers.fairness import WAYS, Fairness, MatchFairness
from rollorstop.render.document import Block, Heading, Record, Table, View, fields_of, rule_columns
from rollorstop.render.numbers import NumberFormat
from rollorstop.render.words import game_words, spans, those_with
from rollorstop.text import counted

if TYPE_CHECKING:
    from sympy import Rational

WAY_NAMES = ("fixed start, cheat sheet", "rotating, cheat sheet", "rotating, to the score")
TOO_LARGE = "too large"


def _between(values: Sequence[Rational], show: NumberFormat) -> str:
    low, high = min(values), max(values)
    if show.points(low) == show.points(high):
        return show.points(high)
    return f"{show.points(low).removesuffix(' percentage points')} to {show.points(high)}"


def round_verdict(games: Sequence[Fairness], show: NumberFormat) -> str:
    uneven = [game for game in games if game.spread]
    if not uneven:
        return "In one round, no seat is better off: all have exactly the same chance to take it."
    if len(games) == 1:
        points = games[0].points
        best, worst = (those_with(points, point, "seat") for point in (max(points), min(points)))
        which = {f"seat {len(points)}": "the last seat", "seat 1": "the first seat"}
        return (
            f"One round favours {which.get(best, best)}, with a chance of {show.chance(max(points))} against "
            f"{show.chance(min(points))} for {which.get(worst, worst)}: {show.points(games[0].spread)} more."
        )
    sides = {"last": [g.edge for g in games if g.edge > 0], "first": [-g.edge for g in games if g.edge < 0]}
    said = [
        f"the {seat} seat is better off than the {'first' if seat == 'last' else 'last'} in "
        f"{'all' if len(edges) == len(games) else f'{len(edges)} of'} {len(games)} games, by {_between(edges, show)}"
        for seat, edges in sides.items()
        if edges
    ]
    return f"In one round, {'; '.join(said) or 'the first and the last seat are level, but not all others'}."


def match_verdict(games: Sequence[Fairness], show: NumberFormat) -> str:
    """What rotation does, first under the cheat sheet and then when all play to the score."""
    fixed, rotated, tactical = ([m for game in games for m in game.matches[way :: len(WAYS)]] for way in range(3))
    lengths = {match.rounds for match in fixed}
    over = f"Over {spans(lengths)} round{'s' * (lengths != {1})}"
    if len(lengths) > 1 and all([match.rounds for match in g.matches[::3]] == [g.rules.players] for g in games):
        over = "Over one round for each player"
    gaps, kept = ([m.spread for m in matches if m.spread is not None] for matches in (fixed, rotated))
    if not kept:
        return f"{over}, the matches are too large to solve."
    if any(kept):
        first = (
            f"{over}, rotating the start leaves a gap of up to {show.points(max(kept))} on the cheat sheet; "
            "it closes when everyone starts equally often."
        )
    elif gaps and not any(gaps):
        first = f"{over}, the match is exactly fair while everyone follows the cheat sheet, whoever starts."
    else:
        first = f"{over}, rotating the start makes the match exactly fair while everyone follows the cheat sheet."
    return f"{first} {_tactical_verdict(tactical, show)}"


def _tactical_verdict(matches: Sequence[MatchFairness], show: NumberFormat) -> str:
    solved = [match for match in matches if match.shares]
    if not solved:
        return "Play to the score is too large to solve."
    widest = max(solved, key=lambda match: match.spread or 0)
    if not (widest.spread and widest.shares):
        return "When everyone plays to the score, it is exactly fair."
    if len(matches) > 1:
        return f"When everyone plays to the score, a gap of {_between([m.spread for m in solved], show)} remains."
    best = those_with(widest.shares, max(widest.shares), "player")
    return f"When everyone plays to the score, it favours {best}, by {show.points(widest.spread)}."


def _blocks(games: Sequence[Fairness], show: NumberFormat) -> Iterator[Block]:
    yield Heading("Is it fair?")
    yield f"{round_verdict(games, show)} {match_verdict(games, show)}"
    yield from _one_game(games[0], show) if len(games) == 1 else _many_games(games, show)
    if any(match.shares is None for game in games for match in game.matches):
        yield f'"{TOO_LARGE}": not solved. Ask for one game with --rounds to allow it up to ten minutes.'
    yield game_words(*(game.rules for game in games))


def _one_game(game: Fairness, show: NumberFormat) -> Iterator[Block]:
    seats = range(1, game.rules.players + 1)
    yield Table(["One round", *(f"Seat {s}" for s in seats)], [["Chance of a point", *map(show.chance, game.points)]])
    yield "Each player's chance to win a match, and the gap from the highest to the lowest:"
    rows = [
        [str(match.rounds), WAY_NAMES[index % len(WAYS)]]
        + ([*map(show.chance, (match.spread, *match.shares))] if match.shares else [TOO_LARGE, *("" for _ in seats)])
        for index, match in enumerate(game.matches)
    ]
    yield Table(["Rounds", "Start and play", "Gap", *(f"Player {s}" for s in seats)], rows, labels=2)


def _many_games(games: Sequence[Fairness], show: NumberFormat) -> Iterator[Block]:
    short = NumberFormat(show.exact, digits=1)
    between = " vs " if show.exact else "/"
    yield "The chance to take a round, first seat against last:"
    yield _by_size(games, [short.chance(g.points[0]) + between + short.chance(g.points[-1]) for g in games])
    for index, match in enumerate(games[0].matches):
        spreads = [game.matches[index].spread for game in games]
        if any(spread != 0 for spread in spreads):
            fixed_length = all(game.matches[index].rounds == match.rounds for game in games)
            length = counted(match.rounds, "round") if fixed_length else "a round per player"
            yield f"Gap between the players' shares over {length} ({WAY_NAMES[index % len(WAYS)]}):"
            yield _by_size(games, [TOO_LARGE if gap is None else show.chance(gap) for gap in spreads])


def _by_size(games: Sequence[Fairness], texts: Sequence[str]) -> Table:
    cells = {(game.rules.target, game.rules.players): text for game, text in zip(games, texts, strict=True)}
    targets, sizes = (sorted({key[part] for key in cells}) for part in (0, 1))
    rows = [[str(target), *(cells[target, size] for size in sizes)] for target in targets]
    return Table(["Target", *(counted(size, "player") for size in sizes)], rows)


def _records(games: Sequence[Fairness]) -> Iterator[Record]:
    for game in games:
        for index, point in enumerate(game.points):
            seat = rule_columns(game.rules) | {"number": index + 1}
            yield seat | {
                "measure": "point",
                "rounds": None,
                "rotate": None,
                "play": None,
                "value": point,
                "spread": game.spread,
            }
            for match in game.matches:
                share = {"value": match.shares[index] if match.shares else None, "spread": match.spread}
                yield seat | {"measure": "share"} | fields_of(match, "rounds", "rotate", "play") | share


def _game(game: Fairness) -> Record:
    matches = [fields_of(match, "rounds", "rotate", "play", "shares", "spread") for match in game.matches]
    return fields_of(game, "rules", "points", "edge", "spread") | {"matches": matches}


VIEW = View(_blocks, _records, lambda games: {"games": list(map(_game, games))})
