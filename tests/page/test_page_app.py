"""The page as an app, from a subfolder of a static host on loopback."""

import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from rollorstop import Rules, cheat_sheet
from tests.page.conftest import BROWSERS, Phone, installed

APP = "sheet --target 12 --players 2 --format app"
READY = "Ready to play without a network"
NO_NETWORK = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


class Host(SimpleHTTPRequestHandler):
    """Like some real ones, it redirects index.html to its folder."""

    def send_head(self):
        if not self.path.endswith("index.html"):
            return super().send_head()
        self.send_response(308)
        self.send_header("Location", self.path.removesuffix("index.html"))
        return self.end_headers()

    def end_headers(self):
        self.send_header("Cache-Control", "no-store")  # or the browser's own cache could stand in for the worker
        super().end_headers()

    def log_message(self, *_):
        pass


@contextmanager
def hosted():
    """The address of the folder that a test runs in."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Host, directory=Path.cwd())) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


@pytest.fixture
def phone(browser):
    with browser.new_context(viewport={"width": 360, "height": 640}) as context:
        yield Phone(context.new_page())


def visit(phone, address):
    phone.page.goto(address)
    phone.page.get_by_text(READY).wait_for(state="attached")


def test_chromium_finds_it_installable_and_the_single_file_not(cli, browser, tmp_path):
    """The small headless build knows nothing of installing, and finds no fault with any page."""
    assert cli(f"{APP} -o dice").status == cli("sheet --target 12 -o sheet.html").status == 0
    launch = browser.browser_type.launch_persistent_context
    with hosted() as host, launch(tmp_path / "user", executable_path=installed(BROWSERS[1:]), args=NO_NETWORK) as whole:
        page = whole.new_page()
        errors = []
        for path in ("dice/", "sheet.html"):
            page.goto(f"{host}/{path}")
            errors.append(whole.new_cdp_session(page).send("Page.getInstallabilityErrors")["installabilityErrors"])
    assert errors[0] == []
    assert "no-manifest" in [each["errorId"] for each in errors[1]]


def test_after_one_visit_it_starts_with_the_host_gone(cli, phone):
    cli(f"{APP} -o dice")
    with hosted() as host:
        visit(phone, f"{host}/dice/")
        phone.start().tap(6, 4, "stop")
    phone.reload()
    assert phone.lines()[1] == ["10", "…"]
    visit(phone, f"{host}/dice/index.html?from=home#sheet")
    assert phone.lines()[1] == ["10", "…"]


def test_a_new_version_replaces_the_old_and_costs_no_game_and_no_other_app(cli, phone):
    for folder in ("dice", "dice-too"):
        cli(f"{APP} --title Old -o {folder}")
    with hosted() as host:
        visit(phone, f"{host}/dice-too/")
        visit(phone, f"{host}/dice/")
        phone.start().tap(6, 4, "stop")
        cli("sheet --target 11-12 --players 2-3 --title New --format app -o dice")
        phone.page.evaluate("""async () => {
          const changed = new Promise((done) => navigator.serviceWorker.addEventListener("controllerchange", done));
          await (await navigator.serviceWorker.ready).update();
          await changed;
        }""")
    phone.reload()
    assert (phone.page.title(), phone.lines()[1]) == ("New", ["10", "…"])
    assert len(phone.page.evaluate("caches.keys()")) == 2
    visit(phone, f"{host}/dice-too/")
    assert phone.page.title() == "Old"


def test_the_hosts_other_files_are_left_alone_on_the_disk_and_in_the_browser(cli, phone):
    Path("site").mkdir()
    Path("site/notes.txt").write_text("first")
    cli(f"{APP} -o site/")
    with hosted() as host:
        visit(phone, f"{host}/site/")
        phone.page.goto(f"{host}/site/notes.txt")
        assert phone.page.inner_text("body") == "first"


def test_a_served_page_says_that_it_needs_the_computer_and_a_file_does_not(cli, phone):
    cli("sheet --target 12 -o sheet.html")
    with hosted() as host:
        phone.page.goto(f"{host}/sheet.html")
    assert phone.page.get_by_text("This page needs the computer at 127.0.0.1.").is_visible()
    phone.page.goto(Path("sheet.html").absolute().as_uri())
    assert phone.text("needs") == ""


def test_it_writes_over_no_page_of_the_users_own(cli):
    Path("site").mkdir()
    Path("site/index.html").write_text("mine")
    assert "site has its own index.html" in cli(f"{APP} -o site").err
    assert {file.name: file.read_text() for file in Path("site").iterdir()} == {"index.html": "mine"}
    assert "is no folder" in cli(f"{APP} -o site/index.html").err


def test_python_saves_the_same(cli):
    cli(f"{APP} --title Würfel -o one")
    cheat_sheet(Rules(12, 2)).save("me.github.io", "app", title="Würfel")
    one, other = ({file.name: file.read_bytes() for file in Path(name).iterdir()} for name in ("one", "me.github.io"))
    assert (one, len(one)) == (other, 5)
