"""What the user has given beside the file is checked here, and squared with what the file says."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from more_itertools import duplicates_everseen, take

from rollorstop.errors import BadFileError, BadValueError
from rollorstop.evidence.run import Run
from rollorstop.evidence.setup import Setup
from rollorstop.files.section import Place
from rollorstop.game.checked_variant import CheckedVariant
from rollorstop.game.checks import checked_flag, checked_int, checked_order
from rollorstop.game.limits import LIMITS, within_limit
from rollorstop.game.match import optional_match
from rollorstop.game.rules import Rules, checked_rules, is_variant, turn_of
from rollorstop.game.strategy import SHEET, THRESHOLDS, WATCH, Strategy, by_seat, checked_strategy, is_solved, name_of
from rollorstop.game.turn import OUT
from rollorstop.game.variant import ONE_ROUND
from rollorstop.reading.figure import Figure, Settings
from rollorstop.reading.labels import TARGET, THRESHOLD, Names, words_of
from rollorstop.reading.refusals import NeedsOptionError, NoMeaningError
from rollorstop.reading.seating import Seating
from rollorstop.text import counted, shown

MOST_LISTED = 1000  # values of one option
# The names in files that `simulate` saved before release 2.0.0.
FORMER_STRATEGIES = {"optimal": SHEET}
FORMER_PLAYS = {"round": SHEET, "match": WATCH}
_HABIT = re.compile(
    rf"(?:({'|'.join(THRESHOLDS)})[: _]|(?:stop|hold|stand|stick)[ _]at[ _])?0*([1-9]\d{{0,3}})(?:\.0+)?"
)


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
class Options:
    """The options of `verify`. The `players` and the `target` are None where the data decide them."""

    rules: Rules
    players: int | None
    target: int | None
    games: int | None
    strategies: tuple[Strategy, ...]  # each may have K for its number
    match: Mapping[str, Any]  # the arguments of `optional_match`
    columns: tuple[str, ...]  # what the numbers in a line are; empty where the file is to say so
    names: Names  # in their order of play
    seat: int | None  # from 1, of the figures that name nobody
    by_player: bool  # whether the figures of single rounds are by player, with the start going round
    variant: Callable[[Rules], CheckedVariant] | None  # which gives the same one for the same rules

    @property
    def in_match(self) -> bool:
        """Whether the games are matches."""
        return bool(self.match["rounds"] or self.match["first_to"])

    @property
    def has_players(self) -> bool:
        """Whether the input is by player, so that its seats change from round to round."""
        return self.by_player or self.in_match

    @property
    def seats_with_k(self) -> list[int]:
        """The places in `strategies` that leave their number to the file."""
        return [seat for seat, strategy in enumerate(self.strategies) if _has_k(strategy)]

    def stated(self, name: str, settings: Settings) -> int | None:
        """Return the target, the players or the games, as the option and the file agree on it, if either gives it."""
        option: int | None = getattr(self, name)
        if not (setting := settings.get((name, None))):
            return option
        if not (isinstance(setting.value, int) and setting.value):
            raise setting.place.fault(f"{shown(setting.words)} must be whole and from 1 up, not {shown(setting.text)}")
        if option not in (None, setting.value):
            raise setting.place.fault(f"it has {name} {setting.text}, but `{name}` is {option}: make them agree")
        return within_limit(name, setting.value)

    def run(self, place: Place, seating: Seating, settings: Settings) -> Run:
        """Return a run without claims as yet, under these options and the settings of the file."""
        target = self.stated(TARGET, settings)
        if not target:
            raise NeedsOptionError(place, "nothing gives the target", TARGET, None, "the highest total that is not out")
        thresholds = {}
        numbers = {}
        for (topic, named), setting in settings.items():
            seat = None if named is None else seating.place_of(named)
            habit = habit_of(setting.text) if topic == THRESHOLD else None
            if habit:
                thresholds[seat] = setting
            if isinstance(number := habit[1] if habit else setting.value, int):
                numbers[topic if seat is None else f"seat {seat + 1} {topic}"] = number
        if self.seats_with_k and not thresholds:
            raise NoMeaningError(place, "nothing gives a threshold for the K in `strategy`")
        rules = replace(self.rules, players=seating.players, target=target)
        return Run(self.setup(rules, self._filled(rules.players, thresholds)), 0, [], numbers, rotates=self.by_player)

    def setup(self, rules: Rules, strategies: list[Strategy]) -> Setup:
        """Return the game that is played with these rules and strategies."""
        match = optional_match(rules, **self.match, strategies=strategies)
        return Setup(rules, tuple(strategies), match, self.variant(rules) if self.variant else None)

    def check_complete(self, source: str) -> None:
        """Raise BadValueError if something is left to a source that has nothing but turns, or has no meaning for it."""
        if self.target is None:
            raise BadValueError(f"{source} needs `target`, the highest total that is not out")
        if self.seats_with_k:
            raise BadValueError(f"{source} gives no threshold for the K in `strategy`: write the number, as in stop:7")
        for name in (name for name in ("columns", "names", "seat") if getattr(self, name)):
            raise BadValueError(f"`{name}` has no meaning for {source}: leave it out")

    def check_games(self, source: str, games: int) -> None:
        """Raise BadFileError if the games that were counted in a source are not as many as the option says."""
        if self.games not in (None, games):
            raise BadFileError(f"{source} has {counted(games, 'game')}, but `games` says {self.games:,}")

    def setup_for(self, players: int) -> Setup:
        """Return the game of so many players, where nothing else is left to the input."""
        return self.setup(replace(self.rules, players=players), self._filled(players, thresholds={}))

    def _filled(self, players: int, thresholds: Mapping[int | None, Figure]) -> list[Strategy]:
        """Return each seat's strategy. The `thresholds` are by seat, or under None for whichever seats have a K."""
        named = self.strategies or ("stop:K" if thresholds else SHEET,)
        filled = _by_seat(named, players)
        habits = {whose: habit_of(threshold.text) or ("", None) for whose, threshold in thresholds.items()}
        for seat in (seat for seat, strategy in enumerate(filled) if _has_k(strategy)):
            if not (habit := habits.get(seat) or habits.get(None)):
                raise BadValueError(
                    f"the input has no threshold for seat {seat + 1}: in `strategy`, write K only for the seats "
                    "whose threshold it gives, as in stop:K,stop:9"
                )
            written, number = habit
            kind = written if written and not self.strategies else name_of(filled[seat]).removesuffix(":K")
            filled[seat] = f"{kind}:{number}" if number else written
        for whose, (kind, number) in habits.items():
            played = (habit_of(name_of(each)) for seat, each in enumerate(filled) if whose in (None, seat))
            if not any(habit and habit[1] == number and kind in ("", habit[0]) for habit in played):
                threshold = thresholds[whose]
                fix = f"write K where the file's number goes, as in {kind or 'stop'}:K" if number else "make them agree"
                stated = ",".join(map(name_of, named))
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


