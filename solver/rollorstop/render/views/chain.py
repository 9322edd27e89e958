"""A turn's Markov chain in the common formats, and as GraphML and Mermaid."""

from collections.abc import Iterator

import networkx as nx
from more_itertools import chunked
from sympy import Add, Expr, Symbol

from rollorstop.exact.chain import ChainResult
from rollorstop.exact.results import nearest_float
from rollorstop.render.document import Block, Heading, Record, Table, View, by_ending, ending_name, fields_of
from rollorstop.render.numbers import NumberFormat, fraction
from rollorstop.render.words import doing_words, game_words
from rollorstop.text import listing

TERMS_PER_GROUP = 200


def formula(polynomial: Expr) -> str:
    """Return a polynomial as text. A long one is in groups: Python cannot parse a sum of thousands of terms."""
    texts = [text for _, text in sorted(map(_term, Add.make_args(polynomial)))]
    while len(texts) > TERMS_PER_GROUP:
        texts = [f"({' + '.join(group)})" for group in chunked(texts, TERMS_PER_GROUP)]
    return " + ".join(texts)


def _term(term: Expr) -> tuple[list[tuple[int, int]], str]:
    """Return a term's place in the order of faces, and its text. sympy's own printer takes ten times as long."""
    factor, product = term.as_coeff_Mul()
    powers = sorted(
        (int(symbol.name[1:]), -int(power))
        for symbol, power in product.as_powers_dict().items()
        if isinstance(symbol, Symbol)
    )
    parts = [f"p{face}" if power == -1 else f"p{face}**{-power}" for face, power in powers]
    return powers, "*".join([fraction(factor)] * (factor != 1) + parts)


def _transitions(chain: ChainResult) -> list[dict[str, object]]:
    """Return each step of the chain, as CSV and JSON hold it."""
    return [{"from": state, "to": after, "p": edge["p"]} for state, after, edge in chain.graph.edges(data=True)]


def _blocks(chain: ChainResult, show: NumberFormat) -> Iterator[Block]:
    """Yield the steps of the chain, and how it ends."""
    earlier = f" Earlier totals: {listing(map(ending_name, chain.before))}." if chain.before else ""
    yield Heading("One turn as a Markov chain")
    yield f"{game_words(chain.rules)} Seat {chain.seat} {doing_words(chain.strategy)}.{earlier}"
    steps = [[state, after, show.chance(edge["p"])] for state, after, edge in chain.graph.edges(data=True)]
    yield Table(["From", "To", "Chance"], steps, labels=2)
    yield Table(["Ending", "Chance"], [[ending_name(final), show.chance(p)] for final, p in chain.finals.items()])
    yield f"These endings come from linear algebra, and {'equal' if chain.agrees else 'DIFFER from'} the solver's."
    if chain.formulas:
        yield "As formulas, with pN the chance of the face N and the strategy held fixed:"
        yield from (f"{ending_name(final)} = {formula(each)}" for final, each in chain.formulas.items())


def _records(chain: ChainResult) -> Iterator[Record]:
    """Yield a row of the CSV for each step, and then for each ending."""
    yield from ({"kind": "transition"} | step for step in _transitions(chain))
    for final, chance in chain.finals.items():
        written = {"formula": formula(chain.formulas[final])} if chain.formulas else {}
        yield {"kind": "ending", "from": "start", "to": f"stop {final}" if final else "out", "p": chance, **written}


def _data(chain: ChainResult) -> Record:
    """Return the JSON."""
    data = fields_of(chain, "rules", "seat", "strategy") | {"transitions": _transitions(chain)}
    data |= {"finals": by_ending(chain.finals), "agrees": chain.agrees}
    if chain.formulas:
        data["formulas"] = by_ending({final: formula(each) for final, each in chain.formulas.items()})
    return data


def graphml(chain: ChainResult) -> str:
    """Return the graph as GraphML, which cannot hold a Rational: `p` is its text, and `weight` the nearest float."""
    graph = chain.graph.copy()
    for _, _, edge in graph.edges(data=True):
        edge.update(p=fraction(edge["p"]), weight=nearest_float(edge["p"]))
    return "\n".join(['<?xml version="1.0" encoding="utf-8"?>', *nx.generate_graphml(graph), ""])


def mermaid(chain: ChainResult) -> str:
    """Return the graph as a Mermaid flowchart, with the endings in rounded boxes."""
    name = {state: state.replace(" ", "_") for state in chain.graph}
    lines = ["flowchart LR"]
    for state, node in chain.graph.nodes(data=True):
        lines.append(name[state] + (f'(["{state}"])' if node["absorbing"] else f'["{state}"]'))
    for state, after, edge in chain.graph.edges(data=True):
        lines.append(f'{name[state]} -->|"{fraction(edge["p"])}"| {name[after]}')
    return "\n    ".join(lines) + "\n"


VIEW = View(_blocks, _records, _data)
