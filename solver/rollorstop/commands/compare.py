"""`rollorstop compare`."""

import click

from rollorstop.commands.options import examples, first_to_option
from rollorstop.commands.output import Output, output_options, tell
from rollorstop.commands.rule_options import GivenRules, rule_options
from rollorstop.commands.values import NUMBER
from rollorstop.show.formats import CHART_FORMATS


@click.command(
    epilog=examples(
        "compare --target 12",
        "compare --target 12 --ties all,first --max-rolls none,3,4",
        "compare --target 9 --scoring wins,totals --rounds 3",
        "compare --target 12 --sides 4,6,8 -o compare.svg",
    )
)
@rule_options(many=True, lists=True)
@click.option("--rounds", type=NUMBER, help="Rank by a match of this length, in which all watch the score.")
@first_to_option
@output_options(*CHART_FORMATS)
def compare(given: GivenRules, rounds: int | None, first_to: int | None, out: Output) -> None:
    """Rank house rules by fairness, with what each costs.

    Every combination of the lists that is a game is rated. With no rule but target and players, the plain game is
    set beside the well-known changes: at least three throws, exactly three, each tie rule, a hit bonus of 1, and
    two dice, also with one die from 7 below the target.
    """
    from rollorstop.questions.compare.answer import compare, house_rules

    games, skipped = given.valid_games()
    well_known = (game for plain in games for game in house_rules(plain))
    ratings = compare(well_known if given.is_plain else games, rounds, first_to=first_to)
    ratings.skipped = skipped = f"{skipped} {ratings.skipped}".strip()
    out.show(ratings)
    if skipped and out.format == "csv":  # which has no place for a sentence
        tell(skipped)
