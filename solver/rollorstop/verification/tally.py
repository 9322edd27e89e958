"""A log's rounds, counted a batch at a time."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate
from typing import Any, NamedTuple

import numpy as np

from rollorstop.exact.arrays import Array, distinct
from rollorstop.exact.match.scoreboards import split_wins
from rollorstop.game import ties
from rollorstop.game.match import Match
from rollorstop.game.rules import scoring_of, ties_of
from rollorstop.game.standing_arrays import StandingArrays, seats_in, sets_of
from rollorstop.game.turn import OUT
from rollorstop.verification.claims import (
    ALL_OUT,
    ALONE,
    BEST,
    BUSTS,
    FINAL,
    LENGTH,
    LOSSES,
    MEAN,
    SHARE,
    THROWS,
    TIES,
    WINS,
    Claim,
    Event,
    Run,
    SeenAward,
    SeenThrow,
    SeenTurn,
    Setup,
    Sightings,
)


class Awards(NamedTuple):
    """For each round, the fields of `SeenAward` that the log gives."""

    winners: Array
    told: Array
    tie: Array


class LoggedRounds(NamedTuple):
    """Arrays with a column for each round, and a row for each seat. Of matches, a batch holds whole ones."""

    rows: Array  # in the file
    numbers: Array  # within the match, from 0
    finals: Array
    highest: Array  # the seats that may have had the highest total, if one that went over counted
    awards: Awards | None
    throws: dict[int, Array]  # how many, for the seats that the log tells it of


class Tally:
    """The frequencies are tested on rounds that are alike and fixed in number: all, or each match's first."""

    def __init__(self, setup: Setup, place: str) -> None:
        self._place = place
        self._setup, self._players, match = setup, setup.rules.players, setup.match
        self._by_phase = bool(match and len(set(match.plays_by_player)) > 1 and match.rotate)
        self.first_only = bool(match and (match.first_to or self._by_phase))
        self.rounds, self.misended = 0, list[int]()  # rows in which a match should have ended or gone on
        self._sightings = Sightings(), Sightings()
        self._finals, self._holders, self._throws = Counter[tuple[int, int]](), Counter[int](), Counter[int]()
        self._wins: Array | None = np.zeros(self._players, np.int64)  # while every round names its winners
        self._match_wins, self._matches = np.zeros(self._players), 0

    def add(self, logged: LoggedRounds) -> None:
        match, finals, awards = self._setup.match, logged.finals, logged.awards
        self.rounds += len(logged.rows)
        phases = logged.numbers % (self._players if self._by_phase else 1)
        standings = _note(self._sightings[0], logged, phases)
        _note(self._sightings[1], _reversed(logged), phases)
        named = awards is not None and bool((awards.told == (1 << self._players) - 1).all())
        tested = logged.numbers == 0 if self.first_only else slice(None)
        for seat, ends in enumerate(finals):
            self._finals.update({(seat, final): times for final, times in _counted(ends[tested])})
        self._holders.update(dict(_counted(standings.takers[tested])))
        self._throws.update({seat: int(throws[tested].sum()) for seat, throws in logged.throws.items()})
        if awards and named and self._wins is not None:
            self._wins += seats_in(awards.winners[tested], self._players).sum(axis=1)
        else:
            self._wins = None
        if match:
            self._add_matches(match, logged, standings.best, awards.winners if awards and named else None)

    def add_throws(self, throws: Sequence[int], times: int, row: int) -> None:
        """A turn whose throws the log gives, and which it has so many times."""
        for total, pips in zip(accumulate(throws, initial=0), throws, strict=False):
            for sightings in self._sightings:
                sightings.times[0, SeenThrow(total, pips)] += times
                sightings.first_row.setdefault((0, SeenThrow(total, pips)), row)

    def _add_matches(self, match: Match, logged: LoggedRounds, best: Array, winners: Array | None) -> None:
        scoring, numbers = scoring_of(match.rules), logged.numbers
        if winners is None:
            standings = StandingArrays.empty(len(numbers))
            for seat, ends in enumerate(logged.finals):
                standings = standings.after(seat, ends, ties_of(match.rules))
            winners = standings.takers
        gains = scoring.for_turn(logged.finals) + seats_in(winners, self._players) * scoring.for_round(best)
        by_player = np.empty(gains.shape, np.int64)
        np.put_along_axis(by_player, seating_of(match, numbers), gains, axis=0)
        running = np.cumsum(by_player, axis=1)
        scores = running - (running - by_player)[:, np.arange(len(numbers)) - numbers]
        played: Any = numbers + 1
        last = np.append(numbers[1:] == 0, True)
        self.misended += logged.rows[match.is_over(played, scores.max(axis=0)) != last][:1].tolist()
        self._match_wins += split_wins(scores[:, last])
        self._matches += int(last.sum())

    def run(self, settings: dict[str, int]) -> Run:
        match, games, place = self._setup.match, self._matches or self.rounds, self._place
        run = Run(self._setup, games, [], settings, sightings=self._sightings)
        for player, won in enumerate(self._match_wins.tolist() if match else ()):
            run.claims.append(Claim(SHARE, player, won, won, games, f"{round(won, 2):,}", won, place, split=True))
        if match and match.first_to:
            run.claims.append(_mean(LENGTH, None, self.rounds, games, place))
        if match and match.sight.lead:  # turns that are played to the score are not independent
            return run
        rounds, seats = self._holders.total(), range(len({seat for seat, _ in self._finals}))
        counts = {(BUSTS, seat, OUT): 0 for seat in seats}
        counts |= {(FINAL if final else BUSTS, seat, final): times for (seat, final), times in self._finals.items()}
        if self._wins is not None:
            counts |= {(WINS, seat, OUT): won for seat, won in enumerate(self._wins.tolist())}
        elif len(seats) == self._players:
            counts |= {(BEST, seat, OUT): self._held(lambda holders: holders, seat) for seat in seats}
        for (measure, seat, total), n in counts.items():
            run.claims.append(Claim(measure, seat, n, n, rounds, f"{n:,}", n, place, total or None))
        run.claims += [_mean(THROWS, seat, throws, rounds, place) for seat, throws in self._throws.items()]
        run.complete = dict.fromkeys(seats, rounds)
        run.implied = list(self._implied(rounds, place)) if len(seats) == self._players and not match else []
        return run

    def _held(self, takers: Callable[[int], int], seat: int) -> int:
        """In how many rounds a seat is among the takers, given those who hold the best total."""
        return sum(times for holders, times in self._holders.items() if takers(holders) >> seat & 1)

    def _implied(self, rounds: int, place: str) -> Iterator[Claim]:
        """What a summary of this log must say. Ties and losses have room for each way of counting them."""

        def counted(measure: str, seat: int | None, low: int, more: int = 0) -> Claim:
            return Claim(measure, seat, low, low + more, rounds, f"{low:,}", low, place)

        rule, out, seats = ties_of(self._setup.rules), self._holders[0], range(self._players)
        totals = [sum(final * n for (each, final), n in self._finals.items() if each == seat) for seat in seats]
        alone = [self._holders[1 << seat] for seat in seats]
        yield from (counted(ALL_OUT, None, out), counted(TIES, None, rounds - out - sum(alone), out))
        yield counted(BUSTS, None, sum(self._finals[seat, OUT] for seat in seats))
        for seat in seats:
            best, busts = self._held(lambda holders: holders, seat), self._finals[seat, OUT]
            yield from (counted(ALONE, seat, alone[seat]), counted(TIES, seat, best - alone[seat], out))
            yield counted(LOSSES, seat, rounds - best - busts, busts + best - alone[seat])
            if not scoring_of(self._setup.rules).bonus:
                yield _mean(MEAN, seat, totals[seat], rounds, place)
            if self._wins is None and not rule.drawn:
                yield counted(WINS, seat, self._held(rule.takers_among, seat))


