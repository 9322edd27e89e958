import re
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from rollorstop import BadValueError, Rules, fairness, solve_match
from rollorstop.game.match import checked_match
from rollorstop.meter import MOST_BYTES, SECOND, charge
from rollorstop.questions.fairness import many_matches
from rollorstop.questions.fairness.answer import ROTATING, WAYS
from tests import naive
from tests.games import small_rules
from tests.naive import frac


def told(games, exact=True):
    return " ".join(games.written("table", exact).split())


def test_three_matches_for_each_length():
    rules = Rules(9)
    [game] = fairness(rules, [2, 3])
    ways = [(n, *way) for n in (2, 3) for way in [("sheet", False), ("sheet", True), ("watch", True)]]
    assert [(match.rounds, match.play, match.rotate) for match in game.matches] == ways
    assert [match.shares for match in game.matches] == [solve_match(rules, *way).shares for way in ways]
    assert game.edge == game.points[2] - game.points[0] > 0


@settings(max_examples=30)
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


def test_with_no_last_round_nobody_watches_the_score(cli):
    [game] = cli("fairness --target 9 --players 3 --first-to 3 --format json").json["games"]
    assert [(m["rounds"], m["rotate"], m["play"]) for m in game["matches"]] == [
        (None, False, "sheet"),
        (None, True, "sheet"),
    ]
    assert [round(100 * share["decimal"], 2) for share in game["matches"][1]["shares"]] == [32.58, 32.45, 34.97]
    rules = Rules(4, 2, (1, 2, 3), hit_bonus=1)
    for match in fairness(rules, first_to=3)[0].matches:
        slow = naive.endless(rules, "sheet", match.rotate, 3, (0, 0))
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
    matches = [checked_match(Rules(9), rounds, "sheet") for rounds in range(1, 1001)]
    monkeypatch.setattr(many_matches, "QUICK_IN_ALL", SECOND)
    chosen = {match.rounds for match in chosen_as_quick(matches, monkeypatch)}
    assert {1, 2, *range(3, 1001, 3)} <= chosen < set(range(1, 1000))


def findings(games, exact):
    """What the verdict says of the round and of each way to play a match."""
    _, one_round, matches, *_ = games.written("markdown", exact).replace("\\", "").split("\n\n")
    return [one_round, *re.findall(r"(?:a match on the cheat sheet|, it) (.*?)\.(?: |$)", matches)]


def named(words, players):
    """The seats or players, from 1, that a finding says are favoured."""
    who = "".join(re.findall(r"(?:No: |favours )(.*?)(?: win| score|, with)", words))
    who = who.replace("the first", "1").replace("the last", str(players))
    return {n for low, high in re.findall(r"(\d+)(?: to (\d+))?", who) for n in range(int(low), int(high or low) + 1)}


@given(small_rules(target=6, players=4), st.none() | st.integers(1, 3), st.none() | st.integers(1, 3), st.booleans())
def test_the_verdict_on_one_game_is_true_and_is_what_its_tables_show(rules, rounds, first_to, exact):
    assume(rounds or not first_to or any(naive.Round(rules).start(())))
    games = fairness(rules, rounds, first_to=first_to)
    [game], text = games, games.written("markdown", exact).replace("\\", "")
    rows = [row.split("|")[2:-1] for row in re.findall(r"(?m)^\| (?:Chance|Expected|fixed|rotating).*", text)]
    shown = [rows[0], *(row[1 : 1 + rules.players] for row in rows[1:])]
    shown += [["0"]] * (not rounds and not first_to)  # the rotating match, which has no table
    figures = [game.scores, *(match.shares for match in game.shown)]
    for said, cells, values in zip(findings(games, exact), shown, figures, strict=True):
        numbers = [Fraction(cell.strip(" %<>")) - Fraction("<" in cell, 10**9) for cell in cells]
        assert ("exactly" in said) == (len(set(values)) == 1)
        top = {place for place, number in enumerate(numbers, 1) if number == max(numbers) != min(numbers)}
        assert named(said, rules.players) == top
        if exact and top:
            assert re.findall(r"(?:gap of|seat is) ([\d/]+)", said) == [str(max(values) - min(values))]
    is_unfair = any(len(set(values)) > 1 for values in [game.scores, game.matches[0].shares][: len(game.shown)])
    stays_so = game.matches[1].spread > 0
    assert ("The cure is" in text, "sure cure only if" in text) == (is_unfair and not stays_so, is_unfair and stays_so)


