"""Playing against the computer, and with dice on the screen."""

SEEDED = "let seed = 7; Math.random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;"


def test_one_tap_starts_a_game_against_the_computer_in_which_she_cannot_pick_her_dice(opened):
    phone = opened(first=SEEDED).with_clock()
    assert "over 12 is out" in phone.text("how")
    phone.tap("versus", 6)
    phone.page.keyboard.press("6")
    assert (phone.lines()[:2], phone.page.is_visible("#faces")) == ([["Player 1", "Bot 2"], ["…", ""]], False)
    totals = set()
    for _ in range(10):
        phone.tap("throw")
        totals.add(phone.text("total"))
        phone.tap("undo")
    assert len(totals) == 1
    phone.tap("throw", "menu", "setup [value=real]", "back")
    assert "need a new game" in phone.text("question")


def test_a_bump_on_the_screens_dice_is_asked_about_and_can_be_taken_back_until_one_is_thrown(opened):
    phone = opened().start()
    phone.tap(6, "menu", "setup [value=screen]", "back")
    assert phone.page.get_by_role("dialog", name="Throw on the screen from now on?").is_visible()
    for taps, is_real in [
        (["real-dice"], True),
        (["menu", "setup [value=screen]", "start", "keep"], True),
        (["menu", "setup [value=screen]", "back", "screen-dice"], False),
        (["stop", "menu", "setup [value=real]", "back"], True),
        (["menu", "setup [value=screen]", "back", "screen-dice", "throw", "undo"], False),
        (["menu", "setup [value=real]", "back", "keep"], False),
    ]:
        phone.tap(*taps)
        phone.reload()
        assert (phone.page.is_visible("#faces"), phone.lines()[1][0]) == (is_real, "6")


def test_with_real_dice_there_is_none_to_throw_on_the_screen(opened):
    phone = opened().start()
    phone.tap("throw")
    assert (phone.text("total"), phone.page.is_visible("#throw")) == ("", False)


def test_a_computer_shows_its_dice_and_its_stop_and_can_be_paused(opened):
    phone = opened(first=SEEDED).with_clock().start(["", "Kid"], ["timid", "person"])
    page = phone.page
    page.clock.run_for(1300)
    phone.tap("pause")
    waiting = phone.text("match")
    assert phone.text("call").endswith("Paused The computer waits.")
    page.clock.run_for(60_000)
    assert (phone.text("match"), phone.text("pause")) == (waiting, "Go on")
    phone.tap("pause")
    while phone.text("action") != "STOP":
        page.clock.run_for(100)
    total = phone.text("total")
    dice = [die.get_attribute("aria-label") for die in page.locator("#thrown svg").all()]
    assert (phone.text("headline"), sum(map(int, dice))) == (f"The computer stops on {total}", int(total))
    page.clock.run_for(2100)
    assert phone.text("before") == f"Bot 1 stopped on {total}."
    assert [die.get_attribute("aria-label") for die in page.locator("#before svg").all()] == dice


def test_when_a_computer_goes_out_the_panel_is_no_alarm(opened):
    phone = opened(("--target=3", "--faces=1,9"), first=SEEDED).with_clock().start(["Kid", ""], ["person", "good"])
    phone.tap(1, 1, 1)
    phone.page.clock.run_for(60_000)
    assert (phone.text("action"), phone.text("headline")) == ("OUT!", "Kid takes the round")
    assert phone.page.get_attribute("#panel", "class") == "result"


def test_a_child_plays_alone_and_undoes_past_the_computer(opened):
    phone = opened(("--dice=2", "--ties=playoff"), first=SEEDED).with_clock()
    page = phone.page
    phone.start(["Kid", "", ""], ["person", "timid", "best"], rounds=3, dice="screen").tap("throw")
    thrown = phone.text("match")
    assert page.locator("#thrown svg").count() == 2
    phone.tap("stop", "throw")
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


def test_what_was_played_with_other_computers_at_the_table_is_not_judged(opened):
    phone = opened(first=SEEDED).with_clock().start(kinds=["person", "timid"], rounds=2)
    phone.tap(2, "stop")
    phone.page.clock.run_for(60_000)
    phone.tap("next", "menu")
    phone.page.select_option("#kind-1", "person")
    phone.tap("back", 6, 5, "stop", 6, 6)
    assert phone.text("review").startswith(
        "The length or the computers changed in round 2, so this review starts there."
    )
    assert "Round 1" not in phone.text("review")
