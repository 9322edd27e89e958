import re
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from rollorstop import BadValueError, Rules, TooLargeError, advise, solve_match
from rollorstop.exact.card import fitted_card
from rollorstop.exact.match import agents, backward, best_stops, scoreboards, steps, theorems, values
from rollorstop.exact.match.best_stops import StopFinder
from rollorstop.exact.match.size import SAFE_LOAD, match_size
from rollorstop.game.card import Card, CardRow
from rollorstop.game.match import Match
from rollorstop.meter import FAR
from tests import naive
from tests.games import by_player, habits, small_rules
from tests.naive import frac


def plays_of(rules, *solved):
    return by_player(rules, st.sampled_from(solved) | habits(rules))


def for_naive(rules, plays, card=None):
    if "card" not in plays or rules.scoring == "wins":
        return ["sheet" if play == "card" else play for play in plays]
    card = card or fitted_card(rules)
    table = {"credit": card.credit, "rows": [row._asdict() for row in card.rows]}
    return [table if play == "card" else play for play in plays]


def few_rounds(rules):
    return st.integers(1, 2 if rules.scoring == "totals" and rules.players == 3 else 3)


@given(small_rules(target=5), st.sampled_from(["watch", "watch", "sheet"]), st.booleans(), st.data())
def test_shares_equal_the_naive_solver(rules, play, rotate, data):
    rounds = data.draw(few_rounds(rules))
    shares = solve_match(rules, rounds, play, rotate).shares
    assert tuple(map(frac, shares)) == naive.Match(rules, rounds, play, rotate).shares()


@pytest.mark.parametrize("floats", [False, True])
@given(small_rules(target=5, scorings=("wins", "totals")), st.booleans(), st.none() | st.integers(1, 7), st.data())
def test_mixed_plays_from_any_position_equal_the_naive_solver(floats, rules, rotate, first_to, data):
    """With floats, every shortcut for large matches is taken too."""
    plays, played = data.draw(plays_of(rules, "watch", "watch", "sheet", "card")), data.draw(st.integers(0, 2))
    scores = data.draw(by_player(rules, st.integers(0, min(4, (first_to or 9) - 1))))
    rounds = played + data.draw(few_rounds(rules))
    with pytest.MonkeyPatch.context() as patch:
        if floats:
            patch.setattr(backward.Plan, "_floats_pay", lambda *_: True)
        found = solve_match(rules, rounds, plays, rotate, first_to=first_to, scores=scores, round=played + 1)
    expected = naive.Match(rules, rounds, for_naive(rules, plays), rotate, first_to)
    assert tuple(map(frac, found.shares)) == expected.shares(scores, played)
    assert frac(found.length) == (expected.length(scores, played) if first_to else None)


@given(small_rules(target=5, scorings=("totals",)), st.data())
def test_any_card_is_priced_exactly(rules, data):
    """Also by players far out of reach, whose distance the scoreboards forget."""
    number, anything = st.none() | st.integers(1, rules.target), (None, None)
    leads = sorted(data.draw(st.sets(st.integers(-12, 12), max_size=5)))
    rows = [CardRow(anything, (0, data.draw(st.integers(0, 2))), (None, lead), data.draw(number)) for lead in leads]
    card = Card(data.draw(st.integers(0, rules.target)), (*rows, CardRow(*[anything] * 3, data.draw(number))))
    plays, rounds = data.draw(plays_of(rules, "card", "card", "watch")), data.draw(few_rounds(rules))
    scores = data.draw(by_player(rules, st.integers(0, 25)))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(agents, "fitted_card", lambda _: card)
        shares = solve_match(rules, rounds, plays, scores=scores).shares
    assert tuple(map(frac, shares)) == naive.Match(rules, rounds, for_naive(rules, plays, card)).shares(scores)


@pytest.mark.parametrize("scoring", ["wins", "totals"])
def test_a_play_of_ones_own_sees_the_scores_and_the_round(scoring):
    rules = Rules(5, 2, faces=(1, 2, 3), scoring=scoring, ties="first")

    def own(seen):
        assert (seen.target, seen.rounds, seen.player, seen.seat) == (5, 3, 2, 2 - (seen.round == 2))
        return seen.total >= seen.round + sum(seen.scores) % 3 + seen.leaders

    def the_same(state, total, rolls):
        played, scores, before = state
        return total >= played + 1 + (sum(scores) + sum(before) * (scoring == "totals")) % 3 + any(before)

    found = solve_match(rules, 3, ["watch", own], scores=(1, 1))
    assert tuple(map(frac, found.shares)) == naive.Match(rules, 3, ["watch", the_same]).shares((1, 1))
    assert found.play == "watch,own"


