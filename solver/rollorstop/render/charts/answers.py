"""The risk of going out, and fairness, as SVG charts."""

from collections.abc import Sequence
from itertools import groupby

from rollorstop.answers.bust import BustTable
from rollorstop.answers.fairness import WAYS, Fairness
from rollorstop.answers.thinning import evenly
from rollorstop.exact.results import nearest_float
from rollorstop.render.charts.plot import Panel, Series, chart
from rollorstop.render.numbers import NumberFormat, percent
from rollorstop.render.views.bust import by_target
from rollorstop.render.views.fairness import match_verdict, round_verdict
from rollorstop.render.words import game_words
from rollorstop.text import counted, listing

MOST_LINES = 7
WAY_NAMES = ("fixed start", "rotating", "rotating, to the score")


def bust_chart(tables: Sequence[BustTable]) -> str:
    every = sorted(by_target(tables), key=lambda table: table.rules.target)
    tables = evenly(every, MOST_LINES)
    # Far below the lowest target nothing can go out, and the lines would lie flat.
    first = max(0, sum(risk == 0 for risk in tables[0].next_roll) - 3)
    by_total, by_threshold, many = [], [], len(tables[-1].thresholds) > 1
    for table in tables:
        name, rows = str(table.rules.target), table.thresholds
        by_total.append(Series(name, list(enumerate(map(nearest_float, table.next_roll)))[first:]))
        shown = [row for row in rows if row.stop_at >= first or row.bust] or rows
        by_threshold.append(
            Series(name if many else f"target {name}", [(row.stop_at, nearest_float(row.bust)) for row in shown])
        )
    panels = [
        Panel("On the next throw", "Your total", "Chance to go out", by_total, names_above=True),
        Panel("Over a whole turn", "The total from which you stop", "Chance to go out", by_threshold, names_above=many),
    ]
    caption = game_words(*(table.rules for table in every), turn_only=True)
    caption += f" {len(tables)} of the targets are drawn." * (len(tables) < len(every))
    summary = f"{caption} {_bust_summary(tables[len(tables) // 2])}"
    return chart("The chance of going out", caption, summary, panels)


def _bust_summary(table: BustTable) -> str:
    totals = evenly([(total, risk) for total, risk in enumerate(table.next_roll) if risk], MOST_LINES)
    rows = evenly([row for row in table.thresholds if row.bust] or table.thresholds, MOST_LINES)
    return (
        f"At target {table.rules.target}, the next throw goes out with a chance of "
        f"{listing(f'{percent(risk, 1)} from {total}' for total, risk in totals)}. A whole turn goes out with "
        f"{listing(f'{percent(row.bust, 1)} when stopping from {row.stop_at}' for row in rows)}."
    )


def fairness_chart(games: Sequence[Fairness]) -> str:
    ordered = sorted(games, key=lambda game: (game.rules.players, game.rules.target))
    sizes = [list(size) for _, size in groupby(ordered, lambda game: game.rules.players)]
    panels = [panel(size) for size in evenly(sizes, MOST_LINES) for panel in (_seats_panel, _rotation_panel)]
    caption = game_words(*(game.rules for game in games))
    caption += " Players follow the cheat sheet, or else play to the score."
    caption += " The gap is between the players with the highest and the lowest chance to win the match."
    caption += f" {MOST_LINES} of the table sizes are drawn." * (len(sizes) > MOST_LINES)
    summary = f"{round_verdict(games, NumberFormat())} {match_verdict(games, NumberFormat())} {caption}"
    return chart("Is it fair?", caption, summary, panels)


def _seats_panel(games: Sequence[Fairness]) -> Panel:
    players = games[0].rules.players
    series = [
        Series(f"seat {seat + 1}", [(game.rules.target, nearest_float(game.points[seat])) for game in games])
        for seat in evenly(range(players), MOST_LINES)
    ]
    note = f"{len(series)} of the seats are drawn." * (len(series) < players)
    return Panel(f"{counted(players, 'player')}: one round", "Target", "Chance to take the round", series, note=note)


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
        series.append(Series(name, [(x, nearest_float(gap)) for x, gap in gaps if gap is not None]))
        unsolved |= len(series[-1].points) < len(gaps)
    title = "What rotating the start does" + ("" if by_length else f" over {counted(longest, 'round')}")
    note = "Matches too large to solve are left out." * unsolved
    return Panel(title, "Rounds" if by_length else "Target", "Gap in chances to win", series, note=note)
