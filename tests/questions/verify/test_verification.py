import random
from io import StringIO
from math import comb

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rollorstop import BadValueError, Rules, simulate, solve_match, solve_round, verify
from rollorstop.exact.match.agents import StrategyProfile
from rollorstop.exact.match.backward import Plan
from rollorstop.exact.match.methods import match_value
from rollorstop.game.match import Match
from tests.games import small_rules
from tests.questions.verify import student

RULES = Rules(12)


def ids(found):
    return [suspect.id for suspect in found.suspects]


@pytest.mark.usefixtures("no_search")
def test_false_alarms_stay_within_alpha():
    runs = [verify(RULES, **student.figures(500, seed), alpha=0.05) for seed in range(150)]
    assert 0 < sum(run.verdict == "inconsistent" for run in runs) <= 0.05 * len(runs)


@pytest.mark.parametrize("fault", ["die-short", "stops-late", "ignores-best", "ties-playoff", "seats-reversed"])
def test_wins_and_busts_alone_name_the_fault_first(fault):
    assert ids(verify(RULES, **student.figures(10_000, 1, fault)))[:1] == [fault]


def test_a_right_log_passes():
    assert verify(RULES, StringIO(student.log(4000, 1)))


def test_a_rounded_die_takes_more_games_to_show():
    assert ids(verify(RULES, **student.figures(50_000, 1, "die-rounded")))[0] == "die-rounded"


@pytest.mark.parametrize("pair", ["die-short+ties-first", "die-long+stops-early"])
def test_two_faults_at_once(pair):
    assert ids(verify(RULES, **student.figures(20_000, 1, pair)))[0] == pair


def test_all_scoring_is_a_suspect_under_another_tie_rule():
    stated = Rules(12, ties="first")
    wins = [seat.point for seat in solve_round(RULES, "beat:9").seats]
    assert ids(verify(stated, games=10**5, wins=wins, strategy="beat:9"))[0] == "ties-all"


@pytest.mark.parametrize("strategy", ["stop:8", "match:9", "beat:10"])
def test_another_strategy_is_named(strategy):
    seats = simulate(RULES, seed=1, strategy=strategy).seats
    assert ids(verify(RULES, games=10**5, wins=[s.wins for s in seats], busts=[s.busts for s in seats]))[0] == strategy


@pytest.mark.parametrize(
    ("fault", "scorers"), [("out-scores", slice(3)), ("first-maximum", slice(1)), ("last-maximum", slice(-1, 3))]
)
def test_a_point_for_a_round_in_which_all_are_out(fault, scorers):
    dice, rows = random.Random(1), ["p1,p2,p3,winner"]
    for _ in range(2000):
        finals = [dice.choice([1, 2, 0, 0, 0, 0]) for _ in range(3)]
        leaders = [str(seat) for seat, final in enumerate(finals, 1) if final == max(finals)]
        rows.append(",".join([*map(str, finals), " ".join(leaders[scorers])]))
    assert ids(verify(Rules(2, max_rolls=1), StringIO("\n".join(rows)))) == [fault]


def test_nothing_fits_nonsense():
    found = verify(RULES, games=10**5, wins=[90_000, 1000, 50_000])
    assert (found.verdict, found.suspects, found.untried, found.too_few) == ("inconsistent", (), 0, False)


@pytest.mark.parametrize(("row", "says"), [("11,9,12,3", 9), ("11,12,29,3", 29), ("11,12,0,1", 0b001)])
def test_one_impossible_round_among_thousands(row, says):
    found = verify(RULES, StringIO(f"{student.log(3000, 2)}\n{row}\n0,0,9,3"))
    assert found.verdict == "inconsistent"
    assert [(each.row, getattr(each.seen, "winners", None) or each.seen.final) for each in found.impossible] == [
        (3002, says)
    ]


def test_one_impossible_bust():
    assert verify(Rules(12, 1), games=10**6, busts=[1], strategy="stop:7").verdict == "inconsistent"
    assert verify(Rules(12, 1), games=10**6, busts=[0], strategy="stop:7").verdict == "consistent"


def test_the_range_to_expect_is_exactly_what_passes():
    """A lone throw of a coin: wins are binomial with a chance of one half."""
    rules, games = Rules(1, 1, faces=(1, 2)), 60
    passing = [n for n in range(games + 1) if verify(rules, games=games, wins=[n], alpha=0.01).verdict == "consistent"]
    lowest = next(n for n in range(games) if sum(comb(games, k) for k in range(n + 1)) / 2**games > 0.005)
    [check] = verify(rules, games=games, wins=[30], alpha=0.01).checks
    assert passing == list(range(lowest, games - lowest + 1))
    assert (check.low, check.high) == (lowest, games - lowest)


def test_few_games_say_little():
    few, many = (verify(RULES, **student.figures(games, 3)) for games in (30, 30_000))
    assert (few.verdict, few.too_few, many.too_few) == ("consistent", True, False)
    assert 0.01 < many.margin < 0.02


@pytest.mark.parametrize("fault", [None, "no-rotation", "ties-last", "ignores-best"])
def test_match_wins(fault):
    found = verify(RULES, wins=student.match_wins(8000, 1, fault), games=8000, rounds=2, play="sheet")
    assert (found.verdict == "consistent", ids(found)[:1]) == (not fault, [fault] if fault else [])


def test_a_simulator_that_ignores_the_score():
    rules = Rules(9, 2, scoring="totals")
    assert "ignores-score" in ids(verify(rules, games=10**5, wins=solve_match(rules, 2, "sheet").shares, rounds=2))


@given(small_rules(target=6), st.integers(1, 3))
def test_following_a_plan_under_its_own_rules_gives_its_shares(rules, rounds):
    plan = Plan(StrategyProfile.of(Match(rules, rounds)))
    weights, _, scale = match_value(plan.profile)
    assert [share * scale for share in solve_match(rules, rounds).shares] == weights


@given(small_rules(target=5), st.sampled_from([None, None, 2]))
def test_suspects_can_be_worked_out_under_any_rules(rules, rounds):
    found = verify(rules, games=1000, wins=[0] * (rules.players - 1) + [731], rounds=rounds)
    assert (found.verdict == "consistent") == all(
        check.low <= float(check.claimed) <= check.high for check in found.checks
    )


@pytest.mark.parametrize("wrong", [{"alpha": 0}, {"alpha": 1}, {"alpha": "low"}, {"games": 1.5}, {"play": "sheet"}])
def test_bad_arguments(wrong):
    with pytest.raises(BadValueError, match=next(iter(wrong))):
        verify(RULES, **{"games": 100, "wins": [42, 47, 53]} | wrong)
