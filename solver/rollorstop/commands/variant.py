"""`rollorstop variant`."""

import click

from rollorstop.commands.options import before_option, examples, strategy_option
from rollorstop.commands.output import Output, output_options
from rollorstop.commands.rule_options import GivenRules, rule_options
from rollorstop.commands.variant_option import NAMES, named_variant


@click.command(
    help=f"One round under a house rule that the options cannot say.\n\nNAME is {NAMES}. FILE.py:Name picks among "
    "several. The commands sheet, fairness and verify take the same as --variant.",
    epilog=examples(
        "variant hit-ends --target 9",
        "variant ace --target 12 --before 10,out",
        "variant replay-ties --target 9 --strategy match:6",
        "variant choose-dice --target 20 --dice 2 --max-rolls 3",
    ),
)
@click.argument("name", default="", metavar="NAME")
@rule_options()
@before_option
@strategy_option
@output_options()
def variant(name: str, given: GivenRules, before: list[int], strategy: list[str], out: Output) -> None:
    from rollorstop.questions.variant.answer import solve_variant

    with named_variant(name, out) as kind:
        solved = solve_variant(kind(given.game()), before, strategy)
    out.show(solved)
