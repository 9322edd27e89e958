"""The playbook holds what the page looks up: every decision of the cheat sheet, and the score card."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, starmap
from typing import NamedTuple

from rollorstop.answers.sheet.cheat_sheet import cheat_sheet
from rollorstop.answers.sheet.digest import SeatPolicy, seats_of
from rollorstop.answers.sheet.score_card import ScoreCards, score_cards
from rollorstop.exact.card import fitted_card
from rollorstop.exact.policies import round_values
from rollorstop.exact.size import leads_of, turn_positions, turn_size
from rollorstop.game.card import Card
from rollorstop.game.rules import Rules, largest_first, scoring_of, turn_of
from rollorstop.game.ties import members
from rollorstop.game.turn import OUT, Totals
from rollorstop.meter import Size, charge, total_size
from rollorstop.progress import tracked

POSITION = 80  # operations, to make the call at one position of a turn


class Call(NamedTuple):
    """The best choice from this `total` up to that of the next call. Both choices may be exactly `equal`."""

    total: int
    stops: bool
    equal: bool


class TurnCalls(NamedTuple):
    """One turn's calls, for each of `Turn.choice_rolls`."""

    followers: int
    best: int
    leaders: int
    by_rolls: tuple[tuple[Call, ...], ...]


class GameCalls(NamedTuple):
    """The calls for one target and scoring. The turns of the largest table hold those of all smaller ones."""

    rules: Rules
    turns: Iterator[TurnCalls]
    card: Card | None


def playbook(games: Sequence[Rules]) -> Iterator[GameCalls]:
    """Return the calls of each game at the largest table, one game at a time."""
    return map(_game_calls, tracked(_offered(games), "games"))


def unprinted_cards(games: Sequence[Rules]) -> ScoreCards | None:
    """Return the score cards that the playbook holds and the games' own sheet does not show, if there are any."""
    for_totals = [rules for rules in _offered(games) if rules not in games]
    return score_cards(cheat_sheet(for_totals), priced=False) if for_totals else None


def playbook_size(games: Sequence[Rules]) -> Size:
    """Return the size of the playbook: a turn for each lead that each seat can meet."""

    def size(rules: Rules) -> Size:
        turn = turn_of(rules)
        leads = (rules.players - 1) * leads_of(rules, turn.finals.bit_count()) if scoring_of(rules).by_round else 0
        return (turn_size(turn, rules.players) + Size(POSITION * turn_positions(turn))).times(1 + leads)

    return total_size(map(size, largest_first(_offered(games))))


def _offered(games: Sequence[Rules]) -> list[Rules]:
    """Return the games of the largest table. Like its sheet, a page for rounds won also has the play for totals."""
    players = max(rules.players for rules in games)
    largest = [rules for rules in games if rules.players == players]
    return list(dict.fromkeys([*largest, *(replace(rules, scoring="totals") for rules in largest)]))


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
    charge(POSITION * turn_positions(turn))
    values = round_values(seat.rules, seat.index, best, leaders)

    def calls(rolls: int, totals: Totals, stops: Totals) -> tuple[Call, ...]:
        """Return a call for each run of totals that are decided alike after so many throws."""

        def stops_and_equal(total: int) -> tuple[bool, bool]:
            return bool(stops >> total & 1), values.stop(total, rolls) == values.roll(total, rolls)

        return tuple(Call(next(run), *decision) for decision, run in groupby(members(totals), stops_and_equal))

    return TurnCalls(
        followers=seat.rules.players - seat.index - 1,
        best=best,
        leaders=leaders,
        by_rolls=tuple(map(calls, turn.choice_rolls, turn.choices, seat.policy.stops(best, leaders))),
    )
