"""Roll or stop, at one position of a round or a match."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from rollorstop.errors import BadValueError
from rollorstop.exact.match_play import match_options
from rollorstop.exact.match_work import plan_work
from rollorstop.exact.policies import round_options
from rollorstop.exact.results import Result, rational
from rollorstop.exact.turn import Options
from rollorstop.exact.work import afford, options_work, round_work
from rollorstop.game.checks import checked_int, checked_list
from rollorstop.game.match import Match, checked_match
from rollorstop.game.rules import Rules, checked_rules, ties_of, turn_of
from rollorstop.game.standing import checked_before, standing_after
from rollorstop.game.turn import Turn
from rollorstop.text import counted

if TYPE_CHECKING:
    from sympy import Rational


class Choice(NamedTuple):
    """The better action, and the value of each; None where the rules forbid it."""

    action: str
    stop: Rational | None
    roll: Rational | None


def choose(options: Options, total: int, rolls: int, habit: str | None = None) -> Choice:
    """Exact ties go to `habit`, or else to a roll that is safe and a stop that is not."""
    stop, roll = options.stop(total, rolls), options.roll(total, rolls)
    if stop == roll:
        action = habit or ("stop" if options.turn.busts[total] else "roll")
    else:
        action = "stop" if roll is None or (stop is not None and stop > roll) else "roll"
    return Choice(action, *(None if value is None else rational(value, options.scale) for value in (stop, roll)))


@dataclass(frozen=True)
class MatchPosition:
    """Where a match stands. `lead` is the player's score less the best of the others', so far."""

    round: int
    rounds: int
    player: int
    lead: int
    cheat_sheet: str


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
) -> Advice:
    """Whether to roll on `total`, after the earlier seats ended as in `before` (0 for out).

    `rolls` is needed when the rules count throws. In a match of so many `rounds`, also give the `round`
    and the `scores` by player before it.

    >>> advise(Rules(target=9), total=8, before=[0, 8])
    Advice(action='stop', stop=1, roll=1/6, bust=5/6, forced=False, indifferent=False)
    """
    turn = turn_of(checked_rules(rules))
    total = checked_int("total", total, 0, rules.target)
    earlier, thrown = checked_before(rules, before), _checked_rolls(turn, total, rolls)
    seat, standing = len(earlier), standing_after(earlier, ties_of(rules))
    work = round_work(rules) + options_work(rules)
    if rounds is None:
        if round is not None or scores is not None:
            raise BadValueError("`round` and `scores` belong to a match: give `rounds` too")
        afford(work, "this advice")
    else:
        match = checked_match(rules, rounds, "match", rotate)
        played, board = _checked_scores(match, round, scores)
        afford(
            [work, options_work(rules, match.rounds - played), plan_work(match, played, seat)],
            "this advice",
            "try fewer `rounds`, or none for the cheat sheet",
        )

    choice, position = choose(round_options(rules, seat, standing.best, standing.leaders), total, thrown), None
    if rounds is not None:
        player, now = match.player(played, seat), match.scores_during(played, board, earlier)
        lead = now[player] - max(now[:player] + now[player + 1 :], default=now[player])
        position = MatchPosition(played + 1, match.rounds, player + 1, lead, choice.action)
        choice = choose(match_options(match, played, board, earlier), total, thrown, choice.action)
    forced, bust = choice.stop is None or choice.roll is None, rational(turn.busts[total], turn.outcomes)
    return Advice(*choice, bust, forced, choice.stop == choice.roll, rules, seat + 1, total, standing.best, position)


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


def _checked_scores(match: Match, round: int | None, scores: Iterable[int] | None) -> tuple[int, Sequence[int]]:
    """The rounds already played, and the scores after them."""
    players = match.rules.players
    played = 0 if round is None else checked_int("round", round, 1, match.rounds) - 1
    if scores is None and played:
        raise BadValueError("`scores` is needed after round 1: give each player's score before this round")
    board = [0] * players if scores is None else [checked_int("scores", s, 0) for s in checked_list("scores", scores)]
    if len(board) != players:
        raise BadValueError(f"`scores` lists {counted(len(board), 'score')}: give one for each of {players} players")
    if max(board) > played * match.top_gain:
        raise BadValueError(
            f"`scores` has {max(board)}, but before `round` {played + 1} nobody can have more than "
            f"{played * match.top_gain} under `scoring` {match.rules.scoring}"
        )
    return played, board
