"""A turn's Markov chain in the common formats, and as GraphML and Mermaid."""

from collections.abc import Iterator

import networkx as nx
from sympy import Add, Expr, Symbol

from rollorstop.exact.chain import ChainResult
from rollorstop.exact.results import nearest_float
from rollorstop.render.document import Block, Heading, Record, Table, View, by_ending, ending_name, fields_of
from rollorstop.render.numbers import NumberFormat, fraction
from rollorstop.render.words import game_words

TERMS_PER_GROUP = 200


def formula(polynomial: Expr) -> str:
    """A polynomial as text. A long one is set in groups: Python cannot parse one sum of thousands of terms."""
    terms = sorted(map(_term, Add.make_args(polynomial)))
    texts = [text for _, text in terms]
    while len(texts) > TERMS_PER_GROUP:
        texts = [f"({' + '.join(texts[i : i + TERMS_PER_GROUP])})" for i in range(0, len(texts), TERMS_PER_GROUP)]
    return " + ".join(texts)


def _term(term: Expr) -> tuple[list[tuple[int, int]], str]:
    """A term's place in the order of faces, and its text. sympy's own printer takes ten times as long."""
    factor, product = term.as_coeff_Mul()
    powers = sorted(
        (int(symbol.name[1:]), -int(power))
        for symbol, power in product.as_powers_dict().items()
        if isinstance(symbol, Symbol)
    )
    parts = [f"p{face}" if power == -1 else f"p{face}**{-power}" for face, power in powers]
    return powers, "*".join([fraction(factor)] * (factor != 1) + parts)


def _transitions(chain: ChainResult) -> list[dict[str, object]]:
    return [{"from": state, "to": after, "p": edge["p"]} for state, after, edge in chain.graph.edges(data=True)]


def _blocks(chain: ChainResult, show: NumberFormat) -> Iterator[Block]:
    earlier = f", after {', '.join(map(ending_name, chain.before))}" if chain.before else ""
    yield Heading("One turn as a Markov chain")
    yield f"{game_words(chain.rules)} Seat {chain.seat} plays {chain.strategy}{earlier}."
    steps = [[str(step["from"]), str(step["to"]), show.chance(step["p"])] for step in _transitions(chain)]
    yield Table(["From", "To", "Chance"], steps, labels=2)
    yield Table(["Ending", "Chance"], [[ending_name(final), show.chance(p)] for final, p in chain.finals.items()])
    yield f"These endings come from linear algebra, and {'equal' if chain.agrees else 'DIFFER from'} the solver's."
    if chain.formulas:
        yield "As formulas, with pN the chance of the face N and the strategy held fixed:"
        yield from (f"{ending_name(final)} = {formula(each)}" for final, each in chain.formulas.items())


def _records(chain: ChainResult) -> Iterator[Record]:
    yield from ({"kind": "transition"} | step for step in _transitions(chain))
    for final, chance in chain.finals.items():
        written = {"formula": formula(chain.formulas[final])} if chain.formulas else {}
        yield {"kind": "ending", "from": "start", "to": f"stop {final}" if final else "out", "p": chance, **written}


def _data(chain: ChainResult) -> Record:
    data = fields_of(chain, "rules", "seat", "strategy") | {"transitions": _transitions(chain)}
    data |= {"finals": by_ending(chain.finals), "agrees": chain.agrees}
    if chain.formulas:
        data["formulas"] = by_ending({final: formula(each) for final, each in chain.formulas.items()})
    return data


def graphml(chain: ChainResult) -> str:
    """GraphML cannot hold a Rational: `p` is its text, and `weight` the nearest float."""
    graph = chain.graph.copy()
    for _, _, edge in graph.edges(data=True):
        edge.update(p=fraction(edge["p"]), weight=nearest_float(edge["p"]))
    return "\n".join(['<?xml version="1.0" encoding="utf-8"?>', *nx.generate_graphml(graph), ""])


def mermaid(chain: ChainResult) -> str:
    name = {state: state.replace(" ", "_") for state in chain.graph}
    lines = ["flowchart LR"]
    for state, node in chain.graph.nodes(data=True):
        lines.append(f'    {name[state]}(["{state}"])' if node["absorbing"] else f'    {name[state]}["{state}"]')
    for state, after, edge in chain.graph.edges(data=True):
        lines.append(f'    {name[state]} -->|"{fraction(edge["p"])}"| {name[after]}')
    return "\n".join([*lines, ""])


VIEW = View(_blocks, _records, _data)
