"""The score cards of a sheet as people read them: a grid for each target, what it gains, and an example."""

from __future__ import annotations

from dataclasses import dataclass, replace
from itertools import groupby
from typing import TYPE_CHECKING, NamedTuple

from rollorstop.answers.sheet.cheat_sheet import CheatSheet
from rollorstop.answers.thinning import evenly
from rollorstop.exact.cost.work import total_work
from rollorstop.game.card import Card, OpenSpan, within
from rollorstop.game.match import Match
from rollorstop.game.rules import Rules
from rollorstop.game.strategy import CARD, MATCH, ROUND

if TYPE_CHECKING:
    from sympy import Rational

MOST_PRICED = 7  # targets
PRICE_SECONDS = 1  # of estimated work, for best play at all of them
EXAMPLE_SCORE = 20


class CardLine(NamedTuple):
    """A number for each band of a grid, or None to keep to the cheat sheet."""

    left: OpenSpan
    after: OpenSpan
    numbers: tuple[int | None, ...]


class CardGrid(NamedTuple):
    """A whole card. Its `bands` of leads run from the furthest ahead to the furthest behind."""

    target: int
    credit: int
    bands: list[OpenSpan]
    lines: list[CardLine]


class Price(NamedTuple):
    """The share of the player who starts, if everybody starts once and the others keep to the cheat sheet."""

    rules: Rules
    by_sheet: Rational
    by_card: Rational
    at_best: Rational


class CardExample(NamedTuple):
    """A turn in the last round. One rival is `waiting` with that score, and one may have `rolled` to this."""

    target: int
    credit: int
    own: int
    waiting: int
    rolled: int | None
    line: CardLine
    stop_at: int


@dataclass(frozen=True)
class ScoreCards:
    grids: list[CardGrid]
    prices: list[Price]  # none if even a match for two would keep the sheet waiting
    example: CardExample | None


def score_cards(sheet: CheatSheet) -> ScoreCards | None:
    """None where a card is of no use: with points for rounds, with no rival, or with nothing to decide."""
    if sheet.players[-1] == 1 or not sheet.summary.lines or not sheet.cards:
        return None
    cards = {rules.target: card for rules, card in sheet.cards.items()}
    grids = [_grid(target, cards[target]) for target in sheet.targets]
    examples = (_example(grid, cards[grid.target], sheet.players[-1]) for grid in grids)
    return ScoreCards(grids, _prices(sheet), next(filter(None, examples), None))


def _runs(starts: list[int], keys: list[object]) -> list[OpenSpan]:
    """Spans that begin at the `starts`, joined where their keys are equal. The last has no end."""
    firsts = [next(run)[0] for _, run in groupby(zip(starts, keys, strict=True), lambda pair: pair[1])]
    return list(zip(firsts, [*(first - 1 for first in firsts[1:]), None], strict=True))


def _grid(target: int, card: Card) -> CardGrid:
    cuts = card.cuts("lead")
    leads = [*reversed(cuts), min(cuts, default=0) - 1]
    lefts, afters = (sorted({0, *card.cuts(name)}) for name in ("left", "after"))

    def numbers(left: int | None, after: int | None) -> tuple[int | None, ...]:
        return tuple(card.stop_at(left or 0, after or 0, lead) for lead in leads)

    lines = [
        CardLine(left, after, numbers(left[0], after[0]))
        for left in _runs(lefts, [[numbers(left, after) for after in afters] for left in lefts])
        for after in _runs(afters, [numbers(left[0], after) for after in afters])
    ]
    bands = zip([*reversed(cuts), None], [None, *(cut - 1 for cut in reversed(cuts))], strict=True)
    return CardGrid(target, card.credit, list(bands), lines)


def _prices(sheet: CheatSheet) -> list[Price]:
    from rollorstop.exact.cost.match import match_work  # the plain sheet should not wait for these
    from rollorstop.exact.match.solve import match_shares

    def match(rules: Rules, play: str) -> Match:
        return Match(rules, rules.players, (play, *[ROUND] * (rules.players - 1)))

    for players in range(min(3, sheet.players[-1]), 1, -1):
        games = [replace(sheet.rules, target=target, players=players) for target in evenly(sheet.targets, MOST_PRICED)]
        if total_work(match_work(match(rules, MATCH)) for rules in games).seconds <= PRICE_SECONDS:
            plays = (ROUND, CARD, MATCH)
            return [Price(rules, *(match_shares(match(rules, play))[0] for play in plays)) for rules in games]
    return []


def _example(grid: CardGrid, card: Card, players: int) -> CardExample | None:
    """It teaches most where the player is behind, and the card dares more than the cheat sheet."""
    usual = card.rows[-1].stop_at or 0
    leads = {min(cut - step, -1) for cut in card.cuts("lead") for step in (1, 2)} - {-card.credit}  # scores differ
    found = [(lead, number) for lead in leads if (number := card.stop_at(0, 1, lead))]
    if not found:
        return None
    lead, number = max(found, key=lambda pair: (min(pair[1], usual + 2), pair[0]))
    own = max(EXAMPLE_SCORE, 2 * card.credit)
    rolled = own + min(-lead, number) // 2  # neither the highest, nor out of the number's reach
    line = next(line for line in grid.lines if within(line.after, 1))  # those of the last round come first
    waiting = own - lead - card.credit
    return CardExample(grid.target, card.credit, own, waiting, rolled if players > 2 else None, line, number)
