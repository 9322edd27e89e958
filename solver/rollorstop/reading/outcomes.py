"""The cells of a log that say how a round ended: who took it, or who went out."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from rollorstop.reading.vocabulary import SEAT, SEAT_MENTION, Label, Seat, label_of
from rollorstop.verification.claims import ALL_OUT, BUSTS, LOSSES, NOBODY, TIES, WINS

NO_ONE = ("", "none", "null", "nan", "na", "-", "[]", "()")
FLAGS = {"1": True, "1.0": True, "true": True, "yes": True, "0": False, "0.0": False, "false": False, "no": False}


class Outcome(NamedTuple):
    """What a cell says, in sets of seats: who scored, of those that it `told` of, and the same for going out."""

    winners: int = 0
    told: int = 0
    tie: bool = False
    outs: int = 0
    outs_told: int = 0
    unclear: bool = False


class Roster(NamedTuple):
    """How a log names its seats."""

    places: Mapping[Seat, int]  # by the names and numbers in its header
    first: int  # the number that stands for seat 1 where a cell has a bare number
    lists_ties: bool  # some cell names several winners, so that a code for nobody is not one for a tie

    @property
    def everyone(self) -> int:
        return (1 << len(self.places)) - 1

    def outcome(self, heading: Label, seat: int | None, cell: str) -> Outcome:
        """`seat` is the column's own, if its heading names one."""
        if labelled := re.match(r"(?i)winners? ?[:=] ?", cell):
            heading, cell = label_of("winner"), cell[labelled.end() :]
        own, text = 1 << (seat or 0), cell.lower()
        if heading.topic in (WINS, BUSTS) and text in FLAGS:
            flag = own if FLAGS[text] else 0
            return Outcome(flag, own) if heading.topic == WINS else Outcome(outs=flag, outs_told=own)
        if text in NO_ONE:
            return Outcome(0, self.everyone) if "winner" in heading.ideas else Outcome()
        if text in ("-1", "-1.0") or (text in ("0", "0.0") and self.first == 1):
            return Outcome(0, self.everyone) if self.lists_ties else Outcome(tie=True)
        named, rest = self._named(cell)
        words = label_of(rest)
        topic = None if words.topic in (SEAT, "winner") else words.topic
        if named is None or words.name or topic not in (None, WINS, LOSSES, BUSTS, TIES, NOBODY, ALL_OUT):
            return Outcome(unclear=True)
        named |= own if SEAT in words.ideas and "Player" in self.places else 0
        return {
            TIES: Outcome(tie=True),
            NOBODY: Outcome(0, self.everyone),
            ALL_OUT: Outcome(outs=self.everyone, outs_told=self.everyone),
            BUSTS: Outcome(outs=named or own, outs_told=named or own),
            LOSSES: Outcome(0, named or own),
        }.get(topic or WINS) or (Outcome(named, self.everyone) if named else Outcome(own, own, unclear=not topic))

    def _named(self, cell: str) -> tuple[int | None, str]:
        """The seats that a cell names, or None if one of them is not at the table, and its other words."""
        seats: list[int | None] = []

        def noted(seat: int | None) -> str:
            seats.append(seat if seat in range(len(self.places)) else None)
            return " "

        def mentioned(found: re.Match[str]) -> str:
            seat = label_of(found[0]).seat
            numbered = any(isinstance(each, int) for each in self.places) or not isinstance(seat, int)
            return noted(self.places.get(seat) if numbered or not isinstance(seat, int) else seat - self.first)

        for name in sorted(
            (seat for seat in self.places if isinstance(seat, str) and seat != "Player"), key=len, reverse=True
        ):
            cell = re.sub(rf"(?i)(?<![^\W_]){re.escape(name)}(?![^\W_])", lambda _: noted(self.places[name]), cell)  # noqa: B023
        cell = re.sub(
            r"\d{1,9}(?:\.0\b)?",
            lambda found: noted(int(float(found[0])) - self.first),
            SEAT_MENTION.sub(mentioned, cell),
        )
        return None if None in seats else sum({1 << seat for seat in seats if seat is not None}), cell
