"""What the page advises beyond its solver's reach, and what it and its tutor say, against `advise`."""

import re
from collections import Counter
from dataclasses import replace

import pytest

from rollorstop import Rules, advise
from rollorstop.exact.card import fitted_card
from tests import naive
from tests.games import TIES
from tests.page.positions import SMALL, Position, advised, asked, some_positions

FAR_OFF = 9999  # a score to play to, so that no round can decide the match


@pytest.mark.parametrize(
    "rules",
    [
        *(Rules(9, 4, ties=ties) for ties in TIES),
        Rules(21, 3, dice=2, one_die_from=14, hit_bonus=1, ties="playoff"),
        Rules(12, 3, faces=(1, 10), ties="first"),
        Rules(11, 3, min_rolls=2, max_rolls=4, ties="none"),
        Rules(8, 3, faces=(1, 2), min_rolls=3),
        Rules(10, 2, hit_bonus=30, scoring="totals"),
    ],
    ids=repr,
)
def test_with_no_last_round_it_follows_the_cheat_sheet_says_so_and_grades_nothing(opened, rules):
    for at, said in asked(opened(rules), rules, some_positions(rules, 150), first_to=FAR_OFF):
        advice = advise(rules, at.total, at.before, rolls=at.rolls)
        assert (said["stops"], said["equal"], said["chances"]) == (advice.action == "stop", advice.indifferent, None)
        assert said["lines"][0].startswith("By the cheat sheet")
        remarks = [said["onStop"], said["onRoll"]][:: 1 if said["stops"] else -1]
        if advice.indifferent or at.total == rules.target:
            assert remarks == [None, None]
        else:
            assert (remarks[0], remarks[1]["grade"]) == (None, "ungraded")
            assert f"rule of thumb is to {advice.action} on {at.total}" in remarks[1]["words"]


@pytest.mark.parametrize(
    "rules", [Rules(9, 6), Rules(12, 5, hit_bonus=3), Rules(12, 6, faces=(1, 10)), Rules(10, 5, max_rolls=3)], ids=repr
)
def test_under_totals_it_follows_the_card_which_it_shows(opened, rules):
    phone = opened(rules)
    totals = replace(rules, scoring="totals")
    card = fitted_card(totals)
    as_json = {"credit": card.credit, "rows": [row._asdict() for row in card.rows]}
    follower = naive.Match(totals, 4, [as_json] * rules.players)
    bases = set()
    for at, said in asked(phone, totals, some_positions(rules, 300, rounds=3, highest=9), rounds=4):
        bases.add(said["basis"])
        if said["basis"] in ("card", "sheet"):
            assert said["stops"] == follower.stops(at[:3], at.total, at.rolls)
    assert "card" in bases
    assert "the score card" in phone.page.text_content("#card")


def check_sure_advice(phone, rules, positions, play, kinds=None, **ending):
    """Every stop, and all that is said about the match, against the player's shares of it."""
    seen = Counter()
    for at, said in asked(phone, rules, positions, kinds=kinds, **ending):
        if kinds and kinds[(at.round + len(at.before)) % rules.players] != "person":
            continue
        case = (said["basis"], said["stops"], said["lines"][1])
        seen[case] += 1
        if (said["stops"] or said["basis"] == "loses" or said["lines"][1]) and seen[case] <= 40:
            advice = advised(rules, at, play=play, **ending)
            assert not (said["stops"] and advice.stop == 0 < advice.roll), at
            assert said["basis"] != "wins" or advice.stop == 1, at
            sure = {"The match is lost.": 0, "The match is safe: nobody can catch you.": 1}.get(said["lines"][1])
            assert sure is None or advice.stop == advice.roll == sure, at
    assert "loses" in {basis for basis, _, _ in seen}


