"""A slip in a variant is refused with an error that names the method, and never passes for a rule."""

from dataclasses import dataclass
from functools import cache, cached_property
from itertools import count
from random import Random

import pytest

from rollorstop import BadValueError, Bank, HitEnds, Rules, Variant, solve_variant
from tests.games import variant_with


@pytest.mark.parametrize(
    ("method", "returned"),
    [
        *[("throws", {"roll": pips}) for pips in ([0, 1], [-1], [1.0, 2], [], 6, "123", {1: 2}, [(1, 2)], None)],
        *[("throws", throws) for throws in (None, [1, 2], {"stop": [1]})],
        *[("points", points) for points in ([1], [1, 0, 0], [0.5, 0.5], [1, None], 1, None, {0: 1}, {0, 1}, count())],
        *[(method, answer) for method in ("may_stop", "is_over", "is_out") for answer in (None, "no", count(), any)],
        *[("lands", totals) for totals in (None, 3, [1.5], ["2"], {1, 2}, count(), [-1])],
        *[("summary", summary) for summary in ([1], (1, [2]))],
    ],
)
def test_a_wrong_return_value_names_the_method(method, returned):
    with pytest.raises(BadValueError, match=rf"^{method}\(\) must return"):
        solve_variant(variant_with(Rules(5, 2), **{method: lambda *_: returned}))


def test_a_round_that_ends_early_needs_points_for_every_seat():
    variant = variant_with(Rules(5), is_over=lambda finals: True, points=lambda finals: finals)
    with pytest.raises(BadValueError, match=r"each of the 3 seats after the totals \(\d,\)"):
        solve_variant(variant)


@pytest.mark.parametrize("method", ["throws", "lands", "is_out", "may_stop", "is_over", "points", "summary"])
def test_a_users_own_exception_passes_through(method):
    def fail(*_):
        raise TypeError("mine")

    with pytest.raises(TypeError, match=r"^mine$"):
        solve_variant(variant_with(Rules(5), **{method: fail}))


@pytest.mark.parametrize("variant", [Bank, Rules(9), "bank"])
def test_only_a_variant_with_rules_is_solved(variant):
    with pytest.raises(BadValueError, match="takes a Variant with its rules"):
        solve_variant(variant)


@pytest.mark.parametrize("ignores", ["ties", ["tie"], ["target"]])
def test_a_slip_in_what_is_ignored(ignores):
    with pytest.raises(BadValueError, match=r"Mine\.ignores must list rules"):
        solve_variant(type("Mine", (Variant,), {"ignores": ignores})(Rules(9)))


def test_a_variant_that_forgets_its_rules():
    with pytest.raises(BadValueError, match=r"must call super\(\).__init__\(rules\)"):
        solve_variant(Variant.__new__(Variant))


@pytest.mark.parametrize(
    "remember",
    [
        lambda self, pips: setattr(self, "last", pips),
        lambda self, pips: pips == 6 and setattr(self, "used", True),
        lambda self, pips: self.seen.append(pips),
    ],
)
def test_a_rule_that_remembers_a_throw_is_refused(remember):
    class Mine(Variant):
        def __init__(self, rules):
            super().__init__(rules)
            self.used, self.seen = False, []

        def lands(self, total, pips):
            remember(self, pips)
            return [total + pips]

    with pytest.raises(BadValueError, match=r"^lands\(\) changes self.(last|used|seen), "):
        solve_variant(Mine(Rules(9)))


def test_a_dataclass_is_checked_too_and_has_no_description():
    @dataclass
    class Mine(Variant):
        rules: Rules
        fewest_players = 2

        def is_over(self, finals):
            return False

    assert solve_variant(Mine(Rules(3))).description == ""
    with pytest.raises(BadValueError, match="`players`"):
        solve_variant(Mine(Rules(3, 1)))


