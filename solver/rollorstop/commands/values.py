"""The kinds of value that options take. Limits are checked later, once every value is known to be valid."""

import re
from collections.abc import Callable, Iterable
from typing import Any

import click

from rollorstop.errors import BadValueError
from rollorstop.game.checks import checked_choice, checked_int
from rollorstop.game.strategy import checked_play, checked_strategy
from rollorstop.text import shown

Read = Callable[[str, str], Any]  # from the option's name and its text


class Value(click.ParamType):  # type: ignore[type-arg]  # click 8.2 takes no type argument
    """An option's type from a plain function, so that its errors are the library's own."""

    def __init__(self, metavar: str, read: Read) -> None:
        self.name, self._read = metavar, read

    def get_metavar(self, param: click.Parameter, ctx: click.Context) -> str:
        return self.name

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        assert param
        return self._read(param.opts[0].lstrip("-").replace("-", "_"), str(value).strip())


def number(name: str, text: str, least: int = 1, most: int | None = None) -> int:
    """Return the whole number that an option's text gives, within these bounds."""
    if not re.fullmatch(r"[-+]?[0-9]+", text):
        return checked_int(name, text, least, most)
    if len(text) > 100:
        raise BadValueError(f"`{name}` is far past its limit with {len(text)} digits: use a smaller number")
    return checked_int(name, int(text), least, most)


def from_zero(name: str, text: str) -> int:
    return number(name, text, 0)


def large_number(name: str, text: str) -> int:
    """Return a whole number, which may be written as 1,000,000 or 1_000_000 or 1e6."""
    if re.fullmatch(r"[0-9]{1,3}([,_][0-9]{3})+", text):
        text = re.sub("[,_]", "", text)
    elif power := re.fullmatch(r"([0-9]+)[eE]([0-9]{1,2})", text):
        text = power[1] + "0" * int(power[2])
    return number(name, text)


def number_range(name: str, text: str, least: int = 1) -> range:
    """Return 9 or 9-15 as a range that is not yet expanded."""
    found = re.fullmatch(r"([0-9]+)\s*[-–]\s*([0-9]+)", text)
    if not (found or re.fullmatch(r"[-+]?[0-9]+", text)):
        raise BadValueError(f"`{name}` takes whole numbers such as 9, 9-15 or 9,12,15, not {shown(text)}")
    low, high = (number(name, end, least) for end in (found.groups() if found else (text, text)))
    if low > high:
        raise BadValueError(f"`{name}` takes a range from low to high, such as {high}-{low}, not {text}")
    return range(low, high + 1)


def range_from_zero(name: str, text: str) -> range:
    return number_range(name, text, 0)


def or_none(read: Read) -> Read:
    return lambda name, text: None if text.lower() == "none" else read(name, text)


def one_of(choices: Iterable[str]) -> Read:
    return lambda name, text: checked_choice(name, text, choices)


def list_of(read: Read) -> Read:
    return lambda name, text: [read(name, part.strip()) for part in text.split(",")]


def ending(name: str, text: str) -> int:
    if text.lower() != "out" and not text.isdecimal():
        raise BadValueError(f"`{name}` takes totals or out, with commas, such as out,8; not {shown(text)}")
    return 0 if text.lower() == "out" else from_zero(name, text)


def chance(name: str, text: str) -> float:
    try:
        return float(text)
    except ValueError:
        raise BadValueError(f"`{name}` takes a number between 0 and 1, not {shown(text)}") from None


NUMBER = Value("N", number)
FROM_ZERO = Value("N", from_zero)
GAMES = Value("N", large_number)
RANGES = Value("N[-N],...", list_of(number_range))
ENDINGS = Value("A,B,...", lambda name, text: list_of(ending)(name, text) if text else [])
FIGURES = Value("A,B,...", list_of(lambda _, text: text))
PLAYS = Value("HOW,...", list_of(lambda _, text: checked_play(text)))
STRATEGIES = Value("NAME,...", list_of(lambda _, text: checked_strategy(text)))
