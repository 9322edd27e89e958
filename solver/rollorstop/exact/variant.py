"""One round of any `Variant`, by backward induction in plain fractions. Of all the solvers, read this one first.

A turn is solved from its endings backwards, with each place taking its best action:

    value(place)  = the highest, over the actions, of the mean value of what the action leads to
    value(ending) = the points that the player expects, once the later seats have played their turns

The last seat's endings need only the variant's points. Any other seat's ask what it can expect, which asks how the
later turns end, which solves those in the same way.

Two things can go round in a circle, and both are solved by improving a guess until it no longer changes. Where totals
fall, places lead back to each other: the guess is how to play them. Where a round is played again, it leads back to
its start: the guess is what that is worth.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import NamedTuple

from rollorstop.errors import BadValueError
from rollorstop.exact.variant_cycles import Cycle
from rollorstop.exact.variant_histories import Histories
from rollorstop.exact.variant_places import BUST, Action, Decisions, Ending, Place, Value, after_turn, is_throw, mean
from rollorstop.exact.variant_tally import tallied
from rollorstop.exact.variant_turn import VariantTurn
from rollorstop.game.checked_variant import CheckedVariant, PointsOf
from rollorstop.game.strategy import EXPLOIT, SHEET, Strategy, is_solved
from rollorstop.game.variant import AGAIN, Finals
from rollorstop.progress import tracked


class NoBestPlayError(BadValueError):
    """A round for whose replay no worth was found that agrees with how the seats would play for it."""


class SolvedTurn(NamedTuple):
    """A turn as it is played.

    Attributes:
        endings: the weight of each under the `decisions`.
        as_good: the best actions of each place that has several.
        hopeless: the places from which no play does better than the worst ending.
    """

    turn: VariantTurn
    decisions: Decisions
    endings: dict[Ending, int]
    as_good: dict[Place, list[Action]]
    hopeless: frozenset[Place]


@lru_cache(maxsize=256)  # tables of different sizes have many turns in common
def best_turn(turn: VariantTurn, worths: tuple[Value, ...]) -> SolvedTurn:
    """Return the best way to play a turn whose endings have these worths. This is the recurrence."""
    points: dict[Place | Ending, Value] = dict(zip(turn.endings, worths, strict=True))
    throws: dict[Place | Ending, Value] = dict.fromkeys(turn.endings, 0)  # still to come, on average
    as_good: dict[Place, list[Action]] = {}

    def value(place: Place, action: Action) -> tuple[Value, Value]:
        """Where totals fall, a throw has an infinitely small cost. That settles ties, and makes every turn end."""
        led_to = turn.actions[place][action]
        return mean(led_to, points), -is_throw(action) - mean(led_to, throws) if turn.falls else 0

    def best(place: Place) -> Action:
        values = {action: value(place, action) for action in turn.actions[place]}
        highest = max(values.values())
        points[place], throws[place] = highest[0], -highest[1]
        as_good[place] = [action for action in values if values[action] == highest]
        return as_good[place][0]

    def improved(cycle: Cycle, guess: Decisions) -> Decisions:
        for place, exit in cycle.exits(guess).items():
            points[place] = mean(exit.ways, points)
            throws[place] = exit.throws + mean(exit.ways, throws)
        return {place: best(place) for place in reversed(cycle.places)}

    decisions: Decisions = {}
    for stage in turn.stages:
        if isinstance(stage, Cycle):
            guess = stage.latest
            while (better := improved(stage, guess)) != guess:
                guess = stage.latest = better
            decisions |= guess
        else:
            decisions[stage] = best(stage)
    least = min(worths)
    hopeless = frozenset(place for place in decisions if points[place] == least)
    several = {place: actions for place, actions in as_good.items() if len(actions) > 1}
    return SolvedTurn(turn, decisions, turn.played(decisions), several, hopeless)


class VariantRound:
    """A round in which a replay is worth so much to each seat. Each turn is solved when it is first needed.

    A seat with a habit keeps it. One on the cheat sheet plays as in the round `sheet`, if that is given. Any other
    plays best against the seats after it.
    """

    def __init__(self, histories: Histories, replay: Sequence[Value], sheet: VariantRound | None) -> None:
        self.histories = histories
        self.variant = histories.variant
        self.has_weighed_replay = False
        self._sheet = sheet
        self._replay = replay
        self._solved: dict[Hashable, SolvedTurn] = {}
        self._worth = [self._expecting(self.variant.points, seat, self._weighed) for seat in range(len(replay))]

    def solved(self, before: Finals) -> SolvedTurn:
        """Return how the seat after those `before` plays."""
        key = self.histories.key(before)
        if key not in self._solved:
            self._solved[key] = self._solve(before)
        return self._solved[key]

    def _solve(self, before: Finals) -> SolvedTurn:
        seat = len(before)
        strategy = self.histories.strategies[seat]
        if self._sheet and strategy == SHEET:
            return self._sheet.solved(before)
        turn = self.histories.turn(before)
        if not is_solved(strategy):  # its turn leaves no choice
            return best_turn(turn, (0,) * len(turn.endings))
        return best_turn(turn, tuple(self._worth[seat](after_turn(before, ending)) for ending in turn.endings))

    def _weighed(self, seat: int) -> Value:
        self.has_weighed_replay = True
        return self._replay[seat]

    def _expecting(self, points_of: PointsOf, seat: int, replay: Callable[[int], Value]) -> Callable[[Finals], Value]:
        """Return the function that gives what a seat, counted from 0, expects once the first turns have ended so."""
        known: dict[Hashable, Value] = {}

        def expected(finals: Finals) -> Value:
            if self.variant.has_ended(finals):
                points = points_of(finals)
                return replay(seat) if points is AGAIN else points[seat]
            outlook = self.histories.outlook(finals, seat, points_of)
            if outlook not in known:
                endings = self.solved(finals).endings
                known[outlook] = mean(endings, {ending: expected(after_turn(finals, ending)) for ending in endings})
            return known[outlook]

        return expected

    def chances(self, figure: Callable[[int, Ending], int]) -> dict[tuple[int, bool], Fraction]:
        """Return the chance of each sum of a figure over the turns of one playing, with whether a replay follows."""
        return tallied(self.histories, lambda before: self.solved(before).endings, figure)

    @cached_property
    def again(self) -> Fraction:
        """The chance that the round is played again."""
        return self.chances(lambda seat, ending: 0).get((0, True), Fraction())

    @cached_property
    def points(self) -> list[Fraction]:
        """Each seat's expected points."""
        return self.points_under(self.variant.points)

    def points_under(self, points_of: PointsOf) -> list[Fraction]:
        """Return what each seat expects in the playing that counts, if this function gave the points."""
        if self.again == 1:
            raise BadValueError("the round can never end: as the seats play, points() always returns AGAIN")
        seats = range(self.variant.rules.players)
        once = (self._expecting(points_of, seat, lambda _: 0)(()) for seat in seats)
        return [points / (1 - self.again) for points in once]

    def bust(self, seat: int) -> Fraction:
        """Return the chance that a seat, counted from 0, takes a turn and goes out in one playing."""
        chances = self.chances(lambda mover, ending: mover == seat and ending == BUST)
        return sum((chance for (busts, _), chance in chances.items() if busts), Fraction())


def solved_round(variant: CheckedVariant, strategies: Sequence[Strategy], sheet: VariantRound | None) -> VariantRound:
    """Return the round in which the seats have these strategies, and each knows what a replay is truly worth."""
    histories = Histories(variant, strategies)
    to_solve = histories.to_solve()
    guesses = [[Fraction()] * variant.rules.players]
    while True:
        played = VariantRound(histories, guesses[-1], sheet)
        for history in tracked(to_solve, "turns"):
            played.solved(history)
        if not played.has_weighed_replay or (worths := played.points) == guesses[-1]:
            return played
        if worths in guesses:
            raise NoBestPlayError(
                "no best play was found: each way to play changes what a replay is worth, and so calls for another, "
                "round and round. Habits such as stop:7 can still be priced, as the `strategy` of every seat"
            )
        guesses.append(worths)


def best_round(variant: CheckedVariant) -> VariantRound:
    """Return the round in which all play best."""
    return solved_round(variant, [EXPLOIT] * variant.rules.players, sheet=None)
