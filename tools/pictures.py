"""Draw the README's pictures from `results/`: the printed sheet, and the page in mid-match."""

import shutil
import subprocess
from pathlib import Path

from playwright.sync_api import sync_playwright

ROOT = Path(__file__).resolve().parent.parent
NAMES = ["Red", "Green", "Blue"]
TAPS = [6, 4, "stop", 5, 4, 6, "next", 6, 5, "stop", "next", 4, 6, "stop", 5, 3]

subprocess.run(
    ["pdftoppm", "-png", "-singlefile", "-r", "66", ROOT / "results/sheet.pdf", ROOT / "docs/sheet"], check=True
)
with sync_playwright() as playwright:
    browser = playwright.chromium.launch(
        executable_path=shutil.which("chromium-headless-shell") or shutil.which("chromium")
    )
    page = browser.new_page(viewport={"width": 360, "height": 640}, device_scale_factor=1.2, reduced_motion="reduce")
    page.goto((ROOT / "results/sheet.html").as_uri())
    for player, name in enumerate(NAMES):
        page.fill(f"#name-{player}", name)
    for tap in ["start", *TAPS]:
        page.click(f'[data-face="{tap}"]' if isinstance(tap, int) else f"#{tap}")
        page.wait_for_timeout(700)  # or it is taken for half of a double tap
    page.screenshot(path=ROOT / "docs/page.png")
