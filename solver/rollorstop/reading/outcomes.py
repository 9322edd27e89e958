"""The cells that say how a round went are read here: who took it, who went out, or who began."""

import re
from functools import lru_cache
from typing import NamedTuple

from rollorstop.evidence.claims import ALL_OUT, BUSTS, LOSSES, NOBODY, TIES, WINS
from rollorstop.reading.cells import DASHES, read_whole
from rollorstop.reading.labels import UNKNOWN, WINNER, WINNERS, Names, seat_label
from rollorstop.reading.seating import Seating

NO_ONE = ("", "none", "null", "nan", "na", "-1", "-1.0", "[]", *DASHES)  # won alone
SHORT_FORMS = {"w": "win", "l": "loss", "d": "draw", "t": "tie", "both": "tie", "all": "tie"}
FLAGS = dict.fromkeys(["1", "1.0", "true", "yes"], True) | dict.fromkeys(["0", "0.0", "false", "no"], False)


class Outcome(NamedTuple):
    """What a cell says, in bit masks of seats: the `winners` among those that it `told` of, and the same for `outs`."""

    winners: int = 0
    told: int = 0
    tie: bool = False  # nobody won alone
    outs: int = 0
    outs_told: int = 0
    unclear: bool = False


UNCLEAR = Outcome(unclear=True)


def winners_in(cell: str, names: Names) -> list[str]:
    """Return each winner of a cell that lists several, or else the cell.

    >>> winners_in("[1, 3]", ()), winners_in("Ann & Bob", ("Ann", "Bob")), winners_in("Player 1 wins", ())
    (['1', '3'], ['Ann', 'Bob'], ['Player 1 wins'])
    >>> winners_in("p1 p2", ())
    ['p1', 'p2']
    """
    for between in (r"\s*(?:[,;&+/|]|\band\b)\s*", r"\s+"):
        parts = re.split(between, cell.strip("[]() "))
        labels = [seat_label(part, names) for part in parts]
        if all(label.seat is not None and label.topic != UNKNOWN for label in labels):
            return parts
    return [cell]


def _places_in(cell: str, seating: Seating, first: int | None) -> list[int] | None:
    """Return the places of the players that a cell names, or None if one has none. Bare numbers count from `first`."""
    places = []
    for part in winners_in(cell, seating.names):
        seat = seat_label(SHORT_FORMS.get(part.lower(), part), seating.names).seat
        is_bare = isinstance(seat, int) and part[0].isdecimal()
        if seat is not None:
            places.append((seating._replace(first=first or 0) if is_bare else seating).place_of(seat))
            if not 0 <= places[-1] < seating.players or (is_bare and first is None):
                return None
    return places


def order_of(cell: str, seating: Seating, first: int | None) -> list[int]:
    """Return a round's order of play from a cell that says how it begins, or none if that names no player.

    >>> order_of("p2", Seating(3), 1), order_of("0,2", Seating(4), 0)
    ([1, 2, 0], [0, 2, 3, 1])
    """
    places = _places_in(cell, seating, first) or []
    rest = ((places[-1] + step) % seating.players for step in range(seating.players)) if places else ()
    return list(dict.fromkeys([*places, *rest]))


@lru_cache(maxsize=4096)
def outcome_of(cell: str, topic: str, seat: int | None, seating: Seating, first: int | None) -> Outcome:
    """Return what a cell says under a heading with this topic and `seat`. Winners' bare numbers count from `first`."""
    everyone = (1 << seating.players) - 1
    own = 0 if seat is None else 1 << seat
    text = cell.lower()
    if topic in (WINS, BUSTS, TIES):
        if text not in FLAGS:
            return UNCLEAR
        flag = FLAGS[text]
        return {WINS: Outcome(own * flag, own), BUSTS: Outcome(outs=own * flag, outs_told=own)}.get(
            topic, Outcome(tie=flag)
        )
    if text in NO_ONE or (first is not None and read_whole(text) == (0 if first else seating.players)):
        return Outcome(told=everyone * (topic == WINNERS), tie=topic == WINNER)
    places = _places_in(cell, seating, first)
    if places is None:
        return UNCLEAR
    named = sum({1 << place for place in places})
    part = winners_in(cell, seating.names)[-1]
    label = seat_label(SHORT_FORMS.get(part.lower(), part), seating.names)
    whose = named or own
    return {
        TIES: Outcome(tie=True),
        NOBODY: Outcome(tie=True),
        ALL_OUT: Outcome(outs=everyone, outs_told=everyone),
        WINS: Outcome(whose, everyone if named else own, unclear=not whose),
        LOSSES: Outcome(0, whose, unclear=not whose),
        BUSTS: Outcome(outs=whose, outs_told=whose, unclear=not whose),
    }.get(label.topic or WINS * bool(named), UNCLEAR)
