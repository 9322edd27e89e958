"""The parameters of a summary: which are in force for each figure, and so which figures make one run."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence

from rollorstop.errors import BadFileError
from rollorstop.game.limits import within_limit
from rollorstop.reading.counts import Read
from rollorstop.reading.figures import Figure
from rollorstop.reading.given import Given, Key, Parameter, Settings, agrees
from rollorstop.reading.row_labels import ALL_SEATS, SUM_OF_SEATS
from rollorstop.reading.vocabulary import GAMES, OPTIONS, PLAYERS, ROUNDS, RUN, TARGET, THRESHOLD, label_of
from rollorstop.verification.claims import Setup, Study, Unchecked


class Parameters:
    """Keeps track of those that some run has taken up, so that the rest can be listed."""

    def __init__(self, found: Sequence[tuple[Key, Parameter]], given: Given) -> None:
        self._found, self._given, self._used = found, given, set[tuple[str, object]]()
        self._values: dict[Key, dict[object, Parameter]] = {}
        for key, parameter in found:
            self._values.setdefault(key, {}).setdefault(parameter.value, parameter)

    def _in_force(self, figure: Figure, key: Key) -> Parameter | None:
        """A figure's own, or the only one in the file."""
        values = list(self._values.get(key, {}).values())
        if found := figure.settings.get(key) or (values[0] if len(values) == 1 else None):
            self._used.add((key[0], found.value))
        return found

    def _varies(self, key: Key) -> bool:
        return len(self._values.get(key, ())) > 1

    def with_games(self, read: Read) -> Read | None:
        """With its own number of games, or its seat's, or one for all. None if it is of no one run of a sweep."""
        figure, given = read.figure, self._given
        topic = GAMES if given.in_match or any(key[0] == GAMES for key in self._values) else ROUNDS
        keys = [(topic, figure.label.seat), (topic, None), *(key for key in self._values if key[0] == topic)]
        keys = [key for key in keys if key[1] not in (ALL_SEATS, SUM_OF_SEATS)]
        told, is_swept = (
            next(filter(None, (self._in_force(figure, key) for key in keys)), None),
            any(map(self._varies, keys)),
        )
        games = told.whole("the number of games") if told else given.games
        if told and not is_swept and given.games not in (None, games):
            raise BadFileError(f"{told.place}: it has {games:,} games, but `games` says {given.games:,}")
        is_of_turns = read.games and games and figure.label.seat is None and read.games % games == 0
        if read.games and not is_of_turns:
            if games not in (None, read.games):
                source = told.place if told else "`games`"
                raise BadFileError(f"{figure.place}: it has {read.games:,} games, but {source} says {games:,}")
            games = read.games
        swept = [key for key in ((TARGET, None), (THRESHOLD, None)) if self._varies(key)]
        if (is_swept and not games) or any(key not in figure.settings for key in swept):
            return None
        return read._replace(games=games and within_limit("games", games))

    def runs(self, reads: Sequence[Read]) -> Iterator[tuple[Settings, list[Read]]]:
        keys = dict.fromkeys([*self._values, *(key for read in reads for key in read.figure.settings)])
        runs: dict[object, tuple[Settings, list[Read]]] = {}
        for read in reads:
            settings: Settings = {}
            for topic, seat in (key for key in keys if key[0] in (TARGET, PLAYERS, THRESHOLD)):
                is_for_all = topic != THRESHOLD or self._is_beside_seat((topic, seat))
                if is_for_all and topic == THRESHOLD and seat != read.figure.label.seat:
                    continue
                if found := self._in_force(read.figure, (topic, seat)):
                    settings[topic, None if is_for_all else seat] = found
            values = frozenset((key, each.value) for key, each in settings.items())
            runs.setdefault(values, (settings, []))[1].append(read)
        for settings, group in runs.values():
            yield from self._split(settings, group)

    def _is_beside_seat(self, key: Key) -> bool:
        """Is a threshold that of its row's run? It is a seat's own if headed so, or if no seat has several."""
        varies = any(self._varies(each) for each in self._values if each[0] == THRESHOLD and each[1] is not None)
        return key[1] is not None and varies and label_of(min(self._values[key].values()).heading).seat is None

    def _split(self, settings: Settings, reads: list[Read]) -> Iterator[tuple[Settings, list[Read]]]:
        """Their games or their numbers tell runs apart only where nothing else does."""
        texts: dict[str, Callable[[Read], str]] = {
            GAMES: lambda read: str(read.games or ""),
            RUN: lambda read: next((each.text for key, each in read.figure.settings.items() if key[0] == RUN), ""),
        }
        for topic, text_of in texts.items():
            parts, values = defaultdict[str, list[Read]](list), defaultdict[object, set[str]](set)
            for read in reads:
                parts[text_of(read)].append(read)
                values[read.about].add(text_of(read))
            if any(len(each - {""}) > 1 for each in values.values()):
                for text, part in parts.items():
                    setting = Parameter(part[0].figure.place, topic, text)
                    self._used.add((topic, setting.value))
                    yield from self._split(settings | {(topic, None): setting}, part)
                return
        yield settings, reads

    def check_options(self, setup: Setup) -> None:
        for (topic, seat), values in self._values.items():
            if topic in OPTIONS or (topic == ROUNDS and seat is None and setup.match and setup.match.rounds):
                self._used |= {(topic, value) for value, each in values.items() if agrees(setup, topic, each)}

    def list_unused(self, study: Study) -> None:
        """A second number of games is refused, unless it is a sum, or one of several that show progress."""
        games, players = sorted(run.games for run in study.runs), study.runs[0].setup.rules.players
        unused = [(key, each) for key, each in self._found if (key[0], each.value) not in self._used]
        for (topic, seat), each in unused:
            if topic in (GAMES, ROUNDS) and each.value in (*games, sum(games), games[0] * players if seat else None):
                continue
            if topic == GAMES and len(games) == 1 and sum(key[0] == GAMES for key, _ in unused) == 1:
                raise BadFileError(f"{each.place}: it has {each.text} games, but the figures are of {games[0]:,}")
            if topic == ROUNDS and each.value in range(2, min(games[0], 1000)) and not self._given.in_match:
                raise BadFileError(f"{each.place}: games of {each.text} rounds are matches: give `rounds`")
            study.unchecked.append(Unchecked(each.heading, each.place, each.text, "no result"))
