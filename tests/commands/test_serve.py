"""`rollorstop serve`, on loopback only. A home network is made up."""

import re
import signal
import socket
import subprocess
import sys
from http.client import HTTPConnection
from pathlib import Path

import ifaddr
import pytest
import segno

from rollorstop import Rules, page_server
from rollorstop.game.limits import USUAL_PORT
from rollorstop.page import server as serving

SMALL = "--target 9 --players 2"


@pytest.fixture
def interfaces(monkeypatch):
    """Gives the machine these addresses. The server starts on loopback all the same, and ends at once."""
    monkeypatch.setattr(serving, "ALL_INTERFACES", serving.THIS_MACHINE)
    monkeypatch.setattr(serving.PageServer, "serve_forever", lambda server: None)

    def make_up(*addresses):
        adapters = [ifaddr.Adapter("made-up", "made-up", [ifaddr.IP(each, 24, "made-up")]) for each in addresses]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)

    return make_up


def asked(port, path, method="GET"):
    connection = HTTPConnection("127.0.0.1", port, timeout=20)
    connection.request(method, path)
    with connection.getresponse() as response:
        return response.status, response.headers["Content-Type"], response.read()


def test_it_serves_the_page_of_sheet_and_nothing_else_until_ctrl_c(cli):
    options = f"{SMALL} --ties first --title Würfel"
    cli(f"sheet {options} -o sheet.html")
    line = [sys.executable, "-m", "rollorstop", "serve", *options.split(), "--port", "0"]
    with subprocess.Popen(line, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        try:
            port = int(re.search(r"http://127\.0\.0\.1:(\d+)/ ", process.stdout.readline())[1])
            with socket.create_connection(("127.0.0.1", port)):  # a silent visitor holds nobody up
                assert asked(port, "/") == (200, "text/html; charset=utf-8", Path("sheet.html").read_bytes())
            assert asked(port, "/?from=qr", "HEAD") == (200, "text/html; charset=utf-8", b"")
            for path in ("/sheet.html", "/index.html", "/../sheet.html", "/favicon.ico"):
                assert asked(port, path)[0] == 404
            assert asked(port, "/", "POST")[0] == 404
        finally:
            process.send_signal(signal.SIGINT)
        assert process.communicate()[1] == "rollorstop: interrupted\n"
    page_server(Rules(9, 2), port=port).server_close()  # the port is free again at once


def test_without_phone_it_listens_on_this_machine_only():
    with page_server(Rules(9, 2), port=0) as server:
        assert server.socket.getsockname()[0] == "127.0.0.1"


def test_the_port_is_fixed_unless_another_is_given(cli, monkeypatch):
    def refuse(address, _):
        raise PermissionError(address)

    monkeypatch.setattr(serving, "PageServer", refuse)
    assert cli(f"serve {SMALL}").err.startswith(f"rollorstop: --port {USUAL_PORT} is not allowed: choose another")


def test_a_busy_port_is_refused(cli):
    with page_server(Rules(9, 2), port=0) as first:
        port = first.server_address[1]
        status, out, err = cli(f"serve {SMALL} --port {port}")
    assert (status, out) == (2, "")
    assert err.startswith(f"rollorstop: --port {port} is in use: stop the program that has it, or choose another")


def test_a_phone_gets_the_likeliest_address_as_a_qr_code_and_the_others_as_text(cli, interfaces):
    interfaces("127.0.0.1", "172.17.0.1", ("fe80::1", 0, 1), "10.8.0.2", "169.254.3.3", "192.168.1.20")
    out = cli(f"serve {SMALL} --phone --port 0").out
    urls = re.findall(r"http://\S+", out)
    assert [re.search(r"[\d.]+", url)[0] for url in urls] == ["192.168.1.20", "10.8.0.2", "172.17.0.1"]
    lines = [line for line in out.splitlines() if re.fullmatch("[█▀▄ ]+", line)]
    dark = [[each not in white for each in line] for line in lines for white in ("█▀", "█▄")]
    code = [list(map(bool, row)) for row in segno.make_qr(urls[0]).matrix_iter()]
    assert dark[: len(code)] == code
    assert len(out.splitlines()) < 24


@pytest.mark.parametrize("addresses", [[], ["127.0.0.1", "169.254.3.3"], ["127.0.0.1", "8.8.8.8"]])
def test_phone_is_refused_without_a_home_network(cli, interfaces, addresses):
    interfaces(*addresses)
    status, _, err = cli(f"serve {SMALL} --phone --port 0")
    assert status == 2
    assert "--phone needs a home network" in err


def test_only_private_addresses_are_answered():
    with page_server(Rules(9, 2), port=0) as server:
        assert server.verify_request(None, ("192.168.1.30", 50000))
        assert not server.verify_request(None, ("8.8.8.8", 50000))
