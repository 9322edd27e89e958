"""The tests of means and of figures over all seats: valid, sharp, and from the right distribution."""

from collections import Counter
from itertools import product
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rollorstop import Rules, solve_match, solve_round, verify
from rollorstop.evidence.setup import Setup
from rollorstop.game.match import Match
from rollorstop.questions.verify.checks.model import Model
from rollorstop.questions.verify.checks.tails import LooseSum, WholeSum
from tests.games import small_rules


@given(st.lists(st.integers(0, 9), min_size=1, max_size=6).filter(any), st.integers(1, 60))
def test_the_tails_of_a_sum_are_those_of_its_convolution(weights, games):
    chances, exact = np.array(weights) / sum(weights), np.ones(1)
    for _ in range(games):
        exact = np.convolve(exact, chances)
    tails = WholeSum.of(games, chances)
    loose = LooseSum(games, tails.mean, tails.variance, tails.reach)
    for value in range(len(exact)):
        below, above = exact[: value + 1].sum(), exact[value:].sum()
        assert (tails.at_most(value), tails.at_least(value)) == pytest.approx((below, above), abs=1e-10)
        assert loose.at_most(value) >= below - 1e-12
        assert loose.at_least(value) >= above - 1e-12


@given(small_rules(target=8), st.sampled_from(["sheet", "stop:4", "beat:3"]))
def test_spreads_have_the_means_of_the_exact_solver(rules, strategy):
    model, seats = Model.of(Setup(rules, (strategy,) * rules.players, None)), solve_round(rules, strategy).seats
    for name, worth in (("mean", lambda final, _: final), ("rolls", lambda _, throws: throws)):
        exact = [float(getattr(seat, name)) for seat in seats]
        spreads = [model.spread(seat, worth) for seat in (*range(rules.players), None)]
        assert [each @ np.arange(len(each)) for each in spreads] == pytest.approx([*exact, sum(exact)])


def test_the_spread_over_all_seats_knows_that_turns_depend_on_each_other():
    """With a coin, to 3: the second seat throws until it has matched the first."""
    rules, busts = Rules(3, 2, faces=(1, 2)), Counter()
    for throws in product((1, 2), repeat=6):
        dice, finals = iter(throws), []
        for _ in range(2):
            total = 0
            while total < max([2, *finals]):
                total += next(dice)
            finals.append(total if total <= 3 else 0)
        busts[finals.count(0)] += 1 / 64
    spread = Model.of(Setup(rules, ("match:2",) * 2, None)).spread(None, lambda final, _: int(not final))
    assert dict(enumerate(spread)) == pytest.approx(dict(busts))


@pytest.mark.parametrize("rounds", [None, 3])
def test_the_spread_of_a_matchs_length_has_its_exact_mean(rounds):
    rules = Rules(6, 2, ties="none")
    chances, longer = Model.of(Setup(rules, ("sheet",) * 2, Match(rules, rounds, ("sheet",), first_to=2))).lengths
    assert (chances.sum(), longer) == pytest.approx((1, 0))
    assert chances @ np.arange(len(chances)) == pytest.approx(
        float(solve_match(rules, rounds, "sheet", first_to=2).length)
    )


def sweep(games, seed, top=6, shift=0.0):
    """A lone player at target 12, stopping from 7 to 12, as NumPy would simulate it. `shift` is added to one mean."""
    dice, rows = np.random.default_rng(seed), []
    for stop in range(7, 13):
        totals = dice.integers(1, top + 1, (games, 12)).cumsum(axis=1)
        ends = totals[np.arange(games), (totals >= stop).argmax(axis=1)]
        mean, rolls = (ends * (ends <= 12)).mean() + shift * (stop == 9), (totals < stop).sum(axis=1).mean() + 1
        rows.append({"threshold": stop, "games": games, "mean": mean, "mean rolls": rolls, "busts": (ends > 12).sum()})
    return rows


def alarms(runs, alpha, **fault):
    found = (verify(Rules(12, 1), sweep(2000, seed, **fault), alpha=alpha) for seed in range(runs))
    return sum(each.verdict == "inconsistent" for each in found)


@pytest.mark.usefixtures("no_search")
def test_false_alarms_and_power_on_sweeps():
    assert alarms(100, 0.05) <= 5
    assert 0 < alarms(10, 0.001, shift=0.3) < alarms(10, 0.001, shift=0.5) == 10


def test_a_fault_is_named_from_all_rows_together():
    assert [each.id for each in verify(Rules(12, 1), sweep(300, 1, top=7)).suspects] == ["die-long"]


@pytest.mark.parametrize(("games", "enough"), [(500, False), (5000, True)])
def test_the_best_threshold_and_whether_the_games_could_show_it(games, enough):
    means = {stop: solve_round(Rules(12, 1), f"stop:{stop}").seats[0].mean for stop in range(7, 13)}
    [best] = verify(Rules(12, 1), sweep(games, 1)).best
    assert [*best.best, best.next_best] == sorted(means, key=means.get, reverse=True)[:2]
    assert (best.exact, best.enough, best.unswept) == (max(means.values()), enough, None)


def test_with_the_games_needed_the_best_comes_out_ahead_99_times_in_100():
    [best] = verify(Rules(12, 1), sweep(500, 1)).best
    dice, means = np.random.default_rng(1), []
    for stop in (*best.best, best.next_best):
        finals = solve_round(Rules(12, 1), f"stop:{stop}").seats[0].finals
        means.append(dice.multinomial(best.games_needed, list(map(float, finals.values())), 20_000) @ list(finals))
    assert np.mean(means[0] > means[1]) == pytest.approx(0.99, abs=0.004)


def test_a_better_threshold_outside_the_sweep_is_named():
    assert [(each.best, each.unswept) for each in verify(Rules(12, 1), sweep(500, 1)[2:]).best] == [((9,), 8)]


def test_a_sweep_in_each_format(cli, tmp_path):
    rows = sweep(2000, 1, shift=1)
    (tmp_path / "s.csv").write_text("\n".join(",".join(map(str, row)) for row in [rows[0], *map(dict.values, rows)]))
    assert "Truly best of these thresholds: 8 " in cli("verify s.csv --target 12").words
    checks = cli("verify s.csv --target 12 --format json").json["checks"]
    assert [(c["run"], c["number"]) for c in checks if not c["consistent"]] == [({"threshold": 9}, rows[2]["mean"])]
    assert cli("verify s.csv --target 12 -o s.svg").status == 1
    words = "".join(ElementTree.parse(tmp_path / "s.svg").getroot().itertext())
    assert (words.count("wrong"), words.count("best")) == (1, 1)
