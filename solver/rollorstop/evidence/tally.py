"""A log's rounds are counted a batch at a time, and the counts become claims."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property, partial
from itertools import accumulate
from typing import Any

import numpy as np
from more_itertools import all_equal

from rollorstop.evidence.claims import (
    ALL_OUT,
    ALONE,
    BEST,
    BUSTS,
    FINAL,
    FIRST_THROW,
    LENGTH,
    LOSSES,
    MEAN,
    SHARE,
    THROWS,
    TIES,
    WINS,
    Claim,
)
from rollorstop.evidence.events import Event, SeenAward, SeenRoll, SeenThrow, SeenTurn, Sighting
from rollorstop.evidence.rounds import LoggedRounds, seating_of
from rollorstop.evidence.setup import Setup
from rollorstop.exact.arrays import Array, unique_columns
from rollorstop.exact.match.scoreboards import split_wins
from rollorstop.game import ties
from rollorstop.game.match import Match
from rollorstop.game.round_arrays import StandingArrays, seats_in, sets_of
from rollorstop.game.rules import scoring_of, ties_of, turn_of
from rollorstop.game.turn import OUT
from rollorstop.meter import charge

RECOUNT = 10  # operations, to count one turn again


class Tally:
    """The running counts of a log's rounds under one setup.

    Frequencies can be tested only on rounds that are alike and fixed in number. Those are all the rounds, or
    with `first_only` the first of each match.
    """

    def __init__(self, setup: Setup, place: str, row_word: str = "row") -> None:
        match = setup.match
        self.setup = setup
        self._place = place
        self._row_word = row_word  # what the numbers of its rows count
        self._players = setup.rules.players
        # Different plays that go round the table make a round depend on its seating.
        self._by_phase = bool(match and not all_equal(match.plays_by_player) and match.rotate)
        self.first_only = bool(match and (match.first_to or self._by_phase))

        # These cover every round.
        self.rounds = 0
        self.misended = list[int]()  # rows in which a match should have ended or gone on
        self.sightings: dict[tuple[int, Event], Sighting] = {}  # by the round's phase, which gives its seating
        self._kept: list[LoggedRounds] = []  # in as few bytes as they fit
        self._matches = 0
        self._match_wins = np.zeros(self._players)

        # These cover the tested rounds.
        self._finals = Counter[tuple[int, int]]()  # by seat and final
        self._holders = Counter[int]()  # by the set of seats that held the best total
        self._throws = Counter[int]()  # by seat
        self._first_throws = Counter[int]()  # by their pips, with 0 once some are not shown
        self._wins: Array | None = np.zeros(self._players, np.int64)  # None once a round does not name its winners

    def add(self, logged: LoggedRounds) -> None:
        """Count a batch of rounds."""
        self.rounds += len(logged.rows)
        self._kept.append(logged.mapped(_compact))
        self._count(logged)

    def _count(self, logged: LoggedRounds) -> None:
        standings = self._add_events(logged)
        winners = None
        if logged.awards and (logged.awards.told == (1 << self._players) - 1).all():  # it tells of every seat
            winners = logged.awards.winners
        tested = logged.numbers == 0 if self.first_only else slice(None)
        for seat, finals in enumerate(logged.finals):
            self._finals.update({(seat, final): times for final, times in _value_counts(finals[tested])})
        first_throws = logged.first_throws[:, tested].ravel()
        self._first_throws.update(dict(_value_counts(first_throws)) if first_throws.all() else [0])
        self._holders.update(dict(_value_counts(standings.takers[tested])))
        self._throws.update({seat: int(throws[tested].sum()) for seat, throws in logged.throws.items()})
        if winners is not None and self._wins is not None:
            self._wins += seats_in(winners[tested], self._players).sum(axis=1)
        else:
            self._wins = None
        if self.setup.match:
            self._add_matches(self.setup.match, logged, winners)

    def add_throws(self, throws: Sequence[int], times: int, row: int) -> None:
        """Count the throws of a turn that the log has so many `times`, first in this `row`."""
        for total, pips in zip(accumulate(throws, initial=0), throws, strict=False):
            self._add_event(0, SeenThrow(total, pips), row, times)  # a throw is the same in every phase

    @property
    def games(self) -> int:
        """The matches so far, or outside a match the rounds."""
        return self._matches or self.rounds

    def place_of(self, row: int) -> str:
        """Return in words where a row is."""
        return f"{self._place}, {self._row_word} {row}"

    @property
    def batches(self) -> Iterator[LoggedRounds]:
        """The rounds that were counted."""
        return (batch.mapped(lambda values: values.astype(np.int64)) for batch in self._kept)

    def recounted(self, batches: Iterable[LoggedRounds], kind: type["Tally"] | None = None) -> "Tally":
        """Return the tally of the same log, if these were its rounds. It may be of another kind."""
        tally = (kind or type(self))(self.setup, self._place, self._row_word)
        # The throws are not among the rounds that are kept, and belong to no seat.
        tally.sightings = {key: seen for key, seen in self.sightings.items() if isinstance(key[1], SeenThrow)}
        for batch in batches:
            charge(RECOUNT * batch.finals.size)
            tally.add(batch)
        return tally

    def rotated(self, first: int, step: int) -> "Tally":
        """Return the tally by seat, if the log's column `first` began, and the start moved on by `step` each round."""
        played = accumulate((len(batch.rows) for batch in self._kept), initial=0)
        return self.recounted(
            batch.rotated(first + step * n, step) for batch, n in zip(self.batches, played, strict=False)
        )

    @cached_property
    def backwards(self) -> "Tally":
        """The tally of the rounds as they were played, if the log lists its seats from last to first."""
        return self.recounted(batch.seated(np.indices(batch.finals.shape)[0, ::-1]) for batch in self.batches)

    def _add_event(self, phase: int, event: Event, row: int, times: int) -> None:
        """Count an event so many more `times`, of which the first is in this `row`."""
        first_row, earlier = self.sightings.get((phase, event), (row, 0))
        self.sightings[phase, event] = Sighting(first_row, earlier + times)

    def _add_each(self, logged: LoggedRounds, phases: Array, event: Callable[..., Event], *fields: Array) -> None:
        """Count one event in each round, given an array for each of the event's fields."""
        columns = np.array([phases, *fields])
        index, inverse = unique_columns(columns)
        index[inverse[::-1]] = np.arange(len(inverse))[::-1]  # backwards, so that the first occurrence stays
        different = zip(
            columns[:, index].T.tolist(), logged.rows[index].tolist(), np.bincount(inverse).tolist(), strict=True
        )
        for (phase, *values), row, times in different:
            self._add_event(phase, event(*values), row, times)

    def _add_events(self, logged: LoggedRounds) -> StandingArrays:
        """Count every event of a batch, and return how its rounds ended, with all who hold the best total as takers."""
        phases = logged.numbers % (self._players if self._by_phase else 1)
        add = partial(self._add_each, logged, phases)
        standings = StandingArrays.empty(len(phases))
        for seat, finals in enumerate(logged.finals):
            met = np.full_like(finals, seat), standings.best, standings.leaders
            add(SeenTurn, *met, finals)
            if logged.rolled_on.any():
                add(SeenRoll, *met, logged.rolled_on[seat])
            standings = standings.after(seat, finals, ties.TIES["all"])
        if logged.awards:
            highest = sets_of(logged.fallen == logged.fallen.max(axis=0))
            add(SeenAward, standings.takers, *logged.awards, highest, sets_of(logged.finals == OUT))
        return standings

    def _add_matches(self, match: Match, logged: LoggedRounds, winners: Array | None) -> None:
        """Add up the scores of a batch's matches, count who won them, and note the first that ends out of place.

        If the log does not name the `winners` of its rounds, the tie rule does.
        """
        numbers = logged.numbers
        standings = StandingArrays.empty(len(numbers))
        for seat, finals in enumerate(logged.finals):
            standings = standings.after(seat, finals, ties_of(match.rules))
        if winners is not None:
            standings = standings._replace(takers=winners)
        gains_by_seat = standings.gains(logged.finals, scoring_of(match.rules))
        gains_by_player = np.empty(gains_by_seat.shape, np.int64)
        np.put_along_axis(gains_by_player, seating_of(match, numbers), gains_by_seat, axis=0)
        # A score is the running sum over the whole batch, less what that was before the match's first round.
        running = np.cumsum(gains_by_player, axis=1)
        first_rounds = np.arange(len(numbers)) - numbers
        scores = np.array(match.start)[:, None] + running - (running - gains_by_player)[:, first_rounds]
        played: Any = match.played + numbers + 1
        is_last = np.append(numbers[1:] == 0, True)
        self.misended += logged.rows[match.is_over(played, scores.max(axis=0)) != is_last][:1].tolist()
        self._match_wins += split_wins(scores[:, is_last])
        self._matches += int(is_last.sum())

    @property
    def _turns_are_independent(self) -> bool:
        """Whether the turns can be tested one by one. Those of players who look at the score cannot."""
        return not (self.setup.match and self.setup.match.looks_at.lead)

    def complete(self) -> dict[int | None, int]:
        """Return the rounds of each seat whose finals are all among the claims."""
        return dict.fromkeys(range(self._players), self._holders.total()) if self._turns_are_independent else {}

    def claims(self) -> list[Claim]:
        """Return the counts so far, as claims."""
        match = self.setup.match
        claims = []
        if match:
            for player, won in enumerate(self._match_wins.tolist()):
                claims.append(self._count_claim(SHARE, player, won, self.games)._replace(split=True))
            if match.first_to:
                claims.append(self._mean_claim(LENGTH, None, self.rounds, self.games))
        rounds = self._holders.total()
        if not self._first_throws[0]:  # which turns show their throws must not depend on how they went
            for pips in sorted({*turn_of(self.setup.rules).throw_at(0).ways, *self._first_throws}):
                claim = self._count_claim(FIRST_THROW, None, self._first_throws[pips], rounds)
                claims.append(claim._replace(total=pips))
        if not self._turns_are_independent:
            return claims
        seats = range(self._players)
        counts = {(BUSTS, seat, OUT): 0 for seat in seats}
        counts |= {(FINAL if final else BUSTS, seat, final): times for (seat, final), times in self._finals.items()}
        if self._wins is not None:
            counts |= {(WINS, seat, OUT): won for seat, won in enumerate(self._wins.tolist())}
        else:
            counts |= {(BEST, seat, OUT): self._times_best(seat) for seat in seats}
        for (measure, seat, total), count in counts.items():
            claims.append(self._count_claim(measure, seat, count, rounds)._replace(total=total or None))
        return claims + [self._mean_claim(THROWS, seat, throws, rounds) for seat, throws in self._throws.items()]

    def implied(self) -> Iterator[Claim]:
        """Yield what a summary of this log must say. Ties and losses have leeway for each way of counting them."""
        if self.setup.match:
            return
        rounds = self.rounds
        tie_rule = ties_of(self.setup.rules)
        seats = range(self._players)
        all_out = self._holders[0]
        alone = [self._holders[1 << seat] for seat in seats]
        yield self._count_claim(ALL_OUT, None, all_out, rounds)
        yield self._ties_claim(None, rounds - all_out - sum(alone))
        yield self._count_claim(BUSTS, None, sum(self._finals[seat, OUT] for seat in seats), rounds)
        for seat in seats:
            best = self._times_best(seat)
            tied = best - alone[seat]
            busts = self._finals[seat, OUT]
            yield self._count_claim(ALONE, seat, alone[seat], rounds)
            yield self._ties_claim(seat, tied)
            yield self._count_claim(LOSSES, seat, rounds - best - busts, rounds, leeway=busts + tied)
            if not scoring_of(self.setup.rules).bonus:
                summed = sum(final * times for (owner, final), times in self._finals.items() if owner == seat)
                yield self._mean_claim(MEAN, seat, summed, rounds)
            if self._wins is None and not tie_rule.drawn:
                wins = (times for holders, times in self._holders.items() if tie_rule.takers_among(holders) >> seat & 1)
                yield self._count_claim(WINS, seat, sum(wins), rounds)

    def _ties_claim(self, seat: int | None, tied: int) -> Claim:
        """Return the claim of so many ties, with leeway for the rounds with everyone out, and for settled ties."""
        claim = self._count_claim(TIES, seat, tied, self.rounds, leeway=self._holders[0])
        return claim._replace(low=0) if ties_of(self.setup.rules).settles else claim

    def _times_best(self, seat: int) -> int:
        """Return in how many of the tested rounds a seat held the best total, alone or not."""
        return sum(times for holders, times in self._holders.items() if holders >> seat & 1)

    def _count_claim(self, measure: str, seat: int | None, count: float, games: int, leeway: int = 0) -> Claim:
        """Return the claim that something happened `count` times in so many games, or up to `leeway` times more."""
        return Claim(
            measure,
            seat,
            low=count,
            high=count + leeway,
            games=games,
            text=f"{round(count, 2):,}",  # wins with ties split need not be whole
            number=count,
            place=self._place,
        )

    def _mean_claim(self, measure: str, seat: int | None, summed: int, games: int) -> Claim:
        """Return the claim that an amount adds up to `summed` over so many games, written as its mean."""
        mean = summed / games
        return self._count_claim(measure, seat, summed, games)._replace(text=f"{mean:.4f}", number=mean, is_count=False)


def _compact(values: Array) -> Array:
    """Return whole numbers in as few bytes as they fit."""
    return values.astype(np.result_type(*map(np.min_scalar_type, (values.min(), values.max()))))


def _value_counts(values: Array) -> Iterator[tuple[int, int]]:
    """Return each different value with how often it occurs, rising."""
    index, inverse = unique_columns([values])
    return zip(values[index].tolist(), np.bincount(inverse).tolist(), strict=True)
