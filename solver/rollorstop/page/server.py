"""A web server for the page, since an iPhone runs no scripts in a file that it was sent."""

import errno
import os
from collections.abc import Sequence
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from ipaddress import IPv4Address
from socketserver import ThreadingTCPServer
from typing import Any

from rollorstop.errors import BadValueError
from rollorstop.game.limits import HIGHEST_PORT

THIS_MACHINE = "127.0.0.1"
ALL_INTERFACES = "0.0.0.0"


class _Answer(BaseHTTPRequestHandler):
    """The answer to one request: the page, or 404."""

    server: "PageServer"
    timeout = 30  # seconds, for the connections that a browser opens in advance

    def handle(self) -> None:
        with suppress(ConnectionError):  # a phone may leave at any moment
            super().handle()

    def do_GET(self) -> None:
        if self.path.partition("?")[0] != "/":
            self.send_error(HTTPStatus.NOT_FOUND)
            return
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", "text/html; charset=utf-8")
        self.send_header("Content-Length", str(len(self.server.page)))
        self.send_header("Cache-Control", "no-cache")  # the same address may serve other rules tomorrow
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(self.server.page)

    def do_HEAD(self) -> None:
        self.do_GET()

    def do_POST(self) -> None:
        self.send_error(HTTPStatus.NOT_FOUND)

    do_PUT = do_PATCH = do_DELETE = do_OPTIONS = do_POST  # noqa: N815  # the names are http.server's

    def log_message(self, format: str, *args: Any) -> None:
        """Keep quiet, as the library does."""


class PageServer(ThreadingTCPServer):
    """A server that holds one `page`. Its `urls` lead to it, the likeliest first."""

    daemon_threads = True
    allow_reuse_address = os.name == "posix"  # elsewhere it would let two servers share a port
    page: bytes
    urls: list[str]

    def verify_request(self, request: Any, client_address: Any) -> bool:
        """Return whether the request comes from a private address. A machine may be on the internet as well."""
        return not IPv4Address(client_address[0]).is_global


def server_of(page: str, port: int, addresses: Sequence[str]) -> PageServer:
    """Return a server of the page at these addresses of this machine, or raise BadValueError if the port is taken."""
    try:
        server = PageServer((THIS_MACHINE if THIS_MACHINE in addresses else ALL_INTERFACES, port), _Answer)
    except OSError as error:
        why = "is in use: stop the program that has it, or" if error.errno == errno.EADDRINUSE else "is not allowed:"
        raise BadValueError(f"`port` {port} {why} choose another, from 1024 to {HIGHEST_PORT}") from None
    server.page = page.encode()
    server.urls = [f"http://{address}:{server.server_address[1]}/" for address in addresses]
    return server
