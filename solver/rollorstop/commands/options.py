"""Options and help that several commands share."""

from collections.abc import Callable

import click

from rollorstop.commands.rule_options import Command
from rollorstop.commands.values import ENDINGS, NUMBER, PLAYS, STRATEGIES, Value, from_zero, list_of
from rollorstop.game.checks import checked_heading
from rollorstop.game.strategy import SHEET


def examples(*lines: str) -> str:
    """Return an epilog that click does not rewrap."""
    return "\b\nExamples:\n" + "\n".join(f"  rollorstop {line}".rstrip() for line in lines)


def match_options(rounds_help: str) -> Callable[[Command], Command]:
    """Return a decorator for `rounds`, `first_to`, `play` and `rotate`, which every command with a match takes."""
    rounds_option = click.option("--rounds", type=NUMBER, help=rounds_help)
    return lambda command: rounds_option(first_to_option(play_option(rotate_option(command))))


def position_options(command: Command) -> Command:
    """Add `round` and `scores`, which say where a match stands."""
    scores = click.option("--scores", type=Value("A,B,...", list_of(from_zero)), help="By player, before that round.")
    return click.option("--round", type=NUMBER, help="The round being played. [default: 1]")(scores(command))


strategy_option = click.option(
    "--strategy",
    type=STRATEGIES,
    default=SHEET,
    help="One for all seats, or one per seat: sheet (the cheat sheet), exploit (best against the later seats), "
    "stop:K (from K up), match:K (and at least the best), beat:K (and above the best). [default: sheet]",
)
before_option = click.option(
    "--before", type=ENDINGS, default="", help="How the earlier seats of this round ended, such as out,8."
)
play_option = click.option(
    "--play",
    type=PLAYS,
    help="One for all players, or one per player: watch (watches the score), sheet (follows the cheat sheet), "
    "card (follows the score card), or a habit: stop:K, match:K or beat:K. "
    "[default: watch, or sheet if there is no last round]",
)
title_option = click.option("--title", type=Value("TEXT", checked_heading), help="A heading of your own.")
first_to_option = click.option("--first-to", type=NUMBER, help="The match ends once somebody has this score.")
rotate_option = click.option(
    "--no-rotate",
    "rotate",
    is_flag=True,
    callback=lambda _context, _option, given: not given,  # releases of click disagree on a flag that is on by default
    help="The same player starts every round.",
)
