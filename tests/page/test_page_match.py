"""Whole matches on the page, tap by tap, against the solver and `score`."""

import csv
import random
import re
from dataclasses import replace

import pytest

from rollorstop import Rules, advise, score, solve_match
from tests import naive

NAMES = ["Ann", "Ben", "Cy", "Dot", "Eve"]


def play_turn(phone, rules, before, dice):
    """Mostly well, with a reload now and then. Returns the final total."""
    total = rolls = 0
    while total <= rules.target and rolls != rules.max_rolls:
        advice = advise(rules, total, before, rolls=rolls)
        if total == rules.target and not advice.forced:  # the page has stopped unasked
            return total
        said = phone.text("call")
        if "By the cheat sheet" in said:
            assert advice.action.upper() in said.split()
        if dice.random() < 0.05:
            phone.reload()
            assert phone.text("call") == said
        if not advice.forced and dice.random() < (0.8 if advice.action == "stop" else 0.15):
            phone.tap("stop")
            return total
        faces = dice.choices(rules.faces, k=1 if rules.one_die_from and total >= rules.one_die_from else rules.dice)
        phone.tap(*faces)
        total, rolls = total + sum(faces), rolls + 1
    assert bool(re.search("OUT!|Last turn: .* went out", phone.text("call"))) == (total > rules.target)
    if len(before) + 1 < rules.players:
        phone.tap("next")
    return total if total <= rules.target else 0


def play_round(phone, rules, number, dice):
    """Returns what each player gains. The last of those who tie wins any draw."""
    order, finals = [(seat + number) % rules.players for seat in range(rules.players)], []
    for player in order:
        assert phone.text("who") == NAMES[player]
        finals.append(play_turn(phone, rules, finals, dice))
    draws = naive.scored(rules, finals)
    if len(draws) > 1:
        phone.tap("tied :last-child")
    gains = dict(zip(order, draws[-1][1], strict=True))
    for player, final in zip(order, finals, strict=True):
        cell = phone.lines()[1 + number][player]
        assert cell.startswith(str(final or "out"))
        assert ("★" in cell) == (rules.scoring == "wins" and gains[player] > 0)
    return [gains[player] for player in range(rules.players)]


@pytest.mark.parametrize(
    ("rules", "rounds", "first_to"),
    [
        (Rules(9, 4), 2, None),
        (Rules(15, 2, scoring="totals"), 3, None),
        (Rules(21, 2, dice=2, one_die_from=14, hit_bonus=1), None, 3),
        (Rules(9, 3, hit_bonus=5, scoring="totals"), None, 15),
        (Rules(10, 3, min_rolls=3, ties="last"), 2, None),
        (Rules(11, 3, max_rolls=3, ties="none"), None, 2),
        (Rules(12, 2, faces=(1, 10), ties="first"), 3, None),
        (Rules(4, 5, faces=(1, 2, 3), ties="playoff", hit_bonus=2), 2, None),
        (Rules(4, 3, faces=(2, 2, 3), ties="playoff", scoring="totals"), 3, None),
        (Rules(2, 1, min_rolls=3), 2, None),
    ],
    ids=repr,
)
def test_a_match_with_reloads_is_scored_by_the_rules_and_as_score_does(opened, rules, rounds, first_to):
    names, dice, scores, played = NAMES[: rules.players], random.Random(2), [0] * rules.players, 0
    phone = opened(replace(rules, scoring="wins"))
    phone.start(names, scoring=rules.scoring, rounds=rounds, first_to=first_to)
    while played != rounds and not (first_to and max(scores) >= first_to):
        phone.tap(*["next"] * bool(played))
        scores = list(map(sum, zip(scores, play_round(phone, rules, played, dice), strict=True)))
        played += 1
        assert (phone.lines()[0], phone.lines()[-1]) == (names, list(map(str, scores)))
        assert rules.scoring == "wins" or not any(word in phone.text("match") for word in ("take", "Best"))
    winners = tuple(name for name, each in zip(names, scores, strict=True) if each == max(scores))
    assert tuple(name for name in names if name in phone.text("headline")) == winners
    ending = "share the win!" if len(winners) > 1 else "wins the match!"
    assert phone.text("headline").endswith(ending if rules.players > 1 else "ends with 0 points")
    review = score(None, phone.saved_csv())
    assert (review.rules, list(review.scores[-1]), review.over) == (rules, scores, True)
    assert (review.rounds, review.winners[rules.scoring]) == (played, winners)


