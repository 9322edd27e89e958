"""The cheat sheet's sentences and tables, which the terminal, the PDF and the page share."""

from collections.abc import Callable, Sequence

from rollorstop.game.rules import scoring_of
from rollorstop.questions.sheet.answer import CheatSheet
from rollorstop.questions.sheet.stop_lines import Span, StopLine
from rollorstop.questions.sheet.tables import (
    STOP_WHEN_TIED,
    counted_span,
    followers_text,
    notes,
    roll_until,
    said,
    stop_table,
)
from rollorstop.show.printed import Piece, Text
from rollorstop.show.words import span


def motto(sheet: CheatSheet) -> str:
    """Return the rule to remember."""
    rules = sheet.rules
    lines = sheet.digest.lines
    if not lines:
        return "There is nothing to decide under these rules."
    best = sheet.digest.best
    return said(
        {
            "The simple rule, for the best average:": not scoring_of(rules).by_round,
            roll_until(lines): True,
            "Behind in this round? Keep rolling.": best in ("match", "look up"),
            "Behind or tied in this round? Keep rolling.": best == "beat",
            STOP_WHEN_TIED: best == "match",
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


def _your_number(_: Span) -> str:
    """Return the label of a row that holds for every seat."""
    return "Your number"


def _table(
    header: Sequence[object],
    lines: Sequence[StopLine],
    label: Callable[[Span], str],
    caption: str = "",
    style: str = "plain",
) -> list[Piece]:
    """Return the lines as a table. The `label` names a span of keys."""

    def whose(line: StopLine) -> str:
        leaders = f", {span(*line.leaders)} leading" if line.leaders else ""
        rolls = f", after {counted_span(line.rolls, 'throw')}" if line.rolls else ""
        return label(line.keys) + leaders + rolls

    return stop_table(header, lines, whose, caption, style)
