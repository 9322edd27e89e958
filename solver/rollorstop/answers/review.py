"""A scoresheet reviewed: who won, and which decisions cost something."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from rollorstop.answers.scoresheet import Scoresheet, checked_scores, choices_shown
from rollorstop.errors import BadValueError
from rollorstop.exact.cost.round import options_work, round_work
from rollorstop.exact.cost.work import afford
from rollorstop.exact.policies import round_options
from rollorstop.exact.results import Result, rational
from rollorstop.game.match import Match
from rollorstop.game.rules import Rules, ties_of, turn_of
from rollorstop.game.standing import Standing
from rollorstop.progress import tracked

if TYPE_CHECKING:
    from sympy import Rational


@dataclass(frozen=True, repr=False)
class PlayerScore(Result):
    name: str
    points: int
    total: int


@dataclass(frozen=True, repr=False)
class Mistake(Result):
    """On `total`, against the `best` so far, a player `played` "roll" or "stop", and lost `cost` of their aim."""

    round: int
    name: str
    total: int
    best: int
    played: str
    cost: Rational


@dataclass(frozen=True, repr=False)
class Review(Result):
    """The `players`' scores, the `winners` under "wins" and under "totals", and the `mistakes` in order of play.

    `decisions` counts the choices that the sheet shows, and `reading` says how it was read.
    """

    rules: Rules
    rounds: int
    players: tuple[PlayerScore, ...]
    winners: dict[str, tuple[str, ...]]
    mistakes: tuple[Mistake, ...]
    decisions: int = field(repr=False)
    rotate: bool = field(repr=False)
    reading: str = field(repr=False)


class _Decision(NamedTuple):
    round: int
    name: str
    lead: tuple[int, int, int]  # the seat, the best and its leaders
    total: int
    rolls: Sequence[int]  # the counts of throws that the cell leaves open
    played: str


def check_scorable(rules: Rules) -> None:
    if ties_of(rules).drawn:
        raise BadValueError(
            "`ties` playoff cannot be scored from a sheet, which does not show who won each draw: "
            "use all, first, last or none"
        )


def review(rules: Rules, sheet: Scoresheet, rotate: bool, play: object, rounds: object, first_to: object) -> Review:
    match, turn = Match(rules, len(sheet.rounds), ("round",), rotate), turn_of(rules)
    (points, totals), decisions = checked_scores(match, sheet), []
    for round, row in enumerate(sheet.rounds):
        standing = Standing()
        for seat, player in enumerate(match.seating(round)):
            name, entry, lead = sheet.names[player], row.entries[player], (seat, standing.best, standing.leaders)
            decisions += [_Decision(round + 1, name, lead, *choice) for choice in choices_shown(turn, entry)]
            standing = standing.after(seat, entry.final(rules.target), ties_of(rules))

    mistakes = _mistakes(rules, decisions)
    winners = {
        scoring: tuple(name for name, score in zip(sheet.names, scores, strict=True) if score == max(scores))
        for scoring, scores in (("wins", points), ("totals", totals))
    }
    players = tuple(map(PlayerScore, sheet.names, points, totals))
    return Review(rules, len(sheet.rounds), players, winners, mistakes, len(decisions), rotate, sheet.reading)


def _mistakes(rules: Rules, decisions: Sequence[_Decision]) -> tuple[Mistake, ...]:
    """Where a cell leaves the count of throws open, the cost is the least that it can have been."""
    by_lead = defaultdict(list)
    for index, decision in enumerate(decisions):
        by_lead[decision.lead].append((index, decision))
    afford(round_work(rules) + options_work(rules).times(len(by_lead)), "this review", "try fewer rounds at a time")
    found = {}
    for seat, best, leaders in tracked(sorted(by_lead), "turns"):
        options = round_options(rules, seat, best, leaders)
        for index, (round, name, _, total, counts, played) in by_lead[seat, best, leaders]:
            gains = ((options.roll(total, rolls) or 0) - (options.stop(total, rolls) or 0) for rolls in counts)
            if (lost := min(gain if played == "stop" else -gain for gain in gains)) > 0:
                found[index] = Mistake(round, name, total, best, played, rational(lost, options.scale))
    return tuple(found[index] for index in sorted(found))
