"""What a printed sheet is made of. The PDF and the page each draw these kinds, and add no word of their own."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from rollorstop.render.document import Table

_NEAR, _MIDDLE, _FAR = 0.26, 0.5, 0.74
_ONE = [(_MIDDLE, _MIDDLE)]
_TWO = [(_FAR, _NEAR), (_NEAR, _FAR)]
_FOUR = [*_TWO, (_NEAR, _NEAR), (_FAR, _FAR)]
_PIPS = {1: _ONE, 2: _TWO, 3: _TWO + _ONE, 4: _FOUR, 5: _FOUR + _ONE, 6: [*_FOUR, (_NEAR, _MIDDLE), (_FAR, _MIDDLE)]}


class Die(NamedTuple):
    """A die to draw. One that puts the player `out` is filled."""

    face: int
    out: bool = False

    @property
    def pips(self) -> list[tuple[float, float]]:
        """Where they lie in a unit square. A face above 6 has none, and shows its number."""
        return _PIPS.get(self.face, [])


@dataclass(frozen=True)
class Text:
    """A paragraph. A "motto" is the rule to remember, in a box; "strong" is bold, and "small" the small print."""

    kind: ClassVar[str] = "text"
    words: str
    style: str = "plain"


@dataclass(frozen=True)
class Grid:
    """A table of numbers, each row under its label, with the caption that must stay with it, if any.

    The sheet's own table is "large". A "card" is compact. A "blank" one is for writing in: its cells hold only hints.
    """

    kind: ClassVar[str] = "grid"
    table: Table
    caption: str = ""
    style: str = "plain"


@dataclass(frozen=True)
class Grids:
    """Small grids that go side by side where there is room."""

    kind: ClassVar[str] = "grids"
    grids: Sequence[Grid]


class Tile(NamedTuple):
    """A box with these from top to bottom, of which any may be empty. The `call` is set large, the `note` small."""

    heading: str = ""
    dice: Sequence[Die] = ()
    words: str = ""
    call: str = ""
    note: str = ""


@dataclass(frozen=True)
class Tiles:
    """Boxes in reading order, so many `across` a sheet of paper."""

    kind: ClassVar[str] = "tiles"
    tiles: Sequence[Tile]
    across: int


Piece = Text | Grid | Grids | Tiles


class Section(NamedTuple):
    """Pieces that stay on one page if they can, under a heading that may be empty."""

    heading: str
    pieces: Sequence[Piece]


class Part(NamedTuple):
    """What starts on a new page, under its own title."""

    title: str
    sections: Sequence[Section]


@dataclass(frozen=True)
class Content:
    """All that is printed. `rules` names the game, for a file's properties."""

    parts: Sequence[Part]
    rules: str

    @property
    def title(self) -> str:
        return self.parts[0].title
