"""The playbook holds what the page looks up: every decision of a round, every ending's worth, and the score card."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, starmap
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
    """The best choice from this `total` up to that of the next call. Both choices may be exactly `equal`."""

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
    """The calls for one target and scoring. The turns of the largest table hold those of all smaller ones."""

    rules: Rules
    turns: Iterator[TurnCalls]
    card: Card | None


def playbook(games: Sequence[Rules]) -> Iterator[GameCalls]:
    """Return the calls of each game at the largest table, one game at a time.

    A sheet for rounds won also says how to play for totals, and so does its page.
    """
    players = max(rules.players for rules in games)
    largest = [rules for rules in games if rules.players == players]
    offered = list(dict.fromkeys([*largest, *(replace(rules, scoring="totals") for rules in largest)]))
    afford(map(page_work, largest_first(offered)), "this page", "try fewer or lower targets, fewer `players`, or a PDF")
    return map(_game_calls, tracked(offered, "games"))


def _game_calls(rules: Rules) -> GameCalls:
    """Return the calls of every turn that can come up in a game, with the score card if totals are added up."""
    seats = seats_of(rules)
    if not scoring_of(rules).by_round:  # the other players are then of no account for the round
        return GameCalls(rules, turns=iter([_turn_calls(seats[-1], OUT, 0)]), card=fitted_card(rules))
    situations = [(seat, OUT, 0) for seat in seats]
    situations += [(seat, best, leaders) for seat in seats for best in seat.bests for leaders in seat.leaders]
    return GameCalls(rules, turns=starmap(_turn_calls, tracked(situations, "turns")), card=None)


def _turn_calls(seat: SeatPolicy, best: int, leaders: int) -> TurnCalls:
    """Return the calls of a seat's turn against this best and so many leaders."""
    turn = seat.turn
    options = round_options(seat.rules, seat.index, best, leaders)

    def calls(rolls: int, totals: Totals, stops: Totals) -> tuple[Call, ...]:
        """Return a call for each run of totals that are decided alike after so many throws."""

        def stops_and_equal(total: int) -> tuple[bool, bool]:
            return bool(stops >> total & 1), options.stop(total, rolls) == options.roll(total, rolls)

        return tuple(Call(next(run), *decision) for decision, run in groupby(members(totals), stops_and_equal))

    return TurnCalls(
        followers=seat.rules.players - seat.index - 1,
        best=best,
        leaders=leaders,
        by_rolls=tuple(map(calls, turn.choice_rolls, turn.choices, seat.policy.stops(best, leaders))),
        worths=[(options.stop(final, turn.min_rolls) or 0) / options.scale for final in range(turn.target + 1)],
    )
