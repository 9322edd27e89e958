"""The commands that ask whether the game is fair."""

import click

from rollorstop.commands.options import examples, play_option, rotate_option, rounds_option
from rollorstop.commands.output import Output, output_options
from rollorstop.commands.rules import Stated, expanded, rule_options
from rollorstop.commands.values import RANGES
from rollorstop.game.limits import within_limit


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
def match(stated: Stated, rounds: int | None, play: str | None, rotate: bool, out: Output) -> None:
    """Each player's chance to win a whole match."""
    from rollorstop.exact.match import solve_match
    from rollorstop.render.match import VIEW

    out.show(VIEW, solve_match(stated.game(), rounds, play or "match", rotate))


@click.command(
    epilog=examples("fairness", "fairness --target 12 --players 3 --rounds 6", "fairness --players 3 -o fair.svg")
)
@rule_options(many=True, players="2-6")
@click.option("--rounds", type=RANGES, help="Match lengths. [default: one round per player, if quick to solve]")
@output_options("svg")
def fairness(stated: Stated, rounds: list[range] | None, out: Output) -> None:
    """Which seat is better off, and does rotating cure it?"""
    from rollorstop.answers.fairness import fairness
    from rollorstop.render.fairness import VIEW

    games = stated.games()
    for lengths in rounds or ():
        within_limit("rounds", lengths[-1])
    judged = fairness(games, expanded(rounds) if rounds else None)
    if out.format == "svg":
        from rollorstop.render.charts import fairness_chart

        out.write(fairness_chart(judged))
    else:
        out.show(VIEW, judged)


@click.command(epilog=examples("compare --target 12", "compare --target 12 --ties all,first --max-rolls none,3,4"))
@rule_options(many=True, lists=True)
@output_options()
def compare(stated: Stated, out: Output) -> None:
    """Rank house rules by fairness.

    Every combination of the lists is rated. With no rule but target and players, the plain game is set beside
    the well-known changes: at least three throws, exactly three, each tie rule, and two dice.
    """
    from rollorstop.answers.compare import averaged, compare, house_rules
    from rollorstop.render.compare import VIEW, Ranking

    games = stated.games()
    ratings = compare((game for plain in games for game in house_rules(plain)) if stated.is_plain else games)
    out.show(VIEW, Ranking(ratings, averaged(ratings)))
