"""Whole matches on the page, tap by tap, against the solver and `score`."""

import csv
import random
from dataclasses import replace

import pytest

from rollorstop import Rules, advise, score
from rollorstop.game.rules import scoring_of
from rollorstop.render.numbers import NumberFormat
from tests import naive

NAMES = ["Ann", "Ben", "Cy", "Dot", "Eve"]
SEEDED = "let seed = 7; Math.random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;"


def play_turn(phone, rules, before, dice):
    """Mostly well, with a reload now and then. Returns the final total."""
    total = rolls = 0
    while total <= rules.target and rolls != rules.max_rolls:
        advice, said = advise(rules, total, before, rolls=rolls), phone.text("call")
        if rules.hit_bonus or rules.scoring == "totals":
            assert "chance" not in said.lower()
            assert "to take it" not in said
        if "for this round" in said or "highest average" in said:
            assert advice.action.upper() in said.split()
            assert all(NumberFormat().aim(value, scoring_of(rules)) in said for value in (advice.stop, advice.roll))
        if dice.random() < 0.08:
            phone.page.reload()
            assert phone.text("call") == said
        if not advice.forced and dice.random() < (0.8 if advice.action == "stop" else 0.15):
            phone.tap("stop")
            return total
        faces = dice.choices(rules.faces, k=1 if rules.one_die_from and total >= rules.one_die_from else rules.dice)
        phone.tap(*faces)
        total, rolls = total + sum(faces), rolls + 1
    assert ("OUT!" in phone.text("call")) == (total > rules.target)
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
        (Rules(9, 4), 4, None),
        (Rules(15, 2, scoring="totals"), 5, None),
        (Rules(21, 2, dice=2, one_die_from=14, hit_bonus=1), None, 4),
        (Rules(9, 3, hit_bonus=5, scoring="totals"), None, 30),
        (Rules(10, 3, min_rolls=3, ties="last"), 3, None),
        (Rules(11, 3, max_rolls=3, ties="none"), None, 2),
        (Rules(12, 2, faces=(1, 10), ties="first"), 3, None),
        (Rules(4, 5, faces=(1, 2, 3), ties="playoff", hit_bonus=2), 3, None),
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
    assert phone.text("headline").endswith("share the win!" if len(winners) > 1 else "wins the match!")
    if rules.ties != "playoff":  # no scoresheet shows a draw
        review = score(rules, phone.saved_csv())
        assert [each.points if rules.scoring == "wins" else each.total for each in review.players] == scores
        assert (review.rounds, review.winners[rules.scoring]) == (played, winners)


@pytest.mark.parametrize(
    "rules", [Rules(10, 3), Rules(9, 2, hit_bonus=1, ties="first"), Rules(12, 2, scoring="totals")], ids=repr
)
def test_the_tutor_finds_the_mistakes_and_costs_that_score_finds(opened, rules):
    """In a match so far from its end that nothing but the round counts."""
    phone, dice = opened(rules).start(NAMES[: rules.players], first_to=9999), random.Random(3)
    for number in range(5):
        play_round(phone, rules, number, dice)
        phone.tap("next")
    phone.tap(1, "menu")
    review = score(rules, phone.saved_csv("save"))
    assert review.rounds == 5
    assert review.mistakes
    for name, found in zip(NAMES, phone.page.evaluate("reviewOf(match, states, session.game.moves)"), strict=False):
        mistakes = [each for each in review.mistakes if each.name == name]
        slips = [(slip["round"] + 1, slip["total"], "stop" if slip["stopped"] else "roll") for slip in found["slips"]]
        assert slips == [(each.round, each.total, each.played) for each in mistakes]
        assert found["cost"] == pytest.approx(float(sum(each.cost for each in mistakes)))


def test_with_advice_hidden_it_speaks_only_after_a_mistake_and_sums_up(opened):
    phone, advice = opened().start(target=9, rounds=1), advise(Rules(9, 2), 4)
    roll, stop = map(NumberFormat().chance, (advice.roll, advice.stop))
    harm = f"stopping on 4 cut the chance to take the round from {roll} to {stop}."
    phone.tap("advice", 1, 3)
    assert phone.text("call") == "Ann No best yet Total 4 Roll or stop?"
    phone.tap("stop")
    assert phone.text("slip") == f"Ann, {harm}"
    phone.tap(6)
    assert phone.text("slip") == ""
    phone.tap("stop")
    assert phone.text("review").endswith("Ben No slip in 1 choice.")
    assert phone.text("review").startswith(
        f"Ann 1 slip in 2 choices, costing {float(advice.roll - advice.stop):.3f} points"
    )


def test_a_stop_that_wins_the_match_is_no_mistake(opened):
    phone = opened().start(target=9, scoring="totals", rounds=1)
    phone.tap(6, 6, "next", 1)
    assert "STOP A stop surely wins the match." in phone.text("call")
    phone.tap("advice", "stop")
    assert (phone.text("slip"), phone.text("headline")) == ("", "Ben wins the match!")


def test_a_child_plays_alone_and_undoes_past_the_computer(opened):
    phone = opened(("--dice=2", "--ties=playoff"), first=SEEDED)
    page = phone.page
    page.clock.install()
    page.clock.pause_at("2100-01-01")
    phone.start(["Kid", "", ""], ["person", "timid", "best"], rounds=3).tap("throw")
    thrown = phone.text("match")
    assert page.locator("#thrown svg").count() == 2
    phone.tap("stop", 6, "throw")
    assert phone.text("call").startswith("Bot 2")
    assert phone.text("total") == ""
    page.clock.run_for(60_000)
    assert page.is_visible("#next") or page.is_visible("#lots")
    phone.tap("undo")
    assert phone.text("match") == thrown
    for _ in range(12):
        phone.tap("throw", "stop", "lots", "next")
        page.clock.run_for(60_000)
    assert page.is_visible("#again")
    assert all(all(line) for line in phone.lines())


def test_names_stay_text_on_the_page_and_in_the_csv(opened):
    names = ["<b>A</b> & {{1}}", "=1+2", 'Jo, "J"', "@home", "-Zoë 李", ""]
    phone = opened().start(names, target=9, rounds=1)
    phone.tap(*[5, "stop"] * 6)
    shown = [*names[:5], "Player 6"]
    assert phone.lines()[0] == shown
    file = phone.saved_csv()
    header, *_ = csv.reader(file.read_text("utf-8-sig").splitlines())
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
