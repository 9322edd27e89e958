import re
from itertools import product

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from rollorstop import BadValueError, Rules, fairness, solve_match
from rollorstop.answers import many_matches
from rollorstop.answers.fairness import WAYS
from rollorstop.game.match import checked_match
from rollorstop.meter import MOST_BYTES, SECOND, charge
from rollorstop.render.views.fairness import VIEW
from tests import naive
from tests.games import small_rules
from tests.naive import frac


def told(games, exact=True):
    return " ".join(VIEW.text(games, "table", exact).split())


def test_three_matches_for_each_length():
    rules = Rules(9)
    [game] = fairness(rules, [2, 3])
    ways = [(n, *way) for n in (2, 3) for way in [("round", False), ("round", True), ("match", True)]]
    assert [(match.rounds, match.play, match.rotate) for match in game.matches] == ways
    assert [match.shares for match in game.matches] == [solve_match(rules, *way).shares for way in ways]
    assert game.edge == game.points[2] - game.points[0] > 0


@settings(max_examples=60)
@given(small_rules(target=5), st.integers(1, 3), st.none() | st.integers(1, 4))
def test_figures_equal_the_naive_solver(rules, rounds, first_to):
    [game], solver = fairness(rules, rounds, first_to=first_to), naive.Round(rules)
    points = naive.mix((p, naive.points(ended, rules.ties)) for ended, p in naive.rounds(rules, solver.stops))
    compared = solver.start(()) if rules.scoring == "wins" else points
    assert (tuple(map(frac, game.points)), tuple(map(frac, game.scores))) == (points, solver.start(()))
    assert (frac(game.edge), frac(game.spread)) == (compared[-1] - compared[0], max(compared) - min(compared))
    for match in game.matches:
        slow = naive.Match(rules, rounds, match.play, match.rotate, first_to)
        assert tuple(map(frac, match.shares)) == slow.shares()
        assert frac(match.length) == (slow.length() if first_to else None)


def test_with_no_last_round_nobody_plays_to_the_score(cli):
    [game] = cli("fairness --target 9 --players 3 --first-to 3 --format json").json["games"]
    assert [(m["rounds"], m["rotate"], m["play"]) for m in game["matches"]] == [
        (None, False, "round"),
        (None, True, "round"),
    ]
    assert [round(100 * share["decimal"], 2) for share in game["matches"][1]["shares"]] == [32.58, 32.45, 34.97]
    rules = Rules(4, 2, (1, 2, 3), hit_bonus=1)
    for match in fairness(rules, first_to=3)[0].matches:
        slow = naive.endless(rules, "round", match.rotate, 3, (0, 0))
        assert (tuple(map(frac, match.shares)), frac(match.length)) == slow


@pytest.mark.parametrize("first_to", [1, 10**6])
def test_a_match_that_would_never_end_is_refused(first_to):
    with pytest.raises(BadValueError, match="nobody ever scores at target 2"):
        fairness([Rules(9, min_rolls=3), Rules(2, min_rolls=3)], first_to=first_to)


def test_a_match_too_large_leaves_the_rest():
    [game] = fairness(Rules(15, 6, scoring="totals"), 60)
    assert [match.spread for match in game.matches] == [0, 0, None]
    assert game.matches[2].shares is None


def test_so_does_one_that_turns_out_too_large(monkeypatch):
    def value(profile, real=many_matches.match_value):
        charge(0, 2 * MOST_BYTES if profile.match.watchers else 0)
        return real(profile)

    monkeypatch.setattr(many_matches, "match_value", value)
    assert [match.shares is None for match in fairness(Rules(9))[0].matches] == [False, False, True]


def chosen_as_quick(matches, monkeypatch):
    monkeypatch.setattr(many_matches, "match_value", lambda profile: "solved")
    return many_matches.solved_matches(matches, only_quick=True)


def test_the_quick_budget_covers_every_family_game(monkeypatch):
    games = product(range(9, 16), range(2, 7), WAYS)
    matches = [checked_match(Rules(target, players), None, *way) for target, players, way in games]
    assert set(chosen_as_quick(matches, monkeypatch)) == set(matches)