@pytest.mark.parametrize("base", [Variant, HitEnds])
@pytest.mark.parametrize(
    ("name", "function", "meant"),
    [
        ("point", lambda self, totals: [0], "points"),
        ("can_stop", lambda self, *_: True, "may_stop"),
        ("land", lambda self, total, pips: [0], "lands"),
        ("isOver", lambda self, totals: True, "is_over"),
        ("payout", lambda self, finals: [0], "is_over or points"),
    ],
)
def test_a_misnamed_method_is_refused(base, name, function, meant):
    with pytest.raises(BadValueError, match=rf"Mine has a method {name}\(\), which .* calls: name it {meant} if"):
        solve_variant(type("Mine", (base,), {name: function})(Rules(5)))


@pytest.mark.parametrize("base", [Variant, HitEnds])
@pytest.mark.parametrize("members", [{}, {"points_per_win": 2}, {"payoff": lambda self, totals: [0]}])
def test_a_class_that_overrides_nothing_is_refused(base, members):
    with pytest.raises(
        BadValueError, match=r"^Mine changes nothing: override throws, lands, is_out, may_stop, is_over, points or"
    ) as said:
        solve_variant(type("Mine", (base,), members)(Rules(5)))
    assert ("payoff() is none of them" in str(said.value)) == ("payoff" in members)


def test_a_misnamed_method_is_not_excused_by_naming_itself():
    class Mine(Variant):
        def is_over(self, finals):
            return False

        def point(self, finals):
            return super().point(finals)

    with pytest.raises(BadValueError, match="name it points"):
        solve_variant(Mine(Rules(5)))


def test_a_cached_property_is_no_override():
    class Mine(Variant):
        @cached_property
        def top(self):
            return self.rules.target

        def points(self, finals):
            return [int(total == self.top) for total in finals]

        def summary(self, before):
            return ()

    mine = Mine(Rules(5))
    assert [solve_variant(mine).own_summary for _ in range(2)] == [True, True]


@pytest.mark.parametrize(
    "may_stop",
    [
        lambda total, n, before: total > 0 and n >= 3,
        lambda total, rolls, before: all(rolls >= least for least in [3]),
        lambda total, rolls, before: locals()["rolls"] >= 3,
        lambda *position: position[1] >= 3,
        lambda total, rolls, before, least=3: rolls >= least,
        cache(lambda total, rolls, before: rolls >= 3),
    ],
)
def test_the_count_is_true_however_a_method_uses_it(may_stop):
    expected = solve_variant(Variant(Rules(6, 2, min_rolls=3)))
    assert solve_variant(variant_with(Rules(6, 2), may_stop=may_stop)).seats == expected.seats


def test_a_method_that_ignores_the_count_is_not_asked_for_each():
    asked = []
    solve_variant(variant_with(Rules(200, 1), may_stop=lambda total, rolls, before: asked.append(total) or total > 5))
    assert 200 < len(asked) < 1000


def test_helpers_may_have_any_name():
    class Mine(Variant):
        def points(self, finals):
            return [self.point(finals)[seat] for seat in range(len(finals))]

        def point(self, finals):
            return finals

        def describe(self):
            return "the totals"

    totals = solve_variant(Variant(Rules(5, scoring="totals")))
    assert solve_variant(Mine(Rules(5))).seats == totals.seats


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize(
    ("method", "answer"),
    [
        ("throws", lambda random: {"roll": [random.randint(1, 6)]}),
        ("lands", lambda random: [random.randint(1, 10)]),
        ("may_stop", lambda random: random.random() < 0.9),
        ("is_over", lambda random: random.random() < 0.1),
        ("points", lambda random: random.sample([0, 0, 1], 3)),
    ],
)
def test_a_random_method_is_refused(method, answer, seed):
    random = Random(seed)
    with pytest.raises(BadValueError, match=rf"^{method}\(\) gave two different answers"):
        solve_variant(variant_with(Rules(9), **{method: lambda *_: answer(random)}))
