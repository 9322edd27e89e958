"""Both forms of the sheet, the policy rows and the summary for people, must give every decision of best play."""

from itertools import combinations_with_replacement

import pytest
from hypothesis import example, given

from rollorstop import BadValueError, Rules, cheat_sheet
from tests import naive
from tests.games import small_rules


def decisions(rules):
    """Each free choice under best play: seat from 0, best, leaders, total, throws, whether to stop, if all is lost."""
    solver = naive.Round(rules)
    for seat in range(rules.players):
        for before in combinations_with_replacement(solver.finals(), seat):
            best = max(before, default=0)
            for total, rolls in solver.positions():
                stop, roll = solver.options(before, total, rolls)
                if stop and roll:
                    counted = rolls if rules.max_rolls else rules.min_rolls
                    lead = seat, best, before.count(best) if best else 0
                    yield *lead, total, counted, solver.stops(before, total, rolls), stop[seat] == roll[seat] == 0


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


def looked_up(lines, key, leaders, rolls, total):
    def covers(span, value):
        return span is None or span[0] <= value <= span[1]

    [line] = [li for li in lines if covers(li.keys, key) and covers(li.leaders, leaders) and covers(li.rolls, rolls)]
    return any(low <= total <= (high or total) for low, high in line.cells[0].ranges())


@given(small_rules(target=7))
@example(Rules(12, 3, faces=(1, 10)))
@example(Rules(5, 4, faces=(1, 2, 3), ties="playoff"))
@example(Rules(9, 3, faces=(1, 2, 4), max_rolls=3, ties="none"))
def test_following_the_summary_is_best_play(rules):
    summary = cheat_sheet(rules).summary
    for seat, best, leaders, total, rolls, stops, lost in decisions(rules):
        position = rules.players - seat - 1, leaders, rolls, total
        if lost and summary.gives_up:
            read = total + max(rules.faces) * rules.dice > rules.target
        elif summary.best == "ignore" or total > best or (total == best and summary.best == "match"):
            read = looked_up(summary.lines, *position)
        else:
            read = total == best and summary.best == "look up" and looked_up(summary.tie_lines, *position)
        assert read == stops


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
