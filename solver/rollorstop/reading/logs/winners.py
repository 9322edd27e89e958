"""A log that has winners but no totals is counted here, which makes it a summary."""

import re
from collections import Counter, defaultdict

from rollorstop.reading.figure import Figure
from rollorstop.reading.given import Given
from rollorstop.reading.outcomes import Roster
from rollorstop.reading.roles import BLANK, Columns
from rollorstop.reading.vocabulary import GAMES, PLAYER, RIVALS, ROUND, UNKNOWN, WINNER, Label, Seat, label_of, meaning
from rollorstop.text import shown


def counted_winners(columns: Columns, given: Given) -> list[Figure]:
    """Return the games, wins, ties and losses in a column of winners, and one figure for each other column."""
    table = columns.table
    column = columns.having(WINNER)[0]
    cells = Counter(row.cells[column] for row in table.rows)
    numbers = {int(number) for cell in cells for number in re.findall(r"(?<![-.\d])\d{1,2}\b", cell)}
    if 0 in numbers and given.players is None:
        raise table.place.fault("a winner of 0 may be the first seat or nobody: give `players`")
    first = 0 if 0 in numbers and given.players not in numbers else 1
    rivals = dict.fromkeys(seat for cell in cells if (seat := label_of(cell).seat) in RIVALS)
    numbered = range(first, max([*numbers, first + (given.players or 1) - 1]) + 1)
    seats: list[Seat] = [PLAYER, *rivals] if rivals else list(numbered)
    roster = Roster({seat: index for index, seat in enumerate(seats)}, first)
    counts = defaultdict[Label, float](float, {meaning(GAMES): cells.total()})
    for cell, times in cells.items():
        outcome = roster.outcome(cell, columns.labels[column])
        tells_of_all = outcome.told == roster.everyone
        if not (outcome.told or outcome.tie):
            under = f"{shown(cell)} under {table.heading(column)}"
            raise table.place.fault(f"{under} does not say who scored: number the seats")
        if outcome.tie or not (outcome.winners or (tells_of_all and len(seats) > 1)):
            counts[meaning("tie" if outcome.tie else "loss")] += times
        sharers = (given.in_match and outcome.winners.bit_count()) or 1  # each row is then a match
        for index, seat in enumerate(seats if tells_of_all else seats[:1]):
            wins = meaning("win", seat=seat if numbers or rivals else None)
            counts[wins] += times * (outcome.winners >> index & 1) / sharers
    others = set(columns.roles) - {column, *columns.having(BLANK, ROUND)}
    return [
        *(Figure(table.place, "", label, f"{count:.15g}", table.header[column]) for label, count in counts.items()),
        *(Figure(table.place, table.header[each], meaning(UNKNOWN), table.columns[each][0]) for each in others),
    ]
