"""A sheet's score cards are laid out for people: a grid for each target, what the card gains, and an example."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import groupby, pairwise
from typing import TYPE_CHECKING, Literal, NamedTuple

from rollorstop.game.card import Card, CardRow, OpenSpan, within
from rollorstop.game.match import Match
from rollorstop.game.rules import Rules, largest_first, scoring_of, turn_of
from rollorstop.game.strategy import CARD, SHEET, WATCH
from rollorstop.meter import SECOND, Size, metered, total_size
from rollorstop.progress import tracked
from rollorstop.show.thinning import evenly

if TYPE_CHECKING:
    from sympy import Rational

MOST_PRICED_TARGETS = 7  # as many as families play to
MOST_PRICED_PLAYERS = 3  # the usual table; best play at a larger one is much slower to solve
PRICE_WORK = SECOND  # of estimated work, for best play at all of them
EXAMPLE_SCORE = 20  # the player's own in the example, unless a high credit calls for more
EXAMPLE_DARING = 2  # a number this far above the cheat sheet's is daring enough for the example

Entry = int | Literal["simple rule", "no difference"]  # the total from which to stop, or why there is none


class CardLine(NamedTuple):
    """A line of a grid, with an entry for each band of leads."""

    left: OpenSpan
    after: OpenSpan
    entries: tuple[Entry, ...]


class CardGrid(NamedTuple):
    """A whole card. Its `bands` of leads run from the furthest ahead to the furthest behind."""

    target: int
    credit: int
    bands: list[OpenSpan]
    lines: list[CardLine]

    @property
    def dips(self) -> bool:
        """Whether some line has a lower number further behind, which a reader might take for a misprint."""
        rows = ([entry for entry in line.entries if isinstance(entry, int)] for line in self.lines)
        return any(later < earlier for row in rows for earlier, later in pairwise(row))


class Price(NamedTuple):
    """The starting player's share under three plays, if everybody starts once and the others follow the cheat sheet."""

    rules: Rules
    by_sheet: Rational
    by_card: Rational
    at_best: Rational


class CardExample(NamedTuple):
    """A turn in the last round, with three scores: the player's `own`, a `waiting` rival's, and a `rolled` rival's.

    At a table of two, no rival has rolled.
    """

    target: int
    credit: int
    own: int
    waiting: int
    rolled: int | None
    line: CardLine
    stop_at: int


@dataclass(frozen=True)
class ScoreCards:
    """The score cards of a sheet as they are printed."""

    grids: list[CardGrid]  # none if every card is just the simple rule
    prices: list[Price]  # none if even a match for two would keep the sheet waiting
    example: CardExample | None


def fitted_cards(games: Collection[Rules]) -> dict[Rules, Card]:
    """Return the score card of each game. The games add up totals, and differ only in target and players."""
    from rollorstop.exact.card import fitted_card  # the plain sheet should not wait for NumPy

    by_target = {rules.target: rules for rules in largest_first(games)}
    with metered("fitting these score cards", Size(), lambda: "fewer or lower targets"):
        cards = {target: fitted_card(rules) for target, rules in tracked(list(by_target.items()), "cards")}
    return {rules: cards[rules.target] for rules in games}


def score_cards(games: Collection[Rules], priced: bool = True) -> ScoreCards | None:
    """Return a sheet's score cards, or None with points for rounds, with no rival, or with nothing to decide."""
    highest = largest_first(games)[0]
    players = max(rules.players for rules in games)
    if scoring_of(highest).by_round or players == 1 or not turn_of(highest).choice_rolls:
        return None
    cards = {rules.target: card for rules, card in fitted_cards(games).items()}
    largest = [replace(highest, target=target, players=players) for target in sorted(cards)]
    grids = [_grid(rules, cards[rules.target]) for rules in largest]
    if all(len(grid.lines) == 1 for grid in grids):
        grids = []
    examples = (_example(grid, cards[grid.target], players) for grid in grids)
    return ScoreCards(grids, _prices(largest) if priced else [], next(filter(None, examples), None))


def _joined_spans(starts: list[int], key: Callable[[int], object]) -> list[OpenSpan]:
    """Return spans that begin at the `starts`, with neighbours joined where the key is equal. The last has no end."""
    lows = [next(run) for _, run in groupby(starts, key)]
    return list(zip(lows, [*(low - 1 for low in lows[1:]), None], strict=True))


