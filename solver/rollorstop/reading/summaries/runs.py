"""The figures of a summary are sorted into runs here, and each gets its measure and its seat."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from more_itertools import first, map_reduce, unique_everseen

from rollorstop.evidence.claims import (
    ALONE,
    BEST,
    LENGTH,
    LOSSES,
    MEAN,
    MEASURES,
    OF_A_TURN,
    OF_THE_TABLE,
    SHARE,
    TIES,
    WINS,
)
from rollorstop.evidence.run import Run, Study
from rollorstop.files.section import UNCALCULATED
from rollorstop.game.strategy import name_of
from rollorstop.reading.cells import NEVER_CALCULATED, read_whole
from rollorstop.reading.figure import Figure
from rollorstop.reading.labels import (
    GAMES,
    MATCH_WINS,
    PLAYERS,
    ROUND_WINS,
    ROUNDS,
    RUN,
    SEAT_NUMBER,
    THRESHOLD,
    words_of,
)
from rollorstop.reading.options import Options, agrees
from rollorstop.reading.refusals import MATCH_LENGTH, NeedsOptionError, NoMeaningError
from rollorstop.reading.seating import Seating, asking_for_players, seated
from rollorstop.reading.summaries.counts import add_claims
from rollorstop.reading.summaries.summary import Summary
from rollorstop.reading.summaries.units import with_units

OF_A_SEAT = (WINS, ALONE, LOSSES, BEST, SHARE)  # measures that are never the whole table's


def add_runs(summary: Summary, options: Options, study: Study) -> None:
    """Add the runs of a summary to a study. One that the study's log has too is joined to the log's."""
    logged = {run.setup: run for run in study.runs}
    logged_players = first((setup.rules.players for setup in logged), None)
    measured = list(_measured(summary, options, study))
    figures = with_units(list(_with_settings(measured, summary)), options)
    for players, of_a_size in map_reduce(figures, lambda figure: options.stated(PLAYERS, figure.settings)).items():
        seating = _seating(of_a_size, players or logged_players, options, summary)
        study.note(seating.words)
        for run, own in _runs(of_a_size, seating, options):
            log = logged.get(run.setup)
            games = max(figure.games for figure in own)
            if log and not games:
                study.unchecked += [figure.unchecked("nothing says of how many games it is") for figure in own]
            elif log and run.by_player and games <= log.games:
                study.unchecked += [figure.unchecked("the log is checked in its place, by seat") for figure in own]
            else:
                add_claims(run, list(_owned(own, seating, options, study)), study)
            if log and not run.by_player:
                log.claims += run.claims
                log.games = max(log.games, run.games)
            elif run.claims:
                study.runs.append(run)
    study.unchecked += [setting.unchecked("no result") for setting in _unused(summary, figures, study.runs)]


def _unused(summary: Summary, figures: Sequence[Figure], runs: Sequence[Run]) -> Iterator[Figure]:
    """Yield the settings and options in a file that no run has. An option that contradicts a run is refused."""
    used = {
        (key[0], each.value) for figure in figures for key, each in figure.settings.items() if runs[1:] or key[0] != RUN
    }
    used |= {(topic, run.games) for run in runs for topic in (GAMES, ROUNDS)}
    used |= {setting for run in runs if run.log for setting in run.settings.items()}
    yield from (setting for setting in summary.settings if (setting.label.topic, setting.value) not in used)
    setups = {run.setup for run in runs}
    options = unique_everseen(summary.stated_options, lambda option: (option.label, option.text))
    yield from (option for option in options if not all(agrees(setup, option) for setup in setups))


def _measured(summary: Summary, options: Options, study: Study) -> Iterator[Figure]:
    """Yield the results that can be checked, each with its measure as its topic, and list the others."""
    if options.in_match:
        has_match_wins = any(figure.label.topic in (MATCH_WINS, SHARE) for figure in summary.results)
        measures = dict.fromkeys([MATCH_WINS, SHARE] if has_match_wins else [WINS], SHARE)
        measures |= {LENGTH: LENGTH} if options.match["first_to"] else {}
    else:
        measures = {measure: measure for measure in MEASURES if measure not in (SHARE, LENGTH)} | {ROUND_WINS: WINS}
    for figure in summary.results:
        measure = measures.get(figure.label.topic)
        if figure.label.topic == MATCH_WINS and not measure:
            raise NeedsOptionError(figure.place, "these are match wins", ROUNDS, None, MATCH_LENGTH)
        if not measure:
            study.unchecked.append(figure.unchecked(f"not checked {'in' if options.in_match else 'outside'} a match"))
        elif figure.text == UNCALCULATED and measure != TIES:  # without which the wins would be misread
            study.unchecked.append(figure.unchecked(NEVER_CALCULATED))
        else:
            yield replace(figure, label=figure.label._replace(topic=measure))


def _with_settings(figures: list[Figure], summary: Summary) -> Iterator[Figure]:
    """Yield the figures with the settings that have one value in the whole file. Each must have those that vary."""
    values = map_reduce(summary.settings, lambda each: each.key, lambda each: each.value, set)
    throughout = {each.key: each for each in summary.settings if len(values[each.key]) == 1}
    needed = {key for figure in figures for key in figure.settings if key[0] != RUN}
    for figure in figures:
        settings = throughout | figure.settings
        for topic, _ in needed - settings.keys():
            raise NoMeaningError(figure.place, f"nothing above gives the {topic} of {figure.text}")
        rounds = settings.get((ROUNDS, None))
        if rounds and rounds.value not in (1, settings.setdefault((GAMES, None), rounds).value):
            length = read_whole(rounds.text)
            raise NeedsOptionError(rounds.place, "games of several rounds are matches", ROUNDS, length, MATCH_LENGTH)
        yield replace(figure, settings=settings)


def _seating(figures: Sequence[Figure], players: int | None, options: Options, summary: Summary) -> Seating:
    """Return the seating of some figures. A lone seat is taken to play alone only if rivals would change nothing."""
    place = figures[0].place
    seats = [each.label.seat for figure in figures for each in (figure, *figure.settings.values())]
    unread = " ".join(line.text for line in summary.unread).replace(":", "?")  # in "Player: 9", that is a total
    mentioned = {int(number) for number, _ in re.findall(SEAT_NUMBER, unread, re.IGNORECASE) if number}
    seating = seated(place, seats, players, options.names, mentioned)
    strategies = options.strategies or ["stop:K" if (THRESHOLD, None) in figures[0].settings else ""]
    is_blind = options.rules.scoring == "totals" or all(name_of(each).startswith("stop:") for each in strategies)
    is_of_turns = all(figure.label.topic in OF_A_TURN for figure in figures)
    if not players and seating.players == 1 and (options.seat or not (is_blind and is_of_turns)):
        raise asking_for_players(place, least=options.seat or 0)
    if (options.seat or 0) > seating.players:
        raise place.fault(f"there are {seating.players} seats, but `seat` is {options.seat}")
    return seating


def _runs(figures: Sequence[Figure], seating: Seating, options: Options) -> Iterator[tuple[Run, list[Figure]]]:
    """Yield each run with its figures. Under the same settings, one starts with a part that gives a figure again."""
    by_settings = map_reduce(figures, lambda each: frozenset((key, one.value) for key, one in each.settings.items()))
    for same in by_settings.values():
        runs: list[dict[object, Figure]] = [{}]
        for part in map_reduce(same, lambda figure: figure.part or figure.place.section).values():
            own: dict[object, Figure] = {}
            for figure in part:
                earlier = own.setdefault((*figure.label, figure.total), figure)
                if earlier.text != figure.text:
                    raise NoMeaningError(figure.place, f"nothing tells {figure.text} apart from {earlier.text}")
            again = [(runs[-1][key], own[key]) for key in runs[-1].keys() & own.keys()]
            if any(one.text != other.text or (one.part and other.part) for one, other in again):
                runs.append({})
            runs[-1] |= own
        for number, own in enumerate(runs, 1):
            run = options.run(same[0].place, seating, same[0].settings)
            run.settings |= {RUN: number} if runs[1:] else {}
            yield run, list(own.values())


def _owned(figures: Sequence[Figure], seating: Seating, options: Options, study: Study) -> Iterator[Figure]:
    """Yield the figures with their seats counted from 0, or None for all seats. Those of nobody are listed."""
    unnamed = [figure for figure in figures if figure.label.seat is None and figure.label.topic in OF_A_SEAT]
    is_named = any(figure.label.seat is not None for figure in figures)
    owner = None
    if options.seat or seating.players == 1:
        owner = (options.seat or 1) - 1
    elif not is_named:
        owner = first(options.seats_with_k) if len(options.seats_with_k) == 1 < len(options.strategies) else None
        if unnamed and owner is None:
            raise NeedsOptionError(unnamed[0].place, "no seat is named", "seat", 1, "or whichever seat it is")
    for figure in figures:
        measure, written, _ = figure.label
        seat = owner if written is None else seating.place_of(written)
        if measure in OF_THE_TABLE or (measure == TIES and written is None and not unnamed):
            seat = None
        # Under the seats, a bare "Average" is that of their figures, whatever those are.
        is_of_the_rows = measure == MEAN and is_named and len(words_of(figure.words).split()) == 1
        if seat is None and (measure in OF_A_SEAT or is_of_the_rows):
            study.unchecked.append(figure.unchecked("nothing says whose it is"))
        else:
            yield replace(figure, label=figure.label._replace(seat=seat))