def checked_options(
    game: object,
    match: dict[str, Any],
    *,
    variant: object,
    any_players: object,
    any_target: object,
    games: object,
    strategy: object,
    columns: object,
    names: object,
    seat: object,
    by_player: object,
) -> Options:
    """Return the options, if they are valid. Where the data are to give the players, a list by seat does so too."""
    rules, variant_for = _checked_game(game, variant, is_open=bool(any_players or any_target))
    strategies = tuple(map(_checked_template, _listed("strategy", strategy)))
    lists = {name: _listed(name, match[name]) for name in ("play", "scores") if match[name] is not None}
    named = _texts("names", names)
    listed = len(named) or next((len(each) for each in (strategies, *lists.values()) if each[1:]), None)
    players = listed if checked_flag("any_players", any_players) else rules.players
    if named and len(named) != players:
        raise BadValueError(f"`names` has {counted(len(named), 'name')}, but `players` is {players}: make them agree")
    for name in duplicates_everseen(named, key=lambda name: words_of(name) or name):
        raise BadValueError(f"`names` has {shown(name)} twice: give each player once")
    options = Options(
        rules,
        players,
        target=None if checked_flag("any_target", any_target) else rules.target,
        games=None if games is None else within_limit("games", checked_int("games", games)),
        strategies=strategies,
        match=match | lists,
        columns=_texts("columns", columns),
        names=named,
        seat=None if seat is None else checked_int("seat", seat, most=players or LIMITS["players"]),
        by_player=checked_flag("by_player", by_player) and match["rounds"] is None and match["first_to"] is None,
        variant=variant_for,
    )
    if variant_for and options.in_match:
        raise BadValueError(ONE_ROUND)
    # A match's options are checked against the strategies, for which any number may stand in for K.
    stand_ins = tuple(name_of(each).replace("K", "1") if _has_k(each) else each for each in strategies or [SHEET])
    seats = players or 1
    optional_match(replace(rules, players=seats), **options.match, strategies=_by_seat(stand_ins, seats))
    return options


