from dataclasses import FrozenInstanceError

import numpy as np
import pytest

from rollorstop import BadValueError, RollOrStopError, Rules, TooLargeError


@pytest.mark.parametrize("name", ["target", "players", "dice", "min_rolls", "max_rolls", "one_die_from"])
@pytest.mark.parametrize("value", [0, -1, 2.0, True, "3"])
def test_only_whole_numbers_pass(name, value):
    with pytest.raises(BadValueError, match=name):
        Rules(**{"target": 9, name: value})


@pytest.mark.parametrize(
    "wrong",
    [
        {"faces": ()},
        {"faces": "123"},
        {"faces": (1, 0)},
        {"faces": 6},
        {"ties": "both"},
        {"scoring": None},
        {"hit_bonus": -1},
        {"hit_bonus": None},
        {"one_die_from": 5},
        {"one_die_from": 10, "dice": 2},
    ],
)
def test_bad_rules_are_value_errors(wrong):
    with pytest.raises(ValueError, match=next(iter(wrong))) as raised:
        Rules(target=9, **wrong)
    assert isinstance(raised.value, RollOrStopError)


@pytest.mark.parametrize(("name", "limit"), [("target", 1000), ("players", 30), ("dice", 10), ("hit_bonus", 10**6)])
def test_limits(name, limit):
    assert getattr(Rules(**{"target": 9, name: limit}), name) == limit
    with pytest.raises(TooLargeError, match=name):
        Rules(**{"target": 9, name: limit + 1})


def test_endless_faces_are_never_listed():
    with pytest.raises(TooLargeError, match="faces"):
        Rules(9, faces=range(1, 10**18))


def test_invalid_comes_before_too_large():
    with pytest.raises(BadValueError, match="ties"):
        Rules(5000, ties="both")


def test_rules_are_frozen_values():
    rules = Rules(np.int64(9), faces=[1, 2], ties="FIRST")
    assert {rules} == {Rules(9, faces=(1, 2), ties="first")}
    with pytest.raises(FrozenInstanceError):
        rules.target = 10
