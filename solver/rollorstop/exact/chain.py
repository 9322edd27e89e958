"""One turn as an absorbing Markov chain: a second method, to check the solver by.

It takes the solver's decisions and none of its probabilities. With Q the steps between the states in play and
R the steps to the endings, the expected visits v solve v (I - Q) = start, and the endings are v R.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from typing import Any

import networkx as nx
from sympy import QQ, ZZ, symbols
from sympy.polys.matrices import DomainMatrix

from rollorstop.exact.size import fractions_size
from rollorstop.game.throw import Throw
from rollorstop.game.turn import OUT, Stops, Turn
from rollorstop.meter import Size, charge
from rollorstop.progress import tracked

START = "start"
# What networkx and sympy take for each edge of a chain, and for each term of a formula.
EDGE = Size(operations=400, bytes=1200)
TERM = Size(operations=500, bytes=1500)

Finals = dict[int, Any]


def charge_edges(turn: Turn, positions: int) -> None:
    """Charge for the edges from so many positions, since networkx and sympy work where the meter cannot look."""
    edges = positions * (len(turn.pips) + 1) / 2
    reducing = fractions_size(3 * edges, turn.scale.bit_length())  # each edge's own, a product and a sum
    charge(edges * EDGE.operations + reducing.operations, edges * EDGE.bytes)


def charge_formulas(turn: Turn) -> None:
    """Charge for the terms of the formulas, which sympy also makes where the meter cannot look."""
    terms = _terms(turn)
    charge(terms * TERM.operations, terms * TERM.bytes)


def numeric_graph(turn: Turn, stops: Stops) -> "nx.DiGraph[str]":
    """Return the chain, with a fraction on each edge."""
    graph = _graph(turn, stops, lambda faces: {face: QQ(faces.count(face), len(faces)) for face in faces})
    for _, _, edge in graph.edges(data=True):
        edge["p"] = QQ.to_sympy(edge["p"])
    return graph


def ending_formulas(turn: Turn, stops: Stops) -> Finals:
    """Return the chance of each ending as a polynomial in the chances of the faces."""
    faces = sorted(set(turn.faces))
    polynomials = ZZ.poly_ring(*symbols([f"p{face}" for face in faces]))
    chances = dict(zip(faces, polynomials.gens, strict=True))
    return absorbed(_graph(turn, stops, lambda die: {face: chances[face] for face in die}), polynomials)


def _terms(turn: Turn) -> float:
    """Return about how many terms the formulas have: one for each set of faces that ends near the target."""
    faces = set(turn.faces)
    sets_by_sum = [1.0] + [0.0] * turn.target
    for face in faces:
        for total in range(face, turn.target + 1):
            sets_by_sum[total] += sets_by_sum[total - face]
    last_throws: float = len(faces) ** turn.dice / turn.dice ** (turn.dice / 2)
    return (sum(sets_by_sum[-turn.top_throw :]) + sum(sets_by_sum) / 70) * last_throws


def _graph(turn: Turn, stops: Stops, die: Callable[[tuple[int, ...]], Mapping[int, Any]]) -> "nx.DiGraph[str]":
    """Return the chain for dice whose chances are numbers or polynomials, with its states in the order of play."""
    over = turn.target + 1
    throws: dict[Throw, Mapping[int, Any]] = {throw: {0: 1} for throw in turn.throws}
    for throw in throws:
        faces = die(throw.faces).items()
        for _ in range(throw.dice):
            sums = throws[throw].items()
            throws[throw] = _summed((min(pips + face, over), p * q) for pips, p in sums for face, q in faces)

    graph: nx.DiGraph[str] = nx.DiGraph()
    graph.add_node(START, total=0, absorbing=False)
    waiting: dict[int, dict[int, str]] = defaultdict(dict, {0: {0: START}})  # by total and count of throws
    for total in range(over):
        sums = throws[turn.throw_at(total)].items()
        chances = _summed((min(total + pips, over), p) for pips, p in sums)
        for rolls, state in sorted(waiting[total].items()):
            thrown = turn.counted(rolls + 1, stops)
            for reached, p in chances.items():
                if reached == over:
                    after = "out"
                    graph.add_node(after, total=OUT, absorbing=True)
                elif turn.stops_after(stops, thrown) >> reached & 1:
                    after = f"stop {reached}"
                    graph.add_node(after, total=reached, absorbing=True)
                else:
                    after = f"at {reached} after {thrown}" if turn.counts_rolls or len(stops) > 1 else f"at {reached}"
                    graph.add_node(after, total=reached, absorbing=False)
                    waiting[reached][thrown] = after
                graph.add_edge(state, after, p=p)
    return graph


def _summed(chances: Iterable[tuple[int, Any]]) -> dict[int, Any]:
    """Return the sum of the chances under each key, with the keys rising."""
    sums: dict[int, Any] = defaultdict(int)
    for key, chance in chances:
        sums[key] += chance
    return dict(sorted(sums.items()))


def absorbed(graph: "nx.DiGraph[str]", domain: Any = QQ) -> Finals:
    """Return the chance of each ending. No state recurs, so I - Q is block triangular: it is solved block by block."""
    index = {state: number for number, state in enumerate(graph)}
    visits = DomainMatrix({index[START]: {0: domain.one}}, (len(index), 1), domain)
    for block in tracked(list(nx.topological_generations(graph))[1:], "states"):
        arriving = {
            index[state]: {index[last]: domain.convert(edge["p"]) for last, edge in graph.pred[state].items()}
            for state in block
        }
        visits += DomainMatrix(arriving, (len(index), len(index)), domain).matmul(visits)
    ends = sorted((node["total"], index[state]) for state, node in graph.nodes(data=True) if node["absorbing"])
    return {total: visits[row, 0].to_sympy() for total, row in ends}
