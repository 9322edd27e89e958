import inspect
from io import StringIO

import pytest

import rollorstop
from rollorstop import BadValueError, Rules

FUNCTIONS = [name for name in rollorstop.__all__ if inspect.isfunction(getattr(rollorstop, name))]
NEEDED = {"advise": {"total": 5}, "score": {"file": "A,B,C\n3,9,9"}, "verify": {"games": 100, "wins": [99, 47, 53]}}


def call(name, rules):
    arguments = {key: StringIO(value) if key == "file" else value for key, value in NEEDED.get(name, {}).items()}
    return getattr(rollorstop, name)(rules, **arguments)


@pytest.mark.parametrize("name", FUNCTIONS)
def test_each_function_has_an_example_and_a_short_repr(name):
    assert ">>>" in getattr(rollorstop, name).__doc__
    result = call(name, Rules(40))
    assert len(repr(result[0] if isinstance(result, tuple | list) else result)) < 250


@pytest.mark.parametrize("name", FUNCTIONS)
@pytest.mark.parametrize("rules", [9, None, "9"])
def test_each_function_wants_rules(name, rules):
    with pytest.raises(BadValueError):
        call(name, rules)


def test_unknown_names():
    assert not hasattr(rollorstop, "solve")
