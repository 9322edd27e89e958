"""`rollorstop serve`, on loopback only. A home network is made up."""

import io
import re
import signal
import socket
import subprocess
import sys
from http.client import HTTPConnection
from itertools import zip_longest
from pathlib import Path
from types import SimpleNamespace

import ifaddr
import psutil
import pytest
import segno

from rollorstop import Rules, page_server
from rollorstop.commands.serve import _show_qr_code
from rollorstop.game.limits import USUAL_PORT
from rollorstop.page import server as serving
from rollorstop.page.addresses import phone_addresses

SMALL = "--target 9 --players 2"


@pytest.fixture
def interfaces(monkeypatch):
    """Gives the machine these addresses. The server starts on loopback all the same, and ends at once."""
    monkeypatch.setattr(serving, "ALL_INTERFACES", serving.THIS_MACHINE)
    monkeypatch.setattr(serving.PageServer, "serve_forever", lambda server: None)

    def make_up(*addresses, names=(), down=()):
        named = zip_longest(addresses, names, fillvalue="made-up")
        adapters = [ifaddr.Adapter(name, name, [ifaddr.IP(each, 24, name)]) for each, name in named]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
        monkeypatch.setattr(psutil, "net_if_stats", lambda: dict.fromkeys(down, SimpleNamespace(isup=False)))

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


@pytest.mark.parametrize("home", ["wlp3s0", "en0", "eth0", "Intel(R) Wi-Fi 6 AX201", "Realtek PCIe GbE Controller"])
@pytest.mark.parametrize(
    "other",
    [
        *("vboxnet0", "docker0", "br-3f2a", "virbr0", "tun0", "utun4", "wg0", "bridge100", "tailscale0"),
        *("VirtualBox Host-Only Ethernet Adapter", "Hyper-V Virtual Ethernet Adapter", "TAP-Windows Adapter V9"),
        "Microsoft Wi-Fi Direct Virtual Adapter",
    ],
)
def test_the_home_network_comes_before_a_virtual_one_whatever_their_addresses(interfaces, home, other):
    interfaces("192.168.0.1", "172.20.10.2", names=[other, home])
    assert phone_addresses() == ["172.20.10.2", "192.168.0.1"]


def test_the_wifi_comes_before_a_cable_unless_it_is_down(interfaces):
    for down, first in [([], "10.0.0.7"), (["wlan0"], "192.168.1.2")]:
        interfaces("192.168.1.2", "10.0.0.7", names=["eth0", "wlan0"], down=down)
        assert phone_addresses()[0] == first


def test_the_user_may_name_any_of_the_addresses(cli, interfaces):
    interfaces("192.168.1.20", "10.8.0.2")
    out = cli(f"serve {SMALL} --address 10.8.0.2 --port 0").out
    assert (re.findall(r"http://([\d.]+)", out), "█" in out) == (["10.8.0.2"], True)
    status, _, err = cli(f"serve {SMALL} --phone --address 10.8.0.3 --port 0")
    assert (status, "192.168.1.20 or 10.8.0.2, not '10.8.0.3'" in " ".join(err.split())) == (2, True)


def test_a_classic_windows_console_is_made_to_know_colours_and_gets_the_code_as_text(monkeypatch):
    console = io.StringIO()  # which takes no bytes
    console.isatty = lambda: True
    monkeypatch.setitem(sys.modules, "colorama", SimpleNamespace(just_fix_windows_console=lambda: console.write("on")))
    monkeypatch.setattr("rollorstop.commands.serve.sys", SimpleNamespace(platform="win32", stdout=console))
    monkeypatch.setattr(sys, "stdout", console)
    _show_qr_code("http://192.168.1.20:8915/")
    assert console.getvalue().startswith("on\x1b[97m\x1b[40m████")
    assert console.getvalue().encode("cp437")  # so even its oldest font has every block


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