@pytest.mark.parametrize(
    "rules", [Rules(10, 3), Rules(9, 2, hit_bonus=1, ties="first"), Rules(12, 2, scoring="totals")], ids=repr
)
def test_the_end_lists_every_slip_that_score_finds_but_the_tiny_ones(opened, rules):
    phone = opened(rules).start(NAMES[: rules.players], rounds=4)
    dice = random.Random(5)
    for number in range(4):
        phone.tap(*["next"] * bool(number))
        play_round(phone, rules, number, dice)
    mistakes = [each for each in score(rules, phone.saved_csv(), play="watch").mistakes if each.cost >= 0.01]
    assert mistakes
    for name, item in zip(NAMES, phone.page.locator("#review > li").all(), strict=False):
        own = [(each.round, each.played, each.total) for each in mistakes if each.name == name]
        listed = re.findall(r"Round (\d+), .*? better to (\w+) on (\d+)", item.inner_text())
        assert listed == [(str(at), "roll" if played == "stop" else "stop", str(total)) for at, played, total in own]
        assert item.inner_text().startswith(f"{name} {len(own) or 'No'} slip")


def test_with_advice_hidden_the_tutor_speaks_after_a_slip_or_a_hard_right_choice(opened):
    phone = opened().start(target=12, rounds=2)
    phone.tap("advice", 5, 5, "stop", 5, 5, "stop", "next", 4, 3)
    assert phone.text("call") == "Ben No best yet Total 7 Roll or stop?"
    phone.tap("stop")
    assert phone.text("slip").startswith(
        "Ben, a big slip: it was better to roll on 7, where 5 of the 6 faces were safe."
    )
    phone.tap(4, 3)
    assert phone.text("slip") == ""
    phone.tap(1)
    assert phone.text("slip").startswith("Well done, Ann! That was a hard one: rolling on 7 was right")
    phone.tap("stop")
    assert phone.text("headline") == "Ann wins the match!"
    assert phone.page.is_visible("#celebration")
    assert "Ben 1 slip in" in phone.text("review")


def test_the_last_screen_keeps_the_last_turn_apart_from_the_winner(opened):
    phone = opened().start(rounds=1)
    phone.tap(6, 4, "stop", 6, 3, 6)
    assert phone.text("call") == (
        "Ann wins the match! Winning score: 1 point. Ann takes the last round. Last turn: Ben went out."
    )


@pytest.mark.parametrize(
    ("ending", "button", "progress"),
    [
        ({"rounds": 1}, "One more round", "Round 2 of 2 Target 12"),
        ({"first_to": 1}, "Play on to 2", "Round 2 Target 12, first to 2"),
    ],
)
def test_a_level_match_gets_a_deciding_round_which_is_a_move_like_any_other(opened, ending, button, progress):
    phone = opened().start(**ending)
    phone.tap(5, "stop", 5, "stop")
    level = phone.text("match")
    slips = phone.page.locator("#review ul li").all_inner_texts()
    assert (phone.text("decide"), len(slips)) == (button, 2)
    phone.tap("decide", "undo")
    assert phone.text("match") == level
    phone.tap("decide")
    phone.reload()
    assert (f"{phone.text('round')} {phone.text('goal')}", phone.lines()[-1]) == (progress, ["1", "1"])
    phone.tap(6, 4, "stop", 6, 3, 6)
    assert (phone.text("headline"), phone.page.is_visible("#decide")) == ("Ben wins the match!", False)
    assert phone.page.locator("#review ul li").all_inner_texts() == slips
    assert score(None, phone.saved_csv()).winners["wins"] == ("Ben",)
    phone.tap("again")
    assert phone.page.input_value("#length") == "1"


def test_the_chances_swing_with_every_throw(opened):
    phone = opened().start(target=9, rounds=2)
    assert phone.chances() == [f"{float(share):.0%}" for share in solve_match(Rules(9, 2), 2).shares]
    phone.tap(6, 2)
    stop = float(advise(Rules(9, 2), 8, rounds=2).stop)
    assert phone.chances() == [f"{stop:.0%}", f"{1 - stop:.0%}"]
    phone.tap("stop", 6, 6, "next", 6, 6, "next", 1)
    assert phone.chances() == ["100%", "0%"]


