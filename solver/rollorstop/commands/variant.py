"""`rollorstop variant`."""

import click

from rollorstop.commands.options import before_option, examples
from rollorstop.commands.output import Output, output_options
from rollorstop.commands.rule_options import GivenRules, rule_options
from rollorstop.errors import BadValueError
from rollorstop.game.named_variants import VARIANTS
from rollorstop.text import listing, shown


@click.command(
    epilog=examples(
        "variant hit-ends --target 9",
        "variant bank --target 12 --before 10,out",
        "variant choose-dice --target 20 --dice 2 --max-rolls 3",
    )
)
@click.argument("name", default="", metavar="NAME")
@rule_options()
@before_option
@output_options()
def variant(name: str, given: GivenRules, before: list[int], out: Output) -> None:
    """One round under a house rule that the options cannot say.

    NAME is hit-ends (hitting the target ends the round), bank (all play against the last seat) or choose-dice (throw
    any number of the --dice). For a rule of your own, subclass rollorstop.Variant in Python.
    """
    from rollorstop.questions.variant import solve_variant

    kind = VARIANTS.get(name.strip().lower())
    if not kind:
        raise BadValueError(f"name a variant: {listing(VARIANTS, 'or')}" + (f"; not {shown(name)}" if name else ""))
    out.show(solve_variant(kind(given.game()), before))
