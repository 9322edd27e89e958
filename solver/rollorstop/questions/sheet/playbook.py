"""What the page looks up is solved here: every decision of the cheat sheet, and the score card."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import groupby, starmap

from rollorstop.exact.card import fitted_card
from rollorstop.exact.policies import round_values
from rollorstop.exact.size import leads_of, smaller_games, turn_positions, turn_size
from rollorstop.game.rules import Rules, largest_first, scoring_of, turn_of
from rollorstop.game.ties import members
from rollorstop.game.turn import OUT, Totals
from rollorstop.meter import Size, charge, metered, total_size
from rollorstop.page.playbook import Call, GameCalls, Playbook, TurnCalls
from rollorstop.progress import tracked
from rollorstop.questions.sheet.digest import SeatPolicy, seats_of
from rollorstop.questions.sheet.poster import Poster, by_typicality, poster
from rollorstop.questions.sheet.score_card import ScoreCards, score_cards

POSITION = 80  # operations, to make the call at one position of a turn


@dataclass(frozen=True)
class PlayableSheet:
    """All that the page holds: the `poster`, the `playbook`, and any `cards` that its advice follows beside them."""

    poster: Poster
    playbook: Playbook
    cards: ScoreCards | None


def playable_sheet(games: Sequence[Rules]) -> PlayableSheet:
    """Return all that is solved for the page of some games, which differ only in target and players."""
    offered = _offered(games)
    with metered("this page", _playbook_size(offered), lambda: f"a PDF, {smaller_games(games)}"):
        printed = poster(games)
        calls = list(map(_game_calls, tracked(offered, "games")))
        for_totals = [rules for rules in offered if rules not in games]
        cards = score_cards(for_totals, priced=False) if for_totals else None
    return PlayableSheet(printed, Playbook(list(printed.sheet.seats), by_typicality(printed.sheet)[0], calls), cards)


def _playbook_size(offered: Sequence[Rules]) -> Size:
    """Return the size of the playbook: a turn for each lead that each seat can meet."""

    def size(rules: Rules) -> Size:
        turn = turn_of(rules)
        leads = (rules.players - 1) * leads_of(rules, turn.finals.bit_count()) if scoring_of(rules).by_round else 0
        return (turn_size(turn, rules.players) + Size(POSITION * turn_positions(turn))).times(1 + leads)

    return total_size(map(size, largest_first(offered)))


def _offered(games: Sequence[Rules]) -> list[Rules]:
    """Return the games of the largest table. Like its sheet, a page for rounds won also has the play for totals."""
    players = max(rules.players for rules in games)
    largest = [rules for rules in games if rules.players == players]
    return list(dict.fromkeys([*largest, *(replace(rules, scoring="totals") for rules in largest)]))


def _game_calls(rules: Rules) -> GameCalls:
    """Return the calls of every turn that can come up in a game, with the score card if totals are added up."""
    seats = seats_of(rules)
    if not scoring_of(rules).by_round:  # the other players are then of no account for the round
        return GameCalls(rules, turns=[_turn_calls(seats[-1], OUT, 0)], card=fitted_card(rules))
    situations = [(seat, OUT, 0) for seat in seats]
    situations += [(seat, best, leaders) for seat in seats for best in seat.bests for leaders in seat.leaders]
    return GameCalls(rules, turns=list(starmap(_turn_calls, tracked(situations, "turns"))), card=None)


@lru_cache(maxsize=4096)
def _shared(calls: tuple[Call, ...]) -> tuple[Call, ...]:
    """Return the first of equal calls, so that the many turns which have them hold them once."""
    return calls


def _turn_calls(seat: SeatPolicy, best: int, leaders: int) -> TurnCalls:
    """Return the calls of a seat's turn against this best and so many leaders."""
    turn = seat.turn
    charge(POSITION * turn_positions(turn))
    values = round_values(seat.rules, seat.index, best, leaders)

    def calls(rolls: int, totals: Totals, stops: Totals) -> tuple[Call, ...]:
        """Return a call for each run of totals that are decided alike after so many throws."""

        def stops_and_equal(total: int) -> tuple[bool, bool]:
            return bool(stops >> total & 1), values.stop(total, rolls) == values.roll(total, rolls)

        return _shared(tuple(Call(next(run), *decision) for decision, run in groupby(members(totals), stops_and_equal)))

    return TurnCalls(
        followers=seat.rules.players - seat.index - 1,
        best=best,
        leaders=leaders,
        by_rolls=tuple(map(calls, turn.choice_rolls, turn.choices, seat.policy.stops(best, leaders))),
    )
