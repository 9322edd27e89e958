"""What `match`, `advise` and `simulate` say is held to their figures."""

import re
from fractions import Fraction

from hypothesis import given, settings
from hypothesis import strategies as st

from rollorstop import advise, solve_match
from rollorstop.render.views import advice, match
from tests import naive
from tests.games import by_player, habits, small_rules
from tests.naive import frac


def said(view, result):
    return " ".join(view.VIEW.text(result, "table", exact=True).split())


def numbers_in(words):
    return {n for low, high in re.findall(r"(\d+)(?: to (\d+))?", words) for n in range(int(low), int(high or low) + 1)}


@settings(max_examples=60)
@given(small_rules(target=5, players=4), st.data())
def test_who_is_favoured_and_who_gains(rules, data):
    plays = data.draw(by_player(rules, st.sampled_from(["round", "match"]) | habits(rules)))
    result = solve_match(rules, 2, plays, scores=data.draw(by_player(rules, st.integers(0, 1))))
    words, shares = said(match, result), list(map(frac, result.shares))
    if len(set(shares)) == 1:
        assert "exactly fair" in words
    else:
        best, gap, worst = re.search(r"favours (.*?), by (\S+) over (.*?)\.", words).groups()
        holders = [{p for p, share in enumerate(shares, 1) if share == end(shares)} for end in (max, min)]
        assert [numbers_in(best), numbers_in(worst), Fraction(gap)] == [*holders, max(shares) - min(shares)]
    if len(set(plays)) > 1:
        table = match.VIEW.text(result, "markdown", exact=True)
        rows = [row.replace("|", " ").split() for row in re.findall(r"(?m)^\| \d.*", table)]
        found = [(row[1], Fraction(row[-2]), Fraction(row[-1])) for row in rows]
        assert found == [
            (play, share, share - Fraction(1, rules.players)) for play, share in zip(plays, shares, strict=True)
        ]


@settings(max_examples=60)
@given(small_rules(target=6), st.sampled_from([None, 1, 2]), st.data())
def test_advice_names_its_aim_and_the_cheat_sheet_truly(rules, rounds, data):
    solver = naive.Round(rules)
    total, rolls = data.draw(st.sampled_from([*solver.positions()]))
    before = tuple(data.draw(st.lists(st.sampled_from(solver.finals()), max_size=rules.players - 1)))
    found = advise(rules, total, before, rolls=rolls, rounds=rounds)
    words, by_sheet = said(advice, found), "stop" if solver.stops(before, total, rolls) else "roll"
    assert re.findall(r"cheat sheet says (\w+)", words) == [by_sheet] * (by_sheet != found.action)
    assert ("chance of a point" in words) == (not rounds and rules.scoring == "wins" and not rules.hit_bonus)
    assert not re.search("ahead|behind", words)


def test_strategies_in_a_match_are_said_to_stay_with_the_seats(cli):
    line = "simulate --target 9 --games 10 --strategy stop:5,optimal,optimal"
    assert "stay with the seats" in cli(f"{line} --rounds 3").words
    assert "stay with the seats" not in cli(line).words


def test_rules_that_change_nothing_are_named(cli):
    assert "bonus changes none" in cli("bust --target 9 --hit-bonus 1").words
    assert "tie rule gives no points" in cli("match --target 9 --scoring totals --ties first").words


def test_a_head_start_is_in_the_sentence_and_the_scores(cli):
    line = "match --target 12 --players 2 --scoring totals --rounds 4 --play round,stop:5 --even-for"
    assert "head start of 11 points" in cli(f"{line} 2").words
    assert cli(f"{line} 2 --scores 0,4 --format json").json["scores"] == [0, 11]
    assert "No head start brings player 1 closer" in cli(f"{line} 1").words
