"""The cheat sheet's sentences and tables, which the terminal, the PDF and the page share."""

from collections.abc import Callable, Sequence

from rollorstop.answers.sheet.cheat_sheet import CheatSheet
from rollorstop.answers.sheet.stop_rules import Span, StopLine, StopRule
from rollorstop.game.rules import scoring_of, turn_of
from rollorstop.render.document import Table
from rollorstop.render.poster.printed import Grid, Piece, Text
from rollorstop.render.words import span
from rollorstop.text import counted

TITLE = "When to stop"
NEVER, NO_CHOICE = "roll", "-"
ALSO = {
    "ignore": ", whatever the others have",
    "match": " and at least match the best so far",
    "beat": " and beat the best so far",
    "look up": " and beat the best so far",
}


def cell_text(rule: StopRule) -> str:
    """One number to stop from, or else the runs of totals at which to stop."""
    if not rule.stop:
        return NEVER if rule.roll else NO_CHOICE
    runs = (f"{low}+" if high is None else span(low, high).replace(" to ", "-") for low, high in rule.ranges())
    listed = ", ".join(runs)
    return str(rule.stop_at or (f"{listed} only" if listed.isdigit() else listed))


def followers_text(keys: Span) -> str:
    low, high = keys
    if high == 0:
        return "You roll last"
    return "1 player after you" if keys == (1, 1) else f"{span(low, high)} players after you"


def _cells(*tables: Sequence[StopLine]) -> list[StopRule]:
    return [cell for lines in tables for line in lines for cell in line.cells]


def motto(sheet: CheatSheet) -> str:
    rules, summary = sheet.rules, sheet.summary
    if not summary.lines:
        if not any(turn_of(game).finals for game in sheet.seats):
            return "There is nothing to decide: under these rules every turn goes out."
        return f"There is nothing to decide: everyone throws exactly {counted(rules.min_rolls, 'time')}."
    plain = all(cell.stop_at or not cell.stop for cell in _cells(summary.lines))
    reached = "you have reached your number" if plain else "you are on one of your numbers"
    owed = [f"after at least {rules.min_rolls} throws"] if rules.min_rolls > 1 else []
    aim = [] if scoring_of(rules).by_round else ["the simple rule: for the best average"]
    rule = f"stop when {reached}{ALSO[summary.best] if sheet.players[-1] > 1 else ''}."
    return ", ".join([*aim, *owed, rule]).capitalize()


def _table(corner: str, columns: Sequence[object], lines: Sequence[StopLine], label: Callable[[Span], str]) -> Table:
    def labelled(line: StopLine) -> str:
        parts = [label(line.keys)]
        if line.leaders:
            parts.append(f"{span(*line.leaders)} leading")
        if line.rolls:
            parts.append(f"after {span(*line.rolls)} throw{'s' * (line.rolls[1] > 1)}")
        return ", ".join(parts)

    return Table([corner, *map(str, columns)], [[labelled(line), *map(cell_text, line.cells)] for line in lines])


def number_tables(sheet: CheatSheet) -> list[Piece]:
    rules, summary = sheet.rules, sheet.summary
    if not summary.lines:
        return []

    def label(keys: Span) -> str:
        return followers_text(keys) if seat_matters(sheet) else "Your number"

    pieces: list[Piece] = [Grid(_table("Target", sheet.targets, summary.lines, label), style="large")]
    if summary.tie_lines:
        caption = "If you only match the best so far, use these numbers instead:"
        pieces.append(Grid(_table("Target", sheet.targets, summary.tie_lines, followers_text), caption))
    notes = _legend(_cells(summary.lines, summary.tie_lines))
    if rules.max_rolls:
        notes.append(f"Your turn ends after {rules.max_rolls} throws, whatever you have.")
    if summary.gives_up:
        notes.append("If you can no longer take the round, stop as soon as a throw could go out.")
    return [*pieces, Text(" ".join(notes))] if notes else pieces


def seat_matters(sheet: CheatSheet) -> bool:
    return any(line.keys != (0, sheet.players[-1] - 1) for line in sheet.summary.lines)


def _legend(cells: Sequence[StopRule]) -> list[str]:
    texts = set(map(cell_text, cells))
    notes = {
        "A number alone means that total or more. Elsewhere, only a + adds the totals above.": any(
            c.stop and not c.stop_at for c in cells
        ),
        f'"{NEVER}" means that you never stop by choice.': NEVER in texts,
        f'"{NO_CHOICE}" means that the choice never comes up.': NO_CHOICE in texts,
    }
    return [note for note, applies in notes.items() if applies]


def for_totals(sheet: CheatSheet, to_win: str) -> list[Piece]:
    """On a sheet for points: the simple rule of the other scoring, what it is good for, and how `to_win`."""
    lines = sheet.summary.totals_lines
    if not lines:
        return []
    start = "Adding up totals instead? For the best average, stop at"
    card = [to_win] if sheet.players[-1] > 1 else []
    stops = [cell.stop_at for cell in lines[0].cells]
    gaps = {stop and target - stop for target, stop in zip(sheet.targets, stops, strict=True)}
    if len(lines) > 1 or len(gaps) > 1 or None in gaps:
        explained = _legend(_cells(sheet.summary.lines, sheet.summary.tie_lines))
        notes = [*(note for note in _legend(_cells(lines)) if note not in explained), *card]
        grid = Grid(_table("Target", sheet.targets, lines, lambda _: "Your number"), f"{start} these numbers:")
        return [grid, Text(" ".join(notes))] if notes else [grid]
    [gap] = gaps
    number = stops[0] if len(stops) == 1 else f"the target minus {gap}" if gap else "the target"
    return [Text(" ".join([f"{start} {number}.", *card]))]


def seat_grid(sheet: CheatSheet) -> list[Piece]:
    def best_text(keys: Span) -> str:
        return "nobody" if keys == (0, 0) else span(*keys) if keys[0] else f"up to {keys[1]}"

    lines, seats = sheet.summary.grid, [f"Seat {seat + 1}" for seat in range(sheet.players[-1])]
    return (
        [Grid(_table("Best", seats, lines, best_text), "Where each seat stops, against each best so far:")]
        if lines
        else []
    )
