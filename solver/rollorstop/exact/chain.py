"""One turn as an absorbing Markov chain: a second method, to check the solver by.

It takes the solver's decisions and none of its probabilities. With Q the steps between the states in play and
R the steps to the endings, the expected visits v solve v (I - Q) = start, and the endings are v R.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

import networkx as nx
from sympy import QQ, ZZ, Expr, Rational, symbols
from sympy.polys.matrices import DomainMatrix

from rollorstop.exact.cost.jobs import chain_work, formulas_work
from rollorstop.exact.cost.round import round_work
from rollorstop.exact.cost.work import afford
from rollorstop.exact.policies import seat_policies
from rollorstop.exact.results import Result, rationals
from rollorstop.exact.turn import endings
from rollorstop.game.checks import checked_flag
from rollorstop.game.rules import Rules, checked_rules, ties_of, turn_of
from rollorstop.game.standing import checked_before, standing_after
from rollorstop.game.strategy import OPTIMAL, Strategies, by_seat, name_of
from rollorstop.game.throw import Throw
from rollorstop.game.turn import OUT, Stops, Turn
from rollorstop.progress import tracked

START = "start"
Finals = dict[int, Any]


@dataclass(frozen=True, repr=False)
class ChainResult(Result):
    """A turn's chain, solved by linear algebra.

    Attributes:
        graph: as `turn_chain` gives it.
        finals: the chance of each ending, with out as 0.
        agrees: whether these equal the solver's.
        formulas: if asked for, the same as polynomials in p1, p2, ..., the chances of the faces.
    """

    rules: Rules
    seat: int
    before: tuple[int, ...]
    strategy: str
    graph: "nx.DiGraph[str]" = field(repr=False)
    finals: dict[int, Rational]
    agrees: bool
    formulas: dict[int, Expr] | None = field(repr=False)


def turn_chain(rules: Rules, before: Iterable[int | str] = (), strategy: Strategies = OPTIMAL) -> "nx.DiGraph[str]":
    """The turn after the seats in `before` (0 for out), as a graph whose edges carry their chance as `p`.

    Play begins at "start". Nodes carry `total`, and `absorbing` on the endings, which have no edges out.

    >>> chain = turn_chain(Rules(target=9, players=3), before=(0, 8))
    >>> dict(chain["at 7"])
    {'stop 8': {'p': 1/6}, 'stop 9': {'p': 1/6}, 'out': {'p': 2/3}}
    """
    turn, stops = _turn_and_stops(rules, checked_before(checked_rules(rules), before), strategy, False)
    return _numeric_graph(turn, stops)


def solve_chain(
    rules: Rules, before: Iterable[int | str] = (), strategy: Strategies = OPTIMAL, symbolic: bool = False
) -> ChainResult:
    """The endings of `turn_chain`, set beside the solver's; with `symbolic`, as formulas too.

    >>> solve_chain(Rules(target=2, players=1, faces=(1, 2)), strategy="stop:2", symbolic=True).formulas
    {0: p1*p2, 2: p1**2 + p2}
    """
    earlier = checked_before(checked_rules(rules), before)
    turn, stops = _turn_and_stops(rules, earlier, strategy, checked_flag("symbolic", symbolic))
    graph = _numeric_graph(turn, stops)
    finals = _absorbed(graph, QQ)
    agrees = finals == rationals(endings(turn, stops).finals, turn.scale)
    name = name_of(by_seat(strategy, rules.players)[len(earlier)])
    formulas = _formulas(turn, stops) if symbolic else None
    return ChainResult(rules, len(earlier) + 1, earlier, name, graph, finals, agrees, formulas)


def _turn_and_stops(rules: Rules, before: tuple[int, ...], strategy: Strategies, symbolic: bool) -> tuple[Turn, Stops]:
    strategies, turn = by_seat(strategy, rules.players), turn_of(rules)
    afford([round_work(rules, strategies), chain_work(turn)], "this chain", "try a lower `target`")
    if symbolic:
        afford(formulas_work(turn), "these formulas", "try a lower `target` or fewer faces, or leave out `symbolic`")
    standing = standing_after(before, ties_of(rules))
    return turn, seat_policies(rules, strategies)[len(before)].stops(standing.best, standing.leaders)


def _numeric_graph(turn: Turn, stops: Stops) -> "nx.DiGraph[str]":
    graph = _graph(turn, stops, lambda faces: {face: QQ(faces.count(face), len(faces)) for face in faces})
    for _, _, edge in graph.edges(data=True):
        edge["p"] = QQ.to_sympy(edge["p"])
    return graph


def _formulas(turn: Turn, stops: Stops) -> Finals:
    faces = sorted({face for throw in turn.throws for face in throw.faces})
    polynomials = ZZ.poly_ring(*symbols([f"p{face}" for face in faces]))
    chances = dict(zip(faces, polynomials.gens, strict=True))
    return _absorbed(_graph(turn, stops, lambda die: {face: chances[face] for face in die}), polynomials)


def _graph(turn: Turn, stops: Stops, die: Callable[[tuple[int, ...]], Mapping[int, Any]]) -> "nx.DiGraph[str]":
    """The chain for dice whose chances are numbers or polynomials, with its states in the order of play."""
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
        for rolls, state in sorted(waiting[total].items()):
            thrown, sums = turn.counted(rolls + 1), throws[turn.throw_at(total)].items()
            for reached, p in _summed((min(total + pips, over), p) for pips, p in sums).items():
                if reached == over:
                    graph.add_node(after := "out", total=OUT, absorbing=True)
                elif turn.stops_after(stops, thrown) >> reached & 1:
                    graph.add_node(after := f"stop {reached}", total=reached, absorbing=True)
                else:
                    after = f"at {reached} after {thrown}" if turn.counts_rolls else f"at {reached}"
                    graph.add_node(after, total=reached, absorbing=False)
                    waiting[reached][thrown] = after
                graph.add_edge(state, after, p=p)
    return graph


def _summed(chances: Iterable[tuple[int, Any]]) -> dict[int, Any]:
    sums: dict[int, Any] = defaultdict(int)
    for key, chance in chances:
        sums[key] += chance
    return dict(sorted(sums.items()))


def _absorbed(graph: "nx.DiGraph[str]", domain: Any) -> Finals:
    """Solve for the visits. No state recurs, so I - Q is block triangular: substitute a block at a time."""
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
