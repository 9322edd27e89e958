"""The figures of a summary as runs, each with its seats in order and its setup."""

from collections.abc import Sequence

from rollorstop.errors import BadFileError
from rollorstop.reading.counts import Read, add_claims, kinds_of
from rollorstop.reading.figures import Figures
from rollorstop.reading.given import LAYOUT, Given, Settings, seating
from rollorstop.reading.meanings import measured
from rollorstop.reading.numerals import read_numeral
from rollorstop.reading.row_labels import ALL_SEATS, SUM_OF_SEATS
from rollorstop.reading.settings import Parameters
from rollorstop.reading.vocabulary import PLAYERS, PROGRESS, RIVALS, ROUND, Seat
from rollorstop.text import listing, shown
from rollorstop.verification.claims import ALONE, BEST, LOSSES, OF_A_TURN, OF_THE_TABLE, SHARE, TIES, WINS, Run, Study


def add_summary(name: str, figures: Figures, given: Given, study: Study) -> None:
    """Add the runs of these figures to a study. One that its log has too is joined to the log's."""
    figures.line_up_lists()
    parameters, logged = Parameters(figures.parameters, given), {run.setup: run for run in study.runs}
    found, reads = measured(figures.found, given, study), []
    in_row = {(each.figure.place, each.figure.label.seat): each.numeral.games for each in found if each.numeral.games}
    for each in found:
        if read := parameters.with_games(each._replace(games=in_row.get((each.figure.place, each.figure.label.seat)))):
            reads.append(read)
        else:
            study.unchecked.append(each.figure.unchecked("belongs to no one run"))
    for settings, group in parameters.runs(kinds_of(reads, study)):
        games = next((read.games for read in group if read.games), None) or _games_in_progress(name, figures, study)
        run = _run(name, settings, [read._replace(games=read.games or games) for read in group], given, study)
        parameters.check_options(run.setup)
        if log := logged.get(run.setup):
            log.claims, log.games = log.claims + run.claims, max(log.games, run.games)
        elif run.claims:
            study.runs.append(run)
    if not study.runs:
        labels = list(dict.fromkeys(shown(each.label) for each in study.unchecked if each.label))[:3]
        raise BadFileError(f"{name} has no figures to check{f', only {listing(labels)}' if labels else ''}. {LAYOUT}")
    sizes = {run.setup.rules.players for run in study.runs if PLAYERS not in run.settings}
    if len(sizes) > 1:
        raise BadFileError(
            f"{name} has runs of {listing(sorted(sizes))} seats: give each run's players, or all its seats"
        )
    parameters.list_unused(study)
    constant = set.intersection(*(set(run.settings.items()) for run in study.runs))
    for run in study.runs:
        run.settings = dict(each for each in run.settings.items() if each not in constant)


def _games_in_progress(name: str, figures: Figures, study: Study) -> int | None:
    """Lines of progress that start from 0 stop short of the end."""
    numerals = (read_numeral(figure.text) for figure in figures.found if PROGRESS in figure.label.ideas)
    counts = [each for each in numerals if each and each.is_count]
    if not counts or not (counts[-1].games or counts[0].number.value):
        return None
    study.note("The number of games is that of the last line of progress.")
    if not counts[-1].games:
        study.doubt = f"{name} does not say how many games there were in the end: give `games`"
    return max(count.games or int(count.number.value) for count in counts)


def _run(name: str, settings: Settings, reads: list[Read], given: Given, study: Study) -> Run:
    told = settings.get((PLAYERS, None))
    stated = told.whole("the number of players") if told else given.players
    if told and given.players not in (None, stated):
        raise BadFileError(f"{told.place}: it has {stated} players, but `players` is {given.players}: make them agree")
    seats, first = _seats(reads)
    if not stated and len(seats) == 1 and any(seat in RIVALS for _, seat in settings):
        stated = 2
    measures = {read.measure for read in reads}
    if not seats or (seats == ["Player"] and not stated and measures <= {TIES, *OF_THE_TABLE}):
        raise BadFileError(f"{name} has figures for no one seat: give `players`")
    places, players, words = seating(name, seats, stated)
    if not stated and players == 1 and measures - set(OF_A_TURN):
        study.doubt = study.doubt or f"{name} has figures for one seat, which do not fit a lone player: give `players`"
    if words not in study.reading:
        study.reading.insert(0, words)
    has_own_ties = len(seats) == 1 and any(_is_unseated(read, WINS, ALONE, LOSSES, BEST, SHARE) for read in reads)
    seated = []
    for read in reads:
        label, seat = read.figure.label, read.figure.label.seat
        is_shared = (
            first is None or ("all" in label.ideas and players > 1) or (read.measure == TIES and not has_own_ties)
        )
        if read.measure in OF_THE_TABLE or seat is None:
            seat = ALL_SEATS if is_shared or read.measure in OF_THE_TABLE else first
        if seat == ALL_SEATS and players > 1 and ROUND in label.ideas and read.measure in OF_A_TURN:
            study.unchecked.append(read.figure.unchecked("may be for a turn or for a whole round"))
        else:
            seated.append(read._replace(figure=read.figure._replace(label=label._replace(seat=seat))))
    run = given.run(reads[0].figure.place, players, places, settings)
    add_claims(run, seated, places, study)
    return run


def _seats(reads: Sequence[Read]) -> tuple[list[Seat], Seat]:
    """The seats, and the one that figures without a seat are for. Where several have figures, it is none of them."""
    named = dict.fromkeys(read.figure.label.seat for read in reads)
    seats: list[Seat] = [seat for seat in named if seat not in (None, ALL_SEATS, SUM_OF_SEATS)]
    has_own = any(_is_unseated(read, WINS, ALONE, LOSSES, BEST, SHARE, *OF_A_TURN) for read in reads)
    if all(seat in RIVALS for seat in seats) and (has_own or not seats):
        return ["Player", *seats], "Player"
    return seats, seats[0] if len(seats) == 1 and seats[0] not in RIVALS else None


def _is_unseated(read: Read, *measures: str) -> bool:
    return read.measure in measures and read.figure.label.seat is None and "all" not in read.figure.label.ideas