def _grid(rules: Rules, card: Card) -> CardGrid:
    """Return the card as a grid, with one line for neighbouring rounds and seats that have the same numbers."""
    cuts = card.cuts("lead")[::-1]
    leads = [*cuts, min(cuts, default=0) - 1]  # one from each band
    lefts = sorted({0, *card.cuts("left")})
    afters = sorted({0, *card.cuts("after")})
    bands = list(zip([*cuts, None], [None, *(cut - 1 for cut in cuts)], strict=True))

    def numbers(left: int | None, after: int | None) -> tuple[int | None, ...]:
        return tuple(card.stop_at(left or 0, after or 0, lead) for lead in leads)

    def line(left: OpenSpan, after: OpenSpan) -> CardLine:
        rows = map(partial(CardRow, left, after), bands, numbers(left[0], after[0]))
        return CardLine(left, after, tuple(_entry(rules, card.credit, row) for row in rows))

    lines = [
        line(left_span, after_span)
        for left_span in _joined_spans(lefts, lambda left: [numbers(left, after) for after in afters])
        for after_span in _joined_spans(afters, partial(numbers, left_span[0]))
    ]
    return CardGrid(rules.target, card.credit, bands, lines)


def _entry(rules: Rules, credit: int, cell: CardRow) -> Entry:
    """Return what a cell shows. Its number is left out where rolling until one has caught up is just as good."""
    if _is_overruled(rules, cell) or _is_decided(rules, credit, cell):
        return "no difference"
    return cell.stop_at or "simple rule"


def _is_overruled(rules: Rules, cell: CardRow) -> bool:
    """Return whether the rule for the last round always keeps a player in this cell rolling up to its number.

    Only the last to roll is sure to be behind somebody who has rolled.
    """
    least_behind = -(cell.lead[1] or 0)
    return cell.left == cell.after == (0, 0) and least_behind >= (cell.stop_at or rules.target)


def _is_decided(rules: Rules, credit: int, cell: CardRow) -> bool:
    """Return whether the match is won throughout this cell, or lost throughout, whatever anybody throws."""
    left = cell.left[1]
    if left is None:
        return False
    best_turn = scoring_of(rules).for_turn(rules.target)
    # A rival who is still to roll has one more turn, and their real score lacks the credit.
    waits = cell.after != (0, 0)
    least_lead, most_lead = cell.lead
    won = least_lead is not None and least_lead > left * best_turn + waits * (best_turn - credit)
    lost = most_lead is not None and most_lead + waits * credit + (left + 1) * best_turn < 0
    return won or lost


def _prices(largest: Sequence[Rules]) -> list[Price]:
    """Return the card's price at some targets, for the largest table at which that is quick. It may be at none."""
    from rollorstop.exact.match.methods import match_shares  # the plain sheet should not wait for these
    from rollorstop.exact.match.size import match_size

    def match(rules: Rules, play: str) -> Match:
        """Return a match in which everybody starts once, and all but the first player follow the cheat sheet."""
        return Match(rules, rounds=rules.players, plays=(play, *[SHEET] * (rules.players - 1)))

    for players in range(min(MOST_PRICED_PLAYERS, largest[0].players), 1, -1):
        games = [replace(rules, players=players) for rules in evenly(largest, MOST_PRICED_TARGETS)]
        if total_size(match_size(match(rules, WATCH)) for rules in games).operations <= PRICE_WORK:
            plays = (SHEET, CARD, WATCH)
            return [Price(rules, *(match_shares(match(rules, play))[0] for play in plays)) for rules in games]
    return []


def _example(grid: CardGrid, card: Card, players: int) -> CardExample | None:
    """Return a turn in which the player is behind with one rival to come, or None if the card has no number there.

    It teaches most where the card dares more than the cheat sheet, and then where the player is least behind.
    """
    sheet_number = card.rows[-1].stop_at or 0
    # Just below each cut, but not where the player's score would equal the waiting rival's.
    leads = {min(cut - step, -1) for cut in card.cuts("lead") for step in (1, 2)} - {-card.credit}
    line = next(line for line in grid.lines if within(line.after, 1))  # those of the last round come first
    numbers = {
        lead: entry
        for lead in leads
        for band, entry in zip(grid.bands, line.entries, strict=True)
        if within(band, lead) and isinstance(entry, int)
    }
    if not numbers:
        return None
    lead = max(numbers, key=lambda lead: (min(numbers[lead], sheet_number + EXAMPLE_DARING), lead))
    own = max(EXAMPLE_SCORE, 2 * card.credit)
    rolled = own + min(-lead, numbers[lead]) // 2  # neither the highest, nor out of the number's reach
    return CardExample(
        target=grid.target,
        credit=card.credit,
        own=own,
        waiting=own - lead - card.credit,
        rolled=rolled if players > 2 else None,
        line=line,
        stop_at=numbers[lead],
    )
