"""Every decision of a round, the worth of every ending, and the score card, for a page that looks them up."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from rollorstop.answers.sheet.digest import SeatPolicy, seats_of
from rollorstop.exact.card import fitted_card
from rollorstop.exact.cost.jobs import page_work
from rollorstop.exact.cost.work import afford
from rollorstop.exact.policies import round_options
from rollorstop.game.card import Card
from rollorstop.game.rules import Rules, largest_first, scoring_of
from rollorstop.game.ties import members
from rollorstop.game.turn import OUT, Totals
from rollorstop.progress import tracked


class Call(NamedTuple):
    """Best play from this `total` up to the next call's. Both choices may be exactly `equal`."""

    total: int
    stops: bool
    equal: bool


class TurnCalls(NamedTuple):
    """One turn's calls, for each of `Turn.choice_rolls`, and what each ending is worth for the one-round aim."""

    followers: int
    best: int
    leaders: int
    by_rolls: tuple[tuple[Call, ...], ...]
    worths: list[float]


class GameCalls(NamedTuple):
    """For one target and scoring. The turns of the largest table hold those of all smaller ones."""

    rules: Rules
    turns: Iterator[TurnCalls]
    card: Card | None


def playbook(games: Sequence[Rules]) -> Iterator[GameCalls]:
    """A sheet for rounds won also says how to play for totals, and so does its page."""
    players = max(rules.players for rules in games)
    largest = [rules for rules in games if rules.players == players]
    offered = list(dict.fromkeys([*largest, *(replace(rules, scoring="totals") for rules in largest)]))
    afford(map(page_work, largest_first(offered)), "this page", "try fewer or lower targets, fewer `players`, or a PDF")
    return map(_game, tracked(offered, "games"))


def _game(rules: Rules) -> GameCalls:
    seats = seats_of(rules)
    if not scoring_of(rules).by_round:  # the others are then of no account for the round
        return GameCalls(rules, iter([_calls(seats[-1], OUT, 0)]), fitted_card(rules))
    leads = [(seat, OUT, 0) for seat in seats]
    leads += [(seat, best, leaders) for seat in seats for best in seat.bests for leaders in seat.leaders]
    return GameCalls(rules, (_calls(*lead) for lead in tracked(leads, "turns")), None)


def _calls(seat: SeatPolicy, best: int, leaders: int) -> TurnCalls:
    turn, options = seat.turn, round_options(seat.rules, seat.index, best, leaders)

    def calls(rolls: int, totals: Totals, stops: Totals) -> tuple[Call, ...]:
        def verdict(total: int) -> tuple[bool, bool]:
            return bool(stops >> total & 1), options.stop(total, rolls) == options.roll(total, rolls)

        return tuple(Call(next(run), *shared) for shared, run in groupby(members(totals), verdict))

    by_rolls = tuple(map(calls, turn.choice_rolls, turn.choices, seat.policy.stops(best, leaders)))
    worths = [(options.stop(final, turn.min_rolls) or 0) / options.scale for final in range(turn.target + 1)]
    return TurnCalls(seat.rules.players - seat.index - 1, best, leaders, by_rolls, worths)
