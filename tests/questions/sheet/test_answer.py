"""The policy rows must give every decision of best play."""

import pytest
from hypothesis import example, given

from rollorstop import BadValueError, Rules, cheat_sheet
from tests.games import small_rules
from tests.questions.sheet.paper import decisions


@given(small_rules(target=7))
@example(Rules(12, 2, faces=(1, 10)))
@example(Rules(5, 4, faces=(1, 2, 3), ties="playoff"))
def test_policy_rows_give_every_decision(rules):
    seats = cheat_sheet(rules).seats[rules]
    for seat, best, leaders, total, rolls, stops, _ in decisions(rules):
        row = next(
            row
            for row in seats[seat].policy
            if row.best in (None, best) and row.leaders in (None, leaders) and row.rolls in (None, rolls)
        )
        assert any(low <= total <= high for low, high in row.stop) == stops


@pytest.mark.parametrize("target", range(9, 16))
def test_the_family_numbers(target):
    rules, totals = Rules(target, 7), Rules(target, 2, scoring="totals")
    assert [target - seat.stop_at for seat in cheat_sheet(rules).seats[rules]] == [1, 1, 1, 1, 2, 3, 5]
    assert [target - seat.stop_at for seat in cheat_sheet(totals).seats[totals]] == [4, 4]


def test_the_first_spin_of_the_price_is_right_wheel():
    rules = Rules(20, 3, faces=range(1, 21), max_rolls=2, ties="playoff")
    assert cheat_sheet(rules).seats[rules][0].stop_at == 14


def test_no_number_is_given_where_none_is_right():
    rules = Rules(12, 2, faces=(1, 10))
    assert cheat_sheet(rules).seats[rules][0].stop_at is None


def test_one_sheet_has_one_set_of_house_rules():
    with pytest.raises(BadValueError, match="differ only"):
        cheat_sheet([Rules(9), Rules(9, ties="first")])
