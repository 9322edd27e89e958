"""`rollorstop compare`."""

import click

from rollorstop.commands.options import examples
from rollorstop.commands.output import Output, output_options
from rollorstop.commands.rule_options import GivenRules, rule_options


@click.command(epilog=examples("compare --target 12", "compare --target 12 --ties all,first --max-rolls none,3,4"))
@rule_options(many=True, lists=True)
@output_options()
def compare(given: GivenRules, out: Output) -> None:
    """Rank house rules by fairness.

    Every combination of the lists is rated. With no rule but target and players, the plain game is set beside
    the well-known changes: at least three throws, exactly three, each tie rule, and two dice.
    """
    from rollorstop.answers.compare import averaged, compare, house_rules
    from rollorstop.render.views.compare import VIEW, Ranking

    games = given.games()
    ratings = compare((game for plain in games for game in house_rules(plain)) if given.is_plain else games)
    out.show(VIEW, Ranking(ratings, averaged(ratings)))
