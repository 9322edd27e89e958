"""The cells of a log or a scoresheet that say how a round ended are read here: who took it, or who went out."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from rollorstop.evidence.claims import ALL_OUT, BUSTS, LOSSES, NOBODY, TIES, WINS
from rollorstop.reading.vocabulary import PLAYER, SEAT, SEAT_MENTION, WINNER, Label, Seat, label_of

NO_ONE = ("", "none", "null", "nan", "na", "-", "[]", "()")
STILL_IN = ("ok", "safe", "stand", "stood", "stop", "stopped", "hold", "held", "in")
SHORT_FORMS = {"w": "win", "l": "loss"} | dict.fromkeys(["d", "t", "both", "all", "everyone"], "tie")
FLAGS = {"1": True, "1.0": True, "true": True, "yes": True, "0": False, "0.0": False, "false": False, "no": False}


class Outcome(NamedTuple):
    """What a cell says, in bit masks of seats: the `winners` among those that it `told` of, and the same for `outs`."""

    winners: int = 0
    told: int = 0
    tie: bool = False
    outs: int = 0
    outs_told: int = 0
    unclear: bool = False


class Roster(NamedTuple):
    """How a file names its seats."""

    order: Mapping[Seat, int]  # each seat's place, by the names and numbers in the header
    first: int = 1  # the number that stands for seat 1 where a cell has a bare number
    lists_ties: bool = True  # a tie names all its winners, so that a code for nobody is not one for a tie

    @property
    def everyone(self) -> int:
        """The mask of all seats."""
        return sum({1 << index for index in self.order.values()})

    def outcome(self, cell: str, heading: Label, seat: int | None = None) -> Outcome:
        """Return what a cell says. The `seat` is the column's own, if its heading names one."""
        cell, is_labelled = re.subn(r"(?i)^winners? ?[:=] ?", "", cell)
        own = 1 << (seat or 0)
        text = cell.lower()
        nobody = Outcome(0, self.everyone)
        if seat is not None and text in FLAGS:
            flag = own * FLAGS[text]
            return Outcome(outs=flag, outs_told=own) if heading.topic == BUSTS else Outcome(flag, own)
        if text in NO_ONE:
            return nobody if (is_labelled or WINNER in heading.ideas) and seat is None else Outcome()
        if text.removesuffix(".0") in ("-1", str(self.first - 1)):
            return nobody if self.lists_ties else Outcome(tie=True)
        named, rest = self._named(cell)
        if rest.lower() in STILL_IN and (seat is not None or len(self.order) == 1):
            return Outcome(outs_told=own)
        words = label_of(SHORT_FORMS.get(rest.lower(), rest))
        if named is None or words.name:
            return Outcome(unclear=True)
        if SEAT in words.ideas and PLAYER in self.order:
            named |= own
        if named and words.topic in (None, SEAT, WINNER, WINS):
            return Outcome(named, self.everyone)
        return {
            WINS: Outcome(own, own),
            TIES: Outcome(tie=True),
            NOBODY: nobody,
            ALL_OUT: Outcome(outs=self.everyone, outs_told=self.everyone),
            BUSTS: Outcome(outs=named or own, outs_told=named or own),
            LOSSES: Outcome(0, named or own),
        }.get(words.topic or "", Outcome(unclear=True))

    def _named(self, cell: str) -> tuple[int | None, str]:
        """Return the seats that a cell names, or None if one of them is not at the table, and its other words."""
        names = {seat.lower(): index for seat, index in self.order.items() if isinstance(seat, str) and seat != PLAYER}
        longest_first = "|".join(map(re.escape, sorted(names, key=len, reverse=True))) or "(?!)"
        is_numbered = any(isinstance(seat, int) for seat in self.order)
        indices = set()
        for pattern in (rf"(?<![^\W_])(?:{longest_first})(?![^\W_])", SEAT_MENTION.pattern, r"\d{1,9}(?:\.0\b)?"):
            for mention in re.finditer(pattern, cell, re.IGNORECASE):
                _, seat, number, _ = label_of(mention[0])
                by_number = isinstance(seat, int | None) and (seat is None or not is_numbered)
                index = int(seat or number or 0) - self.first if by_number else self.order.get(seat, -1)
                indices.add(names.get(mention[0].lower(), index))
            cell = re.sub(pattern, " ", cell, flags=re.IGNORECASE)
        return sum(1 << index for index in indices) if indices <= {*self.order.values()} else None, cell