@given(small_rules(target=5), st.data())
def test_play_to_the_score_is_the_best_reply(rules, data):
    plays, rounds = list(data.draw(plays_of(rules, "sheet", "card"))), data.draw(st.integers(1, 4))
    player = data.draw(st.integers(0, rules.players - 1))
    by_habit = solve_match(rules, rounds, plays).shares[player]
    plays[player] = "watch"
    assert solve_match(rules, rounds, plays).shares[player] >= by_habit


@given(small_rules(target=5, scorings=("wins", "totals")), st.booleans(), st.integers(0, 3), st.data())
def test_a_match_with_no_last_round_equals_gaussian_elimination(rules, rotate, played, data):
    first_to = data.draw(st.integers(1, 3 if rules.players == 3 else 6))
    plays, scores = data.draw(plays_of(rules, "sheet")), data.draw(by_player(rules, st.integers(0, first_to - 1)))
    position = {"first_to": first_to, "scores": scores, "round": played + 1}
    try:
        expected = naive.endless(rules, plays, rotate, first_to, scores, played)
    except ZeroDivisionError:
        with pytest.raises(BadValueError, match="nobody ever scores"):
            solve_match(rules, None, plays, rotate, **position)
        return
    found = solve_match(rules, None, plays, rotate, **position)
    assert (tuple(map(frac, found.shares)), frac(found.length)) == expected
    assert found.agrees


def test_convolution_and_the_chain_agree(monkeypatch):
    arguments = Rules(9, 2, scoring="totals", hit_bonus=3), None, ["sheet", "stop:7"]
    convolved = solve_match(*arguments, first_to=40, scores=(0, 4))
    monkeypatch.setattr(theorems, "are_independent", lambda _: False)
    assert solve_match(*arguments, first_to=40, scores=(0, 4)) == convolved


def test_rotation_does_not_make_first_to_three_fair():
    shares = solve_match(Rules(9), first_to=3).shares
    assert [round(100 * float(share), 2) for share in shares] == [32.58, 32.45, 34.97]


@settings(max_examples=30)
@given(small_rules(target=4, scorings=("wins", "totals")), st.none() | st.integers(1, 5), st.data())
def test_the_even_head_start_is_the_smallest_of_the_closest(rules, first_to, data):
    assume(rules.players > 1 and rules.hit_bonus < 30)
    plays, player = data.draw(plays_of(rules, "sheet", "sheet", "watch")), data.draw(st.integers(0, rules.players - 1))
    expected = naive.Match(rules, 2, plays, first_to=first_to)
    starts = [
        tuple(ahead * (each == player) for each in range(rules.players))
        for ahead in range(first_to or 2 * (rules.target + rules.hit_bonus) + 2)
    ]
    best = min(starts, key=lambda scores: abs(expected.shares(scores)[player] - Fraction(1, rules.players)))
    assert solve_match(rules, 2, plays, first_to=first_to, even_for=player + 1).scores == best


def closest_by_trying_each(rules, rounds, play, head_starts):
    shares = {ahead: solve_match(rules, rounds, play, scores=(ahead, 0, 0)).shares[0] for ahead in head_starts}
    return min(shares, key=lambda ahead: abs(3 * shares[ahead] - 1)), shares


def test_the_even_head_start_is_found_where_a_larger_one_is_worse():
    def reckless_on_four(seen):
        return seen.total == 9 or seen.scores[0] != 4

    rules, plays = Rules(9, scoring="totals"), [reckless_on_four, "stop:2", "stop:4"]
    closest, shares = closest_by_trying_each(rules, 1, plays, range(11))
    assert shares[1] < Fraction(1, 3) < shares[2] < shares[3] > shares[4]
    assert solve_match(rules, 1, plays, even_for=1).head_start == closest == 4


@pytest.mark.parametrize(("scoring", "rival"), [("wins", "watch"), ("totals", "watch"), ("totals", "card")])
def test_the_even_head_start_under_a_bonus_that_leaves_gaps(scoring, rival):
    plays, found = ["stop:1", rival, "watch"], {}
    for bonus in (25, 10**6):
        rules = Rules(3, faces=(1, 2), scoring=scoring, hit_bonus=bonus)
        found[bonus] = solve_match(rules, 2, plays, even_for=1)
    closest, shares = closest_by_trying_each(found[25].rules, 2, plays, range(60))
    assert (found[25].head_start, found[10**6].shares[0]) == (closest, shares[closest])
    assert closest > 20


