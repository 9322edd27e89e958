"""Variants, against the plain solver, the naive one, and small games worked by hand."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction
from itertools import count

import numpy as np
import pytest
import sympy
from hypothesis import given
from hypothesis import strategies as st

from rollorstop import (
    BadValueError,
    Bank,
    ChooseDice,
    HitEnds,
    Rules,
    TooLargeError,
    Variant,
    meter,
    pips_of,
    solve_round,
    solve_variant,
)
from rollorstop.exact.variant import VariantRound
from tests import naive
from tests.games import TIES, small_rules, variant_with


def figures(solved):
    return [(seat.point, seat.bust) for seat in solved.seats]


class Counting(Variant):
    """What is allowed changes with the count of throws, and never settles."""

    def throws(self, total, rolls, before):
        return {"coin": [1, 2], **(super().throws(total, rolls, before) if rolls % 2 else {})}

    def may_stop(self, total, rolls, before):
        return rolls not in (0, 2)


class Everything(Variant):
    """Each method looks at the earlier turns. A player may pass, and a seat without a turn scores."""

    def throws(self, total, rolls, before):
        return {} if before[-1:] == (3,) else {"coin": [1, 2], **super().throws(total, rolls, before), "sure": [3]}

    def may_stop(self, total, rolls, before):
        return total >= max(before, default=0)

    def is_over(self, finals):
        return finals[-2:] == (0, 0)

    def points(self, finals):
        paid = [Fraction(final - 2 * finals[seat - 1], 3) for seat, final in enumerate(finals)]
        return paid + [-1] * (self.rules.players - len(finals))


KINDS = [HitEnds, Bank, ChooseDice, Counting, Everything]


@given(small_rules(target=8))
def test_a_plain_variant_is_the_plain_round(rules):
    solved = solve_variant(Variant(rules))
    assert figures(solved) == [(seat.score, seat.bust) for seat in solve_round(rules).seats]
    sheet = naive.Round(rules)
    assert [each for each in solved.actions if (each.action == "stop") != sheet.stops((), each.total, each.rolls)] == []


@given(small_rules(target=6, players=4), st.sampled_from(KINDS), st.booleans())
def test_variants_agree_with_the_naive_solver(rules, kind, second_seat):
    defaults = {name: getattr(Rules, name) for name in kind.ignores}
    variant = kind(replace(rules, players=max(rules.players, 2), **defaults))
    before = (0,) * second_seat
    solved = solve_variant(variant, before)
    values, action = naive.variant_round(variant)
    assert tuple(naive.frac(getattr(seat, name)) for name in ("point", "bust") for seat in solved.seats) == values
    assert [each for each in solved.actions if each.action != action(before, each.total, each.rolls)] == []


def test_by_hand():
    """A coin of 1 and 2, to a target of 2. A roll on 1 hits it half the time, and a turn that rolls there, 3 in 4."""
    rules = Rules(2, 2, faces=[1, 2])
    half, quarter = sympy.Rational(1, 2), sympy.Rational(1, 4)
    # Seat 1 stops on 1, which wins half the time too. Only then does seat 2 play, and it cannot lose.
    assert figures(solve_variant(HitEnds(rules))) == [(3 * quarter, 0), (half, 0)]
    # The bank always matches a 1. So the player needs a 2, and wins if the bank goes out in trying to match that.
    assert figures(solve_variant(Bank(rules))) == [(3 * quarter**2, quarter), (1 - 3 * quarter**2, 3 * quarter**2)]
    stopping = variant_with(rules, throws=lambda total, rolls, before: {} if total else {"coin": (1, 3)})
    assert figures(solve_variant(stopping)) == [(half, half)] * 2


@pytest.mark.parametrize(
    ("throws", "may_stop", "action"),
    [
        ({"risky": [1, 9], "safe": [2], "also safe": [1]}, True, "safe"),
        ({"risky": [1, 9], "riskier": [9]}, True, "stop"),
        ({"risky": [1, 9], "riskier": [9]}, False, "risky"),
        ({}, False, "stop"),
    ],
)
def test_among_equal_choices(throws, may_stop, action):
    variant = variant_with(
        Rules(3, 1), throws=lambda *_: throws, may_stop=lambda *_: may_stop, points=lambda finals: [0]
    )
    assert solve_variant(variant).actions[0].action == action


@pytest.mark.parametrize("ties", TIES)
def test_a_summary_need_not_say_who_leads_and_saves_the_work(ties, monkeypatch):
    solved = []
    solve = VariantRound._solve
    monkeypatch.setattr(VariantRound, "_solve", lambda *given: solved.append(given[1]) or solve(*given))

    class Summed(Variant):
        def summary(self, before):
            return max(before), before.count(max(before))

    rules = Rules(4, 8, ties=ties)
    assert figures(solve_variant(Summed(rules))) == [(seat.point, seat.bust) for seat in solve_round(rules).seats]
    assert set(Counter((len(before), Summed(rules).summary(before)) for before in solved if before).values()) == {1}


@pytest.mark.parametrize(("ties", "summary"), [("all", len), ("all", sum), ("last", max), ("playoff", max)])
def test_a_summary_that_leaves_out_too_much_is_caught(ties, summary):
    with pytest.raises(BadValueError, match=r"summary\(\) is the same for .* gets different points"):
        solve_variant(variant_with(Rules(6, 4, ties=ties), summary=summary))


def looks_nowhere(self, total, rolls, before):
    return total > 2 and Variant.may_stop(self, total, rolls, before)


def test_a_turn_that_only_passes_before_on_needs_no_summary():
    kind = type("Mine", (Variant,), {"may_stop": looks_nowhere})
    assert len(solve_variant(kind(Rules(6, 20, ties="playoff"))).seats) == 20


def catching(before):
    try:
        return max(before)
    except Exception:
        return 0


def matching(before):
    match before:
        case (*_, last):
            return last
    return 0


@pytest.mark.parametrize(
    "look",
    [
        len,
        bool,
        sum,
        catching,
        matching,
        lambda before: before.count(0),
        lambda before: 0 in before,
        lambda before: before == (0,),
        lambda before: (0,) != before,  # noqa: SIM300
        lambda before: len((*before, 1)),
        lambda before: sum(before + (1,)),  # noqa: RUF005
        lambda before: {(0,): 2}.get(before, 0),
        lambda before: "0" in f"{before}",
        lambda before: isinstance(before, tuple) and len(before),
        lambda before: int(np.sum(before)),
    ],
)
def test_any_look_at_before_is_noticed(look):
    variant = variant_with(Rules(4, faces=(1, 2)), may_stop=lambda total, rolls, before: total > look(before) % 4)
    values, _ = naive.variant_round(variant)
    assert tuple(naive.frac(seat.point) for seat in solve_variant(variant).seats) == values[:3]


class Comfort(ChooseDice):
    def throws(self, total, rolls, before):
        return {"small": [1, 2, 3]} if before[-1:] == (0,) else super().throws(total, rolls, before)


class KeepUp(HitEnds):
    def may_stop(self, total, rolls, before):
        return total >= max([1, *before[-1:]])


class Jackpot(Variant):
    def points(self, finals):
        return [point + 10 * (min(finals) == self.rules.target) for point in super().points(finals)]

    def summary(self, before):
        return max(before)


class KnockOut(HitEnds):
    def points(self, finals):
        knocked = [0 if finals[seat + 1 : seat + 2] == (total,) else total for seat, total in enumerate(finals)]
        return super().points(tuple(knocked))


class Neighbours(Bank):
    def points(self, finals):
        return [point + (finals[seat - 1] == 0) * point for seat, point in enumerate(super().points(finals))]


class Paid(Variant):
    def points(self, finals):
        return [point * self.stake(finals) for point in super().points(finals)]

    def stake(self, finals):
        return 1

    def summary(self, before):
        return max(before), before.count(max(before))


class PaidDouble(Paid):
    def stake(self, finals):
        return 1 + (finals[0] == finals[1])


@pytest.mark.parametrize("kind", [Comfort, KeepUp, KnockOut, Neighbours, PaidDouble])
def test_a_summary_does_not_hold_for_a_subclass_that_overrides_another_method(kind):
    solved = solve_variant(kind(Rules(5, 4, faces=(1, 2, 4))))
    values, _ = naive.variant_round(kind(solved.rules))
    assert (tuple(naive.frac(seat.point) for seat in solved.seats), solved.own_summary) == (values[:4], False)


def test_the_knock_out_at_a_family_table():
    assert round(float(solve_variant(KnockOut(Rules(9, 4))).seats[0].point), 4) == 0.3134


@pytest.mark.parametrize(("kind", "is_own"), [(Paid, True), (type("Same", (Paid,), {}), True), (HitEnds, False)])
def test_a_result_that_rests_on_ones_own_summary_says_so(kind, is_own):
    solved = solve_variant(kind(Rules(5)))
    said = [solved.to_dict()["own_summary"], solved.rows()[0]["own_summary"], "own summary()" in str(solved)]
    assert [solved.own_summary, "own_summary" in repr(solved), *said] == [is_own] * 5


@pytest.mark.parametrize("players", [3, 4])
def test_a_summary_that_fails_rarely_is_caught(players):
    with pytest.raises(BadValueError, match=r"summary\(\) is the same for"):
        solve_variant(Jackpot(Rules(9, players)))


def test_the_count_of_throws_is_true_and_those_treated_alike_are_merged():
    solved = solve_variant(variant_with(Rules(9, 2), may_stop=lambda total, rolls, before: rolls >= 3))
    assert [round(float(seat.point), 4) for seat in solved.seats] == [0.3139, 0.3371]
    by_rule = solve_variant(Variant(Rules(9, 2, min_rolls=3)))
    assert (solved.seats, solved.actions) == (by_rule.seats, by_rule.actions)
    assert "3 or more" in str(solved)


def test_a_summary_must_tell_when_the_round_is_over():
    variant = variant_with(
        Rules(3, 4), is_over=lambda finals: sum(finals) > 4, points=lambda finals: [0] * 4, summary=lambda before: None
    )
    with pytest.raises(BadValueError, match="the round is over after only one"):
        solve_variant(variant)


def test_pips_and_points_may_be_any_exact_numbers_in_any_list():
    rules = Rules(6, 2)
    variant = variant_with(
        rules,
        throws=lambda *_: {1: (pip for pip in np.arange(1, 7))},
        points=lambda finals: iter(
            [np.int64(finals[0] == max(finals) > 0), sympy.S(int(finals[1] == max(finals) > 0))]
        ),
    )
    assert figures(solve_variant(variant)) == figures(solve_variant(Variant(rules)))


def test_many_dice_are_counted_and_not_listed():
    rules = Rules(40, 1, dice=10, scoring="totals")
    assert solve_variant(Variant(rules)).seats[0].point == solve_round(rules).seats[0].mean
    assert (len(pips_of(rules)), sorted(pips_of(rules, 2))[:4]) == (6**10, [2, 3, 3, 4])


def test_the_longest_turn_needs_no_deep_recursion():
    assert figures(solve_variant(Variant(Rules(1000, 1, faces=[1])))) == [(1, 0)]


def test_the_size_follows_the_variants_own_throws(monkeypatch):
    """The plain game has thousands of positions in a turn, and this one a dozen."""
    monkeypatch.setattr(meter, "MOST_OPERATIONS", meter.SECOND)

    def throws(total, rolls, before):
        return {} if rolls == 2 else {"roll": [10, 20, 30, 40]}

    solved = solve_variant(variant_with(Rules(100, 2, max_rolls=100, min_rolls=2), throws=throws))
    assert naive.frac(solved.seats[1].point) == (1 + Fraction(44, 256)) / 2  # two throws of four faces tie so often


def test_endless_pips_are_refused():
    with pytest.raises(TooLargeError, match=r"throws\(\) may list"):
        solve_variant(variant_with(Rules(5), throws=lambda *_: {"roll": count(1)}))


def test_a_hopeless_variant_is_refused_before_any_turn_is_solved(monkeypatch):
    monkeypatch.setattr(meter, "MOST_OPERATIONS", 10 * meter.SECOND)
    with pytest.raises(TooLargeError, match=r"summary\(\)"):
        solve_variant(variant_with(Rules(15, 12), points=lambda finals: pytest.fail("it was started")))


@pytest.mark.parametrize(
    ("options", "says"),
    [
        ("poker --target 9", "bank, or a .py file with a Variant of your own; not 'poker'"),
        ("", "name a variant: one-out, one-resets, ace,"),
        ("bank", "--target is needed"),
        ("bank --target 9 --players 1", "--players takes a whole number from 2 up"),
        ("bank --target 9 --ties first", "--ties first"),
        ("bank --target 9 --scoring totals", "--scoring totals"),
        ("bank --target 9 --hit-bonus 1", "--hit-bonus 1"),
        ("hit-ends --target 9 --scoring totals", "--scoring totals"),
        ("choose-dice --target 9 --dice 2 --one-die-from 5", "--one-die-from 5"),
        ("ace --target 20 --dice 2", "--dice 2"),
        ("replay-ties --target 9 --ties first", "--ties first"),
        ("last-stands --target 9 --players 1", "--players takes a whole number from 2 up"),
        ("last-stands --target 9 --before out,out", "over after seat 2"),
        ("ace --target 9 --strategy sheet,sheet", "2 strategies for 3 players"),
        ("bank --target 15 --players 10", "fewer --players"),
        ("bank --target 4 --players 20", "fewer --players"),
        ("choose-dice --target 1000 --dice 10 --sides 100", "a lower --target"),
        ("one-resets --target 9 --min-rolls 1000000000", "more than ten minutes"),
        ("hit-ends --target 9 --before 9", "over after seat 1"),
        ("bank --target 9 --before 1,2,3", "at most 2"),
        ("bank --target 9 --dice 2 --before 1", "seat 1 cannot end on it"),
        ("bank --target 1000 --players 30", "fewer --players"),
    ],
)
def test_refusals(cli, options, says):
    status, out, err = cli(f"variant {options}")
    assert (status, out, says in err) == (2, "", True), err


def test_before_may_be_what_only_the_variant_can_reach(cli):
    solved = cli("variant Choose-Dice --target 9 --dice 2 --before 1 --format json").json
    assert (solved["variant"], solved["before"]) == ("choose-dice", [1])


def test_the_table_names_a_variant_and_keeps_the_sign_of_its_points():
    solved = solve_variant(Everything(Rules(5)))
    text = " ".join(str(solved).split())
    assert "One round: everything" in text
    assert Everything.__doc__ in text
    assert min(seat.point for seat in solved.seats) < 0
    assert [seat for seat in solved.seats if f" {seat.seat} {float(seat.point):.4f} " not in text] == []
    assert solve_variant(variant_with(Rules(2), summary=tuple)).description == ""


@pytest.mark.parametrize(("dice", "is_plain"), [(1, True), (2, False)])
def test_the_table_says_when_a_variant_changes_nothing(cli, dice, is_plain):
    assert ("changes none of the figures" in cli(f"variant choose-dice --target 6 --dice {dice}").words) == is_plain
