"""The page, served to a browser or a phone."""

from collections.abc import Iterable

from rollorstop.game.checks import checked_flag, checked_heading, checked_int
from rollorstop.game.limits import HIGHEST_PORT, USUAL_PORT
from rollorstop.game.rules import Rules, checked_games
from rollorstop.page.server import THIS_MACHINE, PageServer, home_addresses, server_of
from rollorstop.questions.sheet.editions import page_of
from rollorstop.questions.sheet.playbook import playable_sheet


def page_server(
    games: Rules | Iterable[Rules], *, title: str | None = None, port: int = USUAL_PORT, phone: bool = False
) -> PageServer:
    """Return a server for the page of these games. It answers once you call its `serve_forever()`.

    It listens on this machine only, or with `phone` on the home network too. Port 0 takes any that is free.

    >>> with page_server(Rules(target=9), port=0) as server:
    ...     server.urls[0].startswith("http://127.0.0.1:")
    True
    """
    listed = checked_games(games)
    title = checked_heading("title", title)
    port = checked_int("port", port, 0, HIGHEST_PORT)
    addresses = home_addresses() if checked_flag("phone", phone) else [THIS_MACHINE]
    return server_of(page_of(playable_sheet(listed), title), port, addresses)
