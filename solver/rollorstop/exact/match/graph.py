"""A match with no last round as a networkx graph, solved by sympy's linear algebra: a check on `endless`."""

from typing import Any

import networkx as nx
from sympy import QQ, Rational
from sympy.polys.matrices import DomainMatrix

from rollorstop.exact.match.agents import StrategyProfile
from rollorstop.exact.match.endless import Scores, phases_of
from rollorstop.meter import charge, charge_products

EDGE = 400  # operations, that networkx and sympy take for each
State = tuple[int, Scores]  # the phase, and the scores before its round


def match_graph(profile: StrategyProfile) -> "nx.DiGraph[State]":
    """Return every state, from the first. Edges carry their chance as `p`, and a finished match has none out."""
    match = profile.match
    phases = phases_of(profile)
    start = match.played % len(phases), match.start
    graph: nx.DiGraph[State] = nx.DiGraph()
    graph.add_node(start)
    waiting = [start]
    while waiting:
        phase, scores = state = waiting.pop()
        whole = sum(phases[phase].values())
        charge(EDGE * len(phases[phase]))
        for gains, weight in phases[phase].items():
            after = (phase + 1) % len(phases), tuple(map(sum, zip(scores, gains, strict=True)))
            if after not in graph and not match.is_over(0, max(after[1])):
                waiting.append(after)
            graph.add_edge(state, after, p=QQ(weight, whole))
    return graph


def solve_graph(graph: "nx.DiGraph[State]") -> tuple[tuple[Rational, ...], Rational]:
    """Return the shares and the mean length. The visits solve v (I - Q) = start, one cycle of states at a time."""
    start = next(iter(graph))
    parts = nx.condensation(graph)
    visits: dict[State, Any] = {}
    for part in nx.topological_sort(parts):
        states = list(parts.nodes[part]["members"])
        arriving = [
            [QQ(int(state == start)) + sum(visits.get(last, 0) * edge["p"] for last, edge in graph.pred[state].items())]
            for state in states
        ]
        within = [[graph.pred[state].get(last, {"p": QQ(0)})["p"] for last in states] for state in states]
        system = DomainMatrix.eye(len(states), QQ).to_dense() - DomainMatrix.from_list(within, QQ)
        visits.update(zip(states, system.lu_solve(DomainMatrix.from_list(arriving, QQ)).to_list_flat(), strict=True))
        bits = int(visits[states[0]].denominator).bit_length()
        charge_products(graph.in_degree[states[0]] * len(states) * bits / 30, bits)  # to reduce the fractions
    ends = [(state[1], chance) for state, chance in visits.items() if not graph.succ[state]]
    shares = [
        sum((chance / scores.count(max(scores)) for scores, chance in ends if scores[player] == max(scores)), QQ(0))
        for player in range(len(start[1]))
    ]
    length = sum(count for state, count in visits.items() if graph.succ[state])
    return tuple(map(QQ.to_sympy, shares)), QQ.to_sympy(length)
