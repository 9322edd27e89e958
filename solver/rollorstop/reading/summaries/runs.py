"""The figures of a summary become runs here, each with its seats in order and its setup."""

from collections.abc import Sequence

from rollorstop.errors import BadFileError
from rollorstop.evidence.claims import ALONE, BEST, LOSSES, OF_A_TURN, OF_THE_TABLE, SHARE, TIES, WINS
from rollorstop.evidence.run import Run, Study
from rollorstop.reading.asking import LAYOUT, asking
from rollorstop.reading.cells import NO_VALUE
from rollorstop.reading.figure import ALL_SEATS, SUM_OF_SEATS, Figure, Settings
from rollorstop.reading.given import Given
from rollorstop.reading.numerals import read_numeral
from rollorstop.reading.prose import PROGRESS
from rollorstop.reading.seating import is_a_name, seated
from rollorstop.reading.summaries.counts import add_claims
from rollorstop.reading.summaries.meanings import measured
from rollorstop.reading.summaries.settings import check_unused, runs_of, with_games
from rollorstop.reading.summaries.summary import Summary
from rollorstop.reading.summaries.units import give_units
from rollorstop.reading.vocabulary import GAMES, MEASURED, PLAYER, PLAYERS, RIVALS, ROUND, TARGET, label_of
from rollorstop.text import listing, shown

OF_A_SEAT = {WINS, ALONE, LOSSES, BEST, SHARE}  # measures that are never the whole table's


def add_runs(name: str, summary: Summary, given: Given, study: Study) -> None:
    """Add the runs of a summary to a study. One that its log has too is joined to the log's."""
    logged = {run.setup: run for run in study.runs}
    figures = with_games(measured(summary.results, given, study), summary.settings, given, study)
    give_units(figures, study)
    runs = list(runs_of(figures))
    for settings, group in runs:
        games = max(figure.games for figure in group) or _games_in_progress(name, summary, study)
        for figure in group:
            figure.games = figure.games or games
        run = _run(name, settings, group, given, study)
        if log := logged.get(run.setup):
            log.claims += run.claims
            log.games = max(log.games, run.games)
        elif run.claims:
            study.runs.append(run)
    if not study.runs:
        found = summary.results or summary.settings
        raise BadFileError(nothing_to_check(found) if found else f"{name} has no figures to check. {LAYOUT}")
    sizes = sorted({run.setup.rules.players for run in study.runs if PLAYERS not in run.settings})
    if len(sizes) > 1:
        raise BadFileError(f"{name} has runs of {listing(sizes)} seats: give each run's players, or all its seats")
    _check_owners(summary, study)
    check_unused(summary.settings, runs, given, study)


def nothing_to_check(figures: Sequence[Figure]) -> str:
    """Return the refusal of some figures of which none could be checked."""
    for figure in figures:
        if NO_VALUE.fullmatch(figure.text):
            return f"{figure.place}: the figures are errors, or formulas with no saved value: mend them, and save again"
    labels = list(dict.fromkeys(shown(figure.words) for figure in figures if figure.words))[:3]
    return asking(figures[0].place, f"there are no figures to check{f', only {listing(labels)}' if labels else ''}")


def _check_owners(summary: Summary, study: Study) -> None:
    """Note a doubt if players are named, and a figure like theirs is nobody's: it may be one more player's."""

    def form(figure: Figure) -> tuple[bool, ...]:
        return "%" in figure.text, "." in figure.text, len(figure.text) > 2

    named = [each for each in summary.results if is_a_name(each.label.seat)]
    named = [each for each in named if each.measure] or named
    named += [each for each in summary.results if each.label.name.istitle() and each.label.topic in MEASURED]
    alike = {(label_of(each.words).ideas, form(each)) for each in named}
    for figure in summary.results + summary.settings:
        ideas = label_of(figure.words).ideas
        is_nobodys = figure.seat in (None, PLAYER) or not (figure.measure or figure.column)
        is_alike = any(theirs <= ideas and their_form == form(figure) for theirs, their_form in alike)
        if is_nobodys and is_alike and not figure.label.name and ideas not in ({GAMES}, {TARGET}):
            study.firm_doubt = study.firm_doubt or asking(figure.place, f"nothing says whose {figure.text} is")


def _games_in_progress(name: str, summary: Summary, study: Study) -> int:
    """Return the games in the last line of progress, or 0. Lines that start from 0 stop short of the end."""
    numerals = (read_numeral(figure.text) for figure in summary.results if figure.words == PROGRESS)
    counts = [each for each in numerals if each and each.is_count]
    if not counts or not (counts[-1].games or counts[0].large.value):
        return 0
    study.note("The number of games is that of the last line of progress.")
    if not counts[-1].games:
        study.doubt = f"{name} does not say how many games there were in the end: give `games`"
    return max(count.games or int(count.large.value) for count in counts)


def _players(settings: Settings, given: Given) -> int | None:
    """Return the number of players that the file or an option states, if either does."""
    told = settings.get((PLAYERS, None))
    players = told.whole("the number of players") if told else given.players
    if told and given.players not in (None, players):
        raise told.place.fault(f"it has {told.text} players, but `players` is {given.players}: make them agree")
    return players


def _run(name: str, settings: Settings, figures: Sequence[Figure], given: Given, study: Study) -> Run:
    """Return the run of these figures."""
    players = _players(settings, given)
    measures = {figure.measure for figure in figures}
    unseated = {figure.measure for figure in figures if figure.seat is None and "all" not in figure.label.ideas}
    seats = [
        seat for seat in dict.fromkeys(each.seat for each in figures) if seat not in (None, ALL_SEATS, SUM_OF_SEATS)
    ]
    # Figures that name no seat are the only seat's, or those of the one who plays a dealer. Else they are of all seats.
    owner = seats[0] if len(seats) == 1 and seats[0] not in RIVALS else ALL_SEATS
    if all(seat in RIVALS for seat in seats) and (unseated & {*OF_A_SEAT, *OF_A_TURN} or not seats):
        owner = PLAYER
        seats.insert(0, PLAYER)
    if not players and len(seats) == 1 and any(seat in RIVALS for _, seat in settings):
        players = 2
    if not players and seats == [PLAYER] and measures <= {TIES, *OF_THE_TABLE}:
        raise BadFileError(f"{name} has figures for no one seat: give `players`")
    seating = seated(name, seats, players)
    if not players and seating.players == 1 and measures - {*OF_A_TURN}:
        study.firm_doubt = f"{name} has figures for one seat, which do not fit a lone player: give `players`"
    if is_a_name(seats[-1]) and {*seats} & {*RIVALS}:
        study.firm_doubt = asking(figures[0].place, "nothing says whether the players are listed in their order")
    if seating.words not in study.reading:
        study.reading.insert(0, seating.words)
    run = given.run(figures[0].place, seating, settings)
    has_own_ties = len(seats) == 1 and unseated & OF_A_SEAT
    checked = []
    for figure in figures:
        is_for_all = "all" in figure.label.ideas and seating.players > 1
        is_shared = is_for_all or (figure.measure == TIES and not has_own_ties)
        if figure.seat is None or figure.measure in OF_THE_TABLE:
            figure.seat = ALL_SEATS if is_shared or figure.measure in OF_THE_TABLE else owner
        is_per_round = ROUND in figure.label.ideas and figure.measure in OF_A_TURN
        if figure.seat == ALL_SEATS and seating.players > 1 and is_per_round:
            study.unchecked.append(figure.unchecked("may be for a turn or for a whole round"))
        else:
            checked.append(figure)
    add_claims(run, checked, seating, study)
    return run