def test_the_even_head_start_far_behind():
    rules = Rules(9, 2, scoring="totals")
    near, far = (solve_match(rules, 2, "card", scores=(0, behind), even_for=1) for behind in (30, 10**8))
    assert (far.head_start - 10**8, far.shares) == (near.head_start - 30, near.shares)
    with pytest.raises(TooLargeError, match="`scores` that lie closer together"):
        solve_match(rules, 2, lambda _: True, scores=(0, 10**8), even_for=1)


@given(small_rules(target=5, scorings=("wins", "totals")), st.none() | st.integers(2, 6), st.data())
def test_advice_holds_if_everybody_keeps_their_play(rules, first_to, data):
    plays, played = data.draw(plays_of(rules, "watch", "sheet", "card")), data.draw(st.integers(0, 1))
    expected = naive.Match(rules, 2, for_naive(rules, plays), first_to=first_to)
    scores, (total, rolls) = (
        data.draw(by_player(rules, st.integers(0, 1))),
        data.draw(st.sampled_from([*expected.positions()])),
    )
    before = tuple(data.draw(st.lists(st.sampled_from(expected.finals()), max_size=rules.players - 1)))
    found = advise(
        rules, total, before, rolls=rolls, rounds=2, round=played + 1, scores=scores, play=plays, first_to=first_to
    )
    state = played, scores, before
    worths = [each and each[expected.mover(state)] for each in expected.options(state, total, rolls)]
    assert [frac(found.stop), frac(found.roll)] == worths


def test_the_last_seats_advice_leaves_no_best_standing_for_the_next_round():
    rules, plays, state = Rules(5, 2, faces=(1, 2, 3), scoring="totals"), ["sheet", "beat:3"], (0, (0, 0), (5,))
    found = advise(rules, 3, [5], rounds=2, play=plays)
    expected = [each[1] for each in naive.Match(rules, 2, plays).options(state, 3, 1)]
    assert [frac(found.stop), frac(found.roll)] == expected


@pytest.mark.parametrize("scoring", ["wins", "totals"])
def test_advice_with_no_last_round_adds_up_to_the_share(scoring):
    rules, plays = Rules(6, 2, scoring=scoring), ["stop:4", "sheet"]
    match = {"first_to": 8, "play": plays, "scores": (2, 3), "round": 3}  # which player 1 starts
    ends = naive.rounds(replace(rules, players=1), lambda _, total, rolls: total >= 4)
    by_ending = sum(chance * (1 - frac(advise(rules, 0, before, **match).roll)) for before, chance in ends)
    assert by_ending == frac(advise(rules, 0, **match).roll) == frac(solve_match(rules, **match).shares[0])


def settles_nothing(finder, worths, worth):
    """In place of the float screen, so that every turn is solved in integers."""
    shape = len(finder.turn.choice_rolls), *worth.shape
    return best_stops._Comparison(np.zeros(shape, bool), np.zeros(shape, bool), np.ones(shape, bool))


@pytest.mark.parametrize(
    ("rules", "rounds"),
    [
        (Rules(15, 2, scoring="totals"), 14),
        (Rules(9, 3, scoring="totals"), 4),
        (Rules(12, 4, ties="playoff"), 5),
        (Rules(12, 5), 4),
        (Rules(10, 3, max_rolls=3, ties="last"), 7),
        (Rules(9, 4, ties="none", hit_bonus=1), 4),
        (Rules(12, 2, faces=(1, 10)), 40),
        (Rules(15, 2, min_rolls=12), 90),
        (Rules(30, 2, max_rolls=7, scoring="totals"), 4),
        (Rules(14, 3, dice=2, one_die_from=8, scoring="totals"), 3),
    ],
    ids=str,
)
def test_floats_change_no_decision(rules, rounds, monkeypatch):
    screened = solve_match(rules, rounds).shares
    monkeypatch.setattr(backward.Plan, "_floats_pay", lambda *_: True)
    rounded = solve_match(rules, rounds).shares
    monkeypatch.setattr(backward.Plan, "_floats_pay", lambda *_: False)
    monkeypatch.setattr(StopFinder, "_screen", settles_nothing)
    monkeypatch.setattr(StopFinder, "_unsettled", lambda finder, worths, cases, found, among: among)
    assert solve_match(rules, rounds).shares == screened == rounded
    assert sum(screened) == 1


def test_floats_give_way_before_they_underflow(monkeypatch):
    shares = solve_match(Rules(9, 4), 6).shares
    monkeypatch.setattr(values, "CERTAIN_BITS", -960)
    assert solve_match(Rules(9, 4), 6).shares == shares


