"""`rollorstop sheet`."""

import click

from rollorstop.commands.options import examples, title_option
from rollorstop.commands.output import Output, output_options
from rollorstop.commands.rule_options import GivenRules, rule_options
from rollorstop.commands.values import Value, one_of
from rollorstop.commands.variant_option import variant_option, with_variant
from rollorstop.errors import BadValueError


@click.command(
    epilog=examples(
        "sheet",
        "sheet --players 4 --dice 2 -o sheet.pdf",
        "sheet -o sheet.html",
        "sheet --format app -o dice",
        "sheet --scoring totals --target 12 -o card.pdf",
        "sheet --players 4 --scorepad -o pad.pdf",
        "sheet --target 12 --players 3 --ties first",
        "sheet --variant ace -o ace.pdf",
    )
)
@rule_options(many=True, players="2-6")
@variant_option
@title_option
@click.option(
    "--paper",
    type=Value("SIZE", one_of(("a4", "letter"))),
    default="a4",
    help="For the PDF: a4 or letter. [default: a4]",
)
@click.option("--scorepad", is_flag=True, help="Add a page to the PDF: how to play, and a blank scoresheet.")
@output_options("pdf", "html", "app")
def sheet(given: GivenRules, variant: str | None, title: str | None, paper: str, scorepad: bool, out: Output) -> None:
    """When to stop: a table, a PDF to print, or a page or app to play with."""
    games = given.games()
    if scorepad and out.format != "pdf":
        raise BadValueError("`scorepad` adds a page to the PDF: give `output` pad.pdf, or leave it out")
    if variant is not None and (scorepad or out.format in ("html", "app")):
        what = "`scorepad`" if scorepad else "the page"
        raise BadValueError(f"{what} is for the plain game: with `variant`, the sheet comes as text or as a PDF")
    if out.format == "pdf" and variant is None:
        from rollorstop.questions.sheet.editions import pdf_of
        from rollorstop.questions.sheet.poster import poster

        out.write(pdf_of(poster(games), title, paper, scorepad))
    elif out.format in ("html", "app"):
        from rollorstop.questions.sheet.editions import app_of, page_of
        from rollorstop.questions.sheet.playbook import playable_sheet

        edition = app_of if out.format == "app" else page_of
        out.write(edition(playable_sheet(games), title))
    else:
        from rollorstop.questions.sheet.answer import cheat_sheet

        with with_variant(games, variant, out) as played:
            solved = cheat_sheet(played)
        out.show(solved, title=title, **({"paper": paper} if out.format == "pdf" else {}))
