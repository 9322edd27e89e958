"""`rollorstop verify`."""

import sys
from typing import Any

import click

from rollorstop.commands.options import (
    examples,
    match_options,
    strategy_option,
)
from rollorstop.commands.output import Output, input_file, output_options
from rollorstop.commands.rule_options import GivenRules, rule_options
from rollorstop.commands.values import FIGURES, GAMES, Value, chance

MISMATCH = 1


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
@match_options("The wins are of matches this long, with ties split.")
@output_options()
def verify(given: GivenRules, file: str | None, out: Output, **options: Any) -> int:
    """Check a simulator's numbers, and name its bug.

    FILE, or - for standard input, is what your program wrote, as it is: wins and busts by seat, a histogram of
    final totals, a log with a row per round, or match wins. State the rules and the strategy that it is meant
    to play. The exit status is 1 on a mismatch.
    """
    rules = given.game()
    if file is None and options["wins"] is None and options["busts"] is None and sys.stdin and not sys.stdin.isatty():
        file = "-"
    from rollorstop.from_files import verify

    verification = verify(rules, input_file(file, out) if file else None, any_players=given.players is None, **options)

    from rollorstop.render.views.verification import VIEW

    out.show(VIEW, verification)
    return 0 if verification.verdict == "consistent" else MISMATCH
