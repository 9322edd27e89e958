"""`verify` and `assert_consistent` in a user's own tests."""

from dataclasses import dataclass
from io import StringIO
from itertools import cycle
from random import Random

import numpy as np
import pytest

from rollorstop import BadValueError, Rules, TooLargeError, assert_consistent, simulate, verify

RULES = Rules(12)


def simulator(top=6, returned=list, players=3):
    dice = Random(1)

    def turn():
        total = 0
        while total < 9:
            total += dice.randint(1, top)
        return total

    return lambda: returned([turn() for _ in range(players)])


def test_only_a_consistent_result_is_true():
    assert [bool(verify(RULES, simulator(top), games=2000, strategy="stop:9")) for top in (6, 5)] == [True, False]


def test_a_right_simulator_passes_after_just_so_many_calls():
    calls = []
    play = simulator()
    assert assert_consistent(RULES, lambda: calls.append(1) or play(), games=5000, strategy="stop:9") is None
    assert len(calls) == 5000


def test_a_failure_has_the_whole_report():
    with pytest.raises(AssertionError) as failure:
        assert_consistent(RULES, simulator(top=5), strategy="stop:9")
    assert str(verify(RULES, simulator(top=5), strategy="stop:9")) in str(failure.value)
    assert "your die never showed a 6" in str(failure.value)


@pytest.mark.parametrize("given", [{"file": simulator(), "games": 200}, {"wins": [9, 9, 9], "games": 20}])
def test_too_few_games_fail_too(given):
    with pytest.raises(AssertionError, match="too few games"):
        assert_consistent(RULES, strategy="stop:9", **given)


def reusing(totals, kept=[0, 0, 0]):  # noqa: B006
    kept[:] = totals
    return kept


@pytest.mark.parametrize(
    "returned",
    [
        tuple,
        iter,
        np.array,
        reusing,
        lambda totals: np.array(totals, float),
        *(lambda totals, out=out: [each if each <= 12 else out for each in totals] for out in (0, -1, None, "bust")),
    ],
)
def test_totals_as_people_return_them(returned):
    found, plain = (verify(RULES, simulator(returned=each), games=300, strategy="stop:9") for each in (returned, list))
    assert found.checks == plain.checks


def test_the_function_may_give_the_players():
    assert verify(
        Rules(12, 1), simulator(returned=lambda totals: np.array(totals[0]), players=1), games=300, strategy="stop:9"
    )
    assert verify(RULES, simulator(players=5), games=300, strategy="stop:9", any_players=True).rules.players == 5


def test_an_impossible_round_is_named_by_its_number():
    rounds = iter([[9, 10, 11]] * 2 + [[9, 4, 11]])
    assert "in round 3, seat 2 ends on 4" in str(verify(RULES, lambda: next(rounds), games=3, strategy="stop:9"))


@pytest.mark.parametrize(
    ("play", "options", "says"),
    [
        (lambda: None, {}, "not None"),
        (lambda: {"Red": 9}, {}, "must return a list"),
        (list, {}, "not an empty one"),
        (lambda: 2, {}, "returned 1 total, but `players` is 3"),
        (lambda: [True, False, False], {}, "'True' is not a total"),
        (lambda: [9.5, 9, 9], {}, "'9.5' is not a total"),
        (lambda: ([9, 10], 1, 0), {}, "the list"),
        (lambda games: [9, 9, 9], {}, "no arguments"),
        (simulator(), {"rounds": 3}, "plays one round"),
        (simulator(), {"strategy": "stop:K"}, "no threshold"),
        (simulator(), {"columns": "p1,p2,p3"}, "`columns` has no meaning"),
        (simulator(), {"scoresheet": True}, "`scoresheet`"),
        (simulator(), {"any_target": True}, "needs `target`"),
    ],
)
def test_what_cannot_be_verified_is_refused(play, options, says):
    with pytest.raises(BadValueError, match=says):
        assert_consistent(RULES, play, **options)


def test_the_functions_own_error_is_passed_on():
    with pytest.raises(ZeroDivisionError):
        verify(RULES, lambda: 1 / 0)


def test_far_too_many_games_are_refused_before_any_is_played():
    with pytest.raises(TooLargeError, match="fewer `games`"):
        verify(RULES, lambda: 1 / 0, games=10**9)


@dataclass
class StopAt:
    """Like any dataclass that is not frozen, it has no hash."""

    number: int

    def __call__(self, seen):
        return seen.total >= self.number


@pytest.mark.parametrize(
    "stated",
    [{"strategy": StopAt(4)}, {"strategy": StopAt(4), "rounds": 2}, {"play": [StopAt(4), "watch"], "rounds": 2}],
)
def test_a_strategy_or_a_play_needs_no_hash(stated):
    rules = Rules(6, 2)
    simulate(rules, 500, seed=1, log=(log := StringIO()), **stated)
    assert verify(rules, StringIO(log.getvalue()), **stated)
    assert not verify(rules, games=500, wins=[450, 50], **stated)


def test_rounds_of_different_lengths_are_told_of_the_variants():
    rounds = cycle([[12], [9, 10]])
    with pytest.raises(BadValueError, match="add `variant`, such as hit-ends"):
        verify(Rules(12, 2), lambda: next(rounds))
