"""`rollorstop score`."""

import click

from rollorstop.commands.options import examples, first_to_option, rotate_option
from rollorstop.commands.output import Output, input_file, output_options
from rollorstop.commands.rule_options import GivenRules, rule_options
from rollorstop.commands.values import NUMBER, Value
from rollorstop.game.strategy import SHEET, checked_review_play
from rollorstop.show.formats import CHART_FORMATS


@click.command(
    epilog=examples(
        "score sunday.csv --target 10",
        "score sunday.csv --target 10 --no-rotate --exact",
        "score sunday.csv --target 10 --play watch --rounds 4 -o sunday.svg",
    )
)
@click.argument("file")
@rule_options(players=None, target="required, unless the page saved the file")
@click.option(
    "--play",
    type=Value("HOW", lambda _, text: checked_review_play(text)),
    default=SHEET,
    help="What to hold each decision against: sheet (the cheat sheet, for its round alone) or watch (watching the "
    "score, for the whole match). [default: sheet]",
)
@click.option("--rounds", type=NUMBER, help="The length of the match. [default: the sheet's, or none with --first-to]")
@first_to_option
@rotate_option
@output_options(*CHART_FORMATS)
def score(
    given: GivenRules, file: str, play: str, rounds: int | None, first_to: int | None, rotate: bool, out: Output
) -> None:
    """Review a scoresheet: who won, and what each slip cost.

    FILE has a column for each player, in the order of round 1, and a row for each round. A cell is a final
    total, OUT, or the throws, such as 5+3. A file that the page saved needs no option.
    """
    from rollorstop.questions.score.answer import review_of

    out.show(review_of(given.told(), input_file(file, out), rotate, play, rounds, first_to))
