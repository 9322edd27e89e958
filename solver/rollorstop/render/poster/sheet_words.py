"""The cheat sheet's sentences and tables, which the terminal, the PDF and the page share."""

from collections.abc import Callable, Sequence

from rollorstop.answers.sheet.cheat_sheet import CheatSheet
from rollorstop.answers.sheet.stop_rules import Span, StopLine, StopRule
from rollorstop.game.rules import turn_of
from rollorstop.render.document import Table
from rollorstop.render.poster.printed import Grid, Text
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
    return str(rule.stop_at or ", ".join(runs))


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
    start = f"After at least {rules.min_rolls} throws, stop" if rules.min_rolls > 1 else "Stop"
    reached = "you have reached your number" if plain else "you are on one of your numbers"
    return f"{start} when {reached}{ALSO[summary.best] if sheet.players[-1] > 1 else ''}."


def _table(corner: str, columns: Sequence[object], lines: Sequence[StopLine], label: Callable[[Span], str]) -> Table:
    def labelled(line: StopLine) -> str:
        parts = [label(line.keys)]
        if line.leaders:
            parts.append(f"{span(*line.leaders)} leading")
        if line.rolls:
            parts.append(f"after {span(*line.rolls)} throw{'s' * (line.rolls[1] > 1)}")
        return ", ".join(parts)

    return Table([corner, *map(str, columns)], [[labelled(line), *map(cell_text, line.cells)] for line in lines])


def number_tables(sheet: CheatSheet) -> list[Grid | Text]:
    rules, summary = sheet.rules, sheet.summary
    if not summary.lines:
        return []
    everyone = (0, sheet.players[-1] - 1)
    parts: list[Grid | Text] = [
        Grid(
            _table(
                "Target", sheet.targets, summary.lines, lambda k: "Your number" if k == everyone else followers_text(k)
            )
        )
    ]
    if summary.tie_lines:
        caption = "If you only match the best so far, use these numbers instead:"
        parts.append(Grid(_table("Target", sheet.targets, summary.tie_lines, followers_text), caption))
    cells = _cells(summary.lines, summary.tie_lines)
    texts = set(map(cell_text, cells))
    notes = {
        "A number alone, or with +, means that total and all above it.": any(c.stop and not c.stop_at for c in cells),
        f'"{NEVER}" means that you never stop by choice.': NEVER in texts,
        f'"{NO_CHOICE}" means that the choice never comes up.': NO_CHOICE in texts,
        f"Your turn ends after {rules.max_rolls} throws, whatever you have.": rules.max_rolls is not None,
        "If you can no longer take the round, stop as soon as a throw could go out.": summary.gives_up,
    }
    said = " ".join(note for note, applies in notes.items() if applies)
    return [*parts, Text(said)] if said else parts


def for_totals(sheet: CheatSheet) -> list[Grid | Text]:
    lines = sheet.summary.totals_lines
    if not lines:
        return []
    start = "Adding up totals instead? Ignore the others and stop"
    stops = [cell.stop_at for cell in lines[0].cells]
    gaps = {stop and target - stop for target, stop in zip(sheet.targets, stops, strict=True)}
    if len(lines) > 1 or len(gaps) > 1 or None in gaps:
        return [Grid(_table("Target", sheet.targets, lines, lambda _: "Your number"), f"{start} at these numbers:")]
    [gap] = gaps
    return [Text(f"{start} at {stops[0] if len(stops) == 1 else f'the target minus {gap}' if gap else 'the target'}.")]


def seat_grid(sheet: CheatSheet) -> list[Grid | Text]:
    def best_text(keys: Span) -> str:
        return "nobody" if keys == (0, 0) else span(*keys) if keys[0] else f"up to {keys[1]}"

    lines, seats = sheet.summary.grid, [f"Seat {seat + 1}" for seat in range(sheet.players[-1])]
    return (
        [Grid(_table("Best", seats, lines, best_text), "Where each seat stops, against each best so far:")]
        if lines
        else []
    )
