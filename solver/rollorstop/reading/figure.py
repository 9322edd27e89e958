"""A figure is a number of a summary, with all that is known about it."""

from dataclasses import dataclass, field
from functools import cached_property

from rollorstop.evidence.run import Unchecked
from rollorstop.reading.numerals import Numeral, read_numeral, read_whole
from rollorstop.reading.tables.table import Place
from rollorstop.reading.vocabulary import PLAYERS, TARGET, THRESHOLD, Label, Seat
from rollorstop.text import shown

# Two owners of a figure that are no seat.
ALL_SEATS = "all seats"
SUM_OF_SEATS = "sum of the seats"

Key = tuple[str | None, Seat]  # a setting's topic, and the seat that it is named for
Settings = dict[Key, "Figure"]


@dataclass(eq=False)
class Figure:
    """A result, or a setting that says what was played. Each step of the reader fills in its own fields, once."""

    place: Place
    words: str  # that label it
    label: Label
    text: str
    column: str = ""  # its heading in a table
    # From `summary`:
    settings: Settings = field(default_factory=dict)  # of its row, and of the lines above
    block: str = ""  # the unknown words of a heading above, which may be a player's name
    part: int = 0  # of the file, in which each header starts a new one
    # From `meanings`:
    measure: str = ""
    seat: Seat = None
    total: int | None = None  # that a histogram counts
    # From `settings`:
    games: int = 0
    # From `units`:
    unit: str = ""
    series: tuple[object, int] = (None, 1)  # how it is written, and which of those in its row it is

    @property
    def about(self) -> tuple[str, Seat, int | None]:
        """What a result is about."""
        return self.measure, self.seat, self.total

    @property
    def is_swept(self) -> bool:
        """Whether a result is for some threshold."""
        return any(topic == THRESHOLD for topic, _ in self.settings)

    @cached_property
    def numeral(self) -> Numeral:
        """The number in a result."""
        if numeral := read_numeral(self.text):
            return numeral
        under = f" under {shown(self.words)}" if self.words else ""
        if not self.text:
            raise self.place.fault(f"the cell{under} is empty: give a count, a rate or a percentage")
        raise self.place.fault(f"{shown(self.text)}{under} is not a count, a rate or a percentage")

    @property
    def key(self) -> Key:
        """What a setting is about."""
        topic = self.label.topic
        return topic, None if topic in (TARGET, PLAYERS) or self.label.seat == ALL_SEATS else self.label.seat

    @property
    def value(self) -> int | str:
        """The whole number or the word in a setting."""
        return self.text.lower() if (number := read_whole(self.text)) is None else number

    def whole(self, what: str) -> int:
        """Return the number in a setting that gives `what`, such as "the target"."""
        if not (number := read_whole(self.text)):
            raise self.place.fault(f"{what} must be whole and from 1 up, not {shown(self.text)}")
        return number

    def unchecked(self, why: str) -> Unchecked:
        """Return the entry that lists the figure as not checked."""
        words = self.words.replace("_", " ") if " " in self.words else self.words
        return Unchecked(words, str(self.place), self.text, why)
