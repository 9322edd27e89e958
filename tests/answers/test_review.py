from io import StringIO

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from sympy import Rational

from rollorstop import BadValueError, Rules, score
from tests import naive
from tests.games import small_rules
from tests.naive import frac


@given(small_rules(), st.booleans(), st.randoms())
def test_careless_play_costs_what_the_naive_solver_says(rules, rotate, dice):
    assume(rules.ties != "playoff")
    solver, names = naive.Round(rules), ["Red", "Blue", "Green"][: rules.players]
    rows, mistakes, points, totals = [], [], dict.fromkeys(names, 0), dict.fromkeys(names, 0)
    for number in range(1, 4):
        before, cells = (), {}
        order = [names[(seat + (number - 1) * rotate) % len(names)] for seat in range(len(names))]
        for name in order:
            throws, played = [], "roll"
            while played == "roll":
                throws.append(dice.choice(list(naive.throws(rules, sum(throws)))))
                if (total := sum(throws)) > rules.target:
                    break
                options = dict(zip(["stop", "roll"], solver.options(before, total, len(throws)), strict=True))
                values = {action: value[len(before)] for action, value in options.items() if value}
                played = dice.choice(list(values))
                if (cost := max(values.values()) - values[played]) > 0:
                    mistakes.append((number, name, total, played, cost))
            cells[name] = "+".join(map(str, throws))
            before += (total if total <= rules.target else 0,)
        rows.append(",".join([str(number), *map(cells.get, names)]))
        for name, final, point in zip(order, before, naive.points(before, rules.ties), strict=True):
            points[name] += point
            totals[name] += final
    review = score(rules, StringIO("\n".join([",".join(["round", *names]), *rows])), rotate=rotate)
    assert [(p.name, p.points, p.total) for p in review.players] == [(n, points[n], totals[n]) for n in names]
    assert review.winners["totals"] == tuple(name for name in names if totals[name] == max(totals.values()))
    found = [(m.round, m.name, m.total, m.played, frac(m.cost)) for m in review.mistakes]
    if rules.max_rolls:  # a turn of one throw is a lone number, which leaves the count of throws open
        shown = {
            (number, name)
            for number, row in enumerate(rows, 1)
            for name, cell in zip(names, row.split(",")[1:], strict=True)
            if "+" in cell
        }
        found, mistakes = ([each for each in listed if each[:2] in shown] for listed in (found, mistakes))
    assert found == mistakes


def test_rolling_on_from_a_sure_point():
    [mistake] = score(Rules(9), StringIO("A,B,C\nOUT,8,5+3+1")).mistakes
    assert (mistake.name, mistake.total, mistake.played, mistake.cost) == ("C", 8, "roll", Rational(5, 6))


def test_a_lone_number_shows_a_stop_unless_the_throws_may_have_run_out():
    assert [mistake.played for mistake in score(Rules(12, 2), StringIO("A,B\n4,OUT")).mistakes] == ["stop"]
    assert score(Rules(12, 2, max_rolls=2), StringIO("A,B\n4,OUT")).mistakes == ()
    assert len(score(Rules(12, 2, max_rolls=5), StringIO("A,B\n4,OUT")).mistakes) == 1


def test_a_playoff_cannot_be_scored():
    with pytest.raises(BadValueError, match="who won each draw"):
        score(Rules(9, ties="playoff"), "unread.csv")