def test_past_the_budget_whole_rotations_are_still_fair(monkeypatch):
    matches = [checked_match(Rules(9), rounds, "round") for rounds in range(1, 1001)]
    monkeypatch.setattr(many_matches, "QUICK_IN_ALL", SECOND)
    chosen = {match.rounds for match in chosen_as_quick(matches, monkeypatch)}
    assert {1, 2, *range(3, 1001, 3)} <= chosen < set(range(1, 1000))


@settings(max_examples=100)
@given(small_rules(target=6), st.none() | st.integers(1, 4), st.none() | st.integers(1, 3))
def test_the_verdict_on_one_game_is_true(rules, rounds, first_to):
    assume(rounds or not first_to or any(naive.Round(rules).start(())))
    games = fairness(rules, rounds, first_to=first_to)
    [game], text = games, told(games)
    fixed, rotating, *to_the_score = game.matches
    assert ("no seat is better off" in text) == (len(set(game.scores)) == 1)
    if favoured := re.search(r"round favours (.*?), with (.*?) of (\S+) against (\S+) for (.*?): (\S+) ", text):
        seats = {"the first seat": 0, "seat 2": 1, "the last seat": -1}
        assert favoured[2] == ("an expected score" if rules.hit_bonus else "a chance")
        assert [favoured[3], favoured[4], favoured[6]] == list(
            map(str, (max(game.scores), min(game.scores), game.spread))
        )
        for name, score in ((favoured[1], max(game.scores)), (favoured[5], min(game.scores))):
            assert name.startswith("seats") or game.scores[seats[name]] == score
    if rules.scoring == "totals":
        assert not re.search("take|Chance of a point", text.split("Target")[0].replace("takes", ""))
    assert ("whoever starts" in text) == (fixed.spread == rotating.spread == 0)
    assert ("exactly fair while" in text) == (rotating.spread == 0)
    if "it closes when everyone starts equally often" in text:
        assert not first_to
        assert solve_match(rules, rules.players * 2, "round").shares[0] * rules.players == 1
    assert (f"it takes {rotating.length} rounds" in text) == bool(first_to)
    assert ("to the score, it is exactly fair" in text) == any(match.spread == 0 for match in to_the_score)
    if favoured := re.search(r"it favours player (\d), by (\S+)\.", text):
        [match] = to_the_score
        assert (match.shares[int(favoured[1]) - 1], favoured[2]) == (max(match.shares), str(match.spread))


@pytest.mark.parametrize("house", [{}, {"ties": "first"}, {"hit_bonus": 1}, {"dice": 2, "one_die_from": 3}])
def test_the_verdict_on_many_games_gives_their_ranges(house):
    games = fairness(Rules(target, players, **house) for target in (7, 9) for players in (2, 3, 4))
    text, gaps = told(games), [game.matches[2].spread for game in games]
    for seat, sign in (("last", 1), ("first", -1)):
        edges = sorted(sign * game.edge for game in games if sign * game.edge > 0)
        claim = re.search(rf"the {seat} seat is better off than the \w+ in (all|\d of) 6 games, by ([0-9/]+)", text)
        assert (claim and claim.groups()) == (
            ("all" if len(edges) == 6 else f"{len(edges)} of", str(edges[0])) if edges else None
        )
    assert f"a gap of {min(gaps)} to {max(gaps)} remains." in text
    assert ("expected points" in text) == ("hit_bonus" in house)


def test_a_headline_says_what_it_leaves_out(monkeypatch):
    monkeypatch.setattr(many_matches, "QUICK_IN_ALL", SECOND / 5)
    games = fairness([Rules(9, 2), Rules(9, 3), Rules(15, 6)])
    assert "remains (in 2 of 3 matches; the rest are too large to solve)." in told(games)
    assert "whoever starts" not in told(fairness([Rules(9, 1), Rules(15, 12)]))


def test_games_under_several_house_rules_are_told_apart():
    text = told(fairness([Rules(9, 2), Rules(9, 2, scoring="totals"), Rules(10, 3)]), exact=False)
    assert re.search("in all 2 games.* everyone who ties scores.* no seat is better off.* totals are added up", text)
