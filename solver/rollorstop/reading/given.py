"""What the user has given beside the file is checked here, and squared with what the file says."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from more_itertools import take

from rollorstop.errors import BadFileError, BadValueError
from rollorstop.evidence.claims import Setup
from rollorstop.evidence.run import Run
from rollorstop.game.checks import checked_flag, checked_int, checked_order
from rollorstop.game.limits import LIMITS, within_limit
from rollorstop.game.match import optional_match
from rollorstop.game.rules import Rules, turn_of
from rollorstop.game.strategy import SHEET, THRESHOLDS, WATCH, Strategy, by_seat, checked_strategy, is_solved, name_of
from rollorstop.game.turn import OUT
from rollorstop.reading.asking import asking
from rollorstop.reading.figure import Figure, Settings
from rollorstop.reading.seating import Seating
from rollorstop.reading.tables.table import Place
from rollorstop.reading.told import checked_columns
from rollorstop.reading.vocabulary import TARGET, THRESHOLD

MOST_COLUMNS = 10_000  # more than fit in a line
# The names in files that `simulate` saved before release 2.0.0.
FORMER_STRATEGIES = {"optimal": SHEET}
FORMER_PLAYS = {"round": SHEET, "match": WATCH}
_HABIT = re.compile(rf"(?:({'|'.join(THRESHOLDS)}):|\D*)0*([1-9]\d{{0,3}})(?:\.0+|\+)?")


class OptionError(BadFileError):
    """A file needs an option that is missing or different, however its figures are read."""


def habit_of(text: str) -> tuple[str, int | None] | None:
    """Return the kind and the number in a threshold or a strategy, as far as it gives them.

    >>> habit_of("match:9"), habit_of("Hold at 7"), habit_of("Sheet"), habit_of("bold")
    (('match', 9), ('', 7), ('sheet', None), None)
    """
    if is_solved(name := FORMER_STRATEGIES.get(text.lower(), text.lower())):
        return name, None
    found = _HABIT.fullmatch(text.lower())
    return (found[1] or "", int(found[2])) if found else None


@dataclass(frozen=True)
class Given:
    """The options of `verify`. The `players` and the `target` are None where the data decide them."""

    rules: Rules
    players: int | None
    target: int | None
    games: int | None
    strategies: tuple[Strategy, ...]  # each may have K for its number
    match: Mapping[str, Any]  # the arguments of `optional_match`
    columns: list[str]  # what the numbers in a line are; empty where the file is to say so

    @property
    def in_match(self) -> bool:
        """Whether the games are matches."""
        return bool(self.match["rounds"] or self.match["first_to"])

    @property
    def has_k(self) -> bool:
        """Whether a strategy leaves its number to the file."""
        return any(map(_has_k, self.strategies))

    def run(self, place: Place, seating: Seating, settings: Settings) -> Run:
        """Return a run without claims as yet, under what is given and the settings of the file."""
        told = settings.get((TARGET, None))
        target = told.whole("the target") if told else self.target
        if target is None:
            raise OptionError(f"{place}: nothing gives the target: add `target`, the highest total that is not out")
        if told and self.target not in (None, target):
            raise OptionError(
                f"{told.place}: it has the target {target}, but `target` is {self.target}: make them agree, "
                "or let the file give the target"
            )
        thresholds = {}
        numbers = {}
        for (topic, named), setting in settings.items():
            seat = None if named is None else seating.index_of(named)
            if topic == THRESHOLD:
                thresholds[seat] = setting
            habit = habit_of(setting.text) if topic == THRESHOLD else None
            if isinstance(number := habit[1] if habit else setting.value, int):
                numbers[f"{topic}" if seat is None else f"seat {seat + 1} {topic}"] = number
        if self.has_k and not thresholds:
            raise BadFileError(asking(place, "nothing gives a threshold for the K in `strategy`"))
        rules = replace(self.rules, players=seating.players, target=target)
        return Run(self.setup(rules, self._filled(rules.players, thresholds)), 0, [], numbers)

    def setup(self, rules: Rules, strategies: list[Strategy]) -> Setup:
        """Return the game that is played with these rules and strategies."""
        return Setup(rules, tuple(strategies), optional_match(rules, **self.match, strategies=strategies))

    def check_complete(self, source: str) -> None:
        """Raise BadValueError if something is left to a source that has nothing but turns."""
        if self.target is None:
            raise BadValueError(f"{source} needs `target`, the highest total that is not out")
        if self.has_k:
            raise BadValueError(f"{source} gives no threshold for the K in `strategy`: write the number, as in stop:7")
        if self.columns:
            raise BadValueError(f"`columns` has no meaning for {source}: leave it out")

    def setup_for(self, players: int) -> Setup:
        """Return the game of so many players, where nothing else is left to the input."""
        return self.setup(replace(self.rules, players=players), self._filled(players, thresholds={}))

    def _filled(self, players: int, thresholds: Mapping[int | None, Figure]) -> list[Strategy]:
        """Return each seat's strategy. The `thresholds` are by seat, or under None for whichever seats have a K."""
        named = self.strategies or ("stop:K" if thresholds else SHEET,)
        filled = _by_seat(named, players)
        for seat, strategy in enumerate(filled):
            if not _has_k(strategy):
                continue
            if not (threshold := thresholds.get(seat) or thresholds.get(None)):
                raise BadValueError(
                    f"the input has no threshold for seat {seat + 1}: in `strategy`, write K only for the seats "
                    "whose threshold it gives, as in stop:K,stop:9"
                )
            written, number = habit_of(threshold.text) or (threshold.text.lower(), None)
            kind = written if written and not self.strategies else name_of(strategy).removesuffix(":K")
            filled[seat] = f"{kind}:{number}" if number else written
        for whose, threshold in thresholds.items():
            kind, number = habit_of(threshold.text) or ("", None)
            habits = [habit_of(name_of(each)) for each in (filled if whose is None else [filled[whose]])]
            if not any(habit and habit[1] == number and kind in ("", habit[0]) for habit in habits):
                stated = ",".join(map(name_of, named))
                fix = f"write K where the file's number goes, as in {kind or 'stop'}:K" if number else "make them agree"
                raise threshold.place.fault(
                    f"it has {threshold.words} {threshold.text}, but `strategy` is {stated}: {fix}"
                )
        return filled


