"""Every decision and chance of a round, for a page that only looks them up."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rollorstop.answers.sheet.digest import SeatPolicy, seats_of
from rollorstop.exact.cost.jobs import page_work
from rollorstop.exact.cost.work import afford
from rollorstop.exact.policies import round_options
from rollorstop.game.rules import Rules, largest_first
from rollorstop.game.ties import members
from rollorstop.game.turn import OUT, Turn
from rollorstop.progress import tracked


class Call(NamedTuple):
    """Best play at one total, with both values in weights over `scale`; None where the rules forbid one."""

    total: int
    stops: bool
    stop: int | None
    roll: int | None
    scale: int


class Calls(NamedTuple):
    """One turn's calls, for each count of throws that the rules tell apart."""

    followers: int
    best: int
    leaders: int
    by_rolls: list[list[Call]]


def playbook(games: Sequence[Rules]) -> Iterator[tuple[int, Iterator[Calls]]]:
    """For each target, the turns of the largest table, which holds all smaller ones."""
    players = max(rules.players for rules in games)
    largest = [rules for rules in games if rules.players == players]
    afford(map(page_work, largest_first(largest)), "this page", "try fewer or lower targets, fewer `players`, or a PDF")
    return ((rules.target, _turns(rules)) for rules in tracked(largest, "targets"))


def _turns(rules: Rules) -> Iterator[Calls]:
    seats = seats_of(rules)
    if rules.scoring == "totals":  # the others are then of no account
        leads = [(seats[-1], OUT, 0)]
    else:
        leads = [(seat, OUT, 0) for seat in seats]
        leads += [(seat, best, leaders) for seat in seats for best in seat.bests for leaders in seat.leaders]
    return (_calls(*lead) for lead in tracked(leads, "turns"))


def _calls(seat: SeatPolicy, best: int, leaders: int) -> Calls:
    turn, options = seat.turn, round_options(seat.rules, seat.index, best, leaders)
    stops, by_rolls = seat.policy.stops(best, leaders), []
    for rolls in range(turn.counted(turn.longest) + 1):
        stopping = turn.stops_after(stops, rolls)
        values = ((total, options.stop(total, rolls), options.roll(total, rolls)) for total in _totals(turn, rolls))
        by_rolls.append([Call(t, bool(stopping >> t & 1), stop, roll, options.scale) for t, stop, roll in values])
    return Calls(seat.rules.players - seat.index - 1, best, leaders, by_rolls)


def _totals(turn: Turn, rolls: int) -> list[int]:
    return members(turn.finals if turn.counted(rolls + 1) == rolls else turn.totals_after[rolls])
