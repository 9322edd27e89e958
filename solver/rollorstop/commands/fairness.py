"""`rollorstop fairness`."""

import os

import click

from rollorstop.commands.options import examples, first_to_option
from rollorstop.commands.output import Output, output_options
from rollorstop.commands.rule_options import GivenRules, expanded, rule_options
from rollorstop.commands.values import RANGES
from rollorstop.commands.variant_option import variant_option, with_variant
from rollorstop.game.limits import within_limit
from rollorstop.show.formats import CHART_FORMATS


@click.command(
    epilog=examples(
        "fairness --players 2-4",
        "fairness --target 12 --players 3 --rounds 6",
        "fairness --target 9 --players 3 --first-to 3",
        "fairness --variant hit-ends --target 12",
        "fairness --players 3 -o fair.svg",
    )
)
@rule_options(many=True, players="2-6")
@click.option("--rounds", type=RANGES, help="Match lengths, also with a fixed start and with all watching the score.")
@first_to_option
@variant_option
@output_options(*CHART_FORMATS)
def fairness(
    given: GivenRules, rounds: list[range] | None, first_to: int | None, variant: str | None, out: Output
) -> None:
    """Which seat is better off, and does rotating cure it?"""
    from rollorstop.questions.fairness.answer import fairness

    games = given.games()
    for lengths in rounds or ():
        within_limit("rounds", lengths[-1])
    with with_variant(games, variant, out) as played:
        found = fairness(
            played,
            expanded(rounds) if rounds else None,
            first_to=first_to,
            processes=_cores(),
            only_shown=out.format in ("table", "markdown"),
        )
    out.show(found)


def _cores() -> int:
    """Return how many cores this process may use. Only some systems tell that apart from how many there are."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
