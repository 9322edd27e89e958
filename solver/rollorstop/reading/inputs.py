"""Three inputs other than a simulator's file become a study here: `wins` and `busts`, a function, and a scoresheet."""

import inspect
from collections.abc import Callable, Iterable, Mapping, Set
from contextlib import suppress
from dataclasses import replace
from numbers import Integral, Rational, Real
from typing import cast

import numpy as np
from more_itertools import all_equal, chunked, take

from rollorstop.errors import BadFileError, BadValueError
from rollorstop.evidence.claims import BUSTS, WINS
from rollorstop.evidence.run import Run, Study
from rollorstop.evidence.tally import Tally
from rollorstop.evidence.variant_tally import tally_of
from rollorstop.files.section import Place, Section
from rollorstop.files.source import Source
from rollorstop.game.checks import checked_order
from rollorstop.game.limits import LIMITS
from rollorstop.game.match import Match
from rollorstop.game.rules import has_draws, house_changes
from rollorstop.game.scoresheet import checked_scores
from rollorstop.meter import Size, charge, metered
from rollorstop.progress import tracked
from rollorstop.reading.cells import CellError, read_numeral
from rollorstop.reading.figure import Figure
from rollorstop.reading.labels import Label
from rollorstop.reading.logs.turns import BATCH_ROWS, NO_TURN_HINT, entry_reader, logged_turns
from rollorstop.reading.options import Options
from rollorstop.reading.sheets.scoresheet import read_scoresheet
from rollorstop.reading.sheets.title import Title
from rollorstop.reading.summaries.runs import add_runs
from rollorstop.reading.summaries.summary import Summary
from rollorstop.text import counted, shown

PlayRound = Callable[[], object]

USUAL_GAMES = 20_000  # bring the margin under 2 percentage points, in a fraction of a second
TURN = 20  # operations at the least, for a function to play one turn and for its total to be counted
MOST_ROUNDS = 200_000  # on a scoresheet: a program's log may have players for columns too, but a sheet is read whole


def listed_study(wins: Iterable[object] | None, busts: Iterable[object] | None, options: Options) -> Study:
    """Return what the arguments `wins` and `busts` say."""
    if options.in_match and busts is not None:
        raise BadValueError("`busts` cannot be checked in a match: leave it out, or leave out `rounds` and `first_to`")
    lists = [
        _figures(name, values, options.seat or 1)
        for name, values in ((WINS, wins), (BUSTS, busts))
        if values is not None
    ]
    if len(set(map(len, lists))) > 1 or not all(lists):
        raise BadValueError("`wins` and `busts` take one value for each seat")
    study = Study()
    summary = Summary(options, study)
    summary.results = [figure for figures in lists for figure in figures]
    add_runs(summary, replace(options, players=options.players or len(lists[0])), study)
    return study


def _figures(name: str, values: object, first_seat: int) -> list[Figure]:
    """Return the figures in an argument that has one for each seat."""
    figures = []
    for seat, value in enumerate(take(LIMITS["players"] + 1, checked_order(name, values)), first_seat):
        text = _text(value)
        if not (numeral := read_numeral(text)):
            raise BadValueError(f"`{name}` takes counts, rates or percentages, one for each seat, not {shown(value)}")
        zero = "0" * (bool(numeral.thousands) and "." in text)  # here a point is always a decimal point
        figures.append(Figure(Place(Section(f"`{name}`", "")), name, Label(name, seat), text + zero))
    return figures


def _text(value: object) -> str:
    """Return a number as Python prints it, and a fraction in all the digits of a float."""
    if isinstance(value, str):
        return value
    if not isinstance(value, Real) or value < 0 or not value < 10**30:
        return ""
    return f"{float(value):.15f}" if isinstance(value, Rational) and not isinstance(value, Integral) else str(value)


