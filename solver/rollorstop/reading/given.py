"""What the user has given beside the file, and how it is squared with what the file says."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Any, NamedTuple

from rollorstop.errors import BadFileError, BadValueError
from rollorstop.game.checks import checked_flag, checked_int, checked_list
from rollorstop.game.limits import LIMITS, within_limit
from rollorstop.game.match import optional_match
from rollorstop.game.rules import Rules, turn_of
from rollorstop.game.strategy import EXPLOIT, OPTIMAL, THRESHOLDS, Strategy, by_seat, checked_strategy, name_of
from rollorstop.game.turn import OUT
from rollorstop.reading.numerals import read_whole
from rollorstop.reading.vocabulary import RIVALS, TARGET, THRESHOLD, Seat
from rollorstop.text import counted, listing, shown
from rollorstop.verification.claims import Run, Setup

LAYOUT = 'Three lines such as "seat,games,wins" / "1,20000,10928" / "2,20000,13741" always work'


class Parameter(NamedTuple):
    """A value in the file that says what was played."""

    place: str
    heading: str
    text: str

    @property
    def value(self) -> int | str:
        return self.text.lower() if (number := read_whole(self.text)) is None else number

    def whole(self, what: str) -> int:
        if not (number := read_whole(self.text)):
            raise BadFileError(f"{self.place}: {what} must be whole and from 1 up, not {shown(self.text)}")
        return number


Key = tuple[str, Seat]  # a parameter's topic, and the seat that it is named for
Settings = dict[Key, Parameter]


def habit_of(text: str) -> tuple[str, int | None] | None:
    """The kind and the number in a threshold or a strategy, as far as it gives them.

    >>> habit_of("match:9"), habit_of("Hold at 7"), habit_of("optimal"), habit_of("bold")
    (('match', 9), ('', 7), ('optimal', None), None)
    """
    if text.lower() in (OPTIMAL, EXPLOIT):
        return text.lower(), None
    found = re.fullmatch(rf"(?:({'|'.join(THRESHOLDS)}):|\D*)0*([1-9]\d{{0,3}})(?:\.0+|\+)?", text.lower())
    return (found[1] or "", int(found[2])) if found else None


@dataclass(frozen=True)
class Given:
    """`players` is None where the data decide it, and so is `target`. A strategy may have K for its number."""

    rules: Rules
    players: int | None
    target: int | None
    games: int | None = None
    strategies: tuple[Strategy, ...] = ()
    match: Mapping[str, Any] = field(default_factory=dict)  # the arguments of `optional_match`

    @property
    def in_match(self) -> bool:
        return any(self.match.get(name) is not None for name in ("rounds", "first_to"))

    @property
    def has_k(self) -> bool:
        return any(name_of(strategy).endswith(":K") for strategy in self.strategies)

    def run(self, place: str, players: int, places: Mapping[Seat, int], settings: Settings) -> Run:
        """A run without claims as yet, under what is given and the settings of the file."""
        first = 0 if 0 in places else 1
        seats: dict[Seat, int | None] = {
            None: None,
            **dict.fromkeys(RIVALS, players - 1),
            **{number + first: number for number in range(players)},
            **places,
        }
        thresholds = {seats.get(seat, 0): each for (topic, seat), each in settings.items() if topic == THRESHOLD}
        setup, numbers = self.setup(self._rules(place, players, settings.get((TARGET, None))), thresholds), {}
        for (topic, seat), each in settings.items():
            habit = habit_of(each.text) if topic == THRESHOLD else None
            if isinstance(number := habit[1] if habit else each.value, int):
                numbers[topic if seat is None else f"seat {(seats.get(seat) or 0) + 1} {topic}"] = number
        return Run(setup, 0, [], numbers)

    def _rules(self, place: str, players: int, target: Parameter | None) -> Rules:
        number = target.whole("the target") if target else self.target
        if number is None:
            raise BadFileError(f"{place}: nothing gives the target: add `target`, the highest total that is not out")
        if target and self.target not in (None, number):
            raise BadFileError(
                f"{target.place}: it has the target {number}, but `target` is {self.target}: make them agree, "
                "or let the file give the target"
            )
        return replace(self.rules, players=players, target=number)

    def setup(self, rules: Rules, thresholds: Mapping[int | None, Parameter]) -> Setup:
        """`thresholds` are by seat, from 0, or under None for whichever seats have a K."""
        named = self.strategies or ("stop:K" if thresholds else OPTIMAL,)
        by_seat([OPTIMAL] * len(named), rules.players)  # refuses a list of the wrong length
        filled = list(named * (rules.players // len(named)))
        for seat, strategy in enumerate(filled):
            if name_of(strategy).endswith(":K"):
                if not (threshold := thresholds.get(seat) or thresholds.get(None)):
                    raise BadValueError(
                        f"the input has no threshold for seat {seat + 1}: in `strategy`, write K only for the seats "
                        "whose threshold it gives, as in stop:K,stop:9"
                    )
                kind, number = habit_of(threshold.text) or ("", None)
                kind = kind if kind and not self.strategies else name_of(strategy).partition(":")[0]
                filled[seat] = f"{kind}:{number}" if number and kind in THRESHOLDS else threshold.text.lower()
        for own, threshold in thresholds.items():
            kind, number = habit_of(threshold.text) or ("", None)
            habits = [habit_of(name_of(each)) for each in (filled if own is None else [filled[own]])]
            if not any(habit and habit[1] == number and kind in ("", habit[0]) for habit in habits):
                raise BadFileError(
                    f"{threshold.place}: it has {threshold.heading} {threshold.text}, but `strategy` is "
                    f"{','.join(map(name_of, named))}: write K where the file's number goes, as in {kind or 'stop'}:K"
                )
        match = optional_match(rules, **self.match, strategies=filled) if self.match else None
        return Setup(rules, tuple(filled), match)


def checked_given(
    rules: Rules, any_players: object, any_target: object, games: object, strategy: object, match: dict[str, Any]
) -> Given:
    """Where the data are to give the players, a list of strategies or plays does so too."""
    strategies = () if strategy is None else tuple(map(_checked_template, _listed("strategy", strategy)))
    lists = {name: _listed(name, match[name]) for name in ("play", "scores") if match[name] is not None}
    listed = next((len(each) for each in (strategies, *lists.values()) if len(each) > 1), None)
    players = listed if checked_flag("any_players", any_players) else rules.players
    target = None if checked_flag("any_target", any_target) else rules.target
    count = None if games is None else within_limit("games", checked_int("games", games))
    given = Given(rules, players, target, count, strategies, match | lists)
    given.setup(
        replace(rules, players=players or 1), {None: Parameter("", "", "1")} if given.has_k else {}
    )  # may refuse
    return given


def _listed(name: str, values: object) -> list[Any]:
    listed = values.split(",") if isinstance(values, str) else [values] if callable(values) else values
    if not (found := list(islice(checked_list(name, listed), LIMITS["players"] + 1))):
        raise BadValueError(f"`{name}` takes at least one value")
    return found


def _checked_template(strategy: object) -> Strategy:
    found = isinstance(strategy, str) and re.fullmatch(
        rf"({'|'.join(THRESHOLDS)}):k", strategy.lower().replace(" ", "")
    )
    return f"{found[1]}:K" if found else checked_strategy(strategy)


def agrees(setup: Setup, option: str, value: Parameter) -> bool:
    """Does the file's value for an option agree? Refuses if not, unless it may be a statistic of that name."""
    rules, match, name = setup.rules, setup.match, option.replace("tie_rule", "ties")
    own = len(rules.faces) if name == "sides" else getattr(rules, name, getattr(match, name, None))
    text = value.text.lower()
    if name == "faces":  # all of them, or one of a list
        text, own = re.sub(r"[ +,]+", ",", text), ",".join(map(str, rules.faces))
    if str(read_whole(text) or text) in (str(own).lower(), *str(own).split(",")) or text == own:
        return True
    if name in ("min_rolls", "max_rolls") or (name in ("play", "rotate") and not match):
        return False
    given = f"{'rotation' if name == 'rotate' else f'`{name}`'} is {'not given' if own is None else own}"
    raise BadFileError(f"{value.place}: it has {value.heading} {value.text}, but {given}: make them agree")


