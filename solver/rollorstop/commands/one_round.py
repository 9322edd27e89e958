"""The commands about a turn or a round."""

from typing import Any

import click

from rollorstop.commands.options import before_option, examples, rotate_option, rounds_option, strategy_option
from rollorstop.commands.output import Output, output_options
from rollorstop.commands.rules import Stated, rule_options
from rollorstop.commands.values import FROM_ZERO, NUMBER, Value, from_zero, heading, list_of, one_of
from rollorstop.errors import BadValueError


@click.command(
    epilog=examples(
        "sheet",
        "sheet --players 4 --dice 2 -o sheet.pdf",
        "sheet -o sheet.html",
        "sheet --target 12 --players 3 --ties first",
    )
)
@rule_options(many=True, players="2-6")
@click.option("--title", type=Value("TEXT", heading), help="A heading of your own.")
@click.option("--paper", type=Value("SIZE", one_of(("a4", "letter"))), default="a4", help="a4 or letter. [default: a4]")
@output_options("pdf", "html")
def sheet(stated: Stated, title: str | None, paper: str, out: Output) -> None:
    """When to stop: a table, a PDF to print or a page to play with."""
    games = stated.games()
    if out.format == "pdf":
        from rollorstop.answers.poster import poster
        from rollorstop.render.pdf import pdf

        out.write(pdf(poster(games), title, paper))
    elif out.format == "html":
        from rollorstop.answers.playbook import playbook
        from rollorstop.answers.poster import poster
        from rollorstop.render.page import page

        calls = playbook(games)
        out.write(page(poster(games), calls, title))
    else:
        from rollorstop.answers.sheet import cheat_sheet
        from rollorstop.render.sheet import sheet_view

        out.show(sheet_view(title), cheat_sheet(games))


@click.command(epilog=examples("bust --target 9", "bust --target 18 --stop-at 13 --exact", "bust -o risk.svg"))
@rule_options(many=True)
@click.option("--stop-at", type=NUMBER, help="Show this threshold alone.")
@output_options("svg")
def bust(stated: Stated, stop_at: int | None, out: Output) -> None:
    """The chance of going out, by total and by where you stop."""
    from rollorstop.answers.bust import bust_tables
    from rollorstop.render.bust import VIEW

    tables = bust_tables(stated.games(), stop_at)
    if out.format == "svg":
        from rollorstop.render.charts import bust_chart

        out.write(bust_chart(tables))
    else:
        out.show(VIEW, tables)


@click.command(
    "round",
    epilog=examples("round --target 9", "round --target 12 --strategy stop:9,optimal,exploit --exact"),
)
@rule_options()
@strategy_option
@output_options()
def round_(stated: Stated, strategy: list[str], out: Output) -> None:
    """Each seat's chances in one round."""
    from rollorstop.answers.gains import price_round
    from rollorstop.render.round import VIEW

    out.show(VIEW, price_round(stated.game(), strategy))


@click.command(
    epilog=examples(
        "advise --target 9 --total 8 --before out,8",
        "advise --target 9 --total 8 --before 8 --rounds 3 --round 3 --scores 0,1,1",
    )
)
@rule_options()
@click.option("--total", type=FROM_ZERO, help="Your total so far. [required]")
@click.option("--rolls", type=FROM_ZERO, help="Your throws so far, if the rules count them.")
@before_option
@rounds_option("Advise for a match of this many rounds.")
@click.option("--round", type=NUMBER, help="The round being played. [default: 1]")
@click.option("--scores", type=Value("A,B,...", list_of(from_zero)), help="By player, before this round.")
@rotate_option
@output_options()
def advise(stated: Stated, total: int | None, out: Output, **position: Any) -> None:
    """Roll or stop? The answer for one position."""
    if total is None:
        raise BadValueError("`total` is needed: the sum of your throws so far")
    from rollorstop.answers.advice import advise
    from rollorstop.render.advice import VIEW

    out.show(VIEW, advise(stated.game(), total, **position))


@click.command(
    epilog=examples(
        "chain --target 9 --before out,8", "chain --target 6 --symbolic", "chain --target 9 --format mermaid"
    )
)
@rule_options()
@before_option
@strategy_option
@click.option("--symbolic", is_flag=True, help="Add the endings as formulas in the faces' chances.")
@output_options("graphml", "mermaid")
def chain(stated: Stated, before: list[int], strategy: list[str], symbolic: bool, out: Output) -> None:
    """One turn as a Markov chain, to check the solver by."""
    from rollorstop.exact.chain import solve_chain
    from rollorstop.render.chain import VIEW, graphml, mermaid

    drawings = {"graphml": graphml, "mermaid": mermaid}
    if symbolic and out.format in drawings:
        raise BadValueError(f"{out.format} cannot hold the formulas of `symbolic`: use table, markdown, csv or json")
    solved = solve_chain(stated.game(), before, strategy, symbolic)
    if out.format in drawings:
        out.write(drawings[out.format](solved))
    else:
        out.show(VIEW, solved)
