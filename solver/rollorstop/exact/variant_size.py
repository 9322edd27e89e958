"""How large a variant's round is. That shows only as its turn is laid out and its histories are listed."""

from collections.abc import Callable, Collection, Sequence
from functools import partial
from math import log, log2
from typing import NamedTuple, TypeVar

from rollorstop.errors import BadValueError
from rollorstop.exact.variant_places import weighing
from rollorstop.game.checked_variant import CheckedVariant, Offer
from rollorstop.game.rules import house_rule_of, scoring_of
from rollorstop.game.variant_offers import Position
from rollorstop.meter import SECOND, Size, attempt, check_room, metered
from rollorstop.progress import tracked
from rollorstop.text import counted

Answer = TypeVar("Answer")

SMALLER = "fewer `players` or a lower `target`, or in Python a summary() that makes more histories alike"
SHARED_WORK = 120 * SECOND  # of which each of several games may take an even part
USUAL_ENDINGS = 4  # of a turn that is played well


class TurnShape(NamedTuple):
    """How many `places`, `steps` from one to the next, and `endings` a turn has."""

    places: int
    steps: float
    endings: int


def check_round(variant: CheckedVariant, turn: TurnShape, turns: Sequence[float], shares_outlooks: bool) -> None:
    """Raise PastTheLineError if so many `turns` for each seat are far too many. The estimate errs on the low side."""
    turn_bits = turn.places * log2(len(variant.rules.faces) + 1) / 4
    # Good play ends in few of the ways, and so reaches that many fewer histories.
    reached = [count ** log(USUAL_ENDINGS, max(turn.endings, USUAL_ENDINGS)) for count in turns]
    operations = 0.0
    for followers, count in enumerate(reversed(turns)):
        later_turns = 1 if shares_outlooks else 1 + USUAL_ENDINGS * sum(reached[:followers])
        deciding = weighing(turn.steps, turn_bits * (followers + 1))
        operations += count * (deciding + turn.endings * later_turns * variant.call_operations)
    check_room(Size(operations))


def check_turn(variant: CheckedVariant, found: Collection[Position], offer: Offer) -> None:
    """Raise PastTheLineError if the positions that are found so far, each with such an offer, are already too many."""
    rules = variant.rules
    places = {
        (total, min(rolls, rules.max_rolls or rules.min_rolls)) for total, rolls in found if total <= rules.target
    }
    totals = len({total for total, _ in places})
    steps = len(places) * sum(len(falls) for _, falls in offer.throws) / 2
    bests = 1 if variant.about.own_summary or not scoring_of(rules).by_round else totals  # that a later seat meets
    turns = [1, *[bests] * (rules.players - 1)]
    check_round(variant, TurnShape(len(places), steps, totals), turns, shares_outlooks=True)


def foreseen(turns: Sequence[int], players: int, will_grow: bool) -> list[float]:
    """Return how many turns each seat has, given those of the first seats.

    If they `will_grow`, they are taken to do so as the ways to pick things of some kinds, in no order, do.
    """
    counts: list[float] = [*turns]
    kinds = (len(turns) - 1) * (turns[-1] / turns[-2] - 1) if will_grow and len(turns) > 2 and turns[-1] else 0
    for picked in range(len(turns), players):
        counts.append(counts[-1] * (1 + kinds / picked))
    return counts


def within_reach(variants: Sequence[CheckedVariant], solve: Callable[[CheckedVariant], Answer]) -> list[Answer | None]:
    """Return the answer for each game, or None for one that is too large beside the others.

    The smallest may take as long as any job, so that there is either an answer or a refusal.
    """

    def named(variant: CheckedVariant) -> Answer:
        try:
            return solve(variant)
        except BadValueError as error:
            if others:
                rules = variant.rules
                error.args = (f"at target {rules.target} for {counted(rules.players, 'player')}, {error}",)
            raise

    smallest, *others = sorted(variants, key=lambda variant: (variant.rules.players, variant.rules.target))
    with metered("this variant", Size(), lambda: SMALLER):
        answers: dict[CheckedVariant, Answer | None] = {smallest: named(smallest)}
        for variant in tracked(others, "games"):
            is_hopeless = any(answer is None and _is_within(each, variant) for each, answer in answers.items())
            allowed = SHARED_WORK / len(variants)
            answers[variant] = None if is_hopeless else attempt(partial(named, variant), allowed)
    return [answers[variant] for variant in variants]


def _is_within(one: CheckedVariant, other: CheckedVariant) -> bool:
    """Return whether a game is another of the same variant, with no higher target and no more players."""
    is_alike = one.about == other.about and house_rule_of(one.rules) == house_rule_of(other.rules)
    return is_alike and one.rules.target <= other.rules.target and one.rules.players <= other.rules.players
