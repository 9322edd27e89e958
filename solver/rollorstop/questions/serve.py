"""The page, served to a browser or a phone."""

from collections.abc import Iterable

from rollorstop.game.checks import checked_flag, checked_heading, checked_int
from rollorstop.game.limits import HIGHEST_PORT, USUAL_PORT
from rollorstop.game.rules import Rules, checked_games
from rollorstop.page.addresses import phone_addresses
from rollorstop.page.server import THIS_MACHINE, PageServer, server_of
from rollorstop.questions.sheet.editions import page_of
from rollorstop.questions.sheet.playbook import playable_sheet


def page_server(
    games: Rules | Iterable[Rules],
    *,
    title: str | None = None,
    port: int = USUAL_PORT,
    phone: bool = False,
    address: str | None = None,
) -> PageServer:
    """Return a server for the page of these games. It answers once you call its `serve_forever()`.

    It listens on this machine only, or with `phone` on the home network too. An `address` there is taken in place
    of the likeliest, and implies `phone`. Port 0 takes any that is free.

    >>> with page_server(Rules(target=9), port=0) as server:
    ...     server.urls[0].startswith("http://127.0.0.1:")
    True
    """
    listed = checked_games(games)
    title = checked_heading("title", title)
    port = checked_int("port", port, 0, HIGHEST_PORT)
    is_open = checked_flag("phone", phone) or address is not None
    addresses = phone_addresses(address) if is_open else [THIS_MACHINE]
    return server_of(page_of(playable_sheet(listed), title), port, addresses)
