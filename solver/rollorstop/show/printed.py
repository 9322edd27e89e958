"""A printed sheet is made of these pieces. The PDF and the page each draw them, and add no word of their own."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rollorstop.show.document import Block, Table

PIP_LINES = (0.26, 0.5, 0.74)  # across and down a die, on which its pips lie
PIPS = {1: "4", 2: "26", 3: "246", 4: "0268", 5: "02468", 6: "023568"}  # of nine places, counted row by row from 0


class Die(NamedTuple):
    """A die to draw. One that puts the player `out` is filled."""

    face: int
    out: bool = False

    @property
    def pips(self) -> list[tuple[float, float]]:
        """The places of the pips in a unit square. A face above 6 has none, and shows its number."""
        return [(PIP_LINES[place % 3], PIP_LINES[place // 3]) for place in map(int, PIPS.get(self.face, ""))]


@dataclass(frozen=True)
class Text:
    """A paragraph. A "motto" is the rule to remember, in a box; "strong" is bold, and "small" the small print."""

    kind = "text"
    words: str
    style: str = "plain"


@dataclass(frozen=True)
class Grid:
    """A table of numbers, each row under its label, with the caption that must stay with it, if any.

    The sheet's own table is "large". A "card" is compact. A "blank" one is for writing in: its cells hold only hints.
    """

    kind = "grid"
    table: Table
    caption: str = ""
    style: str = "plain"


@dataclass(frozen=True)
class Grids:
    """Small grids that go side by side where there is room."""

    kind = "grids"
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

    kind = "tiles"
    tiles: Sequence[Tile]
    across: int


Piece = Text | Grid | Grids | Tiles


def as_blocks(pieces: Iterable[Piece]) -> Iterator[Block]:
    """Yield the pieces as paragraphs and tables, for the text formats."""
    for piece in pieces:
        match piece:
            case Text(words):
                yield words
            case Grid(table, caption):
                yield from (caption, table) if caption else (table,)
            case Grids(grids):
                yield from as_blocks(grids)
            case Tiles(tiles):
                yield from (f"{tile.heading} {tile.words}" for tile in tiles)


class Section(NamedTuple):
    """Pieces that stay on one page if they can, under a heading that may be empty."""

    heading: str
    pieces: Sequence[Piece]


class Part(NamedTuple):
    """Sections that start on a new page, under their own title."""

    title: str
    sections: Sequence[Section]


class Content(NamedTuple):
    """All that is printed. `rules` names the game, for a file's properties."""

    parts: Sequence[Part]
    rules: str

    @property
    def title(self) -> str:
        """The title of the first part."""
        return self.parts[0].title
