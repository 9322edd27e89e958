"""The cheat sheet holds each seat's whole policy, and a digest of them for people."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple, overload

from rollorstop.errors import BadValueError
from rollorstop.exact.size import round_size, smaller_games
from rollorstop.game.card import Card
from rollorstop.game.rules import Rules, checked_games, house_rule_of, is_variant, listed_games, scoring_of
from rollorstop.game.stop_rule import StopRule
from rollorstop.game.turn import OUT, Stops, Turn
from rollorstop.meter import charge, metered, total_size
from rollorstop.progress import tracked
from rollorstop.questions.sheet.digest import Digest, SeatPolicy, digest_of, seats_of
from rollorstop.questions.sheet.score_card import ScoreCards, fitted_cards, score_cards
from rollorstop.questions.sheet.stop_lines import merged
from rollorstop.show.result import Brief, Result

if TYPE_CHECKING:
    from rollorstop.game.variant import Variant
    from rollorstop.questions.sheet.variant.answer import VariantSheet


class PolicyRow(NamedTuple):
    """A row of a policy: the inclusive ranges of totals at which to `stop`, for a best, its leaders and throws made.

    The first row that fits applies, and None fits anything.
    """

    best: int | None
    leaders: int | None
    rolls: int | None
    stop: tuple[tuple[int, int], ...]


@dataclass(frozen=True, repr=False)
class SeatSheet(Brief):
    """A seat's whole `policy`, and the total from which it stops when nobody stands, if one number says it."""

    seat: int
    stop_at: int | None
    policy: tuple[PolicyRow, ...] = field(repr=False)


@dataclass(frozen=True, repr=False)
class CheatSheet(Result):
    """Best play for some targets and table sizes. `seats[rules]` has a `SeatSheet` for each seat of a game."""

    targets: tuple[int, ...]
    players: tuple[int, ...]
    seats: dict[Rules, tuple[SeatSheet, ...]]
    digest: Digest = field(repr=False)

    @property
    def rules(self) -> Rules:
        """One of the games, for the rules that all of them share."""
        return next(iter(self.seats))

    def _in_brief(self) -> dict[str, object]:
        """Return the stop numbers of the largest table, by target and seat. A smaller table has the last of them."""
        largest = {rules.target: seats for rules, seats in sorted(self.seats.items(), key=lambda game: game[0].players)}
        stop_at = {target: tuple(seat.stop_at for seat in seats) for target, seats in largest.items()}
        return {"targets": self.targets, "players": self.players, "stop_at": stop_at}

    @cached_property
    def cards(self) -> dict[Rules, Card]:
        """The score card of each game, if totals are added up. They are fitted when first asked for."""
        return {} if scoring_of(self.rules).by_round else fitted_cards(self.seats)

    @cached_property
    def printed_cards(self) -> ScoreCards | None:
        """The same cards laid out for people, with what they gain. That too is worked out when first asked for."""
        return score_cards(self.seats)


@overload
def cheat_sheet(games: Rules | Iterable[Rules]) -> CheatSheet: ...
@overload
def cheat_sheet(games: Variant | Iterable[Variant]) -> VariantSheet: ...
def cheat_sheet(games: object) -> CheatSheet | VariantSheet:
    """Return when to stop, in one game or in several that differ only in target and players. Each may be a `Variant`.

    >>> rules = Rules(target=9, players=3)
    >>> [seat.stop_at for seat in cheat_sheet(rules).seats[rules]]
    [7, 6, 4]
    """
    given = listed_games(games)
    if any(map(is_variant, given)):
        from rollorstop.questions.sheet.variant.answer import variant_sheet

        return variant_sheet(given)
    listed = checked_games(given)
    if len({house_rule_of(game) for game in listed}) > 1:
        raise BadValueError("the `games` of one sheet may differ only in `target` and `players`")
    targets = sorted({game.target for game in listed})
    players = sorted({game.players for game in listed})
    # A seat's play depends on how many follow it, so the largest table holds all smaller ones.
    largest = [replace(listed[0], target=target, players=players[-1]) for target in targets]
    with metered("this sheet", total_size(map(round_size, reversed(largest))), lambda: smaller_games(listed)):
        tables = {rules.target: seats_of(rules) for rules in tracked(largest, "targets")}
        sheets = {
            target: [(seat.stop_at, tuple(_policy_rows(seat))) for seat in table] for target, table in tables.items()
        }
        digested = digest_of(list(tables.values()), with_grid=len(listed) == 1)
    seats = {
        game: tuple(SeatSheet(seat, *sheet) for seat, sheet in enumerate(sheets[game.target][-game.players :], 1))
        for game in listed
    }
    return CheatSheet(
        targets=tuple(targets),
        players=tuple(players),
        seats=seats,
        digest=digested,
    )


def _policy_rows(seat: SeatPolicy) -> Iterator[PolicyRow]:
    """Yield rows for each best at which the seat plays otherwise than with nobody standing, then rows for the rest."""
    charge(50 * len(seat.bests) * len(seat.leaders) * len(seat.turn.choice_rolls))
    usual_stops = seat.policy.stops(OUT, 0)
    for best in seat.bests:
        by_leaders = {leaders: seat.policy.stops(best, leaders) for leaders in seat.leaders}
        if len(set(by_leaders.values())) > 1:
            for leaders, stops in by_leaders.items():
                if stops != usual_stops:
                    yield from _rows_by_rolls(seat.turn, stops, best, leaders)
        elif by_leaders[1] != usual_stops:
            yield from _rows_by_rolls(seat.turn, by_leaders[1], best, leaders=None)
    yield from _rows_by_rolls(seat.turn, usual_stops, best=None, leaders=None)


def _rows_by_rolls(turn: Turn, stops: Stops, best: int | None, leaders: int | None) -> Iterator[PolicyRow]:
    """Yield a row for each count of throws that leaves a choice, or a single row if the count makes no difference."""
    cells = zip(map(StopRule.among, turn.choices, stops))  # `merged` takes rows of cells, and here each has one
    # A turn without a choice still gets a row, which stops nowhere.
    spans = merged(zip(turn.choice_rolls, cells, strict=True)) or [((0, 0), (StopRule(),))]
    for (first, last), [rule] in spans:
        ranges = tuple((low, high or turn.target) for low, high in rule.ranges())
        for rolls in [None] if len(spans) == 1 else range(first, last + 1):
            yield PolicyRow(best, leaders, rolls, stop=ranges)
