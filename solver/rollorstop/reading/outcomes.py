"""The cells that say how a round ended are read here: who took it, or who went out."""

import re
from functools import lru_cache
from typing import NamedTuple

from rollorstop.evidence.claims import ALL_OUT, BUSTS, LOSSES, NOBODY, TIES, WINS
from rollorstop.reading.cells import DASHES, read_whole
from rollorstop.reading.labels import WINNER, WINNERS, Names, seat_label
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
    """
    for between in (r"\s*(?:[,;&+/|]|\band\b)\s*", r"\s+"):
        parts = re.split(between, cell.strip("[]() "))
        if all(seat_label(part, names).seat is not None for part in parts):
            return parts
    return [cell]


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
    named = 0
    for part in winners_in(cell, seating.names):
        label = seat_label(SHORT_FORMS.get(part.lower(), part), seating.names)
        is_bare = isinstance(label.seat, int) and part[0].isdecimal()
        if label.seat is not None:
            index = (seating._replace(first=first or 0) if is_bare else seating).place_of(label.seat)
            if not 0 <= index < seating.players or (is_bare and first is None):
                return UNCLEAR
            named |= 1 << index
    whose = named or own
    return {
        TIES: Outcome(tie=True),
        NOBODY: Outcome(tie=True),
        ALL_OUT: Outcome(outs=everyone, outs_told=everyone),
        WINS: Outcome(whose, everyone if named else own, unclear=not whose),
        LOSSES: Outcome(0, whose, unclear=not whose),
        BUSTS: Outcome(outs=whose, outs_told=whose, unclear=not whose),
    }.get(label.topic or WINS * bool(named), UNCLEAR)
