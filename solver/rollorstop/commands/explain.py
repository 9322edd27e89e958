"""`rollorstop explain`."""

import click

from rollorstop.commands.options import before_option, examples
from rollorstop.commands.output import Output, output_options
from rollorstop.commands.rule_options import GivenRules, rule_options
from rollorstop.commands.values import NUMBER
from rollorstop.show.formats import CHART_FORMATS


@click.command(
    epilog=examples(
        "explain --target 9",
        "explain --target 12 --before 10,out --exact",
        "explain --target 15 --scoring totals -o why.svg",
    )
)
@rule_options()
@before_option
@click.option("--rolls", type=NUMBER, help="Your throws so far, if the rules count them.")
@output_options(*CHART_FORMATS)
def explain(given: GivenRules, before: list[int], rolls: int | None, out: Output) -> None:
    """Why stop there? The working, in sums to redo by hand."""
    from rollorstop.questions.explain.answer import check_every_throw_fits, explain

    rules = given.game()
    if out.format == "json":
        check_every_throw_fits(rules, before, rolls)
    out.show(explain(rules, before, rolls=rolls))
