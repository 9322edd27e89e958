"""A strategy or a play of one's own: it sees the true count of throws, and must give one answer, which is a bool."""

import copy
from dataclasses import astuple, replace
from functools import cache
from itertools import cycle
from random import Random

import numpy as np
import pytest
import sympy
from hypothesis import given, settings
from hypothesis import strategies as st

from rollorstop import BadValueError, Rules, advise, simulate, solve_chain, solve_match, solve_round, verify
from tests import naive
from tests.games import small_rules
from tests.naive import frac


def three_throws(situation):
    return situation.rolls >= 3


def quirk(total, rolls):
    return (total + 2 * rolls) % 3 > 0 or rolls > 4


def test_three_throws_by_choice_are_three_throws_by_rule():
    points = [seat.point for seat in solve_round(Rules(12), three_throws).seats]
    assert points == [seat.point for seat in solve_round(Rules(12, min_rolls=3, max_rolls=3)).seats]
    assert [round(float(point), 4) for point in points] == [0.3803] * 3


@pytest.mark.parametrize(
    "strategy",
    [
        lambda s: astuple(s)[4] >= 3,
        lambda s: replace(s, seat=1).rolls >= 3,
        lambda s: copy.copy(s).rolls >= 3,
        lambda s: "rolls=1," not in repr(s) and "rolls=2," not in repr(s),
        lambda s: s.total > 2 and s.rolls >= 3,
        cache(three_throws),
    ],
)
def test_the_count_is_true_however_it_is_read(strategy):
    assert solve_round(Rules(9), strategy).seats[0].finals == solve_round(Rules(9), three_throws).seats[0].finals


def test_a_function_that_ignores_the_count_is_not_asked_for_each():
    asked = []
    solve_round(Rules(200, 1), lambda s: asked.append(s) or s.total > 195)
    assert len(set(asked)) == 200


@settings(max_examples=40)
@given(small_rules(target=5, players=2), st.sampled_from(["watch", "sheet", "own"]))
def test_a_play_sees_the_true_count(rules, rival):
    own = {"own": lambda s: quirk(s.total, s.rolls)}
    the_same = {"own": lambda _, total, rolls: quirk(total, rolls)}
    names = ["own", rival][: rules.players]
    found = solve_match(rules, 2, [own.get(name, name) for name in names])
    expected = naive.Match(rules, 2, [the_same.get(name, name) for name in names])
    assert tuple(map(frac, found.shares)) == expected.shares()


def test_watchers_in_a_large_match_play_best_against_a_count(monkeypatch):
    rules = Rules(5, 3, faces=(1, 2))
    plays = [three_throws, "watch", "watch"]
    monkeypatch.setattr("rollorstop.exact.match.backward.FLOAT_POSITIONS", 0)
    expected = naive.Match(rules, 3, [lambda _, total, rolls: rolls >= 3, *plays[1:]])
    assert tuple(map(frac, solve_match(rules, 3, plays).shares)) == expected.shares()


@given(small_rules(target=12, players=1))
def test_the_chain_counts_as_far_as_the_strategy_does(rules):
    chain = solve_chain(rules, strategy=lambda s: quirk(s.total, s.rolls))
    expected = dict.fromkeys(chain.finals, 0)
    for final, chance in naive.sequences(rules, quirk):
        expected[final] += chance
    assert (chain.agrees, {final: frac(chance) for final, chance in chain.finals.items()}) == (True, expected)


def test_random_play_counts_throws_too():
    rules = Rules(12)
    run = simulate(rules, 20_000, seed=1, strategy=three_throws)
    assert [abs(seat.point.rate - 0.3803) < 0.015 for seat in run.seats] == [True] * 3
    wins = [seat.wins for seat in run.seats]
    assert verify(rules, games=20_000, wins=wins, strategy=three_throws)
    assert not verify(rules, games=20_000, wins=wins, strategy=lambda s: s.rolls >= 2)


def test_advice_asks_for_the_count_that_a_play_needs():
    position = {"rules": Rules(9, 2), "total": 6, "rounds": 1, "play": three_throws}
    assert [advise(**position, rolls=rolls).match.habit for rolls in (2, 3)] == ["roll", "stop"]
    with pytest.raises(BadValueError, match="`rolls` is needed"):
        advise(**position)


def exploring(seed, how_often=0.2, where=range(100)):
    random = Random(seed)
    return lambda s: random.random() < 0.5 if s.total in where and random.random() < how_often else s.total >= 9


@pytest.mark.parametrize("seed", range(20))
@pytest.mark.parametrize("quirks", [{}, {"how_often": 0.02}, {"how_often": 1, "where": [8]}])
def test_a_random_function_is_refused(seed, quirks):
    with pytest.raises(BadValueError, match=r"`strategy` gave two different answers for Situation\(seat="):
        solve_round(Rules(12), exploring(seed, **quirks))
    with pytest.raises(BadValueError, match="`play` gave two different answers"):
        solve_match(Rules(12, 2), 2, [exploring(seed, **quirks), "sheet"])


@pytest.mark.parametrize("seed", range(50))
def test_a_tie_that_is_broken_by_lot_is_refused(seed):
    random = Random(seed)
    with pytest.raises(BadValueError, match="two different answers"):
        solve_round(Rules(21, 2), ["sheet", lambda s: random.random() < 0.5 if s.total == s.best else s.total > s.best])


def test_a_function_that_keeps_a_state_is_refused():
    answers = cycle([True, True, False])
    with pytest.raises(BadValueError, match="must not be random or keep a state"):
        solve_round(Rules(9), lambda _: next(answers))


@pytest.mark.parametrize("answer", [np.argmax([0, 1]), 1, 0, 1.0, None, "True", [True], np.array([True, False])])
def test_what_is_no_bool_is_refused(answer):
    with pytest.raises(BadValueError, match="`strategy` must return True to stop or False to roll"):
        solve_round(Rules(9), lambda _: answer)


@pytest.mark.parametrize("number", [np.int64(7), sympy.Integer(7)])
def test_the_bools_of_numpy_and_sympy_pass(number):
    found, expected = (solve_round(Rules(9), each).seats[0] for each in (lambda s: number <= s.total, "stop:7"))
    assert found.point == expected.point
