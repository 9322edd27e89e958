"""The page under a finger, a keyboard and a printer."""

import io
import re
from importlib.resources import files

import pytest
from pypdf import PdfReader

LONG_NAMES = ["Wolfeschlegelstein", "Grandma Josephine", "Cy", "", "Bartholomew", "Mo"]
OUTSIDE = """() => [...document.querySelectorAll("#play :is(button, select, input, p)")]
  .filter((each) => each.offsetParent && each.getBoundingClientRect().right > innerWidth).map((each) => each.id)"""
BELOW_THE_SCREEN = """() => [...document.querySelectorAll("#match button")]
  .filter((each) => each.offsetParent && each.getBoundingClientRect().bottom > innerHeight).map((each) => each.id)"""
SHOWS_TOTAL = "byId('hand').getBoundingClientRect().bottom <= byId('call').getBoundingClientRect().bottom"
CUT = """(selector) => [...document.querySelectorAll(selector)]
  .filter((each) => each.scrollWidth > each.clientWidth).map((each) => each.textContent)"""


def double_tap(phone, selector):
    box = phone.page.locator(selector).bounding_box()
    phone.page.mouse.dblclick(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def test_a_double_tap_does_no_more_than_one(opened):
    phone = opened(("--ties=playoff", "--target=9")).start(rounds=2)
    phone.tap(6)
    double_tap(phone, '[data-face="6"]')
    assert "Ann Total 12 OUT!" in phone.text("call")
    assert phone.page.get_attribute("#panel", "class") == "out"
    double_tap(phone, "#next")
    assert phone.lines()[1] == ["out", "…"]
    phone.tap("menu", "setup [value=screen]", "back", "screen-dice")
    double_tap(phone, "#throw")
    assert phone.page.locator("#thrown svg").count() == 1
    double_tap(phone, "#stop")
    assert phone.text("headline") == "Ben takes the round"
    phone.tap("menu", "setup [value=real]", "start", "restart", 6, "stop", 5, "stop", "next", 6, "stop", 6, "stop")
    double_tap(phone, "#lots")
    assert "wins the match" in phone.text("headline") or "share the win" in phone.text("headline")
    assert phone.page.is_visible("#again")


def test_nor_does_it_throw_for_the_next_player(opened):
    phone = opened().start(target=12)
    phone.tap(6)
    double_tap(phone, '[data-face="6"]')
    assert phone.lines()[1] == ["12", "…"]


def test_nor_does_it_change_the_form_that_it_opens(opened):
    """A tap goes to each place of the form in turn, as the second half of a double tap on New game."""
    phone = opened().start(rounds=1)
    phone.tap(5, "stop", 4, "stop")
    page = phone.page
    for control in ("[value=totals]", "[value=firstTo]", "[value=screen]", "#add", "#target", "#name-1"):
        phone.tap("again")
        box = page.locator(control).bounding_box()
        draft = page.evaluate("session.draft")
        phone.tap("cancel")
        page.add_style_tag(content=f"#again {{ position: fixed; z-index: 2; left: {box['x']}px; top: {box['y']}px }}")
        page.mouse.dblclick(box["x"] + 20, box["y"] + 20)
        assert page.evaluate("[session.draft, document.activeElement.id]") == [draft, "start"]
        phone.tap("cancel")
        page.wait_for_timeout(400)


def test_two_dice_may_show_the_same_face(opened):
    phone = opened(("--dice=2", "--ties=playoff")).start()
    double_tap(phone, '[data-face="4"]')
    assert phone.text("total") == "8"


def test_by_keyboard_alone(opened):
    phone = opened(("--players=2",))
    keyboard = phone.page.keyboard
    phone.page.focus("#name-0")
    keyboard.type("A\nB\n")
    assert not phone.page.is_visible("#match")
    for keys, focus in [("\n", "faces"), ("64", "stop"), ("\n", "faces"), ("566", "next"), ("\n", "faces")]:
        keyboard.type(keys)
        assert phone.page.evaluate("document.activeElement.id") == focus
    assert phone.lines()[:3] == [["A", "B"], ["10★", "out"], ["", "…"]]


def test_the_focus_pulls_no_reader_away_from_the_sheet_even_where_it_always_scrolls(opened):
    as_android = (
        "const { focus } = HTMLElement.prototype; HTMLElement.prototype.focus = function () { focus.call(this) }"
    )
    phone = opened(first=as_android).with_clock().start(["", "Kid"], ["good", "person"], dice="screen")
    phone.page.evaluate("scrollTo(0, 700)")
    phone.page.clock.run_for(60_000)
    assert (phone.text("who"), phone.page.evaluate("scrollY")) == ("Kid", 700)


@pytest.mark.parametrize("text", [100, 150, 200])
def test_each_players_cross_is_beside_their_name_and_the_menu_opens_on_the_kept_games(opened, text):
    phone = opened().start(LONG_NAMES)
    page = phone.page
    page.add_style_tag(content=f"html {{ font-size: {text}% }}")
    phone.tap(1, "menu", "start", "restart", "menu")
    for row in page.locator(".player").all():
        name, cross = (row.locator(each).bounding_box() for each in ("input", "button"))
        assert (cross["y"], cross["x"] > name["x"] + name["width"]) == (name["y"], True)
    for kept in ("#earlier", "#save"):
        box = page.locator(kept).bounding_box()
        assert 0 < box["y"] < page.locator("footer").bounding_box()["y"] - box["height"]


@pytest.mark.parametrize(
    ("size", "text", "scoring"),
    [
        ((360, 640), 150, "wins"),
        ((320, 568), 100, "wins"),
        ((320, 568), 200, "totals"),
        ((568, 300), 150, "totals"),
    ],
)
def test_the_dice_stay_put_and_on_the_screen_and_nothing_overflows(opened, size, text, scoring):
    phone = opened(size=size)
    page = phone.page
    places = set()
    page.add_style_tag(content=f"html {{ font-size: {text}% }}")
    assert page.evaluate(OUTSIDE) == []
    phone.start(LONG_NAMES, scoring=scoring, rounds=2)
    turns = [6, 4, "stop", 1, 1, 1, 1, 1, 1, 5, 6, "next", "advice", 2, "stop", *[6, 5, "stop"] * 3]
    for each in [*turns, "next", *turns[:-1]]:
        phone.tap(each)
        places.add(page.evaluate("byId('faces').getBoundingClientRect().top + scrollY"))
        assert (page.evaluate("document.documentElement.scrollWidth"), page.evaluate(OUTSIDE)) == (size[0], [])
        assert page.evaluate(BELOW_THE_SCREEN) == []
        assert page.evaluate(SHOWS_TOTAL)
    assert len(places) == 1
    phone.tap("stop")
    assert (page.evaluate("document.documentElement.scrollWidth"), page.evaluate(OUTSIDE)) == (size[0], [])


@pytest.mark.parametrize("text", [100, 150])
def test_on_a_narrow_screen_six_names_are_whole_and_a_sum_is_on_one_line(opened, text):
    phone = opened(size=(320, 568))
    phone.page.add_style_tag(content=f"html {{ font-size: {text}% }}")
    phone.start(["Alexander", "Alexandra", "Grandma Jo", "Grandma Joy", "", ""], target=15, scoring="totals", rounds=99)
    moves = "Array(70).fill([...Array(6).fill([{ faces: [6] }, { faces: [6] }, { faces: [3] }, { stop: true }]).flat()"
    phone.page.evaluate(f"update(withMoves(session, {moves}, {{ next: true }}]).flat()))")
    assert phone.lines()[-1] == ["1050"] * 6
    assert phone.page.evaluate(CUT, "#scoresheet, #scores thead .name, #scores td") == []
    lines = """(cells) => cells.map((cell) => {
      const range = document.createRange();
      range.selectNodeContents(cell);
      return range.getClientRects().length;
    })"""
    assert phone.page.eval_on_selector_all("#scores tfoot tr:first-child td", lines) == [1] * 6


@pytest.mark.parametrize("game", [(), ("--scoring=totals",), ("--dice=2", "--ties=playoff")])
def test_it_names_no_option_of_the_command_line(opened, game):
    page = opened(game, java_script_enabled=False).page
    assert not re.search("--[a-z]", page.text_content("main") + page.text_content("noscript"))


@pytest.mark.parametrize("game", [(), ("--sides=20", "--target=50", "--players=6")])
def test_the_scoresheet_and_every_button_are_in_view_on_a_phone(opened, game):
    phone = opened(game).start(LONG_NAMES, rounds=20)
    phone.tap(*[*[5, "stop"] * 6, "next"] * 10, 5)
    page, frame = phone.page, phone.page.locator("#scoresheet").bounding_box()
    for cell in ("thead th:last-child", "[aria-current]", "tfoot tr:first-child td:last-child"):
        box = page.locator(f"#scores {cell}").bounding_box()
        assert frame["y"] <= box["y"] <= box["y"] + box["height"] <= frame["y"] + frame["height"]
        assert box["x"] + box["width"] <= 360
    for button in page.locator("button:visible").all():
        box = button.bounding_box()
        assert min(box["width"], box["height"]) >= 44
        assert box["y"] + box["height"] <= 640


def test_dark_mode(opened):
    paper = "getComputedStyle(document.body).backgroundColor.match(/\\d+/g).map(Number)"
    light, dark = (opened(color_scheme=scheme).page.evaluate(paper) for scheme in ("light", "dark"))
    assert max(dark) < 50 < 200 < min(light)


def test_without_scripts_it_is_the_cheat_sheet_and_says_what_is_missing(opened):
    page = opened(java_script_enabled=False).page
    assert "Keeping score needs scripts" in page.inner_text("noscript")
    assert "iPhone" in page.inner_text("noscript")
    assert "You roll last 4 5 6 7 8 9 10" in " ".join(page.inner_text("#sheet").split())
    assert not page.is_visible("#play")


def printed(phone):
    return [" ".join(sheet.extract_text().split()) for sheet in PdfReader(io.BytesIO(phone.page.pdf())).pages]


def test_it_prints_as_the_cheat_sheet_on_one_page(opened):
    [sheet] = printed(opened(color_scheme="dark").start())
    assert "You roll last 4 5 6 7 8 9 10" in sheet
    assert "Ann" not in sheet
    assert "score card" not in sheet


@pytest.mark.parametrize("game", [("--dice=2", "--ties=playoff"), ("--scoring=totals",)])
def test_print_keeps_a_table_with_its_caption(opened, game):
    phone = opened(game)
    sheets = ["".join(sheet.split()) for sheet in printed(phone)]
    phone.page.emulate_media(media="print")
    for table in phone.page.locator("#sheet table:visible").all_text_contents():
        assert any("".join(table.split()) in sheet for sheet in sheets)


@pytest.mark.parametrize("game", [(), ("--scoring=totals",), ("--dice=2", "--ties=playoff")])
def test_it_is_small(made, game):
    assert made(game).stat().st_size < 300_000


def test_the_scripts_modules_can_share_one_scope():
    """Joined, a module could use another's name without importing it, or silently replace its function."""
    folder = files("rollorstop.page") / "scripts"
    sources = [file.read_text("utf-8") for file in folder.iterdir() if file.name.endswith(".js")]
    declared = [re.findall(r"^(?:export )?(?:function|const|let) (\w+)", source, re.MULTILINE) for source in sources]
    names = [name for each in declared for name in each]
    assert len(names) == len(set(names))
    for source, own in zip(sources, declared, strict=True):
        imported = re.findall(r"\w+", " ".join(re.findall(r"^import \{([^}]*)\}", source, re.MULTILINE)))
        local = re.findall(r"(?:const|function) (\w+)", source)
        called = set(re.findall(r"(?<![.\w])(\w+)\(", source)) & set(names)
        assert called <= {*own, *imported, *local}
