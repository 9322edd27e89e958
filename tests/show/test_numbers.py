import sys
from decimal import Decimal

from hypothesis import given
from hypothesis import strategies as st
from sympy import Rational

from rollorstop.show.numbers import decimal, fraction, percent


@given(st.integers(1, 10**6), st.integers(1, 10**6), st.integers(0, 400), st.booleans(), st.integers(1, 2))
def test_only_the_certain_is_shown_as_certain(top, rest, zeros, flipped, digits):
    chance = Rational(top, top + rest * 10**zeros)
    chance = 1 - chance if flipped else chance
    shown = Decimal(percent(chance, digits).strip("<>%"))
    assert 0 < shown < 100
    assert abs(Rational(str(shown)) - 100 * chance) <= Rational(1, 10**digits)
    assert 0 < Decimal(decimal(chance)) < 1


def test_fractions_of_any_length():
    limit = sys.get_int_max_str_digits()
    assert fraction(Rational(1, 10**9000)) == "1/1" + "0" * 9000
    assert sys.get_int_max_str_digits() == limit
