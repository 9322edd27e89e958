"""Whether a game is fair, in sentences: who is favoured, by how much, and what taking turns to start does."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from more_itertools import all_equal

from rollorstop.game.rules import scoring_of
from rollorstop.questions.fairness.answer import FIXED, ROTATING, WATCHING, Fairness, spread_of
from rollorstop.show.numbers import NumberFormat
from rollorstop.show.words import who_words
from rollorstop.text import listing

if TYPE_CHECKING:
    from sympy import Rational

Cell = Callable[["Rational"], str]
Rows = Sequence[Sequence["Rational"] | None]  # for each game a figure by seat or player, or None if it is too large


class Measure(NamedTuple):
    """How some figures are shown: each as a `cell`, and the `gap` between two as a number and a `unit`."""

    cell: Cell
    gap: Cell
    unit: str
    is_chance: bool

    @classmethod
    def of_chances(cls, show: NumberFormat) -> Measure:
        """Return the measure of chances, whose gaps are in percentage points unless they are exact."""
        if show.exact:
            return cls(show.chance, show.chance, "", is_chance=True)
        return cls(show.chance, lambda gap: show.amount(100 * gap), " percentage points", is_chance=True)

    @classmethod
    def of_points(cls, cell: Cell) -> Measure:
        """Return the measure of expected points."""
        return cls(cell, cell, " points", is_chance=False)


class Finding(NamedTuple):
    """What some rows of figures show, in words. Only what shows in their cells counts as favour.

    Attributes:
        who: the seats or players that are favoured most often, if any are.
        cases: how often that is, and who else is favoured, unless it is so in every row.
        gap: from the highest figure to the lowest, or nothing if all are exactly equal.
        scope: the words to add if some rows are not solved.
    """

    who: str
    cases: str
    gap: str
    scope: str

    @classmethod
    def of(cls, rows: Rows, noun: str, measure: Measure) -> Finding:
        """Return the finding of some rows, of which at least one is solved."""
        solved = list(filter(None, rows))
        gaps = sorted(map(spread_of, solved))
        favoured = Counter(who for row in solved if (who := _favoured(row, noun, measure.cell)))
        (who, times), *others = favoured.most_common() or [("", len(solved))]
        cases = listing([f" in {times} of {len(solved)} cases", *(f"{other} in {count}" for other, count in others)])
        gap = " to ".join(dict.fromkeys([measure.gap(gaps[0]), measure.gap(gaps[-1])])) + measure.unit
        scope = ", as far as it is solved" * (len(solved) < len(rows))
        return cls(who, cases if times < len(solved) else "", gap if gaps[-1] else "", scope)


def _favoured(row: Sequence[Rational], noun: str, cell: Cell) -> str:
    """Return who has the row's highest cell, or nothing if all have the same."""
    cells = list(map(cell, row))
    highest = cells[row.index(max(row))]
    places = [place for place, text in enumerate(cells, 1) if text == highest]
    return "" if all_equal(cells) else who_words(places, len(row), noun)


def round_verdict(rows: Rows, measure: Measure) -> str:
    """Return the answer to "Is it fair?" for one round."""
    if not any(rows):
        return "One round is too large to solve."
    who, cases, gap, scope = Finding.of(rows, "seat", measure)
    if not gap:
        return f"Yes, in one round: all seats fare exactly alike{scope}."
    if not who:
        return f"Almost: in one round, the seats are only {gap} apart{scope}."
    s = "" if who.startswith("seats") else "s"
    does = f"win{s} more often" if measure.is_chance else f"score{s} more"
    return f"No: {who} {does}{cases}{scope}. In one round, the best seat is {gap} ahead of the worst."


def favour_words(rows: Rows, noun: str, measure: Measure) -> str:
    """Return the end of a sentence about a round or a match: whom it favours, and by how much."""
    if not any(rows):
        return "is too large to solve"
    who, cases, gap, scope = Finding.of(rows, noun, measure)
    claim = f"favours {who}{cases}" if who else "is all but fair"
    return (f"{claim}, with a gap of {gap}" if gap else "is exactly fair") + scope


def match_verdict(games: Sequence[Fairness], show: NumberFormat) -> str:
    """Return what a match is like with a fixed start, whether taking turns cures that, and what watching does."""
    fixed, rotating, watching = (
        [match.shares for game in games for match in game.shown if match.way == way]
        for way in (FIXED, ROTATING, WATCHING)
    )
    measure = Measure.of_chances(show)
    is_unfair = _has_gap([*fixed, *(game.scores for game in games)])
    opening = "If all take turns to start,"
    if is_unfair and _has_gap(rotating):
        opening = "Taking turns to start is a sure cure only if all start equally often. Here"
    elif is_unfair and all(rotating):
        opening = "The cure is to take turns starting: then"
    subjects = [
        ("If player 1 always starts, a match on the cheat sheet", fixed),
        (f"{opening} a match on the cheat sheet", rotating),
        ("If all also watch the score, it", watching),
    ]
    sentences = [f"{subject} {favour_words(rows, 'player', measure)}." for subject, rows in subjects if rows]
    if not watching and not scoring_of(games[0].rules).by_round and any(game.rules.players > 1 for game in games):
        sentences.append("But to win a match of totals, players must watch the score, and then it need not be fair.")
    return " ".join(sentences)


def _has_gap(rows: Rows) -> bool:
    return any(map(spread_of, filter(None, rows)))
