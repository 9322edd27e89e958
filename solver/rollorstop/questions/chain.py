"""One turn as a Markov chain: its steps and its endings, also as formulas, GraphML and Mermaid."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field

import networkx as nx
from more_itertools import chunked
from sympy import Add, Expr, Rational, Symbol

from rollorstop.exact.chain import absorbed, charge_edges, charge_formulas, ending_formulas, numeric_graph
from rollorstop.exact.fractions import rationals
from rollorstop.exact.policies import seat_policies
from rollorstop.exact.size import round_size, smaller_games, turn_positions
from rollorstop.exact.turn import endings
from rollorstop.game.checks import checked_flag
from rollorstop.game.round import checked_before, referee_of
from rollorstop.game.rules import Rules, checked_rules, turn_of
from rollorstop.game.strategy import SHEET, Strategies, Strategy, by_seat, name_of
from rollorstop.game.turn import Stops
from rollorstop.meter import metered
from rollorstop.show.data import Record, ending_name, fields_of
from rollorstop.show.document import Block, Heading, Table
from rollorstop.show.numbers import NumberFormat, fraction, nearest_float
from rollorstop.show.result import Result
from rollorstop.show.view import View
from rollorstop.show.words import doing_words, game_words
from rollorstop.text import listing

TERMS_PER_GROUP = 200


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
    graph: "nx.DiGraph[str]" = field(repr=False, compare=False)  # a networkx graph equals only itself
    finals: dict[int, Rational]
    agrees: bool
    formulas: dict[int, Expr] | None = field(repr=False)


def turn_chain(rules: Rules, before: Iterable[int | str] = (), strategy: Strategies = SHEET) -> "nx.DiGraph[str]":
    """Return the turn after the seats in `before` (0 for out), as a graph whose edges carry their chance as `p`.

    Play begins at "start". Nodes carry `total`, and `absorbing` on the endings, which have no edges out.

    >>> chain = turn_chain(Rules(target=9, players=3), before=(0, 8))
    >>> dict(chain["at 7"])
    {'stop 8': {'p': 1/6}, 'stop 9': {'p': 1/6}, 'out': {'p': 2/3}}
    """
    earlier = checked_before(checked_rules(rules), before)
    strategies = by_seat(strategy, rules.players)
    with _metered_stops(rules, earlier, strategies) as stops:
        return numeric_graph(turn_of(rules), stops)


def solve_chain(
    rules: Rules, before: Iterable[int | str] = (), strategy: Strategies = SHEET, symbolic: bool = False
) -> ChainResult:
    """Return the endings of `turn_chain`, set beside the solver's; with `symbolic`, as formulas too.

    >>> solve_chain(Rules(target=2, players=1, faces=(1, 2)), strategy="stop:2", symbolic=True).formulas
    {0: p1*p2, 2: p1**2 + p2}
    """
    earlier = checked_before(checked_rules(rules), before)
    strategies = by_seat(strategy, rules.players)
    turn = turn_of(rules)
    formulas = None
    if checked_flag("symbolic", symbolic):
        with metered("these formulas", round_size(rules, strategies), lambda: "a lower `target`, or no `symbolic`"):
            charge_formulas(turn)
            formulas = ending_formulas(turn, _stops(rules, earlier, strategies))
    with _metered_stops(rules, earlier, strategies) as stops:
        graph = numeric_graph(turn, stops)
        finals = absorbed(graph)
        agrees = finals == rationals(endings(turn, stops).finals, turn.scale)
    seat = len(earlier)
    return ChainResult(rules, seat + 1, earlier, name_of(strategies[seat]), graph, finals, agrees, formulas)


@contextmanager
def _metered_stops(rules: Rules, before: Sequence[int], strategies: Sequence[Strategy]) -> Iterator[Stops]:
    """Meter a chain, and yield its stops. One that is too large is refused before they are solved."""
    turn = turn_of(rules)
    with metered("this chain", round_size(rules, strategies), lambda: smaller_games([rules])):
        charge_edges(turn, turn_positions(turn))
        stops = _stops(rules, before, strategies)
        charge_edges(turn, turn_positions(turn, stops) - turn_positions(turn))  # that only a user's strategy counts
        yield stops


def _stops(rules: Rules, before: Sequence[int], strategies: Sequence[Strategy]) -> Stops:
    """Return where the seat after those in `before` stops."""
    standing = referee_of(rules).standing_after(before)
    return seat_policies(rules, strategies)[len(before)].stops(standing.best, standing.leaders)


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
    data |= fields_of(chain, "finals", "agrees")
    if chain.formulas:
        data["formulas"] = {final: formula(each) for final, each in chain.formulas.items()}
    return data


def _graphml(chain: ChainResult) -> str:
    """Return the graph as GraphML, which cannot hold a Rational: `p` is its text, and `weight` the nearest float."""
    graph = chain.graph.copy()
    for _, _, edge in graph.edges(data=True):
        edge.update(p=fraction(edge["p"]), weight=nearest_float(edge["p"]))
    return "\n".join(['<?xml version="1.0" encoding="utf-8"?>', *nx.generate_graphml(graph), ""])


def _mermaid(chain: ChainResult) -> str:
    """Return the graph as a Mermaid flowchart, with the endings in rounded boxes."""
    name = {state: state.replace(" ", "_") for state in chain.graph}
    lines = ["flowchart LR"]
    for state, node in chain.graph.nodes(data=True):
        lines.append(name[state] + (f'(["{state}"])' if node["absorbing"] else f'["{state}"]'))
    for state, after, edge in chain.graph.edges(data=True):
        lines.append(f'{name[state]} -->|"{fraction(edge["p"])}"| {name[after]}')
    return "\n    ".join(lines) + "\n"


ChainResult.view = View(_blocks, _data, _records, further={"graphml": _graphml, "mermaid": _mermaid})
