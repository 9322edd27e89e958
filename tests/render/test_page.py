"""The page in a real browser."""

import os
import random
import shutil

import pytest
from playwright.sync_api import sync_playwright

from rollorstop import Rules, advise
from rollorstop.render.numbers import NumberFormat
from tests import naive


@pytest.fixture(scope="module")
def browser():
    chromium = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    if not chromium:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("the browser tests need chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def opened(browser, cli, tmp_path):
    """Opens a page at the width of a phone. It may make no request, and raise no error."""
    trouble, file = [], tmp_path / "sheet.html"

    def open_page(options="", **settings):
        assert cli(f"sheet {options} -o sheet.html").status == 0
        page = browser.new_page(viewport={"width": 360, "height": 740}, **settings)
        page.on("pageerror", lambda error: trouble.append(error))
        page.on("request", lambda request: request.url == file.as_uri() or trouble.append(request.url))
        page.goto(file.as_uri())
        return page

    yield open_page
    for context in browser.contexts:
        context.close()
    assert trouble == []


def tap(page, *taps):
    """Faces by number, and other buttons by id."""
    for each in taps:
        page.dispatch_event(f'[data-face="{each}"]' if isinstance(each, int) else f"#{each}", "click")


def play_turn(page, rules, before, dice):
    """Mostly as advised, comparing each call with `advise`. Returns the final total."""
    total = rolls = 0
    while total <= rules.target and rolls != rules.max_rolls:
        advice, said = advise(rules, total, before, rolls=rolls), page.inner_text("#call")
        assert advice.action.upper() in said.split()
        for action, value in (("stop", advice.stop), ("roll", advice.roll)):
            assert (
                f"If you {action}" not in said
                if value is None
                else f"{action}: {NumberFormat().aim(value, rules.scoring)} " in said
            )
        if not advice.forced and dice.random() < (0.85 if advice.action == "stop" else 0.1):
            tap(page, "next")
            break
        tap(page, *(faces := dice.choices(rules.faces, k=rules.dice)))
        total, rolls = total + sum(faces), rolls + 1
    return total if total <= rules.target else 0


@pytest.mark.parametrize(
    ("options", "rules"),
    [
        ("", Rules(9, 4)),
        ("--dice 2", Rules(26, 2, dice=2)),
        ("--min-rolls 3 --ties last", Rules(10, 3, min_rolls=3, ties="last")),
        ("--max-rolls 3 --ties none", Rules(11, 3, max_rolls=3, ties="none")),
        ("--ties first --faces 1,10 --target 12", Rules(12, 3, faces=(1, 10), ties="first")),
        ("--ties playoff --target 4 --sides 3", Rules(4, 5, faces=(1, 2, 3), ties="playoff")),
        ("--scoring totals", Rules(15, 2, scoring="totals")),
        ("--target 2 --min-rolls 3 --players 1", Rules(2, 1, min_rolls=3)),
    ],
    ids=str,
)
def test_the_page_says_what_advise_says_and_keeps_the_score(opened, options, rules):
    page, dice, scores = opened(options), random.Random(1), [0] * rules.players
    page.select_option("#target", str(rules.target))
    page.select_option("#players", str(rules.players))
    for number in range(4):
        order, finals = [(seat + number) % rules.players for seat in range(rules.players)], []
        for player in order:
            assert page.inner_text("#turn").startswith(f"Player {player + 1} has 0")
            finals.append(play_turn(page, rules, finals, dice))
        points = naive.points(finals, rules.ties)
        if any(0 < point < 1 for point in points):
            page.locator("#draw button").last.click()
            points = naive.points(finals, "last")
        named = [f"Player {player + 1}" in page.inner_text("#action") for player in order]
        assert named == [point == 1 for point in points]
        for player, gain in zip(order, points if rules.scoring == "wins" else finals, strict=True):
            scores[player] += gain
        assert page.locator("#scores td:last-child").all_inner_texts() == [str(scores[player]) for player in order]
        tap(page, "next")


def test_undo_goes_back_through_turns_rounds_and_settings(opened):
    page = opened("--players 2")
    start = page.inner_text("#play")
    tap(page, 6, 6, "next", 6, 6, 6, "next")
    page.select_option("#target", "9")
    tap(page, *["undo"] * 9)
    assert (page.inner_text("#play"), page.input_value("#target")) == (start, "12")


def test_by_keyboard_alone(opened):
    page = opened()
    for key in ["Tab"] * 8 + ["Enter", "Space", "Tab", "Tab", "Enter"]:
        page.keyboard.press(key)
    assert "Player 1 stopped on 12" in page.get_by_role("status").inner_text()
    assert page.get_by_role("button", name="Threw 6").is_visible()


@pytest.mark.parametrize("options", ["", "--target 9-40", "--sides 20 --target 100 --players 2"])
def test_it_fits_a_phone(opened, options):
    page = opened(options)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    boxes = [button.bounding_box() for button in page.locator("button").all()]
    assert min(min(box["width"], box["height"]) for box in boxes) >= 44


def test_without_scripts_or_printed_it_is_the_cheat_sheet(opened, tmp_path):
    printed = opened()
    printed.emulate_media(media="print")
    for page in (printed, opened(java_script_enabled=False)):
        assert "You roll last 4 5 6 7 8 9 10" in " ".join(page.inner_text("body").split())
        assert not page.is_visible("#play")
    assert (tmp_path / "sheet.html").stat().st_size < 300_000


def test_a_title_stays_text(opened):
    page = opened("--title '</script><b>{{ 1 }}'")
    assert page.title() == page.inner_text("h1") == "</script><b>{{ 1 }}"
    assert page.inner_text("#action") == "ROLL"