def _has_k(strategy: Strategy) -> bool:
    """Return whether a strategy has K for its number."""
    return name_of(strategy).endswith(":K")


def _by_seat(strategies: tuple[Strategy, ...], players: int) -> list[Strategy]:
    """Return a strategy for each seat, from one for all or one each."""
    by_seat([SHEET] * len(strategies), players)  # refuses a list of the wrong length
    return list(strategies) * (players // len(strategies))


def checked_given(
    rules: Rules,
    any_players: object,
    any_target: object,
    games: object,
    strategy: object,
    match: dict[str, Any],
    columns: object,
) -> Given:
    """Return the options, if they are valid. Where the data are to give the players, a list by seat does so too."""
    strategies = () if strategy is None else tuple(map(_checked_template, _listed("strategy", strategy)))
    lists = {name: _listed(name, match[name]) for name in ("play", "scores") if match[name] is not None}
    listed = next((len(each) for each in (strategies, *lists.values()) if len(each) > 1), None)
    players = listed if checked_flag("any_players", any_players) else rules.players
    target = None if checked_flag("any_target", any_target) else rules.target
    count = None if games is None else within_limit("games", checked_int("games", games))
    labels = [] if columns is None else checked_columns(_listed("columns", columns, MOST_COLUMNS))
    given = Given(rules, players, target, count, strategies, match | lists, labels)
    # A match's options are checked against the strategies, for which any number may stand in for K.
    stand_ins = tuple(name_of(each).replace("K", "1") if _has_k(each) else each for each in strategies or [SHEET])
    given.setup(replace(rules, players=players or 1), _by_seat(stand_ins, players or 1))
    return given


def _listed(name: str, values: object, most: int = LIMITS["players"] + 1) -> list[Any]:
    """Return an argument's values, which may be text with commas or one function."""
    listed = values.split(",") if isinstance(values, str) else [values] if callable(values) else values
    if not (found := take(most, checked_order(name, listed))):
        raise BadValueError(f"`{name}` takes at least one value")
    return found


def _checked_template(strategy: object) -> Strategy:
    """Return a valid strategy, which may have K for its number."""
    kind, _, number = strategy.lower().replace(" ", "").partition(":") if isinstance(strategy, str) else ("", "", "")
    return f"{kind}:K" if kind in THRESHOLDS and number == "k" else checked_strategy(strategy)


def agrees(setup: Setup, setting: Figure) -> bool:
    """Return whether the file's value for an option is the stated one. If not, it is refused or may be a statistic."""
    rules, _, match = setup
    name = str(setting.label.topic).replace("tie_rule", "ties")
    own = len(rules.faces) if name == "sides" else getattr(rules, name, getattr(match, name, None))
    if name == "faces":  # all of them, or one of a list
        own = ",".join(map(str, rules.faces))
    written = re.sub(r"[ +,]+", ",", str(setting.value).strip("[]"))
    if name == "play" and written != own:
        written = ",".join(FORMER_PLAYS.get(play, play) for play in written.split(","))
    if written in (str(own).lower(), *str(own).split(",")):
        return True
    if name in ("min_rolls", "max_rolls") or (name in ("play", "rotate") and not match):
        return False
    stated = f"{'rotation' if name == 'rotate' else f'`{name}`'} is {'not given' if own is None else own}"
    raise setting.place.fault(f"it has {setting.words} {setting.text}, but {stated}: make them agree")


def highest_bust(rules: Rules) -> int:
    """Return the highest total that went over, even with a die that is one face too long."""
    return rules.target + turn_of(rules).top_throw + rules.dice


def final_of(rules: Rules, total: int) -> int:
    """Return OUT for a total that went over. One far past the target stays, as an impossible one."""
    return OUT if rules.target < total <= highest_bust(rules) else total
