"""What a simulator of a variant would find in the long run, and which of its figures cannot be told."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache, cached_property
from typing import TYPE_CHECKING

import numpy as np

from rollorstop.evidence.claims import (
    ALL_OUT,
    ALONE,
    BEST,
    FIRST_THROW,
    LOSSES,
    NOBODY,
    OF_A_TURN,
    THROWS,
    TIES,
    WINS,
    Claim,
)
from rollorstop.evidence.events import NO_TURN, Event, SeenEnding, SeenRound
from rollorstop.evidence.setup import Setup
from rollorstop.evidence.variant_tally import turns_taken
from rollorstop.exact.arrays import Array
from rollorstop.exact.fractions import as_rational
from rollorstop.exact.match.backward import OffPlanError
from rollorstop.exact.variant import VariantRound, best_round, solved_round
from rollorstop.exact.variant_places import BUST, Ending, Value, after_turn
from rollorstop.game import ties
from rollorstop.game.checked_variant import CheckedVariant
from rollorstop.game.strategy import EXPLOIT, SHEET, all_follow_sheet, is_solved
from rollorstop.game.turn import OUT
from rollorstop.game.variant import AGAIN, Finals
from rollorstop.meter import charge
from rollorstop.questions.verify.checks.flaw import Flaw
from rollorstop.questions.verify.checks.model import Counting, Model
from rollorstop.questions.verify.checks.spreads import NEGLIGIBLE, Worth, overlaid

if TYPE_CHECKING:
    from sympy import Rational

Chances = dict[tuple[int, bool], Fraction]  # of each sum of a figure, with whether a replay follows

TIE_NAMES = {rule: name for name, rule in ties.TIES.items()}


def model_of(setup: Setup) -> Model:
    """Return the model of a simulator that does just what is stated."""
    if not setup.variant:
        return Model.of(setup)
    best = best_round(setup.variant) if SHEET in setup.strategies else None
    return VariantModel(setup, None, Flaw(), best, Counting())


@dataclass
class VariantModel(Model):
    """A simulator of a variant, with the round in which all play `best` if some seat follows that."""

    best: VariantRound | None
    counting: Counting

    def __post_init__(self) -> None:
        super().__post_init__()
        self._by_counting = cache(self._counted_so)
        self._turn_chances = cache(self._turn_chances_of)
        self._can_be = cache(self._can_begin_with)

    @property
    def variant(self) -> CheckedVariant:
        """The stated variant."""
        assert self.setup.variant
        return self.setup.variant

    @cached_property
    def played(self) -> VariantRound:
        """The round as it is played."""
        if self.best and all_follow_sheet(self.strategies):
            return self.best
        if not self.flaw.faces:
            return solved_round(self.variant, self.strategies, self.best)
        try:
            return solved_round(CheckedVariant(self.variant.with_rules(faces=self.flaw.faces)), self.strategies, None)
        except Exception as error:  # a user's rule need not know what to do with another die
            raise OffPlanError from error

    def can_have(self, flaw: Flaw) -> bool:
        stated = self.setup.strategies
        tried = Flaw(
            faces=() if any(map(is_solved, stated)) else flaw.faces,  # best play was made for the stated dice
            habit="" if EXPLOIT in stated else flaw.habit,
            ties=None if self.variant.about.has_own_ties else flaw.ties,
            backwards=flaw.backwards,
            seat=flaw.seat,
        )
        return flaw == tried

    def why_unchecked(self, claim: Claim, by_player: bool, is_of_all_rounds: bool = True) -> str:
        about = self.variant.about
        seats = range(self.rules.players) if claim.seat is None or by_player else [claim.seat]
        if claim.measure in (THROWS, FIRST_THROW):
            return "throws are not counted under a variant"
        if claim.measure in (TIES, NOBODY, ALL_OUT) and about.has_own_ties:
            return "the variant has its own way with ties"
        if about.has_own_points and (claim.measure in (ALONE, BEST, LOSSES) or claim.called_wins):
            return "the variant's points do not tell wins, ties and losses apart"
        if claim.measure == WINS and not self._has_wins:
            return "the variant's points are not wins"
        may_be_by_turn = not is_of_all_rounds or (claim.measure in OF_A_TURN and not claim.is_count)
        if may_be_by_turn and any(None in self._endings(seat) for seat in seats):
            return "a seat may get no turn, so this may be by round or by turn"
        return ""

    @cached_property
    def _has_wins(self) -> bool:
        return not self._ever(lambda points: not 0 <= points <= 1)

    @cached_property
    def splits_wins(self) -> bool:
        return self._ever(lambda points: 0 < points < 1)

    def _ever(self, holds: Callable[[Value], bool]) -> bool:
        """Return whether the variant has points of its own, of which this is ever true."""

        def marks(finals: Finals) -> list[int]:
            points = self.variant.points(finals)
            return [0] * self.rules.players if points is AGAIN else list(map(int, map(holds, points)))

        return self.variant.about.has_own_points and any(self.played.points_under(marks))

    def _points(self, ties: ties.TieRule) -> list[Rational]:
        points = self.played.points_under(self.variant.wins_under(TIE_NAMES[ties]))
        return self._as_listed(list(map(as_rational, points)))

    def wins(self, seat: int) -> Rational:
        return self.points(self.ties)[seat]

    @cached_property
    def all_out(self) -> Rational:
        has_leaders = 1 if self.variant.about.has_own_ties else sum(self.points(ties.TIES["first"]))
        return as_rational(Fraction(1)) - has_leaders

    def counted(self, counting: Counting) -> Model:
        return self if counting == self.counting else self._by_counting(counting)

    def _counted_so(self, counting: Counting) -> Model:
        counted = replace(self, counting=counting)
        counted.played = self.played
        counted.points = self.points
        counted._turn_chances = self._turn_chances
        return counted

    @property
    def has_one_turn(self) -> bool:
        return not (self.counting.playings == "all" and self.played.again)

    def _as_counted(self, chances: Chances) -> Chances:
        """Return the chances of one playing as those of the playing that is counted."""
        if self.counting.playings == "last":
            return {key: chance / (1 - self.played.again) for key, chance in chances.items() if not key[1]}
        return chances

    def _turn_chances_of(self, seat: int) -> Chances:
        """Return the chances of a seat's endings in one playing, each moved up past the 0 of a turn not taken."""
        listed = self._listed(seat)
        return self.played.chances(lambda mover, ending: (mover == listed) * (ending + 1 - BUST))

    def _endings(self, seat: int) -> dict[Ending | None, Fraction]:
        """Return the chance of each ending of a seat's turn, with None for a turn that is not taken."""
        endings: dict[Ending | None, Fraction] = defaultdict(Fraction)
        for (moved, _), chance in self._as_counted(self._turn_chances(seat)).items():
            endings[moved - 1 + BUST if moved else None] += chance
        return endings

    def _final(self, ending: Ending | None) -> int | None:
        """Return the final as which the simulator counts an ending, if it counts it."""
        if ending is None:
            return OUT if self.counting.outs == "no total" else None
        return None if ending == 0 and self.counting.outs == "busts" else max(ending, OUT)

    def finals(self, seat: int) -> dict[int, Rational]:
        playings = 1 if self.has_one_turn else 1 / (1 - self.played.again)
        finals: dict[int, Fraction] = defaultdict(Fraction)
        for ending, chance in self._endings(seat).items():
            if (final := self._final(ending)) is not None:
                finals[final] += chance * playings
        return {final: as_rational(chance) for final, chance in sorted(finals.items())}

    def _spread(self, seat: int | None, worth: Worth) -> Array:
        def worth_of(ending: Ending | None) -> int:
            return 0 if (final := self._final(ending)) is None else worth(final, 0)

        seats = range(self.rules.players) if seat is None else [self._listed(seat)]
        absent = worth_of(None)  # every seat starts with this, and a turn takes its place
        chances = self._as_counted(self.played.chances(lambda mover, end: (mover in seats) * (worth_of(end) - absent)))
        last, replayed = np.zeros((2, 1 + max(chances)[0] + absent * len(seats)))
        for (summed, is_replayed), chance in chances.items():
            (replayed if is_replayed else last)[summed + absent * len(seats)] += float(chance)
        if self.has_one_turn:
            return overlaid([(0, last), (0, replayed)])
        spread = last
        while last.sum() > NEGLIGIBLE:  # with one more playing before it each time
            charge(len(last) * len(replayed) / 10)
            last = np.convolve(last, replayed)
            spread = overlaid([(0, spread), (0, last)])
        return spread

    def allows(self, phase: int, seen: Event) -> bool:
        """Return whether this can happen. Only the first thing that is wrong with a round is held against it."""
        if isinstance(seen, SeenEnding):
            return self._can_be((*seen.before, seen.final)) or not self._can_be(seen.before)
        if isinstance(seen, SeenRound):
            return not self._can_be(seen.finals) or self._allows_winners(seen)
        return super().allows(phase, seen)  # a throw

    def _can_begin_with(self, finals: Finals) -> bool:
        """Return whether a log's round can begin so. For a turn that is not taken it may have nothing, or out."""
        if not finals:
            return True
        before = finals[:-1]
        if not self._can_be(before):
            return False
        if self.variant.has_ended(turns_taken(self.variant, before)):
            return finals[-1] in (NO_TURN, OUT)
        return any(after_turn(before, ending) == finals for ending in self.played.solved(before).endings)

    def _allows_winners(self, seen: SeenRound) -> bool:
        """Return whether these seats can be named as the winners, or the round be called a tie."""
        taken = turns_taken(self.variant, seen.finals)
        wins = self.variant.wins_under("all" if seen.tie else TIE_NAMES[self.ties])(taken)
        if wins is AGAIN:
            return not seen.winners
        if self.variant.about.has_own_points and (seen.tie or not self._has_wins):
            return True
        sure, possible = (sum(holds(win) << seat for seat, win in enumerate(wins)) for holds in (_is_sure, bool))
        if seen.tie:
            return possible.bit_count() != 1
        return not (sure & seen.told & ~seen.winners or seen.winners & ~possible)


def _is_sure(win: Value) -> bool:
    """Return whether a seat has a whole win. A part of one may be drawn by lot, and a log may name that seat or not."""
    return win == 1
