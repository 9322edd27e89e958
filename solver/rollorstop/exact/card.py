"""The score card for some rules is searched for, then proved no worse than the cheat sheet in a match for two.

Far from the end the best average is the best play, and a card that kept daring would lose a long match. So the
card's last row is the cheat sheet, and the rows above it reach back only as many rounds as the proof does.
All of it is integer arithmetic under a budget of counted work, so every machine finds the same card.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache, reduce
from itertools import accumulate, chain, pairwise, product
from math import gcd
from operator import and_, or_
from typing import NamedTuple

import numpy as np

from rollorstop.exact.arrays import Array, integers
from rollorstop.exact.card_search import HORIZON, Candidate, Gains, searched_rows
from rollorstop.exact.policies import sheet_policy
from rollorstop.exact.size import turn_positions
from rollorstop.exact.turn import endings
from rollorstop.game.card import ANY, Card, CardRow, numbers_worth_trying
from rollorstop.game.rules import Rules, scoring_of, turn_of
from rollorstop.game.ties import members
from rollorstop.game.turn import OUT, Stops, Turn
from rollorstop.meter import charge

MOST_NUMBERS = 16  # evenly spaced totals to stop from, for the search to choose among
TABLE_SIZES = [(2, 3), (2,)]  # to fit a card to. The proof is for two players, so the fallback fits them alone
FAR_BEHIND = -(2**60)  # a lead below any that a match can reach

# These budgets shape the card, so they count steps in integers of their own, and not the meter's operations.
TURNS_BUDGET = 2 * 10**7  # for playing a turn to every number
PROOF_BUDGET = 10**6


def fitted_card(rules: Rules) -> Card:
    """Return the card for rules under which totals are added up. The players and the tie rule make no difference."""
    return _fitted(replace(rules, players=2, ties="all"))


@lru_cache(maxsize=128)
def _fitted(rules: Rules) -> Card:
    """Return the first searched card that is proved as far as the proof goes, or else the one proved furthest."""
    sheet = _cheat_sheet(rules)
    credit = min(rules.target, _median(sheet.gains))
    last_row = CardRow(left=ANY, after=ANY, lead=ANY, stop_at=sheet.stop_at)
    best_card = Card(credit, (last_row,))
    if not _can_fit(turn_of(rules)):
        return best_card
    numbers = _numbers_to_try(rules, sheet)
    # A number is easier to follow, so a row may say "follow the cheat sheet" only if numbers alone fail the proof.
    candidate_lists = [numbers] if sheet.stop_at else [numbers, [*numbers, sheet]]
    most_proved = 0
    for candidates, table_sizes in product(candidate_lists, TABLE_SIZES):
        card = Card(credit, (*searched_rows(candidates, sheet, credit, table_sizes), last_row))
        proofs = list(_proofs(rules, card, sheet.gains))
        proved = max((rounds for rounds, holds in enumerate(proofs, 1) if holds), default=0)
        if proved > most_proved:
            best_card = _for_last_rounds(card, proved)
            most_proved = proved
        if proved == len(proofs):
            break
    return best_card


def _steps(one: int, other: int) -> int:
    """Return the steps that it takes to multiply integers of this size, and add up the product."""
    return 1 + one.bit_length() * other.bit_length() // 60_000 + one.bit_length() // 1000


def _can_fit(turn: Turn) -> bool:
    """Return whether there is a number to choose, and the budget covers trying them all."""
    numbers = len(numbers_worth_trying(turn))
    return 0 < numbers * turn_positions(turn) * (len(turn.pips) + 1) * _steps(turn.scale, 1) <= TURNS_BUDGET


def _sheet_stops(rules: Rules) -> Stops:
    """Return where the cheat sheet stops. Under totals, the seat and the best make no difference."""
    return sheet_policy(rules, 0).stops(OUT, 0)


def _gains(rules: Rules, stops: Stops) -> Gains:
    """Return what a turn with these stops adds to the score, in weights over the turn's scale."""
    finals = endings(turn_of(rules), stops).finals
    return {scoring_of(rules).for_turn(final): weight for final, weight in finals.items()}


def _stopping_from(rules: Rules, number: int) -> Candidate:
    """Return the candidate that stops at every total from `number` up."""
    turn = turn_of(rules)
    return Candidate(stop_at=number, lowest_stop=number, gains=_gains(rules, turn.always(turn.from_total(number))))


def _cheat_sheet(rules: Rules) -> Candidate:
    """Return the cheat sheet as a candidate. It has a number if stopping from one total up gains just the same."""
    turn = turn_of(rules)
    stops = _sheet_stops(rules)
    gains = _gains(rules, stops)
    stopping = reduce(or_, map(and_, stops, turn.choices), 0)  # the totals at which it ever chooses to stop
    lowest_stop = min(members(stopping), default=rules.target)
    lowest_final = min((final for final in endings(turn, stops).finals if stopping >> final & 1), default=rules.target)
    for number in (lowest_stop, lowest_final):
        candidate = _stopping_from(rules, number)
        if candidate.gains == gains:
            return candidate
    return Candidate(stop_at=None, lowest_stop=lowest_stop, gains=gains)


def _median(gains: Gains) -> int:
    """Return the lowest gain that at least half of all turns do not exceed."""
    cumulative = list(accumulate(gains.values()))
    return next(gain for gain, weight in zip(gains, cumulative, strict=True) if 2 * weight >= cumulative[-1])


