"""The seats that a file names or numbers are put in their order of play here."""

from collections.abc import Sequence
from typing import NamedTuple

from rollorstop.errors import BadFileError
from rollorstop.game.limits import LIMITS
from rollorstop.reading.figure import ALL_SEATS, SUM_OF_SEATS
from rollorstop.reading.vocabulary import PLAYER, RIVALS, Seat
from rollorstop.text import counted, listing, shown


class Seating(NamedTuple):
    """Each seat's place in the `order` of play, from 0, the number of `players`, and that in `words`."""

    order: dict[Seat, int]
    players: int
    words: str

    def index_of(self, seat: Seat) -> int:
        """Return a seat's place, also where it has no figures of its own."""
        by_number = {index + (0 not in self.order): index for index in range(self.players)}
        return (by_number | dict.fromkeys(RIVALS, self.players - 1) | self.order).get(seat, 0)


def is_a_name(seat: Seat) -> bool:
    """Return whether a seat is known only by its player's name, which says nothing of its place."""
    return isinstance(seat, str) and seat not in (PLAYER, *RIVALS, ALL_SEATS, SUM_OF_SEATS)


def check_players(name: str, count: int, players: int | None) -> None:
    """Raise BadFileError unless a file may have so many seats."""
    if count > LIMITS["players"]:
        raise BadFileError(f"{name} has {count:,} seats, and the limit is {LIMITS['players']} players")
    if players not in (None, count):
        raise BadFileError(f"{name} has {counted(count, 'seat')}, but `players` is {players}: make them agree")


def seated(name: str, seats: Sequence[Seat], players: int | None) -> Seating:
    """Return the seating of a file's seats: numbers in their order, then names as they come, and a dealer last."""
    has_names = any(map(is_a_name, seats))
    numbers = [] if has_names else sorted(seat for seat in seats if isinstance(seat, int))  # First may be a name too
    if len(seats) == 1 and players and players > 1:
        index = players - 1 if seats[0] in RIVALS else max([1, *numbers]) - 1
        check_players(name, max(index + 1, players), players)
        return Seating({seats[0]: index}, players, f"The figures are seat {index + 1}'s, of {players}.")
    if missing := [seat for seat in range(1, len(numbers) + 1) if seat not in numbers and seat < numbers[-1]]:
        advice = "give `players`" if len(seats) == 1 else "number the seats from 0 or from 1, without gaps"
        raise BadFileError(f"{name} has nothing for seat {missing[0]}: {advice}")
    check_players(name, len(seats), players)
    order = [*numbers, *sorted((seat for seat in seats if seat not in numbers), key=RIVALS.__contains__)]
    how = f", counted from {numbers[0]}" if order == numbers else f", in the order {listing(map(shown, order))}"
    words = f"{counted(len(order), 'seat')}{how if numbers or len(order) > 1 else ''}."
    return Seating({seat: index for index, seat in enumerate(order)}, len(order), words)
