"""A figure is a number of a summary, or a setting that says what was played, with its label and its place."""

from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property

from rollorstop.evidence.run import Unchecked
from rollorstop.files.section import UNCALCULATED, Place
from rollorstop.reading.cells import NEVER_CALCULATED, Numeral, read_numeral, read_whole
from rollorstop.reading.labels import THRESHOLD, Label, Seat
from rollorstop.reading.refusals import NoMeaningError
from rollorstop.text import shown

Key = tuple[str, Seat | None]  # a setting's topic, and for a threshold the seat that it is named for
Settings = dict[Key, "Figure"]


@dataclass(frozen=True, eq=False)
class Figure:
    """Some `text` at a place, with the `words` that label it. Each step of the reader fills in its own fields."""

    place: Place
    words: str
    label: Label
    text: str
    total: int | None = None  # that a histogram counts
    owner: str = ""  # the words in place of its row's seat, which may be a name
    # From `summary`:
    settings: Settings = field(default_factory=dict)  # of its row, and of the lines above
    part: object = None  # its table, or its row if that is a run. A line may repeat a figure, but another part does not
    # From `units`:
    games: int = 0
    number: Fraction = Fraction(0)
    step: Fraction = Fraction(1)  # of its last digit

    @cached_property
    def numeral(self) -> Numeral:
        """The number in a result."""
        if numeral := read_numeral(self.text):
            return numeral
        problem = f"{shown(self.text) if self.text else 'an empty cell'} is no count, rate or mean"
        problem = f"under {shown(self.words)}, {NEVER_CALCULATED if self.text == UNCALCULATED else problem}"
        raise NoMeaningError(self.place, problem) if "(" in self.text else self.place.fault(problem)

    @property
    def key(self) -> Key:
        """What a setting is about."""
        return self.label.topic, self.label.seat if self.label.topic == THRESHOLD else None

    @property
    def value(self) -> int | str:
        """The whole number or the word in a setting."""
        return self.text.lower() if (number := read_whole(self.text)) is None else number

    def unchecked(self, why: str) -> Unchecked:
        """Return the entry that lists the figure as not checked."""
        return Unchecked(self.words, str(self.place), self.text, why)
