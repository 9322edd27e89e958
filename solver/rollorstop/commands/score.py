"""`rollorstop score`."""

import click

from rollorstop.commands.options import examples, rotate_option
from rollorstop.commands.output import Output, input_file, output_options
from rollorstop.commands.rule_options import GivenRules, rule_options


@click.command(epilog=examples("score sunday.csv --target 10", "score sunday.csv --target 10 --no-rotate --exact"))
@click.argument("file")
@rule_options(players=None)
@rotate_option
@output_options()
def score(given: GivenRules, file: str, rotate: bool, out: Output) -> None:
    """Review a scoresheet: who won, and what each slip cost.

    FILE has a column for each player, in the order of round 1, and a row for each round. A cell is a final
    total, OUT, or the throws, such as 5+3.
    """
    from rollorstop.from_files import score
    from rollorstop.render.views.review import VIEW

    out.show(VIEW, score(given.game(), input_file(file, out), rotate=rotate, any_players=given.players is None))
