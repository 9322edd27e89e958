"""What the page advises beyond its solver's reach, and what its tutor says, against `advise`."""

import re
from dataclasses import replace

import pytest

from rollorstop import Rules, advise
from rollorstop.exact.card import fitted_card
from tests import naive
from tests.page.positions import SMALL, Position, advised, asked, some_positions

FAR_OFF = 9999  # a score to play to, so that no round can decide the match


@pytest.mark.parametrize(
    "rules",
    [
        *(Rules(9, 4, ties=ties) for ties in ("all", "last")),
        Rules(21, 3, dice=2, one_die_from=14, hit_bonus=1, ties="playoff"),
        Rules(12, 3, faces=(1, 10), ties="first"),
        Rules(11, 3, min_rolls=2, max_rolls=4, ties="none"),
        Rules(8, 3, faces=(1, 2), min_rolls=3),
        Rules(10, 2, hit_bonus=30, scoring="totals"),
    ],
    ids=repr,
)
def test_far_from_the_score_to_play_to_it_follows_the_cheat_sheet_says_so_and_grades_nothing(opened, rules):
    for at, said in asked(opened(rules), rules, some_positions(rules, 60), first_to=FAR_OFF):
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
    "rules", [Rules(9, 6), Rules(12, 5, faces=(1, 10)), Rules(7, 5, max_rolls=3, hit_bonus=3)], ids=repr
)
def test_under_totals_it_follows_the_card_which_it_shows(opened, rules):
    phone = opened(rules)
    totals = replace(rules, scoring="totals")
    card = fitted_card(totals)
    as_json = {"credit": card.credit, "rows": [row._asdict() for row in card.rows]}
    follower = naive.Match(totals, 4, [as_json] * rules.players)
    bases = set()
    for at, said in asked(phone, totals, some_positions(rules, 100, rounds=3, highest=9), rounds=4):
        bases.add(said["basis"])
        if said["basis"] in ("card", "sheet"):
            assert said["stops"] == follower.stops(at[:3], at.total, at.rolls)
    assert "card" in bases
    assert "the score card" in phone.page.text_content("#card")


@pytest.mark.parametrize(
    ("rules", "ending", "kinds"),
    [
        *((Rules(**SMALL, ties=ties, hit_bonus=1), {"first_to": 3}, None) for ties in ("all", "first", "playoff")),
        (Rules(**SMALL, players=4, scoring="totals"), {"first_to": 7}, None),
        (Rules(**SMALL, min_rolls=2, max_rolls=3, ties="none"), {"first_to": 3}, None),
        (Rules(6, 2, faces=(1, 2), dice=2, one_die_from=4, scoring="totals"), {"first_to": 9}, None),
        (Rules(12, 3, scoring="totals"), {"first_to": 13}, None),
        (Rules(9, 2, scoring="totals"), {"first_to": 25}, ["person", "timid"]),
        (Rules(**SMALL, players=5), {"rounds": 3}, None),
        (Rules(9, 3, scoring="totals"), {"rounds": 3}, None),
    ],
    ids=repr,
)
def test_beyond_its_reach_what_it_says_of_the_match_is_what_the_whole_solution_says(opened, rules, ending, kinds):
    """These matches are within its reach, which is taken away for the second asking."""
    phone = opened(rules)
    highest = ending.get("first_to", 3 if rules.scoring == "wins" else 15) - 1
    positions = list(some_positions(rules, 200, rounds=2, highest=highest))
    solved = dict(asked(phone, rules, positions, kinds=kinds, **ending))
    phone.page.evaluate("() => { isSolvedAt = () => false }")
    by_round = 0
    for at, said in asked(phone, rules, positions, kinds=kinds, **ending):
        if kinds and kinds[(at.round + len(at.before)) % rules.players] != "person":
            continue
        stop, roll = solved[at]["stop"], solved[at]["roll"]
        assert said["lines"][1] in ("", "The others can make sure of the match.", solved[at]["lines"][1]), at
        if said["basis"] == "round":
            by_round += 1
            assert (stop - roll if said["stops"] else roll - stop) > -1e-4, at  # rivals do not always make sure
            assert said["stop"] != 1 or stop == 1, at
        assert not (said["stops"] and stop == 0 < roll), at
    assert by_round > 5


def test_at_a_large_table_it_sees_a_stop_that_safe_throws_beat_in_a_later_round(opened):
    rules = Rules(12, 5, scoring="totals")
    at = Position(1, (4, 12, 0, 0, 0), (9, 0, 0, 0), 9, 2)
    [(_, said)] = asked(opened(), rules, [at], rounds=3)
    advice = advised(rules, at, rounds=3)
    assert (advice.stop, advice.action, said["stops"]) == (0, "roll", False)
    assert said["lines"][0] == "A stop lets the others make sure of the match."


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
        best = max(at.before, default=0) if rules.scoring == "wins" else 0
        takes_it = rules.scoring == "wins" and len(at.before) + 1 == rules.players and at.total > best
        reasons = {
            f"had {best}, so {at.total} could not take the round": at.total < best and advice.action == "roll",
            f"A stop on {at.total} leaves the match to the others": advice.stop == 0,
            f"A stop on {at.total} makes the match safe": advice.stop == 1,
            f"{at.total} was sure to take the round": takes_it and advice.action == "stop",
            "every face was safe" if safe == 6 else f"{safe} of the 6 faces": True,
        }
        assert next(words for words, holds in reasons.items() if holds) in wrong["words"]
        by_sheet = advise(rules, at.total, at.before)
        assert right or by_sheet.action == advice.action or by_sheet.indifferent
        grades |= {wrong["grade"], right and right["grade"]}
    assert grades >= {"big", "praise", None}


@pytest.mark.parametrize(
    ("ties", "before", "reason"),
    [
        ("all", 11, "Player 1 had 11, so 10 could not take the round."),
        ("first", 10, "Player 1 had 10 too, so 10 could not take the round."),
    ],
)
def test_the_tutor_names_the_total_that_was_to_beat(opened, ties, before, reason):
    rules = Rules(12, 2, ties=ties)
    [(_, said)] = asked(opened(rules), rules, [Position(0, (0, 0), (before,), 10, 2)], rounds=4)
    assert f"it was better to roll on 10. {reason} Chance to win" in said["onStop"]["words"]
