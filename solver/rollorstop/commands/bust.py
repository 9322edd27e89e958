"""`rollorstop bust`."""

import click

from rollorstop.commands.options import examples
from rollorstop.commands.output import Output, output_options
from rollorstop.commands.rule_options import GivenRules, rule_options
from rollorstop.commands.values import NUMBER
from rollorstop.show.formats import CHART_FORMATS


@click.command(
    epilog=examples("bust --players 4", "bust --target 9", "bust --target 18 --stop-at 13 --exact", "bust -o risk.svg")
)
@rule_options(many=True)
@click.option("--stop-at", type=NUMBER, help="Also show how a turn ends that stops from this total.")
@output_options(*CHART_FORMATS)
def bust(given: GivenRules, stop_at: int | None, out: Output) -> None:
    """Each seat's number, and its chances to go out and of a point."""
    from rollorstop.questions.bust.answer import bust_tables

    out.show(bust_tables(given.games(), stop_at))
