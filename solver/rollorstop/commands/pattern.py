"""`rollorstop pattern`."""

import click

from rollorstop.commands.options import examples
from rollorstop.commands.output import Output, output_options
from rollorstop.commands.rule_options import GivenRules, rule_options
from rollorstop.errors import BadValueError
from rollorstop.game.limits import LIMITS
from rollorstop.game.rules import WITHOUT_PATTERN


@click.command(epilog=examples("pattern", "pattern --players 2 --exact", "pattern --dice 2 --ties first"))
@rule_options(many=True, players="2-6", hidden=("target", *WITHOUT_PATTERN))
@output_options()
def pattern(given: GivenRules, out: Output) -> None:
    """One rule for every target, proved.

    Gives how far short of the target each seat stops, the target from which that holds for ever, and the limit of
    each seat's chance. It needs a point a round, no count of throws, and throws that have no common divisor.
    """
    from rollorstop.questions.pattern.answer import pattern

    if "target" in given.values:
        raise BadValueError("the pattern covers every target: leave out `target`")
    out.show(pattern(GivenRules(given.values | {"target": [LIMITS["target"]]}).games()))
