"""Totals that fall and rounds that are played again, against value iteration, the plain solver, and games by hand."""

from dataclasses import replace
from itertools import product
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sympy import Rational

from rollorstop import (
    AGAIN,
    Ace,
    BadValueError,
    EitherSide,
    LastStands,
    OneOut,
    OneResets,
    ReplayTies,
    Rules,
    Variant,
    solve_round,
    solve_variant,
)
from rollorstop.game.named_variants import VARIANTS
from tests import iterated
from tests.games import TIES, by_player, habits, small_rules, variant_with


def assert_as_iterated(variant, strategy="sheet", habits=None):
    """Both solvers find the same figures, or both that play never ends."""
    try:
        points, busts = iterated.solved(variant, habits)
    except iterated.EndlessError:
        with pytest.raises(BadValueError, match="never end"):
            solve_variant(variant, strategy=strategy)
    else:
        solved = solve_variant(variant, strategy=strategy)
        assert [float(seat.point) for seat in solved.seats] == pytest.approx(points, abs=1e-8)
        assert [float(seat.bust) for seat in solved.seats] == pytest.approx(busts, abs=1e-8)


def suited(kind, rules):
    defaults = {name: getattr(Rules, name) for name in kind.ignores}
    dice = {"one_die_from": None} if "dice" in defaults else {}
    return kind(replace(rules, players=max(rules.players, kind.fewest_players), **defaults, **dice))


def random_variant(seed):
    """Each throw lands on up to two totals anywhere, a stop is not always allowed, and some rounds are replayed."""
    random = Random(seed)
    target = random.randint(2, 4)
    rules = Rules(target, random.randint(1, 3), faces=(1, 2, 3), ties=random.choice(TIES))
    totals = range(target + 2)
    lands = {throw: random.sample(totals, random.choice([0, 1, 1, 1, 2, 2])) for throw in product(totals, rules.faces)}
    stops = {total: random.random() < 0.7 for total in totals}
    throws = {"roll": [1, 2, 3]} | ({"coin": [1, 2]} if random.random() < 0.3 else {})
    methods = {
        "lands": lambda total, pips: lands[total, pips],
        "may_stop": lambda total, rolls, before: rolls > 0 and stops[total],
        "throws": lambda total, rolls, before: throws,
    }
    if random.random() < 0.4:
        methods["points"] = lambda finals: AGAIN if sum(finals) % 3 == 1 else Variant(rules).points(finals)
    return variant_with(rules, **methods)


@pytest.mark.parametrize("seed", range(40))
def test_random_rules_with_cycles_agree_with_value_iteration(seed):
    assert_as_iterated(random_variant(seed))


@pytest.mark.parametrize("kind", VARIANTS.values(), ids=VARIANTS)
@settings(max_examples=6)
@given(small_rules(target=5), st.data())
def test_the_shipped_variants_agree_with_value_iteration(kind, rules, data):
    variant = suited(kind, replace(rules, faces=(1, 2, *rules.faces), min_rolls=min(rules.min_rolls, 2)))
    target = variant.rules.target
    strategies = data.draw(by_player(variant.rules, st.just("exploit") | habits(variant.rules)))

    def habit(name):
        how, number = name.split(":")
        enough = {
            "stop": lambda total, best: True,
            "match": lambda total, best: total >= best,
            "beat": lambda total, best: total > best or total == target,
        }[how]
        return lambda before, total, rolls: total >= int(number) and enough(total, max(before, default=0))

    for strategy in (["exploit"] * len(strategies), strategies):
        own = [None if name == "exploit" else habit(name) for name in strategy]
        assert_as_iterated(variant, strategy, own)


@settings(max_examples=40)
@given(small_rules(players=5), st.data())
def test_one_out_is_the_plain_game_with_a_face_that_is_always_out(rules, data):
    rules = replace(rules, dice=1, one_die_from=None)
    strategy = data.draw(by_player(rules, st.sampled_from(["sheet", "exploit"]) | habits(rules)))
    plain = solve_round(replace(rules, faces=[99 if face == 1 else face for face in rules.faces]), strategy)
    solved = solve_variant(OneOut(rules), strategy=strategy)
    assert [(s.point, s.bust, s.gain) for s in solved.seats] == [(s.score, s.bust, s.gain) for s in plain.seats]


def test_a_strategy_of_ones_own_sees_what_it_does_in_the_plain_game():
    def fussy(seen):
        return seen.total >= seen.best + seen.leaders + seen.seat or seen.rolls >= 3

    rules = Rules(8, 4)
    solved = solve_variant(Variant(rules), strategy=[fussy, "exploit", fussy, "sheet"])
    assert [(s.point, s.strategy) for s in solved.seats] == [(s.point, s.strategy) for s in solved.plain.seats]


