"""The score card's sentences and grids, which the terminal, the PDF and the page share."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from rollorstop.game.card import OpenSpan
from rollorstop.questions.sheet.score_card import CardExample, CardGrid, CardLine, Price
from rollorstop.questions.sheet.tables import notes, short_span
from rollorstop.show.document import Table
from rollorstop.show.printed import Grid, Grids, Piece, Section, Text, Tile, Tiles
from rollorstop.text import counted

if TYPE_CHECKING:
    from sympy import Rational

STEPS = ("1. Find your row.", "2. Pretend.", "3. Find your column.", "4. Play.")
PLAYS = ("With the simple rule", "With the score card", "With perfect play")
SIGNS: dict[object, str] = {"simple rule": "*", "no difference": "-"}
ROUNDS_LEFT: dict[OpenSpan, str] = {(0, 0): "Last round", (1, 1): "1 more round", (0, None): "Any round"}
PLAYERS_AFTER: dict[OpenSpan, str] = {(0, None): "", (0, 0): ", you last"}
LAST_ROUND = Text(
    "In the last round, add this turn to your score before you stop. "
    "Still behind someone who rolled before you? Keep rolling, unless you are on the target.",
    "strong",
)


def price_table(prices: Sequence[Price], chance: Callable[[Rational], str]) -> list[Piece]:
    """Return the table of what the card gains, or nothing if it has no prices."""
    if not prices:
        return []
    players = prices[0].rules.players
    games, *shares = zip(*prices, strict=True)
    header = ["Target", *(str(rules.target) for rules in games)]
    rows = [[play, *map(chance, by_target)] for play, by_target in zip(PLAYS, shares, strict=True)]
    match = f"{players} players play {players} rounds, you start, and everyone else keeps to the simple rule"
    return [Grid(Table(header, rows), f"Your share of the wins, if {match}:")]


def how_to_use(grids: Sequence[CardGrid]) -> Section:
    """Return the steps that lead to a number on the card, and the rule for the last round."""
    steps: Piece = Text("Keep to the simple rule, and this one:")
    if grids:
        points = "the pretend points for your target" if grids[1:] else counted(grids[0].credit, "pretend point")
        steps = _steps(
            "Count the rounds after this one. None? Then count the players after you.",
            f"In your head, give each player after you {points}.",
            "How far are you behind the top score now? Not behind? Use 0.",
            "Roll until you reach the number in your row and column.",
        )
    return Section("To win the match: the score card", [steps, LAST_ROUND])


def card_grids(grids: Sequence[CardGrid]) -> list[Piece]:
    """Return the grids, and a key to whatever is unusual in them."""
    entries = {entry for grid in grids for line in grid.lines for entry in line.entries}
    key = {
        "A dash means you need no number: roll until you have caught up, or hit the target.": (
            "no difference" in entries
        ),
        "A star means: keep to the simple rule.": "simple rule" in entries,
        'If an "ahead" column fits, use that one.': any(_is_ahead(grid.bands[0]) for grid in grids),
        "A row can go down as well as up: that is no misprint.": any(grid.dips for grid in grids),
    }
    return [Grids(list(map(_grid, grids))), *notes(key)]


def card_example(example: CardExample) -> Section:
    """Return a turn of the last round, worked through the four steps."""
    top = example.waiting + example.credit
    rolled = f" Red has rolled, and has {example.rolled}." if example.rolled else ""
    intro = (
        f"The target is {example.target}, and it is the last round. Your score is {example.own}.{rolled} "
        f"Blue has {example.waiting}, and rolls after you."
    )
    steps = _steps(
        f"{_row_label(example.line)}.",
        f"Blue has {example.waiting} + {example.credit} = {top}.",
        f"You are {top} - {example.own} = {top - example.own} behind.",
        f"Roll until you reach {example.stop_at}.",
    )
    return Section("For example", [Text(intro), steps])


def _steps(*words: str) -> Tiles:
    """Return a tile for each of the card's steps, with these words."""
    return Tiles([Tile(step, words=each) for step, each in zip(STEPS, words, strict=True)], len(STEPS))


def _grid(grid: CardGrid) -> Grid:
    """Return one target's card as a table."""
    header = ["Behind by", *map(_column_label, grid.bands)]
    rows = [[_row_label(line), *(SIGNS.get(entry, str(entry)) for entry in line.entries)] for line in grid.lines]
    return Grid(Table(header, rows), f"Target {grid.target}: {counted(grid.credit, 'pretend point')}", "card")


def _is_ahead(leads: OpenSpan) -> bool:
    """Return whether a player is ahead at every lead of the band."""
    return (leads[0] or 0) > 0


def _column_label(leads: OpenSpan) -> str:
    """Return how far behind a band of leads is. In the band that holds a level score, being ahead counts as 0.

    >>> [_column_label(leads) for leads in [(3, None), (-1, 2), (-4, -2), (None, -5)]]
    ['3+ ahead', '0-1', '2-4', '5+']
    """
    if _is_ahead(leads):
        return f"{short_span(leads)} ahead"
    low, high = leads
    return short_span((max(0, -(high or 0)), None if low is None else -low))


def _row_label(line: CardLine) -> str:
    """Return the rounds to come, and the players after you if they matter."""
    rounds = ROUNDS_LEFT.get(line.left, f"{short_span(line.left)} more rounds")
    return rounds + PLAYERS_AFTER.get(line.after, f", {short_span(line.after)} after")
