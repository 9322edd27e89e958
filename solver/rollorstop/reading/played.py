"""A user's function that plays one round is called again and again here, and its rounds become a study."""

import inspect
from collections.abc import Callable, Iterable, Mapping, Set
from contextlib import suppress
from typing import cast

from more_itertools import chunked, take

from rollorstop.errors import BadValueError
from rollorstop.evidence.run import Run, Study
from rollorstop.evidence.tally import Tally
from rollorstop.game.limits import LIMITS
from rollorstop.game.scoresheet import Entry
from rollorstop.meter import Size, charge, metered
from rollorstop.progress import tracked
from rollorstop.reading.cells import CellError, read_entry
from rollorstop.reading.given import Given
from rollorstop.reading.logs.turns import BATCH_ROWS, logged_turns
from rollorstop.text import counted, shown

PlayRound = Callable[[], object]

USUAL_GAMES = 20_000  # bring the margin under 2 percentage points, in a fraction of a second
TURN = 20  # operations at the least, for a function to play one turn and for its total to be counted


def played_study(play_round: PlayRound, given: Given) -> Study:
    """Return what a function's rounds show. An error of its own is passed on as it is."""
    name = getattr(play_round, "__name__", "")
    name = f"{name}()" if name.isidentifier() else "the function"
    if given.in_match:
        raise BadValueError(f"{name} plays one round: leave out `rounds` and `first_to`, or give a log of the matches")
    _check_takes_nothing(play_round, name)
    given.check_complete(name)
    games = given.games or USUAL_GAMES
    tally = None
    size = Size(TURN * games * (given.players or 1))
    with metered(f"playing {counted(games, 'round')}", size, lambda: "fewer `games`"):
        for numbers in tracked(chunked(range(1, games + 1), BATCH_ROWS), "rounds"):
            rounds = [_cells(play_round(), name) for _ in numbers]
            tally = tally or Tally(given.setup_for(given.players or len(rounds[0])), name, row_word="round")
            players = tally.setup.rules.players
            if counts := set(map(len, rounds)) - {players}:
                raise BadValueError(
                    f"{name} returned {counted(min(counts), 'total')}, but `players` is {players}: return one for each"
                )
            charge(TURN * len(rounds) * players)
            try:
                tally.add(logged_turns(tally, numbers, list(zip(*rounds, strict=True)), _entry))
            except CellError as error:
                raise BadValueError(f"{name} must return each seat's last total, but {error}") from None
    assert tally
    return Study(name, [Run.of_log(tally, {})], [f"The rounds are those that {name} played."])


def _check_takes_nothing(play_round: PlayRound, name: str) -> None:
    """Raise BadValueError if a function needs arguments."""
    try:
        with suppress(ValueError):  # one that is built in may have no signature
            inspect.signature(play_round).bind()
    except TypeError:
        raise BadValueError(f"{name} must need no arguments: give it in a lambda that passes them") from None


def _entry(cell: str) -> Entry:
    """Return one seat's total. A list in its place is not taken for throws, since it may hold all the totals."""
    if cell.startswith("["):
        raise CellError(f"one of them is the list {cell[:30]}")
    return read_entry(cell)


def _cells(returned: object, name: str) -> list[str]:
    """Return the totals of one round as a log would have them. A lone player's may come as a bare number."""
    if returned is None or isinstance(returned, str | bytes | Mapping | Set):
        raise BadValueError(f"{name} must return a list of each seat's last total, not {shown(returned)}")
    is_listed = isinstance(returned, Iterable) and getattr(returned, "ndim", None) != 0  # an array may be one number
    totals = take(LIMITS["players"] + 1, cast(Iterable[object], returned)) if is_listed else [returned]
    if not totals:
        raise BadValueError(f"{name} must return a list of each seat's last total, not an empty one")
    return list(map(str, totals))