def test_a_reset_by_hand():
    """A coin of 1 and 2, to a target of 4: a 1 resets, so two 2s in a row come in the end, and nobody goes out."""
    solved = solve_variant(OneResets(Rules(4, 2, faces=[1, 2], ties="first")))
    assert [(seat.point, seat.bust) for seat in solved.seats] == [(1, 0), (0, 0)]
    # Against the target nothing helps, and so seat 2 stops as soon as it may: on 0 too, which is no bust.
    actions = solve_variant(OneResets(solved.rules), before=[4]).actions
    assert [(each.total, each.action) for each in actions if each.rolls] == [(0, "stop"), (2, "stop"), (4, "stop")]


def test_a_replay_by_hand():
    """One throw each of a coin. Half of the playings are tied, and the others are even."""
    solved = solve_variant(ReplayTies(Rules(2, 2, faces=[1, 2], max_rolls=1)))
    assert [solved.again, *(seat.point for seat in solved.seats)] == [Rational(1, 2)] * 3
    assert "played again with a chance of 50.00%" in " ".join(str(solved).split())


def test_where_totals_fall_the_count_of_throws_stays_at_the_target():
    counts = set()
    lands = OneResets(Rules(5)).lands
    solve_variant(variant_with(Rules(5, 1), lands=lands, may_stop=lambda total, rolls, _: not counts.add(rolls)))
    assert counts == set(range(6))


def test_where_totals_rise_past_the_target_the_count_is_true():
    variant = variant_with(
        Rules(2, 1, faces=[1], scoring="totals"),
        is_out=lambda total: False,
        throws=lambda total, rolls, before: {} if rolls == 7 else {"roll": [1]},
    )
    assert solve_variant(variant).seats[0].point == 7


def test_more_throws_may_be_owed_than_the_target():
    assert solve_variant(OneResets(Rules(2, 1, faces=[1, 2], min_rolls=3))).seats[0].point == Rational(5, 8)


def test_where_a_throw_leaves_a_choice(cli):
    ran = cli("variant ace --target 12 --format json")
    assert {each["total"]: each["to"] for each in ran.json["landings"]} == {0: 6, 1: 2, 2: 3, 3: 4, 4: 5, 5: 6, 6: 12}
    assert "1 or more 1 to 5 1 add 1 1 or more 6 1 add 6" in cli("variant ace --target 12").words


def test_a_total_past_the_target_can_come_before(cli):
    actions = cli("variant either-side --target 9 --players 2 --before 12 --format json").json["actions"]
    assert min(each["total"] for each in actions if each["action"] == "stop") == 7  # on 6, any throw is as near
    assert "cannot end on it" in cli("variant either-side --target 9 --before 15").err


def bouncing(total, pips):
    return [total + pips if total + pips <= 9 else 18 - total - pips]


@pytest.mark.parametrize(
    ("methods", "strategy", "says"),
    [
        ({"lands": bouncing, "may_stop": lambda *_: False}, "sheet", "a turn that gets to 0 can never end"),
        ({"lands": bouncing}, "stop:10", "can never end: the variant and the strategy"),
        ({"lands": lambda total, pips: [total] if total == 4 else [total + pips]}, "stop:7", "gets to 4 can never"),
        ({"lands": lambda total, pips: [total + pips, total - pips]}, "sheet", r"no total below 0 for 1 on .* 0,"),
        ({"is_out": lambda total: False}, "sheet", "the totals have no bound"),
        ({"is_out": lambda total: False, "may_stop": lambda total, rolls, _: rolls > 2}, "sheet", "have no bound"),
        ({"is_out": lambda total: total == 10, "lands": lambda total, pips: [2 * total + pips]}, "sheet", "no bound"),
        ({"points": lambda finals: AGAIN}, "sheet", "the round can never end"),
        ({"points": lambda finals: [-1] * 3 if any(finals) else AGAIN}, "sheet", "the round can never end"),
    ],
)
def test_what_cannot_end_is_refused(methods, strategy, says):
    with pytest.raises(BadValueError, match=says):
        solve_variant(variant_with(Rules(9), **methods), strategy=strategy)


def test_a_total_below_0_may_be_out():
    variant = variant_with(
        Rules(5, 2), lands=lambda total, pips: [total + pips, total - pips], is_out=lambda total: not 0 <= total <= 5
    )
    assert_as_iterated(variant)


def test_habits_are_priced_where_there_is_no_best_play():
    variant = random_variant(92)
    assert iterated.solved(variant) is None
    with pytest.raises(BadValueError, match="no best play was found"):
        solve_variant(variant)
    solved = solve_variant(variant, strategy="stop:1")
    assert (solved.seats[0].gain, solved.actions, "Best play is left out" in str(solved)) == (None, (), True)


@pytest.mark.parametrize("kind", [OneOut, OneResets, Ace, EitherSide, LastStands, ReplayTies])
def test_a_large_table_needs_few_turns(kind):
    """Whole histories would be refused here. Under these rules, somebody always or nearly always scores."""
    assert 0.97 < sum(seat.point for seat in solve_variant(kind(Rules(6, 12))).seats) < 12
