from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sympy import Rational

from rollorstop import BadValueError, Rules, solve_round
from tests import naive
from tests.games import TIES, small_rules
from tests.naive import frac


def assert_plays_as(result, stops):
    """Every reported figure equals the one from listing all throw sequences."""
    rules = result.rules
    ends = list(naive.rounds(rules, stops))
    for index, seat in enumerate(result.seats):
        finals = Counter()
        for ended, chance in ends:
            finals[ended[index]] += chance
        point, alone, leads = (sum(p * naive.points(e, t)[index] for e, p in ends) for t in (rules.ties, "none", "all"))
        assert {final: frac(chance) for final, chance in seat.finals.items()} == finals
        assert [frac(seat.point), frac(seat.alone), frac(seat.tied)] == [point, alone, leads - alone]
        assert [frac(seat.bust), frac(seat.mean)] == [finals[0], sum(final * p for final, p in finals.items())]
        assert frac(seat.score) == sum(p * naive.mix(naive.scored(rules, ended))[index] for ended, p in ends)
    assert frac(result.nobody) == sum(p for ended, p in ends if not any(naive.points(ended, rules.ties)))
    assert frac(result.tie) == sum(p for ended, p in ends if sum(naive.points(ended, "all")) > 1)


@given(small_rules(target=7))
def test_best_play_equals_the_naive_solver(rules):
    assert_plays_as(solve_round(rules), naive.Round(rules).stops)


@given(
    small_rules(target=6),
    st.lists(st.tuples(st.sampled_from(["stop", "match", "beat"]), st.integers(1, 8)), min_size=3),
)
def test_named_strategies_equal_enumeration(rules, named):
    def stops(before, total, rolls):
        return naive.habit("{}:{}".format(*named[len(before)]), rules, before, total)

    assert_plays_as(solve_round(rules, [f"{kind}:{number}" for kind, number in named[: rules.players]]), stops)


@given(small_rules(target=6))
def test_a_function_sees_the_whole_situation(rules):
    def quirk(seat, total, best, leaders, rolls):
        return (seat + 2 * total + best + leaders + rolls) % 3 > 0

    def stops(before, total, rolls):
        best = max(before, default=0)
        return quirk(len(before) + 1, total, best, before.count(best) if best else 0, rolls)

    assert_plays_as(solve_round(rules, lambda s: quirk(s.seat, s.total, s.best, s.leaders, s.rolls)), stops)


@pytest.mark.parametrize("ties", TIES)
@pytest.mark.parametrize(("name", "others"), [("sheet", "sheet"), ("exploit", "stop:3"), ("exploit", "beat:4")])
def test_no_policy_at_all_does_better(ties, name, others):
    rules = Rules(target=5, players=3, faces=(1, 2, 4), ties=ties)
    policies = (lambda s, stops=stops: stops[s.total - 1] for stops in product([False, True], repeat=5))
    best = max(solve_round(rules, [policy, others, others]).seats[0].point for policy in policies)
    assert solve_round(rules, [name, others, others]).seats[0].point == best


@given(small_rules(), st.integers(0, 2), st.integers(1, 9), st.integers(0, 9))
def test_no_single_changed_decision_gains(rules, seat, total, best):
    seat, solver = seat % rules.players, naive.Round(rules)

    def changed(s):
        before = ((s.best,) * s.leaders + (0,) * seat)[:seat]
        return solver.stops(before, s.total, s.rolls) != ((s.total, s.best) == (total, best))

    strategies = [changed if index == seat else "sheet" for index in range(rules.players)]
    assert solve_round(rules, strategies).seats[seat].score <= solve_round(rules).seats[seat].score


@given(small_rules(target=40, players=8))
def test_chances_add_up(rules):
    result = solve_round(rules)
    assert all(sum(seat.finals.values()) == 1 for seat in result.seats)
    assert rules.ties == "all" or sum(seat.point for seat in result.seats) + result.nobody == 1


@pytest.mark.parametrize("ties", TIES)
def test_targets_that_go_through_the_float_screen(ties):
    rules = Rules(target=27, players=2, faces=(1, 4, 9), ties=ties)
    assert [frac(seat.point) for seat in solve_round(rules).seats] == list(naive.Round(rules).start(()))


def test_the_price_is_right_wheel():
    """Published at stoseontpir.blogspot.com, June 2019."""
    seats = solve_round(Rules(target=20, players=3, faces=range(1, 21), max_rolls=2, ties="playoff")).seats
    assert [round(100 * float(seat.point), 2) for seat in seats] == [30.82, 32.96, 36.22]


def test_throwing_until_past_twelve():
    """Published by Thomas Bending at thomasbending.co.uk/puzzles/games/dietotal.htm."""
    [seat] = solve_round(Rules(target=18, players=1), "stop:13").seats
    weights = [3647371105, 3095329537, 2511747217, 1901445049, 1271727037, 633074071]
    assert {t: frac(p) for t, p in seat.finals.items()} == {
        total: Fraction(weight, 13060694016) for total, weight in enumerate(weights, 13)
    }


def test_a_game_in_which_everyone_is_always_out():
    result = solve_round(Rules(target=2, min_rolls=3))
    assert result.nobody == 1
    assert isinstance(result.seats[0].point, Rational)


@pytest.mark.parametrize("strategy", ["stop", "stop:0", "hold:3", 7, ["sheet"] * 2, lambda s: None, lambda s: "roll"])
def test_bad_strategies(strategy):
    with pytest.raises(BadValueError, match="strategy"):
        solve_round(Rules(target=9), strategy)
