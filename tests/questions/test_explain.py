"""The working of a turn: its values against the naive solver, and its words against its values."""

import re
from fractions import Fraction
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rollorstop import Rules, advise, explain
from rollorstop.questions.explain.chart import draw
from tests import naive
from tests.games import small_rules
from tests.naive import frac

NUMBER = r"\d+(?:[./]\d+)?"


@st.composite
def positions(draw):
    rules = draw(small_rules(players=4))
    before = draw(st.lists(st.sampled_from(naive.Round(rules).finals()), max_size=rules.players - 1))
    return rules, tuple(before), draw(st.integers(1, rules.max_rolls or 5))


def worked_out(text):
    return eval(re.sub(r"[\d.]+", r"Fraction('\g<0>')", text).replace("x", "*"))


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
    text, occurring = why.written("markdown", True), [each for each in why.totals if each.can_occur]
    said = {}
    for words, low, high in re.findall(r"((?:Roll|Stop|You must)[a-z ()]*) on (\d+)(?: to (\d+))?\.", text):
        said |= dict.fromkeys(range(int(low), int(high or low) + 1), words.lower())
    for each in occurring:
        if None in (each.stop, each.roll):
            assert said[each.total] == ("you must roll" if rolls < rules.min_rolls else "you must stop")
        elif each.stop == each.roll:
            assert said[each.total] == ("stop (or roll)" if each.bust else "roll (or stop)")
        else:
            assert said[each.total] == ("stop" if each.stop > each.roll else "roll")
    assert ("Nobody is still in" in text) == (not occurring)
    for number in re.findall(r"Why stop from (\d+)", text):
        assert all((each.action == "stop") == (each.total >= int(number)) for each in occurring)
    changes = [high.total for low, high in pairwise(occurring) if low.action != high.action]
    assert [int(total) for total in re.findall(r"^\| (\d+) .*crossing", text, re.M)] == changes


def paragraphs(why, exact):
    return why.written("markdown", exact).replace("\\", "").split("\n\n")


@given(positions(), st.booleans())
def test_a_child_can_redo_the_reason(position, exact):
    rules, before, rolls = position
    solver, seat = naive.Round(rules), len(before)
    _, _, meaning, *rest = paragraphs(explain(rules, before, rolls=rolls), exact)
    reasons = [each for each in rest if each.startswith("On ")]
    times, error = 100 if "100 rounds" in meaning else 1, Fraction("rounded" in meaning, 2)
    assert reasons or (not exact and "too fine" in meaning)
    for text in reasons:
        total = int(re.match(r"On (\d+)", text)[1])
        stop, roll = (values and values[seat] for values in solver.options(before, total, rolls))
        assert re.match(r"On \d+, (?:you must )?(\w+)", text)[1] == ("roll", "stop")[solver.stops(before, total, rolls)]
        assert ("you must" in text, "exactly equal" in text) == (None in (stop, roll), stop == roll)
        stops = [Fraction(each) for each in re.findall(rf"(?:a stop (?:only )?|That is worth )({NUMBER})", text)]
        assert [abs(each - times * stop) <= error for each in stops] == [True] * (stop is not None)
        if roll is None:
            continue
        throws = naive.throws(rules, total)
        risk = sum(chance for throw, chance in throws.items() if total + throw > rules.target)
        assert ("Every throw puts you out" in text) == (risk == 1)
        found = 0
        if risk < 1:
            out, ways = re.search(r"(\w+) of the (\d+) ", text).groups()
            assert Fraction(int(out.replace("None", "0")), int(ways)) == risk
            totals, worths, added, about, result = re.search(
                rf"leads? to (.*), worth (.*)\. So a roll is worth (.*) = (about )?({NUMBER})", text
            ).groups()
            given = dict(
                zip(map(int, re.findall(NUMBER, totals)), map(Fraction, re.findall(NUMBER, worths)), strict=True)
            )
            assert set(given) == {total + throw for throw in throws if total + throw <= rules.target}
            assert all(abs(given[to] - times * solver.value(before, to, rolls + 1)[seat]) <= error for to in given)
            assert worked_out(added) == sum(throws[to - total] * given[to] for to in given)
            found = Fraction(result)
            assert abs(worked_out(added) - found) <= error
            assert abs(times * roll - found) <= error
            assert bool(found) == bool(roll)
            assert bool(about) == (worked_out(added) != found)
        assert [(each > found, each < found) for each in stops] == [(stop > roll, stop < roll) for _ in stops]


