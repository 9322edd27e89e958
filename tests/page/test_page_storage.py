"""Nothing is lost."""

import json
from pathlib import Path

import pytest

from rollorstop import Rules

STORED = Path(__file__).parents[1] / "promises" / "stored"
A_ROUND_AND_A_HALF = (6, 4, "stop", 6, 5, 6, "next", 5)
BLOCKED = "Object.defineProperty(window, 'localStorage', { get() { throw new DOMException('no', 'SecurityError') } })"
FULL = "Storage.prototype.setItem = () => { throw new DOMException('full', 'QuotaExceededError') }"
COUNT_WRITES = "window.writes = 0; Storage.prototype.setItem = () => { window.writes += 1 }"


def test_the_game_and_its_undo_outlast_reload_back_and_closing(opened, made):
    phone = opened().start(target=13, rounds=2)
    screens = []
    for each in A_ROUND_AND_A_HALF:
        screens.append(phone.text("play"))
        phone.tap(each)
    shown = phone.text("play")
    phone.page.reload()
    phone.page.goto(made(("--ties=first",)).as_uri())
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
    one.page.get_by_text("Ann stopped on 10.").wait_for()
    one.tap(3)
    assert one.lines()[1] == ["10", "3"]


def test_a_tab_that_only_looks_on_never_writes_over_the_one_in_play(opened):
    playing = opened().start()
    looking = opened(first=COUNT_WRITES, context=playing.page.context)
    playing.tap(6, 4, "stop")
    looking.page.get_by_text("Ann stopped on 10.").wait_for()
    assert looking.page.evaluate("writes") == 0
    looking.tap(3)
    assert looking.page.evaluate("writes") == 1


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
        ('"target":12', '"target":"x"', None),
        ('"kind":"person"', '"kind":null', None),
        ('"players":[', '"players":[null,', None),
        ('{"next":true}', "null", ["10★", "out"]),
        ('{"stop":true}', '{"faces":[7]}', ["10", ""]),
    ],
)
def test_of_a_damaged_game_it_keeps_what_is_sound_and_says_so(opened, old, new, first_line):
    phone = opened().start()
    phone.tap(*A_ROUND_AND_A_HALF)
    phone.page.evaluate(
        "([a, b]) => localStorage.setItem(STORAGE_KEY, localStorage[STORAGE_KEY].replace(a, b))", [old, new]
    )
    phone.page.reload()
    assert "damaged" in phone.text("notice")
    assert phone.lines()[1] == first_line if first_line else phone.start().text("headline") == "Your turn"


def test_a_change_of_the_game_asks_first_and_keeps_the_old_one(opened):
    phone = opened().start()
    phone.tap(*A_ROUND_AND_A_HALF)
    shown = phone.text("play")
    for way_out, answer in [("back", "keep"), ("start", "keep"), ("versus", "keep"), ("back", "restart")]:
        assert phone.text("play") == shown
        phone.tap("menu")
        phone.page.select_option("#target", "9")
        phone.tap(way_out)
        assert phone.page.get_by_role("dialog").is_visible()
        phone.tap(answer)
    assert (phone.text("goal"), phone.lines()[-1]) == ("Target 9", ["0", "0"])
    phone.reload()
    phone.tap("menu", "games button")
    assert phone.text("play") == shown


def test_undo_stays_within_a_game_and_false_starts_push_out_only_their_like(opened):
    phone = opened(locale="en-GB", timezone_id="UTC").with_clock().start(rounds=2)
    phone.tap(*A_ROUND_AND_A_HALF, "menu", "start", "restart")
    for number in range(12):
        phone.tap(1, "menu")
        phone.page.fill("#name-0", f"Ann {number + 1}")
        phone.tap("start", "restart", "undo", "undo")
        assert phone.lines()[:2] == [[f"Ann {number + 1}", "Ben"], ["…", ""]]
    phone.tap(2, "menu", "earlier summary")
    games = phone.page.locator("#games button").all_inner_texts()
    kept = [*(f"Ann {number} 0, Ben 0\nRound 1" for number in range(11, 1, -1)), "Ann 1, Ben 0\nRound 2"]
    assert games == [f"{each} of 2. Target 12.\n1 Jan 2100, 00:00" for each in kept]
    phone.tap("games button:nth-child(10)")
    assert phone.lines()[:2] == [["Ann 2", "Ben"], ["1", ""]]
    phone.tap("menu", "games button")
    assert phone.lines()[:2] == [["Ann 12", "Ben"], ["2", ""]]


