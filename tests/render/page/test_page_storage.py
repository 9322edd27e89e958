"""Nothing is lost."""

import pytest

A_ROUND_AND_A_HALF = (6, 4, "stop", 6, 5, 6, "next", 5)
BLOCKED = "Object.defineProperty(window, 'localStorage', { get() { throw new DOMException('no', 'SecurityError') } })"
FULL = "Storage.prototype.setItem = () => { throw new DOMException('full', 'QuotaExceededError') }"


def test_the_game_and_its_undo_outlast_reload_back_and_closing(opened, made):
    phone = opened().start(target=11)
    screens = []
    for each in A_ROUND_AND_A_HALF:
        screens.append(phone.text("play"))
        phone.tap(each)
    shown = phone.text("play")
    phone.page.reload()
    phone.page.goto(made(("--target=9",)).as_uri())
    assert not phone.page.is_visible("#match")  # a file for other rules has its own game
    phone.start().tap(1)
    phone.page.go_back()
    assert phone.text("play") == shown
    context = phone.page.context
    phone.page.close()
    phone = opened(context=context)
    assert phone.text("play") == shown
    for screen in reversed(screens):
        phone.tap("undo")
        assert phone.text("play") == screen


def test_the_form_outlasts_a_reload(opened):
    page = opened().page
    page.fill("#name-1", "Ben")
    page.select_option("#target", "15")
    page.reload()
    assert (page.input_value("#name-1"), page.input_value("#target")) == ("Ben", "15")


def test_a_second_tab_keeps_up(opened):
    one = opened().start()
    other = opened(context=one.page.context)
    other.tap(6, 4, "stop")
    one.page.get_by_text("Ann ended on 10.").wait_for()
    one.tap(3)
    assert one.lines()[1] == ["10", "3"]


@pytest.mark.parametrize("first", [BLOCKED, FULL], ids=["blocked", "full"])
def test_without_storage_it_plays_and_says_so(opened, first):
    phone = opened(first=first).start()
    phone.tap(*A_ROUND_AND_A_HALF)
    assert phone.lines()[1] == ["10★", "out"]
    assert "cannot save" in phone.text("notice")


@pytest.mark.parametrize(
    ("old", "new", "first_line"),
    [
        ('{"game"', "{game", None),
        ('"target":12', '"target":99', None),
        ('"kind":"person"', '"kind":null', None),
        ('"players":[', '"players":[null,', None),
        ('{"next":true}', "null", ["10★", "out"]),
        ('{"stop":true}', '{"faces":[7]}', ["10", ""]),
    ],
)
def test_of_a_damaged_game_it_keeps_what_is_sound_and_says_so(opened, old, new, first_line):
    phone = opened().start()
    phone.tap(*A_ROUND_AND_A_HALF)
    phone.page.evaluate("([a, b]) => localStorage.setItem(STORAGE_KEY, savedText().replace(a, b))", [old, new])
    phone.page.reload()
    assert "damaged" in phone.text("notice")
    assert phone.lines()[1] == first_line if first_line else phone.start().text("headline") == "Your turn"


def test_a_change_of_the_game_asks_first_and_can_be_undone(opened):
    phone = opened().start()
    phone.tap(*A_ROUND_AND_A_HALF)
    shown = phone.text("play")
    for way_out, answer in [("back", "keep"), ("start", "keep"), ("back", "restart")]:
        assert phone.text("play") == shown
        phone.tap("menu")
        phone.page.select_option("#target", "9")
        phone.tap(way_out)
        assert phone.page.get_by_role("dialog").is_visible()
        phone.tap(answer)
    assert (phone.text("goal"), phone.lines()[-1]) == ("Target 9", ["0", "0"])
    phone.page.reload()
    phone.tap("undo")
    assert phone.text("play") == shown


def test_a_new_name_keeps_the_score(opened):
    phone = opened().start()
    phone.tap(*A_ROUND_AND_A_HALF, "menu")
    phone.page.fill("#name-0", "Annie")
    phone.tap("back")
    assert phone.lines()[:2] == [["Annie", "Ben"], ["10★", "out"]]
