"""Which histories of a variant are told apart, and the turn that follows each."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import lru_cache, partial

from rollorstop.exact.variant_places import after_turn
from rollorstop.exact.variant_size import TurnShape, check_round, check_turn, foreseen
from rollorstop.exact.variant_summary import check_summary
from rollorstop.exact.variant_turn import VariantTurn, turn_with
from rollorstop.game.asking import unless_it_looks
from rollorstop.game.checked_variant import CheckedVariant, PointsOf
from rollorstop.game.rules import has_draws, scoring_of
from rollorstop.game.strategy import Strategy, is_solved, sees_best
from rollorstop.game.variant import AGAIN, Finals, Variant, lead_in
from rollorstop.game.variant_offers import turn_offers
from rollorstop.meter import SECOND, charge

KEY = 25  # operations, to find the key of a history
PASSES = 6  # over the steps of a turn with cycles, for each that a turn without them takes
LISTING = SECOND / 2  # after so much of it, the rest of the histories is foreseen from how they have grown


class Histories:
    """The histories of a round in which the seats have these strategies.

    What a variant does not override, the solver knows. If it keeps the plain scoring, and its turn never looks at
    `before`, the standing is all that matters, and it needs no summary.
    """

    def __init__(self, variant: CheckedVariant, strategies: Sequence[Strategy]) -> None:
        self.variant = variant
        self.strategies = strategies
        self._turn_for = lru_cache(maxsize=1024)(self._laid_out)
        self._one_turn = unless_it_looks(partial(self._laid_out, seat=None))  # for all, if there is such a one
        has_summary = variant.summary_author is not Variant
        self._is_plain = bool(self._one_turn) and variant.keeps("points", "is_over") and not has_summary
        # The standing also decides those of ours that have a summary. But not one with points of its own.
        is_ours = has_summary and not variant.about.own_summary
        self._by_standing = self._is_plain or (is_ours and not variant.about.has_own_points)
        self._sees_best = any(map(sees_best, strategies)) or (self._is_plain and scoring_of(variant.rules).by_round)
        self._counts_leaders = any(map(callable, strategies)) or (self._is_plain and has_draws(variant.rules))

    def turn(self, before: Finals) -> VariantTurn:
        """Return the turn of the seat after those `before`, with only the actions that its strategy may take."""
        if self._one_turn and is_solved(self.strategies[len(before)]):
            return self._one_turn
        if self._one_turn:  # a habit sees only the best and its leaders
            before = tuple(sorted(total if total == max(before) else 0 for total in before))
        return self._turn_for(before, len(before))

    def _laid_out(self, before: Finals, seat: int | None) -> VariantTurn:
        habit = None if seat is None or is_solved(self.strategies[seat]) else self.strategies[seat]
        return turn_with(turn_offers(self.variant, before, habit, partial(check_turn, self.variant)))

    def key(self, before: Finals) -> Hashable:
        """Return a key that is equal for histories after which the round is played in the same way."""
        charge(KEY)
        best, leaders = lead_in(before)
        summary = None if self._is_plain else self.variant.summary(before)
        return len(before), summary, self._sees_best and best, self._counts_leaders and leaders

    def outlook(self, finals: Finals, seat: int, points_of: PointsOf) -> Hashable:
        """Return a key that is equal for histories after which a seat, counted from 0, expects the same.

        A summary need not say who made which total, so the seat remembers the round up to its own turn. Where the
        standing decides, it is enough to remember what it would get if the round ended now.
        """
        key = self.key(finals)
        is_other = points_of is not self.variant.points
        if is_other:  # such as wins under another tie rule, for which the summary was not made
            key = key, lead_in(finals)
        if len(finals) <= seat:
            return key
        remembered = () if self._by_standing else finals[: seat + 1]
        if self._by_standing or (is_other and not self.variant.about.has_own_points):
            points = points_of(finals)
            return key, remembered, points is AGAIN, points is AGAIN or points[seat]
        return key, remembered

    def by_seat(
        self, key: Callable[[Finals], Hashable], check: Callable[[int], None] = lambda so_far: None
    ) -> Iterator[list[Finals]]:
        """Yield, for each seat, a history for each key that the turns before it can have. `check` sees them grow."""
        histories: list[Finals] = [()]
        for _ in range(self.variant.rules.players - 1):
            yield histories
            following: dict[Hashable, Finals] = {}
            for done, before in enumerate(histories, 1):
                for finals in (after_turn(before, ending) for ending in self.turn(before).endings):
                    if not self.variant.has_ended(finals):
                        following.setdefault(key(finals), finals)
                if done.bit_count() == 1:
                    check(len(following))
            histories = list(following.values())
        yield histories

    def to_solve(self) -> list[Finals]:
        """Return a history for each turn that needs solving, the last seat's first.

        Raise PastTheLineError as soon as they are far too many, and BadValueError if a summary is found wanting.
        """
        variant = self.variant
        first = self.turn(())
        shape = TurnShape(len(first.actions), first.steps * (PASSES if first.falls else 1), len(first.endings))
        listing_one = KEY * shape.endings + (0 if self._one_turn else 3 * shape.places * variant.call_operations)
        listed: list[Finals] = []
        counts: list[int] = []

        def check(latest: int, will_grow: bool = False) -> None:
            turns = foreseen([*counts, latest], variant.rules.players, will_grow)
            check_round(variant, shape, turns, shares_outlooks=self._by_standing)

        for histories in self.by_seat(self.key, check):
            listed += histories
            check(len(histories), will_grow=len(listed) * listing_one > LISTING)
            counts.append(len(histories))
        if variant.about.own_summary:
            check_summary(variant, listed, self.turn, self.key)
        return listed[::-1]
