import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sympy import Rational, Symbol

from rollorstop import Rules, TooLargeError, solve_chain, solve_round, turn_chain
from rollorstop.exact.turn import Endings
from rollorstop.questions import chain
from tests import naive
from tests.games import small_rules


@given(small_rules(target=14), st.data())
def test_the_chain_agrees_with_the_solver(rules, data):
    before = data.draw(st.lists(st.sampled_from(naive.Round(rules).finals()), max_size=rules.players - 1))
    assert solve_chain(rules, before).agrees
    assert solve_chain(rules).finals == solve_round(rules).seats[0].finals


@given(small_rules())
def test_the_graph_is_an_absorbing_chain(rules):
    graph = turn_chain(rules)
    assert nx.is_directed_acyclic_graph(graph)
    for state, absorbing in graph.nodes(data="absorbing"):
        assert sum(edge["p"] for edge in graph[state].values()) == (0 if absorbing else 1)


@given(small_rules(target=7))
def test_formulas_give_the_endings(rules):
    solved = solve_chain(rules, symbolic=True)
    die = {Symbol(f"p{face}"): Rational(rules.faces.count(face), len(rules.faces)) for face in rules.faces}
    assert {final: formula.subs(die) for final, formula in solved.formulas.items()} == solved.finals


def test_a_wrong_solver_would_be_noticed(monkeypatch):
    monkeypatch.setattr(chain, "endings", lambda turn, stops: Endings({9: turn.scale}, 0))
    assert not solve_chain(Rules(9)).agrees


@pytest.mark.parametrize(("rules", "symbolic"), [(Rules(1000, 1, max_rolls=1000), False), (Rules(1000, 1), True)])
def test_a_chain_that_is_too_large_is_refused_before_its_turn_is_solved(monkeypatch, rules, symbolic):
    monkeypatch.setattr(chain, "seat_policies", lambda *_: pytest.fail("it was started"))
    with pytest.raises(TooLargeError):
        solve_chain(rules, symbolic=symbolic)
