"""`rollorstop round`."""

import click

from rollorstop.commands.options import examples, strategy_option
from rollorstop.commands.output import Output, output_options
from rollorstop.commands.rule_options import GivenRules, rule_options


@click.command(
    "round",
    epilog=examples("round --target 9", "round --target 12 --strategy stop:9,sheet,exploit --exact"),
)
@rule_options()
@strategy_option
@output_options()
def round_(given: GivenRules, strategy: list[str], out: Output) -> None:
    """Each seat's chances in one round."""
    from rollorstop.questions.round import solve_round

    out.show(solve_round(given.game(), strategy))
