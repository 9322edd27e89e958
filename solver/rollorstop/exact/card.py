"""The score card for some rules: searched for, then proved no worse than the cheat sheet in a match for two.

Far from the end the best average is the best play, and a card that kept daring would lose a long match. So the
card's last row is the cheat sheet, and the rows above it reach back only as many rounds as the proof does.
All of it is integer arithmetic under a budget of counted work, so every machine finds the same card.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache, reduce
from itertools import accumulate, pairwise, product
from math import gcd
from operator import and_, or_
from typing import NamedTuple

import numpy as np

from rollorstop.exact.arrays import Array, integers
from rollorstop.exact.card_search import HORIZON, Candidate, searched_rows
from rollorstop.exact.cost.card import PROOF_BUDGET, can_fit, product_work
from rollorstop.exact.policies import optimal_policy
from rollorstop.exact.turn import endings
from rollorstop.game.card import ANY, MOST_ROWS, Card, CardRow, numbers_worth_trying
from rollorstop.game.rules import Rules, scoring_of, turn_of
from rollorstop.game.ties import members
from rollorstop.game.turn import OUT, Stops

MOST_NUMBERS = 16  # that the search chooses from
FAR_BEHIND = -(2**60)


def fitted_card(rules: Rules) -> Card:
    """The card for rules under which totals are added up. The players and the tie rule make no difference to it."""
    return _fitted(replace(rules, players=2, ties="all"))


@lru_cache(maxsize=128)
def _fitted(rules: Rules) -> Card:
    usual = _cheat_sheet(rules)
    best, longest = Card(_credit(usual, rules.target), (CardRow(ANY, ANY, ANY, usual.stop_at),)), 0
    if not can_fit(turn_of(rules)):
        return best
    numbers = _numbers(rules, usual)
    choices = [numbers] if usual.stop_at else [numbers, [*numbers, usual]]
    for candidates, tables in product(choices, [(2, 3), (2,)]):
        rows = searched_rows(candidates, usual, best.credit, tables, MOST_ROWS - 1)
        card = Card(best.credit, (*rows, best.rows[-1]))
        holds = list(_proofs(rules, card))
        proved = max((rounds for rounds, held in enumerate(holds, 1) if held), default=0)
        if proved > longest:
            best, longest = _cut(card, proved), proved
        if proved == len(holds):
            break
    return best


def _usual_stops(rules: Rules) -> Stops:
    return optimal_policy(rules, 0).stops(OUT, 0)


def _gains(rules: Rules, stops: Stops) -> dict[int, int]:
    """What a turn adds to the score, in weights over the turn's scale."""
    return {scoring_of(rules).for_turn(final): ways for final, ways in endings(turn_of(rules), stops).finals.items()}


def _cheat_sheet(rules: Rules) -> Candidate:
    """With its number, if stopping from one total up ends every turn as the cheat sheet does."""
    turn, stops = turn_of(rules), _usual_stops(rules)
    gains = _gains(rules, stops)
    stopped = reduce(or_, map(and_, stops, turn.choices), 0)
    lowest = min(members(stopped), default=rules.target)
    reached = min((final for final in endings(turn, stops).finals if stopped >> final & 1), default=rules.target)
    for number in (lowest, reached):
        if _gains(rules, turn.always(turn.from_total(number))) == gains:
            return Candidate(number, number, gains)
    return Candidate(None, lowest, gains)


def _credit(usual: Candidate, target: int) -> int:
    """The median turn of a rival who follows the cheat sheet."""
    sums = list(accumulate(usual.gains.values()))
    return min(target, next(gain for gain, below in zip(usual.gains, sums, strict=True) if 2 * below >= sums[-1]))