@pytest.mark.parametrize(
    ("rules", "first_to"),
    [
        *((Rules(**SMALL, ties=ties, hit_bonus=1), 3) for ties in TIES),
        (Rules(**SMALL, players=2, ties="none"), 3),
        (Rules(**SMALL, players=5, scoring="totals"), 5),
        (Rules(**SMALL, scoring="totals", hit_bonus=3), 9),
        (Rules(**SMALL, min_rolls=2, max_rolls=3, ties="none"), 3),
        (Rules(6, 2, faces=(1, 2), dice=2, one_die_from=4, scoring="totals"), 9),
        (Rules(7, 2, faces=(1, 5), max_rolls=3, ties="last"), 3),
        (Rules(9, 2), 3),
        (Rules(9, 2, scoring="totals"), 15),
    ],
    ids=repr,
)
def test_first_to_a_score_no_stop_is_advised_that_surely_loses_what_rolling_could_win(opened, rules, first_to):
    positions = some_positions(rules, 500, rounds=2, highest=first_to - 1)
    check_sure_advice(opened(rules), rules, positions, "sheet", first_to=first_to)


@pytest.mark.parametrize(("rules", "first_to"), [(Rules(9, 2, scoring="totals"), 25), (Rules(9, 2, ties="none"), 3)])
def test_nor_against_a_rival_who_watches_the_score(opened, rules, first_to):
    """`advise` needs a last round for that, so the exact match is cut off at one that is seldom reached."""
    stops = Counter()
    for at, said in asked(opened(rules), rules, some_positions(rules, 2500, 2, first_to - 1), first_to=first_to):
        lead = at.scores[(at.round + len(at.before)) % 2] - max(at.scores)
        if said["stops"] and lead < 0 and stops[lead, len(at.before)] < 2:
            stops[lead, len(at.before)] += 1
            advice = advised(rules, at, first_to=first_to, rounds=7, play="watch")
            assert not advice.stop == 0 < advice.roll, at
    assert len(stops) > 3


@pytest.mark.parametrize(
    ("rules", "ending", "at"),
    [
        (Rules(12, 2, scoring="totals"), {"first_to": 40}, Position(3, (25, 30), (9,), 8, 2)),
        (Rules(12, 5, scoring="totals"), {"rounds": 3}, Position(1, (4, 12, 0, 0, 0), (9, 0, 0, 0), 9, 2)),
    ],
)
def test_nor_one_that_safe_throws_beat_in_a_later_round(opened, rules, ending, at):
    [(_, said)] = asked(opened(), rules, [at], **ending)
    advice = advised(rules, at, **{"rounds": 8} | ending, play="watch")
    assert (advice.stop, advice.action, said["basis"]) == (0, "roll", "loses")


def test_once_somebody_has_the_score_to_play_to_the_last_round_is_solved(opened):
    rules = Rules(12, 3, scoring="totals")
    at = Position(0, (32, 33, 32), (9,), 8, 2)
    [(_, said)] = asked(opened(), rules, [at], first_to=40)
    advice = advised(rules, at, rounds=1)
    assert (said["stop"], said["roll"]) == pytest.approx((float(advice.stop), float(advice.roll)), rel=1e-9)


def test_where_that_round_is_lost_to_best_play_it_still_rolls_for_a_rival_who_may_go_out(opened):
    """One rival has 41, so a stop on 38 loses. The other passes 42 with safe throws, but the cheat sheet risks more."""
    rules = Rules(12, 3, scoring="totals")
    at = Position(0, (32, 30, 39), (9,), 8, 2)
    [(_, said)] = asked(opened(), rules, [at], first_to=40)
    advice = advised(rules, at, first_to=40, play="sheet")
    assert (advise(rules, 8, [9]).action, advice.stop, advice.action) == ("stop", 0, "roll")
    assert (said["chances"][1], said["basis"], said["stops"]) == (0, "loses", False)


def test_nor_against_a_timid_computer_which_is_sure_to_score(opened):
    rules = Rules(9, 2, scoring="totals")
    positions = some_positions(rules, 3000, rounds=2, highest=24)
    check_sure_advice(opened(), rules, positions, ["sheet", "stop:4"], ["person", "timid"], first_to=25)


