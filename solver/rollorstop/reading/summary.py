"""The figures of a summary as runs: whose each is, what it measures, and under which settings it was found."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence

from rollorstop.errors import BadFileError
from rollorstop.game.limits import within_limit
from rollorstop.game.rules import scoring_of
from rollorstop.reading.cells import NO_VALUE, counts_up
from rollorstop.reading.counts import Read, add_claims, kinds_of, numeral_of
from rollorstop.reading.figures import ALL_SEATS, SUM_OF_SEATS, Figure, Figures
from rollorstop.reading.given import LAYOUT, Given, Parameter, agrees, habit_of, seating
from rollorstop.reading.numerals import read_numeral, read_whole
from rollorstop.reading.vocabulary import (
    DOUBTFUL_NAMES,
    GAMES,
    MATCH_WINS,
    MEASURED,
    NO_SEAT,
    OPTIONS,
    PLAYERS,
    PROGRESS,
    RIVALS,
    ROUND,
    ROUNDS,
    RUN,
    SEAT,
    TARGET,
    THRESHOLD,
    TOTAL,
    WINNER,
    Label,
    Seat,
    label_of,
)
from rollorstop.verification import claims
from rollorstop.verification.claims import Run, Study, Unchecked

Key = tuple[str, Seat]


class Summary:
    """Adds the runs of a file's figures to a study, and lists there every figure that is part of none."""

    def __init__(self, name: str, figures: Figures, given: Given, study: Study) -> None:
        self._name, self._given, self._study, self._parameters = name, given, study, figures.parameters
        self._values: dict[Key, dict[object, Parameter]] = defaultdict(dict)
        for key, parameter in figures.parameters:
            self._values[key].setdefault(_value(parameter), parameter)
        self._progress = [figure for figure in figures.found if PROGRESS in figure.label.ideas]
        self._has_means = any("mean" in figure.label.ideas for figure in figures.found)
        self._used = set[tuple[str, object]]()
        reads = self._measured(self._numbered(self._named(self._with_numbers(figures.found))))
        in_row = {
            (read.figure.place, read.figure.label.seat): read.numeral.games for read in reads if read.numeral.games
        }
        reads = [read._replace(games=in_row.get((read.figure.place, read.figure.label.seat))) for read in reads]
        reads = kinds_of([read for each in reads if (read := self._with_games(each))], study)
        for settings, group in self._groups(reads).items():
            study.runs.append(self._run(dict(settings), group))

    def _skip(self, figure: Figure, why: str) -> None:
        heading = figure.heading.removeprefix("unknown ").replace("_", " ") if " " in figure.heading else figure.heading
        self._study.unchecked.append(Unchecked(heading, figure.place, figure.text, why))

    def _with_numbers(self, figures: Iterable[Figure]) -> Iterable[Figure]:
        for figure in figures:
            if NO_VALUE.fullmatch(figure.text):
                self._skip(figure, "an error, or a formula with no saved value")
            elif re.search(r"\d", figure.text) or (figure.label.topic in MEASURED and not figure.label.name):
                yield figure

    def _named(self, found: Iterable[Figure]) -> list[Figure]:
        """Unknown words are players' names where no seat is numbered, and several of them have the same measure."""
        figures, siblings = list(found), defaultdict[object, set[Seat]](set)
        for figure in figures:
            if figure.label.topic in (None, SEAT, TOTAL, *MEASURED) and figure.label.number is None:
                siblings[figure.label.topic].add(figure.label.seat or figure.label.name or figure.block or None)
        if any(isinstance(figure.label.seat, int) and figure.label.topic in MEASURED for figure in figures):
            return figures
        measured = any(topic in MEASURED and names != {None} for topic, names in siblings.items())
        names = {
            name
            for topic, each in siblings.items()
            if len(each - {None}) > 1 and (topic in MEASURED or not measured)
            if any(str(name).lower() not in DOUBTFUL_NAMES for name in each - {None})
            for name in each
        }
        for index, figure in enumerate(figures):
            if figure.label.seat is None and (name := figure.label.name or figure.block) and name in names:
                figures[index] = figure._replace(label=figure.label._replace(seat=name, name=""))
        return figures

    def _numbered(self, figures: list[Figure]) -> Iterable[Figure]:
        """A number alone is a seat if its like count up, else a total, or a threshold if `strategy` has a K."""
        bare = defaultdict[object, set[int]](set)
        for label in (figure.label for figure in figures if figure.label.seat is None):
            if label.number is not None and label.number != NO_SEAT:
                bare[label.topic in (None, TOTAL)].add(label.number)
        for figure in figures:
            label, is_total = figure.label, figure.label.topic in (None, TOTAL)
            numbers = sorted(bare[is_total])
            is_long = len(numbers) > (self._given.target or 6) and len(numbers) != self._given.players
            if label.number is None or label.name or label.topic not in (None, SEAT, TOTAL, WINNER, *MEASURED):
                yield figure
            elif label.seat is None and label.topic != TOTAL and counts_up(list(map(str, numbers))) and not is_long:
                own = Label(frozenset({"nobody"})) if label.number == NO_SEAT else Label(label.ideas, label.number)
                yield figure._replace(label=own)
            elif self._given.has_k and label.topic != TOTAL and not any(key[0] == THRESHOLD for key in self._values):
                threshold = Parameter(figure.place, THRESHOLD, str(label.number))
                yield figure._replace(
                    label=label._replace(number=None), settings={(THRESHOLD, None): threshold} | figure.settings
                )
            elif is_total or label.seat is not None:
                yield figure
            else:
                raise BadFileError(
                    f"{figure.place}: nothing says what {label.number} is: head it threshold or target. {LAYOUT}"
                )

    def _measured(self, found: Iterable[Figure]) -> list[Read]:
        figures = list(found)
        topics = {figure.label.topic for figure in figures if not figure.label.name}
        has_finals = any(self._measure(figure, topics) == claims.FINAL for figure in figures)
        may_guess = not has_finals and not topics & {*MEASURED, WINNER} - {
            claims.BUSTS,
            claims.TIES,
            claims.NOBODY,
            claims.ALL_OUT,
        }
        reads = []
        for figure in figures:
            measure, label = self._measure(figure, topics), figure.label
            is_whose = (
                label.seat is not None or SEAT in label.ideas or any(key[0] == THRESHOLD for key in figure.settings)
            )
            if (
                not measure
                and may_guess
                and label.is_vague
                and not label.name
                and is_whose
                and read_numeral(figure.text)
            ):
                measure = claims.SHARE if self._given.in_match else claims.WINS
                self._guess(figure, sure=claims.TIES in topics)
            if not measure:
                self._skip(figure, "progress" if figure in self._progress[:200] else "no measure that is known")
            elif self._given.in_match != (measure in (claims.SHARE, claims.LENGTH)):
                self._skip(figure, "not checked in a match" if self._given.in_match else "belongs to a match")
            elif measure == claims.LENGTH and not self._given.match.get("first_to"):
                self._skip(figure, "belongs to a match first to a score")
            elif measure != claims.FINAL or figure.text.lower() not in ("", "nan"):  # blank if a total never came up
                reads.append(Read(measure, figure, numeral_of(figure)))
        return reads

    def _measure(self, figure: Figure, topics: set[str | None]) -> str | None:
        label, in_match, scoring = figure.label, self._given.in_match, scoring_of(self._given.rules)
        topic = label.topic
        if label.name or (label.number is not None) != (topic in (None, TOTAL)):
            return None
        if topic == MATCH_WINS and not in_match:
            raise BadFileError(f"{figure.place}: these are match wins: give the match's `rounds` or `first_to`")
        if "expected" in label.ideas and self._has_means:  # then that is theory
            return None
        if "point" in label.ideas and topic == claims.MEAN:  # points are totals, unless they are too few for that
            numeral = read_numeral(figure.text)
            return claims.MEAN if numeral and numeral.number.value > 1 + scoring.bonus else None
        if "point" in label.ideas and (in_match or not scoring.aim_is_chance):
            return None
        if topic in (claims.WINS, WINNER) and in_match:
            return None if topics & {MATCH_WINS, claims.SHARE} else claims.SHARE
        if topic in (MATCH_WINS, claims.SHARE):
            return claims.SHARE if in_match else None if claims.WINS in topics else claims.WINS
        return (
            claims.FINAL
            if topic in (None, TOTAL)
            else claims.WINS
            if topic == WINNER
            else topic
            if topic in MEASURED
            else None
        )

    def _guess(self, figure: Figure, sure: bool) -> None:
        numeral = numeral_of(figure)
        unclear = f"{figure.place}: nothing says what {figure.text} is: label it wins, busts or mean. {LAYOUT}"
        if not (
            numeral.percent
            or numeral.number.is_whole
            or numeral.number.value <= 1
            or figure.label.ideas - {SEAT}
            or self._given.in_match
        ):
            raise BadFileError(unclear)
        if (note := "The figures without a label are taken as wins.") not in self._study.reading:
            self._study.reading.append(note)
            self._study.doubt = "" if sure else unclear

    def _setting(self, figure: Figure, topic: str, seat: Seat = None) -> Parameter | None:
        """The value in force for a figure: its own, or the only one in the file."""
        values = self._values.get((topic, seat), {})
        found = figure.settings.get((topic, seat)) or (next(iter(values.values())) if len(values) == 1 else None)
        if found:
            self._used.add((topic, _value(found)))
        return found

    def _with_games(self, read: Read) -> Read | None:
        """Its own number of games, or its seat's, or one for all. "Rounds" are games only where nothing else is."""
        figure, given = read.figure, self._given
        has_games = given.in_match or any(topic == GAMES for topic, _ in self._values)
        topic = GAMES if has_games else ROUNDS
        seats = [figure.label.seat, None, *(seat for each, seat in self._values if each == topic)]
        seats = [seat for seat in seats if seat not in (ALL_SEATS, SUM_OF_SEATS)]
        told = next((found for seat in seats if (found := self._setting(figure, topic, seat))), None)
        is_swept = any(len(values) > 1 for (each, _), values in self._values.items() if each == topic)
        games = told.whole("the number of games") if told else given.games
        if told and not is_swept and given.games not in (None, games):
            raise BadFileError(f"{told.place}: it has {games:,} games, but `games` says {given.games:,}")
        if (own := read.games) is not None and (figure.label.seat is not None or not games or own % games):
            if games not in (None, own):
                raise BadFileError(
                    f"{figure.place}: it has {own:,} games, but {'`games`' if not told else told.place} says {games:,}"
                )
            games = own
        missing = [
            key
            for key, values in self._values.items()
            if key[0] in (TARGET, THRESHOLD) and key[1] is None and len(values) > 1 and key not in figure.settings
        ]
        if missing or (is_swept and not games):
            self._skip(figure, "belongs to no one run")
            return None
        return read._replace(games=games and within_limit("games", games))

    def _groups(self, reads: Sequence[Read]) -> dict[tuple[tuple[Key, Parameter], ...], list[Read]]:
        """The figures of each run. Its games and its number tell runs apart only where nothing else does."""
        keys = [key for key in self._values if key[0] in (TARGET, PLAYERS, THRESHOLD)]
        keys = list(
            dict.fromkeys([*keys, *(key for read in reads for key in read.figure.settings if key[0] == THRESHOLD)])
        )
        # A threshold beside a seat is that seat's if it is the seat's only one, or is headed with the seat.
        shared = [
            key
            for key in keys
            if key[1] is not None
            and (key[0] != THRESHOLD or len(values := self._values[key]) > 1)
            and (key[0] != THRESHOLD or label_of(next(iter(values.values())).heading).seat is None)
        ]
        groups: dict[object, tuple[dict[Key, Parameter], list[Read]]] = {}
        for read in reads:
            settings = {}
            for topic, seat in keys:
                is_shared = (topic, seat) in shared
                if (
                    found := self._setting(read.figure, topic, seat)
                    if not is_shared or seat == read.figure.label.seat or topic != THRESHOLD
                    else None
                ):
                    settings[topic, None if is_shared else seat] = found
            groups.setdefault(frozenset((key, _value(each)) for key, each in settings.items()), (settings, []))[
                1
            ].append(read)
        runs = {}
        for settings, group in groups.values():
            for extra, part in self._split(group):
                runs[tuple((settings | extra).items())] = part
        return runs

    def _split(self, reads: list[Read]) -> Iterable[tuple[dict[Key, Parameter], list[Read]]]:
        def run_of(read: Read) -> str:
            return next((each.text for (topic, _), each in read.figure.settings.items() if topic == RUN), "")

        for topic, value_of in ((GAMES, lambda read: str(read.games)), (RUN, run_of)):
            values = defaultdict[object, set[str]](set)
            for read in reads:
                values[read.about].add(value_of(read))
            if any(len(each - {"None", ""}) > 1 for each in values.values()):
                parts = defaultdict[str, list[Read]](list)
                for read in reads:
                    parts[value_of(read)].append(read)
                for value, part in parts.items():
                    self._used.add((topic, read_whole(value)))
                    setting: dict[Key, Parameter] = {(topic, None): Parameter(part[0].figure.place, topic, value)}
                    yield from ((setting | extra, each) for extra, each in self._split(part))
                return
        yield {}, reads

    def _run(self, settings: dict[Key, Parameter], reads: list[Read]) -> Run:
        given, place = self._given, reads[0].figure.place
        told = settings.get((PLAYERS, None))
        players = told.whole("the number of players") if told else given.players
        if told and given.players not in (None, players):
            raise BadFileError(
                f"{told.place}: it has {players} players, but `players` is {given.players}: make them agree"
            )
        places, players, reads = self._seated(reads, players)
        thresholds = {
            places.get(seat, seat - 1 if isinstance(seat, int) and 0 < seat <= players else 0)
            if seat is not None
            else None: each
            for (topic, seat), each in settings.items()
            if topic == THRESHOLD
        }
        setup = given.setup(given.ruled(place, players, settings.get((TARGET, None))), thresholds)
        for (topic, seat), values in self._values.items():
            if topic in OPTIONS or (topic == ROUNDS and seat is None and setup.match and setup.match.rounds):
                self._used |= {(topic, value) for value, each in values.items() if agrees(setup, topic, each)}
        names = {key: key[0] if key[1] is None else f"seat {places.get(key[1], 0) + 1} {key[0]}" for key in settings}
        numbers = {
            names[key]: number for key, each in settings.items() if isinstance(number := _value(each, True), int)
        }
        run = Run(setup, 0, [], numbers)
        add_claims(run, self._with_progress(reads), places, self._study)
        return run

    def _seated(self, reads: list[Read], players: int | None) -> tuple[dict[Seat, int], int, list[Read]]:
        """Figures that name no seat are for the whole table if several seats have figures, and else for the first."""
        seats = [
            seat
            for seat in dict.fromkeys(read.figure.label.seat for read in reads)
            if seat not in (None, ALL_SEATS, SUM_OF_SEATS)
        ]
        unseated = {
            read.measure for read in reads if read.figure.label.seat is None and "all" not in read.figure.label.ideas
        }
        has_own = bool(unseated & {claims.WINS, claims.ALONE, claims.LOSSES, claims.SHARE})
        first: Seat = seats[0] if len(seats) == 1 and seats[0] not in RIVALS else None
        if all(seat in RIVALS for seat in seats) and (not seats or unseated - {claims.TIES, *claims.OF_THE_TABLE}):
            first = "Player"
            seats.insert(0, first)
        if not seats or (
            first == "Player"
            and len(seats) == 1
            and not unseated & {*claims.OF_A_TURN, claims.BEST}
            and not has_own
            and not players
        ):
            raise BadFileError(f"{self._name} has figures for no one seat: give `players`")
        places, count, words = seating(self._name, seats, players)
        if not players and count == 1 and {read.measure for read in reads} - set(claims.OF_A_TURN):
            self._study.doubt = f"{self._name} has figures for one seat, which do not fit a lone player: give `players`"
        if words not in self._study.reading:
            self._study.reading.insert(0, words)
        seated = []
        for read in reads:
            label = read.figure.label
            seat = label.seat
            if read.measure in claims.OF_THE_TABLE or ("all" in label.ideas and seat is None and count > 1):
                seat = ALL_SEATS
            elif seat is None:
                is_first = first is not None and (read.measure != claims.TIES or (has_own and len(seats) == 1))
                seat = first if is_first else ALL_SEATS
            if seat == ALL_SEATS and count > 1 and ROUND in label.ideas and read.measure in claims.OF_A_TURN:
                self._skip(read.figure, "may be for a turn or for a whole round")
            else:
                seated.append(read._replace(figure=read.figure._replace(label=label._replace(seat=seat))))
        return places, count, seated

    def _with_progress(self, reads: list[Read]) -> list[Read]:
        """Figures with no number of games take that of the others, or else that of the last line of progress."""
        games = next((read.games for read in reads if read.games), None)
        counts = [each for figure in self._progress if (each := read_numeral(figure.text)) and each.is_count]
        if not games and counts and (counts[-1].games or counts[0].number.value):
            games = max(count.games or int(count.number.value) for count in counts)
            self._study.reading.append("The number of games is that of the last line of progress.")
            if not counts[-1].games:
                self._study.doubt = f"{self._name} does not say how many games there were in the end: give `games`"
        return [read._replace(games=read.games or games) for read in reads]

    def list_unused(self) -> None:
        """Parameters that no run took up. A second number of games is refused, unless it is a sum or progress."""
        games = sorted(run.games for run in self._study.runs)
        seats = self._study.runs[0].setup.rules.players
        unused = [(key, each) for key, each in self._parameters if (key[0], _value(each)) not in self._used]
        for (topic, seat), each in unused:
            value, totals = _value(each), (*games, sum(games), games[0] * seats if seat else None)
            if topic in (GAMES, ROUNDS) and value in totals:
                continue
            if topic == GAMES and len(games) == 1 and sum(key[0] == GAMES for key, _ in unused) == 1:
                raise BadFileError(f"{each.place}: it has {each.text} games, but the figures are of {games[0]:,}")
            if topic == ROUNDS and isinstance(value, int) and 1 < value < games[0] and not self._given.in_match:
                raise BadFileError(f"{each.place}: games of {value} rounds are matches: give `rounds`")
            self._study.unchecked.append(Unchecked(each.heading, each.place, each.text, "no result"))


def _value(parameter: Parameter, number_only: bool = False) -> object:
    habit = habit_of(parameter.text) if number_only else None
    whole = read_whole(parameter.text)
    return whole if whole is not None else habit[1] if habit else parameter.text.lower()
