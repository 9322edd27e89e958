"""The round's one transition, against the rules as the naive solver states them, and its array form against it."""

from fractions import Fraction

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from rollorstop.game.round import Standing, referee_of
from rollorstop.game.round_arrays import StandingArrays
from tests import naive
from tests.games import by_player, small_rules


def rounds_under(rules):
    return by_player(rules, st.integers(0, rules.target))


@given(small_rules(target=4, players=6), st.data())
def test_the_takers_get_the_points_of_the_tie_rule(rules, data):
    finals, referee = data.draw(rounds_under(rules)), referee_of(rules)
    standing = referee.standing_after(finals)
    scorers = referee.ties.awards(standing.takers)
    chances = [Fraction(sum(each >> seat & 1 for each in scorers), len(scorers)) for seat in range(rules.players)]
    assert chances == list(naive.points(finals, rules.ties))
    assert (standing.best, standing.leaders) == (max(finals), finals.count(max(finals)) if any(finals) else 0)


@given(small_rules(target=4, players=6), st.data())
def test_the_array_form_is_the_same_transition(rules, data):
    rounds, referee = data.draw(st.lists(rounds_under(rules), min_size=1, max_size=8)), referee_of(rules)
    finals = np.array(rounds).T
    arrays, standings = StandingArrays.empty(len(rounds)), [Standing()] * len(rounds)
    for seat, row in enumerate(finals):
        arrays = arrays.after(seat, row, referee.ties)
        standings = [referee.after(*each)[0] for each in zip(standings, [seat] * len(row), row.tolist(), strict=True)]
        assert list(zip(*arrays, strict=True)) == standings
    if not referee.ties.drawn:
        assert arrays.gains(finals, referee.scoring).T.tolist() == [naive.scored(rules, each)[0][1] for each in rounds]