@pytest.mark.parametrize("play", ["watch", "sheet"])
def test_scoreboards_in_batches_are_the_same(play, monkeypatch):
    whole = solve_match(Rules(9, 4), 5, play).shares
    monkeypatch.setattr(scoreboards, "BATCH_BOARDS", 100)
    monkeypatch.setattr(values, "BATCH_POSITIONS", 1000)
    monkeypatch.setattr(steps, "BATCH_EDGES", 500)
    monkeypatch.setattr(steps, "BLOCK_POSITIONS", 50)
    assert solve_match(Rules(9, 4), 5, play).shares == whole


def test_rotation_is_a_cure_only_for_those_who_ignore_the_score():
    rules = Rules(target=9, players=2, scoring="totals")
    assert len(set(solve_match(rules, 2, "sheet").shares)) == 1
    assert round(float(solve_match(rules, 2).shares[0]), 3) == 0.536


def test_a_refusal_names_a_length_that_is_taken():
    match = Match(Rules(15, 6, scoring="totals"), 60)
    with pytest.raises(TooLargeError, match=r"`rounds` up to \d+, or `play` sheet") as refusal:
        solve_match(match.rules, 60)
    rounds = int(re.search(r"up to (\d+)", str(refusal.value))[1])
    assert match_size(replace(match, rounds=rounds)).load <= SAFE_LOAD
    assert match_size(replace(match, rounds=rounds + 1)).load > SAFE_LOAD


@pytest.mark.parametrize(
    "options",
    [
        "--target 15 --players 6 --rounds 8 --scoring totals",
        "--target 12 --players 12 --rounds 7 --ties playoff --no-rotate --scores 1,0,0,0,0,0,0,0,0,0,0,0",
        "--target 9 --players 9 --first-to 4 --faces 1,2,3",
    ],
)
def test_a_refusal_names_a_command_that_answers(cli, options):
    refused = cli(f"match {options}")
    named = cli(re.search(r"rollorstop (simulate .*)", refused.err)[1] + " --format json")
    assert (refused.status, named.status) == (2, 0)
    assert [option for option in f" {options}".split(" --") if option not in refused.err] == []
    assert sum(named.json["shares"]) == pytest.approx(1)


@pytest.mark.parametrize(
    ("players", "scoring", "rounds"),
    [(4, "totals", 8), (5, "totals", 5), (6, "wins", 6), (2, "wins", 300), (7, "wins", 5), (6, "totals", 2)],
)
def test_family_matches_are_taken(players, scoring, rounds):
    assert match_size(Match(Rules(15, players, scoring=scoring), rounds)).load <= FAR


@pytest.mark.parametrize(
    "wrong",
    [
        *({"rounds": value} for value in (0, 2.0, True)),
        *(
            {"play": value}
            for value in (
                "well",
                "exploit",
                "optimal",
                "round",
                "match",
                "stop:0",
                ["watch", "sheet"],
                {"sheet"},
                [],
                7,
                lambda _: "roll",
            )
        ),
        *({"scores": value} for value in ([1, 0], [0, 0, -1], "000", [0.5, 0, 0])),
        {"scores": [3, 0, 0], "first_to": 3},
        {"round": 4, "scores": [1, 1, 1]},
        {"round": 2},
        {"rotate": 1},
        {"first_to": 0},
        {"even_for": 4},
        *({"play": value, "first_to": 3} for value in ("watch", "card", lambda _: True)),
    ],
)
def test_bad_arguments(wrong):
    with pytest.raises(BadValueError, match=next(iter(wrong))):
        solve_match(Rules(9), **wrong)


def test_a_large_match_in_which_all_go_out_is_told_that_it_never_ends():
    with pytest.raises(BadValueError, match="nobody ever scores"):
        solve_match(Rules(5, 30, dice=10, scoring="totals"), first_to=1000)


def test_a_function_as_a_play_is_told_that_it_needs_a_last_round():
    with pytest.raises(BadValueError, match=r"^a function as `play` sees the scores, and so needs a last round"):
        solve_match(Rules(9), play=lambda _: True, first_to=3)


def test_a_length_past_every_float(cli):
    """Only 400 ones in a row reach the target, so each player scores with this chance."""
    chance, rules = Fraction(1, 6**400), Rules(400, 2, min_rolls=400)
    length, match = 1 / (1 - (1 - chance) ** 2), solve_match(rules, first_to=1)
    line = "--target 400 --players 2 --min-rolls 400 --first-to 1"
    written = {"exact": str(length), "decimal": None}
    assert match.to_dict()["length"] == cli(f"match {line} --format json").json["length"] == written
    assert cli(f"fairness {line} --format json").json["games"][0]["matches"][0]["length"] == written
    assert "length=~9.109e+310" in repr(match)
    assert f"takes{int(length)}.25rounds" in "".join(cli(f"match {line}").out.split())
