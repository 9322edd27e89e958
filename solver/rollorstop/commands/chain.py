"""`rollorstop chain`."""

import click

from rollorstop.commands.options import before_option, examples, strategy_option
from rollorstop.commands.output import Output, output_options
from rollorstop.commands.rule_options import GivenRules, rule_options
from rollorstop.errors import BadValueError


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
def chain(given: GivenRules, before: list[int], strategy: list[str], symbolic: bool, out: Output) -> None:
    """One turn as a Markov chain, to check the solver by.

    Mermaid refuses to draw a graph of more than 500 edges, unless its maxEdges is raised. For a larger chain, use
    --format graphml.
    """
    from rollorstop.questions.chain import solve_chain

    if symbolic and out.format in ("graphml", "mermaid"):
        raise BadValueError(f"{out.format} cannot hold the formulas of `symbolic`: use table, markdown, csv or json")
    out.show(solve_chain(given.game(), before, strategy, symbolic))