def _numbers(rules: Rules, usual: Candidate) -> list[Candidate]:
    """The totals from which it may pay to stop, rising."""
    turn = turn_of(rules)
    totals = numbers_worth_trying(turn)
    count = min(MOST_NUMBERS, len(totals))
    thinned = {totals[place * (len(totals) - 1) // max(1, count - 1)] for place in range(count)}
    numbers = sorted(thinned | {usual.lowest, rules.target})
    return [Candidate(number, number, _gains(rules, turn.always(turn.from_total(number)))) for number in numbers]


def _cut(card: Card, rounds: int) -> Card:
    """The card for the last so many rounds, and the cheat sheet before them."""
    *rows, last = card.rows
    kept = []
    for row in rows:
        low, high = row.left
        if (low or 0) < rounds and (row.lead, row.stop_at) != (ANY, last.stop_at):
            kept.append(row._replace(left=(low, min(high or 0, rounds - 1))))
    return Card(card.credit, (*kept, last))


class _Shares(NamedTuple):
    """A player's share of a match for two, in weights over `scale`: from each of the `leads` up to the next."""

    leads: Array
    weights: Array
    scale: int

    def at(self, leads: Array) -> Array:
        found: Array = self.weights[np.maximum(np.searchsorted(self.leads, leads, "right") - 1, 0)]
        return found

    def before(self, turns: dict[int, dict[int, int]], scale: int) -> "_Shares":
        """One turn earlier. From each lead in `turns` up to the next, that turn adds so much, with such weights."""
        gains = sorted({gain for each in turns.values() for gain in each})
        leads = np.union1d(np.subtract.outer(self.leads[1:], gains), list(turns))
        weights = np.zeros(len(leads), object)
        ends = [*np.searchsorted(leads, list(turns)), len(leads)]
        for (start, end), each in zip(pairwise(ends), turns.values(), strict=True):
            for gain, ways in each.items():
                weights[start:end] += ways * self.at(leads[start:end] + gain)
        changes = np.append(True, weights[1:] != weights[:-1])
        return _Shares(leads[changes], weights[changes], self.scale * scale)

    def lower(self, other: "_Shares") -> "_Shares":
        leads = np.union1d(self.leads, other.leads)
        return _Shares(leads, np.minimum(self.at(leads), other.at(leads)), self.scale)


def _proofs(rules: Rules, card: Card) -> Iterator[bool]:
    """For 1, 2, ... rounds, as far as the budget goes: would the card, cut to so many, never be worse?

    Two followers of the cheat sheet have half each. The card must have as much in every shorter match, whichever
    seat it gets in each round. In a longer one both play alike at first, so a lead of d is as likely as one of -d
    when the card takes over: it is enough that its shares from the two add up to 1 or more, for every d
    that sums of the cheat sheet's gains could make.
    """
    scale, usual = turn_of(rules).scale, _gains(rules, _usual_stops(rules))
    rival, step = {FAR_BEHIND: {-gain: ways for gain, ways in usual.items()}}, gcd(*usual) or 1
    shares, budget = _Shares(np.array([FAR_BEHIND, 0, 1]), integers([0, 1, 2]), 2), PROOF_BUDGET
    for left in range(HORIZON):
        first, last = _turns(rules, card, left, after=1), _turns(rules, card, left, after=0)
        gains = max(map(len, (*first.values(), *last.values(), *rival.values())))
        budget -= (len(shares.leads) + 2 * gains) * gains * product_work(shares.scale * scale, scale)
        if budget < 0:
            return
        rolling_first = shares.before(rival, scale).before(first, scale)
        shares = rolling_first.lower(shares.before(last, scale).before(rival, scale))
        if 2 * shares.at(np.array(0)) < shares.scale:
            yield False
            return
        changes = np.union1d(shares.leads[1:], 1 - shares.leads[1:])
        leads = -(-changes // step) * step  # the first after each change
        yield bool((shares.at(leads) + shares.at(-leads) >= shares.scale).all())


def _turns(rules: Rules, card: Card, left: int, after: int) -> dict[int, dict[int, int]]:
    """What the card's turn adds, from each difference of two players' scores up to the next."""
    turn, credit = turn_of(rules), card.credit * after
    starts = {FAR_BEHIND, *(cut + credit for cut in card.cuts("lead"))}
    must_catch_up = not left and not after
    if must_catch_up:
        starts |= {-total for total in numbers_worth_trying(turn)} | {1 - rules.target}
    turns = {}
    for start in sorted(starts):
        stop_at = card.stop_at(left, after, start - credit)
        stops = _usual_stops(rules) if stop_at is None else turn.always(turn.from_total(stop_at))
        enough = turn.from_total(min(max(0, -start), rules.target) if must_catch_up else 0)
        turns[start] = _gains(rules, tuple(totals & enough for totals in stops))
    return turns
