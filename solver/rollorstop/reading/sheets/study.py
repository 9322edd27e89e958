"""A scoresheet becomes a study here, with each turn put in its seat."""

from dataclasses import replace

import numpy as np

from rollorstop.errors import BadFileError, BadValueError, RollOrStopError
from rollorstop.evidence.run import Run, Study
from rollorstop.evidence.tally import Tally
from rollorstop.game.match import Match
from rollorstop.game.scoresheet import check_scorable, checked_scores
from rollorstop.reading.given import Given
from rollorstop.reading.logs.turns import logged_turns
from rollorstop.reading.sheets.scoresheet import read_scoresheet
from rollorstop.reading.source import Source
from rollorstop.text import counted

MOST_ROUNDS = 200_000  # a program's log may have players for columns too, but a sheet is read whole
LONGEST_TRIED = 100_000  # characters in a file that is tried as a scoresheet unasked


def is_a_scoresheet(source: Source, given: Given) -> bool:
    """Return whether a short file can be read as the scoresheet of several players."""
    if sum(len(page.text) for page in source.pages) > LONGEST_TRIED:
        return False
    try:
        return sheet_study(source, given, rotate=True).runs[0].setup.rules.players > 1
    except RollOrStopError:
        return False


def sheet_study(source: Source, given: Given, rotate: bool) -> Study:
    """Return what a scoresheet shows. Each round is a game, or in a match the whole sheet is one."""
    check_scorable(given.rules)
    given.check_complete("a scoresheet")
    if given.match["scores"] is not None:
        raise BadValueError("a scoresheet starts with round 1: leave out `scores` and `round`")
    sheet = read_scoresheet(source, given.rules, given.players, MOST_ROUNDS)
    setup = given.setup_for(len(sheet.names))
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
    if given.games not in (None, tally.games):
        raise BadFileError(f"{source.name} has {counted(tally.games, 'game')}, but `games` says {given.games:,}")
    start = "goes round" if rotate else "stays with the first player"
    order = "The order of play is that of the lines." if has_own_order else f"The start {start}."
    return Study(source.name, [replace(Run.of_log(tally, {}), sheet_rotates=rotate)], [sheet.reading, order])
