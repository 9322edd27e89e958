"""The working of a turn: its values against the naive solver, and its words against its values."""

import re
from fractions import Fraction
from itertools import pairwise
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rollorstop import Rules, advise, explain
from rollorstop.render.charts.explanation import explanation_chart
from rollorstop.render.views.explanation import VIEW
from tests import naive
from tests.games import small_rules
from tests.naive import frac

NUMBER = r"\d+(?:/\d+)?"


@st.composite
def positions(draw):
    rules = draw(small_rules(players=4))
    before = draw(st.lists(st.sampled_from(naive.Round(rules).finals()), max_size=rules.players - 1))
    return rules, tuple(before), draw(st.integers(1, rules.max_rolls or 5))


def listed(text):
    """The numbers in "1 to 3, 5 and 7"."""
    return {n for low, high in re.findall(r"(\d+)(?: to (\d+))?", text) for n in range(int(low), int(high or low) + 1)}


def worked_out(text):
    return eval(re.sub(r"\d+", r"Fraction(\g<0>)", text).replace("x", "*"))


@given(positions())
def test_every_total_has_the_values_of_the_recurrence(position):
    rules, before, rolls = position
    solver, seat, why = naive.Round(rules), len(before), explain(rules, before, rolls=rolls)
    alike = {count for _, count in solver.positions() if count == rolls}
    if not rules.max_rolls and rolls >= rules.min_rolls:
        alike = range(rules.min_rolls, rules.target + 1)
    assert [each.total for each in why.totals] == list(range(1, rules.target + 1))
    for each in why.totals:
        stop, roll = (values and values[seat] for values in solver.options(before, each.total, rolls))
        assert (frac(each.stop), frac(each.roll)) == (stop, roll)
        assert each.action == ("stop" if solver.stops(before, each.total, rolls) else "roll")
        assert each.can_occur == any(total == each.total and count in alike for total, count in solver.positions())
        assert [(throw.throw, frac(throw.p), frac(throw.value)) for throw in each.throws] == [
            (throw, chance, solver.value(before, each.total + throw, rolls + 1)[seat])
            for throw, chance in sorted(naive.throws(rules, each.total).items())
            if roll is not None
        ]


@given(positions())
def test_the_verdict_is_true(position):
    rules, before, rolls = position
    why = explain(rules, before, rolls=rolls)
    text, occurring = VIEW.text(why, "markdown", exact=True), [each for each in why.totals if each.can_occur]
    free = [each for each in occurring if None not in (each.stop, each.roll)]
    for sentence, holds in [
        (r"Roll on ([^.]*)\.", lambda each: each.roll > each.stop),
        (r"Stop on ([^.]*)\.", lambda each: each.roll < each.stop),
        (r"On ([^.:]*), both are worth exactly the same", lambda each: each.roll == each.stop),
    ]:
        assert listed("".join(re.findall(sentence, text))) == {each.total for each in free if holds(each)}
    assert ("you still owe a throw" in text) == bool(occurring and rolls < rules.min_rolls)
    assert ("used up" in text) == bool(occurring and rolls == rules.max_rolls)
    assert ("Nobody is still in" in text) == (not occurring)
    for number in re.findall(r"Why stop from (\d+)", text):
        assert all((each.action == "stop") == (each.total >= int(number)) for each in occurring)
    changes = [high.total for low, high in pairwise(occurring) if low.action != high.action]
    assert [int(total) for total in re.findall(r"^\| (\d+) .*crossing", text, re.M)] == changes


