"""Fairness, as a chart."""

from collections.abc import Sequence
from itertools import groupby

from rollorstop.answers.fairness import WAYS, Fairness
from rollorstop.answers.thinning import evenly
from rollorstop.exact.results import nearest_float
from rollorstop.render.charts.plot import MOST_SERIES, Axis, Panel, Point, Series, chart
from rollorstop.render.numbers import NumberFormat
from rollorstop.render.views.fairness import match_verdict, round_verdict
from rollorstop.render.words import game_words
from rollorstop.text import counted

WAY_NAMES = ("fixed start", "rotating", "rotating, to the score")


def fairness_chart(games: Sequence[Fairness]) -> str:
    ordered = sorted(games, key=lambda game: (game.rules.players, game.rules.target))
    sizes = [list(size) for _, size in groupby(ordered, lambda game: game.rules.players)]
    panels = [panel(size) for size in evenly(sizes, MOST_SERIES) for panel in (_seats_panel, _rotation_panel)]
    caption = game_words(*(game.rules for game in games))
    caption += " Players follow the cheat sheet, or else play to the score."
    caption += " The gap is between the players with the highest and the lowest chance to win the match."
    caption += f" {MOST_SERIES} of the table sizes are drawn." * (len(sizes) > MOST_SERIES)
    summary = f"{round_verdict(games, NumberFormat())} {match_verdict(games, NumberFormat())} {caption}"
    return chart("Is it fair?", caption, summary, panels)


def _seats_panel(games: Sequence[Fairness]) -> Panel:
    players = games[0].rules.players
    series = [
        Series(f"seat {seat + 1}", [Point(game.rules.target, nearest_float(game.points[seat])) for game in games])
        for seat in evenly(range(players), MOST_SERIES)
    ]
    note = f"{len(series)} of the seats are drawn." * (len(series) < players)
    return Panel(
        f"{counted(players, 'player')}: one round",
        Axis("Target"),
        Axis("Chance to take the round", percent=True),
        series,
        note=note,
    )


def _rotation_panel(games: Sequence[Fairness]) -> Panel:
    """By target for the longest match, or for a single target by the length of the match."""
    longest = max(match.rounds for match in games[0].matches)
    by_length = len(games) == 1 and len(games[0].matches) > len(WAYS)
    series, unsolved = [], False
    for name, way in zip(WAY_NAMES, WAYS, strict=True):
        gaps = sorted(
            (match.rounds if by_length else game.rules.target, match.spread)
            for game in games
            for match in game.matches
            if (match.play, match.rotate) == way and (by_length or match.rounds == longest)
        )
        series.append(Series(name, [Point(x, nearest_float(gap)) for x, gap in gaps if gap is not None]))
        unsolved |= len(series[-1].points) < len(gaps)
    title = "What rotating the start does" + ("" if by_length else f" over {counted(longest, 'round')}")
    note = "Matches too large to solve are left out." * unsolved
    return Panel(
        title, Axis("Rounds" if by_length else "Target"), Axis("Gap in chances to win", True, True), series, note=note
    )
