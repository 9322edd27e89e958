"""The settings of a summary give each figure its number of games here, and tell its runs apart."""

from collections.abc import Callable, Iterator, Sequence

from more_itertools import all_equal, first, first_true, map_reduce

from rollorstop.evidence.run import Study
from rollorstop.game.limits import within_limit
from rollorstop.reading.figure import SUM_OF_SEATS, Figure, Settings
from rollorstop.reading.given import Given, OptionError, agrees
from rollorstop.reading.vocabulary import GAMES, OPTIONS, PLAYERS, ROUNDS, RUN, TARGET, THRESHOLD, meaning

FEWEST_LONE = 1000  # games, for a lone fraction in lowest terms to be taken as a count of so many

FigureRun = tuple[Settings, list[Figure]]  # the figures of one run, with the settings that make it


def with_games(figures: Sequence[Figure], settings: Sequence[Figure], given: Given, study: Study) -> list[Figure]:
    """Return the figures, each with its games where they are known. One that is of no one run of a sweep is listed."""
    values = map_reduce(settings, lambda each: each.key, lambda each: each.value, set)
    varied = {key for key in values if len(values[key]) > 1}
    throughout = {setting.key: setting for setting in reversed(settings) if setting.key not in varied}
    topic = GAMES if given.in_match or any(key[0] == GAMES for key in values) else ROUNDS
    keys = [key for key in values if key[0] == topic and key[1] != SUM_OF_SEATS]
    stated = set().union(*(values[key] for key in keys))
    is_swept = not varied.isdisjoint(keys)
    swept = varied & {(TARGET, None), (THRESHOLD, None)}
    fractions = _Fractions(figures)
    kept = []
    for figure in figures:
        figure.settings = throughout | figure.settings
        nearest = sorted(keys, key=lambda key: (key[1] != figure.seat, key[1] is not None))
        setting = first_true(map(figure.settings.get, nearest))
        games = setting.whole("the number of games") if setting else given.games
        if setting and given.games not in (None, *stated):
            raise setting.place.fault(f"it has {games:,} games, but `games` says {given.games:,}")
        figure.games = within_limit("games", fractions.games_of(figure, games, setting.place if setting else "`games`"))
        if (is_swept and not figure.games) or swept - figure.settings.keys():
            study.unchecked.append(figure.unchecked("belongs to no one run"))
        else:
            kept.append(figure)
    return kept


class _Fractions:
    """The figures that are fractions. Their denominators are the games, unless a program has reduced them."""

    def __init__(self, figures: Sequence[Figure]) -> None:
        fractions = {figure: games for figure in figures if (games := figure.numeral.games)}
        self._by_row = {(figure.place, figure.seat): games for figure, games in fractions.items()}
        self._may_be_reduced = all(
            "/" in figure.text and (figure.numeral.large.value / games).denominator == games
            for figure, games in fractions.items()
        )
        # Reducing seldom leaves several fractions over one denominator.
        self._share_denominator = len(fractions) > 1 and all_equal(fractions.values())

    def games_of(self, figure: Figure, stated: int | None, source: object) -> int:
        """Return a figure's games, or 0 if nothing gives them. Any fraction in its row must fit those `stated`."""
        own = self._by_row.get((figure.place, figure.seat))
        if not own:
            return stated or 0
        if not stated:
            is_plain = self._share_denominator or (len(self._by_row) == 1 and own >= FEWEST_LONE)
            if self._may_be_reduced and not is_plain:
                raise OptionError(f"{figure.place}: {figure.text} may be a reduced fraction: give `games`")
            return own
        is_over_all_turns = figure.seat is None and own % stated == 0
        if not (own == stated or is_over_all_turns or (self._may_be_reduced and stated % own == 0)):
            raise figure.place.fault(f"it has {own:,} games, but {source} says {stated:,}")
        return stated


def runs_of(figures: Sequence[Figure]) -> Iterator[FigureRun]:
    """Yield the figures of each run."""

    def played(figure: Figure) -> Settings:
        return {key: setting for key, setting in figure.settings.items() if key[0] in (TARGET, PLAYERS, THRESHOLD)}

    runs = map_reduce(figures, lambda figure: frozenset((key, each.value) for key, each in played(figure).items()))
    for run in runs.values():
        yield from _split(played(run[0]), run)


def _split(settings: Settings, figures: list[Figure]) -> Iterator[FigureRun]:
    """Yield the runs among figures of one game. Their games or numbers tell them apart only if a figure comes again."""
    repeats = _repeats(figures)
    tellers: list[tuple[str, Callable[[Figure], object]]] = [
        (GAMES, lambda figure: figure.games),
        (RUN, lambda figure: first((each.text for key, each in figure.settings.items() if key[0] == RUN), "")),
        (RUN, lambda figure: repeats[figure.part]),
    ]
    for topic, teller in tellers:
        told = map_reduce(filter(teller, figures), lambda figure: figure.about, teller, set)
        if any(len(each) > 1 for each in told.values()):
            for value, part in map_reduce(figures, teller).items():
                setting = Figure(part[0].place, topic, meaning(topic), str(value or ""))
                yield from _split(settings | {setting.key: setting}, part)
            return
    yield settings, figures


def _repeats(figures: list[Figure]) -> dict[int, int]:
    """Return the run of each part of a file, from 1. A run starts where a header and its figures come again."""
    runs = {}
    run = 1
    seen = set[object]()
    for part, own in map_reduce(figures, lambda figure: figure.part).items():
        things = {(figure.about, figure.words) for figure in own if figure.column}
        if things & seen:
            run += 1
            seen.clear()
        seen |= things
        runs[part] = run
    return runs


def check_unused(settings: Sequence[Figure], runs: Sequence[FigureRun], given: Given, study: Study) -> None:
    """Check the settings that made no run against the options, or list them. A second number of games is refused."""
    used = {(key[0], setting.value) for played, _ in runs for key, setting in played.items()}
    setup = study.runs[0].setup
    games = [run.games for run in study.runs]
    counts = {*games, sum(games), *(figure.games for _, figures in runs for figure in figures)}
    unused = [
        setting
        for setting in settings
        if (setting.label.topic, setting.value) not in used
        and not (setting.label.topic in (GAMES, ROUNDS) and setting.value in counts)
        and not (setting.label.seat == SUM_OF_SEATS and setting.value == min(games) * setup.rules.players)
    ]
    for setting in unused:
        topic = setting.label.topic
        is_option = topic in OPTIONS or (setting.key == (ROUNDS, None) and given.match["rounds"])
        if is_option and all(agrees(run.setup, setting) for run in study.runs):
            continue
        if topic == GAMES and len(games) == 1 and [each.label.topic for each in unused].count(GAMES) == 1:
            raise setting.place.fault(f"it has {setting.text} games, but the figures are of {games[0]:,}")
        if topic == ROUNDS and setting.value in range(2, min(*games, 1000)) and not given.in_match:
            raise setting.place.fault(f"games of {setting.text} rounds are matches: give `rounds`")
        study.unchecked.append(setting.unchecked("no result"))
