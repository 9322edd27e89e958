from collections import defaultdict
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rollorstop.exact.turn import last_totals
from rollorstop.game.rules import turn_of
from tests.games import small_rules


@given(small_rules(target=6), st.integers(1, 7))
def test_last_totals_are_those_of_every_sequence_of_throws(rules, stop_at):
    expected = defaultdict(float)

    def throw(total, rolls, chance):
        dice = 1 if rules.one_die_from and total >= rules.one_die_from else rules.dice
        for faces in product(rules.faces, repeat=dice):
            reached, thrown, share = total + sum(faces), rolls + 1, chance / len(rules.faces) ** dice
            if (
                reached > rules.target
                or thrown == rules.max_rolls
                or (thrown >= rules.min_rolls and reached >= stop_at)
            ):
                expected[reached, thrown] += share
            else:
                throw(reached, thrown, share)

    throw(0, 0, 1)
    turn = turn_of(rules)
    found = last_totals(turn, turn.always(turn.from_total(stop_at)))
    flat = {(total, rolls): chance for total, by_rolls in found.items() for rolls, chance in by_rolls.items()}
    assert flat == pytest.approx(expected)
