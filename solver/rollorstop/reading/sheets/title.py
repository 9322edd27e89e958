"""The title of a scoresheet that the page saved states its rules and its length. It is squared with the options."""

import re
from collections.abc import Mapping
from dataclasses import fields
from typing import Any, NamedTuple

from more_itertools import first

from rollorstop.errors import BadFileError, RollOrStopError
from rollorstop.files.section import Place, text_of
from rollorstop.files.source import Source
from rollorstop.game.match import Match, checked_match
from rollorstop.game.rules import Rules
from rollorstop.text import shown

_TITLE = re.compile(r'(?i)"?rollorstop scoresheet:(.*?)[\s",;]*')  # a spreadsheet may add empty cells
_RULES = [each.name for each in fields(Rules)]
_LENGTHS = ("rounds", "first_to")


class Title(NamedTuple):
    """The `match` that a scoresheet was kept for, and the `place` that says so."""

    place: Place
    match: Match

    def check(self, options: Mapping[str, Any]) -> None:
        """Raise BadFileError if one of these rules, lengths or `rotate` contradicts the title. None says nothing."""
        match = self.match
        stated = {name: getattr(match.rules, name) for name in _RULES} | {"first_to": match.first_to}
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
    """Return the title of a scoresheet, if its first line is one that the page writes."""
    lines = ((Place(section, row), text_of(line)) for section in source.sections for row, line in section.lines())
    place, text = first(lines, (None, ""))
    if not (place and (found := _TITLE.fullmatch(text.strip()))):
        return None
    stated: dict[str, Any] = {}
    for pair in found[1].split():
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
