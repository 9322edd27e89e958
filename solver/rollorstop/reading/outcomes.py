"""The cells of a log that say how a round ended: who took it, or who went out."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from rollorstop.reading.vocabulary import SEAT, SEAT_MENTION, Meaning, Seat, label_of
from rollorstop.verification.claims import ALL_OUT, BUSTS, LOSSES, NOBODY, TIES, WINS

NO_ONE = ("", "none", "null", "nan", "na", "-", "[]", "()")
STILL_IN = ("ok", "safe", "stand", "stood", "stop", "stopped", "hold", "held", "in")
SHORT_FORMS = {"w": "win", "l": "loss", "d": "tie", "t": "tie", "both": "tie"}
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

    def outcome(self, heading: Meaning, seat: int | None, cell: str) -> Outcome:
        """`seat` is the column's own, if its heading names one."""
        if labelled := re.match(r"(?i)winners? ?[:=] ?", cell):
            heading, cell = label_of("winner"), cell[labelled.end() :]
        own, text = 1 << (seat or 0), cell.lower()
        if seat is not None and text in FLAGS:
            flag = own if FLAGS[text] else 0
            return Outcome(outs=flag, outs_told=own) if heading.topic == BUSTS else Outcome(flag, own)
        if text in NO_ONE:
            return Outcome(0, self.everyone) if "winner" in heading.ideas and seat is None else Outcome()
        if text in ("-1", "-1.0") or (text in ("0", "0.0") and self.first == 1):
            return Outcome(0, self.everyone) if self.lists_ties else Outcome(tie=True)
        named, rest = self._named(cell)
        if rest.lower() in STILL_IN and (seat is not None or len(self.places) == 1):
            return Outcome(outs_told=own)
        rest = SHORT_FORMS.get(rest.lower(), rest)
        words = label_of(rest)
        topic = None if words.topic in (SEAT, "winner") else words.topic
        if named is None or words.name or topic not in (None, WINS, LOSSES, BUSTS, TIES, NOBODY, ALL_OUT):
            return Outcome(unclear=True)
        named |= own if SEAT in words.ideas and "Player" in self.places else 0
        if topic in (None, WINS):
            return Outcome(named, self.everyone) if named else Outcome(own, own) if topic else Outcome(unclear=True)
        return {
            TIES: Outcome(tie=True),
            NOBODY: Outcome(0, self.everyone),
            ALL_OUT: Outcome(outs=self.everyone, outs_told=self.everyone),
            BUSTS: Outcome(outs=named or own, outs_told=named or own),
            LOSSES: Outcome(0, named or own),
        }[topic or WINS]

    def _named(self, cell: str) -> tuple[int | None, str]:
        """The seats that a cell names, or None if one of them is not at the table, and its other words."""
        names = {
            seat.lower(): place for seat, place in self.places.items() if isinstance(seat, str) and seat != "Player"
        }
        longest_first = "|".join(map(re.escape, sorted(names, key=len, reverse=True))) or "(?!)"
        seats: list[int | None] = []

        def noted(found: re.Match[str]) -> str:
            label, is_numbered = label_of(found[0]), any(isinstance(seat, int) for seat in self.places)
            if found[0].lower() in names:
                seats.append(names[found[0].lower()])
            elif label.seat is not None and (is_numbered or isinstance(label.seat, str)):
                seats.append(self.places.get(label.seat))
            else:
                seats.append(int(label.seat or label.number or 0) - self.first)
            return " "

        for pattern in (rf"(?i)(?<![^\W_])(?:{longest_first})(?![^\W_])", SEAT_MENTION.pattern, r"\d{1,9}(?:\.0\b)?"):
            cell = re.sub(pattern, noted, cell, flags=re.IGNORECASE)
        known = {seat for seat in seats if seat is not None and 0 <= seat < len(self.places)}
        return sum(1 << seat for seat in known) if known == set(seats) else None, cell
