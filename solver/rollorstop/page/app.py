"""The page as a web app for a static host, which starts without a network after one visit."""

import json
from hashlib import sha256
from importlib.resources import files

from rollorstop.page.html import AppLinks, Page, page_html
from rollorstop.show.files import Folder
from rollorstop.show.templating import filled

START = "index.html"
ICONS = {size: f"rollorstop-{size}.png" for size in (192, 512)}
LINKS = AppLinks("rollorstop.webmanifest", ICONS[192], "rollorstop-worker.js")
PAPER = "#faf6ec"  # as in the page's styles


def app_folder(page: Page) -> Folder:
    """Return the app's files. All addresses in them are relative, so it runs from any folder of a host."""
    kept = {
        START: page_html(page, LINKS).encode(),
        LINKS.manifest: _manifest(page.content.title),
        **{name: files(__package__).joinpath("icons", name).read_bytes() for name in ICONS.values()},
    }
    # A browser looks for a new version of the worker alone, so that must change with every other file.
    version = sha256(b"".join(kept.values())).hexdigest()[:16]
    worker = filled("page/templates/worker.js", version=version, start=START, files=list(kept))
    return Folder(kept | {LINKS.worker: worker.encode()}, mark=LINKS.worker)


def _manifest(title: str) -> bytes:
    """Return what tells a phone how to install the app. The die on the icons keeps clear of any mask."""
    manifest = {
        "name": title,
        "start_url": START,
        "scope": "./",
        "display": "standalone",
        "background_color": PAPER,
        "theme_color": PAPER,
        "icons": [
            {"src": name, "sizes": f"{size}x{size}", "type": "image/png", "purpose": "any maskable"}
            for size, name in ICONS.items()
        ],
    }
    return f"{json.dumps(manifest, indent=2)}\n".encode()