def seating_of(match: Match, numbers: Array) -> Array:
    """The player in each seat, for rounds with these numbers."""
    seatings: Array = np.array([match.seating(phase) for phase in range(match.phases)]).T[:, numbers % match.phases]
    return seatings


def _mean(measure: str, seat: int | None, total: int, games: int, place: str) -> Claim:
    return Claim(measure, seat, total, total, games, f"{total / games:.4f}", total / games, place, is_count=False)


def _counted(values: Array) -> Iterator[tuple[int, int]]:
    examples, kinds = distinct([values])
    return zip(values[examples].tolist(), np.bincount(kinds).tolist(), strict=True)


def _reversed(logged: LoggedRounds) -> LoggedRounds:
    def flipped(seats: Array) -> Array:
        return sets_of(seats_in(seats, len(logged.finals))[::-1])

    awards = logged.awards and Awards(flipped(logged.awards.winners), flipped(logged.awards.told), logged.awards.tie)
    return logged._replace(finals=logged.finals[::-1], highest=flipped(logged.highest), awards=awards)


def _note(sightings: Sightings, logged: LoggedRounds, phases: Array) -> StandingArrays:
    """Record every turn and award. Returns how the rounds ended, with all who hold the best total as takers."""

    def count(event: Callable[..., Event], *fields: Array) -> None:
        columns = np.array([phases, *fields])
        examples, kinds = distinct(columns)
        examples[kinds[::-1]] = np.arange(len(kinds))[::-1]  # the first of each kind
        found = zip(
            columns[:, examples].T.tolist(), logged.rows[examples].tolist(), np.bincount(kinds).tolist(), strict=True
        )
        for (phase, *values), row, times in found:
            sightings.times[each := (phase, event(*values))] += times
            sightings.first_row.setdefault(each, row)

    standings = StandingArrays.empty(len(phases))
    for seat, ends in enumerate(logged.finals):
        count(SeenTurn, np.full_like(ends, seat), standings.best, standings.leaders, ends)
        standings = standings.after(seat, ends, ties.TIES["all"])
    if logged.awards:
        count(SeenAward, standings.takers, *logged.awards, logged.highest)
    return standings
