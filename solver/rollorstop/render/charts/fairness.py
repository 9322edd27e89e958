"""Fairness as a chart: for each table size, the seats in one round beside what rotation does."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from rollorstop.answers.fairness import FIXED, ROTATING, TO_THE_SCORE, Fairness, MatchFairness
from rollorstop.answers.thinning import evenly
from rollorstop.exact.results import nearest_float
from rollorstop.game.rules import scoring_of
from rollorstop.render.charts.plot import MOST_SERIES, Axis, Panel, Point, Series, chart
from rollorstop.render.numbers import NumberFormat
from rollorstop.render.views.fairness_verdict import by_house_rule, verdict
from rollorstop.render.words import game_words, length_words
from rollorstop.text import counted

MOST_ROWS = 7
LINE_NAMES = {FIXED: "fixed start", ROTATING: "rotating", TO_THE_SCORE: "rotating, to the score"}
GAP = Axis("Best share less the worst", percent=True, from_zero=True)


def fairness_chart(every: Sequence[Fairness]) -> str:
    house_rules = by_house_rule(sorted(every, key=lambda game: (game.rules.players, game.rules.target)))
    rows = [list(size) for games in house_rules for _, size in groupby(games, lambda game: game.rules.players)]
    panels = [panel for games in evenly(rows, MOST_ROWS) for panel in _row(games, len(house_rules) > 1)]
    caption = [_rules_words(every)] if len(house_rules) == 1 else []
    caption.append('All follow the cheat sheet, except where it says "to the score". A share is the chance to win.')
    if len(rows) > MOST_ROWS:
        caption.append(f"{MOST_ROWS} of the {len(rows)} table sizes are drawn.")
    summary = " ".join(f"{verdict(games, NumberFormat())} {_rules_words(games)}" for games in house_rules)
    return chart("Is it fair?", " ".join(caption), summary, panels)


def _rules_words(games: Sequence[Fairness]) -> str:
    return game_words(*(game.rules for game in games))


def _row(games: Sequence[Fairness], with_rules: bool) -> Iterator[Panel]:
    seats = _seats_panel(games)
    yield replace(seats, note=f"{_rules_words(games)} {seats.note}") if with_rules else seats
    if games[0].matches:
        yield _rotation_panel(games)


def _seats_panel(games: Sequence[Fairness]) -> Panel:
    """By target, or for a single target by seat."""
    players, scoring = games[0].rules.players, scoring_of(games[0].rules)
    title = f"{counted(players, 'player')}: one round"
    aim = Axis(scoring.aim.capitalize(), percent=scoring.aim_is_chance, from_zero=len(games) == 1)
    if len(games) == 1:
        points = [Point(seat, nearest_float(score)) for seat, score in enumerate(games[0].scores, 1)]
        return Panel(title, Axis("Seat"), aim, [Series("", points)])
    names = {seat: f"seat {seat + 1}" for seat in evenly(range(players), MOST_SERIES)}
    note = f"{len(names)} of the seats are drawn." if len(names) < players else ""
    if not scoring.by_round:
        names, note = {0: "every seat"}, ""
    series = [
        Series(name, [Point(game.rules.target, nearest_float(game.scores[seat])) for game in games])
        for seat, name in names.items()
    ]
    return Panel(title, Axis("Target"), aim, series, note=note)


def _rotation_panel(games: Sequence[Fairness]) -> Panel:
    """The gap by target for the longest match; for a single target by length; for a single match, its shares."""
    drawn = {way: [_longest(game.played(way)) for game in games if game.played(way)] for way in LINE_NAMES}
    longest = drawn[FIXED][0]
    title, y = f"A match: {length_words(longest.rounds, longest.first_to).lower()}", GAP
    if len(games) > 1:
        x, targets = Axis("Target"), [game.rules.target for game in games]
        lines = {way: _gaps(zip(targets, matches, strict=False)) for way, matches in drawn.items()}
    elif len(games[0].played(FIXED)) > 1:
        drawn = {way: games[0].played(way) for way in LINE_NAMES}
        title = f"A match: first to {longest.first_to:,}" if longest.first_to else "A match"
        x = Axis("Rounds at most" if longest.first_to else "Rounds")
        lines = {way: _gaps((match.rounds or 0, match) for match in matches) for way, matches in drawn.items()}
    else:
        x, y = Axis("Player"), Axis("Share", percent=True)
        lines = {way: _shares(matches[0]) for way, matches in drawn.items() if matches}
    unsolved = any(match.shares is None for matches in drawn.values() for match in matches)
    series = [Series(LINE_NAMES[way], points) for way, points in lines.items()]
    return Panel(title, x, y, series, note="Matches too large to solve are left out." if unsolved else "")


def _longest(matches: Sequence[MatchFairness]) -> MatchFairness:
    return max(matches, key=lambda match: match.rounds or 0)


def _gaps(matches: Iterable[tuple[int, MatchFairness]]) -> list[Point]:
    return sorted(Point(x, nearest_float(match.spread)) for x, match in matches if match.spread is not None)


def _shares(match: MatchFairness) -> list[Point]:
    return [Point(player, nearest_float(share)) for player, share in enumerate(match.shares or (), 1)]