def _checked_game(game: object, kind: Any, is_open: bool) -> tuple[Rules, Callable[[Rules], CheckedVariant] | None]:
    """Return the rules, and what gives their variant if there is one. They are open if the data may change them."""
    if is_variant(game):
        variant = CheckedVariant(game)
        if is_open or kind is not None:
            raise BadValueError("a Variant has its own rules: give Rules, and its class as `variant`")
        return variant.rules, lambda rules: variant
    if kind is not None and not (isinstance(kind, type) and is_variant(kind)):
        raise BadValueError(f"`variant` takes a subclass of Variant, such as Ace, not {shown(kind)}")
    return checked_rules(game), kind and cache(lambda rules: CheckedVariant(kind(rules)))


def _listed(name: str, values: object) -> list[Any]:
    """Return an argument's values, which may be text with commas or one function. None has none."""
    if values is None:
        return []
    listed = values.split(",") if isinstance(values, str) else [values] if callable(values) else values
    if not (found := take(MOST_LISTED, checked_order(name, listed))):
        raise BadValueError(f"`{name}` takes at least one value")
    return found


def _texts(name: str, values: object) -> tuple[str, ...]:
    """Return an argument's values, each of which must be some text."""
    texts = _listed(name, values)
    for text in (text for text in texts if not (isinstance(text, str) and text.strip())):
        raise BadValueError(f"`{name}` takes words with commas between them, not {shown(text)}")
    return tuple(text.strip() for text in texts)


def _checked_template(strategy: object) -> Strategy:
    """Return a valid strategy, which may have K for its number."""
    kind, _, number = strategy.lower().replace(" ", "").partition(":") if isinstance(strategy, str) else ("", "", "")
    return f"{kind}:K" if kind in THRESHOLDS and number == "k" else checked_strategy(strategy)


def agrees(setup: Setup, option: Figure) -> bool:
    """Return whether the file's value for an option is the stated one. If not, it is refused or may be a statistic."""
    rules, _, match, _ = setup
    name = option.label.topic.replace("tie rule", "ties").replace(" ", "_")
    own = {"sides": len(rules.faces), "scores": match and match.start}.get(name)
    own = own or getattr(rules, name, getattr(match, name, None))
    stated = ",".join(map(str, own)) if isinstance(own, tuple) else str(own).lower()
    written = re.sub(r"[ ,]+", ",", str(option.value).strip("[]")) if option.text else "none"
    if name == "play" and written != stated:
        written = ",".join(FORMER_PLAYS.get(play, play) for play in written.split(","))
    if written in (stated, *stated.split(",")):  # all of a list, or one of its items
        return True
    if name in ("min_rolls", "max_rolls") or (name in ("play", "rotate", "scores") and not match):
        return False
    whose = "rotation" if name == "rotate" else f"`{name}`"
    raise option.place.fault(
        f"it has {option.words} {option.text or 'empty'}, but {whose} is {stated}: make them agree"
    )


def highest_bust(rules: Rules) -> int:
    """Return the highest total that went over, even with a die that is one face too long."""
    return rules.target + turn_of(rules).top_throw + rules.dice


def final_of(setup: Setup, total: int) -> int:
    """Return OUT for a total that went over. One far past the target stays, as an impossible one."""
    if setup.variant:
        return OUT if total > 0 and setup.variant.is_out(total) else total
    return OUT if setup.rules.target < total <= highest_bust(setup.rules) else total