def highest_bust(rules: Rules) -> int:
    """The highest total that went over, even with a die that is one face too long."""
    return rules.target + turn_of(rules).top_throw + rules.dice


def final_of(rules: Rules, total: int) -> int:
    """A total that went over is out. One far past the target stays, as an impossible one."""
    return OUT if rules.target < total <= highest_bust(rules) else total


def check_players(name: str, count: int, players: int | None) -> None:
    if count > LIMITS["players"]:
        raise BadFileError(f"{name} has {count:,} seats, and the limit is {LIMITS['players']} players")
    if players not in (None, count):
        raise BadFileError(f"{name} has {counted(count, 'seat')}, but `players` is {players}: make them agree")


def seating(name: str, seats: Sequence[Seat], players: int | None) -> tuple[dict[Seat, int], int, str]:
    """Each seat's place in the order of play from 0, the number of players, and how that was decided."""
    numbers = sorted(seat for seat in seats if isinstance(seat, int))
    if len(seats) == 1 and players and players > 1:
        rival = isinstance(seats[0], str) and seats[0] in RIVALS
        place = players - 1 if rival else max(numbers[0] - 1, 0) if numbers else 0
        check_players(name, max(place + 1, players), players)
        return {seats[0]: place}, players, f"The figures are seat {place + 1}'s, of {players}."
    if numbers and (numbers[0] > 1 or numbers[-1] - numbers[0] + 1 != len(numbers)):
        missing = next(number for number in range(1, len(numbers) + 2) if number not in numbers)
        advice = "give `players`" if len(seats) == 1 else "number the seats from 0 or from 1, without gaps"
        raise BadFileError(f"{name} has nothing for seat {missing}: {advice}")
    check_players(name, len(seats), players)
    order = [*numbers, *sorted((seat for seat in seats if seat not in numbers), key=RIVALS.__contains__)]
    how = f", counted from {numbers[0]}" if order == numbers else f", in the order {listing(map(shown, order))}"
    words = f"{counted(len(order), 'seat')}{how if numbers or len(order) > 1 else ''}."
    return {seat: place for place, seat in enumerate(order)}, len(order), words