@pytest.mark.parametrize(
    ("removed", "names"),
    [(0, ["Ben", "Cy", "Ann"]), (0, ["Ben", "Cy", ""]), (2, ["Ann", "Ben", "Dot"]), (None, ["Ben", "Ann", "Cy"])],
)
def test_no_score_passes_to_somebody_else(opened, removed, names):
    phone = opened().start(["Ann", "Ben", "Cy"])
    phone.tap(6, 4, "stop", 5, "stop", 4, "stop")
    before = phone.lines()
    phone.tap("menu", *[f'players [data-remove="{removed}"]', "add"] * (removed is not None))
    for player, name in enumerate(names):
        phone.page.fill(f"#name-{player}", name)
    phone.tap("back")
    assert phone.text("question") == "These changes need a new game. Start one?"
    phone.tap("keep")
    assert phone.lines() == before


def test_play_on_takes_any_length_under_which_all_was_played_and_asks_before_any_other(opened):
    phone = opened().start(rounds=2)
    phone.tap(*A_ROUND_AND_A_HALF, "stop", 4, "stop")
    for length, asks, progress in [(1, True, "Round 2 of 2"), (4, False, "Round 2 of 4"), (2, False, "Round 2 of 2")]:
        phone.tap("menu")
        phone.page.fill("#length", str(length))
        phone.tap("back")
        assert phone.page.get_by_role("dialog").is_visible() == asks
        phone.tap(*["keep"] * asks)
        assert (phone.text("round"), phone.lines()[-1]) == (progress, ["1", "1"])


def test_pages_for_other_targets_and_tables_share_the_games_and_keep_those_that_they_cannot_open(opened, made):
    phone = opened().start(target=9)
    phone.tap(5, "menu")
    phone.start(["Kim", "Lou", "Mo"], target=12).tap("restart", 6, 4, "stop")
    shown = phone.text("match")
    phone.page.goto(made(("--target=9", "--players=2")).as_uri())
    needs = "It opens on a page for target 12, 3 players and rounds won."
    assert phone.text("notice") == f"The last game is kept under Earlier games. {needs}"
    assert phone.page.text_content("#games div").startswith(f"Kim, Lou and Mo{needs}")
    phone.page.fill("#name-0", "Jo")
    phone.page.go_back()
    phone.reload()
    phone.tap("cancel")
    assert phone.text("match") == shown
    phone.page.go_forward()
    phone.tap("games button", 3)
    assert phone.lines()[:2] == [["Ann", "Ben"], ["8", ""]]
    phone.page.goto(made().as_uri())
    phone.tap("menu", "games button")
    assert phone.text("match") == shown


def test_cancel_leaves_the_game_as_it_was(opened):
    phone = opened().start(["Ann", "Ben", "Cy"])
    phone.tap(6, 4, "stop")
    shown = phone.text("play")
    phone.tap("menu", "players [data-remove]", "setup [value=totals]")
    phone.page.fill("#name-0", "7")
    phone.tap("cancel")
    assert phone.text("play") == shown


def test_each_ending_keeps_its_length(opened):
    phone = opened()
    page = phone.page
    page.fill("#length", "9")
    phone.tap("setup [value=firstTo]")
    assert page.input_value("#length") == "3"
    page.fill("#length", "5")
    for ending, length in [("rounds", "9"), ("firstTo", "5"), ("rounds", "9")]:
        phone.tap(f"setup [value={ending}]")
        assert page.input_value("#length") == length
    page.fill("#length", "6")  # which three players would have got anyway
    phone.tap("add")
    assert page.input_value("#length") == "6"


