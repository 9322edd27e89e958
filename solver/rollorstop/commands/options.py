"""Options and help that several commands share."""

from collections.abc import Callable

import click

from rollorstop.commands.rule_options import Command
from rollorstop.commands.values import ENDINGS, NUMBER, STRATEGIES, Value, one_of
from rollorstop.game.match import PLAYS


def examples(*lines: str) -> str:
    """An epilog that click does not rewrap."""
    return "\b\nExamples:\n" + "\n".join(f"  rollorstop {line}".rstrip() for line in lines)


def rounds_option(help: str) -> Callable[[Command], Command]:
    return click.option("--rounds", type=NUMBER, help=help)


strategy_option = click.option(
    "--strategy",
    type=STRATEGIES,
    default="optimal",
    help="One for all seats, or one per seat: optimal (the cheat sheet), exploit (best against the later seats), "
    "stop:K (from K up), match:K (and at least the best), beat:K (and above the best). [default: optimal]",
)
before_option = click.option(
    "--before", type=ENDINGS, default="", help="How the earlier seats of this round ended, such as out,8."
)
play_option = click.option(
    "--play",
    type=Value("HOW", one_of(PLAYS)),
    help="match: all play to the score. round: all ignore it. [default: match]",
)
rotate_option = click.option(
    "--no-rotate", "rotate", is_flag=True, flag_value=False, default=True, help="The same player starts every round."
)
