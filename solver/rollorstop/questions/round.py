"""Each seat's chances in one round."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import TYPE_CHECKING

from rollorstop.exact.fractions import rational
from rollorstop.exact.policies import seat_policies
from rollorstop.exact.round import PlayedRound
from rollorstop.exact.size import round_size, smaller_games
from rollorstop.game.rules import Rules, checked_rules, scoring_of, ties_of, turn_of
from rollorstop.game.strategy import SHEET, Strategies, all_follow_sheet, by_seat, name_of
from rollorstop.meter import metered
from rollorstop.show.data import Record, ending_name, fields_of
from rollorstop.show.document import Block, Heading, Table
from rollorstop.show.numbers import NumberFormat
from rollorstop.show.result import Result
from rollorstop.show.view import View
from rollorstop.show.words import game_words

if TYPE_CHECKING:
    from sympy import Rational

CHANCES = {"point": "Point", "alone": "Alone", "tied": "Tied", "bust": "Out"}  # with their headings
LEGEND = (
    "Point: the chance to take the round. Alone, tied: to have the best total alone, or with others. "
    "Mean: the average total, with out as 0."
)


@dataclass(frozen=True, repr=False)
class SeatResult(Result):
    """One seat's chances in a round.

    Attributes:
        point: to take the round.
        score: what the seat expects to score in the round, with any bonus.
        alone, tied: to end with the best total alone; shared with others.
        bust: to go out.
        mean: the expected total, with out as 0.
        rolls: the expected number of throws.
        finals: the chance of each total on which the turn can end, with out as 0.
        all_play_best: every seat of the round follows the cheat sheet.
    """

    seat: int
    strategy: str
    point: Rational
    alone: Rational = field(repr=False)
    tied: Rational = field(repr=False)
    bust: Rational
    mean: Rational
    rolls: Rational = field(repr=False)
    finals: dict[int, Rational] = field(repr=False)
    score: Rational = field(repr=False)
    rules: Rules = field(repr=False)
    all_play_best: bool = field(repr=False)

    @property
    def gain(self) -> Rational:
        """The change in `score` from a round in which all play best. That round is solved when first asked for."""
        if self.all_play_best:
            return rational(0, 1)
        return self.score - _best_scores(self.rules)[self.seat - 1]


@dataclass(frozen=True, repr=False)
class RoundResult(Result):
    """A solved round: its `seats`, and the chances that `nobody` scores and that the best is a `tie`."""

    rules: Rules
    seats: tuple[SeatResult, ...]
    nobody: Rational
    tie: Rational

    def _in_brief(self) -> dict[str, object]:
        name = "point" if scoring_of(self.rules).aim_is_chance else "score"
        return {"rules": self.rules, f"{name}s": tuple(getattr(seat, name) for seat in self.seats)}


def solve_round(rules: Rules, strategy: Strategies = SHEET) -> RoundResult:
    """Return each seat's exact chances, under best play or with one strategy for all seats or for each.

    A strategy is a name ("sheet", "exploit", "stop:7", "match:7", "beat:7"), or a function that takes a
    `Situation` and returns True to stop.

    >>> solve_round(Rules(target=9, players=2)).seats[0]
    SeatResult(seat=1, strategy='sheet', point=~0.5552, bust=~0.147, mean=~6.043)
    >>> solve_round(Rules(target=6, players=1), lambda s: s.total >= 6).seats[0].bust
    29849/46656
    """
    strategies = by_seat(strategy, checked_rules(rules).players)
    with metered("this round", round_size(rules, strategies), lambda: smaller_games([rules])):
        played = PlayedRound(turn_of(rules), ties_of(rules), seat_policies(rules, strategies))
        scores = played.scores(scoring_of(rules))
        alone, tied = played.alone_and_tied()
        seats = tuple(
            SeatResult(
                seat=seat + 1,
                strategy=name_of(strategies[seat]),
                point=played.points[seat],
                alone=alone[seat],
                tied=tied[seat],
                bust=played.busts[seat],
                mean=played.means[seat],
                rolls=played.throws[seat],
                finals=played.finals[seat],
                score=scores[seat],
                rules=rules,
                all_play_best=all_follow_sheet(strategies),
            )
            for seat in range(rules.players)
        )
        tie, nobody = played.tie_and_nobody()
    return RoundResult(rules, seats, nobody, tie)


@lru_cache(maxsize=16)
def _best_scores(rules: Rules) -> list[Rational]:
    return [seat.score for seat in solve_round(rules).seats]


def _blocks(seats: Sequence[SeatResult], show: NumberFormat, nobody: str = "") -> Iterator[Block]:
    """Yield each seat's chances, and how its turn ends. `nobody` is the sentence on rounds without a point."""
    rules = seats[0].rules
    scoring = scoring_of(rules)
    all_play_best = seats[0].all_play_best
    yield Heading("One round, under best play" if all_play_best else "One round, with given strategies")
    yield game_words(rules)
    columns = {"Seat": [str(seat.seat) for seat in seats]}
    if not all_play_best:
        columns["Strategy"] = [seat.strategy for seat in seats]
    labels = len(columns)
    for name, heading in CHANCES.items():
        columns[heading] = [show.chance(getattr(seat, name)) for seat in seats]
    columns["Mean"] = [show.amount(seat.mean) for seat in seats]
    legend = LEGEND
    if scoring.bonus:
        columns["Score"] = [show.aim(seat.score, scoring) for seat in seats]
        legend += " Score: the expected score, with the bonus."
    if not all_play_best:
        columns["Gain"] = [show.gain(seat.gain, scoring) for seat in seats]
        legend += f" Gain: the change in the {scoring.aim} from a round in which all play best."
    yield Table(list(columns), list(zip(*columns.values(), strict=True)), labels)
    yield legend + (nobody if scoring.by_round else " Here only the totals score, not the round.")
    yield "How each turn ends:"
    rows = [
        [ending_name(final), *(show.chance(seat.finals[final]) if final in seat.finals else "" for seat in seats)]
        for final in _finals(seats)
    ]
    yield Table(["Total", *(f"Seat {seat.seat}" for seat in seats)], rows)


def _finals(seats: Sequence[SeatResult]) -> list[int]:
    """Return the ways in which any seat's turn can end."""
    return sorted({final for seat in seats for final in seat.finals})


def _seat_data(seat: SeatResult) -> dict[str, object]:
    """Return the JSON of a seat."""
    figures = fields_of(seat, without=["rules", "all_play_best"])
    return figures if seat.all_play_best else figures | {"gain": seat.gain}


def _records(seats: Sequence[SeatResult], **of_the_round: object) -> Iterator[Record]:
    """Yield a row of the CSV for each seat, with a column for each final."""
    finals = _finals(seats)
    for seat in seats:
        figures = {name: value for name, value in _seat_data(seat).items() if name != "finals"}
        ends = {f"final_{ending_name(final)}": seat.finals.get(final, 0) for final in finals}
        yield fields_of(seat, "rules") | figures | of_the_round | ends


RoundResult.view = View(
    lambda played, show: _blocks(played.seats, show, f" Chance that nobody scores: {show.chance(played.nobody)}."),
    lambda played: fields_of(played) | {"seats": map(_seat_data, played.seats)},
    lambda played: _records(played.seats, nobody=played.nobody),
)
SeatResult.view = View(lambda seat, show: _blocks([seat], show), _seat_data, lambda seat: _records([seat]))
