"""The page in a real browser, at the size of a phone."""

import os
import shutil
from dataclasses import fields
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from rollorstop.commands.main import run

BROWSERS = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]  # the first is much quicker
# A script taps too quickly for the solver, so it lets that finish.
FINISH = "while (!session.draft && analysis.isPending) workOn()"
TAP = f"(selectors) => selectors.forEach((each) => {{ document.querySelector(each).click(); {FINISH} }})"
FILL = """(fields) => Object.entries(fields).forEach(([id, value]) => {
  const field = Object.assign(document.getElementById(id), { value });
  if (field.disabled || !field.checkVisibility() || field.value !== `${value}`) throw Error(`${id} takes no ${value}`);
  field.dispatchEvent(new Event("input", { bubbles: true }));
})"""
CELLS = """(rows) =>
  [...document.querySelectorAll(rows)].map((row) => [...row.cells].slice(1).map((cell) => cell.textContent))"""


class Phone:
    def __init__(self, page):
        self.page = page

    def tap(self, *taps):
        """Faces by number, and other buttons by id. A tap by script is never taken for half of a double tap."""
        self.page.evaluate(TAP, [f'[data-face="{each}"]' if isinstance(each, int) else f"#{each}" for each in taps])

    def text(self, element):
        return " ".join(self.page.evaluate("(id) => document.getElementById(id).innerText", element).split())

    def lines(self):
        """The scoresheet, with the names first and the scores last."""
        return self.page.evaluate(CELLS, "#scores tr:not(#chances)")

    def chances(self):
        return self.page.evaluate(CELLS, "#chances")[0]

    def reload(self):
        self.page.reload()
        self.page.evaluate(FINISH)

    def with_clock(self):
        """The page's timers then run only when they are told to."""
        self.page.clock.install()
        self.page.clock.pause_at("2100-01-01")
        return self

    def start(self, names=("Ann", "Ben"), kinds=(), target=None, scoring=None, rounds=None, first_to=None, dice=None):
        """Fills in the form by script, which spares Playwright from loading its own into the page."""
        while (count := self.page.evaluate("session.draft.players.length")) != len(names):
            self.tap("add" if count < len(names) else "players [data-remove]")
        fields = {f"name-{player}": name for player, name in enumerate(names)}
        fields |= {f"kind-{player}": kind for player, kind in enumerate(kinds)}
        self.page.evaluate(FILL, fields | ({"target": target} if target else {}))
        self.tap(*(f"setup [value={option}]" for option in filter(None, [scoring, first_to and "firstTo", dice])))
        if rounds or first_to:
            self.page.evaluate(FILL, {"length": rounds or first_to})
        self.tap("start")
        return self

    def saved_csv(self, button="save-result"):
        with self.page.expect_download() as download:
            self.tap(button)
        return Path(download.value.path())


def options_of(rules):
    given = ((field.name, getattr(rules, field.name)) for field in fields(rules))
    return [
        f"--{name.replace('_', '-')}={','.join(map(str, value)) if name == 'faces' else value}"
        for name, value in given
        if value
    ]


def installed(browsers):
    """The first of these that is on PATH."""
    if not (found := next(filter(None, map(shutil.which, browsers)), None)):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"this test needs {browsers[0]} on PATH")
    return found


@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=installed(BROWSERS))


@pytest.fixture(scope="package")
def made(tmp_path_factory):
    """The file for some options, or for one game's rules. Each is made once."""
    folder, files = tmp_path_factory.mktemp("pages"), {}

    def file_for(game=()):
        if game not in files:
            files[game] = folder / f"{len(files)}.html"
            options = game if isinstance(game, tuple) else options_of(game)
            assert run(["sheet", *options, "-o", str(files[game])]) == 0
        return files[game]

    return file_for


@pytest.fixture
def opened(browser, made):
    """Opens a page, after any script `first`. It may ask for nothing but local files, and raise no error."""
    trouble = []

    def open_page(game=(), first="", size=(360, 640), context=None, **settings):
        viewport = dict(zip(("width", "height"), size, strict=True))
        page = (context or browser.new_context(viewport=viewport, reduced_motion="reduce", **settings)).new_page()
        page.set_default_timeout(20_000)
        page.on("pageerror", lambda error: trouble.append(error))
        page.on("request", lambda request: request.url.endswith(".html") or trouble.append(request.url))
        page.add_init_script(first)
        page.goto(made(game).as_uri())
        return Phone(page)

    yield open_page
    for context in browser.contexts:
        context.close()
    assert trouble == []
