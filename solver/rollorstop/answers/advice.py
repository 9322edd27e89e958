"""Roll or stop, at one position of a round or a match."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from rollorstop.errors import BadValueError
from rollorstop.exact.cost.match import choice_work
from rollorstop.exact.cost.refusal import afford_match
from rollorstop.exact.cost.round import options_work, round_work
from rollorstop.exact.cost.work import afford
from rollorstop.exact.match.agents import Lineup
from rollorstop.exact.match.prospects import choice_values, fixed_stops
from rollorstop.exact.policies import round_options
from rollorstop.exact.results import Result, rational
from rollorstop.exact.turn import Options
from rollorstop.game.checks import checked_int
from rollorstop.game.match import Match, optional_match
from rollorstop.game.rules import Rules, checked_rules, ties_of, turn_of
from rollorstop.game.standing import checked_before, standing_after
from rollorstop.game.strategy import Plays
from rollorstop.game.turn import Turn
from rollorstop.text import counted

if TYPE_CHECKING:
    from sympy import Rational


class Choice(NamedTuple):
    """The better action, and the value of each; None where the rules forbid it."""

    action: str
    stop: Rational | None
    roll: Rational | None


def choose(options: Options, total: int, rolls: int) -> Choice:
    """In one round, exact ties go to a roll that is safe and a stop that is not."""
    on_a_tie = "stop" if options.turn.busts[total] else "roll"
    return _better(options.stop(total, rolls), options.roll(total, rolls), options.scale, on_a_tie)


def _better(stop: int | None, roll: int | None, scale: int, on_a_tie: str) -> Choice:
    action = on_a_tie if stop == roll else "stop" if roll is None or (stop is not None and stop > roll) else "roll"
    return Choice(action, *(None if value is None else rational(value, scale) for value in (stop, roll)))


@dataclass(frozen=True)
class MatchPosition:
    """Where a match stands as a turn begins.

    Attributes:
        lead: the player's score less the best of the others', without this turn.
        cheat_sheet: the action that is best for this round alone.
        scores: by player, before this round.
        habit: the action of the player's own play, or None if they play to the score.
    """

    round: int
    rounds: int | None
    player: int
    lead: int
    cheat_sheet: str
    first_to: int | None = None
    play: str = "match"
    rotate: bool = True
    scores: tuple[int, ...] = ()
    habit: str | None = None


@dataclass(frozen=True, repr=False)
class Advice(Result):
    """What to do at one position.

    Attributes:
        action: "roll" or "stop".
        stop, roll: the value of each for the player's aim, or None where the rules forbid it.
        bust: the chance that the next throw goes out.
        forced: the rules leave no choice.
        indifferent: both are worth exactly the same.
        match: in a match, the `round`, `rounds`, `player`, their `lead`, and the `cheat_sheet`'s action.
    """

    action: str
    stop: Rational | None
    roll: Rational | None
    bust: Rational
    forced: bool
    indifferent: bool
    rules: Rules = field(repr=False)
    seat: int = field(repr=False)
    total: int = field(repr=False)
    best: int = field(repr=False)
    match: MatchPosition | None = field(repr=False)


def advise(
    rules: Rules,
    total: int,
    before: Iterable[int | str] = (),
    *,
    rolls: int | None = None,
    rounds: int | None = None,
    round: int | None = None,
    scores: Iterable[int] | None = None,
    rotate: bool = True,
    play: Plays | None = None,
    first_to: int | None = None,
) -> Advice:
    """Whether to roll on `total`, after the earlier seats ended as in `before` (0 for out).

    `rolls` is needed when the rules count throws. In a match of so many `rounds` or `first_to` a score, also
    give the `round` and the `scores` by player before it. The values hold if all keep their `play` afterwards.

    >>> advise(Rules(target=9), total=8, before=[0, 8])
    Advice(action='stop', stop=1, roll=1/6, bust=5/6, forced=False, indifferent=False)
    """
    turn = turn_of(checked_rules(rules))
    total = checked_int("total", total, 0, rules.target)
    earlier, thrown = checked_before(rules, before), _checked_rolls(turn, total, rolls)
    seat, standing = len(earlier), standing_after(earlier, ties_of(rules))
    match = optional_match(rules, rounds, play, rotate, first_to, scores, round)
    afford(round_work(rules) + options_work(rules), "this advice")
    if match:
        afford_match(match, lambda each: choice_work(each, seat), "this advice")

    choice, position = choose(round_options(rules, seat, standing.best, standing.leaders), total, thrown), None
    if match:
        lineup = Lineup.of(match)
        position = _position(match, earlier, choice.action, _habit(lineup, earlier, total, thrown))
        choice = _better(*choice_values(lineup, earlier, total, thrown), choice.action)
    forced, bust = choice.stop is None or choice.roll is None, rational(*turn.risk(total))
    return Advice(*choice, bust, forced, choice.stop == choice.roll, rules, seat + 1, total, standing.best, position)


def _habit(lineup: Lineup, before: Sequence[int], total: int, rolls: int) -> str | None:
    stops = fixed_stops(lineup, before)
    return None if stops is None else "stop" if lineup.turn.stops_after(stops, rolls) >> total & 1 else "roll"


def _position(match: Match, before: Sequence[int], cheat_sheet: str, habit: str | None) -> MatchPosition:
    player, now = match.player(match.played, len(before)), match.scores_during(match.played, match.start, before)
    lead = now[player] - max(now[:player] + now[player + 1 :], default=now[player])
    arranged = match.first_to, match.play, match.rotate, match.start, habit
    return MatchPosition(match.played + 1, match.rounds, player + 1, lead, cheat_sheet, *arranged)


def _checked_rolls(turn: Turn, total: int, rolls: int | None) -> int:
    possible = [count for count in range(turn.longest + 1) if turn.can_have(total, count)]
    if not possible:
        raise BadValueError(f"`total` cannot be {total}: no throws add up to it under these rules")
    if rolls is None:
        if turn.counts_rolls and total:
            raise BadValueError("`rolls` is needed, because these rules count throws: give the number so far")
        return possible[0]
    if checked_int("rolls", rolls, 0) not in possible:
        takes = counted(possible[0], "throw") if len(possible) == 1 else f"{possible[0]} to {possible[-1]} throws"
        raise BadValueError(f"`rolls` cannot be {rolls}: under these rules a `total` of {total} takes {takes}")
    return int(rolls)