def _numbers_to_try(rules: Rules, sheet: Candidate) -> list[Candidate]:
    """Return a candidate for each total from which it may pay to stop, rising. A long list is thinned."""
    totals = numbers_worth_trying(turn_of(rules))
    count = min(MOST_NUMBERS, len(totals))
    thinned = {totals[index * (len(totals) - 1) // max(1, count - 1)] for index in range(count)}
    return [_stopping_from(rules, number) for number in sorted(thinned | {sheet.lowest_stop, rules.target})]


def _for_last_rounds(card: Card, rounds: int) -> Card:
    """Return a card that is this one in the last so many rounds, and the cheat sheet before them."""
    *rows, last_row = card.rows
    kept = []
    for row in rows:
        low, high = row.left
        if (low or 0) < rounds and (row.lead, row.stop_at) != (ANY, last_row.stop_at):  # or the last row says it
            kept.append(row._replace(left=(low, min(high or 0, rounds - 1))))
    return Card(card.credit, (*kept, last_row))


class _Shares(NamedTuple):
    """A player's share of a match for two, as a step function of their lead.

    Each of the `weights`, over `scale`, holds from one of the `leads` up to the next.
    """

    leads: Array
    weights: Array
    scale: int

    def at(self, leads: Array) -> Array:
        """Return the weight of the share at each of these leads."""
        weights: Array = self.weights[np.maximum(np.searchsorted(self.leads, leads, "right") - 1, 0)]
        return weights

    def before(self, gains_by_lead: dict[int, Gains], scale: int) -> "_Shares":
        """Return the shares one turn earlier. That turn's gains, over `scale`, hold from each lead up to the next."""
        all_gains = sorted(set(chain(*gains_by_lead.values())))
        leads = np.union1d(np.subtract.outer(self.leads[1:], all_gains), list(gains_by_lead))
        weights = np.zeros(len(leads), object)
        bounds = [*np.searchsorted(leads, list(gains_by_lead)), len(leads)]
        for (start, end), gains in zip(pairwise(bounds), gains_by_lead.values(), strict=True):
            for gain, weight in gains.items():
                weights[start:end] += weight * self.at(leads[start:end] + gain)
        changes = np.append(True, weights[1:] != weights[:-1])
        return _Shares(leads[changes], weights[changes], self.scale * scale)

    def minimum(self, other: "_Shares") -> "_Shares":
        """Return the lower of two shares at every lead. Both have the same scale."""
        leads = np.union1d(self.leads, other.leads)
        return _Shares(leads, np.minimum(self.at(leads), other.at(leads)), self.scale)


def _proofs(rules: Rules, card: Card, sheet_gains: Gains) -> Iterator[bool]:
    """Yield whether the card is never worse than the cheat sheet if it is used in the last 1, 2, ... rounds only.

    The answers end with the budget, or with the first match that the card might lose from level scores.

    Two followers of the cheat sheet have half each. The card must have as much in every shorter match, whichever
    seat it gets in each round. In a longer one both play alike at first, so a lead of d is as likely as one of -d
    when the card takes over: it is enough that its shares from the two add up to 1 or more, for every d
    that sums of the cheat sheet's gains could make.
    """
    scale = turn_of(rules).scale
    rival_turn = {FAR_BEHIND: {-gain: weight for gain, weight in sheet_gains.items()}}
    lead_step = gcd(*sheet_gains) or 1  # two followers of the cheat sheet differ by a multiple of this
    # When the match is over, a player who is behind has no share, one who is level half, and one who is ahead all.
    shares = _Shares(np.array([FAR_BEHIND, 0, 1]), integers([0, 1, 2]), 2)
    budget = PROOF_BUDGET
    for left in range(HORIZON):
        first_turn = _gains_by_lead(rules, card, left, after=1)
        last_turn = _gains_by_lead(rules, card, left, after=0)
        outcomes = max(map(len, (*first_turn.values(), *last_turn.values(), sheet_gains)))
        steps = (len(shares.leads) + 2 * outcomes) * outcomes * _steps(shares.scale * scale, scale)
        budget -= steps
        if budget < 0:
            return
        charge(steps)
        rolling_first = shares.before(rival_turn, scale).before(first_turn, scale)
        rolling_last = shares.before(last_turn, scale).before(rival_turn, scale)
        shares = rolling_first.minimum(rolling_last)
        if 2 * shares.at(np.array(0)) < shares.scale:
            yield False
            return
        changes = np.union1d(shares.leads[1:], 1 - shares.leads[1:])  # of the share at d, or of that at -d
        leads = -(-changes // lead_step) * lead_step  # each rounded up to a lead that can come about
        yield bool((shares.at(leads) + shares.at(-leads) >= shares.scale).all())


def _gains_by_lead(rules: Rules, card: Card, left: int, after: int) -> dict[int, Gains]:
    """Return what a turn by the card gains in a match for two, from each lead up to the next.

    A lead here is the plain difference of the scores, without the card's credit.
    """
    turn = turn_of(rules)
    credit = card.credit * after
    leads = {FAR_BEHIND, *(cut + credit for cut in card.cuts("lead"))}
    must_catch_up = not left and not after  # the rule above the card: in the last round, never stop behind
    if must_catch_up:
        leads |= {-total for total in numbers_worth_trying(turn)} | {1 - rules.target}
    gains_by_lead = {}
    for lead in sorted(leads):
        stop_at = card.stop_at(left, after, lead - credit)
        stops = _sheet_stops(rules) if stop_at is None else turn.always(turn.from_total(stop_at))
        if must_catch_up and lead < 0:
            stops = tuple(totals & turn.from_total(min(-lead, rules.target)) for totals in stops)
        gains_by_lead[lead] = _gains(rules, stops)
    return gains_by_lead
