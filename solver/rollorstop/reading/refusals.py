"""Two refusals have a way in, which `way_in` fills in from the file and tries out before it suggests it."""

import re
import shlex
from collections.abc import Iterable

from rollorstop.errors import BadFileError
from rollorstop.files.section import Place

MATCH_LENGTH = "the length of a match, or `first_to`"

Value = int | tuple[str, ...] | None


class NoMeaningError(BadFileError):
    """Nothing says what some numbers are, so `columns` may help."""

    def __init__(self, place: Place, problem: str) -> None:
        super().__init__(place.says(problem))
        self.place = place
        self.problem = problem


class NeedsOptionError(BadFileError):
    """A file needs an `option`, which is then some `meaning`. The `value` is None where the file has no hint of it.

    Rows that need `columns` may need their names too.
    """

    def __init__(
        self, place: Place, problem: str, option: str, value: Value, meaning: str, and_names: tuple[str, ...] = ()
    ) -> None:
        self.place = place
        self.problem = problem
        self.option = option
        self.value = value
        self.meaning = meaning + (f"; and `names` {typed(and_names)}, in their order of play" if and_names else "")
        self.and_names = and_names
        super().__init__(f"{place}: {problem}: add {self.advice(value)}")

    def advice(self, value: Value) -> str:
        """Return the option as it is typed with this value, and what it means."""
        return f"`{self.option}` {typed(value) if isinstance(value, tuple) else value or 'N'}, {self.meaning}"


def asking_for_names(place: Place, names: Iterable[str]) -> NeedsOptionError:
    """Return the refusal of a file whose players go by name."""
    return NeedsOptionError(place, "a name does not tell the seat", "names", tuple(names), "in their order of play")


def asking_for_games(place: Place, problem: str, likely: int | None = None) -> NeedsOptionError:
    """Return the refusal of a file that does not show how many games it has."""
    return NeedsOptionError(place, problem, "games", likely, "the number of games that were played")


def typed(values: Iterable[str]) -> str:
    """Return a list as it is typed on a command line. Double quotes work in every shell, if nothing in them is special.

    >>> print(typed(["Ann", "Bob"]), typed(["Mary Ann", "Bob"]), typed(["$1"]))
    Ann,Bob "Mary Ann,Bob" '$1'
    """
    text = ",".join(values)
    if re.search(r'[$`\\!"]', text):
        return shlex.quote(text)
    return f'"{text}"' if re.search(r"[\s&|;<>()*?#~'\[\]{}]", text) else text
