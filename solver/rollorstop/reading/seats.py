"""What the user has stated about the data, and which seat is which."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from rollorstop.errors import BadFileError
from rollorstop.game.limits import LIMITS
from rollorstop.game.match import Match
from rollorstop.game.rules import Rules, turn_of
from rollorstop.game.turn import OUT
from rollorstop.text import counted, listing, shown

Seat = int | str | None  # as the file calls it; None where it names none


@dataclass(frozen=True)
class Stated:
    """`players` is None where the data decide it."""

    rules: Rules
    players: int | None
    games: int | None = None
    match: Match | None = None

    @property
    def highest_bust(self) -> int:
        """The highest total that went over, even with a die that is one face too long."""
        return self.rules.target + turn_of(self.rules).top_throw + self.rules.dice

    def final(self, total: int) -> int:
        """A total that went over is out. One far past the target stays, as an impossible one."""
        return OUT if self.rules.target < total <= self.highest_bust else total

    def seated(self, players: int) -> tuple[Rules, Match | None]:
        rules = replace(self.rules, players=players)
        return rules, self.match and replace(self.match, rules=rules)


def check_players(name: str, count: int, players: int | None) -> None:
    if count > LIMITS["players"]:
        raise BadFileError(f"{name} has {count:,} seats, and the limit is {LIMITS['players']} players")
    if players not in (None, count):
        raise BadFileError(f"{name} has {counted(count, 'seat')}, but `players` is {players}: make them agree")


def seat_order(name: str, seats: Sequence[Seat], players: int | None) -> tuple[list[Seat], str]:
    """The seats in order of play, and how that was decided."""
    numbers = sorted(seat for seat in seats if isinstance(seat, int))
    if numbers and (numbers[0] > 1 or numbers[-1] - numbers[0] + 1 != len(numbers)):
        missing = next(number for number in range(1, len(numbers) + 2) if number not in numbers)
        raise BadFileError(f"{name} has nothing for seat {missing}: number the seats from 0 or from 1, without gaps")
    check_players(name, len(seats), players)
    if numbers:
        return list(numbers), f"{counted(len(numbers), 'seat')}, counted from {numbers[0]}."
    if len(seats) == 1:
        return list(seats), "1 seat."
    return list(seats), f"{len(seats)} seats, in the order {listing(map(shown, seats))}."
