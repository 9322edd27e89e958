"""What `match`, `advise` and `simulate` say is held to their figures."""

import re
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rollorstop import Rules, advise, bust_tables, solve_match
from tests import naive
from tests.games import by_player, habits, small_rules
from tests.naive import frac


def said(result):
    return " ".join(result.written("table", True).split())


def numbers_in(words):
    return {n for low, high in re.findall(r"(\d+)(?: to (\d+))?", words) for n in range(int(low), int(high or low) + 1)}


@given(small_rules(target=5, players=4), st.data())
def test_who_is_favoured_and_who_gains(rules, data):
    plays = data.draw(by_player(rules, st.sampled_from(["sheet", "watch"]) | habits(rules)))
    result = solve_match(rules, 2, plays, scores=data.draw(by_player(rules, st.integers(0, 1))))
    words, shares = said(result), list(map(frac, result.shares))
    if len(set(shares)) == 1:
        assert "exactly fair" in words
    else:
        best, gap = re.search(r"favours (.*?), with a gap of (\S+)\.", words).groups()
        named = numbers_in(best.replace("first", "1").replace("last", str(rules.players)))
        assert named == {player for player, share in enumerate(shares, 1) if share == max(shares)}
        assert Fraction(gap) == max(shares) - min(shares)
    table = result.written("markdown", True)
    rows = [row.replace("|", " ").split() for row in re.findall(r"(?m)^\| \d.*", table)]
    found = [(row[1], Fraction(row[-2]), Fraction(row[-1])) for row in rows]
    assert found == [
        (play, share, share - Fraction(1, rules.players)) for play, share in zip(plays, shares, strict=True)
    ]


@given(small_rules(target=6), st.sampled_from([None, 1, 2]), st.data())
def test_advice_names_its_aim_and_the_cheat_sheet_truly(rules, rounds, data):
    solver = naive.Round(rules)
    total, rolls = data.draw(st.sampled_from([*solver.positions()]))
    before = tuple(data.draw(st.lists(st.sampled_from(solver.finals()), max_size=rules.players - 1)))
    found = advise(rules, total, before, rolls=rolls, rounds=rounds)
    words, by_sheet = said(found), "stop" if solver.stops(before, total, rolls) else "roll"
    assert re.findall(r"cheat sheet says (\w+)", words) == [by_sheet] * (by_sheet != found.action)
    assert ("chance of a point" in words) == (not rounds and rules.scoring == "wins" and not rules.hit_bonus)
    assert re.match("[A-Za-z]+", words)[0].lower() == found.action
    assert ("exactly the same" in words) == (found.stop == found.roll)
    assert ("owe a throw" in words, "used up" in words) == (found.stop is None, found.roll is None)
    assert not re.search("ahead|behind", words)


def test_strategies_in_a_match_are_said_to_stay_with_the_seats(cli):
    line = "simulate --target 9 --games 10 --strategy stop:5,sheet,sheet"
    assert "whoever sits there" in cli(f"{line} --rounds 3").words
    assert "whoever sits there" not in cli(line).words


def test_a_rule_that_changes_nothing_is_named(cli):
    assert "tie rule gives no points" in cli("match --target 9 --scoring totals --ties first").words


def test_a_head_start_is_in_the_sentence_and_the_scores(cli):
    line = "match --target 12 --players 2 --scoring totals --rounds 4 --play sheet,stop:5 --even-for"
    assert "player 2 closest to an even share is 11 points" in cli(f"{line} 2").words
    assert cli(f"{line} 2 --scores 0,4 --format json").json["scores"] == [0, 11]
    assert "player 1 closest to an even share is 0 points" in cli(f"{line} 1").words


@pytest.mark.parametrize(
    ("rules", "options", "tried"),
    [
        (Rules(9), {"rounds": 6, "play": ["stop:5", "sheet", "sheet"]}, [0, 1, 2]),
        (Rules(12, 2, scoring="totals"), {"rounds": 4, "play": ["stop:5", "sheet"]}, [0, 11, 12]),
        (Rules(9, 2), {"rounds": 2, "play": ["sheet", "stop:2"]}, [0, 1]),
        (Rules(9, 2), {"first_to": 2, "play": ["stop:1", "sheet"]}, [0, 1]),
        (Rules(9, 2), {"first_to": 1, "play": ["stop:1", "sheet"]}, [0]),
    ],
)
def test_a_head_start_comes_with_the_share_without_it_and_with_the_two_nearest(rules, options, tried):
    found = solve_match(rules, **options, even_for=1)
    rivals = [0] * (rules.players - 1)
    shares = {points: solve_match(rules, **options, scores=[points, *rivals]).shares[0] for points in tried}
    assert re.findall(r"(\S+) with (none|\d+)", said(found)) == [
        (str(share), str(points or "none")) for points, share in shares.items()
    ]
    assert [each["head_start"] for each in found.to_dict()["by_head_start"]] == tried
    assert found.head_start == min(shares, key=lambda points: abs(shares[points] * rules.players - 1))


@pytest.mark.parametrize("line", ["match --play stop:5,sheet", "round --strategy stop:5,sheet"])
def test_a_list_for_two_is_told_of_two_players(cli, line):
    assert "or --players 2" in cli(f"{line} --target 9").err
    assert cli(f"{line} --target 9 --players 2").status == 0


def test_advice_says_when_it_departs_from_ones_own_play(cli):
    line = "advise --target 9 --players 2 --total 6 --before 8 --rounds 2 --play sheet,"
    assert "Your own play would stop here" in cli(line + "stop:5").words
    assert "Your own play" not in cli(line + "match:5").words


def test_a_seat_is_not_said_to_play_what_nobody_played(cli):
    line = "simulate --target 9 --games 10 --rounds 2 --format json --play"
    named = [cli(f"{line} {play}").json["seats"][0]["strategy"] for play in ("sheet", "stop:5", "stop:5,sheet,sheet")]
    assert named == ["sheet", "stop:5", "by player"]


def test_games_under_different_rules_are_printed_apart():
    text = str(bust_tables([Rules(9), Rules(9, dice=2)]))
    assert re.findall("Target 9; 3 players; (.*);", text) == ["one die", "2 dice"]


def test_a_comparison_leaves_out_a_match_that_would_never_end(cli):
    found = cli("compare --target 9 --players 2 --first-to 2 --min-rolls 1,10 --format json").json
    assert [game["rules"]["min_rolls"] for game in found["games"]] == [1]
    assert "1 game in which nobody ever scores" in found["skipped"]
    assert "nobody ever scores" in cli("compare --target 9 --players 2 --first-to 2 --min-rolls 10").err