def played_study(play_round: PlayRound, options: Options) -> Study:
    """Return what a function's rounds show. An error of its own is passed on as it is."""
    name = getattr(play_round, "__name__", "")
    name = f"{name}()" if name.isidentifier() else "the function"
    if options.in_match:
        raise BadValueError(f"{name} plays one round: leave out `rounds` and `first_to`, or give a log of the matches")
    _check_takes_nothing(play_round, name)
    options.check_complete(name)
    games = options.games or USUAL_GAMES
    tally = None
    size = Size(TURN * games * (options.players or 1))
    with metered(f"playing {counted(games, 'round')}", size, lambda: "fewer `games`"):
        for numbers in tracked(chunked(range(1, games + 1), BATCH_ROWS), "rounds"):
            rounds = [_cells(play_round(), name) for _ in numbers]
            tally = tally or tally_of(options.setup_for(options.players or max(map(len, rounds))), name, "round")
            players = tally.setup.rules.players
            if options.variant:  # the last seats may get no turn
                rounds = [totals + [""] * (players - len(totals)) for totals in rounds]
            if counts := set(map(len, rounds)) - {players}:
                hint = "" if options.variant or all_equal(map(len, rounds)) else f". {NO_TURN_HINT}"
                raise BadValueError(
                    f"{name} returned {counted(min(counts), 'total')}, but `players` is {players}: "
                    f"return one for each{hint}"
                )
            charge(TURN * len(rounds) * players)
            try:
                columns = list(zip(*rounds, strict=True))
                logged = logged_turns(tally, numbers, columns, entry_reader(tally.setup.variant))
            except CellError as error:
                raise BadValueError(f"{name} must return each seat's last total, but {error}") from None
            tally.add(logged.rotated(tally.rounds) if options.by_player else logged)
    assert tally
    return Study(name, [Run.of_log(tally, {}, options.by_player)], [f"The rounds are those that {name} played."])


def _check_takes_nothing(play_round: PlayRound, name: str) -> None:
    """Raise BadValueError if a function needs arguments."""
    try:
        with suppress(ValueError):  # one that is built in may have no signature
            inspect.signature(play_round).bind()
    except TypeError:
        raise BadValueError(f"{name} must need no arguments: give it in a lambda that passes them") from None


def _cells(returned: object, name: str) -> list[str]:
    """Return the totals of one round as a log would have them. A lone player's may come as a bare number."""
    if returned is None or isinstance(returned, str | bytes | Mapping | Set):
        raise BadValueError(f"{name} must return a list of each seat's last total, not {shown(returned)}")
    is_listed = isinstance(returned, Iterable) and getattr(returned, "ndim", None) != 0  # an array may be one number
    totals = take(LIMITS["players"] + 1, cast(Iterable[object], returned)) if is_listed else [returned]
    if not totals:
        raise BadValueError(f"{name} must return a list of each seat's last total, not an empty one")
    return list(map(str, totals))


def sheet_study(source: Source, title: Title | None, options: Options, rotate: bool) -> Study:
    """Return what a scoresheet shows. Each round is a game, or in a match the whole sheet is one."""
    if options.variant:
        raise BadValueError("a scoresheet is read as the plain game: for a variant, log the rounds in order of play")
    if title:
        told = house_changes(options.rules) | {"target": options.target, "players": options.players, "rotate": rotate}
        title.check({**options.match, **told})
        rules = title.match.rules
        options = replace(options, rules=rules, target=rules.target, players=rules.players)
    options.check_complete("a scoresheet")
    if options.in_match and has_draws(options.rules):
        raise BadValueError("under `ties` playoff a scoresheet is checked by round: leave out `rounds` and `first_to`")
    if options.match["scores"] is not None:
        raise BadValueError("a scoresheet starts with round 1: leave out `scores` and `round`")
    sheet = read_scoresheet(source, title, options.rules, options.players, MOST_ROUNDS)
    setup = options.setup_for(len(sheet.names))
    match = setup.match or Match(setup.rules, len(sheet.rounds), rotate=rotate)
    checked_scores(match, sheet)  # for its refusals
    by_seat = []
    has_own_order = False
    for round, row in enumerate(sheet.rounds):
        seating = list(row.order) or match.seating(round)
        has_own_order |= seating != match.seating(round)
        if has_own_order and setup.match:
            raise BadFileError(f"{row.where}: the players roll in an order of their own, which no match has")
        by_seat.append([row.entries[player] for player in seating])
    tally = Tally(setup, source.name, row_word="round")
    rounds = range(1, len(by_seat) + 1)
    logged = logged_turns(tally, rounds, list(zip(*by_seat, strict=True)), lambda entry: entry)
    tally.add(logged._replace(numbers=np.arange(len(rounds))) if setup.match else logged)
    if tally.misended:
        raise BadFileError(
            f"{source.name}: a sheet is one match, but its {counted(len(rounds), 'round')} do not end as `rounds` and "
            "`first_to` say: make them agree, or leave those out"
        )
    options.check_games(source.name, tally.games)
    start = "goes round" if rotate else "stays with the first player"
    order = "The order of play is that of the lines." if has_own_order else f"The start {start}."
    return Study(source.name, [replace(Run.of_log(tally, {}, rotate), is_sheet=True)], [sheet.reading, order])
