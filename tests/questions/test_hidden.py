"""Hidden turns. Each answer is held to a best reply that is found by brute force, over every way the rivals end."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction
from functools import cache
from itertools import product
from math import prod

import pytest
import sympy
from hypothesis import example, given
from hypothesis import strategies as st
from sympy.abc import x

from rollorstop import Rules, hidden_turns, solve_round
from rollorstop.exact.roots import chances_that_solve
from tests import naive
from tests.games import small_rules

hidden_rules = st.builds(
    replace, small_rules(scorings=["wins"]), ties=st.sampled_from(["all", "none", "none", "playoff"])
)


@cache
def finals(rules, number):
    ends = Counter()
    for final, chance in naive.sequences(rules, lambda total, rolls: total >= number):
        ends[final] += chance
    return ends


class Reply(naive.Round):
    """One player among rivals whose turns end with the given chances."""

    def __init__(self, rules, rivals):
        super().__init__(rules)
        self.rivals, self.ended = rivals, cache(self.ended)

    def ended(self, _, final):
        rounds = product(self.rivals, repeat=self.rules.players - 1)
        return (
            sum(
                prod(map(self.rivals.get, theirs)) * naive.mix(naive.scored(self.rules, (final, *theirs)))[0]
                for theirs in rounds
            ),
        )

    def of_number(self, number):
        return sum(chance * self.ended((), final)[0] for final, chance in finals(self.rules, number).items())

    def best(self):
        return self.start(())[0]


def against_mix(rules, total, chance):
    stopping, rolling = finals(rules, total), finals(rules, total + 1)
    return Reply(rules, {end: chance * stopping[end] + (1 - chance) * rolling[end] for end in stopping | rolling})


def mixes(rules):
    """Every total and chance that make a mix, by floats of 50 digits."""
    for total in range(1, rules.target + 1):
        reply = against_mix(rules, total, x)
        gain = sympy.Poly(reply.of_number(total + 1) - reply.of_number(total), x)
        for root in sympy.real_roots(gain) if gain.degree() > 0 else ():
            if 0 < root < 1:
                near = against_mix(rules, total, Fraction(str(root.evalf(50))))
                if near.best() < near.of_number(total) + Fraction(1, 10**40):
                    yield total, float(root)


@given(hidden_rules)
@example(Rules(9, 3, ties="playoff"))
@example(Rules(9, 2))
@example(Rules(12, 2, faces=(1, 10)))
@example(Rules(9, 3, max_rolls=4, ties="playoff"))
@example(Rules(9, 2, faces=(2, 4, 6), ties="none", hit_bonus=1))
def test_each_answer_is_a_best_reply_to_itself_and_none_is_missed(rules):
    [game] = hidden_turns(rules)
    replies = {number: Reply(rules, finals(rules, number)) for number in range(1, rules.target + 1)}
    stable = {number: reply.best() for number, reply in replies.items() if reply.of_number(number) == reply.best()}
    assert [(number.stop_at, naive.frac(number.score)) for number in game.stable] == list(stable.items())
    points = {number: solve_round(rules, f"stop:{number}").seats[0].point for number in stable}
    assert [number.point for number in game.stable] == list(points.values())
    assert all(number.finals == finals(rules, number.stop_at) for number in game.stable)
    assert game.stop_at == min(points, key=lambda number: (-points[number], number), default=None)
    found = [] if stable else list(mixes(rules))
    assert (game.mix.total, pytest.approx(game.mix.chance, rel=1e-14)) in found if game.mix else found == []


def test_a_mix_that_no_number_beats_but_another_way_does_is_no_advice(cli):
    [game] = cli("hidden --target 11 --players 6 --faces 1,2,5,6,7 --hit-bonus 1 --format json").json["games"]
    assert (game["stop_at"], game["mix"]) == (None, None)


@pytest.mark.parametrize("ties", ["none", "playoff"])
def test_no_way_of_playing_beats_a_family_games_mix(ties):
    games = hidden_turns(Rules(target, players, ties=ties) for target in (9, 12) for players in (2, 3, 4))
    mixed = [game for game in games if game.mix]
    assert len(mixed) > 1
    for game in mixed:
        reply = against_mix(game.rules, game.mix.total, Fraction(game.mix.chance))
        assert float(reply.best()) == pytest.approx(game.mix.point, rel=1e-12)
        assert float(reply.of_number(game.mix.total)) == pytest.approx(game.mix.point, rel=1e-12)


@pytest.mark.parametrize("options", ["--target 9 --players 2", "--target 15 --players 6", "--target 400 --players 3"])
def test_the_polynomial_is_written_so_that_sympy_finds_the_chance(cli, options):
    [game] = cli(f"hidden {options} --ties none --format json").json["games"]
    roots = sympy.Poly(sympy.sympify(game["mix"]["polynomial"]), x).intervals(eps=1e-15, inf=0, sup=1, sqf=True)
    assert pytest.approx(game["mix"]["chance"]) in [float(low) for low, _ in roots]
    assert game["mix"]["polynomial"] in cli(f"hidden {options} --ties none --exact").words


def test_a_sign_at_a_root_is_exact():
    [root] = chances_that_solve(sympy.Poly(x * (x - 1) * (2 * x**2 - 1) ** 2))
    huge = 10**100
    signs = [root.makes_positive(sympy.Poly(huge * (2 * x**2 - 1) + nudge)) for nudge in (-1, 0, 1)]
    assert signs == [False, False, True]


def test_the_grid_has_each_games_answer(cli):
    for ties in ("all", "playoff"):
        words = cli(f"hidden --ties {ties}").words
        for players in range(2, 7):
            games = hidden_turns(Rules(target, players, ties=ties) for target in range(9, 16))
            cells = [f"~{g.mix.total}" if g.mix else f"{'*' if g.stable[1:] else ''}{g.stop_at}" for g in games]
            assert f"{players} players {' '.join(cells)}" in words


@pytest.mark.parametrize(("options", "has_choice"), [("--faces 2,4,6", True), ("--min-rolls 3 --max-rolls 3", False)])
def test_numbers_that_play_the_same_turn_are_data_but_no_news(cli, options, has_choice):
    line = f"hidden --target 9 --players 2 {options}"
    [game] = cli(f"{line} --format json").json["games"]
    assert len(game["stable"]) > 1 == len({number["point"]["exact"] for number in game["stable"]})
    assert ("*" in cli(line).out, "leave no choice" not in cli(line).out) == (False, has_choice)


@pytest.mark.parametrize(
    ("options", "says"),
    [
        ("--ties first", "--ties first"),
        ("--ties last", "use all, none or playoff"),
        ("--scoring totals", "--scoring totals"),
        ("--target 1-1000 --players 30", "fewer games at once"),
    ],
)
def test_refusals(cli, options, says):
    status, out, err = cli(f"hidden {options}")
    assert (status, out, says in err) == (2, "", True), err
