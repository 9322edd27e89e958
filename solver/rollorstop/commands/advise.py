"""`rollorstop advise`."""

from typing import Any

import click

from rollorstop.commands.options import before_option, examples, match_options, position_options
from rollorstop.commands.output import Output, output_options
from rollorstop.commands.rule_options import GivenRules, rule_options
from rollorstop.commands.values import FROM_ZERO
from rollorstop.errors import BadValueError


@click.command(
    epilog=examples(
        "advise --target 9 --total 8 --before out,8",
        "advise --target 9 --total 8 --before 8 --rounds 3 --round 3 --scores 0,1,1",
    )
)
@rule_options()
@click.option("--total", type=FROM_ZERO, help="Your total so far. [required]")
@click.option("--rolls", type=FROM_ZERO, help="Your throws so far, if the rules count them.")
@before_option
@match_options("Advise for a match of this many rounds.")
@position_options
@output_options()
def advise(given: GivenRules, total: int | None, out: Output, **position: Any) -> None:
    """Roll or stop? The answer for one position."""
    if total is None:
        raise BadValueError("`total` is needed: the sum of your throws so far")
    from rollorstop.questions.advise import advise

    out.show(advise(given.game(), total, **position))
