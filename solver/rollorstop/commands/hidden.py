"""`rollorstop hidden`."""

import click

from rollorstop.commands.options import examples
from rollorstop.commands.output import Output, output_options
from rollorstop.commands.rule_options import GivenRules, rule_options


@click.command(epilog=examples("hidden", "hidden --target 9 --players 3 --ties playoff --exact"))
@rule_options(many=True, players="2-6", hidden=("scoring",))
@output_options()
def hidden(given: GivenRules, out: Output) -> None:
    """When to stop if nobody sees the others' turns.

    Everybody rolls behind their hand, and then all show their totals. Every round is then exactly fair. It needs a
    point a round, and --ties all, none or playoff.
    """
    from rollorstop.questions.hidden import hidden_turns

    out.show(hidden_turns(given.games()))
