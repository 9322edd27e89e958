import pytest
from hypothesis import given
from hypothesis import strategies as st

from rollorstop import BadValueError, Rules, advise
from tests import naive
from tests.games import small_rules
from tests.naive import frac


def assert_advises_as(advice, solver, state, total, rolls):
    values = [value and value[solver.mover(state)] for value in solver.options(state, total, rolls)]
    assert [frac(advice.stop), frac(advice.roll)] == values
    assert (advice.action == "stop") == solver.stops(state, total, rolls)
    assert (advice.forced, advice.indifferent) == (None in values, values[0] == values[1])
    assert frac(advice.bust) == sum(
        p for throw, p in naive.throws(solver.rules, total).items() if total + throw > solver.rules.target
    )


def earlier_seats(solver):
    return st.lists(st.sampled_from(solver.finals()), max_size=solver.rules.players - 1).map(tuple)


@given(small_rules(), st.data())
def test_advice_for_a_round(rules, data):
    solver = naive.Round(rules)
    before = data.draw(earlier_seats(solver))
    for total, rolls in solver.positions():
        assert_advises_as(advise(rules, total, before, rolls=rolls), solver, before, total, rolls)


@given(small_rules(target=5), st.booleans(), st.data())
def test_advice_within_a_match(rules, rotate, data):
    solver, played = naive.Match(rules, 4, rotate=rotate), data.draw(st.integers(2, 3))
    most = played * (1 if rules.scoring == "wins" else solver.finals()[-1])
    scores = data.draw(st.tuples(*[st.integers(0, most)] * rules.players))
    before = data.draw(earlier_seats(solver))
    for total, rolls in solver.positions():
        advice = advise(rules, total, before, rolls=rolls, rounds=4, round=played + 1, scores=scores, rotate=rotate)
        assert_advises_as(advice, solver, (played, scores, before), total, rolls)


@pytest.mark.parametrize(
    ("rules", "position", "named"),
    [
        (Rules(9), {"total": 10}, "total"),
        (Rules(9), {"total": 5.0}, "total"),
        (Rules(9, faces=(2, 4)), {"total": 5}, "total"),
        (Rules(9), {"total": 5, "before": [8, 7, 6]}, "before"),
        (Rules(9), {"total": 5, "before": [10]}, "before"),
        (Rules(9, min_rolls=3), {"total": 5}, "rolls"),
        (Rules(9, min_rolls=3), {"total": 8, "rolls": 1}, "rolls"),
        (Rules(9), {"total": 5, "round": 2}, "rounds"),
        (Rules(9), {"total": 5, "rounds": 3, "round": 4}, "round"),
        (Rules(9), {"total": 5, "rounds": 3, "round": 2}, "scores"),
        (Rules(9), {"total": 5, "rounds": 3, "round": 2, "scores": [0, 2]}, "scores"),
    ],
)
def test_positions_that_cannot_be(rules, position, named):
    with pytest.raises(BadValueError, match=f"`{named}`"):
        advise(rules, **position)