def test_a_page_of_version_1_beside_this_one_costs_neither_a_game(opened):
    [stored, *_] = json.loads((STORED / "page-version-1.json").read_bytes())
    phone = opened().start(["Kim", "Lou"])
    phone.tap(5)
    phone.page.evaluate("(stored) => Object.assign(localStorage, stored)", stored["storage"])
    for _ in range(2):
        phone.reload()
        assert (phone.text("notice"), phone.lines()) == ("", stored["scoresheets"][0])
    assert [each.split()[0] for each in phone.page.locator("#games button").all_text_contents()] == ["Zoë", "Kim"]
    assert stored["storage"].items() <= phone.page.evaluate("({ ...localStorage })").items()


@pytest.mark.parametrize(
    "stored", [each for file in STORED.glob("page-version-*") for each in json.loads(file.read_bytes())]
)
def test_what_a_released_page_stored_opens_whole(opened, stored):
    phone = opened(tuple(stored["options"]))
    phone.page.evaluate("(stored) => Object.assign(localStorage, stored)", stored["storage"])
    phone.reload()
    assert phone.text("notice") == ""
    [before] = map(json.loads, stored["storage"].values())
    assert phone.page.evaluate("session.advised") == before["advised"]
    if before["draft"]:
        assert phone.page.input_value("#name-0") == before["draft"]["players"][0]["name"]
        phone.tap("cancel")
    for scoresheet in stored["scoresheets"]:
        assert phone.lines() == scoresheet
        phone.tap(*["menu", "games button"] * (len(stored["scoresheets"]) > 1))


def test_a_former_pages_stale_copy_of_a_game_neither_takes_the_table_nor_is_listed(opened):
    [(key, text)] = json.loads((STORED / "page-version-2.json").read_bytes())[0]["storage"].items()
    phone = opened().with_clock()
    store = "([key, text]) => localStorage.setItem(key, text)"
    phone.page.evaluate(store, [key, text])
    phone.reload()
    phone.tap("cancel", "pause")
    phone.page.clock.run_for(60_000)
    shown = phone.lines()
    phone.page.evaluate(store, [key, text.replace("Annie", "Anna")])
    phone.reload()
    assert (phone.lines(), shown[1], phone.page.locator("#games button").count()) == (shown, ["5", "10★"], 1)


def test_the_games_of_former_pages_with_the_same_house_rules_are_taken_over_once(opened):
    released = [each for name in ("1", "2") for each in json.loads((STORED / f"page-version-{name}.json").read_bytes())]
    phone = opened()
    for stored in released:
        phone.page.evaluate("(stored) => Object.assign(localStorage, stored)", stored["storage"])
    plain = [each for each in released if each["options"] in ([], ["--target=9", "--players=2"])]
    games = "[session.game, ...session.earlier].map(({ setup }) => namesOf(setup))"
    for _ in range(2):
        phone.reload()
        phone.tap("advice")
        found = phone.page.evaluate(games)
        assert sorted(found) == sorted(lines[0] for each in plain for lines in each["scoresheets"])
    assert (len(plain), found[0]) == (3, ["Ann", "Bot 2"])


@pytest.mark.parametrize(
    "way_out", [["back"], ["start", "keep"], ["setup [value=totals]", "back", "keep"], ["add", "versus", "keep"]]
)
def test_a_new_name_keeps_the_score(opened, way_out):
    phone = opened().start()
    phone.tap(*A_ROUND_AND_A_HALF, "menu")
    phone.page.fill("#name-0", "Annie")
    phone.tap(*way_out)
    assert phone.lines()[:2] == [["Annie", "Ben"], ["10★", "out"]]


@pytest.mark.parametrize(
    ("options", "key", "former"),
    [("", "e1b51e48aec0e392", "2b6781b0"), ("--dice 2 --ties playoff --players 3", "36c426a9e88a7170", "83fbbf3e")],
)
def test_the_key_of_stored_games_does_not_depend_on_a_repr(cli, monkeypatch, options, key, former):
    monkeypatch.setattr(Rules, "__repr__", object.__repr__)
    page = cli(f"sheet {options} --format html").out
    assert (f'"houseRules":"{key}"' in page, f'"{former}"]' in page) == (True, True)
