from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rollorstop import BadValueError, Rules, TooLargeError, solve_match
from rollorstop.exact import choices, scoreboards
from rollorstop.exact.match_work import match_work, most_rounds
from rollorstop.game.match import Match
from tests import naive
from tests.games import small_rules
from tests.naive import frac


@given(small_rules(target=5), st.integers(1, 3), st.sampled_from(["match", "match", "round"]), st.booleans())
def test_shares_equal_the_naive_solver(rules, rounds, play, rotate):
    rounds = min(rounds, 2) if rules.scoring == "totals" and rules.players == 3 else rounds
    shares = solve_match(rules, rounds, play, rotate).shares
    assert tuple(map(frac, shares)) == naive.Match(rules, rounds, play, rotate).shares()


@pytest.mark.parametrize(
    ("rules", "rounds"),
    [
        (Rules(15, 2, scoring="totals"), 14),
        (Rules(9, 3, scoring="totals"), 4),
        (Rules(12, 4, ties="playoff"), 5),
        (Rules(12, 2, faces=(1, 10)), 40),
        (Rules(30, 2, max_rolls=7, scoring="totals"), 4),
    ],
    ids=str,
)
def test_floats_change_no_decision(rules, rounds, monkeypatch):
    screened = solve_match(rules, rounds).shares
    monkeypatch.setattr(choices.Chooser, "_compare", choices.Chooser._exactly)
    assert solve_match(rules, rounds).shares == screened
    assert sum(screened) == 1


@pytest.mark.parametrize("play", ["match", "round"])
def test_scoreboards_in_batches_are_the_same(play, monkeypatch):
    whole = solve_match(Rules(9, 4), 5, play).shares
    monkeypatch.setattr(scoreboards, "BATCH_BOARDS", 100)
    assert solve_match(Rules(9, 4), 5, play).shares == whole


def test_rotation_is_a_cure_only_for_those_who_ignore_the_score():
    rules = Rules(target=9, players=2, scoring="totals")
    assert len(set(solve_match(rules, 2, "round").shares)) == 1
    assert round(float(solve_match(rules, 2).shares[0]), 3) == 0.536


def test_a_refusal_names_a_length_that_is_taken():
    match = Match(Rules(15, 6, scoring="totals"), 60, "match", True)
    rounds = most_rounds(match)
    with pytest.raises(TooLargeError, match=f"`rounds` up to {rounds}, `play` round or simulate"):
        solve_match(match.rules, 60)
    assert match_work(replace(match, rounds=rounds)).affordable
    assert not match_work(replace(match, rounds=rounds + 1)).affordable


@pytest.mark.parametrize(
    ("players", "scoring", "rounds"),
    [(4, "totals", 8), (6, "wins", 6), (2, "wins", 300), (7, "wins", 5), (6, "totals", 2), (10, "totals", 1)],
)
def test_matches_of_a_minute_are_taken(players, scoring, rounds):
    assert match_work(Match(Rules(15, players, scoring=scoring), rounds, "match", True)).affordable


@pytest.mark.parametrize("wrong", [{"rounds": 0}, {"rounds": 2.0}, {"rounds": True}, {"play": "well"}, {"rotate": 1}])
def test_bad_arguments(wrong):
    with pytest.raises(BadValueError, match=next(iter(wrong))):
        solve_match(Rules(9), **wrong)
