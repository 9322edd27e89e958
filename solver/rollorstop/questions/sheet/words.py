"""The cheat sheet's sentences and tables, which the terminal, the PDF and the page share."""

from collections.abc import Callable, Mapping, Sequence

from rollorstop.game.card import OpenSpan
from rollorstop.game.rules import scoring_of
from rollorstop.game.stop_rule import StopRule
from rollorstop.questions.sheet.answer import CheatSheet
from rollorstop.questions.sheet.stop_lines import Span, StopLine
from rollorstop.show.document import Table
from rollorstop.show.printed import Grid, Piece, Text
from rollorstop.show.words import span
from rollorstop.text import counted

TITLE = "When to stop"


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


def motto(sheet: CheatSheet) -> str:
    """Return the rule to remember."""
    rules = sheet.rules
    lines = sheet.digest.lines
    if not lines:
        return "There is nothing to decide under these rules."
    goal = "land on one of your numbers" if _has_runs(lines) else "reach your number"
    best = sheet.digest.best
    return said(
        {
            "The simple rule, for the best average:": not scoring_of(rules).by_round,
            f"Roll until you {goal}.": True,
            "Behind in this round? Keep rolling.": best in ("match", "look up"),
            "Behind or tied in this round? Keep rolling.": best == "beat",
            "Tied? Use the table for ties.": best == "look up",
            f"Always throw at least {rules.min_rolls} times.": rules.min_rolls > 1,
        }
    )


def number_tables(sheet: CheatSheet) -> list[Piece]:
    """Return the tables in which players find their numbers, with what else they must know to play best."""
    digest = sheet.digest
    if not digest.lines:
        return []
    label = followers_text if seat_matters(sheet) else _your_number
    exceptions = {
        f"Your turn ends after {sheet.rules.max_rolls} throws, whatever you have.": sheet.rules.max_rolls,
        "If you can no longer take the round, stop as soon as a throw could go out.": digest.gives_up,
    }
    header = ["Target", *sheet.targets]
    return [
        *_table(header, digest.lines, label, style="large"),
        *_table(header, digest.tie_lines, followers_text, "The table for ties with the best total:"),
        *notes(exceptions),
    ]


def for_totals(sheet: CheatSheet) -> list[Piece]:
    """Return what a sheet for rounds won tells a family that adds up totals. A sheet for totals needs none of it."""
    lines = sheet.digest.totals_lines
    if not lines:
        return []
    to_win = " To win the match, watch the scores." if sheet.players[-1] > 1 else ""
    start = f"Adding up totals instead?{to_win} For the best average, stop at"
    cells = zip(sheet.targets, lines[0].cells, strict=True)
    gap, *others = {cell.stop_at and target - cell.stop_at for target, cell in cells}
    if len(lines) > 1 or others or not gap:
        return _table(["Target", *sheet.targets], lines, _your_number, f"{start} these numbers:")
    number = f"the target minus {gap}" if len(sheet.targets) > 1 else sheet.targets[0] - gap
    return [Text(f"{start} {number}.")]


def seat_grid(sheet: CheatSheet) -> list[Piece]:
    """Return the table of where each seat stops against each best. Only a sheet for one game has it."""

    def best_text(bests: Span) -> str:
        return "nobody" if bests == (0, 0) else span(*bests) if bests[0] else f"up to {bests[1]}"

    header = ["Best", *(f"Seat {seat + 1}" for seat in range(sheet.players[-1]))]
    return _table(header, sheet.digest.grid, best_text, "Where each seat stops, against each best so far:")


def seat_matters(sheet: CheatSheet) -> bool:
    """Return whether a player's number depends on how many roll after them."""
    return any(line.keys != (0, sheet.players[-1] - 1) for line in sheet.digest.lines)


def followers_text(followers: Span) -> str:
    """Return the label of the row for so many players after you."""
    if followers == (0, 0):
        return "You roll last"
    return f"{_counted_span(followers, 'player')} after you"


def _your_number(_: Span) -> str:
    """Return the label of a row that holds for every seat."""
    return "Your number"


def _counted_span(counts: Span, noun: str) -> str:
    """Return a span with its noun: "1 throw", or "1 to 3 throws"."""
    low, high = counts
    return counted(low, noun) if low == high else f"{low} to {high} {noun}s"


def _table(
    header: Sequence[object],
    lines: Sequence[StopLine],
    label: Callable[[Span], str],
    caption: str = "",
    style: str = "plain",
) -> list[Piece]:
    """Return the lines as a table with a key to its signs, or nothing if there are no lines."""

    def row(line: StopLine) -> list[str]:
        leaders = f", {span(*line.leaders)} leading" if line.leaders else ""
        rolls = f", after {_counted_span(line.rolls, 'throw')}" if line.rolls else ""
        return [label(line.keys) + leaders + rolls, *map(_cell_text, line.cells)]

    rows = list(map(row, lines))
    key = {
        '"2, 5-7, 9+" means 2, or 5 to 7, or 9 and up. A number on its own means that or more.': _has_runs(lines),
        '"roll" means that you never stop by choice.': any("roll" in row for row in rows),
        '"-" means that the choice never comes up.': any("-" in row for row in rows),
    }
    return [Grid(Table([*map(str, header)], rows), caption, style), *notes(key)] if rows else []


def _has_runs(lines: Sequence[StopLine]) -> bool:
    """Return whether some cell needs more than one number to say where to stop."""
    return any(cell.stop and not cell.stop_at for line in lines for cell in line.cells)


def _cell_text(rule: StopRule) -> str:
    """Return one number to stop from, or else the runs of totals at which to stop."""
    if not rule.stop:
        return "roll" if rule.roll else "-"
    runs = ", ".join(map(short_span, rule.ranges()))
    return str(rule.stop_at or (f"{runs} only" if runs.isdigit() else runs))