def test_beyond_its_reach_it_says_from_when_it_has_chances(opened):
    phone = opened().start([*NAMES, "Flo"], scoring="totals", rounds=2)
    assert phone.chances() == ["Chances to win from round 2"]
    phone.tap(*[5, "stop"] * 6)
    assert len(phone.chances()) == 6
    phone.tap("next", *[6, 5, "stop"] * 6)
    assert "1 earlier choice could not be graded. Round 1, the score card's rule of thumb" in phone.text("review")


def test_taps_are_answered_while_it_solves(opened):
    phone = opened().with_clock()
    page = phone.page
    phone.tap("setup [value=totals]")
    page.evaluate("""byId("start").click(); document.querySelector('[data-face="5"]').click()""")
    assert (phone.text("total"), phone.text("action"), phone.chances()) == ("5", "", ["Working out the chances…"])
    page.clock.run_for(10_000)
    assert (phone.text("action"), len(phone.chances())) == ("ROLL", 3)


def test_it_works_ahead_while_the_form_is_open(opened):
    phone = opened().with_clock()
    page = phone.page
    phone.tap("setup [value=totals]")
    page.clock.run_for(10_000)
    page.fill("#name-0", "Ann")
    assert page.evaluate('byId("start").click(), analysis.chances.length') == 3


def test_on_the_target_it_does_not_ask(opened):
    phone = opened().start(target=9)
    phone.tap("advice", 5, 4)
    assert (phone.text("who"), phone.text("before"), phone.lines()[1]) == ("Ben", "Ann hit the target!", ["9", "…"])
    phone.tap("undo")
    assert (phone.text("who"), phone.text("total")) == ("Ann", "5")


def test_names_stay_text_on_the_page_and_in_the_csv(opened):
    names = ["<b>A</b> & {{1}}", "=1+2", 'Jo, "J"', "@home", "-Zoë 李", ""]
    phone = opened().start(names, target=9, rounds=1)
    phone.tap(*[5, "stop"] * 6)
    shown = [*names[:5], "Player 6"]
    assert phone.lines()[0] == shown
    file = phone.saved_csv()
    _, header, *_ = csv.reader(file.read_text("utf-8-sig").splitlines())
    assert not any(cell.startswith(tuple("=+-@")) for cell in header)
    assert [player.name for player in score(Rules(9, 6), file).players] == shown


def test_a_title_stays_text(opened):
    phone = opened(("--title", "</script><b>{{ 1 }}", "--target=9"))
    assert phone.page.title() == phone.page.inner_text("h1") == "</script><b>{{ 1 }}"
    assert phone.start().text("headline") == "Your turn"


@pytest.mark.parametrize(
    ("game", "setup", "problem"),
    [
        ((), {"names": ["Ann", " ann "]}, "Two players are called ann"),
        ((), {"names": ["Ann", "7"]}, "7 would look like a score"),
        ((), {"rounds": 1001}, "a whole number from 1 to 1,000."),
        ((), {"rounds": 2.5}, "a whole number"),
        (Rules(2, 1, min_rolls=3), {"names": ["Ann"], "first_to": 3}, "Nobody ever scores"),
    ],
)
def test_a_setup_that_cannot_be_played_is_refused(opened, game, setup, problem):
    phone = opened(game).start(**setup)
    assert problem in phone.text("problem")
    assert not phone.page.is_visible("#match")


def test_a_file_for_totals_offers_that_alone(opened):
    page = opened(("--scoring=totals",)).page
    assert page.get_by_role("radiogroup", name="Scoring").get_by_role("radio").is_checked()


def test_owed_throws_and_half_a_throw_are_shown(opened):
    phone = opened(("--dice=2", "--min-rolls=3", "--target=30", "--players=2")).start()
    phone.tap(4)
    assert phone.page.locator("#thrown").get_by_role("img", name="4").is_visible()
    assert phone.text("prompt") == "Tap die 2 of 2"
    phone.tap(1, "stop")
    assert "You owe 2 more throws." in phone.text("call")
    phone.tap(1, 1)
    assert "You owe 1 more throw." in phone.text("call")