@given(positions())
def test_the_worth_of_a_stop_is_derived_from_how_the_later_turns_end(position):
    rules, before, rolls = position
    solver, seat, why = naive.Round(rules), len(before), explain(rules, before, rolls=rolls)
    *_, opening, table, sums, _ = paragraphs(why, exact=True)
    rows = [row.replace("|", " ").split() for row in table.splitlines()[2:]] if "Stop on" in table else []
    said = dict(re.findall(r"A stop on (\d+) is worth (.*?)\.(?: |$)", sums))
    assert set(map(int, said)) == (set(why.worked) if rolls >= rules.min_rolls else set())
    for total, text in ((int(total), text) for total, text in said.items()):
        sides = re.match(r"[\d/ x+=]+", text)[0].split("=")
        assert set(map(worked_out, sides)) == {solver.options(before, total, rolls)[0][seat]}
        ends = dict(naive.rounds(rules, solver.stops, (*before, total)))
        taking = sum(chance * naive.points(end, rules.ties)[seat] for end, chance in ends.items())
        assert "nobody rolls after you" not in text or taking == 1
        assert not re.search("already has|only match", text) or taking == 0
        assert "only match" not in text or total == max(before)
        for _, number, *cells in (row for row in rows if int(row[0]) == total):
            if "Leaders" in table:
                expected = [sum(p for end, p in ends.items() if max(end) == total and end.count(total) == int(number))]
            else:
                expected = how_a_rival_fails(ends, seat, int(number) - 1, total - ("fail to match" in opening))
            assert list(map(Fraction, cells)) == expected
            assert cells[-1] in text


def how_a_rival_fails(ends, seat, rival, highest):
    """Its chances to go out, to stay in on `highest` at most, and of either, if those before it have failed."""
    reached = {end: p for end, p in ends.items() if max(end[seat + 1 : rival], default=0) <= highest}
    spans = [(0, 0), (1, highest), (0, highest)]
    return [
        sum(p for end, p in reached.items() if low <= end[rival] <= high) / sum(reached.values()) for low, high in spans
    ]


def test_the_reason_comes_first_and_all_fits_a_screen(cli):
    text = cli("explain --target 9").out
    assert len(text.splitlines()) <= 45
    assert text.index("3 of the 6 faces") < text.index("%")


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
        ("--target 9", "(34 + 58 + 100) / 6 = 32, and a stop only 26."),
        ("--target 12 --players 2 --faces 1,10", "Stop on 3 to 7. Roll on 8 to 9. Stop on 10 to 12."),
        ("--target 12 --min-rolls 3", "You have made at least 3 throws"),
        ("--target 12 --min-rolls 3 --rolls 1", "from that of --rolls 2"),
        ("--target 9", "6 2 14.70% 36.02% 50.73% 6 3 14.70% 36.02% 50.73%"),
        ("--target 1000 --faces 2,4,6", "Roll on 2 to 996. Stop on 998 to 1000."),
        ("--target 100 --min-rolls 60 --rolls 1", "too fine to show in a few digits. --exact gives it"),
        ("--target 20 --dice 2", "(cannot occur)"),
        ("--target 15 --scoring totals", "Why stop from 11?"),
    ],
)
def test_what_a_pupil_is_told(cli, options, says):
    assert says in cli(f"explain {options}").words


@pytest.mark.parametrize(
    "rules",
    [
        Rules(26, dice=2),
        Rules(27),
        Rules(1000),
        Rules(200, 2, faces=[1, 100]),
        Rules(60, min_rolls=70),
        Rules(100, 1),
    ],
    ids=str,
)
def test_a_long_table_keeps_the_totals_near_the_working_and_says_so(rules):
    why = explain(rules)
    text = why.written("markdown")
    table = [int(total) for total in re.findall(r"^\| (\d+) ", text.split("A stop ")[0], re.M)]
    assert (table, len(table)) == (sorted(table), 26)
    assert set(why.worked) <= set(table)
    assert ("26 totals nearest" in text) == (rules.target > 26)
    distance = {total: min(abs(total - each) for each in why.worked) for total in range(1, rules.target + 1)}
    assert [total for total in distance if distance[total] < max(map(distance.get, table)) and total not in table] == []
    assert len(why.rows()) == len(why.to_dict()["totals"]) == rules.target


def test_expected_points_are_not_called_a_chance(cli):
    assert "%" not in cli("explain --target 9 --before 8,8 --hit-bonus 2").out


@given(positions())
def test_the_chart_has_a_curve_for_each_choice(position):
    rules, before, rolls = position
    words = [line.get_label() for line in draw(explain(rules, before, rolls=rolls)).axes[0].lines]
    assert ("if you stop" in words, "if you roll" in words) == (rolls >= rules.min_rolls, rolls != rules.max_rolls)
