"""Roll or stop, at one position of a round or a match."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from rollorstop.errors import BadValueError
from rollorstop.exact.fractions import rational
from rollorstop.exact.match.agents import StrategyProfile
from rollorstop.exact.match.methods import decision_values, fixed_stops
from rollorstop.exact.match.size import match_size, smaller_match, walk_size
from rollorstop.exact.policies import round_values
from rollorstop.exact.size import round_size, smaller_games, usual_endings
from rollorstop.exact.turn import ActionValues
from rollorstop.game.checks import checked_int
from rollorstop.game.match import Match, optional_match
from rollorstop.game.round import checked_before, referee_of
from rollorstop.game.rules import Rules, checked_rules, scoring_of, turn_of
from rollorstop.game.strategy import Plays
from rollorstop.game.turn import Turn
from rollorstop.meter import Size, metered
from rollorstop.show.data import Record, fields_of
from rollorstop.show.document import Block, Table
from rollorstop.show.numbers import NumberFormat
from rollorstop.show.result import Result
from rollorstop.show.view import View
from rollorstop.show.words import game_words, match_words
from rollorstop.text import counted

if TYPE_CHECKING:
    from sympy import Rational
FORCED = {"roll": "Roll: you still owe a throw.", "stop": "Stop: your throws are used up."}


class Choice(NamedTuple):
    """The better action, and the value of each; None where the rules forbid it."""

    action: str
    stop: Rational | None
    roll: Rational | None


def choose(values: ActionValues, total: int, rolls: int) -> Choice:
    """Return the better action for one round. Exact ties go to a roll that is safe, and to a stop that is not."""
    on_a_tie = "stop" if values.turn.busts[total] else "roll"
    return _better(values.stop(total, rolls), values.roll(total, rolls), values.scale, on_a_tie)


def _better(stop: int | None, roll: int | None, scale: int, on_a_tie: str) -> Choice:
    """Return the choice between two weights, of which one may be forbidden."""
    if stop == roll:
        action = on_a_tie
    elif roll is None or (stop is not None and stop > roll):
        action = "stop"
    else:
        action = "roll"
    return Choice(action, *(None if value is None else rational(value, scale) for value in (stop, roll)))


@dataclass(frozen=True)
class MatchPosition:
    """Where a match stands as a turn begins.

    Attributes:
        lead: the player's score less the best of the others', without this turn.
        cheat_sheet: the action that is best for this round alone.
        scores: by player, before this round.
        habit: the action of the player's own play, or None if they watch the score.
    """

    round: int
    rounds: int | None
    player: int
    lead: int
    cheat_sheet: str
    first_to: int | None
    play: str
    rotate: bool
    scores: tuple[int, ...]
    habit: str | None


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
    """Return whether to roll on `total`, after the earlier seats ended as in `before` (0 for out).

    `rolls` is needed when the rules count throws. In a match of so many `rounds` or `first_to` a score, also
    give the `round` and the `scores` by player before it. The values hold if all keep their `play` afterwards.

    >>> advise(Rules(target=9), total=8, before=[0, 8])
    Advice(action='stop', stop=1, roll=1/6, bust=5/6, forced=False, indifferent=False)
    """
    turn = turn_of(checked_rules(rules))
    total = checked_int("total", total, 0, rules.target)
    earlier = checked_before(rules, before)
    thrown = _checked_rolls(turn, total, rolls)
    match = optional_match(rules, rounds, play, rotate, first_to, scores, round)
    seat = len(earlier)
    best, leaders, _ = referee_of(rules).standing_after(earlier)

    def size(match: Match | None) -> Size:
        return round_size(rules) + (_decision_size(match, seat) if match else Size())

    with metered("this advice", size(match), lambda: smaller_match(match, size) if match else smaller_games([rules])):
        choice = choose(round_values(rules, seat, best, leaders), total, thrown)
        position = None
        if match:
            profile = StrategyProfile.of(match)
            position = _position(match, earlier, choice.action, _habit(profile, earlier, total, thrown, rolls is None))
            choice = _better(*decision_values(profile, earlier, total, thrown), choice.action)
    return Advice(
        *choice,
        bust=rational(*turn.risk(total)),
        forced=choice.stop is None or choice.roll is None,
        indifferent=choice.stop == choice.roll,
        rules=rules,
        seat=seat + 1,
        total=total,
        best=best,
        match=position,
    )


def _decision_size(match: Match, seat: int) -> Size:
    """Return the size of one decision: a plan for a watcher, and for a habit the match after each of its endings."""
    if match.player(match.played, seat) in match.watchers:
        return walk_size(match, seat)
    return match_size(match, seat + 1).times(usual_endings(turn_of(match.rules)))


def _habit(profile: StrategyProfile, before: Sequence[int], total: int, rolls: int, is_assumed: bool) -> str | None:
    """Return the action of the mover's own play, or None if they watch the score.

    If the count of `rolls` `is_assumed`, and the play looks at it, raise BadValueError.
    """
    stops = fixed_stops(profile, before)
    if stops is None:
        return None
    if is_assumed and total and len(stops) > 1:
        raise BadValueError("`rolls` is needed, because this `play` counts throws: give the number so far")
    return "stop" if profile.turn.stops_after(stops, rolls) >> total & 1 else "roll"


def _position(match: Match, before: Sequence[int], cheat_sheet: str, habit: str | None) -> MatchPosition:
    player = match.player(match.played, len(before))
    rivals = match.scores_during(match.played, match.start, before)
    own = rivals.pop(player)
    return MatchPosition(
        round=match.played + 1,
        rounds=match.rounds,
        player=player + 1,
        lead=own - max(rivals, default=own),
        cheat_sheet=cheat_sheet,
        first_to=match.first_to,
        play=match.play,
        rotate=match.rotate,
        scores=match.start,
        habit=habit,
    )


def _checked_rolls(turn: Turn, total: int, rolls: int | None) -> int:
    """Return the throws made, if they can add up to the total. Where they do not count, any possible number will do."""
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


def _blocks(advice: Advice, show: NumberFormat) -> Iterator[Block]:
    """Yield the action, what each choice is worth, and the position."""
    match = advice.match
    scoring = scoring_of(advice.rules)
    equal = " Rolling and stopping are worth exactly the same." if advice.indifferent else ""
    yield FORCED[advice.action] if advice.forced else f"{advice.action.capitalize()}.{equal}"
    if match and match.cheat_sheet != advice.action:
        yield f"The cheat sheet says {match.cheat_sheet}, but it looks at one round, not at the match."
    if match and match.habit not in (None, advice.action):
        yield f"Your own play would {match.habit} here."
    aim = "share of the match" if match else scoring.aim
    rows = [
        [f"Your {aim} if you {action}", show.chance(value) if match else show.aim(value, scoring)]
        for action, value in fields_of(advice, "stop", "roll").items()
        if value is not None
    ]
    where = f"Seat {advice.seat} on {advice.total}, best so far {advice.best or 'none'}"
    yield Table([where, ""], [*rows, ["Risk that the next throw goes out", show.chance(advice.bust)]])
    yield game_words(advice.rules)
    if match:
        yield f"{match_words(match)} You are player {match.player}. After this choice, everyone keeps their play."


def _data(advice: Advice) -> Record:
    """Return the JSON, which is also the one row of the CSV."""
    return fields_of(advice, without=["match"]) | (fields_of(advice.match) if advice.match else {})


Advice.view = View(_blocks, _data)
