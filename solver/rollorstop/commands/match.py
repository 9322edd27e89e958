"""`rollorstop match`."""

from typing import Any

import click

from rollorstop.commands.options import examples, match_options, position_options
from rollorstop.commands.output import Output, output_options
from rollorstop.commands.rule_options import GivenRules, rule_options
from rollorstop.commands.values import Value, number


@click.command(
    epilog=examples(
        "match --target 9 --players 2 --scoring totals",
        "match --target 12 --rounds 6 --play round --no-rotate",
        "match --target 9 --rounds 6 --play stop:5,round,round --even-for 1",
        "match --target 9 --first-to 3",
    )
)
@rule_options()
@match_options("[default: one per player, or no last round with --first-to]")
@position_options
@click.option(
    "--even-for", type=Value("PLAYER", number), help="Find the head start that makes it even for this player."
)
@output_options()
def match(given: GivenRules, out: Output, **options: Any) -> None:
    """Each player's chance to win a whole match."""
    from rollorstop.exact.match.solve import solve_match

    out.show(solve_match(given.game(), **options))
