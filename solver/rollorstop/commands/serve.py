"""`rollorstop serve`."""

import io
import sys
from contextlib import suppress
from functools import partial

import click

from rollorstop.commands.options import examples, title_option
from rollorstop.commands.rule_options import GivenRules, rule_options
from rollorstop.commands.values import Value, number
from rollorstop.game.limits import HIGHEST_PORT, USUAL_PORT


@click.command(epilog=examples("serve --phone", "serve", "serve --phone --target 12 --ties first"))
@rule_options(many=True, players="2-6")
@title_option
@click.option(
    "--port",
    type=Value("N", partial(number, least=0, most=HIGHEST_PORT)),
    default=USUAL_PORT,
    help=f"A browser finds its stored game again only on the same one. [default: {USUAL_PORT}]",
)
@click.option("--phone", is_flag=True, help="Open it to the home network, and show its address as a QR code.")
@click.option("--address", metavar="IP", help="The same, with this address of the machine in place of the likeliest.")
def serve(given: GivenRules, title: str | None, port: int, phone: bool, address: str | None) -> None:
    """Open the page to play with in a browser, or on a phone."""
    games = given.games()
    from rollorstop.questions.serve import page_server

    with page_server(games, title=title, port=port, phone=phone, address=address) as server:
        url, *others = server.urls
        if phone or address:
            _show_qr_code(url)
            click.echo(f"On a phone in the same Wi-Fi, scan this or open {url}")
        else:
            click.echo(f"Open {url} in a browser on this machine. For a phone, add --phone.")
        if others:
            click.echo(f"If it does not open, try {' or '.join(others)} (--address puts one into the code).")
        click.echo("Leave this running while you play. Ctrl-C ends it.")
        server.serve_forever()


def _show_qr_code(url: str) -> None:
    """Print the code. Its blocks stand for white, so a terminal is told to show them so."""
    import segno

    drawn = io.StringIO()
    segno.make_qr(url).terminal(drawn, compact=True)
    lines = drawn.getvalue().splitlines()
    if sys.stdout and sys.stdout.isatty():
        if sys.platform == "win32":
            import colorama

            colorama.just_fix_windows_console()  # or a classic console prints the codes for colours as they are
        lines = [click.style(line, fg="bright_white", bg="black") for line in lines]
        with suppress(UnicodeEncodeError):  # a terminal without blocks still gets the address
            click.echo("\n".join(lines))
    else:
        click.echo("\n".join(lines).encode())  # as UTF-8, since a pipe on Windows has no blocks either