def test_a_gap_that_the_table_cannot_show_favours_nobody():
    [game] = games = fairness(Rules(4, 4, min_rolls=3, ties="none", hit_bonus=1))
    assert max(game.scores) > game.scores[-1]
    assert findings(games, exact=False)[0] == "Almost: in one round, the seats are only <0.001 points apart."
    assert findings(games, exact=True)[0].startswith("No: the first seat scores more.")


@pytest.mark.parametrize(
    ("house", "says"),
    [
        ({}, "No: the last seat wins more often."),
        ({"ties": "first"}, "No: the first seat wins more often in 3 of 4 cases and the last seat in 1."),
        ({"hit_bonus": 1}, "No: the last seat scores more."),
    ],
)
def test_the_verdict_on_many_games_gives_their_ranges(house, says):
    games = fairness((Rules(target, players, **house) for target in (7, 9) for players in (4, 2)), rounds=4)
    one_round, _, rotating, watching = findings(games, exact=True)
    spreads, gaps = sorted(game.spread for game in games), sorted(game.matches[2].spread for game in games)
    assert one_round.startswith(f"{says} In one round, the best seat is {spreads[0]} to {spreads[-1]} ")
    best = [{0: "first", game.rules.players - 1: "last"}[game.scores.index(max(game.scores))] for game in games]
    assert Counter(best) == ({"first": 3, "last": 1} if "cases" in says else {"last": 4})
    assert rotating == "is exactly fair"
    assert f"with a gap of {gaps[0]} to {gaps[-1]}" in watching


def test_the_table_solves_only_what_it_shows_and_the_data_stay_whole(cli, monkeypatch):
    solved, real = [], many_matches.match_value
    monkeypatch.setattr(
        many_matches,
        "match_value",
        lambda profile: solved.append((profile.match.play, profile.match.rotate)) or real(profile),
    )
    line, games = "fairness --target 9,10 --players 2,3", [Rules(t, players) for t in (9, 10) for players in (2, 3)]
    text = cli(line).out
    assert set(solved) == {ROTATING}
    assert len(cli("fairness").out.splitlines()) <= 30
    assert text == f"{fairness(games)}\n"
    assert [match["play"] for match in cli(f"{line} --format json").json["games"][0]["matches"]][-1] == "watch"
    assert ",watch," in cli(f"{line} --format csv").out
    assert "watches the score" in cli(f"{line} --rounds 3").words


def test_a_fair_case_among_others_is_not_called_unfair():
    games = fairness(Rules(9), rounds=[1, 2, 3])
    assert [match.spread == 0 for match in games[0].played(ROTATING)] == [False, False, True]
    assert findings(games, exact=False)[2] == (
        "favours the last player in 2 of 3 cases, with a gap of 0 to 9.81 percentage points"
    )


def test_a_headline_says_what_it_leaves_out(monkeypatch):
    monkeypatch.setattr(many_matches, "QUICK_IN_ALL", SECOND / 5)
    games = fairness([Rules(9, 2), Rules(15, 9)], first_to=3)
    assert findings(games, exact=False)[1].endswith(", as far as it is solved")
    assert findings(fairness(Rules(15, 12), first_to=9), exact=False)[1:] == ["is too large to solve"] * 2
    assert "cure" not in str(fairness(Rules(15, 12), first_to=9))


def test_games_under_several_house_rules_are_told_apart():
    text = told(fairness([Rules(9, 2), Rules(9, 2, scoring="totals"), Rules(10, 3)]), exact=False)
    assert re.search(
        "No: the last seat.* who ties scores.* Yes, in one round.* need not be fair.* totals are added up", text
    )
