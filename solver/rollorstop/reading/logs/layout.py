"""The columns of a log are given to its seats here."""

import re

from rollorstop.evidence.claims import BUSTS
from rollorstop.reading.roles import FIGURE, FINAL, FLAG, THROWS, Columns
from rollorstop.reading.seating import seated
from rollorstop.reading.vocabulary import RIVALS, ROUND, WINNER, Label


class LogLayout:
    """Which column of a log with a row for each round holds what for which seat."""

    def __init__(self, columns: Columns, players: int | None) -> None:
        labels = columns.labels
        seats = {labels[column].seat: column for column in columns.having(FINAL)}
        self.columns = columns
        self.seating = seated(columns.table.page.name, list(seats), players)
        self.finals = [seats[seat] for seat in self.seating.order]
        self.is_by_seat = any("seat" in columns.table.header[column].lower() for column in self.finals)
        # These have each column's seat, which is None for one that lists the winners.
        self.outcomes: dict[int, int | None] = {}
        self.throws: dict[int, int] = {}
        self.unread = []
        has_everyone = len(seats) == self.seating.players  # or who won cannot be told
        for column in columns.having(WINNER, FLAG, THROWS, FIGURE):
            role = columns.roles[column]
            seat = self._seat_of(labels[column])
            if role == WINNER and has_everyone:
                self.outcomes[column] = self.seating.order.get(labels[column].seat)
            elif role == FLAG and seat is not None and (has_everyone or labels[column].topic == BUSTS):
                self.outcomes[column] = seat
            elif role == THROWS and seat is not None:
                self.throws[column] = seat
            else:
                self.unread.append(column)

    def _seat_of(self, label: Label) -> int | None:
        """Return the seat that a heading is about. With no name, it is a lone player or the one who plays a dealer."""
        order = self.seating.order
        whose = label.name if label.name and label.seat is None else label.whose
        return 0 if whose is None and (len(order) == 1 or order.keys() & RIVALS) else order.get(whose)

    def numbering(self, words: str) -> int | None:
        """Return the column that numbers the rounds, or the matches, by a pattern for its heading."""
        header = self.columns.table.header
        return next((column for column in self.columns.having(ROUND) if re.search(words, header[column].lower())), None)
