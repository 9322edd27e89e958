from io import StringIO

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import binomtest

from rollorstop import BadValueError, Rules, TooLargeError, simulate, verify
from rollorstop.questions.simulate.answer import estimate
from tests.games import small_rules

STRATEGIES = st.sampled_from(["sheet", "sheet", "exploit", "stop:4", "match:3", "beat:5"])


@settings(max_examples=settings.default.max_examples // 2)
@given(small_rules(), STRATEGIES, st.sampled_from([{}, {"rounds": 2}, {"rounds": 3, "play": "sheet", "rotate": False}]))
def test_random_play_agrees_with_the_solver_and_so_does_its_log(rules, strategy, match):
    run = simulate(rules, 3000, seed=1, strategy=strategy, log=(log := StringIO()), **match)
    for each in run.shares or [found for seat in run.seats for found in (seat.point, seat.bust)]:
        assert abs(each.rate - each.exact) <= 5 * (each.exact * (1 - each.exact) / 3000) ** 0.5 + 1e-12
    log.seek(0)
    found = verify(rules, log, strategy=strategy, alpha=1e-6, **match)
    assert (found.verdict, found.games) == ("consistent", 3000)
    claimed = [float(check.claimed.replace(",", "")) for check in found.checks[: rules.players]]
    assert claimed == pytest.approx(run.match_wins or [seat.wins for seat in run.seats], abs=0.01)


def test_a_seed_repeats_its_throws():
    drawn = simulate(Rules(9), 70_000)
    assert simulate(Rules(9), 70_000, seed=drawn.seed, log=StringIO()) == drawn
    assert simulate(Rules(9), 70_000, seed=drawn.seed + 1).seats != drawn.seats


def test_a_match_too_large_to_solve():
    run = simulate(Rules(15, 8), 200, seed=1, rounds=61, play="sheet")
    assert [share.exact for share in run.shares] == [None] * 8
    assert sum(run.match_wins) == pytest.approx(200)


@pytest.mark.parametrize("count", [0, 1, 37, 100])
def test_intervals_are_wilsons(count):
    found = estimate(count, 100, None)
    assert (found.low, found.high) == pytest.approx(binomtest(count, 100).proportion_ci(method="wilson"))


@pytest.mark.parametrize(
    ("wrong", "error"),
    [
        ({"games": 0}, BadValueError),
        ({"seed": -1}, BadValueError),
        ({"log": "log.csv"}, BadValueError),
        ({"play": "watch", "rounds": 2, "strategy": "stop:7"}, BadValueError),
        ({"games": 10**9 + 1}, TooLargeError),
        ({"games": 10**9, "rounds": 1000, "play": "sheet"}, TooLargeError),
        ({"log": StringIO(), "games": 10**8}, TooLargeError),
    ],
)
def test_refusals(wrong, error):
    with pytest.raises(error, match=next(iter(wrong))):
        simulate(Rules(9), **wrong)
