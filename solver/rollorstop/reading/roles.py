"""Each column of a table gets its role here, once, from the first rule that claims it."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace

from rollorstop.evidence.claims import BUSTS, WINS
from rollorstop.evidence.claims import TIES as TIED
from rollorstop.game.limits import LIMITS
from rollorstop.game.ties import TIES
from rollorstop.reading.cells import CellError, counts_up, is_value, read_entry, rises
from rollorstop.reading.given import Given, highest_bust
from rollorstop.reading.outcomes import FLAGS
from rollorstop.reading.prose import FIRST_WORD
from rollorstop.reading.siblings import names_among
from rollorstop.reading.tables.table import SAMPLE_ROWS, Table
from rollorstop.reading.vocabulary import (
    GAMES,
    MEASURED,
    PLAYER,
    PLAYERS,
    RIVALS,
    ROUND,
    ROUNDS,
    RUN,
    SEAT,
    SWEPT,
    THRESHOLD,
    THROW,
    TOTAL,
    UNITS,
    UNKNOWN,
    WINNER,
    Label,
    Seat,
    label_of,
    meaning,
)

# The roles, beside ROUND, SEAT and WINNER.
BLANK = "blank"
SETTING = "setting"  # says what was played
FINAL = "final"  # in a log, says how a seat's turns ended
FLAG = "flag"  # in a log, says whether a seat won, or whether it went out
THROWS = "throws"  # in a log, counts a turn's throws
KEY = "key"  # in a summary, says what each row is about
FIGURE = "figure"

FEW_ROWS = 20  # more than a summary by seat or by measure has
_SMALL = set("0123456")  # the cells of a column of throws or winners


@dataclass
class Columns:
    """A table, with a label for each column, and the roles given so far."""

    table: Table
    labels: list[Label]
    roles: dict[int, str] = field(default_factory=dict)

    def having(self, *roles: str) -> list[int]:
        """Return the columns with one of these roles, from the left."""
        return sorted(column for column, role in self.roles.items() if role in roles)

    def free(self, *topics: str | None) -> list[int]:
        """Return the columns that have no role yet, or those of them with one of these topics."""
        free = (column for column in range(len(self.labels)) if column not in self.roles)
        return [column for column in free if not topics or self.labels[column].topic in topics]

    def plain(self, *topics: str | None) -> list[int]:
        """Return the free columns with one of these topics whose headings have no seat, number or name."""
        return [column for column in self.free(*topics) if self.labels[column].is_plain]

    @property
    def is_swept(self) -> bool:
        """Whether the settings tell the rows apart. Those of one run's seats mostly do not."""
        return any(len(set(self.table.columns[column])) > 1 for column in self.having(SETTING))


def columns_of(table: Table, given: Given) -> Columns:
    """Return a table's columns with their roles: those of a log if it has finals or winners, else of a summary."""
    columns = _Roles(table, given)
    if not columns.is_counted:
        columns.give({BLANK: columns.blank, ROUND: columns.numbering, SETTING: columns.settings, SEAT: columns.seat})
        columns.give({WINNER: columns.winners, FINAL: columns.finals, FLAG: columns.flags, THROWS: columns.throws})
    if not columns.having(FINAL, WINNER):
        columns.roles.clear()
        columns.give({BLANK: columns.blank, SETTING: columns.runs_and_settings, SEAT: columns.seat, KEY: columns.key})
        columns.give({BLANK: columns.index})
    columns.give({FIGURE: columns.free})
    return columns


