"""What the decisions on a scoresheet cost: of one round's aim, or of a share of the match."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from rollorstop.answers.scoresheet import Entry, choices_shown
from rollorstop.exact.arrays import Array
from rollorstop.exact.cost.review import match_review_work, round_review_work
from rollorstop.exact.cost.work import afford
from rollorstop.exact.match.agents import Lineup
from rollorstop.exact.match.backward import Plan, Position, Shares
from rollorstop.exact.policies import round_options
from rollorstop.exact.results import Brief, rational
from rollorstop.exact.turn import Options, endings
from rollorstop.game.match import Match
from rollorstop.game.rules import Rules, turn_of
from rollorstop.game.standing import Standing
from rollorstop.progress import tracked

if TYPE_CHECKING:
    from sympy import Rational


@dataclass(frozen=True, repr=False)
class Mistake(Brief):
    """On `total`, against the `best` so far, a player `played` "roll" or "stop", and lost `cost` of their aim."""

    round: int
    name: str
    total: int
    best: int
    played: str
    cost: Rational


class TakenTurn(NamedTuple):
    """One cell of a scoresheet, with what its player could see. Rounds, seats and players count from 0."""

    name: str
    player: int
    position: Position
    standing: Standing
    entry: Entry

    @property
    def seat(self) -> int:
        return len(self.position.before)


class PricedMatch(NamedTuple):
    mistakes: tuple[Mistake, ...]
    shares: tuple[tuple[Rational, ...], ...]  # by player: at the start, and after each round


def priced_by_round(rules: Rules, turns: Sequence[TakenTurn]) -> tuple[Mistake, ...]:
    """Turns from the same seat against the same lead share their values."""
    alike = defaultdict(list)
    for index, taken in enumerate(turns):
        if any(choices_shown(turn_of(rules), taken.entry)):
            alike[taken.seat, taken.standing.best, taken.standing.leaders].append(index)
    afford(round_review_work(rules, len(alike)), "this review", "try fewer rounds at a time")
    found: dict[int, list[Mistake]] = {}
    for seat, best, leaders in tracked(sorted(alike), "turns"):
        options = round_options(rules, seat, best, leaders)
        found |= {index: list(_mistakes(turns[index], options)) for index in alike[seat, best, leaders]}
    return tuple(mistake for index in sorted(found) for mistake in found[index])


def priced_by_match(match: Match, turns: Sequence[TakenTurn]) -> PricedMatch:
    """At each decision, everybody is taken to play to the score from there on."""
    advice = "try `play` round, which prices each decision within its round"
    afford(match_review_work(match, len(turns)), "this review by the match", advice)
    plan, turn, players = Plan(Lineup.of(match)), turn_of(match.rules), match.rules.players
    found = plan.shares_after([taken.position for taken in turns], range(max(1, players - 1)))

    [opening] = plan.lineup.stops(0, 0, [Standing()])
    finals = endings(turn, opening).finals
    at_start = [
        sum(_row(found[0], player)[final] * ways for final, ways in finals.items()) for player in range(players)
    ]
    mistakes: list[Mistake] = []
    shares = [tuple(rational(weight, found[0].scale * turn.scale) for weight in at_start)]
    for taken, after in zip(tracked(turns, "turns"), found, strict=True):
        mistakes += _mistakes(taken, Options(turn, _row(after, taken.player), after.scale))
        if taken.seat == players - 1:
            final = taken.entry.final(turn.target)
            shares.append(tuple(rational(_row(after, player)[final], after.scale) for player in range(players)))
    return PricedMatch(tuple(mistakes), tuple(shares))


def _row(after: Shares, player: int) -> Array:
    """A player's share after each final. The last of several has what the others leave, which spares a row of work."""
    row: Array = after.weights[player] if player < len(after.weights) else after.scale - after.weights.sum(axis=0)
    return row


def _mistakes(taken: TakenTurn, options: Options) -> Iterator[Mistake]:
    """Where a cell leaves the count of throws open, the cost is the least that it can have been."""
    for total, counts, played in choices_shown(options.turn, taken.entry):
        gains = ((options.roll(total, rolls) or 0) - (options.stop(total, rolls) or 0) for rolls in counts)
        if (lost := min(gain if played == "stop" else -gain for gain in gains)) > 0:
            cost = rational(lost, options.scale)
            yield Mistake(taken.position.round + 1, taken.name, total, taken.standing.best, played, cost)
