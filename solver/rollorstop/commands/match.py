"""`rollorstop match`."""

import click

from rollorstop.commands.options import examples, play_option, rotate_option, rounds_option
from rollorstop.commands.output import Output, output_options
from rollorstop.commands.rule_options import GivenRules, rule_options


@click.command(
    epilog=examples(
        "match --target 9 --players 2 --scoring totals",
        "match --target 12 --rounds 6 --play round --no-rotate",
    )
)
@rule_options()
@rounds_option("[default: one per player]")
@play_option
@rotate_option
@output_options()
def match(given: GivenRules, rounds: int | None, play: str | None, rotate: bool, out: Output) -> None:
    """Each player's chance to win a whole match."""
    from rollorstop.exact.match import solve_match
    from rollorstop.render.views.match import VIEW

    out.show(VIEW, solve_match(given.game(), rounds, play or "match", rotate))