@pytest.mark.parametrize("rules", [Rules(**SMALL, players=8), Rules(7, 6, faces=(2, 3), scoring="totals")], ids=repr)
def test_nor_at_a_table_too_large_for_the_last_round_but_one(opened, rules):
    positions = some_positions(rules, 150, highest=2 if rules.scoring == "wins" else 11)
    check_sure_advice(opened(rules), rules, positions, "watch", rounds=2)


def test_nor_one_that_a_rival_beats_without_any_risk(opened):
    """On 38, the rival passes 42 with safe throws alone. A 12 would make 46, which is not so easily beaten."""
    rules = Rules(12, 2, scoring="totals")
    [(_, said)] = asked(opened(), rules, [Position(0, (34, 38), (), 8, 2)], first_to=40)
    assert (advise(rules, 8).action, said["stops"]) == ("stop", False)
    assert said["onStop"]["words"] == "Player 1, stopping on 8 let the others make sure of the match."


@pytest.mark.parametrize("rules", [Rules(12, 2), Rules(9, 2, scoring="totals"), Rules(9, 3)], ids=repr)
def test_the_tutor_grades_by_the_share_lost_and_its_figures_are_true(opened, rules):
    positions = some_positions(rules, 150, rounds=2, highest=1 if rules.scoring == "wins" else 9)
    grades = set()
    for at, said in asked(opened(), rules, positions, rounds=2):
        advice = advised(rules, at, rounds=2)
        right, wrong = [said["onStop"], said["onRoll"]][:: 1 if advice.action == "stop" else -1]
        lost = abs(advice.stop - advice.roll)
        if lost < 0.01 or at.total == rules.target:
            assert (right, wrong) == (None, None)
            continue
        assert wrong["grade"] == ("big" if lost >= 0.15 else "middling" if lost >= 0.05 else "small")
        assert f"it was better to {advice.action} on {at.total}" in wrong["words"]
        shown = [float(figure) / 100 for figure in re.findall(r"([\d.]+)%", wrong["words"])]
        assert shown == pytest.approx([float(advice.roll), float(advice.stop)], abs=0.01)
        safe = 6 * (1 - advice.bust)
        assert ("every face was safe" if safe == 6 else f"{safe} of the 6 faces") in wrong["words"].lower()
        by_sheet = advise(rules, at.total, at.before)
        assert right or by_sheet.action == advice.action or by_sheet.indifferent
        grades |= {wrong["grade"], right and right["grade"]}
    assert grades >= {"big", "praise", None}


@pytest.mark.parametrize(
    ("at", "words"),
    [
        (Position(2, (0, 2), (), 5, 1), "The match is lost."),
        (Position(2, (2, 0), (), 5, 1), "The match is safe: nobody can catch you."),
        (Position(2, (1, 1), (), 5, 1), ""),
        (Position(1, (1, 1), (0,), 5, 1), ""),
        (Position(3, (2, 1), (0,), 5, 1), "The match is safe: nobody can catch you."),
    ],
)
def test_it_says_when_a_match_is_lost_or_safe(opened, at, words):
    [(_, said)] = asked(opened(), Rules(12, 2), [at], rounds=max(3, at.round + 1))
    assert said["lines"][1] == words


@pytest.mark.parametrize(
    ("scores", "kinds", "words"),
    [
        ((0, 7), None, "The match is lost, unless the others slip."),
        ((0, 7), ["person", "best"], "The match is lost."),
        ((7, 0), None, "The match is safe, unless you slip."),
    ],
)
def test_or_that_only_a_slip_can_change_that(opened, scores, kinds, words):
    rules = Rules(12, 2, scoring="totals")
    at = Position(0, scores, (), 3, 1)
    [(_, said)] = asked(opened(), rules, [at], rounds=1, kinds=kinds)
    assert said["lines"][1] == words
    assert advised(rules, at, rounds=1).roll == (scores[0] > 0)
