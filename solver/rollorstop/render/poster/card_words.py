"""The score card's sentences and grids, which the terminal, the PDF and the page share."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from rollorstop.answers.sheet.score_card import CardExample, CardGrid, CardLine, Price, ScoreCards
from rollorstop.game.card import OpenSpan
from rollorstop.game.rules import Rules
from rollorstop.render.document import Table
from rollorstop.render.poster.printed import Grid, Grids, Piece, Section, Text, Tile, Tiles

if TYPE_CHECKING:
    from sympy import Rational

SIMPLE_RULE = "*"
LAST_ROUND = (
    "In the last round, never stop behind a player who has already rolled in it, except on the target. "
    "Compare whole scores, with this turn added."
)


def price_pieces(prices: Sequence[Price], chance: Callable[[Rational], str]) -> list[Piece]:
    """What the simple rule costs."""
    if not prices:
        return []
    players = prices[0].rules.players
    loses = "The best average is not the best way to win. " if all(p.at_best > p.by_sheet for p in prices) else ""
    rivals = "others keep" if players > 2 else "other keeps"
    match = f"{loses}Say that {players} players play {players} rounds, you start, and the {rivals} to the simple rule."
    shares = {
        "the simple rule": [chance(price.by_sheet) for price in prices],
        "the score card": [chance(price.by_card) for price in prices],
        "perfect play": [chance(price.at_best) for price in prices],
    }
    if len(prices) == 1:
        simple, card, best = (f"{share} with {play}" for play, [share] in shares.items())
        return [Text(f"{match} Your share of the wins is {simple}, {card} and {best}.")]
    header = ["Target", *(str(price.rules.target) for price in prices)]
    rows = [[f"With {play}", *each] for play, each in shares.items()]
    return [Grid(Table(header, rows), f"{match} Your share of the wins:")]


def has_grids(cards: ScoreCards) -> bool:
    """Or is the simple rule all that any of them says?"""
    return any(len(grid.lines) > 1 for grid in cards.grids)


def how_to_use(cards: ScoreCards, rules: Rules) -> Section:
    heading = "To win the match: the score card"
    if not has_grids(cards):
        return Section(
            heading, [Text("For these rules it is the simple rule, and one more:"), Text(LAST_ROUND, "strong")]
        )
    credits = {grid.credit for grid in cards.grids}
    credit = str(*credits) if len(credits) == 1 else "the number above the grid"
    compare = "Compare your score with your top rival's."
    if any(credits):
        compare = f"Add {credit} to the score of each rival still to roll. Then compare yours with their highest."
    ahead = " Level or ahead counts as 0." if _all_behind(cards) else ""
    questions = [
        Tile("1. Which round is it?", words="The last one? If not, count the rounds after this one."),
        Tile("2. Who is still to roll?", words="In the last round, count the players who roll after you."),
        Tile("3. How far behind?", words=f"{compare}{ahead}"),
    ]
    owed = f", after at least {rules.min_rolls} throws" if rules.min_rolls > 1 else ""
    intro = f"Before you throw, find your row and your column. Stop when you reach that number{owed}."
    return Section(heading, [Text(intro), Tiles(questions, len(questions)), Text(LAST_ROUND, "strong")])


def card_grids(cards: ScoreCards, grids: Sequence[CardGrid]) -> list[Piece]:
    pieces: list[Piece] = [Grids([_grid(grid, _all_behind(cards)) for grid in grids])]
    if any(None in line.numbers for grid in grids for line in grid.lines):
        pieces.append(Text(f"{SIMPLE_RULE} means: keep to the simple rule."))
    return pieces


def card_example(example: CardExample) -> Section:
    own, waiting, counted = example.own, example.waiting, example.waiting + example.credit
    rivals = f"Your rival has {waiting}, and rolls after you."
    if example.rolled is not None:
        rivals = f"One rival has rolled, and now has {example.rolled}. The other has {waiting}, and rolls after you."
    added = f"{waiting} + {example.credit} = {counted}" if example.credit else str(counted)
    steps = [
        Tile("Your row:", words=f"{_line_words(example.line)}."),
        Tile("Your column:", words=f"The highest is {added}. You are {counted} - {own} = {counted - own} behind."),
        Tile(
            "Your number:",
            call=f"STOP at {example.stop_at}",
            note="or more." if example.stop_at < example.target else "",
        ),
    ]
    intro = f"The target is {example.target}, and it is the last round. Your score is {own}. {rivals}"
    return Section("For example", [Text(intro), Tiles(steps, len(steps))])


def _all_behind(cards: ScoreCards) -> bool:
    """Does no grid tell being ahead from being level? Then bare numbers can head the columns."""
    return all((grid.bands[0][0] or 0) <= 0 for grid in cards.grids)


def _grid(grid: CardGrid, all_behind: bool) -> Grid:
    if all_behind:
        header = ["Behind by", *(_short((-(high or 0), None if low is None else -low)) for low, high in grid.bands)]
    else:
        header = ["You are", *map(_band_words, grid.bands)]
    rows = [[_line_words(line), *(str(number or SIMPLE_RULE) for number in line.numbers)] for line in grid.lines]
    credit = f": add {grid.credit} to rivals still to roll" if grid.credit else ""
    return Grid(Table(header, rows), f"Target {grid.target}{credit}", "card")


def _short(span: OpenSpan) -> str:
    low, high = span
    return f"{low}+" if high is None else str(low) if low == high else f"{low}-{high}"


def _band_words(band: OpenSpan) -> str:
    """A band of leads, from its end that is further ahead.

    >>> [_band_words(band) for band in [(3, None), (-1, 2), (-4, -2), (None, 0)]]
    ['3+ ahead', '2 ahead to 1 behind', '2-4 behind', 'level or behind']
    """
    low, high = band
    if low is not None and low > 0:
        return f"{_short(band)} ahead"
    if high is not None and high < 0:
        return f"{_short((-high, None if low is None else -low))} behind"
    if low is None:
        return "anywhere" if high is None else f"up to {high} ahead, or behind" if high else "level or behind"
    if high is None:
        return f"ahead, or up to {-low} behind" if low else "level or ahead"
    ends = [f"{high} ahead" if high else "level", f"{-low} behind" if low else "level"]
    return " to ".join(dict.fromkeys(ends))


def _line_words(line: CardLine) -> str:
    rounds: dict[OpenSpan, str] = {(0, 0): "Last round", (1, 1): "1 more round", (0, None): "Any round"}
    seats: dict[OpenSpan, str] = {(0, None): "", (0, 0): ", you last"}
    when = rounds.get(line.left, f"{_short(line.left)} more rounds")
    return when + seats.get(line.after, f", {_short(line.after)} to roll")
