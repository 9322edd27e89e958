"""Print the page's table in docs/performance.md: seeded matches in Chromium, with its processor slowed four times."""

import shutil
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright
from tabulate import tabulate

from rollorstop.commands.main import run
from rollorstop.text import counted

SLOWED = 4
# The options of the page, then the target, the scoring, the players, and the ending with its length.
MATCHES = [
    ("", 12, "wins", 3, "rounds", 6),
    ("", 15, "totals", 3, "rounds", 6),
    ("--dice 2", 26, "totals", 3, "rounds", 6),
    ("", 12, "wins", 6, "rounds", 12),
    ("", 12, "wins", 6, "firstTo", 3),
    ("--players 30 --target 12", 12, "wins", 30, "rounds", 1),
]
# Start is tapped at once, so nothing is worked out ahead. Each later tap follows the advice, as soon as that is there.
PLAY = """async ([target, scoring, count, ending, length]) => {
  const longest = { tap: 0, slice: 0, wait: 0 };
  const turn = () => new Promise((done) => setTimeout(done));
  async function timed(tap) {
    let start = performance.now();
    const tapped = start;
    tap();
    document.body.offsetHeight; // lays the page out
    longest.tap = Math.max(longest.tap, performance.now() - start);
    while (analysis.isPending) {
      start = performance.now();
      await turn();
      longest.slice = Math.max(longest.slice, performance.now() - start);
    }
    longest.wait = Math.max(longest.wait, performance.now() - tapped);
  }
  const players = Array(count).fill({ name: "", kind: "person" });
  await timed(() => update(begun(session, { players, target, scoring, ending, length, screenDice: true }, 1, null)));
  while (now().phase !== "over") {
    await timed(() => byId(now().phase !== "turn" ? "next" : analysis.advice?.stops ? "stop" : "throw").click());
  }
  const isSolved = (position) => isSolvedAt(match, position);
  const solved = now().round + 1 - states.map((state) => positionOf(match, state)).find(isSolved).round;
  return [solved, longest.tap / 1000, longest.slice / 1000, longest.wait / 1000];
}"""


def measured(browser, file, match):
    """The rounds that are solved, and the longest tap, slice of work and wait for the advice, in seconds."""
    page = browser.new_page(viewport={"width": 360, "height": 640})
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": SLOWED})
    page.goto(file.as_uri())
    figures = page.evaluate(PLAY, match)
    page.close()
    return figures


def main():
    rows = []
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium-headless-shell"))
        file = Path(folder) / "sheet.html"
        for options, *match in MATCHES:
            run(["sheet", *options.split(), "-o", str(file)])
            target, scoring, players, ending, length = match
            lasts = counted(length, "round") if ending == "rounds" else f"first to {length}"
            dice = ", two dice" if "--dice" in options else ""
            name = f"target {target}{dice}, {scoring}, {players} players, {lasts}"
            rows.append([name, *measured(browser, file, match)])
    headers = ["Match", "Rounds solved", "Longest tap", "Longest slice", "Longest wait for advice"]
    print(tabulate(rows, headers, "github", floatfmt=".2f"))


if __name__ == "__main__":
    main()
