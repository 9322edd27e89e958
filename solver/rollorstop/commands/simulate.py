"""`rollorstop simulate`."""

import io
from contextlib import ExitStack
from typing import Any

import click

from rollorstop.commands.options import examples, match_options, position_options, strategy_option
from rollorstop.commands.output import Output, check_apart, output_options
from rollorstop.commands.rule_options import GivenRules, rule_options
from rollorstop.commands.values import FROM_ZERO, GAMES
from rollorstop.errors import BadValueError
from rollorstop.show.files import check_writable, replacing


@click.command(
    epilog=examples(
        "simulate --target 12 --games 1000000 --seed 7",
        "simulate --target 12 --strategy stop:9 --log rounds.csv",
        "simulate --target 15 --players 6 --rounds 60 --play sheet",
        "simulate --target 9 --first-to 3 --play stop:5,sheet,sheet",
    )
)
@rule_options()
@click.option("--games", type=GAMES, help="Rounds to play, or matches with --rounds or --first-to. [default: 100000]")
@click.option(
    "--seed",
    type=FROM_ZERO,
    help="The same seed gives the same throws with the same version and build of NumPy. [default: a new one]",
)
@strategy_option
@click.option("--log", metavar="FILE", help="Write a CSV row for each round, which verify reads.")
@match_options("Play matches of this many rounds.")
@position_options
@output_options()
def simulate(given: GivenRules, games: int | None, log: str | None, out: Output, **options: Any) -> None:
    """Play with random throws, beside the exact values."""
    from rollorstop.questions.simulate.answer import simulate
    from rollorstop.questions.simulate.size import DEFAULT_GAMES

    rules = given.game()
    if log == "-":
        raise BadValueError("`log` takes the name of a file: standard output has the summary")
    check_apart(out.path, log, "the `log`")
    with ExitStack() as stack:
        if log is not None:
            file = stack.enter_context(replacing(check_writable(log, "log"), "log"))
            options["log"] = stack.enter_context(io.TextIOWrapper(file, "ascii", newline=""))
        simulation = simulate(rules, games or DEFAULT_GAMES, **options)
    out.show(simulation)
