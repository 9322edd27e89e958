"""The commands about games that were really played, by a program or at a table."""

import io
import sys
from contextlib import ExitStack
from typing import IO, Any

import click

from rollorstop.commands.files import check_apart, check_writable, replacing
from rollorstop.commands.options import examples, play_option, rotate_option, rounds_option, strategy_option
from rollorstop.commands.output import Output, output_options
from rollorstop.commands.rules import Stated, rule_options
from rollorstop.commands.values import FIGURES, FROM_ZERO, GAMES, Value, chance
from rollorstop.errors import BadValueError

MISMATCH = 1


@click.command(
    epilog=examples(
        "simulate --target 12 --games 1000000 --seed 7",
        "simulate --target 12 --strategy stop:9 --log rounds.csv",
        "simulate --target 15 --players 6 --rounds 60 --play round",
    )
)
@rule_options()
@click.option("--games", type=GAMES, help="Rounds to play, or matches with --rounds. [default: 100000]")
@click.option("--seed", type=FROM_ZERO, help="The same seed gives the same throws. [default: a new one]")
@strategy_option
@click.option("--log", metavar="FILE", help="Write a CSV row for each round, which verify reads.")
@rounds_option("Play matches of this many rounds.")
@play_option
@rotate_option
@output_options()
def simulate(stated: Stated, games: int | None, log: str | None, out: Output, **options: Any) -> None:
    """Play with random throws, beside the exact values."""
    from rollorstop.montecarlo.simulation import DEFAULT_GAMES, simulate
    from rollorstop.render.simulation import VIEW

    rules = stated.game()
    if log == "-":
        raise BadValueError("`log` takes the name of a file: standard output has the summary")
    check_apart(out.path, log, "the `log`")
    with ExitStack() as stack:
        if log is not None:
            file = stack.enter_context(replacing(check_writable(log, "log"), "log"))
            options["log"] = stack.enter_context(io.TextIOWrapper(file, "ascii", newline=""))
        simulation = simulate(rules, games or DEFAULT_GAMES, **options)
    out.show(VIEW, simulation)


@click.command(
    epilog=examples(
        "verify results.csv --target 12",
        "verify --target 12 --games 50000 --wins 21191,23728,26818",
        "verify --target 12 --games 50000 --wins 43%,32%,26%",
    )
)
@click.argument("file", required=False)
@rule_options(players=None)
@click.option("--games", type=GAMES, help="How many were played, if the file does not say.")
@click.option("--wins", type=FIGURES, help="By seat: counts, rates or percentages.")
@click.option("--busts", type=FIGURES, help="The same, for going out.")
@strategy_option
@click.option("--alpha", type=Value("P", chance), default="0.001", help="Chance of a false alarm. [default: 0.001]")
@rounds_option("The wins are of matches this long, with ties split.")
@play_option
@rotate_option
@output_options()
def verify(stated: Stated, file: str | None, out: Output, **options: Any) -> int:
    """Check a simulator's numbers, and name its bug.

    FILE, or - for standard input, is what your program wrote, as it is: wins and busts by seat, a histogram of
    final totals, a log with a row per round, or match wins. State the rules and the strategy that it is meant
    to play. The exit status is 1 on a mismatch.
    """
    rules = stated.game()
    if file is None and options["wins"] is None and options["busts"] is None and sys.stdin and not sys.stdin.isatty():
        file = "-"
    from rollorstop.from_files import verify

    verification = verify(rules, _input(file, out) if file else None, any_players=stated.players is None, **options)

    from rollorstop.render.verification import VIEW

    out.show(VIEW, verification)
    return 0 if verification.verdict == "consistent" else MISMATCH


@click.command(epilog=examples("score sunday.csv --target 10", "score sunday.csv --target 10 --no-rotate --exact"))
@click.argument("file")
@rule_options(players=None)
@rotate_option
@output_options()
def score(stated: Stated, file: str, rotate: bool, out: Output) -> None:
    """Review a scoresheet: who won, and what each slip cost.

    FILE has a column for each player, in the order of round 1, and a row for each round. A cell is a final
    total, OUT, or the throws, such as 5+3.
    """
    from rollorstop.from_files import score
    from rollorstop.render.review import VIEW

    out.show(VIEW, score(stated.game(), _input(file, out), rotate=rotate, any_players=stated.players is None))


def _input(file: str, out: Output) -> str | IO[bytes]:
    check_apart(out.path, file, "the input")
    if file != "-":
        return file
    if not sys.stdin:
        raise BadValueError("standard input is closed: give the name of a file")
    return sys.stdin.buffer
