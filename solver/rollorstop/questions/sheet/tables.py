"""The tables and notes from which any cheat sheet is put together."""

from collections.abc import Callable, Mapping, Sequence

from rollorstop.game.card import OpenSpan
from rollorstop.game.stop_rule import StopRule
from rollorstop.questions.sheet.stop_lines import UNKNOWN, Span, StopLine
from rollorstop.show.document import Table
from rollorstop.show.printed import Grid, Piece, Text
from rollorstop.text import counted

TITLE = "When to stop"
STOP_WHEN_TIED = "Tied? Stop if you have your number."


def said(sentences: Mapping[str, object]) -> str:
    """Return the sentences whose conditions hold, one after the other.

    >>> said({"Roll.": True, "Stop.": False, "Add up.": 3})
    'Roll. Add up.'
    """
    return " ".join(sentence for sentence, holds in sentences.items() if holds)


def notes(sentences: Mapping[str, object]) -> list[Piece]:
    """Return a paragraph of the sentences whose conditions hold, or no paragraph if none does."""
    words = said(sentences)
    return [Text(words)] if words else []


def short_span(numbers: OpenSpan) -> str:
    """Return a span as a table shows it: "3", "3-5" or "3+"."""
    low, high = numbers
    return f"{low}+" if high is None else str(low) if low == high else f"{low}-{high}"


def counted_span(counts: Span, noun: str) -> str:
    """Return a span with its noun: "1 throw", or "1 to 3 throws"."""
    low, high = counts
    return counted(low, noun) if low == high else f"{low} to {high} {noun}s"


def followers_text(followers: Span) -> str:
    """Return the label of the row for so many players after you."""
    if followers == (0, 0):
        return "You roll last"
    return f"{counted_span(followers, 'player')} after you"


def roll_until(lines: Sequence[StopLine]) -> str:
    """Return the first sentence of a motto, for a table with these lines."""
    return f"Roll until you {'land on one of your numbers' if _has_runs(lines) else 'reach your number'}."


def stop_table(
    header: Sequence[object],
    lines: Sequence[StopLine],
    label: Callable[[StopLine], str],
    caption: str = "",
    style: str = "plain",
) -> list[Piece]:
    """Return the lines as a table with a key to its signs, or nothing if there are no lines."""
    rows = [[label(line), *map(_cell_text, line.cells)] for line in lines]
    key = {
        '"2, 5-7, 9+" means 2, or 5 to 7, or 9 and up. A number on its own means that or more.': _has_runs(lines),
        '"roll" means that you never stop by choice.': any("roll" in row for row in rows),
        '"-" means that the choice never comes up.': any("-" in row for row in rows),
    }
    return [Grid(Table([*map(str, header)], rows), caption, style), *notes(key)] if rows else []


def _has_runs(lines: Sequence[StopLine]) -> bool:
    """Return whether some cell needs more than one number to say where to stop."""
    return any(cell.stop and not cell.stop_at for line in lines for cell in line.cells if cell != UNKNOWN)


def _cell_text(rule: StopRule) -> str:
    """Return one number to stop from, or else the runs of totals at which to stop."""
    if rule == UNKNOWN:
        return "?"
    if not rule.stop:
        return "roll" if rule.roll else "-"
    runs = ", ".join(map(short_span, rule.ranges()))
    return str(rule.stop_at or (f"{runs} only" if runs.isdigit() else runs))
