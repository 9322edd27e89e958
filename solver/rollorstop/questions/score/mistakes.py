"""What the decisions on a scoresheet cost: of one round's aim, or of a share of the match."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from rollorstop.exact.arrays import integers
from rollorstop.exact.fractions import rational
from rollorstop.exact.match.agents import StrategyProfile
from rollorstop.exact.match.backward import Plan, Position
from rollorstop.exact.match.size import walk_size
from rollorstop.exact.match.values import ExactValues
from rollorstop.exact.policies import round_values
from rollorstop.exact.size import round_size, turn_size
from rollorstop.exact.turn import ActionValues, endings
from rollorstop.game.match import Match
from rollorstop.game.round import Standing
from rollorstop.game.rules import Rules, has_draws, turn_of
from rollorstop.game.scoresheet import Entry, choices_shown
from rollorstop.game.turn import OUT
from rollorstop.meter import metered
from rollorstop.progress import tracked
from rollorstop.show.result import Brief

if TYPE_CHECKING:
    from sympy import Rational


@dataclass(frozen=True, repr=False)
class Mistake(Brief):
    """A decision that lost `cost` of its aim: on `total`, against the `best`, a player `played` "roll" or "stop"."""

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
    scored: bool

    @property
    def seat(self) -> int:
        return len(self.position.before)


class PricedSheet(NamedTuple):
    """The mistakes of a scoresheet. If their costs are in share, it has each player's share too."""

    mistakes: tuple[Mistake, ...]
    opening_shares: tuple[Rational, ...] = ()
    shares: tuple[tuple[Rational, ...], ...] = ()  # after each round


def priced_by_round(rules: Rules, turns: Sequence[TakenTurn]) -> PricedSheet:
    """Return the mistakes, with costs in the one-round aim. Turns from one seat against one lead share their values."""
    turn = turn_of(rules)
    alike = defaultdict(list)
    for index, taken in enumerate(turns):
        if any(choices_shown(turn, taken.entry)):
            alike[taken.seat, taken.standing.best, taken.standing.leaders].append(index)
    size = round_size(rules) + turn_size(turn, rules.players).times(len(alike))
    found: dict[int, list[Mistake]] = {}
    with metered("this review", size, lambda: "a shorter scoresheet"):
        for seat, best, leaders in tracked(sorted(alike), "turns"):
            values = round_values(rules, seat, best, leaders)
            found |= {index: list(_mistakes(turns[index], values)) for index in alike[seat, best, leaders]}
    return PricedSheet(tuple(mistake for index in sorted(found) for mistake in found[index]))


def priced_by_match(match: Match, turns: Sequence[TakenTurn]) -> PricedSheet:
    """Return the mistakes, with costs in share. At each, everybody is taken to watch the score from there on."""
    turn = turn_of(match.rules)
    players = range(match.rules.players)
    advice = "`play` sheet, which prices each decision within its round"
    with metered("this review by the match", walk_size(match).times(len(players)), lambda: advice):
        plan = Plan(StrategyProfile.of(match))
        after_turns = plan.values_after([taken.position for taken in turns], players)
        first = after_turns[0]
        [opening] = plan.profile.stops(0, 0, [Standing()])
        finals = endings(turn, opening).finals
        at_start = [sum(first.of(player)[list(finals)] * integers(finals.values())) for player in players]
        opening_shares = tuple(rational(weight, first.scale * turn.scale) for weight in at_start)
        mistakes: list[Mistake] = []
        for taken, after in zip(tracked(turns, "turns"), after_turns, strict=True):
            mistakes += _mistakes(taken, ActionValues(turn, after.of(taken.player), after.scale))
        shares = tuple(_shares_after_rounds(plan, turns, after_turns))
    return PricedSheet(tuple(mistakes), opening_shares, shares)


def _shares_after_rounds(
    plan: Plan, turns: Sequence[TakenTurn], after_turns: Sequence[ExactValues]
) -> Iterator[tuple[Rational, ...]]:
    """Yield the shares after each round. One with a draw ends as if all but its winner had gone out."""
    rules = plan.profile.match.rules
    players = range(rules.players)
    is_drawn = has_draws(rules)
    finals = [OUT if is_drawn and not taken.scored else taken.entry.final(rules.target) for taken in turns]
    last_turns = range(players[-1], len(turns), rules.players)
    positions = [turns[last].position._replace(before=finals[last - players[-1] : last]) for last in last_turns]
    values = plan.values_after(positions, players) if is_drawn else [after_turns[last] for last in last_turns]
    for last, after in zip(last_turns, values, strict=True):
        yield tuple(rational(after.of(player)[finals[last]], after.scale) for player in players)


def _mistakes(taken: TakenTurn, values: ActionValues) -> Iterator[Mistake]:
    """Yield a turn's mistakes. Where a cell leaves the count of throws open, the cost is the least it can have been."""
    for total, counts, played in choices_shown(values.turn, taken.entry):
        gains_of_rolling = ((values.roll(total, rolls) or 0) - (values.stop(total, rolls) or 0) for rolls in counts)
        lost = min(gain if played == "stop" else -gain for gain in gains_of_rolling)
        if lost > 0:
            cost = rational(lost, values.scale)
            yield Mistake(taken.position.round + 1, taken.name, total, taken.standing.best, played, cost)
