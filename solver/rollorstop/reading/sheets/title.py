"""The title of a scoresheet that the page saved states its rules and its length. It is squared with the options."""

import re
from collections.abc import Mapping
from dataclasses import fields
from typing import Any, NamedTuple

from more_itertools import first, take

from rollorstop.errors import BadFileError, RollOrStopError
from rollorstop.files.section import Place, text_of
from rollorstop.files.source import Source
from rollorstop.game.match import Match, checked_match
from rollorstop.game.rules import Rules
from rollorstop.show.data import fields_of
from rollorstop.text import shown

FIRST_LINES = 50  # a family may put notes of its own above the title
_TITLE = re.compile(r'(?i)[\s",;]*rollorstop scoresheet:([^",;\t]*).*')  # a spreadsheet may add cells
_RULES = [each.name for each in fields(Rules)]
_LENGTHS = ("rounds", "first_to")


class Title(NamedTuple):
    """The `match` that a scoresheet was kept for, and the `place` that says so."""

    place: Place
    match: Match

    def check(self, options: Mapping[str, Any]) -> None:
        """Raise BadFileError if one of these rules, lengths or `rotate` contradicts the title. None says nothing."""
        match = self.match
        stated = fields_of(match.rules) | {"first_to": match.first_to}
        if match.rounds:  # or else `rounds` is a limit, for a review by the match
            stated["rounds"] = match.rounds
        for name, value in stated.items():
            if options.get(name) not in (None, value):
                has = f"no `{name}`" if value is None else f"`{name}` {_words(value)}"
                raise BadFileError(
                    f"{self.place}: it was played with {has}, not with {_words(options[name])}: leave that option out"
                )
        if options.get("rotate") is False:
            raise BadFileError(f"{self.place}: on the page the start goes round: leave out `no_rotate`")


def _words(value: object) -> str:
    return ",".join(map(str, value)) if isinstance(value, tuple) else str(value)


def title_of(source: Source) -> Title | None:
    """Return the title that the page wrote, if one of a scoresheet's first lines is that."""
    lines = ((Place(section, row), text_of(line)) for section in source.sections for row, line in section.lines())
    titles = (_title(place, found[1]) for place, text in take(FIRST_LINES, lines) if (found := _TITLE.fullmatch(text)))
    return first(titles, None)


def _title(place: Place, text: str) -> Title:
    stated: dict[str, Any] = {}
    for pair in text.split():
        name, _, value = pair.partition("=")
        if name not in (*_RULES, *_LENGTHS) or name in stated:
            raise BadFileError(f"{place}: {shown(pair)} is no rule, or one too many: save the scoresheet again")
        stated[name] = list(map(_value, value.split("/"))) if name == "faces" else _value(value)
    length = {name: stated.pop(name) for name in _LENGTHS if name in stated}
    if not (length and {"target", "players"} <= stated.keys()):
        raise BadFileError(f"{place}: the title lacks the target, the players or the length: save the scoresheet again")
    try:
        return Title(place, checked_match(Rules(**stated), **length))
    except RollOrStopError as error:
        raise BadFileError(f"{place}: in the title, {str(error).replace('`', '')}") from None


def _value(text: str) -> Any:
    return int(text) if re.fullmatch("[0-9]{1,9}", text) else text
