"""The cheat sheet of a variant."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from rollorstop.errors import BadValueError
from rollorstop.exact.variant_size import within_reach
from rollorstop.game.checked_variant import checked_variants
from rollorstop.game.rules import Rules, house_rule_of
from rollorstop.game.variant_class import About
from rollorstop.questions.sheet.variant.digest import VariantDigest, digest_of, first_of, stop_rule
from rollorstop.questions.sheet.variant.seats import seat_plays
from rollorstop.show.result import Brief, Result


@dataclass(frozen=True, repr=False)
class SeatNumber(Brief):
    """The total from which a seat stops when all before it are out, if it gets a turn then and one number says it."""

    seat: int
    stop_at: int | None


@dataclass(frozen=True, repr=False)
class VariantSheet(Result):
    """Best play under the `variant` of this name. `seats[rules]` has a game's numbers, or None if it is too large."""

    variant: str
    targets: tuple[int, ...]
    players: tuple[int, ...]
    seats: dict[Rules, tuple[SeatNumber, ...] | None] = field(repr=False)
    about: About = field(repr=False)
    digest: VariantDigest = field(repr=False)


def variant_sheet(games: Sequence[object]) -> VariantSheet:
    """Return the sheet of one variant, in games that differ only in target and players."""
    variants = checked_variants(games)
    kinds = {(type(each.given), house_rule_of(each.rules)) for each in variants}
    if len(kinds) > 1 or len({each.rules for each in variants}) < len(variants):
        raise BadValueError("the `games` of one sheet must be of one variant, and differ in `target` or `players` only")
    plays = {each.rules: play for each, play in zip(variants, within_reach(variants, seat_plays), strict=True)}
    targets = sorted({rules.target for rules in plays})
    seats = {
        rules: tuple(
            SeatNumber(seat, stop_rule(first_of(play.at_first)).stop_at) for seat, play in enumerate(by_seat, 1)
        )
        for rules, by_seat in plays.items()
        if by_seat
    }
    return VariantSheet(
        variant=variants[0].about.name,
        targets=tuple(targets),
        players=tuple(sorted({rules.players for rules in plays})),
        seats={rules: seats.get(rules) for rules in plays},
        about=variants[0].about,
        digest=digest_of({rules: by_seat for rules, by_seat in plays.items() if by_seat}, targets),
    )
