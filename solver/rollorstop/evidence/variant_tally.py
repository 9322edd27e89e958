"""A log's rounds are counted under a variant, where any earlier total may matter and a seat may get no turn."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction

import numpy as np

from rollorstop.evidence.claims import BUSTS, THROWS, WINS, Claim, Subject
from rollorstop.evidence.events import NO_TURN, SeenEnding, SeenRound
from rollorstop.evidence.rounds import LoggedRounds
from rollorstop.evidence.setup import Setup
from rollorstop.evidence.tally import Tally
from rollorstop.game.checked_variant import CheckedVariant
from rollorstop.game.rules import ties_of
from rollorstop.game.variant import AGAIN, Finals


def tally_of(setup: Setup, place: str, row_word: str = "row") -> Tally:
    """Return an empty tally of the kind that this setup needs."""
    return (VariantTally if setup.variant else Tally)(setup, place, row_word)


def turns_taken(variant: CheckedVariant, finals: Finals) -> Finals:
    """Return a log's finals up to the end of the round, or to the first seat that has none."""
    for seat, final in enumerate(finals):
        if final == NO_TURN or variant.has_ended(finals[:seat]):
            return finals[:seat]
    return finals


class VariantTally(Tally):
    """The running counts of a log's rounds under a variant.

    A log may or may not list the rounds that are played again. Their turns are checked, but not counted.
    """

    def _count(self, logged: LoggedRounds) -> None:
        phases = np.zeros(len(logged.rows), np.int64)
        for seat in range(self._players):
            self._add_each(
                logged, phases, lambda *finals: SeenEnding(finals[:-1], finals[-1]), *logged.finals[: seat + 1]
            )
        awards = logged.awards or (phases, phases, phases)
        self._add_each(logged, phases, lambda *fields: SeenRound(fields[3:], *fields[:3]), *awards, *logged.finals)
        self._throws.update({seat: int(throws.sum()) for seat, throws in logged.throws.items()})

    def _counted(self) -> Iterator[tuple[Finals, list[int | Fraction], int]]:
        """Yield each kind of round that counts: the turns taken in it, each seat's win, and its times."""
        variant = self.setup.variant
        assert variant
        wins_of = variant.wins_under(variant.rules.ties)
        for (_, seen), (_, times) in self.sightings.items():
            if isinstance(seen, SeenRound):
                taken = turns_taken(variant, seen.finals)
                wins = wins_of(taken) if variant.has_ended(taken) else [0] * self._players
                if wins is not AGAIN:
                    named = [seen.winners >> seat & 1 for seat in range(self._players)]
                    is_drawn = ties_of(variant.rules).drawn and seen.told.bit_count() == self._players
                    yield taken, [*(named if is_drawn else wins)], times

    def complete(self) -> dict[int | None, int]:
        rounds = sum(times for *_, times in self._counted())
        return dict.fromkeys(range(self._players), rounds) if rounds else {}

    def claims(self) -> list[Claim]:
        rounds = 0
        counts = Counter({Subject(measure, seat): 0 for measure in (WINS, BUSTS) for seat in range(self._players)})
        is_split = False
        for taken, wins, times in self._counted():
            rounds += times
            counts.update({Subject.of_final(seat, final): times for seat, final in enumerate(taken)})
            counts.update({Subject(WINS, seat): win * times for seat, win in enumerate(wins)})
            is_split |= not set(wins) <= {0, 1}
        claims = [
            self._count_claim(measure, seat, int(count) if count == int(count) else float(count), rounds)._replace(
                total=total, split=is_split and measure == WINS
            )
            for (measure, seat, total), count in counts.items()
        ]
        throws = [self._mean_claim(THROWS, seat, summed, self.rounds) for seat, summed in self._throws.items()]
        return claims + throws if rounds else []

    def implied(self) -> Iterator[Claim]:
        """Yield nothing: what a summary counts as a tie or a bust is for the variant's own program to say."""
        yield from ()
