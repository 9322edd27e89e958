"""`rollorstop verify`."""

import sys
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from rollorstop.commands.options import examples, match_options, position_options
from rollorstop.commands.output import Output, input_file, output_options
from rollorstop.commands.rule_options import GivenRules, rule_options
from rollorstop.commands.values import FIGURES, GAMES, NUMBER, Value, chance
from rollorstop.commands.variant_option import named_variant, variant_option
from rollorstop.errors import BadValueError
from rollorstop.game.limits import LIMITS
from rollorstop.show.formats import CHART_FORMATS

MISMATCH = 1


@click.command(
    epilog=examples(
        "verify results.csv --target 12",
        "verify results.csv --target 12 --strategy match:9 -o chart.svg",
        "verify sunday.csv --target 10 --scoresheet",
        "verify --target 12 --games 50000 --wins 21191,23728,26818",
        "verify --target 12 --games 50000 --wins 43%,32%,26%",
        "verify --target 12 --games 50000 --wins 44.9%,48.6%,53.7% --variant ace",
    )
)
@click.argument("file", nargs=-1)
@rule_options(players=None, target="default: as the file says")
@click.option("--games", type=GAMES, help="How many were played, if the file does not say.")
@click.option("--wins", type=FIGURES, help="By seat: counts, rates or percentages.")
@click.option("--busts", type=FIGURES, help="The same, for going out.")
@click.option(
    "--strategy",
    metavar="NAME,...",
    help="One for all seats, or one per seat: sheet, exploit, stop:9, match:9 or beat:9. The file's thresholds "
    "fill the letter K, as in match:K. [default: stop:K if the file has thresholds, else sheet]",
)
@click.option(
    "--columns",
    metavar="LABEL,...",
    help="What the numbers in a line are, whatever its words: labels such as seat, threshold, games, wins, ties, "
    "busts, mean, total, count or 'p1 wins', or skip. Each line with exactly so many numbers is then a row.",
)
@click.option("--names", metavar="NAME,...", help="The file's players, in their order of play.")
@click.option("--seat", type=NUMBER, help="Whose the figures are that name nobody.")
@click.option("--by-player", is_flag=True, help="The figures are by player, over rounds whose start goes round.")
@click.option(
    "--scoresheet", is_flag=True, help="The columns are players, and the start goes round, unless --no-rotate."
)
@click.option("--alpha", type=Value("P", chance), default="0.001", help="Chance of a false alarm. [default: 0.001]")
@variant_option
@match_options("The wins are of matches this long, with ties split.")
@position_options
@output_options(*CHART_FORMATS)
def verify(given: GivenRules, file: tuple[str, ...], variant: str | None, out: Output, **options: Any) -> int:
    """Check a simulator's numbers, and name its bug.

    FILE, or - for standard input, is a table with a header, or labelled lines: wins, ties, busts or means by seat, a
    histogram of final totals, a sweep over thresholds or targets, a log, or match wins. State the rules and the
    strategy that it is meant to play; --target may be left out if the file gives it. Several files get a line
    each, and one verdict. The exit status is 1 on a mismatch.
    """
    files = file
    if not files and options["wins"] is None and options["busts"] is None and sys.stdin and not sys.stdin.isatty():
        files = ("-",)
    if files.count("-") > 1:
        raise BadValueError("standard input is given twice: its games count only once")
    any_target = bool(files) and "target" not in given.values
    rules = (replace(given, values=given.values | {"target": [LIMITS["target"]]}) if any_target else given).game()
    from rollorstop.questions.verify.answer import verify

    sources = [input_file(name, out) for name in files]
    # In a list, a string that names no file would be taken for a line of one.
    paths = [Path(each) if isinstance(each, str) else each for each in sources]
    source = paths if len(sources) > 1 else next(iter(sources), None)
    options |= {"any_players": given.players is None, "any_target": any_target}
    with nullcontext() if variant is None else named_variant(variant, out) as kind:
        verification = verify(rules, source, variant=kind, **options)
    out.show(verification)
    return 0 if verification else MISMATCH