@given(positions())
def test_the_sums_can_be_redone_by_hand(position):
    rules, before, rolls = position
    solver, seat, why = naive.Round(rules), len(before), explain(rules, before, rolls=rolls)
    _, *parts = re.split(r"## On (\d+): \w+", VIEW.text(why, "markdown", exact=True))
    assert parts
    for total, text in zip(map(int, parts[::2]), parts[1::2], strict=True):
        stop, roll = (values and values[seat] for values in solver.options(before, total, rolls))
        for left, right in re.findall(rf": ([\d/ ()x+]+) = ({NUMBER})\.", text):
            assert worked_out(left) == Fraction(right)
        assert list(map(Fraction, re.findall(rf"Stopping is worth ({NUMBER})", text))) == [stop] * (stop is not None)
        assert list(map(Fraction, re.findall(rf"average: .* = ({NUMBER})", text))) == [roll] * (roll is not None)
        for more, less, action in re.findall(rf"({NUMBER}) is more than ({NUMBER}), so (\w+)", text):
            assert Fraction(more) == {"stop": stop, "roll": roll}[action] > Fraction(less) == min(stop, roll)
        assert ("exactly equal" in text) == (stop == roll)
        for ways, out in re.findall(r"fall in (\d+) ways?\. You (?:go out in (\d+)|cannot)", text):
            risk = sum(chance for throw, chance in naive.throws(rules, total).items() if total + throw > rules.target)
            assert Fraction(int(out or 0), int(ways)) == risk
        if stop is not None:
            check_the_source_of_stopping(text, solver, (*before, total))


def check_the_source_of_stopping(text, solver, finals):
    rules, seat, total = solver.rules, len(finals) - 1, finals[-1]
    ends = dict(naive.rounds(rules, solver.stops, finals))
    taking = sum(chance * naive.points(end, rules.ties)[seat] for end, chance in ends.items())
    assert "sure to take" not in text or taking == 1
    assert not re.search("already has|only match|sure to beat", text) or taking == 0
    assert "only match" not in text or total == max(finals[:-1])
    highest, so_far = total - ("matches or beats" in text), 1
    for chance, later in re.findall(rf"({NUMBER}) for seat (\d+)", text):
        so_far *= Fraction(chance)
        assert so_far == sum(p for end, p in ends.items() if max(end[seat + 1 : int(later)]) <= highest)
    assert "not doing so" not in text or so_far == taking
    for chance, leaders in re.findall(rf"({NUMBER}) that (?:(\d+) share|you alone)", text):
        shared = (p for end, p in ends.items() if max(end) == total and end.count(total) == int(leaders or 1))
        assert Fraction(chance) == sum(shared)


def test_it_agrees_with_advice():
    rules = Rules(20, 3, dice=2, one_die_from=14, hit_bonus=1, ties="playoff")
    for each in explain(rules, [17]).totals[1:]:
        advice = advise(rules, each.total, [17])
        assert (each.action, each.stop, each.roll, each.bust) == (advice.action, advice.stop, advice.roll, advice.bust)


def test_throws_past_the_highest_target_are_listed():
    throws = explain(Rules(9, faces=[1, 2000], dice=2)).totals[0].throws
    assert [(each.throw, str(each.p)) for each in throws] == [(2, "1/4"), (2001, "1/2"), (4000, "1/4")]


def test_counts_of_throws_that_no_turn_reaches_cost_nothing():
    plain = explain(Rules(9))
    assert [each[:4] for each in explain(Rules(9, max_rolls=10**20), rolls=5).totals] == [e[:4] for e in plain.totals]
    assert {each.roll for each in explain(Rules(9, min_rolls=10**20), rolls=5).totals} == {0}


@pytest.mark.parametrize(
    ("options", "says"),
    [
        ("--target 9", "(33.73% + 58.42% + 100% + 3 x 0%) / 6 = 32.02%"),
        ("--target 12 --players 2 --faces 1,10", "No one number says it"),
        ("--target 12 --min-rolls 3", "You have made at least 3 throws"),
        ("--target 12 --min-rolls 3 --rolls 1", "which --rolls 2 explains"),
        ("--target 9 --rolls 2", "changes nothing under these rules"),
        ("--target 20 --dice 2", "(cannot occur)"),
        ("--target 15 --scoring totals", "Why stop from 11?"),
    ],
)
def test_what_a_pupil_is_told(cli, options, says):
    assert says in cli(f"explain {options}").words


def test_expected_points_are_not_called_a_chance(cli):
    assert "%" not in cli("explain --target 9 --before 8,8 --hit-bonus 2").out


@given(positions())
def test_the_chart_has_a_curve_for_each_choice(position):
    rules, before, rolls = position
    words = list(ElementTree.fromstring(explanation_chart(explain(rules, before, rolls=rolls))).itertext())
    assert ("if you stop" in words, "if you roll" in words) == (rolls >= rules.min_rolls, rolls != rules.max_rolls)