class _Roles(Columns):
    """The rules for roles. Each returns the free columns that it claims, judged by the table's first rows."""

    def __init__(self, table: Table, given: Given) -> None:
        super().__init__(table, list(map(label_of, table.header)))
        self._cells = table.columns
        self._height = len(table.sample)
        self._highest = highest_bust(replace(given.rules, target=given.target or LIMITS["target"]))
        # What `_label` needs to know of a column's neighbours.
        self._names = names_among(table.header)
        self._named = [each for each in self.free(None) if self.labels[each].name and self._holds_finals(each)]
        self._lacks_threshold = given.has_k and not self.free(THRESHOLD)
        winners = (self._cells[column] for column in self.plain(WINNER) if sum(map(bool, table.header)) <= 2)
        self._lists_winners = any(len(set(cells)) == self._height > 1 for cells in winners)  # once, beside one figure
        is_histogram = (
            self.plain(TOTAL) and not self.free(ROUND, RUN, *MEASURED) and meaning("count") not in self.labels
        )
        self._counts = set(self.free(GAMES, ROUNDS)) - set(self.index()) if is_histogram or self._lists_winners else ()
        self.labels = list(map(self._label, self.free()))

    def give(self, rules: dict[str, Callable[[], Iterable[int]]]) -> None:
        """Give each of these roles in turn."""
        for role, rule in rules.items():
            self.roles |= dict.fromkeys(rule() if self.free() else [], role)

    def _label(self, column: int) -> Label:
        """Return a column's label. Its cells and its neighbours settle a heading that may mean two things."""
        label = self.labels[column]
        heading = self.table.header[column]
        cells = self._cells[column]
        if label.topic == TIED and cells[0].lower() in TIES:
            return meaning("tie_rule")
        if column in self._counts:
            return meaning("count")
        if label.topic == "dice" and len(set(cells)) > 2:
            return meaning(THROW)
        if (word := FIRST_WORD.match(heading)) and word[1] in self._names:
            return label_of(heading[word.end() :]) | Label(name=word[1])
        left = self.labels[column - 1] if column else label
        if label in (meaning("rate"), meaning("%")) and left.topic in MEASURED:  # as in "Wins, %"
            return left | label
        if label.is_plain and UNKNOWN not in label.ideas and self._plays_like_a_name(column):
            return Label(name=heading)
        if column == 0 and label.name and self._lacks_threshold and len(cells) > 1 and rises(cells):
            return meaning(THRESHOLD)
        return label

    def _plays_like_a_name(self, column: int) -> bool:
        """Return whether a column has turns like those under some name beside it, so that its heading is a name too."""
        own = set(self._cells[column])
        if self._height < FEW_ROWS or own <= _SMALL or not self._holds_finals(column):
            return False
        others = (set(self._cells[each]) for each in self._named)
        is_alike = any(len(own & other) > max(2, len(own | other) / 2) for other in others)
        return is_alike and not self._repeats(column, self._named)

    @property
    def is_counted(self) -> bool:
        """Whether some column holds counts or rates, as no log's does."""
        labels = (label for label in self.labels if label.seat is None and not label.name)
        is_titled = label_of(self.table.title).topic in (*MEASURED, *SWEPT) and not any(self.table.header)
        return is_titled or any(label.ideas & UNITS and THROW not in label.ideas for label in labels)

    def blank(self) -> list[int]:
        """Return the empty columns that are no player's. A player's would have its turns missed."""
        nobodys = (c for c in self.free() if self.labels[c].topic or not self.table.header[c])
        return [column for column in nobodys if self.labels[column].seat is None and not any(self._cells[column])]

    def index(self) -> list[int]:
        """Return the first of several columns if it counts up, and its heading does not say otherwise."""
        first = min(set(range(len(self.labels))) - set(self.having(BLANK, ROUND)))
        label = self.labels[first]
        may_number = label.whose is None and first in self.free(None, GAMES, ROUNDS)
        fewest = 3 if label.name or not any(self.table.header) else 2  # rows, for counting up to be no accident
        is_index = may_number and self._height >= fewest and counts_up(self._cells[first][:FEW_ROWS])
        return [first] if is_index and first < len(self.labels) - 1 else []

    def numbering(self) -> list[int]:
        """Return the columns that number a log's rounds and matches."""
        return self.plain(ROUND, RUN) + self.index()

    def settings(self) -> list[int]:
        """Return the columns that say what was played. One headed players may list them instead."""

        def lists_players(column: int) -> bool:
            cells = self._cells[column]
            is_a_list = len(cells) > 1 and (counts_up(cells) or not cells[0].isdecimal())
            return self.labels[column].topic == PLAYERS and is_a_list

        return [column for column in self.free() if self.labels[column].is_setting and not lists_players(column)]

    def runs_and_settings(self) -> list[int]:
        """Return the settings of a summary. There, rounds that count up are runs, and a mean's count is games."""
        if meaning("mean") in self.labels:
            self.labels = [meaning(GAMES) if label == meaning("count") else label for label in self.labels]
        for column in self.plain(ROUND) + [column for column in self.index() if self.labels[column].topic]:
            self.labels[column] = meaning(RUN if counts_up(self._cells[column]) else GAMES)
        return self.settings()

    def seat(self) -> list[int]:
        """Return the column that gives each row's seat, by number if one does. Beside a Dealer's, there is none."""
        if any(self.labels[column].seat in RIVALS for column in self.free(None, TOTAL)):
            return []
        columns = self.plain(SEAT, PLAYERS)
        return [column for column in columns if counts_up(list(dict.fromkeys(self._cells[column])))][:1] or columns[-1:]

    def winners(self) -> list[int]:
        """Return the columns that say who took each round. One headed result or outcome may hold totals instead."""
        has_rounds = bool(self.having(ROUND))
        is_short = self._height < FEW_ROWS and not has_rounds
        if self._height == 1 or self._lists_winners or (is_short and self.free(*MEASURED)):
            return []
        seats = {str(seat) for seat in range(sum(label.seat is not None for label in self.labels) + 1)}
        results = [
            column
            for column in self.plain(TOTAL)
            if self.table.header[column].lower() in ("result", "outcome")
            and ({"1", "2"} <= set(self._cells[column]) <= seats or not all(map(is_value, self._cells[column])))
        ]
        return self.plain(WINNER) + ([] if is_short and len(self.free()) < 3 else results)

    def finals(self) -> list[int]:
        """Return the columns that say how the turns ended, if the table is a log."""
        columns = self._by_seat()
        for seat in self.having(SEAT):  # where the seats come round again, a row is a turn or a throw
            comes_again = len(set(self._cells[seat])) < self._height
            columns = (self.plain(TOTAL) or self.plain(THROW))[-1:] if comes_again else []
        is_long = self._height == SAMPLE_ROWS  # too long for a summary, whatever its cells
        if self.table.page.is_behind and not any(self.table.header):
            return []
        if not (is_long or (all(map(self._holds_finals, columns)) and self._is_log(columns))):
            return []
        for column in columns:
            self.labels[column] = self.labels[column]._replace(seat=self._whose(column))
        return columns

    def _by_seat(self) -> list[int]:
        """Return a column for each seat. Siblings go together: numbered seats, else names, else a lone total."""
        found: dict[Seat, int] = {}
        for column in self.free(TOTAL) + self.free(None, SEAT, ROUND):
            if not self.labels[column].ideas & UNITS:
                found.setdefault(self._whose(column), column)
        numbered = [column for seat, column in found.items() if isinstance(seat, int) or seat in (*RIVALS, PLAYER)]
        named = [column for seat, column in found.items() if seat and any(map(is_value, self._cells[column]))]
        named = [c for c in named if self.table.header[c].lower() != "max" or not self._repeats(c, named)]
        lone = [found[None]] if None in found else self.plain(THROW)[-1:] if self.having(ROUND) else []
        return numbered or (named if len(named) > 1 or not lone else lone)

    def _whose(self, column: int) -> Seat:
        """Return the seat of a column of finals, or None for a lone player's."""
        label = self.labels[column]
        if label.whose is not None:
            return label.whose
        if SEAT in label.ideas and label.ideas <= {SEAT, TOTAL} and not label.name:
            return PLAYER
        return label.name or None if label.topic == TOTAL else self.table.header[column] or f"column {column + 1}"

    def _repeats(self, column: int, siblings: list[int]) -> bool:
        """Return whether a column only ever repeats a sibling's total, as the round's best does."""
        others = zip(*(self._cells[each] for each in siblings if each != column), strict=True)
        pairs = zip(self._cells[column], others, strict=False)
        return self._height >= 10 and all(own in (*rest, "0") for own, rest in pairs)

    def _holds_finals(self, column: int) -> bool:
        """Return whether most cells are totals, and not counts or rates. What is neither is refused later."""

        def is_final(cell: str) -> bool:
            try:
                return read_entry(cell).total <= self._highest
            except CellError:
                return not is_value(cell) or "-" in cell or "#" in cell

        cells = self._cells[column][:50]
        return sum(map(is_final, cells)) > 0.8 * len(cells)

    def _is_log(self, finals: list[int]) -> bool:
        """Return whether the table has a column of rounds, or else several rows with no counts and no key."""
        if any(self.labels[column].topic == ROUND for column in self.having(ROUND)):
            return True
        first = min(set(range(len(self.labels))) - set(self.having(BLANK)))
        others = set(self.free()) - {*finals, *self.free(*MEASURED, THROW)}
        is_histogram = self.labels[first] == meaning(TOTAL) and others and not self.having(WINNER)
        has_key = is_histogram or not (first in finals or self.having(ROUND, SEAT))
        return self._height > 1 and not has_key and all(map(self._holds_flags, self.free(*MEASURED)))

    def _holds_flags(self, column: int) -> bool:
        """Return whether each cell says yes or no."""
        return all(cell.lower() in FLAGS for cell in self._cells[column])

    def flags(self) -> list[int]:
        """Return the columns that say whether a seat won, or went out."""
        return [c for c in self.free(BUSTS, WINS) if "point" not in self.labels[c].ideas and self._holds_flags(c)]

    def throws(self) -> list[int]:
        """Return the columns that count a turn's throws."""
        counting = (c for c in self.free(THROW) if re.search("rolls|throws|count", self.table.header[c].lower()))
        return [column for column in counting if all(map(str.isdecimal, self._cells[column]))]

    def key(self) -> list[int]:
        """Return the column that says what a summary's rows are about: what is counted, or else the first."""
        if len(self.labels) == 1:
            return []
        if self._height > 1 and (counted := self.plain(TOTAL, WINNER)) and not self.free(*MEASURED):
            return counted[:1]
        index = self.index()
        first, *figures = [column for column in self.free() if column not in index] or index
        label = self.labels[first]
        words = [cell for cell in self._cells[first] if not is_value(cell)]
        if figures and words and label.seat is None:
            if label.topic in MEASURED:
                return [first] if len(words) == self._height else []
            return [first] if not self.having(SEAT) or any(label_of(cell).topic in MEASURED for cell in words) else []
        if self.having(SEAT):
            return []
        if index:
            return [] if self.is_swept else index
        leads = all(column > first for column in self.having(SETTING)) and self._height > 1
        is_bare = label.topic in (None, TOTAL) and label.whose is None
        return [first] if figures and leads and is_bare and not label.ideas & UNITS else []
