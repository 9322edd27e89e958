"""A file's seats are put in their order of play here: by their numbers, or by the names that the user gives."""

from collections.abc import Collection
from itertools import count, takewhile
from typing import NamedTuple

from rollorstop.errors import BadFileError
from rollorstop.files.section import Place
from rollorstop.game.limits import LIMITS
from rollorstop.reading.labels import Names, Seat
from rollorstop.reading.refusals import NeedsOptionError, NoMeaningError
from rollorstop.text import counted, listing, shown


class Seating(NamedTuple):
    """So many `players`, whose seats the file numbers from `first`, or calls by these `names`."""

    players: int
    first: int = 1
    names: Names = ()

    def place_of(self, seat: Seat) -> int:
        """Return a seat's place in the order of play, from 0."""
        return self.names.index(seat) if isinstance(seat, str) else seat - self.first

    @property
    def words(self) -> str:
        """The seating in a sentence."""
        order = f"in the order {listing(map(shown, self.names))}" if self.names else f"counted from {self.first}"
        return f"{counted(self.players, 'seat')}, {order}." if self.players > 1 else "1 seat."


def seated(
    place: Place, seats: Collection[Seat | None], players: int | None, names: Names, mentioned: Collection[int] = ()
) -> Seating:
    """Return the seating of a file that has figures for these seats: all, or only one of so many `players`.

    A seat that is only `mentioned`, in a line that was not read, still sits at the table.
    """
    numbers = {seat for seat in seats if isinstance(seat, int)}
    known = {*numbers, *mentioned}
    first = 0 if 0 in known else 1
    in_a_row = len(list(takewhile(known.__contains__, count(first))))
    needed = max(numbers, default=first) - first + 1
    size = players or max(in_a_row, 1)
    if len(numbers) > 1 and needed > in_a_row:
        raise NoMeaningError(place, f"seat {first + in_a_row} is missing, as seats count from 0 or 1 without gaps")
    if needed > size and not players:
        raise asking_for_players(place, least=needed)
    if needed > size or (len(numbers) > 1 and size > in_a_row):
        check_players(place.section.name, needed, players)
    check_players(place.section.name, size, None)
    return Seating(size, first, names)


def asking_for_players(place: Place, least: int = 2) -> NeedsOptionError:
    """Return the refusal of a file that does not show how many played."""
    return NeedsOptionError(place, "nothing says how many played", "players", max(least, 2), "or however many did")


def check_players(name: str, count: int, players: int | None) -> None:
    """Raise BadFileError unless a file may have so many seats."""
    if count > LIMITS["players"]:
        raise BadFileError(f"{name} has {count:,} seats, and the limit is {LIMITS['players']} players")
    if players not in (None, count):
        raise BadFileError(f"{name} has {counted(count, 'seat')}, but `players` is {players}: make them agree")
